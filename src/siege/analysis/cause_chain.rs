//! Why a hex was damaged: each cause back to the shot, with its sum and its roll.

use crate::grid::Coord;
use crate::siege::chance::ChanceTerm;
use crate::siege::event::Roll;
use crate::siege::{Event, EventKind, FallCause, Timeline};

/// One cause of damage to one column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CauseLink {
    pub at: Coord,
    pub step: usize,
    pub beat: usize,
    /// The column that pulled it down.
    pub parent: Option<Coord>,
    pub text: String,
    pub terms: Vec<ChanceTerm>,
    /// Each with what it was for.
    pub rolls: Vec<(&'static str, Roll)>,
}

/// From `at` back to the column that was hit, as far as the timeline has come: each fall, by its place in the events.
fn falls(timeline: &Timeline, at: Coord) -> impl Iterator<Item = usize> {
    let (events, count) = (timeline.events(), timeline.past_events().len());
    let last_before =
        move |at, end: usize| timeline.damage_at(at).iter().rev().copied().find(|place| *place < end);
    std::iter::successors(last_before(at, count), move |place| match events[*place].kind {
        EventKind::Fall { cause: FallCause::Cascade { from, .. } } => last_before(from, *place),
        _ => None,
    })
}

/// `at`, the column that pulled it down, and so on.
pub(crate) fn cascade_path(timeline: &Timeline, at: Coord) -> impl Iterator<Item = Coord> {
    falls(timeline, at).map(|place| timeline.events()[place].at)
}

fn link(timeline: &Timeline, place: usize) -> CauseLink {
    let (map, events) = (timeline.start(), timeline.events());
    let Event { at, step, beat, .. } = events[place];
    let mut link = CauseLink {
        at,
        step,
        beat,
        parent: None,
        text: events[place].describe(map),
        terms: Vec::new(),
        rolls: Vec::new(),
    };
    // Its rolls come just before it.
    let rolls =
        events[..place].iter().rev().take_while(|it| (it.at, it.beat) == (at, beat) && it.roll().is_some());
    for event in rolls {
        match &event.kind {
            EventKind::CascadeTest { from, terms, roll, .. } if roll.success => {
                (link.parent, link.terms, link.rolls) =
                    (Some(*from), terms.terms(), vec![("Gives way", *roll)]);
                break;
            }
            EventKind::Critical { roll } => link.rolls.push(("Critical", *roll)),
            EventKind::Shot { terms, roll, .. } => {
                link.text = format!("{}. {}", event.describe(map), link.text);
                link.terms = terms.terms(map, at);
                link.rolls.insert(0, ("Hit", *roll));
            }
            _ => break,
        }
    }
    link
}

/// The latest cause first. At the column where it began, every earlier damage is a cause too.
pub(crate) fn cause_chain(timeline: &Timeline, at: Coord) -> impl Iterator<Item = CauseLink> {
    let mut places: Vec<_> = falls(timeline, at).collect();
    if let Some(&root) = places.last() {
        places.extend(
            timeline.damage_at(timeline.events()[root].at).iter().rev().filter(|place| **place < root),
        );
    }
    places.into_iter().map(|place| link(timeline, place))
}

impl CauseLink {
    /// Its sum and its rolls, on one line.
    pub fn calculation(&self) -> String {
        let terms = self
            .terms
            .iter()
            .filter(|term| term.has_effect)
            .map(|term| format!("{} {}", term.name, term.value));
        let rolls = self.rolls.iter().map(|(name, roll)| format!("{}: {roll}", name.to_lowercase()));
        Vec::from_iter(terms.chain(rolls)).join("; ")
    }
}
