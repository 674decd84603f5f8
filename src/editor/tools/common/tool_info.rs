//! The fixed facts about a tool: its names, its keys and how it takes the pointer.

use lucide_icons::Icon;

/// What a tool does with the hexes that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToolKind {
    /// The tool puts down the ink that is chosen in the palette.
    PaintsInk,
    /// The tool changes hexes in a way of its own.
    ChangesHexes,
    /// The tool changes the selection, and drags the hexes that are selected.
    Selects,
    Other,
}

/// The group that a tool is listed in, in the menus and in the tool strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToolGroup {
    Painting,
    Caves,
    Selecting,
    Inspecting,
}

/// Which of the hexes that the pointer crosses a tool is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointerInput {
    /// The tool gets every hex of a drag.
    Drag,
    /// The tool gets every hex of a drag, and the window draws a line through them.
    Outline,
    /// The tool gets only the hex that was pressed.
    Click,
    /// The tool gets every hex of a drag, and shows its result under the pointer before any click.
    HoverAndDrag,
    /// The tool gets the two ends of a drag, or points that are clicked one by one.
    Waypoints,
}

#[derive(Clone, Copy)]
pub(crate) struct ToolInfo {
    pub label: &'static str,
    /// One sentence for the tooltip and the manual.
    pub help: &'static str,
    pub keys: &'static [&'static str],
    pub icon: Icon,
    pub group: ToolGroup,
    pub kind: ToolKind,
    pub input: PointerInput,
    /// Whether the result depends on dice that the user can roll again.
    pub is_random: bool,
    pub uses_symmetry: bool,
    /// Whether the tool puts down a piece of map, which can be turned and is not confined to the selection.
    pub pastes: bool,
}

impl ToolInfo {
    /// The usual values, for a tool to take the fields that it does not set from.
    pub const USUAL: Self = Self {
        label: "",
        help: "",
        keys: &[],
        icon: Icon::Brush,
        group: ToolGroup::Painting,
        kind: ToolKind::PaintsInk,
        input: PointerInput::Drag,
        is_random: false,
        uses_symmetry: true,
        pastes: false,
    };

    pub fn uses_ink(&self) -> bool {
        self.kind == ToolKind::PaintsInk
    }

    pub fn selects(&self) -> bool {
        self.kind == ToolKind::Selects
    }

    /// Whether the tool changes hexes, and so is held back by locks, the selection and the filter.
    pub fn changes_hexes(&self) -> bool {
        matches!(self.kind, ToolKind::PaintsInk | ToolKind::ChangesHexes)
    }
}
