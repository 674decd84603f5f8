//! Sets any value of a recipe by a key, such as `openness`, `l2.ore.density` or `fields.halls.scale`.
//!
//! Keys ignore letter case. The layer `all` stands for every layer, and a pass such as `ore#2` for the second of its kind
//! on a layer. A general pass also goes by its `name`, and a script's values are set like the pass's own.
//! After an error, some of the values that the key names may already have been set.

use super::parameter::ParameterError;
use super::{LayerRecipe, Parameter, Pass, Recipe, RecipeItem};
use crate::id::Id;
use crate::script::ScriptValue;
use crate::text::UnknownName;

const EVERY_LAYER: &str = "all";

/// Why a value cannot be set.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error("a key must have the form SETTING, LAYER.NAME, LAYER.PASS.NAME or fields.FIELD.NAME")]
    MalformedKey,
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    Value(#[from] ParameterError),
}

impl Recipe {
    /// Sets each value that `key` names. The recipe must be checked afterwards, since any value of the right type is
    /// accepted.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SetError> {
        let key = key.trim().to_lowercase();
        let parts: Vec<_> = key.split('.').collect();
        match parts[..] {
            [name] | ["settings", name] => set_parameter(self.settings.parameters(), "setting", name, value),
            ["fields", id, name] => {
                let Some(field) = self.fields.iter_mut().find(|field| *field.id() == id) else {
                    let known = self.fields.iter().map(|field| field.id().as_str());
                    return Err(UnknownName::new("field", id, known).into());
                };
                set_parameter(field.parameters(), "parameter", name, value)
            }
            [layer, name] => {
                for layer in self.layers_called(layer)? {
                    set_parameter(layer.parameters(), "parameter", name, value)?;
                }
                Ok(())
            }
            [layer, pass, name] => set_in_passes(self.layers_called(layer)?, pass, name, value),
            _ => Err(SetError::MalformedKey),
        }
    }

    fn layers_called(&mut self, name: &str) -> Result<Vec<&mut LayerRecipe>, UnknownName> {
        let is_meant = |layer: &LayerRecipe| layer.id == name || name == EVERY_LAYER;
        if !self.layers.iter().any(is_meant) {
            return Err(UnknownName::new("layer", name, self.layers.iter().map(|layer| layer.id.as_str())));
        }
        Ok(self.layers.iter_mut().filter(|layer| is_meant(layer)).collect())
    }
}

/// `selector` is the kind or the name of a pass, which may be followed by `#` and a number.
fn set_in_passes(
    mut layers: Vec<&mut LayerRecipe>,
    selector: &str,
    name: &str,
    value: &str,
) -> Result<(), SetError> {
    let (kind, wanted_number) = match selector.split_once('#') {
        Some((kind, number)) => (kind, Some(number)),
        None => (selector, None),
    };
    let mut is_found = false;
    for layer in &mut layers {
        let is_meant = |pass: &Pass| {
            pass.kind().eq_ignore_ascii_case(kind) || pass.name().is_some_and(|name| *name == kind)
        };
        let passes = layer.passes.iter_mut().filter(|pass| is_meant(pass));
        for (number, pass) in (1..).zip(passes) {
            if wanted_number.is_none_or(|wanted| wanted.parse() == Ok(number)) {
                is_found = true;
                set_in_pass(pass, name, value)?;
            }
        }
    }
    if is_found {
        return Ok(());
    }
    let passes = layers.iter().flat_map(|layer| &layer.passes);
    let mut kinds: Vec<_> = passes.map(|pass| pass.name().map_or(pass.kind(), Id::as_str)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    Err(UnknownName::new("pass", selector, kinds).into())
}

/// A name that a `Script` pass does not have is taken as one of the script's values. So is one that the pass has set.
fn set_in_pass(pass: &mut Pass, name: &str, text: &str) -> Result<(), SetError> {
    let is_parameter = pass.parameters().iter().any(|parameter| parameter.name == name);
    if let Pass::Script(script) = pass
        && (!is_parameter || script.values.contains_key(name))
    {
        let text = text.trim();
        let value = (text.parse().ok().map(ScriptValue::Whole))
            .or_else(|| text.parse().ok().filter(|number: &f64| number.is_finite()).map(ScriptValue::Number))
            .or_else(|| text.to_lowercase().parse().ok().map(ScriptValue::Flag));
        script.values.retain(|known, _| !known.eq_ignore_ascii_case(name));
        script.values.insert(name.to_owned(), value.unwrap_or_else(|| ScriptValue::Text(text.to_owned())));
        return Ok(());
    }
    set_parameter(pass.parameters(), "parameter", name, text)
}

/// `what` is the word for a parameter in the message about an unknown name.
fn set_parameter(
    mut parameters: Vec<Parameter<'_>>,
    what: &str,
    name: &str,
    value: &str,
) -> Result<(), SetError> {
    match parameters.iter_mut().find(|parameter| parameter.name == name) {
        Some(parameter) => Ok(parameter.set(value)?),
        None => Err(UnknownName::new(what, name, parameters.iter().map(|parameter| parameter.name)).into()),
    }
}
