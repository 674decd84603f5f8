//! What a gesture asks for.
//!
//! An operation is a plain value that holds all its inputs. Any thread can compute its result, and the result that
//! is previewed is the one that is committed.

use super::ink::Ink;
use super::settings::Settings;
use crate::editor::document::draft::Draft;
use crate::editor::shared::Shared;
use crate::editor::tools::{Tool, ToolOptions};
use crate::grid::{Coord, Hex, HexTransform, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, LookChange, ObjectSet, PropertyChange};

/// An edit of this many objects takes too long for one frame, and so is made in a job.
pub(crate) const MANY_OBJECTS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OperationKind {
    UseTool(Tool),
    /// Takes a rectangle up as a stamp.
    CaptureStamp,
    /// Drags the selected hexes.
    MoveSelection,
    /// Turns or flips the selected hexes of `start`, which is the document before the present series of turns.
    TurnSelection {
        transform: HexTransform,
        start: Shared<Draft>,
    },
    CopySelection,
    CutSelection,
    DeleteSelection,
    EditObjects(ObjectAction),
}

/// What a command does to the selected objects.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ObjectAction {
    Change(ObjectChange),
    /// Moves the first object by this number of columns and rows, and the others with it.
    Nudge {
        right: i8,
        down: i8,
    },
    /// Turns or flips the objects about their middle.
    Turn(HexTransform),
    Duplicate,
    Copy,
    Cut,
    Delete,
}

/// One value to give to the selected objects.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ObjectChange {
    Name(String),
    /// Gives the kind to the objects of this class.
    Kind(Class, Id),
    Owner(PlayerId),
    Layer(Id),
    /// Moves the first object to this hex, and the others with it.
    Hex(Coord),
    Level(u8),
    Hp(u8),
    /// Changes one part of the look of the labels.
    Look(LookChange),
    /// Adds or removes units, until the hex of the first selected unit has this many of its kind and owner.
    Count(u32),
    Property(PropertyChange),
}

impl ObjectChange {
    /// Whether the value is typed or dragged, so that a run of changes should be one undo step.
    pub fn is_gradual(&self) -> bool {
        match self {
            Self::Name(_) | Self::Level(_) | Self::Hp(_) | Self::Count(_) => true,
            Self::Look(change) => !matches!(change, LookChange::Style(_) | LookChange::Colour(None)),
            Self::Property(change) => change.is_gradual,
            Self::Kind(..) | Self::Owner(_) | Self::Layer(_) | Self::Hex(_) => false,
        }
    }
}

/// The modifier keys that were held when a gesture began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeldKeys {
    pub shift: bool,
    pub control: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Operation {
    pub kind: OperationKind,
    /// The hexes where the pointer has been. There is at least one.
    pub points: Vec<Hex>,
    pub held: HeldKeys,
    pub layer: LayerIndex,
    pub ink: Ink,
    /// The plane of a mod whose overlay is on. Alike hexes are selected by it.
    pub shown_plane: Option<Id>,
    pub settings: Settings,
    pub options: ToolOptions,
    pub symmetry_area: SymmetryArea,
    /// For each layer, whether it is locked or hidden.
    pub locked: Vec<bool>,
    /// The objects that were selected before the gesture.
    pub selected_objects: ObjectSet,
}

impl Operation {
    /// The first point and the last.
    pub fn ends(&self) -> [Hex; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn tool(&self) -> Option<Tool> {
        if let OperationKind::UseTool(tool) = self.kind { Some(tool) } else { None }
    }

    /// The brush's radius, or 0 if the tool uses none.
    pub fn radius(&self) -> u32 {
        let has_radius = self.tool().is_some_and(|tool| self.options.of(tool).has_radius(&self.ink));
        if has_radius { self.settings.radius } else { 0 }
    }

    /// Whether more points only add to the result, which then need not be computed from the start.
    pub fn is_incremental(&self) -> bool {
        self.tool().is_some_and(|tool| self.options.of(tool).is_incremental(&self.ink))
    }
}
