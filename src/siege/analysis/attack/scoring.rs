//! The goal and the scope of an attack (what it is to destroy, and where), and scoring the events of a run against
//! them.

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map, Object};
use crate::siege::analysis::city_costs::{Holdings, yields_at};
use crate::siege::analysis::defended_area::{DefendedArea, undermined_columns};
use crate::siege::{Event, EventKind};
use crate::survey::Spot;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum AttackGoal {
    /// Columns that fall
    #[default]
    Columns,
    /// Buildings that are lost
    Buildings,
    /// Units that are lost
    Units,
    /// Food, production, trade and gold that are lost, all together
    Yields,
}

impl AttackGoal {
    pub const ALL: [Self; 4] = [Self::Columns, Self::Buildings, Self::Units, Self::Yields];

    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Buildings => "buildings",
            Self::Units => "units",
            Self::Yields => "yields",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum AttackScope {
    #[default]
    Map,
    City(Id),
    Region(Id),
}

impl AttackScope {
    pub fn describe(&self, map: &Map) -> String {
        match self {
            Self::Map => "the map".into(),
            Self::City(id) => {
                map.require_object(Class::City, id).map_or(id.title(), |city| city.title(map.rules()))
            }
            Self::Region(id) => map.require_region(id).map_or(id.title(), |region| region.title()),
        }
    }

    /// Gives the undermined columns that the scope has.
    pub fn area(&self, map: &Map) -> Result<DefendedArea> {
        Ok(match self {
            Self::Map => DefendedArea::of_columns(map, undermined_columns(map)),
            Self::City(id) => {
                DefendedArea::of_city(map, &map.require_object(Class::City, id).map_err(Error::new)?.id)
            }
            Self::Region(id) => DefendedArea::of_columns(
                map,
                map.require_region(id).map_err(Error::new)?.hexes.iter().copied(),
            ),
        })
    }
}

/// What one run has cost so far.
#[derive(Default)]
pub(super) struct Tally {
    pub cost: i64,
    /// The number of events, which serves as a measure of the time that the run has taken.
    pub events: u64,
    /// The yields of these hexes have been counted.
    destroyed: FxHashSet<Spot>,
}

impl Tally {
    pub fn clear(&mut self) {
        self.cost = 0;
        self.events = 0;
        self.destroyed.clear();
    }
}

pub(super) struct Scorer<'a> {
    pub map: &'a Map,
    pub area: DefendedArea,
    pub goal: AttackGoal,
    is_whole_map: bool,
    /// The city, if the scope is one city. Only that city's yields then count, and only the units and buildings that do
    /// not belong to its enemies.
    city: Option<(Holdings<'a>, usize, PlayerId)>,
}

impl<'a> Scorer<'a> {
    pub fn new(map: &'a Map, scope: &AttackScope, goal: AttackGoal) -> Result<Self> {
        let area = scope.area(map)?;
        let mut city = None;
        if let AttackScope::City(id) = scope {
            let holdings = Holdings::of(map);
            let index = holdings.cities.iter().position(|city| city.id == *id).unwrap_or_default();
            city = Some((holdings, index, area.owner.clone()));
        }
        Ok(Self { map, area, goal, is_whole_map: *scope == AttackScope::Map, city })
    }

    fn contains(&self, at: Coord) -> bool {
        self.is_whole_map || self.area.contains(at)
    }

    fn cost_of_object(&self, object: &Object) -> i64 {
        let class = if self.goal == AttackGoal::Units { Class::Unit } else { Class::Building };
        let is_enemy =
            |(_, _, owner): &(_, _, PlayerId)| !owner.is_none() && self.map.are_hostile(owner, &object.owner);
        (object.class == class && self.contains(object.at) && !self.city.as_ref().is_some_and(is_enemy))
            .into()
    }

    fn cost_of_hex(&self, spot: Spot) -> i64 {
        let counts = match &self.city {
            Some((holdings, index, _)) => holdings.city_at(spot) == Some(*index),
            None => self.contains(spot.1),
        };
        if counts { yields_at(self.map, spot).iter().sum() } else { 0 }
    }

    /// Estimates what the fall of one column costs, without its cascade.
    pub fn cost_of_column(&self, at: Coord) -> i64 {
        let map = self.map;
        let floors = || map.floors().filter(|floor| map.hex(*floor, at).hollow);
        match self.goal {
            AttackGoal::Columns => self.contains(at).into(),
            AttackGoal::Buildings | AttackGoal::Units => {
                let below = map
                    .objects
                    .at(at)
                    .iter()
                    .filter(|object| floors().any(|floor| map.touches(object, floor)));
                below.map(|object| self.cost_of_object(object)).sum()
            }
            AttackGoal::Yields => {
                floors().chain([map.surface()]).map(|layer| self.cost_of_hex((layer, at))).sum()
            }
        }
    }

    pub fn count(&self, event: &Event, tally: &mut Tally) {
        tally.events += 1;
        let at = event.at;
        let destroyed = match (self.goal, &event.kind) {
            (AttackGoal::Columns, EventKind::Fall { .. }) => {
                return tally.cost += i64::from(self.contains(at));
            }
            (AttackGoal::Buildings | AttackGoal::Units, EventKind::Lost { object }) => {
                return tally.cost += self.cost_of_object(object);
            }
            (AttackGoal::Yields, EventKind::Breach(_)) => self.map.surface(),
            (AttackGoal::Yields, EventKind::FloorChanged { layer, state })
                if !self.map.rules().states[*state].hollow =>
            {
                *layer
            }
            _ => return,
        };
        if tally.destroyed.insert((destroyed, at)) {
            tally.cost += self.cost_of_hex((destroyed, at));
        }
    }
}
