//! The events of one run, stored compactly. A cascade through a large map has tens of millions.
//!
//! The events of a cascade differ only in their hexes, their beats and their rolls. Each event is therefore stored as a
//! small record of those, and a template that holds the rest and that many records share. Reading puts the two together.

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use super::event::{Event, EventKind, FallCause};
use crate::grid::Coord;

/// When an event is added, this many of the latest shareable templates are searched for one that fits it.
const RECENT_TEMPLATES: usize = 16;

/// A [`Coord`] in half the space. The columns and rows of every map fit in 16 bits.
#[derive(Clone, Copy, Default)]
struct SmallCoord([u16; 2]);

impl SmallCoord {
    fn new(at: Coord) -> Self {
        Self([at.column as u16, at.row as u16])
    }

    fn get(self) -> Coord {
        Coord::new(self.0[0].into(), self.0[1].into())
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    /// An index into [`EventList::templates`].
    template: u32,
    beat: u32,
    at: SmallCoord,
    /// In a cascade, this is the column that pulls.
    from: SmallCoord,
    /// The number that was rolled, if the event tests a cascade and its roll was not forced.
    rolled: f64,
}

/// Gives the column that pulls and the number of the wave, if `kind` is part of a cascade.
fn cascade_fields(kind: &mut EventKind) -> Option<(&mut Coord, &mut u32)> {
    let (EventKind::CascadeTest { from, wave, .. }
    | EventKind::Fall { cause: FallCause::Cascade { from, wave } }) = kind
    else {
        return None;
    };
    Some((from, wave))
}

fn cascade_roll(kind: &mut EventKind) -> Option<&mut f64> {
    if let EventKind::CascadeTest { roll, .. } = kind { roll.value.as_mut() } else { None }
}

#[derive(Default)]
pub(crate) struct EventList {
    records: Vec<Record>,
    /// The parts of events that records share. In a template, the fields that a record holds are 0. In place of the
    /// wave's number, a template has the beat before the first wave, which is the same for the whole cascade.
    templates: Vec<Event>,
    /// The indices of the latest templates that can be shared, the newest last.
    recent: Vec<u32>,
}

impl EventList {
    pub fn push(&mut self, mut event: Event) {
        let beat = std::mem::take(&mut event.beat) as u32;
        let mut record =
            Record { beat, at: SmallCoord::new(std::mem::take(&mut event.at)), ..Record::default() };
        if let Some((from, wave)) = cascade_fields(&mut event.kind) {
            record.from = SmallCoord::new(std::mem::take(from));
            *wave = beat.wrapping_sub(*wave);
        }
        if let Some(rolled) = cascade_roll(&mut event.kind) {
            record.rolled = std::mem::take(rolled);
        }
        record.template = self.find_or_add(event);
        self.records.push(record);
    }

    fn find_or_add(&mut self, template: Event) -> u32 {
        use EventKind::{Breach, CascadeTest, Fall, FloorChanged};
        let new_index = self.templates.len() as u32;
        if matches!(template.kind, CascadeTest { .. } | Fall { .. } | FloorChanged { .. } | Breach(_)) {
            // A timing stands for one order in one turn, so it is compared by its address.
            let timing = |event: &Event| event.timing.as_ref().map(Arc::as_ptr);
            for &index in self.recent.iter().rev() {
                let known = &self.templates[index as usize];
                if known.kind == template.kind
                    && known.step == template.step
                    && timing(known) == timing(&template)
                {
                    return index;
                }
            }
            if self.recent.len() == RECENT_TEMPLATES {
                self.recent.remove(0);
            }
            self.recent.push(new_index);
        }
        self.templates.push(template);
        new_index
    }

    pub fn all(&self) -> Events<'_> {
        Events { records: &self.records, templates: &self.templates }
    }
}

/// Some consecutive events of an [`EventList`]. It is used as a slice is, but gives each event by value.
#[derive(Clone, Copy)]
pub(crate) struct Events<'a> {
    records: &'a [Record],
    templates: &'a [Event],
}

impl<'a> Events<'a> {
    fn unpack(self, record: &Record) -> Event {
        let mut event = self.templates[record.template as usize].clone();
        event.beat = record.beat as usize;
        event.at = record.at.get();
        if let Some((from, wave)) = cascade_fields(&mut event.kind) {
            *from = record.from.get();
            *wave = record.beat.wrapping_sub(*wave);
        }
        if let Some(rolled) = cascade_roll(&mut event.kind) {
            *rolled = record.rolled;
        }
        event
    }

    pub fn len(self) -> usize {
        self.records.len()
    }

    /// Gives the event with this index, which must exist.
    pub fn at(self, index: usize) -> Event {
        self.unpack(&self.records[index])
    }

    pub fn get(self, index: usize) -> Option<Event> {
        self.records.get(index).map(|record| self.unpack(record))
    }

    pub fn first(self) -> Option<Event> {
        self.get(0)
    }

    pub fn last(self) -> Option<Event> {
        self.records.last().map(|record| self.unpack(record))
    }

    /// Borrows the kind of the event with this index. For an event of a cascade, the result lacks the real hexes, wave
    /// and roll, which are in the record.
    pub fn kind_outside_cascade(self, index: usize) -> &'a EventKind {
        &self.templates[self.records[index].template as usize].kind
    }

    pub fn slice(self, indices: impl RangeBounds<usize>) -> Self {
        let bounds: (Bound<usize>, Bound<usize>) =
            (indices.start_bound().cloned(), indices.end_bound().cloned());
        Self { records: &self.records[bounds], ..self }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone + 'a {
        self.records.iter().map(move |record| self.unpack(record))
    }

    /// Does what [`slice::partition_point`] does.
    pub fn partition_point(self, is_before: impl Fn(&Event) -> bool) -> usize {
        self.records.partition_point(|record| is_before(&self.unpack(record)))
    }

    /// Counts the events up to and including those of `beat`.
    pub fn count_through(self, beat: usize) -> usize {
        self.records.partition_point(|record| record.beat as usize <= beat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::siege::Roll;
    use crate::siege::chance::CascadeChance;

    #[test]
    fn a_cascade_comes_back_as_it_went_in_and_shares_its_templates() {
        let mut events = Vec::new();
        for wave in 1..=40_u32 {
            let (at, from) = (Coord::new(4095, wave), Coord::new(wave, 4095));
            let terms = CascadeChance { base: 0.25, shoring: 1.0, support: 1.0, is_stopped: false };
            let value = f64::from(wave) / 81.0;
            let roll = Roll { chance: 0.25, value: Some(value), success: value < 0.25 };
            let test = EventKind::CascadeTest { from, wave, terms, roll };
            for kind in [test, EventKind::Fall { cause: FallCause::Cascade { from, wave } }] {
                events.push(Event { step: 2, beat: 7 + wave as usize, at, kind, timing: None });
            }
        }
        let mut list = EventList::default();
        for event in &events {
            list.push(event.clone());
        }
        assert_eq!(list.all().iter().collect::<Vec<_>>(), events);
        // The templates are a test that succeeds, a test that fails, and a fall.
        assert_eq!(list.templates.len(), 3);
    }
}
