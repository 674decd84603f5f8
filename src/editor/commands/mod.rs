//! The one table of commands. The menus, the keys, the tooltips, the command search and the manual all read it.
//!
//! A command is one row here and one function. The functions are in a file for each menu, unless they fit in the row.
//! A row with arguments stands for a family of commands, such as one for each tool. Within a menu's group, commands
//! are listed in the order of the table.
//!
//! Key bindings store a command under its `Debug` text, so no variant may be renamed.

pub(crate) mod command_info;
pub(crate) mod edit_menu;
pub(crate) mod file_menu;
pub(crate) mod help_menu;
pub(crate) mod key_bindings;
pub(crate) mod lab_menu;
pub(crate) mod map_menu;
pub(crate) mod menu_groups;
pub(crate) mod menus;
pub(crate) mod object_commands;
pub(crate) mod preview_menu;
pub(crate) mod select_menu;
pub(crate) mod tools_menu;
pub(crate) mod view_3d_menu;
pub(crate) mod view_menu;

use self::menu_groups as group;
use command_info::{CommandInfo, GestureRule, command};
use edit_menu::Turning;
use view_3d_menu::ViewPreset;

use super::Editor;
use super::actions::{
    balancing, clause_edits, closing, exporting, file_dialogs, finding, generator_locks, giving_orders,
    importing, map_edits, packing, pinning, reloading, restoring, ruleset_edits, saving, scripts, tickets,
    tour, undo_steps,
};
use super::dialog::{Dialog, NewMap, TextPrompt};
use super::files::file_dialog_kind::FileDialogKind;
use super::files::file_write::AfterSaving;
use super::files::outcome::ReloadCause;
use super::jobs::JobKind;
use super::layout::model::Side;
use super::panel::Panel;
use super::preferences::Scrolling;
use super::tools::Tool;
use super::workspaces::Workspace;
use super::workspaces::siege::lab_page::LabPage;
use super::workspaces::siege::playback::Direction;
use crate::grid::Symmetry;
use crate::survey::Overlay;

macro_rules! commands {
    ($($name:ident $(($($argument:ident: $type:ty),+) for $values:expr)? => $info:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($name $(($($type),+))?,)*
        }

        impl Command {
            #[expect(unused_parens, reason = "a family with one argument binds it in parentheses too")]
            fn in_table_order() -> Vec<Self> {
                let mut all = Vec::new();
                $(commands!(@list all, $name $(($($argument),+) for $values)?);)*
                all
            }

            fn info(self) -> CommandInfo {
                match self {
                    $(Self::$name $(($($argument),+))? => $info,)*
                }
            }
        }
    };
    (@list $all:ident, $name:ident) => {
        $all.extend([Self::$name])
    };
    (@list $all:ident, $name:ident ($($argument:ident),+) for $values:expr) => {
        for ($($argument),+) in $values {
            $all.push(Self::$name($($argument),+));
        }
    };
}

