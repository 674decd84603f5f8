//! The ruleset of each open map, kept in step with the mods that the map and its plan name, and with their files.
//!
//! While a mod cannot be read, the last ruleset that could be read stays in use. Changing a map's rules is no edit:
//! its hexes stay as they are.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mod_stamps::ModStamps;
use crate::editor::document::Document;
use crate::editor::seen_file::SeenFile;
use crate::editor::tabs::Tabs;
use crate::error::Error;
use crate::exchange::mods::{marked_if_incomplete, paths_to_apply};
use crate::file::Fingerprint;
use crate::rules::{ModDrafts, RuleSettings, Rules};

/// The rules for all the maps that name one list of mods, and have the same unsaved changes to them.
struct Ruleset {
    /// The mods that those maps name. The mods of the command line are applied after them.
    named: Vec<PathBuf>,
    /// The unsaved mods of those maps.
    drafts: ModDrafts,
    rules: Arc<Rules>,
    /// Every file that was read or looked for.
    files: Vec<SeenFile>,
    error: Option<Error>,
    /// The mods' stamps are parsed when they are first wanted.
    stamps: OnceCell<Vec<ModStamps>>,
}

fn as_seen_now(path: &Path) -> SeenFile {
    (path.to_owned(), Fingerprint::of(path))
}

impl Ruleset {
    fn new(named: Vec<PathBuf>, drafts: ModDrafts, rules: Arc<Rules>) -> Self {
        let files = rules.files().iter().map(|path| as_seen_now(path)).collect();
        Self { named, drafts, rules, files, error: None, stamps: OnceCell::new() }
    }

    fn is_for(&self, document: &Document) -> bool {
        self.named == document.named_mods() && self.drafts == document.unsaved_mods()
    }

