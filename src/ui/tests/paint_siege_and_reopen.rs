//! From a real map to a collapse, and back from the file.

use super::*;
use crate::map::Class;
use crate::map::standard_layers::{L1, TOP};
use crate::siege::{EventKind, FallCause};
use crate::survey::{breach, networks};

const EUROPE: &str = "/usr/share/games/freeciv/scenarios/europe.sav.gz";

/// A plain with no object for five hexes around.
fn site(map: &Map) -> (u32, u32) {
    let grid = map.grid();
    let untouched = |at: Coord| map.objects.at(at).is_empty();
    let fits = |at: &Coord| {
        map.hex(TOP, *at).content[Plane::Terrain] == "plains"
            && grid.hex(*at).range(5).all(|hex| grid.coord_within(hex).is_some_and(untouched))
    };
    grid.coords().find(fits).expect("no room for a hall").into()
}

#[test]
fn open_europe_generate_carve_fire_widen_undo_save_and_reopen() {
    if !available("Freeciv's scenarios (Debian's freeciv-data)", Path::new(EUROPE).exists()) {
        return;
    }
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    user.click("Open…").choose_file(Path::new(EUROPE));
    let europe = user.map().clone();
    assert_eq!(user.tab().document.name(), "europe");

    user.click("Generate").type_in("Seed", "12");
    assert!(user.hollows(1).is_empty(), "a preview changes nothing");
    user.click("Apply to map");
    assert!(user.map().floors().all(|floor| networks(user.map(), floor).len() == 1));
    assert!(europe.grid().coords().all(|at| europe.hex(TOP, at).content == user.map().hex(TOP, at).content));

    let (column, row) = site(user.map());
    let centre = (column, row);
    // Solid rock all round keeps the collapse to the hall, so that its size follows from the rules.
    (0..5).for_each(|_| _ = user.press(Key::CloseBracket));
    for floor in [Key::Num4, Key::Num3, Key::Num2] {
        user.press(floor).choose_ink("solid rock").drag(MAP, centre, centre);
    }
    (0..4).for_each(|_| _ = user.press(Key::OpenBracket));
    let generated = user.hollows(1).len();
    user.choose_ink("raw cavern").drag(MAP, centre, centre).press(Key::OpenBracket);
    assert_eq!(user.hollows(1).len(), generated + 7);
    user.choose_ink("deep ore vein").drag(MAP, (column - 1, row - 4), (column + 1, row - 4));
    user.choose_ink("lava tube").drag(MAP, (column - 1, row + 4), (column + 1, row + 4));
    user.press(Key::Num1).choose_ink("mine shaft").drag(MAP, (column + 1, row), (column + 1, row));
    let terrain = |row| user.map().hex(L1, Coord::new(column, row)).content[Plane::Terrain].to_string();
    assert_eq!([terrain(row - 4), terrain(row + 4)], ["deep_ore_vein", "lava_tube"]);
    assert!(user.reads("Mine Shaft down to L1") && user.reads("Mine Shaft up to Surface"));
    user.hover(MAP, centre);
    assert!(user.reads("Under Plains") && user.reads("40%"));

    user.click("Siege").click("Rolls").click("Worst case").drag(PREVIEW, centre, centre).press(Key::Home);
    let mut seen = Vec::new();
    for _ in 0..4 {
        let timeline = user.press(Key::Period).tab().siege.timeline();
        seen.push(timeline.map().hex(L1, centre.into()).content[Plane::State].to_string());
    }
    assert_eq!(seen, ["cracked", "rubble", "void", "void"]);
    let timeline = user.tab().siege.timeline();
    let pulled = |happening: &EventKind| {
        matches!(happening, EventKind::Fall { cause: FallCause::Cascade { wave: 1, .. } })
    };
    assert_eq!(timeline.current_events().iter().filter(|event| pulled(&event.kind)).count(), 6);
    assert!(breach(timeline.map(), centre.into()).is_some() && breach(user.map(), centre.into()).is_none());
    assert!(user.press(Key::End).reads("7 columns fallen, 7 breaches, 1 connection lost"));

    user.press(Key::Num2).choose_ink("raw cavern").press(Key::CloseBracket).press(Key::CloseBracket);
    user.hover(MAP, centre).button(PointerButton::Primary, true);
    assert!(user.reads("19 columns fallen"), "the preview follows a stroke before it ends");
    user.button(PointerButton::Primary, false).chord(Modifiers::COMMAND, Key::Z);
    assert!(user.reads("7 columns fallen"));
    assert!(user.click("Techs").click("Pillar Engineering").reads("1 column fallen"));

    let path = folder.path().join("europe.map.ron");
    user.chord(Modifiers::COMMAND, Key::S).choose_file(&path);
    let saved = user.map().clone();
    assert_eq!(
        saved.objects.iter().filter(|it| it.class == Class::Connection && it.kind == "mine_shaft").count(),
        1
    );
    user.chord(Modifiers::COMMAND, Key::W).click("europe.map.ron");
    assert!(*user.map() == saved && user.tab().document.history().next_undo().is_none());
}

#[test]
fn the_example_shows_a_collapse_in_one_click() {
    let mut user = User::new();
    user.click("Ironhold");
    assert!(user.tab().siege.timeline().losses().fallen > 1 && user.reads("columns fallen"));
    user.click("Apply to map");
    assert!(user.map().hex(L1, Coord::new(17, 13)).void);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(!user.tab().document.is_modified());
}

#[test]
fn a_generated_world_follows_its_settings_and_is_one_undo_step() {
    let mut user = User::new();
    user.click("Generate a world");
    let first = user.world();
    user.0.get_by_role_and_label(Role::Slider, "Openness").set_value_accesskit(0.6);
    let second = user.wait().world();
    assert!(networks(&second, L1)[0] > networks(&first, L1)[0] * 3 / 2);
    assert!(*user.click("Apply to map").map() == second);
    assert!(user.chord(Modifiers::COMMAND, Key::Z).hollows(1).is_empty());
}
