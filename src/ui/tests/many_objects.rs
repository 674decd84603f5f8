//! Many objects in the hand: on the map, in the inspector, in the table and in the context menus.

use std::collections::BTreeSet;

use super::*;
use crate::editor::{Command, Ink, Tool};
use crate::id::Id;
use crate::map::{Class, Object, Player};

/// Seven warriors of the Reds in row 10, two of them on one hex, and a scout of the Blues elsewhere.
fn user_with_army() -> User {
    let mut user = User::new();
    let editor = &mut user.press(Key::Escape).0.state_mut().editor;
    editor.set_players(["reds", "blues"].map(|id| Player { id: id.into(), ..Player::default() }).into());
    let unit = |kind: &str, owner: &str, column, row| Object {
        owner: owner.into(),
        ..Object::new(Class::Unit, kind.into(), "surface".into(), Coord::new(column, row))
    };
    let mut units: Vec<_> =
        [10, 10, 11, 12, 13, 14, 15].map(|column| unit("warrior", "reds", column, 10)).into();
    units.push(unit("scout", "blues", 20, 20));
    editor.edit("Place", |map| map.add_objects(units));
    user.wait();
    user
}

impl User {
    fn units_that(&self, test: impl Fn(&Object) -> bool) -> usize {
        self.map().objects.iter().filter(|object| test(object)).count()
    }

    fn selected_count(&self) -> usize {
        self.tab().document.selected_objects().len()
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) -> &mut Self {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            self.wait()
                .0
                .event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        }
        self.wait()
    }

    /// The middle of the cell of the table that is the `index`th from the top to read `text`.
    fn cell(&self, text: &str, index: usize) -> Pos2 {
        let top = self.0.get_by_label("Sort by Name").rect().bottom();
        let labels = self.0.get_all_by_role_and_label(Role::Label, text).map(|node| node.rect().center());
        labels.filter(|centre| centre.y > top).nth(index).unwrap()
    }

    fn click_cell(&mut self, text: &str, index: usize, modifiers: Modifiers) -> &mut Self {
        self.click_at(self.cell(text, index), PointerButton::Primary, modifiers)
    }
}

