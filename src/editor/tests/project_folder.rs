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
        let mut editor = at_home(&self.path("home"));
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

pub fn saved_editor(path: &Path) -> Editor {
    let mut editor = editor();
    editor.dab((1, 1));
    editor.run(Command::Save);
    editor.answer(path);
    editor
}

pub fn at_home(home: &Path) -> Editor {
    Editor::new(Rules::built_in(), Some(home.to_owned()), Arc::new(|| ()))
}

pub fn keep_safe(editor: &mut Editor) {
    editor.settle();
    let started = std::time::Instant::now();
    while editor.is_keeping_work_safe() {
        assert!(started.elapsed() < MAX_WAIT, "gave up waiting for the recovery copy after {MAX_WAIT:?}");
        editor.settle();
    }
}
