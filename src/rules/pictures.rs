//! The pictures that a mod brings. They must lie in its folder, and can lead to no other file.

use std::path::{Component, Path, PathBuf};

use resvg::tiny_skia::Pixmap;
use resvg::usvg;

/// So that the tiles of a ruleset fit one atlas.
pub(super) const MOST_PICTURES: usize = 128;
const MOST_BYTES: u64 = 4 << 20;
const LONGEST_SIDE: u32 = 4096;

#[derive(Debug)]
pub(crate) enum Image {
    Svg(Box<usvg::Tree>),
    Png(Pixmap),
}

impl Image {
    /// An SVG that refers to other pictures is drawn without them.
    pub fn from_svg(text: &str) -> Result<Self, String> {
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree = usvg::Tree::from_str(text, &usvg::Options::default(), &usvg::Resolvers { image_href });
        tree.map(|tree| Self::Svg(Box::new(tree))).map_err(|error| error.to_string())
    }

    fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let sides = bytes.get(16..24).filter(|_| bytes.starts_with(b"\x89PNG")).ok_or("it is no PNG")?;
        if sides.as_chunks().0.iter().any(|side| u32::from_be_bytes(*side) > LONGEST_SIDE) {
            return Err(format!("a side is longer than {LONGEST_SIDE} pixels"));
        }
        Pixmap::decode_png(bytes).map(Self::Png).map_err(|error| error.to_string())
    }

    pub fn size(&self) -> [f32; 2] {
        match self {
            Self::Svg(tree) => [tree.size().width(), tree.size().height()],
            Self::Png(pixmap) => [pixmap.width() as f32, pixmap.height() as f32],
        }
    }
}

#[derive(Debug)]
pub(crate) struct ModPicture {
    /// What looks call it once it is loaded: its whole path, so that two mods may use one name.
    pub name: String,
    pub image: Image,
}

fn has_extension(name: &str, wanted: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn names_a_file(name: &str) -> bool {
    has_extension(name, "svg") || has_extension(name, "png")
}

/// Where a mod in `folder` means by `name`, whether or not it is there.
pub(super) fn place(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    let path = folder.join(&relative);
    let goes_down =
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    match goes_down && path.canonicalize().ok().is_none_or(|target| target.starts_with(folder)) {
        true => Ok(path),
        false => Err(format!("the picture {name:?} lies outside the mod's folder")),
    }
}

pub(super) fn read(path: &Path) -> Result<ModPicture, String> {
    let name = path.to_string_lossy().into_owned();
    let file = std::fs::metadata(path).map_err(|error| error.to_string())?;
    if !file.is_file() || file.len() > MOST_BYTES {
        return Err(format!("it must be a file of at most {} MiB", MOST_BYTES >> 20));
    }
    let image = match has_extension(&name, "svg") {
        true => Image::from_svg(&crate::text::read_short(path).map_err(|error| error.cause)?),
        false => Image::from_png(&std::fs::read(path).map_err(|error| error.to_string())?),
    };
    Ok(ModPicture { name, image: image? })
}
