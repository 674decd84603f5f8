//! The checks that a recipe must pass before it is run. They stop at the first error.
//!
//! Passes rely on these checks: every number is in its range, every id is in the ruleset, and a field reads only
//! earlier fields. The limits on passes and fields bound the time that a world can take.

use super::parameter::ParameterError;
use super::{Field, LayerRecipe, Parameter, ParameterContext, Recipe, RecipeItem};
use crate::id::Id;
use crate::rules::{Realm, Rules};
use crate::text::{Key, UnknownName};

const MAX_PASSES: usize = 64;
const MAX_FIELDS: usize = 64;
/// The greatest number of plain noises that one value of a field may be computed from.
const MAX_NOISES: u32 = 64;

/// Why a recipe that could be parsed is refused.
#[derive(Debug, thiserror::Error)]
pub(super) enum InvalidRecipe {
    #[error(transparent)]
    Parameter(ParameterError),
    #[error(transparent)]
    UnknownLayer(UnknownName),
    #[error("a recipe has at most {MAX_FIELDS} fields")]
    TooManyFields,
    #[error("the field {0:?} is given twice")]
    DuplicateField(Id),
    #[error("it is built of {count} noises, but a field may have {MAX_NOISES}")]
    TooManyNoises { count: u32 },
    #[error("the layer {0:?} is given twice")]
    DuplicateLayer(Id),
    #[error("a layer has at most {MAX_PASSES} passes")]
    TooManyPasses,
    #[error("{kind} is a pass for the surface")]
    SurfacePassUnderground { kind: &'static str },
    #[error("{kind} is a pass for underground layers")]
    UndergroundPassElsewhere { kind: &'static str },
    /// This and the next say where an error is, for a recipe that has no text to point into.
    #[error("{kind} on {layer}: {cause}")]
    InPass { kind: &'static str, layer: Id, cause: Box<Self> },
    #[error("the field {field:?}: {cause}")]
    InField { field: Id, cause: Box<Self> },
}

/// An error, with the path to the value in the recipe's file that causes it.
pub(super) struct LocatedError {
    pub path: Vec<Key<'static>>,
    pub cause: InvalidRecipe,
}

impl LocatedError {
    fn at(key: Key<'static>, cause: InvalidRecipe) -> Self {
        Self { path: vec![key], cause }
    }

    /// The same error, as seen from the value that holds the faulty one under `keys`.
    fn under(mut self, keys: &[Key<'static>]) -> Self {
        self.path = [keys, &self.path].concat();
        self
    }

    /// The cause, together with the name of the pass or the field of `recipe` that it is in.
    pub fn with_named_place(self, recipe: &Recipe) -> InvalidRecipe {
        if let [Key::Field("layers"), Key::Item(layer), Key::Field("passes"), Key::Item(pass), ..] =
            self.path[..]
        {
            let layer = &recipe.layers[layer];
            InvalidRecipe::InPass {
                kind: layer.passes[pass].kind(),
                layer: layer.id.clone(),
                cause: self.cause.into(),
            }
        } else if let [Key::Field("fields"), Key::Item(field), ..] = self.path[..] {
            InvalidRecipe::InField { field: recipe.fields[field].id().clone(), cause: self.cause.into() }
        } else {
            self.cause
        }
    }
}

pub(super) fn validate(recipe: &Recipe, rules: &Rules) -> Result<(), LocatedError> {
    // Parameters borrow their values mutably, so the checks work on a copy.
    let mut copy = recipe.clone();
    let ids = recipe.field_ids();
    let context = ParameterContext { rules, realm: Realm::Surface, fields: &ids, all_fields: &ids };
    check_parameters(&copy.settings.parameters(), context)
        .map_err(|error| error.under(&[Key::Field("settings")]))?;
    if ids.len() > MAX_FIELDS {
        return Err(LocatedError::at(Key::Field("fields"), InvalidRecipe::TooManyFields));
    }
    for (number, field) in copy.fields.iter_mut().enumerate() {
        let earlier = &ids[..number];
        check_parameters(&field.parameters(), ParameterContext { fields: earlier, ..context })
            .map_err(|error| error.under(&[Key::Field("fields"), Key::Item(number)]))?;
        let refuse = |cause| Err(LocatedError::at(Key::Item(number), cause).under(&[Key::Field("fields")]));
        if earlier.contains(field.id()) {
            return refuse(InvalidRecipe::DuplicateField(field.id().clone()));
        }
        let count = noise_count_of_last(&recipe.fields[..=number]);
        if count > MAX_NOISES {
            return refuse(InvalidRecipe::TooManyNoises { count });
        }
    }
    for (number, layer) in copy.layers.iter_mut().enumerate() {
        check_layer(layer, &recipe.layers[..number], context)
            .map_err(|error| error.under(&[Key::Field("layers"), Key::Item(number)]))?;
    }
    Ok(())
}

fn check_layer(
    layer: &mut LayerRecipe,
    earlier: &[LayerRecipe],
    context: ParameterContext<'_>,
) -> Result<(), LocatedError> {
    let kind = context.rules.layers.require("layer", layer.id.as_str());
    let kind =
        kind.map_err(|cause| LocatedError::at(Key::Field("id"), InvalidRecipe::UnknownLayer(cause)))?;
    let context = ParameterContext { realm: kind.realm, ..context };
    if earlier.iter().any(|other| other.id == layer.id) {
        return Err(LocatedError::at(Key::Field("id"), InvalidRecipe::DuplicateLayer(layer.id.clone())));
    }
    if layer.passes.len() > MAX_PASSES {
        return Err(LocatedError::at(Key::Field("passes"), InvalidRecipe::TooManyPasses));
    }
    check_parameters(&layer.parameters(), context)?;
    for (number, pass) in layer.passes.iter_mut().enumerate() {
        let path = [Key::Field("passes"), Key::Item(number)];
        if !pass.suits(context.realm) {
            let cause = if pass.suits(Realm::Surface) {
                InvalidRecipe::SurfacePassUnderground { kind: pass.kind() }
            } else {
                InvalidRecipe::UndergroundPassElsewhere { kind: pass.kind() }
            };
            return Err(LocatedError { path: path.to_vec(), cause });
        }
        check_parameters(&pass.parameters(), context).map_err(|error| error.under(&path))?;
    }
    Ok(())
}

fn check_parameters(parameters: &[Parameter<'_>], context: ParameterContext<'_>) -> Result<(), LocatedError> {
    for parameter in parameters {
        if let Err(cause) = parameter.check(context) {
            return Err(LocatedError::at(Key::Field(parameter.name), InvalidRecipe::Parameter(cause)));
        }
    }
    Ok(())
}

/// The number of noises that one value of the last of `fields` is computed from.
fn noise_count_of_last(fields: &[Field]) -> u32 {
    let mut counts: Vec<u32> = Vec::new();
    for field in fields {
        let count_of = |id: &Id| {
            let earlier = fields.iter().zip(&counts).find(|(earlier, _)| earlier.id() == id);
            earlier.map_or(1, |(_, count)| *count)
        };
        let count = if let Field::Fractal(fractal) = field {
            fractal.octaves * count_of(&fractal.of)
        } else {
            1 + field.sources().iter().map(count_of).sum::<u32>()
        };
        counts.push(count);
    }
    counts.last().copied().unwrap_or_default()
}
