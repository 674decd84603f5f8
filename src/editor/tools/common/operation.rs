//! What a gesture asks for. It is a plain value, so that any thread can work out its result, and what is
//! previewed is what is committed.

use std::sync::Arc;

use super::ink::Ink;
use super::settings::Settings;
use crate::editor::document::Draft;
use crate::editor::tools::Tool;
use crate::grid::{Hex, HexTransform, SymmetryArea};
use crate::map::{LayerIndex, Map, Object};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OperationKind {
    Use(Tool),
    /// Takes a rectangle up as a stamp.
    Capture,
    Carry(Arc<Object>),
    /// These act on what is selected.
    Move(HexTransform),
    Copy,
    Cut,
    Delete,
}

/// The keys held when a gesture began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeldKeys {
    pub shift: bool,
    pub control: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Operation {
    pub deed: OperationKind,
    /// Where the pointer has been. Never empty.
    pub points: Vec<Hex>,
    pub held: HeldKeys,
    pub layer: LayerIndex,
    pub ink: Ink,
    pub settings: Settings,
    pub arena: SymmetryArea,
    /// By layer.
    pub locked: Vec<bool>,
    /// For a turn of the selection, what it starts from in place of the document.
    pub turn_start: Option<TurnStart>,
}

/// The document as it was before a series of turns. It is equal only to itself, which is quick to tell.
#[derive(Clone)]
pub(crate) struct TurnStart(pub Arc<Draft>);

impl PartialEq for TurnStart {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Operation {
    pub fn ends(&self) -> [Hex; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn radius(&self) -> u32 {
        let is_single = self.ink.is_object()
            && matches!(self.deed, OperationKind::Use(Tool::Brush | Tool::Line | Tool::Path));
        if is_single { 0 } else { self.settings.radius }
    }

    /// Whether more points only add to its result, which then need not be worked out from the start.
    pub fn accumulates(&self) -> bool {
        match self.deed {
            OperationKind::Use(Tool::Brush) => !self.ink.is_object(),
            OperationKind::Use(Tool::Scatter | Tool::Eraser | Tool::Transform) => true,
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
            OperationKind::Use(Tool::Eraser) => "Erase".into(),
            OperationKind::Use(Tool::Transform) => "Transform the terrain".into(),
            OperationKind::Use(Tool::Network) => "Carve a cavern network".into(),
            OperationKind::Use(Tool::Shaft) => "Sink a shaft".into(),
            OperationKind::Use(Tool::Stamp) => "Stamp".into(),
            OperationKind::Use(Tool::Path) => format!("Draw a path of {ink}"),
            OperationKind::Use(Tool::Scatter) => format!("Scatter {ink}"),
            OperationKind::Use(Tool::Fill) => format!("Fill with {ink}"),
            OperationKind::Use(tool) if tool.is_inked() => {
                format!("{} {ink}", if self.ink.is_object() { "Place" } else { "Paint" })
            }
            OperationKind::Use(_) | OperationKind::Capture | OperationKind::Copy => return None,
            OperationKind::Carry(object) => format!("Move {}", object.title(map.rules())),
            OperationKind::Move(_) if self.turn_start.is_some() => "Turn the selection".into(),
            OperationKind::Move(_) => "Move the selection".into(),
            OperationKind::Cut => "Cut".into(),
            OperationKind::Delete => "Delete the selection".into(),
        })
    }
}
