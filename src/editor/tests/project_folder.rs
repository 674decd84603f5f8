//! Temporary folders for the tests that read and write files, and editors that work in them.

use std::path::PathBuf;

use super::prelude::*;

/// A folder with the example maps, and beside them Doline's own folder.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in crate::exchange::examples::files() {
            std::fs::write(project.path(name.file_name().unwrap().to_str().unwrap()), bytes).unwrap();
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rewrite(&self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old), "{name} lacks {old}");
        std::fs::write(self.path(name), self.text(name).replacen(old, new, 1)).unwrap();
    }

    pub fn editor(&self) -> Editor {
        let mut editor = editor_with_home(&self.path("home"));
        editor.dialogs.clear();
        editor
    }

    pub fn open(&self, name: &str) -> Editor {
        let mut editor = self.editor();
        editor.open(&self.path(name));
        editor.settle();
        editor
    }
}

/// An editor whose map has one stroke, and has been saved at `path`.
pub fn saved_editor(path: &Path) -> Editor {
    let mut editor = editor();
    editor.click((1, 1));
    editor.run(Command::Save);
    editor.choose_file(path);
    editor
}

/// An editor that has `home` as Doline's own folder.
pub fn editor_with_home(home: &Path) -> Editor {
    Editor::new(Rules::built_in(), Some(home.to_owned()), Arc::new(|| ()))
}

/// Waits until the recovery copies and the tab states are on the disk.
pub fn wait_for_autosave(editor: &mut Editor) {
    editor.settle();
    let started = std::time::Instant::now();
    while editor.is_keeping_work_safe() {
        assert!(started.elapsed() < MAX_WAIT, "gave up waiting for the recovery copy after {MAX_WAIT:?}");
        editor.settle();
    }
}
