//! The log of one run that Doline and a game both write: each roll of a hit, a critical or a cascade, and what is left.
//!
//! The names of the fields are the keys of its JSON, and so never change. A game may leave out what is optional.

use std::collections::BTreeSet;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map, Plane};
use crate::siege::{Event, EventKind, Plan, RollKind, Timeline};

/// Reads the kind of a roll in any letter case, as an id is read.
fn kind_in_any_case<'de, Input: Deserializer<'de>>(input: Input) -> Result<RollKind, Input::Error> {
    RollKind::deserialize(Id::deserialize(input)?.as_str().into_deserializer())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a roll, in braces")]
pub(super) struct LoggedRoll {
    #[serde(deserialize_with = "kind_in_any_case")]
    pub kind: RollKind,
    pub at: Coord,
    /// The fallen column that tests this one in a cascade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Coord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<u32>,
    pub key: Option<[u64; 5]>,
    pub chance: f64,
    /// The value that was rolled. A roll that was forced has none.
    pub value: Option<f64>,
    pub success: bool,
}

/// A floor whose state the run has changed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a floor, in braces")]
pub(super) struct LoggedFloor {
    at: Coord,
    layer: Id,
    state: Id,
}

/// A breach that the run has opened or deepened, with the number of its void floors.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a breach, in braces")]
pub(super) struct LoggedBreach {
    at: Coord,
    floors: usize,
}

/// A building, a connection or a unit that is on the map after the run.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object, in braces")]
pub(super) struct LoggedObject {
    at: Coord,
    layer: Id,
    kind: Id,
    hp: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a log, in braces, with a list of `rolls`")]
pub(crate) struct RunLog {
    pub(super) rolls: Vec<LoggedRoll>,
    floors: Option<Vec<LoggedFloor>>,
    breaches: Option<Vec<LoggedBreach>>,
    objects: Option<Vec<LoggedObject>>,
}

pub(super) fn json_line(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}

fn json_lines(items: &[impl Serialize]) -> Vec<String> {
    items.iter().map(json_line).collect()
}

/// Lists the events of a run that have a roll. Its log has one roll for each.
pub(super) fn rolled_events(timeline: &Timeline) -> impl Iterator<Item = Event> {
    timeline.events().iter().filter(|event| event.roll().is_some())
}

fn rolls_of(timeline: &Timeline, plan: &Plan) -> Vec<LoggedRoll> {
    let mut rolls = Vec::new();
    // A critical comes straight after its hit, and is keyed on the same shot.
    let mut earlier_shots = 0;
    for event in timeline.events().iter() {
        let Some(roll) = event.roll() else { continue };
        let at = event.at;
        let (kind, [first, second], from, wave) =
            if let EventKind::CascadeTest { from, wave, .. } = event.kind {
                (RollKind::Cascade, [from.min(at).key(), from.max(at).key()], Some(from), Some(wave))
            } else if let EventKind::Shot { number, .. } = event.kind {
                earlier_shots = number - 1;
                (RollKind::Hit, [at.key(), earlier_shots], None, None)
            } else {
                (RollKind::Critical, [at.key(), earlier_shots], None, None)
            };
        let key = Some([plan.seed, plan.run, kind.key(), first, second]);
        let (chance, value, success) = (roll.chance, roll.value, roll.success);
        rolls.push(LoggedRoll { kind, at, from, wave, key, chance, value, success });
    }
    rolls
}

fn breach_depth(map: &Map, at: Coord) -> usize {
    map.open_floors(|floor| map.hex(floor, at).void).count()
}

impl RunLog {
    /// Makes the log of a run of `plan`. The timeline must stand after its last beat.
    pub fn of(timeline: &Timeline, plan: &Plan) -> Self {
        let (before, after) = (timeline.start(), timeline.map());
        let changes = timeline.events().iter().filter(|event| event.changes_map());
        let mut floors = Vec::new();
        let mut breaches = Vec::new();
        for at in changes.map(|event| event.at).collect::<BTreeSet<_>>() {
            for floor in after.floors() {
                let state = &after.hex(floor, at).content[Plane::State];
                if *state != before.hex(floor, at).content[Plane::State] {
                    floors.push(LoggedFloor {
                        at,
                        layer: after.layer(floor).id().clone(),
                        state: state.clone(),
                    });
                }
            }
            if breach_depth(after, at) > breach_depth(before, at) {
                breaches.push(LoggedBreach { at, floors: breach_depth(after, at) });
            }
        }
        let mut objects = Vec::new();
        for object in after.objects.iter() {
            if [Class::Building, Class::Connection, Class::Unit].contains(&object.class) {
                let (layer, kind) = (object.layer.clone(), object.kind.clone());
                objects.push(LoggedObject { at: object.at, layer, kind, hp: object.hp });
            }
        }
        let rolls = rolls_of(timeline, plan);
        Self { rolls, floors: Some(floors), breaches: Some(breaches), objects: Some(objects) }
    }

    /// Each list about the end of the run by its key, with its items as JSON. A list that was left out has `None`.
    pub(super) fn final_lists(&self) -> [(&'static str, Option<Vec<String>>); 3] {
        [
            ("floors", self.floors.as_deref().map(json_lines)),
            ("breaches", self.breaches.as_deref().map(json_lines)),
            ("objects", self.objects.as_deref().map(json_lines)),
        ]
    }

    /// The log as JSON, with one item on each line so that two logs can be read side by side.
    pub fn text(&self) -> String {
        let mut lists = Vec::new();
        for (key, items) in [("rolls", Some(json_lines(&self.rolls)))].into_iter().chain(self.final_lists()) {
            let lines: Vec<_> = items.iter().flatten().map(|item| format!("\n        {item}")).collect();
            lists.push(format!("    \"{key}\": [{}\n    ]", lines.join(",")));
        }
        format!("{{\n{}\n}}\n", lists.join(",\n"))
    }
}
