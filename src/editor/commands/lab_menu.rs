//! The functions of the Lab menu's commands.

use super::command_info::{CommandInfo, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::editor::actions::{file_dialogs, navigation, siege_lab};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::workspaces::siege::lab::AdviceTarget;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::siege::Loss;

pub(super) fn page(page: LabPage) -> CommandInfo {
    let info = page.panel().info();
    command(group::LAB_PAGES, info.title, move |editor| navigation::show_page(editor, page))
        .keys(info.keys)
        .help(info.help)
        .on_if(move |editor| editor.shows(page.panel()))
}

pub(super) fn replay_worst_run(editor: &mut Editor) {
    if let Some(odds) = editor.tab().siege.lab.odds.current() {
        let (_, run) = odds.after.histogram(Loss::Columns).worst();
        siege_lab::replay(editor, run);
    }
}

pub(super) fn keep_baseline(editor: &mut Editor) {
    navigation::show_page(editor, LabPage::Compare);
    let tab = editor.tab_mut();
    tab.siege.lab.baseline = Some((tab.document.map().clone(), tab.document.plan().clone()));
    editor.tell("Kept this siege as A. Now change a tech, a rule, the plan or the map to compare it with B");
}

pub(super) fn advise_on_selection(editor: &mut Editor) {
    navigation::show_page(editor, LabPage::Risk);
    let tab = editor.tab_mut();
    tab.siege.lab.advice_target = Some(AdviceTarget::Columns(tab.document.selection().clone()));
}

pub(super) fn export_sweep(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Sweep { tab: editor.tab().id });
}

pub(super) fn no_sweep(editor: &Editor) -> Option<&'static str> {
    editor
        .tab()
        .siege
        .lab
        .sweep
        .as_ref()
        .is_none_or(|sweep| sweep.rows().0.is_empty())
        .then_some("Run a sweep first")
}

pub(super) fn no_settings(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.plan().set.is_empty().then_some("Change a number in the Rules panel first")
}

pub(super) fn no_odds(editor: &Editor) -> Option<&'static str> {
    editor.tab().siege.lab.odds.current().is_none().then_some("Open the Odds panel for a siege plan first")
}

pub(super) fn odds_are_unfinished(editor: &Editor) -> Option<&'static str> {
    let tab = editor.tab();
    let are_finished =
        tab.siege.lab.odds.current().is_some_and(|odds| odds.after.runs() == tab.document.plan().runs);
    (!are_finished).then_some("Open the Odds panel for a siege plan, and wait for its runs to finish")
}

pub(super) fn no_final_ways_in(editor: &Editor) -> Option<&'static str> {
    editor
        .tab()
        .siege
        .final_ways_in(editor.tab().document.plan())
        .is_none()
        .then_some("Open the Ways in panel, and play the siege to its end first")
}
