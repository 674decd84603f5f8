//! One layer while it is being generated.
//!
//! A draft keeps its cells in one flat vector, and has its own table of hex kinds, so that several layers can be
//! generated in parallel. Its flags and its counts follow its cells as long as cells are changed only by
//! [`LayerDraft::set`]. A draft knows nothing of symmetry or of fixed hexes: `PassContext` takes care of both.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::causes::Causes;
use super::generated_regions;
use super::layer_changes::LayerChanges;
use super::notes::{GrowthStage, Note};
use super::recipe::schedule::PassPosition;
use super::sampling::{SiteValues, share_of};
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Cell, Content, HexKind, LayerIndex, Map, Object, Paint, Plane, Player, Region};
use crate::rules::{LayerKind, Rules};
use crate::survey::misplaced_id;

bitflags::bitflags! {
    /// The properties of a hex that passes ask about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct HexFlags: u16 {
        const ROCK = 1;
        const HOLLOW = 1 << 1;
        const PASSABLE = 1 << 2;
        /// The hex has the layer's default ground, with at most some ore in it.
        const BARE = 1 << 3;
        const WATER = 1 << 4;
        const HOT = 1 << 5;
        /// The hex has a terrain that a bridge can cross, with or without the bridge.
        const RIVER = 1 << 6;
        /// The hex's biome allows no water.
        const DRY = 1 << 7;
        /// The hex is hills or mountains.
        const HIGH = 1 << 8;

        /// The hex is outside the scope, and must not change.
        const FIXED = 1 << 9;
        /// Nothing is placed on the hex, because it is at the map's edge or the symmetry gives it no partner.
        const RIM = 1 << 10;
        /// Only a passage may go through the hex, because it is far from the user's sketch or is a protected wall.
        const PASSAGES_ONLY = 1 << 11;
        /// The hex is rock that gives a pattern its shape, and is dug last.
        const FIRM = 1 << 12;
        /// The hex must stay walkable.
        const ANCHOR = 1 << 13;
        /// The hex is in a sealed pocket or in the pocket's wall.
        const SEALED = 1 << 14;
        /// An object stands on the hex.
        const OCCUPIED = 1 << 15;
    }
}

impl HexFlags {
    /// The flags that [`LayerDraft::mark`] sets. All others follow from the hex's content.
    const MARKS: Self = Self::OUT_OF_BOUNDS
        .union(Self::PASSAGES_ONLY)
        .union(Self::FIRM)
        .union(Self::ANCHOR)
        .union(Self::OCCUPIED);
    pub const LIQUID: Self = Self::WATER.union(Self::HOT).union(Self::RIVER);
    /// The flags of hexes on which no pass places anything.
    pub const OUT_OF_BOUNDS: Self = Self::FIXED.union(Self::RIM).union(Self::SEALED);

    fn of(hex: &HexKind, map: &Map, layer: LayerIndex) -> Self {
        let rules = map.rules();
        let default_terrain = &map.layer(layer).kind.terrain;
        let terrain = hex.terrain.map(|terrain| &rules.terrains[terrain]);
        let state = &hex.content[Plane::State];
        let is_raw = state.is_none() || *state == rules.siege.dug_state;
        let has_default_ground =
            terrain.is_some_and(|terrain| terrain.id == *default_terrain || terrain.in_rock);
        let hill_bonus = rules.generator.hill_defence_bonus;

        let mut flags = Self::empty();
        flags.set(Self::ROCK, hex.state.is_some() && !hex.undermined && !hex.void);
        flags.set(Self::HOLLOW, hex.hollow);
        flags.set(Self::PASSABLE, hex.passable);
        flags.set(Self::BARE, is_raw && has_default_ground);
        flags.set(Self::WATER, hex.water);
        flags.set(Self::HOT, terrain.is_some_and(|terrain| terrain.heat > 0));
        flags.set(Self::RIVER, hex.hollow && terrain.is_some_and(|terrain| !terrain.crossed_by.is_none()));
        flags.set(
            Self::DRY,
            rules.biomes.find(hex.content[Plane::Biome].as_str()).is_some_and(|biome| biome.dry),
        );
        flags.set(Self::HIGH, terrain.is_some_and(|terrain| terrain.defence_bonus >= hill_bonus));
        flags
    }

