//! What a poster shows, and how. The preferences store these options, under these field names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::omission::Omission;
use super::options_3d::Picture3d;
use crate::grid::Coord;
use crate::id::Id;
use crate::survey::Overlay;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arrangement {
    #[default]
    Layer,
    Sheet,
    Stack,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Poster {
    pub arrangement: Arrangement,
    /// The layers to draw. An empty list means the surface for [`Arrangement::Layer`], and otherwise every layer.
    pub layers: Vec<Id>,
    /// The width of the whole picture. By default hexes are 48 pixels wide, where that keeps the picture within
    /// 4096.
    pub width: Option<u32>,
    pub labels: bool,
    pub regions: bool,
    pub coordinates: bool,
    pub legend: bool,
    pub overlay: Option<Overlay>,
    /// The plane of a mod that takes the place of the overlay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plane: Option<Id>,
    /// Two opposite corners of the block of hexes that is drawn. By default the whole map is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crop: Option<[Coord; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Whether the page is parchment, with a border.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub frame: bool,
    /// A scale is drawn if this is given. It is the width of a hex, such as "10 km", or is empty for a scale in hexes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub omitted: BTreeSet<Omission>,
    /// If this is given, the poster is in 3D. Its first layer is then the current one, and it has no page around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_3d: Option<Box<Picture3d>>,
    /// Whether the map is drawn without darkness or shading.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub even_light: bool,
}

impl Poster {
    /// Whether the poster is only a layer's picture, with no page around it.
    pub(super) fn is_bare(&self) -> bool {
        let has_ornaments = self.frame || self.title.is_some() || self.scale.is_some();
        self.arrangement == Arrangement::Layer && !self.legend && !self.coordinates && !has_ornaments
    }
}
