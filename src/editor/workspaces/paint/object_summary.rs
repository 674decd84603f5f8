//! What the selected objects have in common, for the inspector and the menus that edit them together.

use std::collections::BTreeMap;

use crate::id::{Id, PlayerId};
use crate::map::{Class, LabelLook, Map, ObjectSet};

/// One value over several objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Common<T> {
    /// None of the objects has such a value.
    #[default]
    Absent,
    Same(T),
    /// The objects differ. This holds the value of the first.
    Mixed(T),
}

impl<T: Clone + PartialEq> Common<T> {
    fn add(&mut self, value: &T) {
        match self {
            Self::Absent => *self = Self::Same(value.clone()),
            Self::Same(first) if first != value => *self = Self::Mixed(first.clone()),
            Self::Same(_) | Self::Mixed(_) => {}
        }
    }

    pub fn same(&self) -> Option<&T> {
        if let Self::Same(value) = self { Some(value) } else { None }
    }

    pub fn first(&self) -> Option<&T> {
        match self {
            Self::Absent => None,
            Self::Same(value) | Self::Mixed(value) => Some(value),
        }
    }
}

#[derive(Default)]
pub(crate) struct ObjectSummary {
    pub title: String,
    pub class: Common<Class>,
    pub name: Common<String>,
    /// The kind of each class that has kinds.
    pub kinds: BTreeMap<Class, Common<Id>>,
    pub owner: Common<PlayerId>,
    pub layer: Common<Id>,
    pub level: Common<u8>,
    pub highest_level: u8,
    pub hp: Common<u8>,
    /// The look of the labels.
    pub look: Common<LabelLook>,
    /// How many objects there are of each kind.
    pub counts: BTreeMap<(Class, Id), usize>,
    /// Whether the objects are units of one kind and one owner on one hex, and so have a count.
    pub is_one_stack: bool,
}

impl ObjectSummary {
    pub fn of(map: &Map, objects: &ObjectSet) -> Self {
        let mut summary = Self { title: objects.title(map), ..Self::default() };
        for run in objects.chunk_by(|one, next| one.class == next.class && one.kind == next.kind) {
            let first = &run[0];
            summary.class.add(&first.class);
            *summary.counts.entry((first.class, first.kind.clone())).or_default() += run.len();
            if first.class.needs_kind() {
                summary.kinds.entry(first.class).or_default().add(&first.kind);
            }
            for object in run {
                summary.name.add(&object.name);
                summary.layer.add(&object.layer);
                if object.takes_owner(objects.len() == 1) {
                    summary.owner.add(&object.owner);
                }
                if let Some(highest) = object.highest_level(map.rules()) {
                    summary.level.add(&object.level);
                    summary.highest_level = summary.highest_level.max(highest);
                }
                if object.class == Class::Label {
                    summary.look.add(&object.look);
                }
                if object.has_hp() {
                    summary.hp.add(&object.hp);
                }
            }
        }
        summary.is_one_stack = summary.class == Common::Same(Class::Unit)
            && summary.counts.len() == 1
            && summary.owner.same().and(summary.layer.same()).is_some()
            && objects.first().map(|first| first.at) == objects.last().map(|last| last.at);
        summary
    }
}
