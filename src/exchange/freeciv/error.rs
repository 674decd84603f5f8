//! The reasons for which a Freeciv file is refused, or a map cannot be written as one.

use crate::grid::GridError;
use crate::text::thousands;

#[derive(Debug, thiserror::Error)]
pub(super) enum ImportError {
    #[error("the file is empty, so it holds no map")]
    EmptyFile,
    #[error("this was not saved by Freeciv 2.3 or later; load it in a newer Freeciv and save it again")]
    TooOld,
    #[error(
        "this file holds no map: it is cut short, or Freeciv generates one when its game starts. If so, start it there, save, and open that"
    )]
    NoMap,
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("the tile ({x}, {y}) is not on the map")]
    TileOutsideMap { x: String, y: String },
    #[error("the map's row `{key}` is missing: the file is cut short or damaged")]
    MissingRow { key: String },
    #[error("the row `{key}` has {length} tiles, but the map is {width} wide")]
    WrongRowLength { key: String, length: usize, width: u32 },
    #[error("{0:?} is not one of this file's terrains")]
    UnknownTerrain(char),
    #[error("{0:?} is not a hexadecimal digit")]
    NotAHexDigit(char),
    #[error("the name of a terrain or an extra may have at most {max_bytes} bytes")]
    NameTooLong { max_bytes: usize },
    #[error("a Freeciv map may have at most {max} kinds of extras")]
    TooManyExtras { max: usize },
    #[error(
        "a Freeciv map may have at most {} different tiles, which are combinations of a terrain and extras",
        thousands(*max)
    )]
    TooManyDifferentTiles { max: usize },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ExportError {
    #[error("with the padding that Freeciv needs, {0}")]
    Padding(GridError),
    #[error("Freeciv holds at most {max} tiles, and this map has {count}")]
    TooManyTiles { count: u32, max: u32 },
}
