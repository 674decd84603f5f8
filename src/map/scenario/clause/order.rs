//! The orders that a unit or a city can be given. Each step of a plan is one of them, less its unit and weapon.

use super::condition::Condition;
use super::{Clause, ClauseField, Input, MAX_TURNS, Referent, clauses};
use crate::id::{Id, PlayerId};
use crate::map::scenario::target::Target;

pub(crate) const MAX_SHOTS: u32 = 10_000;
pub(crate) const MAX_BARRAGE_RADIUS: u32 = 30;

clauses! {
    /// One order in the queue of a unit or a city. A unit that is too far away marches first.
    Order {
        /// March by the quickest route to a hex, or to the nearest hex of a region.
        March "March" "March to {to} on {layer}" { to: Target => Place, layer: Id => Id(Layer) };
        /// Fight the way to a hex, and attack until no enemy holds it. A city is then entered.
        Attack "Attack a hex" "Attack {at}[ on {layer}]" { at: Target => Place, layer [default]: Id => Id(Layer) };
        /// Follow a unit, and attack it until it is dead.
        Hunt "Attack a unit" "Attack {target}" { target: Id => Id(Unit) };
        /// Stay here for good, and attack any enemy who comes within reach.
        Guard "Guard" "Guard";
        /// March from place to place and round again for good, and attack any enemy who comes within reach.
        Patrol "Patrol" "Patrol {route}[ on {layer}]" { route: Vec<Target> => Places, layer [default]: Id => Id(Layer) };
        /// Do nothing for so many turns.
        Wait "Wait" "Wait for {turns} turns" { turns: u32 [= 1] => Number(0..=MAX_TURNS) };
        /// Do nothing until a condition holds.
        WaitUntil "Wait until" "Wait until {that}" { that: Box<Condition> => Condition };
        /// When this turn comes, and no sooner, drop any earlier orders and go on to the later ones.
        FromTurn "From a turn" "From turn {turn}:" { turn: u32 [= 1] => Number(1..=MAX_TURNS) };
        /// Fire one shot a turn at a column, or at each column of a region in turn.
        Fire "Fire" "Fire {shots} shots at {at}" {
            at: Target => Place,
            #[serde(default = "super::one")]
            shots: u32 [= 1] => Number(0..=MAX_SHOTS)
        };
        /// Fire one shot a turn at a column until it falls.
        FireUntilFallen "Fire until it falls" "Fire at {at} until it falls" { at: Target => Place };
        /// Fire at each standing column of an area in turn, for so many rounds.
        Barrage "Barrage" "Barrage {at}[ and all within {radius}], {shots} shots each" {
            at: Target => Place,
            radius [default]: u32 => Number(0..=MAX_BARRAGE_RADIUS),
            #[serde(default = "super::one")]
            shots: u32 [= 1] => Number(0..=MAX_SHOTS)
        };
        /// Suppose that a column falls, with no roll. It takes a turn, from any distance.
        Collapse "Collapse" "Collapse {at}" { at: Target => Place };
        /// Suppose that a column is damaged from below. It takes a turn, from any distance.
        CaveIn "Cave-in" "Cave-in at {at}" { at: Target => Place };
        /// Turn a hollow hex to rubble, from beside it.
        Demolish "Demolish" "Demolish {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Rig one of the player's hollows to come down on an enemy who walks in.
        Trap "Set a trap" "Set a trap at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Turn one of the player's empty hollows to rock for good.
        Seal "Seal" "Seal {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Have the city's lodge hollow out rock under the player's land.
        Excavate "Excavate" "Excavate {at} on {layer}" {
            at: Target => Place, layer: Id => Id(Layer),
            by [default]: PlayerId => Player
        };
        /// Shore a rough or cracked hollow, standing on it.
        Shore "Shore" "Shore {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Clear rubble, from beside it.
        Clear "Clear" "Clear {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Fill a ravine, from beside it.
        Fill "Fill a ravine" "Fill the ravine at {at}" { at: Target => Place };
        /// Find a natural cave, from the surface above it.
        Discover "Discover" "Discover {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Gain a hex that nobody owns. A pioneer stands on it, and a city buys it with gold.
        Claim "Claim" "Claim {at} on {layer}" {
            at: Target => Place, layer: Id => Id(Layer),
            by [default]: PlayerId => Player
        };
        /// Dig into rock from beside it, and end in the new tunnel.
        Dig "Dig a tunnel" "Dig a tunnel at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Dig from a hex to the layer below.
        DigDown "Dig down" "Dig down at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Drill from beside a hex to the layer below it.
        Drill "Drill down" "Drill down at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Build a mine shaft down from one of the player's hexes.
        BuildShaft "Build a shaft" "Build a shaft at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Bridge an underground river, from one of the player's hexes beside it.
        BuildBridge "Build a bridge" "Build a bridge at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// March onto the upper end of a mine shaft, and so hold it.
        Seize "Seize a shaft" "Seize the shaft at {at} on {layer}" { at: Target => Place, layer: Id => Id(Layer) };
        /// Destroy a mine shaft that the player holds.
        CollapseShaft "Collapse a shaft" "Collapse the shaft at {at} on {layer}" {
            at: Target => Place, layer: Id => Id(Layer),
            by [default]: PlayerId => Player
        };
        /// Put up a building on one of the player's hexes.
        Build "Put up a building" "Put up {building} at {at}[ on {layer}]" {
            building: Id => Id(Building), at: Target => Place, layer [default]: Id => Id(Layer)
        };
        /// Irrigate a hex of the surface that has water beside it.
        Irrigate "Irrigate" "Irrigate {at}" { at: Target => Place };
        /// Dig a mine on a hex of the surface.
        Mine "Mine" "Mine {at}" { at: Target => Place };
        /// Build a road on a hex of the surface.
        Road "Build a road" "Build a road at {at}" { at: Target => Place };
        /// Build a railroad on a road.
        Railroad "Build a railroad" "Build a railroad at {at}" { at: Target => Place };
        /// Make farmland of an irrigated hex.
        Farmland "Make farmland" "Make farmland at {at}" { at: Target => Place };
        /// Build a fortress on a hex of the surface.
        Fortress "Build a fortress" "Build a fortress at {at}" { at: Target => Place };
        /// Build an airbase on a hex of the surface.
        Airbase "Build an airbase" "Build an airbase at {at}" { at: Target => Place };
        /// Build any extra of the surface, such as one that a mod adds.
        Improve "Build an extra" "Build {extra} at {at}" { extra: Id => Id(Extra), at: Target => Place };
        /// Turn the terrain of a hex of the surface into another.
        Transform "Transform" "Transform {at}" { at: Target => Place };
    }
}
