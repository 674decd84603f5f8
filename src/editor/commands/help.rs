//! A sentence on what each command does, for its tooltip and for the manual.

use super::table::{Command, Turning};
use crate::editor::focus::{DockTab, LabPage, Workspace};
use crate::grid::Symmetry;
use crate::survey::Overlay;

impl Command {
    pub fn help(self) -> &'static str {
        use Command::*;
        match self {
            New => "Start a blank map, in a tab of its own.",
            Open => "Open a map, or a siege plan with its map.",
            Save => "Write the map to its file, and the plan too if that has one.",
            SaveAs => "Write the map to another file, which is its own from then on.",
            SavePlan => "Keep the steps, dice, techs and expectations in a file beside the map.",
            Import => "Read another program’s map. Its file is never saved over.",
            ImportPicture => "Make land or caves from a picture’s light and dark.",
            TileMeanings => "Say again what each tile of this Tiled map stands for.",
            Export(".tmx") => "Write a map and a tileset that Tiled opens, and that come back whole.",
            Export(".sav") => "Write the surface as a Freeciv scenario.",
            Export(".json") => "Write the whole map for a game or a script to read.",
            Export(_) => "Write a grid of ids for each plane, and a table of the objects.",
            ExportPicture => "Draw one layer, or all, with labels and a legend if you like.",
            ExportFilm => "Animate this run of the plan, on the layer in view.",
            ExportAgain => "Repeat the last export, to the same file.",
            ExportOnSave => "Keep the exported file in step with the map.",
            EngineNames => "Name Doline’s properties in a Tiled map without the colon that Godot refuses.",
            ExportLog => "Write every event of this run, as text or CSV.",
            ExportReport => "Write one HTML file with pictures, odds and the log.",
            CompareWithFile => "Colour and list all that differs from another copy.",
            Merge => "Take in the changes that another copy has made since a common one.",
            Reload => "Read the map’s file again. Undo goes back.",
            Restore => "Bring back what was unsaved when Doline was stopped.",
            Close => "Close this tab, asking first about unsaved work.",
            Quit => "Close every map, asking first about unsaved work.",

            Undo => "Take back the last change to the map or the plan.",
            Redo => "Make again what was just undone.",
            Cut => "Copy the selection and clear it.",
            Copy => "Copy the selection, for this window or another.",
            Paste => "Take up what was copied as a stamp, to put down with a click.",
            Delete => "Clear the selection, or remove the chosen object.",
            Turn(Turning::Clockwise | Turning::Anticlockwise) => "Turn the stamp or the selection by 60°.",
            Turn(_) => "Mirror the stamp or the selection.",
            Finish => "Keep the path whose points you have clicked.",
            Cancel => "Go back one thing: the gesture, the stamp, the object, the selection.",

            SelectAll => "Select every column.",
            SelectNone => "Let the tools work everywhere again.",
            InvertSelection => "Select all that is not selected.",
            ThroughAll => "Copy, move and clear whole columns, and not only this layer.",
            KeepStamp => "Add the selection to the Stamps tab, for any map.",
            NameRegion => "Keep the selection in the map, where a siege plan can aim at it.",
            Crop => "Cut the map down to the selection, after listing what would be lost.",
            LockHexes => "Make the generator spare the selected hexes of this layer, or of all layers.",
            UnlockHexes => "Let the generator change the selected hexes again.",

            Tool(tool) => tool.info().help,
            SmallerBrush => "Take one hex off the brush’s radius.",
            LargerBrush => "Add one hex to the brush’s radius.",
            Symmetry(symmetry) => of_symmetry(symmetry),
            CentreSymmetry => {
                "Move the centre of symmetry to the selection, or with none, back to the map’s."
            }

            Workspace(workspace) => of_workspace(workspace),
            NextTab => "Bring the next open map to the front.",
            ZoomIn => "Look closer. The wheel zooms about the pointer.",
            ZoomOut => "See more. The wheel zooms about the pointer.",
            ResetZoom => "Show hexes at their natural size.",
            Fit => "Bring all of the map into view.",
            GoToHex => "Type a column and a row, and look at it.",
            Grid => "Outline every hex.",
            ShowAbove => "Let the sea, the heights and the caves above show through.",
            ShowBelow => "Hatch where the layer below is hollow.",
            Scrolling(crate::editor::Scrolling::ByDevice) => {
                "Windows and X11 report a trackpad as a wheel, so there both zoom."
            }
            Scrolling(crate::editor::Scrolling::Zooms) => {
                "Zoom about the pointer with a wheel or a trackpad alike."
            }
            Scrolling(crate::editor::Scrolling::Pans) => {
                "Pan with a trackpad or a wheel, sideways with Shift, and zoom with Ctrl."
            }
            SideBySide => "Show every layer that is not hidden, of the map and of the preview.",
            Trace => "Lay a PNG or a JPEG over the map.",
            StopTracing => "Take the picture away.",
            Overlay(overlay) => overlay.map_or("Show the map in its own colours.", of_overlay),
            Dock(dock) => of_dock(dock),
            Minimap => "Show the whole layer under the inspector, when there is room.",
            LeftPanel | RightPanel => "Show this panel, or give its room to the map.",
            Scroll(..) => "Move the view a little. Space+drag and a middle drag move it freely.",
            LightTheme => "Dark text on light panels. The map looks the same.",
            LargerInterface => "Enlarge all text and controls by a quarter.",
            SmallerInterface => "Shrink all text and controls by a quarter.",

            Layer(_) | LayerUp | LayerDown => "Look at that layer, and paint on it.",
            HideLayer => "Keep it out of sight, and out of reach of the tools.",
            LockLayer => "Keep the tools from changing it.",
            RemoveLayer => "Take it out of the map, with all that stands on it.",
            Players => "Add players, and give them colours, factions and techs.",
            Reshape => "Add or crop at any side, shift all, or join opposite edges.",
            Properties => "Name and describe the map, and add keys and values of your own.",
            Mods => "List, order and remove the mods that this map names.",
            AddMod => "Change this map’s rules with a .mod.ron, read again on every save.",

            Rewind => "Show the map before the first step.",
            StepBack => "Go back one shot, action or wave.",
            Play => "Run the siege one shot, action or wave at a time.",
            StepForward => "Go on one shot, action or wave.",
            SkipToEnd => "Show the map after the last step.",
            NewSeed => "Throw new dice for the siege, the world or the tool.",
            ClearPlan => "Remove every step, and the expectations about them.",
            Apply => "Make the map what the preview shows, in one undo step.",
            Gallery => "See 24 seeds of this recipe at once.",
            Pin => "Keep this seed in the gallery, and in the recipe’s file.",
            Alone => "See what one pass or noise field makes by itself.",
            Compare => "Split the view, so that you can paint while the preview follows.",
            StopGenerating => "Give up the world that is being made.",
            OpenRecipe => "Use a .recipe.ron, read again on every save.",
            SaveRecipe => "Keep the sliders, passes and pins in a file that anyone can run.",
            RevertRecipe => "Go back to the recipe as it was opened.",

            Page(page) => of_page(page),
            WorstRun => "Play the run of the odds in which the most columns fell.",
            KeepBaseline => "Remember the siege as it is, to compare your next change with.",
            AdviseSelection => "Find what would best save the selected columns.",
            PinResult => "Expect what this run did, from now on.",
            PinOdds => "Expect each mean to stay within four standard errors.",
            PinWaysIn => "Expect these ways to stay open, and the others shut.",

            SearchCommands => "Find any command by a few of its words.",
            Keys => "See every key, and change any.",
            Tour => "Paint a cave and bring it down, in about a minute.",
            Welcome => "Choose an example, or another way to begin.",
        }
    }
}

