//! Tests that every picture exists, that looks can be told apart, and that light, water, walls and holes look as they should.

use super::pictures::{Picture, built_in};
use super::*;
use crate::colour::Colour;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::{Definition, Look, Realm, Rules};

fn looks<T: Definition>(catalogue: &[T]) -> Vec<&Look> {
    catalogue.iter().map(|definition| definition.entry().look).collect()
}

#[test]
fn every_picture_that_the_ruleset_names_exists_and_draws_something() {
    let rules = Rules::built_in();
    let all = [
        looks(&rules.states),
        looks(&rules.terrains),
        looks(&rules.resources),
        looks(&rules.extras),
        looks(&rules.biomes),
        looks(&rules.connections),
        looks(&rules.units),
        looks(&rules.buildings),
    ];
    let named = all
        .iter()
        .flatten()
        .flat_map(|look| look.pictures.iter().chain([&look.ghost, &look.lamp, &look.pillar, &look.sprites]))
        .map(String::as_str);

    for name in named.filter(|name| !name.is_empty()).chain(built_in::ALL) {
        let picture = Picture::find(name, &rules).unwrap_or_else(|| panic!("there is no picture {name}"));
        let inked =
            |variant| picture.variant(variant, &rules).draw(&rules.pictures).iter().any(|pixel| pixel[3] > 0);
        assert!((0..picture.variant_count(&rules)).any(inked), "{name} is blank");
    }
}

#[test]
fn no_two_terrains_or_states_differ_by_colour_alone() {
    let rules = Rules::built_in();
    let mut cache = TileCache::new(&Map::new(Grid::default(), &rules));
    let terrains = rules
        .terrains
        .iter()
        .filter(|terrain| terrain.realm != Realm::Ether && terrain.id != "collapsed_tunnel");
    let terrains = terrains
        .map(|terrain| (usize::from(terrain.realm == Realm::Underground), Plane::Terrain, &terrain.id));
    let states = rules
        .states
        .iter()
        .filter(|state| state.id != "raw_cavern")
        .map(|state| (1, Plane::State, &state.id));
    let mut seen = std::collections::BTreeMap::new();
    for (layer, plane, id) in terrains.chain(states) {
        let mut map = Map::new(Grid::new(1, 1, Layout::OddR, Wrap::None).unwrap(), &rules);
        map.paint(LayerIndex::new(layer), [Coord::default()], &Paint::Put(plane, id.clone()));
        let stack =
            Scene::new(&map, LayerIndex::new(layer), ShowThrough::NONE).stack(Coord::default(), &mut cache);
        let shapes: Vec<_> = stack.tiles().map(|(slot, _)| slot).collect();
        assert_eq!(seen.insert(shapes, id), None, "{id}");
    }
}

#[test]
fn every_hex_is_opaque_in_every_layout() {
    for layout in Layout::ALL {
        let mut map = Map::new(Grid::new(5, 5, layout, Wrap::None).unwrap(), &Rules::built_in());
        let (grid, centre) = (map.grid(), Coord::new(2, 2));
        map.paint(L1, grid.neighbours(centre), &Paint::put(Plane::Terrain, "lava_tube"));
        map.paint(L1, [centre], &Paint::put(Plane::State, "void"));
        let mut cache = TileCache::new(&map);
        for layer in 0..2 {
            let scene = Scene::new(&map, LayerIndex::new(layer), ShowThrough::ALL);
            for at in grid.coords() {
                let pixels = swatch(&scene.stack(at, &mut cache), &mut cache, 16);
                let middle = &pixels[4 * (8 * 16 + 8)..][..4];
                assert_eq!(middle[3], 255, "{layout:?} {at}");
            }
        }
    }
}

const AT: Coord = Coord::new(8, 8);

