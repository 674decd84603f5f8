//! Putting a map under another ruleset, as happens when its mods change.
//!
//! Each hex keeps its values, even where the new ruleset has other defaults. The exception is a layer that moves
//! between the underground and the open, and which therefore loses its old defaults.

use std::sync::Arc;

use super::{Content, Layer, LayerIndex, Map, Plane};
use crate::id::Id;
use crate::rules::Rules;

impl Map {
    /// The same hexes under another ruleset, which may stack the layers in another order.
    pub fn with_rules(&self, rules: &Arc<Rules>) -> Self {
        let stacked = Self::with_layers(self.grid, rules, self.layers.iter().map(Layer::id)).layers;
        let table = Arc::new(self.table.with_rules(rules));
        let mut map = Self { rules: Arc::clone(rules), table, layers: Vec::new(), ..self.clone() };
        for new in stacked {
            if let Some(old) = self.layers.iter().find(|old| old.id() == new.id()) {
                map.layers.push(Layer { kind: new.kind, ..old.clone() });
                map.normalise_layer(map.bottom_layer(), old, &self.rules);
            }
        }
        map
    }

    /// Makes explicit each plane that a reader with other rules would fill with other defaults. `None` stands for
    /// rules that are not known.
    pub fn make_planes_explicit_for(&mut self, reader: Option<&Rules>) {
        for index in self.layer_indices() {
            let contents: Vec<_> = self.kinds_on(index).map(|(kind, _)| kind.content.clone()).collect();
            let as_read = reader.map(|rules| (Layer::new(self.layers[index].id(), self.grid, rules), rules));
            for plane in Plane::WITH_DEFAULTS {
                let is_implied = as_read.as_ref().is_some_and(|(layer, rules)| {
                    contents
                        .iter()
                        .all(|content| content[plane] == layer.default_value(plane, content, rules))
                });
                if !is_implied {
                    Arc::make_mut(&mut self.layers[index].explicit_planes).insert(plane);
                }
            }
        }
    }

    /// Gives a layer's hexes the canonical form that they would have if they were read from a file under the new
    /// rules.
    fn normalise_layer(&mut self, layer: LayerIndex, old: &Layer, old_rules: &Rules) {
        // A layer that moves between the underground and the open loses its defaults, since a default of one realm
        // means nothing in the other.
        let loses_defaults = old.is_underground() != self.layers[layer].is_underground();
        let carried = |before: &Content| {
            let mut content = before.clone();
            for plane in Plane::WITH_DEFAULTS {
                if loses_defaults && before[plane] == old.default_value(plane, before, old_rules) {
                    content[plane] = Id::NONE;
                }
            }
            content
        };
        // Most mods change no content, and the table shows that without any hex being read.
        let changes = |content: &Content| {
            self.layers[layer].normalise(carried(content), &self.rules)
                != old.normalise(content.clone(), old_rules)
        };
        if self.kinds().iter().any(|kind| changes(&kind.content)) {
            self.rewrite(layer, self.grid.coords(), |content| *content = carried(content));
        }
        let blank = self.intern(layer, Content::default());
        self.layers[layer].set_blank(blank, self.grid);
    }
}
