//! The improvements that a worker can make on a terrain, and the turns that each takes.
//!
//! All numbers are the ruleset's. An extra takes the turns of the terrain's job that makes it, or else the turns that
//! the extra itself gives. An extra with neither takes as long as the extra that it builds on, as farmland does on
//! irrigation.

use std::collections::BTreeMap;

use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Paint, Plane};
use crate::rules::{Effort, Extra, Job, Rules, Terrain, Work, Yields};
use crate::text::turns;

/// One thing that a worker can do on a terrain.
pub(crate) struct Improvement<'a> {
    /// The extra that the job is named for, or `None` for transforming the terrain.
    pub extra: Option<&'a Extra>,
    pub turns: u32,
    pub gain: Yields,
    /// The terrain that the hex becomes, if the job leaves no extra.
    pub into: Option<&'a Terrain>,
}

impl<'a> Improvement<'a> {
    /// The improvements of `terrain`, in the ruleset's order of extras, and then its transformation.
    pub fn all_on(terrain: &'a Terrain, rules: &'a Rules) -> Vec<Self> {
        let of_extras = rules.extras.iter().filter_map(|extra| Self::of_extra(extra, terrain, rules));
        of_extras.chain(Self::of_work(None, &terrain.transform, rules)).collect()
    }

    fn of_work(extra: Option<&'a Extra>, work: &Work, rules: &'a Rules) -> Option<Self> {
        let into = rules.terrains.find(work.into.as_str());
        (work.turns > 0).then_some(Self { extra, turns: work.turns, gain: work.gain, into })
    }

    pub fn of_extra(extra: &'a Extra, terrain: &Terrain, rules: &'a Rules) -> Option<Self> {
        if extra.realm != terrain.realm || terrain.blocked {
            return None;
        }
        if let Some(work) = terrain.work(extra.job) {
            return Self::of_work(Some(extra), work, rules);
        }
        let base = rules.extras.find(extra.needs.as_str());
        if !terrain.can_take(extra) || base.is_some_and(|base| !terrain.can_take(base)) {
            return None;
        }
        let of_base = base.map_or(0, |base| terrain.work(base.job).map_or(base.turns, |work| work.turns));
        let turns = if extra.turns > 0 { extra.turns } else { of_base };
        (turns > 0).then_some(Self { extra: Some(extra), turns, gain: extra.gain, into: None })
    }

    /// The improvement's name, such as "Road", or "Mine to Forest" for a job that changes the terrain.
    pub fn title(&self) -> String {
        let name = self.extra.map_or("Transform", |extra| &extra.name);
        let Some(into) = self.into else { return name.to_owned() };
        let verb = match self.extra.map(|extra| extra.job) {
            Some(Job::Irrigation) => "Irrigate",
            Some(Job::Mining) => "Mine",
            Some(Job::Road | Job::Other) | None => name,
        };
        format!("{verb} to {}", into.name)
    }
}

/// An improvement prints as in "Road: 2 turns, +1 trade".
impl std::fmt::Display for Improvement<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", self.title(), turns((self.turns, self.turns)))?;
        let Yields { food, production, trade, gold } = self.gain;
        for (amount, name) in [(food, "food"), (production, "production"), (trade, "trade"), (gold, "gold")] {
            if amount != 0 {
                write!(out, ", {amount:+} {name}")?;
            }
        }
        Ok(())
    }
}

/// The paints that make a hex the terrain `new`, and take off the extras that the new terrain cannot carry. The result
/// is `None` where land would become water beside too little water, or water land beside too little land.
pub(crate) fn terrain_change(
    map: &Map,
    (layer, at): (LayerIndex, Coord),
    work: &Work,
    new: &Terrain,
) -> Option<Vec<Paint>> {
    let alike_neighbours = map.grid().neighbours(at).filter(|next| map.hex(layer, *next).water == new.water);
    if alike_neighbours.count() < work.neighbours.into() {
        return None;
    }
    let hex = map.hex(layer, at);
    let lost = map.rules().extras.iter().filter(|extra| hex.has_extra(&extra.id) && !new.can_take(extra));
    let removals = lost.map(|extra| Paint::Remove(Plane::Extras, extra.id.clone()));
    Some(removals.chain([Paint::Put(Plane::Terrain, new.id.clone())]).collect())
}

