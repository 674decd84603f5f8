//! What the properties of several holders have in common. It is found in one pass, and borrows every value.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::map::{Holder, ObjectSet, Properties, Value};
use crate::rules::{Field, Rules};

/// One property over all the holders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shown<'a> {
    /// No holder has a value or a default.
    Unset,
    Same(&'a Value),
    Mixed,
}

impl<'a> Shown<'a> {
    fn of(value: Option<&'a Value>) -> Self {
        value.map_or(Self::Unset, Self::Same)
    }

    fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Mixed }
    }

    pub fn value(self) -> Option<&'a Value> {
        if let Self::Same(value) = self { Some(value) } else { None }
    }
}

pub(super) struct FieldRow<'a> {
    pub field: &'a Field,
    /// The value of the holders that have the field, which may be its default.
    pub shown: Shown<'a>,
    /// Whether any holder has a value of its own.
    pub is_set: bool,
    /// Whether the field is required, and some holder lacks a value.
    pub is_missing: bool,
}

pub(super) struct Summary<'a> {
    /// Each field that any of the holders has, in the order in which the mods declare them.
    pub fields: Vec<FieldRow<'a>>,
    pub free: BTreeMap<&'a str, Shown<'a>>,
}

impl<'a> Summary<'a> {
    pub fn of<'h: 'a>(
        rules: &'a Rules,
        holders: impl IntoIterator<Item = (Holder<'h>, &'h Properties)>,
    ) -> Self {
        let mut rows: Vec<Option<FieldRow<'a>>> = rules.fields.iter().map(|_| None).collect();
        // For each sort of holder, the positions of its fields in the ruleset.
        let mut known: Vec<(Holder<'h>, Vec<usize>)> = Vec::new();
        let mut free: BTreeMap<&str, (Shown<'a>, usize)> = BTreeMap::new();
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
                let shown = Shown::of(own.or(field.default.as_ref()));
                let row =
                    rows[index].get_or_insert(FieldRow { field, shown, is_set: false, is_missing: false });
                row.shown = row.shown.and(shown);
                row.is_set |= own.is_some();
                row.is_missing |= field.required && field.is_missing(own);
                fields_set += usize::from(own.is_some());
            }
            if fields_set == properties.len() {
                continue;
            }
            for (key, value) in properties.iter().filter(|(key, _)| holder.field(rules, key).is_none()) {
                let (shown, holder_count) = free.entry(key).or_insert((Shown::Same(value), 0));
                *shown = shown.and(Shown::Same(value));
                *holder_count += 1;
            }
        }
        let over_all =
            |(key, (shown, holder_count))| (key, if holder_count == count { shown } else { Shown::Mixed });
        Self { fields: rows.into_iter().flatten().collect(), free: free.into_iter().map(over_all).collect() }
    }
}

/// A [`Shown`] that owns its value.
enum KeptValue {
    Unset,
    Same(Value),
    Mixed,
}

impl KeptValue {
    fn of(shown: Shown<'_>) -> Self {
        match shown {
            Shown::Unset => Self::Unset,
            Shown::Same(value) => Self::Same(value.clone()),
            Shown::Mixed => Self::Mixed,
        }
    }

    fn shown(&self) -> Shown<'_> {
        match self {
            Self::Unset => Shown::Unset,
            Self::Same(value) => Shown::Same(value),
            Self::Mixed => Shown::Mixed,
        }
    }
}

struct KeptRow {
    field: Field,
    value: KeptValue,
    is_set: bool,
    is_missing: bool,
}

/// The [`Summary`] of a set of objects, in a form that lasts from one frame to the next.
pub(super) struct KeptSummary {
    objects: ObjectSet,
    rules: Arc<Rules>,
    fields: Vec<KeptRow>,
    free: Vec<(String, KeptValue)>,
}

impl KeptSummary {
    pub fn of(rules: &Arc<Rules>, objects: &ObjectSet) -> Self {
        let summary = Summary::of(rules, objects.iter().map(|object| (object.holder(), &object.properties)));
        let mut fields = Vec::new();
        for FieldRow { field, shown, is_set, is_missing } in summary.fields {
            fields.push(KeptRow { field: field.clone(), value: KeptValue::of(shown), is_set, is_missing });
        }
        let free =
            summary.free.into_iter().map(|(key, shown)| (key.to_owned(), KeptValue::of(shown))).collect();
        Self { objects: objects.clone(), rules: Arc::clone(rules), fields, free }
    }

    pub fn is_of(&self, rules: &Arc<Rules>, objects: &ObjectSet) -> bool {
        Arc::ptr_eq(&self.rules, rules) && self.objects.is_copy_of(objects)
    }

    pub fn summary(&self) -> Summary<'_> {
        let mut fields = Vec::new();
        for KeptRow { field, value, is_set, is_missing } in &self.fields {
            fields.push(FieldRow { field, shown: value.shown(), is_set: *is_set, is_missing: *is_missing });
        }
        Summary { fields, free: self.free.iter().map(|(key, value)| (key.as_str(), value.shown())).collect() }
    }
}
