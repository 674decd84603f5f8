//! The part of `doline check` that is not about maps: finding the files in folders and packs, and checking mods,
//! recipes, plans, stamps and scripts.
//!
//! Whatever another command would refuse is bad input here too. A file that a mod brings is checked with that mod,
//! and not again by itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::exchange::{Opener, mods};
use crate::file::{FileKind, STAMP_EXTENSION, has_extension, parse_stamp};
use crate::generate::FoundRecipe;
use crate::map::Stamp;
use crate::rules::{Mod, ModFile, Rules, full_mod_path, full_path};
use crate::script::Script;
use crate::siege::PlanFile;
use crate::survey::unknown_ids;
use crate::text::{Manifest, counted, pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Document {
    Mod,
    Recipe,
    Plan,
    Stamp,
    Script,
}

impl Document {
    /// What the file is by its name. A map gives `None`.
    fn of(path: &Path) -> Option<Self> {
        if has_extension(path, STAMP_EXTENSION) {
            return Some(Self::Stamp);
        }
        if has_extension(path, ".lua") || has_extension(path, ".luau") {
            return Some(Self::Script);
        }
        match FileKind::of_name(path)?.1 {
            FileKind::Mod => Some(Self::Mod),
            FileKind::Recipe => Some(Self::Recipe),
            FileKind::Plan => Some(Self::Plan),
            FileKind::Map | FileKind::Mapping | FileKind::Pack | FileKind::Other => None,
        }
    }

    fn id(self) -> &'static str {
        match self {
            Self::Mod => "mod",
            Self::Recipe => "recipe",
            Self::Plan => "plan",
            Self::Stamp => "stamp",
            Self::Script => "script",
        }
    }
}

/// Whether a file that is found in a folder or a pack is checked. Other programs' maps are not.
fn is_checked(path: &Path) -> bool {
    Document::of(path).is_some()
        || [".map.ron", ".map.ron.gz", pack::EXTENSION].iter().any(|extension| has_extension(path, extension))
}

fn files_in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = super::folder_search::files_under(folder, |path| is_checked(path) && path.is_file())?;
    if files.is_empty() {
        return Err(Error::message("the folder holds no map, plan, mod, recipe, stamp, script or pack")
            .in_file(folder));
    }
    Ok(files)
}

fn files_in_pack(path: &Path) -> Result<Vec<PathBuf>> {
    Manifest::read(path)?;
    Ok(pack::open(path)?.keys().map(|name| path.join(name)).filter(|file| is_checked(file)).collect())
}

/// What there is to check.
#[derive(Default)]
pub(super) struct Inputs {
    pub maps: Vec<PathBuf>,
    /// The files that are not maps, with the mods first.
    documents: Vec<(PathBuf, Document)>,
    /// Why a folder or a pack could not be read.
    pub errors: Vec<Error>,
}

impl Inputs {
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            inputs.add(path.clone());
        }
        inputs.documents.sort_by_key(|(_, document)| *document != Document::Mod);
        inputs
    }

    fn add(&mut self, path: PathBuf) {
        let contents = if path.is_dir() {
            files_in_folder(&path)
        } else if pack::is_pack(&path) {
            files_in_pack(&path)
        } else {
            match Document::of(&path) {
                Some(document) => self.documents.push((path, document)),
                None => self.maps.push(path),
            }
            return;
        };
        match contents {
            Ok(files) => {
                for file in files {
                    self.add(file);
                }
            }
            Err(error) => self.errors.push(error),
        }
    }

    /// Checks every file that is not a map.
    pub fn check_documents(&self, opener: &Opener) -> Vec<Report> {
        let mut checker = Checker { opener, maps: &self.maps, reports: Vec::new(), checked: BTreeSet::new() };
        for (path, document) in &self.documents {
            if checker.checked.insert(full_path(path)) {
                checker.check(path, *document);
            }
        }
        checker.reports
    }
}

/// What was found in one file.
pub(super) struct Report {
    path: PathBuf,
    document: Document,
    /// The warnings, or else why the file cannot be used. Each warning begins with its file.
    pub outcome: Result<Vec<String>>,
}

impl Report {
    pub fn as_json(&self) -> Value {
        json!({
            "file": self.path.to_string_lossy(),
            "kind": self.document.id(),
            "error": self.outcome.as_ref().err().map(Error::to_string),
            "warnings": self.outcome.as_deref().unwrap_or_default(),
        })
    }

    pub fn describe(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let Ok(warnings) = &self.outcome else { return Ok(()) };
        for warning in warnings {
            writeln!(out, "warning: {warning}")?;
        }
        writeln!(out, "{}: 0 errors, {}", self.path.display(), counted(warnings.len(), "warning", "warnings"))
    }
}

