//! Why a column was damaged: each cause back to the shot, with the terms of its chance and its roll.
//!
//! Only the events up to the timeline's current beat count.

use crate::grid::Coord;
use crate::siege::{ChanceTerm, Event, EventKind, FallCause, Impact, Roll, Timeline};

/// One cause of damage to one column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CauseLink {
    pub at: Coord,
    pub step: usize,
    pub beat: usize,
    pub turn: Option<u32>,
    /// In a cascade, this is the column that pulled this one down.
    pub parent: Option<Coord>,
    pub text: String,
    pub terms: Vec<ChanceTerm>,
    /// Each roll comes with a label that says what it was for.
    pub rolls: Vec<(&'static str, Roll)>,
}

/// Lists the indices of events: the latest damage to `at`, then the fall that caused that, and so on back to the column
/// that was hit.
fn cascade_events(timeline: &Timeline, at: Coord) -> impl Iterator<Item = usize> {
    let last_damage_before = move |at, end: usize| timeline.damage_at(at).rfind(|index| *index < end);
    let latest = last_damage_before(at, timeline.past_events().len());
    std::iter::successors(latest, move |&index| {
        let EventKind::Fall { cause: FallCause::Cascade { from, .. } } = timeline.events().at(index).kind
        else {
            return None;
        };
        last_damage_before(from, index)
    })
}

/// Lists `at`, the column that pulled it down, and so on. The list is empty if nothing has damaged `at`.
pub(crate) fn cascade_path(timeline: &Timeline, at: Coord) -> impl Iterator<Item = Coord> {
    cascade_events(timeline, at).map(|index| timeline.events().at(index).at)
}

/// Lists the causes of the damage to `at`, the latest first. At the column where the cascade began, every earlier
/// damage is a cause too.
pub(crate) fn cause_chain(timeline: &Timeline, at: Coord) -> impl Iterator<Item = CauseLink> {
    let mut indices: Vec<_> = cascade_events(timeline, at).collect();
    if let Some(&origin) = indices.last() {
        let damage_at_origin = timeline.damage_at(timeline.events().at(origin).at);
        indices.extend(damage_at_origin.rev().filter(|index| *index < origin));
    }
    indices.into_iter().map(|index| CauseLink::of_event(timeline, index))
}

impl CauseLink {
    fn of_event(timeline: &Timeline, index: usize) -> Self {
        let map = timeline.start();
        let events = timeline.events();
        let damage @ Event { at, step, beat, .. } = events.at(index);
        let text = damage.describe(map);
        let mut link = Self {
            at,
            step,
            beat,
            turn: damage.turn(),
            parent: None,
            text,
            terms: Vec::new(),
            rolls: Vec::new(),
        };
        // The rolls that led to an event come just before it.
        for event in
            events.slice(..index).iter().rev().take_while(|event| event.at == at && event.beat == beat)
        {
            if let EventKind::Critical { roll } = &event.kind {
                link.rolls.push(("Critical", *roll));
            } else if let EventKind::Shot { weapon, aimed_at, terms, roll, .. } = &event.kind {
                link.text = format!("{}. {}", event.describe(map), link.text);
                link.terms = terms.terms(map, at, Impact::on(at, *aimed_at, &map.rules().weapons[*weapon]));
                link.rolls.insert(0, ("Hit", *roll));
            } else {
                if let EventKind::CascadeTest { from, terms, roll, .. } = &event.kind
                    && roll.success
                {
                    link.parent = Some(*from);
                    link.terms = terms.terms();
                    link.rolls = vec![("Gives way", *roll)];
                }
                break;
            }
        }
        link
    }

    /// Says when the damage was done, as "step 2" or "turn 7".
    pub fn when(&self) -> String {
        self.turn.map_or_else(|| format!("step {}", self.step + 1), |turn| format!("turn {turn}"))
    }

    /// Gives the terms that have an effect and the rolls, on one line.
    pub fn calculation(&self) -> String {
        let terms = self.terms.iter().filter(|term| term.has_effect);
        let terms = terms.map(|term| format!("{} {}", term.name, term.value));
        let rolls = self.rolls.iter().map(|(label, roll)| format!("{}: {roll}", label.to_lowercase()));
        terms.chain(rolls).collect::<Vec<_>>().join("; ")
    }
}
