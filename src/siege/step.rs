//! One step of a plan. Every verb has the same shape, and a table says which inputs it takes.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::Result;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map};
use crate::text::{counted, no_such, ron_line};

pub(crate) const MAX_SHOTS: u32 = 10_000;
pub(crate) const MAX_BARRAGE_RADIUS: u32 = 30;

/// Where a step acts: on one hex, or on each hex of a region in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Target {
    Hex(Coord),
    Region(Id),
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Target;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a hex, like (4, 7), or a region's id")
            }

            fn visit_str<E: de::Error>(self, id: &str) -> Result<Target, E> {
                Ok(Target::Region(Id::new(id)))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Target, A::Error> {
                Coord::deserialize(de::value::SeqAccessDeserializer::new(pair)).map(Target::Hex)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl Target {
    pub fn hexes<'a>(&'a self, map: &'a Map) -> Result<&'a [Coord], String> {
        match self {
            Self::Hex(at) => map.grid().check(*at).map(|_| std::slice::from_ref(at)).map_err(String::from),
            Self::Region(id) => {
                map.require_region(id).map(|region| region.hexes.as_slice()).map_err(String::from)
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hex(at) => at.fmt(out),
            Self::Region(id) => id.fmt(out),
        }
    }
}

/// What a verb takes beside its target.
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
    const ALL: [Self; 6] = [Self::Layer, Self::Radius, Self::Weapon, Self::Shots, Self::Unit, Self::Player];

    fn field(self) -> &'static str {
        ["layer", "radius", "weapon", "shots", "unit", "by"][self as usize]
    }
}

macro_rules! verbs {
    ($($verb:ident $name:literal [$($input:ident),*] $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

            /// What to click, and what then happens.
            pub fn help(self) -> &'static str {
                match self { $(Self::$verb => $help,)* }
            }
        }
    };
}

verbs! {
    Fire "Fire" [Weapon, Shots] "Click a column to fire at it";
    FireUntilFallen "Fire until it falls" [Weapon] "Click a column to fire at it until it falls";
    Barrage "Barrage" [Radius, Weapon, Shots] "Click the middle of an area: each column in it takes a shot in each round";
    Collapse "Collapse" [] "Click a column to make it fall, with no roll";
    CaveIn "Cave-in" [] "Click a column to damage it from below";
    Demolish "Demolish" [Layer] "Click a hollow hex to turn it to rubble";
    Trap "Set a trap" [Layer] "Click an owned hollow, to be brought down on an enemy who walks in";
    Seal "Seal" [Layer] "Click an owned, empty hollow to make it rock for good";
    Excavate "Excavate" [Layer, Player] "Click solid rock under a player's land to hollow it";
    Shore "Shore" [Layer, Unit] "Click a rough or cracked hollow that an Engineer stands on";
    Clear "Clear" [Layer, Unit] "Click rubble beside an Engineer";
    Fill "Fill a ravine" [Unit] "Click a ravine beside an Engineer";
    Discover "Discover" [Layer, Unit] "Click a natural cave under or beside a Scout, Explorer or Cartographer";
    Claim "Claim" [Layer, Player] "Click an unowned hollow that the player has discovered";
    Dig "Dig a tunnel" [Layer, Unit] "Click rock beside a Tunnel Sapper, who digs in";
    DigDown "Dig down" [Layer, Unit] "Click a Tunnel Sapper, who digs to the layer below";
    Drill "Drill down" [Layer, Unit] "Click a hex beside a Siege Drill, to breach the layer below";
    BuildShaft "Build a shaft" [Layer, Unit] "Click an owned hex that an Engineer stands on";
    BuildBridge "Build a bridge" [Layer, Unit] "Click a river beside an Engineer on an owned hex";
    March "March" [Layer, Unit] "Click a unit, then where it is to go";
    Seize "Seize a shaft" [Layer, Unit] "Click a unit, then the upper end of a mine shaft";
    CollapseShaft "Collapse a shaft" [Layer, Player] "Click the upper end of a mine shaft, which its holder destroys";
}

