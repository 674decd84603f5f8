//! What a map means never depends on whether its mod was found when it was saved, converted or merged.
//!
//! The expected hexes come from a small model of the rule for defaults in docs/files.md.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, have_program};

const HEXES: usize = 4;
const STATES: [&str; 4] = ["solid_rock", "raw_cavern", "finished_cavern", "ice_cave"];
const TERRAINS: [&str; 3] = ["cavern", "mushroom_forest", "lava_tube"];
const SURFACES: [&str; 3] = ["plains", "desert", "hills"];
/// The planes of the model: the surface's terrain, and the state and the terrain of the cave layer.
const VALUES: [&[&str]; 3] = [&SURFACES, &STATES, &TERRAINS];

/// A plane as a file holds it: left out, or with a value or "none" for each hex.
type Plane = Option<[Option<&'static str>; HEXES]>;

#[derive(Clone, Debug)]
struct Mod {
    /// `l1`, or a layer that the mod brings.
    layer: &'static str,
    defaults: [&'static str; 3],
}

impl Mod {
    fn text(&self) -> String {
        let [surface, state, terrain] = self.defaults;
        format!(
            r#"(format: 2, states: [(id: "ice_cave", hollow: true, undermined: true)], layers: [
                (id: "surface", terrain: "{surface}"),
                (id: "{}", realm: Underground, depth: 500, state: "{state}", terrain: "{terrain}")])"#,
            self.layer
        )
    }

    fn meaning(&self, planes: &[Plane; 3]) -> [[&'static str; HEXES]; 3] {
        let given = |plane: usize, hex: usize| planes[plane].and_then(|values| values[hex]);
        let state = |hex| given(1, hex).unwrap_or(self.defaults[1]);
        let hollow_default = |hex| if state(hex) == "solid_rock" { "none" } else { self.defaults[2] };
        [
            std::array::from_fn(|hex| given(0, hex).unwrap_or(self.defaults[0])),
            std::array::from_fn(state),
            std::array::from_fn(|hex| given(2, hex).unwrap_or(hollow_default(hex))),
        ]
    }

    fn map_text(&self, planes: &[Plane; 3]) -> String {
        let [surface, state, terrain] =
            [("terrain", planes[0]), ("state", planes[1]), ("terrain", planes[2])].map(|(name, plane)| {
                let Some(values) = plane else { return String::new() };
                let entries = (0..)
                    .zip(values)
                    .map(|(hex, value)| format!(r#""{hex}": "{}","#, value.unwrap_or("none")));
                format!(r#"{name}: (legend: {{{}}}, rows: ["0123"]),"#, entries.collect::<String>())
            });
        format!(
            r#"(format: 2, width: {HEXES}, height: 1, mods: ["../mods/a.mod.ron"],
                layers: [(id: "surface", {surface}), (id: "{}", {state} {terrain})])"#,
            self.layer
        )
    }
}

fn any_mod() -> impl Strategy<Value = Mod> {
    let defaults = VALUES.map(prop::sample::select);
    (prop::sample::select(&["l1", "l1", "grotto"][..]), defaults)
        .prop_map(|(layer, defaults)| Mod { layer, defaults })
}

fn any_planes() -> impl Strategy<Value = [Plane; 3]> {
    VALUES.map(|values| {
        let mixed = prop::array::uniform4(prop::option::weighted(0.8, prop::sample::select(values)));
        let uniform = prop::sample::select(values).prop_map(|value| [Some(value); HEXES]);
        prop::option::of(prop_oneof![mixed, uniform])
    })
}

/// One side's change to one plane of its own hex.
#[derive(Clone, Debug)]
struct Edit {
    plane: usize,
    value: prop::sample::Index,
    /// An editor that has the mod spells out the whole of a plane that it changes. One without it cannot.
    has_mod: bool,
}

fn any_edit() -> impl Strategy<Value = Edit> {
    (0..3_usize, any::<prop::sample::Index>(), any::<bool>()).prop_map(|(plane, value, has_mod)| Edit {
        plane,
        value,
        has_mod,
    })
}

impl Edit {
    fn apply(&self, the_mod: &Mod, mut planes: [Plane; 3], hex: usize) -> [Plane; 3] {
        let spelled_out =
            the_mod.meaning(&planes)[self.plane].map(|value| Some(value).filter(|id| *id != "none"));
        let mut values = if self.has_mod { spelled_out } else { planes[self.plane].unwrap_or_default() };
        values[hex] = Some(VALUES[self.plane][self.value.index(VALUES[self.plane].len())]);
        planes[self.plane] = Some(values);
        planes
    }
}

struct Project<'a>(Folder, &'a Mod);

impl<'a> Project<'a> {
    fn new(the_mod: &'a Mod) -> Self {
        let folder = Folder::new();
        for name in ["game/maps", "game/mods"] {
            std::fs::create_dir_all(folder.path(name)).unwrap();
        }
        Self(folder, the_mod)
    }

    fn set_mod(&self, is_present: bool) {
        if is_present {
            self.0.write("game/mods/a.mod.ron", self.1.text());
        } else {
            let _ = std::fs::remove_file(self.0.path("game/mods/a.mod.ron"));
        }
    }

    /// Has Doline write the planes to `name`.
    fn save(&self, planes: &[Plane; 3], name: &str, has_mod: bool) {
        self.set_mod(has_mod);
        self.0.write("game/maps/typed.ron", self.1.map_text(planes));
        self.0.run(&format!("convert game/maps/typed.ron {name}"));
    }

    /// The hexes of a map as Doline reads them with the mod.
    fn read(&self, name: &str) -> [String; 3] {
        self.set_mod(true);
        self.0.run(&format!("convert {name} out.csv"));
        let layer = self.1.layer;
        ["surface.terrain".into(), format!("{layer}.state"), format!("{layer}.terrain")]
            .map(|plane| self.0.text(&format!("out.{plane}.csv")).trim().into())
    }
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_map_means_the_same_after_a_save_and_a_convert(
        the_mod in any_mod(),
        planes in any_planes(),
        has_mod in any::<[bool; 3]>(),
        extension in prop::sample::select(&["map.ron", "map.ron.gz", "json", "tmx"][..]),
    ) {
        let project = Project::new(&the_mod);
        project.save(&planes, "game/maps/a.map.ron", has_mod[0]);
        project.set_mod(has_mod[1]);
        project.0.run(&format!("convert game/maps/a.map.ron b.{extension}"));
        project.set_mod(has_mod[2]);
        project.0.run(&format!("convert b.{extension} game/c.map.ron"));
        prop_assert_eq!(project.read("game/c.map.ron"), the_mod.meaning(&planes).map(|plane| plane.join(",")));
    }

    #[test]
    fn a_merge_through_git_from_a_subfolder_is_right_or_stops(
        the_mod in any_mod(),
        base in any_planes(),
        edits in [any_edit(), any_edit()],
        has_mod in any::<bool>(),
        has_path in any::<bool>(),
    ) {
        if !have_program("git") {
            return Ok(());
        }
        let project = Project::new(&the_mod);
let name = "game/maps/a.map.ron";
        let driver = format!("\"$DOLINE\" merge %O %A %B -o %A{}", if has_path { " --path %P" } else { "" });
        project.0.shell(&format!(
            "git init -qb main; git config user.name a; git config user.email a@example.org
            git config merge.doline.driver '{driver}'; echo '*.map.ron merge=doline' >.gitattributes"
        ));
        let commit = format!("git add {name}; git commit -q --allow-empty -m change");
        project.save(&base, name, has_mod);
        project.0.shell(&format!("{commit}; git checkout -qb theirs"));
        project.save(&edits[1].apply(&the_mod, base, 1), name, edits[1].has_mod);
        project.0.shell(&format!("{commit}; git checkout -q main"));
        let ours = edits[0].apply(&the_mod, base, 0);
        project.save(&ours, name, edits[0].has_mod);
        project.0.shell(&commit);

        project.set_mod(has_mod);
        let said = project.0.shell("cd game/maps; git merge -qm merge theirs 2>&1 || echo STOPPED");
        let mut expected = the_mod.meaning(&ours);
        if said.contains("STOPPED") {
            prop_assert!(!(has_mod && has_path) && said.contains("nothing was merged"), "{}", said);
            prop_assert_eq!(said.contains("--path %P"), !has_path);
        } else {
            let theirs = the_mod.meaning(&edits[1].apply(&the_mod, base, 1));
            for plane in 0..3 {
                expected[plane][1] = theirs[plane][1];
            }
        }
        prop_assert_eq!(project.read(name), expected.map(|plane| plane.join(",")));
    }
}

#[test]
fn a_default_that_only_the_command_lines_mod_sets_is_spelled_out_and_stays_so() {
    let folder = Folder::new();
    folder.write("a.mod.ron", r#"(format: 2, layers: [(id: "l1", terrain: "mushroom_forest")])"#);
    let map = |terrain: &str| {
        format!(
            r#"(format: 1, width: 1, height: 1, layers: [(id: "surface"), (id: "l1",
            state: (legend: {{".": "raw_cavern"}}, rows: ["."]), terrain: (legend: {{"t": "{terrain}"}}, rows: ["t"]))])"#
        )
    };
    for (terrain, when_saved, when_read) in
        [("mushroom_forest", " --mod a.mod.ron", ""), ("cavern", "", " --mod a.mod.ron")]
    {
        folder.write("a.map.ron", map(terrain));
        folder.run(&format!("convert a.map.ron b.map.ron{when_saved}"));
        let counts = &folder.json(&format!("info b.map.ron{when_read}"))["layers"][1]["counts"]["terrain"];
        assert_eq!(counts[terrain], 1, "{counts}");
    }
}

