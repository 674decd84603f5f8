//! A map: a stack of layers on one grid, with players and objects.
//!
//! A hex is stored as a [`Cell`], which is an index into the map's table of every [`Content`] that it has held. Cells
//! lie in copy-on-write chunks, so a map is cheap to copy. A copy serves as a preview's sandbox, a background job's
//! snapshot and an undo step.
//!
//! A map is made with the surface among its layers, which are stacked in the order of its ruleset. The table only
//! grows, so a cell means the same in every later copy of the map that gave it, and nothing in any other map.

mod breaches;
mod cell_chunk;
mod change_of_rules;
mod city;
mod custom_planes;
mod difference;
mod edge_continuation;
mod edit;
mod hex_content;
mod known_ids;
mod label_look;
mod layer;
mod layer_index;
mod links;
mod long_list;
mod merge;
mod object_edits;
mod object_set;
mod objects;
mod paint;
mod plane;
mod players;
mod records;
mod regions;
mod reshape;
mod scenario;
mod stacks;
mod stamp;
#[cfg(test)]
mod tests;
mod visibility;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use custom_planes::{
    Code, CustomPlane, CustomPlanes, Decimal, DeclaredPlane, PlaneStyle, PlaneValue, PlaneValueError,
    UnreadableValue,
};
#[cfg(test)]
pub(crate) use custom_planes::{map_with_planes, plane_value, rules_with_planes};
pub(crate) use difference::{Change, Difference, LayerHex};
pub(crate) use edit::Edit;
use hex_content::ContentTable;
pub(crate) use hex_content::{Cell, Content, EXCAVATED, HexKind};
pub(crate) use label_look::{LabelLook, LabelStyle, LookChange};
pub(crate) use layer::{Layer, Legend, NATURAL_ORIGIN};
#[cfg(test)]
pub(crate) use layer_index::standard_layers;
pub(crate) use layer_index::{LayerIndex, LayerRange};
pub(crate) use links::{Relinking, Targets, generated_id, hexes_of, moved_item};
pub(crate) use merge::checked_merge;
#[cfg(test)]
pub(crate) use merge::merge;
pub(crate) use object_set::ObjectSet;
pub(crate) use objects::{Class, Controller, FULL_HP, Object, Objects, Player, Region};
pub(crate) use paint::Paint;
pub(crate) use plane::Plane;
pub(crate) use records::{Holder, PropertyChange, Record};
pub(crate) use reshape::Reshape;
pub(crate) use scenario::*;
pub(crate) use stamp::{PasteOptions, Stamp, StampParts};

use crate::grid::{Chunks, Coord, Grid};
use crate::id::Id;
use crate::rules::{Rules, SURFACE};
use crate::text::{Comments, UnknownName};
pub(crate) use crate::value::{Properties, Value};

/// What a map was generated from.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Generated {
    /// The generator's version. Another version may make another world from the same seed.
    pub version: u32,
    pub seed: u64,
    /// The whole recipe, as the text of a `.recipe.ron`.
    pub recipe: String,
}

/// The parts of a map that have no one position on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Metadata {
    pub name: String,
    pub author: String,
    pub description: String,
    pub players: Vec<Player>,
    pub regions: Vec<Region>,
    pub scenario: Scenario,
    pub generated: Option<Generated>,
    /// The mods that the map needs, in order. A file stores their paths relative to itself, and an open map has full
    /// paths.
    pub mods: Vec<PathBuf>,
    pub properties: Properties,
    /// The types that properties had in Tiled, by the property's key, where the value alone does not show the type.
    pub property_types: Properties,
}

impl Metadata {
    /// Whether there is a scenario, or a player with a team, a controller or a stock.
    pub fn has_scenario_data(&self) -> bool {
        !self.scenario.is_empty() || self.players.iter().any(Player::has_scenario_data)
    }
}

/// The id of a layer that the map lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map has no layer {id:?}; it has {}", known.join(", "))]
pub(crate) struct UnknownLayer {
    pub id: Id,
    known: Vec<String>,
}

