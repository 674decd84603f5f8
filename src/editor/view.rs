//! How a map is being looked at. None of it is saved with the map, or undone.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::error::Result;
use crate::grid::{Arena, Grid, Hex, Point};
use crate::id::Id;
use crate::survey::Overlay;

#[derive(Default)]
pub(crate) struct View {
    pub overlay: Option<Overlay>,
    /// Shows only what this player knows.
    pub viewer: Option<Id>,
    pub side_by_side: bool,
    /// The ends of the cross-section's line.
    pub section: Option<[Hex; 2]>,
    pub tracing: Option<Tracing>,
    /// What symmetry is about, for each grid that the map has had, where that is not all of it. Newest last.
    pub arenas: Vec<(Grid, Arena)>,
    pub hidden: BTreeSet<Id>,
    pub locked: BTreeSet<Id>,
}

/// A picture laid over the map, to be traced.
pub(crate) struct Tracing {
    pub picture: Arc<image::RgbaImage>,
    pub opacity: f32,
    /// 1 fits it to the map.
    pub scale: f32,
    /// From the map's centre, in hex radii.
    pub offset: Point,
}

impl Tracing {
    pub(super) fn read(path: &Path) -> Result<Self> {
        /// Every graphics driver takes a texture this large.
        const LONGEST_SIDE: u32 = 2048;
        let mut picture = image::DynamicImage::from(crate::exchange::picture::read_image(path)?);
        if picture.width().max(picture.height()) > LONGEST_SIDE {
            picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
        }
        Ok(Self { picture: Arc::new(picture.into_rgba8()), opacity: 0.4, scale: 1.0, offset: Point::ZERO })
    }

    /// Its top left and bottom right corners, over a map with these.
    pub fn corners(&self, [low, high]: [Point; 2]) -> [Point; 2] {
        let size = Point::new(self.picture.width() as f32, self.picture.height() as f32);
        let half = size * ((high - low) / size).min_element() * self.scale / 2.0;
        [-half, half].map(|corner| (low + high) / 2.0 + self.offset + corner)
    }
}
