//! What is wrong with a map: one small validator for each rule, whose problems name their place and a fix.

mod caves;
mod hex_contents;
mod merge_conflicts;
mod objects;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::areas;
use crate::error::Result;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, HexKind, LayerIndex, LayerRange, Map, Object, Paint};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// The game could not play it.
    Error,
    /// It could, but it is seldom what was meant.
    Warning,
}

impl Severity {
    pub fn id(self) -> &'static str {
        ["error", "warning"][self as usize]
    }
}

pub(crate) struct Validator {
    /// Its name in `--json`, and in a map's list of intended problems. It never changes.
    pub id: &'static str,
    pub severity: Severity,
    pub description: &'static str,
    run: fn(&mut Inspection<'_>),
}

const fn error(id: &'static str, run: fn(&mut Inspection<'_>), description: &'static str) -> Validator {
    Validator { id, severity: Severity::Error, description, run }
}

const fn warning(id: &'static str, run: fn(&mut Inspection<'_>), description: &'static str) -> Validator {
    Validator { id, severity: Severity::Warning, description, run }
}

pub(crate) const VALIDATORS: &[Validator] = &[
    error(
        "merge_conflict",
        merge_conflicts::merge_conflict,
        "A place where a merge kept ours, though theirs had changed too",
    ),
    error("unknown_id", hex_contents::unknown_id, "An id that the ruleset lacks"),
    error(
        "blocked_connection",
        objects::blocked_connection,
        "A connection that ends in rock, in water or on no layer",
    ),
    error(
        "building_without_room",
        objects::building_without_room,
        "A building in rock, rubble, void or water",
    ),
    error("building_without_slot", objects::building_without_slot, "More than one building on a hex"),
    error(
        "building_without_tech",
        objects::building_without_tech,
        "A building on a floor whose tech its owner lacks",
    ),
    error("building_level", objects::building_level, "A building at a level that it does not have"),
    error("city_site", objects::city_site, "A city on water, on a glacier or off the surface"),
    error("stranded", objects::stranded, "A unit or a start where nobody can stand"),
    error(
        "foreign_excavation",
        caves::foreign_excavation,
        "Excavated space under land that its owner does not hold",
    ),
    error(
        "excavation_under_rock",
        caves::excavation_under_rock,
        "Excavated space with solid rock on the floor above",
    ),
    error(
        "misplaced_terrain",
        hex_contents::misplaced_terrain,
        "A terrain on the wrong kind of layer, or in rock when it needs a hollow",
    ),
    error(
        "clashing_extras",
        hex_contents::clashing_extras,
        "Extras that exclude each other, as irrigation and a mine do",
    ),
    error(
        "too_many",
        hex_contents::too_many,
        "More of an extra than a map may have, as with over 500 villages",
    ),
    warning(UNREACHABLE, caves::unreachable, "A cave that cannot be walked to from the surface"),
    warning(
        "unprotected",
        caves::unprotected,
        "A hold under an unclaimed cave, where its owner’s techs do not count",
    ),
    warning(
        "excavation_without_means",
        caves::excavation_without_means,
        "Excavated space whose owner lacks the tech or the Mason Lodge for it",
    ),
    warning("no_start", objects::no_start, "A player with no start"),
    warning("unknown_player", objects::unknown_player, "An owner who is not among the players"),
    warning(
        "building_outside_city",
        objects::building_outside_city,
        "A building on the surface, away from any city",
    ),
    warning(
        "building_too_sound",
        objects::building_too_sound,
        "A building with more HP than a raw cavern allows",
    ),
    warning("stray_descent", objects::stray_descent, "A city descent with no dwarf city above it"),
    warning("dry_irrigation", hex_contents::dry_irrigation, "Irrigation with no river or sea to feed it"),
    warning(
        "misplaced_extra",
        hex_contents::misplaced_extra,
        "An extra that its terrain cannot take, or that lacks the one it builds on",
    ),
    warning("misplaced_fill", hex_contents::misplaced_fill, "Rubble fill where there is no ravine"),
    warning(
        "misplaced_resource",
        hex_contents::misplaced_resource,
        "A special, an ore or loot on the wrong terrain",
    ),
    warning("misplaced_biome", hex_contents::misplaced_biome, "A biome on a layer where it does not grow"),
];

/// The rule that a sealed pocket breaks on purpose.
pub(crate) const UNREACHABLE: &str = "unreachable";

type Change = dyn Fn(&mut Map, &Problem) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Fix {
    pub label: String,
    change: Arc<Change>,
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub validator: &'static Validator,
    pub message: String,
    pub layer: LayerIndex,
    /// Empty where it concerns the whole map.
    pub hexes: Vec<Coord>,
    /// Tells apart problems of one rule that have no place.
    subject: Id,
    pub fix: Option<Fix>,
    /// What takes the place of marking it as intended, if anything does.
    pub dismissal: Option<Fix>,
    /// The mark that says so, if it is intended.
    pub intended: Option<Arc<Object>>,
}

impl Problem {
    /// `map` must be the one that it was found on.
    pub fn apply_fix(&self, map: &mut Map) {
        self.fix.iter().for_each(|fix| (fix.change)(map, self));
    }

