//! Tickets: one run of a plan as a pack, which replays elsewhere and says nothing of where it was made.

use base64::Engine;
use serde_json::json;

use crate::packs::{contents, send, zipped};
use crate::support::Folder;

fn linked_ticket(report: &str) -> Vec<u8> {
    let link = report.split("octet-stream;base64,").nth(1).unwrap().split('"').next().unwrap();
    base64::prelude::BASE64_STANDARD.decode(link).unwrap()
}

/// The first cave, whose plan also names the mods at these paths.
fn first_cave_with(mods: &str) -> Folder {
    let folder = Folder::new().with("maps");
    let plan =
        folder.text("first-cave.siege.ron").replace("runs: 2000", &format!("runs: 10, mods: [{mods}]"));
    folder.write("a.siege.ron", plan);
    folder
}

#[test]
fn a_ticket_and_the_copy_in_a_report_replay_without_their_sources_and_have_none_of_their_paths() {
    let far = Folder::new().with("maps/mods");
    let full_path = |folder: &Folder, name| folder.path(name).to_string_lossy().replace('\\', "/");
    let frost = full_path(&far, "frostdeep/frostdeep.mod.ron");
    let steep = full_path(&far, "steep.mod.ron");
    let author = first_cave_with(&format!("{frost:?}"));
    far.write("steep.mod.ron", format!("(format: 3, needs: [{frost:?}], siege: (cascade_chance: 0.9))"));
    for (folder, name) in [
        (&author, "a.siege.ron"),
        (&author, "first-cave.map.ron"),
        (&far, "steep.mod.ron"),
        (&far, "frostdeep/frostdeep.recipe.ron"),
    ] {
        let comments = format!("// From {}\n/* See ~/notes. */", full_path(folder, name));
        folder.write(
            name,
            format!("{comments}\n{}", folder.text(name).replacen("format:", "/* ~/notes */ format:", 1)),
        );
    }
    let plan = full_path(&author, "a.siege.ron");
    let played = author.json(&format!(
        "siege {plan} --mod {steep} --seed 4 --run 2 --beat 5 --layer Surface --ticket a.doline --report my-bug.html"
    ));
    assert_eq!(played["ticket"], json!({"beat": 5, "layer": "surface"}));

    let report = author.text("my-bug.html");
    assert!(linked_ticket(&report) == author.read("a.doline"));
    assert!(report.contains("download=\"my_bug.doline\"") && report.contains("doline siege my_bug.doline"));
    let files = contents(&author.read("a.doline"));
    assert!(files.iter().any(|(name, _)| name == "frostdeep/art/rime_berry.png"));
    let [own_name, far_name] =
        [&author, &far].map(|folder| folder.path("").file_name().unwrap().to_string_lossy().into_owned());
    for (name, text) in files.iter().chain([&("the report".into(), report)]) {
        for private in [own_name.as_str(), &far_name, "~/notes"] {
            assert!(!name.contains(private) && !text.contains(private), "{name} has {private}");
        }
    }

    let friend = send(&author, "a.doline");
    drop((author, far));
    assert_eq!(friend.json("siege a.doline"), played);
    assert!(friend.run("siege a.doline").contains(&format!("opens at beat 5 of {}", played["beats"])));
    assert!(friend.json("siege a.doline --seed 5").get("ticket").is_none());
    friend.run("pack a.doline -o again.doline");
    assert_eq!(friend.json("siege again.doline"), played);
}

#[test]
fn a_ticket_takes_any_beat_of_its_run_and_no_other() {
    let folder = Folder::new().with("maps");
    for plan in ["first-cave.siege.ron --rolls always", "karak-vorn.siege.ron --run 7"] {
        let played = folder.json(&format!("siege {plan} --ticket a.doline"));
        assert_eq!(folder.json("siege a.doline"), played);
        assert!(
            contents(&folder.read("a.doline"))
                .iter()
                .any(|(name, text)| name == "pack.ron" && text.contains("format: 1"))
        );

        let last = played["beats"].as_u64().unwrap();
        assert_eq!(played["events"].as_array().unwrap().last().unwrap()["beat"], last);
        let message = folder.refusal(&format!("siege {plan} --ticket b.doline --beat {}", last + 1));
        assert!(message.contains(&format!("has beats 0 to {last}")) && !folder.path("b.doline").exists());
        folder.run(&format!("siege {plan} --ticket a.doline --beat {last}"));
        assert_eq!(folder.json("siege a.doline")["ticket"], json!({"beat": last, "layer": null}));
    }
    for (flags, cause) in [
        ("--beat 1", "--ticket"),
        ("--ticket b.zip", ".doline"),
        ("--ticket b.doline --layer l1", "--beat"),
        ("--ticket b.doline --beat 1 --layer l9", "l9"),
    ] {
        assert!(folder.refusal(&format!("siege first-cave.siege.ron {flags}")).contains(cause), "{flags}");
    }
}

#[test]
fn a_report_says_why_it_has_no_ticket_without_naming_a_path() {
    let folder = first_cave_with(r#""mods/frostdeep/frostdeep.mod.ron", "big.mod.ron""#);
    folder.write("big.mod.ron", r#"(format: 3, scripts: ["big.lua"])"#);
    // Each letter holds six bits that do not compress, so these take 4.5 MiB.
    let mut state = 1_u64;
    let noise = (0..6 << 20).map(|_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        b'0' + (state >> 58) as u8
    });
    folder.write("big.lua", noise.collect::<Vec<_>>());
    let check = |cause: &str| {
        let (_, warnings) = folder.outcome("siege a.siege.ron --report a.html", 0);
        let report = folder.text("a.html");
        assert!(warnings.contains(cause) && report.contains(cause), "{warnings}");
        assert!(["download=", "doline siege", ".mod.ron"].iter().all(|text| !report.contains(text)));
    };
    check("over 4 MiB");
    let map = folder.text("first-cave.map.ron").replacen("width:", "mods: [\"gone.mod.ron\"], width:", 1);
    folder.write("first-cave.map.ron", map);
    check("a mod is missing");
    assert!(folder.refusal("siege a.siege.ron --ticket a.doline").contains("gone.mod.ron"));
}

#[test]
fn the_frozen_ticket_replays_and_one_with_a_layer_that_its_map_lacks_is_refused() {
    let folder = Folder::new().with("tests/frozen");
    let played = folder.json("siege format-2.doline");
    assert_eq!(played["ticket"], json!({"beat": 1, "layer": "l1"}));
    assert_eq!(played["events"], folder.json("siege format-3-kit/kit.siege.ron --rolls always")["events"]);

    let mut files = contents(&folder.read("format-2.doline"));
    for (_, text) in files.iter_mut().filter(|(name, _)| name == "pack.ron") {
        *text = text.replace("l1", "attic");
    }
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    folder.write("a.doline", zipped(&files));
    let message = folder.refusal("siege a.doline");
    assert!(message.contains("pack.ron") && message.contains("attic"), "{message}");
}
