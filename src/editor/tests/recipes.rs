//! The generator's recipe is undone, saved and reloaded like the rest of a tab's work.

use super::prelude::*;
use super::project_folder::Project;
use crate::editor::tabs::Tabs;

#[test]
fn edits_of_a_recipe_are_steps_of_the_history() {
    let mut editor = editor_on_l1(Grid::new(24, 16, Layout::OddR, Wrap::None).unwrap());
    editor.run_and_settle(&[Command::Workspace(Workspace::Generate), Command::Apply]);
    let world = editor.map_bytes();
    let usual = *editor.openness();
    for openness in [0.2, 0.3, 0.41] {
        *editor.openness() = openness;
        editor.record_recipe_changes(true);
    }
    editor.record_recipe_changes(false);
    editor.generator().toggle_pin(3);
    editor.run_and_settle(&[Command::Undo]);
    assert_eq!((editor.notice_text(), editor.undo_steps()), ("Undone: Pin a seed", 2));
    editor.run_and_settle(&[Command::Undo]);
    assert_eq!(editor.notice_text(), "Undone: Change the recipe’s openness");
    assert_eq!((*editor.openness(), editor.map_bytes() == world), (usual, true));
    editor.run_and_settle(&[Command::Redo, Command::Redo]);
    assert_eq!((*editor.openness(), editor.generator().pins.len()), (0.41, 1));
}

#[test]
fn undoing_the_choice_of_a_recipe_brings_back_the_old_one_with_its_file() {
    let project = Project::new();
    let path = project.path("a.recipe.ron");
    std::fs::write(&path, include_str!("../../../assets/recipes/karst.recipe.ron")).unwrap();
    let mut editor = project.open("a.recipe.ron");
    editor.set_openness(0.41);
    editor.generator().take_built_in(crate::generate::Recipe::built_in().next().unwrap().1);
    assert_eq!(editor.generator().file(), None);
    editor.run(Command::Undo);
    assert_eq!((*editor.openness(), editor.generator().file()), (0.41, Some(&path)));
}

#[test]
fn a_recipe_that_changes_on_disk_while_it_is_tuned_asks_which_to_keep() {
    let project = Project::new();
    let text = r#"(format: 2, settings: (openness: 0.3), layers: [(id: "l1", passes: [Caverns()])])"#;
    std::fs::write(project.path("a.recipe.ron"), text).unwrap();
    let mut editor = project.open("first-cave.map.ron");
    editor.open(&project.path("a.recipe.ron"));
    editor.set_openness(0.41);
    project.rewrite("a.recipe.ron", "(format", "// A note.\n(format");
    editor.look_at_files();
    assert_eq!((*editor.openness(), editor.generator().conflicts_with_file), (0.41, false));
    project.rewrite("a.recipe.ron", "0.3", "0.55");
    editor.look_at_files();
    assert_eq!((*editor.openness(), editor.generator().conflicts_with_file), (0.41, true));

    editor.reload_recipe();
    assert_eq!((*editor.openness(), editor.generator().conflicts_with_file), (0.55, false));
    editor.run_and_settle(&[Command::Undo, Command::Save]);
    assert!(
        editor.notice_text().ends_with("first-cave.map.ron and a.recipe.ron"),
        "{}",
        editor.notice_text()
    );
    let saved = project.text("a.recipe.ron");
    assert!(saved.starts_with("// A note.\n") && saved.contains("openness: 0.41"), "{saved}");
}

#[test]
fn a_recipe_keeps_its_own_pins_and_kept_layers_and_is_not_thrown_away_with_a_blank_map() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = ["a.recipe.ron", "b.recipe.ron"].map(|name| folder.path().join(name));
    let text =
        |pin| format!(r#"(format: 2, pins: [{pin}], layers: [(id: "l1", kept: true, passes: [Caverns()])])"#);
    for (pin, path) in [(1, &one), (2, &other)] {
        std::fs::write(path, text(pin)).unwrap();
        editor.open(path);
    }
    assert!(editor.generator().spec.recipe.keeps(&"l1".into()));
    let tab = editor.tab().id;
    crate::editor::actions::saving::save_recipe(&mut editor, tab, other.clone(), AfterSaving::KeepOpen);
    editor.settle();
    let saved = std::fs::read_to_string(&other).unwrap();
    assert!(saved.contains("pins: [2]") && saved.contains("kept: true"), "{saved}");
    let mut fresh = super::prelude::editor();
    fresh.tabs = Tabs::new(Document::blank(&Rules::built_in()));
    fresh.open(&one);
    fresh.new_map(Grid::default());
    assert_eq!(fresh.tabs().len(), 2);
}

#[test]
fn closing_asks_about_a_recipe_that_nothing_keeps() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    let tab = editor.tab().id;
    let path = folder.path().join("mine.recipe.ron");
    editor.generator().toggle_pin(5);
    editor.run(Command::Quit);
    assert_eq!((editor.is_done(), editor.dialogs.pop()), (false, Some(Dialog::UnsavedRecipe(tab))));
    editor.file_chosen(FileDialogKind::SaveRecipe { tab, after: AfterSaving::Close }, &path, true);
    editor.settle();
    assert!(editor.is_done() && std::fs::read_to_string(path).unwrap().contains("pins: [5]"));

    editor.back_out();
    let tab = editor.tab().id;
    editor.generator().spec.recipe.name = "Tuned".into();
    editor.click((1, 1));
    editor.run(Command::Close);
    assert_eq!(editor.dialogs.pop(), Some(Dialog::UnsavedRecipe(tab)));
    editor.request(FileRequest::DropRecipeAndClose(tab));
    assert_eq!(editor.dialogs.pop(), Some(Dialog::Unsaved(tab)));
}

#[test]
fn the_files_that_a_recipe_names_are_followed_and_its_tuning_stays() {
    let project = Project::new();
    let stamp = crate::file::stamp_text("grotto", &Rules::built_in()).unwrap();
    std::fs::write(project.path("a.stamp.ron"), &*stamp).unwrap();
    let text = r#"(format: 3, layers: [(id: "l1", passes: [Place(stamp: "a.stamp.ron")])])"#;
    std::fs::write(project.path("a.recipe.ron"), text).unwrap();
    let mut editor = project.open("a.recipe.ron");
    let is_marked =
        |editor: &mut Editor| editor.generator().spec.recipe.files["a.stamp.ron"].starts_with("// Mine");
    editor.set_openness(0.41);
    project.rewrite("a.stamp.ron", "", "// Mine\n");
    editor.look_at_files();
    assert!(is_marked(&mut editor) && *editor.openness() == 0.41 && !editor.generator().conflicts_with_file);
    editor.run_and_settle(&[Command::Undo]);
    assert!(!is_marked(&mut editor) && *editor.openness() == 0.41);

    project.rewrite("a.recipe.ron", "a.stamp", "b.stamp");
    editor.look_at_files();
    assert!(editor.generator().error.is_some());
    std::fs::write(project.path("b.stamp.ron"), &*stamp).unwrap();
    editor.look_at_files();
    assert!(editor.generator().error.is_none(), "making the missing file mends the recipe");
}