    /// Marks it as intended, or takes that back. The mark is an object, and so moves with its hex.
    pub fn toggle_intended(&self, map: &mut Map) {
        match &self.intended {
            _ if let Some(dismissal) = &self.dismissal => (dismissal.change)(map, self),
            Some(mark) => map.objects.remove(mark),
            None => {
                let (layer, at) =
                    (map.layer(self.layer).id().clone(), self.hexes.first().copied().unwrap_or_default());
                map.objects.add(Object {
                    id: self.subject.clone(),
                    ..Object::new(Class::Intended, self.validator.id.into(), layer, at)
                });
            }
        }
    }

    fn fixed_by(
        &mut self,
        label: impl Into<String>,
        change: impl Fn(&mut Map, &Self) + Send + Sync + 'static,
    ) {
        self.fix = Some(Fix { label: label.into(), change: Arc::new(change) });
    }

    fn fixed_by_painting(&mut self, label: impl Into<String>, layer: LayerIndex, paint: Paint) {
        self.fixed_by(label, move |map, problem| map.paint(layer, problem.hexes.iter().copied(), &paint));
    }

    /// `None` removes it.
    fn fixed_by_replacing(&mut self, label: impl Into<String>, old: &Arc<Object>, new: Option<Object>) {
        let old = Arc::clone(old);
        self.fixed_by(label, move |map, _| {
            map.objects.remove(&old);
            new.iter().for_each(|new| map.objects.add(new.clone()));
        });
    }
}

/// What a validator works with.
struct Inspection<'a> {
    map: &'a Map,
    validator: &'static Validator,
    /// By layer and cell, so that a layer without a kind of hex is never searched for it.
    censuses: Vec<Vec<usize>>,
    found: Vec<Problem>,
}

impl<'a> Inspection<'a> {
    fn report(&mut self, layer: LayerIndex, hexes: Vec<Coord>, message: String) -> &mut Problem {
        self.found.push_mut(Problem {
            validator: self.validator,
            message,
            layer,
            hexes,
            subject: Id::NONE,
            fix: None,
            dismissal: None,
            intended: None,
        })
    }

    fn report_on(&mut self, object: &Object, message: String) -> &mut Problem {
        self.report(self.layer_of(object), vec![object.at], message)
    }

    fn report_about(&mut self, subject: &Id, message: String) -> &mut Problem {
        let problem = self.report(self.map.surface(), Vec::new(), message);
        problem.subject = subject.clone();
        problem
    }

    fn layer_of(&self, object: &Object) -> LayerIndex {
        self.map.layer_index(&object.layer).unwrap_or_default()
    }

    fn layers(&self) -> LayerRange {
        self.map.layer_indices()
    }

    fn objects(&self, class: Class) -> impl Iterator<Item = &'a Arc<Object>> + use<'a> {
        self.map.objects.iter().filter(move |object| object.class == class)
    }

    /// The connected areas of a layer for which `fault` gives one answer and `also` holds, each with that answer.
    fn areas<T: Clone + PartialEq>(
        &self,
        layer: LayerIndex,
        fault: impl Fn(&'a HexKind) -> Option<T>,
        also: impl Fn(&T, Coord) -> bool,
    ) -> Vec<(T, Vec<Coord>)> {
        let used = self.map.kinds().iter().zip(&self.censuses[layer]);
        let faults: Vec<_> = used.map(|(kind, count)| (*count > 0).then(|| fault(kind)).flatten()).collect();
        let (cells, mut found) = (self.map.layer(layer), Vec::new());
        for (first, fault) in
            faults.iter().enumerate().filter_map(|(cell, fault)| Some((cell, fault.as_ref()?)))
        {
            let alike: Vec<_> = faults.iter().map(|other| other.as_ref() == Some(fault)).collect();
            if !alike[..first].contains(&true) {
                let areas = areas(self.map.grid(), |at| alike[cells.cell(at).index()] && also(fault, at));
                found.extend(areas.map(|area| (fault.clone(), area)));
            }
        }
        found
    }
}

/// Errors first, and intended problems last.
pub(crate) fn problems(map: &Map, progress: &Progress) -> Result<Vec<Problem>> {
    let censuses = map.layer_indices().map(|layer| map.count_kinds(layer)).collect();
    let mut inspection = Inspection { map, validator: &VALIDATORS[0], censuses, found: Vec::new() };
    for (done, rule) in VALIDATORS.iter().enumerate() {
        progress.report(done, VALIDATORS.len())?;
        inspection.validator = rule;
        (rule.run)(&mut inspection);
    }
    let mut marks = BTreeMap::<_, Vec<_>>::new();
    for mark in inspection.objects(Class::Intended) {
        marks.entry((mark.kind.as_str(), mark.id.clone())).or_default().push(mark);
    }
    let mut problems = inspection.found;
    for problem in &mut problems {
        let Some(marks) = marks.get(&(problem.validator.id, problem.subject.clone())) else { continue };
        let covers = |it: &&Arc<Object>| {
            it.class == Class::Intended
                && it.kind == problem.validator.id
                && it.id == problem.subject
                && it.layer == *map.layer(problem.layer).id()
        };
        problem.intended = match problem.hexes.is_empty() {
            true => marks.first().copied().cloned(),
            false => problem.hexes.iter().flat_map(|at| map.objects.at(*at)).find(covers).cloned(),
        };
    }
    problems.sort_by_key(|problem| (problem.intended.is_some(), problem.validator.severity));
    Ok(problems)
}
