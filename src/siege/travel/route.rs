//! A route that a search has found, hex by hex, with its time and its dangers.

use super::{MoveKind, TICKS_PER_TURN, Ticks};
use crate::map::Map;
use crate::survey::Spot;
use crate::text::counted;

/// One hex of a route. Its time and heat are sums from the route's start.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub spot: Spot,
    pub move_kind: MoveKind,
    pub(super) ticks: Ticks,
    /// The digging so far may take this many turns more than `ticks` counts.
    pub(super) extra_turns: u32,
    /// The traveller has lost this many HP to heat.
    pub heat: u32,
    pub is_trapped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    /// The first leg is the hex on which the traveller starts.
    pub legs: Vec<Leg>,
}

/// Rounds a time up to whole turns.
pub(super) fn whole_turns(ticks: Ticks) -> u32 {
    ticks.div_ceil(TICKS_PER_TURN).try_into().unwrap_or(u32::MAX)
}

impl Route {
    /// Gives the fewest and the most turns that the route takes.
    pub fn turns(&self) -> (u32, u32) {
        let Some(end) = self.legs.last() else { return (0, 0) };
        let fewest = whole_turns(end.ticks);
        (fewest, fewest.saturating_add(end.extra_turns))
    }

    pub fn heat(&self) -> u32 {
        self.legs.last().map_or(0, |end| end.heat)
    }

    /// Lists what there is to know about the route beside its length.
    pub fn remarks(&self, map: &Map) -> Vec<String> {
        let mut remarks = Vec::new();
        let mut digs = 0;
        for leg in &self.legs {
            let (_, at) = leg.spot;
            match &leg.move_kind {
                MoveKind::Through(connection) => {
                    remarks.push(format!("{} at {at}", connection.title(map.rules())));
                }
                MoveKind::Seized => remarks.push(format!("seizes the shaft at {at}")),
                MoveKind::Discovered => remarks.push(format!("the entrance at {at}, once it is discovered")),
                MoveKind::Drilled => remarks.push(format!("drills at {at}")),
                MoveKind::Breach => remarks.push(format!("the breach at {at}")),
                MoveKind::Descent => remarks.push(format!("the city's descent at {at}")),
                MoveKind::Dug => digs += 1,
                MoveKind::Walk => {}
            }
            if leg.is_trapped {
                remarks.push(format!("a trap at {at}"));
            }
        }
        remarks.dedup();
        if digs > 0 {
            remarks.push(counted(digs, "dig", "digs"));
        }
        if self.heat() > 0 {
            remarks.push(format!("heat costs {} HP", self.heat()));
        }
        remarks
    }
}
