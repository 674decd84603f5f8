//! The drawings in `assets/art`, and those that mods bring. Each is a row of square variants.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{FilterQuality, PixmapMut, PixmapPaint, Transform};

use super::raster::{Pixels, TILE_SIDE};
use crate::rules::{Image, ModPicture, Rules};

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
pub(super) struct Picture {
    /// Those of mods come after our own.
    index: usize,
    pub variants: usize,
}

impl Picture {
    fn built_in(name: &str) -> Option<Self> {
        let index = DRAWINGS.binary_search_by_key(&name, |drawing| drawing.name).ok()?;
        Some(Self { index, variants: DRAWINGS[index].variants })
    }

    pub fn find(name: &str, rules: &Rules) -> Option<Self> {
        Self::built_in(name).or_else(|| {
            let index = rules.pictures.iter().position(|picture| picture.name == name)?;
            let [width, height] = rules.pictures[index].image.size();
            Some(Self {
                index: DRAWINGS.len() + index,
                variants: ((width / height) as usize).clamp(1, MOST_VARIANTS),
            })
        })
    }

    /// A picture that we lack is drawn as the placeholder.
    pub fn named(name: &str, rules: &Rules) -> Self {
        Self::find(name, rules)
            .or_else(|| Self::built_in("unknown"))
            .unwrap_or(Self { index: 0, variants: 1 })
    }

    pub fn code(self, variant: usize) -> usize {
        self.index * MOST_VARIANTS + variant
    }

    pub fn draw(self, variant: usize, side: usize, of_mods: &[Arc<ModPicture>]) -> Pixels {
        let mut pixels = vec![[0; 4]; side * side];
        let own = DRAWINGS.get(self.index).and_then(|drawing| Image::from_svg(drawing.svg).ok());
        let image =
            own.as_ref().or_else(|| Some(&of_mods.get(self.index.checked_sub(DRAWINGS.len())?)?.image));
        let pixmap = PixmapMut::from_bytes(pixels.as_flattened_mut(), side as u32, side as u32);
        if let (Some(image), Some(mut pixmap)) = (image, pixmap) {
            let scale = side as f32 / image.size()[1];
            let place = Transform::from_scale(scale, scale).post_translate(-((variant * side) as f32), 0.0);
            match image {
                Image::Svg(tree) => resvg::render(tree, place, &mut pixmap),
                Image::Png(picture) => {
                    let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
                    pixmap.draw_pixmap(0, 0, picture.as_ref(), &paint, place, None);
                }
            }
        }
        pixels
    }
}

/// Doline's mark, as premultiplied RGBA.
pub(crate) fn logo(side: usize) -> Vec<u8> {
    Picture::named("logo", &Rules::default()).draw(0, side, &[]).into_flattened()
}
