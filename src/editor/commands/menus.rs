//! The one table of commands. Menus, keys, tooltips, the command search and the manual all read it.

use super::table::Command::{self, *};
use super::table::{Group, Listing, Menu, Turning};
use crate::editor::focus::{DockTab, LabPage as P, Scrolling as Wheel, Workspace as W};
use crate::editor::tools::Tool as T;
use crate::grid::Symmetry as S;
use crate::survey::Overlay as O;

const fn item(command: Command, label: &'static str, keys: &'static [&'static str]) -> Listing {
    Listing { command, label, keys }
}

const fn group(listings: &'static [Listing]) -> Group {
    Group { title: None, listings }
}

const fn submenu(title: &'static str, listings: &'static [Listing]) -> Group {
    Group { title: Some(title), listings }
}

pub(crate) const MENUS: [Menu; 9] = [
    Menu { title: "File", groups: FILE },
    Menu { title: "Edit", groups: EDIT },
    Menu { title: "Select", groups: SELECT },
    Menu { title: "Tools", groups: TOOLS },
    Menu { title: "View", groups: VIEW },
    Menu { title: "Map", groups: MAP },
    Menu { title: "Preview", groups: PREVIEW },
    Menu { title: "Lab", groups: LAB },
    Menu { title: "Help", groups: HELP },
];

const FILE: &[Group] = &[
    group(&[item(New, "New map…", &["Ctrl+N"]), item(Open, "Open…", &["Ctrl+O"])]),
    group(&[
        item(Save, "Save", &["Ctrl+S"]),
        item(SaveAs, "Save as…", &["Ctrl+Shift+S"]),
        item(SavePlan, "Save the siege plan as…", &[]),
    ]),
    submenu(
        "Import",
        &[
            item(Import, "Import from Tiled, Freeciv or Wesnoth…", &[]),
            item(ImportPicture, "Import a picture as heights or caves…", &[]),
            item(TileMeanings, "Change what its tiles mean…", &[]),
        ],
    ),
    submenu(
        "Export",
        &[
            item(Export(".tmx"), "Export to Tiled…", &[]),
            item(Export(".sav"), "Export to Freeciv…", &[]),
            item(Export(".json"), "Export as JSON…", &[]),
            item(Export(".csv"), "Export as CSV…", &[]),
            item(ExportPicture, "Export a picture…", &[]),
            item(ExportFilm, "Export the siege as a GIF…", &[]),
            item(ExportLog, "Export the siege’s log…", &[]),
            item(ExportReport, "Export a siege report…", &[]),
        ],
    ),
    group(&[
        item(ExportAgain, "Export again", &["Ctrl+E"]),
        item(ExportOnSave, "Export again on every save", &[]),
        item(EngineNames, "Export to Tiled with names for engines", &[]),
    ]),
    group(&[item(CompareWithFile, "Compare with a file…", &[]), item(Merge, "Merge another copy…", &[])]),
    group(&[
        item(Reload, "Reload from the disk", &["Ctrl+R"]),
        item(Restore, "Restore unsaved work", &["Ctrl+Shift+R"]),
    ]),
    group(&[item(Close, "Close the map", &["Ctrl+W"]), item(Quit, "Quit", &["Ctrl+Q"])]),
];

const EDIT: &[Group] = &[
    group(&[item(Undo, "Undo", &["Ctrl+Z"]), item(Redo, "Redo", &["Ctrl+Y", "Ctrl+Shift+Z"])]),
    group(&[
        item(Cut, "Cut", &["Ctrl+X"]),
        item(Copy, "Copy", &["Ctrl+C"]),
        item(Paste, "Paste", &["Ctrl+V"]),
        item(Delete, "Delete", &["Delete", "Backspace"]),
    ]),
    group(&[
        item(Turn(Turning::Clockwise), "Turn clockwise", &["Z"]),
        item(Turn(Turning::Anticlockwise), "Turn anticlockwise", &["Shift+Z"]),
        item(Turn(Turning::LeftToRight), "Flip left to right", &["X"]),
        item(Turn(Turning::TopToBottom), "Flip top to bottom", &["Y"]),
    ]),
    group(&[item(Finish, "Finish the path", &["Enter"]), item(Cancel, "Cancel, or let go", &["Esc"])]),
];

const SELECT: &[Group] = &[
    group(&[
        item(Tool(T::Rectangle), "Rectangle select", &["R"]),
        item(Tool(T::Lasso), "Lasso", &["Q"]),
        item(Tool(T::Wand), "Wand", &["W"]),
        item(Tool(T::Same), "Select same", &["S"]),
        item(Tool(T::WholeNetwork), "Select a network", &["M"]),
        item(Tool(T::Objects), "Select objects", &["O"]),
    ]),
    group(&[
        item(SelectAll, "Select all", &["Ctrl+A"]),
        item(SelectNone, "Select nothing", &["Ctrl+Shift+A"]),
        item(InvertSelection, "Invert the selection", &["Ctrl+I"]),
        item(ThroughAll, "Through all layers", &["A"]),
    ]),
    group(&[
        item(KeepStamp, "Keep as a stamp…", &[]),
        item(NameRegion, "Name as a region…", &[]),
        item(Crop, "Crop to the selection…", &[]),
    ]),
    group(&[
        item(LockHexes, "Lock against the generator", &[]),
        item(UnlockHexes, "Unlock for the generator", &[]),
    ]),
];

const TOOLS: &[Group] = &[
    group(&[
        item(Tool(T::Brush), "Brush", &["B"]),
        item(Tool(T::Scatter), "Scatter", &["D"]),
        item(Tool(T::Line), "Line", &["L"]),
        item(Tool(T::Shape), "Shape", &["P"]),
        item(Tool(T::Fill), "Fill", &["F"]),
        item(Tool(T::Eraser), "Eraser", &["E"]),
        item(Tool(T::Picker), "Picker", &["I"]),
        item(Tool(T::Transform), "Transform terrain", &["G"]),
    ]),
    group(&[
        item(Tool(T::Network), "Cavern network", &["C"]),
        item(Tool(T::Path), "Winding path", &["T"]),
        item(Tool(T::Shaft), "Shaft", &["H"]),
        item(Tool(T::Stamp), "Stamp", &["V"]),
        item(Tool(T::Section), "Cut a cross-section", &["U"]),
    ]),
    group(&[item(SmallerBrush, "Smaller brush", &["["]), item(LargerBrush, "Larger brush", &["]"])]),
    submenu(
        "Symmetry",
        &[
            item(Symmetry(S::Off), "No symmetry", &[]),
            item(Symmetry(S::LeftRight), "Mirror left and right", &[]),
            item(Symmetry(S::TopBottom), "Mirror top and bottom", &[]),
            item(Symmetry(S::BothMirrors), "Both mirrors", &[]),
            item(Symmetry(S::HalfTurn), "Half turn", &[]),
            item(Symmetry(S::ThreeWay), "Three ways", &[]),
            item(Symmetry(S::SixWay), "Six ways", &[]),
            item(CentreSymmetry, "Centre on the selection or map", &[]),
        ],
    ),
];

const VIEW: &[Group] = &[
    group(&[
        item(Workspace(W::Paint), "Paint", &["Ctrl+1"]),
        item(Workspace(W::Generate), "Generate", &["Ctrl+2"]),
        item(Workspace(W::Siege), "Siege", &["Ctrl+3"]),
        item(NextTab, "Next map", &["Ctrl+Tab", "Ctrl+PageDown"]),
    ]),
    group(&[
        item(ZoomIn, "Zoom in", &["Plus", "=", "Ctrl+Plus", "Ctrl+="]),
        item(ZoomOut, "Zoom out", &["Minus", "Ctrl+Minus"]),
        item(ResetZoom, "Zoom to 100%", &["Ctrl+0"]),
        item(Fit, "Fit the map", &["Ctrl+/"]),
        item(GoToHex, "Go to a hex…", &["Ctrl+Shift+G"]),
    ]),
    submenu(
        "Scroll",
        &[
            item(Scroll(-1, 0), "Scroll left", &["Left"]),
            item(Scroll(1, 0), "Scroll right", &["Right"]),
            item(Scroll(0, -1), "Scroll up", &["Up"]),
            item(Scroll(0, 1), "Scroll down", &["Down"]),
            item(Scrolling(Wheel::ByDevice), "A wheel zooms, a trackpad pans", &[]),
            item(Scrolling(Wheel::Zooms), "Scrolling always zooms", &[]),
            item(Scrolling(Wheel::Pans), "Scrolling always pans", &[]),
        ],
    ),
    group(&[
        item(Grid, "Grid", &["Ctrl+G"]),
        item(ShowAbove, "Show the layers above", &[]),
        item(ShowBelow, "Show the layer below", &[]),
        item(SideBySide, "All layers side by side", &["Ctrl+B"]),
        item(Trace, "Trace a picture…", &[]),
        item(StopTracing, "Stop tracing", &[]),
    ]),
    submenu(
        "Overlay",
        &[
            item(Overlay(None), "No overlay", &[]),
            item(Overlay(Some(O::Networks)), "Networks", &[]),
            item(Overlay(Some(O::Ownership)), "Ownership", &[]),
            item(Overlay(Some(O::Origin)), "Origin", &[]),
            item(Overlay(Some(O::Yields)), "Yields", &[]),
            item(Overlay(Some(O::MoveCost)), "Move cost", &[]),
            item(Overlay(Some(O::Defence)), "Defence", &[]),
            item(Overlay(Some(O::HollowFloors)), "Hollow floors", &[]),
            item(Overlay(Some(O::Risk)), "Load-bearing hexes", &[]),
            item(Overlay(Some(O::Changes)), "Changed hexes", &[]),
        ],
    ),
    submenu(
        "Panels",
        &[
            item(Dock(DockTab::Problems), "Problems", &["F2"]),
            item(Dock(DockTab::Objects), "Objects", &["F3"]),
            item(Dock(DockTab::Stamps), "Stamps", &["F4"]),
            item(Dock(DockTab::Section), "Section", &["F5"]),
            item(Dock(DockTab::Fairness), "Fairness", &["F6"]),
            item(Dock(DockTab::History), "History", &["F7"]),
            item(Dock(DockTab::Changes), "Changes", &["F8"]),
            item(LeftPanel, "Layers and palette", &["F9"]),
            item(RightPanel, "Inspector", &["F10"]),
            item(Minimap, "Minimap", &[]),
        ],
    ),
    submenu(
        "Interface",
        &[
            item(LightTheme, "Light theme", &[]),
            item(LargerInterface, "Larger interface", &[]),
            item(SmallerInterface, "Smaller interface", &[]),
        ],
    ),
];

const MAP: &[Group] = &[
    group(&[
        item(Layer("surface"), "Go to the surface", &["1"]),
        item(Layer("l1"), "Go to L1", &["2"]),
        item(Layer("l2"), "Go to L2", &["3"]),
        item(Layer("l3"), "Go to L3", &["4"]),
        item(LayerUp, "Go up a layer", &["PageUp"]),
        item(LayerDown, "Go down a layer", &["PageDown"]),
    ]),
    group(&[
        item(HideLayer, "Hide this layer", &["Ctrl+H", "Ctrl+Shift+H"]),
        item(LockLayer, "Lock this layer", &["Ctrl+L"]),
        item(RemoveLayer, "Remove this layer", &[]),
    ]),
    group(&[
        item(Players, "Players…", &[]),
        item(Reshape, "Resize, shift or wrap…", &[]),
        item(Properties, "Name and properties…", &[]),
    ]),
    group(&[item(Mods, "Mods…", &[]), item(AddMod, "Add a mod…", &[])]),
];

const PREVIEW: &[Group] = &[
    group(&[
        item(Rewind, "Back to the start", &["Home"]),
        item(StepBack, "Step back", &[","]),
        item(Play, "Play or pause", &["K"]),
        item(StepForward, "Step forward", &["."]),
        item(SkipToEnd, "Skip to the end", &["End"]),
    ]),
    group(&[
        item(NewSeed, "Roll again", &["N"]),
        item(ClearPlan, "Clear the plan", &[]),
        item(Apply, "Apply to map", &["Ctrl+Enter"]),
    ]),
    group(&[
        item(Gallery, "Gallery of seeds", &["J"]),
        item(Pin, "Pin this seed", &["Shift+J"]),
        item(Alone, "Show the chosen pass or field alone", &[]),
        item(Compare, "Show the map beside the preview", &["Ctrl+Shift+B"]),
        item(StopGenerating, "Stop generating", &[]),
    ]),
    group(&[
        item(OpenRecipe, "Open a recipe…", &[]),
        item(SaveRecipe, "Save the recipe as…", &[]),
        item(RevertRecipe, "Revert the recipe", &[]),
    ]),
];

const LAB: &[Group] = &[
    group(&[
        item(Page(P::Plan), "Plan", &["Shift+F1"]),
        item(Page(P::Aftermath), "Aftermath", &["Shift+F2"]),
        item(Page(P::Odds), "Odds", &["Shift+F3"]),
        item(Page(P::Compare), "Compare", &["Shift+F4"]),
        item(Page(P::Risk), "Risk", &["Shift+F5"]),
        item(Page(P::WaysIn), "Ways in", &["Shift+F6"]),
        item(Page(P::Tests), "Tests", &["Shift+F7"]),
    ]),
    group(&[
        item(WorstRun, "Replay the worst run", &[]),
        item(KeepBaseline, "Keep this as A", &[]),
        item(AdviseSelection, "Advise on the selection", &[]),
    ]),
    group(&[
        item(PinResult, "Pin this result", &[]),
        item(PinOdds, "Pin the odds", &[]),
        item(PinWaysIn, "Pin the ways in", &[]),
    ]),
];

const HELP: &[Group] = &[group(&[
    item(SearchCommands, "Search the commands…", &["Ctrl+Shift+P"]),
    item(Keys, "Keys and gestures", &["F1"]),
    item(Tour, "Take the tour", &[]),
    item(Welcome, "Welcome and examples", &[]),
])];

/// What is no command, for the list of keys.
pub(crate) const GESTURES: [(&str, &str); 10] = [
    ("Pan", "Space+drag, middle drag, or a trackpad's scroll"),
    ("Zoom about the pointer", "Wheel, Ctrl+scroll, or pinch"),
    ("Pick what is on a hex", "Right click; again for the next thing"),
    ("Ask why a column of the siege preview fell", "Point at it; a right click holds the answer"),
    ("Go from control to control", "Tab, Shift+Tab; Enter presses"),
    ("Use a tool without a pointer", "Tab to the map; arrows move, Enter presses"),
    ("Take up a stamp", "Right drag"),
    ("Draw a line from the last stroke", "Shift+click"),
    ("Add to, subtract from or intersect a selection", "Shift, Ctrl, or both"),
    ("Open a map, a plan, a recipe, a mod, a stamp or a picture", "Drop its file on the window"),
];

impl Command {
    pub fn listings() -> impl Iterator<Item = &'static Listing> {
        MENUS.iter().flat_map(Menu::listings)
    }

    /// Each with its name, and none first.
    pub fn overlays() -> impl Iterator<Item = (Option<O>, &'static str)> {
        Self::listings().filter_map(|it| {
            if let Self::Overlay(overlay) = it.command { Some((overlay, it.label)) } else { None }
        })
    }

    pub fn listing(self) -> Listing {
        Self::listings().find(|listing| listing.command == self).copied().unwrap_or(Listing {
            command: self,
            label: "",
            keys: &[],
        })
    }
}
