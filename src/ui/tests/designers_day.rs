//! A designer's day: a four-player siege map, from a generated world to a file for the engine.

use super::*;
use crate::editor::{Command, Dialog};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Class, LayerIndex};
use crate::survey::networks;

impl User {
    fn owners(&self, class: Class) -> Vec<String> {
        let mut objects: Vec<_> = self.map().objects.iter().filter(|it| it.class == class).collect();
        objects.sort_by_key(|object| object.at);
        objects.iter().map(|object| object.owner.to_string()).collect()
    }

    fn fallen(&self) -> usize {
        self.tab().siege.timeline().losses().fallen
    }
}

#[test]
fn a_designer_makes_a_four_player_siege_map() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(Harness::builder(), Some(home.path()));

    // Generates 96×64, traces a sketch, turns symmetry on.
    user.click("New map…")
        .set("Width", 96.0)
        .set("Height", 64.0)
        .click("Create")
        .click("Generate")
        .set("Players", 0.0)
        .click("Apply to map");
    let sketch = home.path().join("эскиз.png");
    image::RgbaImage::from_pixel(30, 20, image::Rgba([255; 4])).save(&sketch).unwrap();
    assert!(user.command("trace a picture").choose_file(&sketch).reads("TRACED PICTURE"));
    user.click("Stop tracing").command("players");
    (0..4).for_each(|_| _ = user.click("Add a player"));
    user.click("OK").click("Choose a symmetry").click("Both mirrors");

    // Clears a quarter to work in, under plains, and carves L1.
    user.press(Key::R)
        .click("All layers")
        .drag(MAP, (6, 4), (40, 28))
        .press(Key::Delete)
        .press(Key::Escape)
        .press(Key::Num2);
    let (hollow, ore) = (user.hollows(1).len(), user.count(1, Plane::Resource, "gold_ore"));
    user.press(Key::B).drag(MAP, (10, 24), (19, 24));
    assert_eq!(user.hollows(1).len(), hollow + 4 * 10);

    // Paints ore only on cavern, and drags a lava tube from A to B.
    user.choose_ink("gold ore").click("Choose a filter").click("Only on").press(Key::Escape).drag(
        MAP,
        (18, 24),
        (25, 24),
    );
    assert_eq!(user.count(1, Plane::Resource, "gold_ore"), ore + 4 * 2);
    let lava = user.click("Choose a filter").click("Anywhere").press(Key::Escape).count(
        1,
        Plane::Terrain,
        "lava_tube",
    );
    user.choose_ink("lava tube").press(Key::T).drag(MAP, (25, 26), (38, 22));
    assert!(user.count(1, Plane::Terrain, "lava_tube") >= lava + 4 * 15);

    // Drops a shaft to L2 and is told at once that it ends in a river; the problem list mends it.
    user.press(Key::Num3).press(Key::B).choose_ink("underground river").dab((10, 24));
    user.press(Key::Num1).press(Key::H).click("Where it ends").click("Down to L2").dab((10, 24));
    assert!(user.reads("is blocked: it ends in Underground River on L2"));
    user.press(Key::F2);
    while user.reads("Add a Bridge") {
        user.click("Add a Bridge");
    }
    assert!(user.map().hex(L2, Coord::new(10, 24)).passable);

    // Builds one undercity through four layers, keeps it as a stamp, turns it and places it for each player.
    user.command("no symmetry").command("fit the map").press(Key::Num1).choose_ink("city").dab((14, 10));
    user.click("Hollow L1").click("Hollow L2").click("Hollow L3").click("Building on L3").click("Forge");
    assert!(user.reads("descent leads down to L3"));
    user.choose_ink("start").dab((16, 10)).press(Key::R).drag(MAP, (12, 8), (16, 12));
    user.command("keep as a stamp")
        .type_in("Its name", "Deep keep")
        .press(Key::Delete)
        .press(Key::Escape)
        .command("both mirrors");
    user.click("Deep keep").press(Key::Z).dab((20, 12)).press(Key::Escape).command("no symmetry");
    let in_reading_order = ["player_1", "player_2", "player_4", "player_3"];
    assert_eq!(
        [Class::City, Class::Start, Class::Building].map(|class| user.owners(class)),
        [in_reading_order; 3]
    );

    // Adds five rows at the top, and moves a network by three hexes.
    let sizes = networks(user.map(), L1);
    user.command("resize").set("Add top", 5.0).click("Apply");
    assert_eq!((user.map().grid().height(), networks(user.map(), L1)), (69, sizes));
    user.press(Key::Num2).press(Key::M).dab((15, 29)).drag(MAP, (15, 29), (18, 29)).press(Key::Escape);
    assert!(user.map().leads_down(TOP, Coord::new(13, 29)) && !user.map().hex(L1, Coord::new(10, 29)).hollow);

    // Generates one corner again, with the city kept.
    let city = user.map().objects.iter().filter(|it| it.class == Class::City).map(|it| it.at).max().unwrap();
    let before = user.press(Key::R).drag(MAP, (55, 40), (93, 66)).map().clone();
    user.click("Generate").click("The next seed").click("Apply to map");
    let is_same = |at: Coord| {
        (0..4).all(|layer| {
            user.map().hex(LayerIndex::new(layer), at).content
                == before.hex(LayerIndex::new(layer), at).content
        })
    };
    assert!(is_same(city) && city.column > 55 && user.map().objects.at(city) == before.objects.at(city));
    assert!(before.grid().coords().all(|at| at.row >= 40 || is_same(at)) && user.map() != &before);
    user.click("Paint").press(Key::Escape);

    // Compares the players, and finds a city in the table.
    assert!(user.press(Key::F6).reads("To entrance") && user.reads("Player 3 ("));
    assert!(user.press(Key::F3).type_in("Search the objects", "city player").reads("4 listed"));

    // Fires on a trap corridor, reinforces, and fires again.
    user.choose_ink("trap").dab((17, 29)).click("Siege").click("Rolls").click("Worst case");
    assert_eq!(user.chord(Modifiers::COMMAND, Key::Slash).drag(PREVIEW, (17, 29), (17, 29)).fallen(), 10);
    assert_eq!(user.click("Techs").click("Pillar Engineering").fallen(), 1);

    // Loses power, and loses nothing.
    let (map, plan) = (user.map().clone(), user.tab().document.plan().clone());
    user.wait_until("the recovery copy", |user| !user.wait().editor().is_keeping_work_safe());
    drop(user);
    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    assert!(user.reads("closed with unsaved work") && !user.click("Later").reads("closed with unsaved work"));
    assert!(*user.command("restore unsaved").map() == map && *user.tab().document.plan() == plan);

    let engine_file = home.path().join("four.json");
    user.chord(Modifiers::COMMAND, Key::S).choose_file(&engine_file);
    assert!(crate::exchange::Opener::new(map.rules()).open(&engine_file).unwrap().map == map);
}

