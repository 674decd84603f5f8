//! Everything that one run of a plan changes on its map, in a form that a plan can store and compare.
//!
//! Hexes that undergo the same change are listed together, as spans along rows. A fall of any size therefore takes a
//! few lines, and a comparison costs no more than the lists are long.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Target;
use super::plan_error::PlanError;
use super::travel::times_drilled;
use crate::error::Result;
use crate::grid::{Coord, MAX_MAP_SIDE};
use crate::id::Id;
use crate::map::{Content, FULL_HP, Map, Object, Plane};
use crate::progress::Progress;
use crate::rules::{Effort, SURFACE};
use crate::survey;
use crate::text::{counted, ron_line};

/// Hexes that follow one another along a row. A file holds `(column, row, length)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32, u32)", into = "(u32, u32, u32)")]
pub(crate) struct Span {
    first: Coord,
    length: u32,
}

impl TryFrom<(u32, u32, u32)> for Span {
    type Error = PlanError;

    fn try_from((column, row, length): (u32, u32, u32)) -> Result<Self, PlanError> {
        if length == 0 || column.saturating_add(length) > MAX_MAP_SIDE {
            return Err(PlanError::InvalidSpan { column, row, length });
        }
        Ok(Self { first: Coord::new(column, row), length })
    }
}

impl From<Span> for (u32, u32, u32) {
    fn from(span: Span) -> Self {
        (span.first.column, span.first.row, span.length)
    }
}

impl Span {
    /// Gives the hex just past the span's last.
    fn end(self) -> Coord {
        Coord::new(self.first.column + self.length, self.first.row)
    }

    fn contains(self, at: Coord) -> bool {
        (self.first..self.end()).contains(&at)
    }

    fn hexes(self) -> impl Iterator<Item = Coord> {
        (self.first.column..self.end().column).map(move |column| Coord::new(column, self.first.row))
    }
}

/// Adds a hex to a list of spans, by lengthening the last span where that is possible.
fn push_hex(spans: &mut Vec<Span>, at: Coord) {
    match spans.last_mut() {
        Some(last) if last.contains(at) => {}
        Some(last) if last.end() == at => last.length += 1,
        _ => spans.push(Span { first: at, length: 1 }),
    }
}

/// Sorts spans and joins those that touch, so that equal sets of hexes give equal lists.
fn normalised(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    let mut joined: Vec<Span> = Vec::new();
    for span in spans {
        match joined.last_mut() {
            Some(last) if span.first <= last.end() => {
                last.length = last.length.max(span.end().column - last.first.column);
            }
            _ => joined.push(span),
        }
    }
    joined
}

/// Finds the first hex that is in only one of two normalised lists.
fn first_unshared_hex(one: &[Span], other: &[Span]) -> Option<Coord> {
    let shared = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    match (one.get(shared), other.get(shared)) {
        (Some(one), Some(other)) if one.first == other.first => Some(one.end().min(other.end())),
        (one, other) => one.into_iter().chain(other).map(|span| span.first).min(),
    }
}

/// One way in which a hex differs after a run. A unit or a city is named by its id, and any other object by its kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Effect {
    State(Id),
    Owner(Id),
    GainsExtra(Id),
    LosesResource(Id),
    DiscoveredBy(Id),
    /// The object was lost, or has marched away.
    Gone(Id),
    /// The object was built, or has marched here.
    Arrives(Id),
    /// The object or extra ends in a breach that the run has opened or deepened.
    Sunk(Id),
    Hp(Id, u8),
    /// The unit has now drilled this many times.
    Drilled(Id, u32),
    /// Only a timed plan changes a terrain or takes an extra away, except by a change of state.
    Terrain(Id),
    LosesExtra(Id),
}

impl Effect {
    /// Gives the key by which effects are sorted. A plan's file lists a layer's effects in this order, so the key must
    /// never change.
    fn sort_key(&self) -> (u8, &Id, u32) {
        match self {
            Self::State(id) => (0, id, 0),
            Self::Owner(id) => (1, id, 0),
            Self::GainsExtra(id) => (2, id, 0),
            Self::LosesResource(id) => (3, id, 0),
            Self::DiscoveredBy(id) => (4, id, 0),
            Self::Gone(id) => (5, id, 0),
            Self::Arrives(id) => (6, id, 0),
            Self::Sunk(id) => (7, id, 0),
            Self::Hp(id, hp) => (8, id, u32::from(*hp)),
            Self::Drilled(id, times) => (9, id, *times),
            Self::Terrain(id) => (10, id, 0),
            Self::LosesExtra(id) => (11, id, 0),
        }
    }
}

