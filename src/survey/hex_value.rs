//! What a hex yields, what it costs to enter, and how well it can be defended.

use super::breaches::{Breach, breach, is_filled};
use crate::grid::Coord;
use crate::map::{Class, HexKind, LayerIndex, Map, Plane};
use crate::rules::{Extra, Realm, Rules, Yields};

/// A defender's strength on open ground, in percent.
pub(super) const OPEN_GROUND_DEFENCE: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HexValue {
    pub yields: Yields,
    /// The moves that a land unit pays to enter, by the best route that the hex offers. It is `None` where the hex is
    /// blocked.
    pub move_cost: Option<f64>,
    /// A defender's strength, in percent of its strength on open ground.
    pub defence_percent: u32,
}

impl HexValue {
    /// Gives the value of a kind of hex, as it is painted. [`HexValue::at`] also knows of breaches and cities.
    pub fn of(hex: &HexKind, rules: &Rules) -> Self {
        Self::with_extras(hex, rules, std::iter::empty())
    }

    /// Gives the value of one hex of a map.
    pub fn at(map: &Map, layer: LayerIndex, at: Coord) -> Self {
        Self::where_unlike_its_kind(map, layer, at)
            .unwrap_or_else(|| Self::of(map.hex(layer, at), map.rules()))
    }

    /// Gives the value of a hex that is a hole or has a city. Any other hex has the value of its kind, which a caller
    /// may keep in a table.
    pub fn where_unlike_its_kind(map: &Map, layer: LayerIndex, at: Coord) -> Option<Self> {
        if map.layer(layer).kind.realm != Realm::Surface {
            return None;
        }
        Self::of_hole(map, layer, at).or_else(|| Self::of_city(map, layer, at))
    }

    /// Gives the value of a hex of the `surface` if it is breached. Such a hex is a hole, in which nothing that was
    /// painted counts.
    pub fn of_hole(map: &Map, surface: LayerIndex, at: Coord) -> Option<Self> {
        // Nearly every call returns here, since a breach starts on the top floor.
        if !map.floors().next().is_some_and(|floor| map.hex(floor, at).void) {
            return None;
        }
        let rules = &map.rules().siege;
        let cost = match breach(map, at)? {
            Breach::Ravine if is_filled(map, at) => rules.filled_ravine_move_cost,
            Breach::Ravine => rules.breach_move_cost,
            Breach::Sinkhole { floors } => rules.breach_move_cost * floors as f64,
        };
        let move_cost = map.hex(surface, at).passable.then_some(cost);
        Some(Self { yields: Yields::default(), move_cost, defence_percent: OPEN_GROUND_DEFENCE })
    }

    /// Gives the value of a hex that has a city. Such a hex has the extras that the ruleset gives to cities, whether
    /// they are painted or not.
    pub fn of_city(map: &Map, layer: LayerIndex, at: Coord) -> Option<Self> {
        if !map.objects.at(at).iter().any(|object| object.class == Class::City && map.touches(object, layer))
        {
            return None;
        }
        let hex = map.hex(layer, at);
        let implied = map.rules().extras.iter().filter(|extra| extra.in_cities && !hex.has_extra(&extra.id));
        Some(Self::with_extras(hex, map.rules(), implied))
    }

    /// Gives the value of a hex that has the `implied` extras as well as its own.
    fn with_extras<'a>(
        hex: &HexKind,
        rules: &'a Rules,
        implied: impl Iterator<Item = &'a Extra> + Clone,
    ) -> Self {
        let Some(terrain) = hex.terrain.map(|terrain| &rules.terrains[terrain]) else {
            return Self::default();
        };
        let special =
            terrain.specials.iter().find(|special| special.resource == hex.content[Plane::Resource]);
        let of_resource = || rules.resources.find(hex.content[Plane::Resource].as_str())?.yields;
        let mut yields = special.map(|special| special.yields).or_else(of_resource).unwrap_or(terrain.yields);
        let mut move_cost = terrain.move_cost;
        let mut defence_percent = terrain.defence_bonus.saturating_add(OPEN_GROUND_DEFENCE);
        let extras = || {
            hex.content[Plane::Extras]
                .members()
                .filter_map(|extra| rules.extras.find(extra))
                .chain(implied.clone())
        };
        for extra in extras() {
            yields += extra.gain;
            yields += terrain.work(extra.job).map(|job| job.gain).unwrap_or_default();
            move_cost = move_cost.min(extra.move_cost.unwrap_or(move_cost));
            defence_percent = defence_percent.saturating_mul(extra.defence_bonus.saturating_add(100)) / 100;
        }
        for extra in extras() {
            let share = |amount: i32, percent: i32| amount.saturating_mul(percent) / 100;
            let food = share(yields.food, extra.food_bonus);
            let production = share(yields.production, extra.production_bonus);
            yields += Yields { food, production, ..Yields::default() };
        }
        Self { yields, move_cost: hex.passable.then_some(move_cost), defence_percent }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::map::Paint;
    use crate::map::standard_layers::TOP;

    #[test]
    fn specials_and_improvements_add_up_as_the_catalogue_says() {
        let mut map = Map::new(Grid::default(), &Rules::built_in());
        let at = Coord::default();
        map.paint(TOP, [at], &Paint::put(Plane::Terrain, "hills"));
        map.paint(TOP, [at], &Paint::put(Plane::Resource, "coal"));
        for extra in ["mine", "railroad", "river", "fortress"] {
            map.paint(TOP, [at], &Paint::put(Plane::Extras, extra));
        }
        // Coal yields 1/2/0, the mine adds 3 production, the railroad half as much again, and the river 1 trade.
        // The defence is 200% × 1.5 × 2.
        let yields = Yields { food: 1, production: 7, trade: 1, gold: 0 };
        assert_eq!(
            HexValue::of(map.hex(TOP, at), map.rules()),
            HexValue { yields, move_cost: Some(0.0), defence_percent: 600 }
        );
    }
}
