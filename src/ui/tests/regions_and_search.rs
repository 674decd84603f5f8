//! Painting a region, finding it again, and growing land from a sketch.

use super::*;
use crate::editor::ChosenItem;

#[test]
fn a_region_is_painted_from_the_palette_and_the_search_goes_to_it() {
    let mut user = User::underground();
    user.choose_ink("new region").type_in("Its name", "West Gate").drag(MAP, (4, 4), (7, 4));
    assert_eq!(user.map().region(&"west_gate".into()).unwrap().hexes.len(), 4);

    user.press(Key::Escape).press(Key::Num1).chord(Modifiers::COMMAND, Key::F).type_in("Find", "gate");
    assert!(user.editor().dialogs.is_empty() && *user.tab().layer_id() == "l1");
    assert!(matches!(user.tab().chosen(), Some(ChosenItem::Region(_))));

    // Typing replaces the last search, and Enter goes nowhere if nothing is found.
    user.chord(Modifiers::COMMAND, Key::F).0.event(Event::Text("dragon".into()));
    assert!(user.wait().press(Key::Enter).reads("Nothing on the map matches that"));
    assert_eq!(user.tab().last_search.search, "dragon");
}

#[test]
fn one_tick_grows_a_painted_sea_and_the_inspector_gives_the_turns_of_work() {
    let mut user = User::new();
    user.press(Key::Escape).choose_ink("ocean").drag(MAP, (4, 2), (4, 20)).hover(MAP, (12, 12));
    user.click_in_list("Turns of work");
    assert!(user.reads("Road: 2 turns") && user.reads("Mine to Forest: 15 turns"));
    let sketch = user.map().clone();
    user.click("Generate").click("Grow my sketch").click("Apply to map");
    let is_water = |map: &Map, at: Coord| map.hex(map.surface(), at).water;
    assert!(sketch.grid().coords().all(|at| !is_water(&sketch, at) || is_water(user.map(), at)));
    assert!(user.count(0, Plane::Terrain, "forest") > 0 && !user.hollows(1).is_empty());
}
