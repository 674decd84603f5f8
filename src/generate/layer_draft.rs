//! One layer while it is being made: flat, and with a table of its own, so that layers can be made side by side.

use std::collections::BTreeMap;

use super::notes::{GrowthStage, Note};
use super::sampling::SiteValues;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Cell, HexKind, LayerIndex, Map, Object, Paint, Plane, Player};

bitflags::bitflags! {
    /// What passes ask about a hex.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct HexFlags: u16 {
        const ROCK = 1;
        const HOLLOW = 1 << 1;
        const PASSABLE = 1 << 2;
        /// It has the layer's usual ground, with at most some ore in it.
        const BARE = 1 << 3;
        const WATER = 1 << 4;
        const HOT = 1 << 5;
        /// A bridge would cross it, or does.
        const RIVER = 1 << 6;
        /// Its biome has no water.
        const DRY = 1 << 7;
        /// Hills or mountains.
        const HIGH = 1 << 8;

        /// It is not to be generated.
        const FIXED = 1 << 9;
        /// Nothing is made here: at the map's rim, or where a symmetry gives no partner.
        const RIM = 1 << 10;
        /// Far from the sketch, so that only a passage may come through.
        const FAR_FROM_SKETCH = 1 << 11;
        /// Rock that gives a pattern its shape, and is dug last.
        const FIRM = 1 << 12;
        /// It must stay walkable.
        const ANCHOR = 1 << 13;
        /// In a sealed pocket, or its wall.
        const SEALED = 1 << 14;
        /// An object stands on it.
        const OCCUPIED = 1 << 15;
    }
}

impl HexFlags {
    /// Those that are given to a hex, and do not follow from what it holds.
    const MARKS: Self = Self::from_bits_retain(!(Self::FIXED.bits() - 1));
    pub const OUT_OF_BOUNDS: Self = Self::FIXED.union(Self::RIM).union(Self::SEALED);

    fn of(hex: &HexKind, map: &Map, layer: LayerIndex) -> Self {
        let (rules, kind) = (map.rules(), &map.layer(layer).kind);
        let terrain = hex.terrain.map(|terrain| &rules.terrains[terrain]);
        let is_raw =
            hex.content[Plane::State].is_none() || hex.content[Plane::State] == rules.siege.dug_state;
        let flags = [
            (Self::ROCK, hex.state.is_some() && !hex.undermined && !hex.void),
            (Self::HOLLOW, hex.hollow),
            (Self::PASSABLE, hex.passable),
            (Self::BARE, is_raw && terrain.is_some_and(|it| it.id == kind.terrain || it.in_rock)),
            (Self::WATER, hex.water),
            (Self::HOT, terrain.is_some_and(|it| it.heat > 0)),
            (Self::RIVER, hex.hollow && terrain.is_some_and(|it| !it.crossed_by.is_none())),
            (Self::DRY, rules.biomes.find(hex.content[Plane::Biome].as_str()).is_some_and(|it| it.dry)),
            (Self::HIGH, terrain.is_some_and(|it| it.defence_bonus >= rules.generator.hill_defence_bonus)),
        ];
        flags.into_iter().filter(|(_, holds)| *holds).map(|(it, _)| it).collect()
    }
}

/// A paint, with what it has made of each cell so far.
pub(super) struct Brush {
    paint: Paint,
    results: Vec<Option<Cell>>,
}

impl Brush {
    pub fn new(plane: Plane, id: &Id) -> Self {
        Self { paint: Paint::Put(plane, id.clone()), results: Vec::new() }
    }
}

pub(super) struct LayerDraft {
    /// Only its table and its rules are used.
    pub kind_table: Map,
    pub index: LayerIndex,
    pub cells: Vec<Cell>,
    flags: Vec<HexFlags>,
    flags_by_cell: Vec<HexFlags>,
    /// How many hexes are hollow, and how many water.
    pub hollow_count: usize,
    pub water_count: usize,
    /// How many hexes may be generated.
    pub free_count: usize,
    /// How many are to be hollow in the end, and may be water.
    pub hollow_target: usize,
    pub max_water: usize,
    /// How much each hex wants to be hollow or, on the surface, dry. Empty until a pass has said.
    pub shape_field: SiteValues,
    /// How near each hex is to the sketch that is being grown, if one is.
    pub sketch: Option<SiteValues>,
    /// The lower ends of the connections from above.
    pub entrances: Vec<Site>,
    pub objects: Vec<Object>,
    pub players: Vec<Player>,
    /// How many times a hex has been given other content.
    pub change_count: usize,
    pub notes: Vec<Note>,
    /// How near the extras of mods came to growing here, by their places in the ruleset.
    pub growth: BTreeMap<usize, GrowthStage>,
}

