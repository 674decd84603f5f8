//! The geometry of the 3D view, judged by what is drawn of it.

use std::collections::BTreeSet;

use super::rasteriser::{self, Framing, LiftedMesh};
use super::*;
use crate::art::ShowThrough;
use crate::grid::{Coord, Grid, Layout, Point, Wrap};
use crate::map::standard_layers::{L1, L2, L3, TOP};
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::Rules;

const MIDDLE: Coord = Coord::new(9, 8);

/// A map with a range, a sea, a hall on each floor and a pool of lava.
fn sample_map(layout: Layout, wrap: Wrap) -> Map {
    let grid = Grid::new(20, 18, layout, wrap).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    let disc = |at, radius| grid.hex(at).range(radius).filter_map(move |hex| grid.coord(hex));
    map.paint(TOP, disc(Coord::new(5, 4), 2), &Paint::put(Plane::Terrain, "mountains"));
    map.paint(TOP, disc(Coord::new(18, 14), 3), &Paint::put(Plane::Terrain, "ocean"));
    for floor in [L1, L2, L3] {
        map.paint(floor, disc(MIDDLE, 3), &Paint::put(Plane::State, "raw_cavern"));
    }
    map.paint(L2, disc(MIDDLE, 1), &Paint::put(Plane::Terrain, "lava_tube"));
    map
}

fn opened(map: &Map, cutaway: Cutaway, current: LayerIndex) -> Model {
    Model::new(map, cutaway, current, &BTreeSet::new())
}

fn meshes(model: &Model, layer: LayerIndex, level: u8, tiles: &mut TileCache) -> Vec<Mesh> {
    let scene = Scene::new(&model.map, layer, ShowThrough::NONE);
    Patch::covering(model, layer, level).into_iter().map(|patch| build(model, patch, &scene, tiles)).collect()
}

/// The corners of the faces of a layer.
fn places(model: &Model, layer: LayerIndex, level: u8) -> Vec<Vec3> {
    let mut places = Vec::new();
    for mesh in meshes(model, layer, level, &mut TileCache::new(&model.map)) {
        places.extend(
            mesh.indices(Pass::Faces).iter().map(|index| Vec3::from(mesh.vertices[*index as usize].position)),
        );
    }
    places
}

/// Draws the whole model, and gives the opacity at any place in it.
fn opacity(model: &Model, angles: Angles, level: u8) -> impl Fn(Vec3) -> u8 + use<> {
    const RADIUS: f32 = 4.0;
    let mut tiles = TileCache::new(&model.map);
    let built: Vec<_> = model
        .layers
        .iter()
        .map(|layer| (model.lift(*layer), meshes(model, *layer, level, &mut tiles)))
        .collect();
    let lifted: Vec<_> = built
        .iter()
        .flat_map(|(lift, meshes)| meshes.iter().map(|mesh| LiftedMesh { mesh, lift: *lift }))
        .collect();
    let (focus, span) = model.fitting_view(model.map.grid().bounds(), angles);
    let size = (span * RADIUS).to_array().map(|side| side as usize);
    let framing =
        Framing { projection: Projection::new(focus, angles), radius: RADIUS, size, gap: model.gap };
    let pixels = rasteriser::draw(&lifted, tiles.draw_all(), &framing);
    move |place| {
        let pixel = framing.project(place);
        pixels[4 * (pixel.y as usize * size[0] + pixel.x as usize) + 3]
    }
}

#[test]
fn a_layer_has_no_cracks_in_any_layout_from_near_or_far() {
    for (layout, level) in
        Layout::ALL.into_iter().zip([0, 0, 0, 0]).chain([(Layout::OddR, 1), (Layout::EvenQ, 2)])
    {
        let map = sample_map(layout, Wrap::None);
        for layer in [TOP, L2] {
            let mut model = opened(&map, Cutaway::default(), layer);
            model.layers = vec![layer];
            let opacity = opacity(&model, Angles { yaw: 25.0, pitch: 50.0 }, level);
            let [low, high] = map.grid().bounds();
            for step in 0..3600 {
                let share = Point::new((step % 60) as f32, (step / 60) as f32) / 59.0;
                let point = low + 2.5 + (high - low - 5.0) * share;
                assert_eq!(
                    opacity(point.extend(model.ground(layer))),
                    255,
                    "{layout:?} {layer:?} {level} {point}"
                );
            }
        }
    }
}