fn small_map() -> Map {
    Map::new(Grid::new(20, 16, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in())
}

fn row(columns: std::ops::Range<u32>) -> impl Iterator<Item = Coord> {
    columns.map(|column| Coord::new(column, AT.row))
}

/// The pixels of a hex at its place on the map, in a square of 32.
fn pixels_at(map: &Map, layer: LayerIndex, at: Coord) -> Vec<[u8; 4]> {
    let mut cache = TileCache::new(map);
    let stack = Scene::new(map, layer, ShowThrough::NONE).stack(at, &mut cache);
    swatch(&stack, &mut cache, 32).as_chunks().0.to_vec()
}

/// The mean red, green and blue in the middle of a hex.
fn mean_at(map: &Map, layer: LayerIndex, at: Coord) -> [u32; 3] {
    let pixels = pixels_at(map, layer, at);
    let middle = || (11..21).flat_map(|y| &pixels[32 * y + 11..32 * y + 21]);
    [0, 1, 2].map(|channel| middle().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / 100)
}

#[test]
fn light_fades_with_distance_is_stopped_by_rock_and_can_be_made_even() {
    let mut map = small_map();
    map.paint(L1, row(3..7).chain(row(8..14)), &Paint::put(Plane::State, "raw_cavern"));
    map.paint(L1, [AT], &Paint::put(Plane::Terrain, "lava_tube"));
    let mut scene = Scene::new(&map, L1, ShowThrough::NONE);
    let ambient = map.layer(L1).kind.look.light.unwrap();
    let lights: Vec<_> = row(9..13).map(|at| scene.light(at)).collect();
    assert!(lights.is_sorted_by(|near, far| near.0[0] > far.0[0]), "{lights:?}");
    assert_eq!(lights[lighting::LIGHT_REACH as usize], ambient);
    assert_eq!(scene.light(Coord::new(6, 8)), ambient);
    assert!(mean_at(&map, L1, Coord::new(9, 8))[0] > mean_at(&map, L1, Coord::new(5, 8))[0] + 30);

    assert_ne!(scene.far_colour(Coord::new(5, 8)), scene.flat_colour(Coord::new(5, 8)));
    scene = Scene::new(&map, L1, ShowThrough::NONE);
    scene.options.even_light = true;
    assert!(
        row(3..14)
            .all(|at| scene.light(at) == Colour::WHITE && scene.far_colour(at) == scene.flat_colour(at))
    );
    assert_eq!(Scene::new(&map, TOP, ShowThrough::NONE).light(AT), Colour::WHITE);
}

#[test]
fn water_darkens_with_distance_from_land() {
    let mut map = small_map();
    map.paint(TOP, map.grid().coords().filter(|at| at.column >= 8), &Paint::put(Plane::Terrain, "ocean"));
    let greens: Vec<_> = row(8..12).map(|at| mean_at(&map, TOP, at)[1]).collect();
    assert!(greens.is_sorted_by(|near, far| near > far), "{greens:?}");
}

#[test]
fn a_river_widens_towards_its_doline_and_joins_no_sea_beside_that_or_beside_its_resurgence() {
    let mut map = small_map();
    let coast = [Coord::new(2, AT.row), Coord::new(17, AT.row)];
    map.paint(TOP, coast, &Paint::put(Plane::Terrain, "ocean"));
    let seas = |map: &Map| coast.map(|at| pixels_at(map, TOP, at));
    let untouched = seas(&map);
    map.paint(TOP, row(3..17), &Paint::put(Plane::Extras, "river"));
    assert!(seas(&map)[0] != untouched[0] && seas(&map)[1] != untouched[1]);

    map.paint(TOP, row(3..4), &Paint::put(Plane::Extras, "resurgence"));
    map.paint(TOP, row(16..17), &Paint::put(Plane::Extras, "doline"));
    assert!(seas(&map) == untouched);
    let water = |column| {
        let pixels = pixels_at(&map, TOP, Coord::new(column, AT.row));
        pixels.iter().filter(|pixel| pixel[2] > pixel[0]).count()
    };
    assert!(water(15) > water(12) && water(12) > water(4), "{:?}", [4, 12, 15].map(water));
}

#[test]
fn a_breach_is_darker_than_the_land_and_the_deeper_the_darker_and_shows_the_floor_below() {
    let mut map = small_map();
    let hole: Vec<_> = map.grid().neighbours(AT).chain([AT]).collect();
    let mut brightness = vec![mean_at(&map, TOP, AT)[1]];
    for floor in map.floors().collect::<Vec<_>>() {
        map.paint(floor, hole.iter().copied(), &Paint::put(Plane::State, "void"));
        brightness.push(mean_at(&map, TOP, AT)[1]);
    }
    assert!(brightness.is_sorted_by(|upper, lower| upper > lower) && brightness[3] < 60, "{brightness:?}");

    map.paint(L2, hole.iter().copied(), &Paint::put(Plane::State, "raw_cavern"));
    map.paint(L2, hole, &Paint::put(Plane::Terrain, "cave_lake"));
    for layer in [TOP, L1] {
        let [red, _, blue] = mean_at(&map, layer, AT);
        assert!(blue > red + 40, "{red} {blue}");
    }
}

#[test]
fn a_chasm_shows_the_cave_below_to_whoever_knows_it_and_is_dark_over_rock() {
    let mut map = small_map();
    let far = Coord::new(12, AT.row);
    map.paint(L1, row(7..14), &Paint::put(Plane::Terrain, "chasm"));
    map.paint(L1, row(7..14), &Paint::put(Plane::Discovered, "finder"));
    let over_rock = map.clone();
    map.paint(L2, row(7..10), &Paint::put(Plane::Terrain, "magma"));
    let [red, _, blue] = mean_at(&map, L1, AT);
    assert!(red > blue + 100, "{red} {blue}");
    assert!(pixels_at(&map, L1, far) == pixels_at(&over_rock, L1, far));

    let mut cache = TileCache::new(&map);
    let finder = "finder".into();
    let [seen, expected] = [&map, &over_rock].map(|map| {
        let mut scene = Scene::new(map, L1, ShowThrough::NONE);
        scene.options.viewer = Some(&finder);
        scene.stack(AT, &mut cache)
    });
    assert_eq!(seen, expected);
}

#[test]
fn a_dug_wall_is_straight_and_a_natural_one_is_not() {
    let mut map = small_map();
    let cave = || Grid::default().coords().filter(|at| at.column < 20 && (4..8).contains(&at.row));
    map.paint(L1, cave(), &Paint::put(Plane::State, "raw_cavern"));
    // For some columns of pixels of the rock below the cave, this counts the rows down to the first of plain rock.
    let depths = |map: &Map| {
        let pixels = pixels_at(map, L1, AT);
        let rock = pixels[32 * 16 + 16][0];
        let depth = |x: usize| (0..13).rev().find(|y| pixels[32 * y + x][0] > rock + 12);
        [11, 13, 16, 19, 21].map(depth)
    };
    let natural = depths(&map);
    assert!(natural.iter().any(|depth| *depth != natural[0]), "{natural:?}");
    map.paint(L1, cave(), &Paint::put(Plane::Origin, "excavated"));
    let dug = depths(&map);
    assert!(dug[0].is_some() && dug == [dug[0]; 5], "{dug:?}");
}

#[test]
fn a_building_has_its_owners_colour() {
    let mut map = small_map();
    let mut forge = Object::new(Class::Building, "forge".into(), "surface".into(), AT);
    let player = map.new_player([].iter());
    forge.owner = player.id.clone();
    map.metadata_mut().players.push(player);
    let colour = map.owner_colour(&forge.owner).0;
    let count = |map: &Map| {
        let is_owners =
            |pixel: &&[u8; 4]| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 30);
        pixels_at(map, TOP, AT).iter().filter(is_owners).count()
    };
    assert_eq!(count(&map), 0);
    map.objects.add(forge);
    assert!(count(&map) > 5, "{}", count(&map));
}

