//! The verbs of a plan's steps, in one table: each verb's name, its kind, the inputs that it takes and its hint.
//!
//! A plan's file stores the name of a verb's variant, so a variant is never renamed. The order of the table is only
//! the order in which menus list the verbs.

use serde::Deserialize;

use crate::rules::Rules;
use crate::survey::ruleset_names;

/// An input that a step may take besides its verb and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepInput {
    Layer,
    Radius,
    Weapon,
    Shots,
    Unit,
    Player,
}

impl StepInput {
    /// Gives the name of the input's field in a plan's file.
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Radius => "radius",
            Self::Weapon => "weapon",
            Self::Shots => "shots",
            Self::Unit => "unit",
            Self::Player => "by",
        }
    }
}

/// A verb that does no more than bring floors down. The engine plays these on its sparse view of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StrikeKind {
    Fire,
    FireUntilFallen,
    Barrage,
    Collapse,
    CaveIn,
    Demolish,
}

/// A verb that reads the whole map and changes it in its own way, with no rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ActionKind {
    Trap,
    Seal,
    Excavate,
    Shore,
    Clear,
    Fill,
    Discover,
    Claim,
    Dig,
    DigDown,
    Drill,
    BuildShaft,
    BuildBridge,
    March,
    Seize,
    CollapseShaft,
}

/// Which part of the code plays a verb. Each part matches on its own kinds, so a verb with no rule does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VerbKind {
    Strike(StrikeKind),
    Action(ActionKind),
}

macro_rules! verbs {
    (@kind Strike $verb:ident) => { VerbKind::Strike(StrikeKind::$verb) };
    (@kind Action $verb:ident) => { VerbKind::Action(ActionKind::$verb) };
    ($($kind:ident $verb:ident $name:literal [$($input:ident),*] $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(variant_identifier)]
        pub(crate) enum Verb { $($verb,)* }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$verb => $name,)* }
            }

            pub fn inputs(self) -> &'static [StepInput] {
                match self { $(Self::$verb => &[$(StepInput::$input),*],)* }
            }

            pub(super) fn kind(self) -> VerbKind {
                match self { $(Self::$verb => verbs!(@kind $kind $verb),)* }
            }

            fn help_template(self) -> &'static str {
                match self { $(Self::$verb => $help,)* }
            }
        }
    };
}

verbs! {
    Strike Fire "Fire" [Weapon, Shots] "Click a column to fire at it";
    Strike FireUntilFallen "Fire until it falls" [Weapon] "Click a column to fire at it until it falls";
    Strike Barrage "Barrage" [Radius, Weapon, Shots] "Click the middle of an area: each column in it takes a shot in each round";
    Strike Collapse "Collapse" [] "Click a column to make it fall, with no roll";
    Strike CaveIn "Cave-in" [] "Click a column to damage it from below";
    Strike Demolish "Demolish" [Layer] "Click a hollow hex to turn it to rubble";
    Action Trap "Set a trap" [Layer] "Click an owned hollow hex to set a trap, which brings the roof down on an enemy who walks in";
    Action Seal "Seal" [Layer] "Click an owned, empty hollow hex to turn it to rock that can never be dug again";
    Action Excavate "Excavate" [Layer, Player] "Click solid rock under a player's land to hollow it";
    Action Shore "Shore" [Layer, Unit] "Click a rough or cracked hollow hex that {a builder} stands on, to shore up its roof";
    Action Clear "Clear" [Layer, Unit] "Click rubble beside {a builder}, to clear it";
    Action Fill "Fill a ravine" [Unit] "Click a ravine beside {a builder}, to fill it so that light units can cross";
    Action Discover "Discover" [Layer, Unit] "Click a natural cave under or beside {a discoverer}, to make it known to that unit's player";
    Action Claim "Claim" [Layer, Player] "Click an unowned hollow hex that the player has discovered, to give it to that player";
    Action Dig "Dig a tunnel" [Layer, Unit] "Click rock beside {a sapper}, who digs in";
    Action DigDown "Dig down" [Layer, Unit] "Click {a sapper}, who digs to the layer below";
    Action Drill "Drill down" [Layer, Unit] "Click a hex beside {a drill}, to breach the layer below";
    Action BuildShaft "Build a shaft" [Layer, Unit] "Click an owned hex that {a builder} stands on, to build a mine shaft down from it";
    Action BuildBridge "Build a bridge" [Layer, Unit] "Click a river to bridge it, beside {a builder} who stands on an owned hex";
    Action March "March" [Layer, Unit] "Click a unit, then where it is to go";
    Action Seize "Seize a shaft" [Layer, Unit] "Click a unit, then the upper end of the mine shaft that it is to seize";
    Action CollapseShaft "Collapse a shaft" [Layer, Player] "Click the upper end of a mine shaft, which its holder destroys";
}

impl Verb {
    /// Says what to click and what then happens, with the names that `rules` gives to its units.
    pub fn help(self, rules: &Rules) -> String {
        ruleset_names::fill_in(self.help_template(), rules)
    }

    /// Says whether the verb does no more than bring floors down.
    pub fn is_structural(self) -> bool {
        matches!(self.kind(), VerbKind::Strike(_))
    }

    /// Says whether the verb can roll dice. A demolition is the one structural verb that never does.
    pub fn is_attack(self) -> bool {
        self.is_structural() && self != Self::Demolish
    }

    pub fn takes(self, input: StepInput) -> bool {
        self.inputs().contains(&input)
    }

    /// Says whether a step must name its unit or player. Any other verb takes whoever is in place to do it.
    pub fn needs_actor(self) -> bool {
        matches!(self, Self::March | Self::Seize | Self::Claim)
    }

    /// Gives the name of the target's field in a plan's file.
    pub(super) fn target_field(self) -> &'static str {
        if self == Self::March { "to" } else { "at" }
    }
}
