//! Some of a map's objects, such as those that the user has selected.
//!
//! A set is sorted as objects are, and so by hex in reading order. It never changes, and is cheap to copy. A map may
//! hold two equal objects, such as two labels with one text on one hex; a set may then hold either one or both.

use std::sync::Arc;

use super::long_list::LongList;
use super::objects::without;
use super::{Map, Object};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectSet(Arc<LongList<Arc<Object>>>);

impl FromIterator<Arc<Object>> for ObjectSet {
    fn from_iter<T: IntoIterator<Item = Arc<Object>>>(objects: T) -> Self {
        let mut objects: Vec<_> = objects.into_iter().collect();
        objects.sort();
        Self(Arc::new(LongList(objects)))
    }
}

impl std::ops::Deref for ObjectSet {
    type Target = [Arc<Object>];

    fn deref(&self) -> &[Arc<Object>] {
        &self.0
    }
}

impl ObjectSet {
    /// The objects that `after` has and `before` lacks. The two maps must have one grid.
    pub fn added(before: &Map, after: &Map) -> Self {
        let places = after.objects.0.unshared(&before.objects.0);
        let added_in = |place| without(after.objects.in_chunk(place), before.objects.in_chunk(place));
        places.into_iter().flat_map(added_in).collect()
    }

    pub fn contains(&self, object: &Object) -> bool {
        self.binary_search_by(|other| (**other).cmp(object)).is_ok()
    }

    /// The set's object, if it has exactly one.
    pub fn only(&self) -> Option<&Arc<Object>> {
        if let [only] = &self[..] { Some(only) } else { None }
    }

    /// Whether one set was cloned from the other. No object is read, so the answer may be false for equal sets.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn union(&self, other: &Self) -> Self {
        self.iter().cloned().chain(without(other, self)).collect()
    }

    pub fn difference(&self, other: &Self) -> Self {
        Self(Arc::new(LongList(without(self, other))))
    }

    /// The objects that are in one of the two sets, but not in both.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        without(self, other).into_iter().chain(without(other, self)).collect()
    }

    /// Those of the objects that are on `map`. If all are, the result is a copy of this set.
    pub fn still_on(&self, map: &Map) -> Self {
        let mut kept = Vec::with_capacity(self.len());
        for equals in self.chunk_by(|one, next| one == next) {
            let on_hex = map.objects.at(equals[0].at);
            let rest = &on_hex[on_hex.partition_point(|other| *other < equals[0])..];
            kept.extend(rest.iter().take(equals.len()).take_while(|other| **other == equals[0]).cloned());
        }
        if kept.len() == self.len() { self.clone() } else { Self(Arc::new(LongList(kept))) }
    }

    /// Does the same as [`ObjectSet::still_on`] for a set of objects of `before`, but returns at once if `after` has
    /// the same objects.
    pub fn after_edit(&self, before: &Map, after: &Map) -> Self {
        if after.objects.0.is_copy_of(&before.objects.0) { self.clone() } else { self.still_on(after) }
    }

    /// Names the set in a sentence, as "Scout", "7 units" or "9 objects".
    pub fn title(&self, map: &Map) -> String {
        match &self[..] {
            [only] => only.title(map.rules()),
            [first, rest @ ..] if rest.iter().all(|other| other.class == first.class) => {
                format!("{} {}", self.len(), first.class.plural())
            }
            _ => format!("{} objects", self.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::tests::seeded;
    use crate::grid::{Coord, Grid};
    use crate::id::Id;
    use crate::map::Class;
    use crate::rules::Rules;

    /// Labels on a few hexes of two chunks, so that many are equal.
    fn labels() -> impl Strategy<Value = Vec<Arc<Object>>> {
        let label =
            |column| Arc::new(Object::new(Class::Label, Id::NONE, "l1".into(), Coord::new(column, 0)));
        prop::collection::vec((30..34_u32).prop_map(label), 0..12)
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn replacing_many_objects_is_the_same_as_replacing_each(
            start in labels(), removed in labels(), added in labels()
        ) {
            let mut before = Map::new(Grid::default(), &Rules::built_in());
            before.objects.replace(&[], &start);
            let [mut at_once, mut one_by_one] = [before.clone(), before.clone()];
            at_once.objects.replace(&removed, &added);
            for object in &removed {
                one_by_one.objects.remove(object);
            }
            let left = ObjectSet::from_iter(start).still_on(&one_by_one);
            prop_assert_eq!(&left, &one_by_one.objects.iter().cloned().collect());
            let emptied = one_by_one.clone();
            for object in &added {
                one_by_one.objects.add(Object::clone(object));
            }
            prop_assert!(at_once == one_by_one);
            for change in at_once.changed_chunks(&before).unwrap() {
                let differs = |at: &Coord| at_once.objects.at(*at) != before.objects.at(*at);
                prop_assert!(at_once.changed_hexes(&before, change).eq(change.place.coords(before.grid()).filter(differs)));
            }
            prop_assert_eq!(ObjectSet::added(&emptied, &at_once), ObjectSet::from_iter(added));
        }
    }
}
