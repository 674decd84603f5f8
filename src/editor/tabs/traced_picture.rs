//! A picture that lies over the map so that the user can trace it.
//!
//! A large picture is scaled down when it is read. The picture is no part of the map's file.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::exchange::picture::read_image;
use crate::file::{FileKind, Outputs, make_folder};
use crate::grid::Point;

/// Where a traced picture is kept, and how it lies over the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TracingPlace {
    pub file: PathBuf,
    pub opacity: f32,
    /// At a scale of 1 the picture fits the map.
    pub scale: f32,
    /// The picture's offset from the map's centre, in hex radii.
    pub offset: [f32; 2],
}

/// A picture laid over the map, to be traced.
pub(crate) struct Tracing {
    pub picture: Arc<image::RgbaImage>,
    pub place: TracingPlace,
}

/// Keeps a copy of a traced picture in `folder`, so that it outlives the user's own file.
fn keep_copy(picture: &image::RgbaImage, folder: &Path) -> Result<PathBuf> {
    let hash = rustc_hash::FxBuildHasher.hash_one((picture.dimensions(), picture.as_raw()));
    let copy = folder.join(format!("{hash:016x}.png"));
    make_folder(folder)?;
    Outputs::write_own(|outputs| {
        outputs.add(&copy, FileKind::Other, |out| {
            picture
                .write_with_encoder(image::codecs::png::PngEncoder::new(out))
                .map_err(std::io::Error::other)
        })
    })?;
    Ok(copy)
}

impl Tracing {
    /// Reads a picture that the user has chosen, and keeps a copy of it in `home`, which is Doline's own folder. If no copy
    /// can be kept, the tab remembers the file at `path`.
    pub fn read(path: &Path, home: Option<&Path>) -> Result<Self> {
        let file = crate::rules::full_path(path);
        let mut tracing =
            Self::read_again(TracingPlace { file, opacity: 0.4, scale: 1.0, offset: [0.0; 2] })?;
        if let Some(Ok(copy)) = home.map(|home| keep_copy(&tracing.picture, &home.join("traced"))) {
            tracing.place.file = copy;
        }
        Ok(tracing)
    }

    /// Reads the picture of a place that is known already.
    pub fn read_again(place: TracingPlace) -> Result<Self> {
        /// Every graphics driver takes a texture this large.
        const MAX_PICTURE_SIDE: u32 = 2048;
        let mut picture = image::DynamicImage::from(read_image(&place.file)?);
        if picture.width().max(picture.height()) > MAX_PICTURE_SIDE {
            picture = picture.thumbnail(MAX_PICTURE_SIDE, MAX_PICTURE_SIDE);
        }
        Ok(Self { picture: Arc::new(picture.into_rgba8()), place })
    }

    /// The picture's top left and bottom right corners, given those of the map.
    pub fn corners(&self, [low, high]: [Point; 2]) -> [Point; 2] {
        let size = Point::new(self.picture.width() as f32, self.picture.height() as f32);
        let half_size = size * ((high - low) / size).min_element() * self.place.scale / 2.0;
        [-half_size, half_size]
            .map(|corner| (low + high) / 2.0 + Point::from_array(self.place.offset) + corner)
    }
}
