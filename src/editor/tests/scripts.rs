//! Scripts as commands, in the console and as validators, and the user's consent to them.

use super::prelude::*;
use super::project_folder::Project;
use crate::script::ScriptValue;

const DIG: &str = "-- @value count 2 1..5\nfor column = 1, values.count do map:set(layer, 'state', column, 0, 'raw_cavern') end";
const NAG: &str = "-- @for validator\nreport.warning('Too quiet', 'l1', 1, 1)";
const MAP: &str =
    r#"(format: 2, width: 8, height: 8, mods: ["m.mod.ron"], layers: [(id: "surface"), (id: "l1")])"#;

fn project() -> Project {
    let project = Project::new();
    let mod_text = r#"(format: 3, scripts: ["dig.lua", "nag.lua"])"#;
    for (name, text) in [("dig.lua", DIG), ("nag.lua", NAG), ("m.mod.ron", mod_text), ("a.map.ron", MAP)] {
        std::fs::write(project.path(name), text).unwrap();
    }
    project
}

impl Editor {
    fn ask_script(&mut self, request: ScriptRequest) {
        self.request(request);
        self.settle();
    }

    fn take_form(&mut self) -> Box<ScriptForm> {
        let Some(Dialog::RunScript(form)) = self.dialogs.pop() else { panic!("no form is shown") };
        form
    }

    /// Runs a line in the console, and returns the last line that the console then shows.
    fn enter(&mut self, line: &str) -> String {
        self.ask_script(ScriptRequest::RunConsoleEntry(line.into()));
        self.tab().scripts.console.back().unwrap().1.clone()
    }

    fn is_nagged(&self) -> bool {
        let (_, problems) = self.tab().paint.problems.value().unwrap();
        problems.iter().any(|problem| problem.message == "Too quiet" && problem.intended.is_none())
    }

    fn is_asked_about_scripts(&self) -> bool {
        self.tab().script_question(&self.preferences().mods_with_allowed_scripts).is_some()
    }
}

#[test]
fn a_script_file_is_one_undo_step_and_can_be_run_again_after_an_edit() {
    let project = project();
    let mut editor = editor_on_l1(Grid::default());
    editor.run(Command::RunScriptFile);
    editor.choose_file(&project.path("dig.lua"));
    assert!(editor.hollows().is_empty());
    let mut form = editor.take_form();
    form.values.insert("count".into(), ScriptValue::Whole(4));
    editor.ask_script(ScriptRequest::Run(form));
    assert_eq!((editor.hollows().len(), editor.undo_steps()), (4, 1));
    project.rewrite("dig.lua", "column, 0", "column, 1");
    editor.run_and_settle(&[Command::RunScriptAgain]);
    assert_eq!((editor.hollows().len(), editor.undo_steps()), (8, 2));

    project.rewrite(
        "dig.lua",
        "column, 1, 'raw_cavern') end",
        "column, 2, 'raw_cavern') end\nerror('no more')",
    );
    editor.run_and_settle(&[Command::RunScriptAgain]);
    assert!(editor.take_failure().ends_with("dig.lua, line 3, column 1: no more"));
    editor.run_and_settle(&[Command::Undo]);
    assert_eq!(editor.hollows().len(), 4);
}

#[test]
fn the_console_shows_values_keeps_data_and_respects_the_selection_and_locks() {
    let mut editor = editor_on_l1(Grid::default());
    editor.enter("ring = map:disc(5, 5, 1); names = { 'a', deep = { 2 } }; circle = {}; circle[1] = circle");
    assert_eq!(editor.enter("#ring, names, circle, layer"), "7 {\"a\", deep = {2}} nil l1");
    assert_eq!(editor.undo_steps(), 0);
    editor.enter("map:fill(layer, 'state', ring, 'raw_cavern')");
    assert_eq!((editor.hollows().len(), editor.undo_steps()), (7, 1));
    assert!(editor.enter("map:fill(layer, 'state', ring, 'rubbel')").contains("the nearest is \"rubble\""));
    let selected = editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(1, 1), (3, 2)]);
    assert_eq!(editor.enter("#area"), selected.to_string());

    editor.tab_to_set_up().view.locked.insert("l1".into());
    editor.enter("map:fill('l1', 'state', ring, 'rubble')");
    assert!(editor.notice_text().contains("is locked") && editor.hollows().len() == 7);
}