/// A stack of layers on one grid. A layer is addressed by its [`LayerIndex`].
#[derive(Clone, Debug)]
pub(crate) struct Map {
    rules: Arc<Rules>,
    grid: Grid,
    table: Arc<ContentTable>,
    layers: Vec<Layer>,
    metadata: Arc<Metadata>,
    pub objects: Objects,
    /// The comments of the file that the map was read from.
    pub comments: Comments,
}

impl Map {
    /// A blank map with the ruleset's standard layers.
    pub fn new(grid: Grid, rules: &Arc<Rules>) -> Self {
        Self::with_layers(
            grid,
            rules,
            rules.layers.iter().filter(|layer| layer.standard).map(|layer| &layer.id),
        )
    }

    /// A blank map with the surface and `layers`, stacked by the ruleset. A layer that the ruleset lacks goes under
    /// the one that is given before it.
    pub fn with_layers<'a>(grid: Grid, rules: &Arc<Rules>, layers: impl IntoIterator<Item = &'a Id>) -> Self {
        let mut map = Self {
            rules: Arc::clone(rules),
            grid,
            table: Arc::default(),
            layers: Vec::new(),
            metadata: Arc::default(),
            objects: Objects::new(grid),
            comments: Comments::default(),
        };
        let mut below_last = LayerIndex::TOP;
        for id in layers.into_iter().cloned().chain([Id::new(SURFACE)]) {
            let index = match rules.layers.find(id.as_str()) {
                Some(_) => map.add_layer(&id),
                None => map.insert_layer(below_last, &id),
            };
            below_last = index.below();
        }
        map
    }

    /// A map with the same grid, layers and table, and nothing on it.
    pub fn blank_copy(&self) -> Self {
        let mut blank = Self { metadata: Arc::default(), objects: Objects::new(self.grid), ..self.clone() };
        for layer in &mut blank.layers {
            layer.cells = Chunks::new(self.grid);
            layer.custom_planes = CustomPlanes::default();
        }
        blank
    }

    /// Takes back every change since this map was copied from `original`. The table keeps what it has gained, so that
    /// making the same changes again is quick.
    pub fn revert_to(&mut self, original: &Self) {
        self.layers.clone_from(&original.layers);
        self.metadata = Arc::clone(&original.metadata);
        self.objects = original.objects.clone();
    }

    /// Adds a blank layer where the ruleset stacks it, unless the map has it already, and returns its index. A layer
    /// that the ruleset lacks goes at the bottom.
    pub fn add_layer(&mut self, id: &Id) -> LayerIndex {
        if let Some(index) = self.layer_index(id) {
            return index;
        }
        let rank = |id: &Id| self.rules.layers.position(id.as_str());
        let next_below = rank(id)
            .and_then(|own_rank| self.layers.iter().position(|layer| rank(layer.id()) > Some(own_rank)));
        self.insert_layer(LayerIndex::new(next_below.unwrap_or(self.layers.len())), id)
    }

    fn insert_layer(&mut self, index: LayerIndex, id: &Id) -> LayerIndex {
        self.layers.insert(index.get(), Layer::new(id, self.grid, &self.rules));
        self.layers[index].blank = self.intern(index, Content::default());
        index
    }

    /// Makes a layer blank, and removes the objects that touch it.
    pub fn clear_layer(&mut self, layer: LayerIndex) {
        self.layers[layer].cells = Chunks::new(self.grid);
        self.layers[layer].custom_planes = CustomPlanes::default();
        let touching: Vec<_> =
            self.objects.iter().filter(|object| self.touches(object, layer)).cloned().collect();
        for object in touching {
            self.objects.remove(&object);
        }
    }

    /// Removes a layer with its objects and regions. Connections to it go too, and are never retargeted.
    pub fn remove_layer(&mut self, layer: LayerIndex) {
        self.clear_layer(layer);
        let removed = self.layers.remove(layer.get());
        self.metadata_mut().regions.retain(|region| region.layer != *removed.id());
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    pub fn metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.metadata)
    }

    /// Whether any property of anything on the map has a value that is not a plain text.
    pub fn has_typed_values(&self) -> bool {
        let is_typed = |properties: &Properties| properties.values().any(|value| !value.is_text());
        let Metadata { properties, players, regions, .. } = &*self.metadata;
        is_typed(properties)
            || self.layers.iter().any(|layer| is_typed(&layer.properties))
            || players.iter().any(|player| is_typed(&player.properties))
            || regions.iter().any(|region| is_typed(&region.properties))
            || self.objects.iter().any(|object| is_typed(&object.properties))
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layer at `index`, which the map must have.
    #[inline]
    pub fn layer(&self, index: LayerIndex) -> &Layer {
        &self.layers[index]
    }

    /// The layer at `index`, or `None` below the bottom of the stack.
    pub fn get_layer(&self, index: LayerIndex) -> Option<&Layer> {
        self.layers.get(index.get())
    }

    pub fn has_layer(&self, index: LayerIndex) -> bool {
        index.get() < self.layers.len()
    }

    /// The next layer down, or `None` for the bottom layer.
    pub fn layer_below(&self, index: LayerIndex) -> Option<LayerIndex> {
        Some(index.below()).filter(|below| self.has_layer(*below))
    }

    pub fn bottom_layer(&self) -> LayerIndex {
        LayerIndex::new(self.layers.len() - 1)
    }

    /// The index of every layer, from the top down.
    pub fn layer_indices(&self) -> LayerRange {
        LayerIndex::TOP.until(LayerIndex::new(self.layers.len()))
    }

    /// The index of every layer that is lower than `index`, from the top down.
    #[cfg(test)]
    pub fn layers_under(&self, index: LayerIndex) -> LayerRange {
        index.below().until(LayerIndex::new(self.layers.len()))
    }

    /// Every layer with its index, from the top down.
    pub fn indexed_layers(&self) -> impl DoubleEndedIterator<Item = (LayerIndex, &Layer)> + Clone {
        self.layer_indices().zip(&self.layers)
    }

    pub fn layer_mut(&mut self, layer: LayerIndex) -> &mut Layer {
        &mut self.layers[layer]
    }

    pub fn layer_index(&self, id: &Id) -> Option<LayerIndex> {
        self.layers.iter().position(|layer| layer.id() == id).map(LayerIndex::new)
    }

    /// The index of the layer `id`, or an error that lists those that there are.
    pub fn require_layer(&self, id: &Id) -> Result<LayerIndex, UnknownLayer> {
        self.layer_index(id).ok_or_else(|| UnknownLayer {
            id: id.clone(),
            known: self.layers.iter().map(|layer| layer.id().to_string()).collect(),
        })
    }

    pub fn surface(&self) -> LayerIndex {
        self.layers.iter().position(|layer| *layer.id() == SURFACE).map_or(LayerIndex::TOP, LayerIndex::new)
    }

    /// The layers that can collapse, from the top down.
    pub fn floors(&self) -> impl Iterator<Item = LayerIndex> {
        self.layer_indices().filter(|layer| self.layers[*layer].kind.floor)
    }

    /// The ruleset's first floor, if the map has it. A void hex on that floor is a breach.
    pub fn top_floor(&self) -> Option<LayerIndex> {
        self.layer_index(&self.rules.floors().next()?.id)
    }

    /// Every combination of values that a hex of this map has had, by [`Cell::index`].
    pub fn kinds(&self) -> &[Arc<HexKind>] {
        &self.table.kinds
    }

    #[inline]
    pub fn kind(&self, cell: Cell) -> &HexKind {
        &self.table.kinds[cell.index()]
    }

    #[inline]
    pub fn hex(&self, layer: LayerIndex, at: Coord) -> &HexKind {
        self.kind(self.layers[layer].cell(at))
    }

    /// The cell for `content` on `layer`, with the layer's defaults filled in.
    pub fn intern(&mut self, layer: LayerIndex, content: Content) -> Cell {
        let content = self.layers[layer].normalise(content, &self.rules);
        ContentTable::intern(&mut self.table, content, &self.rules)
    }

    pub fn set_cell(&mut self, layer: LayerIndex, at: Coord, cell: Cell) {
        self.layers[layer].set_cell(at, cell);
    }

    /// Changes what some hexes hold, with none of a brush's side effects.
    pub fn rewrite(
        &mut self,
        layer: LayerIndex,
        hexes: impl IntoIterator<Item = Coord>,
        change: impl Fn(&mut Content),
    ) {
        self.remap(layer, hexes, |map, cell| {
            let mut content = map.kind(cell).content.clone();
            change(&mut content);
            map.intern(layer, content)
        });
    }

    /// Replaces the cell of each of `hexes` by its `successor`, which is called once for each different cell.
    fn remap(
        &mut self,
        layer: LayerIndex,
        hexes: impl IntoIterator<Item = Coord>,
        successor: impl Fn(&mut Self, Cell) -> Cell,
    ) {
        let mut results = rustc_hash::FxHashMap::default();
        let mut last = None;
        // Hexes that follow each other along a row are written together.
        let mut run = Vec::new();
        let mut start = Coord::default();
        for at in hexes {
            if at != Coord::new(start.column + run.len() as u32, start.row) {
                self.layers[layer].set_run(start, &run);
                run.clear();
                start = at;
            }
            let before = self.layers[layer].cell(at);
            let after = match last {
                Some((last_before, after)) if last_before == before => after,
                Some(_) | None => *results.entry(before).or_insert_with(|| successor(self, before)),
            };
            last = Some((before, after));
            run.push(after);
        }
        self.layers[layer].set_run(start, &run);
    }

    /// Writes a whole row. `cells` is as long as the map is wide.
    pub fn set_row(&mut self, layer: LayerIndex, row: u32, cells: &[Cell]) {
        self.layers[layer].set_run(Coord::new(0, row), cells);
    }

    /// How many hexes of `layer` hold each of [`Map::kinds`].
    pub fn count_kinds(&self, layer: LayerIndex) -> Vec<usize> {
        // Neighbouring hexes are mostly of one kind. Each kind has four counters that are used in turn, so that the
        // processor need not wait for the previous addition.
        let mut counts = vec![[0_u32; 4]; self.kinds().len()];
        let mut cells = vec![Cell::default(); self.grid.width() as usize];
        for row in 0..self.grid.height() {
            self.layers[layer].read_row(row, &mut cells);
            for (column, cell) in cells.iter().enumerate() {
                counts[cell.index()][column % 4] += 1;
            }
        }
        counts.iter().map(|parts| parts.iter().sum::<u32>() as usize).collect()
    }

    /// The kinds of hex that a layer has, each with its number of hexes.
    pub fn kinds_on(&self, layer: LayerIndex) -> impl Iterator<Item = (&Arc<HexKind>, usize)> + Clone {
        self.kinds().iter().zip(self.count_kinds(layer)).filter(|(_, hexes)| *hexes > 0)
    }

    /// Whether `object` stands on `layer`, or is a connection that comes down to it.
    pub fn touches(&self, object: &Object, layer: LayerIndex) -> bool {
        let stands_on = |layer: LayerIndex| *self.layers[layer].id() == object.layer;
        stands_on(layer) || object.class == Class::Connection && layer.above().is_some_and(stands_on)
    }

    /// The name of the ground at a hex: its terrain, or its state where it is underground and not hollow.
    pub fn ground_name(&self, layer: LayerIndex, at: Coord) -> String {
        let hex = self.hex(layer, at);
        let plane =
            if self.layers[layer].is_underground() && !hex.hollow { Plane::State } else { Plane::Terrain };
        plane.name(&self.rules, hex.content[plane].as_str())
    }

    pub fn require_region(&self, id: &Id) -> Result<&Region, UnknownName> {
        let mut regions = self.metadata.regions.iter();
        let known = regions.clone().map(|region| region.id.as_str());
        regions.find(|region| region.id == *id).ok_or_else(|| UnknownName::new("region", id.as_str(), known))
    }

    /// The unit or the city with this id.
    pub fn require_object(&self, class: Class, id: &Id) -> Result<&Arc<Object>, UnknownName> {
        let of_class = || self.objects.iter().filter(move |object| object.class == class);
        of_class().find(|object| object.id == *id).ok_or_else(|| {
            let known = of_class().map(|object| object.id.as_str());
            UnknownName::new(&class.name().to_lowercase(), id.as_str(), known)
        })
    }
}
