//! A small scenario can ask for a great deal of work or memory. Each kind has a limit, at which the run stops.

use super::*;
use crate::map::{Names, Referent, Region};
use crate::siege::{RunError, scenario_problems};

/// A field with one unit, and with a region of all its 216 hexes.
fn field_with_triggers(count: usize, when: &str, then: &str) -> Map {
    let mut map = field();
    let scout = Object::new(Class::Unit, "scout".into(), "surface".into(), at(0, 0));
    map.objects.add(Object { id: "scout".into(), owner: "red".into(), ..scout });
    let hexes = map.grid().coords().collect();
    map.metadata_mut().regions.push(Region { id: "all".into(), hexes, ..Region::default() });
    let trigger = |number| format!(r#"(id: "t{number}", repeat: EachTurn, when: {when}, then: [{then}]),"#);
    set_scenario(&mut map, &format!("triggers: [{}]", (0..count).map(trigger).collect::<String>()));
    map
}

fn turn_and_limit(error: Option<&RunError>) -> (u32, usize) {
    let Some(RunError::TooLong { turn, max, .. }) = error else { panic!("the run ended with {error:?}") };
    (*turn, *max)
}

#[test]
fn a_run_stops_at_its_limit_of_events() {
    // Each turn has an event of its own, 10 for the triggers and 10,000 messages.
    let map = field_with_triggers(10, "Turn(at_least: 1)", &r#"Message(text: "Hi"),"#.repeat(1000));
    let error = Odds::of(&map, &Plan { runs: 1, ..timed_plan(1000, "") }, &Progress::default()).unwrap_err();
    assert_eq!(turn_and_limit(error.cause_as()), (300, 3_000_000));
}

#[test]
fn a_run_stops_before_its_messages_or_its_units_fill_the_memory() {
    let text = "a".repeat(300_000);
    let messages = field_with_triggers(10, "Turn(at_least: 1)", &format!("Message(text: {text:?})"));
    assert_eq!(turn_and_limit(play(&messages, 1000, "").error()), (84, 250_000_000));

    // A run of the odds keeps no log, but its units have names all the same.
    let arrival = format!(r#"Arrive(unit: "rat", name: {text:?}, kind: "scout", count: 100, at: (20, 0))"#);
    let arrivals = field_with_triggers(1, "Turn(at_least: 1)", &arrival);
    let error =
        Odds::of(&arrivals, &Plan { runs: 1, ..timed_plan(50, "") }, &Progress::default()).unwrap_err();
    assert_eq!(turn_and_limit(error.cause_as()), (9, 250_000_000));
}

#[test]
fn a_run_stops_at_its_limit_of_steps_for_conditions() {
    // Each turn takes 1000 × (2 + 216) steps.
    let map = field_with_triggers(1000, r#"Not(that: UnitAt(unit: "scout", at: "all"))"#, "");
    assert_eq!(turn_and_limit(play(&map, 1000, "").error()), (918, 200_000_000));
}

#[test]
fn a_trigger_with_too_many_effects_is_a_problem() {
    for (count, expected) in [(1000, 0), (1001, 1)] {
        let map = field_with_triggers(1, "Turn(at_least: 1)", &r#"Message(text: "Hi"),"#.repeat(count));
        assert_eq!(scenario_problems(&map, &Progress::default()).unwrap().len(), expected);
    }
}

#[test]
fn only_so_many_arriving_units_are_indexed() {
    let arrival =
        |number| format!(r#"Arrive(unit: "wave{number}", kind: "scout", count: 100, at: (20, 0)),"#);
    let map = field_with_triggers(1, "Turn(at_least: 1)", &(1..=1001).map(arrival).collect::<String>());
    let names = Names::of(&map);
    let is_known = |id: &str| names.title(Referent::Unit, &id.into()) != id;
    assert_eq!(["wave1000_100", "wave1001", "wave1001_2"].map(is_known), [true, true, false]);
}

#[test]
fn routes_are_looked_for_to_only_so_many_goals() {
    let mut map = field_with_triggers(0, "", "");
    let goal = r#"player: "red", when: UnitAt(unit: "walker", at: (5, 5), layer: "l1")"#;
    let walker = Object::new(Class::Unit, "warrior".into(), "surface".into(), at(1, 0));
    map.objects.add(Object { id: "walker".into(), owner: "red".into(), ..walker });
    let objectives: String = (0..40).map(|number| format!(r#"(id: "o{number}", {goal}),"#)).collect();
    set_scenario(&mut map, &format!("objectives: [{objectives}]"));
    assert_eq!(scenario_problems(&map, &Progress::default()).unwrap().len(), 32);
}
