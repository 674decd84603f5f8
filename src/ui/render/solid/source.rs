//! What the meshes of a 3D view are built from, and which of them a change to it makes stale.

use crate::art::{Scene, ShowThrough, TileCache, TileList};
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Symmetry};
use crate::map::LayerIndex;
use crate::rules::Opening;
use crate::solid::{self, Mesh, Model, Patch};
use crate::ui::render::LayerDrawing;
use crate::ui::render::layer_drawing::{DrawingOptions, OwnedLayerDrawing};

/// Past this many changed chunks it is quicker to build all that is in view than to compare them.
const MAX_CHANGES: usize = 64;

#[derive(Clone)]
pub(super) struct Source {
    pub model: Model,
    /// The current layer, which is the only one with an overlay and a selection.
    current: OwnedLayerDrawing,
}

/// Hexes whose meshes must be built again.
pub(super) struct StalePart {
    /// This is `None` if every layer is stale.
    layer: Option<LayerIndex>,
    /// The first and the last hex of a block that has changed, or `None` for all hexes.
    block: Option<[Coord; 2]>,
    /// How many hexes past the block the change may show.
    reach: u32,
}

impl StalePart {
    const EVERYTHING: Self = Self { layer: None, block: None, reach: 0 };

    pub fn touches(&self, patch: Patch, model: &Model) -> bool {
        // A corner is shaped by its three hexes, and a coarse patch reads two steps past its edge.
        let reach = self.reach as i32 + 2 * patch.step();
        let grid = model.map.grid();
        let [first, last] = patch.offsets();
        let overlaps = |axis: usize, low: u32, high: u32, side: u32| {
            let (start, length) = (first[axis] - reach, last[axis] - first[axis] + 2 * reach);
            // The change may lie any number of seams away. On a map that does not wrap this only builds a few more.
            let ahead = (high as i32 - start).rem_euclid(side as i32);
            ahead <= length + (high - low) as i32
        };
        self.layer.is_none_or(|layer| layer == patch.layer)
            && self.block.is_none_or(|[low, high]| {
                overlaps(0, low.column, high.column, grid.width())
                    && overlaps(1, low.row, high.row, grid.height())
            })
    }
}

impl Source {
    pub fn of(model: &Model, drawing: &LayerDrawing<'_>) -> Self {
        Self { model: model.clone(), current: OwnedLayerDrawing::of(drawing) }
    }

    fn options(&self, layer: LayerIndex) -> DrawingOptions {
        let current = DrawingOptions { through: ShowThrough::NONE, ..self.current.options.clone() };
        if layer == current.layer {
            return current;
        }
        DrawingOptions {
            layer,
            overlay: None,
            plane: None,
            networks: None,
            field: None,
            heatmap: None,
            symmetry: Symmetry::Off,
            ..current
        }
    }

    /// Builds a patch, whose tiles are numbered by the list that comes with it.
    pub fn build(&self, patch: Patch) -> (Mesh, TileList) {
        let selection = (patch.layer == self.current.options.layer).then_some(&self.current.selection);
        let drawing =
            LayerDrawing { options: self.options(patch.layer), selection, ..self.current.drawing() };
        let mut tiles = TileCache::new(&self.model.map);
        let mesh = drawing.with_scene(|scene| solid::build(&self.model, patch, scene, &mut tiles));
        (mesh, tiles.into_list())
    }

    /// Whether a mesh of `old` can stand in until it has been built again.
    pub fn has_shape_of(&self, old: &Self) -> bool {
        let (map, old) = (&self.model.map, &old.model.map);
        map.grid() == old.grid()
            && map.layers().iter().map(|layer| layer.id()).eq(old.layers().iter().map(|layer| layer.id()))
    }

    pub fn changes_since(&self, old: &Self) -> Vec<StalePart> {
        let (map, old_map) = (&self.model.map, &old.model.map);
        let looks_the_same = self.model.hides_rock == old.model.hides_rock
            && map.metadata().players == old_map.metadata().players;
        let changes =
            map.changed_chunks(old_map).filter(|changes| looks_the_same && changes.len() <= MAX_CHANGES);
        let Some(changes) = changes else { return vec![StalePart::EVERYTHING] };
        let mut stale = Vec::new();
        for change in changes {
            let changed: Vec<Coord> = map.changed_hexes(old_map, change).collect();
            let scene = Scene::new(map, change.layer.unwrap_or(map.surface()), ShowThrough::NONE);
            let mut part =
                StalePart { layer: change.layer, block: None, reach: scene.reach_of_change(&changed) };
            for at in changed {
                part.block = Some(at.grow_block(part.block.unwrap_or([at; 2])));
                // A fallen floor and a city's descent show on the other layers too, and so may any hex in a column that has
                // an opening or a chasm.
                let is_void = |layer| map.hex(layer, at).void || old_map.hex(layer, at).void;
                let is_open = |layer| {
                    let hex = map.hex(layer, at);
                    hex.chasm || hex.opening != Opening::Closed
                };
                part.layer.take_if(|layer| {
                    is_void(*layer) || !map.objects.at(at).is_empty() || map.layer_indices().any(is_open)
                });
            }
            if part.block.is_some() {
                stale.push(part);
            }
        }
        let (current, old_current) = (self.current.options.layer, old.current.options.layer);
        let has_selection = !self.current.selection.is_empty() || !old.current.selection.is_empty();
        for layer in map.layer_indices() {
            let takes_or_loses_selection = has_selection && (layer == current) != (layer == old_current);
            if takes_or_loses_selection || self.options(layer) != old.options(layer) {
                stale.push(StalePart { layer: Some(layer), ..StalePart::EVERYTHING });
            }
        }
        let reselected = self.current.selection.changed_chunks(&old.current.selection);
        let block = |chunk: &ChunkCoord| {
            let first = chunk.origin();
            [first, Coord::new(first.column + CHUNK_SIDE - 1, first.row + CHUNK_SIDE - 1)]
        };
        if reselected.len() > MAX_CHANGES {
            stale.push(StalePart { layer: Some(current), ..StalePart::EVERYTHING });
        } else {
            stale.extend(reselected.iter().map(|chunk| StalePart {
                layer: Some(current),
                block: Some(block(chunk)),
                reach: 0,
            }));
        }
        stale
    }
}