#[test]
fn a_cut_along_any_line_is_flat_and_closed() {
    let map = sample_map(Layout::OddR, Wrap::None);
    let through = map.grid().centre(MIDDLE);
    for degrees in [0.0_f32, 17.0, 90.0, 131.0, 240.0] {
        let angles = Angles { yaw: degrees, pitch: 12.0 };
        let mut model = opened(&map, Cutaway { gap: 0.0, ..Cutaway::default() }, TOP);
        model.block =
            model.block.cut_along(map.grid(), [through, through + angles.right()], angles.towards_viewer());
        let in_front = |place: &Vec3| (place.truncate() - through).dot(angles.towards_viewer());
        let is_near_middle = |place: &Vec3| place.truncate().distance(through) < 10.0;
        let front = places(&model, L1, 0)
            .into_iter()
            .filter(is_near_middle)
            .map(|place| in_front(&place))
            .fold(f32::MIN, f32::max);
        assert!((0.0..0.5).contains(&front), "at {degrees}° the cut is {front} in front of its line");
        let opacity = opacity(&model, angles, 0);
        for step in 0..800 {
            let point = through
                + angles.right() * ((step % 40) as f32 - 20.0) / 2.0
                + angles.towards_viewer() * front;
            let height = -0.4 + (model.level(L3).bottom + 0.8) * (step / 40) as f32 / 19.0;
            assert_eq!(
                opacity(point.extend(height)),
                255,
                "at {degrees}° there is a hole at {point}, {height}"
            );
        }
    }
}

#[test]
fn heights_come_from_the_ruleset() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("high.mod.ron");
    let text = r#"(format: 5, layers: [(id: "l1", headroom: 4.0), (id: "l2", roof: 3.0)], terrains: [(id: "plains", look: (height: 1.0))])"#;
    std::fs::write(&file, text).unwrap();
    let mut map = Map::new(Grid::default(), &Rules::load(&[file]).unwrap());
    map.paint(L1, [MIDDLE], &Paint::put(Plane::State, "raw_cavern"));
    let model = Model::whole(&map);
    let top = |layer, at| model.top_of(layer, map.grid().hex(at)).z;
    let beside = Coord::new(10, 8);
    assert!((top(L1, beside) - top(L1, MIDDLE) - 4.0).abs() < 1e-4);
    assert!((top(L1, MIDDLE) - top(L2, MIDDLE) - 3.0).abs() < 1e-4);
    // Level ground varies by a fifth.
    assert!((0.8..=1.2).contains(&top(TOP, MIDDLE)));
}

#[test]
fn a_range_rises_to_its_middle_and_the_sea_is_level() {
    let map = sample_map(Layout::OddR, Wrap::None);
    let model = Model::whole(&map);
    let top = |at: (u32, u32)| model.top_of(TOP, map.grid().hex(at.into())).z;
    assert!(top((5, 4)) > top((7, 4)) && top((7, 4)) > 3.0 * top((9, 4)));
    assert_eq!([top((18, 14)), top((17, 13))], [0.0; 2]);
}

#[test]
fn from_above_a_breach_shows_the_lowest_fallen_floor() {
    let mut map = sample_map(Layout::OddQ, Wrap::None);
    let projection = Projection::new(map.grid().centre(MIDDLE).extend(0.0), Angles::TOP);
    let seen = |map: &Map| opened(map, Cutaway::default(), TOP).pick(&projection, Point::ZERO);
    let hex = map.grid().hex(MIDDLE);
    assert_eq!(seen(&map), Some((TOP, hex)));
    for floor in [L1, L2, L3] {
        map.paint(floor, [MIDDLE], &Paint::put(Plane::State, "void"));
        assert_eq!(seen(&map), Some((floor, hex)));
    }
}