#[test]
fn the_size_of_a_world_is_typed_in_the_generate_workspace() {
    let mut user = User::underground();
    user.click("Generate")
        .click("Size of the world")
        .set("Add top", 2.0)
        .set("Width", 30.0)
        .set("Height", 20.0);
    assert!(user.reads("64 × 48 becomes 30 × 20"));
    let grid = user.click("Apply").tab().previewed_map().unwrap().grid();
    assert_eq!((grid.width(), grid.height()), (30, 20));
}

#[test]
fn a_key_can_be_given_to_another_command() {
    let mut user = User::underground();
    assert!(user.chord(Modifiers::COMMAND, Key::K).reads("Keys of Save") && user.reads("Orbit the 3D view"));
    assert!(
        !user.type_in("Search the keys", "ctrl+g").reads("Keys of Save") && !user.reads("Orbit the 3D view")
    );
    user.0.get_by_label("Keys of Grid").click_accesskit();
    assert!(matches!(user.wait().press(Key::E).editor().dialogs[..], [Dialog::Keys]));
    user.press(Key::Escape).press(Key::E);
    assert_eq!(
        [Command::Grid, Command::Tool(crate::editor::Tool::Eraser)].map(|it| user.editor().is_on(it)),
        [Some(false); 2]
    );
}

