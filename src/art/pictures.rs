//! The pictures in `assets/art`, and those that mods bring. Each is a row of square variants.
//!
//! Drawing never fails: an unknown name gives the placeholder, and a picture that cannot be drawn gives clear pixels.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::Pixmap;

use super::tile_geometry::{Pixels, TILE_SIDE};
use crate::rules::{MAX_VARIANTS, ModPicture, Rules, Svg};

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
    /// The sign on the surface of a void that has not broken through.
    pub const SUNK: &str = "sunk";
    pub const LEADS_DOWN: &str = "leads_down";
    pub const LEADS_UP: &str = "leads_up";
    pub const LOGO: &str = "logo";
    #[cfg(test)]
    pub const ALL: [&str; 9] = [UNKNOWN, START, CITY, BANNER, UNIT_BASE, SUNK, LEADS_DOWN, LEADS_UP, LOGO];
}

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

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
    let mut drawings: Vec<_> = FOLDER.files().filter_map(drawing).collect();
    drawings.sort_by_key(|drawing| drawing.name);
    drawings
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Picture {
    /// An index into the built-in pictures, followed by the pictures of mods.
    index: usize,
    pub variants: usize,
}

impl Picture {
    fn find_built_in(name: &str) -> Option<Self> {
        let index = DRAWINGS.binary_search_by_key(&name, |drawing| drawing.name).ok()?;
        Some(Self { index, variants: DRAWINGS[index].variants })
    }

    pub fn find(name: &str, rules: &Rules) -> Option<Self> {
        Self::find_built_in(name).or_else(|| {
            let index = rules.pictures.iter().position(|picture| picture.name == name)?;
            Some(Self { index: DRAWINGS.len() + index, variants: rules.pictures[index].variants.len() })
        })
    }

    /// The picture called `name`, or else the placeholder.
    pub fn named(name: &str, rules: &Rules) -> Self {
        Self::find(name, rules)
            .or_else(|| Self::find_built_in(built_in::UNKNOWN))
            .unwrap_or(Self { index: 0, variants: 1 })
    }

    /// A small number that no other variant of any picture has.
    pub fn key(self, variant: usize) -> usize {
        self.index * MAX_VARIANTS + variant
    }

    pub fn draw(self, variant: usize, mod_pictures: &[Arc<ModPicture>]) -> Pixels {
        let Some(index) = self.index.checked_sub(DRAWINGS.len()) else {
            return self.draw_built_in(variant, TILE_SIDE);
        };
        pixels_or_clear(mod_pictures.get(index).and_then(|picture| picture.variants.get(variant)), TILE_SIDE)
    }

    fn draw_built_in(self, variant: usize, side: usize) -> Pixels {
        let svg = DRAWINGS.get(self.index).and_then(|drawing| Svg::parse_trusted(drawing.svg).ok());
        pixels_or_clear(svg.and_then(|svg| svg.draw(variant, side)).as_ref(), side)
    }
}

/// The pixels of a square picture, which are clear if it is missing.
fn pixels_or_clear(picture: Option<&Pixmap>, side: usize) -> Pixels {
    picture.map_or_else(|| vec![[0; 4]; side * side], |picture| picture.data().as_chunks().0.to_vec())
}

/// Doline's logo, as premultiplied RGBA.
pub(crate) fn logo(side: usize) -> Vec<u8> {
    Picture::named(built_in::LOGO, &Rules::default()).draw_built_in(0, side).into_flattened()
}
