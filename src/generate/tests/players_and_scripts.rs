//! What general passes give to players, how they leave a symmetry, and what a script pass may do besides painting.

use super::*;

fn owners_of(map: &Map, class: Class) -> Vec<(Place, String)> {
    let objects = map.objects.iter().filter(|object| object.class == class);
    objects.map(|object| (object.at.into(), object.owner.to_string())).collect()
}

fn with_notes(recipe: Recipe) -> (Map, String) {
    let base = Map::new(Grid::default(), &Rules::built_in());
    let (map, notes) = WorldSpec::new(recipe, 1).generate_with_notes(&base, &Progress::default()).unwrap();
    (map, notes.iter().map(Note::to_string).collect())
}

#[test]
fn a_pass_that_is_not_symmetric_works_on_one_side_and_for_one_player() {
    let (map, notes) = with_notes(parsed(
        r#"settings: (symmetry: "left_right"), layers: [(id: "surface", passes: [Starts(),
            Paint(terrain: "desert", mask: "column < 5", symmetric: false),
            Place(unit: "scout", owner: "player_1", symmetric: false),
            Place(name: "lost", unit: "scout", owner: "player_9")])]"#,
    ));
    let western: Places = map.grid().coords().map(Place::from).filter(|(column, _)| *column < 5).collect();
    assert_eq!(having(&map, TOP, &["desert"]), western);
    assert!(matches!(&owners_of(&map, Class::Unit)[..], [(_, owner)] if owner == "player_1"));
    assert!(notes.starts_with("Place \"lost\"") && notes.contains("no player \"player_9\""), "{notes}");
}

#[test]
fn the_owner_next_is_the_player_after_the_nearest() {
    let (map, _) = with_notes(parsed(
        r#"settings: (players: 3), layers: [(id: "surface", passes: [Starts(), Place(unit: "scout", per: "player", owner: "next")])]"#,
    ));
    let next = |(place, owner): (Place, String)| {
        (place, format!("player_{}", owner[7..].parse::<u32>().unwrap() % 3 + 1))
    };
    assert_eq!(
        owners_of(&map, Class::Unit),
        owners_of(&map, Class::Start).into_iter().map(next).collect::<Vec<_>>()
    );
}

#[test]
fn a_river_that_the_cap_cuts_short_stays_one_run_and_gets_a_note() {
    let (map, notes) = with_notes(parsed(
        r#"fields: [Line(id: "line", width: 6, winding: 1, direction: "west_east")],
        layers: [(id: "l1", passes: [Paint(terrain: "underground_river", mask: "line")])]"#,
    ));
    assert_eq!(groups(map.grid(), having(&map, L1, &["underground_river"])).len(), 1);
    assert!(notes.contains("`water_cap`"), "{notes}");
}

#[test]
fn a_stamp_spares_the_stamps_of_other_layers_and_a_sealed_shaft_is_no_way_in() {
    let (map, _) = with_notes(parsed(
        r#"layers: [
            (id: "l1", passes: [Caverns(), Place(state: "raw_cavern", connection: "mine_shaft", joined: false, count: 6), Links(),
                Place(stamp: "undercity", nearest: "centre", late: true)]),
            (id: "l2", passes: [Place(stamp: "lost_vault", nearest: "centre"), Caverns(), Links()]),
            (id: "surface", passes: []), (id: "l3", passes: [Caverns(), Links()])]"#,
    ));
    assert_eq!((having(&map, L2, &["ancient_ruins"]).len(), places_of(&map, Class::City, TOP).len()), (7, 1));
    let problems = crate::survey::problems(&map, &Progress::default()).unwrap();
    assert!(problems.iter().all(|problem| problem.validator.id != "unreachable"));
}

#[test]
fn regions_of_one_name_on_two_layers_are_numbered_through() {
    let layer = |id| format!("(id: {id:?}, passes: [Place(region: \"lair\", count: 2)])");
    let (map, _) = with_notes(parsed(&format!("layers: [{}, {}]", layer("l1"), layer("l2"))));
    let ids: Vec<_> = map.metadata().regions.iter().map(|region| region.id.as_str()).collect();
    assert_eq!(ids, ["lair_1", "lair_2", "lair_3", "lair_4"]);
}

#[test]
fn a_recipe_states_the_grid_of_a_new_map() {
    let recipe = parsed(r#"width: 30, wrap: "X", layers: []"#);
    assert_eq!(recipe.grid_or(usual_grid()).unwrap(), Grid::new(30, 64, Layout::OddR, Wrap::X).unwrap());
    assert_eq!(Recipe::parse(&recipe.clone().text(), &Rules::built_in()).unwrap(), recipe);
    let error =
        Recipe::parse("(format: 3, layers: [],\nheight: 5, wrap: \"y\")", &Rules::built_in()).unwrap_err();
    assert_eq!(error.position.unwrap().line, 2);
}

#[cfg(feature = "scripts")]
#[test]
fn scripts_change_players_lead_entrances_down_and_replace_regions_the_same_way_each_time() {
    let mut recipe = Recipe::parse_unchecked(
        r#"(format: 3, layers: [
            (id: "surface", passes: [Script(file: "count.lua"), Starts(), Script(file: "teams.lua")]),
            (id: "l1", passes: [Place(region: "gone"), Script(file: "down.lua", reads: ["surface"], mask: "column < 9"), Caverns()])])"#,
    )
    .unwrap();
    for (name, text) in [
        ("count.lua", "map:label(layer, 0, 0, `{#map:players()} players`)"),
        ("teams.lua", "-- @value team \"a\" Its name\nmap:set_player('player_2', { properties = { team = values.team } })"),
        (
            "down.lua",
            "map:add_object({ class = 'connection', kind = 'cavern_entrance', layer = 'surface', column = 4, row = 4 })
            map:set_region('gone', nil)
            map:set_region(`team_{map:player('player_2').properties.team}`, map:all())",
        ),
    ] {
        recipe.files.insert(name.into(), text.into());
    }
    recipe.set("surface.script#2.team", "12").unwrap();
    let (map, _) = with_notes(recipe);
    assert_eq!(map.metadata().players[1].properties["team"], "12");
    assert_eq!(places_of(&map, Class::Connection, TOP), [(4, 4)].into());
    assert!(walkable(&map, L1).contains(&(4, 4)));
    assert_eq!(
        (map.metadata().regions.len(), region(&map, "team_12").len()),
        (1, 9 * map.grid().height() as usize)
    );
    assert!(bytes(&made_again(&map)) == bytes(&map));
}
