//! Putting a map under another ruleset, as when its mods change.

use std::sync::Arc;

use super::{Cell, Content, Layer, Map, Plane};
use crate::grid::Chunks;
use crate::id::Id;
use crate::rules::Rules;

impl Map {
    /// The same hexes under another ruleset, which may stack the layers in another order.
    pub fn with_rules(&self, rules: &Arc<Rules>) -> Self {
        let stacked = Self::with_layers(self.grid, rules, self.layers.iter().map(Layer::id)).layers;
        let table = Arc::new(self.table.with_rules(rules));
        let mut map = Self { rules: Arc::clone(rules), table, layers: Vec::new(), ..self.clone() };
        for new in stacked {
            if let Some(old) = self.layer_index(new.id()) {
                map.layers.push(Layer { kind: new.kind, ..self.layers[old].clone() });
                map.respell(map.layers.len() - 1, self, old);
            }
        }
        map
    }

    /// Gives a layer's hexes the spelling that they would have if read from a file under these rules.
    fn respell(&mut self, layer: usize, source: &Self, old_layer: usize) {
        let old = &source.layers[old_layer];
        // The rock of a cave means nothing in the open, nor the open air in a cave.
        let loses_defaults = old.is_underground() != self.layers[layer].is_underground();
        let mut successors = vec![Cell::default(); source.kinds().len()];
        let blank = self.intern(layer, Content::default());
        let mut is_same = blank == old.blank;
        for (index, _) in source.census(old_layer).into_iter().enumerate().filter(|(_, hexes)| *hexes > 0) {
            let before = &source.kinds()[index].content;
            let mut content = before.clone();
            for plane in [Plane::State, Plane::Terrain] {
                if loses_defaults && before[plane] == old.default_value(plane, before, &source.rules) {
                    content[plane] = Id::NONE;
                }
            }
            successors[index] = self.intern(layer, content);
            is_same &= successors[index].index() == index;
        }
        if is_same {
            return;
        }
        (self.layers[layer].blank, self.layers[layer].cells) = (blank, Chunks::new(self.grid));
        let mut cells = vec![blank; self.grid.width() as usize];
        for row in 0..self.grid.height() {
            old.read_row(row, &mut cells);
            cells.iter_mut().for_each(|cell| *cell = successors[cell.index()]);
            self.set_row(layer, row, &cells);
        }
    }
}
