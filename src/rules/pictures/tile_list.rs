//! The notation by which a look names tiles of a sheet: `deep:4`, `deep:4..7` or `deep:4, 9, 12..14`.
//!
//! A run includes both its ends. The tiles are the variants of one picture, so a tile that is named twice is drawn
//! twice as often.

use crate::id::Id;

/// The most tiles that one picture may have as variants.
const MAX_TILES: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct TileList {
    pub sheet: Id,
    /// From 1 to [`MAX_TILES`] numbers.
    pub tiles: Vec<u32>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum TileListError {
    #[error("write a tile as \"sheet:4\", a range as \"sheet:4..7\", and several as \"sheet:4, 9, 12..14\"")]
    Syntax,
    #[error("the range {first}..{last} goes backwards; put the lower number first")]
    Backwards { first: u32, last: u32 },
    #[error("a picture may have at most {MAX_TILES} tiles as its variants")]
    TooMany,
}

impl TileList {
    pub fn parse(text: &str) -> Result<Self, TileListError> {
        let (sheet, runs) = text.split_once(':').ok_or(TileListError::Syntax)?;
        let number = |text: &str| text.trim().parse::<u32>().map_err(|_| TileListError::Syntax);
        let mut tiles = Vec::new();
        for run in runs.split(',') {
            let (first, last) = run.split_once("..").unwrap_or((run, run));
            let (first, last) = (number(first)?, number(last)?);
            if last < first {
                return Err(TileListError::Backwards { first, last });
            }
            if (last - first) as usize >= MAX_TILES - tiles.len() {
                return Err(TileListError::TooMany);
            }
            tiles.extend(first..=last);
        }
        Ok(Self { sheet: Id::new(sheet), tiles })
    }
}
