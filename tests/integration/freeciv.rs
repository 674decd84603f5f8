//! Freeciv's own scenarios, against what its server counted in them.

use std::path::Path;

use crate::support::{Folder, available, project, read_json};

pub const SCENARIOS: &str = "/usr/share/games/freeciv/scenarios";

pub fn have_scenarios() -> bool {
    available(
        "Freeciv's scenarios (Debian's freeciv-data)",
        Path::new(SCENARIOS).join("europe.sav.gz").exists(),
    )
}

#[test]
fn every_scenario_imports_with_the_servers_terrain_and_river_counts() {
    if !have_scenarios() {
        return;
    }
    let (folder, censuses) = (Folder::new(), read_json(&project("tests/cases/freeciv-census.json")));
    for (name, census) in censuses["scenarios"].as_object().unwrap() {
        let info = folder.json(&format!("info {SCENARIOS}/{name}"));
        let counts = &info["layers"][0]["counts"];
        let terrain = census["terrain"].as_object().unwrap().iter();
        let terrain: serde_json::Value =
            terrain.map(|(name, count)| (name.to_lowercase().replace(' ', "_"), count.clone())).collect();
        assert_eq!((&info["width"], &info["height"]), (&census["width"], &census["height"]), "{name}");
        assert_eq!(counts["terrain"], terrain, "{name}");
        assert_eq!(counts["extras"]["river"], census["rivers"], "{name}");
    }
}

#[test]
fn the_tutorial_holds_no_map_and_says_so() {
    if have_scenarios() {
        let message = Folder::new().refusal(&format!("info {SCENARIOS}/tutorial.sav.gz"));
        assert!(message.contains("tutorial.sav.gz") && message.contains("no map"), "{message}");
    }
}
