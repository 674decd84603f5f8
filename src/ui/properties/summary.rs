//! What the properties of several holders have in common. It is found in one pass.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::map::{Holder, ObjectSet, Properties, Value};
use crate::rules::{Field, Rules};

/// One property over all the holders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CommonValue<V> {
    /// No holder has a value or a default.
    Unset,
    Same(V),
    Mixed,
}

/// What a control shows.
pub(super) type Shown<'a> = CommonValue<&'a Value>;

impl<'a> Shown<'a> {
    pub fn value(self) -> Option<&'a Value> {
        if let Self::Same(value) = self { Some(value) } else { None }
    }
}

impl CommonValue<Value> {
    /// Starts with the value of the first holder.
    fn of(value: Option<&Value>) -> Self {
        value.cloned().map_or(Self::Unset, Self::Same)
    }

    /// Takes in the value of a holder.
    fn add(&mut self, value: Option<&Value>) {
        if self.shown() != value.map_or(Shown::Unset, Shown::Same) {
            *self = Self::Mixed;
        }
    }

    pub fn shown(&self) -> Shown<'_> {
        match self {
            Self::Unset => Shown::Unset,
            Self::Same(value) => Shown::Same(value),
            Self::Mixed => Shown::Mixed,
        }
    }
}

pub(super) struct FieldRow {
    pub field: Field,
    /// The value of the holders that have the field, which may be its default.
    pub value: CommonValue<Value>,
    /// Whether any holder has a value of its own.
    pub is_set: bool,
    /// Whether the field is required, and some holder lacks a value.
    pub is_missing: bool,
}

pub(super) struct Summary {
    /// Each field that any of the holders has, in the order in which the mods declare them.
    pub fields: Vec<FieldRow>,
    pub free: BTreeMap<String, CommonValue<Value>>,
}

impl Summary {
    pub fn of<'h>(rules: &Rules, holders: impl IntoIterator<Item = (Holder<'h>, &'h Properties)>) -> Self {
        let mut rows: Vec<Option<FieldRow>> = rules.fields.iter().map(|_| None).collect();
        // For each sort of holder, the positions of its fields in the ruleset.
        let mut known: Vec<(Holder<'h>, Vec<usize>)> = Vec::new();
        let mut free: BTreeMap<&str, (CommonValue<Value>, usize)> = BTreeMap::new();
        let mut count = 0;
        for (holder, properties) in holders {
            count += 1;
            let sort = known.iter().position(|(other, _)| *other == holder).unwrap_or_else(|| {
                known.push((
                    holder,
                    (0..rows.len()).filter(|index| holder.has(&rules.fields[*index])).collect(),
                ));
                known.len() - 1
            });
            let mut fields_set = 0;
            for &index in &known[sort].1 {
                let field = &rules.fields[index];
                let own = properties.get(field.id.as_str());
                let value = own.or(field.default.as_ref());
                let row = rows[index].get_or_insert_with(|| FieldRow {
                    field: field.clone(),
                    value: CommonValue::of(value),
                    is_set: false,
                    is_missing: false,
                });
                row.value.add(value);
                row.is_set |= own.is_some();
                row.is_missing |= field.required && field.is_missing(own);
                fields_set += usize::from(own.is_some());
            }
            if fields_set == properties.len() {
                continue;
            }
            for (key, value) in properties.iter().filter(|(key, _)| holder.field(rules, key).is_none()) {
                let (common, holder_count) =
                    free.entry(key).or_insert_with(|| (CommonValue::of(Some(value)), 0));
                common.add(Some(value));
                *holder_count += 1;
            }
        }
        let over_all = |(key, (common, holder_count)): (&str, (CommonValue<Value>, usize))| {
            (key.to_owned(), if holder_count == count { common } else { CommonValue::Mixed })
        };
        Self { fields: rows.into_iter().flatten().collect(), free: free.into_iter().map(over_all).collect() }
    }
}

/// The [`Summary`] of a set of objects, with what it was made from.
pub(super) struct CachedSummary {
    objects: ObjectSet,
    rules: Arc<Rules>,
    pub summary: Summary,
}

impl CachedSummary {
    pub fn of(rules: &Arc<Rules>, objects: &ObjectSet) -> Self {
        let summary = Summary::of(rules, objects.iter().map(|object| (object.holder(), &object.properties)));
        Self { objects: objects.clone(), rules: Arc::clone(rules), summary }
    }

    pub fn is_of(&self, rules: &Arc<Rules>, objects: &ObjectSet) -> bool {
        Arc::ptr_eq(&self.rules, rules) && self.objects.is_copy_of(objects)
    }
}
