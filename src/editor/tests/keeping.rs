//! All that a user makes is undone, recovered and reopened: not only the map, but its plan, recipe and setup too.

use std::path::PathBuf;

use super::files::{at_home, keep_safe};
use super::*;
use crate::map::standard_layers::TOP;
use crate::siege::{PlanFile, PlanPart};

/// A folder with the example maps, and beside them Doline's own folder.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in crate::exchange::examples::files() {
            std::fs::write(project.path(name.file_name().unwrap().to_str().unwrap()), bytes).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn rewrite(&self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old), "{name} lacks {old}");
        std::fs::write(self.path(name), self.text(name).replacen(old, new, 1)).unwrap();
    }

    fn editor(&self) -> Editor {
        let mut editor = at_home(&self.path("home"));
        editor.dialogs.clear();
        editor
    }

    fn open(&self, name: &str) -> Editor {
        let mut editor = self.editor();
        editor.open(&self.path(name));
        editor.settle();
        editor
    }
}

impl Editor {
    fn plan(&self) -> &Plan {
        self.tab().document.plan()
    }

    fn fire_at(&mut self, at: (u32, u32)) {
        self.run(Command::Workspace(Workspace::Siege));
        self.click_preview(at.into());
        self.settle();
    }

    fn openness(&mut self) -> &mut f64 {
        &mut self.generator().spec.recipe.settings.openness
    }

    /// As a frame of the window does after the slider has been let go.
    fn tune(&mut self, openness: f64) {
        *self.openness() = openness;
        self.record_recipe_changes(false);
    }

    fn said(&self) -> &str {
        &self.notice.as_ref().unwrap().text
    }

    fn quit_in_order(mut self) {
        self.run(Command::Quit);
        assert!(self.is_done(), "{:?}", self.dialogs);
        self.shut_down().unwrap();
    }
}

/// Sets up all that is no part of a map's file, and gives a test of whether another editor has the same.
fn set_up_everything(editor: &mut Editor, project: &Project) -> impl Fn(&mut Editor) + use<> {
    let picture = project.path("sketch.png");
    image::RgbaImage::from_pixel(3, 2, image::Rgba([9, 8, 7, 255])).save(&picture).unwrap();
    editor.open(&picture);
    editor.settle();
    std::fs::remove_file(picture).unwrap();
    editor.tab_mut().view.tracing.as_mut().unwrap().place.scale = 2.0;
    editor.tune(0.41);
    editor.generator().toggle_pin(5);
    for column in 4..7 {
        editor.fire_at((column, 6));
    }
    let corners = crate::grid::HexSet::of(editor.map().grid(), [(2, 2).into(), (7, 7).into()]);
    editor.tab_mut().document.select(corners);
    editor.perform(&[
        Command::CentreSymmetry,
        Command::Symmetry(Symmetry::HalfTurn),
        Command::Layer("surface"),
        Command::LockLayer,
        Command::Layer("l1"),
        Command::Overlay(Some(Overlay::Ownership)),
        Command::ZoomIn,
    ]);
    let (plan, arena, camera) =
        (editor.plan().clone(), editor.tab().arena(), editor.tab().camera.chosen_place());
    assert!(plan.steps.len() == 3 && arena != editor.map().grid().into() && camera.is_some());
    move |other: &mut Editor| {
        let tab = other.tab();
        assert_eq!((tab.document.plan(), tab.arena(), tab.camera.chosen_place()), (&plan, arena, camera));
        assert_eq!(
            (tab.workspace(), tab.layer(), tab.view.overlay),
            (Workspace::Siege, L1, Some(Overlay::Ownership))
        );
        assert_eq!((tab.is_locked(TOP), other.tools.settings.symmetry), (true, Symmetry::HalfTurn));
        let tracing = tab.view.tracing.as_ref().unwrap();
        assert_eq!((tracing.picture.get_pixel(2, 1).0, tracing.place.scale), ([9, 8, 7, 255], 2.0));
        assert_eq!((*other.openness(), other.generator().pins.clone()), (0.41, [5].into()));
    }
}

