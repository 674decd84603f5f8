//! The checks that a recipe must pass before it is run. They stop at the first error.
//!
//! Passes rely on these checks: every number is in its range, every id is in the ruleset, every file can be read, and
//! nothing waits for itself. The limits on passes and fields bound the time that a world can take.

use std::sync::Arc;

use super::field_graph::FieldCircle;
use super::named_files::NamedFileError;
use super::new_map_grid::NewGridError;
use super::parameter::ParameterError;
use super::pass_kinds::Paints;
use super::schedule::{PassCircle, Schedule};
use super::{
    CheckedRecipe, Field, FieldGraph, LayerRecipe, Parameter, ParameterContext, ParsedFiles, Pass, Recipe,
    RecipeItem,
};
use crate::grid::Grid;
use crate::id::Id;
use crate::map::{DeclaredPlane, Map, PlaneValue, PlaneValueError};
use crate::rules::{Realm, Rules};
use crate::script::ScriptError;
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
    #[error(transparent)]
    File(Box<NamedFileError>),
    #[error(transparent)]
    Grid(NewGridError),
    #[error(transparent)]
    ScriptValues(Box<ScriptError>),
    #[error(transparent)]
    FieldCircle(FieldCircle),
    #[error(transparent)]
    PassCircle(PassCircle),
    #[error(transparent)]
    PlaneValue(PlaneValueError),
    #[error("a `value` or a `choice` needs a `plane` to be painted on")]
    ValueWithoutPlane,
    #[error("the plane {plane:?} is painted with a `{wanted}`, not with a `{given}`")]
    WrongKindOfValue { plane: Id, wanted: &'static str, given: &'static str },
    #[error("a Fractal can only be made of noise, and {0:?} is not noise")]
    FractalOfOtherField(Id),
    #[error("the pass goes `through` {0:?}, but the recipe has no such layer")]
    ThroughMissingLayer(Id),
    #[error("two passes of this layer are called {0:?}")]
    DuplicateName(Id),
    #[error("a recipe may have at most {MAX_FIELDS} fields")]
    TooManyFields,
    #[error("the field {0:?} is given twice")]
    DuplicateField(Id),
    #[error("this field is built of {count} noises, but a field may have at most {MAX_NOISES}")]
    TooManyNoises { count: u32 },
    #[error("the layer {0:?} is given twice")]
    DuplicateLayer(Id),
    #[error("a layer may have at most {MAX_PASSES} passes")]
    TooManyPasses,
    #[error("{kind} is a pass for the surface, and cannot run on this layer")]
    SurfacePassUnderground { kind: &'static str },
    #[error("{kind} is a pass for underground layers, and cannot run on this layer")]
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
        if matches!(self.cause, InvalidRecipe::PassCircle(_) | InvalidRecipe::FieldCircle(_)) {
            self.cause
        } else if let [Key::Field("layers"), Key::Item(layer), Key::Field("passes"), Key::Item(pass), ..] =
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

/// A recipe while it is checked, with the files that have been parsed so far.
struct Validator<'a> {
    recipe: &'a Recipe,
    rules: &'a Arc<Rules>,
    field_ids: &'a [Id],
    files: ParsedFiles,
}

