//! The one table of commands. Menus, keys, tooltips and the manual's list of keys all read it.

use super::{Tool, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    SavePlan,
    ExportPicture,
    Close,
    Quit,
    Undo,
    Redo,
    Cancel,
    Tool(Tool),
    SmallerBrush,
    LargerBrush,
    Workspace(Workspace),
    ZoomIn,
    ZoomOut,
    ResetZoom,
    Fit,
    Grid,
    ShowAbove,
    ShowBelow,
    LightTheme,
    NextTab,
    Compare,
    Layer(&'static str),
    LayerUp,
    LayerDown,
    RemoveLayer,
    Players,
    Rewind,
    StepBack,
    Play,
    StepForward,
    SkipToEnd,
    NewSeed,
    ClearPlan,
    Apply,
    Welcome,
    Keys,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one that menus show. `Ctrl` stands for Cmd on macOS.
    pub keys: &'static [&'static str],
}

pub(crate) struct Menu {
    pub title: &'static str,
    /// Groups, with a line between one and the next.
    pub groups: &'static [&'static [Listing]],
}

const fn item(command: Command, label: &'static str, keys: &'static [&'static str]) -> Listing {
    Listing { command, label, keys }
}

pub(crate) const MENUS: [Menu; 6] = [
    Menu {
        title: "File",
        groups: &[
            &[item(Command::New, "New map…", &["Ctrl+N"]), item(Command::Open, "Open…", &["Ctrl+O"])],
            &[
                item(Command::Save, "Save", &["Ctrl+S"]),
                item(Command::SaveAs, "Save as…", &["Ctrl+Shift+S"]),
                item(Command::SavePlan, "Save the siege plan as…", &[]),
                item(Command::ExportPicture, "Export the layer as a picture…", &[]),
            ],
            &[item(Command::Close, "Close the map", &["Ctrl+W"]), item(Command::Quit, "Quit", &["Ctrl+Q"])],
        ],
    },
    Menu {
        title: "Edit",
        groups: &[
            &[
                item(Command::Undo, "Undo", &["Ctrl+Z"]),
                item(Command::Redo, "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"]),
                item(Command::Cancel, "Cancel the stroke", &["Esc"]),
            ],
            &[
                item(Command::Tool(Tool::Brush), "Brush", &["B"]),
                item(Command::Tool(Tool::Line), "Line", &["L"]),
                item(Command::Tool(Tool::Fill), "Fill", &["F"]),
                item(Command::Tool(Tool::Eraser), "Eraser", &["E"]),
                item(Command::Tool(Tool::Picker), "Picker", &["I"]),
            ],
            &[
                item(Command::SmallerBrush, "Smaller brush", &["["]),
                item(Command::LargerBrush, "Larger brush", &["]"]),
            ],
        ],
    },
    Menu {
        title: "View",
        groups: &[
            &[
                item(Command::Workspace(Workspace::Paint), "Paint", &["Ctrl+1"]),
                item(Command::Workspace(Workspace::Generate), "Generate", &["Ctrl+2"]),
                item(Command::Workspace(Workspace::Siege), "Siege", &["Ctrl+3"]),
                item(Command::NextTab, "Next map", &["Ctrl+Tab"]),
            ],
            &[
                item(Command::ZoomIn, "Zoom in", &["Plus", "=", "Ctrl+Plus", "Ctrl+="]),
                item(Command::ZoomOut, "Zoom out", &["Minus", "Ctrl+Minus"]),
                item(Command::ResetZoom, "Zoom to 100%", &["Ctrl+0"]),
                item(Command::Fit, "Fit the map", &["Ctrl+/"]),
            ],
            &[
                item(Command::Grid, "Grid", &["Ctrl+G"]),
                item(Command::ShowAbove, "Show the layers above", &[]),
                item(Command::ShowBelow, "Show the layer below", &[]),
                item(Command::LightTheme, "Light theme", &[]),
            ],
        ],
    },
    Menu {
        title: "Map",
        groups: &[
            &[
                item(Command::Layer("surface"), "Go to the surface", &["1"]),
                item(Command::Layer("l1"), "Go to L1", &["2"]),
                item(Command::Layer("l2"), "Go to L2", &["3"]),
                item(Command::Layer("l3"), "Go to L3", &["4"]),
                item(Command::LayerUp, "Go up a layer", &["PageUp"]),
                item(Command::LayerDown, "Go down a layer", &["PageDown"]),
            ],
            &[item(Command::RemoveLayer, "Remove this layer", &[]), item(Command::Players, "Players…", &[])],
        ],
    },
    Menu {
        title: "Preview",
        groups: &[
            &[
                item(Command::Rewind, "Back to the start", &["Home"]),
                item(Command::StepBack, "Step back", &[","]),
                item(Command::Play, "Play or pause", &["K"]),
                item(Command::StepForward, "Step forward", &["."]),
                item(Command::SkipToEnd, "Skip to the end", &["End"]),
            ],
            &[
                item(Command::NewSeed, "Roll a new seed", &["N"]),
                item(Command::ClearPlan, "Clear the plan", &[]),
                item(Command::Compare, "Show the map beside the new world", &[]),
                item(Command::Apply, "Apply to map", &["Ctrl+Enter"]),
            ],
        ],
    },
    Menu {
        title: "Help",
        groups: &[&[
            item(Command::Welcome, "Welcome and examples", &[]),
            item(Command::Keys, "Keys and gestures", &["F1"]),
        ]],
    },
];

/// What the pointer does, for the list of keys.
pub(crate) const GESTURES: [(&str, &str); 5] = [
    ("Pan", "Space+drag, middle drag, or a trackpad's scroll"),
    ("Zoom about the pointer", "Wheel, or pinch"),
    ("Pick what is on a hex", "Right click; again for the next thing"),
    ("Draw a line from the last stroke", "Shift+click"),
    ("Open a map or a plan", "Drop its file on the window"),
];

impl Menu {
    pub fn listings(&self) -> impl Iterator<Item = &'static Listing> + use<> {
        self.groups.iter().copied().flatten()
    }
}

impl Command {
    pub fn listings() -> impl Iterator<Item = &'static Listing> {
        MENUS.iter().flat_map(Menu::listings)
    }

    pub fn listing(self) -> Listing {
        Self::listings().find(|listing| listing.command == self).copied().unwrap_or(item(self, "", &[]))
    }

    /// Whether holding its key repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::StepBack | Self::StepForward) || self.spares_gesture()
    }

    /// Whether a stroke goes on through it. Any other command ends the stroke first.
    pub(super) fn spares_gesture(self) -> bool {
        matches!(self, Self::SmallerBrush | Self::LargerBrush | Self::ZoomIn | Self::ZoomOut | Self::Cancel)
    }
}