    pub fn is_tube(self) -> bool {
        self.contains(Self::HOT | Self::PASSABLE | Self::HOLLOW)
    }

    /// Whether the flags are those of a river or of a lava tube.
    pub fn is_channel(self) -> bool {
        self.contains(Self::RIVER) || self.is_tube()
    }

    /// The flags that no hex on or beside a hex with these flags may have.
    pub fn incompatible(self) -> Self {
        let mut incompatible = Self::empty();
        if self.contains(Self::WATER) {
            incompatible |= Self::HOT | Self::DRY;
        }
        if self.contains(Self::HOT) {
            incompatible |= Self::WATER;
        }
        incompatible
    }
}

/// A paint, with a cache of its result for each cell. A brush must not be used on more than one draft.
pub(super) struct Brush {
    paint: Paint,
    results: Vec<Option<Cell>>,
}

impl Brush {
    pub fn new(plane: Plane, id: &Id) -> Self {
        Self { paint: Paint::Put(plane, id.clone()), results: Vec::new() }
    }
}

/// The part of a layer to which masks have confined its caves. `cave_area` keeps it up to date.
pub(super) struct CaveArea {
    pub is_inside: Vec<bool>,
    /// The share of the area that is to be hollow.
    pub share: f64,
    /// The draft's `hollow_target` and `max_water` for the whole layer.
    pub layer_target: usize,
    pub layer_max_water: usize,
}

/// What the passes need to know of the sketch that the surface has grown from. `land_sketch` makes it.
pub(super) struct LandSketch {
    /// Each hex's height above the sea, if any water was sketched.
    pub heights: Option<SiteValues>,
    /// Whether any hills or mountains were sketched.
    pub has_ranges: bool,
    /// How many hexes a shore may move, which grows with the map.
    pub reach: f32,
}

pub(super) struct LayerDraft {
    /// A copy of the map that interns this draft's kinds of hex, and holds its custom planes. Its own cells are not kept
    /// up to date.
    pub kind_table: Map,
    pub index: LayerIndex,
    pub cells: Vec<Cell>,
    flags: Vec<HexFlags>,
    flags_by_cell: Vec<HexFlags>,
    pub hollow_count: usize,
    pub water_count: usize,
    /// The number of hexes that may be generated.
    pub free_count: usize,
    /// The number of hexes that should be hollow in the end.
    pub hollow_target: usize,
    /// How many of the fixed hexes are hollow, and how many are water.
    pub fixed_hollow: usize,
    pub fixed_water: usize,
    /// The greatest number of hexes that may be water underground.
    pub max_water: usize,
    /// The field that gave the layer its shape: the rock's weakness underground, and the height above the sea on the
    /// surface. It is empty until `Caverns` or `Seas` has run.
    pub shape_field: SiteValues,
    /// The usual width of the layer's passages, which `Caverns` sets.
    pub passage_width: f64,
    /// The part of the layer that has caves, if every `Caverns` pass has had a mask.
    pub cave_area: Option<CaveArea>,
    /// Each hex's nearness to the user's sketch, if the caves grow from one.
    pub sketch: Option<SiteValues>,
    /// The sketch of a surface that has grown from one.
    pub land_sketch: Option<LandSketch>,
    /// What the layer's passes have noted for later passes and for the layers beside it.
    pub causes: Causes,
    /// The lower ends of the connections from the layer above.
    pub entrances: Vec<Site>,
    /// The objects that passes have added.
    pub objects: Vec<Object>,
    /// The players that passes have added.
    pub players: Vec<Player>,
    /// The players as scripts have changed them.
    pub changed_players: Vec<Player>,
    /// The regions that passes have added.
    pub regions: Vec<Region>,
    /// The sites that stamps cover.
    pub stamped: FxHashSet<Site>,
    /// Each plant that grew by what lay near it: its site, and its position among the ruleset's extras.
    pub plants_with_neighbours: Vec<(Site, usize)>,
    /// Whether a general pass has changed hexes since the last repair.
    pub is_repainted: bool,
    /// The sites on which general passes have put objects.
    pub guarded: FxHashSet<Site>,
    /// What this layer's passes have left for other layers.
    pub handovers: BTreeMap<(PassPosition, LayerIndex), LayerChanges>,
    /// Whether the caves may have come apart, or changed their size, since the last repair.
    pub needs_joining: bool,
    /// Whether some cave may lack the entrances that it should have.
    pub needs_linking: bool,
    /// The kind of connection that `Links` has placed. It is none until that pass has run.
    pub link_kind: Id,
    /// Where `Links` allows entrances, if it has a mask.
    pub link_mask: Option<Vec<bool>>,
    /// Whether any pass has asked for a repair.
    pub was_reshaped: bool,
    /// What scripts have printed.
    pub printed: Vec<String>,
    /// How many times a hex has been given other content.
    pub change_count: usize,
    /// How many of those changes were to a plane that a mod adds.
    pub custom_change_count: usize,
    pub notes: Vec<Note>,
    /// How near each extra of a mod came to growing on this layer, by its position in the ruleset.
    pub growth: BTreeMap<usize, GrowthStage>,
}