fn of_symmetry(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::Off => "Draw each stroke once.",
        Symmetry::LeftRight | Symmetry::TopBottom | Symmetry::HalfTurn => {
            "Draw a copy of each stroke, for two players."
        }
        Symmetry::ThreeWay => "Draw each stroke turned by thirds, for three players.",
        Symmetry::BothMirrors => "Draw each stroke in every quarter, for four players.",
        Symmetry::SixWay => "Draw each stroke turned by sixths, for six players.",
    }
}

fn of_workspace(workspace: Workspace) -> &'static str {
    match workspace {
        Workspace::Paint => "Draw the map by hand.",
        Workspace::Generate => "Make a world, or a part of one, from a recipe and a seed.",
        Workspace::Siege => "Fire on a copy of the map, and see what falls and why.",
    }
}

fn of_overlay(overlay: Overlay) -> &'static str {
    match overlay {
        Overlay::Networks => "Give each connected cave a colour and a number.",
        Overlay::Ownership => "Colour each hex by who holds it.",
        Overlay::Origin => "Tell natural caves from dug ones.",
        Overlay::Yields => "Show what each hex gives.",
        Overlay::MoveCost => "Show what it costs to enter each hex.",
        Overlay::Defence => "Show how well each hex shelters a unit.",
        Overlay::HollowFloors => "Count the hollow floors of each column.",
        Overlay::Risk => "Show how many columns fall, on average, when each one does.",
        Overlay::Changes => "Show what differs from the file that the map is compared with.",
    }
}

fn of_dock(dock: DockTab) -> &'static str {
    match dock {
        DockTab::Workspace => "The recipe, the seed and the sliders.",
        DockTab::Problems => "What is wrong with the map, each with a fix.",
        DockTab::Objects => "Every city, unit, connection, label and region.",
        DockTab::Stamps => "Pieces of map to put down, built in and your own.",
        DockTab::Section => "All layers along a line, seen from the side.",
        DockTab::Fairness => "What each start has within reach.",
        DockTab::History => "Every undo step. Click one to go there.",
        DockTab::Changes => "What differs from another file.",
    }
}

fn of_page(page: LabPage) -> &'static str {
    match page {
        LabPage::Plan => "What happens, step by step, and why?",
        LabPage::Aftermath => "What is lost, cut off and opened?",
        LabPage::Odds => "What usually happens?",
        LabPage::Compare => "What does this change do?",
        LabPage::Risk => "Where is the map weak, and what would help?",
        LabPage::WaysIn => "How can a city be entered?",
        LabPage::Tests => "Does it still hold?",
    }
}
