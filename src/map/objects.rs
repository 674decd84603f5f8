//! The things that stand on hexes, and the players who own them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::colour::Colour;
use crate::grid::{ChunkCoord, Chunks, Coord, Grid, Run};
use crate::id::{Id, PlayerId};
use crate::rules::{Entry, Rules};

/// A user's own data, which no rule reads. Stamps, conflicts and imports keep their notes here too, and a spent
/// drill its `times_drilled`.
pub(crate) type Properties = BTreeMap<String, String>;

pub(crate) const FULL_HP: u8 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: String,
    pub colour: Option<Colour>,
    pub faction: Id,
    pub techs: Vec<Id>,
    pub properties: Properties,
}

impl Player {
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.id.title() } else { self.name.clone() }
    }
}

/// A named hex or area. A plan may aim at it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region {
    pub id: Id,
    pub name: String,
    /// None where it spans all layers.
    pub layer: Id,
    pub hexes: Vec<Coord>,
    pub properties: Properties,
}

impl Region {
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.id.title() } else { self.name.clone() }
    }
}

/// In the order that they are drawn on one hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    Start,
    City,
    Building,
    Connection,
    Unit,
    Label,
    /// Marks a problem at its hex as intended. Its kind is the rule.
    Intended,
    /// Marks where a merge kept ours. Its name says what was lost, and its properties hold their planes.
    Conflict,
}

impl Class {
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

    /// The name of its list in a map file.
    pub fn plural(self) -> &'static str {
        ["starts", "cities", "buildings", "connections", "units", "labels", "intended", "conflicts"]
            [self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Start", "City", "Building", "Connection", "Unit", "Label", "Intended problem", "Conflict"]
            [self as usize]
    }

    /// Whether it only says something about a problem, and so cannot be seen or chosen.
    pub fn is_mark(self) -> bool {
        self >= Self::Intended
    }

    pub fn entry<'a>(self, rules: &'a Rules, kind: &Id) -> Option<Entry<'a>> {
        match self {
            Self::Building => rules.buildings.entry(kind.as_str()),
            Self::Connection => rules.connections.entry(kind.as_str()),
            Self::Unit => rules.units.entry(kind.as_str()),
            _ => None,
        }
    }
}

/// Anything on one hex of one layer. All classes share this shape, so that tools need not tell them apart;
/// a field that a class has no use for keeps its default.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Object {
    pub at: Coord,
    /// For a connection, its upper end.
    pub layer: Id,
    pub class: Class,
    pub kind: Id,
    /// Units and cities have one.
    pub id: Id,
    /// A label's text, or the name of anything else.
    pub name: String,
    pub owner: PlayerId,
    pub level: u8,
    pub hp: u8,
    pub properties: Properties,
}

impl Object {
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
            properties: Properties::new(),
        }
    }

    /// Its level and its HP, where they are not the usual.
    pub fn condition(&self) -> impl Iterator<Item = String> {
        let level = (self.level != 1).then(|| format!("level {}", self.level));
        level.into_iter().chain((self.hp != FULL_HP).then(|| format!("{} HP", self.hp)))
    }

    pub fn title(&self, rules: &Rules) -> String {
        match (self.class, self.class.entry(rules, &self.kind)) {
            _ if !self.name.trim().is_empty() => self.name.clone(),
            (_, Some(entry)) => entry.name.to_owned(),
            (Class::City, _) if !self.id.as_str().starts_with("city_") => self.id.title(),
            (Class::Start | Class::City | Class::Label | Class::Intended, _) => self.class.name().into(),
            _ => self.kind.title(),
        }
    }
}

/// Objects by place, in the same shared chunks as hexes. Each chunk is sorted.
#[derive(Clone, Debug)]
pub(crate) struct Objects(pub(super) Chunks<Vec<Arc<Object>>>);

impl Objects {
    pub(super) fn new(grid: Grid) -> Self {
        Self(Chunks::new(grid))
    }

    pub fn in_chunk(&self, place: ChunkCoord) -> &[Arc<Object>] {
        self.0.get(place).map_or(&[], Vec::as_slice)
    }

    /// Those of a column, on all layers.
    pub fn at(&self, at: Coord) -> &[Arc<Object>] {
        let chunk = self.in_chunk(ChunkCoord::of(at));
        let rest = &chunk[chunk.partition_point(|object| object.at < at)..];
        &rest[..rest.partition_point(|object| object.at == at)]
    }

    pub fn along(&self, run: Run) -> impl Iterator<Item = &Arc<Object>> {
        let (first, last) = (run.start, run.at(run.length - 1));
        let places = (ChunkCoord::of(first).x..=ChunkCoord::of(last).x)
            .map(move |x| ChunkCoord { x, ..ChunkCoord::of(first) });
        places.flat_map(move |place| {
            let chunk = self.in_chunk(place);
            chunk[chunk.partition_point(|object| object.at < first)..]
                .iter()
                .take_while(move |it| it.at <= last)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.0.iter().flatten()
    }

    pub fn add(&mut self, object: Object) {
        let chunk = self.0.get_mut(ChunkCoord::of(object.at), Vec::new);
        chunk.insert(chunk.partition_point(|other| **other <= object), Arc::new(object));
    }

    /// Of several that are alike, it removes one.
    pub fn remove(&mut self, object: &Object) {
        let place = ChunkCoord::of(object.at);
        if let Ok(index) = self.in_chunk(place).binary_search_by(|other| (**other).cmp(object)) {
            self.0.get_mut(place, Vec::new).remove(index);
        }
    }

    /// Removes the objects of a column that `doomed` picks, and says how many they were.
    pub fn remove_at(&mut self, at: Coord, doomed: impl Fn(&Object) -> bool) -> usize {
        let count = self.at(at).iter().filter(|object| doomed(object)).count();
        if count > 0 {
            self.0.get_mut(ChunkCoord::of(at), Vec::new).retain(|object| object.at != at || !doomed(object));
        }
        count
    }
}