#[test]
fn a_map_comes_back_as_it_was_left() {
    let project = Project::new();
    let before = project.text("first-cave.map.ron");
    let mut editor = project.open("first-cave.map.ron");
    let assert_the_same = set_up_everything(&mut editor, &project);
    editor.perform(&[Command::Save]);
    assert!(
        editor
            .said()
            .ends_with("Its plan and its recipe have no files, and are kept for it in Doline’s folder")
    );
    editor.perform(&[Command::Close]);
    editor.perform(&[Command::Symmetry(Symmetry::Off)]);
    editor.open(&project.path("first-cave.map.ron"));
    editor.settle();
    assert_the_same(&mut editor);
    editor.quit_in_order();

    let mut next = project.open("first-cave.map.ron");
    assert_the_same(&mut next);
    assert!(next.recovery_copies().is_empty() && !next.tab().document.is_modified());
    assert_eq!(project.text("first-cave.map.ron"), before);
}

#[test]
fn all_work_on_a_map_without_a_file_is_recovered_after_a_kill() {
    let project = Project::new();
    let mut editor = project.editor();
    let assert_the_same = set_up_everything(&mut editor, &project);
    // Looking around is no work, so the copy is made again only by the next real change.
    editor.generator().spec.seed = 77;
    editor.record_recipe_changes(false);
    keep_safe(&mut editor);
    drop(editor);

    let mut next = project.editor();
    next.perform(&[Command::Restore]);
    assert_the_same(&mut next);
    assert_eq!(next.generator().spec.seed, 77);
    assert!(next.map().comments.is_empty());
}

#[test]
fn a_window_that_must_close_at_once_leaves_a_copy_of_the_newest_work() {
    let project = Project::new();
    let mut editor = project.editor();
    editor.select_layer(L1);
    editor.dab((1, 1));
    editor.dab((2, 2));
    editor.shut_down().unwrap();
    drop(editor);
    let mut next = project.editor();
    next.perform(&[Command::Restore]);
    assert_eq!(next.hollows().len(), 2);
}

#[test]
fn a_stored_state_of_format_1_still_opens() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.perform(&[Command::LockLayer]);
    editor.quit_in_order();
    let file = std::fs::read_dir(project.path("home/maps")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, include_str!("../../../tests/frozen/format-1.state.json")).unwrap();
    let mut next = project.open("first-cave.map.ron");
    assert_eq!((next.plan().steps.len(), next.tab().layer(), next.tab().is_locked(TOP)), (2, L1, true));
    assert_eq!((*next.openness(), next.generator().spec.seed), (0.41, 77));
    assert_eq!(
        (next.tools.settings.symmetry, next.tab().arena().origin),
        (Symmetry::HalfTurn, Hex::new(1, 2))
    );
}

#[test]
fn a_scratch_plan_outlives_a_discarded_edit_and_a_plan_from_a_file() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.fire_at((9, 6));
    let scratch = editor.plan().clone();
    editor.perform(&[Command::Apply]);
    assert!(editor.plan().steps.is_empty());
    editor.discard(editor.tab().id);
    editor.quit_in_order();

    let editor = project.open("first-cave.siege.ron");
    assert_eq!(editor.plan().seed, 148);
    editor.quit_in_order();
    let mut editor = project.open("first-cave.map.ron");
    assert_eq!(editor.plan().seed, 148, "the plan that was in use comes back from its file");
    editor.perform(&[Command::Undo]);
    assert_eq!((editor.plan(), editor.tab().document.plan_file.is_none()), (&scratch, true));
}

#[test]
fn a_plan_for_a_map_without_a_file_is_unsaved_work() {
    let mut editor = editor();
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    assert!(!editor.tab().document.is_modified());
    editor.fire_at((5, 5));
    editor.run(Command::Close);
    assert_eq!(editor.dialogs.pop(), Some(Dialog::Unsaved(editor.tab().id)));
}

#[test]
fn saving_a_plan_saves_its_map_and_a_report_of_an_unsaved_map_says_so() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    editor.dab((0, 0));
    editor.run(Command::ExportReport);
    editor.answer(&project.path("report"));
    assert!(
        editor.said().contains("The map was not saved")
            && project.text("report.html").contains("The map was not saved")
    );
    editor.run(Command::SavePlan);
    editor.answer(&project.path("attack.ron"));
    assert!(editor.said().contains("first-cave.map.ron and attack.siege.ron"), "{}", editor.said());
    assert!(!editor.tab().document.is_modified());
    assert_eq!(project.text("first-cave.map.ron").into_bytes(), editor.bytes());
}

