//! What the user does in the Siege workspace: firing, replaying a run, using another plan and taking advice.

use super::{clause_edits, giving_orders, navigation, undo_steps};
use crate::editor::Editor;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::file_name::file_name;
use crate::editor::jobs::JobKind;
use crate::editor::panel::Panel;
use crate::editor::tools::common::operation::HeldKeys;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::taking_advice::{self, AppliedAdvice};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::LayerIndex;
use crate::siege::{Countermeasure, Plan, Rolls};

pub(crate) fn click_preview(editor: &mut Editor, at: Coord, held: HeldKeys) {
    let tab = editor.tab();
    if tab.siege.pick.is_some() {
        return clause_edits::pick_at(editor, &tab.previewed_layer().clone(), at, true);
    }
    let is_timed = tab.document.plan().is_timed();
    editor.notice = None;
    if is_timed && editor.tab().workspace == Workspace::Siege && giving_orders::click(editor, at, held.shift)
    {
        return;
    }
    let is_aiming = editor.is_aiming();
    let tab = editor.tab_mut();
    tab.focus = Some(at);
    let steps_before = tab.document.plan().steps.len();
    if is_aiming {
        let layer = tab.previewed_layer().clone();
        tab.siege.preview.aim(&mut tab.document, &layer, at);
    }
    // A click that adds no step asks why the column fell, and the inspector has the answer.
    if tab.document.plan().steps.len() == steps_before {
        navigation::raise_panel(editor, Panel::Inspector);
    }
}

/// Outlines some hexes, and brings the first into view, on `layer` if one is given.
pub(crate) fn point_out(editor: &mut Editor, layer: Option<LayerIndex>, hexes: Vec<Coord>) {
    if let Some(layer) = layer.and_then(|layer| editor.tab().document.map().get_layer(layer)) {
        navigation::select_layer(editor, &layer.id().clone());
    }
    let tab = editor.tab_mut();
    if let Some(first) = hexes.first().filter(|at| tab.document.map().grid().contains(**at)) {
        tab.reveal(*first);
    }
    tab.siege.lab.marked = hexes;
}

/// Puts a plan in place of the map's own as an undo step, and plays it.
pub(crate) fn use_plan(editor: &mut Editor, plan: Plan, file: Option<SavedPlan>) {
    match editor.tab().document.outdated_plan_file().map(|saved| file_name(&saved.path)) {
        Some(name) => editor.warn(format!("Your changes to {name} were not saved. Undo brings them back")),
        None => editor.tell(plan.description.clone()),
    }
    let tab = editor.tab_mut();
    tab.enter(Workspace::Siege);
    tab.document.open_plan(plan, file);
    tab.siege.preview.play_from(0);
    if tab.document.plan().is_timed() {
        giving_orders::show_turns(editor);
    }
}

/// Plays one of the runs that the odds have counted.
pub(crate) fn replay(editor: &mut Editor, run: u64) {
    let tab = editor.tab_mut();
    tab.document.amend_plan("Replay a run", |plan| {
        plan.run = run;
        plan.rolls = Rolls::Keyed;
    });
    tab.siege.preview.play_from(0);
}

pub(crate) fn start_taking_advice(editor: &mut Editor, measure: Countermeasure, owner: PlayerId) {
    let tab = editor.tabs.current_mut();
    let jobs = editor.jobs.starter(JobKind::Minor).for_tab(tab.id);
    tab.siege.lab.marked.clear();
    tab.siege.lab.taking_advice = Some(taking_advice::start_applying(measure, owner, &tab.document, &jobs));
}

pub(crate) fn finish_taking_advice(editor: &mut Editor, advice: AppliedAdvice) {
    let document = &editor.tab().document;
    let (old_map, old_plan) = &advice.before;
    let is_current = old_map.is_copy_of(document.map()) && old_plan == document.plan();
    if is_current && let Some((map, plan)) = advice.after {
        undo_steps::apply(editor, &advice.name, map, plan);
    } else {
        editor.warn("That advice is out of date: the map or the siege plan has changed");
    }
}
