//! The cave tools: a network, a winding path and a shaft, each in one gesture.

use std::ops::RangeInclusive;

use super::common::areas;
use super::common::ink::{Ink, PlacementOptions};
use super::common::pen::Pen;
use super::common::settings::Settings;
use crate::dice::Dice;
use crate::generate::{cavern_network, winding_path};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Paint, Plane};

/// Where a river runs through a hall, it gets a bridge about this often.
const BRIDGE_SPACING: usize = 9;

impl Settings {
    /// The layers that a shaft begun on `layer` passes through. From the lowest layer it is sunk from above.
    pub fn shaft_layers(&self, map: &Map, layer: LayerIndex) -> RangeInclusive<LayerIndex> {
        let top = layer.min(LayerIndex::new(map.layers().len().saturating_sub(2)));
        top..=map
            .layer_index(&self.shaft_end)
            .filter(|end| *end > top)
            .unwrap_or(top.below())
            .min(map.bottom_layer())
    }

    pub fn shaft_kind(&self, map: &Map) -> Id {
        let kinds = &map.rules().connections;
        let first = || map.rules().placeable_connections().next();
        kinds.find(self.shaft_kind.as_str()).or_else(first).map(|kind| kind.id.clone()).unwrap_or_default()
    }
}

impl Pen<'_> {
    /// It digs rock only, and so leaves the caves that it meets as they are.
    pub fn carve_network(&mut self) {
        let (order, base) = (self.order, &self.base.map);
        let (layer, kind) = (order.layer, &base.layer(order.layer).kind);
        if !base.layer(layer).is_underground() || self.grid.coord(order.points[0]).is_none() {
            return;
        }
        let hexes =
            cavern_network(self.grid, order.ends(), order.settings.network, Dice::new(order.settings.roll));
        let hexes: Vec<_> = hexes.into_iter().filter_map(|hex| self.grid.coord(hex)).collect();
        let dig = Paint::Put(Plane::State, base.rules().siege.dug_state.clone());
        self.each_copy(layer, &hexes, |map, hexes, _| {
            map.paint(
                layer,
                hexes.into_iter().filter(|at| base.hex(layer, *at).content[Plane::State] == kind.state),
                &dig,
            );
        });
    }

    pub fn draw_path(&mut self) {
        let (order, base, layer) = (self.order, &self.base.map, self.order.layer);
        let way =
            winding_path(self.grid, &order.points, order.settings.winding, Dice::new(order.settings.roll));
        let hexes = areas::brushed(self.grid, way, order.radius());
        self.ink(layer, &hexes, &order.ink);
        let afloat = match &order.ink {
            Ink::Value(Plane::Extras, id) => {
                base.rules().extras.find(id.as_str()).filter(|extra| !extra.afloat)
            }
            _ => None,
        };
        self.each_copy(layer, &hexes, |map, hexes, _| {
            // A road or a stream ends at the shore.
            for at in hexes.iter().filter(|at| afloat.is_some() && base.hex(layer, **at).water) {
                map.set_cell(layer, *at, base.layer(layer).cell(*at));
            }
            if order.settings.bridges && matches!(order.ink, Ink::Value(Plane::State | Plane::Terrain, _)) {
                bridge(map, base, layer, &hexes, order.radius() > 0);
            }
        });
    }

    pub fn sink_shaft(&mut self) {
        let (settings, map) = (&self.order.settings, &self.base.map);
        let (layers, ink) = (
            settings.shaft_layers(map, self.order.layer),
            Ink::Object(Class::Connection, settings.shaft_kind(map)),
        );
        let top = Vec::from_iter(self.grid.coord(self.order.ends()[1]));
        for upper in layers.start().until(*layers.end()) {
            self.place(upper, &top, &ink, PlacementOptions { upwards: false, ..settings.placing.clone() });
        }
    }
}

/// Bridges an old river that the path crosses, and the path itself where it is a river that cuts an old way.
/// A narrow river through a hall needs only a bridge now and then; a wide one keeps all of the way that it cut.
fn bridge(map: &mut Map, base: &Map, layer: LayerIndex, hexes: &[Coord], is_wide: bool) {
    let crossing = |map: &Map, at: Coord| {
        let hex = Some(map.hex(layer, at)).filter(|hex| hex.hollow && !hex.passable)?;
        Some(map.rules().terrains[hex.terrain?].crossed_by.clone()).filter(|extra| !extra.is_none())
    };
    let is_tunnel = hexes.iter().any(|at| map.hex(layer, *at).passable);
    let wanted = |at: &Coord| crossing(map, *at).filter(|_| is_tunnel || base.hex(layer, *at).passable);
    let wanted: Vec<_> = hexes.iter().map(|at| (*at, wanted(at))).collect();
    for run in wanted.chunk_by(|one, next| one.1 == next.1) {
        // Up to three in a row may be a corridor that the river has taken over.
        let (first, step) = if is_tunnel || is_wide || run.len() <= 3 {
            (0, 1)
        } else {
            (run.len().min(BRIDGE_SPACING) / 2, BRIDGE_SPACING)
        };
        for (at, extra) in run.iter().skip(first).step_by(step) {
            extra.iter().for_each(|extra| map.paint(layer, [*at], &Paint::Put(Plane::Extras, extra.clone())));
        }
    }
}
