//! Formulas and the fields that are not noise, against sets that the tests work out with their own neighbours.

use super::*;
use crate::map::{Paint, Plane};

/// A test of a column and a row.
type HexTest = fn(i32, i32) -> bool;

/// The hexes at which `mask` holds on a blank surface.
fn hexes_where(grid: Grid, fields: &str, mask: &str, seed: u64) -> Places {
    let text = format!(
        "fields: [{fields}], layers: [(id: \"surface\", passes: [Paint(region: \"r\", mask: {mask:?})])]"
    );
    region(&world(grid, &parsed(&text), seed), "r")
}

fn all_where(grid: Grid, test: impl Fn(Place) -> bool) -> Places {
    grid.coords().map(Place::from).filter(|place| test(*place)).collect()
}

#[test]
fn signs_bind_as_they_do_in_arithmetic() {
    let grid = Grid::new(9, 7, Layout::OddR, Wrap::None).unwrap();
    let cases: [(&str, HexTest); 12] = [
        ("column + row * 2 == 7", |column, row| column + row * 2 == 7),
        ("(column + row) * 2 = 8", |column, row| column + row == 4),
        ("10 - column - row > 3", |column, row| column + row < 7),
        ("column < 2 or column > 6 and row >= 5", |column, row| column < 2 || column > 6 && row >= 5),
        ("NOT column < 2 && !(Row != 3)", |column, row| column >= 2 && row == 3),
        ("-column % 4 == 1", |column, _| column % 4 == 3),
        ("column / (row - 3) == 0", |column, row| column == 0 || row == 3),
        ("abs(column - 4) + min(row, 2) <= max(1, .5)", |column, row| (column - 4).abs() + row.min(2) <= 1),
        ("if(row == 0, floor(column / 2), sqrt(row)) == 2", |column, row| {
            row == 4 || row == 0 && column / 2 == 2
        }),
        ("x >= 0.5 and y < 0.5", |column, row| column >= 4 && row < 3),
        ("edge and not (north_edge or west_edge)", |column, row| {
            (column == 8 || row == 6) && column > 0 && row > 0
        }),
        ("sin(column * 45) > 0.9 and width + height == 16", |column, _| column == 2),
    ];
    for (mask, test) in cases {
        let expected = all_where(grid, |(column, row)| test(column as i32, row as i32));
        assert_eq!(hexes_where(grid, "", mask, 1), expected, "{mask}");
    }
    let east = hexes_where(grid, "", "abs(angle - 90) < 1 and not centre", 1);
    assert_eq!(east, all_where(grid, |(column, row)| row == 3 && column > 4));
}

#[test]
fn a_faulty_formula_is_refused_with_its_line_and_its_cause() {
    let long = ["x"; 70].join(" + ");
    for (mask, cause) in [
        ("holow", "the nearest is \"hollow\""),
        ("terrain is lava", "no terrain \"lava\""),
        ("terain is magma", "the nearest is \"terrain\""),
        ("terrain", "needs `is`"),
        ("l9.hollow", "no layer \"l9\""),
        ("l1.x", "the same on every layer"),
        ("distance(hot, 3)", "like distance(set)"),
        ("distnace(hot)", "the nearest is \"distance\""),
        ("blur(x, y)", "a plain number"),
        ("1 < x < 3", "`and` between two comparisons"),
        ("(x > 1", "a closing bracket at its end"),
        ("x y", "where it has `y`"),
        ("x > 3px", "\"3px\" is not a number"),
        ("x ≥ 3", "'≥' has no meaning"),
        ("unit is 'elf", "not closed"),
        (&long, "at most 128"),
    ] {
        let text = format!("(format: 3, layers: [(id: \"l1\", passes: [\nCaverns(mask: {mask:?})])])");
        let error = Recipe::parse(&text, &Rules::built_in()).unwrap_err();
        assert!(error.to_string().contains(cause) && error.position.unwrap().line == 2, "{mask}: {error}");
    }
}

