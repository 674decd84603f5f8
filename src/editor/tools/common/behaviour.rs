//! The trait that every tool implements.

use std::ops::RangeInclusive;

use super::ink::Ink;
use super::operation::{HeldKeys, Operation};
use super::options_form::OptionsForm;
use super::pen::Pen;
use super::settings::Settings;
use super::tool_info::ToolInfo;
use crate::editor::document::draft::Draft;
use crate::editor::panel::Panel;
use crate::editor::tabs::tab::Tab;
use crate::grid::{Coord, Hex};
use crate::map::{LayerIndex, Map, Object};

/// The place and the ink that a tool is about to be used with.
#[derive(Clone, Copy)]
pub(crate) struct ToolContext<'a> {
    pub map: &'a Map,
    pub layer: LayerIndex,
    pub ink: &'a Ink,
}

/// What the toolbox does after a tool has seen a press.
pub(crate) enum PressEffect {
    StartGesture,
    PickInk,
    Nothing,
}

/// Only `info`, `hint` and `apply` are required. The other methods are for tools that differ from the usual.
pub(crate) trait Behaviour {
    fn info() -> ToolInfo
    where
        Self: Sized;

    /// What the status bar says while the tool is idle.
    fn hint(&self, context: ToolContext<'_>) -> String;

    /// Draws the result of a gesture on the pen's draft. This may run on another thread, and many times in a gesture.
    fn apply(&self, pen: &mut Pen<'_>);

    /// The name of the undo step. A tool that never changes the map needs none.
    fn undo_name(&self, _context: ToolContext<'_>) -> Option<String> {
        None
    }

    /// Lists the tool's own options, which the window shows above the map.
    fn options(&mut self, _form: &mut dyn OptionsForm, _settings: &mut Settings, _context: ToolContext<'_>) {}

    /// Whether the tool uses the brush's radius.
    fn has_radius(&self, _ink: &Ink) -> bool {
        false
    }

    /// Whether more points only add to the result. `apply` then draws only [`Pen::new_points`].
    fn is_incremental(&self, _ink: &Ink) -> bool {
        false
    }

    /// Whether the cursor shows a faint picture of the ink, for a tool that uses ink.
    fn previews_ink(&self) -> bool {
        true
    }

    /// Runs when the user switches to the tool. Returns a panel that should be opened.
    fn activate(&mut self, _settings: &mut Settings) -> Option<Panel> {
        None
    }

    /// Runs when the user chooses an ink. Returns whether the tool stays in use, if its kind alone does not decide that.
    fn accept_ink(&mut self, _ink: &Ink) -> Option<bool> {
        None
    }

    /// Runs when the pointer is pressed. `is_repeated` says that the last gesture ended on the same hex.
    fn press(&mut self, _tab: &mut Tab, _at: Option<Coord>, _is_repeated: bool) -> PressEffect {
        PressEffect::StartGesture
    }

    /// Runs during a drag. A tool that shows the drag in the tab's view returns true, and no draft is made.
    fn show_drag(&self, _tab: &mut Tab, _ends: [Hex; 2]) -> bool {
        false
    }

    /// Whether a press shows the result of a click before the button is let go.
    fn previews_press(&self) -> bool {
        true
    }

    /// Whether the window draws a box between the ends of the drag that is under way.
    fn draws_marquee(&self, _held: HeldKeys) -> bool {
        false
    }

    /// The layers that a click would join, for a tool that builds connections without an ink.
    fn joined_layers(&self, _map: &Map, _layer: LayerIndex) -> Option<RangeInclusive<LayerIndex>> {
        None
    }

    /// What the user should be told about a finished gesture.
    fn warning(&self, _operation: &Operation, _result: &Draft) -> Option<String> {
        None
    }

    /// The object that a finished gesture has put down, which the inspector then offers to edit.
    fn placed_object(&self, _operation: &Operation, _before: &Map, _result: &Draft) -> Option<Object> {
        None
    }
}
