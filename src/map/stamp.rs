//! A piece of a map that can be pasted elsewhere: the clipboard, a stamp of the library, or a selection that is being
//! moved.
//!
//! A stamp holds a cheap copy of the whole map that it came from, with the layers and hexes that it covers. Its shape
//! is in axial offsets from its origin, so the shape is the same wherever it is pasted, even if it was copied across
//! a seam.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::links::{Relinking, hexes_of, moved_item};
use super::{
    Cell, Class, Code, Content, LayerIndex, Map, Object, ObjectSet, Plane, PlaneValue, UnknownLayer,
};
use crate::grid::{
    Centroid, ChunkCoord, Coord, Grid, GridError, Hex, HexSet, HexTransform, MAX_MAP_SIDE, Point, Run, Wrap,
};
use crate::id::{Id, PlayerId};
use crate::rules::{Field, FieldKind};
use crate::value::Value;

/// The map properties that give a stored stamp's layers and shape. Without them, the stamp is all of the map.
const LAYERS_PROPERTY: &str = "stamp_layers";
const SHAPE_PROPERTY: &str = "stamp_shape";
/// With the value "no", a stamp puts down only its objects.
const GROUND_PROPERTY: &str = "stamp_ground";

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

    /// Pairs each of the stamp's layers with the layer of `map` that it is pasted on. `chosen` is the layer that a
    /// stamp of one layer goes to.
    fn targets(&self, map: &Map, chosen: LayerIndex) -> Vec<(LayerIndex, LayerIndex)> {
        let target = |layer: LayerIndex| {
            let kind = &self.source.layers[layer].kind;
            let follows =
                self.layers.len() == 1 && (map.layers[chosen].kind.realm == kind.realm || !self.has_ground);
            if follows { Some(chosen) } else { map.layer_index(&kind.id) }
        };
        self.layers.iter().filter_map(|layer| Some((*layer, target(*layer)?))).collect()
    }

    /// Calls `land` with each part of `run` that is still a run when it is pasted, and with the hex where that part
    /// then starts. Most runs stay whole unless the stamp is turned.
    fn for_each_pasted_run(&self, run: Run, options: &PasteOptions<'_>, land: &mut impl FnMut(Run, Coord)) {
        const MIN_RUN_LENGTH: u32 = 8;
        let place = |step: u32| (options.place)(self.offset(run.at(step)));
        if run.length < MIN_RUN_LENGTH || options.unfiltered.is_some() {
            for step in 0..run.length {
                if let Some(to) = place(step) {
                    land(Run { start: run.at(step), length: 1 }, to);
                }
            }
            return;
        }
        // Pasting keeps distances, so if the first three hexes and the last fall in line, all the others do.
        let is_in_line = |start: &Coord| {
            [1, 2, run.length - 1]
                .into_iter()
                .all(|step| place(step) == Some(Run { start: *start, ..run }.at(step)))
        };
        if let Some(start) = place(0).filter(is_in_line) {
            land(run, start);
        } else {
            for half in run.split(run.length / 2) {
                self.for_each_pasted_run(half, options, land);
            }
        }
    }

    /// The cell of `map`'s table for a cell of the stamp, with its new owners.
    #[cold]
    fn translate_cell(
        &self,
        cell: Cell,
        map: &mut Map,
        layer: LayerIndex,
        options: &PasteOptions<'_>,
    ) -> Cell {
        let mut content = self.source.kind(cell).content.clone();
        content[Plane::Owner] = (options.owner)(&self.source.kind(cell).owner).to_id();
        let finders: Vec<_> =
            content[Plane::Discovered].members().map(|id| (options.owner)(&id.into())).collect();
        content[Plane::Discovered] = Id::set(finders.iter().map(|finder| finder.as_str()));
        map.intern(layer, content)
    }

    /// Pastes the hexes of one layer, and removes the objects that they land on.
    fn paste_ground(&self, map: &mut Map, (from, to): (LayerIndex, LayerIndex), options: &PasteOptions<'_>) {
        const UNKNOWN: Cell = Cell(u32::MAX);
        const TRANSPARENT: Cell = Cell(u32::MAX - 1);
        let layer = &self.source.layers[from];
        let mut known = vec![UNKNOWN; self.source.kinds().len()];
        let has_transparent_rock = options.rock_is_transparent && layer.is_underground();
        if has_transparent_rock {
            known[layer.blank.index()] = TRANSPARENT;
        }
        let mut new = vec![layer.blank; self.source.grid.width() as usize];
        let mut underneath = new.clone();
        // For each row of chunks that the stamp reaches, the sorted columns that have objects.
        let mut occupied = FxHashMap::<u32, Vec<Coord>>::default();
        let mut buried = Vec::new();
        let mut land = |run: Run, start: Coord| {
            let new = &mut new[..run.length as usize];
            layer.look_up_run(run.start, &known, new);
            // Cells that have not been met before are translated in a loop of their own, so that the main loop needs no
            // branch.
            if new.iter().fold(false, |any, cell| any | (*cell == UNKNOWN)) {
                for (at, new) in run.coords().zip(&mut *new).filter(|(_, new)| **new == UNKNOWN) {
                    let old = layer.cell(at);
                    if known[old.index()] == UNKNOWN {
                        known[old.index()] = self.translate_cell(old, map, to, options);
                    }
                    *new = known[old.index()];
                }
            }
            let y = ChunkCoord::of(start).y;
            let occupied = occupied.entry(y).or_insert_with(|| map.objects.columns_in_chunk_row(map.grid, y));
            let end = Run { start, ..run }.at(run.length);
            let under =
                occupied[occupied.partition_point(|at| *at < start)..].iter().take_while(|at| **at < end);
            buried.extend(under.filter(|at| new[(at.column - start.column) as usize] != TRANSPARENT));
            if has_transparent_rock {
                let underneath = &mut underneath[..new.len()];
                map.layers[to].read_run(start, underneath);
                for (new, under) in new.iter_mut().zip(underneath) {
                    *new = if *new == TRANSPARENT { *under } else { *new };
                }
            }
            map.layers[to].set_run(start, new);
        };
        for run in &self.runs {
            self.for_each_pasted_run(*run, options, &mut land);
        }
        // Labels stay when the ground under them is replaced.
        for at in buried {
            map.remove_objects_but(to, at, |object| object.class == Class::Label);
        }
    }

    /// Pastes the custom planes of one layer. A hex that the stamp has left unpainted erases the one under it, unless
    /// it is transparent rock.
    fn paste_custom_planes(
        &self,
        map: &mut Map,
        (from, to): (LayerIndex, LayerIndex),
        options: &PasteOptions<'_>,
    ) {
        let layer = &self.source.layers[from];
        let underneath = map.layers[to].custom_planes.clone();
        let has_transparent_rock = options.rock_is_transparent && layer.is_underground();
        for id in layer.custom_planes.ids_with(&underneath) {
            let source = layer.custom_planes.get(id);
            map.edit_custom_plane(to, id, |plane| {
                let mut codes = Vec::new();
                let mut land = |run: Run, start: Coord| {
                    codes.resize(run.length as usize, Code::UNPAINTED);
                    plane.read_run(start, &mut codes);
                    for (at, code) in run.coords().zip(&mut codes) {
                        let value = source.and_then(|source| source.value(at));
                        if value.is_some() || !(has_transparent_rock && layer.cell(at) == layer.blank) {
                            *code = plane.encode(value.as_ref());
                        }
                    }
                    plane.set_run(start, &codes);
                };
                for run in &self.runs {
                    self.for_each_pasted_run(*run, options, &mut land);
                }
            });
        }
    }

    /// Each object that is pasted on `targets`, with the layer that it then stands on.
    fn objects_for(&self, targets: &[(LayerIndex, LayerIndex)]) -> Vec<(LayerIndex, &Object)> {
        let mut objects = Vec::new();
        for &(from, to) in targets {
            for object in self.objects().filter(|object| self.source.touches(object, from)) {
                // A connection touches two layers, but is pasted only once: with its upper layer, if the stamp includes
                // that layer.
                let comes_down = object.layer != *self.source.layers[from].id();
                let taken_above = comes_down && targets.iter().any(|(other, _)| other.below() == from);
                let layer = if comes_down { to.above() } else { Some(to) };
                objects.extend(layer.filter(|_| !taken_above).map(|layer| (layer, &**object)));
            }
        }
        objects
    }

    /// Every layer of `map` that the stamp changes or leads down to, when it is put on the layer `chosen`.
    pub fn layers_reached(&self, map: &Map, chosen: LayerIndex) -> Vec<LayerIndex> {
        let targets = self.targets(map, chosen);
        let mut layers: Vec<_> = targets.iter().map(|(_, to)| *to).collect();
        for (layer, _) in
            self.objects_for(&targets).into_iter().filter(|(_, object)| object.class == Class::Connection)
        {
            layers.push(layer);
            layers.extend(map.layer_below(layer));
        }
        layers
    }

    /// What the stamp puts on `map` when it is put on the layer `chosen`.
    pub fn parts(&self, map: &Map, chosen: LayerIndex) -> StampParts {
        let targets = self.targets(map, chosen);
        let cells_of = |layer: LayerIndex| {
            self.runs
                .iter()
                .flat_map(|run| run.coords())
                .map(|at| self.source.layers[layer].cell(at).index())
                .collect()
        };
        let placed = |(layer, object): (LayerIndex, &Object)| {
            (
                layer,
                self.offset(object.at),
                Object { layer: map.layers[layer].id().clone(), ..object.clone() },
            )
        };
        let mut custom_planes = Vec::new();
        for (from, to) in targets.iter().filter(|_| self.has_ground) {
            for (id, plane) in self.source.layers[*from].custom_planes.iter() {
                let values = self.runs.iter().flat_map(|run| run.coords()).map(|at| plane.value(at));
                custom_planes.push((*to, id.clone(), values.collect()));
            }
        }
        StampParts {
            source_grid: self.source.grid,
            custom_planes,
            offsets: self.offsets().collect(),
            contents: self.source.kinds().iter().map(|kind| kind.content.clone()).collect(),
            layers: targets
                .iter()
                .filter(|_| self.has_ground)
                .map(|(from, to)| (*to, cells_of(*from)))
                .collect(),
            objects: self.objects_for(&targets).into_iter().map(placed).collect(),
        }
    }

    pub fn paste(&self, map: &mut Map, options: &PasteOptions<'_>) {
        let mut targets = self.targets(map, options.layer);
        targets.retain(|(_, target)| (options.may_change)(*target));
        if self.has_ground {
            for &target in &targets {
                self.paste_ground(map, target, options);
                self.paste_custom_planes(map, target, options);
            }
        }
        let mut objects = Vec::new();
        for (layer, object) in self.objects_for(&targets) {
            if let Some(at) = (options.place)(self.offset(object.at)) {
                let layer = map.layers[layer].id().clone();
                let mut copy = Object { at, layer, owner: (options.owner)(&object.owner), ..object.clone() };
                let hex = |hex| options.unfiltered.unwrap_or(options.place)(self.linked_offset(object, hex)?);
                let new_owner = copy.owner.clone();
                // If the whole stamp is given to one player, a field that names another player, such as an enemy, must
                // not come to name the object's new owner.
                let reference = |kind, id: &Id| {
                    let player = (kind == FieldKind::Player).then(|| (options.owner)(&id.into()))?;
                    (player != new_owner || *id == *object.owner).then(|| player.to_id())
                };
                copy.relink(&map.rules, Relinking { hex: &hex, reference: &reference });
                objects.push(copy);
            }
        }
        objects.retain(|new| {
            new.class != Class::Label || map.objects.at(new.at).iter().all(|old| **old != *new)
        });
        map.add_objects(objects);
    }

    /// A map that is just large enough for the stamp, and from which [`Stamp::from_map`] gives it back.
    pub fn to_map(&self) -> Result<Map, GridError> {
        let (source, layout) = (&self.source, self.source.grid.layout());
        // The hexes that the objects' fields hold may lie outside the stamp's shape.
        let mut linked = Vec::new();
        for (_, object) in self.objects_for(&self.targets(source, self.layers[0])) {
            for (field, item) in object.holder().items(&source.rules, &object.properties) {
                linked.extend(
                    hexes_of(field, item).into_iter().filter_map(|at| self.linked_offset(object, at)),
                );
            }
        }
        let points = || self.offsets().chain(linked.iter().copied()).map(|offset| layout.centre(offset));
        let [low, high] = [points().fold(Point::MAX, Point::min), points().fold(Point::MIN, Point::max)];
        let sides = ((high - low) / layout.spacing()).ceil().as_uvec2() + 3;
        let grid = Grid::new(sides.x.min(MAX_MAP_SIDE), sides.y.min(MAX_MAP_SIDE), layout, Wrap::None)?;
        let origin = layout.hex_at(layout.spacing() - low + 0.01);
        let place = |offset| grid.coord(origin + offset);
        let mut map = Map::with_layers(grid, &source.rules, source.layers.iter().map(|layer| layer.id()));
        let owner = PlayerId::clone;
        self.paste(
            &mut map,
            &PasteOptions {
                layer: self.layers[0],
                place: &place,
                unfiltered: None,
                owner: &owner,
                may_change: &|_| true,
                rock_is_transparent: false,
            },
        );

        let mut shape = vec![vec![b'-'; grid.width() as usize]; grid.height() as usize];
        for at in self.offsets().filter_map(place) {
            shape[at.row as usize][at.column as usize] = b'x';
        }
        let layers: Vec<_> = self.layers.iter().map(|layer| source.layers[*layer].id().as_str()).collect();
        let metadata = map.metadata_mut();
        metadata.name.clone_from(&self.name);
        metadata.players.clone_from(&source.metadata.players);
        if !self.has_ground {
            metadata.properties.insert(GROUND_PROPERTY.into(), "no".into());
        }
        metadata.properties.insert(LAYERS_PROPERTY.into(), layers.join(" ").into());
        metadata
            .properties
            .insert(SHAPE_PROPERTY.into(), String::from_utf8_lossy(&shape.join(&b' ')).as_ref().into());
        Ok(map)
    }

    pub fn from_map(map: &Map) -> Result<Self, StampError> {
        let (grid, properties) = (map.grid, &map.metadata.properties);
        let layers = match properties.get(LAYERS_PROPERTY) {
            Some(ids) => Id::set(Id::new(&ids.text()).members())
                .members()
                .map(|id| map.require_layer(&id.into()))
                .collect::<Result<_, _>>()?,
            None => map.layer_indices().collect(),
        };
        let shape = properties.get(SHAPE_PROPERTY).map(|shape| shape.text());
        let rows: Option<Vec<_>> =
            shape.as_ref().map(|shape| shape.split_whitespace().map(str::as_bytes).collect());
        if rows.as_ref().is_some_and(|rows| {
            rows.len() != grid.height() as usize || rows.iter().any(|row| row.len() != grid.width() as usize)
        }) {
            return Err(StampError::WrongShape { width: grid.width(), height: grid.height() });
        }
        let is_in =
            |at: &Coord| rows.as_ref().is_none_or(|rows| rows[at.row as usize][at.column as usize] != b'-');
        let stamp = Self::copy_from(map, layers, &HexSet::of(grid, grid.coords().filter(is_in)))
            .ok_or(StampError::Empty)?;
        let has_ground = properties.get(GROUND_PROPERTY).is_none_or(|value| *value != "no");
        Ok(Self { name: map.metadata.name.clone(), has_ground, ..stamp })
    }

    /// The map and the layer to draw as the stamp's thumbnail. The highest underground layer is preferred.
    pub fn picture(&self) -> (&Map, LayerIndex) {
        let caves = self.layers.iter().filter(|layer| self.source.layers[**layer].is_underground());
        (&self.source, *caves.min().unwrap_or(&self.layers[0]))
    }
}
