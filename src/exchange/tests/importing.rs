//! Tests the import of other programs' files, both valid and damaged.

use super::*;
use crate::map::standard_layers::{L1, L2, TOP};

fn read(files: &[(&str, &str)]) -> Result<OpenedMap> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    open(&folder.path().join(files[0].0))
}

fn assert_refused(name: &str, valid: &str, damage: &[(&str, &str, usize, &str)]) {
    for (old, new, line, cause) in damage {
        let error =
            read(&[(name, &valid.replacen(old, new, 1))]).err().unwrap_or_else(|| panic!("{new} was taken"));
        assert!(
            error.cause.to_string().contains(cause)
                && error.position.map_or(0, |position| position.line) == *line
                && error.file.is_some(),
            "{new}: {error}"
        );
    }
}

pub(super) const TMX: &str = r#"<map orientation="hexagonal" width="3" height="2" tilewidth="28" tileheight="32" hexsidelength="16" staggeraxis="y" staggerindex="even">
<tileset firstgid="1" name="set"><tile id="0" type="DeepWater"/><tile id="1"><properties><property name="kind" value="cave"/></properties></tile>
<tile id="2"><image source="art/pine_trees_02.png"/></tile></tileset>
<layer name="ground" width="3" height="2"><data encoding="csv">1,2,3,0,4,2147483649</data></layer>
<objectgroup><object name="Camp" x="42" y="40"/><object x="1" y="1"/></objectgroup>
</map>"#;

