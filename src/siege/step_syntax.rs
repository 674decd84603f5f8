//! How a step is read from a plan's file and written to it, as in `Fire(at: (4, 7), weapon: "cannon", shots: 3)`.
//!
//! The fields that a step may have depend on its verb, so serde's derive cannot read them.

use std::fmt;

use serde::de::{self, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::step::Step;
use super::verb::{StepInput, Verb};
use crate::error::Result;
use crate::grid::Coord;
use crate::map::Target;
use crate::text::{UnknownName, ron_line};

#[derive(Debug, thiserror::Error)]
#[error("in {verb:?} {field}")]
struct UnknownField {
    verb: Verb,
    field: UnknownName,
}

impl Step {
    /// Writes the step as a plan's file holds it.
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
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Step", &[], StepVisitor)
    }
}

struct StepVisitor;

impl<'de> Visitor<'de> for StepVisitor {
    type Value = Step;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a step, like Collapse(at: (4, 7))")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, step: A) -> Result<Step, A::Error> {
        let (verb, fields) = step.variant()?;
        fields.struct_variant(&[], FieldsVisitor { verb })
    }
}

/// The name of a field, which RON gives as an identifier and not as a string.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum FieldName {
    Any(String),
}

/// Reads the fields of a step whose verb is already known.
struct FieldsVisitor {
    verb: Verb,
}

fn is_required(input: StepInput, verb: Verb) -> bool {
    match input {
        StepInput::Layer | StepInput::Weapon => true,
        StepInput::Radius | StepInput::Shots => false,
        StepInput::Unit | StepInput::Player => verb.needs_actor(),
    }
}

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Step;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the fields of {:?}, like ({}: (4, 7))", self.verb, self.verb.target_field())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Step, A::Error> {
        let verb = self.verb;
        let known = || verb.inputs().iter().map(|input| input.field()).chain([verb.target_field()]);
        let mut step = Step::new(verb, Target::Hex(Coord::default()));
        let mut given = Vec::new();
        while let Some(FieldName::Any(name)) = fields.next_key()? {
            let Some(field) = known().find(|field| *field == name) else {
                let field = UnknownName::new("field", &name, known());
                return Err(de::Error::custom(UnknownField { verb, field }));
            };
            if given.contains(&field) {
                return Err(de::Error::duplicate_field(field));
            }
            given.push(field);
            match verb.inputs().iter().find(|input| input.field() == field) {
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
        let required_inputs = verb.inputs().iter().filter(|input| is_required(**input, verb));
        let mut required = required_inputs.map(|input| input.field()).chain([verb.target_field()]);
        match required.find(|field| !given.contains(field)) {
            Some(field) => Err(de::Error::missing_field(field)),
            None => Ok(step),
        }
    }
}
