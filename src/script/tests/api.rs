//! The functions that Doline gives a script.

use std::sync::Arc;

use super::*;
use crate::file::{parse_map, write_map};
use crate::grid::tests::every_grid;
use crate::grid::{Coord, HexSet};
use crate::map::standard_layers::{L1, L2};
use crate::map::{Paint, Plane};
use crate::survey::Severity;
use crate::text::Syntax;

#[test]
fn set_does_what_the_brush_does_and_get_gives_it_back() {
    let mut map = blank_map();
    run_on(
        &mut map,
        "map:set('L1', 'Terrain', 2, 3, 'Mushroom_Forest')
         assert(map:get('l1', 'state', 2, 3) == 'raw_cavern' and map:get('l1', 'hollow', 2, 3) == true)
         map:set('l1', 'terrain', 5, 5, 'collapsed_tunnel')
         assert(map:get('l1', 'terrain', 5, 5) == 'collapsed_tunnel' and map:get('l1', 'state', 5, 5) == 'rubble')
         for _, case in { { 'road river', 'river road' }, { 'mine', 'mine' }, { '+road', 'mine road' },
                          { '-mine +river', 'river road' }, { 'none', 'none' }, { 'road', 'road' } } do
             map:set('surface', 'extras', 0, 0, case[1])
             assert(map:get('surface', 'extras', 0, 0) == case[2], case[1])
         end",
    );
    let mut expected = map.blank_copy();
    expected.paint(L1, [Coord::new(2, 3)], &Paint::put(Plane::Terrain, "mushroom_forest"));
    expected.paint(L1, [Coord::new(5, 5)], &Paint::put(Plane::State, "rubble"));
    expected.paint(map.surface(), [Coord::new(0, 0)], &Paint::put(Plane::Extras, "road"));
    assert!(map == expected);
    assert_fails("map:set('l1', 'hollow', 0, 0, true)", "cannot be set");
    assert_fails("map:set('l1', 'state', 0, 0, '+rubble')", "holds one id");
    assert_fails("map:set('l1', 'owner', 0, 0, 'nobody')", "there is no player");
}

#[test]
fn setting_every_plane_to_what_it_is_changes_nothing() {
    let before =
        parse_map(include_str!("../../../maps/first-cave.map.ron"), Syntax::Ron, &Rules::built_in()).unwrap();
    let mut map = before.clone();
    run_on(
        &mut map,
        "for _, layer in map:layers() do
             for _, plane in ('state terrain biome resource extras owner origin discovered'):split(' ') do
                 for column, row in area do map:set(layer, plane, column, row, map:get(layer, plane, column, row)) end
             end
         end",
    );
    assert!(map.is_copy_of(&before));
}

