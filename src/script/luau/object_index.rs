//! The number of a map's objects and the ids in use, kept so that adding an object need not read all the others.

use mlua::Result;
use rustc_hash::FxHashSet;

use super::arguments::check_limit;
use crate::file::limits::OBJECTS;
use crate::id::Id;
use crate::map::{Map, Object, Properties, generated_id};

pub(super) struct ObjectIndex {
    /// The number of objects. It includes the regions that the map had at first, since they share the objects' limit.
    pub count: usize,
    ids: FxHashSet<Id>,
    /// Whether a field can refer to an object, so that the id of a label or a building matters too.
    can_have_links: bool,
}

/// About how much memory properties take. Even a single property needs a whole node of the tree.
pub(super) fn properties_bytes(properties: &Properties) -> usize {
    properties.iter().map(|(key, value)| 600 + key.len() + value.bytes()).sum()
}

/// About how much memory an object takes.
pub(super) fn object_bytes(object: &Object) -> usize {
    let properties = properties_bytes(&object.properties);
    300 + object.name.len() + object.id.as_str().len() + object.kind.as_str().len() + properties
}

impl ObjectIndex {
    pub fn of(map: &Map) -> Self {
        let count = map.objects.iter().count() + map.metadata().regions.len();
        let mut index = Self { count, ids: FxHashSet::default(), can_have_links: map.can_have_links() };
        let with_ids = map.objects.iter().filter(|object| index.has_unique_id(object));
        index.ids = with_ids.map(|object| object.id.clone()).collect();
        index
    }

    fn has_unique_id(&self, object: &Object) -> bool {
        object.class.has_id() || self.can_have_links && !object.id.is_none() && !object.class.is_mark()
    }

    pub fn is_taken(&self, id: &Id) -> bool {
        self.ids.contains(id)
    }

    /// Counts a new object, and gives it an id if it needs one. Returns how many ids were tried.
    pub fn add(&mut self, object: &mut Object) -> Result<usize> {
        check_limit(self.count + 1, &OBJECTS)?;
        self.count += 1;
        let mut attempts = 0;
        if object.class.has_id() {
            while object.id.is_none() || !self.ids.insert(object.id.clone()) {
                object.id = generated_id(object, attempts);
                attempts += 1;
            }
        } else if self.has_unique_id(object) {
            self.ids.insert(object.id.clone());
        }
        Ok(attempts as usize)
    }

    pub fn remove(&mut self, object: &Object) {
        self.count = self.count.saturating_sub(1);
        if self.has_unique_id(object) {
            self.ids.remove(&object.id);
        }
    }
}
