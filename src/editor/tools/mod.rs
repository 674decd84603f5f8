//! The painting tools: small state machines that get hexes, never pixels. A gesture works on the document's
//! draft, so what it shows is what it commits, as one undo step.

mod areas;
#[cfg(test)]
mod tests;

use super::document::Document;
use super::ink::{Ink, Placing};
use crate::grid::{Coord, Hex};
use crate::id::Id;
use crate::map::{Map, Paint, Plane};

pub(crate) const LARGEST_RADIUS: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Line,
    Fill,
    Eraser,
    Picker,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Erases {
    #[default]
    Everything,
    Objects,
    Plane(Plane),
}

impl Erases {
    pub const CHOICES: [(Self, &str); 7] = [
        (Self::Everything, "Everything"),
        (Self::Objects, "Objects"),
        (Self::Plane(Plane::Terrain), "Terrain"),
        (Self::Plane(Plane::Resource), "Ore and specials"),
        (Self::Plane(Plane::Extras), "Extras"),
        (Self::Plane(Plane::Biome), "Biome"),
        (Self::Plane(Plane::Owner), "Territory"),
    ];

    fn erase(self, map: &mut Map, layer: usize, hexes: Vec<Coord>) {
        if !matches!(self, Self::Plane(_)) {
            hexes.iter().for_each(|at| map.remove_objects(layer, *at));
        }
        match self {
            Self::Everything => map.paint(layer, hexes, &Paint::Clear),
            Self::Plane(plane) => map.paint(layer, hexes, &Paint::Reset(plane)),
            Self::Objects => {}
        }
    }
}

/// What the pointer does, in hexes that may lie off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    Press { hex: Hex, shift: bool },
    Drag(Hex),
    Release,
    Pick(Hex),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gesture {
    from: Hex,
    last: Hex,
}

#[derive(Debug, Default)]
pub(crate) struct Toolbox {
    tool: Tool,
    pub radius: u32,
    pub erases: Erases,
    pub placing: Placing,
    /// One for each realm, so that going below and coming back keeps both.
    inks: [Option<Ink>; 3],
    gesture: Option<Gesture>,
    /// Where the last stroke ended, which a Shift+click draws from.
    anchor: Option<Hex>,
}

