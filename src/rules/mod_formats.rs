//! The oldest format of a mod that can hold each key.
//!
//! The tables describe released formats, and so never change. A key that is in none of them needs the newest format.

use super::pictures::FileKind;

/// Format 2 brought `remove`, habitats, pictures in files, efforts, and what units can do. Format 3 brought
/// the costs of breaches and of travelling light, the uses of a drill, extras that stand or come with a city, and the
/// generator's threshold for hills. It also brought a mod's version, its needs, its sheets, and its recipes,
/// stamps and scripts; and support, a weapon's power and splash, and a resource's yields. Format 4 brought enums,
/// fields and planes, and the category of an entry. Format 5 brought heights, light and sprites. Format 6 brought a look's
/// `opening`. Format 7 brought all that only timed plans use.
pub(super) const FORMAT: u32 = 7;

/// The keys that an entry has had for as long as its list has existed.
const COMMON_KEYS: &str = "id name description symbol look";

/// Each row has a format, a list, and the keys that the list gained in that format. A list's first row dates the list.
const KEYS: [(u32, &str, &str); 34] = [
    (1, "layers", "realm depth floor standard state terrain ground"),
    (1, "states", "hollow undermined damage developed cracks_to building terrain"),
    (
        1,
        "terrains",
        "realm yields specials move_cost blocked crossed_by defence_bonus water in_rock heat loot",
    ),
    (1, "terrains", "hit_chance irrigation mining road transform"),
    (1, "resources", "terrain"),
    (1, "extras", "realm job turns gain food_bonus production_bonus defence_bonus move_cost"),
    (1, "biomes", "layers"),
    (1, "connections", "users single_use"),
    (1, "techs", "shoring dampening stops_cascade foundation seals"),
    (1, "weapons", "critical"),
    (1, "units", ""),
    (1, "buildings", ""),
    (1, "siege", "hollow_factors cascade_chance crack_building_damage crack_unit_damage"),
    (1, "siege", "dug_state rubble_state void_state"),
    (2, "layers", "tech lodge_level excavation"),
    (2, "states", "shores_to"),
    (2, "terrains", "no_cities"),
    (
        2,
        "extras",
        "needs excludes needs_water gives_water afloat fills_ravine secret traps bars_digging most grows",
    ),
    (2, "biomes", "dry lake"),
    (2, "techs", "opens_shafts"),
    (2, "units", "moves weight heat_proof discovers builds saps drills stops_digs"),
    (2, "buildings", "levels excavates stands_alone blocks"),
    (2, "factions", "delves"),
    (2, "efforts", "demolish trap seal shore clear fill discover claim dig drill shaft bridge"),
    (3, "states", "support"),
    (3, "terrains", "support"),
    (3, "resources", "yields"),
    (3, "extras", "in_cities stands support"),
    (3, "weapons", "power splash"),
    (3, "units", "max_surface_move_cost"),
    (3, "buildings", "support"),
    (3, "siege", "breach_move_cost filled_ravine_move_cost drill_uses"),
    (3, "generator", "hill_defence_bonus"),
    (5, "layers", "headroom roof"),
];

pub(super) fn format_of_key(list: &str, key: &str) -> u32 {
    let has_key = |keys: &str| keys.split(' ').any(|known| known == key);
    let mut rows = KEYS.iter().filter(|(_, of_list, _)| *of_list == list);
    let row = rows.find(|(_, _, keys)| has_key(keys) || has_key(COMMON_KEYS) || key == "remove");
    let is_of_format_4 = key == "category" || ["enums", "fields", "planes"].contains(&list);
    let format = row.map_or(if is_of_format_4 { 4 } else { FORMAT }, |(format, ..)| *format);
    if key == "remove" { format.max(2) } else { format }
}

/// The format that a look needs to give `key`.
pub(super) fn format_of_look_key(key: &str) -> u32 {
    match key {
        "pictures" | "colour" | "accent" | "shape" | "ghost" => 1,
        "height" | "light" | "light_chance" | "lamp" | "pillar" | "sprites" | "sprite_size"
        | "sprite_count" | "rises" => 5,
        "opening" => 6,
        _ => FORMAT,
    }
}

/// The format that a look needs to name the picture `name`, which may be built in, a file or tiles of a sheet.
pub(super) fn format_of_picture(name: &str) -> u32 {
    match FileKind::of(name) {
        Some(FileKind::Svg | FileKind::Png) => 2,
        Some(FileKind::Jpeg) => 3,
        None if name.contains(':') => 3,
        None => 1,
    }
}
