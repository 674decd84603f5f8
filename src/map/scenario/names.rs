//! What the ids in a clause name on one map: for checking the clause, and for writing it as a sentence.

use std::collections::{BTreeMap, BTreeSet};

use super::clause::{
    Clause, ClauseField, Condition, Input, MAX_ARRIVALS_BY_EFFECT, MAX_ITEMS, Referent, TriggerEffect, Visit,
};
use super::target::Target;
use super::{Objective, Repeat, Stake, Trigger};
use crate::grid::{Coord, OutsideMap};
use crate::id::Id;
use crate::map::{Class, Map};
use crate::rules::{Catalogue, Definition};
use crate::text::{UnknownName, thousands};

/// Why a field of a clause does not fit its map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ClauseError {
    #[error("a {0} must be given here")]
    Missing(&'static str),
    #[error("`{field}` is {value}, but must be from {min} to {}", thousands(*max as usize))]
    OutOfRange { field: &'static str, value: u32, min: u32, max: u32 },
    #[error("a list may have at most {} items", thousands(MAX_ITEMS))]
    TooLong,
    #[error(transparent)]
    OutsideMap(#[from] OutsideMap),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BadField {
    pub field: &'static str,
    pub error: ClauseError,
}

impl Target {
    pub fn hexes<'a>(&'a self, map: &'a Map) -> Result<&'a [Coord], ClauseError> {
        match self {
            Self::Hex(at) => {
                map.grid().check(*at)?;
                Ok(std::slice::from_ref(at))
            }
            Self::Region(id) => Ok(&map.require_region(id)?.hexes),
        }
    }
}

fn entries<T: Definition>(catalogue: &Catalogue<T>) -> Vec<(Id, String)> {
    catalogue.iter().map(T::entry).map(|entry| (entry.id.clone(), entry.name.to_owned())).collect()
}

/// Once the triggers have named this many arriving units, only the first unit of each further effect can be referred
/// to.
const MAX_NAMED_ARRIVALS: usize = 100_000;

/// A map with an index of its units and cities. Making one reads every object.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    map: Map,
    /// The units are those on the map, and those that its triggers bring.
    units: BTreeMap<Id, String>,
    cities: BTreeMap<Id, String>,
    variables: BTreeSet<Id>,
}

impl Names {
    pub fn of(map: &Map) -> Self {
        let mut names = Self::without_index(map);
        for object in map.objects.iter().filter(|object| object.class.has_id()) {
            let list = if object.class == Class::Unit { &mut names.units } else { &mut names.cities };
            list.insert(object.id.clone(), object.own_name(map.rules()));
        }
        let mut arrivals = 0;
        for effect in map.metadata().scenario.triggers.iter().flat_map(|trigger| &trigger.then) {
            if let TriggerEffect::Arrive { unit, count, .. } = effect {
                let count =
                    (*count).min(if arrivals < MAX_NAMED_ARRIVALS { MAX_ARRIVALS_BY_EFFECT } else { 1 });
                arrivals += count as usize;
                for id in (1..=count).map(|number| TriggerEffect::arrival_id(unit, number)) {
                    names.units.entry(id.clone()).or_insert_with(|| id.title());
                }
            } else if let TriggerEffect::Set { variable, .. } | TriggerEffect::Add { variable, .. } = effect {
                names.variables.insert(variable.clone());
            }
        }
        names
    }

    /// Makes names without an index of units, cities and variables. This is instant, and a plan of steps needs no more.
    pub fn without_index(map: &Map) -> Self {
        Self { map: map.clone(), units: BTreeMap::new(), cities: BTreeMap::new(), variables: BTreeSet::new() }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Lists everything that a `referent` can be, each with its name.
    pub fn choices(&self, referent: Referent) -> Vec<(Id, String)> {
        let metadata = self.map.metadata();
        let rules = self.map.rules();
        let listed = |list: &BTreeMap<Id, String>| Vec::from_iter(list.clone());
        match referent {
            Referent::Layer => {
                self.map.layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.clone())).collect()
            }
            Referent::Unit | Referent::NewUnit => listed(&self.units),
            Referent::City => listed(&self.cities),
            Referent::Actor => [listed(&self.cities), listed(&self.units)].concat(),
            Referent::Player => {
                metadata.players.iter().map(|player| (player.id.to_id(), player.title())).collect()
            }
            Referent::Region => {
                metadata.regions.iter().map(|region| (region.id.clone(), region.title())).collect()
            }
            Referent::Trigger => metadata
                .scenario
                .triggers
                .iter()
                .map(|trigger| (trigger.id.clone(), trigger.title()))
                .collect(),
            Referent::Variable => self.variables.iter().map(|id| (id.clone(), id.to_string())).collect(),
            Referent::Tech => entries(&rules.techs),
            Referent::State => entries(&rules.states),
            Referent::Terrain => entries(&rules.terrains),
            Referent::Extra => entries(&rules.extras),
            Referent::UnitKind => entries(&rules.units),
            Referent::Building => entries(&rules.buildings),
        }
    }

    /// Finds the name of what an id names, if there is such a thing.
    fn find(&self, referent: Referent, id: &Id) -> Option<String> {
        if referent == Referent::Actor {
            self.units.get(id).or_else(|| self.cities.get(id)).cloned()
        } else if referent == Referent::Unit {
            self.units.get(id).cloned()
        } else if referent == Referent::City {
            self.cities.get(id).cloned()
        } else if referent == Referent::Region {
            self.map.region(id).map(|region| region.title())
        } else if referent == Referent::NewUnit {
            Some(id.to_string())
        } else if referent == Referent::Variable {
            self.variables.get(id).map(Id::to_string)
        } else {
            self.choices(referent).into_iter().find(|(known, _)| known == id).map(|(_, name)| name)
        }
    }

    /// Gives the name to show for an id, which may name nothing.
    pub fn title(&self, referent: Referent, id: &Id) -> String {
        self.find(referent, id).unwrap_or_else(|| if id.is_none() { "?".into() } else { id.to_string() })
    }

    pub fn require(&self, referent: Referent, id: &Id) -> Result<(), ClauseError> {
        if id.is_none() {
            return Err(ClauseError::Missing(referent.noun()));
        }
        if self.find(referent, id).is_some() {
            return Ok(());
        }
        let choices = self.choices(referent);
        Err(UnknownName::new(referent.noun(), id.as_str(), choices.iter().map(|(id, _)| id.as_str())).into())
    }

    fn check_field(&self, field: &ClauseField<'_>) -> Result<(), ClauseError> {
        let check_length = |length| if length > MAX_ITEMS { Err(ClauseError::TooLong) } else { Ok(()) };
        match &field.input {
            Input::Place(target) => target.hexes(&self.map).map(drop),
            Input::Places(targets) if targets.is_empty() => Err(ClauseError::Missing("place")),
            Input::Places(targets) => {
                check_length(targets.len())?;
                targets.iter().try_for_each(|target| target.hexes(&self.map).map(drop))
            }
            Input::Reference(_, id) if id.is_none() && !field.is_required => Ok(()),
            Input::Reference(referent, id) => self.require(*referent, id),
            Input::Number(value, range) if !range.contains(value) => Err(ClauseError::OutOfRange {
                field: field.name,
                value: **value,
                min: *range.start(),
                max: *range.end(),
            }),
            Input::Conditions(conditions, _) => check_length(conditions.len()),
            Input::Orders(orders) => check_length(orders.len()),
            Input::Number(..)
            | Input::Amount(_)
            | Input::Text(_)
            | Input::Commodity(_)
            | Input::Condition(_) => Ok(()),
        }
    }

    /// Finds the first field of some clauses that does not fit the map.
    pub fn check(&self, clauses: &(impl Visit + Clone)) -> Result<(), BadField> {
        let mut result = Ok(());
        clauses.clone().visit(&mut |field| {
            if result.is_ok() {
                result = self.check_field(field).map_err(|error| BadField { field: field.name, error });
            }
        });
        result
    }

    pub fn describe_target(&self, target: &Target) -> String {
        match target {
            Target::Hex(at) => at.to_string(),
            Target::Region(id) => self.title(Referent::Region, id),
        }
    }

    /// Writes a list of conditions with `word` between them. A list within it gets brackets.
    fn describe_conditions(&self, conditions: &[Condition], word: &str) -> String {
        let describe = |condition: &Condition| {
            let is_list = matches!(condition, Condition::All { .. } | Condition::Any { .. });
            if is_list { format!("({})", self.describe(condition)) } else { self.describe(condition) }
        };
        conditions.iter().map(describe).collect::<Vec<_>>().join(&format!(" {word} "))
    }

    /// Gives the words for a field's value, or `None` for an optional field that has no value.
    fn describe_field(&self, field: &ClauseField<'_>) -> Option<String> {
        Some(match &field.input {
            Input::Reference(_, id) if id.is_none() && !field.is_required => return None,
            Input::Number(0, _) if !field.is_required => return None,
            Input::Place(target) => self.describe_target(target),
            Input::Places(targets) => {
                targets.iter().map(|target| self.describe_target(target)).collect::<Vec<_>>().join(" to ")
            }
            Input::Reference(referent, id) => self.title(*referent, id),
            Input::Number(number, _) => number.to_string(),
            Input::Amount(number) => number.to_string(),
            Input::Text(text) => (*text).clone(),
            Input::Commodity(commodity) => commodity.name().to_owned(),
            Input::Condition(condition) => self.describe_conditions(std::slice::from_ref(*condition), ""),
            Input::Conditions(conditions, _) if conditions.is_empty() => "nothing".into(),
            Input::Conditions(conditions, word) => self.describe_conditions(conditions, word),
            Input::Orders(orders) => {
                orders.iter().map(|order| self.describe(order)).collect::<Vec<_>>().join("; ")
            }
        })
    }

    /// Writes a clause as a sentence.
    pub fn describe<T: Clause>(&self, clause: &T) -> String {
        let mut copy = clause.clone();
        let values: Vec<_> =
            copy.fields().iter().map(|field| (field.name, self.describe_field(field))).collect();
        fill_template(clause.template(), &values)
    }

    pub fn describe_objective(&self, objective: &Objective) -> String {
        let result = if objective.result == Stake::Win { "A win" } else { "A loss" };
        format!(
            "{result} for {} when {}",
            self.title(Referent::Player, &objective.player),
            self.describe(&objective.when)
        )
    }

    pub fn describe_trigger(&self, trigger: &Trigger) -> String {
        let when = match trigger.repeat {
            Repeat::Once => "When",
            Repeat::EachTurn => "On each turn when",
            Repeat::While => "While",
        };
        let effects: Vec<_> = trigger.then.iter().map(|effect| self.describe(effect)).collect();
        let effects = if effects.is_empty() { "nothing".into() } else { effects.join("; ") };
        format!("{when} {}: {effects}", self.describe(&trigger.when))
    }
}

/// Puts the values of fields into a [`Clause::template`]. A noun that follows the number 1 loses its plural ending.
fn fill_template(template: &str, values: &[(&str, Option<String>)]) -> String {
    let mut sentence = String::new();
    for part in template.split(['[', ']']) {
        let mut pieces = part.split('{');
        let mut filled = pieces.next().map(str::to_owned);
        for (name, mut after) in
            pieces.filter_map(|piece| piece.split_once('}')).map(|(name, after)| (name, after.to_owned()))
        {
            let value =
                values.iter().find(|(field, _)| *field == name).and_then(|(_, value)| value.as_deref());
            if value == Some("1") {
                for (many, one) in
                    [(" turns", " turn"), (" shots", " shot"), (" columns", " column"), (" hexes", " hex")]
                {
                    after = after.replacen(many, one, 1);
                }
            }
            filled = filled.zip(value).map(|(before, value)| before + value + &after);
        }
        sentence += &filled.unwrap_or_default();
    }
    sentence
}
