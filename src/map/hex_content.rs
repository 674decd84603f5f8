//! What one hex holds, and the map's table of every such content that it has met.
//!
//! A [`Content`] has a value for each plane. The [`ContentTable`] gives each different content a [`Cell`], and works
//! out once what the ruleset says about it, as a [`HexKind`]. Entries are never removed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Plane;
use crate::id::{Id, PlayerId};
use crate::rules::{Opening, Rules, Shape};

/// A hex that was dug has this value on its origin plane. A natural one has none.
pub(crate) const EXCAVATED: &str = "excavated";

/// A value for each plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Content {
    values: [Id; Plane::ALL.len()],
    /// A bit for each plane whose value is a guess: the file leaves it to the layer's default, and a mod that may
    /// set that default is missing. A guess is shown, but never saved.
    guessed: u8,
}

impl Content {
    /// The value of a plane as a file stores it. A guessed value is stored as `none`.
    pub fn stored(&self, plane: Plane) -> &Id {
        static NONE: Id = Id::NONE;
        if self.guessed & (1 << plane.index()) == 0 { &self[plane] } else { &NONE }
    }

    pub(super) fn guess(&mut self, plane: Plane, value: Id) {
        self.guessed |= u8::from(!value.is_none()) << plane.index();
        self.values[plane.index()] = value;
    }
}

impl Index<Plane> for Content {
    type Output = Id;

    fn index(&self, plane: Plane) -> &Id {
        &self.values[plane.index()]
    }
}

/// A value that is written is no longer a guess.
impl IndexMut<Plane> for Content {
    fn index_mut(&mut self, plane: Plane) -> &mut Id {
        self.guessed &= !(1 << plane.index());
        &mut self.values[plane.index()]
    }
}

/// A hex as it is stored: an index into its map's [`ContentTable`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub(super) u32);

impl Cell {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A content, with what the ruleset says about it. The indices point into the ruleset's catalogues, and are `None`
/// for an id that the ruleset lacks.
#[derive(Debug)]
pub(crate) struct HexKind {
    pub content: Content,
    /// The value of the plane `owner`.
    pub owner: PlayerId,
    pub state: Option<usize>,
    /// The terrain that counts: the stored one, or the one that follows from the state.
    pub terrain: Option<usize>,
    pub hollow: bool,
    pub undermined: bool,
    pub void: bool,
    pub water: bool,
    /// Whether the hex is hollow, and its terrain is drawn as a pit.
    pub chasm: bool,
    /// Whether a land unit can stand on the hex.
    pub passable: bool,
    /// The opening of the first extra that has one. A secret extra does not count, since an opening shows to all.
    pub opening: Opening,
}

impl HexKind {
    pub fn has_extra(&self, extra: &Id) -> bool {
        self.content[Plane::Extras].members().any(|member| *extra == member)
    }

    pub fn is_rock(&self) -> bool {
        self.state.is_some() && !self.undermined && !self.void
    }

    /// Whether the hex is known to be impassable. That is not known of a state or a terrain that the ruleset lacks.
    pub fn is_blocked(&self) -> bool {
        !self.passable && (self.terrain.is_some() || self.state.is_some() && !self.hollow)
    }

    fn new(content: Content, rules: &Rules) -> Self {
        let state_index = rules.states.position(content[Plane::State].as_str());
        let state = state_index.map(|index| &rules.states[index]);
        let implied = state.map(|state| &state.terrain).filter(|terrain| !terrain.is_none());
        let terrain_index = rules.terrains.position(implied.unwrap_or(&content[Plane::Terrain]).as_str());
        let terrain = terrain_index.map(|index| &rules.terrains[index]);
        let hollow = state.is_some_and(|state| state.hollow);
        let open = hollow || content[Plane::State].is_none();
        let has_extra = |wanted: &Id| content[Plane::Extras].members().any(|extra| *wanted == extra);
        let opening = content[Plane::Extras]
            .members()
            .filter_map(|id| rules.extras.find(id))
            .find(|extra| extra.look.opening != Opening::Closed && !extra.secret)
            .map_or(Opening::Closed, |extra| extra.look.opening);
        Self {
            owner: PlayerId::from(&content[Plane::Owner]),
            state: state_index,
            terrain: terrain_index,
            hollow,
            undermined: state.is_some_and(|state| state.undermined),
            void: content[Plane::State] == rules.siege.void_state,
            water: open && terrain.is_some_and(|terrain| terrain.water),
            chasm: hollow && terrain.is_some_and(|terrain| terrain.look.shape == Shape::Pit),
            passable: open
                && terrain.is_some_and(|terrain| {
                    !(terrain.blocked || terrain.water) || has_extra(&terrain.crossed_by)
                }),
            opening,
            content,
        }
    }
}

/// Every content that a map has held. The table is append-only, so a cell means the same in every later copy of the
/// map.
#[derive(Clone, Debug, Default)]
pub(super) struct ContentTable {
    pub kinds: Vec<Arc<HexKind>>,
    cells: FxHashMap<Arc<Content>, Cell>,
}

impl ContentTable {
    /// The memory that one entry takes in a copy of the table.
    pub const ENTRY_BYTES: usize = 32;

    pub fn with_rules(&self, rules: &Rules) -> Self {
        let kinds = self.kinds.iter().map(|kind| Arc::new(HexKind::new(kind.content.clone(), rules)));
        Self { kinds: kinds.collect(), cells: self.cells.clone() }
    }

    /// Finds or adds the cell for `content`. The table is copied only if it is shared and the content is new.
    pub fn intern(table: &mut Arc<Self>, content: Content, rules: &Rules) -> Cell {
        if let Some(cell) = table.cells.get(&content) {
            return *cell;
        }
        let table = Arc::make_mut(table);
        let cell = Cell(table.kinds.len() as u32);
        table.cells.insert(Arc::new(content.clone()), cell);
        table.kinds.push(Arc::new(HexKind::new(content, rules)));
        cell
    }
}
