//! The range of every number that a mod can give. docs/mods.md lists them.
//!
//! They are wide on purpose: a range refuses only what has no meaning, or what is so large that sums of it overflow.

use std::ops::RangeInclusive;

use super::data_definitions::{Enum, PlaneDefinition};
use super::definitions::*;
use super::described::as_written;
use super::effort::Effort;
use super::habitat::{Habitat, MAX_REACH};
use super::look::Look;
use super::timed_rules::{Commodity, Stock, TimedRules, VillageFind, VillageOutcome};
use crate::text::Key::{self, Field, Item};
use crate::text::thousands;

/// The limit on anything that is counted, such as turns, yields or stone.
const MAX_AMOUNT: i32 = 1_000_000;
/// The limit on a move's cost or a factor.
const MAX_FACTOR: i32 = 1_000_000_000;
/// The limit on the radius of a splash, at which one shot rolls at 217 columns.
const MAX_SPLASH_RADIUS: i32 = 8;
/// The limit on the range of a weapon, in hexes.
const MAX_RANGE: i32 = 30;
/// The limit on the units that come out of one village.
const MAX_VILLAGERS: i32 = 6;

/// The limit on a height or a thickness, in hex radii.
const MAX_HEIGHT: i32 = 8;
/// The limit on the side of a sprite, in hex radii. One that would reach past the hexes around its own is drawn smaller.
const MAX_SPRITE_SIZE: i32 = 3;

const CHANCE: RangeInclusive<i32> = 0..=1;
const PERCENT: RangeInclusive<i32> = 0..=100;
const AMOUNT: RangeInclusive<i32> = 0..=MAX_AMOUNT;
const SIGNED_AMOUNT: RangeInclusive<i32> = -MAX_AMOUNT..=MAX_AMOUNT;
/// A bonus of -100% leaves nothing.
const BONUS: RangeInclusive<i32> = -100..=MAX_AMOUNT;
const MOVE_COST: RangeInclusive<i32> = 0..=MAX_FACTOR;
const LEVEL: RangeInclusive<i32> = 0..=u8::MAX as i32;

/// A number that is out of its range, with where it is.
pub(super) struct RangeError {
    /// The path to the number from the part that was checked.
    pub path: Vec<Key<'static>>,
    pub cause: OutOfRange,
}

