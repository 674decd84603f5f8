//! The functions of the Preview menu's commands, which serve the Generate and Siege workspaces.

use std::hash::{BuildHasher, RandomState};

use crate::editor::Editor;
use crate::editor::actions::{file_dialogs, giving_orders, undo_steps};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::AfterSaving;
use crate::editor::jobs::JobKind;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::editor::workspaces::siege::playback::Playback;
use crate::map::Map;

pub(super) fn playback(editor: &mut Editor) -> &mut Playback {
    &mut editor.tab_mut().siege.preview.playback
}

pub(super) fn step_back(editor: &mut Editor) {
    let playback = playback(editor);
    playback.step_to(playback.timeline().beat().saturating_sub(1));
}

pub(super) fn step_forward(editor: &mut Editor) {
    let playback = playback(editor);
    playback.step_to(playback.timeline().beat() + 1);
}

pub(super) fn next_turn(editor: &mut Editor) {
    let timeline = editor.tab().siege.timeline();
    let has_ended = timeline.beat() == timeline.last_beat_of_turn(timeline.turn());
    giving_orders::go_to_turn(editor, timeline.turn() + u32::from(has_ended));
}

pub(super) fn previous_turn(editor: &mut Editor) {
    giving_orders::go_to_turn(editor, editor.tab().siege.timeline().turn().saturating_sub(1));
}

pub(super) fn not_timed(editor: &Editor) -> Option<&'static str> {
    (!editor.tab().document.plan().is_timed()).then_some("This works only in a timed plan")
}

pub(super) fn play_slower(editor: &mut Editor) {
    let playback = playback(editor);
    playback.set_speed(playback.next_lower_speed().unwrap_or(playback.speed()));
}

pub(super) fn play_faster(editor: &mut Editor) {
    let playback = playback(editor);
    playback.set_speed(playback.next_higher_speed().unwrap_or(playback.speed()));
}

/// Rolls the dice of the tool while it is drawing, and otherwise those of the workspace.
pub(super) fn roll_again(editor: &mut Editor) {
    let seed = RandomState::new().hash_one(0) % 1_000_000;
    let tab = editor.tabs.current_mut();
    if tab.document.draft.is_some() {
        editor.tools.roll_again();
        return;
    }
    match tab.workspace {
        Workspace::Paint => editor.tools.roll_again(),
        Workspace::Generate => tab.generator_mut().spec.seed = seed,
        Workspace::Siege => tab.document.edit_plan("Roll a new seed", |plan| {
            plan.seed = seed;
            plan.run = 0;
        }),
    }
}

pub(super) fn clear_plan(editor: &mut Editor) {
    editor.tab_mut().document.edit_plan("Clear the plan", |plan| *plan = plan.cleared());
}

pub(super) fn apply(editor: &mut Editor) {
    match editor.tab().workspace {
        Workspace::Paint => {}
        Workspace::Generate => apply_world(editor),
        Workspace::Siege => apply_siege(editor),
    }
}

fn apply_siege(editor: &mut Editor) {
    let timeline = editor.tab().siege.timeline();
    let losses = timeline.losses();
    let map = timeline.map().clone();
    // The map will hold what the steps did, and must not suffer them twice.
    let plan = editor.tab().document.plan().cleared();
    if undo_steps::apply(editor, "Apply the siege", map, plan) {
        editor.tell(format!("Applied to the map: {losses}"));
    }
}

fn apply_world(editor: &mut Editor) {
    let Some(world) = current_world(editor).cloned() else { return };
    let plan = editor.tab().document.plan().clone();
    if !undo_steps::apply(editor, "Generate", world, plan) {
        return;
    }
    let tab = editor.tab_mut();
    tab.layer = tab.previewed_layer().clone();
    editor.tab_mut().generator_mut().warning = None;
    editor.tab_mut().enter(Workspace::Paint);
    editor.tell("The generated world is now your map. Undo brings the old map back");
}

fn current_world(editor: &Editor) -> Option<&Map> {
    let tab = editor.tab();
    tab.generator.as_ref()?.current_world(tab.document.map())
}

pub(super) fn toggle_pin(editor: &mut Editor) {
    let generator = editor.tab_mut().generator_mut();
    generator.toggle_pin(generator.spec.seed);
}