impl LayerDraft {
    pub fn read(map: &Map, layer: LayerIndex) -> Self {
        let grid = map.grid();
        let mut cells = vec![Cell::default(); grid.area()];
        (0..)
            .zip(cells.chunks_mut(grid.width() as usize))
            .for_each(|(row, cells)| map.layer(layer).read_row(row, cells));
        let flags_by_cell: Vec<_> = map.kinds().iter().map(|kind| HexFlags::of(kind, map, layer)).collect();
        let flags: Vec<_> = cells.iter().map(|cell| flags_by_cell[cell.index()]).collect();
        let count = |wanted| flags.iter().filter(|it| it.contains(wanted)).count();
        let (shape_field, sketch, entrances, objects, players) = Default::default();
        let (hollow_count, water_count, kind_table) =
            (count(HexFlags::HOLLOW), count(HexFlags::WATER), map.clone());
        let (free_count, hollow_target, max_water) = (0, 0, 0);
        Self {
            kind_table,
            index: layer,
            cells,
            flags,
            flags_by_cell,
            hollow_count,
            water_count,
            free_count,
            hollow_target,
            max_water,
            shape_field,
            sketch,
            entrances,
            objects,
            players,
            change_count: 0,
            notes: Vec::new(),
            growth: BTreeMap::new(),
        }
    }

    pub fn id(&self) -> &Id {
        self.kind_table.layer(self.index).id()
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

    /// Whether it has any of `traits`.
    #[inline]
    pub fn has(&self, site: Site, flags: HexFlags) -> bool {
        self.flags[site].intersects(flags)
    }

    /// Whether it has any of `wanted`, and none of `unwanted`.
    #[inline]
    pub fn is(&self, site: Site, wanted: HexFlags, unwanted: HexFlags) -> bool {
        self.has(site, wanted) & !self.has(site, unwanted)
    }

    pub fn mark(&mut self, site: Site, marks: HexFlags) {
        self.flags[site] |= marks;
    }

    pub fn set(&mut self, site: Site, cell: Cell) {
        let (old, new) = (self.flags[site], self.flags_by_cell[cell.index()]);
        for (count, counted) in
            [(&mut self.hollow_count, HexFlags::HOLLOW), (&mut self.water_count, HexFlags::WATER)]
        {
            *count = *count + usize::from(new.contains(counted)) - usize::from(old.contains(counted));
        }
        self.change_count += usize::from(self.cells[site] != cell);
        (self.cells[site], self.flags[site]) = (cell, old & HexFlags::MARKS | new);
    }

    /// What `brush` makes of a hex.
    #[inline]
    pub fn painted(&mut self, site: Site, brush: &mut Brush) -> Cell {
        let cell = self.cells[site];
        brush.results.get(cell.index()).copied().flatten().unwrap_or_else(|| self.work_out(cell, brush))
    }

    #[cold]
    fn work_out(&mut self, cell: Cell, brush: &mut Brush) -> Cell {
        let result = self.kind_table.painted(self.index, cell, &brush.paint);
        let new_kinds = &self.kind_table.kinds()[self.flags_by_cell.len()..];
        self.flags_by_cell
            .extend(new_kinds.iter().map(|kind| HexFlags::of(kind, &self.kind_table, self.index)));
        brush.results.resize(self.flags_by_cell.len(), None);
        brush.results[cell.index()] = Some(result);
        result
    }

    /// The traits that a blank hex would have under `brush`.
    pub fn flags_of(&self, brush: &Brush) -> HexFlags {
        let mut kind_table = self.kind_table.clone();
        let cell = kind_table.painted(self.index, self.blank(), &brush.paint);
        HexFlags::of(kind_table.kind(cell), &kind_table, self.index)
    }

    /// `map` must have the layers of the one that it was read from.
    pub fn write_to(self, map: &mut Map) {
        let (mut translated, mut cells) = (vec![None; self.kind_table.kinds().len()], self.cells);
        for cell in &mut cells {
            let intern = || map.intern(self.index, self.kind_table.kind(*cell).content.clone());
            *cell = *translated[cell.index()].get_or_insert_with(intern);
        }
        (0..)
            .zip(cells.chunks(map.grid().width() as usize))
            .for_each(|(row, cells)| map.set_row(self.index, row, cells));
        if !self.players.is_empty() {
            map.metadata_mut().players.extend(self.players);
        }
        self.objects.into_iter().for_each(|object| map.objects.add(object));
    }
}
