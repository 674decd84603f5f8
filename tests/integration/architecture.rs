//! The floors of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::project;

/// From the bottom up. A module may use those of lower floors only.
const FLOORS: [&[&str]; 11] = [
    &["error", "id", "colour", "dice"],
    &["text", "progress", "grid"],
    &["rules", "logging"],
    &["map"],
    &["survey", "art", "file"],
    &["siege"],
    &["generate"],
    &["exchange"],
    &["editor", "cli", "api"],
    &["ui"],
    &["lib", "main", "bench"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|ending| *ending == "rs").map(|_| path.to_owned()).into_iter().collect()
        }
    }
}

#[test]
fn modules_use_only_lower_floors_and_only_the_ui_uses_egui() {
    let floor = |module: &str| FLOORS.iter().position(|floor| floor.contains(&module));
    for path in sources(&project("src")) {
        let module = Path::new(path.strip_prefix(project("src")).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap();
        let own_floor = floor(module).unwrap_or_else(|| panic!("{module} is on no floor"));
        let text = std::fs::read_to_string(&path).unwrap();
        for rest in text.split("crate::").skip(1) {
            let end = if rest.starts_with('{') {
                rest.find('}')
            } else {
                rest.find(|it: char| !it.is_alphanumeric())
            };
            for used in
                rest[..end.unwrap()].split(['{', ',', ' ']).filter(|used| !used.is_empty() && *used != module)
            {
                assert!(floor(used).is_some_and(|floor| floor < own_floor), "{} uses {used}", path.display());
            }
        }
        assert!(
            ["ui", "bench"].contains(&module)
                || !["egui::", "eframe::", "wgpu::"].iter().any(|name| text.contains(name)),
            "{}",
            path.display()
        );
    }
}

/// A module, or an item in one, from the crate's root.
type Name = Vec<String>;

/// The paths of a `use` line, with its braces opened.
fn imports(text: &str) -> Vec<Name> {
    let (mut done, mut prefixes, mut path) = (Vec::new(), vec![Name::new()], Name::new());
    for piece in text.split_inclusive([':', '{', '}', ',']).chain([","]) {
        let word = piece.trim_end_matches([':', '{', '}', ',']).split_whitespace().next();
        path.extend(word.map(String::from));
        if piece.ends_with('{') {
            prefixes.push(path.clone());
        } else if !piece.ends_with(':') && (piece.ends_with([',', '}'])) {
            done.extend((Some(&path) != prefixes.last()).then(|| path.clone()));
            prefixes.truncate(prefixes.len() - usize::from(piece.ends_with('}')));
            path = prefixes[prefixes.len() - 1].clone();
        }
    }
    done
}

/// The module that defines what `path` names in `module`, if it is ours.
fn home(all: &BTreeMap<Name, Vec<Name>>, module: &Name, path: &[String]) -> Option<Name> {
    let mut here = module.clone();
    for (place, word) in path.iter().enumerate() {
        match word.as_str() {
            "crate" => here.clear(),
            "super" => _ = here.pop(),
            _ if all.contains_key(&[&here[..], std::slice::from_ref(word)].concat()) => {
                here.push(word.clone())
            }
            _ if place == 0 => return None,
            _ => {
                let passed_on = all
                    .get(&here)?
                    .iter()
                    .find(|it| it.last() == Some(word) && (&here, &it[..]) != (module, path));
                return passed_on.and_then(|it| home(all, &here, it)).or(Some(here));
            }
        }
    }
    Some(here)
}

#[test]
fn imports_run_one_way_within_each_folder_too() {
    let read = |path: PathBuf| {
        let name = path.strip_prefix(project("src")).unwrap().with_extension("");
        let name =
            Name::from_iter(name.iter().map(|it| it.to_str().unwrap().into()).filter(|it| it != "mod"));
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = ["\nuse ", "\npub(crate) use ", "\npub(super) use "]
            .into_iter()
            .flat_map(|start| text.split(start).skip(1));
        (name, Vec::from_iter(lines.flat_map(|rest| imports(rest.split(';').next().unwrap()))))
    };
    let all = BTreeMap::from_iter(sources(&project("src")).into_iter().map(read));
    let mut uses = BTreeSet::new();
    for (module, paths) in all.iter().filter(|(module, _)| !module.contains(&"tests".into())) {
        for used in paths.iter().filter_map(|path| home(&all, module, path)) {
            let fork = module.iter().zip(&used).position(|(one, other)| one != other);
            uses.extend(fork.map(|fork| [module, &used].map(|name| name[..=fork].join("/"))));
        }
    }
    assert!(uses.contains(&["exchange/tiled/export", "exchange/tiled/model"].map(String::from)));
    // What leads nowhere, or is reached from nowhere, is on no circle.
    for _ in 0..all.len() {
        let [users, used] = [0, 1].map(|end| BTreeSet::from_iter(uses.iter().map(|it| it[end].clone())));
        uses.retain(|[user, other]| users.contains(other) && used.contains(user));
    }
    assert!(uses.is_empty(), "{uses:#?}");
}