impl LayerDraft {
    pub fn read(map: &Map, layer: LayerIndex) -> Self {
        let grid = map.grid();
        let mut cells = vec![Cell::default(); grid.area()];
        for (row, cells) in (0..).zip(cells.chunks_mut(grid.width() as usize)) {
            map.layer(layer).read_row(row, cells);
        }
        let flags_by_cell: Vec<_> = map.kinds().iter().map(|kind| HexFlags::of(kind, map, layer)).collect();
        let flags: Vec<_> = cells.iter().map(|cell| flags_by_cell[cell.index()]).collect();
        let count = |wanted| flags.iter().filter(|flags| flags.contains(wanted)).count();
        Self {
            kind_table: map.clone(),
            index: layer,
            hollow_count: count(HexFlags::HOLLOW),
            water_count: count(HexFlags::WATER),
            cells,
            flags,
            flags_by_cell,
            free_count: 0,
            hollow_target: 0,
            fixed_hollow: 0,
            fixed_water: 0,
            max_water: 0,
            shape_field: SiteValues::new(),
            passage_width: 1.0,
            cave_area: None,
            sketch: None,
            land_sketch: None,
            causes: Causes::default(),
            entrances: Vec::new(),
            objects: Vec::new(),
            players: Vec::new(),
            changed_players: Vec::new(),
            regions: Vec::new(),
            stamped: FxHashSet::default(),
            plants_with_neighbours: Vec::new(),
            is_repainted: false,
            guarded: FxHashSet::default(),
            handovers: BTreeMap::new(),
            needs_joining: false,
            needs_linking: false,
            link_kind: Id::NONE,
            link_mask: None,
            was_reshaped: false,
            printed: Vec::new(),
            change_count: 0,
            custom_change_count: 0,
            notes: Vec::new(),
            growth: BTreeMap::new(),
        }
    }

    pub fn id(&self) -> &Id {
        self.kind_table.layer(self.index).id()
    }

    /// The ruleset's definition of this layer.
    pub fn layer_kind(&self) -> &LayerKind {
        &self.kind_table.layer(self.index).kind
    }

    pub fn is_underground(&self) -> bool {
        self.kind_table.layer(self.index).is_underground()
    }

    pub fn blank(&self) -> Cell {
        self.kind_table.layer(self.index).blank()
    }

    pub fn hex(&self, site: Site) -> &HexKind {
        self.kind_table.kind(self.cells[site])
    }

    /// The objects that stand on this layer: those of the map that stay, and those that passes have added.
    pub fn objects_on_layer(&self) -> impl Iterator<Item = &Object> {
        let all = self.kind_table.objects.iter().map(AsRef::as_ref).chain(&self.objects);
        all.filter(|object| object.layer == *self.id())
    }

