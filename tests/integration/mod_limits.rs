//! A mod's pictures and lists, under a cap of 2 GiB: each loads, or is refused before the memory is taken.

use crate::support::{Folder, project};

const CAP: &str = "ulimit -v 2097152";

fn with_mod(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.map.ron", r#"(format: 1, width: 2, height: 2, layers: [(id: "surface"), (id: "l1")])"#);
    folder.write("a.mod.ron", format!("(format: 2,\n{body})"));
    folder
}

/// Draws a map whose plains have an SVG with this content, and returns all that the command said.
fn render_svg(folder: &Folder, prologue: &str, content: &str) -> String {
    folder.write("a.mod.ron", "(format: 2,\nterrains: [(id: \"plains\", look: (pictures: [\"a.svg\"]))])");
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">{content}</svg>"#);
    folder.write("a.svg", format!("{prologue}{svg}"));
    folder.shell(&format!(
        "{CAP}; $DOLINE render a.map.ron --mod a.mod.ron --width 200 -o a.png 2>&1 || echo status $?"
    ))
}

/// The refusal must name the mod's line, the picture and the `limit`, which the manual must state.
fn assert_refused(prologue: &str, content: &str, limit: &str) {
    let said = render_svg(&with_mod(""), prologue, content);
    let start = &content[..content.len().min(200)];
    assert!(said.ends_with("status 2\n") && said.len() < 600, "{start}: {said}");
    for word in ["a.mod.ron, line 2", "a.svg", limit] {
        assert!(said.contains(word), "{start}: {said}");
    }
    assert!(std::fs::read_to_string(project("docs/limits.md")).unwrap().contains(limit), "{limit}");
}

/// Definitions `n0` to `n{levels}`. `level` makes each from its id and that of the next, and the last is `leaf`.
fn chain(levels: usize, level: impl Fn(&str, &str) -> String, leaf: &str) -> String {
    let definitions: String =
        (0..levels).map(|number| level(&format!("n{number}"), &format!("n{}", number + 1))).collect();
    format!("<defs>{definitions}{}</defs>", leaf.replace("ID", &format!("n{levels}")))
}

const SQUARE: &str = r#"rect width="128" height="128""#;

