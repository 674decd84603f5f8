//! The first five minutes, and what a stranger needs of every control.

use std::collections::BTreeSet;

use egui::accesskit::Action;
use egui_kittest::kittest::by;

use super::*;
use crate::editor::{Command, EXAMPLES, JobKind, Panel, Tool, TourStage, Workspace};
use crate::map::standard_layers::L1;

#[test]
fn the_tour_leads_from_the_welcome_to_a_collapse_of_the_users_own_cave() {
    let mut user = User::new();
    assert!(user.click("Take the tour").reads("1 of 6"));
    assert!(user.click("Layer L1").reads("Carve a hall"));
    assert!(user.drag(MAP, (11, 6), (14, 6)).reads("Lay siege"));
    assert!(user.click("Siege").drag(PREVIEW, (9, 6), (9, 6)).reads("Ask why"));
    assert!(user.tab().siege.timeline().map().hex(L1, Coord::new(11, 6)).void, "the new hall stands");
    assert!(user.drag(PREVIEW, (11, 6), (11, 6)).reads("is pulled down by"));
    assert_eq!(user.editor().tour(), Some(TourStage::End));

    assert!(user.click("Part two").click("Paint").click("Layer Surface").reads("Place a gun"));
    assert!(
        user.choose_ink("cannon").dab((2, 6)).click("Siege").click("Play in turns").reads("Give an order")
    );
    user.drag(PREVIEW, (2, 6), (2, 6)).drag(PREVIEW, (9, 6), (9, 6));
    assert_eq!(user.editor().tour(), Some(TourStage::Watch));
    assert!(user.press(Key::End).click("Generate").reads("Now it is yours"));
    assert_eq!(user.click("Finish").editor().tour(), None);
    assert!(user.command("take the tour").click("Next").reads("2 of 6"));
    assert_eq!(user.click("Skip the tour").editor().tour(), None);
}

#[test]
fn each_example_opens_on_a_siege_and_offers_its_other_plans() {
    let mut user = User::new();
    for example in EXAMPLES {
        let about = example.map(&Rules::built_in()).unwrap().metadata().clone();
        assert!(
            !about.description.is_empty() && about.name.ends_with(example.name) && user.reads(example.name)
        );
        assert!(example.plans().iter().all(|(_, plan)| !plan.description.is_empty() && plan.has_play()));
    }
    assert!(user.click("First Cave").tab().siege.timeline().losses().fallen > 1);
    user.click("Plans of this map").click("first-cave-pillars.siege.ron");
    assert_eq!(user.tab().siege.timeline().losses().fallen, 1);
    user.0.get_by_label("Description of the plan").focus();
    user.wait().chord(Modifiers::COMMAND, Key::A).0.event(Event::Text("Mine".into()));
    assert_eq!(user.wait().tab().document.plan().description, "Mine");
}

#[test]
fn a_cave_can_be_painted_with_the_keyboard_alone() {
    let mut user = User::underground();
    let centre = user.tab().camera.centre;
    assert!(user.press(Key::ArrowRight).tab().camera.centre.x > centre.x);
    for _ in 0..400 {
        if user.0.get_by_label(MAP).is_focused() {
            break;
        }
        user.0.key_press(Key::Tab);
        user.0.step();
    }
    user.wait().0.key_down(Key::Enter);
    user.wait().press(Key::ArrowRight).press(Key::ArrowRight).0.key_up(Key::Enter);
    assert_eq!((user.wait().hollows(1).len(), user.tab().document.history().position().0), (3, 1));
}

#[test]
fn long_work_shows_in_the_status_bar_and_stops_there() {
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    user.click("Ironhold").press(Key::End);
    let editor = &mut user.0.state_mut().editor;
    editor.tab_to_set_up().document.edit_plan("", |plan| plan.runs = 100_000_000);
    let report = folder.path().join("long.html");
    editor.file_chosen(crate::editor::FileDialogKind::Report { tab: editor.tab().id }, &report, false);
    editor.run(Command::Page(crate::editor::LabPage::Odds));
    for kind in [JobKind::File, JobKind::Lab] {
        user.0.run_steps(8);
        assert_eq!(user.editor().jobs().progress(user.tab().id).unwrap().kind, kind);
        user.0.get_by_label("Stop").click();
    }
    assert!(user.wait().editor().dialogs.is_empty() && !report.exists());
}