commands! {
    // The File menu.
    New => command(group::OPENING, "New map…", opens(Dialog::NewMap(NewMap::default()))).keys(&["Ctrl+N"])
        .help("Create a blank map in a new tab.");
    Open => command(group::OPENING, "Open…", asks_for_file(FileDialogKind::Open)).keys(&["Ctrl+O"])
        .help("Open a map, a siege plan with its map, or a pack (a .doline file).");
    Save => command(group::SAVING, "Save", |editor| saving::save(editor, editor.tab().id, AfterSaving::KeepOpen)).keys(&["Ctrl+S"])
        .help("Save the map. Its siege plan is saved too, if the plan has a file.");
    SaveAs => command(group::SAVING, "Save as…", file_menu::save_as).keys(&["Ctrl+Shift+S"])
        .help("Save the map to another file, and go on working in that file.");
    SavePlan => command(group::SAVING, "Save the siege plan as…", file_dialogs::ask_for_plan_file)
        .help("Save the siege plan to its own file, with its steps, seed, techs and expectations.")
        .disabled_if(file_menu::no_plan_to_save);
    SaveTicket => command(group::SAVING, "Save for a ticket…", tickets::ask_for_file)
        .help("Save this run with its siege plan, map and mods in one file, to attach to a bug report. The file opens at the moment that is shown now.")
        .disabled_if(preview_menu::plan_is_empty);
    Pack => command(group::SAVING, "Pack the map…", packing::ask_to_pack_map)
        .help("Save the map, its siege plan and its mods in one .doline file that you can send to someone.");
    PackMod => command(group::SAVING, "Pack a mod…", packing::ask_to_pack_mod)
        .help("Save a mod, with its files and the mods that it needs, in one .doline file that you can send to someone.")
        .disabled_if(packing::no_mod_in_use);
    Import => command(group::IMPORT, "Import from Tiled, Freeciv or Wesnoth…", asks_for_file(FileDialogKind::Import))
        .help("Open a map made by another program. Doline never overwrites the original file.");
    ImportPicture => command(group::IMPORT, "Import a picture as heights or caves…", asks_for_file(FileDialogKind::Relief))
        .help("Turn the brightness of a picture into the heights of the land, or into caves.");
    TileMeanings => command(group::IMPORT, "Change what its tiles mean…", importing::ask_about_tiles)
        .help("Choose again what each tile of this imported Tiled map becomes in Doline.")
        .disabled_if(file_menu::no_foreign_tiles);
    Export(extension: &'static str) for file_menu::export_extensions() => file_menu::export(extension);
    ExportRules => command(group::EXPORT, "Export the rules as JSON…", file_menu::export_rules)
        .help("Write the map’s ruleset, with its mods applied, for a game to read.");
    ExportPicture => command(group::EXPORT, "Export a picture…", exporting::set_up_picture)
        .help("Save a PNG of one layer or of all layers, with optional labels and a legend.");
    ExportFilm => command(group::EXPORT, "Export the siege as a GIF…", file_menu::export_animation)
        .help("Save this run of the siege as an animation of the current layer, or in 3D if the preview is in 3D.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportLog => command(group::EXPORT, "Export the siege’s log…", file_menu::export_log)
        .help("Write every event of this run, as text or CSV.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportReport => command(group::EXPORT, "Export a siege report…", file_menu::export_report)
        .help("Write one HTML file with pictures, odds and the log. It includes a ticket: a file that opens this run in Doline at the moment shown now.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportAgain => command(group::EXPORTING_AGAIN, "Export again", file_menu::export_again).keys(&["Ctrl+E"])
        .help("Repeat the last export, to the same file.")
        .disabled_if(file_menu::never_exported);
    ExportOnSave => command(group::EXPORT_OPTIONS, "Export again on every save", file_menu::toggle_export_on_save)
        .help("Repeat the last export each time you save, so that the exported file stays up to date.")
        .disabled_if(file_menu::never_exported)
        .on_if(file_menu::exports_on_save);
    EngineNames => command(group::EXPORT_OPTIONS, "Export to Tiled with names for engines", file_menu::toggle_engine_names)
        .help("When this is on, exports to Tiled name Doline’s properties without a colon, which Godot does not accept.")
        .on_if(|editor| editor.preferences().export_options.engine_names);
    ExportDefaults => command(group::EXPORT_OPTIONS, "Export with the defaults of fields", file_menu::toggle_defaults)
        .help("When this is on, exports include the default value of every field that has not been set, for an engine that does not read mods.")
        .on_if(|editor| editor.preferences().export_options.defaults);
    CompareWithFile => command(group::OTHER_COPIES, "Compare with a file…", asks_for_file(FileDialogKind::CompareWith))
        .help("Highlight and list every difference between this map and another map file.");
    Merge => command(group::OTHER_COPIES, "Merge another copy…", asks_for_file(FileDialogKind::MergeBase))
        .help("Add the changes from someone else’s copy of this map. You choose the original that both started from, and then their copy.");
    Reload => command(group::RELOADING, "Reload from the disk", |editor| reloading::reload(editor, editor.tab().id, ReloadCause::UserAsked))
        .keys(&["Ctrl+R"])
        .help("Load the map from its file again. Undo brings your changes back.")
        .disabled_if(file_menu::no_file);
    Restore => command(group::RELOADING, "Restore unsaved work", restoring::restore_recovery_copies)
        .keys(&["Ctrl+Shift+R"])
        .help("Bring back the work that was unsaved when Doline last stopped unexpectedly.")
        .disabled_if(file_menu::nothing_to_restore);
    Close => command(group::CLOSING, "Close the map", |editor| closing::close(editor, editor.tab().id)).keys(&["Ctrl+W"])
        .help("Close this map’s tab. Doline asks first if there is unsaved work.");
    Quit => command(group::CLOSING, "Quit", closing::quit).keys(&["Ctrl+Q"])
        .help("Close Doline. It asks first if any map has unsaved work.");

    // The Edit menu.
    Undo => command(group::HISTORY, "Undo", undo_steps::undo).keys(&["Ctrl+Z"])
        .help("Undo the last change to the map or the siege plan.")
        .disabled_if(edit_menu::nothing_to_undo)
        .repeats();
    Redo => command(group::HISTORY, "Redo", undo_steps::redo).keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
        .help("Redo the change that you last undid.")
        .disabled_if(edit_menu::nothing_to_redo)
        .repeats();
    Cut => command(group::CLIPBOARD, "Cut", edit_menu::cut).keys(&["Ctrl+X"])
        .help("Copy the selected hexes or objects to the clipboard, and remove them from the map.")
        .disabled_if(edit_menu::nothing_to_cut);
    Copy => command(group::CLIPBOARD, "Copy", edit_menu::copy).keys(&["Ctrl+C"])
        .help("Copy the selected hexes or objects. You can paste them in this or another Doline window.")
        .disabled_if(edit_menu::nothing_to_copy);
    Paste => command(group::CLIPBOARD, "Paste", edit_menu::paste).keys(&["Ctrl+V"])
        .help("Turn what you copied into a stamp. Click the map to place it.")
        .disabled_if(edit_menu::nothing_to_paste);
    Duplicate => command(group::CLIPBOARD, "Duplicate", object_commands::duplicate).keys(&["Ctrl+D"])
        .help("Copy each selected object. A unit’s copy stays on the same hex, and other copies go on a neighbouring hex.")
        .disabled_if(object_commands::no_objects_selected);
    Delete => command(group::CLIPBOARD, "Delete", edit_menu::delete).keys(&["Delete", "Backspace"])
        .help("Erase the selected hexes, or remove the selected objects.")
        .disabled_if(edit_menu::nothing_to_delete);
    Find => command(group::FINDING, "Find…", finding::open).keys(&["Ctrl+F"])
        .help("Search the map for an object, region, label, property or hex, and go to it.");
    GoToHex => command(group::FINDING, "Go to a hex…", opens(Dialog::Prompt(TextPrompt::Hex, String::new())))
        .keys(&["Ctrl+Shift+G"])
        .help("Type a column and a row, such as 12, 8, to move the view to that hex.");
    Turn(turning: Turning) for Turning::ALL => edit_menu::turn(turning);
    Nudge(right: i8, down: i8) for [(-1, 0), (1, 0), (0, -1), (0, 1)] => object_commands::nudge(right, down);
    // The editor ends the gesture before it runs a command, so Finish has nothing left to do.
    Finish => command(group::GESTURE, "Finish the path", |_| {}).keys(&["Enter"])
        .help("End the path whose points you have been clicking, and draw it on the map.")
        .disabled_if(edit_menu::no_gesture)
        .silent_when_disabled();
    Cancel => command(group::GESTURE, "Cancel, or let go", edit_menu::cancel).keys(&["Esc"])
        .help("Cancel the stroke in progress. Otherwise put away the stamp, or deselect the objects, or deselect the hexes, in that order.")
        .disabled_if(edit_menu::nothing_to_cancel)
        .silent_when_disabled()
        .gesture(GestureRule::ContinuesIfUnderWay);

    // The tools lead both the Select menu and the Tools menu.
    Tool(tool: Tool) for Tool::ALL.iter().copied() => tools_menu::tool(tool);

    // The Select menu.
    SelectAll => command(group::SELECTION, "Select all", select_menu::select_all).keys(&["Ctrl+A"])
        .help("Select every hex. With the Select objects tool, select every object.");
    SelectNone => command(group::SELECTION, "Select nothing", select_menu::select_none).keys(&["Ctrl+Shift+A"])
        .help("Clear the selection, so that the tools work on the whole map again.")
        .disabled_if(select_menu::no_hex_or_object_selected);
    InvertSelection => command(group::SELECTION, "Invert the selection", select_menu::invert).keys(&["Ctrl+I"])
        .help("Select the hexes that are not selected, and deselect those that are.");
    ThroughAll => command(group::SELECTION, "Through all layers", |editor| editor.tools.settings.through_all ^= true)
        .keys(&["A"])
        .help("When this is on, a selection is copied, moved and erased on every layer, not only on the current one.")
        .on_if(|editor| editor.tools.settings.through_all);
    SelectAllObjects => command(group::SELECTING_OBJECTS, "All objects", object_commands::select_all)
        .help("Select every object on the current layer, or on all layers if “Through all layers” is on.");
    SelectObjectsOfKind => command(group::SELECTING_OBJECTS, "All of the same kind", object_commands::select_same_kind)
        .help("Select every object of the same kind as a selected one, on the current layer or on all layers if “Through all layers” is on.")
        .disabled_if(object_commands::no_objects_selected);
    SelectObjectsOfOwner => command(group::SELECTING_OBJECTS, "All of the same owner", object_commands::select_same_owner)
        .help("Select every object with the same owner as a selected one, on the current layer or on all layers if “Through all layers” is on.")
        .disabled_if(object_commands::no_objects_selected);
    SelectObjectsOnHexes => command(group::SELECTING_OBJECTS, "All on the selected hexes", object_commands::select_on_selected_hexes)
        .help("Select the objects that stand on the selected hexes.")
        .disabled_if(select_menu::nothing_selected);
    KeepStamp => command(group::SELECTION_USES, "Keep as a stamp…", opens(Dialog::Prompt(TextPrompt::StampName, String::new())))
        .help("Save the selected hexes as a stamp: a piece of map that you can place on any map from the Stamps panel.")
        .disabled_if(select_menu::nothing_selected);
    NameRegion => command(group::SELECTION_USES, "Name as a region…", opens(Dialog::Prompt(TextPrompt::RegionName, String::new())))
        .help("Store the selected hexes in the map as a named region, which a siege plan can aim at.")
        .disabled_if(select_menu::nothing_selected);
    NewRegion => command(group::SELECTION_USES, "Paint a new region…", opens(Dialog::Prompt(TextPrompt::NewRegionName, String::new())))
        .help("Name a new region, and then paint its hexes with the brush or another tool.");
    Crop => command(group::SELECTION_USES, "Crop to the selection…", select_menu::crop)
        .help("Shrink the map to the selection. Doline first lists what would be cut off.")
        .disabled_if(select_menu::nothing_selected);
    LockHexes => command(group::GENERATOR_LOCKS, "Lock against the generator", generator_locks::lock_selection)
        .help("Stop the generator from changing the selected hexes, on the current layer or on all layers if “Through all layers” is on.")
        .disabled_if(select_menu::nothing_selected);
    UnlockHexes => command(group::GENERATOR_LOCKS, "Unlock for the generator", generator_locks::unlock_selection)
        .help("Let the generator change the selected hexes again.")
        .disabled_if(select_menu::nothing_selected);

    // The Tools menu.
    SmallerBrush => command(group::BRUSH_SIZE, "Smaller brush", tools_menu::smaller_brush).keys(&["["])
        .help("Decrease the radius of the brush by one hex.")
        .repeats()
        .gesture(GestureRule::Continues);
    LargerBrush => command(group::BRUSH_SIZE, "Larger brush", tools_menu::larger_brush).keys(&["]"])
        .help("Increase the radius of the brush by one hex.")
        .repeats()
        .gesture(GestureRule::Continues);
    Symmetry(symmetry: Symmetry) for tools_menu::SYMMETRIES => tools_menu::symmetry(symmetry);
    CentreSymmetry => command(group::SYMMETRY, "Centre on the selection or map", |editor| editor.tab_mut().centre_symmetry())
        .help("Move the centre of symmetry to the middle of the selection, or to the middle of the map if nothing is selected.");

    // The View menu.
    Workspace(workspace: Workspace) for Workspace::ALL => view_menu::workspace(workspace);
    NextTab => command(group::WORKSPACES, "Next map", view_menu::next_tab).keys(&["Ctrl+Tab", "Ctrl+PageDown"])
        .help("Switch to the next open map.")
        .disabled_if(view_menu::only_one_tab);
    ZoomIn => command(group::ZOOM, "Zoom in", view_menu::zoom_in).keys(&["Plus", "=", "Ctrl+Plus", "Ctrl+="])
        .help("Make the hexes larger. The mouse wheel zooms at the pointer.")
        .repeats()
        .gesture(GestureRule::Continues);
    ZoomOut => command(group::ZOOM, "Zoom out", view_menu::zoom_out).keys(&["Minus", "Ctrl+Minus"])
        .help("Make the hexes smaller, to see more of the map. The mouse wheel zooms at the pointer.")
        .repeats()
        .gesture(GestureRule::Continues);
    ResetZoom => command(group::ZOOM, "Zoom to 100%", |editor| editor.tab_mut().camera.reset_zoom()).keys(&["Ctrl+0"])
        .help("Show hexes at their natural size.");
    Fit => command(group::ZOOM, "Fit the map", |editor| editor.tab_mut().camera.fit()).keys(&["Ctrl+/"])
        .help("Zoom so that the whole map is in view.");
    Scroll(right: i8, down: i8) for [(-1, 0), (1, 0), (0, -1), (0, 1)] => view_menu::scroll(right, down);
    Scrolling(scrolling: Scrolling) for Scrolling::ALL => view_menu::scrolling(scrolling);
    Grid => command(group::SHOWING, "Grid", view_menu::toggle(|preferences| &mut preferences.grid)).keys(&["Ctrl+G"])
        .help("Draw the outline of every hex.")
        .on_if(|editor| editor.preferences().grid);
    ShowAbove => command(group::SHOWING, "Show the layers above", view_menu::toggle(|preferences| &mut preferences.shows_above))
        .help("On an underground layer, show where water, high ground and caves lie above.")
        .on_if(|editor| editor.preferences().shows_above);
    ShowBelow => command(group::SHOWING, "Show the layer below", view_menu::toggle(|preferences| &mut preferences.shows_below))
        .help("Draw hatching over the hexes that have a cave on the layer below.")
        .on_if(|editor| editor.preferences().shows_below);
    EvenLight => command(group::SHOWING, "Even light", view_menu::toggle(|preferences| &mut preferences.even_light))
        .keys(&["Shift+L"])
        .help("Turn off darkness and shading, so that every hex is equally easy to see.")
        .on_if(|editor| editor.preferences().even_light);
    ShowRegions => command(group::SHOWING, "Regions", view_menu::toggle(|preferences| &mut preferences.shows_regions))
        .help("Show the outline and name of each region. Regions are always shown while you paint one.")
        .on_if(|editor| editor.preferences().shows_regions);
    SideBySide => command(group::SHOWING, "All layers side by side", |editor| editor.tab_mut().view.side_by_side ^= true)
        .keys(&["Ctrl+B"])
        .help("Show every layer that is not hidden next to the others, for both the map and the preview.")
        .on_if(|editor| editor.tab().view.side_by_side);
    View3d => command(group::SHOWING, "3D view", view_3d_menu::toggle).keys(&["Ctrl+T"])
        .help("Switch the map and the preview between the flat view and a 3D view of all layers.")
        .on_if(|editor| editor.tab().shows_3d());
    Peel => command(group::LOOKING_IN_3D, "Peel to the current layer", |editor| editor.tab_mut().cutaway_mut().peels ^= true)
        .help("Hide the layers above the current layer, so that you can see into it.")
        .disabled_if(view_3d_menu::is_flat)
        .on_if(|editor| editor.tab().cutaway().peels);
    CutOpen => command(group::LOOKING_IN_3D, "Slice the mountain open", |editor| editor.tab_mut().toggle_cut())
        .help("Hide everything in front of a line, to show the layers in section. Draw another line with the cross-section tool.")
        .disabled_if(view_3d_menu::is_flat)
        .on_if(|editor| editor.tab().cutaway().cuts);
    HideRock => command(group::LOOKING_IN_3D, "Hide the rock", |editor| editor.tab_mut().cutaway_mut().hides_rock ^= true)
        .help("Show only the caves, without the rock and the land around them.")
        .disabled_if(view_3d_menu::is_flat)
        .on_if(|editor| editor.tab().cutaway().hides_rock);
    PullApart => command(group::LOOKING_IN_3D, "Pull the layers apart", view_3d_menu::widen_gap(2.5))
        .help("Widen the gap between the layers.")
        .disabled_if(view_3d_menu::is_flat);
    CloseUp => command(group::LOOKING_IN_3D, "Bring the layers together", view_3d_menu::widen_gap(-2.5))
        .help("Narrow the gap between the layers, until they form one solid block.")
        .disabled_if(view_3d_menu::is_flat);
    ViewPreset(preset: ViewPreset) for ViewPreset::ALL => view_3d_menu::preset(preset);
    Orbit(right: i8, up: i8) for [(-1, 0), (1, 0), (0, 1), (0, -1)] => view_3d_menu::orbit(right, up);
    Trace => command(group::SHOWING, "Trace a picture…", asks_for_file(FileDialogKind::Trace))
        .help("Show a PNG or JPEG over the map, so that you can paint from it.");
    StopTracing => command(group::SHOWING, "Stop tracing", view_menu::stop_tracing)
        .help("Remove the picture that is shown over the map.")
        .disabled_if(view_menu::not_tracing);
    Overlay(overlay: Option<Overlay>) for view_menu::OVERLAYS => view_menu::overlay(overlay);
    Dock(panel: Panel) for view_menu::docked_panels() => view_menu::panel(panel);
    Minimap => view_menu::panel(Panel::Minimap);
    LeftPanel => view_menu::dock(Side::Left);
    RightPanel => view_menu::dock(Side::Right);
    BottomPanel => view_menu::dock(Side::Bottom);
    ResetLayout => command(group::LAYOUT, "Reset the layout", view_menu::reset_layout)
        .help("Put the panels of this workspace back in their default places.");
    LightTheme => command(group::INTERFACE, "Light theme", view_menu::toggle(|preferences| &mut preferences.light_theme))
        .help("Use dark text on light panels. The map looks the same in both themes.")
        .on_if(|editor| editor.preferences().light_theme);
    LargerInterface => command(group::INTERFACE, "Larger interface", view_menu::larger_interface)
        .help("Enlarge all text and controls by a quarter.");
    SmallerInterface => command(group::INTERFACE, "Smaller interface", view_menu::smaller_interface)
        .help("Shrink all text and controls by a quarter.");

    // The Map menu.
    Layer(id: &'static str) for map_menu::layers_with_shortcuts() => map_menu::go_to_layer(id);
    LayerUp => command(group::GOING_TO_LAYERS, "Go up a layer", map_menu::go_up).keys(&["PageUp"])
        .help("Make the layer above the current layer, which you see and paint on.")
        .disabled_if(map_menu::on_top_layer);
    LayerDown => command(group::GOING_TO_LAYERS, "Go down a layer", map_menu::go_down).keys(&["PageDown"])
        .help("Make the layer below the current layer, which you see and paint on.")
        .disabled_if(map_menu::on_lowest_layer);
    HideLayer => command(group::THIS_LAYER, "Hide this layer", map_menu::toggle_hidden)
        .keys(&["Ctrl+H", "Ctrl+Shift+H"])
        .help("Hide the current layer. The tools cannot change a hidden layer.")
        .on_if(|editor| editor.tab().is_hidden(editor.tab().layer()));
    LockLayer => command(group::THIS_LAYER, "Lock this layer", map_menu::toggle_locked).keys(&["Ctrl+L"])
        .help("Lock the current layer, so that the tools cannot change it.")
        .on_if(|editor| editor.tab().view.locked.contains(editor.tab().layer_id()));
    RemoveLayer => command(group::THIS_LAYER, "Remove this layer", map_edits::remove_layer)
        .help("Remove the current layer from the map, with every object on it.")
        .disabled_if(map_menu::on_surface);
    Players => command(group::WHOLE_MAP, "Players…", map_menu::edit_players)
        .help("Add or remove players, and set their colours, factions, techs, teams and starting resources.");
    AddObjective => command(group::WHOLE_MAP, "Add an objective…", clause_edits::add_objective)
        .help("Add a condition by which a side wins or loses the scenario.");
    AddTrigger => command(group::WHOLE_MAP, "Add a trigger…", clause_edits::add_trigger)
        .help("Add an event that happens when a condition is met: for example, units arrive, a roof collapses or a message is shown.");
    Reshape => command(group::WHOLE_MAP, "Resize, shift or wrap…", map_menu::reshape)
        .help("Add or remove hexes at any edge, move everything on the map, or join opposite edges so that the map wraps round.");
    Properties => command(group::WHOLE_MAP, "Name and properties…", map_menu::edit_properties)
        .help("Edit the name and description of the map, and add properties of your own.");
    Mods => command(group::MODS, "Mods…", opens(Dialog::Mods))
        .help("List, reorder and remove the mods that this map uses. A mod adds to the ruleset or changes it.");
    AddMod => command(group::MODS, "Add a mod…", asks_for_file(FileDialogKind::Mod))
        .help("Change this map’s ruleset with a .mod.ron file or a packed mod. Doline reloads the mod whenever its file is saved.");
    RunScriptFile => command(group::SCRIPTS, "Run a script file…", asks_for_file(FileDialogKind::Script))
        .help("Run a .lua script that changes the map. One Undo reverses all that it did.");
    RunScriptAgain => command(group::SCRIPTS, "Run the last script again", scripts::run_again).keys(&["Shift+F12"])
        .help("Reload the last script from its file, and run it with the same values.")
        .disabled_if(|editor| editor.tab().scripts.last.is_none().then_some("No script has been run on this map"));

    // The Preview menu.
    Rewind => command(group::PLAYBACK, "Back to the start", |editor| preview_menu::playback(editor).step_to(0)).keys(&["Home"])
        .help("Show the map as it was before the siege began.")
        .disabled_if(preview_menu::cannot_go_back);
    StepBack => command(group::PLAYBACK, "Step back", preview_menu::step_back).keys(&[","])
        .help("Go back by one shot, one action or one wave of a cascade.")
        .disabled_if(preview_menu::cannot_go_back)
        .repeats();
    PlayBackwards => command(group::PLAYBACK, "Play backwards", |editor| preview_menu::playback(editor).play_or_pause(Direction::Backwards))
        .keys(&["Shift+K"])
        .help("Play the siege in reverse, or pause it.")
        .disabled_if(preview_menu::cannot_play);
    Play => command(group::PLAYBACK, "Play or pause", |editor| preview_menu::playback(editor).play_or_pause(Direction::Forwards))
        .keys(&["K"])
        .help("Play the siege from this point, or pause it.")
        .disabled_if(preview_menu::cannot_play);
    StepForward => command(group::PLAYBACK, "Step forward", preview_menu::step_forward).keys(&["."])
        .help("Go forward by one shot, one action or one wave of a cascade.")
        .disabled_if(preview_menu::cannot_go_on)
        .repeats();
    SkipToEnd => command(group::PLAYBACK, "Skip to the end", |editor| preview_menu::playback(editor).step_to(usize::MAX))
        .keys(&["End"])
        .help("Show the map as it is when the siege has ended.")
        .disabled_if(preview_menu::cannot_go_on);
    PlaySlower => command(group::PLAYBACK, "Play slower", preview_menu::play_slower).keys(&["Ctrl+,"])
        .help("Lower the playback speed, down to a tenth of normal.")
        .disabled_if(preview_menu::cannot_play_slower);
    PlayFaster => command(group::PLAYBACK, "Play faster", preview_menu::play_faster).keys(&["Ctrl+."])
        .help("Raise the playback speed, up to 16 times normal.")
        .disabled_if(preview_menu::cannot_play_faster);
    ReduceMotion => command(group::MOTION, "Reduce motion", view_menu::toggle(|preferences| &mut preferences.reduces_motion))
        .help("Play a siege as still pictures, one for each shot, action or wave, with nothing flying or falling.")
        .on_if(|editor| editor.preferences().reduces_motion);
    NewSeed => command(group::PREVIEW_USES, "Roll again", preview_menu::roll_again).keys(&["N"])
        .help("Choose a new random seed for the siege, the generated world or the current tool.")
        .disabled_if(preview_menu::no_dice)
        .gesture(GestureRule::Continues);
    PreviousTurn => command(group::PLAYBACK, "Back one turn", preview_menu::previous_turn).keys(&["Shift+PageUp"])
        .help("Go to the end of the previous turn.")
        .disabled_if(|editor| preview_menu::cannot_go_back(editor).or(preview_menu::not_timed(editor)))
        .repeats();
    NextTurn => command(group::PLAYBACK, "Forward one turn", preview_menu::next_turn).keys(&["Shift+PageDown"])
        .help("Go to the end of this turn, or to the end of the next turn if this one is over.")
        .disabled_if(|editor| preview_menu::cannot_go_on(editor).or(preview_menu::not_timed(editor)))
        .repeats();
    TimedPlan => command(group::PREVIEW_USES, "Play in turns", |editor| giving_orders::set_timed(editor, !editor.tab().document.plan().is_timed()))
        .help("Switch to a timed plan, in which each unit has its own orders and all units act at once, turn by turn.")
        .on_if(|editor| editor.tab().document.plan().is_timed());
    ClearPlan => command(group::PREVIEW_USES, "Clear the plan", preview_menu::clear_plan)
        .help("Remove every step or order from the siege plan, with its expectations.")
        .disabled_if(preview_menu::plan_is_empty);
    Apply => command(group::PREVIEW_USES, "Apply to map", preview_menu::apply).keys(&["Ctrl+Enter"])
        .help("Replace the map with what the preview shows. One Undo reverses it.")
        .disabled_if(preview_menu::nothing_to_apply);
    Gallery => command(group::GENERATOR, "Gallery of seeds", |editor| editor.tab_mut().generator_mut().shows_gallery ^= true)
        .keys(&["J"])
        .help("Show the worlds of 24 seeds of this recipe side by side.")
        .disabled_if(preview_menu::not_generating)
        .on_if(preview_menu::shows_gallery);
    Pin => command(group::GENERATOR, "Pin this seed", preview_menu::toggle_pin).keys(&["Shift+J"])
        .help("Mark this seed as a favourite. Pinned seeds stay in the gallery, and are saved in the recipe’s file.")
        .disabled_if(preview_menu::not_generating)
        .on_if(preview_menu::is_seed_pinned);
    Alone => command(group::GENERATOR, "Show the chosen pass or field alone", |editor| editor.tab_mut().generator_mut().shows_part_alone ^= true)
        .help("Preview only what the chosen pass or noise field makes.")
        .disabled_if(preview_menu::no_part_chosen)
        .on_if(preview_menu::shows_part_alone);
    Compare => command(group::GENERATOR, "Show the map beside the preview", |editor| editor.tab_mut().toggle_map_beside_preview())
        .keys(&["Ctrl+Shift+B"])
        .help("Split the view between the map and the preview. The preview updates as you paint.")
        .disabled_if(preview_menu::no_preview)
        .on_if(|editor| editor.tab().shows_map());
    StopGenerating => command(group::GENERATOR, "Stop generating", |editor| editor.jobs.stop(JobKind::Generator, editor.tab().id))
        .help("Cancel the world that is being generated.")
        .disabled_if(preview_menu::generator_is_idle);
    OpenRecipe => command(group::RECIPE_FILES, "Open a recipe…", asks_for_file(FileDialogKind::Recipe))
        .help("Generate from a .recipe.ron file. Doline reloads the recipe whenever its file is saved.");
    SaveRecipe => command(group::RECIPE_FILES, "Save the recipe as…", preview_menu::save_recipe_as)
        .help("Save the sliders, passes and pinned seeds in a recipe file that you can share.")
        .disabled_if(preview_menu::not_generating);
    RevertRecipe => command(group::RECIPE_FILES, "Revert the recipe", |editor| editor.tab_mut().generator_mut().revert())
        .help("Discard your changes to the recipe since it was opened.")
        .disabled_if(preview_menu::recipe_is_unchanged);

    // The Lab menu.
    Page(page: LabPage) for LabPage::ALL => lab_menu::page(page);
    WorstRun => command(group::LAB_USES, "Replay the worst run", lab_menu::replay_worst_run)
        .help("Of all the runs in the Odds panel, play the one in which the most columns fell.")
        .disabled_if(lab_menu::no_odds);
    AddMilestone => command(group::LAB_USES, "Add a milestone…", clause_edits::add_milestone)
        .help("Add a condition to a timed plan. The odds then show by which turn it is met, and whether it is met before another milestone.")
        .disabled_if(preview_menu::not_timed);
    KeepBaseline => command(group::LAB_USES, "Keep this as A", lab_menu::keep_baseline)
        .help("Remember the current siege as A, so that you can change something and compare the result with it.")
        .disabled_if(preview_menu::plan_is_empty);
    RunSweep => command(group::LAB_USES, "Run the sweep", balancing::start_sweep)
        .help("Work out the odds of the siege plan for every combination of the values in the Sweep panel.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportSweep => command(group::LAB_USES, "Export the sweep…", lab_menu::export_sweep)
        .help("Save the results of the sweep as a report with charts (.html), or as .csv or .json.")
        .disabled_if(lab_menu::no_sweep);
    KeepNumbers => command(group::LAB_USES, "Keep as a mod", ruleset_edits::keep_numbers_as_mod)
        .help("Move the numbers that you changed in the Rules panel into a mod of this map.")
        .disabled_if(lab_menu::no_settings);
    AdviseSelection => command(group::LAB_USES, "Advise on the selection", lab_menu::advise_on_selection)
        .help("Find the changes that would best protect the selected columns from collapse.")
        .disabled_if(select_menu::nothing_selected);
    PinResult => command(group::PINNING, "Pin this result", pinning::start_pinning_result)
        .help("Add the result of this run to the siege plan as expectations, which “doline test” checks.")
        .disabled_if(preview_menu::plan_is_empty);
    PinOdds => command(group::PINNING, "Pin the odds", pinning::pin_odds)
        .help("Add expectations to the siege plan that each average in the Odds panel stays within four standard errors of its value now.")
        .disabled_if(lab_menu::odds_are_unfinished);
    PinWaysIn => command(group::PINNING, "Pin the ways in", pinning::pin_ways_in)
        .help("Add expectations to the siege plan that the ways in that are open now stay open, and that the others stay shut.")
        .disabled_if(lab_menu::no_final_ways_in);

    // The Help menu.
    Manual => command(group::HELP, "Manual", help_menu::open_manual)
        .help("Open the manual at its first page, beside your work.");
    HelpOnThis => command(group::HELP, "Help on this…", help_menu::help_in_context).keys(&["F1"])
        .help("Open the manual at the section about the open dialog, or about the panel, tool or workspace that you point at.");
    SearchCommands => command(group::HELP, "Search the commands…", opens(Dialog::CommandSearch { search: String::new(), row: 0 }))
        .keys(&["Ctrl+Shift+P"])
        .help("Find and run any command by typing a part of its name.");
    Keys => command(group::HELP, "Keys and gestures", opens(Dialog::Keys)).keys(&["Ctrl+K"])
        .help("List every keyboard shortcut and mouse gesture, and change the shortcuts.");
    Glossary => command(group::HELP, "Glossary", opens(Dialog::Glossary))
        .help("Explain the terms that have a dotted line under them in the window.");
    Tour => command(group::HELP, "Take the tour", tour::begin_tour)
        .help("Start a guided tour, in which you paint a cave and collapse it. It takes about a minute.");
    Welcome => command(group::HELP, "Welcome and examples", opens(Dialog::Welcome))
        .help("Show the welcome screen, with the example maps and your recent files.");
}

impl Command {
    pub fn label(self) -> &'static str {
        self.info().label
    }

    /// What the command does, for its tooltip and the manual.
    pub fn help(self) -> &'static str {
        self.info().help
    }

    /// Whether holding the command's key repeats it.
    pub fn repeats(self) -> bool {
        self.info().repeats
    }

    /// Whether the gesture must be ended before the command runs.
    pub(super) fn ends_gesture(self, editor: &Editor) -> bool {
        match self.info().gesture {
            GestureRule::Ends => true,
            GestureRule::Continues => false,
            GestureRule::ContinuesIfUnderWay => !editor.tools.is_busy(),
        }
    }

    /// Runs the command, or says in the status bar why it cannot run.
    pub(super) fn run(self, editor: &mut Editor) {
        let info = self.info();
        match (info.disabled_reason)(editor) {
            None => {
                editor.notice = None;
                (info.run)(editor);
            }
            Some(_) if info.is_silent_when_disabled => {}
            Some(reason) => editor.tell(reason),
        }
    }
}

impl Editor {
    /// Why `command` cannot run now, if it cannot.
    pub fn disabled_reason(&self, command: Command) -> Option<&'static str> {
        (command.info().disabled_reason)(self)
    }

    /// The command that a key for `command` runs now. The keys that scroll move the objects that the object tool holds.
    pub fn command_in_context(&self, command: Command) -> Command {
        if let Command::Scroll(right, down) = command
            && self.tools.tool() == Tool::Objects
            && !self.tools.is_busy()
            && self.tab().shows_map()
            && object_commands::means_objects(self)
        {
            return Command::Nudge(right, down);
        }
        command
    }

    /// Whether a command that switches or chooses something is in force. Other commands give `None`.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        command.info().is_on.map(|is_on| is_on(self))
    }
}

/// The function of a command that only opens a dialog.
fn opens(dialog: Dialog) -> impl Fn(&mut Editor) {
    move |editor| editor.dialogs.push(dialog.clone())
}

/// The function of a command that only asks for a file.
fn asks_for_file(kind: FileDialogKind) -> impl Fn(&mut Editor) {
    move |editor| file_dialogs::ask_for_file(editor, kind)
}
