//! The count of what a run has cost: columns, breaches, units, buildings and connections.

use super::event::{Event, EventKind};
use super::expectation::Loss;
use crate::map::Class;
use crate::text::counted;

/// What has been lost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    pub fallen: usize,
    pub breaches: usize,
    pub units: usize,
    pub buildings: usize,
    pub connections: usize,
}

impl Losses {
    pub fn of(&self, loss: Loss) -> usize {
        match loss {
            Loss::Columns => self.fallen,
            Loss::Units => self.units,
            Loss::Buildings => self.buildings,
            Loss::Connections => self.connections,
        }
    }

    pub(super) fn count(&mut self, event: &Event) {
        if let EventKind::Fall { .. } = event.kind {
            self.fallen += 1;
        } else if let EventKind::Breach(_) = event.kind {
            self.breaches += 1;
        } else if let EventKind::Lost { object } = &event.kind {
            match object.class {
                Class::Unit => self.units += 1,
                Class::Building => self.buildings += 1,
                Class::Connection => self.connections += 1,
                Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => {}
            }
        }
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} fallen", counted(self.fallen, "column", "columns"))?;
        for (count, one, many) in [
            (self.breaches, "breach", "breaches"),
            (self.units, "unit lost", "units lost"),
            (self.buildings, "building lost", "buildings lost"),
            (self.connections, "connection lost", "connections lost"),
        ] {
            if count > 0 {
                write!(out, ", {}", counted(count, one, many))?;
            }
        }
        Ok(())
    }
}