impl Verb {
    /// Whether it does no more than bring floors down. Any other changes the map in its own way.
    pub fn is_structural(self) -> bool {
        self <= Self::Demolish
    }

    pub fn is_attack(self) -> bool {
        self < Self::Demolish
    }

    pub fn takes(self, input: StepInput) -> bool {
        self.inputs().contains(&input)
    }

    /// Any other takes whoever is in place to do it.
    pub fn needs_actor(self) -> bool {
        matches!(self, Self::March | Self::Seize | Self::Claim)
    }

    fn target_field(self) -> &'static str {
        if self == Self::March { "to" } else { "at" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub verb: Verb,
    pub at: Target,
    pub layer: Id,
    /// A unit or a player.
    pub actor: Id,
    pub weapon: Id,
    pub shots: u32,
    pub radius: u32,
}

impl Step {
    pub fn new(verb: Verb, at: Target) -> Self {
        Self { verb, at, layer: Id::NONE, actor: Id::NONE, weapon: Id::NONE, shots: 1, radius: 0 }
    }

    pub fn on(verb: Verb, layer: &Id, at: Coord) -> Self {
        Self { layer: layer.clone(), ..Self::new(verb, Target::Hex(at)) }
    }

    /// Without the inputs that its verb does not take.
    pub fn trimmed(&self) -> Self {
        let mut step = Self::new(self.verb, self.at.clone());
        for input in self.verb.inputs() {
            match input {
                StepInput::Layer => step.layer = self.layer.clone(),
                StepInput::Radius => step.radius = self.radius,
                StepInput::Weapon => step.weapon = self.weapon.clone(),
                StepInput::Shots => step.shots = self.shots,
                StepInput::Unit | StepInput::Player => step.actor = self.actor.clone(),
            }
        }
        step
    }

    /// Its target, with a barrage's radius around it.
    pub fn hexes<'a>(&'a self, map: &'a Map) -> Cow<'a, [Coord]> {
        let (grid, hexes) = (map.grid(), self.at.hexes(map).unwrap_or_default());
        if self.radius == 0 {
            return hexes.into();
        }
        // Ring by ring, so that a large region costs its area and not its area times a disc.
        let (mut area, mut ring) =
            (std::collections::BTreeSet::from_iter(hexes.iter().copied()), hexes.to_vec());
        for _ in 0..self.radius {
            ring =
                ring.into_iter().flat_map(|at| grid.neighbours(at)).filter(|at| area.insert(*at)).collect();
        }
        Vec::from_iter(area).into()
    }

    pub fn describe(&self) -> String {
        let (at, weapon, actor) = (&self.at, self.weapon.title(), self.actor.title());
        let shots = counted(self.shots as usize, "shot", "shots");
        let layer = if self.layer.is_none() { String::new() } else { format!(" on {}", self.layer.title()) };
        match self.verb {
            Verb::Fire => format!("{weapon} at {at}, {shots}"),
            Verb::FireUntilFallen => format!("{weapon} at {at} until it falls"),
            Verb::Barrage if self.radius == 0 => format!("{weapon} barrage on {at}, {shots} each"),
            Verb::Barrage => format!("{weapon} barrage within {} of {at}, {shots} each", self.radius),
            Verb::March => format!("March {actor} to {at}{layer}"),
            verb => {
                let is_phrase = verb == Verb::CaveIn || verb.name().contains(' ');
                let by = if self.actor.is_none() { String::new() } else { format!(", by {actor}") };
                format!("{} {}{at}{layer}{by}", verb.name(), if is_phrase { "at " } else { "" })
            }
        }
    }

