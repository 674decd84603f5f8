//! The objects that stand on hexes, and the records of players and regions.
//!
//! Objects are kept in the same copy-on-write chunks as hexes. Each chunk is sorted, so the objects of a column are
//! found by binary search.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::label_look::LabelLook;
use super::long_list::LongList;
use crate::colour::Colour;
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, ChunkCoord, Chunks, Coord, Grid, slot};
use crate::id::{Id, PlayerId};
use crate::rules::{Entry, Rules, Stock};
use crate::value::{Properties, property_bytes};

pub(crate) const FULL_HP: u8 = 100;

/// Who plays a player in the game. Doline only stores this: in a timed plan every unit follows its orders.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
pub(crate) enum Controller {
    #[default]
    Human,
    Computer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: String,
    pub colour: Option<Colour>,
    pub faction: Id,
    pub techs: Vec<Id>,
    /// Players of one team are allies, and win or lose together. A player with no team stands alone.
    pub team: Id,
    pub controller: Controller,
    /// What the player starts a timed plan with, if not the ruleset's starting stock.
    pub stock: Option<Stock>,
    pub properties: Properties,
}

impl Player {
    /// The id of the player's side, which is their team, or else themselves.
    pub fn side(&self) -> &Id {
        if self.team.is_none() { &self.id } else { &self.team }
    }

    /// Whether the player has anything that only a scenario needs.
    pub fn has_scenario_data(&self) -> bool {
        !self.team.is_none() || self.controller != Controller::Human || self.stock.is_some()
    }

    pub fn title(&self) -> String {
        if self.name.is_empty() { self.id.title() } else { self.name.clone() }
    }
}

/// A named hex or area. A plan may aim at it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region {
    pub id: Id,
    pub name: String,
    pub colour: Option<Colour>,
    /// The id of the region's layer, or none if the region spans all layers.
    pub layer: Id,
    pub hexes: Vec<Coord>,
    pub properties: Properties,
}

impl Region {
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.id.title() } else { self.name.clone() }
    }
}

/// The broad sort of an object. Each class has its own list in a map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Start,
    City,
    Building,
    Connection,
    Unit,
    Label,
    /// Marks a problem at its hex as intended. The object's kind is the id of the validator.
    Intended,
    /// Marks where a merge kept our side. The object's name says what the other side ("theirs") had, and its properties
    /// hold that side's planes of the hex.
    Conflict,
}

impl Class {
    /// Whether each object of this class has an id that no other has.
    pub fn has_id(self) -> bool {
        matches!(self, Self::Unit | Self::City)
    }

    /// The order in which the objects on one hex are drawn, lowest first.
    fn drawing_order(self) -> u8 {
        match self {
            Self::Start => 0,
            Self::City => 1,
            Self::Building => 2,
            Self::Connection => 3,
            Self::Unit => 4,
            Self::Label => 5,
            Self::Intended => 6,
            Self::Conflict => 7,
        }
    }

    pub fn needs_kind(self) -> bool {
        matches!(self, Self::Building | Self::Connection | Self::Unit | Self::Intended)
    }

    pub const ALL: [Self; 8] = [
        Self::Start,
        Self::City,
        Self::Building,
        Self::Connection,
        Self::Unit,
        Self::Label,
        Self::Intended,
        Self::Conflict,
    ];

    /// The name of the class's list in a map file.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Start => "starts",
            Self::City => "cities",
            Self::Building => "buildings",
            Self::Connection => "connections",
            Self::Unit => "units",
            Self::Label => "labels",
            Self::Intended => "intended",
            Self::Conflict => "conflicts",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::City => "City",
            Self::Building => "Building",
            Self::Connection => "Connection",
            Self::Unit => "Unit",
            Self::Label => "Label",
            Self::Intended => "Intended problem",
            Self::Conflict => "Conflict",
        }
    }

    /// Whether objects of this class only record something about a problem, and so cannot be seen or selected.
    pub fn is_mark(self) -> bool {
        matches!(self, Self::Intended | Self::Conflict)
    }

    /// The name to show for a kind of this class, which the ruleset may lack. A class without kinds gives its own name.
    pub fn kind_name(self, rules: &Rules, kind: &Id) -> String {
        match self.entry(rules, kind) {
            Some(entry) => entry.name.to_owned(),
            None if kind.is_none() => self.name().to_owned(),
            None => kind.title(),
        }
    }

    pub fn entry<'a>(self, rules: &'a Rules, kind: &Id) -> Option<Entry<'a>> {
        match self {
            Self::Building => rules.buildings.entry(kind.as_str()),
            Self::Connection => rules.connections.entry(kind.as_str()),
            Self::Unit => rules.units.entry(kind.as_str()),
            Self::Start | Self::City | Self::Label | Self::Intended | Self::Conflict => None,
        }
    }
}