#[test]
fn a_read_only_plan_is_named_and_the_map_is_saved_without_a_false_conflict() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    let mut permissions = project.path("first-cave.siege.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("first-cave.siege.ron"), permissions).unwrap();
    editor.dab((0, 0));
    editor.fire_at((3, 3));
    editor.perform(&[Command::Save]);
    let message = editor.failure();
    assert!(
        message.contains("first-cave.map.ron, but not")
            && message.contains("siege.ron: cannot save: the file is read-only")
    );
    editor.look_at_files();
    let document = &editor.tab().document;
    assert!(!document.is_map_modified() && document.is_modified() && !editor.tab().conflicts);
}

#[test]
fn comments_stay_with_a_plans_steps_and_a_loss_is_announced_once() {
    let project = Project::new();
    let before = project.text("first-cave.siege.ron");
    let mut editor = project.open("first-cave.siege.ron");
    editor.fire_at((3, 3));
    editor.perform(&[Command::Save]);
    let after = project.text("first-cave.siege.ron");
    assert_eq!(
        Vec::from_iter(after.lines().filter(|line| !line.contains("(3, 3)"))).len(),
        before.lines().count()
    );
    assert!(after.contains("40%: 0.917.\n        Chance(at: \"target\""), "{after}");

    for is_announced in [true, false] {
        editor.tab_mut().document.edit_plan("Remove an expectation", |plan| _ = plan.expect.pop());
        editor.perform(&[Command::Save]);
        let report = editor.tab_mut().exchanges.report.take();
        assert_eq!(
            report.is_some_and(|(_, notes)| notes[0].contains("“// Three hits or more")),
            is_announced
        );
    }
}

#[test]
fn a_plan_opens_with_what_its_map_lacks_listed_as_problems() {
    let project = Project::new();
    let mut editor = project.open("works.siege.ron");
    let mason = editor.map().require_object(Class::Unit, &"mason".into()).unwrap().clone();
    editor.choose(ChosenItem::Object(mason));
    editor.perform(&[Command::Delete, Command::Save]);
    editor.quit_in_order();
    let editor = project.open("works.siege.ron");
    let parts =
        Vec::from_iter(editor.tab().current_plan_problems().iter().map(|problem| problem.part.clone()));
    let marches = [0, 8, 10, 12].map(PlanPart::Step);
    assert_eq!(parts, [&marches[..], &[PlanPart::Expectation(3)]].concat());

    let mut editor = project.open("ironhold.siege.ron");
    assert_eq!(editor.tab().current_plan_problems(), []);
    editor.choose(ChosenItem::Region("hall_end".into()));
    editor.delete_chosen();
    editor.settle();
    assert!(
        editor.tab().current_plan_problems()[0].cause.to_string().contains("there is no region \"hall_end\"")
    );

    project.rewrite("first-cave.siege.ron", "shots: 12", "shots: 4000000000");
    assert!(project.open("first-cave.siege.ron").failure().contains("line 8"));
    assert!(PlanFile::read(&project.path("works.siege.ron")).unwrap().for_map(editor.map()).is_err());
}

#[test]
fn edits_of_a_recipe_are_steps_of_the_history() {
    let mut editor = on_l1(Grid::new(24, 16, Layout::OddR, Wrap::None).unwrap());
    editor.perform(&[Command::Workspace(Workspace::Generate), Command::Apply]);
    let (world, usual) = (editor.bytes(), *editor.openness());
    for openness in [0.2, 0.3, 0.41] {
        *editor.openness() = openness;
        editor.record_recipe_changes(true);
    }
    editor.record_recipe_changes(false);
    editor.generator().toggle_pin(3);
    editor.perform(&[Command::Undo]);
    assert_eq!((editor.said(), editor.steps()), ("Undone: Pin a seed", 2));
    editor.perform(&[Command::Undo]);
    assert_eq!(editor.said(), "Undone: Change the recipe’s openness");
    assert_eq!((*editor.openness(), editor.bytes() == world), (usual, true));
    editor.perform(&[Command::Redo, Command::Redo]);
    assert_eq!((*editor.openness(), editor.generator().pins.len()), (0.41, 1));
}

