//! The conditions that triggers, objectives, waiting units and a timed plan's expectations ask about a run.

use super::{Clause, ClauseField, Input, MAX_ITEMS, MAX_TURNS, Referent, clauses};
use crate::id::{Id, PlayerId};
use crate::map::scenario::target::Target;
use crate::rules::Commodity;

clauses! {
    /// Something that is or is not so at one moment of a run. A condition about a region must hold at all its hexes, or
    /// else at `count` of them.
    Condition {
        /// This turn has come. It holds on every later turn too.
        Turn "A turn has come" "turn {at_least} has come" { at_least: u32 [= 1] => Number(1..=MAX_TURNS) };
        /// Every one of these conditions holds.
        All "All of" "{of}" { of: Vec<Condition> => Conditions("and") };
        /// At least one of these conditions holds.
        Any "Any of" "{of}" { of: Vec<Condition> => Conditions("or") };
        /// This condition does not hold.
        Not "Not" "it is not true that {that}" { that: Box<Condition> => Condition };
        /// The unit is on the map.
        Lives "A unit lives" "{unit} lives" { unit: Id => Id(Unit) };
        /// The unit has been killed.
        Dies "A unit dies" "{unit} dies" { unit: Id => Id(Unit) };
        /// The player has no unit left.
        Defeated "A player has no units" "no unit of {player} is left" {
            player: PlayerId => Player
        };
        /// The unit stands on a hex, or on any hex of a region.
        UnitAt "A unit is at a place" "{unit} is at {at}[ on {layer}]" {
            unit: Id => Id(Unit), at: Target => Place, layer [default]: Id => Id(Layer)
        };
        /// Some unit of the player stands on a hex, or on any hex of a region.
        PlayerAt "A player is at a place" "a unit of {player} is at {at}[ on {layer}]" {
            player: PlayerId => Player,
            at: Target => Place, layer [default]: Id => Id(Layer)
        };
        /// The column has fallen in this run.
        Falls "A column falls" "{at} falls[ in {count} columns]" {
            at: Target => Place, count [default]: u32 => Number(0..=u32::MAX)
        };
        /// No column of the place has fallen in this run.
        Stands "A column stands" "{at} stands" { at: Target => Place };
        /// A breach is open at the column.
        Breach "A breach opens" "a breach is open at {at}[ in {count} columns]" {
            at: Target => Place, count [default]: u32 => Number(0..=u32::MAX)
        };
        /// The hex is in this state.
        State "A hex has a state" "{at} on {layer} is {is}[ in {count} hexes]" {
            at: Target => Place, layer: Id => Id(Layer), is: Id => Id(State),
            count [default]: u32 => Number(0..=u32::MAX)
        };
        /// The city is held by another player than at the start.
        Captured "A city is captured" "{city} is captured[ by {by}]" {
            city: Id => Id(City),
            by [default]: PlayerId => Player
        };
        /// The player owns the hex, as whoever has seized a shaft does.
        Owns "A player owns a hex" "{at} on {layer} is owned by {player}[ in {count} hexes]" {
            player: PlayerId => Player,
            at: Target => Place, layer: Id => Id(Layer), count [default]: u32 => Number(0..=u32::MAX)
        };
        /// The player knows the hex, having discovered it or owning it.
        Discovered "A hex is discovered" "{at} on {layer} is known to {by}[ in {count} hexes]" {
            by: PlayerId => Player,
            at: Target => Place, layer: Id => Id(Layer), count [default]: u32 => Number(0..=u32::MAX)
        };
        /// The player has at least so much in store.
        Stock "A player has a stock" "the stock of {player} is at least {at_least} {of}" {
            player: PlayerId => Player,
            of: Commodity => Commodity, at_least: u32 [= 100] => Number(0..=u32::MAX)
        };
        /// The variable is at least this number. Every variable starts at 0.
        Variable "A variable reaches" "{name} is at least {at_least}" {
            name: Id => Id(Variable), at_least: i32 [= 1] => Amount
        };
        /// The trigger has fired.
        Fired "A trigger has fired" "{trigger} has fired" { trigger: Id => Id(Trigger) };
        /// This one of the orders that the plan gives to the unit or city is done. Orders are counted from 1.
        Done "An order is done" "order {order} of {unit} is done" {
            unit: Id => Id(Actor), order: u32 [= 1] => Number(1..=MAX_ITEMS as u32)
        };
        /// This one of the orders that the plan gives to the unit or city has been refused.
        Refused "An order is refused" "order {order} of {unit} is refused" {
            unit: Id => Id(Actor), order: u32 [= 1] => Number(1..=MAX_ITEMS as u32)
        };
    }
}

impl Default for Condition {
    fn default() -> Self {
        Self::Turn { at_least: 1 }
    }
}
