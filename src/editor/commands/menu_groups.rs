//! The menus and their groups. Each row of the table of commands names one of these groups.

/// Commands that stand together in a menu, between separators or in a submenu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MenuGroup {
    pub menu: MenuTitle,
    /// Groups are listed by this number, from the top.
    pub position: u8,
    pub submenu: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MenuTitle {
    /// Menus are listed by this number, from the left.
    pub position: u8,
    pub text: &'static str,
}

impl MenuTitle {
    const fn group(self, position: u8) -> MenuGroup {
        MenuGroup { menu: self, position, submenu: None }
    }

    const fn submenu(self, position: u8, title: &'static str) -> MenuGroup {
        MenuGroup { menu: self, position, submenu: Some(title) }
    }
}

const FILE_MENU: MenuTitle = MenuTitle { position: 1, text: "File" };
pub(super) const OPENING: MenuGroup = FILE_MENU.group(1);
pub(super) const SAVING: MenuGroup = FILE_MENU.group(2);
pub(super) const IMPORT: MenuGroup = FILE_MENU.submenu(3, "Import");
pub(super) const EXPORT: MenuGroup = FILE_MENU.submenu(4, "Export");
pub(super) const EXPORT_OPTIONS: MenuGroup = FILE_MENU.submenu(5, "Export options");
pub(super) const EXPORTING_AGAIN: MenuGroup = FILE_MENU.group(6);
pub(super) const OTHER_COPIES: MenuGroup = FILE_MENU.group(7);
pub(super) const RELOADING: MenuGroup = FILE_MENU.group(8);
pub(super) const CLOSING: MenuGroup = FILE_MENU.group(9);

const EDIT_MENU: MenuTitle = MenuTitle { position: 2, text: "Edit" };
pub(super) const HISTORY: MenuGroup = EDIT_MENU.group(1);
pub(super) const CLIPBOARD: MenuGroup = EDIT_MENU.group(2);
pub(super) const TURNING: MenuGroup = EDIT_MENU.group(3);
pub(super) const MOVING_OBJECTS: MenuGroup = EDIT_MENU.submenu(4, "Move the objects");
pub(super) const GESTURE: MenuGroup = EDIT_MENU.group(5);
pub(super) const FINDING: MenuGroup = EDIT_MENU.group(6);

const SELECT_MENU: MenuTitle = MenuTitle { position: 3, text: "Select" };
pub(super) const SELECTING_TOOLS: MenuGroup = SELECT_MENU.group(1);
pub(super) const SELECTION: MenuGroup = SELECT_MENU.group(2);
pub(super) const SELECTING_OBJECTS: MenuGroup = SELECT_MENU.submenu(3, "Objects");
pub(super) const SELECTION_USES: MenuGroup = SELECT_MENU.group(4);
pub(super) const GENERATOR_LOCKS: MenuGroup = SELECT_MENU.group(5);

const TOOLS_MENU: MenuTitle = MenuTitle { position: 4, text: "Tools" };
pub(super) const PAINTING_TOOLS: MenuGroup = TOOLS_MENU.group(1);
pub(super) const CAVE_TOOLS: MenuGroup = TOOLS_MENU.group(2);
pub(super) const BRUSH_SIZE: MenuGroup = TOOLS_MENU.group(3);
pub(super) const SYMMETRY: MenuGroup = TOOLS_MENU.submenu(4, "Symmetry");

const VIEW_MENU: MenuTitle = MenuTitle { position: 5, text: "View" };
pub(super) const WORKSPACES: MenuGroup = VIEW_MENU.group(1);
pub(super) const ZOOM: MenuGroup = VIEW_MENU.submenu(2, "Zoom");
pub(super) const SCROLL: MenuGroup = VIEW_MENU.submenu(3, "Scroll");
pub(super) const SHOWING: MenuGroup = VIEW_MENU.group(4);
pub(super) const LOOKING_IN_3D: MenuGroup = VIEW_MENU.submenu(5, "In 3D");
pub(super) const OVERLAY: MenuGroup = VIEW_MENU.submenu(6, "Overlay");
pub(super) const PANELS: MenuGroup = VIEW_MENU.submenu(7, "Panels");
pub(super) const LAYOUT: MenuGroup = VIEW_MENU.submenu(8, "Layout");
pub(super) const INTERFACE: MenuGroup = VIEW_MENU.submenu(9, "Interface");

const MAP_MENU: MenuTitle = MenuTitle { position: 6, text: "Map" };
pub(super) const GOING_TO_LAYERS: MenuGroup = MAP_MENU.group(1);
pub(super) const THIS_LAYER: MenuGroup = MAP_MENU.group(2);
pub(super) const WHOLE_MAP: MenuGroup = MAP_MENU.group(3);
pub(super) const MODS: MenuGroup = MAP_MENU.group(4);
pub(super) const SCRIPTS: MenuGroup = MAP_MENU.submenu(5, "Scripts");

const PREVIEW_MENU: MenuTitle = MenuTitle { position: 7, text: "Preview" };
pub(super) const PLAYBACK: MenuGroup = PREVIEW_MENU.submenu(1, "Playback");
pub(super) const MOTION: MenuGroup = PREVIEW_MENU.group(2);
pub(super) const PREVIEW_USES: MenuGroup = PREVIEW_MENU.group(3);
pub(super) const GENERATOR: MenuGroup = PREVIEW_MENU.group(4);
pub(super) const RECIPE_FILES: MenuGroup = PREVIEW_MENU.group(5);

const LAB_MENU: MenuTitle = MenuTitle { position: 8, text: "Lab" };
pub(super) const LAB_PAGES: MenuGroup = LAB_MENU.group(1);
pub(super) const LAB_USES: MenuGroup = LAB_MENU.group(2);
pub(super) const PINNING: MenuGroup = LAB_MENU.group(3);

const HELP_MENU: MenuTitle = MenuTitle { position: 9, text: "Help" };
pub(super) const HELP: MenuGroup = HELP_MENU.group(1);
