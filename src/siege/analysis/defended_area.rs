//! The columns that are to be defended.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map, Object};

/// Within so many hexes of a city, columns are its own whoever owns them.
const PRECINCT: u32 = 2;

fn is_undermined(map: &Map, at: Coord) -> bool {
    map.floors().any(|floor| map.hex(floor, at).undermined)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DefendedArea {
    /// Who defends it.
    pub owner: PlayerId,
    /// Undermined, and sorted.
    pub columns: Vec<Coord>,
}

impl DefendedArea {
    /// It is defended by whoever keeps the most of it.
    pub fn of_columns(map: &Map, columns: impl IntoIterator<Item = Coord>) -> Self {
        let mut columns: Vec<_> = columns.into_iter().filter(|at| is_undermined(map, *at)).collect();
        columns.sort_unstable();
        let mut kept = std::collections::BTreeMap::<_, usize>::new();
        for top in
            columns.iter().filter_map(|at| map.floors().map(|it| map.hex(it, *at)).find(|it| it.undermined))
        {
            *kept.entry(&top.owner).or_default() += 1;
        }
        let owner = kept.into_iter().max_by_key(|(owner, count)| (!owner.is_none(), *count));
        Self { owner: owner.map(|(owner, _)| owner.clone()).unwrap_or_default(), columns }
    }

    /// Those of the whole map, sorted.
    pub(super) fn undermined(map: &Map) -> Vec<Coord> {
        let floors: Vec<_> = map.floors().collect();
        map.grid().coords().filter(|at| floors.iter().any(|floor| map.hex(*floor, *at).undermined)).collect()
    }

    pub fn of_city(map: &Map, id: &Id) -> Self {
        Self::of_cities(map)
            .into_iter()
            .find(|(city, _)| city.id == *id)
            .map(|(_, area)| area)
            .unwrap_or_default()
    }

    /// A city has the caves that its player owns, where it is the nearest city over that player's ground.
    pub fn of_cities(map: &Map) -> Vec<(Arc<Object>, Self)> {
        let cities = map.objects.iter().filter(|object| object.class == Class::City);
        let mut areas: Vec<_> = cities
            .map(|it| (Arc::clone(it), Self { owner: it.owner.clone(), columns: Vec::new() }))
            .collect();
        let mut frontier: VecDeque<_> =
            areas.iter().enumerate().map(|(number, (city, _))| (city.at, number, 0)).collect();
        let mut seen: FxHashSet<_> = frontier.iter().map(|(at, ..)| *at).collect();
        while let Some((at, number, distance)) = frontier.pop_front() {
            let area = &mut areas[number].1;
            let owns = |layer, at| !area.owner.is_none() && map.hex(layer, at).owner == area.owner;
            let is_ours =
                |next: &Coord| distance < PRECINCT || map.layer_indices().any(|layer| owns(layer, *next));
            let fresh = map.grid().neighbours(at).filter(|next| is_ours(next) && seen.insert(*next));
            frontier.extend(fresh.map(|next| (next, number, distance + 1)));
            let is_held = map
                .floors()
                .any(|floor| map.hex(floor, at).undermined && (distance <= PRECINCT || owns(floor, at)));
            area.columns.extend(is_held.then_some(at));
        }
        areas.iter_mut().for_each(|(_, area)| area.columns.sort_unstable());
        areas
    }

    pub(super) fn holds(&self, at: Coord) -> bool {
        self.columns.binary_search(&at).is_ok()
    }

    /// Its columns, and those within `reach` of them through undermined ones. Sorted.
    pub(super) fn with_surroundings(&self, map: &Map, reach: u32) -> Vec<Coord> {
        let (mut all, mut rim) = (FxHashSet::from_iter(self.columns.iter().copied()), self.columns.clone());
        for _ in 0..reach {
            let around = rim.into_iter().flat_map(|at| map.grid().neighbours(at));
            rim = around.filter(|next| is_undermined(map, *next) && all.insert(*next)).collect();
        }
        let mut all = Vec::from_iter(all);
        all.sort_unstable();
        all
    }
}