/// Classes sort in the order in which they are drawn.
impl Ord for Class {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.drawing_order().cmp(&other.drawing_order())
    }
}

impl PartialOrd for Class {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Anything that stands on one hex of one layer. All classes share this shape, so that tools need not tell them
/// apart. A field that a class has no use for keeps its default.
///
/// Objects sort by their fields in order, and [`Objects`] relies on `at` being the first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Object {
    pub at: Coord,
    /// The id of the object's layer. For a connection, this is the layer of its upper end.
    pub layer: Id,
    pub class: Class,
    pub kind: Id,
    /// The id of a unit or a city. Another object has one only if a field refers to it.
    pub id: Id,
    /// A label's text, or the name of anything else.
    pub name: String,
    pub owner: PlayerId,
    pub level: u8,
    pub hp: u8,
    pub look: LabelLook,
    pub properties: Properties,
}

impl Object {
    /// About how much memory the object's name and properties take, in bytes.
    pub fn text_bytes(&self) -> usize {
        self.name.len() + property_bytes(&self.properties)
    }

    pub fn new(class: Class, kind: Id, layer: Id, at: Coord) -> Self {
        Self {
            at,
            layer,
            class,
            kind,
            id: Id::NONE,
            name: String::new(),
            owner: PlayerId::NONE,
            level: 1,
            hp: FULL_HP,
            look: LabelLook::PLAIN,
            properties: Properties::new(),
        }
    }

    /// Whether the user may give the object an owner. A player has only one start, so a start can be given an owner
    /// only if `is_alone` is true, that is, if no other object is changed with it.
    pub fn takes_owner(&self, is_alone: bool) -> bool {
        matches!(self.class, Class::City | Class::Building | Class::Unit)
            || self.class == Class::Start && is_alone
    }

    pub fn has_hp(&self) -> bool {
        matches!(self.class, Class::Building | Class::Unit)
    }

    /// The highest level that the object may be given, or `None` if it has no level to change.
    pub fn highest_level(&self, rules: &Rules) -> Option<u8> {
        let mut highest = 1;
        if self.class == Class::Building
            && let Some(building) = rules.buildings.find(self.kind.as_str())
        {
            highest = building.highest_level();
        }
        (highest > 1 || self.level != 1).then_some(highest)
    }

    /// Phrases for the object's level and its HP, where they differ from the defaults.
    pub fn condition(&self) -> impl Iterator<Item = String> {
        let level = (self.level != 1).then(|| format!("level {}", self.level));
        level.into_iter().chain((self.hp != FULL_HP).then(|| format!("{} HP", self.hp)))
    }

    /// A name that tells a unit from others of its kind: its own, or else one that is made from an id that a user chose.
    pub fn own_name(&self, rules: &Rules) -> String {
        let suffix =
            self.id.as_str().strip_prefix(self.kind.as_str()).and_then(|rest| rest.strip_prefix('_'));
        let has_generated_id =
            suffix.is_some_and(|suffix| suffix.len() == 6 && u32::from_str_radix(suffix, 16).is_ok());
        if self.class != Class::Unit || self.id.is_none() || !self.name.trim().is_empty() {
            self.title(rules)
        } else if has_generated_id {
            // Three digits of the id are enough to tell the units of an army apart.
            format!("{} {}", self.title(rules), &suffix.unwrap_or_default()[..3])
        } else {
            self.id.title()
        }
    }

    /// The name to show: the object's own, or else one that is made from its kind, its id or its class.
    pub fn title(&self, rules: &Rules) -> String {
        if !self.name.trim().is_empty() {
            return self.name.clone();
        }
        if let Some(entry) = self.class.entry(rules, &self.kind) {
            return entry.name.to_owned();
        }
        match self.class {
            // An id that Doline generated would make a poor name.
            Class::City if !self.id.as_str().starts_with("city_") => self.id.title(),
            Class::Start | Class::City | Class::Label | Class::Intended => self.class.name().into(),
            Class::Building | Class::Connection | Class::Unit | Class::Conflict => self.kind.title(),
        }
    }
}

