//! A piece of a map that can be pasted elsewhere: the clipboard, a stamp of the library, or a selection that is being
//! moved.
//!
//! A stamp holds a cheap copy of the whole map that it came from, with the layers and hexes that it covers. Its shape
//! is in axial offsets from its origin, so the shape is the same wherever it is pasted, even if it was copied across
//! a seam.

mod paste;
mod stored;

use std::sync::Arc;

use stored::SHAPE_PROPERTY;

use super::links::{hexes_of, moved_item};
use super::{Code, Content, LayerIndex, Map, Object, ObjectSet, PlaneValue, UnknownLayer};
use crate::grid::{Centroid, Coord, Grid, Hex, HexSet, HexTransform, Run};
use crate::id::{Id, PlayerId};
use crate::rules::Field;
use crate::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub name: String,
    /// Whether pasting the stamp writes its hexes, and not only its objects.
    pub has_ground: bool,
    source: Map,
    layers: Vec<LayerIndex>,
    hexes: HexSet,
    /// The same hexes as `hexes`, as runs along rows. No run crosses the column of `start`.
    runs: Vec<Run>,
    /// Where the shape begins on a map that wraps. The hexes before that column or row belong past the seam.
    start: Coord,
    /// The hex of the source that is nearest the stamp's middle.
    pub origin: Hex,
    /// The exact middle of the stamp's hexes.
    centroid: Centroid,
}

/// Why a map is not a stamp.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StampError {
    #[error(transparent)]
    UnknownLayer(#[from] UnknownLayer),
    #[error("the stamp's property `{SHAPE_PROPERTY}` must have {height} words of {width} letters")]
    WrongShape { width: u32, height: u32 },
    #[error("the stamp holds no hex")]
    Empty,
}

/// How a stamp is put down.
pub(crate) struct PasteOptions<'a> {
    /// The layer that a stamp of one layer goes to, if the two are in the same realm or the stamp has no ground.
    pub layer: LayerIndex,
    /// Gives the hex of the map for each offset from the stamp's origin, or `None` to leave that hex out.
    pub place: &'a dyn Fn(Hex) -> Option<Coord>,
    /// `place` without its filter, if a filter makes `place` leave out hexes in the middle of the map.
    pub unfiltered: Option<&'a dyn Fn(Hex) -> Option<Coord>>,
    /// Gives the new owner for each old one.
    pub owner: &'a dyn Fn(&PlayerId) -> PlayerId,
    pub may_change: &'a dyn Fn(LayerIndex) -> bool,
    /// Whether the stamp's untouched rock leaves the hexes under it as they are.
    pub rock_is_transparent: bool,
}

/// A stamp taken apart, for code that puts it down in a way of its own.
#[derive(Default)]
pub(crate) struct StampParts {
    /// The offset of each of the stamp's hexes from its origin.
    pub offsets: Vec<Hex>,
    pub contents: Vec<Content>,
    /// Each layer of the map that gets ground, with a position in `contents` for each offset.
    pub layers: Vec<(LayerIndex, Vec<usize>)>,
    /// Each custom plane that the stamp has on a layer of the map, with its value for each offset.
    pub custom_planes: Vec<(LayerIndex, Id, Vec<Option<PlaneValue>>)>,
    /// Each object, with the layer of the map that it goes on, and its offset.
    pub objects: Vec<(LayerIndex, Hex, Object)>,
    /// The grid that the hexes in the objects' fields are on.
    pub source_grid: Grid,
}

/// Where a shape begins on an axis that wraps: after its widest gap, which may be the one over the seam.
fn start_after_gap(used: &[bool], wraps: bool) -> u32 {
    let lines: Vec<_> = (0..used.len()).filter(|line| wraps && used[*line]).collect();
    let over_the_seam = lines.first().zip(lines.last()).map(|(first, last)| (first + used.len() - last, 0));
    let gaps = lines.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).chain(over_the_seam);
    gaps.max_by_key(|(width, _)| *width).map_or(0, |(_, start)| start as u32)
}

/// The position of a hex in a shape that begins at `start`. A hex before `start` belongs past the seam.
fn unwrapped(grid: Grid, start: Coord, at: Coord) -> Hex {
    let past = |place: u32, start: u32, side: u32| if place < start { place + side } else { place };
    grid.hex(Coord::new(past(at.column, start.column, grid.width()), past(at.row, start.row, grid.height())))
}

impl Stamp {
    /// Copies `hexes` of `layers`. The result is `None` if either is empty.
    pub fn copy_from(map: &Map, layers: Vec<LayerIndex>, hexes: &HexSet) -> Option<Self> {
        if layers.is_empty() {
            return None;
        }
        let grid = map.grid;
        let runs: Vec<_> = hexes.runs().collect();
        let mut columns = vec![false; grid.width() as usize];
        let mut rows = vec![false; grid.height() as usize];
        for Run { start, length } in &runs {
            columns[start.column as usize..][..*length as usize].fill(true);
            rows[start.row as usize] = true;
        }
        let start =
            Coord::new(start_after_gap(&columns, grid.wrap().x()), start_after_gap(&rows, grid.wrap().y()));
        let cut = |run: Run| run.split(start.column.saturating_sub(run.start.column).min(run.length));
        let runs = runs.into_iter().flat_map(cut).filter(|run| run.length > 0).collect();
        let centroid = Centroid::of(hexes.iter().map(|at| unwrapped(grid, start, at)))?;
        let origin = centroid.nearest_hex(grid.layout());
        Some(Self {
            name: String::new(),
            has_ground: true,
            source: map.clone(),
            layers,
            hexes: hexes.clone(),
            runs,
            start,
            origin,
            centroid,
        })
    }

