//! Importing a picture as heights or as caves.

use crate::import_support::{cases, open, plane};

#[test]
fn a_picture_that_would_be_flat_is_stretched_over_its_own_range() {
    let folder = cases();
    let convert = |line: &str| {
        let (_, notes) = folder.outcome(&format!("convert {line} out.json"), 0);
        (open(&folder, "out.json"), notes)
    };
    for line in ["dark-heights.png --as heights", "dark-heights.png"] {
        let (map, notes) = convert(line);
        let terrains = plane(&map, "surface", "terrain");
        assert!(
            ["ocean", "grassland", "mountains"].iter().all(|id| terrains.iter().any(|terrain| terrain == id)),
            "{line}"
        );
        assert!(notes.contains("stretched"), "{line}: {notes}");
    }

    let save = |pixels: [u16; 4]| {
        let picture = image::ImageBuffer::<image::Luma<u16>, _>::from_raw(4, 1, pixels.to_vec()).unwrap();
        picture.save(folder.path("a.png")).unwrap();
    };
    // Eight bits would not tell these apart, whether they are dark or bright.
    for base in [0, 40_000, 65_435] {
        save([0, 40, 70, 100].map(|height| base + height));
        let heights = convert("a.png --as heights").0;
        let caves = convert("a.png --as caves").0;
        assert_eq!(plane(&heights, "surface", "terrain"), ["deep_ocean", "grassland", "hills", "glacier"]);
        assert_eq!(plane(&caves, "l1", "state"), ["solid_rock", "solid_rock", "raw_cavern", "raw_cavern"]);
    }
    // A level that suits a dark picture, or that drowns a sound one, is left to do so.
    for (pixels, level, last) in [([0, 0, 0, 3000], 0.02, "grassland"), ([0, 0, 0, 50_000], 0.9, "ocean")] {
        save(pixels);
        let (map, notes) = convert(&format!("a.png --as heights --level {level}"));
        assert_eq!((plane(&map, "surface", "terrain")[3].as_str(), notes.as_str()), (last, ""));
    }
    save([500; 4]);
    assert!(convert("a.png --as heights").1.contains("only one brightness"));
}