    fn load(&mut self, general_mods: &[PathBuf]) {
        let mut paths = paths_to_apply(&self.named, general_mods, &self.drafts);
        // A mod that was in use and has gone must give an error, although one that was never there does not.
        let in_use = self.rules.mod_paths().into_iter();
        paths.extend(in_use.filter(|path| self.named.contains(path) && !self.drafts.can_read(path)));
        self.files = self.named.iter().map(|path| as_seen_now(path)).collect();
        match Rules::load_noting_files(&paths, &self.drafts, &mut |path| self.files.push(as_seen_now(path))) {
            Ok(rules) => {
                self.rules = marked_if_incomplete(&self.named, rules);
                self.error = None;
                self.stamps.take();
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
    with_settings: Vec<SetRules>,
}

/// The rules that the settings of a plan make of one of the rulesets.
struct SetRules {
    base: Arc<Rules>,
    settings: RuleSettings,
    rules: Arc<Rules>,
}

impl SetRules {
    /// A setting that the rules refuse is left out, and is one of the plan's problems.
    fn new(base: &Arc<Rules>, settings: &RuleSettings) -> Self {
        let mut accepted = settings.clone();
        for (key, _) in base.refused_settings(settings) {
            accepted.remove(&key);
        }
        let rules = base.with_settings(&accepted).unwrap_or_else(|_| Arc::clone(base));
        Self { base: Arc::clone(base), settings: settings.clone(), rules }
    }

    fn is_for(&self, base: &Arc<Rules>, settings: &RuleSettings) -> bool {
        Arc::ptr_eq(&self.base, base) && self.settings == *settings
    }
}

impl Rulesets {
    pub fn new(general: Arc<Rules>) -> Self {
        Self {
            general: Ruleset::new(Vec::new(), ModDrafts::default(), general),
            with_mods: Vec::new(),
            with_settings: Vec::new(),
        }
    }

    pub fn general(&self) -> &Arc<Rules> {
        &self.general.rules
    }

    fn all(&self) -> impl Iterator<Item = &Ruleset> {
        std::iter::once(&self.general).chain(&self.with_mods)
    }

    fn find(&self, document: &Document) -> Option<&Ruleset> {
        self.all().find(|ruleset| ruleset.is_for(document))
    }

    /// The newest rules for a document, which its map may not have been given yet.
    pub fn rules_for<'a>(&'a self, document: &'a Document) -> &'a Arc<Rules> {
        let Some(Ruleset { rules: base, .. }) = self.find(document) else { return document.map().rules() };
        let settings = &document.plan().set;
        if settings.is_empty() {
            return base;
        }
        let found = self.with_settings.iter().find(|set| set.is_for(base, settings));
        found.map_or(document.map().rules(), |set| &set.rules)
    }

    pub fn error_for(&self, document: &Document) -> Option<&Error> {
        self.find(document)?.error.as_ref()
    }

    pub fn stamps_for(&self, document: &Document) -> &[ModStamps] {
        self.find(document)
            .map_or(&[], |ruleset| ruleset.stamps.get_or_init(|| ModStamps::all_of(&ruleset.rules)))
    }

    pub fn files(&self) -> impl Iterator<Item = &SeenFile> {
        self.all().flat_map(|ruleset| &ruleset.files)
    }

    /// Loads each list of mods that a map has begun to name, and forgets those that no map names. Returns the
    /// warnings of the last one that it loaded.
    pub fn load_named_by(&mut self, tabs: &Tabs) -> Vec<String> {
        let documents = || tabs.all().iter().map(|tab| &tab.document);
        self.with_mods.retain(|ruleset| documents().any(|document| ruleset.is_for(document)));
        let mut warnings = Vec::new();
        for document in documents() {
            if self.find(document).is_none() {
                let rules = Arc::clone(document.map().rules().without_settings());
                let mut ruleset = Ruleset::new(document.named_mods(), document.unsaved_mods(), rules);
                ruleset.load(&self.general.rules.mod_paths());
                warnings = ruleset.rules.warnings();
                self.with_mods.push(ruleset);
            }
        }
        self.apply_settings(tabs);
        warnings
    }

    /// Makes the rules for each plan that sets numbers, and forgets those of settings that no plan has any more.
    fn apply_settings(&mut self, tabs: &Tabs) {
        let mut old = std::mem::take(&mut self.with_settings);
        for document in
            tabs.all().iter().map(|tab| &tab.document).filter(|document| !document.plan().set.is_empty())
        {
            let Some(base) = self.find(document).map(|ruleset| Arc::clone(&ruleset.rules)) else { continue };
            let is_wanted = |set: &SetRules| set.is_for(&base, &document.plan().set);
            if !self.with_settings.iter().any(is_wanted) {
                let kept = old.iter().position(is_wanted).map(|index| old.swap_remove(index));
                self.with_settings.push(kept.unwrap_or_else(|| SetRules::new(&base, &document.plan().set)));
            }
        }
    }

    /// Takes the rules that an edit of one of the document's mods has given, so that they are not loaded once more.
    pub fn adopt(&mut self, document: &Document, rules: Arc<Rules>) {
        let (named, drafts) = (document.named_mods(), document.unsaved_mods());
        // An edit may have made a mod the same as its file again, which must then be read in place of the draft.
        if self.find(document).is_none() && rules.drafts == drafts {
            let mut ruleset = Ruleset::new(named.clone(), drafts, marked_if_incomplete(&named, rules));
            ruleset.files.extend(named.iter().map(|path| as_seen_now(path)));
            self.with_mods.push(ruleset);
        }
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
        tabs.all().iter().any(|tab| !Arc::ptr_eq(tab.document.map().rules(), self.rules_for(&tab.document)))
    }

    pub fn apply_to(&self, tabs: &mut Tabs) {
        for tab in tabs.all_mut() {
            let rules = Arc::clone(self.rules_for(&tab.document));
            if !Arc::ptr_eq(tab.document.map().rules(), &rules) {
                tab.document.set_rules(&rules);
            }
        }
    }
}
