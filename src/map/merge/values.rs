//! Merging single values, sets and records, and marking where the two sides conflict.

use std::collections::{BTreeMap, BTreeSet};

use crate::id::{Id, PlayerId};
use crate::map::difference::Details;
use crate::map::{
    Class, LabelLook, LayerHex, Metadata, Object, Objective, Player, Properties, Region, Scenario, Trigger,
};

/// One conflict lists at most this many changes. The rest are still in the other side's file.
pub(super) const MAX_LISTED: usize = 10_000;

/// The same thing in the three maps of a merge: the base, ours and theirs.
pub(super) type Sides<'a, T> = [&'a T; 3];

/// The indices of the three sides in [`Sides`].
pub(super) const BASE: usize = 0;
pub(super) const OURS: usize = 1;
pub(super) const THEIRS: usize = 2;

/// The value of whichever side changed it, or `None` if the two sides changed it in different ways.
pub(super) fn merge_value<T: PartialEq + Clone>([base, ours, theirs]: Sides<'_, T>) -> Option<T> {
    if theirs == base || theirs == ours {
        Some(ours.clone())
    } else if ours == base {
        Some(theirs.clone())
    } else {
        None
    }
}

/// Merges a set: it loses what either side removed, and gains what either side added. This cannot conflict.
pub(super) fn merge_set<T: Ord + Clone>([base, ours, theirs]: [&[T]; 3]) -> Vec<T> {
    if let Some(whole) = merge_value([&base, &ours, &theirs]) {
        return whole.to_vec();
    }
    let [in_base, in_ours, in_theirs] = [base, ours, theirs].map(|side| side.iter().collect::<BTreeSet<_>>());
    let kept = ours.iter().filter(|member| in_theirs.contains(member) || !in_base.contains(member));
    let added = theirs.iter().filter(|member| !in_base.contains(member) && !in_ours.contains(member));
    kept.chain(added).cloned().collect()
}

/// The conflicts that have no hex of their own. Each describes, in full, what their side had where ours was kept.
#[derive(Default)]
pub(super) struct Conflicts(pub Vec<String>);

impl Conflicts {
    /// Merges one field. On a conflict it keeps our value, and records theirs under `name`.
    pub(super) fn field<T: PartialEq + Clone + std::fmt::Debug>(
        &mut self,
        name: &str,
        sides: Sides<'_, T>,
    ) -> T {
        if let Some(value) = merge_value(sides) {
            return value;
        }
        let [_, ours, theirs] = sides;
        self.0.push(format!("{name} {theirs:?}"));
        ours.clone()
    }