    /// The map's players and those that this layer's passes have added, with the changes of its scripts.
    pub fn all_players(&self) -> Vec<Player> {
        let players = self.kind_table.metadata().players.iter().chain(&self.players);
        let latest = |player: &Player| {
            self.changed_players.iter().rfind(|changed| changed.id == player.id).unwrap_or(player).clone()
        };
        players.map(latest).collect()
    }

    /// The number of hexes that should be hollow in the end, without those that stay.
    pub fn new_hollow_target(&self) -> usize {
        self.hollow_target.saturating_sub(self.fixed_hollow)
    }

    /// The layer's count of hollow hexes once the part that is being generated has `share` of its target.
    pub fn hollow_limit(&self, share: f64) -> usize {
        self.fixed_hollow + share_of(self.new_hollow_target(), share)
    }

    /// The sites that have `extra`, in reading order.
    pub fn sites_with_extra(&self, extra: &Id) -> Vec<Site> {
        self.sites_of_kind(|kind| kind.has_extra(extra))
    }

    /// The sites that have any of `extras`, in reading order.
    pub fn sites_with_any_extra(&self, extras: &[Id]) -> Vec<Site> {
        self.sites_of_kind(|kind| extras.iter().any(|extra| kind.has_extra(extra)))
    }

    /// The sites whose kind of hex passes `test`, in reading order.
    pub fn sites_of_kind(&self, test: impl Fn(&HexKind) -> bool) -> Vec<Site> {
        let by_cell: Vec<_> = self.kind_table.kinds().iter().map(|kind| test(kind)).collect();
        if !by_cell.contains(&true) {
            return Vec::new();
        }
        (0..self.cells.len()).filter(|site| by_cell[self.cells[*site].index()]).collect()
    }

    /// Whether the hex is rock or bare floor that a pass may give any shape.
    #[inline]
    pub fn is_unclaimed(&self, site: Site) -> bool {
        let claims = HexFlags::OUT_OF_BOUNDS | HexFlags::PASSAGES_ONLY | HexFlags::ANCHOR | HexFlags::FIRM;
        self.is(site, HexFlags::ROCK | HexFlags::BARE, claims)
    }

    /// Whether a stamp must keep off the hex: it is out of bounds, or in another stamp, a river, a lava tube or a barrier
    /// that a pass has painted.
    pub fn bars_stamps(&self, site: Site) -> bool {
        self.has(site, HexFlags::OUT_OF_BOUNDS)
            || self.flags(site).is_channel()
            || self.is(site, HexFlags::ANCHOR, HexFlags::PASSABLE)
            || self.stamped.contains(&site)
    }

    pub fn flags(&self, site: Site) -> HexFlags {
        self.flags[site]
    }

    /// The flags that follow from a cell's content.
    pub fn flags_of_cell(&self, cell: Cell) -> HexFlags {
        self.flags_by_cell[cell.index()]
    }

    /// Asks for a repair, after hexes have been dug, filled or blocked without regard to the caves.
    pub fn mark_reshaped(&mut self) {
        self.was_reshaped = true;
        self.needs_joining = true;
        self.needs_linking = true;
    }

    /// Whether the hex has any of `flags`.
    #[inline]
    pub fn has(&self, site: Site, flags: HexFlags) -> bool {
        self.flags[site].intersects(flags)
    }

    /// Whether the hex has any of `wanted`, and none of `unwanted`.
    #[inline]
    pub fn is(&self, site: Site, wanted: HexFlags, unwanted: HexFlags) -> bool {
        self.has(site, wanted) & !self.has(site, unwanted)
    }

    /// Adds flags that stay when the hex's content changes.
    pub fn mark(&mut self, site: Site, marks: HexFlags) {
        self.flags[site] |= marks;
    }

    pub fn unmark(&mut self, site: Site, marks: HexFlags) {
        self.flags[site].remove(marks);
    }

    pub fn set(&mut self, site: Site, cell: Cell) {
        let old = self.flags[site];
        let new = self.flags_by_cell[cell.index()];
        let updated =
            |count: usize, flag| count + usize::from(new.contains(flag)) - usize::from(old.contains(flag));
        self.hollow_count = updated(self.hollow_count, HexFlags::HOLLOW);
        self.water_count = updated(self.water_count, HexFlags::WATER);
        self.change_count += usize::from(self.cells[site] != cell);
        self.cells[site] = cell;
        self.flags[site] = (old & HexFlags::MARKS) | new;
    }

