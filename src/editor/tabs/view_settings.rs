//! How a map is being looked at. None of it is in the map's file or its history; `tab_state` keeps it.

use std::collections::BTreeSet;

use super::traced_picture::{Tracing, TracingPlace};
use crate::grid::{Grid, Hex, Symmetry, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::survey::Overlay;

#[derive(Default)]
pub(crate) struct ViewSettings {
    pub overlay: Option<Overlay>,
    /// Shows only what this player knows.
    pub viewer: Option<PlayerId>,
    pub side_by_side: bool,
    /// The ends of the cross-section's line.
    pub section: Option<[Hex; 2]>,
    pub tracing: Option<Tracing>,
    /// The picture that the map was left with, while that is being read.
    pub awaited_tracing: Option<TracingPlace>,
    /// The map's own symmetry. The tools have it while the map is in front.
    pub symmetry: Symmetry,
    /// What symmetry is about, for each grid that the map has had, where that is not all of it. Newest last.
    pub arenas: Vec<(Grid, SymmetryArea)>,
    pub hidden: BTreeSet<Id>,
    pub locked: BTreeSet<Id>,
}

impl ViewSettings {
    pub fn toggle_hidden(&mut self, layer: Id) {
        if !self.hidden.remove(&layer) {
            self.hidden.insert(layer);
        }
    }

    pub fn toggle_locked(&mut self, layer: Id) {
        if !self.locked.remove(&layer) {
            self.locked.insert(layer);
        }
    }
}