#[test]
fn a_script_can_be_stopped_and_never_replaces_an_edit_that_was_made_meanwhile() {
    let mut editor = editor_on_l1(Grid::default());
    editor.request(ScriptRequest::RunConsoleEntry(
        "map:set(layer, 'state', 0, 0, 'rubble') while true do end".into(),
    ));
    editor.stop_jobs(JobKind::Script);
    editor.settle();
    assert!(editor.notice_text().contains("was stopped") && editor.undo_steps() == 0);

    editor.request(ScriptRequest::RunConsoleEntry("map:set(layer, 'state', 0, 0, 'raw_cavern')".into()));
    editor.edit("Rename", |map| map.metadata_mut().name = "Vale".into());
    editor.settle();
    assert!(editor.notice_text().contains("changed while the script ran"));
    assert!(editor.hollows().is_empty() && editor.map().metadata().name == "Vale");
}

#[test]
fn a_mods_scripts_run_only_while_the_mod_is_allowed() {
    let project = project();
    let allow = |is_allowed| ScriptRequest::AllowMod { path: project.path("m.mod.ron"), is_allowed };
    let mut editor = project.open("a.map.ron");
    editor.select_layer(L1);
    assert!(editor.is_asked_about_scripts() && !editor.is_nagged());
    editor.ask_script(ScriptRequest::OpenModScript("dig".into()));
    let form = editor.take_form();
    editor.ask_script(ScriptRequest::Run(form.clone()));
    assert!(editor.hollows().is_empty());

    editor.ask_script(allow(true));
    editor.ask_script(ScriptRequest::Run(form));
    assert!(!editor.is_asked_about_scripts() && editor.is_nagged() && editor.hollows().len() == 2);
    let (_, problems) = editor.tab().paint.problems.value().unwrap();
    let finding = problems.iter().find(|problem| problem.message == "Too quiet").unwrap().clone();
    editor.request(MapEdit::ToggleIntended(Box::new(finding)));
    editor.settle();
    assert!(!editor.is_nagged());
    editor.run_and_settle(&[Command::Undo, Command::Undo, Command::Dock(Panel::Console)]);
    editor.quit_in_order();

    // An older release must be able to read the file, and knows no such tab of the dock.
    assert!(!project.text("home/preferences.ron").contains("Console"));
    let mut editor = project.open("a.map.ron");
    assert!(!editor.is_asked_about_scripts() && editor.is_nagged());
    assert!(editor.shows(Panel::Console));
    editor.ask_script(allow(false));
    assert!(!editor.is_nagged());
}

#[test]
fn a_recipe_runs_only_the_scripts_that_the_user_opened_or_allowed() {
    let project = project();
    let recipe = |script: &str| {
        format!(r#"(format: 3, layers: [(id: "l1", passes: [Caverns(), Script(file: "{script}")])])"#)
    };
    std::fs::write(project.path("own.lua"), "-- @for pass\nmap:label(layer, 0, 0, 'Mine')").unwrap();
    std::fs::write(project.path("own.recipe.ron"), recipe("own.lua")).unwrap();
    std::fs::write(project.path("modded.recipe.ron"), recipe("dig")).unwrap();
    let has_world = |editor: &Editor| editor.tab().generator.as_ref().unwrap().shown().is_some();

    let mut editor = project.open("a.map.ron");
    editor.open(&project.path("modded.recipe.ron"));
    editor.ask_script(ScriptRequest::PostponeMod(project.path("m.mod.ron")));
    assert!(editor.is_asked_about_scripts() && !has_world(&editor));
    editor.ask_script(ScriptRequest::AllowMod { path: project.path("m.mod.ron"), is_allowed: true });
    assert!(has_world(&editor));
    editor.open(&project.path("own.recipe.ron"));
    editor.settle();
    assert!(!editor.is_asked_about_scripts());
    editor.run_and_settle(&[Command::Apply, Command::Save]);

    // Someone who is sent the map gets its recorded script with it.
    std::fs::copy(project.path("a.map.ron"), project.path("sent.map.ron")).unwrap();
    let mut editor = super::prelude::editor();
    editor.open(&project.path("sent.map.ron"));
    editor.settle();
    editor.ask_script(ScriptRequest::AllowMod { path: project.path("m.mod.ron"), is_allowed: true });
    editor.run_and_settle(&[Command::Workspace(Workspace::Generate), Command::Gallery]);
    let Some(ScriptQuestion::Recipe(scripts)) =
        editor.tab().script_question(&editor.preferences().mods_with_allowed_scripts)
    else {
        panic!("the recorded script was not asked about")
    };
    let scripts = scripts.to_vec();
    assert!(!has_world(&editor) && editor.generator().gallery.card(1).is_none());
    editor.run(Command::Gallery);
    editor.ask_script(ScriptRequest::AllowRecipeScripts(scripts));
    assert!(has_world(&editor));
}