    /// The cell that `brush` would turn a hex into. The hex itself does not change.
    #[inline]
    pub fn painted(&mut self, site: Site, brush: &mut Brush) -> Cell {
        let cell = self.cells[site];
        match brush.results.get(cell.index()) {
            Some(Some(result)) => *result,
            Some(None) | None => self.paint_and_cache(cell, brush),
        }
    }

    #[cold]
    fn paint_and_cache(&mut self, cell: Cell, brush: &mut Brush) -> Cell {
        let result = self.cell_after(cell, &brush.paint);
        brush.results.resize(self.flags_by_cell.len(), None);
        brush.results[cell.index()] = Some(result);
        result
    }

    fn add_flags_of_new_cells(&mut self) {
        for kind in &self.kind_table.kinds()[self.flags_by_cell.len()..] {
            self.flags_by_cell.push(HexFlags::of(kind, &self.kind_table, self.index));
        }
    }

    pub fn cell_after(&mut self, cell: Cell, paint: &Paint) -> Cell {
        let result = self.kind_table.painted(self.index, cell, paint);
        self.add_flags_of_new_cells();
        result
    }

    pub fn cell_of(&mut self, content: Content) -> Cell {
        let cell = self.kind_table.intern(self.index, content);
        self.add_flags_of_new_cells();
        cell
    }

    /// The cell without the ids that do not belong on it, and those ids.
    pub fn without_misplaced(&mut self, mut cell: Cell) -> (Cell, Vec<(Plane, Id)>) {
        let mut removed = Vec::new();
        while let Some(misplaced) =
            misplaced_id(self.kind_table.kind(cell), self.layer_kind(), self.kind_table.rules())
            && !removed.contains(&misplaced)
        {
            cell = self.cell_after(cell, &Paint::Remove(misplaced.0, misplaced.1.clone()));
            removed.push(misplaced);
        }
        (cell, removed)
    }

    /// The flags that a blank hex would have after `brush` has painted it.
    pub fn flags_of(&self, brush: &Brush) -> HexFlags {
        let mut table = self.kind_table.clone();
        let cell = table.painted(self.index, self.blank(), &brush.paint);
        HexFlags::of(table.kind(cell), &table, self.index)
    }

    /// Replaces the layer in `map` by `cells`, which are cells of this draft.
    pub fn write_cells(&self, cells: &[Cell], map: &mut Map) {
        let mut cells_in_map = vec![None; self.kind_table.kinds().len()];
        let mut row_in_map = vec![Cell::default(); map.grid().width() as usize];
        for (row, cells) in (0..).zip(cells.chunks(row_in_map.len())) {
            for (cell, in_map) in cells.iter().zip(&mut row_in_map) {
                let intern = || map.intern(self.index, self.kind_table.kind(*cell).content.clone());
                *in_map = *cells_in_map[cell.index()].get_or_insert_with(intern);
            }
            map.set_row(self.index, row, &row_in_map);
        }
    }

    /// Replaces the layer in `map`, and adds the new objects, players and regions. `map` must have the same layers as the
    /// map that the draft was read from.
    pub fn copy_to(&self, map: &mut Map) {
        self.write_cells(&self.cells, map);
        map.layer_mut(self.index).custom_planes = self.kind_table.layer(self.index).custom_planes.clone();
        if !self.players.is_empty() || !self.changed_players.is_empty() {
            map.metadata_mut().players = self.all_players();
        }
        map.add_objects(self.objects.clone());
        generated_regions::add(map, self.id(), self.regions.clone());
    }
}

/// Whether a kind of hex has an extra that gives water, as a river on the surface does.
pub(super) fn has_stream(kind: &HexKind, rules: &Rules) -> bool {
    rules.extras.iter().any(|extra| extra.gives_water && kind.has_extra(&extra.id))
}
