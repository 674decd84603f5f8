//! What is wrong with a map. There is one small validator for each rule, and each problem names its place and a fix.
//!
//! Problems never stop an edit: they are found afterwards, on a snapshot. A problem and its fix belong to the map on
//! which they were found.

mod caves;
mod custom_planes;
mod fields;
mod hex_contents;
mod merge_conflicts;
mod objects;
#[cfg(test)]
mod tests;

pub(crate) use caves::is_impossible_excavation;
pub(crate) use hex_contents::misplaced_id;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{areas, ruleset_names};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, HexKind, LayerIndex, LayerRange, Map, Object, Paint};
use crate::progress::Progress;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// The game could not play the map.
    Error,
    /// The game could play the map, but it is seldom what was meant.
    Warning,
}

impl Severity {
    pub fn id(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }

    /// Gives the rank by which problems are sorted. Problems of a lower rank are listed first.
    fn rank(self) -> u8 {
        match self {
            Self::Error => 0,
            Self::Warning => 1,
        }
    }
}

pub(crate) struct Validator {
    /// The id names the validator in `--json`, and in a map's list of intended problems. It never changes.
    pub id: &'static str,
    pub severity: Severity,
    /// The description is a template for [`ruleset_names::fill_in`].
    description: &'static str,
    run: fn(&mut Inspection<'_>),
}

impl Validator {
    /// Says what the validator finds, in the ruleset's own names.
    pub fn describe(&self, rules: &Rules) -> String {
        ruleset_names::fill_in(self.description, rules)
    }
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
        "A place that both copies of a merged map changed, where the merge kept your version",
    ),
    error(
        "unknown_id",
        hex_contents::unknown_id,
        "A terrain, unit, tech or other id that the ruleset does not have, usually because a mod is missing",
    ),
    error(
        "wrong_plane_value",
        custom_planes::wrong_plane_value,
        "A hex whose value on a mod’s plane has the wrong type, or is outside the allowed range",
    ),
    error(
        "blocked_connection",
        objects::blocked_connection,
        "A shaft or other connection that ends in rock or water, or has no layer below it",
    ),
    error(
        "building_without_room",
        objects::building_without_room,
        "A building that stands in rock, rubble, void or water",
    ),
    error(
        "building_without_slot",
        objects::building_without_slot,
        "A second building on a hex, which has room for only one",
    ),
    error(
        "building_without_tech",
        objects::building_without_tech,
        "An underground building whose owner lacks the tech for building on that floor",
    ),
    error(
        "building_level",
        objects::building_level,
        "A building at a level that its kind of building does not have",
    ),
    error(
        "city_site",
        objects::city_site,
        "A city that stands on water, on {a terrain without cities} or on a layer other than the surface",
    ),
    error(
        "stranded",
        objects::stranded,
        "A unit or a player’s start on a hex where no unit can stand, such as rock or water",
    ),
    error(
        "foreign_excavation",
        caves::foreign_excavation,
        "An excavated cave whose owner does not own the surface above it",
    ),
    error(
        "excavation_under_rock",
        caves::excavation_under_rock,
        "An excavated cave that could not have been dug, because the floor above it is solid rock",
    ),
    error(
        "misplaced_terrain",
        hex_contents::misplaced_terrain,
        "A terrain on the wrong kind of layer, or a cave terrain on a hex that is not hollow",
    ),
    error(
        "clashing_extras",
        hex_contents::clashing_extras,
        "Two extras that cannot share a hex, such as irrigation and a mine",
    ),
    error(
        "too_many",
        hex_contents::too_many,
        "An extra that is on more hexes than the ruleset allows, such as more than {extra limit}",
    ),
    error(
        "field_value",
        fields::field_value,
        "A field whose value has the wrong type, or is outside the range that its mod allows",
    ),
    error(
        "field_required",
        fields::field_required,
        "A field that a mod requires, but that has no value and no default",
    ),
    error(
        "dangling_link",
        fields::dangling_link,
        "A field that refers to a missing object, region or player, or to a hex outside the map",
    ),
    error("shared_id", fields::shared_id, "A field that refers to an id which several objects share"),
    error(
        SCENARIO_REFERENCE,
        |_| {},
        "An objective or a trigger that names a unit, a place or anything else that the map does not have",
    ),
    warning(OBJECTIVE_AT_START, |_| {}, "An objective that is already met before any unit has moved"),
    warning(
        GOAL_WITHOUT_ROUTE,
        |_| {},
        "An objective that needs a unit to reach a place to which no unit has a route",
    ),
    warning(UNREACHABLE, caves::unreachable, "A cave that no unit can walk to from the surface"),
    warning(
        "unprotected",
        caves::unprotected,
        "A player’s cave under an unclaimed cave, which stops that player’s techs from protecting it",
    ),
    warning(
        "excavation_without_means",
        caves::excavation_without_means,
        "An excavated cave whose owner lacks the tech or the level of {excavating building} to dig it",
    ),
    warning("no_start", objects::no_start, "A player who has no starting position on the map"),
    warning(
        "unknown_player",
        objects::unknown_player,
        "An owner of hexes or objects who is not in the map’s list of players",
    ),
    warning(
        "building_outside_city",
        objects::building_outside_city,
        "A building on the surface that is not on a city’s hex",
    ),
    warning(
        "building_too_sound",
        objects::building_too_sound,
        "A building with more hit points than its hex allows, such as one at full health in {a dug state}",
    ),
    warning(
        "stray_descent",
        objects::stray_descent,
        "A city descent that has no {delving faction} city above it",
    ),
    warning(
        "dry_irrigation",
        hex_contents::dry_irrigation,
        "Irrigated land that has no river or sea on or beside it",
    ),
    warning(
        "misplaced_extra",
        hex_contents::misplaced_extra,
        "An extra that does not suit its hex, or that needs another extra, as a railroad needs a road",
    ),
    warning(
        "misplaced_fill",
        hex_contents::misplaced_fill,
        "Rubble fill on a hex that is not a ravine, which is a breach one floor deep",
    ),
    warning(
        "misplaced_resource",
        hex_contents::misplaced_resource,
        "A resource on a terrain where it is not found, such as fish on plains",
    ),
    warning("misplaced_biome", hex_contents::misplaced_biome, "A biome on a layer where it does not grow"),
];

