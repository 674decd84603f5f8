//! Which meshes an edit makes stale.

use std::sync::Arc;

use super::source::Source;
use super::*;
use crate::editor::Editor;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Map, Paint, Plane};
use crate::rules::Rules;

#[test]
fn every_mesh_that_an_edit_changes_is_stale_and_few_others_are() {
    let editor = Editor::new(Rules::built_in(), None, Arc::new(|| ()));
    let source = |map: &Map| Source::of(&Model::whole(map), &LayerDrawing::bare(editor.context(), map, L1));
    let grid = Grid::new(64, 16, Layout::OddR, Wrap::X).unwrap();
    let mut before = Map::new(grid, &Rules::built_in());
    before.paint(L1, grid.coords().filter(|at| at.row == 8), &Paint::put(Plane::State, "raw_cavern"));
    before.paint(TOP, grid.coords().filter(|at| at.row == 8), &Paint::put(Plane::Terrain, "mountains"));
    before.paint(L1, [Coord::new(40, 8)], &Paint::put(Plane::Extras, "spring"));
    before.paint(L1, [Coord::new(24, 8)], &Paint::put(Plane::Terrain, "chasm"));
    // Each edit lies near the seam, near the edge of a patch, or in a column that joins two layers.
    for (layer, column, plane, value, most_stale) in [
        (L1, 1, Plane::Terrain, "lava_tube", 2),
        (L1, 30, Plane::State, "void", 6),
        (TOP, 62, Plane::Terrain, "ocean", 2),
        (TOP, 40, Plane::Terrain, "lake", 3),
        (L2, 24, Plane::State, "raw_cavern", 3),
    ] {
        let mut after = before.clone();
        after.paint(layer, [Coord::new(column, 8)], &Paint::put(plane, value));
        let (old, new) = (source(&before), source(&after));
        let parts = new.changes_since(&old);
        let (mut changed, mut stale) = (0, 0);
        for patch in [TOP, L1, L2].into_iter().flat_map(|layer| Patch::covering(&new.model, layer, 0)) {
            let is_stale = parts.iter().any(|part| part.touches(patch, &new.model));
            let has_changed = old.build(patch).0 != new.build(patch).0;
            assert!(is_stale || !has_changed, "{value}: {patch:?}");
            changed += usize::from(has_changed);
            stale += usize::from(is_stale);
        }
        assert!(changed >= 2 && stale <= most_stale, "{value}: {changed} changed, and {stale} are stale");
    }
}
