//! Keeping the preferences, the tab states and the recovery copies on the disk, and restoring a tab's state.

use crate::editor::Editor;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::files::tab_state::record::TabState;
use crate::editor::jobs::JobKind;
use crate::editor::tabs::traced_picture::Tracing;
use crate::error::Result;

/// Starts writing whatever has changed, in the background.
pub(crate) fn keep_work_safe(editor: &mut Editor) {
    store_tab_states(editor);
    let jobs = editor.jobs.clone();
    let housekeeping = jobs.starter(JobKind::Housekeeping);
    if let Err(error) = editor.preferences.write_in_background(&jobs.starter(JobKind::Minor)) {
        editor.warn(format!("Your preferences could not be saved: {error}"));
    }
    if let Some(states) = &mut editor.files.tab_states
        && let Err(error) = states.store.refresh(&housekeeping)
    {
        editor.warn(format!(
            "This map’s unsaved siege plan, locks and view settings could not be stored: {error}"
        ));
    }
    if let Some(recovery) = &mut editor.files.recovery
        && let Err(error) = recovery.refresh(editor.tabs.all(), &housekeeping)
    {
        editor.warn(format!("The recovery copy of your unsaved work could not be written: {error}"));
    }
}

/// Writes the tab states and the recovery copies before it returns. If no work is unsaved, it removes the copies.
pub(crate) fn flush(editor: &mut Editor, has_unsaved_work: bool) -> Result<()> {
    store_tab_states(editor);
    let stored = editor.files.tab_states.as_mut().map_or(Ok(()), |states| states.store.flush());
    if let Some(recovery) = &mut editor.files.recovery {
        if has_unsaved_work {
            recovery.flush(editor.tabs.all(), &editor.jobs.starter(JobKind::Housekeeping))?;
        } else {
            recovery.clear();
        }
    }
    stored
}

/// Hands each tab state that has changed to the store, which writes it later.
pub(crate) fn store_tab_states(editor: &mut Editor) {
    editor.tabs.current_mut().view.symmetry = editor.tools.settings.symmetry;
    if let Some(states) = &mut editor.files.tab_states {
        states.store_changes(editor.tabs.all());
    }
}

/// Gives the tab in front, whose map has just been opened, the state that it was left with.
pub(crate) fn restore_stored_state(editor: &mut Editor) {
    let (Some(states), Some(path)) = (&editor.files.tab_states, &editor.tab().document.path) else { return };
    let stored = states.store.read(path).unwrap_or_else(|error| {
        editor.warn(format!(
            "This map’s stored siege plan, locks and view settings could not be read: {error}"
        ));
        None
    });
    if let Some(state) = &stored {
        // A plan that is opened by name plays, wherever the user was looking before.
        let is_opened_by_plan = editor.tab().document.plan_file.is_some();
        state.restore_plan(editor.tab_mut());
        restore_setup(editor, state);
        if !is_opened_by_plan {
            state.restore_viewpoint(editor.tab_mut());
        }
    }
    if let Some(states) = &mut editor.files.tab_states {
        states.keep_opened(editor.tabs.current(), &stored.unwrap_or_default());
    }
}

/// Gives the tab in front, which has just been recovered, the state that it had. Its plan came with its map.
pub(crate) fn restore_recovered_state(editor: &mut Editor, state: Option<&TabState>) {
    if let Some(state) = state {
        restore_setup(editor, state);
        state.restore_viewpoint(editor.tab_mut());
    }
    if let Some(states) = &mut editor.files.tab_states {
        states.keep_recovered(editor.tabs.current());
    }
}

fn restore_setup(editor: &mut Editor, state: &TabState) {
    let tab = editor.tabs.current_mut();
    let tracing = state.restore_setup(tab);
    editor.tools.settings.symmetry = tab.view.symmetry;
    if let Some(place) = tracing {
        let id = tab.id;
        let file = place.file.clone();
        tab.view.awaited_tracing = Some(place.clone());
        editor
            .files
            .tasks
            .start_read(&file, move || Ok(FileOutcome::TracingRead(id, Tracing::read_again(place)?)));
    }
}
