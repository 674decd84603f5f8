//! The files that the first release wrote, at commit 13be72d, must still give the results that it gave.

use serde_json::{Value, json};

use crate::support::{Folder, read_json};

#[test]
fn its_map_and_its_recipe_save_unchanged_and_the_recipe_gives_the_same_world() {
    let folder = Folder::new().with("tests/frozen");
    folder.run("convert 13be72d.map.ron saved.map.ron");
    folder.run("generate --recipe 13be72d.recipe.ron --seed 7 --size 32x24 -o world.map.ron --save-recipe saved.recipe.ron");
    for (written, frozen) in [
        ("saved.map.ron", "13be72d.map.ron"),
        ("world.map.ron", "13be72d.map.ron"),
        ("saved.recipe.ron", "13be72d.recipe.ron"),
    ] {
        assert!(folder.read(written) == folder.read(frozen), "{written} differs from {frozen}");
    }
}

#[test]
fn its_plan_replays_roll_for_roll() {
    let folder = Folder::new().with("tests/frozen");
    let expected = read_json(&folder.path("13be72d.results.json"));
    let run = folder.json("siege 13be72d.siege.ron -o after.map.ron");
    let events = run["events"].as_array().unwrap().iter().filter(|event| event.get("roll").is_some());
    let rolls = events
        .map(|event| json!({"at": event["at"], "kind": event["kind"], "roll": event["roll"]}))
        .collect::<Value>();
    assert_eq!((&rolls, &run["fallen"]), (&expected["rolls"], &expected["fallen"]));
    assert!(folder.read("after.map.ron") == folder.read("13be72d-after.map.ron"));
    assert_eq!(folder.json("siege 13be72d.siege.ron --runs 500")["fallen"]["mean"], expected["mean_fallen"]);
}
