//! Everything on a map that has properties, and which of the ruleset's fields each such thing has.
//!
//! A property whose key is the id of a field is that field's value only where the field is declared. Anywhere else, and
//! while the field's mod is missing, it is a free property, which nothing checks or moves.

use std::sync::Arc;

use super::{Class, Map, Object, Properties, Value};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::rules::{Field, Rules};

/// The sort of thing that holds some properties. The sort decides which fields the thing has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder<'a> {
    Map,
    Layer,
    Player,
    Region,
    /// An object of a class and a kind.
    Object(Class, &'a Id),
}

impl Holder<'_> {
    pub fn has(self, field: &Field) -> bool {
        match self {
            Self::Map => field.is_on("map"),
            Self::Layer => field.is_on("layers"),
            Self::Player => field.is_on("players"),
            Self::Region => field.is_on("regions"),
            Self::Object(class, kind) => {
                let is_on_kind = class.needs_kind() && field.on.contains(kind);
                !class.is_mark() && (is_on_kind || field.is_on(class.plural()) || field.is_on("objects"))
            }
        }
    }

    /// The holder's fields, in the order in which the mods declare them.
    pub fn fields(self, rules: &Rules) -> Vec<&Field> {
        rules.fields.iter().filter(|field| self.has(field)).collect()
    }

    /// The holder's field that `key` names, if there is one.
    pub fn field<'r>(self, rules: &'r Rules, key: &str) -> Option<&'r Field> {
        rules.fields.find(key).filter(|field| self.has(field))
    }

    /// The key under which a property is stored. A key that names a field, in any letter case, becomes that field's id.
    pub fn stored_key(self, rules: &Rules, key: &str) -> String {
        self.field(rules, &key.to_lowercase()).map_or_else(|| key.to_owned(), |field| field.id.to_string())
    }

    /// The value of a property, or else the default of its field.
    pub fn value<'r>(self, rules: &'r Rules, properties: &'r Properties, key: &str) -> Option<&'r Value> {
        let key = self.stored_key(rules, key);
        properties.get(&key).or_else(|| self.field(rules, &key)?.default.as_ref())
    }

    /// `properties` with the default of each field that has no value.
    pub fn with_defaults(self, rules: &Rules, properties: &Properties) -> Properties {
        let mut filled = properties.clone();
        for field in self.fields(rules) {
            if let Some(default) = &field.default {
                filled.entry(field.id.to_string()).or_insert_with(|| field.normalised(default.clone()));
            }
        }
        filled
    }

    /// Each item of the holder's fields that `properties` has, with its field.
    pub fn items<'r>(
        self,
        rules: &'r Rules,
        properties: &'r Properties,
    ) -> impl Iterator<Item = (&'r Field, &'r Value)> {
        let values = properties.iter().filter_map(move |(key, value)| Some((self.field(rules, key)?, value)));
        values.flat_map(|(field, value)| field.items(value).iter().map(move |item| (field, item)))
    }
}

impl Object {
    pub fn holder(&self) -> Holder<'_> {
        Holder::Object(self.class, &self.kind)
    }
}

/// A new value for one key, or none to remove it, for any number of holders.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PropertyChange {
    pub key: String,
    pub value: Option<Value>,
    /// Whether the change is for the holders that have a field with this key. Otherwise it is for those that have none.
    pub is_field: bool,
    /// Whether the change is one of a series that makes a single undo step, as typing the letters of a word does.
    pub is_gradual: bool,
}

impl PropertyChange {
    pub fn free(key: impl Into<String>, value: Option<Value>, is_gradual: bool) -> Self {
        Self { key: key.into(), value, is_field: false, is_gradual }
    }

    pub fn is_for(&self, rules: &Rules, holder: Holder<'_>) -> bool {
        holder.field(rules, &self.key).is_some() == self.is_field
    }

    pub fn apply_to(&self, properties: &mut Properties) {
        match &self.value {
            Some(value) => properties.insert(self.key.clone(), value.clone()),
            None => properties.remove(&self.key),
        };
    }
}

/// One thing on a map that has properties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Map,
    Layer(Id),
    Player(PlayerId),
    /// A region with its id, its layer and its first hex.
    Region {
        id: Id,
        layer: Id,
        at: Option<Coord>,
    },
    Object(Arc<Object>),
}

