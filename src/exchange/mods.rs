//! The mods that a map names: whole paths while it is open, and paths from its folder in its file.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::map::{Map, Plane};
use crate::rules::{Mod, Rules, full_path};

fn folder_of(file: &Path) -> PathBuf {
    let file = full_path(file);
    file.parent().map_or_else(PathBuf::new, full_path)
}

/// Makes whole the paths that were read from `file`.
fn find_from(file: &Path, named: &mut [PathBuf]) {
    for path in named {
        // Step by step, because a missing file has no canonical path.
        let mut whole = folder_of(file);
        for part in path.components() {
            if part == Component::ParentDir { _ = whole.pop() } else { whole.push(part) }
        }
        *path = full_path(&whole);
    }
}

/// What to apply for a map: those of its own mods that are there, and then the `general` ones.
pub(crate) fn in_order(named: &[PathBuf], general: &[PathBuf]) -> Vec<PathBuf> {
    let own = named.iter().filter(|path| path.is_file());
    own.chain(general.iter().filter(|path| !named.contains(path))).cloned().collect()
}

/// The ruleset for the map in `file`. Where its mods are at fault, that is the `general` one.
pub(super) fn apply(
    file: &Path,
    named: &mut [PathBuf],
    general: &Arc<Rules>,
    fault: &mut Option<Error>,
) -> Arc<Rules> {
    find_from(file, named);
    let all = in_order(named, &general.mod_paths());
    let own =
        (all != general.mod_paths()).then(|| Rules::load(&all).map_err(|error| *fault = Some(error)).ok());
    own.flatten().unwrap_or_else(|| Arc::clone(general))
}

fn ids_in_use(map: &Map) -> BTreeSet<&str> {
    let kinds = (0..map.layers().len()).flat_map(|layer| map.kinds_on(layer));
    let contents = kinds.map(|(kind, _)| &kind.content);
    let players = map.about().players.iter().flat_map(|player| player.techs.iter().chain([&player.faction]));
    (contents.flat_map(|content| Plane::ALL.map(|plane| &content[plane])))
        .chain(map.layers().iter().map(|layer| layer.id()))
        .chain(map.objects.iter().map(|object| &object.kind))
        .chain(players)
        .flat_map(|id| id.members())
        .collect()
}

/// The map as `file` must hold it. It also names each mod of its ruleset that brought something that it uses.
pub(super) fn named_from(file: &Path, map: &Map) -> Map {
    let mut named = map.about().mods.clone();
    let is_nameable = |applied: &&Mod| super::has_ending(&applied.path, Mod::ENDING);
    let others: Vec<_> = map
        .rules()
        .mods
        .iter()
        .filter(is_nameable)
        .filter(|applied| !named.contains(&applied.path))
        .collect();
    if !others.is_empty() {
        let used = ids_in_use(map);
        let needed =
            others.iter().filter(|applied| applied.added.iter().any(|id| used.contains(id.as_str())));
        named.extend(needed.map(|applied| applied.path.clone()));
    }
    let (mut map, folder) = (map.clone(), folder_of(file));
    if !named.is_empty() {
        let relative = |path: PathBuf| pathdiff::diff_paths(&path, &folder).unwrap_or(path);
        map.about_mut().mods = named.into_iter().map(relative).collect();
    }
    map
}