impl Toolbox {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
    }

    pub fn ink(&self, map: &Map, layer: usize) -> Ink {
        let held = self.inks[map.layers()[layer].kind.realm as usize].clone();
        // The player may be another map's, or have been removed.
        let stale = |ink: &Ink| matches!(ink, Ink::Value(Plane::Owner, id) if *id != Id::NONE && map.player(id).is_none());
        held.filter(|ink| !stale(ink)).unwrap_or_else(|| Ink::first(map, layer))
    }

    /// Takes up an ink, and a tool that can use it.
    pub fn choose(&mut self, map: &Map, layer: usize, ink: Ink) {
        if matches!(self.tool, Tool::Eraser | Tool::Picker) || self.tool == Tool::Fill && ink.is_object() {
            self.tool = Tool::Brush;
        }
        self.inks[map.layers()[layer].kind.realm as usize] = Some(ink);
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the tool puts the ink down.
    pub fn is_inked(&self) -> bool {
        !matches!(self.tool, Tool::Eraser | Tool::Picker)
    }

    pub fn has_radius(&self, map: &Map, layer: usize) -> bool {
        match self.tool {
            Tool::Brush | Tool::Line => !self.ink(map, layer).is_object(),
            Tool::Eraser => true,
            Tool::Fill | Tool::Picker => false,
        }
    }

    fn stroke(&self, map: &Map, layer: usize, from: Hex, to: Hex) -> Vec<Coord> {
        areas::stroke(map.grid(), from, to, if self.has_radius(map, layer) { self.radius } else { 0 })
    }

    fn start_of_stroke(&self, map: &Map, layer: usize, hex: Hex, shift: bool) -> Hex {
        self.anchor.filter(|_| shift && self.has_radius(map, layer) && !self.is_busy()).unwrap_or(hex)
    }

    /// The hexes under the tool, to be outlined.
    pub fn footprint(&self, map: &Map, layer: usize, hex: Hex, shift: bool) -> Vec<Coord> {
        self.stroke(map, layer, self.start_of_stroke(map, layer, hex, shift), hex)
    }

    pub(super) fn handle(&mut self, document: &mut Document, layer: usize, pointer: Pointer) {
        match (pointer, self.gesture) {
            (Pointer::Pick(hex), None) => self.pick(document.map(), layer, hex),
            (Pointer::Pick(_), Some(_)) => self.cancel(document),
            (Pointer::Press { hex, .. }, _) if self.tool == Tool::Picker => {
                self.pick(document.map(), layer, hex)
            }
            (Pointer::Press { hex, shift }, _) => {
                let from = self.start_of_stroke(document.map(), layer, hex, shift);
                self.extend(document, layer, Gesture { from, last: from }, hex);
            }
            (Pointer::Drag(hex), Some(gesture)) if hex != gesture.last && self.tool != Tool::Fill => {
                self.extend(document, layer, gesture, hex);
            }
            (Pointer::Drag(_), _) => {}
            (Pointer::Release, _) => self.finish(document, layer),
        }
    }

    fn extend(&mut self, document: &mut Document, layer: usize, gesture: Gesture, to: Hex) {
        self.gesture = Some(Gesture { last: to, ..gesture });
        let ink = self.ink(document.map(), layer);
        // A line is drawn anew as its end moves, and an object follows the pointer until it is let go.
        if self.tool == Tool::Line || self.is_inked() && ink.is_object() {
            document.discard_draft();
        }
        let map = document.draft();
        let hexes = match (self.tool, &ink) {
            (Tool::Eraser, _) => {
                return self.erases.erase(map, layer, self.stroke(map, layer, gesture.last, to));
            }
            (Tool::Line, _) => self.stroke(map, layer, gesture.from, to),
            (_, Ink::Object(..)) => self.stroke(map, layer, to, to),
            (Tool::Fill, Ink::Value(plane, _)) => {
                map.grid().coord_within(to).map_or_else(Vec::new, |at| areas::alike(map, layer, at, *plane))
            }
            (Tool::Brush | Tool::Picker, _) => self.stroke(map, layer, gesture.last, to),
        };
        ink.put(map, layer, hexes, &self.placing);
    }

    pub(super) fn finish(&mut self, document: &mut Document, layer: usize) {
        let Some(gesture) = self.gesture.take() else { return };
        self.anchor = Some(gesture.last);
        let ink = self.ink(document.map(), layer);
        let name = ink.name(document.map());
        document.commit_draft(&match self.tool {
            Tool::Eraser => "Erase".into(),
            _ if ink.is_object() => format!("Place {name}"),
            Tool::Fill => format!("Fill with {name}"),
            _ => format!("Paint {name}"),
        });
    }

    pub(super) fn cancel(&mut self, document: &mut Document) {
        self.gesture = None;
        document.discard_draft();
    }

    /// Another map's last stroke is no place to draw from.
    pub(super) fn forget_anchor(&mut self) {
        self.anchor = None;
    }

    /// Picking a hex again takes the next thing on it.
    fn pick(&mut self, map: &Map, layer: usize, hex: Hex) {
        let Some(at) = map.grid().coord_within(hex) else { return };
        let (found, held) = (Ink::found_at(map, layer, at), self.ink(map, layer));
        let again = self.anchor.replace(hex) == Some(hex);
        let next = found.iter().position(|ink| again && *ink == held).map_or(0, |place| place + 1);
        if let Some(ink) = found.get(next).or(found.first()) {
            self.choose(map, layer, ink.clone());
        }
    }

    pub fn hint(&self, map: &Map, layer: usize) -> String {
        let ink = self.ink(map, layer);
        let name = ink.name(map);
        match self.tool {
            _ if self.is_busy() => "Let go to keep it · Esc cancels".into(),
            Tool::Picker => "Click a hex to take what is on it".into(),
            Tool::Eraser => "Drag to erase · Shift+click erases a line · [ and ] change the radius".into(),
            Tool::Line => format!("Drag from one end of a line of {name} to the other"),
            _ if ink.is_object() => format!("Click to place {name} · right click picks"),
            Tool::Fill => format!("Click to fill alike hexes with {name} · right click picks"),
            Tool::Brush => format!("Drag to paint {name} · Shift+click draws a line · right click picks"),
        }
    }
}
