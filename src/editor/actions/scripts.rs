//! Running a script on the map, as a command or from the console.
//!
//! A script runs in a job, on a copy of the map. Its result is one undo step, unless a lock is in the way or the map
//! has changed meanwhile. A tab runs one script at a time.

use std::path::{Path, PathBuf};

use super::{navigation, undo_steps};
use crate::dice::Dice;
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::jobs::JobKind;
use crate::editor::panel::Panel;
use crate::editor::tabs::scripts::{ConsoleLineKind, ScriptForm, ScriptRun};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::rules::full_path;
use crate::script::{self, DEFAULT_SEED, Inputs, Script, Variables};

const NOT_OPENED: &str = "The script cannot be opened";
pub(crate) const BUSY: &str = "A script is still running. Wait for it, or press Stop in the status bar";

/// The form for `script`. It keeps the seed and the values of the last run of the same file, where they still fit.
fn form_for(editor: &Editor, script: Script, of_mod: Option<PathBuf>) -> ScriptForm {
    let last = editor.tab().scripts.last.as_ref().filter(|last| last.script.file == script.file);
    let values = script.values.iter().map(|declared| {
        let kept = last.and_then(|last| declared.accept(last.values.get(&declared.name)?).ok());
        (declared.name.clone(), kept.unwrap_or_else(|| declared.default.clone()))
    });
    let values = values.collect();
    ScriptForm { script, of_mod, values, seed: last.map_or(DEFAULT_SEED, |last| last.seed) }
}

fn form_for_file(editor: &Editor, path: &Path) -> Result<ScriptForm> {
    Ok(form_for(editor, Script::read(&full_path(path))?, None))
}

fn form_for_mod_script(editor: &Editor, name: &Id) -> Result<ScriptForm> {
    let rules = editor.tab().document.map().rules();
    let found = script::mod_scripts(rules).find(|(_, file)| file.name == *name);
    let (applied, file) =
        found.ok_or_else(|| Error::message(format!("no mod of this map has the script {name}")))?;
    Ok(form_for(editor, Script::of_mod_file(file)?, Some(applied.path.clone())))
}

fn show_form(editor: &mut Editor, form: Result<ScriptForm>) {
    match form {
        Ok(form) => {
            editor.close_welcome();
            editor.dialogs.push(Dialog::RunScript(Box::new(form)));
        }
        Err(error) => editor.fail(NOT_OPENED, error),
    }
}

/// Shows the form of a script's file. Nothing runs until the user confirms it.
pub(crate) fn open_script(editor: &mut Editor, path: &Path) {
    show_form(editor, form_for_file(editor, path));
}

pub(crate) fn open_mod_script(editor: &mut Editor, name: &Id) {
    show_form(editor, form_for_mod_script(editor, name));
}

/// Runs the last command's script as its file now is.
pub(crate) fn run_again(editor: &mut Editor) {
    let Some(last) = &editor.tab().scripts.last else { return };
    let form = match last.of_mod {
        Some(_) => form_for_mod_script(editor, &Id::new(&last.script.name)),
        None => form_for_file(editor, &last.script.file),
    };
    match form {
        Ok(form) => run_form(editor, form),
        Err(error) => editor.fail(NOT_OPENED, error),
    }
}

/// Why the script of a form cannot run now, if it cannot.
pub(crate) fn objection(editor: &Editor, form: &ScriptForm) -> Option<&'static str> {
    if form.of_mod.as_ref().is_some_and(|path| !editor.preferences().mods_with_allowed_scripts.has_mod(path))
    {
        return Some(
            "The scripts of this mod are not allowed to run. You can allow them under “Mods…” in the Map menu",
        );
    }
    editor.tab().scripts.is_busy().then_some(BUSY)
}

