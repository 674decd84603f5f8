//! Compares a picture of each layer of the Full Stack example with its snapshot in `tests/snapshots`.
//!
//! The pictures come from the CPU painter, so this test needs no graphics driver. It is not in `art`, which may not read
//! a map's file. `UPDATE_SNAPSHOTS=1 cargo test snapshot` accepts new pictures.

use egui_kittest::{SnapshotResults, try_image_snapshot};
use image::RgbaImage;

use crate::art::{Scene, ShowThrough, TileCache, paint};
use crate::file::parse_map;
use crate::rules::Rules;
use crate::text::Syntax;

/// This size is large enough for the hexes to show their art, and not only their colours.
const SIZE: [usize; 2] = [490, 320];

#[test]
fn the_art_of_each_layer_matches_its_snapshot() {
    let rules = Rules::built_in();
    let map = parse_map(include_str!("../../../maps/full-stack.map.ron"), Syntax::Ron, &rules).unwrap();
    assert_eq!(map.layers().len(), rules.layers.iter().count(), "the example has every layer");
    let mut art = TileCache::new(&map);
    let mut results = SnapshotResults::new();
    for (index, layer) in map.indexed_layers() {
        let scene = Scene::new(&map, index, ShowThrough::NONE);
        let pixels = paint(&scene, &mut art, SIZE);
        let picture = RgbaImage::from_raw(SIZE[0] as u32, SIZE[1] as u32, pixels).unwrap();
        results.add(try_image_snapshot(&picture, format!("art_{}", layer.id())));
    }
    results.unwrap();
}
