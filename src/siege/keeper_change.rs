//! The event that a column has passed to another keeper.
//!
//! A column's keeper is the owner of its highest undermined floor, whose techs protect all of it. A step that opens,
//! closes or takes a floor can hand the column to someone else, and the log then says what that costs.

use super::chance::Impact;
use super::siege_state::{Column, SiegeState, supposed_techs};
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map};
use crate::text::percent;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeeperChange {
    pub from: PlayerId,
    pub to: PlayerId,
    /// The floor whose ownership makes the new keeper the keeper of the column.
    pub layer: LayerIndex,
    /// These techs stop protecting the column.
    pub lost: Vec<Id>,
    /// These techs begin to protect the column.
    pub gained: Vec<Id>,
    /// The chances of a hit before the change and after it.
    pub hit_chances: [f64; 2],
}

impl KeeperChange {
    /// Compares a column before and after an action. A column with no undermined floor has nothing to keep, and a first
    /// claim that brings no protection takes nothing from anyone, so neither counts as a change.
    pub(super) fn between(state: &SiegeState<'_>, before: &Column, after: &Column) -> Option<Self> {
        let map = state.map;
        let from = before.keeper(map)?;
        let to = after.keeper(map)?;
        if from == to {
            return None;
        }
        let only_known_to = |player: &PlayerId, other: &PlayerId| -> Vec<Id> {
            let known = supposed_techs(map, state.techs, player);
            let known_to_other = supposed_techs(map, state.techs, other);
            let techs = map.rules().techs.iter();
            techs
                .filter(|tech| tech.stops_cascade || tech.shoring.is_some() || tech.dampening.is_some())
                .filter(|tech| known.contains(&tech.id) && !known_to_other.contains(&tech.id))
                .map(|tech| tech.id.clone())
                .collect()
        };
        let lost = only_known_to(from, to);
        let gained = only_known_to(to, from);
        if from.is_none() && lost.is_empty() && gained.is_empty() {
            return None;
        }
        let old = state.hit_chance_of(before)?;
        let new = state.hit_chance_of(after)?;
        Some(Self {
            from: from.clone(),
            to: to.clone(),
            layer: new.keeper_layer,
            lost,
            gained,
            hit_chances: [old, new].map(|terms| terms.chance(Impact::PLAIN)),
        })
    }

    pub fn describe(&self, map: &Map) -> String {
        let mut effects = Vec::new();
        for (verb, techs) in [("loses", &self.lost), ("gains", &self.gained)] {
            let names =
                techs.iter().filter_map(|id| Some(map.rules().techs.find(id.as_str())?.name.as_str()));
            if !techs.is_empty() {
                effects.push(format!("{verb} {}", names.collect::<Vec<_>>().join(", ")));
            }
        }
        let effects = if effects.is_empty() { "loses no tech".into() } else { effects.join(" and ") };
        let [before, after] = self.hit_chances.map(percent);
        let chance =
            if before == after { format!("stays {after}") } else { format!("goes from {before} to {after}") };
        format!(
            "The owner whose techs protect the column changes from {} to {}, on {}: the column {effects}; \
             the chance of a hit {chance}",
            map.owner_title(&self.from),
            map.owner_title(&self.to),
            map.layer(self.layer).kind.name,
        )
    }
}