pub(super) fn save_recipe_as(editor: &mut Editor) {
    file_dialogs::ask_for_file(
        editor,
        FileDialogKind::SaveRecipe { tab: editor.tab().id, after: AfterSaving::KeepOpen },
    );
}

pub(super) fn shows_gallery(editor: &Editor) -> bool {
    editor.tab().generator.as_ref().is_some_and(|generator| generator.shows_gallery)
}

pub(super) fn is_seed_pinned(editor: &Editor) -> bool {
    editor.tab().generator.as_ref().is_some_and(|generator| generator.pins.contains(&generator.spec.seed))
}

pub(super) fn shows_part_alone(editor: &Editor) -> bool {
    editor.tab().generator.as_ref().is_some_and(|generator| generator.previewed_part().is_some())
}

pub(super) fn plan_is_empty(editor: &Editor) -> Option<&'static str> {
    (!editor.tab().document.plan().has_play())
        .then_some("The siege plan is empty. Click a hex in the preview to fire at it")
}

pub(super) fn cannot_play(editor: &Editor) -> Option<&'static str> {
    if editor.tab().workspace == Workspace::Siege {
        plan_is_empty(editor)
    } else {
        Some("This works only in the Siege workspace")
    }
}

pub(super) fn cannot_go_back(editor: &Editor) -> Option<&'static str> {
    cannot_play(editor).or(editor
        .tab()
        .siege
        .preview
        .playback
        .is_at_start()
        .then_some("The siege is already at its start"))
}

pub(super) fn cannot_go_on(editor: &Editor) -> Option<&'static str> {
    cannot_play(editor).or(editor
        .tab()
        .siege
        .preview
        .playback
        .is_at_end()
        .then_some("The siege is already at its end"))
}

pub(super) fn cannot_play_slower(editor: &Editor) -> Option<&'static str> {
    let speed = editor.tab().siege.preview.playback.next_lower_speed();
    cannot_play(editor).or(speed.is_none().then_some("This is the lowest speed"))
}

pub(super) fn cannot_play_faster(editor: &Editor) -> Option<&'static str> {
    let speed = editor.tab().siege.preview.playback.next_higher_speed();
    cannot_play(editor).or(speed.is_none().then_some("This is the highest speed"))
}

pub(super) fn no_dice(editor: &Editor) -> Option<&'static str> {
    let has_dice = editor.tab().workspace != Workspace::Paint || editor.tools.tool().info().is_random;
    (!has_dice).then_some("The current tool does nothing at random")
}

pub(super) fn no_preview(editor: &Editor) -> Option<&'static str> {
    (editor.tab().workspace == Workspace::Paint)
        .then_some("This works only in the Generate and Siege workspaces")
}

pub(super) fn nothing_to_apply(editor: &Editor) -> Option<&'static str> {
    let tab = editor.tab();
    match tab.workspace {
        Workspace::Paint => no_preview(editor),
        Workspace::Generate => {
            current_world(editor).is_none().then_some("The generated world is not ready yet")
        }
        Workspace::Siege => plan_is_empty(editor)
            .or((!tab.siege.preview.is_current(&tab.document))
                .then_some("The siege is still being calculated"))
            .or((tab.siege.timeline().beat() == 0)
                .then_some("Nothing has happened yet at this point of the siege")),
    }
}

pub(super) fn not_generating(editor: &Editor) -> Option<&'static str> {
    (editor.tab().workspace != Workspace::Generate).then_some("This works only in the Generate workspace")
}

pub(super) fn no_part_chosen(editor: &Editor) -> Option<&'static str> {
    let is_chosen = editor.tab().generator.as_ref().is_some_and(|generator| generator.chosen().is_some());
    not_generating(editor).or((!is_chosen).then_some("Choose a pass or a field in the Passes panel first"))
}

pub(super) fn recipe_is_unchanged(editor: &Editor) -> Option<&'static str> {
    not_generating(editor).or_else(|| {
        let is_edited = editor.tab().generator.as_ref().is_some_and(Generator::is_edited);
        (!is_edited).then_some("The recipe has not been changed")
    })
}

pub(super) fn generator_is_idle(editor: &Editor) -> Option<&'static str> {
    let is_running = editor.jobs.is_running(JobKind::Generator, editor.tab().id);
    not_generating(editor).or((!is_running).then_some("Nothing is being generated"))
}
