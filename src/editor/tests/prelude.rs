//! The helpers and the names that tests of the editor share.

pub(crate) use std::collections::BTreeSet;
pub(crate) use std::path::Path;
pub(crate) use std::sync::Arc;

pub(crate) use crate::editor::files::file_write::AfterSaving;
pub(crate) use crate::editor::tools::eraser::EraseTarget;
pub(crate) use crate::editor::*;
use crate::file::write_map;
pub(crate) use crate::grid::tests::every_grid;
pub(crate) use crate::grid::{Coord, Grid, Hex, Layout, Symmetry, Wrap};
pub(crate) use crate::id::Id;
pub(crate) use crate::map::standard_layers::{L1, L2, TOP};
pub(crate) use crate::map::{Class, LayerIndex, Map, Object, Plane, Player, Reshape};
pub(crate) use crate::rules::Rules;
pub(crate) use crate::siege::Plan;
pub(crate) use crate::survey::{Overlay, areas, networks};
pub(crate) use crate::text::Syntax;

/// An editor on a blank map, with no dialog open and no folder of its own.
pub fn editor() -> Editor {
    let mut editor = Editor::new(Rules::built_in(), None, Arc::new(|| ()));
    editor.dialogs.clear();
    editor
}

pub const SHIFT: HeldKeys = HeldKeys { shift: true, control: false };

pub fn editor_on_l1(grid: Grid) -> Editor {
    let mut editor = editor();
    editor.new_map(grid);
    editor.select_layer(L1);
    editor
}

pub fn state(id: &str) -> Ink {
    Ink::Value(Plane::State, id.into())
}

pub fn terrain(id: &str) -> Ink {
    Ink::Value(Plane::Terrain, id.into())
}

/// How long a test waits for the editor before it fails. It is generous, since the machine may be loaded.
pub const MAX_WAIT: std::time::Duration = std::time::Duration::from_secs(300);

impl Editor {
    /// Plays frames until all work is done and nothing moves.
    pub fn settle(&mut self) {
        let started = std::time::Instant::now();
        loop {
            self.update(1.0);
            self.refresh();
            if !self.is_working() && !self.is_animating() {
                return;
            }
            assert!(started.elapsed() < MAX_WAIT, "gave up waiting for the editor's jobs after {MAX_WAIT:?}");
            std::thread::sleep(std::time::Duration::from_micros(100));
        }
    }

    pub fn is_keeping_work_safe(&self) -> bool {
        self.files.recovery.as_ref().is_some_and(|recovery| recovery.is_writing())
            || self.files.tab_states.as_ref().is_some_and(|states| states.store.is_writing())
    }

    pub fn map(&self) -> &Map {
        self.tab().document.map()
    }

    pub fn hex(&self, at: (u32, u32)) -> Hex {
        self.map().grid().hex(at.into())
    }

    /// Runs commands that must be enabled, and waits for the jobs of each.
    pub fn run_and_settle(&mut self, commands: &[Command]) {
        for command in commands {
            assert_eq!(self.disabled_reason(*command), None, "{command:?}");
            self.run(*command);
            self.settle();
        }
    }

    pub fn choose_tool_and_ink(&mut self, tool: Tool, ink: Ink) {
        self.choose_ink(ink);
        self.tools.set_tool(tool);
    }

    pub fn drag_holding(&mut self, held: HeldKeys, hexes: &[(u32, u32)]) {
        self.point(PointerEvent::Press(self.hex(hexes[0]), held));
        for at in hexes {
            self.point(PointerEvent::Drag(self.hex(*at)));
        }
        self.point(PointerEvent::Release);
        self.settle();
    }

    pub fn drag(&mut self, hexes: &[(u32, u32)]) {
        self.drag_holding(HeldKeys::default(), hexes);
    }

    pub fn click(&mut self, at: (u32, u32)) {
        self.drag(&[at]);
    }

    /// The hexes of the current layer that have `ink`, as the user sees them.
    pub fn hexes_with(&self, ink: &Ink) -> BTreeSet<Coord> {
        let map = self.tab().document.shown();
        map.grid().coords().filter(|at| ink.is_on(map, self.tab().layer(), *at)).collect()
    }