#[test]
fn distances_and_growing_agree_with_a_flood_in_every_layout_and_wrap() {
    const DOTS: &str = r#"Points(id: "dots", count: 3, spacing: 4)"#;
    for (seed, grid) in (0..).zip(every_grid(20, 14)) {
        let dots = hexes_where(grid, DOTS, "dots", seed);
        assert_eq!(dots.len(), 3);
        for dot in &dots {
            assert_eq!((&within(grid, &[*dot].into(), 3) & &dots).len(), 1, "{grid:?}");
        }
        let fields =
            format!(r#"Grow(id: "wide", of: "far < 1", by: 3), Distance(id: "far", to: "dots"), {DOTS}"#);
        let wide = within(grid, &dots, 3);
        assert_eq!(hexes_where(grid, &fields, "wide", seed), wide, "{grid:?}");
        assert_eq!(hexes_where(grid, &fields, "far == 3", seed), &wide - &within(grid, &dots, 2));
        let outside = all_where(grid, |place| !wide.contains(&place));
        assert_eq!(hexes_where(grid, &fields, "grow(wide, -1)", seed), &wide - &within(grid, &outside, 1));
    }
}

#[test]
fn a_line_divides_the_map_and_a_ring_encloses_its_centre() {
    for (seed, grid) in (0..).zip(every_grid(48, 40)) {
        let line = hexes_where(grid, r#"Line(id: "f", direction: "west_east", winding: 1)"#, "f", seed);
        let columns: BTreeSet<_> = line.iter().map(|(column, _)| *column).collect();
        assert_eq!((groups(grid, line.clone()).len(), columns.len()), (1, 48), "{grid:?}");
        assert_ne!(
            line,
            hexes_where(grid, r#"Line(id: "f", direction: "west_east", winding: 1)"#, "f", seed + 100)
        );

        let ring = hexes_where(grid, r#"Ring(id: "f", radius: 25, relative: true)"#, "f", seed);
        assert_eq!(groups(grid, ring.clone()).len(), 1, "{grid:?}");
        let parts = groups(grid, all_where(grid, |place| !ring.contains(&place)));
        let inner = parts.iter().find(|part| part.contains(&(24, 20))).unwrap();
        // A circle with a radius of 10 hexes holds about 330.
        assert!(!inner.contains(&(0, 0)) && (200..500).contains(&inner.len()), "{grid:?}: {}", inner.len());
    }
}

#[test]
fn values_can_be_thresholded_remapped_blurred_and_warped() {
    let grid = Grid::new(20, 10, Layout::OddR, Wrap::X).unwrap();
    let columns = |fields: &str, mask: &str| -> Vec<u32> {
        let hexes = hexes_where(grid, fields, mask, 1);
        hexes.into_iter().filter(|(_, row)| *row == 4).map(|(column, _)| column).collect()
    };
    assert_eq!(columns(r#"Threshold(id: "f", of: "column", level: 17)"#, "f"), [17, 18, 19]);
    assert_eq!(
        columns(r#"Threshold(id: "f", of: "-column", level: 0.75, by_rank: true)"#, "f"),
        [0, 1, 2, 3, 4]
    );
    let remap = r#"Remap(id: "f", of: "column", from_low: 2, from_high: 6, to_low: 8, to_high: 0)"#;
    assert_eq!((columns(remap, "f == 8"), columns(remap, "f == 4")), (vec![0, 1, 2], vec![4]));
    // Two means of three spread one column over five, in the parts 1, 2, 3, 2 and 1 of 9.
    let blur = r#"Blur(id: "f", of: "9 * west_edge", radius: 2)"#;
    assert_eq!(
        (columns(blur, "f"), columns(blur, "abs(f - 2) < 0.01")),
        (vec![0, 1, 2, 18, 19], vec![1, 19])
    );
    let warped = |strength| {
        format!(r#"Formula(id: "half", value: "x < 0.5"), Warped(id: "f", of: "half", strength: {strength})"#)
    };
    assert_eq!(hexes_where(grid, &warped(0), "f", 1), all_where(grid, |(column, _)| column < 10));
    assert_ne!(hexes_where(grid, &warped(9), "f", 1), hexes_where(grid, &warped(0), "f", 1));
}

#[test]
fn a_walk_goes_round_water_and_down_through_entrances() {
    let grid = Grid::new(40, 30, Layout::EvenQ, Wrap::None).unwrap();
    let recipe = parsed(
        r#"layers: [(id: "surface", passes: [Seas(masses: 1), Starts()]),
            (id: "l1", passes: [Caverns(), Links(), Paint(region: "r", mask: "walk(starts) <= 9")])]"#,
    );
    let map = world(grid, &recipe, 2);
    let ways_down = places_of(&map, Class::Connection, TOP);
    let (mut above, mut below) = (places_of(&map, Class::Start, TOP), Places::new());
    for _ in 0..9 {
        let step = |here: &Places, there: &Places, layer| {
            &(&within(grid, here, 1) | &(there & &ways_down)) & &walkable(&map, layer)
        };
        (above, below) = (step(&above, &below, TOP), step(&below, &above, L1));
    }
    assert!(below.len() > 20);
    assert_eq!(region(&map, "r"), below);
}

#[test]
fn a_formula_reads_the_planes_and_regions_of_layers_that_are_kept() {
    let grid = Grid::new(12, 12, Layout::OddR, Wrap::None).unwrap();
    let mut base = Map::new(grid, &Rules::built_in());
    base.paint(TOP, [Coord::new(1, 1), Coord::new(2, 2)], &Paint::put(Plane::Terrain, "hills"));
    base.paint(TOP, [Coord::new(2, 2), Coord::new(3, 3)], &Paint::put(Plane::Extras, "road"));
    base.paint(TOP, [Coord::new(3, 3)], &Paint::put(Plane::Extras, "river"));
    base.paint(L2, [Coord::new(5, 5)], &Paint::put(Plane::Terrain, "magma"));
    let keep = crate::map::Region {
        id: "keep".into(),
        hexes: vec![Coord::new(7, 7)],
        ..crate::map::Region::default()
    };
    base.metadata_mut().regions.push(keep);
    for (mask, expected) in [
        ("surface.terrain is (hills, mountains)", &[(1, 1), (2, 2)][..]),
        ("above.extras is road and above.terrain is not hills", &[(3, 3)]),
        ("above.extras != none and not surface.high", &[(3, 3)]),
        ("below.hot or region is keep", &[(5, 5), (7, 7)]),
        ("magma_sea.hollow or l2.hollow and not l2.passable", &[(5, 5)]),
    ] {
        let recipe =
            parsed(&format!("layers: [(id: \"l1\", passes: [Paint(region: \"r\", mask: {mask:?})])]"));
        let map = WorldSpec::new(recipe, 1).generate(&base, &Progress::default()).unwrap();
        assert_eq!(region(&map, "r"), expected.iter().copied().collect(), "{mask}");
    }
}

#[test]
fn a_picture_is_stretched_over_the_map_and_is_recorded_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let pixels = |x, y| image::Rgba(if (x, y) == (1, 0) { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
    image::RgbaImage::from_fn(2, 2, pixels).save(folder.path().join("Sketch.png")).unwrap();
    let path = folder.path().join("a.recipe.ron");
    let text = r#"(format: 3, fields: [Picture(id: "red", file: "Sketch.png", channel: "red")],
        layers: [(id: "surface", passes: [Paint(terrain: "desert", mask: "red > 0.5 and column != 9")])])"#;
    std::fs::write(&path, text).unwrap();
    let grid = Grid::new(20, 10, Layout::OddR, Wrap::None).unwrap();
    let map = world(grid, &Recipe::load(&path, &Rules::built_in()).unwrap(), 1);
    assert_eq!(having(&map, TOP, &["desert"]), all_where(grid, |(column, row)| column >= 10 && row < 5));

    std::fs::remove_file(folder.path().join("Sketch.png")).unwrap();
    assert!(bytes(&made_again(&map)) == bytes(&map));
    let error = Recipe::load(&path, &Rules::built_in()).unwrap_err().to_string();
    assert!(error.contains("no file \"Sketch.png\""), "{error}");
    #[cfg(unix)]
    {
        let outside = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images/seeds.png");
        std::os::unix::fs::symlink(outside, folder.path().join("Sketch.png")).unwrap();
        assert!(Recipe::load(&path, &Rules::built_in()).unwrap_err().to_string().contains("must lie in"));
    }
    std::fs::write(&path, text.replace("Sketch", "../Sketch")).unwrap();
    assert!(Recipe::load(&path, &Rules::built_in()).unwrap_err().to_string().contains("must lie in"));
}

#[test]
fn renaming_a_field_renames_it_in_formulas_and_nowhere_else() {
    let mut recipe = parsed(
        r#"fields: [Perlin(id: "magma"), Formula(id: "hot_rock", value: "Magma > 0 and terrain is magma or -magma")], layers: []"#,
    );
    recipe.set("fields.magma.id", "deep-heat").unwrap();
    recipe.rename_field_references(&"magma".into(), &"deep-heat".into());
    let Field::Formula(field) = &recipe.fields[1] else { panic!() };
    assert_eq!(field.value.0, "'deep-heat' > 0 and terrain is magma or -'deep-heat'");
    recipe.check(&Rules::built_in()).unwrap();
}
