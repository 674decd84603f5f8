//! How the user is looking at a map. None of this is in the map's file or its history; `tab_state` stores it.

use std::collections::BTreeSet;

use super::traced_picture::{Tracing, TracingPlace};
use super::view_3d::View3d;
use crate::grid::{Grid, Hex, Symmetry, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::survey::Overlay;

#[derive(Default)]
pub(crate) struct ViewSettings {
    pub overlay: Option<Overlay>,
    /// The plane of a mod that is shown in place of an overlay. The map may no longer have it.
    pub plane: Option<Id>,
    /// The view shows only what this player knows.
    pub viewer: Option<PlayerId>,
    /// Whether each layer that is not hidden has a pane of its own.
    pub side_by_side: bool,
    pub in_3d: View3d,
    /// The ends of the cross-section's line, along which the 3D view is cut too.
    pub section: Option<[Hex; 2]>,
    pub tracing: Option<Tracing>,
    /// The traced picture that the map was last closed with, while its file is being read.
    pub awaited_tracing: Option<TracingPlace>,
    /// The map's own symmetry. The tools have it while the map is in front.
    pub symmetry: Symmetry,
    /// The part of the map on which symmetry is centred, for each grid that the map has had, so that undoing a resize
    /// finds the old centre. The last entry for a grid counts. A grid with no entry uses the whole map.
    pub symmetry_areas: Vec<(Grid, SymmetryArea)>,
    /// The ids of the hidden layers.
    pub hidden: BTreeSet<Id>,
    /// The ids of the locked layers.
    pub locked: BTreeSet<Id>,
}

impl ViewSettings {
    pub fn show_overlay(&mut self, overlay: Option<Overlay>) {
        self.overlay = overlay;
        self.plane = None;
    }

    pub fn show_plane(&mut self, plane: Id) {
        self.overlay = None;
        self.plane = Some(plane);
    }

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
