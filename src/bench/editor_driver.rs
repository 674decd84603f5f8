//! Driving the editor from a benchmark, with its window or without.

use std::path::Path;

use crate::editor::{Command, Editor, FileRequest, HeldKeys, LoadedMap, PointerEvent, ToolRequest};
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::Rules;

/// The editor's window, with the map at this path open.
pub fn app(creation: &eframe::CreationContext<'_>, map: &Path) -> Option<impl eframe::App + use<>> {
    let rules = Rules::load(&[]).ok()?;
    let loaded = LoadedMap::read(map, &crate::exchange::Opener::new(&rules)).ok()?;
    Some(crate::ui::App::new(creation, rules, None, Some(Ok(loaded))))
}

/// The editor without its window. Each call returns once its work is in the map.
pub struct HeadlessEditor(Editor);

/// The editor's map at one moment, to be compared with a later one.
pub struct Snapshot(Map);

impl HeadlessEditor {
    pub fn open(map: &Path) -> Option<Self> {
        let rules = Rules::load(&[]).ok()?;
        let loaded = LoadedMap::read(map, &crate::exchange::Opener::new(&rules)).ok()?;
        let mut editor = Editor::new(rules, None, std::sync::Arc::new(|| {}));
        editor.send(FileRequest::ShowLoaded(Box::new(Ok(loaded))));
        editor.run_requests();
        Some(Self(editor))
    }

    /// Runs the command that has this label.
    pub fn command(&mut self, label: &str) {
        let item = Command::menu_items().find(|item| item.label == label).expect("no such command");
        self.0.send(item.command);
        self.finish();
    }

    pub fn drag(&mut self, from: [u32; 2], to: [u32; 2]) {
        let [from, to] = [from, to].map(|[column, row]| self.map().grid().hex((column, row).into()));
        for event in
            [PointerEvent::Press(from, HeldKeys::default()), PointerEvent::Drag(to), PointerEvent::Release]
        {
            self.0.send(ToolRequest::Pointer(event));
        }
        self.finish();
    }

    /// Runs the requests that have been sent, and waits until the gesture's result is in the map.
    fn finish(&mut self) {
        self.0.send(Command::Finish);
        self.0.run_requests();
        while self.0.has_waiting_requests() {
            std::thread::yield_now();
            self.0.run_requests();
        }
    }

    pub fn click(&mut self, at: [u32; 2]) {
        self.drag(at, at);
    }

    fn map(&self) -> &Map {
        self.0.tab().document.map()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.map().clone())
    }

    /// Counts the hexes, over all layers, that differ from the snapshot.
    pub fn hexes_changed_since(&self, Snapshot(other): &Snapshot) -> usize {
        let changes =
            self.map().changed_chunks(other).into_iter().flatten().filter(|change| change.layer.is_some());
        changes.map(|change| self.map().changed_hexes(other, change).count()).sum()
    }

    pub fn undo_steps(&self) -> usize {
        self.0.tab().document.history().position().0
    }

    /// A hex of the largest deep sea on the surface of a world that was made under the built-in rules.
    pub fn largest_sea(&self) -> Option<[u32; 2]> {
        let is_sea = |at| self.map().hex(LayerIndex::TOP, at).content[Plane::Terrain] == "deep_ocean";
        let at = crate::survey::areas(self.map().grid(), is_sea).max_by_key(Vec::len)?[0];
        Some([at.column, at.row])
    }
}