pub(super) fn validate(recipe: &Recipe, rules: &Arc<Rules>) -> Result<CheckedRecipe, LocatedError> {
    // Parameters borrow their values mutably, so the checks work on a copy.
    let mut copy = recipe.clone();
    let field_ids = &recipe.field_ids();
    if let Err(cause) = recipe.grid_or(Grid::default()) {
        let key = match cause {
            NewGridError::Layout(_) => "layout",
            NewGridError::Wrap(_) => "wrap",
            NewGridError::Impossible(_) if recipe.width.is_some() => "width",
            NewGridError::Impossible(_) => "height",
        };
        return Err(LocatedError::at(Key::Field(key), InvalidRecipe::Grid(cause)));
    }
    let mut validator = Validator { recipe, rules, field_ids, files: ParsedFiles::default() };
    recipe
        .check_size_of_files()
        .map_err(|cause| LocatedError::at(Key::Field("files"), InvalidRecipe::File(cause.into())))?;
    validator
        .check_parameters(&copy.settings.parameters(), Realm::Surface)
        .map_err(|error| error.under(&[Key::Field("settings")]))?;
    let fields =
        validator.check_fields(&mut copy.fields).map_err(|error| error.under(&[Key::Field("fields")]))?;
    for (number, layer) in copy.layers.iter_mut().enumerate() {
        validator
            .check_layer(layer, &recipe.layers[..number])
            .map_err(|error| error.under(&[Key::Field("layers"), Key::Item(number)]))?;
    }
    let checked = CheckedRecipe { files: validator.files, fields };
    check_order_of_work(recipe, &checked, rules)?;
    Ok(checked)
}

/// Looks for passes that wait for one another on a new map.
fn check_order_of_work(
    recipe: &Recipe,
    checked: &CheckedRecipe,
    rules: &Arc<Rules>,
) -> Result<(), LocatedError> {
    let mut map = Map::new(Grid::default(), rules);
    for layer in &recipe.layers {
        map.add_layer(&layer.id);
    }
    let Err(circle) = Schedule::new(recipe, checked, &map) else { return Ok(()) };
    let path = [
        Key::Field("layers"),
        Key::Item(circle.first.layer),
        Key::Field("passes"),
        Key::Item(circle.first.number),
    ];
    Err(LocatedError { path: path.to_vec(), cause: InvalidRecipe::PassCircle(circle) })
}

/// Checks that a pass paints on a mod's plane what that plane takes. A formula is checked only if it is a plain number.
fn check_custom_plane(paints: Paints<'_>, rules: &Rules) -> Result<(), LocatedError> {
    let declared = DeclaredPlane::find(rules, paints.plane);
    for (given, text, is_for_enums) in
        [("value", paints.value.0.as_str(), false), ("choice", paints.choice.as_str(), true)]
    {
        let refuse = |cause| LocatedError::at(Key::Field(given), cause);
        if Id::new(text).is_none() {
            continue;
        }
        let Some(declared) = declared else { return Err(refuse(InvalidRecipe::ValueWithoutPlane)) };
        if declared.is_enum() != is_for_enums {
            let wanted = if is_for_enums { "value" } else { "choice" };
            return Err(refuse(InvalidRecipe::WrongKindOfValue {
                plane: paints.plane.clone(),
                wanted,
                given,
            }));
        }
        if is_for_enums || matches!(PlaneValue::parse(text), Ok(Some(PlaneValue::Number(_)))) {
            declared.parse(text).map_err(|cause| refuse(InvalidRecipe::PlaneValue(cause)))?;
        }
    }
    Ok(())
}

