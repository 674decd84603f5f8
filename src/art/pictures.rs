//! The pictures in `assets/art`, and those that mods bring. Each has one or more square variants.
//!
//! Drawing never fails: an unknown name gives the placeholder, and a picture that cannot be drawn gives clear pixels.

use std::sync::LazyLock;

use resvg::tiny_skia::Pixmap;

use super::tile_geometry::{Pixels, TILE_SIDE};
use crate::rules::{BUILT_IN_ART, MAX_VARIANTS, ModPictures, Rules, Svg};

/// The names of the pictures that the code itself draws. The ruleset names all the others.
pub(super) mod built_in {
    /// The placeholder for an id or a picture that is not known.
    pub const UNKNOWN: &str = "unknown";
    pub const START: &str = "start";
    pub const CITY: &str = "city";
    /// A city's flag, which is tinted with its owner's colour.
    pub const BANNER: &str = "banner";
    /// The disc under a unit, which is tinted with its owner's colour.
    pub const UNIT_BASE: &str = "unit_base";
    /// The plinth under a building, which is tinted with its owner's colour.
    pub const BUILDING_BASE: &str = "building_base";
    /// The stones at the bottom of a hole.
    pub const DEBRIS: &str = "debris";
    /// The sign on the surface of a void that has not broken through.
    pub const SUNK: &str = "sunk";
    pub const LEADS_DOWN: &str = "leads_down";
    pub const LEADS_UP: &str = "leads_up";
    /// The bridges over a river, which are seen from above and are bent along their road or railroad.
    pub const ROAD_BRIDGE: &str = "road_bridge";
    pub const RAIL_BRIDGE: &str = "rail_bridge";
    pub const LOGO: &str = "logo";
    /// The pictures of the 3D view: the lines on each kind of wall and conduit, the snow on a peak, and the bottom of a
    /// fallen column.
    pub const ROCK_FACE: &str = "face_rock";
    pub const MASONRY_FACE: &str = "face_masonry";
    pub const STRATA_FACE: &str = "face_strata";
    pub const SHAFT_FACE: &str = "face_shaft";
    pub const WATERFALL_FACE: &str = "face_waterfall";
    pub const MAGMA_FACE: &str = "face_magma";
    pub const SNOW_FACE: &str = "face_snow";
    pub const RUBBLE: &str = "rubble";
    /// A soft disc of light or of dust, and a flying stone, which are tinted.
    pub const GLOW: &str = "glow";
    pub const STONE: &str = "stone";
    #[cfg(test)]
    pub const ALL: [&str; 23] = [
        ROCK_FACE,
        MASONRY_FACE,
        STRATA_FACE,
        SHAFT_FACE,
        WATERFALL_FACE,
        MAGMA_FACE,
        SNOW_FACE,
        RUBBLE,
        GLOW,
        STONE,
        UNKNOWN,
        START,
        CITY,
        BANNER,
        UNIT_BASE,
        BUILDING_BASE,
        DEBRIS,
        SUNK,
        LEADS_DOWN,
        LEADS_UP,
        ROAD_BRIDGE,
        RAIL_BRIDGE,
        LOGO,
    ];
}

struct Drawing {
    name: &'static str,
    svg: &'static str,
    variants: usize,
}