#[test]
fn from_above_a_chasm_shows_the_cave_below_but_not_the_rock() {
    let mut map = sample_map(Layout::OddQ, Wrap::None);
    let projection = Projection::new(map.grid().centre(MIDDLE).extend(0.0), Angles::TOP);
    let peeled = Cutaway { peels: true, ..Cutaway::default() };
    let seen = |map: &Map| opened(map, peeled, L1).pick(&projection, Point::ZERO).map(|(layer, _)| layer);
    map.paint(L1, [MIDDLE], &Paint::put(Plane::Terrain, "chasm"));
    assert_eq!(seen(&map), Some(L2));
    map.paint(L2, [MIDDLE], &Paint::put(Plane::State, "solid_rock"));
    assert_eq!(seen(&map), Some(L1));
}

#[test]
fn peeling_and_hiding_choose_the_layers() {
    let map = sample_map(Layout::OddR, Wrap::None);
    let whole = Cutaway::default();
    assert_eq!(opened(&map, whole, L2).layers, [TOP, L1, L2, L3]);
    assert_eq!(opened(&map, Cutaway { peels: true, ..whole }, L2).layers, [L2, L3]);
    assert_eq!(Model::new(&map, whole, L2, &["l1".into(), "l2".into()].into()).layers, [TOP, L2, L3]);
    let caves = opened(&map, Cutaway { hides_rock: true, ..whole }, L2);
    assert_eq!(caves.layers, [L1, L2, L3]);
    // The hall reaches three hexes from its middle, and its wall stands before the fourth.
    let reach = places(&caves, L1, 0)
        .iter()
        .map(|place| place.truncate().distance(map.grid().centre(MIDDLE)))
        .fold(0.0, f32::max);
    assert!((5.2..6.93).contains(&reach), "{reach}");
}

#[test]
fn a_shaft_joins_its_floor_to_the_one_above_however_far_apart_they_are() {
    let mut map = sample_map(Layout::OddR, Wrap::None);
    let at = Coord::new(9, 17);
    let is_drawn_between = |map: &Map| {
        let mut model = opened(map, Cutaway { gap: 30.0, peels: true, ..Cutaway::default() }, L1);
        model.layers.truncate(2);
        let between = map.grid().centre(at).extend(model.ground(L1).midpoint(model.ground(L2)));
        opacity(&model, Angles::SIDE, 0)(between) == 255
    };
    assert!(!is_drawn_between(&map));
    map.objects.add(Object::new(Class::Connection, "mine_shaft".into(), "l1".into(), at));
    assert!(is_drawn_between(&map));
}

