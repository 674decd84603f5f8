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
        .help("Start a blank map, in a tab of its own.");
    Open => command(group::OPENING, "Open…", asks_for_file(FileDialogKind::Open)).keys(&["Ctrl+O"])
        .help("Open a map, a siege plan with its map, or a pack.");
    Save => command(group::SAVING, "Save", |editor| saving::save(editor, editor.tab().id, AfterSaving::KeepOpen)).keys(&["Ctrl+S"])
        .help("Write the map to its file, and the plan too if that has one.");
    SaveAs => command(group::SAVING, "Save as…", file_menu::save_as).keys(&["Ctrl+Shift+S"])
        .help("Write the map to another file, which is its own from then on.");
    SavePlan => command(group::SAVING, "Save the siege plan as…", file_dialogs::ask_for_plan_file)
        .help("Keep the steps, dice, techs and expectations in a file beside the map.")
        .disabled_if(file_menu::no_plan_to_save);
    SaveTicket => command(group::SAVING, "Save for a ticket…", tickets::ask_for_file)
        .help("Put this run, with its plan, map and mods, into one file that opens at this beat.")
        .disabled_if(preview_menu::plan_is_empty);
    Pack => command(group::SAVING, "Pack the map…", packing::ask_to_pack_map)
        .help("Put the map, its plan and its mods into one file to send.");
    PackMod => command(group::SAVING, "Pack a mod…", packing::ask_to_pack_mod)
        .help("Put a mod, with all that it needs and brings, into one file to send.")
        .disabled_if(packing::no_mod_in_use);
    Import => command(group::IMPORT, "Import from Tiled, Freeciv or Wesnoth…", asks_for_file(FileDialogKind::Import))
        .help("Read another program’s map. Its file is never saved over.");
    ImportPicture => command(group::IMPORT, "Import a picture as heights or caves…", asks_for_file(FileDialogKind::Relief))
        .help("Make land or caves from a picture’s light and dark.");
    TileMeanings => command(group::IMPORT, "Change what its tiles mean…", importing::ask_about_tiles)
        .help("Say again what each tile of this Tiled map stands for.")
        .disabled_if(file_menu::no_foreign_tiles);
    Export(extension: &'static str) for file_menu::export_extensions() => file_menu::export(extension);
    ExportRules => command(group::EXPORT, "Export the rules as JSON…", file_menu::export_rules)
        .help("Write the map’s ruleset, with its mods applied, for a game to read.");
    ExportPicture => command(group::EXPORT, "Export a picture…", exporting::set_up_picture)
        .help("Draw one layer, or all, with labels and a legend if you like.");
    ExportFilm => command(group::EXPORT, "Export the siege as a GIF…", file_menu::export_animation)
        .help("Animate this run of the plan, on the layer in view, or in 3D if the preview is.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportLog => command(group::EXPORT, "Export the siege’s log…", file_menu::export_log)
        .help("Write every event of this run, as text or CSV.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportReport => command(group::EXPORT, "Export a siege report…", file_menu::export_report)
        .help("Write one HTML file with pictures, odds, the log, and a ticket that opens at this beat.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportAgain => command(group::EXPORTING_AGAIN, "Export again", file_menu::export_again).keys(&["Ctrl+E"])
        .help("Repeat the last export, to the same file.")
        .disabled_if(file_menu::never_exported);
    ExportOnSave => command(group::EXPORTING_AGAIN, "Export again on every save", file_menu::toggle_export_on_save)
        .help("Keep the exported file in step with the map.")
        .disabled_if(file_menu::never_exported)
        .on_if(file_menu::exports_on_save);
    EngineNames => command(group::EXPORTING_AGAIN, "Export to Tiled with names for engines", file_menu::toggle_engine_names)
        .help("Name Doline’s properties in a Tiled map without the colon that Godot refuses.")
        .on_if(|editor| editor.preferences().export_options.engine_names);
    ExportDefaults => command(group::EXPORTING_AGAIN, "Export with the defaults of fields", file_menu::toggle_defaults)
        .help("Write out each field that has no value of its own, for an engine that reads no mods.")
        .on_if(|editor| editor.preferences().export_options.defaults);
    CompareWithFile => command(group::OTHER_COPIES, "Compare with a file…", asks_for_file(FileDialogKind::CompareWith))
        .help("Colour and list all that differs from another copy.");
    Merge => command(group::OTHER_COPIES, "Merge another copy…", asks_for_file(FileDialogKind::MergeBase))
        .help("Take in the changes that another copy has made since a common one.");
    Reload => command(group::RELOADING, "Reload from the disk", |editor| reloading::reload(editor, editor.tab().id, ReloadCause::UserAsked))
        .keys(&["Ctrl+R"])
        .help("Read the map’s file again. Undo goes back.")
        .disabled_if(file_menu::no_file);
    Restore => command(group::RELOADING, "Restore unsaved work", restoring::restore_recovery_copies)
        .keys(&["Ctrl+Shift+R"])
        .help("Bring back what was unsaved when Doline was stopped.")
        .disabled_if(file_menu::nothing_to_restore);
    Close => command(group::CLOSING, "Close the map", |editor| closing::close(editor, editor.tab().id)).keys(&["Ctrl+W"])
        .help("Close this tab, asking first about unsaved work.");
    Quit => command(group::CLOSING, "Quit", closing::quit).keys(&["Ctrl+Q"])
        .help("Close every map, asking first about unsaved work.");

    // The Edit menu.
    Undo => command(group::HISTORY, "Undo", undo_steps::undo).keys(&["Ctrl+Z"])
        .help("Take back the last change to the map or the plan.")
        .disabled_if(edit_menu::nothing_to_undo)
        .repeats();
    Redo => command(group::HISTORY, "Redo", undo_steps::redo).keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
        .help("Make again what was just undone.")
        .disabled_if(edit_menu::nothing_to_redo)
        .repeats();
    Cut => command(group::CLIPBOARD, "Cut", edit_menu::cut).keys(&["Ctrl+X"])
        .help("Copy the selection or the selected objects, and clear them.")
        .disabled_if(edit_menu::nothing_to_cut);
    Copy => command(group::CLIPBOARD, "Copy", edit_menu::copy).keys(&["Ctrl+C"])
        .help("Copy the selection or the selected objects, for this window or another.")
        .disabled_if(edit_menu::nothing_to_copy);
    Paste => command(group::CLIPBOARD, "Paste", edit_menu::paste).keys(&["Ctrl+V"])
        .help("Take up what was copied as a stamp, to put down with a click.")
        .disabled_if(edit_menu::nothing_to_paste);
    Duplicate => command(group::CLIPBOARD, "Duplicate", object_commands::duplicate).keys(&["Ctrl+D"])
        .help("Make a copy of each selected object. Units join their stacks, and other objects go one hex aside.")
        .disabled_if(object_commands::no_objects_selected);
    Delete => command(group::CLIPBOARD, "Delete", edit_menu::delete).keys(&["Delete", "Backspace"])
        .help("Clear the selection, or remove the selected objects.")
        .disabled_if(edit_menu::nothing_to_delete);
    Find => command(group::FINDING, "Find…", finding::open).keys(&["Ctrl+F"])
        .help("Go to any object, region, label, property or hex.");
    Turn(turning: Turning) for Turning::ALL => edit_menu::turn(turning);
    Nudge(right: i8, down: i8) for [(-1, 0), (1, 0), (0, -1), (0, 1)] => object_commands::nudge(right, down);
    // Ending the gesture comes before every command, and this one does no more.
    Finish => command(group::GESTURE, "Finish the path", |_| {}).keys(&["Enter"])
        .help("Keep the path whose points you have clicked.")
        .disabled_if(edit_menu::no_gesture)
        .silent_when_disabled();
    Cancel => command(group::GESTURE, "Cancel, or let go", edit_menu::cancel).keys(&["Esc"])
        .help("Go back one thing: the gesture, the stamp, the objects, the selection.")
        .disabled_if(edit_menu::nothing_to_cancel)
        .silent_when_disabled()
        .gesture(GestureRule::ContinuesIfUnderWay);

    // The tools lead both the Select menu and the Tools menu.
    Tool(tool: Tool) for Tool::ALL.iter().copied() => tools_menu::tool(tool);

    // The Select menu.
    SelectAll => command(group::SELECTION, "Select all", select_menu::select_all).keys(&["Ctrl+A"])
        .help("Select every column, or with the Select objects tool every object.");
    SelectNone => command(group::SELECTION, "Select nothing", select_menu::select_none).keys(&["Ctrl+Shift+A"])
        .help("Let the tools work everywhere again.")
        .disabled_if(select_menu::no_hex_or_object_selected);
    InvertSelection => command(group::SELECTION, "Invert the selection", select_menu::invert).keys(&["Ctrl+I"])
        .help("Select all that is not selected.");
    ThroughAll => command(group::SELECTION, "Through all layers", |editor| editor.tools.settings.through_all ^= true)
        .keys(&["A"])
        .help("Copy, move and clear whole columns, and not only this layer.")
        .on_if(|editor| editor.tools.settings.through_all);
    SelectAllObjects => command(group::SELECTING_OBJECTS, "All objects", object_commands::select_all)
        .help("Select the objects of this layer, or of all layers.");
    SelectObjectsOfKind => command(group::SELECTING_OBJECTS, "All of the same kind", object_commands::select_same_kind)
        .help("Select those of this layer, or of all layers, that have the kind of a selected one.")
        .disabled_if(object_commands::no_objects_selected);
    SelectObjectsOfOwner => command(group::SELECTING_OBJECTS, "All of the same owner", object_commands::select_same_owner)
        .help("Select those of this layer, or of all layers, that have the owner of a selected one.")
        .disabled_if(object_commands::no_objects_selected);
    SelectObjectsOnHexes => command(group::SELECTING_OBJECTS, "All on the selected hexes", object_commands::select_on_selected_hexes)
        .help("Select what stands inside a lasso or any other selection.")
        .disabled_if(select_menu::nothing_selected);
    KeepStamp => command(group::SELECTION_USES, "Keep as a stamp…", opens(Dialog::Prompt(TextPrompt::StampName, String::new())))
        .help("Add the selection to the Stamps tab, for any map.")
        .disabled_if(select_menu::nothing_selected);
    NameRegion => command(group::SELECTION_USES, "Name as a region…", opens(Dialog::Prompt(TextPrompt::RegionName, String::new())))
        .help("Keep the selection in the map, where a siege plan can aim at it.")
        .disabled_if(select_menu::nothing_selected);
    NewRegion => command(group::SELECTION_USES, "Paint a new region…", opens(Dialog::Prompt(TextPrompt::NewRegionName, String::new())))
        .help("Name a region, and take it in hand for the brush and the other tools.");
    Crop => command(group::SELECTION_USES, "Crop to the selection…", select_menu::crop)
        .help("Cut the map down to the selection, after listing what would be lost.")
        .disabled_if(select_menu::nothing_selected);
    LockHexes => command(group::GENERATOR_LOCKS, "Lock against the generator", generator_locks::lock_selection)
        .help("Make the generator spare the selected hexes of this layer, or of all layers.")
        .disabled_if(select_menu::nothing_selected);
    UnlockHexes => command(group::GENERATOR_LOCKS, "Unlock for the generator", generator_locks::unlock_selection)
        .help("Let the generator change the selected hexes again.")
        .disabled_if(select_menu::nothing_selected);

    // The Tools menu.
    SmallerBrush => command(group::BRUSH_SIZE, "Smaller brush", tools_menu::smaller_brush).keys(&["["])
        .help("Take one hex off the brush’s radius.")
        .repeats()
        .gesture(GestureRule::Continues);
    LargerBrush => command(group::BRUSH_SIZE, "Larger brush", tools_menu::larger_brush).keys(&["]"])
        .help("Add one hex to the brush’s radius.")
        .repeats()
        .gesture(GestureRule::Continues);
    Symmetry(symmetry: Symmetry) for tools_menu::SYMMETRIES => tools_menu::symmetry(symmetry);
    CentreSymmetry => command(group::SYMMETRY, "Centre on the selection or map", |editor| editor.tab_mut().centre_symmetry())
        .help("Move the centre of symmetry to the selection, or with none, back to the map’s.");

    // The View menu.
    Workspace(workspace: Workspace) for Workspace::ALL => view_menu::workspace(workspace);
    NextTab => command(group::WORKSPACES, "Next map", view_menu::next_tab).keys(&["Ctrl+Tab", "Ctrl+PageDown"])
        .help("Bring the next open map to the front.")
        .disabled_if(view_menu::only_one_tab);
    ZoomIn => command(group::ZOOM, "Zoom in", view_menu::zoom_in).keys(&["Plus", "=", "Ctrl+Plus", "Ctrl+="])
        .help("Look closer. The wheel zooms about the pointer.")
        .repeats()
        .gesture(GestureRule::Continues);
    ZoomOut => command(group::ZOOM, "Zoom out", view_menu::zoom_out).keys(&["Minus", "Ctrl+Minus"])
        .help("See more. The wheel zooms about the pointer.")
        .repeats()
        .gesture(GestureRule::Continues);
    ResetZoom => command(group::ZOOM, "Zoom to 100%", |editor| editor.tab_mut().camera.reset_zoom()).keys(&["Ctrl+0"])
        .help("Show hexes at their natural size.");
    Fit => command(group::ZOOM, "Fit the map", |editor| editor.tab_mut().camera.fit()).keys(&["Ctrl+/"])
        .help("Bring all of the map into view.");
    GoToHex => command(group::ZOOM, "Go to a hex…", opens(Dialog::Prompt(TextPrompt::Hex, String::new())))
        .keys(&["Ctrl+Shift+G"])
        .help("Type a column and a row, and look at it.");
    Scroll(right: i8, down: i8) for [(-1, 0), (1, 0), (0, -1), (0, 1)] => view_menu::scroll(right, down);
    Scrolling(scrolling: Scrolling) for Scrolling::ALL => view_menu::scrolling(scrolling);
    Grid => command(group::SHOWING, "Grid", view_menu::toggle(|preferences| &mut preferences.grid)).keys(&["Ctrl+G"])
        .help("Outline every hex.")
        .on_if(|editor| editor.preferences().grid);
    ShowAbove => command(group::SHOWING, "Show the layers above", view_menu::toggle(|preferences| &mut preferences.shows_above))
        .help("Let the sea, the heights and the caves above show through.")
        .on_if(|editor| editor.preferences().shows_above);
    ShowBelow => command(group::SHOWING, "Show the layer below", view_menu::toggle(|preferences| &mut preferences.shows_below))
        .help("Hatch where the layer below is hollow.")
        .on_if(|editor| editor.preferences().shows_below);
    EvenLight => command(group::SHOWING, "Even light", view_menu::toggle(|preferences| &mut preferences.even_light))
        .keys(&["Shift+L"])
        .help("Light every hex alike, for exact work.")
        .on_if(|editor| editor.preferences().even_light);
    ShowRegions => command(group::SHOWING, "Regions", view_menu::toggle(|preferences| &mut preferences.shows_regions))
        .help("Outline and name each region. They always show while one is being painted.")
        .on_if(|editor| editor.preferences().shows_regions);
    SideBySide => command(group::SHOWING, "All layers side by side", |editor| editor.tab_mut().view.side_by_side ^= true)
        .keys(&["Ctrl+B"])
        .help("Show every layer that is not hidden, of the map and of the preview.")
        .on_if(|editor| editor.tab().view.side_by_side);
    View3d => command(group::SHOWING, "3D view", view_3d_menu::toggle).keys(&["Ctrl+T"])
        .help("Show the map and the preview as solids, with all their layers, or flat again.")
        .on_if(|editor| editor.tab().shows_3d());
    Peel => command(group::LOOKING_IN_3D, "Peel to the current layer", |editor| editor.tab_mut().cutaway_mut().peels ^= true)
        .help("Take off the layers above the one that you are on.")
        .disabled_if(view_3d_menu::is_flat)
        .on_if(|editor| editor.tab().cutaway().peels);
    CutOpen => command(group::LOOKING_IN_3D, "Slice the mountain open", |editor| editor.tab_mut().toggle_cut())
        .help("Take away all that is in front of a line. The cross-section tool draws another line.")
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
        .help("Narrow the gap between the layers, until they are one mountain.")
        .disabled_if(view_3d_menu::is_flat);
    ViewPreset(preset: ViewPreset) for ViewPreset::ALL => view_3d_menu::preset(preset);
    Orbit(right: i8, up: i8) for [(-1, 0), (1, 0), (0, 1), (0, -1)] => view_3d_menu::orbit(right, up);
    Trace => command(group::SHOWING, "Trace a picture…", asks_for_file(FileDialogKind::Trace))
        .help("Lay a PNG or a JPEG over the map.");
    StopTracing => command(group::SHOWING, "Stop tracing", view_menu::stop_tracing)
        .help("Take the picture away.")
        .disabled_if(view_menu::not_tracing);
    Overlay(overlay: Option<Overlay>) for view_menu::OVERLAYS => view_menu::overlay(overlay);
    Dock(panel: Panel) for view_menu::docked_panels() => view_menu::panel(panel);
    Minimap => view_menu::panel(Panel::Minimap);
    LeftPanel => view_menu::dock(Side::Left);
    RightPanel => view_menu::dock(Side::Right);
    BottomPanel => view_menu::dock(Side::Bottom);
    ResetLayout => command(group::LAYOUT, "Reset the layout", view_menu::reset_layout)
        .help("Put this workspace’s panels back where they were at first.");
    LightTheme => command(group::INTERFACE, "Light theme", view_menu::toggle(|preferences| &mut preferences.light_theme))
        .help("Dark text on light panels. The map looks the same.")
        .on_if(|editor| editor.preferences().light_theme);
    LargerInterface => command(group::INTERFACE, "Larger interface", view_menu::larger_interface)
        .help("Enlarge all text and controls by a quarter.");
    SmallerInterface => command(group::INTERFACE, "Smaller interface", view_menu::smaller_interface)
        .help("Shrink all text and controls by a quarter.");

    // The Map menu.
    Layer(id: &'static str) for map_menu::layers_with_shortcuts() => map_menu::go_to_layer(id);
    LayerUp => command(group::GOING_TO_LAYERS, "Go up a layer", map_menu::go_up).keys(&["PageUp"])
        .help("Look at that layer, and paint on it.")
        .disabled_if(map_menu::on_top_layer);
    LayerDown => command(group::GOING_TO_LAYERS, "Go down a layer", map_menu::go_down).keys(&["PageDown"])
        .help("Look at that layer, and paint on it.")
        .disabled_if(map_menu::on_lowest_layer);
    HideLayer => command(group::THIS_LAYER, "Hide this layer", map_menu::toggle_hidden)
        .keys(&["Ctrl+H", "Ctrl+Shift+H"])
        .help("Keep it out of sight, and out of reach of the tools.")
        .on_if(|editor| editor.tab().is_hidden(editor.tab().layer()));
    LockLayer => command(group::THIS_LAYER, "Lock this layer", map_menu::toggle_locked).keys(&["Ctrl+L"])
        .help("Keep the tools from changing it.")
        .on_if(|editor| editor.tab().view.locked.contains(editor.tab().layer_id()));
    RemoveLayer => command(group::THIS_LAYER, "Remove this layer", map_edits::remove_layer)
        .help("Take it out of the map, with all that stands on it.")
        .disabled_if(map_menu::on_surface);
    Players => command(group::WHOLE_MAP, "Players…", map_menu::edit_players)
        .help("Add players, and give them colours, factions, techs, teams and stocks.");
    AddObjective => command(group::WHOLE_MAP, "Add an objective…", clause_edits::add_objective)
        .help("Say when a side wins or loses.");
    AddTrigger => command(group::WHOLE_MAP, "Add a trigger…", clause_edits::add_trigger)
        .help("Make something happen when a condition holds: units arrive, a roof falls, a message is shown.");
    Reshape => command(group::WHOLE_MAP, "Resize, shift or wrap…", map_menu::reshape)
        .help("Add or crop at any side, shift all, or join opposite edges.");
    Properties => command(group::WHOLE_MAP, "Name and properties…", map_menu::edit_properties)
        .help("Name and describe the map, and add keys and values of your own.");
    Mods => command(group::MODS, "Mods…", opens(Dialog::Mods))
        .help("List, order and remove the mods that this map names.");
    AddMod => command(group::MODS, "Add a mod…", asks_for_file(FileDialogKind::Mod))
        .help("Change this map’s rules with a .mod.ron or a packed mod, read again on every save.");
    RunScriptFile => command(group::SCRIPTS, "Run a script file…", asks_for_file(FileDialogKind::Script))
        .help("Change the map with a .lua file, in one undo step.");
    RunScriptAgain => command(group::SCRIPTS, "Run the last script again", scripts::run_again).keys(&["Shift+F12"])
        .help("Read its file anew, and run it with the same values.")
        .disabled_if(|editor| editor.tab().scripts.last.is_none().then_some("No script has been run on this map"));

    // The Preview menu.
    Rewind => command(group::PLAYBACK, "Back to the start", |editor| preview_menu::playback(editor).step_to(0)).keys(&["Home"])
        .help("Show the map before the first step.")
        .disabled_if(preview_menu::cannot_go_back);
    StepBack => command(group::PLAYBACK, "Step back", preview_menu::step_back).keys(&[","])
        .help("Go back one shot, action or wave.")
        .disabled_if(preview_menu::cannot_go_back)
        .repeats();
    PlayBackwards => command(group::PLAYBACK, "Play backwards", |editor| preview_menu::playback(editor).play_or_pause(Direction::Backwards))
        .keys(&["Shift+K"])
        .help("Run the siege back towards its start, or pause that.")
        .disabled_if(preview_menu::cannot_play);
    Play => command(group::PLAYBACK, "Play or pause", |editor| preview_menu::playback(editor).play_or_pause(Direction::Forwards))
        .keys(&["K"])
        .help("Run the siege on from here, or hold it still.")
        .disabled_if(preview_menu::cannot_play);
    StepForward => command(group::PLAYBACK, "Step forward", preview_menu::step_forward).keys(&["."])
        .help("Go on one shot, action or wave.")
        .disabled_if(preview_menu::cannot_go_on)
        .repeats();
    SkipToEnd => command(group::PLAYBACK, "Skip to the end", |editor| preview_menu::playback(editor).step_to(usize::MAX))
        .keys(&["End"])
        .help("Show the map after the last step.")
        .disabled_if(preview_menu::cannot_go_on);
    PlaySlower => command(group::PLAYBACK, "Play slower", preview_menu::play_slower).keys(&["Ctrl+,"])
        .help("Go to the next lower speed, down to a tenth.")
        .disabled_if(preview_menu::cannot_play_slower);
    PlayFaster => command(group::PLAYBACK, "Play faster", preview_menu::play_faster).keys(&["Ctrl+."])
        .help("Go to the next higher speed, up to 16 times.")
        .disabled_if(preview_menu::cannot_play_faster);
    ReduceMotion => command(group::PLAYBACK, "Reduce motion", view_menu::toggle(|preferences| &mut preferences.reduces_motion))
        .help("Show a siege one shot, action or wave at a time, with nothing flying or falling.")
        .on_if(|editor| editor.preferences().reduces_motion);
    NewSeed => command(group::PREVIEW_USES, "Roll again", preview_menu::roll_again).keys(&["N"])
        .help("Throw new dice for the siege, the world or the tool.")
        .disabled_if(preview_menu::no_dice)
        .gesture(GestureRule::Continues);
    PreviousTurn => command(group::PLAYBACK, "Back one turn", preview_menu::previous_turn).keys(&["Shift+PageUp"])
        .help("Go to the end of the turn before.")
        .disabled_if(|editor| preview_menu::cannot_go_back(editor).or(preview_menu::not_timed(editor)))
        .repeats();
    NextTurn => command(group::PLAYBACK, "On one turn", preview_menu::next_turn).keys(&["Shift+PageDown"])
        .help("Go to the end of this turn, or of the next.")
        .disabled_if(|editor| preview_menu::cannot_go_on(editor).or(preview_menu::not_timed(editor)))
        .repeats();
    TimedPlan => command(group::PREVIEW_USES, "Play in turns", |editor| giving_orders::set_timed(editor, !editor.tab().document.plan().is_timed()))
        .help("Start a timed plan, in which each unit has its own orders and all act at once.")
        .on_if(|editor| editor.tab().document.plan().is_timed());
    ClearPlan => command(group::PREVIEW_USES, "Clear the plan", preview_menu::clear_plan)
        .help("Remove every step or order, and the expectations about them.")
        .disabled_if(preview_menu::plan_is_empty);
    Apply => command(group::PREVIEW_USES, "Apply to map", preview_menu::apply).keys(&["Ctrl+Enter"])
        .help("Make the map what the preview shows, in one undo step.")
        .disabled_if(preview_menu::nothing_to_apply);
    Gallery => command(group::GENERATOR, "Gallery of seeds", |editor| editor.tab_mut().generator_mut().shows_gallery ^= true)
        .keys(&["J"])
        .help("See 24 seeds of this recipe at once.")
        .disabled_if(preview_menu::not_generating)
        .on_if(preview_menu::shows_gallery);
    Pin => command(group::GENERATOR, "Pin this seed", preview_menu::toggle_pin).keys(&["Shift+J"])
        .help("Keep this seed in the gallery, and in the recipe’s file.")
        .disabled_if(preview_menu::not_generating)
        .on_if(preview_menu::is_seed_pinned);
    Alone => command(group::GENERATOR, "Show the chosen pass or field alone", |editor| editor.tab_mut().generator_mut().shows_part_alone ^= true)
        .help("See what one pass or noise field makes by itself.")
        .disabled_if(preview_menu::no_part_chosen)
        .on_if(preview_menu::shows_part_alone);
    Compare => command(group::GENERATOR, "Show the map beside the preview", |editor| editor.tab_mut().toggle_map_beside_preview())
        .keys(&["Ctrl+Shift+B"])
        .help("Split the view, so that you can paint while the preview follows.")
        .disabled_if(preview_menu::no_preview)
        .on_if(|editor| editor.tab().shows_map());
    StopGenerating => command(group::GENERATOR, "Stop generating", |editor| editor.jobs.stop(JobKind::Generator, editor.tab().id))
        .help("Give up the world that is being made.")
        .disabled_if(preview_menu::generator_is_idle);
    OpenRecipe => command(group::RECIPE_FILES, "Open a recipe…", asks_for_file(FileDialogKind::Recipe))
        .help("Use a .recipe.ron, read again on every save.");
    SaveRecipe => command(group::RECIPE_FILES, "Save the recipe as…", preview_menu::save_recipe_as)
        .help("Keep the sliders, passes and pins in a file that anyone can run.")
        .disabled_if(preview_menu::not_generating);
    RevertRecipe => command(group::RECIPE_FILES, "Revert the recipe", |editor| editor.tab_mut().generator_mut().revert())
        .help("Go back to the recipe as it was opened.")
        .disabled_if(preview_menu::recipe_is_unchanged);

    // The Lab menu.
    Page(page: LabPage) for LabPage::ALL => lab_menu::page(page);
    WorstRun => command(group::LAB_USES, "Replay the worst run", lab_menu::replay_worst_run)
        .help("Play the run of the odds in which the most columns fell.")
        .disabled_if(lab_menu::no_odds);
    AddMilestone => command(group::LAB_USES, "Add a milestone…", clause_edits::add_milestone)
        .help("Have the odds say by which turn a condition holds, and whether it comes before another.")
        .disabled_if(preview_menu::not_timed);
    KeepBaseline => command(group::LAB_USES, "Keep this as A", lab_menu::keep_baseline)
        .help("Remember the siege as it is, to compare your next change with.")
        .disabled_if(preview_menu::plan_is_empty);
    RunSweep => command(group::LAB_USES, "Run the sweep", balancing::start_sweep)
        .help("Give the odds of the plan for every combination of the values on the Sweep page.")
        .disabled_if(preview_menu::plan_is_empty);
    ExportSweep => command(group::LAB_USES, "Export the sweep…", lab_menu::export_sweep)
        .help("Write the sweep as a report with charts (.html), or as a .csv or a .json.")
        .disabled_if(lab_menu::no_sweep);
    KeepNumbers => command(group::LAB_USES, "Keep as a mod", ruleset_edits::keep_numbers_as_mod)
        .help("Make the numbers that are changed on the Rules page a mod of the map.")
        .disabled_if(lab_menu::no_settings);
    AdviseSelection => command(group::LAB_USES, "Advise on the selection", lab_menu::advise_on_selection)
        .help("Find what would best save the selected columns.")
        .disabled_if(select_menu::nothing_selected);
    PinResult => command(group::PINNING, "Pin this result", pinning::start_pinning_result)
        .help("Expect what this run did, from now on.")
        .disabled_if(preview_menu::plan_is_empty);
    PinOdds => command(group::PINNING, "Pin the odds", pinning::pin_odds)
        .help("Expect each mean to stay within four standard errors.")
        .disabled_if(lab_menu::odds_are_unfinished);
    PinWaysIn => command(group::PINNING, "Pin the ways in", pinning::pin_ways_in)
        .help("Expect these ways to stay open, and the others shut.")
        .disabled_if(lab_menu::no_final_ways_in);

    // The Help menu.
    SearchCommands => command(group::HELP, "Search the commands…", opens(Dialog::CommandSearch { search: String::new(), row: 0 }))
        .keys(&["Ctrl+Shift+P"])
        .help("Find any command by a few of its words.");
    Keys => command(group::HELP, "Keys and gestures", opens(Dialog::Keys)).keys(&["F1"])
        .help("See every key, and change any.");
    Glossary => command(group::HELP, "Glossary", opens(Dialog::Glossary))
        .help("Read what each term with a dotted line under it means.");
    Tour => command(group::HELP, "Take the tour", tour::begin_tour)
        .help("Paint a cave and bring it down, in about a minute.");
    Welcome => command(group::HELP, "Welcome and examples", opens(Dialog::Welcome))
        .help("Choose an example, or another way to begin.");
}

impl Command {
    pub fn label(self) -> &'static str {
        self.info().label
    }

    /// One sentence on what the command does, for its tooltip and the manual.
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
