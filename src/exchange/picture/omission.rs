//! The kinds of thing that a picture can leave out. A copy of the map is stripped of them before it is drawn.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Paint, Plane};
use crate::rules::{Rules, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
pub(crate) enum Omission {
    Cities,
    Units,
    Buildings,
    Connections,
    Starts,
    Borders,
    Resources,
    Rivers,
    Roads,
    Extras,
}

impl Omission {
    /// A name for the kind, and what it includes.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Cities => ["Cities", "Cities, with their names"],
            Self::Units => ["Units", "Units, with the counts of their stacks"],
            Self::Buildings => ["Buildings", "Buildings on every layer"],
            Self::Connections => ["Connections", "Shafts, entrances and other ways between layers"],
            Self::Starts => ["Starts", "Where the players begin"],
            Self::Borders => ["Borders", "The edges of each player’s territory"],
            Self::Resources => ["Resources", "Resources and ore"],
            Self::Rivers => ["Rivers", "Rivers that run through hexes"],
            Self::Roads => ["Roads", "Roads and railroads"],
            Self::Extras => ["Other extras", "Mines, forts, traps, loot and all other extras"],
        }
    }

    fn of_class(class: Class) -> Option<Self> {
        match class {
            Class::Start => Some(Self::Starts),
            Class::City => Some(Self::Cities),
            Class::Building => Some(Self::Buildings),
            Class::Connection => Some(Self::Connections),
            Class::Unit => Some(Self::Units),
            Class::Label | Class::Intended | Class::Conflict => None,
        }
    }

    fn of_extra(id: &str, rules: &Rules) -> Self {
        let shape = rules.extras.find(id).map(|extra| extra.look.shape);
        if shape == Some(Shape::Stream) {
            Self::Rivers
        } else if matches!(shape, Some(Shape::Road | Shape::Rail)) {
            Self::Roads
        } else {
            Self::Extras
        }
    }
}

/// A copy of `map` without what is `omitted`. Hexes are changed only on `layers`, from `first` to `last`.
pub(super) fn stripped(
    map: &Map,
    omitted: &BTreeSet<Omission>,
    layers: &[LayerIndex],
    [first, last]: [Coord; 2],
) -> Map {
    let mut copy = map.clone();
    if omitted.is_empty() {
        return copy;
    }
    let is_omitted = |class| Omission::of_class(class).is_some_and(|kind| omitted.contains(&kind));
    let objects: Vec<_> = map.objects.iter().filter(|object| is_omitted(object.class)).cloned().collect();
    copy.objects.replace(&objects, &[]);
    let hexes = || {
        (first.row..=last.row)
            .flat_map(|row| (first.column..=last.column).map(move |column| Coord::new(column, row)))
    };
    for &layer in layers {
        if omitted.contains(&Omission::Resources) {
            copy.paint(layer, hexes(), &Paint::Reset(Plane::Resource));
        }
        copy.rewrite(layer, hexes(), |content| {
            let is_kept = |id: &&str| !omitted.contains(&Omission::of_extra(id, map.rules()));
            content[Plane::Extras] = Id::set(content[Plane::Extras].members().filter(is_kept));
            if omitted.contains(&Omission::Borders) {
                content[Plane::Owner] = Id::NONE;
            }
        });
    }
    copy
}