#[test]
fn undoing_the_choice_of_a_recipe_brings_back_the_old_one_with_its_file() {
    let project = Project::new();
    let path = project.path("a.recipe.ron");
    std::fs::write(&path, include_str!("../../../assets/recipes/karst.recipe.ron")).unwrap();
    let mut editor = project.open("a.recipe.ron");
    editor.tune(0.41);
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
    editor.tune(0.41);
    project.rewrite("a.recipe.ron", "(format", "// A note.\n(format");
    editor.look_at_files();
    assert_eq!((*editor.openness(), editor.generator().conflicts), (0.41, false));
    project.rewrite("a.recipe.ron", "0.3", "0.55");
    editor.look_at_files();
    assert_eq!((*editor.openness(), editor.generator().conflicts), (0.41, true));

    editor.reload_recipe();
    assert_eq!((*editor.openness(), editor.generator().conflicts), (0.55, false));
    editor.perform(&[Command::Undo, Command::Save]);
    assert!(editor.said().ends_with("first-cave.map.ron and a.recipe.ron"), "{}", editor.said());
    let saved = project.text("a.recipe.ron");
    assert!(saved.starts_with("// A note.\n") && saved.contains("openness: 0.41"), "{saved}");
}

#[test]
fn an_export_asks_before_it_replaces_edits_or_an_unrelated_picture() {
    let project = Project::new();
    let [map, tiles] = ["art.tmx", "art.tiles.png"].map(|name| project.path(name));
    std::fs::write(&tiles, "a user's picture").unwrap();
    let mut editor = project.open("first-cave.map.ron");
    editor.run(Command::Export(".tmx"));
    editor.answer(&map);
    assert!(!map.exists() && project.text("art.tiles.png") == "a user's picture");
    assert_eq!(editor.agree_to_replace(), [(tiles, false)]);
    editor.perform(&[Command::ExportAgain]);
    editor.quit_in_order();

    let mut editor = project.open("first-cave.map.ron");
    editor.perform(&[Command::ExportAgain]);
    assert_eq!(editor.dialogs, []);
    project.rewrite("art.tmx", "</map>", "<!-- edited --></map>");
    editor.perform(&[Command::ExportAgain]);
    assert!(project.text("art.tmx").contains("edited"));
    assert_eq!(editor.agree_to_replace(), [(map, true)]);
    assert!(!project.text("art.tmx").contains("edited"));
}

#[test]
fn save_as_onto_the_file_of_another_tab_leaves_one_tab_and_loses_no_changes() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.select_layer(L1);
    editor.dab((0, 0));
    editor.open(&project.path("trap.map.ron"));
    editor.settle();
    let save_as = |editor: &mut Editor| {
        editor.run(Command::SaveAs);
        editor.answer(&project.path("first-cave.map.ron"));
        editor.agree_to_replace();
    };
    save_as(&mut editor);
    assert!(editor.failure().contains("another tab has this file open"));

    editor.perform(&[Command::NextTab, Command::Undo]);
    editor.fire_at((3, 3));
    editor.run(Command::NextTab);
    save_as(&mut editor);
    assert!(editor.failure().contains("another tab has this file open"), "its plan is in no file");

    editor.perform(&[Command::NextTab, Command::Undo, Command::NextTab]);
    save_as(&mut editor);
    assert_eq!((editor.tabs().len(), editor.tab().document.name().as_str()), (1, "first-cave"));
    assert_eq!(project.text("first-cave.map.ron"), project.text("trap.map.ron"));
}

#[test]
fn a_part_of_an_ending_that_a_system_dialog_adds_is_completed() {
    let (plan, recipe) = (
        FileDialogKind::SavePlan { tab: TabId(1) },
        FileDialogKind::SaveRecipe { tab: TabId(1), after: AfterSaving::KeepOpen },
    );
    for (purpose, chosen, completed) in [
        (plan, "attack.ron", "attack.siege.ron"),
        (plan, "attack.siege", "attack.siege.ron"),
        (plan, "v1.2", "v1.2.siege.ron"),
        (recipe, "karst.RON", "karst.recipe.ron"),
    ] {
        assert_eq!(purpose.completed(Path::new(chosen)), Path::new(completed));
    }
}

