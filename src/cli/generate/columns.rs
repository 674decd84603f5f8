//! The figures that one run works out for each world: the standard ones, and after them the count of each id that
//! `--count` or `--where` names.

use crate::id::Id;
use crate::map::Map;
use crate::survey::{Figures, countable_ids};
use crate::text::UnknownName;

/// An id that is counted on one layer, or in the whole world.
struct CountedId {
    layer: Option<Id>,
    id: Id,
}

pub(super) struct Columns<'a> {
    /// A map with the rules and the layers of every world.
    template: &'a Map,
    pub keys: Vec<String>,
    counted: Vec<CountedId>,
}

impl<'a> Columns<'a> {
    pub fn standard(template: &'a Map) -> Self {
        let caves = template.layers().iter().filter(|layer| layer.is_underground());
        Self { template, keys: Figures::keys(caves.map(|layer| layer.id())), counted: Vec::new() }
    }

    /// The positions of the columns that `key` stands for. The key of a standard figure wins over an id, and an id that
    /// has no column yet gets one.
    pub fn find_or_add(&mut self, key: &str) -> Result<Vec<usize>, UnknownName> {
        let key = key.trim().to_lowercase();
        let standard_count = self.keys.len() - self.counted.len();
        // The key of a layer's figure, given without a layer, stands for that figure on every layer.
        let is_meant = |index: &usize| {
            let known = &self.keys[*index];
            *known == key
                || (*index < standard_count && known.rsplit_once('.').is_some_and(|(_, name)| name == key))
        };
        let found: Vec<_> = (0..self.keys.len()).filter(is_meant).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        self.counted.push(self.parse_id(&key)?);
        self.keys.push(key);
        Ok(vec![self.keys.len() - 1])
    }

    fn parse_id(&self, key: &str) -> Result<CountedId, UnknownName> {
        let ids = countable_ids(self.template.rules());
        let layers = || self.template.layers().iter().map(|layer| layer.id());
        let (layer, name) = match key.split_once('.') {
            Some((layer, name)) if !ids.iter().any(|id| **id == key) => {
                let unknown = || UnknownName::new("layer", layer, layers().map(Id::as_str));
                (Some(layers().find(|id| **id == layer).ok_or_else(unknown)?.clone()), name)
            }
            Some(_) | None => (None, key),
        };
        if let Some(id) = ids.iter().find(|id| ***id == name) {
            return Ok(CountedId { layer, id: Id::clone(id) });
        }
        let prefix = &key[..key.len() - name.len()];
        let id_keys: Vec<_> = ids.iter().map(|id| format!("{prefix}{id}")).collect();
        Err(UnknownName::new("figure", key, self.keys.iter().chain(&id_keys).map(String::as_str)))
    }

    /// One world's values, in the order of the keys.
    pub fn values(&self, figures: &Figures) -> Vec<f64> {
        let counts =
            self.counted.iter().map(|CountedId { layer, id }| figures.count(layer.as_ref(), id) as f64);
        figures.values().chain(counts).collect()
    }
}