#[test]
fn maps_differ_in_their_mods_unless_one_is_a_copy_of_the_other() {
    let folder = Folder::new();
    let map = |named: &str| {
        format!(r#"(format: 2, width: 1, height: 1, mods: ["{named}"], layers: [(id: "surface")])"#)
    };
    for name in ["A", "B", "C"] {
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/m.map.ron"), map("x.mod.ron"));
        folder.write(&format!("{name}.map.ron"), map(&format!("{name}/x.mod.ron")));
    }
    for name in ["A", "B"] {
        folder.write(
            &format!("{name}/x.mod.ron"),
            r#"(format: 2, layers: [(id: "surface", terrain: "desert")])"#,
        );
    }
    let (out, _) = folder.outcome("diff A.map.ron B.map.ron", 1);
    assert!(out.contains(r#"mods: ["A/x.mod.ron"] -> ["B/x.mod.ron"]"#), "{out}");
    for pair in [
        "A.map.ron A/m.map.ron",
        "A/m.map.ron B/m.map.ron",
        "A/m.map.ron C/m.map.ron",
        "C/m.map.ron A/m.map.ron",
    ] {
        assert_eq!(folder.run(&format!("diff {pair}")), "");
    }
    folder.write(
        "B/x.mod.ron",
        r#"(format: 2, layers: [(id: "surface", terrain: "desert")], siege: (cascade_chance: 0.1))"#,
    );
    folder.outcome("diff A/m.map.ron B/m.map.ron", 1);
}

#[test]
fn a_merge_that_drops_a_missing_mod_stops_where_the_other_side_relied_on_its_default() {
    let folder = Folder::new();
    let map = |mods: &str, row: &str| {
        format!(
            r##"(format: 2, mods: [{mods}], width: 2, height: 1, layers: [(id: "surface"), (id: "l1",
            state: (legend: {{".": "raw_cavern", "#": "solid_rock"}}, rows: ["{row}"]))])"##
        )
    };
    folder.write("base.map.ron", map(r#""a.mod.ron""#, ".#"));
    folder.write("ours.map.ron", map("", ".#"));
    folder.write("theirs.map.ron", map(r#""a.mod.ron""#, ".."));
    let command = "merge base.map.ron ours.map.ron theirs.map.ron -o out.map.ron";
    assert!(folder.refusal(command).contains("l1 (1, 0)"));

    folder.write("a.mod.ron", r#"(format: 2, layers: [(id: "l1", terrain: "mushroom_forest")])"#);
    folder.run(command);
    let counts = &folder.json("info out.map.ron")["layers"][1]["counts"]["terrain"];
    assert_eq!([&counts["cavern"], &counts["mushroom_forest"]], [1, 1], "{counts}");
}
