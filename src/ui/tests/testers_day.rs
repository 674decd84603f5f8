//! The tester's day: "one catapult deleted my city".

use super::*;
use crate::editor::RouteResult;
use crate::siege::{AttackVector, Loss, PlanFile, verdicts};

/// On the lesson with this name, in a folder of its own.
fn tester(name: &str) -> (User, tempfile::TempDir) {
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let (name, lessons) =
        (format!("{name}.map.ron"), Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/lessons"));
    std::fs::copy(lessons.join(&name), folder.path().join(&name)).unwrap();
    user.click("Open…").choose_file(&folder.path().join(name)).press(Key::Num2).click("Siege");
    (user, folder)
}

#[test]
fn a_tester_explains_a_collapse_measures_it_compares_it_and_pins_it() {
    let (mut user, folder) = tester("offence");
    let fallen = |user: &User| user.tab().siege.timeline().losses().fallen;
    user.click("Weapon").click("Cannon").set("Shots in a volley", 12.0).type_in("Seed", "5");
    user.click("Rolls").click("Worst case").drag(PREVIEW, (7, 4), (7, 4)).press(Key::End);
    assert_eq!(fallen(&user), user.hollows(1).len());

    user.drag(PREVIEW, (9, 4), (9, 4));
    assert_eq!(user.tab().document.plan().steps.len(), 1, "a click on a ruin only asks why");
    assert!(
        ["(9, 4) is pulled down by (8, 4)", "(8, 4) is pulled down by (7, 4)", "Cannon shot 1 hits"]
            .iter()
            .all(|it| user.reads(it))
    );
    assert!(user.click("Aftermath").reads("Forge of Dwarves, at (11, 3) on L1"));

    user.click("Odds");
    let odds = user.tab().siege.lab.odds.latest().unwrap().after.clone();
    assert_eq!(odds.runs(), 10_000);
    assert_eq!(
        fallen(user.click("Replay the worst run").press(Key::End)),
        odds.histogram(Loss::Columns).worst().0
    );
    let histogram = user.pane("Histogram");
    user.0.hover_at(histogram.left_center() + vec2(4.0, 0.0));
    user.wait().button(PointerButton::Primary, true).button(PointerButton::Primary, false).press(Key::End);
    assert_eq!(Some(&fallen(&user)), odds.histogram(Loss::Columns).bins.keys().next());

    user.click("Replay the worst run")
        .open_panel("Compare")
        .click("Keep this as A")
        .click("Pillar Engineering")
        .press(Key::End);
    let contrast = user.tab().siege.lab.odds.latest().unwrap();
    assert!(
        contrast.before == odds
            && contrast.after.histogram(Loss::Columns).worst().0 == 1
            && fallen(&user) == 1
    );

    user.open_panel("Ways in");
    let is_open = |in_preview: bool| match user.tab().siege.lab.routes.of_pane(in_preview).value() {
        Some((_, RouteResult::WaysIn(ways))) => ways[AttackVector::Breach.index()].route.is_some(),
        _ => panic!("no ways"),
    };
    assert_eq!([false, true].map(is_open), [false, true]);

    let path = folder.path().join("case.siege.ron");
    user.click("Pin the ways in")
        .click("Pin this result")
        .click("Expect that")
        .click("Save the siege plan as…")
        .choose_file(&path);
    let saved = PlanFile::read(&path).unwrap().for_map(&mut user.map().clone()).unwrap();
    assert!(saved == *user.tab().document.plan() && user.reads("Expected: all"));
    assert!(
        verdicts(user.map(), &saved, &crate::progress::Progress::default())
            .unwrap()
            .iter()
            .all(|verdict| verdict.holds)
    );
    user.click("Export a siege report…").choose_file(&folder.path().join("case.html"));
    let report = std::fs::read_to_string(folder.path().join("case.html")).unwrap();
    assert!(report.contains("Seed 5,") && report.contains("doline siege case.doline"));
    user.choose_ink("solid rock").dab((7, 4));
    assert!(user.reads(" fail"), "an edit is held against what was pinned");
}

#[test]
fn risk_follows_the_brush_and_advice_is_one_undo_step() {
    let (mut user, _folder) = tester("offence");
    let columns = |user: &User| user.tab().siege.lab.risk.value().unwrap().1.ranked.len();
    let before = columns(user.open_panel("Risk"));
    user.hover(MAP, (2, 1)).button(PointerButton::Primary, true);
    assert_eq!(columns(&user), before + 1);
    user.button(PointerButton::Primary, false).chord(Modifiers::COMMAND, Key::Z);

    let map = user.map().clone();
    user.click("Advise Greyhold").click("Apply: Learn Pillar Engineering");
    assert_eq!(user.tab().siege.lab.risk.value().unwrap().1.ranked.last().unwrap().1, 1.0);
    assert!(*user.map() != map && *user.chord(Modifiers::COMMAND, Key::Z).map() == map);
}

#[test]
fn work_is_planned_by_clicking_and_a_step_can_be_edited() {
    let (mut user, _folder) = tester("trap");
    user.click("Action").click("Set a trap").drag(PREVIEW, (7, 4), (7, 4));
    user.click("Action").click("March").drag(PREVIEW, (4, 4), (4, 4)).drag(PREVIEW, (8, 4), (8, 4));
    assert!(user.click("Events").reads("A trap is sprung") && user.reads("1 unit lost"));
    user.click("Edit step 1").set("Column", 6.0).press(Key::Escape);
    assert!(
        user.tab().siege.timeline().refusal(0).unwrap().to_string().contains("someone owns")
            && !user.reads("1 unit lost")
    );
    assert!(user.chord(Modifiers::COMMAND, Key::Z).reads("1 unit lost"));
}

#[test]
fn pinning_keeps_what_still_holds_and_says_what_it_replaced() {
    let mut user = User::new();
    let own = user.click("Ironhold").tab().document.plan().expect.clone();
    user.open_panel("Tests")
        .click("Pin this result")
        .click("Techs")
        .click("Pillar Engineering")
        .click("Pin this result");
    assert!(user.reads("that failed"));
    assert!(user.tab().document.plan().expect.starts_with(&own) && user.reads("Expected: all"));
}
