//! Pointer, keys and dialogs.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase, ViewportEvent, ViewportId};

use super::*;
use crate::editor::{Command, Dialog, EXAMPLES, Tool};
use crate::map::standard_layers::L1;
use crate::siege::Plan;

#[test]
fn a_press_a_move_and_a_release_in_one_frame_paint_a_line_at_any_scale() {
    for scale in [1.0, 1.25, 1.5, 2.0] {
        let mut user = User::with(Harness::builder().with_pixels_per_point(scale));
        user.press(Key::Escape).press(Key::Num2);
        let [from, to] = [(5, 7), (35, 7)].map(|at| user.position(MAP, at));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        user.0.input_mut().events.extend([
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(to),
            button(to, false),
        ]);
        assert_eq!(user.wait().hollows(1), (5..=35).map(|column| Coord::new(column, 7)).collect::<Vec<_>>());
        assert!(user.chord(Modifiers::COMMAND, Key::Z).hollows(1).is_empty());
        assert_eq!(user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).hollows(1).len(), 31);
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_fingers_space_and_the_middle_button_pan() {
    let mut user = User::underground();
    let scroll = |user: &mut User, unit, source, delta| {
        user.0.event(Event::MouseWheel {
            unit,
            delta,
            source,
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        });
        user.wait();
    };
    let (fitted, start) = (user.tab().camera, user.hover(MAP, (20, 15)).position(MAP, (20, 15)));
    let moved_by = |user: &User, by| (user.position(MAP, (20, 15)) - start - by).length() < 0.01;
    scroll(&mut user, MouseWheelUnit::Line, MouseWheelSource::Wheel, vec2(0.0, 3.0));
    assert!(user.tab().camera.radius > fitted.radius * 1.5 && moved_by(&user, vec2(0.0, 0.0)));
    scroll(&mut user, MouseWheelUnit::Point, MouseWheelSource::Trackpad, vec2(10.0, 20.0));
    assert!(moved_by(&user, vec2(10.0, 20.0)));
    user.button(PointerButton::Middle, true).0.hover_at(start + vec2(30.0, 0.0));
    assert!(moved_by(user.wait().button(PointerButton::Middle, false), vec2(40.0, 20.0)));
    user.0.key_down(Key::Space);
    user.button(PointerButton::Primary, true).0.hover_at(start);
    assert!(moved_by(user.wait().button(PointerButton::Primary, false), vec2(10.0, 20.0)));
    assert!(user.hollows(1).is_empty());
    assert_eq!(user.chord(Modifiers::COMMAND, Key::Slash).tab().camera, fitted);
}

#[test]
fn typing_runs_no_command_and_closing_a_menu_paints_nothing() {
    let mut user = User::underground();
    user.click("Search the palette").press(Key::E).press(Key::Num1).press(Key::Escape);
    assert_eq!((user.editor().tools.tool(), user.tab().layer()), (Tool::Brush, L1));
    assert!(user.click("View").drag(MAP, (50, 40), (50, 40)).hollows(1).is_empty());
    assert_eq!(user.drag(MAP, (50, 40), (50, 40)).hollows(1).len(), 1);
}

#[test]
fn a_menu_closes_when_enter_chooses_one_of_its_items() {
    let mut user = User::underground();
    user.click("Select").0.get_by_label(Command::SelectAll.label()).focus();
    user.wait().press(Key::Enter);
    assert!(!user.tab().document.selection().is_empty() && !user.0.ctx.any_popup_open());
}

#[test]
fn closing_the_window_asks_about_unsaved_work() {
    let mut user = User::underground();
    let close = |user: &mut User| {
        user.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        assert!(user.wait().reads("Save the changes to Untitled?"));
    };
    close(user.drag(MAP, (3, 3), (3, 3)));
    assert!(!user.click("Cancel").editor().is_done() && user.hollows(1).len() == 1);
    close(&mut user);
    assert!(!user.click("Save").press(Key::Escape).editor().is_done() && user.editor().dialogs.is_empty());
    close(&mut user);
    assert!(user.click("Don’t save").editor().is_done());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_map_opens_and_a_damaged_one_is_explained() {
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let text = include_str!("../../../maps/ironhold.map.ron");
    for (name, text) in [("whole.map.ron", text), ("half.map.ron", &text[..text.len() / 2])] {
        std::fs::write(folder.path().join(name), text).unwrap();
        user.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(folder.path().join(name))));
        user.wait();
    }
    assert!(user.reads("half.map.ron, line ") && user.reads("cut short"));
    assert_eq!(
        user.click("OK").editor().tabs().iter().map(|tab| tab.document.name()).collect::<Vec<_>>(),
        ["whole"]
    );
}

#[test]
fn a_new_map_takes_its_form_and_an_impossible_wrap_is_refused() {
    let mut user = User::new();
    user.click("New map…").click("Wrapping").click("Both ways");
    let set_height = |user: &mut User, height| {
        user.0.get_by_label("Height").set_value_accesskit(height);
        user.wait().press(Key::Enter);
    };
    set_height(&mut user, 7.0);
    assert!(
        user.reads("needs an even height") && matches!(user.editor().dialogs.last(), Some(Dialog::NewMap(_)))
    );
    set_height(&mut user, 8.0);
    assert_eq!(
        (user.map().grid().height(), user.map().grid().wrap().id(), user.editor().dialogs.len()),
        (8, "xy", 0)
    );
}

#[test]
fn a_cancelled_dialog_leaves_no_step_and_a_new_player_can_hold_territory() {
    let mut user = User::underground();
    user.click("Map").click("Players…").click("Add a player").click("Cancel");
    assert!(user.tab().document.history().next_undo().is_none());
    user.click("Map").click("Players…").click("Add a player").click("Stone Shoring").click("OK");
    user.drag(MAP, (3, 3), (3, 3)).choose_ink("player 1").drag(MAP, (3, 3), (3, 3));
    assert!(user.reads("÷ 1.2") && user.reads("33.3%"));
}

/// The harness panics on a missing glyph, or on a control with no name.
#[test]
fn every_command_can_be_run_in_every_workspace_and_the_window_comes_to_rest() {
    for (workspace, pane) in [("Paint", MAP), ("Generate", PREVIEW), ("Siege", PREVIEW)] {
        let mut user = User::new();
        // The odds are worked out again after many of the commands, and a few runs are enough for that.
        let plan = Plan { runs: 20, ..EXAMPLES[0].plans().remove(0).1 };
        user.press(Key::Escape).0.state_mut().editor.open_example(EXAMPLES[0], plan);
        user.wait();
        for item in Command::menu_items().filter(|it| !matches!(it.command, Command::Close | Command::Quit)) {
            user.click(workspace).hover(pane, (15, 12)).0.state_mut().editor.run(item.command);
            user.wait().press(Key::Escape).chord(Modifiers::COMMAND, Key::Slash);
            user.0.remove_cursor();
            assert!(user.0.try_run().is_ok(), "{} keeps drawing frames", item.label);
            if matches!(item.command, Command::SideBySide | Command::HideLayer | Command::Gallery) {
                user.0.state_mut().editor.run(item.command);
            } else if item.command == Command::LargerInterface {
                user.0.state_mut().editor.run(Command::SmallerInterface);
            }
            user.wait();
        }
    }
}
