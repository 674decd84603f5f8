//! Lists the objects that have a name or a token on the map, in the order in which they claim room.

use std::sync::Arc;

use crate::art::Scene;
use crate::dice::Dice;
use crate::grid::ChunkCoord;
use crate::map::{Class, LabelStyle, Object};

/// The most names on one hex. More could not be read on one hex.
const MAX_NAMES_ON_HEX: usize = 5;

#[derive(Clone)]
pub(crate) struct Landmark {
    pub object: Arc<Object>,
    /// If the object is the top unit of a stack, this is the number of units in it.
    pub units: u32,
    /// A lower rank comes first.
    rank: u64,
}

impl Landmark {
    fn new(object: &Arc<Object>, units: usize) -> Self {
        let order: u64 = match (object.class, object.look.style) {
            (Class::City, _) => 0,
            (Class::Unit, _) | (Class::Label, LabelStyle::Realm) => 1,
            (Class::Start, _) | (Class::Label, LabelStyle::Sea | LabelStyle::Range) => 2,
            (Class::Connection, _) | (Class::Label, LabelStyle::City) => 3,
            (Class::Label, LabelStyle::Plain) => 4,
            (Class::Label, LabelStyle::Note) | (Class::Building | Class::Intended | Class::Conflict, _) => 5,
        };
        let smallness = u64::from(object.look.size.abs_diff(i16::MAX));
        // Dice break the ties, so that if only some of many equal landmarks fit, those are spread over the map.
        let rank = order << 56 | smallness << 32 | Dice::new(object.at.key()).bits() >> 32;
        Self { object: Arc::clone(object), units: units as u32, rank }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    /// Cities and labels.
    pub names: Vec<Landmark>,
    /// Cities, starts, connections, and the top unit of each stack.
    pub tokens: Vec<Landmark>,
    /// The top unit of each stack of several. Stacks have a list of their own, so that no crowd of tokens pushes them
    /// out.
    pub stacks: Vec<Landmark>,
}

impl Landmarks {
    /// All that a scene shows in one chunk, in order.
    pub fn of_chunk(scene: &Scene<'_>, chunk: ChunkCoord) -> Self {
        let mut found = Self::default();
        for column in scene.map.objects.in_chunk(chunk).chunk_by(|one, next| one.at == next.at) {
            let shown =
                |class| column.iter().filter(move |object| object.class == class && scene.shows(object));
            let names = shown(Class::City).chain(shown(Class::Label)).take(MAX_NAMES_ON_HEX);
            found.names.extend(names.map(|object| Landmark::new(object, 0)));
            for class in [Class::City, Class::Start, Class::Connection] {
                found.tokens.extend(shown(class).next_back().map(|object| Landmark::new(object, 0)));
            }
            if let Some(top) = shown(Class::Unit).next_back() {
                let stack = Landmark::new(top, shown(Class::Unit).count());
                if stack.units > 1 {
                    found.stacks.push(stack.clone());
                }
                found.tokens.push(stack);
            }
        }
        found.keep_first(usize::MAX);
        found
    }

    /// Appends at most `count` wanted landmarks from the start of each list of `other`. The lists are then no longer
    /// sorted.
    pub fn add_from(&mut self, other: &Self, count: usize, is_wanted: &dyn Fn(&Landmark) -> bool) {
        for (own, other) in [
            (&mut self.names, &other.names),
            (&mut self.tokens, &other.tokens),
            (&mut self.stacks, &other.stacks),
        ] {
            own.extend(other.iter().filter(|landmark| is_wanted(landmark)).take(count).cloned());
        }
    }

    /// Puts the lists in order, and cuts each to `count`.
    pub fn keep_first(&mut self, count: usize) {
        for list in [&mut self.names, &mut self.tokens, &mut self.stacks] {
            list.sort_by_key(|landmark| landmark.rank);
            list.truncate(count);
        }
    }
}
