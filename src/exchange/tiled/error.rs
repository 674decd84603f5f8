//! The reasons for which a Tiled map is refused, or a map cannot be written as one.
//!
//! Errors in the syntax of XML and in a layer's cells are defined beside their readers.

use super::layer_data::LayerDataError;
use super::properties::PREFIX;
use crate::grid::{GridError, MAX_MAP_SIDE, ParseError};
use crate::text::{LimitExceeded, thousands};

/// The shape of the tiles of a map that is not hexagonal.
#[derive(Debug, thiserror::Error)]
pub(super) enum OtherOrientation {
    #[error("square (orthogonal)")]
    Orthogonal,
    #[error("isometric")]
    Isometric,
    #[error("isometric (staggered)")]
    Staggered,
    #[error("of no known orientation")]
    Unknown,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ImportError {
    #[error("this map's tiles are {0}, and Doline reads only hexagonal ones")]
    NotHexagonal(OtherOrientation),
    #[error(
        "this map was exported in format {format}, which this Doline cannot read; open it with a newer \
         Doline"
    )]
    NewerFormat { format: String },
    #[error("the property {PREFIX}{name} is damaged: {cause}")]
    DamagedProperty { name: &'static str, cause: serde_json::Error },
    #[error("in the layer {layer:?}, the offset is too large")]
    OffsetTooLarge { layer: String },
    #[error("in the layer {layer:?}, {cause}")]
    LayerData { layer: String, cause: LayerDataError },
    #[error("the layer {layer:?} uses the tile {gid}, which is in none of the tilesets")]
    UnknownTile { layer: String, gid: u32 },
    #[error(
        "the map has more cells than the limit of {max_layers} tile layers of {MAX_MAP_SIDE}×{MAX_MAP_SIDE}"
    )]
    TooManyCells { max_layers: usize },
    #[error("a Tiled map may use at most {} different tiles", thousands(*max))]
    TooManyDifferentTiles { max: usize },
    #[error("the map's layers combine into more than {} different hexes", thousands(*max))]
    TooManyDifferentHexes { max: usize },
    #[error("the map's shapes and their outlines cover more than {} hexes", thousands(*max))]
    ShapesTooLarge { max: usize },
    #[error(transparent)]
    Limit(LimitExceeded),
    #[error(transparent)]
    Grid(GridError),
    #[error(transparent)]
    Wrap(ParseError),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ExportError {
    #[error("the map's tiles cannot be drawn")]
    CannotDrawTiles,
    #[error(
        "cannot save: {other_map} uses this picture, and needs other tiles in it; export under another name"
    )]
    SheetInUse { other_map: String },
    #[error(
        "the planes of the map's mods have more than {} different values, each of which would need a tile",
        thousands(*max)
    )]
    TooManyPlaneValues { max: usize },
    #[error("a mapping's name must end in {extension}")]
    MappingName { extension: &'static str },
}
