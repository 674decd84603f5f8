//! How an order is carried out, tool by tool.

use super::Tool;
use super::common::areas;
use super::common::ink::Ink;
use super::common::operation::{Operation, OperationKind};
use super::common::pen::Pen;
use super::common::settings::{EraseTarget, Settings, ShapeKind};
use super::losses::lost_objects;
use crate::dice::Dice;
use crate::editor::document::Draft;
use crate::grid::{Coord, Hex};
use crate::map::{LayerIndex, Map, Paint, Plane};

impl Operation {
    /// `so_far` is the result of its first points, where it accumulates.
    pub fn carry_out(&self, base: &Draft, so_far: Option<(Draft, usize)>) -> Draft {
        let base = self.turn_start.as_ref().map_or(base, |start| &start.0);
        let (draft, done) = so_far.unwrap_or_else(|| (base.clone(), 0));
        let mut pen = Pen::new(self, base, draft);
        match &self.deed {
            OperationKind::Use(tool) if tool.selects() => pen.select(*tool),
            OperationKind::Use(tool) => self.paint(*tool, &mut pen, &self.points[done.saturating_sub(1)..]),
            OperationKind::Capture => pen.capture(),
            OperationKind::Carry(object) => pen.carry(object),
            OperationKind::Move(turn) => pen.move_selection(*turn),
            OperationKind::Copy | OperationKind::Cut | OperationKind::Delete => {
                pen.lift(self.deed != OperationKind::Delete, self.deed != OperationKind::Copy)
            }
        }
        pen.keep_locked_objects();
        if self.deed == OperationKind::Use(Tool::Stamp) {
            pen.draft.losses = lost_objects(&base.map, &pen.draft.map);
        }
        pen.draft
    }

    fn paint(&self, tool: Tool, pen: &mut Pen<'_>, fresh: &[Hex]) {
        let (base, settings, ends) = (&pen.base.map, &self.settings, self.ends());
        let (grid, layer) = (base.grid(), self.layer);
        let stroke = |points: &[Hex]| areas::stroke(grid, points, self.radius());
        match (tool, &self.ink) {
            // An object follows the pointer until it is let go.
            (Tool::Brush | Tool::Fill, Ink::Object(..)) => {
                pen.ink(layer, &areas::stroke(grid, &ends[1..], 0), &self.ink)
            }
            (Tool::Brush, ink) => pen.ink(layer, &stroke(fresh), ink),
            (Tool::Line, ink) => pen.ink(layer, &stroke(&ends), ink),
            (Tool::Shape, ink) if settings.figure == ShapeKind::Ring => {
                let ring = ends[0].ring(ends[0].unsigned_distance_to(ends[1]));
                pen.ink(
                    layer,
                    &areas::brushed(grid, ring, if ink.is_object() { 0 } else { settings.radius }),
                    ink,
                );
            }
            (Tool::Shape, ink) => pen.ink(layer, &areas::figure(grid, settings.figure, ends), ink),
            (Tool::Scatter, ink) => {
                let mut hexes = stroke(fresh);
                hexes.retain(|at| Dice::new(settings.roll).with(at.key()).roll() < settings.density.into());
                pen.ink(layer, &hexes, ink);
            }
            (Tool::Fill, Ink::Value(plane, _)) => {
                let area = |start| areas::alike(base, layer, start, *plane, settings.replaces_all);
                pen.ink_from(grid.coord(ends[0]), area, &self.ink);
            }
            (Tool::Eraser, _) => {
                pen.each_copy(layer, &stroke(fresh), |map, hexes, _| match settings.erases {
                    EraseTarget::Everything => map.clear(layer, hexes),
                    EraseTarget::Objects => hexes.into_iter().for_each(|at| map.remove_objects(layer, at)),
                    EraseTarget::Plane(plane) => map.paint(layer, hexes, &Paint::Reset(plane)),
                })
            }
            (Tool::Transform, _) => pen.each_copy(layer, &stroke(fresh), |map, hexes, _| {
                hexes.into_iter().for_each(|at| transform(map, base, layer, at, settings));
            }),
            (Tool::Network, _) => pen.carve_network(),
            (Tool::Path, _) => pen.draw_path(),
            (Tool::Shaft, _) => pen.sink_shaft(),
            (Tool::Stamp, _) => pen.stamp(),
            _ => {}
        }
    }
}

/// One step by the terrain table, read from `base` so that a stroke takes it once. What the new terrain cannot
/// carry goes.
fn transform(map: &mut Map, base: &Map, layer: LayerIndex, at: Coord, settings: &Settings) {
    let (rules, hex) = (base.rules(), base.hex(layer, at));
    let Some(old) = hex.terrain.map(|terrain| &rules.terrains[terrain]) else { return };
    let work = old.work(settings.job).unwrap_or(&old.transform);
    let Some(new) = rules.terrains.find(work.into.as_str()) else { return };
    if base.grid().neighbours(at).filter(|next| base.hex(layer, *next).water == new.water).count()
        < work.neighbours.into()
    {
        return;
    }
    let extras = rules.extras.iter().filter(|extra| hex.has_extra(&extra.id) && !new.can_take(extra));
    let losses = extras.map(|extra| Paint::Remove(Plane::Extras, extra.id.clone()));
    losses
        .chain([Paint::Put(Plane::Terrain, new.id.clone())])
        .for_each(|paint| map.paint(layer, [at], &paint));
}
