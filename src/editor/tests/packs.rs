//! Packs open in the editor and are never written into, and mods bring recipes and stamps to it.

use std::path::PathBuf;

use super::prelude::*;
use super::project_folder::Project;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name).canonicalize().unwrap()
}

#[test]
fn a_packed_mod_opens_on_its_first_recipe_and_the_saved_map_names_the_pack() {
    let project = Project::new();
    std::fs::copy(frozen("format-1.doline"), project.path("kit.doline")).unwrap();
    let mut editor = project.open("kit.doline");
    assert_eq!(editor.tab().workspace, Workspace::Generate);
    assert_eq!((editor.generator().spec.recipe.name.clone(), editor.undo_steps()), ("Kit".into(), 0));
    let [group] = editor.mod_stamps() else { panic!("one mod brings stamps") };
    assert_eq!((group.mod_name.as_str(), group.stamps[0].name.as_str()), ("Kit", "Three in a row"));
    editor.run(Command::Save);
    editor.choose_file(&project.path("a.map.ron"));
    assert!(project.text("a.map.ron").contains(r#"mods: ["kit.doline"]"#));

    editor.run(Command::PackMod);
    editor.choose_file(&project.path("again"));
    assert!(editor.notice_text().starts_with("Packed 6 files"), "{}", editor.notice_text());
}

#[test]
fn a_map_is_packed_as_it_is_now_and_saving_it_from_the_pack_asks_for_a_file() {
    let project = Project::new();
    let mut author = project.open("ironhold.siege.ron");
    author.run(Command::Workspace(Workspace::Paint));
    author.edit("Rename", |map| map.metadata_mut().author = "Not saved".into());
    author.run(Command::Pack);
    author.choose_file(&project.path("a.doline"));
    let pack = std::fs::read(project.path("a.doline")).unwrap();

    let mut friend = project.open("a.doline");
    assert!(friend.map_bytes() == author.map_bytes() && friend.plan() == author.plan());
    friend.fire_at((3, 3));
    assert!(friend.tab().document.is_modified());
    friend.run(Command::Save);
    friend.choose_file(&project.path("mine.map.ron"));
    assert!(!friend.tab().document.is_modified());
    assert_eq!(project.open("mine.siege.ron").plan().steps, friend.plan().steps);
    assert!(std::fs::read(project.path("a.doline")).unwrap() == pack);
}

#[test]
fn opening_a_recipe_adds_its_mods_in_the_same_undo_step() {
    let mut editor = editor_on_l1(Grid::new(8, 8, Layout::OddR, Wrap::None).unwrap());
    editor.open(&frozen("format-3-kit/kit.recipe.ron"));
    editor.settle();
    assert_eq!(
        (&editor.map().metadata().mods, editor.undo_steps()),
        (&vec![frozen("format-3-kit/kit.mod.ron")], 1)
    );
    editor.run_and_settle(&[Command::Undo]);
    assert!(editor.map().rules().mods.is_empty() && editor.generator().file().is_none());
    editor.run_and_settle(&[Command::Redo]);
    assert!(editor.map().rules().resources.find("brass").is_some() && editor.generator().file().is_some());

    editor.request(GenerateRequest::ChooseModRecipe(frozen("format-3-kit/kit.recipe.ron")));
    assert!(editor.generator().spec.recipe.name == "Kit" && editor.generator().file().is_none());
}

#[test]
fn a_plans_mods_apply_without_changing_its_map_and_are_saved_from_its_new_folder() {
    let project = Project::new();
    std::fs::write(project.path("a.mod.ron"), r#"(format: 3, siege: (cascade_chance: 0.125))"#).unwrap();
    project.rewrite("ironhold.siege.ron", "map: ", "mods: [\"a.mod.ron\"], map: ");
    let mut editor = project.open("ironhold.siege.ron");
    assert_eq!(editor.map().rules().siege.cascade_chance, 0.125);
    assert!(editor.map().metadata().mods.is_empty() && !editor.tab().document.is_modified());
    std::fs::create_dir(project.path("plans")).unwrap();
    editor.run(Command::SavePlan);
    editor.choose_file(&project.path("plans/b.siege.ron"));
    let text = project.text("plans/b.siege.ron");
    assert!(text.contains("format: 3") && text.contains(r#"mods: ["../a.mod.ron"]"#), "{text}");
}
