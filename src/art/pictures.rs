//! The drawings in `assets/art`. Each is a row of square variants.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use resvg::{tiny_skia, usvg};

use super::tiles::{Pixels, TILE_SIDE};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/art");
const MOST_VARIANTS: usize = 8;

struct Drawing {
    name: &'static str,
    svg: &'static str,
    variants: usize,
}

/// Sorted by name.
static DRAWINGS: LazyLock<Vec<Drawing>> = LazyLock::new(|| {
    let drawing = |file: &'static include_dir::File<'static>| {
        let svg = file.contents_utf8()?;
        let width: usize = svg.split_once(" width=\"")?.1.split_once('"')?.0.parse().ok()?;
        Some(Drawing {
            name: file.path().file_stem()?.to_str()?,
            svg,
            variants: (width / TILE_SIDE).clamp(1, MOST_VARIANTS),
        })
    };
    let mut drawings: Vec<_> = FOLDER.files().filter_map(drawing).collect();
    drawings.sort_by_key(|drawing| drawing.name);
    drawings
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Picture(usize);

impl Picture {
    pub fn find(name: &str) -> Option<Self> {
        DRAWINGS.binary_search_by_key(&name, |drawing| drawing.name).ok().map(Self)
    }

    /// A picture that we lack is drawn as the placeholder.
    pub fn named(name: &str) -> Self {
        Self::find(name).or_else(|| Self::find("unknown")).unwrap_or(Self(0))
    }

    pub fn variants(self) -> usize {
        DRAWINGS[self.0].variants
    }

    pub fn code(self, variant: usize) -> usize {
        self.0 * MOST_VARIANTS + variant
    }

    pub fn draw(self, variant: usize, side: usize) -> Pixels {
        let mut pixels = vec![[0; 4]; side * side];
        let tree = usvg::Tree::from_str(
            DRAWINGS[self.0].svg,
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        );
        let pixmap = tiny_skia::PixmapMut::from_bytes(pixels.as_flattened_mut(), side as u32, side as u32);
        if let (Ok(tree), Some(mut pixmap)) = (tree, pixmap) {
            let scale = side as f32 / TILE_SIDE as f32;
            let place = tiny_skia::Transform::from_scale(scale, scale)
                .post_translate(-((variant * side) as f32), 0.0);
            resvg::render(&tree, place, &mut pixmap);
        }
        pixels
    }
}

/// Doline's mark, as premultiplied RGBA.
pub(crate) fn logo(side: usize) -> Vec<u8> {
    Picture::named("logo").draw(0, side).into_flattened()
}
