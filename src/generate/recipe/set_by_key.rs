//! Sets any value of a recipe by a key, such as `openness`, `l2.ore.density` or `fields.halls.scale`.
//!
//! Keys ignore letter case. The layer `all` stands for every layer, and a pass such as `ore#2` for the second of its kind
//! on a layer. After an error, some of the values that the key names may already have been set.

use super::parameter::ParameterError;
use super::{LayerRecipe, Parameter, Recipe, RecipeItem};
use crate::text::UnknownName;

const EVERY_LAYER: &str = "all";

/// Why a value cannot be set.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error("a key is SETTING, LAYER.NAME, LAYER.PASS.NAME or fields.FIELD.NAME")]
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

/// `selector` is a kind of pass, which may be followed by `#` and a number.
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
        let passes = layer.passes.iter_mut().filter(|pass| pass.kind().eq_ignore_ascii_case(kind));
        for (number, pass) in (1..).zip(passes) {
            if wanted_number.is_none_or(|wanted| wanted.parse() == Ok(number)) {
                is_found = true;
                set_parameter(pass.parameters(), "parameter", name, value)?;
            }
        }
    }
    if is_found {
        return Ok(());
    }
    let mut kinds: Vec<_> = layers.iter().flat_map(|layer| &layer.passes).map(RecipeItem::kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    Err(UnknownName::new("pass", selector, kinds).into())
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