#[test]
fn water_falls_to_a_spring_and_magma_rises_from_a_vent_only_if_there_is_some_above() {
    // The expected colour is blue or red, by its channel.
    let (water, magma) = (Some(2), Some(0));
    for (layer, extra, plane, above, expected) in [
        (L1, "spring", Plane::Extras, "river", water),
        (L1, "spring", Plane::Terrain, "lake", water),
        (L2, "spring", Plane::Terrain, "underground_river", water),
        (L2, "spring", Plane::Terrain, "cave_lake", water),
        (L1, "spring", Plane::Terrain, "ocean", None),
        (L1, "spring", Plane::Extras, "doline", None),
        (L2, "spring", Plane::Terrain, "magma", None),
        (L2, "sump", Plane::Terrain, "cave_lake", None),
        (L1, "magma_vent", Plane::Extras, "volcanic_crater", magma),
        (L2, "magma_vent", Plane::Extras, "magma_vent", magma),
        (L2, "magma_vent", Plane::Terrain, "magma", magma),
        (L2, "magma_vent", Plane::Terrain, "cave_lake", None),
    ] {
        let at = Coord::new(1, 1);
        let mut map = Map::new(Grid::new(3, 3, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
        for floor in [L1, L2] {
            map.paint(floor, [at], &Paint::put(Plane::State, "raw_cavern"));
        }
        map.paint(layer, [at], &Paint::put(Plane::Extras, extra));
        map.paint(layer.above().unwrap(), [at], &Paint::put(plane, above));
        let mut model = Model::whole(&map);
        let colour_between = |model: &Model, level| {
            let mesh = &meshes(model, layer, level, &mut TileCache::new(&map))[0];
            let [red, _, blue, _] = mesh.vertices.iter().find(|vertex| vertex.joins_above == 1)?.colour;
            Some(if red > blue { 0 } else { 2 })
        };
        assert_eq!([0, 1].map(|level| colour_between(&model, level)), [expected; 2], "{extra} under {above}");
        model.viewer = Some("stranger".into());
        assert_eq!(colour_between(&model, 0), None);
    }
}

#[test]
fn a_volcano_rises_over_its_range_and_a_doline_lies_below_its_plain() {
    let mut map = sample_map(Layout::OddR, Wrap::None);
    let crater = Coord::new(5, 4);
    map.paint(TOP, [crater], &Paint::put(Plane::Extras, "volcanic_crater"));
    map.paint(TOP, [MIDDLE], &Paint::put(Plane::Extras, "doline"));
    let (model, grid) = (Model::whole(&map), map.grid());
    let top = |at: Coord| model.top_of(TOP, grid.hex(at)).z;
    let highest =
        |ring| grid.coords().filter(|at| grid.distance(*at, crater) == ring).map(top).fold(0.0, f32::max);
    assert!([0, 1, 2, 3].map(highest).is_sorted_by(|inner, outer| inner > outer));
    assert!(grid.neighbours(MIDDLE).all(|at| top(at) > top(MIDDLE) + 0.25));
}

#[test]
fn a_viewer_sees_no_cave_that_they_have_not_found() {
    let map = sample_map(Layout::OddR, Wrap::None);
    let mut model = Model::whole(&map);
    model.viewer = Some("stranger".into());
    assert_eq!(model.top_of(L1, map.grid().hex(MIDDLE)).z, model.level(L1).top);
}

#[test]
fn the_patches_in_view_do_not_grow_with_the_map_and_are_coarser_far_away() {
    let in_view = |side, radius, angles| {
        let map = Map::new(Grid::new(side, side, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
        let middle = map.grid().centre(Coord::new(side / 2, side / 2)).extend(0.0);
        Patch::in_view(
            &Model::whole(&map),
            &Projection::new(middle, angles),
            Point::new(1500.0, 800.0),
            radius,
            400,
        )
    };
    let close = in_view(4096, 32.0, Angles::THREE_QUARTER);
    assert_eq!(close.len(), in_view(256, 32.0, Angles::THREE_QUARTER).len());
    assert!(close.iter().all(|patch| patch.level == 0));
    let far = in_view(4096, 0.2, Angles::THREE_QUARTER);
    assert!((4..=400).contains(&far.len()) && far.iter().all(|patch| patch.level > 3));
    let map = Map::new(Grid::new(512, 512, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
    let mut cut = Model::whole(&map);
    let on_cut = map.grid().centre(Coord::new(256, 256));
    cut.block = cut.block.cut_along(map.grid(), [on_cut, on_cut + Point::X], Point::Y);
    let behind_cut = Projection::new((on_cut - 150.0 * Point::Y).extend(-15.0), Angles::SIDE);
    let patches = Patch::in_view(&cut, &behind_cut, Point::new(1500.0, 800.0), 32.0, 400);
    let is_on_cut = |patch: &&Patch| patch.offsets()[1][1] >= 256;
    assert_eq!(patches.iter().filter(is_on_cut).map(|patch| patch.level).max(), Some(0));
    let edge_on = in_view(4096, 32.0, Angles::SIDE);
    assert!(
        edge_on.len() <= 400
            && edge_on.iter().any(|patch| patch.level == 0)
            && edge_on.iter().any(|patch| patch.level > 0)
    );
}
