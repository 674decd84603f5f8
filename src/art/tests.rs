//! Tests that every picture exists, that looks can be told apart, and that stacks cover their hexes.

use super::pictures::{Picture, built_in};
use super::*;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::standard_layers::L1;
use crate::map::{LayerIndex, Map, Paint, Plane};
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
    let named =
        all.iter().flatten().flat_map(|look| look.pictures.iter().chain([&look.ghost])).map(String::as_str);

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
fn every_hex_is_opaque_in_every_layout_and_a_breach_is_dark() {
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
                assert!(at != centre || middle[..3].iter().all(|channel| *channel < 60), "{middle:?}");
            }
        }
    }
}