impl Record {
    pub fn holder(&self) -> Holder<'_> {
        match self {
            Self::Map => Holder::Map,
            Self::Layer(_) => Holder::Layer,
            Self::Player(_) => Holder::Player,
            Self::Region { .. } => Holder::Region,
            Self::Object(object) => object.holder(),
        }
    }

    /// The id of the record's layer, or none if it belongs to no one layer.
    pub fn layer(&self) -> Id {
        match self {
            Self::Map | Self::Player(_) => Id::NONE,
            Self::Layer(layer) | Self::Region { layer, .. } => layer.clone(),
            Self::Object(object) => object.layer.clone(),
        }
    }

    pub fn at(&self) -> Option<Coord> {
        match self {
            Self::Map | Self::Layer(_) | Self::Player(_) => None,
            Self::Region { at, .. } => *at,
            Self::Object(object) => Some(object.at),
        }
    }

    /// Names the record in a sentence.
    pub fn title(&self, rules: &Rules) -> String {
        match self {
            Self::Map => "the map".into(),
            Self::Layer(id) => format!("the layer {id}"),
            Self::Player(id) => format!("the player {id}"),
            Self::Region { id, .. } => format!("the region {id}"),
            Self::Object(object) => object.title(rules),
        }
    }
}

impl Map {
    /// The map itself, and each of its layers, players, regions and objects, with its properties. The marks of
    /// problems and conflicts are left out.
    pub fn records(&self) -> impl Iterator<Item = (Record, &Properties)> {
        let layers = self.layers.iter().map(|layer| (Record::Layer(layer.id().clone()), &*layer.properties));
        let players = self.metadata.players.iter();
        let regions = self.metadata.regions.iter().map(|region| {
            let (id, layer, at) = (region.id.clone(), region.layer.clone(), region.hexes.first().copied());
            (Record::Region { id, layer, at }, &region.properties)
        });
        let objects = self.objects.iter().filter(|object| !object.class.is_mark());
        std::iter::once((Record::Map, &self.metadata.properties))
            .chain(layers)
            .chain(players.map(|player| (Record::Player(player.id.clone()), &player.properties)))
            .chain(regions)
            .chain(objects.map(|object| (Record::Object(Arc::clone(object)), &object.properties)))
    }

    /// Gives new properties to each record for which `change` returns any. The rest stay shared with the map's copies.
    pub fn rewrite_properties(&mut self, mut change: impl FnMut(&Record, &Properties) -> Option<Properties>) {
        let before = self.clone();
        // Records come in the order of their lists, so counting them finds each without a search.
        let (mut layer, mut player, mut region) = (0, 0, 0);
        for (record, old) in before.records() {
            if let Some(new) = change(&record, old).filter(|new| new != old) {
                match &record {
                    Record::Map => self.metadata_mut().properties = new,
                    Record::Layer(_) => self.layers[layer].properties = Arc::new(new),
                    Record::Player(_) => self.metadata_mut().players[player].properties = new,
                    Record::Region { .. } => self.metadata_mut().regions[region].properties = new,
                    Record::Object(object) => {
                        self.objects.remove(object);
                        self.objects.add(Object { properties: new, ..Object::clone(object) });
                    }
                }
            }
            layer += usize::from(record.holder() == Holder::Layer);
            player += usize::from(record.holder() == Holder::Player);
            region += usize::from(record.holder() == Holder::Region);
        }
    }

    /// The map with every default written out, for a reader that has no mods.
    pub fn with_defaults(&self) -> Self {
        let mut map = self.clone();
        map.rewrite_properties(|record, properties| {
            Some(record.holder().with_defaults(&self.rules, properties))
        });
        map
    }

    /// Whether the defaults that [`Map::with_defaults`] adds would take more than `max` bytes of memory.
    pub fn defaults_exceed(&self, max: usize) -> bool {
        let defaults = self
            .rules
            .fields
            .iter()
            .filter_map(|field| Some((field, field.default.as_ref()?.bytes_under(field.id.as_str()))));
        let defaults: Vec<_> = defaults.collect();
        let mut total = 0;
        self.records().any(|(record, properties)| {
            for (field, bytes) in &defaults {
                if record.holder().has(field) && !properties.contains_key(field.id.as_str()) {
                    total += bytes;
                }
            }
            total > max
        })
    }

    /// Renames each key that differs from a field's id only in letter case to that id, unless the record already has a
    /// property with that id.
    pub fn normalise_field_keys(&mut self) {
        if self.rules.fields.is_empty() {
            return;
        }
        let rules = Arc::clone(&self.rules);
        self.rewrite_properties(|record, old| {
            let mut new = None;
            for (key, value) in old.iter().filter(|(key, _)| key.contains(char::is_uppercase)) {
                let id = record.holder().stored_key(&rules, key);
                if id != *key {
                    let new: &mut Properties = new.get_or_insert_with(|| old.clone());
                    if !new.contains_key(&id) {
                        new.remove(key);
                        new.insert(id, value.clone());
                    }
                }
            }
            new
        });
    }
}
