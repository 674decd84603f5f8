//! The styles of labels in every format, in merges, in scripts and in pictures.

use crate::support::Folder;

const MAP: &str = "format-5.map.ron";
const LOOK: &str = r##", style: "sea", size: 120, colour: "#ff00c0", angle: -20, curve: 45"##;

fn folder() -> Folder {
    Folder::new().with("tests/frozen")
}

#[test]
fn a_labels_look_survives_every_format_and_alone_makes_a_map_format_5() {
    let folder = folder();
    for name in ["a.map.ron", "a.json", "a.tmx", "a.tmj"] {
        folder.run(&format!("convert {MAP} {name}"));
        folder.run(&format!("diff {MAP} {name}"));
    }
    assert_eq!(folder.text("a.map.ron"), folder.text(MAP));
    folder.write("plain.map.ron", folder.text(MAP).replace(LOOK, r#", style: "Plain", size: 100"#));
    folder.run("convert plain.map.ron saved.map.ron");
    assert_eq!(
        folder.text("saved.map.ron"),
        folder.text(MAP).replace(LOOK, "").replace("format: 5", "format: 1")
    );
    let difference = folder.outcome(&format!("diff plain.map.ron {MAP}"), 1).0;
    assert!(difference.contains("style sea, size 120, colour #ff00c0, angle -20, curve 45"), "{difference}");
}

#[test]
fn a_bad_look_is_refused_with_its_line() {
    let folder = folder();
    for (good, bad, cause) in [
        ("\"sea\"", "\"ocean\"", "ocean"),
        ("size: 120", "size: 24", "`size` is 24, but must be from 25 to 400"),
        ("angle: -20", "angle: 181", "`angle` is 181, but must be from -180 to 180"),
        ("curve: 45", "curve: -181", "`curve` is -181"),
        ("labels: [\n        (text: \"Old Sea\", ", "starts: [\n        (", "starts have no field `style`"),
    ] {
        folder.write("bad.map.ron", folder.text(MAP).replace(good, bad));
        let refusal = folder.refusal("info bad.map.ron");
        assert!(refusal.contains(cause) && refusal.contains("23"), "{refusal}");
    }
}

#[test]
fn a_new_angle_merges_with_a_new_size_and_conflicts_with_another_angle() {
    let folder = folder();
    let text = folder.text(MAP);
    folder.write("ours.map.ron", text.replace("angle: -20", "angle: 10"));
    folder.write("theirs.map.ron", text.replace("size: 120", "size: 200"));
    folder.run(&format!("merge {MAP} ours.map.ron theirs.map.ron -o out.map.ron"));
    assert_eq!(
        folder.text("out.map.ron"),
        text.replace("angle: -20", "angle: 10").replace("size: 120", "size: 200")
    );
    folder.write("theirs.map.ron", text.replace("angle: -20", "angle: 30"));
    folder.outcome(&format!("merge {MAP} ours.map.ron theirs.map.ron -o clash.map.ron"), 1);
}

#[test]
#[cfg(feature = "scripts")]
fn a_script_reads_and_changes_a_look_and_keeps_the_rest() {
    let folder = folder();
    let change = "map:change_object(label, { angle = label.angle + 5, colour = 'none', style = 'realm' })";
    folder.write("a.lua", format!("local label = map:objects()[1]\n{change}"));
    folder.run(&format!("run a.lua {MAP} -o out.map.ron"));
    assert!(folder.text("out.map.ron").contains(r#"style: "realm", size: 120, angle: -15, curve: 45)"#));
}

#[test]
fn a_label_is_drawn_in_its_colour_and_turned_by_its_angle() {
    let folder = folder();
    let extent = |angle: &str| {
        folder.write("a.map.ron", folder.text(MAP).replace("angle: -20, curve: 45", angle));
        folder.run("render a.map.ron --labels --width 240 -o a.png");
        let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
        let inked = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0xff, 0x00, 0xc0]);
        let (columns, rows): (Vec<_>, Vec<_>) = inked.map(|(x, y, _)| (x, y)).unzip();
        [columns, rows].map(|places| places.iter().max().unwrap() - places.iter().min().unwrap())
    };
    let ([width, height], [turned_width, turned_height]) = (extent("angle: 0"), extent("angle: 90"));
    assert!(width > 3 * height && turned_height > 3 * turned_width);
}
