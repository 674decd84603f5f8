use std::sync::Arc;

use super::*;
use crate::art::{Scene, ShowThrough};
use crate::grid::{CHUNK_SIDE, Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::standard_layers::TOP;
use crate::map::{Class, LabelLook, LabelStyle, Map, Object};
use crate::rules::Rules;

fn map(side: u32) -> Map {
    Map::new(Grid::new(side, side, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in())
}

fn object(class: Class, name: &str, column: u32, row: u32) -> Object {
    Object { name: name.into(), ..Object::new(class, Id::NONE, "surface".into(), Coord::new(column, row)) }
}

fn label(name: &str, style: LabelStyle, column: u32, row: u32) -> Object {
    Object { look: LabelLook { style, ..LabelLook::PLAIN }, ..object(Class::Label, name, column, row) }
}

/// Searches the whole map until the search is complete.
fn search(index: &mut LandmarkIndex, map: &Map) -> Landmarks {
    let lines: Vec<_> = (0..map.grid().width().div_ceil(CHUNK_SIDE)).collect();
    let scene = Scene::new(map, TOP, ShowThrough::NONE);
    loop {
        if let (found, true) = index.search(&scene, [lines.clone(), lines.clone()], &|_| true) {
            return found;
        }
    }
}

/// The names that are drawn with their sizes, and the names of the tokens, where a hex has this radius.
fn drawn(map: &Map, radius: f32) -> (Vec<(String, f32)>, Vec<String>) {
    let scene = Scene::new(map, TOP, ShowThrough::NONE);
    let found = search(&mut LandmarkIndex::new(&scene), map);
    let centre_of = |at| map.grid().centre(at) * radius;
    let placer = Placer {
        scene: &scene,
        radius,
        text_point: 1.0,
        token_point: 1.0,
        keeps_names_level: false,
        centre_of: &centre_of,
        bounds: None,
    };
    let names = placer.names(&found.names, 100, &mut |object| {
        let (text, look) = name_and_look(object, map.rules());
        Some(Arc::new(Lettering::new(&text, look)))
    });
    let tokens = placer.tokens(&found.tokens, 100);
    (
        names.iter().map(|name| (name.object.name.clone(), name.size)).collect(),
        tokens.iter().map(|token| token.landmark.object.name.clone()).collect(),
    )
}

#[test]
fn far_out_the_chief_things_stay_readable_and_minor_ones_give_way() {
    let mut map = map(32);
    map.objects.add(label("a note", LabelStyle::Note, 2, 2));
    map.objects.add(label("Realm", LabelStyle::Realm, 10, 20));
    map.objects.add(object(Class::Connection, "shaft", 24, 9));
    map.objects.add(object(Class::City, "Capital", 25, 9));
    let (names, tokens) = drawn(&map, 30.0);
    assert_eq!((names.len(), tokens.len()), (3, 0), "close by, the hexes' own art is large enough");
    assert_eq!(drawn(&map, 2.0).1, ["Capital"]);
    let (names, _) = drawn(&map, 2.0);
    assert_eq!(names.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Capital", "Realm"]);
    assert!(names.iter().all(|(_, size)| *size >= 11.0), "{names:?}");
}

#[test]
fn a_search_gives_few_of_many_objects_but_never_misses_the_city_and_follows_edits() {
    let mut map = map(512);
    let crowd = map.grid().coords().filter(|at| at.column % 3 == 0 && at.row % 4 == 0);
    let crowd: Vec<_> = crowd.map(|at| Arc::new(object(Class::Label, "", at.column, at.row))).collect();
    map.objects.replace(&[], &crowd);
    let mut index = LandmarkIndex::new(&Scene::new(&map, TOP, ShowThrough::NONE));
    assert!(search(&mut index, &map).names.len() < crowd.len() / 10);
    let city = object(Class::City, "Capital", 500, 301);
    map.objects.add(city.clone());
    assert_eq!(*search(&mut index, &map).names[0].object, city);
    map.objects.remove(&city);
    assert!(search(&mut index, &map).tokens.is_empty());
}

#[test]
fn one_search_finds_every_stack_among_more_lone_units_than_it_gives() {
    let mut map = map(64);
    let unit = |name: &str, at: Coord| Arc::new(object(Class::Unit, name, at.column, at.row));
    let mut units: Vec<_> = map.grid().coords().map(|at| unit("lone", at)).collect();
    units.extend((0..20).map(|place| unit("second", Coord::new(3 * place, 3 * place))));
    map.objects.replace(&[], &units);
    let found = search(&mut LandmarkIndex::new(&Scene::new(&map, TOP, ShowThrough::NONE)), &map);
    assert!(found.tokens.len() < 64 * 64);
    assert_eq!(found.stacks.iter().map(|stack| stack.units).collect::<Vec<_>>(), [2; 20]);
}

#[test]
fn a_curve_of_180_degrees_is_half_a_circle_whose_ends_hang_down_from_an_arch() {
    let ends = |curve| {
        let spine = Lettering::new("The Very Long Mountains", LabelLook { curve, ..LabelLook::PLAIN }).spine;
        spine[spine.len() - 1]
    };
    let radius = 2.0 * ends(0).x / std::f32::consts::PI;
    for (curve, drop) in [(180, radius), (-180, -radius)] {
        assert!(
            (ends(curve).x - radius).abs() < 0.2 && (ends(curve).y - drop).abs() < 0.2,
            "{}",
            ends(curve)
        );
    }
}