#[test]
fn whole_area_operations_agree_with_hex_by_hex_ones_on_every_grid() {
    const CHECKS: &str = "
        local a = map:hexes(function(c, r) return dice.roll('a', c, r) < 0.5 end)
        local b = map:disc(1, 1, 2)
        assert(b == map:hexes(function(c, r) return map:distance(1, 1, c, r) <= 2 end), 'disc')
        assert(b == map:hex(1, 1):grow(2) and map:disc(0, 0, 99) == area, 'grow')
        assert(a + b == map:hexes(function(c, r) return a:has(c, r) or b:has(c, r) end), 'union')
        assert(a * b == a:filter(function(c, r) return b:has(c, r) end), 'intersection')
        assert(#(a - b) == #a - #(a * b), 'difference')
        assert(b:shrink() == b:filter(function(c, r)
            for x, y in map:neighbours(c, r) do if not b:has(x, y) then return false end end
            return true
        end), 'shrink')
        map:fill('l1', 'state', a, 'raw_cavern')
        assert(map:find('l1', 'hollow') == a and map:find('l1', 'state', 'rubble raw_cavern') == a, 'find')
        assert(map:find('l1', 'terrain') == a and map:find('l1', 'hollow', false) == area - a, 'find')

        local total, last = 0, -1
        for c, r in a do assert(r * map.width + c > last, 'order') last = r * map.width + c end
        for _, part in a:parts() do
            local c, r = dice.pick(part, 'start')
            assert(a:flood(c, r) == part and a:flood(map:hex(c, r)) == part, 'flood')
            total += #part
        end
        assert(total == #a, 'parts')

        local start = map:hex(a:nearest(2, 2))
        local walk = start:distances(a)
        for c, r in a do
            local path, list, cost = map:path(start, map:hex(c, r), a)
            assert(cost == walk(c, r), 'path')
            assert(not path or #path == cost + 1 and #(path - a) == 0 and map:hexes(list) == path, 'path')
        end
        local line = map:line(1, 1, 4, 3)
        assert(#line == map:distance(1, 1, 4, 3) + 1 and #line:parts() == 1, 'line')
        for direction = 1, 6 do assert(map:distance(2, 2, map:neighbour(2, 2, direction)) == 1, 'neighbour') end";
    for grid in every_grid(6, 6) {
        run_on(&mut Map::new(grid, &Rules::built_in()), CHECKS);
    }
}

#[test]
fn a_path_goes_round_what_is_dear_and_noise_has_no_seam() {
    assert_eq!(
        printed(
            "local function cost(c, r) if c == 5 and r > 0 then return 100 end return 0.5 end
             local path, list, total = map:path(map:hex(4, 2), map:hex(6, 2), cost)
             print(path:has(5, 0), list[1], list[#list], total == (#list - 1) / 2)
             print(map:path(map:hex(0, 0), map:hex(9, 0), function(c) return c ~= 5 and 1 end))"
        ),
        "true {4, 2} {6, 2} true|nil nil nil"
    );
    let mut map = Map::new(Grid::new(64, 4, Layout::OddR, Wrap::X).unwrap(), &Rules::built_in());
    run_on(
        &mut map,
        "local height, low, high = noise('height', 16), 0, 0
         for c = 0, 63 do
             assert(math.abs(height(c, 0) - height((c + 1) % 64, 0)) < 0.2)
             low, high = math.min(low, height(c, 0)), math.max(high, height(c, 0))
         end
         assert(high - low > 0.2)",
    );
}

#[test]
fn dice_are_even() {
    run_on(
        &mut blank_map(),
        "local faces, firsts = { 0, 0, 0 }, { a = 0, b = 0, c = 0 }
         for key = 1, 900 do
             faces[dice.whole(1, 3, key)] += 1
             local order = dice.shuffle({ 'a', 'b', 'c' }, key)
             firsts[order[1]] += 1
             table.sort(order)
             assert(table.concat(order) == 'abc')
         end
         for _, count in faces do assert(math.abs(count - 300) < 60) end
         for _, count in firsts do assert(math.abs(count - 300) < 60) end
         assert(dice.pick({}, 1) == nil and dice.pick({ 'x' }, 1) == 'x')",
    );
}

#[test]
fn objects_players_regions_and_properties_can_be_changed_and_saved() {
    let mut map = blank_map();
    run_on(
        &mut map,
        "map:set_player('red', { name = 'Red', techs = { 'stone_shoring' } })
         local unit = { class = 'unit', kind = 'engineer', owner = 'red', layer = 'surface', column = 3, row = 2 }
         local first, second = map:add_object(unit), map:add_object(unit)
         assert(first.id ~= second.id and #map:objects({ owner = 'red' }) == 2)
         local moved = map:change_object(first, { row = 1, hp = 40, properties = { ammo = 6 } })
         assert(map:objects()[1].id == first.id and moved.properties.ammo == 6 and moved.column == 3)
         assert(not pcall(map.remove_object, map, first))
         assert(not pcall(map.change_object, map, second, { id = first.id }))
         map:remove_object(second)
         for column = 1, 2 do map:add_object({ class = 'start', owner = 'red', layer = 'surface', column = column, row = 0 }) end
         map:label('l1', 4, 4, 'Here')
         assert(#map:objects({ within = map:disc(4, 4, 1) }) == 1 and #map:objects({ class = 'start' }) == 1)
         map:set_region('keep', map:disc(5, 5, 1), { layer = 'l1', name = 'The Keep', colour = '#a0b1c2' })
         assert(map:regions()[1].colour == '#a0b1c2')
         map:set_region('gone', area)
         map:set_region('gone', nil)
         assert(#map:region('keep') == 7 and map:region('gone') == nil and map:regions()[1].name == 'The Keep')
         map:set_property('turns', 30)
         map:set_property('damp', true, 'l2')
         map:add_layer('ether')
         assert(map:property('turns') == '30' and map:property('damp', 'l2') == 'true' and map:layers()[1] == 'ether')
         assert(map:player('red').techs[1] == 'stone_shoring' and map:players()[1] == 'red')",
    );
    let mut text = Vec::new();
    write_map(&map, Syntax::Ron, &mut text).unwrap();
    let saved = parse_map(std::str::from_utf8(&text).unwrap(), Syntax::Ron, map.rules()).unwrap();
    assert!(saved.objects.iter().eq(map.objects.iter()) && saved.metadata() == map.metadata());
    assert_eq!(map.objects.iter().map(|object| object.hp).collect::<Vec<_>>(), [100, 40, 100]);
    let unit = "map:add_object({ class = 'unit', layer = 'l1', column = 0, row = 0, ";
    assert_fails(&format!("{unit} kind = 'enginer' }})"), "the nearest is \"engineer\"");
    assert_fails(&format!("{unit} kind = 'engineer', ownr = 'a' }})"), "the nearest is \"owner\"");
}

#[test]
fn a_stamp_covers_what_stamp_hexes_says() {
    let mut map = Map::new(Grid::new(40, 40, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
    run_on(
        &mut map,
        "local options = { turn = 1, flip = true }
         local planned, is_whole = map:stamp_hexes('grotto', 20, 20, options)
         assert(is_whole and not select(2, map:stamp_hexes('grotto', 0, 0)) and #map:find('l2', 'hollow') == 0)
         assert(map:stamp('grotto', 'l2', 20, 20, options) == planned)
         local hollow = map:find('l2', 'hollow')
         assert(#hollow > 10 and #(hollow - planned) == 0 and planned ~= map:stamp_hexes('grotto', 20, 20))",
    );
    assert_fails("map:stamp('groto', 'l1', 1, 1)", "the nearest is \"grotto\"");
}

#[test]
fn a_pass_and_a_validator_are_held_to_their_access() {
    let grid = blank_map().grid();
    let pass = || Inputs {
        layer: Some(L1),
        area: Some(HexSet::of(grid, [Coord::new(1, 0)])),
        fields: [("weight".to_owned(), Arc::new((0..grid.area()).map(|index| index as f32).collect()))]
            .into(),
        access: Access::OneLayer { readable: vec![L2] },
        ..inputs()
    };
    let allowed =
        "map:fill(layer, 'state', area, 'rubble') map:set_region('a', area) map:label(layer, 0, 0, 'a')
        print(layer, #area, field('weight')(1, 2), map:get('l2', 'rock', 0, 0), map:regions()[1].layer)";
    let output = run(&script(allowed), &mut blank_map(), pass(), &Progress::default()).unwrap();
    assert_eq!(output.printed, ["l1 1 25 true l1"]);
    for text in ["map:get('l3', 'state', 0, 0)", "map:find('l3', 'rock')", "map:objects({ layer = 'l3' })"] {
        assert!(failure_with(text, pass()).ends_with("name the layer in the pass's `reads`"), "{text}");
    }
    for text in [
        "map:set('l2', 'state', 0, 0, 'rubble')",
        "map:fill('l2', 'state', area, 'rubble')",
        "map:label('l2', 0, 0, 'a')",
        "map:stamp('grotto', 'l2', 0, 0)",
        "map:set_region('a', area, { layer = 'l2' })",
        "map:set_property('a', 'b')",
        "map:set_player('a')",
        "map:add_layer('ether')",
    ] {
        assert!(failure_with(text, pass()).contains("only its own layer"), "{text}");
        let validator = Inputs { access: Access::ReadOnly, ..inputs() };
        assert!(failure_with(text, validator).contains("a validator cannot change"), "{text}");
    }
}

#[test]
fn findings_have_their_places() {
    let text = "report.error('a') report.warning('b', 'l2', 3, 4) report.error('c', 'l1', map:disc(0, 0, 1))";
    let findings = run_on(&mut blank_map(), text).findings;
    let summary = findings.iter().map(|found| (found.severity, found.layer.as_str(), found.hexes.len()));
    let expected = [(Severity::Error, "none", 0), (Severity::Warning, "l2", 1), (Severity::Error, "l1", 3)];
    assert_eq!(summary.collect::<Vec<_>>(), expected);
    assert_eq!(findings[1].hexes, [Coord::new(3, 4)]);
}

#[test]
fn a_script_reads_paints_and_finds_the_planes_of_a_mod() {
    let mut map = crate::map::map_with_planes(4, 3);
    let text = r#"
        assert(map:get("l1", "danger", 0, 0) == nil and map:get("l1", "zone", 0, 0) == "none")
        map:fill("l1", "Zone", map:find("l1", "zone", "none"), "safe")
        map:set("l1", "zone", 1, 1, "spawn")
        map:set("l1", "zone", 2, 1, nil)
        map:set("l1", "moisture", 3, 2, 0.1)
        assert(map:get("l1", "moisture", 3, 2) == 0.1 and map:get("l1", "zone", 1, 1) == "spawn")
        print(#map:find("l1", "zone"), #map:find("l1", "zone", "safe none"), #map:find("l1", "moisture", 0.1))
        print(table.concat(map:ids("zone"), " "))"#;
    assert_eq!(run_on(&mut map, text).printed, ["11 11 1", "spawn safe boss_lair"]);
    for (call, cause) in [
        ("map:set('l1', 'danger', 0, 0, 6)", "from 0 to 5"),
        ("map:set('l1', 'danger', 0, 0, 0/0)", "a plane's numbers"),
        ("map:set('l1', 'zone', 0, 0, 'sfae')", "the nearest is \"safe\""),
        ("map:get('l1', 'dagner', 0, 0)", "the nearest is \"danger\""),
    ] {
        let error = run(&script(call), &mut map, inputs(), &Progress::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{call}: {error}");
    }
}
