//! Each open map's ruleset, kept in step with the mods that it names and with their files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::error::Error;
use crate::exchange::mods::{marked_if_incomplete, paths_to_apply};
use crate::file::Fingerprint;
use crate::rules::{Rules, full_path};

pub(crate) struct Ruleset {
    /// The mods that a map names. Those of the command line follow them.
    named: Vec<PathBuf>,
    /// The last that could be loaded.
    rules: Arc<Rules>,
    /// All that was read, or looked for, in the state that it had.
    pub files: Vec<(PathBuf, Option<Fingerprint>)>,
    fault: Option<Error>,
}

impl Ruleset {
    /// For the maps that name no mod.
    pub fn general(rules: &Arc<Rules>) -> Self {
        let files = rules
            .mod_paths()
            .into_iter()
            .chain(rules.pictures.iter().map(|picture| PathBuf::from(&picture.name)));
        let files = files.map(|path| (path.clone(), Fingerprint::of(&path))).collect();
        Self { named: Vec::new(), rules: Arc::clone(rules), files, fault: None }
    }

    fn load(&mut self, general: &[PathBuf]) {
        let mut mods = paths_to_apply(&self.named, general);
        // One that was in use and has gone is a fault like any other.
        mods.extend(
            self.rules.mod_paths().into_iter().filter(|path| self.named.contains(path) && !path.is_file()),
        );
        let mut files: Vec<_> = self.named.iter().map(|path| (path.clone(), Fingerprint::of(path))).collect();
        match Rules::load_noting_files(&mods, &mut |path| {
            files.push((path.to_owned(), Fingerprint::of(path)))
        }) {
            Ok(rules) => (self.rules, self.fault) = (marked_if_incomplete(&self.named, rules), None),
            Err(fault) => self.fault = Some(fault),
        }
        self.files = files;
    }
}

impl Editor {
    /// Why the current map's mods are not in use as they now are on the disk.
    pub fn mod_error(&self) -> Option<&Error> {
        let named = &self.tab().document.map().metadata().mods;
        self.rulesets.iter().find(|ruleset| ruleset.named == *named)?.fault.as_ref()
    }

    /// Those of the command line, which hold for every map.
    pub fn general_mods(&self) -> Vec<PathBuf> {
        self.rules.mod_paths()
    }

    pub fn add_mod(&mut self, path: &Path) {
        let path = full_path(path);
        if let Err(error) = std::fs::metadata(&path) {
            return self.fail("The mod cannot be opened", Error::io(&path, "read the file", &error));
        }
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        if !self.tab().document.map().metadata().mods.contains(&path) {
            self.edit("Add a mod", |map| map.metadata_mut().mods.push(path.clone()));
        }
        self.tell(format!("The map uses {}, which is read again whenever it is saved", path.display()));
    }

    /// Changing a map's rules is no edit: its hexes stay as they are.
    pub fn follow_mods(&mut self) {
        let mut warnings = Vec::new();
        for index in 0..self.tabs.len() {
            let map = self.tabs[index].document.map();
            let known = self.rulesets.iter().position(|ruleset| ruleset.named == map.metadata().mods);
            let ruleset = known.unwrap_or_else(|| {
                let mut ruleset =
                    Ruleset { named: map.metadata().mods.clone(), ..Ruleset::general(map.rules()) };
                ruleset.load(&self.rules.mod_paths());
                warnings = ruleset.rules.warnings();
                self.rulesets.push(ruleset);
                self.rulesets.len() - 1
            });
            if !Arc::ptr_eq(map.rules(), &self.rulesets[ruleset].rules) {
                self.end_gesture();
                self.tabs[index].document.set_rules(&self.rulesets[ruleset].rules);
            }
        }
        if !warnings.is_empty() {
            self.warn(format!("The map's mods are in use, but {}", warnings.join("; ")));
        }
        let is_used = |named: &[PathBuf]| {
            named.is_empty() || self.tabs.iter().any(|tab| tab.document.map().metadata().mods == named)
        };
        self.rulesets.retain(|ruleset| is_used(&ruleset.named));
    }

    /// Says whether any had changed.
    pub fn look_at_mods(&mut self) -> bool {
        let (general, mut news) = (self.general_mods(), None);
        for ruleset in &mut self.rulesets {
            let Some((changed, _)) =
                ruleset.files.iter().find(|(path, seen)| Fingerprint::of(path) != *seen).cloned()
            else {
                continue;
            };
            ruleset.load(&general);
            news = Some((changed, ruleset.fault.is_none().then(|| ruleset.rules.warnings())));
        }
        let Some((changed, warnings)) = news else { return false };
        (self.rules, self.library, self.notice) = (Arc::clone(&self.rulesets[0].rules), None, None);
        self.follow_mods();
        match warnings.as_deref() {
            Some([]) => self.tell(format!("{} was read again", changed.display())),
            Some(warnings) => {
                self.warn(format!("{} was read again, but {}", changed.display(), warnings.join("; ")))
            }
            None => {}
        }
        true
    }
}