impl Ord for Effect {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Effect {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State(id) | Self::Terrain(id) => write!(out, "the hex becomes {}", id.title()),
            Self::Owner(owner) => write!(out, "the hex goes to {owner}"),
            Self::GainsExtra(extra) => write!(out, "the hex gains a {}", extra.title()),
            Self::LosesResource(id) | Self::LosesExtra(id) => write!(out, "the hex loses its {}", id.title()),
            Self::DiscoveredBy(player) => write!(out, "the hex is discovered by {player}"),
            Self::Gone(object) => write!(out, "{object} is gone"),
            Self::Arrives(object) => write!(out, "{object} arrives"),
            Self::Sunk(object) => write!(out, "{object} lies in the hole"),
            Self::Hp(object, hp) => write!(out, "{object} has {hp} HP"),
            Self::Drilled(unit, times) => {
                write!(out, "{unit} has drilled {}", counted(*times as usize, "time", "times"))
            }
        }
    }
}

/// The hexes of one layer that undergo one effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Change {
    layer: Id,
    effect: Effect,
    hexes: Vec<Span>,
}

/// Lists the changes between two versions of a hex. A collapse also strips terrain and extras, which its state implies.
fn hex_effects(before: &Content, after: &Content) -> Vec<Effect> {
    let gained = |plane: Plane| {
        after[plane].members().filter(move |new| before[plane].members().all(|old| old != *new)).map(Id::new)
    };
    let mut effects = Vec::new();
    if before[Plane::State] != after[Plane::State] {
        effects.push(Effect::State(after[Plane::State].clone()));
    }
    if before[Plane::State] == after[Plane::State] {
        if before[Plane::Terrain] != after[Plane::Terrain] {
            effects.push(Effect::Terrain(after[Plane::Terrain].clone()));
        }
        let lost = before[Plane::Extras]
            .members()
            .filter(|old| after[Plane::Extras].members().all(|new| new != *old));
        effects.extend(lost.map(|extra| Effect::LosesExtra(extra.into())));
    }
    if before[Plane::Owner] != after[Plane::Owner] {
        effects.push(Effect::Owner(after[Plane::Owner].clone()));
    }
    if before[Plane::Resource] != after[Plane::Resource] {
        effects.push(Effect::LosesResource(before[Plane::Resource].clone()));
    }
    effects.extend(gained(Plane::Extras).map(Effect::GainsExtra));
    effects.extend(gained(Plane::Discovered).map(Effect::DiscoveredBy));
    effects
}

fn name_of(object: &Object) -> Id {
    if object.id.is_none() { object.kind.clone() } else { object.id.clone() }
}

/// Lists what ends in the hole, if a column's breach is new or deeper than it was.
fn sunk_effects(before: &Map, after: &Map, at: Coord) -> Vec<(Id, Effect)> {
    if survey::breach(before, at) == survey::breach(after, at) {
        return Vec::new();
    }
    let objects = survey::standing_objects(after, at).map(|object| name_of(object));
    let extras = survey::standing_extras(after, at).map(|extra| extra.id.clone());
    objects.chain(extras).map(|name| (Id::new(SURFACE), Effect::Sunk(name))).collect()
}

/// Lists the changes among the objects of one column, each with its layer.
fn object_effects(before: &Map, after: &Map, at: Coord) -> Vec<(Id, Effect)> {
    let [before, after] = [before, after].map(|map| {
        // An object's condition is its HP and the number of times that it has drilled.
        let mut conditions = BTreeMap::<_, BTreeSet<_>>::new();
        for object in map.objects.at(at) {
            let key = (object.layer.clone(), object.class, name_of(object));
            conditions.entry(key).or_default().insert((object.hp, times_drilled(object)));
        }
        conditions
    });
    let mut effects = Vec::new();
    for (layer, _, name) in before.keys().filter(|key| !after.contains_key(key)) {
        effects.push((layer.clone(), Effect::Gone(name.clone())));
    }
    for (key @ (layer, _, name), conditions) in &after {
        let earlier = before.get(key);
        if earlier == Some(conditions) {
            continue;
        }
        if earlier.is_none() {
            effects.push((layer.clone(), Effect::Arrives(name.clone())));
        }
        let (old_hp, old_drillings) =
            earlier.and_then(|conditions| conditions.first().copied()).unwrap_or((FULL_HP, 0));
        for &(hp, drillings) in conditions {
            if hp != old_hp {
                effects.push((layer.clone(), Effect::Hp(name.clone(), hp)));
            }
            if drillings != old_drillings {
                effects.push((layer.clone(), Effect::Drilled(name.clone(), drillings)));
            }
        }
    }
    effects
}

/// All that a run changes. Whatever is not listed stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// The effort of all the run's steps together.
    pub effort: Effort,
    pub changes: Vec<Change>,
}

/// The spans of each effect on each layer.
type SpansByEffect = BTreeMap<(Id, Effect), Vec<Span>>;