/// Copies `objects`, leaving out one equal object for each of `removed`. Both lists must be sorted.
pub(super) fn without(objects: &[Arc<Object>], removed: &[Arc<Object>]) -> Vec<Arc<Object>> {
    let mut removed = removed.iter().peekable();
    let mut kept = Vec::new();
    for object in objects {
        while removed.next_if(|other| !Arc::ptr_eq(other, object) && *other < object).is_some() {}
        if removed.next_if(|other| *other == object).is_none() {
            kept.push(Arc::clone(object));
        }
    }
    kept
}

/// All the objects of a map, by position.
#[derive(Clone, Debug)]
pub(crate) struct Objects(pub(super) Chunks<LongList<Arc<Object>>>);

impl Objects {
    pub(super) fn new(grid: Grid) -> Self {
        Self(Chunks::new(grid))
    }

    pub fn in_chunk(&self, place: ChunkCoord) -> &[Arc<Object>] {
        self.0.get(place).map_or(&[], |list| list.as_slice())
    }

    /// The objects of a column, on all layers.
    pub fn at(&self, at: Coord) -> &[Arc<Object>] {
        let chunk = self.in_chunk(ChunkCoord::of(at));
        let rest = &chunk[chunk.partition_point(|object| object.at < at)..];
        &rest[..rest.partition_point(|object| object.at == at)]
    }

    /// The columns that have objects in the row `y` of chunks, sorted.
    pub fn columns_in_chunk_row(&self, grid: Grid, y: u32) -> Vec<Coord> {
        let chunks = (0..grid.width().div_ceil(CHUNK_SIDE)).map(|x| self.in_chunk(ChunkCoord { x, y }));
        let mut columns: Vec<_> = chunks.flatten().map(|object| object.at).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.0.iter().flat_map(|list| list.iter())
    }

    /// For each column of a chunk, in reading order, whether its objects differ from those in `other`.
    pub(super) fn changed_columns(&self, other: &Self, place: ChunkCoord) -> Vec<bool> {
        let mut changed = vec![false; CHUNK_AREA];
        let mut theirs = other.in_chunk(place).chunk_by(|one, next| one.at == next.at).peekable();
        for column in self.in_chunk(place).chunk_by(|one, next| one.at == next.at) {
            let at = column[0].at;
            while let Some(emptied) = theirs.next_if(|other| other[0].at < at) {
                changed[slot(emptied[0].at)] = true;
            }
            changed[slot(at)] = theirs.next_if(|other| other[0].at == at) != Some(column);
        }
        for emptied in theirs {
            changed[slot(emptied[0].at)] = true;
        }
        changed
    }

    pub fn add(&mut self, object: Object) {
        self.add_shared(Arc::new(object));
    }

    pub fn add_shared(&mut self, object: Arc<Object>) {
        let chunk = self.0.get_mut(ChunkCoord::of(object.at), LongList::default);
        let place = chunk.partition_point(|other| *other <= object);
        chunk.insert(place, object);
    }

    /// Removes one object that equals `object`, if there is any.
    pub fn remove(&mut self, object: &Object) {
        let place = ChunkCoord::of(object.at);
        if let Ok(index) = self.in_chunk(place).binary_search_by(|other| (**other).cmp(object)) {
            self.0.get_mut(place, LongList::default).remove(index);
        }
    }

    /// Removes one object that equals each of `removed`, and then adds `added`. Each chunk is rebuilt once, so this is
    /// far quicker for many objects than [`Objects::remove`] and [`Objects::add`].
    pub fn replace(&mut self, removed: &[Arc<Object>], added: &[Arc<Object>]) {
        let mut by_chunk: FxHashMap<ChunkCoord, [Vec<Arc<Object>>; 2]> = FxHashMap::default();
        for (list, objects) in [removed, added].into_iter().enumerate() {
            for run in objects.chunk_by(|one, next| ChunkCoord::of(one.at) == ChunkCoord::of(next.at)) {
                by_chunk.entry(ChunkCoord::of(run[0].at)).or_default()[list].extend_from_slice(run);
            }
        }
        for (place, [mut removed, added]) in by_chunk {
            removed.sort();
            let mut chunk = without(self.in_chunk(place), &removed);
            chunk.extend(added);
            chunk.sort();
            self.0.put(place, LongList(chunk));
        }
    }

    /// Removes the objects of a column that `should_remove` picks, and returns how many they were.
    pub fn remove_at(&mut self, at: Coord, should_remove: impl Fn(&Object) -> bool) -> usize {
        let count = self.at(at).iter().filter(|object| should_remove(object)).count();
        if count > 0 {
            self.0
                .get_mut(ChunkCoord::of(at), LongList::default)
                .retain(|object| object.at != at || !should_remove(object));
        }
        count
    }
}
