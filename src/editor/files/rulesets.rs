//! The ruleset of each open map, kept in step with the mods that the map names and with their files.
//!
//! While a mod cannot be read, the last ruleset that could be read stays in use. Changing a map's rules is no edit:
//! its hexes stay as they are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::watcher::SeenFile;
use crate::editor::tabs::Tabs;
use crate::error::Error;
use crate::exchange::mods::{marked_if_incomplete, paths_to_apply};
use crate::file::Fingerprint;
use crate::map::Map;
use crate::rules::Rules;

/// The rules for all the maps that name one list of mods.
struct Ruleset {
    /// The mods that those maps name. The mods of the command line are applied after them.
    named: Vec<PathBuf>,
    rules: Arc<Rules>,
    /// Every file that was read or looked for.
    files: Vec<SeenFile>,
    error: Option<Error>,
}

fn as_seen_now(path: &Path) -> SeenFile {
    (path.to_owned(), Fingerprint::of(path))
}

impl Ruleset {
    fn new(named: Vec<PathBuf>, rules: Arc<Rules>) -> Self {
        let files = rules.files().iter().map(|path| as_seen_now(path)).collect();
        Self { named, rules, files, error: None }
    }

    fn load(&mut self, general_mods: &[PathBuf]) {
        let mut paths = paths_to_apply(&self.named, general_mods);
        // A mod that was in use and has gone must give an error, although one that was never there does not.
        let in_use = self.rules.mod_paths().into_iter();
        paths.extend(in_use.filter(|path| self.named.contains(path) && !path.is_file()));
        self.files = self.named.iter().map(|path| as_seen_now(path)).collect();
        match Rules::load_noting_files(&paths, &mut |path| self.files.push(as_seen_now(path))) {
            Ok(rules) => {
                self.rules = marked_if_incomplete(&self.named, rules);
                self.error = None;
            }
            Err(error) => self.error = Some(error),
        }
    }

    fn changed_file(&self) -> Option<PathBuf> {
        self.files.iter().find(|(path, seen)| Fingerprint::of(path) != *seen).map(|(path, _)| path.clone())
    }
}

/// A ruleset was read again because `file` had changed.
pub(crate) struct RulesReload {
    pub file: PathBuf,
    /// `None` if the mods could not be read.
    pub warnings: Option<Vec<String>>,
}

pub(crate) struct Rulesets {
    /// The ruleset for the maps that name no mod.
    general: Ruleset,
    with_mods: Vec<Ruleset>,
}

impl Rulesets {
    pub fn new(general: Arc<Rules>) -> Self {
        Self { general: Ruleset::new(Vec::new(), general), with_mods: Vec::new() }
    }

    pub fn general(&self) -> &Arc<Rules> {
        &self.general.rules
    }

    fn all(&self) -> impl Iterator<Item = &Ruleset> {
        std::iter::once(&self.general).chain(&self.with_mods)
    }

    fn find(&self, map: &Map) -> Option<&Ruleset> {
        self.all().find(|ruleset| ruleset.named == map.metadata().mods)
    }

    /// The newest rules for a map, which the map itself may not have been given yet.
    pub fn rules_for<'a>(&'a self, map: &'a Map) -> &'a Arc<Rules> {
        self.find(map).map_or(map.rules(), |ruleset| &ruleset.rules)
    }

    pub fn error_for(&self, map: &Map) -> Option<&Error> {
        self.find(map)?.error.as_ref()
    }

    pub fn files(&self) -> impl Iterator<Item = &SeenFile> {
        self.all().flat_map(|ruleset| &ruleset.files)
    }

    /// Loads each list of mods that a map has begun to name, and forgets those that no map names. Returns the
    /// warnings of the last one that it loaded.
    pub fn load_named_by(&mut self, tabs: &Tabs) -> Vec<String> {
        let maps = || tabs.all().iter().map(|tab| tab.document.map());
        self.with_mods.retain(|ruleset| maps().any(|map| map.metadata().mods == ruleset.named));
        let mut warnings = Vec::new();
        for map in maps() {
            if self.find(map).is_none() {
                let mut ruleset = Ruleset::new(map.metadata().mods.clone(), Arc::clone(map.rules()));
                ruleset.load(&self.general.rules.mod_paths());
                warnings = ruleset.rules.warnings();
                self.with_mods.push(ruleset);
            }
        }
        warnings
    }

    /// Loads each ruleset again whose files have changed, and describes the last of them.
    pub fn reload_changed(&mut self) -> Option<RulesReload> {
        let general_mods = self.general.rules.mod_paths();
        let mut reload = None;
        for ruleset in std::iter::once(&mut self.general).chain(&mut self.with_mods) {
            if let Some(file) = ruleset.changed_file() {
                ruleset.load(&general_mods);
                reload = Some(RulesReload {
                    file,
                    warnings: ruleset.error.is_none().then(|| ruleset.rules.warnings()),
                });
            }
        }
        reload
    }

    pub fn has_newer_rules_for(&self, tabs: &Tabs) -> bool {
        tabs.all()
            .iter()
            .map(|tab| tab.document.map())
            .any(|map| !Arc::ptr_eq(map.rules(), self.rules_for(map)))
    }

    pub fn apply_to(&self, tabs: &mut Tabs) {
        for tab in tabs.all_mut() {
            let rules = Arc::clone(self.rules_for(tab.document.map()));
            if !Arc::ptr_eq(tab.document.map().rules(), &rules) {
                tab.document.set_rules(&rules);
            }
        }
    }
}