#[test]
fn a_marquee_and_two_clicks_change_the_owner_of_seven_units() {
    let mut user = user_with_army();
    user.press(Key::O).drag(MAP, (8, 8), (17, 12)).click("Its owner").click("Blues");
    assert_eq!(user.units_that(|unit| unit.owner == "blues"), 8);
    user.chord(Modifiers::COMMAND, Key::Z).drag(MAP, (11, 10), (11, 14)).press(Key::ArrowDown);
    assert_eq!(user.units_that(|unit| unit.owner == "reds" && unit.at.row == 15), 7);

    user.click_at(user.position(MAP, (20, 20)), PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(user.0.get_by_label("Its owner").value().as_deref(), Some("Mixed"));
    let mut faults = BTreeSet::new();
    user.audit(&mut faults).set("Its HP", 40.0).click("1 × Scout").press(Key::Delete);
    assert_eq!((user.units_that(|unit| unit.hp == 40), user.map().objects.iter().count()), (7, 7));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_map_has_a_context_menu_and_still_picks_and_captures() {
    let mut user = user_with_army();
    let right_click = |user: &mut User, at, modifiers| {
        user.click_at(user.position(MAP, at), PointerButton::Secondary, modifiers);
    };
    right_click(&mut user, (20, 20), Modifiers::NONE);
    assert_eq!(
        user.editor().tools.ink(user.map(), LayerIndex::TOP),
        Ink::Object(Class::Unit, Id::new("scout"))
    );
    right_click(&mut user, (10, 10), Modifiers::SHIFT);
    user.click("Select all 2 here");
    assert_eq!((user.selected_count(), user.editor().tools.tool()), (2, Tool::Objects));
    right_click(&mut user, (10, 10), Modifiers::NONE);
    user.click("Cut 2 units").hover(MAP, (30, 30)).press(Key::Menu).click("Paste here");
    assert_eq!(user.units_that(|unit| unit.at == Coord::new(30, 30)), 2);
    user.set("Its count", 5.0);
    assert_eq!(user.units_that(|unit| unit.at == Coord::new(30, 30)), 5);
    // The first digit of a larger count deletes nothing.
    user.0.get_by_role_and_label(Role::SpinButton, "Its count").focus();
    user.wait().0.event(Event::Text("1".into()));
    assert_eq!(user.wait().units_that(|unit| unit.at == Coord::new(30, 30)), 5);
    assert_eq!(user.go_on_typing("2", Key::Enter).units_that(|unit| unit.at == Coord::new(30, 30)), 12);

    user.hover(MAP, (2, 2)).button(PointerButton::Secondary, true).hover(MAP, (4, 4));
    assert!(user.button(PointerButton::Secondary, false).editor().tools.holds_stamp());
}

#[test]
fn the_table_filters_selects_and_edits_in_place() {
    let mut user = user_with_army();
    user.0.set_size(vec2(1600.0, 1000.0));
    user.press(Key::F3).click("Filter by owner").click("Reds");
    assert!(user.reads("7 listed"));
    user.click_cell("Unit", 0, Modifiers::NONE).click_cell("Unit", 3, Modifiers::SHIFT);
    user.click_cell("Unit", 1, Modifiers::COMMAND);
    assert_eq!(user.selected_count(), 3);

    for (typed, changed) in [("0", 0), ("35", 3)] {
        user.click_cell("100", 0, Modifiers::NONE).0.event(Event::Text(typed.into()));
        assert_eq!(user.wait().press(Key::Enter).units_that(|unit| unit.hp != 100), changed);
    }
    user.click_cell("Reds", 0, Modifiers::NONE).click("Blues");
    assert!(user.reads("4 listed") && user.units_that(|unit| unit.hp == 35 && unit.owner == "blues") == 3);

    user.click_at(user.cell("Unit", 3), PointerButton::Secondary, Modifiers::NONE).click("Delete Warrior");
    assert_eq!(user.units_that(|unit| unit.at.column == 15), 0);
    user.click("Select these").0.state_mut().editor.run(Command::Duplicate);
    assert!(user.wait().reads("6 listed, 3 selected"));
}

#[test]
fn declared_fields_are_columns_of_the_table() {
    let mut user = User::new();
    user.0.set_size(vec2(1920.0, 1080.0));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-4-fields.map.ron");
    user.press(Key::Escape).chord(Modifiers::COMMAND, Key::O).choose_file(&path);
    user.press(Key::F3).click("Sort by Ammunition").click("Select these");
    let values = |user: &User, key: &str| {
        let objects = user.map().objects.iter();
        objects.filter_map(|object| Some(object.properties.get(key)?.to_string())).collect::<Vec<_>>()
    };
    // Only the bombard has ammunition, of which it may have 40.
    for (typed, expected) in [("41", &[][..]), ("30", &["30"])] {
        user.click_cell("12", 0, Modifiers::NONE).0.event(Event::Text(typed.into()));
        assert_eq!(values(user.wait().press(Key::Enter), "ammunition"), expected);
    }
    user.click_cell("grumpy", 0, Modifiers::NONE).click("Berserk");
    assert_eq!(values(&user, "temper"), ["berserk", "berserk"]);
}

#[test]
fn the_count_of_a_stack_is_drawn_once_whether_or_not_it_is_selected() {
    let times_drawn = |user: &User| {
        let is_count =
            |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == "37");
        let pane = user.pane(MAP);
        let in_pane =
            user.0.output().shapes.iter().filter(|clipped| pane.contains(clipped.clip_rect.center()));
        in_pane.filter(|clipped| is_count(&clipped.shape)).count()
    };
    let mut user = User::underground();
    let at = Coord::new(20, 20);
    let unit = Object::new(Class::Unit, "engineer".into(), "l1".into(), at);
    let stack = (0..37).map(|number| Object { id: Id::new(&format!("u{number}")), ..unit.clone() });
    let editor = &mut user.0.state_mut().editor;
    editor.edit("Add", |map| map.add_objects(stack.collect()));
    let tab = editor.tab_to_set_up();
    tab.camera.go_to_place(tab.document.map().grid().centre(at), 20.0);
    assert_eq!(times_drawn(user.wait()), 1);

    let tab = user.0.state_mut().editor.tab_to_set_up();
    let stack = tab.document.map().objects.at(at).iter().cloned().collect();
    tab.select_objects(&stack);
    assert_eq!(times_drawn(user.wait()), 1);
}
