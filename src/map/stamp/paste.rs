//! Putting a stamp down on a map: its ground, its custom planes and its objects.

use rustc_hash::FxHashMap;

use super::{PasteOptions, Stamp, StampParts};
use crate::grid::{ChunkCoord, Coord, Run};
use crate::id::Id;
use crate::map::links::Relinking;
use crate::map::{Cell, Class, Code, LayerIndex, Map, Object, Plane};
use crate::rules::FieldKind;

impl Stamp {
    /// Pairs each of the stamp's layers with the layer of `map` that it is pasted on. `chosen` is the layer that a
    /// stamp of one layer goes to.
    pub(super) fn targets(&self, map: &Map, chosen: LayerIndex) -> Vec<(LayerIndex, LayerIndex)> {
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
    pub(super) fn objects_for(&self, targets: &[(LayerIndex, LayerIndex)]) -> Vec<(LayerIndex, &Object)> {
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
                    if kind != FieldKind::Player {
                        return None;
                    }
                    let player = (options.owner)(&id.into());
                    if player == new_owner && *id != *object.owner { None } else { Some(player.to_id()) }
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
}
