//! Timed plans and scenarios in their files: the frozen examples, and the line of each error.

use super::*;
use crate::map::{Clause, Order};
use crate::siege::tests::check_frozen;
use crate::siege::{Expectation, PlanFile, Step, Verb, verdicts};

const MAP: &str = include_str!("../../../../tests/frozen/format-6.map.ron");
const PLAN: &str = include_str!("../../../../tests/frozen/format-4.siege.ron");

fn line_of(text: &str, words: &str) -> usize {
    text.lines().position(|line| line.contains(words)).unwrap() + 1
}

#[test]
fn the_frozen_timed_plan_has_every_order_holds_and_saves_unchanged() {
    let damage = [
        ("\"sapper\": [", "\"saper\": [", "there is no unit or city \"saper\"; the nearest is \"sapper\""),
        ("turns: 40", "turns: 1001", "`turns` must be from 1 to 1,000"),
        ("shots: 2)", "shots: 2, weapon: \"cannon\")", "weapon"),
        ("shots: 2)", "shots: 20000)", "must be from 0 to 10,000"),
        ("Hunt(target: \"king\")", "Hunt(target: \"queen\")", "no unit \"queen\""),
        ("Irrigate(", "Irigate(", "Irrigate"),
        ("Road(at: (2, 2))", "Road(at: (2, 20))", "outside the map"),
        ("By(turn: 9", "By(turn: 41", "the plan has 40 turns"),
        ("Wins(player: \"dwarves\"", "Wins(player: \"elves\"", "no player"),
    ];
    let damage = damage.map(|(sound, damaged, cause)| (sound, damaged, line_of(PLAN, sound), cause));
    let (map, plan) = check_frozen(PLAN, "format-6.map.ron", MAP, &damage);
    let used: Vec<_> = plan.orders.values().flatten().map(Clause::name).collect();
    assert!(Order::blanks().iter().all(|blank| used.contains(&blank.name())));
    assert_eq!(plan.expect.iter().filter(|expectation| Expectation::is_about_turns(expectation)).count(), 7);
    for verdict in verdicts(&map, &plan, &Progress::default()).unwrap() {
        assert!(verdict.holds, "{verdict:?}");
    }
}

#[test]
fn each_step_is_an_order_under_the_same_name() {
    for &verb in Verb::ALL {
        let order = Order::blanks()
            .into_iter()
            .find(|order| Step::of_order(order).is_some_and(|step| step.verb == verb));
        assert!(format!("{:?}", order.unwrap()).starts_with(&format!("{verb:?} {{")));
    }
}

#[test]
fn a_plan_is_timed_in_any_format_but_never_both_timed_and_of_steps() {
    let error =
        |fields: &str| Plan::parse(&format!("(format: 3, map: \"\", {fields})")).unwrap_err().to_string();
    assert!(
        Plan::parse(r#"(format: 3, map: "", turns: 30, orders: {"Gun": [Fire(at: (5, 2), shots: 6)]})"#)
            .unwrap()
            .orders
            .contains_key(&"gun".into())
    );
    assert!(error(r#"orders: {"gun": [Guard]}"#).contains("needs `turns`"));
    assert!(error("turns: 3, steps: [Collapse(at: (1, 1))]").contains("but not both"));
    assert!(error(r#"turns: 3, orders: {"gun": [], "GUN": []}"#).contains("gun"));
    assert!(
        error(&format!("turns: 3, orders: {{\"gun\": [{}]}}", "Guard,".repeat(1001)))
            .contains("at most 1,000")
    );
}

#[test]
fn a_slip_with_brackets_is_explained_with_the_fields_that_belong_there() {
    let orders = |list: &str| format!("turns: 3, orders: {{\"gun\": [{list}]}}");
    for (fields, ending) in [
        (
            orders("Wait(3)"),
            "each value in `Wait(…)` needs the name of its field before it; write it like Wait(turns: …)",
        ),
        (orders("Guard()"), "`Guard` has no fields, so write it without brackets"),
        (orders("Wait"), "`Wait` needs brackets with its fields after it; write it like Wait(turns: …)"),
        (orders("Fire(at: (1, 1), 3)"), "write it like Fire(at: …, shots: …)"),
        (orders("WaitUntil(that: Dies(\"king\"))"), "write it like Dies(unit: …)"),
        ("steps: [Fire((1, 1))]".into(), "write it like Fire(at: …, weapon: …, shots: …)"),
        ("expect: [Done(1)]".into(), "each value in `Done(…)` needs the name of its field before it"),
    ] {
        let error = Plan::parse(&format!("(format: 4, map: \"\",\n{fields})")).unwrap_err();
        assert!(error.to_string().starts_with("line 2") && error.to_string().ends_with(ending), "{error}");
    }
}

#[test]
fn a_fault_of_the_scenario_is_told_at_its_line_in_the_map_which_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let open = |sound: &str, damaged: &str| {
        std::fs::write(folder.path().join("format-6.map.ron"), MAP.replace(sound, damaged)).unwrap();
        std::fs::write(folder.path().join("a.siege.ron"), PLAN).unwrap();
        (parse(&MAP.replace(sound, damaged)), PlanFile::read(&folder.path().join("a.siege.ron")).unwrap())
    };
    let (map, file) = open("Dies(unit: \"king\")", "Dies(unit: \"queen\")");
    let dangling = file.for_map(&mut map.clone()).unwrap_err();
    let (map, file) = open("amount: -10", "amount: 10");
    let endless = file.locate(
        &map,
        Timeline::play_uncancelled(&map, &file.for_map(&mut map.clone()).unwrap()).error().unwrap(),
    );
    for (error, words, cause) in
        [(dangling, "Dies(unit: \"king\")", "no unit \"queen\""), (endless, "amount: -10", "without end")]
    {
        assert!(
            error.to_string().contains(cause) && error.file.as_ref().unwrap().ends_with("format-6.map.ron"),
            "{error}"
        );
        assert_eq!(error.position.unwrap().line, line_of(MAP, words));
    }
}

#[test]
fn removing_or_moving_an_order_renumbers_what_the_plan_says_of_it() {
    let with = |orders: &str, expect: &str| {
        Plan::parse(&format!(
            "(format: 4, map: \"\", turns: 9, orders: {{\"a\": [{orders}]}}, expect: [{expect}])"
        ))
        .unwrap()
    };
    let done = |order| format!("By(turn: 9, that: Done(unit: \"a\", order: {order})),");
    let mut plan = with("Wait(turns: 1), Wait(turns: 2), Guard", &[1, 2, 3].map(done).concat());
    plan.reorder_queue(&"a".into(), &[2, 0]);
    assert_eq!(plan, with("Guard, Wait(turns: 1)", &[2, 1].map(done).concat()));
}