impl User {
    /// Notes each control in view that has no name, no tooltip, or no way to it by keyboard.
    pub(super) fn audit(&mut self, faults: &mut BTreeSet<String>) -> &mut Self {
        use Role::*;
        let roles = [
            Button,
            CheckBox,
            RadioButton,
            ComboBox,
            Slider,
            SpinButton,
            TextInput,
            MultilineTextInput,
            ColorWell,
            Canvas,
        ];
        for control in self.0.query_all(by().predicate(move |node| roles.contains(&node.role()))) {
            let node = control.accesskit_node();
            let name = node.label().unwrap_or_default();
            // A menu explains itself when it opens, a tooltip would cover a map, and a slider's number has the slider's.
            let is_plain = node.role() == Canvas
                || crate::editor::menus().iter().any(|menu| menu.title == name)
                || node.role() == SpinButton
                    && self.0.query_all_by_role_and_label(Slider, &name).next().is_some();
            let lacks = [
                ("a name", !name.chars().any(char::is_alphanumeric)),
                ("a tooltip", !is_plain && node.description().is_none_or(|text| text.is_empty())),
                ("the keyboard", !node.is_disabled() && !node.data().supports_action(Action::Focus)),
            ];
            faults.extend(
                lacks
                    .into_iter()
                    .filter(|it| it.1)
                    .map(|(what, _)| format!("{:?} {name} lacks {what}", node.role())),
            );
        }
        self
    }
}

#[test]
fn every_control_has_a_name_a_tooltip_and_a_way_by_keyboard() {
    let (mut user, faults) = (User::new(), &mut BTreeSet::new());
    user.audit(faults)
        .click("Take the tour")
        .audit(faults)
        .command("welcome")
        .click("Ironhold")
        .press(Key::End);
    user.click("Edit step 1")
        .audit(faults)
        .press(Key::Escape)
        .click("Paint")
        .chord(Modifiers::COMMAND, Key::Slash);
    for item in Command::menu_items() {
        use Command::*;
        let shows_controls = matches!(
            item.command,
            Tool(_)
                | Dock(_)
                | Page(_)
                | Gallery
                | KeepBaseline
                | PinResult
                | SelectAll
                | Workspace(_)
                | Welcome
        );
        // A panel that is in view has been audited, and its command would only close it. Those of the Generate
        // workspace are audited below.
        if matches!(item.command, Dock(Panel::Controls | Panel::Passes))
            || matches!(item.command, Dock(panel) if user.editor().shows(panel))
        {
            continue;
        }
        if shows_controls || item.label.ends_with('…') || item.command == Keys {
            user.0.state_mut().editor.run(item.command);
            user.wait().audit(faults).0.state_mut().editor.dialogs.clear();
        }
    }
    user.wait().click("Close the manual");
    let run = |user: &mut User, commands: &[Command]| {
        for command in commands {
            user.0.state_mut().editor.run(*command);
        }
        user.wait();
    };
    run(&mut user, &[Command::SelectNone, Command::Workspace(Workspace::Generate), Command::Gallery]);
    user.audit(faults).click("Passes").click("Vents").audit(faults).click("Climate").audit(faults);
    for (kind, groups) in [
        ("Place", &["Planes", "Where", "Owner and region", "More"][..]),
        ("Script", &["Given to the script"]),
    ] {
        user.0.get_by_label("Add a pass").click();
        user.wait().0.get_by_label(kind).click_accesskit();
        for group in groups {
            user.wait().0.get_by_label(group).click_accesskit();
        }
        user.wait().audit(faults).press(Key::Escape);
    }
    run(
        &mut user,
        &[Command::Workspace(Workspace::Paint), Command::Tool(Tool::Brush), Command::Dock(Panel::Problems)],
    );
    user.press(Key::Num1).choose_ink("city").dab((12, 12)).audit(faults);
    user.press(Key::Num2).choose_ink("forge").dab((2, 2)).audit(faults);
    assert!(faults.is_empty(), "{faults:#?}");
}