/// The built-in pictures, sorted by name.
static DRAWINGS: LazyLock<Vec<Drawing>> = LazyLock::new(|| {
    let drawing = |file: &'static include_dir::File<'static>| {
        let svg = file.contents_utf8()?;
        let width: usize = svg.split_once(" width=\"")?.1.split_once('"')?.0.parse().ok()?;
        Some(Drawing {
            name: file.path().file_stem()?.to_str()?,
            svg,
            variants: (width / TILE_SIDE).clamp(1, MAX_VARIANTS),
        })
    };
    let mut drawings: Vec<_> = BUILT_IN_ART.files().filter_map(drawing).collect();
    drawings.sort_by_key(|drawing| drawing.name);
    drawings
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Picture {
    /// An index into the built-in pictures.
    BuiltIn(usize),
    /// The number of a picture in [`ModPictures`].
    Modded(usize),
}

impl Picture {
    fn find_built_in(name: &str) -> Option<Self> {
        DRAWINGS.binary_search_by_key(&name, |drawing| drawing.name).ok().map(Self::BuiltIn)
    }

    /// The picture called `name`. A mod's picture comes first, because it may replace a built-in one.
    pub fn find(name: &str, rules: &Rules) -> Option<Self> {
        if name.is_empty() {
            return None;
        }
        rules.pictures.find(name).map(Self::Modded).or_else(|| Self::find_built_in(name))
    }

    /// The picture called `name`, or else the placeholder.
    pub fn named(name: &str, rules: &Rules) -> Self {
        Self::find(name, rules).or_else(|| Self::find(built_in::UNKNOWN, rules)).unwrap_or(Self::BuiltIn(0))
    }

    /// Whether `name` is that of a built-in picture, and a mod has put its own in that one's place.
    pub fn is_replaced(name: &str, rules: &Rules) -> bool {
        rules.pictures.find(name).is_some() && Self::find_built_in(name).is_some()
    }

    pub fn variants(self, mod_pictures: &ModPictures) -> Vec<Variant> {
        match self {
            Self::BuiltIn(drawing) => {
                (0..DRAWINGS[drawing].variants).map(|index| Variant(drawing * MAX_VARIANTS + index)).collect()
            }
            Self::Modded(picture) => mod_pictures
                .variants_of(picture)
                .iter()
                .map(|number| Variant(first_modded_variant() + number))
                .collect(),
        }
    }

    pub fn variant_count(self, rules: &Rules) -> usize {
        match self {
            Self::BuiltIn(drawing) => DRAWINGS[drawing].variants,
            Self::Modded(picture) => rules.pictures.variants_of(picture).len(),
        }
    }

    /// The variant at `index`, which must be below [`Self::variant_count`].
    pub fn variant(self, index: usize, rules: &Rules) -> Variant {
        match self {
            Self::BuiltIn(drawing) => Variant(drawing * MAX_VARIANTS + index),
            Self::Modded(picture) => {
                Variant(first_modded_variant() + rules.pictures.variants_of(picture)[index])
            }
        }
    }
}

/// One variant of one picture, as a small number. Each built-in picture has [`MAX_VARIANTS`] numbers, and the variants
/// of mods follow those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant(pub usize);

fn first_modded_variant() -> usize {
    DRAWINGS.len() * MAX_VARIANTS
}

impl Variant {
    pub fn is_built_in(self) -> bool {
        self.0 < first_modded_variant()
    }

    pub fn draw(self, mod_pictures: &ModPictures) -> Pixels {
        match self.0.checked_sub(first_modded_variant()) {
            Some(modded) => pixels_or_clear(mod_pictures.draw(modded).as_ref(), TILE_SIDE),
            None => self.draw_built_in(TILE_SIDE),
        }
    }

    fn draw_built_in(self, side: usize) -> Pixels {
        let svg =
            DRAWINGS.get(self.0 / MAX_VARIANTS).and_then(|drawing| Svg::parse_trusted(drawing.svg).ok());
        pixels_or_clear(svg.and_then(|svg| svg.draw(self.0 % MAX_VARIANTS, side)).as_ref(), side)
    }
}

/// The pixels of a square picture, which are clear if it is missing.
fn pixels_or_clear(picture: Option<&Pixmap>, side: usize) -> Pixels {
    picture.map_or_else(|| vec![[0; 4]; side * side], |picture| picture.data().as_chunks().0.to_vec())
}

/// Doline's logo, as premultiplied RGBA.
pub(crate) fn logo(side: usize) -> Vec<u8> {
    let rules = Rules::default();
    Picture::named(built_in::LOGO, &rules).variant(0, &rules).draw_built_in(side).into_flattened()
}