#[test]
fn a_mod_can_scatter_its_terrain_and_one_that_replaces_a_picture_gets_that_picture() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_pixel(1, 1, [255, 0, 255].into()).save(folder.path().join("a.png")).unwrap();
    let path = folder.path().join("a.mod.ron");
    let grove = r#"(id: "grove", realm: Surface, look: (sprites: "a.png", sprite_count: 16))"#;
    std::fs::write(&path, format!(r#"(format: 5, pictures: {{"forest": "a.png"}}, terrains: [{grove}])"#))
        .unwrap();
    let mut map = Map::new(small_map().grid(), &Rules::load(&[path]).unwrap());
    let magenta = |map: &Map, at| {
        pixels_at(map, TOP, at).iter().filter(|pixel| pixel[1] < 10 && pixel[0] > 200).count()
    };
    let behind = Coord::new(8, 7);
    map.paint(TOP, [AT], &Paint::put(Plane::Terrain, "forest"));
    assert!(magenta(&map, AT) > 550 && magenta(&map, behind) == 0);
    map.paint(TOP, [AT], &Paint::put(Plane::Terrain, "grove"));
    assert!(magenta(&map, AT) > 100 && magenta(&map, behind) + magenta(&map, Coord::new(7, 7)) > 0);
}

#[test]
fn a_full_stack_drops_decoration_first() {
    let mut stack = Stack::default();
    for slot in 0..18 {
        stack.push(slot, Colour::WHITE, if slot == 3 { tile_stack::OPTIONAL } else { 0 });
    }
    let slots: Vec<_> = stack.tiles().map(|(slot, _)| slot).collect();
    assert_eq!(slots, (0..16).chain([17]).filter(|slot| *slot != 3).collect::<Vec<_>>());
}

#[test]
fn an_edit_changes_no_stack_beyond_its_reach_even_across_a_seam() {
    let inks = [
        (TOP, Plane::Terrain, "mountains"),
        (TOP, Plane::Terrain, "ocean"),
        (TOP, Plane::Extras, "river"),
        (L1, Plane::State, "raw_cavern"),
        (L1, Plane::Terrain, "lava_tube"),
        (L1, Plane::State, "void"),
    ];
    for layout in [Layout::OddR, Layout::EvenQ] {
        let grid = Grid::new(28, 10, layout, Wrap::X).unwrap();
        let mut map = Map::new(grid, &Rules::built_in());
        let mut cache = TileCache::new(&map);
        let paint = |map: &mut Map, ink: usize, hexes: &mut dyn Iterator<Item = Coord>| {
            map.paint(inks[ink].0, hexes, &Paint::put(inks[ink].1, inks[ink].2));
        };
        paint(&mut map, 0, &mut grid.coords().filter(|at| at.row < 7));
        paint(&mut map, 1, &mut grid.coords().filter(|at| at.row >= 7 && at.column < 12));
        paint(&mut map, 2, &mut (0..6).chain(23..28).map(|column| Coord::new(column, 5)));
        paint(&mut map, 3, &mut grid.coords());
        // These lengthen the river, give it a mouth and a branch, and then change places that are far from it.
        for (ink, column, row) in
            [(2, 6, 5), (1, 22, 5), (2, 27, 4), (1, 14, 2), (0, 0, 8), (4, 1, 1), (5, 15, 3)]
        {
            let at = Coord::new(column, row);
            let before = map.clone();
            paint(&mut map, ink, &mut std::iter::once(at));
            for layer in [TOP, L1] {
                let [old, new] = [&before, &map].map(|map| Scene::new(map, layer, ShowThrough::ALL));
                let reach = new.reach_of_change(&[at]);
                for other in grid.coords().filter(|other| grid.distance(at, *other) > reach) {
                    assert_eq!(old.stack(other, &mut cache), new.stack(other, &mut cache), "{at} {other}");
                }
            }
        }
    }
}