/// The way in which a number misses its range.
#[derive(Debug, thiserror::Error)]
pub(super) enum OutOfRange {
    #[error("`{field}` is {}, but must be from {} to {}", format_value(*.value), format_limit(*.min), format_limit(*.max))]
    Number { field: &'static str, value: f64, min: i32, max: i32 },
    #[error("`{field}` is {}, but must be above 0, and at most {}", format_value(*.value), format_limit(*.max))]
    Positive { field: &'static str, value: f64, max: i32 },
    #[error("`turns` is ({first}, {second}), but the fewest must come first: ({second}, {first})")]
    ReversedTurns { first: u32, second: u32 },
}

type Checked = Result<(), RangeError>;

/// A part of a ruleset whose numbers can be checked.
pub(super) trait Ranged {
    fn check_ranges(&self) -> Checked;
}

fn format_limit(number: i32) -> String {
    format!("{}{}", if number < 0 { "-" } else { "" }, thousands(number.unsigned_abs() as usize))
}

fn format_value(value: f64) -> String {
    // A number of 300 digits is better read with an exponent.
    if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") }
}

/// Checks that a number is within `range`. NaN is in no range.
fn within(field: &'static str, value: impl Into<f64>, range: RangeInclusive<i32>) -> Checked {
    let value = value.into();
    let (min, max) = range.into_inner();
    if (f64::from(min)..=f64::from(max)).contains(&value) {
        return Ok(());
    }
    Err(RangeError { path: vec![Field(field)], cause: OutOfRange::Number { field, value, min, max } })
}

fn factor(field: &'static str, value: f64) -> Checked {
    positive(field, value, MAX_FACTOR)
}

fn positive(field: &'static str, value: f64, max: i32) -> Checked {
    if value > 0.0 && value <= f64::from(max) {
        return Ok(());
    }
    Err(RangeError { path: vec![Field(field)], cause: OutOfRange::Positive { field, value, max } })
}

/// Checks a part that lies under `key`.
fn inside(key: Key<'static>, part: &impl Ranged) -> Checked {
    part.check_ranges().map_err(|mut error| {
        error.path.insert(0, key);
        error
    })
}

impl<T: Ranged> Ranged for Vec<T> {
    fn check_ranges(&self) -> Checked {
        self.iter().enumerate().try_for_each(|(item, part)| inside(Item(item), part))
    }
}

impl Ranged for Yields {
    fn check_ranges(&self) -> Checked {
        within("food", self.food, SIGNED_AMOUNT)?;
        within("production", self.production, SIGNED_AMOUNT)?;
        within("trade", self.trade, SIGNED_AMOUNT)?;
        within("gold", self.gold, SIGNED_AMOUNT)
    }
}

impl Ranged for Effort {
    fn check_ranges(&self) -> Checked {
        let (fewest, most) = self.turns;
        if fewest > most {
            let cause = OutOfRange::ReversedTurns { first: fewest, second: most };
            return Err(RangeError { path: vec![Field("turns")], cause });
        }
        within("turns", most, AMOUNT)?;
        within("production", self.production, AMOUNT)?;
        within("stone", self.stone, AMOUNT)
    }
}

impl Ranged for Work {
    fn check_ranges(&self) -> Checked {
        within("turns", self.turns, AMOUNT)?;
        within("neighbours", self.neighbours, 0..=6)?;
        inside(Field("gain"), &self.gain)
    }
}

impl Ranged for Special {
    fn check_ranges(&self) -> Checked {
        inside(Field("yields"), &self.yields)
    }
}

impl Ranged for Habitat {
    fn check_ranges(&self) -> Checked {
        within("reach", self.reach, 0..=MAX_REACH as i32)?;
        within("chance", self.chance, CHANCE)
    }
}

impl Ranged for Look {
    fn check_ranges(&self) -> Checked {
        within("height", self.height.map_or(0.0, as_written), -MAX_HEIGHT..=MAX_HEIGHT)?;
        within("light_chance", self.light_chance.map_or(1.0, as_written), CHANCE)?;
        positive("sprite_size", self.sprite_size.map_or(1.0, as_written), MAX_SPRITE_SIZE)?;
        within("sprite_count", self.sprite_count.unwrap_or(1), 1..=16)
    }
}

impl Ranged for LayerKind {
    fn check_ranges(&self) -> Checked {
        positive("headroom", as_written(self.headroom), MAX_HEIGHT)?;
        positive("roof", as_written(self.roof), MAX_HEIGHT)?;
        within("depth", self.depth, -MAX_FACTOR..=MAX_FACTOR)?;
        within("lodge_level", self.lodge_level, LEVEL)?;
        inside(Field("excavation"), &self.excavation)
    }
}

impl Ranged for State {
    fn check_ranges(&self) -> Checked {
        if let BuildingRule::One(percent) = self.building {
            within("building", percent, PERCENT)?;
        }
        factor("support", self.support.unwrap_or(1.0))?;
        within("damage", self.damage, 0..=2)
    }
}

impl Ranged for Terrain {
    fn check_ranges(&self) -> Checked {
        within("move_cost", self.move_cost, MOVE_COST)?;
        within("defence_bonus", self.defence_bonus, AMOUNT)?;
        // More than 100% a turn has a meaning, since a hex may be crossed in part of a turn.
        within("heat", self.heat, 0..=1000)?;
        within("hit_chance", self.hit_chance, CHANCE)?;
        factor("support", self.support.unwrap_or(1.0))?;
        inside(Field("yields"), &self.yields)?;
        inside(Field("specials"), &self.specials)?;
        inside(Field("irrigation"), &self.irrigation)?;
        inside(Field("mining"), &self.mining)?;
        inside(Field("road"), &self.road)?;
        inside(Field("transform"), &self.transform)
    }
}

impl Ranged for Resource {
    fn check_ranges(&self) -> Checked {
        within("loot", self.loot, AMOUNT)?;
        inside(Field("yields"), &self.yields.unwrap_or_default())
    }
}

impl Ranged for Extra {
    fn check_ranges(&self) -> Checked {
        within("turns", self.turns, AMOUNT)?;
        within("food_bonus", self.food_bonus, BONUS)?;
        within("production_bonus", self.production_bonus, BONUS)?;
        within("defence_bonus", self.defence_bonus, AMOUNT)?;
        within("move_cost", self.move_cost.unwrap_or_default(), MOVE_COST)?;
        factor("support", self.support.unwrap_or(1.0))?;
        within("most", self.most.unwrap_or_default(), 0..=MAX_FACTOR)?;
        inside(Field("gain"), &self.gain)?;
        inside(Field("grows"), &self.grows)
    }
}

impl Ranged for Tech {
    fn check_ranges(&self) -> Checked {
        factor("shoring", self.shoring.unwrap_or(1.0))?;
        within("dampening", self.dampening.unwrap_or_default(), 0..=MAX_FACTOR)?;
        within("foundation", self.foundation.unwrap_or_default(), CHANCE)
    }
}

impl Ranged for Splash {
    fn check_ranges(&self) -> Checked {
        within("radius", self.radius, 0..=MAX_SPLASH_RADIUS)?;
        within("share", self.share, CHANCE)
    }
}

impl Ranged for Weapon {
    fn check_ranges(&self) -> Checked {
        factor("power", self.power.unwrap_or(1.0))?;
        inside(Field("splash"), &self.splash)?;
        within("range", self.range, 0..=MAX_RANGE)?;
        within("critical", self.critical, CHANCE)
    }
}

impl Ranged for UnitKind {
    fn check_ranges(&self) -> Checked {
        within("moves", self.moves, AMOUNT)?;
        within("attack", self.attack, AMOUNT)?;
        within("defence", self.defence, AMOUNT)?;
        within("surface_work", self.surface_work, 1..=MAX_AMOUNT)?;
        within("max_surface_move_cost", self.max_surface_move_cost.unwrap_or_default(), MOVE_COST)
    }
}

impl Ranged for BuildingKind {
    fn check_ranges(&self) -> Checked {
        factor("support", self.support.unwrap_or(1.0))?;
        within("defence_bonus", self.defence_bonus, AMOUNT)?;
        inside(Field("effort"), &self.effort)?;
        within("levels", self.levels, LEVEL)
    }
}

impl Ranged for SiegeRules {
    fn check_ranges(&self) -> Checked {
        for value in &self.hollow_factors {
            factor("hollow_factors", *value)?;
        }
        within("breach_move_cost", self.breach_move_cost, MOVE_COST)?;
        within("filled_ravine_move_cost", self.filled_ravine_move_cost, MOVE_COST)?;
        within("drill_uses", self.drill_uses, AMOUNT)?;
        within("cascade_chance", self.cascade_chance, CHANCE)?;
        within("crack_building_damage", self.crack_building_damage, PERCENT)?;
        within("crack_unit_damage", self.crack_unit_damage, PERCENT)
    }
}

impl Ranged for Stock {
    fn check_ranges(&self) -> Checked {
        Commodity::ALL
            .into_iter()
            .try_for_each(|commodity| within(commodity.name(), self.amount(commodity), AMOUNT))
    }
}

impl Ranged for VillageOutcome {
    fn check_ranges(&self) -> Checked {
        within("weight", self.weight, AMOUNT)?;
        within("amount", self.amount, if self.find == VillageFind::Gold { AMOUNT } else { 0..=MAX_VILLAGERS })
    }
}

impl Ranged for TimedRules {
    fn check_ranges(&self) -> Checked {
        // A fight in which nobody is hurt would never end.
        within("round_damage", self.round_damage, 1..=100)?;
        within("culture_turns", self.culture_turns, AMOUNT)?;
        within("claim_turns", self.claim_turns, AMOUNT)?;
        within("hex_price", self.hex_price, AMOUNT)?;
        within("stone_yield", self.stone_yield, AMOUNT)?;
        within("loot", self.loot, AMOUNT)?;
        inside(Field("starting_stock"), &self.starting_stock)?;
        inside(Field("villages"), &self.villages)
    }
}

impl Ranged for GeneratorRules {
    fn check_ranges(&self) -> Checked {
        within("hill_defence_bonus", self.hill_defence_bonus, 1..=MAX_AMOUNT)
    }
}

impl Ranged for Efforts {
    fn check_ranges(&self) -> Checked {
        // The pattern has no `..`, so a new action does not compile until it is checked here.
        let Self { demolish, trap, seal, shore, clear, fill, discover, claim, dig, drill, shaft, bridge } =
            self;
        let efforts = [
            ("demolish", demolish),
            ("trap", trap),
            ("seal", seal),
            ("shore", shore),
            ("clear", clear),
            ("fill", fill),
            ("discover", discover),
            ("claim", claim),
            ("dig", dig),
            ("drill", drill),
            ("shaft", shaft),
            ("bridge", bridge),
        ];
        efforts.into_iter().try_for_each(|(field, effort)| inside(Field(field), effort))
    }
}

/// Declares the entries that hold no number with a fixed range.
macro_rules! without_numbers {
    ($($name:ty),*) => {$(
        impl Ranged for $name {
            fn check_ranges(&self) -> Checked {
                Ok(())
            }
        }
    )*};
}

without_numbers!(Biome, ConnectionKind, Faction, Enum, super::Field, PlaneDefinition);
