//! The rules that only timed plans use: what a player can hold, what a village gives, and the numbers of a turn.

use serde::{Deserialize, Serialize};

use super::Effort;
use super::definitions::{Yields, or_default, patchable};
use super::described::{choices, describe_record, ids, record};
use crate::id::Id;

/// One of the things that a player's stock holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub(crate) enum Commodity {
    Food,
    Production,
    Trade,
    #[default]
    Gold,
    Stone,
}

impl Commodity {
    pub const ALL: [Self; 5] = [Self::Food, Self::Production, Self::Trade, Self::Gold, Self::Stone];

    pub fn name(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Production => "production",
            Self::Trade => "trade",
            Self::Gold => "gold",
            Self::Stone => "stone",
        }
    }
}

record! {
    /// What a player has in store. An amount that is left out is 0.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
    #[serde(default, deny_unknown_fields)]
    Stock {
        /// Food in store.
        food: u32,
        /// Production in store, which pays for jobs.
        production: u32,
        /// Trade in store.
        trade: u32,
        /// Gold in store, which buys hexes.
        gold: u32,
        /// Stone in store, which pays for jobs.
        stone: u32,
    }
}

impl Stock {
    pub fn amount_mut(&mut self, commodity: Commodity) -> &mut u32 {
        match commodity {
            Commodity::Food => &mut self.food,
            Commodity::Production => &mut self.production,
            Commodity::Trade => &mut self.trade,
            Commodity::Gold => &mut self.gold,
            Commodity::Stone => &mut self.stone,
        }
    }

    pub fn amount(mut self, commodity: Commodity) -> u32 {
        *self.amount_mut(commodity)
    }

    /// Adds to an amount or takes from it. An amount never drops below 0.
    pub fn change(&mut self, commodity: Commodity, by: i64) {
        let amount = self.amount_mut(commodity);
        *amount = i64::from(*amount).saturating_add(by).clamp(0, u32::MAX.into()) as u32;
    }

    /// Takes `cost` out of the stock if all of it is there, and says whether it was.
    pub fn pay(&mut self, cost: Self) -> bool {
        let can_pay =
            Commodity::ALL.into_iter().all(|commodity| self.amount(commodity) >= cost.amount(commodity));
        if can_pay {
            for commodity in Commodity::ALL {
                *self.amount_mut(commodity) -= cost.amount(commodity);
            }
        }
        can_pay
    }
}

impl From<Effort> for Stock {
    fn from(effort: Effort) -> Self {
        Self { production: effort.production, stone: effort.stone, ..Self::default() }
    }
}

/// Lists the amounts that are not 0, as in "20 production, 10 stone".
impl std::fmt::Display for Stock {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let held = Commodity::ALL.into_iter().filter(|commodity| self.amount(*commodity) > 0);
        let amounts: Vec<_> =
            held.map(|commodity| format!("{} {}", self.amount(commodity), commodity.name())).collect();
        if amounts.is_empty() { out.write_str("nothing") } else { out.write_str(&amounts.join(", ")) }
    }
}

impl Yields {
    /// Lists each yield with the commodity that it adds to.
    pub fn by_commodity(self) -> [(Commodity, i32); 4] {
        [
            (Commodity::Food, self.food),
            (Commodity::Production, self.production),
            (Commodity::Trade, self.trade),
            (Commodity::Gold, self.gold),
        ]
    }
}

choices! {
    /// What a unit finds when it enters a village.
    VillageFind {
        /// The unit's player gains `amount` gold.
        #[default]
        Gold,
        /// The unit's player learns a tech.
        Tech,
        /// So many units of the kind `unit` join the player.
        Units,
        /// The village becomes a city of the player.
        City,
        /// So many hostile units of the kind `unit` appear around the village.
        Barbarians,
        /// The unit is destroyed.
        Ambush,
    }
}

record! {
    /// One row of the table of what villages give.
    #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    VillageOutcome {
        /// What the unit finds.
        find: VillageFind,
        /// The row's share of all villages is its weight over the sum of the weights.
        weight: u32,
        /// How much gold, or how many units.
        amount: u32,
        /// The kind of the units that join or attack.
        unit: Id => ids(&["units"]),
    }
}

patchable! {
    /// The numbers of a timed plan that belong to no one thing.
    TimedRules, TimedPatch {
        /// The HP that the loser of one round of a fight loses.
        round_damage: u8,
        /// A city's culture claims a hex on each layer once in so many turns, or never if this is 0.
        culture_turns: u32,
        /// The turns that a pioneer stands on a hex to claim it.
        claim_turns: u32,
        /// The gold that a city pays for one hex.
        hex_price: u32,
        /// The stone that an excavation or a clearing gives.
        stone_yield: u32,
        /// The gold that a unit finds in a terrain with loot, beside that of its resource.
        loot: u32,
        /// What a player starts with, unless the map gives them a stock.
        starting_stock: Stock,
        /// The table of what a village gives.
        villages: Vec<VillageOutcome>,
    }
}
