//! Checks that the imports in `src` follow the floors of docs/architecture.md, and that no folder has a cycle.
//!
//! The checks read the source as text. The check for cycles sees only `use` declarations that start a line, and leaves
//! out modules of tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::project;

/// The top-level modules from the bottom floor up. A module may use only those on lower floors.
const FLOORS: [&[&str]; 12] = [
    &["error", "id", "colour", "dice", "value"],
    &["text", "progress", "grid"],
    &["rules", "logging"],
    &["map"],
    &["survey", "art", "file"],
    &["siege", "script"],
    &["generate", "solid"],
    &["exchange"],
    &["sweep"],
    &["editor", "cli", "api"],
    &["ui"],
    &["lib", "main", "bench"],
];

/// The top-level modules that may name the crates of the window.
const WINDOW_MODULES: [&str; 2] = ["ui", "bench"];
const WINDOW_CRATES: [&str; 3] = ["egui::", "eframe::", "wgpu::"];

/// The segments of a Rust path, such as `["map", "layer", "Layer"]`.
type RustPath = Vec<String>;

/// The paths that each module imports, as they are written.
type Imports = BTreeMap<RustPath, Vec<RustPath>>;

/// A module that uses one of its siblings, and that sibling. Both are written like `map/layer`.
type Dependency = (String, String);

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The path from the crate's root of the module that a file holds.
fn module_of(file: &Path) -> RustPath {
    let relative = file.strip_prefix(project("src")).unwrap().with_extension("");
    relative.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

fn floor_of(module: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&module))
}

/// Every name that follows `crate::` anywhere in `text`, alone or in braces.
fn names_after_crate(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in text.split("crate::").skip(1) {
        let end = if rest.starts_with('{') {
            rest.find('}')
        } else {
            rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')
        };
        names.extend(rest[..end.unwrap()].split(['{', ',', ' ']).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn in_the_window_only_the_app_holds_the_editor() {
    for file in rust_files(&project("src/ui")) {
        let module = module_of(&file);
        let text = std::fs::read_to_string(&file).unwrap();
        let names_editor = text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "Editor");
        if !module.contains(&"tests".to_owned()) {
            assert_eq!(names_editor, module == ["ui", "app"], "{}", file.display());
        }
    }
}

#[test]
fn modules_use_only_lower_floors_and_only_the_ui_uses_egui() {
    for file in rust_files(&project("src")) {
        let module = module_of(&file).remove(0);
        let own_floor = floor_of(&module).unwrap_or_else(|| panic!("{module} is on no floor"));
        let text = std::fs::read_to_string(&file).unwrap();
        for used in names_after_crate(&text) {
            let is_lower = floor_of(used).is_some_and(|floor| floor < own_floor);
            assert!(used == module || is_lower, "{} uses {used}", file.display());
        }
        if !WINDOW_MODULES.contains(&module.as_str()) {
            for name in WINDOW_CRATES {
                assert!(!text.contains(name), "{} uses {name}", file.display());
            }
        }
    }
}

/// The paths of one `use` declaration with its braces expanded, so that `a::{b, c}` gives `a::b` and `a::c`.
fn expand_braces(declaration: &str) -> Vec<RustPath> {
    const SEPARATORS: [char; 4] = [':', '{', '}', ','];
    let mut paths = Vec::new();
    // Each open brace has the path that stands before it.
    let mut prefixes = vec![RustPath::new()];
    let mut path = RustPath::new();
    for piece in format!("{declaration},").split_inclusive(SEPARATORS) {
        // Only the first word counts, which leaves out an `as` and the name after it.
        if let Some(segment) = piece.trim_end_matches(SEPARATORS).split_whitespace().next() {
            path.push(segment.to_owned());
        }
        if piece.ends_with('{') {
            prefixes.push(path.clone());
        } else if piece.ends_with([',', '}']) {
            if Some(&path) != prefixes.last() {
                paths.push(path);
            }
            if piece.ends_with('}') {
                prefixes.pop();
            }
            path = prefixes.last().unwrap().clone();
        }
    }
    paths
}

fn read_imports() -> Imports {
    let mut imports = Imports::new();
    for file in rust_files(&project("src")) {
        let text = std::fs::read_to_string(&file).unwrap();
        let mut paths = Vec::new();
        for keyword in ["\nuse ", "\npub(crate) use ", "\npub(super) use "] {
            for rest in text.split(keyword).skip(1) {
                paths.extend(expand_braces(rest.split(';').next().unwrap()));
            }
        }
        imports.insert(module_of(&file), paths);
    }
    imports
}

/// The module that defines what `path` names when it is written in `module`, following any re-exports. It is `None` if
/// the path leads to another crate.
fn defining_module(imports: &Imports, module: &RustPath, path: &RustPath) -> Option<RustPath> {
    let mut current = module.clone();
    for (index, segment) in path.iter().enumerate() {
        let mut child = current.clone();
        child.push(segment.clone());
        if segment == "crate" {
            current.clear();
        } else if segment == "super" {
            current.pop();
        } else if imports.contains_key(&child) {
            current = child;
        } else if index == 0 {
            return None;
        } else {
            // The segment is an item, which `current` either defines or imports from somewhere else.
            let is_this_import = |import: &RustPath| current == *module && import == path;
            let re_export = imports
                .get(&current)?
                .iter()
                .find(|import| import.last() == Some(segment) && !is_this_import(import));
            let origin = re_export.and_then(|import| defining_module(imports, &current, import));
            return origin.or(Some(current));
        }
    }
    Some(current)
}

/// Each import, as a dependency between the two siblings in which the importing and the defining module lie. An import
/// between a module and one of its own ancestors gives none.
fn sibling_dependencies(imports: &Imports) -> BTreeSet<Dependency> {
    let mut dependencies = BTreeSet::new();
    for (module, paths) in imports {
        if module.iter().any(|segment| segment == "tests") {
            continue;
        }
        for used in paths.iter().filter_map(|path| defining_module(imports, module, path)) {
            if let Some(depth) = module.iter().zip(&used).position(|(one, other)| one != other) {
                dependencies.insert((module[..=depth].join("/"), used[..=depth].join("/")));
            }
        }
    }
    dependencies
}

/// The dependencies that lie on a cycle, or between two cycles.
fn cyclic_part(mut dependencies: BTreeSet<Dependency>) -> BTreeSet<Dependency> {
    loop {
        let count_before = dependencies.len();
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = dependencies.iter().cloned().unzip();
        // A module that nothing uses, or that uses nothing, is on no cycle.
        dependencies.retain(|(from, to)| used.contains(from) && users.contains(to));
        if dependencies.len() == count_before {
            return dependencies;
        }
    }
}

#[test]
fn imports_run_one_way_within_each_folder_too() {
    let mut dependencies = sibling_dependencies(&read_imports());
    // The painter imports `Scene` in braces and through a re-export, so this shows that both are followed.
    assert!(dependencies.contains(&("art/cpu_painter".into(), "art/scene".into())));
    let cycles = cyclic_part(dependencies.clone());
    assert!(cycles.is_empty(), "{cycles:#?}");

    // The opposite dependency would make a cycle, and that must be found.
    dependencies.insert(("art/scene".into(), "art/cpu_painter".into()));
    assert!(!cyclic_part(dependencies).is_empty());
}
