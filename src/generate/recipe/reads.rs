//! What a pass or a field reads, as a user is told it: fields, layers, regions and files.
//!
//! What a field reads counts for everything that reads that field. The recipe need not be valid.

use std::collections::BTreeSet;
use std::fmt;

use super::{Field, FieldGraph, Pass, Recipe, RecipeItem};
use crate::generate::formula::{Expression, LayerName};
use crate::id::Id;
use crate::rules::SURFACE;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads {
    pub fields: BTreeSet<String>,
    /// The ids of layers, and the words `own`, `above` and `below`.
    pub layers: BTreeSet<String>,
    pub regions: BTreeSet<String>,
    pub files: BTreeSet<String>,
}

const OWN_LAYER: &str = "own";

impl Reads {
    pub fn of_pass(pass: &Pass, recipe: &Recipe) -> Self {
        let mut reads = Self::of_item(pass, recipe);
        // Every pass sees its own layer.
        reads.layers.remove(OWN_LAYER);
        if let Pass::Script(script) = pass {
            reads.layers.extend(script.reads.iter().map(Id::to_string));
        } else if matches!(pass, Pass::Links(_) | Pass::Vents(_) | Pass::Watercourses(_)) {
            reads.add_layer(&LayerName::Above);
        } else if matches!(pass, Pass::Galleries(_)) {
            reads.add_layer(&LayerName::Below);
        } else if matches!(pass, Pass::Place(place) if place.per == "player" || !place.owner.is_none()) {
            reads.layers.insert(SURFACE.to_owned());
        }
        reads
    }

    pub fn of_field(field: &Field, recipe: &Recipe) -> Self {
        Self::of_item(field, recipe)
    }

    fn of_item(item: &impl RecipeItem, recipe: &Recipe) -> Self {
        let mut reads = Self::default();
        reads.add_files(item);
        let ids = recipe.field_ids();
        let inputs = item.expressions(&ids);
        if inputs.is_empty() {
            return reads;
        }
        // Of fields that read one another in a circle, only those that are named directly are listed.
        let graph = FieldGraph::new(&recipe.fields).unwrap_or_default();
        for field in graph.needed_for(&inputs, |_| false) {
            reads.add_files(&recipe.fields[field]);
        }
        for part in graph.all_parts(&inputs) {
            if let Expression::Field(id) = part {
                reads.fields.insert(id.to_string());
            } else if let Expression::Layer(layer, _) | Expression::Walk(layer, _) = part {
                reads.add_layer(layer);
            } else if let Expression::Regions(ids) = part {
                reads.regions.extend(ids.iter().map(Id::to_string));
            }
        }
        reads
    }

    fn add_files(&mut self, item: &impl RecipeItem) {
        for parameter in item.clone().parameters() {
            self.files.extend(parameter.value.named_files().into_iter().map(|(_, name)| name));
        }
    }

    fn add_layer(&mut self, layer: &LayerName) {
        let name = match layer {
            LayerName::Own => OWN_LAYER,
            LayerName::Above => "above",
            LayerName::Below => "below",
            LayerName::Named(id) => id.as_str(),
        };
        self.layers.insert(name.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Reads as in "fields rift, vent; layer surface; file maze.lua".
impl fmt::Display for Reads {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = [
            ("field", &self.fields),
            ("layer", &self.layers),
            ("region", &self.regions),
            ("file", &self.files),
        ];
        let mut parts = Vec::new();
        for (word, names) in groups.into_iter().filter(|(_, names)| !names.is_empty()) {
            let plural = if names.len() > 1 { "s" } else { "" };
            let names: Vec<_> = names
                .iter()
                .map(|name| if word == "layer" && name == OWN_LAYER { "of the pass" } else { name })
                .collect();
            parts.push(format!("{word}{plural} {}", names.join(", ")));
        }
        out.write_str(&parts.join("; "))
    }
}
