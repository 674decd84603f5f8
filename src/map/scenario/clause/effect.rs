//! What a trigger can do. No rule of the game refuses an effect, and none costs anything.

use super::order::Order;
use super::{Clause, ClauseField, Input, Referent, clauses};
use crate::id::{Id, PlayerId};
use crate::map::scenario::target::Target;
use crate::rules::Commodity;

/// One effect brings at most so many units.
pub(crate) const MAX_ARRIVALS_BY_EFFECT: u32 = 100;

clauses! {
    /// One thing that a trigger does. An effect on a region acts on each of its hexes.
    TriggerEffect {
        /// Show a message to one player, or to all.
        Message "Show a message" "say “{text}”[ to {to}]" {
            text: String => Text,
            to [default]: PlayerId => Player
        };
        /// Put new units on the map, with orders. The first gets the id `unit`, and the rest that id with _2, _3 and so on.
        Arrive "Units arrive" "bring in {count} × {kind}[ of {owner}] at {at}[ on {layer}]" {
            unit: Id [= Id::new("reinforcement")] => Id(NewUnit),
            name [default]: String => Text,
            kind: Id => Id(UnitKind),
            #[serde(default = "super::one")]
            count: u32 [= 1] => Number(1..=MAX_ARRIVALS_BY_EFFECT),
            owner [default]: PlayerId => Player,
            at: Target => Place, layer [default]: Id => Id(Layer), orders [default]: Vec<Order> => Orders
        };
        /// Give a unit or a city new orders, in place of all that it has.
        Orders "Give new orders" "give {unit} the orders: {orders}" {
            unit: Id => Id(Actor), orders: Vec<Order> => Orders
        };
        /// Give a player a tech.
        Tech "Give a tech" "give the tech {tech} to {player}" {
            player: PlayerId => Player,
            tech: Id => Id(Tech)
        };
        /// Make hollow hexes known to a player.
        Reveal "Reveal hexes" "reveal {at} on {layer} to {to}" {
            to: PlayerId => Player,
            at: Target => Place, layer: Id => Id(Layer)
        };
        /// Make a column fall. The cascade rolls as usual.
        Collapse "Collapse" "collapse {at}" { at: Target => Place };
        /// Damage a column from below, by one stage.
        CaveIn "Cave-in" "a cave-in at {at}" { at: Target => Place };
        /// Paint a state on hexes below ground.
        SetState "Change the state" "{at} on {layer} becomes {state}" {
            at: Target => Place, layer: Id => Id(Layer), state: Id => Id(State)
        };
        /// Paint a terrain on hexes.
        SetTerrain "Change the terrain" "{at} on {layer} becomes {terrain}" {
            at: Target => Place, layer: Id => Id(Layer), terrain: Id => Id(Terrain)
        };
        /// Paint an extra on hexes.
        AddExtra "Add an extra" "add {extra} at {at} on {layer}" {
            at: Target => Place, layer: Id => Id(Layer), extra: Id => Id(Extra)
        };
        /// Take an extra off hexes.
        RemoveExtra "Remove an extra" "remove {extra} at {at} on {layer}" {
            at: Target => Place, layer: Id => Id(Layer), extra: Id => Id(Extra)
        };
        /// Give hexes to a player, or to nobody.
        SetOwner "Change the owner of hexes" "{at} on {layer} changes hands[ to {owner}]" {
            at: Target => Place, layer: Id => Id(Layer),
            owner [default]: PlayerId => Player
        };
        /// Give a unit or a city to a player, or to nobody. It loses its orders.
        HandOver "Hand over a unit or city" "{unit} changes hands[ to {to}]" {
            unit: Id => Id(Actor),
            to [default]: PlayerId => Player
        };
        /// Add to a player's stock, or take from it with a negative amount.
        Give "Change a stock" "add {amount} {of} to the stock of {player}" {
            player: PlayerId => Player,
            of: Commodity => Commodity, amount: i32 [= 100] => Amount
        };
        /// Set a variable to a number.
        Set "Set a variable" "set {variable} to {to}" { variable: Id => Id(Variable), to: i32 [= 1] => Amount };
        /// Add a number to a variable.
        Add "Add to a variable" "add {amount} to {variable}" {
            variable: Id => Id(Variable), amount: i32 [= 1] => Amount
        };
        /// The player's side wins, and the run ends.
        Win "Win" "a win for {player}" {
            player: PlayerId => Player
        };
        /// The player's side loses, and the run ends.
        Lose "Lose" "a loss for {player}" {
            player: PlayerId => Player
        };
    }
}

impl TriggerEffect {
    /// Gives the id of one of the units that arrive under the id `first`, counted from 1.
    pub fn arrival_id(first: &Id, number: u32) -> Id {
        if number == 1 { first.clone() } else { Id::new(&format!("{first}_{number}")) }
    }
}