impl Validator<'_> {
    fn check_fields(&mut self, fields: &mut [Field]) -> Result<FieldGraph, LocatedError> {
        if fields.len() > MAX_FIELDS {
            return Err(LocatedError { path: Vec::new(), cause: InvalidRecipe::TooManyFields });
        }
        let refuse = |number, cause| LocatedError::at(Key::Item(number), cause);
        for (number, field) in fields.iter_mut().enumerate() {
            self.check_parameters(&field.parameters(), Realm::Surface)
                .map_err(|error| error.under(&[Key::Item(number)]))?;
            if self.field_ids[..number].contains(field.id()) {
                return Err(refuse(number, InvalidRecipe::DuplicateField(field.id().clone())));
            }
        }
        let graph = FieldGraph::new(fields)
            .map_err(|circle| refuse(circle.first, InvalidRecipe::FieldCircle(circle)))?;
        // One value of a field of noise is computed from so many plain noises.
        let mut noise_counts = vec![0; fields.len()];
        for &number in &graph.order {
            let of_sources: u32 = graph.sources[number].iter().map(|source| noise_counts[*source]).sum();
            let count = if let Field::Fractal(fractal) = &fields[number] {
                if !graph.is_noise[number] {
                    return Err(refuse(number, InvalidRecipe::FractalOfOtherField(fractal.of.clone())));
                }
                fractal.octaves * of_sources
            } else if graph.is_noise[number] {
                1 + of_sources
            } else {
                0
            };
            if count > MAX_NOISES {
                return Err(refuse(number, InvalidRecipe::TooManyNoises { count }));
            }
            noise_counts[number] = count;
        }
        Ok(graph)
    }

    fn check_layer(&mut self, layer: &mut LayerRecipe, earlier: &[LayerRecipe]) -> Result<(), LocatedError> {
        let kind = self.rules.layers.require("layer", layer.id.as_str());
        let realm = kind
            .map_err(|cause| LocatedError::at(Key::Field("id"), InvalidRecipe::UnknownLayer(cause)))?
            .realm;
        if earlier.iter().any(|other| other.id == layer.id) {
            return Err(LocatedError::at(Key::Field("id"), InvalidRecipe::DuplicateLayer(layer.id.clone())));
        }
        if layer.passes.len() > MAX_PASSES {
            return Err(LocatedError::at(Key::Field("passes"), InvalidRecipe::TooManyPasses));
        }
        self.check_parameters(&layer.parameters(), realm)?;
        let mut names = Vec::new();
        for (number, pass) in layer.passes.iter_mut().enumerate() {
            let path = [Key::Field("passes"), Key::Item(number)];
            self.check_pass(pass, realm).map_err(|error| error.under(&path))?;
            let Some(name) = pass.name().cloned() else { continue };
            if names.contains(&name) {
                return Err(
                    LocatedError::at(Key::Field("name"), InvalidRecipe::DuplicateName(name)).under(&path)
                );
            }
            names.push(name);
        }
        Ok(())
    }

    fn check_pass(&mut self, pass: &mut Pass, realm: Realm) -> Result<(), LocatedError> {
        if !pass.suits(realm) {
            let cause = if pass.suits(Realm::Surface) {
                InvalidRecipe::SurfacePassUnderground { kind: pass.kind() }
            } else {
                InvalidRecipe::UndergroundPassElsewhere { kind: pass.kind() }
            };
            return Err(LocatedError { path: Vec::new(), cause });
        }
        self.check_parameters(&pass.parameters(), realm)?;
        if let Some(paints) = pass.paints() {
            check_custom_plane(paints, self.rules)?;
        }
        for id in pass.through().to_vec() {
            let kind = self.rules.layers.find(id.as_str()).filter(|_| self.recipe.layer(&id).is_some());
            let missing =
                || LocatedError::at(Key::Field("through"), InvalidRecipe::ThroughMissingLayer(id.clone()));
            let other_realm = kind.ok_or_else(missing)?.realm;
            if other_realm != realm {
                self.check_parameters(&pass.parameters(), other_realm)?;
            }
        }
        if let Pass::Script(pass) = pass
            && let Some(script) = self.files.scripts.get(&pass.file)
            && let Err(error) = script.complete_values(&pass.typed_values(script))
        {
            return Err(LocatedError::at(Key::Field("values"), InvalidRecipe::ScriptValues(error.into())));
        }
        Ok(())
    }

    fn check_parameters(&mut self, parameters: &[Parameter<'_>], realm: Realm) -> Result<(), LocatedError> {
        let context = ParameterContext { rules: self.rules, realm, fields: self.field_ids };
        for parameter in parameters {
            let refuse = |cause| LocatedError::at(Key::Field(parameter.name), cause);
            parameter.check(context).map_err(|cause| refuse(InvalidRecipe::Parameter(cause)))?;
            for (kind, name) in parameter.value.named_files() {
                self.files
                    .add(self.recipe, kind, &name, self.rules)
                    .map_err(|cause| refuse(InvalidRecipe::File(cause.into())))?;
            }
        }
        Ok(())
    }
}
