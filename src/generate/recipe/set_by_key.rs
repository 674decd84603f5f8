//! Setting any value of a recipe by a key such as `openness`, `l2.ore.density` or `fields.halls.scale`.

use super::{LayerRecipe, Parameter, Recipe, RecipeItem};
use crate::text::no_such;

const FIELDS: &str = "fields";
const EVERY_LAYER: &str = "all";

fn set_among(mut parameters: Vec<Parameter<'_>>, what: &str, name: &str, value: &str) -> Result<(), String> {
    match parameters.iter_mut().find(|parameter| parameter.name == name) {
        Some(parameter) => parameter.set(value),
        None => Err(no_such(what, name, parameters.iter().map(|parameter| parameter.name))),
    }
}

impl Recipe {
    /// The result must still be checked.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let key = key.trim().to_lowercase();
        match key.split('.').collect::<Vec<_>>()[..] {
            [name] | ["settings", name] => set_among(self.settings.parameters(), "setting", name, value),
            [FIELDS, id, name] => {
                let unknown = no_such("field", id, self.fields.iter().map(|field| field.id().as_str()));
                let field = self.fields.iter_mut().find(|field| *field.id() == id).ok_or(unknown)?;
                set_among(field.parameters(), "parameter", name, value)
            }
            [layer, name] => self
                .layers_called(layer)?
                .into_iter()
                .try_for_each(|it| set_among(it.parameters(), "parameter", name, value)),
            [layer, pass, name] => {
                let (kind, number) =
                    pass.split_once('#').map_or((pass, None), |(kind, number)| (kind, Some(number)));
                let mut layers = self.layers_called(layer)?;
                let mut kinds: Vec<_> =
                    layers.iter().flat_map(|layer| &layer.passes).map(RecipeItem::kind).collect();
                kinds.sort_unstable();
                kinds.dedup();
                let chosen = layers.iter_mut().flat_map(|layer| {
                    let alike = layer.passes.iter_mut().filter(|pass| pass.kind().eq_ignore_ascii_case(kind));
                    (1..).zip(alike).filter(|(place, _)| number.is_none_or(|it| it.parse() == Ok(*place)))
                });
                let mut chosen = chosen.peekable();
                chosen.peek().ok_or_else(|| no_such("pass", pass, kinds))?;
                chosen.try_for_each(|(_, pass)| set_among(pass.parameters(), "parameter", name, value))
            }
            _ => Err("a key is SETTING, LAYER.NAME, LAYER.PASS.NAME or fields.FIELD.NAME".into()),
        }
    }

    fn layers_called(&mut self, name: &str) -> Result<Vec<&mut LayerRecipe>, String> {
        let unknown = no_such("layer", name, self.layers.iter().map(|layer| layer.id.as_str()));
        let layers: Vec<_> =
            self.layers.iter_mut().filter(|layer| layer.id == name || name == EVERY_LAYER).collect();
        if layers.is_empty() { Err(unknown) } else { Ok(layers) }
    }
}
