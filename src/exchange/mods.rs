//! Finds, applies and stores the mods that a map names.
//!
//! While a map is open, the paths of its mods are absolute. In its file they are relative to the file's folder. The
//! "general" mods are those that the user applies to every map, for example with `--mod`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::map::{Map, Plane};
use crate::rules::{Mod, ModDrafts, Rules, full_path, relative_path, resolve_mod_path};
use crate::text::{self, PackPart};

fn folder_of(file: &Path) -> PathBuf {
    let file = full_path(file);
    file.parent().map_or_else(PathBuf::new, full_path)
}

/// Makes the paths that were read from `file` absolute.
fn make_absolute(file: &Path, named: &mut [PathBuf]) {
    for path in named {
        *path = resolve_mod_path(file, path);
    }
}

/// Returns the mods to apply to a map, in order: those of its own that exist, and then the `general` ones.
pub(crate) fn paths_to_apply(named: &[PathBuf], general: &[PathBuf], drafts: &ModDrafts) -> Vec<PathBuf> {
    let own = named.iter().filter(|path| drafts.can_read(path));
    own.chain(general.iter().filter(|path| !named.contains(path))).cloned().collect()
}

/// Returns the ruleset of the mods `named`, which must all exist, and then of the `general` ones.
pub(crate) fn load_before(named: &[PathBuf], general: &Arc<Rules>) -> Result<Arc<Rules>> {
    let general_mods = general.mod_paths();
    let mut paths: Vec<_> = named.iter().filter(|path| !general_mods.contains(path)).cloned().collect();
    if paths.is_empty() {
        return Ok(Arc::clone(general));
    }
    paths.extend(general_mods);
    Rules::load(&paths)
}

/// Returns the ruleset for the map in `file`, and makes the paths in `named` absolute. If the map's mods cannot be
/// loaded, it returns the `general` ruleset and puts the reason in `mod_error`.
pub(super) fn apply(
    file: &Path,
    named: &mut [PathBuf],
    general: &Arc<Rules>,
    mod_error: &mut Option<Error>,
) -> Arc<Rules> {
    make_absolute(file, named);
    let paths = paths_to_apply(named, &general.mod_paths(), &general.drafts);
    let mut rules = Arc::clone(general);
    if paths != general.mod_paths() || !general.drafts.0.is_empty() {
        match general.load_others(&paths) {
            Ok(loaded) => rules = loaded,
            Err(error) => *mod_error = Some(error),
        }
    }
    marked_if_incomplete(named, rules)
}

/// Returns `rules`, marked as lacking mods unless they include every mod in `named`.
pub(crate) fn marked_if_incomplete(named: &[PathBuf], rules: Arc<Rules>) -> Arc<Rules> {
    let applied = rules.mod_paths();
    if named.iter().all(|path| applied.contains(path)) { rules } else { marked_incomplete(rules) }
}

pub(super) fn marked_incomplete(mut rules: Arc<Rules>) -> Arc<Rules> {
    Arc::make_mut(&mut rules).lacks_mods = true;
    rules
}

/// Gives `before` the mods of `after` wherever the two maps mean the same mod, so that comparing them does not list
/// it. Two mods are the same if each map spells the same path from its own folder, unless both files are there and
/// differ. So a copy of a map in another folder is still the same map.
pub(crate) fn unify_paths(before: &mut Map, before_file: &Path, after: &Map, after_file: &Path) {
    let spelling = |named: &Path, file: &Path| pathdiff::diff_paths(named, folder_of(file));
    let mut mods = before.metadata().mods.clone();
    for (old, new) in mods.iter_mut().zip(&after.metadata().mods) {
        if old != new && spelling(old, before_file) == spelling(new, after_file) {
            let texts = text_of_mod(old).zip(text_of_mod(new));
            if texts.is_none_or(|(old_text, new_text)| old_text == new_text) {
                old.clone_from(new);
            }
        }
    }
    // `before` may be a copy in a folder from which its mods cannot be found.
    if mods == after.metadata().mods && before.rules().lacks_mods && !after.rules().lacks_mods {
        *before = before.with_rules(after.rules());
    }
    before.metadata_mut().mods = mods;
}

fn text_of_mod(path: &Path) -> Option<String> {
    PackPart::Mod.file_at(path).and_then(|file| text::read_short(&file)).ok()
}

fn ids_in_use(map: &Map) -> BTreeSet<&str> {
    let kinds = map.layer_indices().flat_map(|layer| map.kinds_on(layer));
    let contents = kinds.map(|(kind, _)| &kind.content);
    let players =
        map.metadata().players.iter().flat_map(|player| player.techs.iter().chain([&player.faction]));
    contents
        .flat_map(|content| Plane::ALL.map(|plane| &content[plane]))
        .chain(map.layers().iter().map(|layer| layer.id()))
        .chain(map.objects.iter().map(|object| &object.kind))
        .chain(players)
        .flat_map(|id| id.members())
        .collect()
}

/// Prepares a map for a reader that has only the mods `named`, which may give the layers other defaults.
pub(crate) fn make_defaults_explicit(map: &mut Map, named: &[PathBuf]) {
    if named != map.rules().mod_paths() && !map.rules().lacks_mods {
        map.make_planes_explicit_for(map.rules().load_others(named).ok().as_deref());
    }
}

/// Returns the map as `file` must store it, with relative paths to its mods. The map also comes to name each
/// general mod that added an id that the map uses.
pub(super) fn for_storing_in(file: &Path, map: &Map) -> Map {
    let mut named = map.metadata().mods.clone();
    let rules = map.rules();
    let mut others = rules.mod_paths();
    others.retain(|path| Mod::has_name_of_one(path) && !named.contains(path));
    if !others.is_empty() {
        let mut unexplained = ids_in_use(map);
        for id in rules.mods_with_needs(&named).iter().flat_map(|applied| &applied.added) {
            unexplained.remove(id.as_str());
        }
        for path in others {
            let brought = rules.mods_with_needs(std::slice::from_ref(&path));
            if brought.iter().flat_map(|applied| &applied.added).any(|id| unexplained.contains(id.as_str())) {
                named.push(path);
            }
        }
    }
    let mut map = map.clone();
    make_defaults_explicit(&mut map, &named);
    if !named.is_empty() {
        map.metadata_mut().mods = named.iter().map(|path| relative_path(file, path)).collect();
    }
    map
}
