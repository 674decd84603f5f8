//! The floors of docs/architecture.md.

use std::path::{Path, PathBuf};

use crate::support::project;

/// From the bottom up. A module may use those of lower floors only.
const FLOORS: [&[&str]; 11] = [
    &["error", "id", "colour", "dice"],
    &["text", "progress", "grid"],
    &["rules"],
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
