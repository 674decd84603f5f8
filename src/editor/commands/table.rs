//! All that the user can ask the editor to do.

use crate::editor::focus::{DockTab, LabPage, Scrolling, Workspace};
use crate::editor::tools::Tool;
use crate::grid::Symmetry;
use crate::survey::Overlay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turning {
    Clockwise,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    SavePlan,
    Import,
    ImportPicture,
    TileMeanings,
    /// The format is named by one of its endings.
    Export(&'static str),
    ExportPicture,
    ExportFilm,
    ExportAgain,
    ExportOnSave,
    EngineNames,
    CompareWithFile,
    Merge,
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
    Page(LabPage),
    WorstRun,
    KeepBaseline,
    AdviseSelection,
    PinResult,
    PinOdds,
    PinWaysIn,
    ExportLog,
    ExportReport,
    Tour,
    Welcome,
    Reload,
    Restore,
    Finish,
    Cut,
    Copy,
    Paste,
    Delete,
    Turn(Turning),
    SelectAll,
    SelectNone,
    InvertSelection,
    ThroughAll,
    KeepStamp,
    NameRegion,
    Crop,
    Symmetry(Symmetry),
    CentreSymmetry,
    Overlay(Option<Overlay>),
    Dock(DockTab),
    SideBySide,
    Minimap,
    LeftPanel,
    RightPanel,
    /// By so many steps to the right, and down.
    Scroll(i8, i8),
    Scrolling(Scrolling),
    Trace,
    StopTracing,
    GoToHex,
    LargerInterface,
    SmallerInterface,
    HideLayer,
    LockLayer,
    Reshape,
    Properties,
    Mods,
    AddMod,
    OpenRecipe,
    SaveRecipe,
    RevertRecipe,
    Gallery,
    Pin,
    Alone,
    StopGenerating,
    LockHexes,
    UnlockHexes,
    SearchCommands,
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
    pub groups: &'static [Group],
}

/// Commands that stand together in a menu. With a title, they are a submenu.
pub(crate) struct Group {
    pub title: Option<&'static str>,
    pub listings: &'static [Listing],
}

impl Menu {
    pub fn listings(&self) -> impl Iterator<Item = &'static Listing> + use<> {
        self.groups.iter().flat_map(|group| group.listings)
    }
}

impl Command {
    /// Its name in the user's preferences.
    pub fn id(self) -> String {
        format!("{self:?}")
    }

    /// Whether holding its key repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::StepBack | Self::StepForward)
            || self.spares_gesture() && !matches!(self, Self::Cancel | Self::NewSeed)
    }

    /// Whether a stroke goes on through it. Any other command ends the stroke first.
    pub fn spares_gesture(self) -> bool {
        matches!(
            self,
            Self::Scroll(..)
                | Self::SmallerBrush
                | Self::LargerBrush
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::Cancel
                | Self::NewSeed
        )
    }
}