#[test]
fn foreign_tiles_are_guessed_from_what_they_say_and_a_mapping_corrects_them() {
    let terrains = |map: &Map| {
        map.grid()
            .coords()
            .map(|at| map.hex(TOP, at).content[Plane::Terrain].to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let OpenedMap { map, notes, .. } = read(&[("a.tmx", TMX)]).unwrap();
    assert_eq!(terrains(&map), "deep_ocean hills forest inaccessible plains deep_ocean");
    assert!(map.hex(L1, Coord::new(1, 0)).hollow && map.grid().layout() == Layout::EvenR);
    assert_eq!(
        map.objects.iter().map(|label| (label.name.as_str(), label.at)).collect::<Vec<_>>(),
        [("Camp", Coord::new(1, 1))]
    );
    assert!(notes.iter().any(|note| note.contains("5 tiles was guessed")), "{notes:?}");
    let mapping = r#"(format: 1, tiles: {"set/3": "Desert", "empty": "lake"})"#;
    assert_eq!(
        terrains(&read(&[("a.tmx", TMX), ("a.mapping.ron", mapping)]).unwrap().map),
        "deep_ocean hills forest lake desert deep_ocean"
    );
    let error = read(&[("a.tmx", TMX), ("a.mapping.ron", &mapping.replace("lake", "laek"))])
        .err()
        .unwrap()
        .to_string();
    assert!(error.contains("a.mapping.ron, line 1") && error.contains("nearest is \"lake\""), "{error}");
}

#[test]
fn a_tiled_map_that_will_not_do_is_refused_with_its_cause() {
    let damage = [
        ("hexagonal", "orthogonal", 1, "square"),
        ("hexagonal", "isometric", 1, "isometric"),
        ("hexagonal", "staggered", 1, "isometric"),
        ("width=\"3\"", "width=\"99999\"", 1, "from 1 to 4096"),
        ("y=\"1\"/>", "y=\"1\"><polygon points=\"0,0 1\"/></object>", 5, "pairs of numbers"),
        ("<layer ", "<layer offsetx=\"1e30\" ", 4, "offset is too large"),
        ("firstgid=\"1\"", "firstgid=\"2\"", 4, "in none of the tilesets"),
        ("1,2,3,", "1,2,", 4, "the data has 5 cells, but 3×2 needs 6"),
        ("1,2,3,", "1,2,3,3,", 4, "too many cells"),
        ("1,2,3,", "1,x,3,", 4, "not a tile's number"),
        ("\"csv\">1,2,3,0,4,2147483649", "\"base64\" compression=\"zlib\">eJxjZGBg", 4, "cut short"),
        ("</map>", "", 6, "cut short"),
        ("<map", "<!DOCTYPE map [<!ENTITY a SYSTEM \"other.txt\">]><map", 1, "never expands"),
        ("<objectgroup>", &"<group>".repeat(100_000), 5, "deep"),
    ];
    assert_refused("a.tmx", TMX, &damage);
    let tmj = include_str!("../../../tests/frozen/format-1.tmj");
    assert_refused(
        "a.json",
        tmj,
        &[
            ("hexagonal", "orthogonal", 0, "square"),
            ("1, 2, 0", "1, 2", 0, "2 cells"),
            ("0]}]}", "0", 3, "cut short"),
        ],
    );
}

#[test]
fn an_infinite_map_keeps_its_neighbours_from_any_origin() {
    for (axis, index, top) in [
        ("y", "odd", -3),
        ("y", "odd", -2),
        ("y", "even", -3),
        ("x", "odd", -3),
        ("x", "even", -3),
        ("x", "even", 4),
    ] {
        let head = format!(
            r#"<map orientation="hexagonal" infinite="1" staggeraxis="{axis}" staggerindex="{index}"><tileset firstgid="1"/>"#
        );
        let chunk = format!(
            r#"<layer><data encoding="csv"><chunk x="{top}" y="{top}" width="2" height="2">1,0,0,1</chunk></data></layer></map>"#
        );
        let grid = read(&[("a.tmx", &(head + &chunk))]).unwrap().map.grid();
        // Two hexes on a diagonal touch where the first is on a shifted line.
        assert_eq!(
            grid.distance(Coord::new(0, 0), Coord::new(1, 1)) == 1,
            (top % 2 != 0) == (index == "odd"),
            "{axis} {index} {top}"
        );
    }
}

pub(super) const WESNOTH: &str = include_str!("../../../tests/cases/seeds/caves.map");

#[test]
fn a_wesnoth_cave_goes_below_ground_with_an_entrance_and_its_starts() {
    let OpenedMap { map, notes, .. } = read(&[("a.map", WESNOTH)]).unwrap();
    assert_eq!((map.grid().width(), map.grid().height(), map.grid().layout()), (5, 3, Layout::OddQ));
    let ground =
        |layer| map.grid().coords().map(|at| map.ground_name(layer, at)).collect::<Vec<_>>().join(", ");
    let surface = "Grassland, Hills, Hills, Hills, Hills, Ocean, Mountains, Hills, Hills, Hills, Forest, Mountains, Hills, Mountains, Hills";
    let cave = "Solid Rock, Cavern, Mushroom Forest, Underground River, Rubble, Solid Rock, Solid Rock, Cavern, Lava Tube, Chasm, \
                Solid Rock, Solid Rock, Cavern, Solid Rock, Solid Rock";
    assert_eq!([ground(TOP), ground(L1)], [surface, cave]);
    assert_eq!(
        [(1, 0), (2, 1)].map(|at| map.hex(L1, at.into()).content[Plane::State].to_string()),
        ["finished_cavern", "developed_chamber"]
    );
    let objects = map
        .objects
        .iter()
        .map(|object| format!("{} {} {}", object.title(map.rules()), object.layer, object.at));
    assert_eq!(
        objects.collect::<Vec<_>>().join("; "),
        "Start surface (0, 0); Cavern Entrance surface (1, 0); Start l1 (2, 1); Cavern Entrance surface (3, 1)"
    );
    assert_eq!(map.metadata().regions[0].hexes, [Coord::new(4, 2)]);
    assert!(
        ["Gzz was read by its class, as G (1)", "Uzz was read"]
            .iter()
            .all(|text| notes.iter().any(|note| note.contains(text))),
        "{notes:?}"
    );
    assert_refused(
        "a.map",
        WESNOTH,
        &[
            ("Ql,  ", "", 6, "this row has 6 hexes, but the first has 7"),
            ("Ql", "", 6, "no code"),
            (WESNOTH, "", 1, "not a Wesnoth map"),
        ],
    );
}

pub(super) const FREECIV_2_3: &str = include_str!("../../../tests/cases/seeds/version-2.3.sav");

#[test]
fn a_freeciv_2_3_file_has_its_specials_bases_and_resources() {
    let map = read(&[("a.sav", FREECIV_2_3)]).unwrap().map;
    let hexes = map.grid().coords().map(|at| {
        [Plane::Terrain, Plane::Resource, Plane::Extras]
            .map(|plane| map.hex(TOP, at).content[plane].to_string())
            .join("/")
    });
    assert_eq!(
        hexes.collect::<Vec<_>>(),
        ["hills/wine/mine road", "ocean/fish/none", "grassland/none/river", "plains/none/fortress village"]
    );
    assert_eq!((map.grid().layout(), map.grid().wrap()), (Layout::OddR, Wrap::X));
    assert_refused(
        "a.sav",
        FREECIV_2_3,
        &[
            ("version=3", "version=2", 2, "2.3 or later"),
            ("[map]", "*include \"other.sav\"\n[map]", 5, "never follows"),
        ],
    );
}

#[test]
fn a_picture_becomes_heights_or_a_cave() {
    use picture::{Relief, ReliefKind, ReliefPicture};
    let pixels = [0, 70, 90, 140, 180, 230, 255].map(|grey| [grey, grey, grey, 255]);
    let picture = image::RgbaImage::from_raw(8, 1, [pixels.as_flattened(), &[0; 4]].concat()).unwrap();
    let picture = ReliefPicture(picture.into());
    let mut map = Map::new(Relief::grid_for(&picture).unwrap(), &Rules::built_in());
    Relief::new(ReliefKind::Heights).apply(&picture, &mut map, TOP).unwrap();
    Relief { is_inverted: true, ..Relief::new(ReliefKind::Caves) }.apply(&picture, &mut map, L2).unwrap();
    let terrains = map.grid().coords().map(|at| map.hex(TOP, at).content[Plane::Terrain].as_str());
    assert_eq!(
        terrains.collect::<Vec<_>>().join(" "),
        "deep_ocean ocean grassland plains hills mountains glacier plains"
    );
    assert_eq!(
        map.grid().coords().filter(|at| map.hex(L2, *at).hollow).map(|at| at.column).collect::<Vec<_>>(),
        [0, 1, 2]
    );
}

#[test]
fn a_freeciv_name_with_any_space_in_it_is_one_extra() {
    let valid = include_str!("../../../tests/cases/seeds/version-3.0.sav");
    let map = read(&[("a.sav", &valid.replace("\"River\"", "\"Straw\tHut\\nof\u{a0}Old\""))]).unwrap().map;
    assert!(
        map.grid()
            .coords()
            .any(|at| map.hex(TOP, at).content[Plane::Extras].members().any(|id| id == "straw_hut_of_old"))
    );
}