    /// As a plan's file holds it.
    pub(super) fn text(&self) -> Result<String> {
        let mut fields = vec![format!("{}: {}", self.verb.target_field(), ron_line(&self.at)?)];
        for input in self.verb.inputs() {
            let value = match input {
                StepInput::Layer => ron_line(&self.layer)?,
                StepInput::Radius => self.radius.to_string(),
                StepInput::Weapon => ron_line(&self.weapon)?,
                StepInput::Shots => self.shots.to_string(),
                StepInput::Unit | StepInput::Player if self.actor.is_none() && !self.verb.needs_actor() => {
                    continue;
                }
                StepInput::Unit | StepInput::Player => ron_line(&self.actor)?,
            };
            fields.push(format!("{}: {value}", input.field()));
        }
        Ok(format!("{:?}({})", self.verb, fields.join(", ")))
    }

    /// The field that does not fit `map`, and why.
    pub fn check(&self, map: &Map) -> Result<(), (&'static str, String)> {
        self.at.hexes(map).map_err(|cause| (self.verb.target_field(), cause))?;
        let at_most = |value: u32, most: u32, what: &str| match value <= most {
            true => Ok(()),
            false => Err(format!("a step has at most {most} {what}, not {value}")),
        };
        self.verb.inputs().iter().try_for_each(|input| {
            match input {
                StepInput::Layer => map.require_layer(&self.layer).map(drop).map_err(String::from),
                StepInput::Radius => at_most(self.radius, MAX_BARRAGE_RADIUS, "as its radius"),
                StepInput::Weapon => map
                    .rules()
                    .weapons
                    .require("weapon", self.weapon.as_str())
                    .map(drop)
                    .map_err(String::from),
                StepInput::Shots => at_most(self.shots, MAX_SHOTS, "shots"),
                StepInput::Unit | StepInput::Player if self.actor.is_none() => Ok(()),
                StepInput::Unit => {
                    map.require_object(Class::Unit, &self.actor).map(drop).map_err(String::from)
                }
                StepInput::Player => {
                    map.require_player(&PlayerId::from(&self.actor)).map(drop).map_err(String::from)
                }
            }
            .map_err(|cause| (input.field(), cause))
        })
    }
}

/// Reads the fields of a verb.
struct Fields(Verb);

impl<'de> Visitor<'de> for Fields {
    type Value = Step;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the fields of {:?}, like ({}: (4, 7))", self.0, self.0.target_field())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Step, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Name {
            Any(String),
        }

        let (verb, mut given) = (self.0, Vec::new());
        let mut step = Step::new(verb, Target::Hex(Coord::default()));
        let known = || verb.inputs().iter().map(|input| input.field()).chain([verb.target_field()]);
        while let Some(Name::Any(name)) = fields.next_key()? {
            let unknown = || de::Error::custom(format!("in {verb:?} {}", no_such("field", &name, known())));
            let name = known().find(|known| *known == name).ok_or_else(unknown)?;
            if given.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            given.push(name);
            match StepInput::ALL.into_iter().find(|input| input.field() == name) {
                None => step.at = fields.next_value()?,
                Some(StepInput::Layer) => step.layer = fields.next_value()?,
                Some(StepInput::Radius) => step.radius = fields.next_value()?,
                Some(StepInput::Weapon) => step.weapon = fields.next_value()?,
                Some(StepInput::Shots) => step.shots = fields.next_value()?,
                Some(StepInput::Unit | StepInput::Player) => {
                    step.actor = fields.next_value::<Option<_>>()?.unwrap_or_default();
                }
            }
        }
        let has_default =
            |name| ["shots", "radius"].contains(name) || ["unit", "by"].contains(name) && !verb.needs_actor();
        match Vec::from_iter(known()).iter().find(|name| !given.contains(name) && !has_default(name)) {
            Some(name) => Err(de::Error::missing_field(name)),
            None => Ok(step),
        }
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;

        impl<'de> Visitor<'de> for Any {
            type Value = Step;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a step, like Collapse(at: (4, 7))")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, step: A) -> Result<Step, A::Error> {
                let (verb, fields) = step.variant()?;
                fields.struct_variant(&[], Fields(verb))
            }
        }

        deserializer.deserialize_enum("Step", &[], Any)
    }
}
