//! What a gesture asks for. It is a plain value, so that any thread can work out its result, and what is
//! previewed is what is committed.

use std::sync::Arc;

use super::pen::Pen;
use super::{Erases, Figure, Settings, Tool, areas};
use crate::dice::Dice;
use crate::editor::document::Draft;
use crate::editor::ink::Ink;
use crate::grid::{Arena, Coord, Hex, Turn};
use crate::map::{Map, Object, Paint, Plane};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Deed {
    Use(Tool),
    /// Takes a rectangle up as a stamp.
    Capture,
    Carry(Arc<Object>),
    /// These act on what is selected.
    Move(Turn),
    Copy,
    Cut,
    Delete,
}

/// The keys held when a gesture began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Held {
    pub shift: bool,
    pub control: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Order {
    pub deed: Deed,
    /// Where the pointer has been. Never empty.
    pub points: Vec<Hex>,
    pub held: Held,
    pub layer: usize,
    pub ink: Ink,
    pub settings: Settings,
    pub arena: Arena,
    /// By layer.
    pub locked: Vec<bool>,
}

impl Order {
    pub fn ends(&self) -> [Hex; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn radius(&self) -> u32 {
        let is_single =
            self.ink.is_object() && matches!(self.deed, Deed::Use(Tool::Brush | Tool::Line | Tool::Path));
        if is_single { 0 } else { self.settings.radius }
    }

    /// Whether more points only add to its result, which then need not be worked out from the start.
    pub fn accumulates(&self) -> bool {
        match self.deed {
            Deed::Use(Tool::Brush) => !self.ink.is_object(),
            Deed::Use(Tool::Scatter | Tool::Eraser | Tool::Transform) => true,
            _ => false,
        }
    }

    /// Whether it is too little work to be worth a thread, given that `done` of its points are.
    pub fn is_light(&self, done: usize) -> bool {
        let length: i32 =
            self.points[done.saturating_sub(1)..].windows(2).map(|leg| leg[0].distance_to(leg[1])).sum();
        let radius = self.radius() as i32 + 1;
        self.accumulates() && (length + radius) * radius < 600
    }

    /// `None` for what changes no more than the selection.
    pub fn name(&self, map: &Map) -> Option<String> {
        let ink = self.ink.name(map);
        Some(match &self.deed {
            Deed::Use(Tool::Eraser) => "Erase".into(),
            Deed::Use(Tool::Transform) => "Transform the terrain".into(),
            Deed::Use(Tool::Network) => "Carve a cavern network".into(),
            Deed::Use(Tool::Shaft) => "Sink a shaft".into(),
            Deed::Use(Tool::Stamp) => "Stamp".into(),
            Deed::Use(Tool::Path) => format!("Draw a path of {ink}"),
            Deed::Use(Tool::Scatter) => format!("Scatter {ink}"),
            Deed::Use(Tool::Fill) => format!("Fill with {ink}"),
            Deed::Use(tool) if tool.is_inked() => {
                format!("{} {ink}", if self.ink.is_object() { "Place" } else { "Paint" })
            }
            Deed::Use(_) | Deed::Capture | Deed::Copy => return None,
            Deed::Carry(object) => format!("Move {}", object.title(map.rules())),
            Deed::Move(turn) => {
                if *turn == Turn::default() { "Move the selection" } else { "Turn the selection" }.into()
            }
            Deed::Cut => "Cut".into(),
            Deed::Delete => "Delete the selection".into(),
        })
    }

    /// `so_far` is the result of its first points, where it accumulates.
    pub fn carry_out(&self, base: &Draft, so_far: Option<(Draft, usize)>) -> Draft {
        let (draft, done) = so_far.unwrap_or_else(|| (base.clone(), 0));
        let mut pen = Pen::new(self, base, draft);
        match &self.deed {
            Deed::Use(tool) if tool.selects() => pen.select(*tool),
            Deed::Use(tool) => self.paint(*tool, &mut pen, &self.points[done.saturating_sub(1)..]),
            Deed::Capture => pen.capture(),
            Deed::Carry(object) => pen.carry(object),
            Deed::Move(turn) => pen.move_selection(*turn),
            Deed::Copy | Deed::Cut | Deed::Delete => {
                pen.lift(self.deed != Deed::Delete, self.deed != Deed::Copy)
            }
        }
        pen.keep_locked_objects();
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
            (Tool::Shape, ink) if settings.figure == Figure::Ring => {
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
                    Erases::Everything => map.clear(layer, hexes),
                    Erases::Objects => hexes.into_iter().for_each(|at| map.remove_objects(layer, at)),
                    Erases::Plane(plane) => map.paint(layer, hexes, &Paint::Reset(plane)),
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
fn transform(map: &mut Map, base: &Map, layer: usize, at: Coord, settings: &Settings) {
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
