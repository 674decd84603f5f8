//! Why a step of a plan could not be done. Each refusal is worded here, and only here or in the error that it wraps.
//!
//! A refusal holds the names that its message needs, as the map and the ruleset gave them at that moment, so it can be
//! shown without the map. The engine's own refusals have no fields, and so cost no allocation over many runs.

use std::fmt;

use super::travel::{DigBlocked, MAX_HEXES_SEARCHED, NoRoute, Place, TravellerError};
use crate::error::Cancelled;
use crate::id::Id;
use crate::map::{ClauseError, UnknownLayer};
use crate::survey::EndBlockage;
use crate::text::thousands;

/// Where a worker must stand, in relation to the hex that it works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkerPosition {
    On,
    Beside,
    OnOrBeside,
}

impl fmt::Display for WorkerPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::On => "on",
            Self::Beside => "beside",
            Self::OnOrBeside => "on or beside",
        })
    }
}

/// A kind of thing that a step needs, and that a mod may have removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MissingRule {
    #[error("the ruleset has no such weapon")]
    Weapon,
    #[error("the ruleset has no such connection")]
    Connection,
    #[error("the ruleset has no extra that acts as a trap")]
    Trap,
    #[error("the ruleset has no extra that seals rock")]
    Seal,
    #[error("the ruleset has no extra that fills a ravine")]
    Fill,
    #[error("the ruleset has no such extra")]
    Extra,
    #[error("the ruleset has no such building")]
    Building,
    #[error("the ruleset has no such kind of unit")]
    UnitKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    // The refusals of shots, collapses and demolitions, which come from the engine.
    #[error("no floor of this column is undermined, so there is nothing to collapse")]
    NotUndermined,
    #[error("no shot can harm this column")]
    Invulnerable,
    #[error("every roll is forced to fail, so the column would never fall")]
    RollsForcedToFail,
    #[error("the number of shots is 0")]
    NoShots,
    #[error(
        "the run has reached its limit of {} shots, waves and actions, and fires no more",
        thousands(MAX_BEATS)
    )]
    RunTooLong,
    #[error("only a hex on a floor can be demolished, and this layer is not a floor")]
    DemolishOffFloor,
    #[error("only a hollow hex can be demolished")]
    DemolishNotHollow,

    // The refusals of traps and seals.
    #[error("a trap needs a hollow hex on a floor")]
    TrapNotInHollow,
    #[error("a trap needs a hex that someone owns")]
    TrapUnowned,
    #[error("there is a trap here already")]
    AlreadyTrapped,
    #[error("only a hollow hex can be sealed")]
    SealNotHollow,
    #[error("only its owner can seal a hex, and this hex has no owner")]
    SealUnowned,
    #[error(
        "sealing needs the tech {}, which is unknown to {player}",
        tech.as_deref().unwrap_or("that the ruleset lacks")
    )]
    SealNeedsTech { tech: Option<String>, player: String },
    #[error("only an empty hex can be sealed, with no unit, building, connection or descent on it")]
    SealOccupied,
    #[error("this layer has no rock to seal with")]
    SealWithoutRock,

    // The refusals of excavating, shoring, clearing and filling.
    #[error("only a hex on a floor can be excavated, and this layer is not a floor")]
    ExcavateOffFloor,
    #[error("a player excavates only under land that they own")]
    ExcavateUnderForeignLand,
    #[error("excavating {layer} needs the tech {}, which is unknown to {player}", tech.title())]
    ExcavateNeedsTech { layer: String, tech: Id, player: String },
    #[error("excavating {layer} needs {building} of level {level}")]
    ExcavateNeedsBuilding { layer: String, building: String, level: u8 },
    #[error("a hex can be excavated only if the floor above it is hollow")]
    ExcavateUnderRock,
    #[error("only a raw or cracked hollow can be shored")]
    NothingToShore,
    #[error("only rubble can be cleared")]
    NothingToClear,
    #[error("there is no ravine here")]
    NothingToFill,
    #[error("a sinkhole cannot be filled")]
    FillSinkhole,
    #[error("a ravine under water cannot be filled")]
    FillUnderWater,
    #[error("the ravine is filled already")]
    AlreadyFilled,

    // The refusals of discovering and claiming.
    #[error("there is no natural cave here")]
    NothingToDiscover,
    #[error("a unit discovers caves for its player, and this unit has no owner")]
    DiscovererUnowned,
    #[error("the cave has been discovered already")]
    AlreadyDiscovered,
    #[error("a claim needs a player")]
    ClaimWithoutPlayer,
    #[error("only a hollow hex can be claimed")]
    ClaimNotHollow,
    #[error("the hex has an owner already")]
    AlreadyOwned,
    #[error("a player claims only what they have discovered")]
    ClaimUndiscovered,

    // The refusals of making and destroying connections and bridges.
    #[error("{}", EndBlockage::NoLayerBelow)]
    NoLayerBelow,
    #[error("both ends of the connection must be passable, but {0}")]
    EndBlocked(EndBlockage),
    #[error("there is a connection of this kind here already")]
    AlreadyConnected,
    #[error("{drill} has used up its drillings: it can march, but not drill")]
    DrillSpent { drill: String },
    #[error("a builder must stand on a hex that their player owns")]
    BuilderOnForeignGround,
    #[error("a bridge needs {terrain}")]
    NothingToBridge { terrain: String },
    #[error("there is a bridge here already")]
    AlreadyBridged,
    #[error("no mine shaft leads down from this hex")]
    NoShaft,
    #[error("only the owner of a shaft's upper hex can collapse the shaft, and that hex has no owner")]
    ShaftUnowned,
    #[error("the shaft is held by {holder}")]
    ShaftHeldByOther { holder: String },
    #[error("the shaft's lower end is not a hollow hex on a floor")]
    ShaftFootNotHollow,

    // The refusals of marches.
    #[error("a march needs a unit")]
    MarchWithoutUnit,
    #[error("{unit} is not on the map")]
    UnitMissing { unit: Id },
    #[error(transparent)]
    InvalidTraveller(Box<TravellerError>),
    #[error(transparent)]
    NoRoute(#[from] NoRoute),

    // The refusals that only the orders of timed plans can get.
    #[error("only a unit can carry out this order")]
    NeedsUnit,
    #[error("only a city can carry out this order")]
    NeedsCity,
    #[error(
        "this order needs a unit of the kind {}",
        if kinds.is_empty() { "that the ruleset lacks".into() } else { kinds.join(" or ") }
    )]
    WrongUnit { kinds: Vec<String> },
    #[error("the order names another player in `by`, but a unit or a city acts only for its own player")]
    ForOtherPlayer,
    #[error(transparent)]
    InvalidOrder(Box<ClauseError>),
    #[error("the unit has no weapon")]
    Unarmed,
    #[error("the unit's attack strength is 0, so it cannot attack")]
    CannotAttack,
    #[error("there is no enemy to attack at {0}")]
    NothingToAttack(Place),
    #[error("a unit attacks only enemies, and {target} is on the same side")]
    TargetIsFriend { target: String },
    #[error("{blocker} blocks the way at {place}")]
    Blocked { blocker: String, place: Place },
    #[error(
        "the goal is too far away: the search for a route gives up after {} hexes",
        thousands(MAX_HEXES_SEARCHED)
    )]
    GoalTooFar,
    #[error("the hex must belong to the player who gives the order")]
    NotOwnHex,
    #[error("a hex cannot be claimed while a hostile unit stands on it")]
    ClaimUnderEnemy,
    #[error("a player can buy only a hex that touches their own territory")]
    PurchaseNotTouching,
    #[error("this work needs the tech {}, which is unknown to {player}", tech.title())]
    NeedsTech { tech: Id, player: String },
    #[error("this work cannot be done on a hex of {ground}")]
    UnsuitableGround { ground: String },
    #[error("this work cannot be done where a breach has opened the ground")]
    WorkOnBreach,
    #[error("no building can be put up on a hex whose state is {state}")]
    StateForbidsBuilding { state: String },
    #[error("only hexes below ground have a state, and the layer {layer} is not below ground")]
    StateAboveGround { layer: String },
    #[error("the hex has that improvement already")]
    AlreadyImproved,
    #[error("this work needs {} on the hex first", .0.title())]
    NeedsExtra(Id),
    #[error("this work needs a river, open water or irrigation beside the hex")]
    NoWater,
    #[error("this work needs at least {count} of the neighbouring hexes to be {ground}")]
    TooFewNeighbours { count: u8, ground: &'static str },
    #[error("the hex has no free slot for a building")]
    NoBuildingSlot,
    #[error("there is no free hex for the arriving units to stand on")]
    NoRoom,

    // The refusals that many kinds of step share.
    #[error(
        "this step needs a unit {position} the hex on {layer}, of the kind {}{}",
        kinds.join(" or "), not_that(named)
    )]
    NoWorker { position: WorkerPosition, layer: String, kinds: Vec<String>, named: Id },
    #[error(transparent)]
    DigBlocked(#[from] DigBlocked),
    #[error(transparent)]
    MissingRule(#[from] MissingRule),
    #[error(transparent)]
    UnknownLayer(#[from] UnknownLayer),
    /// A run that is cancelled fails as a whole, so no log shows this refusal.
    #[error("{0}")]
    Cancelled(#[from] Cancelled),
}

/// A run fires no more shots after this many beats, since the events of many shots at many hexes can exceed any memory.
pub(super) const MAX_BEATS: usize = 2_000_000;

/// Ends the message of [`Refusal::NoWorker`], for a step that names its unit.
fn not_that(named: &Id) -> String {
    if named.is_none() { String::new() } else { format!(", and {named} is not such a unit") }
}

impl From<ClauseError> for Refusal {
    fn from(error: ClauseError) -> Self {
        Self::InvalidOrder(Box::new(error))
    }
}

impl From<TravellerError> for Refusal {
    fn from(error: TravellerError) -> Self {
        Self::InvalidTraveller(Box::new(error))
    }
}