pub(crate) fn run_form(editor: &mut Editor, form: ScriptForm) {
    if let Some(objection) = objection(editor, &form) {
        return editor.warn(objection);
    }
    let inputs = Inputs { values: form.values.clone(), ..Inputs::new(Dice::new(form.seed)) };
    start(editor, form.script.title.clone(), form.script.clone(), inputs);
    editor.tab_mut().scripts.last = Some(form);
}

pub(crate) fn run_console_entry(editor: &mut Editor, text: &str) {
    const MAX_NAME_LETTERS: usize = 40;
    if editor.tab().scripts.is_busy() {
        return editor.warn(BUSY);
    }
    let grid = editor.tab().document.map().grid();
    let scripts = &mut editor.tab_mut().scripts;
    scripts.remember_entry(text);
    scripts.log(ConsoleLineKind::Entered, text);
    if scripts.variables.0 != grid {
        scripts.variables = (grid, Variables::new());
    }
    let inputs =
        Inputs { console: Some(scripts.variables.1.clone()), ..Inputs::new(Dice::new(DEFAULT_SEED)) };
    let beginning: String = text.lines().next().unwrap_or_default().chars().take(MAX_NAME_LETTERS).collect();
    match Script::parse("console", text.into()) {
        Ok(script) => start(editor, format!("Console: {beginning}"), script, inputs),
        Err(error) => scripts.log(ConsoleLineKind::Error, &error.to_string()),
    }
}

/// Starts a script on the current layer and the selection.
fn start(editor: &mut Editor, name: String, script: Script, inputs: Inputs) {
    editor.notice = None;
    let tab = editor.tabs.current_mut();
    let area = Some(tab.document.selection().clone()).filter(|selection| !selection.is_empty());
    let inputs = Inputs { layer: Some(tab.layer()), area, ..inputs };
    let mut map = tab.document.map().clone();
    let run = ScriptRun { name, is_from_console: inputs.console.is_some(), base: map.clone() };
    let job = editor.jobs.starter(JobKind::Script).for_tab(tab.id).start(move |progress| {
        let (output, result) = script::run_keeping_output(&script, &mut map, inputs, progress);
        Ok((output, result.map(|()| map)))
    });
    tab.scripts.running = Some((run, job));
}

/// Takes in the result of the script that has ended in the tab in front.
pub(crate) fn finish(editor: &mut Editor) {
    let scripts = &mut editor.tab_mut().scripts;
    let Some((run, result)) = scripts.ended.take() else { return };
    let (output, result) = result.unwrap_or_else(|error| (script::Output::default(), Err(error)));
    scripts.log_output(&output);
    if !output.printed.is_empty() || !output.findings.is_empty() {
        navigation::show_panel(editor, Panel::Console);
    }
    let map = match result {
        Ok(map) => map,
        Err(error) => return report_failure(editor, &run, error),
    };
    if run.is_from_console {
        editor.tab_mut().scripts.variables = (map.grid(), output.variables);
    }
    if map == run.base {
        if !run.is_from_console {
            editor.tell(format!("{} changed nothing", run.name));
        }
    } else if !editor.tab().document.map().is_copy_of(&run.base) {
        editor
            .warn(format!("The map changed while the script ran, so its result was discarded: {}", run.name));
    } else if undo_steps::edit(editor, &run.name, |old| *old = map) {
        editor.tell(format!("Done: {}", run.name));
    }
}

fn report_failure(editor: &mut Editor, run: &ScriptRun, error: Error) {
    if error.is_cancelled() {
        return editor.tell("The script was stopped, and has changed nothing");
    }
    if run.is_from_console {
        let place = error.position.filter(|position| position.line > 1);
        let place = place.map(|position| format!("line {}: ", position.line)).unwrap_or_default();
        editor.tab_mut().scripts.log(ConsoleLineKind::Error, &format!("{place}{}", error.cause));
    } else {
        editor.tab_mut().scripts.log(ConsoleLineKind::Error, &error.to_string());
        editor.fail("The script failed, and has changed nothing", error);
    }
}