    /// Where the origin must go for the stamp to stay in place under `turn`.
    ///
    /// The turned shape gets the same middle hex as the old one. Turns and flips that add up to nothing therefore
    /// bring every hex back, even where the exact middle lies between hexes. `frame` is the turn of the stamp's copy
    /// of a symmetry, which makes all copies choose matching middle hexes.
    pub fn origin_after(&self, turn: HexTransform, frame: HexTransform) -> Hex {
        let layout = self.source.grid.layout();
        let middle = |centroid: Centroid| frame.apply(centroid.turned(frame.inverse()).nearest_hex(layout));
        middle(self.centroid) + turn.apply(self.origin) - middle(self.centroid.turned(turn))
    }

    /// The axial offset of one of the stamp's hexes from its origin.
    fn offset(&self, at: Coord) -> Hex {
        unwrapped(self.source.grid, self.start, at) - self.origin
    }

    /// Some objects of `map`, without the ground that they stand on.
    pub fn of_objects(map: &Map, objects: &ObjectSet) -> Option<Self> {
        let mut source = map.blank_copy();
        source.metadata_mut().players.clone_from(&map.metadata.players);
        source.objects.replace(&[], objects);
        let is_used =
            |layer: &LayerIndex| objects.iter().any(|object| object.layer == *map.layers[*layer].id());
        let hexes = HexSet::of(map.grid, objects.iter().map(|object| object.at));
        let stamp = Self::copy_from(&source, map.layer_indices().filter(is_used).collect(), &hexes)?;
        Some(Self { name: objects.title(map), has_ground: false, ..stamp })
    }

    pub fn offsets(&self) -> impl Iterator<Item = Hex> {
        self.runs.iter().flat_map(|run| run.coords()).map(|at| self.offset(at))
    }

    pub fn hex_count(&self) -> usize {
        self.hexes.len()
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The ids of the custom planes that are painted on the stamp's layers in the source map. An id may occur more than
    /// once.
    pub fn custom_plane_ids(&self) -> impl Iterator<Item = &Id> {
        self.layers.iter().flat_map(|layer| self.source.layers[*layer].custom_planes.iter()).map(|(id, _)| id)
    }

    /// Clears the hexes that the stamp was copied from, with their objects.
    pub fn cut_from(&self, map: &mut Map) {
        for &layer in &self.layers {
            let blank = vec![map.layers[layer].blank; map.grid.width() as usize];
            for run in &self.runs {
                map.layers[layer].set_run(run.start, &blank[..run.length as usize]);
            }
            map.edit_each_custom_plane(layer, |plane| {
                plane.fill_runs(self.runs.iter().copied(), Code::UNPAINTED);
            });
            for object in self.objects() {
                map.remove_objects(layer, object.at);
            }
        }
    }

    /// The objects that stand in the stamp's columns, on any layer.
    fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        let near = self.hexes.chunks().flat_map(|(place, _)| self.source.objects.in_chunk(place));
        near.filter(|object| self.hexes.contains(object.at))
    }

    /// Moves the regions that lie wholly within the stamp.
    pub fn carry_regions(&self, map: &mut Map, place: &dyn Fn(Hex) -> Option<Coord>) {
        let has_layer = |id: &Id| {
            if id.is_none() {
                self.layers.len() > 1
            } else {
                self.layers.iter().any(|layer| self.source.layers[*layer].id() == id)
            }
        };
        for (index, region) in self.source.metadata.regions.iter().enumerate() {
            if has_layer(&region.layer) && region.hexes.iter().all(|at| self.hexes.contains(*at)) {
                map.metadata_mut().regions[index].hexes =
                    region.hexes.iter().filter_map(|at| place(self.offset(*at))).collect();
            }
        }
    }

    /// The offset of a hex that a field of one of the stamp's objects holds, unless that hex is off the source.
    fn linked_offset(&self, object: &Object, hex: Coord) -> Option<Hex> {
        let grid = self.source.grid;
        grid.contains(hex)
            .then(|| self.offset(object.at) + grid.nearest_copy(object.at, hex) - grid.hex(object.at))
    }

    /// Moves a hex or a path that lies wholly within the stamp, and whose holder is on `layer`. Gives `None` for any
    /// other item of a field. A holder on no one layer counts as being on the surface.
    pub fn carry_link(
        &self,
        (layer, field, item): (&Id, &Field, &Value),
        place: &dyn Fn(Hex) -> Option<Coord>,
    ) -> Option<Value> {
        let layer = self.source.layer_index(layer).unwrap_or(self.source.surface());
        let hexes = hexes_of(field, item);
        let is_inside = |at: &Coord| self.source.grid.contains(*at) && self.hexes.contains(*at);
        if hexes.is_empty() || !self.layers.contains(&layer) || !hexes.iter().all(is_inside) {
            return None;
        }
        moved_item(field, item, |at| place(self.offset(at)))
    }

    /// The map and the layer to draw as the stamp's thumbnail. The highest underground layer is preferred.
    pub fn picture(&self) -> (&Map, LayerIndex) {
        let caves = self.layers.iter().filter(|layer| self.source.layers[**layer].is_underground());
        (&self.source, *caves.min().unwrap_or(&self.layers[0]))
    }
}
