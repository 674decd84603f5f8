//! Things that a defender could put in a cave to hold up its roof: an extra, a state or a building with support.
//!
//! A reinforcement goes on every hollow floor of a column that has room for it and gains by it. It never touches
//! another player's cave, and takes nothing away.

use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::{BuildingRule, Extra, Realm, Rules, State};
use crate::survey::{column_support, floor_support, support_in_state};

/// The advice tries at most this many extras, this many states and this many buildings, the strongest of each.
const MAX_OF_EACH_SORT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reinforcement {
    Extra(Id),
    State(Id),
    Building(Id),
}

/// Picks the ids whose support is greatest, of those that have more than `least`.
fn strongest<'a>(
    entries: impl Iterator<Item = (&'a Id, Option<f64>)>,
    least: f64,
) -> impl Iterator<Item = Id> {
    let mut entries: Vec<_> = entries.map(|(id, support)| (id, support.unwrap_or(1.0))).collect();
    entries.retain(|(_, support)| *support > least);
    entries.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    entries.into_iter().take(MAX_OF_EACH_SORT).map(|(id, _)| id.clone())
}

impl Reinforcement {
    /// Lists the reinforcements that are worth a try. A ruleset with no support has none.
    pub fn strongest_of(rules: &Rules) -> Vec<Self> {
        let is_placeable = |extra: &&Extra| {
            extra.realm == Realm::Underground && !extra.bars_digging && !extra.traps && extra.most.is_none()
        };
        let extras = rules.extras.iter().filter(is_placeable).map(|extra| (&extra.id, extra.support));
        let hollow_states = rules.states.iter().filter(|state| state.hollow);
        let weakest_state =
            hollow_states.clone().map(|state| state.support.unwrap_or(1.0)).fold(f64::INFINITY, f64::min);
        let states = hollow_states.filter(|state| state.damage == 0).map(|state| (&state.id, state.support));
        let buildings = rules.buildings.iter().map(|kind| (&kind.id, kind.support));
        let mut all: Vec<_> = strongest(extras, 1.0).map(Self::Extra).collect();
        all.extend(strongest(states, weakest_state).map(Self::State));
        all.extend(strongest(buildings, 1.0).map(Self::Building));
        all
    }

    /// Gives the name of the reinforcement's sort in `--json`, and its id.
    pub fn key_and_id(&self) -> (&'static str, &Id) {
        match self {
            Self::Extra(id) => ("extra", id),
            Self::State(id) => ("state", id),
            Self::Building(id) => ("building", id),
        }
    }

    /// Describes this reinforcement on the columns that the text `place` names.
    pub(super) fn describe(&self, place: &str) -> String {
        match self {
            Self::Extra(id) => format!("Add {} at {place}", id.title()),
            Self::State(id) => format!("Make {} of {place}", id.title()),
            Self::Building(id) => format!("Build {} at {place}", id.title()),
        }
    }

    /// Reinforces a column for `owner`, and says whether the column's support has grown. Some floors may have changed
    /// even if it has not.
    pub(super) fn apply(&self, map: &mut Map, owner: &PlayerId, at: Coord) -> bool {
        let support_before = column_support(map, at);
        let floors: Vec<_> = map.floors().filter(|floor| map.hex(*floor, at).hollow).collect();
        for floor in floors {
            let holder = &map.hex(floor, at).owner;
            if (holder.is_none() || holder == owner) && self.fits(map, owner, floor, at) {
                self.put(map, owner, floor, at);
            }
        }
        column_support(map, at) > support_before
    }

    fn fits(&self, map: &Map, owner: &PlayerId, floor: LayerIndex, at: Coord) -> bool {
        let rules = map.rules();
        match self {
            Self::Extra(id) => {
                rules.extras.find(id.as_str()).is_some_and(|extra| extra_fits(map, floor, at, extra))
            }
            Self::State(id) => {
                rules.states.find(id.as_str()).is_some_and(|state| state_fits(map, floor, at, state))
            }
            Self::Building(_) => {
                matches!(map.building_rule(floor, at), Some(BuildingRule::One(_)))
                    && map.hex(floor, at).passable
                    && map.missing_tech(owner, floor).is_none()
                    && building_on(map, floor, at).is_none()
            }
        }
    }

    fn put(&self, map: &mut Map, owner: &PlayerId, floor: LayerIndex, at: Coord) {
        match self {
            Self::Extra(id) => map.paint(floor, [at], &Paint::Put(Plane::Extras, id.clone())),
            Self::State(id) => map.paint(floor, [at], &Paint::Put(Plane::State, id.clone())),
            Self::Building(id) => {
                let building = Object::new(Class::Building, id.clone(), map.layer(floor).id().clone(), at);
                let hp = map.max_hp(floor, at);
                map.objects.add(Object { owner: owner.clone(), hp, ..building });
            }
        }
    }
}

fn building_on(map: &Map, floor: LayerIndex, at: Coord) -> Option<&Object> {
    let mut objects = map.objects.at(at).iter().map(AsRef::as_ref);
    objects.find(|object: &&Object| object.class == Class::Building && map.touches(object, floor))
}

fn extra_fits(map: &Map, floor: LayerIndex, at: Coord, extra: &Extra) -> bool {
    let rules = map.rules();
    let hex = map.hex(floor, at);
    let mut others = hex.content[Plane::Extras].members().filter_map(|id| rules.extras.find(id));
    hex.terrain.is_some_and(|terrain| rules.terrains[terrain].can_take(extra))
        && (extra.needs.is_none() || hex.has_extra(&extra.needs))
        && others.all(|other| other.excludes != extra.id && extra.excludes != other.id)
}

/// Says whether a floor may be given `state`. The state must hold the roof better, must keep a chamber a chamber and a
/// cave a cave, and must have room for what stands on the hex.
fn state_fits(map: &Map, floor: LayerIndex, at: Coord, state: &State) -> bool {
    let has_room_for = |building: &Object| match state.building {
        BuildingRule::No => false,
        BuildingRule::One(percent) => building.hp <= percent,
        BuildingRule::Occupied | BuildingRule::ExistingOnly => true,
    };
    map.hex(floor, at).state.is_some_and(|present| map.rules().states[present].developed == state.developed)
        && building_on(map, floor, at).is_none_or(has_room_for)
        && floor_support(map, floor, at)
            .is_some_and(|support| support_in_state(map, floor, at, state) > support)
}
