//! The validators that check the values of fields against what their mods declare.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Inspection, Problem};
use crate::id::Id;
use crate::map::{Object, Record, Targets, Value, generated_id, moved_item};
use crate::rules::{Field, FieldKind};

/// Many required fields on many objects would fill the memory with problems, so the search ends after this many.
const MAX_MISSING_VALUES: usize = 100_000;

impl Inspection<'_> {
    /// Reports a problem with one field of a record, at the record's hex if it has one.
    fn report_field(&mut self, record: &Record, field: &Field, complaint: &str) -> &mut Problem {
        let title = record.title(self.map.rules());
        let message = format!("{} of {title}{complaint}", field.name);
        let layer = self.map.layer_index(&record.layer()).unwrap_or(self.map.surface());
        let hexes = Vec::from_iter(record.at());
        let subject = if hexes.is_empty() { format!("{title} {}", field.id) } else { field.id.to_string() };
        let problem = self.report(layer, hexes, message);
        problem.subject = Id::new(&subject.replace(' ', "_"));
        problem
    }
}

/// Offers to give a field of a record another value, or none.
fn offer_value(
    problem: &mut Problem,
    label: impl Into<String>,
    record: &Record,
    field: &Field,
    new: Option<Value>,
) {
    let (record, key) = (record.clone(), field.id.to_string());
    problem.fix_by(label, move |map, _| {
        map.rewrite_properties(|other, properties| {
            if *other != record {
                return None;
            }
            let mut properties = properties.clone();
            match &new {
                Some(value) => properties.insert(key.clone(), value.clone()),
                None => properties.remove(&key),
            };
            Some(properties)
        });
    });
}

pub(super) fn field_value(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    if rules.fields.is_empty() {
        return;
    }
    for (record, properties) in map.records() {
        for (key, value) in properties {
            let Some(field) = record.holder().field(rules, key) else { continue };
            let Err(error) = field.check(value, rules) else { continue };
            let problem = inspection.report_field(&record, field, &format!(": {error}"));
            let nearest = field.nearest_value(value, rules);
            let label = match (&nearest, &field.default) {
                (Some(nearest), _) => format!("Make it {}", nearest.quoted()),
                (None, Some(_)) => "Use the default".into(),
                (None, None) => "Remove the value".into(),
            };
            offer_value(problem, label, &record, field, nearest);
        }
    }
}

pub(super) fn field_required(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let required: Vec<_> = map.rules().fields.iter().filter(|field| field.required).collect();
    if required.is_empty() {
        return;
    }
    let problems_before = inspection.problems.len();
    for (record, properties) in map.records() {
        if inspection.problems.len() - problems_before >= MAX_MISSING_VALUES {
            return;
        }
        let holder = record.holder();
        for field in required.iter().filter(|field| holder.has(field)) {
            if field.is_missing(properties.get(field.id.as_str())) {
                inspection.report_field(&record, field, " is required, but has no value");
            }
        }
    }
}

pub(super) fn dangling_link(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    if !map.can_have_links() {
        return;
    }
    let targets = Targets::of(map);
    for (record, properties) in map.records() {
        for (key, value) in properties {
            let Some(field) = record.holder().field(rules, key) else { continue };
            let items = field.items(value);
            let Some(error) = items.iter().find_map(|item| targets.check(field, item).err()) else {
                continue;
            };
            let mut sound = items.iter().filter_map(|item| {
                let on_map = moved_item(field, item, |at| map.grid().check(at).ok())?;
                targets.check(field, &on_map).is_ok().then_some(on_map)
            });
            let rest = if field.list { Some(Value::List(sound.collect())) } else { sound.next() };
            let label =
                if field.kind == FieldKind::Path { "Cut it at the edge" } else { "Remove what is missing" };
            let problem = inspection.report_field(&record, field, &format!(": {error}"));
            offer_value(problem, label, &record, field, rest);
        }
    }
}

/// Reports objects that share an id. A merge, or a copy made in a text editor or in Tiled, can cause this, and a
/// reference then has two targets.
pub(super) fn shared_id(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    if !map.can_have_links() {
        return;
    }
    let mut referred = FxHashSet::default();
    for (record, properties) in map.records() {
        for (field, item) in record.holder().items(map.rules(), properties) {
            referred.extend(item.as_id().filter(|id| field.kind == FieldKind::Object && !id.is_none()));
        }
    }
    let mut targets: Vec<_> = map
        .objects
        .iter()
        .filter(|object| !object.class.is_mark() && referred.contains(&object.id))
        .collect();
    // A unit or a city keeps its id, since plans name it too.
    targets.sort_by_key(|object| !object.class.has_id());
    let mut seen = FxHashSet::default();
    for object in targets {
        if seen.insert(&object.id) {
            continue;
        }
        let title = object.title(map.rules());
        let message =
            format!("{title} has the id {:?} of another object, and a field refers to that id", object.id);
        let object = Arc::clone(object);
        inspection.report_object(&object, message).fix_by("Give it an id of its own", move |map, _| {
            let taken: FxHashSet<_> = map.objects.iter().map(|other| other.id.clone()).collect();
            let id = (0..).map(|attempt| generated_id(&object, attempt)).find(|id| !taken.contains(id));
            map.objects.remove(&object);
            map.objects.add(Object { id: id.unwrap_or_default(), ..Object::clone(&object) });
        });
    }
}
