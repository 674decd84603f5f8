//! What one player can see of a map. The surface is open to all, and the underground is hidden until it is found.

use super::{Cell, Class, HexKind, LayerIndex, Map, Object, Plane};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::rules::Users;

impl Map {
    /// Whether `player` knows a hex. Below ground a player knows what they own or have discovered, and every breach.
    pub fn is_known_to(&self, player: &PlayerId, layer: LayerIndex, at: Coord) -> bool {
        let hex = self.hex(layer, at);
        !self.layers[layer].is_underground()
            || !player.is_none() && hex.owner == *player
            || hex.content[Plane::Discovered].members().any(|finder| *player == finder)
            || self.is_breached(layer, at)
    }

    /// A cell as `viewer` sees it. A hex that the viewer does not know is the layer's blank cell.
    pub fn known_cell(&self, viewer: Option<&PlayerId>, layer: LayerIndex, at: Coord) -> Cell {
        let cells = self.layer(layer);
        if viewer.is_none_or(|viewer| self.is_known_to(viewer, layer, at)) {
            cells.cell(at)
        } else {
            cells.blank()
        }
    }

    /// Whether a hex is a chasm through which `viewer` sees the layer below, because the hex there is hollow or void.
    pub fn is_open_chasm(&self, viewer: Option<&PlayerId>, layer: LayerIndex, at: Coord) -> bool {
        let hex = |layer| self.kind(self.known_cell(viewer, layer, at));
        hex(layer).chasm && self.layer_below(layer).map(hex).is_some_and(|below| below.hollow || below.void)
    }

    /// Whether an extra is hidden from `viewer`. A secret extra, such as a trap, shows only to the owner of its hex.
    /// Nothing is hidden if there is no viewer.
    pub fn hides_extra_from(&self, viewer: Option<&PlayerId>, hex: &HexKind, extra: &str) -> bool {
        viewer.is_some_and(|viewer| *viewer != hex.owner)
            && self.rules.extras.find(extra).is_some_and(|extra| extra.secret)
    }

    pub fn is_natural_entrance(&self, object: &Object) -> bool {
        object.class == Class::Connection
            && self
                .rules
                .connections
                .find(object.kind.as_str())
                .is_some_and(|kind| kind.users == Users::Discoverers)
    }

    /// Whether `player` sees an object on `layer`. A natural entrance is hidden until the cave that it leads to has
    /// been found.
    pub fn shows_object_to(&self, player: &PlayerId, object: &Object, layer: LayerIndex) -> bool {
        let hides_below =
            layer == self.surface() && self.has_layer(layer.below()) && self.is_natural_entrance(object);
        let deciding_layer = if hides_below { layer.below() } else { layer };
        object.owner == *player || self.is_known_to(player, deciding_layer, object.at)
    }
}