#[test]
fn an_svg_that_is_too_much_work_to_draw_is_refused() {
    let pattern = |attributes: &str| {
        format!(r#"<pattern id="p" {attributes}><{SQUARE}/></pattern><{SQUARE} fill="url(#p)"/>"#)
    };
    let filter = |primitives: String, attributes: &str| {
        let region = r#"filterUnits="userSpaceOnUse" x="-1e5" y="-1e5" width="2e5" height="2e5""#;
        format!(r#"<filter id="f" {region}>{primitives}</filter><{SQUARE} filter="url(#f)" {attributes}/>"#)
    };
    let kernel = format!(r#"<feConvolveMatrix order="200" kernelMatrix="{}"/>"#, "1 ".repeat(40_000));
    let scribble: String =
        (0..200_000).map(|number| format!("{} {} ", number * 37 % 128, number % 2 * 128)).collect();
    for content in [
        pattern(r#"patternUnits="userSpaceOnUse" width="200000" height="200000""#),
        pattern(r#"width="2000" height="2000""#),
        pattern(r#"width="1" height="1" patternTransform="scale(2000)""#),
        format!(
            r#"<mask id="m">{}</mask><{SQUARE} mask="url(#m)"/>"#,
            pattern(r#"width="2000" height="2000""#)
        ),
        filter("<feGaussianBlur stdDeviation=\"9\"/>".repeat(5000), ""),
        filter("<feFlood/>".into(), r#"transform="skewX(89.9)""#),
        filter(kernel, ""),
        r#"<path d="M0 0L128 128" stroke="red" stroke-dasharray="0.0001"/>"#.repeat(100),
        format!(r#"<polygon points="{scribble}"/>"#),
        format!(r#"<{SQUARE} opacity="0.5"/>"#).repeat(20_000),
    ] {
        assert_refused("", &content, "250,000,000");
    }
}

#[test]
fn an_svg_whose_references_multiply_is_refused() {
    let tenfold = |tag: &str, attributes: &str, property: &str| {
        let level = |id: &str, next: &str| {
            let content = format!(r#"<{SQUARE} {property}="url(#{next})"/>"#).repeat(10);
            format!(r#"<{tag} id="{id}" {attributes}>{content}</{tag}>"#)
        };
        let leaf = format!(r#"<{tag} id="ID" {attributes}><{SQUARE}/></{tag}>"#);
        chain(12, level, &leaf) + &format!(r#"<{SQUARE} {property}="url(#n0)"/>"#)
    };
    let uses = |id: &str, next: &str| {
        format!(r#"<g id="{id}">{}</g>"#, format!(r##"<use href="#{next}"/>"##).repeat(10))
    };
    let images = |id: &str, next: &str| {
        let images = format!(r##"<feImage href="#{next}"/>"##).repeat(10);
        format!(r#"<filter id="f{id}">{images}</filter><{SQUARE} id="{id}" filter="url(#f{id})"/>"#)
    };
    let zigzag = format!("M0 0{}", "l1 1".repeat(2000));
    let marked = format!(
        r#"<marker id="b"><{SQUARE}/></marker><marker id="a"><path class="b" d="{zigzag}"/></marker>"#
    );
    let long_path = format!(r#"<path id="ID" d="M0 0{}"/>"#, "l1 1".repeat(500_000));
    for content in [
        tenfold("pattern", r#"width="1" height="1""#, "fill"),
        tenfold("mask", "", "mask"),
        tenfold("clipPath", r#"clipPathUnits="objectBoundingBox""#, "clip-path"),
        tenfold("marker", "", "marker-start"),
        chain(12, uses, &format!(r#"<{SQUARE} id="ID"/>"#)) + r##"<use href="#n0"/>"##,
        chain(3, uses, &long_path) + r##"<use href="#n0"/>"##,
        chain(12, images, &format!(r#"<{SQUARE} id="ID"/>"#)) + r##"<use href="#n0"/>"##,
        format!(
            r#"<style>.b {{ marker-mid: url(#b) }}</style>{marked}<g style="marker: url('#a')"><path d="{zigzag}"/></g>"#
        ),
        format!(
            r#"<g stroke="red" stroke-dasharray="{}">{}</g>"#,
            "9 ".repeat(500_000),
            format!("<{SQUARE}/>").repeat(5000)
        ),
        format!(
            "<style>a {} {{ fill: red }}</style>{}{}",
            "g ".repeat(25),
            "<g>".repeat(50),
            "</g>".repeat(50)
        ),
    ] {
        assert_refused("", &content, "100,000");
    }
    let entity = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "a".repeat(1 << 20));
    assert_refused(&entity, &format!("<desc>{}</desc>", "&a;".repeat(100_000)), "16 MiB");
    assert_refused("", &("<svg>".repeat(100_000) + &"</svg>".repeat(100_000)), "64 deep");
    assert_refused("", r#"<path d="M0 0A1e100 1e100 0 1 1 1e90 1"/>"#, "1,000,000,000");
}

fn has_magenta(folder: &Folder) -> bool {
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    picture.pixels().any(|pixel| pixel[1] < 60 && pixel[0].min(pixel[2]) > 200)
}

#[test]
fn an_svg_with_every_kind_of_reference_is_drawn() {
    let folder = with_mod("");
    let content = format!(
        r##"<style>.tiled {{ fill: url(#pattern) }}</style>
        <pattern id="pattern" patternUnits="userSpaceOnUse" width="16" height="16"><{SQUARE} fill="&ink;"/></pattern>
        <filter id="filter"><feGaussianBlur stdDeviation="2"/><feDropShadow/></filter>
        <mask id="mask"><{SQUARE} fill="white"/></mask>
        <clipPath id="clip"><circle cx="64" cy="64" r="50"/></clipPath>
        <marker id="marker"><circle r="2"/></marker>
        <defs><{SQUARE} id="square" class="tiled"/></defs>
        <use href="#square" filter="url(#filter)" mask="url(#mask)" clip-path="url(#clip)"/>
        <path d="M9 9L30 9L9 30" fill="none" stroke="red" stroke-dasharray="2" marker-mid="url(#marker)"/>"##
    );
    assert_eq!(render_svg(&folder, r##"<!DOCTYPE svg [<!ENTITY ink "#f0f">]>"##, &content), "");
    assert!(has_magenta(&folder));
}

#[test]
fn an_image_inside_an_svg_is_never_decoded() {
    use base64::Engine;
    let folder = with_mod("");
    let inner = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><pattern id="p" width="9000" height="9000">
        <{SQUARE} fill="#f0f"/></pattern><{SQUARE} fill="url(#p)"/></svg>"##
    );
    let data = base64::engine::general_purpose::STANDARD.encode(inner);
    let content = format!(r#"<image width="128" height="128" href="data:image/svg+xml;base64,{data}"/>"#);
    assert_eq!(render_svg(&folder, "", &content), "");
    assert!(!has_magenta(&folder));
}

#[test]
fn the_most_pictures_of_the_largest_size_load_and_are_drawn() {
    let units: String =
        (1..128).map(|number| format!(r#"(id: "u{number}", look: (pictures: ["{number}.png"])),"#)).collect();
    let folder =
        with_mod(&format!(r#"terrains: [(id: "plains", look: (pictures: ["0.png"]))], units: [{units}]"#));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4096, 4096);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&[255, 0, 255][..]);
    encoder.write_header().unwrap().write_image_data(&vec![0; 4096 * 4096 / 8]).unwrap();
    for number in 0..128 {
        folder.write(&format!("{number}.png"), &bytes);
    }
    folder.shell(&format!("{CAP}; $DOLINE render a.map.ron --mod a.mod.ron --width 200 -o a.png"));
    assert!(has_magenta(&folder));
}

/// The cap on processor time is many times what linear work takes, and far below what quadratic work does.
#[test]
fn every_list_of_a_mod_can_be_long() {
    const COUNT: usize = 50_000;
    let entries = |fields: &str| -> String {
        (0..COUNT)
            .map(|number| format!("(id: \"entry_{number}\", {}),", fields.replace('#', &number.to_string())))
            .collect()
    };
    let mut bodies = vec![
        format!("layers: [{}]", entries(r#"depth: 1#, state: "solid_rock", terrain: "cavern""#)),
        format!("states: [{}]", entries(r#"cracks_to: "entry_#""#)),
        format!("terrains: [{}], resources: [{}]", entries(""), entries(r#"terrain: "entry_#""#)),
        format!("terrains: [{}], extras: [{}]", entries(""), entries(r#"grows: [(near: ["entry_#"])]"#)),
        format!("techs: [{}{}]", entries(""), entries("remove: true")),
        format!(
            r#"units: [(id: "a", look: (pictures: [{}])), {}]"#,
            r#""a","#.repeat(COUNT),
            r#"(id: "a"),"#.repeat(COUNT)
        ),
    ];
    for list in ["biomes", "connections", "weapons", "units", "buildings", "factions"] {
        bodies.push(format!("{list}: [{}]", entries("")));
    }
    for body in bodies {
        with_mod(&body).shell(&format!("{CAP}; ulimit -t 20; $DOLINE check a.map.ron --mod a.mod.ron"));
    }
    let standard = entries(r#"depth: 1#, standard: true, state: "solid_rock", terrain: "cavern""#);
    let said = with_mod(&format!("layers: [{standard}]")).refusal("info a.map.ron --mod a.mod.ron");
    assert!(said.contains("at most 64 layers can be standard"), "{said}");
}

#[test]
fn an_export_to_tiled_offers_only_so_many_tiles_that_the_map_does_not_use() {
    let layers: Vec<_> = (1..64).map(|number| format!("id: \"cave_{number}\"")).collect();
    let kinds: String = layers
        .iter()
        .map(|id| format!(r#"({id}, depth: 5000, state: "solid_rock", terrain: "cavern"),"#))
        .collect();
    let terrains: String =
        (0..5000).map(|number| format!(r#"(id: "ground_{number}", realm: Surface),"#)).collect();
    let folder = with_mod(&format!("layers: [{kinds}], terrains: [{terrains}]"));
    let surface = r#"(id: "surface", terrain: (legend: {"g": "ground_4999"}, rows: ["g"]))"#;
    folder.write(
        "a.map.ron",
        format!("(format: 1, width: 1, height: 1, layers: [{surface}, ({})])", layers.join("), (")),
    );
    folder.shell(&format!("{CAP}; $DOLINE convert a.map.ron a.tmj --mod a.mod.ron"));
    let export = folder.text("a.tmj");
    assert!(
        export.contains("\"ground_4999\"")
            && export.contains("\"ground_1\"")
            && !export.contains("\"ground_4998\"")
    );
}
