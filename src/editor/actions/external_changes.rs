//! Noticing that the file of an open map, a mod or a recipe has been changed by something else.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::editor::Editor;
use crate::editor::focus::TabId;
use crate::editor::jobs::Wake;
use crate::file::Fingerprint;

const POLL_INTERVAL: Duration = Duration::from_millis(700);

#[derive(Default)]
struct Watched {
    /// Each with the state that the editor last saw it in.
    files: Mutex<Vec<(PathBuf, Option<Fingerprint>)>>,
    changed: AtomicBool,
}

/// Polls on a thread of its own, so that an idle window draws nothing. Polling also works on shared folders.
pub(crate) struct Watcher(Arc<Watched>);

impl Watcher {
    pub fn new(wake: Wake) -> Self {
        let shared = Arc::new(Watched::default());
        let weak = Arc::downgrade(&shared);
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(watched) = weak.upgrade() {
                let files = watched.files.lock().map(|files| files.clone()).unwrap_or_default();
                if files.iter().any(|(path, seen)| Fingerprint::of(path) != *seen) {
                    watched.changed.store(true, Ordering::Relaxed);
                    wake();
                }
                drop(watched);
                std::thread::sleep(POLL_INTERVAL);
            }
        });
        Self(shared)
    }
}

impl Editor {
    pub fn watch_files(&mut self) {
        // Our own write changes the file too, so a look waits until that has been taken in.
        if self.tasks.is_empty() && self.watcher.0.changed.swap(false, Ordering::Relaxed) {
            self.look_at_files();
        }
        if let Ok(mut files) = self.watcher.0.files.lock() {
            let maps =
                self.tabs.iter().filter_map(|tab| Some((tab.document.path.clone()?, tab.seen_on_disk)));
            let recipes = self.tabs.iter().filter_map(|tab| tab.generator.as_ref()?.source.file.clone());
            *files =
                maps.chain(recipes).chain(self.rulesets.iter().flat_map(|it| it.files.clone())).collect();
        }
    }

    /// An unchanged map is read again. A changed one asks.
    pub fn look_at_files(&mut self) {
        let mods_changed = self.look_at_mods();
        self.look_at_recipes(mods_changed);
        for index in 0..self.tabs.len() {
            let tab = &mut self.tabs[index];
            let Some(now) = tab.document.path.as_deref().map(Fingerprint::of) else { continue };
            if std::mem::replace(&mut tab.seen_on_disk, now) == now {
                continue;
            }
            let (id, name, differs) = (tab.id, tab.document.name(), now != tab.document.on_disk);
            tab.conflicts = differs && now.is_some() && tab.document.is_modified();
            if differs && now.is_none() {
                tab.document.mark_unsaved();
                self.warn(format!("The file of {name} is gone from the disk; Save writes it again"));
            } else if differs && !tab.conflicts {
                self.reload(id, false);
            }
        }
    }

    /// The next save still asks before it replaces the other version.
    pub fn keep_own_version(&mut self, tab: TabId) {
        self.index_of(tab).into_iter().for_each(|index| self.tabs[index].conflicts = false);
    }
}