/// The findings of scripts are listed under this validator and `SCRIPT_WARNING`. Neither checks anything itself.
const SCRIPT_ERROR: &Validator = &error("script_error", |_| {}, "An error that a mod’s script has found");
const SCRIPT_WARNING: &Validator =
    &warning("script_warning", |_| {}, "A warning that a mod’s script has given");

/// The id of the validator whose rule a sealed pocket breaks on purpose.
pub(crate) const UNREACHABLE: &str = "unreachable";

/// The ids of the validators of scenarios. They need the rules of sieges, so `siege` finds their problems.
pub(crate) const SCENARIO_REFERENCE: &str = "scenario_reference";
pub(crate) const OBJECTIVE_AT_START: &str = "objective_at_start";
pub(crate) const GOAL_WITHOUT_ROUTE: &str = "goal_without_route";

type ApplyFix = dyn Fn(&mut Map, &Problem) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Fix {
    pub label: String,
    apply: Arc<ApplyFix>,
}

impl Fix {
    fn new(label: impl Into<String>, apply: impl Fn(&mut Map, &Problem) + Send + Sync + 'static) -> Self {
        Self { label: label.into(), apply: Arc::new(apply) }
    }
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub validator: &'static Validator,
    pub message: String,
    pub layer: LayerIndex,
    /// The hexes of the problem. The list is empty if the problem concerns the whole map.
    pub hexes: Vec<Coord>,
    /// An id that tells apart the problems of one validator that have no hexes.
    subject: Id,
    pub fix: Option<Fix>,
    /// The fix that is applied, if there is one, in place of marking the problem as intended.
    pub dismissal: Option<Fix>,
    /// The object that marks the problem as intended, if it is.
    pub intended: Option<Arc<Object>>,
}