    pub fn hollows(&self) -> BTreeSet<Coord> {
        self.hexes_with(&state("raw_cavern"))
    }

    pub fn undo_steps(&self) -> usize {
        self.tab().document.history().position().0
    }

    pub fn add_players(&mut self, ids: &[&str]) {
        self.set_players(
            ids.iter()
                .map(|id| Player { id: (*id).into(), faction: "dwarf".into(), ..Player::default() })
                .collect(),
        );
    }

    /// The map as its file would hold it.
    pub fn map_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_map(self.tab().document.map(), Syntax::Ron, &mut bytes).unwrap();
        bytes
    }

    /// Answers the file dialog that is on top with `path`.
    pub fn choose_file(&mut self, path: &Path) {
        let Some(Dialog::ChooseFile { purpose, .. }) = self.dialogs.pop() else {
            panic!("no file was asked for")
        };
        self.file_chosen(purpose, path, false);
        self.settle();
    }

    /// Answers the question about replacing files with yes. Gives each file, and whether it had changed on the disk.
    pub fn agree_to_replace(&mut self) -> Vec<(std::path::PathBuf, bool)> {
        let Some(Dialog::Overwrite { tab, write, files }) = self.dialogs.pop() else { panic!("no question") };
        self.request(FileRequest::Overwrite { tab, write: *write, files: files.clone() });
        self.settle();
        files.into_iter().map(|file| (file.path, file.has_changed)).collect()
    }

    /// Closes the error dialog that is on top, and returns its message.
    pub fn take_failure(&mut self) -> String {
        let Some(Dialog::Failure { error, .. }) = self.dialogs.pop() else { panic!("nothing failed") };
        error.to_string()
    }
}

impl Editor {
    pub fn plan(&self) -> &Plan {
        self.tab().document.plan()
    }

    /// Adds a volley at a hex to the plan, by a click on the siege preview.
    pub fn fire_at(&mut self, at: (u32, u32)) {
        self.run(Command::Workspace(Workspace::Siege));
        self.click_preview(at.into());
        self.settle();
    }

    pub fn openness(&mut self) -> &mut f64 {
        &mut self.generator().spec.recipe.settings.openness
    }

    /// Sets the openness, as a frame of the window does after its slider has been let go.
    pub fn set_openness(&mut self, openness: f64) {
        *self.openness() = openness;
        self.record_recipe_changes(false);
    }

    pub fn notice_text(&self) -> &str {
        &self.notice.as_ref().unwrap().text
    }

    pub fn quit_in_order(mut self) {
        self.run(Command::Quit);
        assert!(self.is_done(), "{:?}", self.dialogs);
        self.shut_down().unwrap();
    }

    pub fn selected(&self) -> BTreeSet<Coord> {
        self.tab().document.selection().iter().collect()
    }

    /// Drags a selecting tool, and returns the number of hexes that are then selected.
    pub fn select_with(&mut self, tool: Tool, held: HeldKeys, hexes: &[(u32, u32)]) -> usize {
        self.run(Command::Tool(tool));
        self.drag_holding(held, hexes);
        self.selected().len()
    }
}

pub fn add_object(editor: &mut Editor, class: Class, kind: &str, layer: &str, at: (u32, u32)) -> Arc<Object> {
    editor.edit("Add", |map| map.add_objects(vec![Object::new(class, kind.into(), layer.into(), at.into())]));
    Arc::clone(editor.map().objects.at(at.into()).iter().find(|object| object.class == class).unwrap())
}

/// An editor on the Ironhold example, in the Paint workspace.
pub fn ironhold() -> Editor {
    let mut editor = editor();
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    editor.run(Command::Workspace(Workspace::Paint));
    editor
}

/// An editor whose L1 has a cave of four bare hexes and one of lava tube in row 2, and a separate cave of two bare hexes.
pub fn editor_with_two_caves() -> Editor {
    let mut editor = editor_on_l1(Grid::default());
    editor.drag(&[(2, 2), (6, 2)]);
    editor.drag(&[(20, 20), (21, 20)]);
    editor.choose_ink(terrain("lava_tube"));
    editor.click((2, 2));
    editor
}
