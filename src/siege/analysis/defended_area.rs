//! The undermined columns that a player wants to defend: those of a city, or any that a user chooses.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, HexKind, Map, Object};

/// The columns within this many hexes of a city count as its own, whoever owns them.
const CITY_RADIUS: u32 = 2;

/// Lists the undermined columns of the whole map, sorted.
pub(super) fn undermined_columns(map: &Map) -> Vec<Coord> {
    let floors: Vec<_> = map.floors().collect();
    map.grid().coords().filter(|at| floors.iter().any(|floor| map.hex(*floor, *at).undermined)).collect()
}

pub(super) fn cities(map: &Map) -> impl Iterator<Item = &Arc<Object>> {
    map.objects.iter().filter(|object| object.class == Class::City)
}

/// The city that a column belongs to.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// An index into [`cities`].
    pub city: usize,
    pub is_near: bool,
}

/// Assigns columns to cities. A city can get the columns that are near it, and those that its player owns on any layer.
/// Each goes to the city that is nearest by a path through such columns.
pub(super) fn territories(map: &Map) -> FxHashMap<Coord, Claim> {
    let cities: Vec<_> = cities(map).collect();
    let mut frontier: VecDeque<_> =
        cities.iter().enumerate().map(|(index, city)| (city.at, index, 0)).collect();
    let mut claims = FxHashMap::default();
    for &(at, city, _) in &frontier {
        claims.entry(at).or_insert(Claim { city, is_near: true });
    }
    while let Some((at, city, distance)) = frontier.pop_front() {
        let owner = &cities[city].owner;
        let is_near = distance < CITY_RADIUS;
        for next in map.grid().neighbours(at) {
            let is_owned =
                || !owner.is_none() && map.layer_indices().any(|layer| map.hex(layer, next).owner == *owner);
            if !claims.contains_key(&next) && (is_near || is_owned()) {
                claims.insert(next, Claim { city, is_near });
                frontier.push_back((next, city, distance + 1));
            }
        }
    }
    claims
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DefendedArea {
    /// This player defends the area.
    pub owner: PlayerId,
    /// The columns are all undermined, and are sorted.
    pub columns: Vec<Coord>,
}

impl DefendedArea {
    /// Makes an area of those `columns` that are undermined. Its owner is the player who keeps the most of them.
    pub fn of_columns(map: &Map, columns: impl IntoIterator<Item = Coord>) -> Self {
        let mut columns: Vec<_> = columns.into_iter().filter(|at| map.is_undermined(*at)).collect();
        columns.sort_unstable();
        let mut columns_kept = BTreeMap::<_, usize>::new();
        for &at in &columns {
            if let Some(top) = map.floors().map(|floor| map.hex(floor, at)).find(|hex| hex.undermined) {
                *columns_kept.entry(&top.owner).or_default() += 1;
            }
        }
        let keeper = columns_kept.into_iter().max_by_key(|(keeper, count)| (!keeper.is_none(), *count));
        Self { owner: keeper.map(|(keeper, _)| keeper.clone()).unwrap_or_default(), columns }
    }

    /// Gives the area of one city. It is empty if the map has no such city.
    pub fn of_city(map: &Map, id: &Id) -> Self {
        let mut areas = Self::of_cities(map).into_iter();
        areas.find(|(city, _)| city.id == *id).map(|(_, area)| area).unwrap_or_default()
    }

    /// Gives the area of each city: the caves that its player owns and that are nearer to it than to any other city, by
    /// a path through that player's territory.
    pub fn of_cities(map: &Map) -> Vec<(Arc<Object>, Self)> {
        let mut areas: Vec<_> = cities(map)
            .map(|city| (Arc::clone(city), Self { owner: city.owner.clone(), columns: Vec::new() }))
            .collect();
        for (at, claim) in territories(map) {
            let (_, area) = &mut areas[claim.city];
            let is_held = |hex: &HexKind| {
                hex.undermined && (claim.is_near || !area.owner.is_none() && hex.owner == area.owner)
            };
            if map.floors().any(|floor| is_held(map.hex(floor, at))) {
                area.columns.push(at);
            }
        }
        for (_, area) in &mut areas {
            area.columns.sort_unstable();
        }
        areas
    }

    pub(super) fn contains(&self, at: Coord) -> bool {
        self.columns.binary_search(&at).is_ok()
    }

    /// Lists the area's columns and those within `margin` hexes of them through undermined columns, sorted.
    pub(super) fn with_surroundings(&self, map: &Map, margin: u32) -> Vec<Coord> {
        let mut columns: FxHashSet<_> = self.columns.iter().copied().collect();
        let mut rim = self.columns.clone();
        for _ in 0..margin {
            let around = rim.into_iter().flat_map(|at| map.grid().neighbours(at));
            rim = around.filter(|next| map.is_undermined(*next) && columns.insert(*next)).collect();
        }
        let mut columns: Vec<_> = columns.into_iter().collect();
        columns.sort_unstable();
        columns
    }
}