#[test]
fn clearing_or_applying_a_plan_takes_its_description_too() {
    for command in [Command::ClearPlan, Command::Apply] {
        let mut editor = Project::new().open("first-cave.siege.ron");
        editor.perform(&[command]);
        assert_eq!((editor.plan().description.as_str(), editor.plan().seed), ("", 148));
    }
}

#[cfg(unix)]
#[test]
fn save_as_through_a_linked_folder_keeps_the_plan_in_its_file() {
    let project = Project::new();
    std::os::unix::fs::symlink(project.path(""), project.path("link")).unwrap();
    let mut editor = project.open("first-cave.siege.ron");
    editor.run(Command::SaveAs);
    editor.answer(&project.path("link/copy.map.ron"));
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 808);
    editor.perform(&[Command::Save]);
    assert!(project.text("copy.siege.ron").contains("seed: 808"));
}

#[test]
fn undoing_to_a_plan_that_its_file_no_longer_holds_leaves_it_unsaved() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 707);
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 808);
    let first = Plan::parse(&project.text("first-cave.siege.ron")).unwrap();
    let file = editor.tab().document.plan_file.clone();
    editor.tab_mut().document.open_plan(first.clone(), file);
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 909);
    editor.perform(&[Command::Save]);
    editor.perform(&[Command::Undo; 4]);
    assert_eq!(editor.plan().seed, first.seed);
    assert!(editor.tab().document.is_modified());
}

#[test]
fn a_comment_that_is_lost_by_saving_on_closing_is_announced() {
    let project = Project::new();
    project.rewrite("first-cave.siege.ron", "steps: [", "steps: [\n// Aim well.");
    let mut editor = project.open("first-cave.siege.ron");
    editor.tab_mut().document.edit_plan("Delete", |plan| plan.steps.clear());
    editor.request(FileRequest::SaveMapAndClose(editor.tab().id));
    editor.settle();
    let announces = |dialog: &Dialog| matches!(dialog, Dialog::Failure { error, .. } if error.cause.to_string().contains("Aim well"));
    assert!(editor.dialogs.iter().any(announces), "{:?}", editor.dialogs);
}

const MUSHROOM_MOD: &str = r#"(format: 1, layers: [(id: "l1", terrain: "mushroom_forest")])"#;
const ONE_CAVERN: &str = r#"(format: 2, width: 2, height: 2, layers: [(id: "surface"), (id: "l1", state: (legend: {".": "raw_cavern"}, rows: ["..", ".."]))])"#;

fn terrain_of_l1(editor: &Editor) -> String {
    editor.tab().document.map().hex(L1, (0, 0).into()).content[Plane::Terrain].to_string()
}

#[test]
fn a_map_that_gains_a_missing_mod_on_the_disk_still_leaves_its_defaults_to_that_mod() {
    let project = Project::new();
    std::fs::write(project.path("a.map.ron"), ONE_CAVERN).unwrap();
    let mut editor = project.open("a.map.ron");
    project.rewrite("a.map.ron", "width", r#"mods: ["m.mod.ron"], width"#);
    editor.run(Command::Reload);
    editor.settle();
    editor.edit("Rename", |map| map.metadata_mut().name = "Vale".into());
    editor.perform(&[Command::Save]);
    std::fs::write(project.path("m.mod.ron"), MUSHROOM_MOD).unwrap();
    assert_eq!(terrain_of_l1(&project.open("a.map.ron")), "mushroom_forest");
}

#[test]
fn restored_work_means_the_same_without_the_mods_of_the_command_line() {
    let project = Project::new();
    std::fs::write(project.path("a.map.ron"), ONE_CAVERN).unwrap();
    std::fs::write(project.path("m.mod.ron"), MUSHROOM_MOD).unwrap();
    let rules = Rules::load(&[project.path("m.mod.ron")]).unwrap();
    let mut killed = Editor::new(rules, Some(project.path("home")), std::sync::Arc::new(|| ()));
    killed.open(&project.path("a.map.ron"));
    killed.settle();
    killed.edit("Rename", |map| map.metadata_mut().name = "Vale".into());
    keep_safe(&mut killed);
    drop(killed);

    let mut editor = project.editor();
    editor.run(Command::Restore);
    editor.settle();
    assert_eq!(terrain_of_l1(&editor), "mushroom_forest");
}