#[test]
fn side_by_side_each_layer_is_painted_in_its_own_pane_and_history_goes_back_to_any_step() {
    let mut user = User::underground();
    user.chord(Modifiers::COMMAND, Key::B).drag("L2 pane", (5, 5), (8, 5)).drag("L3 pane", (5, 5), (6, 5));
    assert_eq!([1, 2, 3].map(|floor| user.hollows(floor).len()), [0, 4, 2]);
    user.press(Key::F7).0.get_by_label("The beginning").click();
    assert!(!user.wait().tab().document.is_modified());
}

#[test]
fn a_label_takes_its_text_at_once_and_the_inspector_keeps_a_viewers_secrets() {
    let mut user = User::new();
    user.click("Ironhold")
        .click("Paint")
        .chord(Modifiers::COMMAND, Key::Slash)
        .choose_ink("label")
        .dab((2, 2));
    user.0.event(Event::Text("Бездна".into()));
    assert_eq!(user.wait().press(Key::Enter).map().objects.at(Coord::new(2, 2))[0].name, "Бездна");
    assert!(user.hover(MAP, (17, 13)).reads("Brewery, Dwarves"));
    user.click("View as").click("As Besiegers").hover(MAP, (17, 13));
    assert!(!user.reads("Brewery, Dwarves") && user.reads("L1 · not discovered"));
}

#[test]
fn under_a_symmetry_each_player_gets_the_copy_in_their_own_corner() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    user.press(Key::Escape).command("players");
    (0..4).for_each(|_| _ = user.click("Add a player"));
    // The first player starts at the bottom right, and the city is placed at the top right.
    user.click("OK")
        .command("both mirrors")
        .choose_ink("start")
        .dab((55, 40))
        .choose_ink("city")
        .dab((50, 10));
    let owners_by_corner = |user: &User, class| {
        let mut all = Vec::from_iter(user.map().objects.iter().filter(|it| it.class == class));
        all.sort_by_key(|it| (it.at.column > 32, it.at.row > 24));
        Vec::from_iter(all.iter().map(|it| it.owner.clone()))
    };
    let starts = owners_by_corner(&user, Class::Start);
    assert_eq!((starts.len(), &owners_by_corner(&user, Class::City)), (4, &starts));
    assert_eq!(user.click("Hollow L1").hollows(1).len(), 4);

    user.press(Key::R).click("All layers").drag(MAP, (49, 9), (51, 11));
    user.command("keep as a stamp").type_in("Its name", "Keep");
    assert_eq!(
        user.0.state_mut().editor.stamp_library().stamps[0].stamp.hex_count(),
        9,
        "one copy of the four"
    );
    user.command("no symmetry").press(Key::Escape).press(Key::Escape).drag(MAP, (40, 9), (42, 11));
    assert!(user.drag(MAP, (41, 10), (50, 10)).reads("1 city, unit or other object was lost"));

    user.press(Key::Escape)
        .press(Key::Num2)
        .choose_ink("lava tube")
        .click("Choose a filter")
        .click("Only on");
    assert!(
        user.press(Key::Escape)
            .press(Key::T)
            .drag(MAP, (20, 20), (30, 20))
            .reads("The filter skipped some hexes")
    );
}

#[test]
fn an_examples_plan_is_saved_after_its_map_and_a_mistyped_name_can_be_mended() {
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    user.click("Ironhold").command("save the siege plan");
    user.choose_file(&folder.path().join("hold")).choose_file(&folder.path().join("case"));
    assert!(
        user.command("open").choose_file(&folder.path().join("cas.siege.ron")).reads("no file of that name")
    );
    assert_eq!(user.choose_file(&folder.path().join("case.siege.ron")).tab().document.name(), "hold");
    assert_eq!(user.tab().document.plan().steps.len(), 1);
}