impl Problem {
    /// A problem of the objective or the trigger `subject`, which the validator with this id has found.
    pub fn of_scenario(
        validator: &str,
        subject: &Id,
        message: String,
        layer: LayerIndex,
        hexes: Vec<Coord>,
    ) -> Self {
        let validator = VALIDATORS.iter().find(|known| known.id == validator).unwrap_or(SCRIPT_ERROR);
        Self {
            validator,
            message,
            layer,
            hexes,
            subject: subject.clone(),
            fix: None,
            dismissal: None,
            intended: None,
        }
    }

    /// A finding of the script called `script`.
    pub fn of_script(
        script: &Id,
        severity: Severity,
        message: String,
        layer: LayerIndex,
        hexes: Vec<Coord>,
    ) -> Self {
        let validator = match severity {
            Severity::Error => SCRIPT_ERROR,
            Severity::Warning => SCRIPT_WARNING,
        };
        // A finding with no hexes can be told from the script's other findings only by its message, so the message is
        // hashed into its subject.
        let words = Dice::new(0).named(&message).below(1 << 24);
        let subject =
            if hexes.is_empty() { Id::new(&format!("{script}_{words:06x}")) } else { script.clone() };
        Self { validator, message, layer, hexes, subject, fix: None, dismissal: None, intended: None }
    }

    /// Applies the fix, if there is one. `map` must be the map on which the problem was found.
    pub fn apply_fix(&self, map: &mut Map) {
        if let Some(fix) = &self.fix {
            (fix.apply)(map, self);
        }
    }

    /// Marks the problem as intended, or takes that back. The mark is an object, and so moves with its hex.
    pub fn toggle_intended(&self, map: &mut Map) {
        if let Some(dismissal) = &self.dismissal {
            (dismissal.apply)(map, self);
        } else if let Some(mark) = &self.intended {
            map.objects.remove(mark);
        } else {
            let layer = map.layer(self.layer).id().clone();
            let at = self.hexes.first().copied().unwrap_or_default();
            let mark = Object::new(Class::Intended, self.validator.id.into(), layer, at);
            map.objects.add(Object { id: self.subject.clone(), ..mark });
        }
    }

    pub fn fix_by(
        &mut self,
        label: impl Into<String>,
        apply: impl Fn(&mut Map, &Self) + Send + Sync + 'static,
    ) {
        self.fix = Some(Fix::new(label, apply));
    }

    /// Offers a fix that paints all of the problem's hexes on `layer`.
    fn fix_by_painting(&mut self, label: impl Into<String>, layer: LayerIndex, paint: Paint) {
        self.fix_by(label, move |map, problem| map.paint(layer, problem.hexes.iter().copied(), &paint));
    }

    fn fix_by_replacing(&mut self, label: impl Into<String>, old: &Arc<Object>, new: Object) {
        let old = Arc::clone(old);
        self.fix_by(label, move |map, _| {
            map.objects.remove(&old);
            map.objects.add(new.clone());
        });
    }

    fn fix_by_removing(&mut self, object: &Arc<Object>) {
        let object = Arc::clone(object);
        self.fix_by("Remove it", move |map, _| map.objects.remove(&object));
    }
}

/// The map that the validators read, and the problems that they have reported so far.
struct Inspection<'a> {
    map: &'a Map,
    /// The validator that is running.
    validator: &'static Validator,
    /// The hexes are counted by layer and cell, so that a layer is never searched for a kind of hex that it lacks.
    cell_counts: Vec<Vec<usize>>,
    problems: Vec<Problem>,
}

