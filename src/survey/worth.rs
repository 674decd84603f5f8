//! What a hex gives, and what it costs to cross.

use crate::map::{HexKind, Plane};
use crate::rules::{Rules, Yields};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Worth {
    pub yields: Yields,
    /// For a land unit, along the best way that the hex has. `None` where it is blocked.
    pub move_cost: Option<f64>,
    /// A defender's strength, where 100 is open ground.
    pub defence_percent: u32,
}

impl Worth {
    pub fn of(hex: &HexKind, rules: &Rules) -> Self {
        let Some(terrain) = hex.terrain.map(|terrain| &rules.terrains[terrain]) else {
            return Self::default();
        };
        let special =
            terrain.specials.iter().find(|special| special.resource == hex.content[Plane::Resource]);
        let mut yields = special.map_or(terrain.yields, |special| special.yields);
        let (mut move_cost, mut defence_percent) =
            (terrain.move_cost, terrain.defence_bonus.saturating_add(100));
        let extras = || hex.content[Plane::Extras].members().filter_map(|extra| rules.extras.find(extra));
        for extra in extras() {
            yields += extra.gain;
            yields += terrain.work(extra.job).map(|work| work.gain).unwrap_or_default();
            move_cost = move_cost.min(extra.move_cost.unwrap_or(move_cost));
            defence_percent = defence_percent.saturating_mul(extra.defence_bonus.saturating_add(100)) / 100;
        }
        for extra in extras() {
            let share = |amount: i32, percent: i32| amount.saturating_mul(percent) / 100;
            let (food, production) =
                (share(yields.food, extra.food_bonus), share(yields.production, extra.production_bonus));
            yields += Yields { food, production, ..Yields::default() };
        }
        Self { yields, move_cost: hex.passable.then_some(move_cost), defence_percent }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Coord, Grid};
    use crate::map::{Map, Paint};

    #[test]
    fn specials_and_improvements_add_up_as_the_catalogue_says() {
        let mut map = Map::new(Grid::default(), &Rules::built_in());
        let at = Coord::default();
        map.paint(0, [at], &Paint::put(Plane::Terrain, "hills"));
        map.paint(0, [at], &Paint::put(Plane::Resource, "coal"));
        for extra in ["mine", "railroad", "river", "fortress"] {
            map.paint(0, [at], &Paint::put(Plane::Extras, extra));
        }
        // Coal 1/2/0, mine +3 P, railroad half as much again, river +1 T; 200% × 1.5 × 2.
        let yields = Yields { food: 1, production: 7, trade: 1, gold: 0 };
        assert_eq!(
            Worth::of(map.hex(0, at), map.rules()),
            Worth { yields, move_cost: Some(0.0), defence_percent: 600 }
        );
    }
}