/// Lines that say how long `extra` takes to make, such as "4 turns on Forest, Hills". There are none if nobody makes it.
pub(crate) fn building_times(extra: &Extra, rules: &Rules) -> Vec<String> {
    if let Some(effort) = effort_of_action(extra, rules) {
        return vec![effort.to_string()];
    }
    let mut terrains_by_turns = BTreeMap::<u32, Vec<&str>>::new();
    for terrain in rules.terrains.iter() {
        if let Some(made) = Improvement::of_extra(extra, terrain, rules).filter(|made| made.into.is_none()) {
            terrains_by_turns.entry(made.turns).or_default().push(&terrain.name);
        }
    }
    let is_same_everywhere = extra.job == Job::Other && extra.turns > 0;
    let line = |(count, terrains): (u32, Vec<&str>)| {
        let time = turns((count, count));
        if is_same_everywhere { time } else { format!("{time} on {}", terrains.join(", ")) }
    };
    terrains_by_turns.into_iter().map(line).collect()
}

/// The effort of the action of a siege that makes `extra`, if there is one.
fn effort_of_action(extra: &Extra, rules: &Rules) -> Option<Effort> {
    let is_bridge = rules.terrains.iter().any(|terrain| terrain.crossed_by == extra.id);
    let efforts = &rules.efforts;
    let actions = [
        (is_bridge, efforts.bridge),
        (extra.traps, efforts.trap),
        (extra.bars_digging, efforts.seal),
        (extra.fills_ravine, efforts.fill),
    ];
    actions.into_iter().find(|(makes_it, _)| *makes_it).map(|(_, effort)| effort)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected numbers are those of Freeciv's terrain catalogue.
    #[test]
    fn each_terrain_has_the_turns_of_the_catalogue() {
        let rules = Rules::built_in();
        let lines = |id: &str| -> Vec<String> {
            Improvement::all_on(rules.terrains.find(id).unwrap(), &rules)
                .iter()
                .map(ToString::to_string)
                .collect()
        };
        assert_eq!(
            lines("plains"),
            [
                "Irrigation: 5 turns, +1 food",
                "Farmland: 5 turns",
                "Road: 2 turns, +1 trade",
                "Railroad: 3 turns",
                "Mine to Forest: 15 turns",
                "Fortress: 3 turns",
                "Airbase: 3 turns",
                "Transform to Grassland: 24 turns"
            ]
        );
        assert_eq!(lines("forest")[..2], ["Irrigate to Plains: 5 turns", "Road: 4 turns"]);
        assert_eq!(
            lines("mountains")[..3],
            ["Road: 6 turns", "Railroad: 3 turns", "Mine: 10 turns, +1 production"]
        );
        assert_eq!(lines("ocean"), ["Transform to Swamp: 36 turns"]);
        assert!(lines("inaccessible").is_empty() && lines("cavern").is_empty());
    }

    #[test]
    fn an_extra_lists_its_turns_by_terrain() {
        let rules = Rules::built_in();
        let lines = |id: &str| building_times(rules.extras.find(id).unwrap(), &rules);
        assert_eq!(lines("mine"), ["5 turns on Desert", "10 turns on Hills, Mountains, Glacier"]);
        assert_eq!(lines("farmland"), ["5 turns on Plains, Grassland, Desert, Tundra", "10 turns on Hills"]);
        assert_eq!(lines("railroad"), ["3 turns"]);
        assert_eq!(lines("bridge"), ["2 turns, 10 production, 10 stone"]);
        assert!(lines("river").is_empty());
    }
}
