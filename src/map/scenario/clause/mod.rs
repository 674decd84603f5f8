//! What orders, conditions and effects have in common: a table of variants, each with fields of a few types.

mod condition;
mod effect;
mod order;

use std::ops::RangeInclusive;

use super::target::Target;
use crate::id::{Id, PlayerId};
use crate::rules::Commodity;
pub(crate) use condition::Condition;
pub(super) use effect::MAX_ARRIVALS_BY_EFFECT;
pub(crate) use effect::TriggerEffect;
pub(crate) use order::{MAX_BARRAGE_RADIUS, MAX_SHOTS, Order};

/// A timed plan runs for at most this many turns, and no question about turns looks farther.
pub(crate) const MAX_TURNS: u32 = 1000;
/// A list of orders, conditions, effects, places, objectives or triggers has at most this many items.
pub(crate) const MAX_ITEMS: usize = 1000;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> u32 {
    1
}

/// The kind of thing that an id names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Referent {
    Layer,
    Unit,
    City,
    /// A unit or a city.
    Actor,
    Player,
    Region,
    Trigger,
    /// A unit that is not on the map until a trigger brings it.
    NewUnit,
    Variable,
    Tech,
    State,
    Terrain,
    Extra,
    UnitKind,
    Building,
}

impl Referent {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Unit | Self::NewUnit => "unit",
            Self::City => "city",
            Self::Actor => "unit or city",
            Self::Player => "player",
            Self::Region => "region",
            Self::Trigger => "trigger",
            Self::Variable => "variable",
            Self::Tech => "tech",
            Self::State => "state",
            Self::Terrain => "terrain",
            Self::Extra => "extra",
            Self::UnitKind => "kind of unit",
            Self::Building => "building",
        }
    }
}

/// The value of one field, by its type.
pub(crate) enum Input<'a> {
    Place(&'a mut Target),
    Places(&'a mut Vec<Target>),
    Reference(Referent, &'a mut Id),
    Number(&'a mut u32, RangeInclusive<u32>),
    /// A number that may be negative.
    Amount(&'a mut i32),
    Text(&'a mut String),
    Commodity(&'a mut Commodity),
    Condition(&'a mut Condition),
    /// A list of conditions, and the word that joins them in a sentence.
    Conditions(&'a mut Vec<Condition>, &'static str),
    Orders(&'a mut Vec<Order>),
}

impl<'a> Input<'a> {
    pub fn player(player: &'a mut PlayerId) -> Self {
        Self::Reference(Referent::Player, player.id_mut())
    }
}

pub(crate) struct ClauseField<'a> {
    /// The field has this name in a file.
    pub name: &'static str,
    /// A file must give a required field, and an id in one must not be `none`.
    pub is_required: bool,
    pub input: Input<'a>,
}

/// One order, condition or effect.
pub(crate) trait Clause: Clone + PartialEq {
    /// Lists each variant, with its fields as a form first shows them.
    fn blanks() -> Vec<Self>;
    /// Gives the word that a file has for the clause, such as `WaitUntil`.
    fn keyword(&self) -> &'static str;
    fn name(&self) -> &'static str;
    fn help(&self) -> &'static str;
    /// Gives the clause's sentence. A field's name in braces stands for its value, and a part in square brackets is
    /// left out where its field has no value. No player is the subject of a verb, since a name such as "Farmers" or
    /// "the Host" may be plural or singular.
    fn template(&self) -> &'static str;
    fn fields(&mut self) -> Vec<ClauseField<'_>>;
}

/// Anything that holds clauses.
pub(crate) trait Visit {
    /// Calls `visitor` with each field, and with each field of the clauses within.
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>));

    /// Calls `relocate` on each target, and says whether it gave true for all.
    fn retarget(&mut self, relocate: &dyn Fn(&mut Target) -> bool) -> bool {
        let mut all_remain = true;
        self.visit(&mut |field| {
            if let Input::Place(target) = &mut field.input {
                all_remain &= relocate(target);
            } else if let Input::Places(targets) = &mut field.input {
                for target in targets.iter_mut() {
                    all_remain &= relocate(target);
                }
            }
        });
        all_remain
    }

    /// Replaces the id `old` by `new` wherever it names a thing of the kind `renamed`.
    fn rename(&mut self, renamed: Referent, old: &Id, new: &Id) {
        if renamed == Referent::Region {
            self.retarget(&|target| {
                if *target == Target::Region(old.clone()) {
                    *target = Target::Region(new.clone());
                }
                true
            });
        }
        let is_actor = matches!(renamed, Referent::Unit | Referent::City);
        self.visit(&mut |field| {
            if let Input::Reference(referent, id) = &mut field.input
                && (*referent == renamed || is_actor && *referent == Referent::Actor)
                && **id == *old
            {
                **id = new.clone();
            }
        });
    }
}

impl<T: Clause> Visit for T {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        for mut field in self.fields() {
            visitor(&mut field);
            if let Input::Condition(condition) = field.input {
                condition.visit(visitor);
            } else if let Input::Conditions(conditions, _) = field.input {
                for condition in conditions {
                    condition.visit(visitor);
                }
            } else if let Input::Orders(orders) = field.input {
                for order in orders {
                    order.visit(visitor);
                }
            }
        }
    }
}

/// Makes the [`Input`] of a field from the words that follow its arrow in a table.
macro_rules! input {
    ($field:ident, Player) => { Input::player($field) };
    ($field:ident, Id($referent:ident)) => { Input::Reference(Referent::$referent, $field) };
    ($field:ident, $variant:ident $(($argument:expr))?) => { Input::$variant($field $(, $argument)?) };
}

/// Defines an enum of clauses. Each row has a variant, its name for users, its sentence and its fields. A field that is
/// marked `[default]` may be left out of a file, and one with `= value` starts a form with that value.
macro_rules! clauses {
    ($(#[$meta:meta])* $name:ident {$(
        $(#[doc = $help:literal])+
        $variant:ident $title:literal $template:literal $({$(
            $(#[$attribute:meta])*
            $field:ident $([$default:ident])?: $kind:ty $([= $first:expr])? => $input:ident $(($($argument:tt)*))?
        ),*})?;
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) enum $name {$(
            $(#[doc = $help])+
            $variant $({$(
                $(#[$attribute])*
                $(#[serde($default, skip_serializing_if = "super::is_default")])?
                $field: $kind
            ),*})?,
        )*}

        impl Clause for $name {
            fn blanks() -> Vec<Self> {
                vec![$(Self::$variant $({$($field: super::first_value!($kind $(, $first)?)),*})?),*]
            }

            fn keyword(&self) -> &'static str {
                match self { $(Self::$variant { .. } => stringify!($variant),)* }
            }

            fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $title,)* }
            }

            fn help(&self) -> &'static str {
                match self { $(Self::$variant { .. } => concat!($($help),+),)* }.trim()
            }

            fn template(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $template,)* }
            }

            fn fields(&mut self) -> Vec<ClauseField<'_>> {
                match self {$(
                    Self::$variant $({ $($field),* })? => vec![$($(ClauseField {
                        name: stringify!($field),
                        is_required: stringify!($($default)?).is_empty(),
                        input: super::input!($field, $input $(($($argument)*))?),
                    }),*)?],
                )*}
            }
        }
    };
}

macro_rules! first_value {
    ($kind:ty) => {
        <$kind>::default()
    };
    ($kind:ty, $value:expr) => {
        $value
    };
}

use {clauses, first_value, input};