impl Outcome {
    /// Compares a map with what a run made of it. `columns` is sorted, and holds every column that may differ.
    pub fn between(
        before: &Map,
        after: &Map,
        columns: &[Coord],
        effort: Effort,
        progress: &Progress,
    ) -> Result<Self> {
        let mut spans = SpansByEffect::new();
        for &at in columns {
            progress.check_cancelled()?;
            let mut effects = object_effects(before, after, at);
            effects.extend(sunk_effects(before, after, at));
            for (old, new) in before.layers().iter().zip(after.layers()) {
                let old_cell = old.cell(at);
                let new_cell = new.cell(at);
                if old_cell != new_cell {
                    let changed = hex_effects(&before.kind(old_cell).content, &after.kind(new_cell).content);
                    effects.extend(changed.into_iter().map(|effect| (new.id().clone(), effect)));
                }
            }
            for key in effects {
                push_hex(spans.entry(key).or_default(), at);
            }
        }
        let changes = spans.into_iter().map(|((layer, effect), hexes)| Change { layer, effect, hexes });
        Ok(Self { effort, changes: changes.collect() })
    }

    /// Says where this outcome first departs from the `pinned` changes and effort, in reading order and then from the
    /// top layer of `map` down.
    pub fn first_difference(&self, pinned: &[Change], effort: Effort, map: &Map) -> Option<String> {
        let [actual, pinned] = [&self.changes[..], pinned].map(spans_by_effect);
        let unshared = actual.keys().chain(pinned.keys()).filter_map(|key @ (layer, _)| {
            let [one, other] = [&actual, &pinned].map(|spans| spans.get(key).map_or(&[][..], Vec::as_slice));
            Some((first_unshared_hex(one, other)?, map.layer_index(layer), layer))
        });
        let Some((at, _, layer)) = unshared.min() else {
            return (self.effort != effort)
                .then(|| format!("the work takes {}, but the pinned result is: {effort}", self.effort));
        };
        let [actual, pinned] = [&actual, &pinned].map(|spans| describe_hex(spans, layer, at));
        Some(format!("at {at} on {} {actual}, but the pinned result is: {pinned}", layer.title()))
    }
}

fn spans_by_effect(changes: &[Change]) -> SpansByEffect {
    let mut spans = SpansByEffect::new();
    for change in changes {
        spans.entry((change.layer.clone(), change.effect.clone())).or_default().extend(&change.hexes);
    }
    spans.into_iter().map(|(key, spans)| (key, normalised(spans))).collect()
}

fn describe_hex(spans: &SpansByEffect, layer: &Id, at: Coord) -> String {
    let here =
        spans.iter().filter(|((on, _), spans)| on == layer && spans.iter().any(|span| span.contains(at)));
    let effects: Vec<_> = here.map(|((_, effect), _)| effect.to_string()).collect();
    if effects.is_empty() { "nothing changes".into() } else { effects.join(" and ") }
}

impl Change {
    /// The id or the kind by which the change names its object, if the change is about an object.
    pub(super) fn object_mut(&mut self) -> Option<&mut Id> {
        match &mut self.effect {
            Effect::Gone(id)
            | Effect::Arrives(id)
            | Effect::Sunk(id)
            | Effect::Hp(id, _)
            | Effect::Drilled(id, _) => Some(id),
            Effect::State(_)
            | Effect::Owner(_)
            | Effect::GainsExtra(_)
            | Effect::LosesResource(_)
            | Effect::Terrain(_)
            | Effect::LosesExtra(_)
            | Effect::DiscoveredBy(_) => None,
        }
    }

    pub fn hex_count(&self) -> usize {
        self.hexes.iter().map(|span| span.length as usize).sum()
    }

    /// Checks that the change fits `map`.
    pub(super) fn check(&self, map: &Map) -> Result<(), PlanError> {
        map.require_layer(&self.layer)?;
        for span in &self.hexes {
            map.grid().check(Coord::new(span.end().column - 1, span.first.row))?;
        }
        Ok(())
    }

    /// Calls `relocate` on each hex, which may move it, and drops the hexes for which it gives false.
    pub(super) fn retarget(&mut self, relocate: impl Fn(&mut Target) -> bool) {
        let mut moved = Vec::new();
        for at in self.hexes.iter().flat_map(|span| span.hexes()) {
            let mut target = Target::Hex(at);
            if relocate(&mut target)
                && let Target::Hex(at) = target
            {
                push_hex(&mut moved, at);
            }
        }
        self.hexes = normalised(moved);
    }

    /// Writes the change as a plan's file holds it, in lines short enough to be read in a diff.
    pub(super) fn lines(&self) -> Result<Vec<String>> {
        const SPANS_PER_LINE: usize = 6;
        let head =
            format!("(layer: {}, effect: {}, hexes: [", ron_line(&self.layer)?, ron_line(&self.effect)?);
        let mut lists = Vec::new();
        for spans in self.hexes.chunks(SPANS_PER_LINE) {
            lists.push(spans.iter().map(ron_line).collect::<Result<Vec<_>>>()?.join(", "));
        }
        if lists.len() <= 1 {
            return Ok(vec![format!("{head}{}]),", lists.concat())]);
        }
        let mut lines = vec![head];
        lines.extend(lists.iter().map(|list| format!("    {list},")));
        lines.push("]),".into());
        Ok(lines)
    }
}