struct Checker<'a> {
    opener: &'a Opener,
    maps: &'a [PathBuf],
    reports: Vec<Report>,
    /// The full paths of the files that have been checked.
    checked: BTreeSet<PathBuf>,
}

impl Checker<'_> {
    fn check(&mut self, path: &Path, document: Document) {
        let outcome = match document {
            Document::Mod => return self.check_mod(path),
            Document::Recipe => {
                FoundRecipe::read(path).and_then(|recipe| check_recipe(&recipe, &self.opener.rules))
            }
            Document::Plan => super::open_plan(path, self.opener)
                .and_then(|(map, _)| Ok(PlanFile::read(path)?.warnings(&map))),
            Document::Stamp => super::open_with_valid_mods(path, self.opener)
                .and_then(|opened| Stamp::from_map(&opened.map).map_err(Error::new))
                .map(|stamp| stamp_warnings(&stamp, path)),
            Document::Script => Script::read(path).and_then(|script| script.check()).map(|()| Vec::new()),
        };
        self.report(path, document, outcome);
    }

    fn report(&mut self, path: &Path, document: Document, outcome: Result<Vec<String>>) {
        let outcome = outcome.map_err(|error| error.in_file(path));
        self.reports.push(Report { path: path.to_owned(), document, outcome });
    }

    /// The rules to check a mod under: the mods of the command line, followed by this mod. A mod that builds on another
    /// without saying so cannot be loaded alone, and is checked as part of a map in its pack that has both.
    fn rules_with(&self, path: &Path) -> Result<Arc<Rules>> {
        let known_as = full_mod_path(path);
        let mut paths = self.opener.rules.mod_paths();
        if !paths.contains(&known_as) {
            paths.push(path.to_owned());
        }
        Rules::load(&paths).or_else(|error| {
            let in_same_pack =
                |map: &&PathBuf| pack::containing(path).is_some_and(|pack| map.starts_with(pack));
            let maps = self.maps.iter().filter(in_same_pack).filter_map(|map| self.opener.open(map).ok());
            let mut rulesets = maps.map(|opened| Arc::clone(opened.map.rules()));
            rulesets.find(|rules| rules.find_mod(&known_as).is_some()).ok_or(error)
        })
    }

    fn check_mod(&mut self, path: &Path) {
        let rules = match self.rules_with(path) {
            Ok(rules) => rules,
            Err(error) => return self.report(path, Document::Mod, Err(error)),
        };
        let Some(applied) = rules.find_mod(&full_mod_path(path)) else { return };
        self.report(path, Document::Mod, Ok(applied.warnings.clone()));
        for file in &applied.recipes {
            let outcome = FoundRecipe::of_mod(applied, file).and_then(|recipe| check_recipe(&recipe, &rules));
            self.report_mod_file(path, applied, file, Document::Recipe, outcome);
        }
        for file in &applied.stamps {
            let outcome = parse_stamp(&file.text, &rules).map(|stamp| stamp_warnings(&stamp, &file.path));
            self.report_mod_file(path, applied, file, Document::Stamp, outcome);
        }
        for file in &applied.scripts {
            let outcome = Script::of_mod_file(file).and_then(|script| script.check()).map(|()| Vec::new());
            self.report_mod_file(path, applied, file, Document::Script, outcome);
        }
    }

    /// Reports on a file of the mod that the user knows as `mod_path`, under a path that begins in the same way.
    fn report_mod_file(
        &mut self,
        mod_path: &Path,
        applied: &Mod,
        file: &ModFile,
        document: Document,
        outcome: Result<Vec<String>>,
    ) {
        self.checked.insert(full_path(&file.path));
        let within = applied.file.parent().and_then(|folder| file.path.strip_prefix(folder).ok());
        let path = within.map_or(file.path.clone(), |within| mod_path.with_file_name(within));
        self.report(&path, document, outcome);
    }
}

fn check_recipe(found: &FoundRecipe, general: &Arc<Rules>) -> Result<Vec<String>> {
    let rules = mods::load_before(&found.mods_lacking_in(general), general)?;
    for script in found.load(&rules)?.scripts(&rules) {
        script.check().map_err(|error| {
            let beside_recipe = found.path.with_file_name(&script.name);
            let file =
                if crate::text::is_file(&beside_recipe) { Some(beside_recipe) } else { error.file.clone() };
            Error { file, ..error }
        })?;
    }
    Ok(Vec::new())
}

fn stamp_warnings(stamp: &Stamp, path: &Path) -> Vec<String> {
    let unknown: Vec<_> = unknown_ids(stamp.picture().0).into_iter().collect();
    if unknown.is_empty() {
        return Vec::new();
    }
    vec![format!("{}: the ruleset lacks {}", path.display(), unknown.join(", "))]
}