impl<'a> Inspection<'a> {
    fn report(&mut self, layer: LayerIndex, hexes: Vec<Coord>, message: String) -> &mut Problem {
        self.problems.push_mut(Problem {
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

    fn report_object(&mut self, object: &Object, message: String) -> &mut Problem {
        self.report(self.layer_of(object), vec![object.at], message)
    }

    fn report_without_place(&mut self, subject: &Id, message: String) -> &mut Problem {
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

    /// Finds the connected areas of a layer whose hexes all have the same key, each with that key. A hex with no key
    /// is in no area.
    fn areas<Key: Clone + PartialEq>(
        &self,
        layer: LayerIndex,
        key_of: impl Fn(&'a HexKind) -> Option<Key>,
    ) -> Vec<(Key, Vec<Coord>)> {
        self.areas_where(layer, key_of, |_, _| true)
    }

    /// Does what [`Inspection::areas`] does, but only among the hexes for which `includes` holds.
    fn areas_where<Key: Clone + PartialEq>(
        &self,
        layer: LayerIndex,
        key_of: impl Fn(&'a HexKind) -> Option<Key>,
        includes: impl Fn(&Key, Coord) -> bool,
    ) -> Vec<(Key, Vec<Coord>)> {
        let kinds = self.map.kinds().iter().zip(&self.cell_counts[layer]);
        let keys: Vec<_> = kinds.map(|(kind, count)| if *count > 0 { key_of(kind) } else { None }).collect();
        let layer = self.map.layer(layer);
        let mut found = Vec::new();
        for (cell, key) in keys.iter().enumerate() {
            let Some(key) = key else { continue };
            let has_key: Vec<_> = keys.iter().map(|other| other.as_ref() == Some(key)).collect();
            let is_searched_already = has_key[..cell].contains(&true);
            if !is_searched_already {
                let areas = areas(self.map.grid(), |at| has_key[layer.cell(at).index()] && includes(key, at));
                found.extend(areas.map(|area| (key.clone(), area)));
            }
        }
        found
    }

    /// Gives each problem the object that marks it as intended, if the map has one.
    fn find_intended_marks(&mut self) {
        let map = self.map;
        let mut first_marks = BTreeMap::new();
        for mark in self.objects(Class::Intended) {
            first_marks.entry((mark.kind.as_str(), mark.id.clone())).or_insert(mark);
        }
        for problem in &mut self.problems {
            let Some(&first_mark) = first_marks.get(&(problem.validator.id, problem.subject.clone())) else {
                continue;
            };
            let covers = |object: &&Arc<Object>| {
                object.class == Class::Intended
                    && object.kind == problem.validator.id
                    && object.id == problem.subject
                    && object.layer == *map.layer(problem.layer).id()
            };
            problem.intended = if problem.hexes.is_empty() {
                Some(Arc::clone(first_mark))
            } else {
                problem.hexes.iter().flat_map(|at| map.objects.at(*at)).find(covers).cloned()
            };
        }
    }
}

/// Runs every validator. Errors come before warnings, and intended problems come last.
pub(crate) fn problems(map: &Map, progress: &Progress) -> Result<Vec<Problem>> {
    problems_with(map, Vec::new(), progress)
}

/// Does the same as [`problems`], and sorts in the findings of scripts.
pub(crate) fn problems_with(map: &Map, findings: Vec<Problem>, progress: &Progress) -> Result<Vec<Problem>> {
    let cell_counts = map.layer_indices().map(|layer| map.count_kinds(layer)).collect();
    let mut inspection = Inspection { map, validator: &VALIDATORS[0], cell_counts, problems: Vec::new() };
    for (done, validator) in VALIDATORS.iter().enumerate() {
        progress.report(done, VALIDATORS.len())?;
        inspection.validator = validator;
        (validator.run)(&mut inspection);
    }
    inspection.problems.extend(findings);
    inspection.find_intended_marks();
    let mut problems = inspection.problems;
    problems.sort_by_key(|problem| (problem.intended.is_some(), problem.validator.severity.rank()));
    Ok(problems)
}