    /// Merges records that are matched by key, in our order with their additions last. `merge_record` merges a record
    /// that both sides changed.
    fn keyed<K: Ord + Clone, T: PartialEq + Clone + Details>(
        &mut self,
        sides: [Vec<(K, &T)>; 3],
        name: impl Fn(&K) -> String,
        mut merge_record: impl FnMut(&mut Self, &K, Sides<'_, T>) -> T,
    ) -> Vec<(K, T)> {
        let by_key = sides.each_ref().map(|side| side.iter().cloned().collect::<BTreeMap<_, _>>());
        let [_, our_records, their_records] = &sides;
        let mut seen = BTreeSet::new();
        let mut merged = Vec::new();
        for (key, _) in our_records.iter().chain(their_records) {
            if !seen.insert(key) {
                continue;
            }
            let [base, ours, theirs] = by_key.each_ref().map(|side| side.get(key).copied());
            let record = if let Some(record) = merge_value([&base, &ours, &theirs]) {
                record.cloned()
            } else if let [Some(base), Some(ours), Some(theirs)] = [base, ours, theirs] {
                Some(merge_record(self, key, [base, ours, theirs]))
            } else {
                self.0.push(match theirs {
                    Some(theirs) => format!("another {} ({})", name(key), theirs.details()),
                    None => format!("no {}", name(key)),
                });
                ours.cloned()
            };
            if let Some(record) = record {
                merged.push((key.clone(), record));
            }
        }
        merged
    }

    pub(super) fn properties(&mut self, sides: Sides<'_, Properties>) -> Properties {
        let sides = sides.map(|side| side.iter().map(|(key, value)| (key.clone(), value)).collect());
        let name = |key: &String| format!("property {key:?}");
        self.keyed(sides, name, |conflicts, key, values| conflicts.field(&name(key), values))
            .into_iter()
            .collect()
    }

    fn player(&mut self, id: &PlayerId, sides: Sides<'_, Player>) -> Player {
        Player {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|side| &side.name)),
            colour: self.field(&format!("{id} coloured"), sides.map(|side| &side.colour)),
            faction: self.field(&format!("{id} of the faction"), sides.map(|side| &side.faction)),
            techs: merge_set(sides.map(|side| side.techs.as_slice())),
            team: self.field(&format!("{id} in the team"), sides.map(|side| &side.team)),
            controller: self.field(&format!("{id} played by"), sides.map(|side| &side.controller)),
            stock: self.field(&format!("{id} with the stock"), sides.map(|side| &side.stock)),
            properties: self.properties(sides.map(|side| &side.properties)),
        }
    }

    fn region(&mut self, id: &Id, sides: Sides<'_, Region>) -> Region {
        Region {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|side| &side.name)),
            colour: self.field(&format!("{id} coloured"), sides.map(|side| &side.colour)),
            layer: self.field(&format!("{id} on"), sides.map(|side| &side.layer)),
            hexes: merge_set(sides.map(|side| side.hexes.as_slice())),
            properties: self.properties(sides.map(|side| &side.properties)),
        }
    }

    fn objective(&mut self, id: &Id, sides: Sides<'_, Objective>) -> Objective {
        Objective {
            id: id.clone(),
            text: self.field(&format!("objective {id} worded"), sides.map(|side| &side.text)),
            player: self.field(&format!("objective {id} for"), sides.map(|side| &side.player)),
            result: self.field(&format!("objective {id} to"), sides.map(|side| &side.result)),
            when: self.field(&format!("objective {id} when"), sides.map(|side| &side.when)),
        }
    }

    fn trigger(&mut self, id: &Id, sides: Sides<'_, Trigger>) -> Trigger {
        Trigger {
            id: id.clone(),
            name: self.field(&format!("trigger {id} named"), sides.map(|side| &side.name)),
            repeat: self.field(&format!("trigger {id} repeated"), sides.map(|side| &side.repeat)),
            when: self.field(&format!("trigger {id} when"), sides.map(|side| &side.when)),
            then: self.field(&format!("trigger {id} then"), sides.map(|side| &side.then)),
        }
    }

    fn scenario(&mut self, sides: Sides<'_, Scenario>) -> Scenario {
        let objectives =
            sides.map(|side| side.objectives.iter().map(|item| (item.id.clone(), item)).collect());
        let objectives = self.keyed(objectives, |id| format!("objective {id}"), Self::objective);
        let triggers = sides.map(|side| side.triggers.iter().map(|item| (item.id.clone(), item)).collect());
        let triggers = self.keyed(triggers, |id| format!("trigger {id}"), Self::trigger);
        Scenario {
            briefing: self.field("the briefing", sides.map(|side| &side.briefing)),
            objectives: objectives.into_iter().map(|(_, objective)| objective).collect(),
            triggers: triggers.into_iter().map(|(_, trigger)| trigger).collect(),
        }
    }

    pub(super) fn metadata(&mut self, sides: Sides<'_, Metadata>) -> Metadata {
        let players =
            sides.map(|side| side.players.iter().map(|player| (player.id.clone(), player)).collect());
        let regions =
            sides.map(|side| side.regions.iter().map(|region| (region.id.clone(), region)).collect());
        Metadata {
            name: self.field("the name", sides.map(|side| &side.name)),
            author: self.field("the author", sides.map(|side| &side.author)),
            description: self.field("the description", sides.map(|side| &side.description)),
            players: self
                .keyed(players, |id| format!("player {id}"), Self::player)
                .into_iter()
                .map(|(_, record)| record)
                .collect(),
            regions: self
                .keyed(regions, |id| format!("region {id}"), Self::region)
                .into_iter()
                .map(|(_, record)| record)
                .collect(),
            scenario: self.scenario(sides.map(|side| &side.scenario)),
            generated: self.field("the recipe", sides.map(|side| &side.generated)),
            mods: merge_set(sides.map(|side| side.mods.as_slice())),
            property_types: self.properties(sides.map(|side| &side.property_types)),
            properties: self.properties(sides.map(|side| &side.properties)),
        }
    }

    pub(super) fn object(&mut self, sides: Sides<'_, Object>) -> Object {
        let (layer, at) = self.field("", sides.map(|side| (side.layer.clone(), side.at)).each_ref());
        Object {
            layer,
            at,
            id: self.field("", sides.map(|side| &side.id)),
            kind: self.field("", sides.map(|side| &side.kind)),
            name: self.field("", sides.map(|side| &side.name)),
            owner: self.field("", sides.map(|side| &side.owner)),
            level: self.field("", sides.map(|side| &side.level)),
            hp: self.field("", sides.map(|side| &side.hp)),
            look: LabelLook {
                style: self.field("", sides.map(|side| &side.look.style)),
                size: self.field("", sides.map(|side| &side.look.size)),
                colour: self.field("", sides.map(|side| &side.look.colour)),
                angle: self.field("", sides.map(|side| &side.look.angle)),
                curve: self.field("", sides.map(|side| &side.look.curve)),
            },
            properties: self.properties(sides.map(|side| &side.properties)),
            ..sides[OURS].clone()
        }
    }
}

/// The object that marks a conflict. If the text `theirs` is too long for a line in the list of problems, the mark's
/// name is cut short, and the mark's property `theirs` holds the whole text.
pub(super) fn conflict_mark((layer, at): LayerHex, kind: &str, theirs: &str) -> Object {
    const MAX_LENGTH: usize = 160;
    let mut mark = Object::new(Class::Conflict, kind.into(), layer, at);
    let shown = &theirs[..theirs.floor_char_boundary(MAX_LENGTH)];
    mark.name = format!("Theirs has {shown}");
    if shown != theirs {
        mark.name.push('…');
        mark.properties.insert("theirs".into(), theirs.into());
    }
    mark
}
