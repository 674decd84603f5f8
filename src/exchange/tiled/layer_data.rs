//! Encodes and decodes the cells of a tile layer: plain numbers, or base64 that may be compressed.
//!
//! Decoding never takes much more memory than the layer's stated size needs, however the data is compressed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::io::{self, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::model::{Data, Document, Layer};
use crate::error::Cause;
use crate::grid::MAX_MAP_SIDE;
use crate::text::{counted, unpack};

/// The bits of a gid that name its tile. The other bits say how the tile is flipped.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

#[derive(Debug, thiserror::Error)]
pub(super) enum LayerDataError {
    #[error("its base64 is damaged")]
    DamagedBase64,
    #[error("the zlib data is damaged or cut short ({0})")]
    DamagedZlib(io::Error),
    #[error(transparent)]
    DamagedArchive(Cause),
    #[error("there is no compression {0:?}")]
    UnknownCompression(String),
    #[error("it has more cells than its size takes")]
    ArchiveTooLarge,
    #[error("it is {width}×{height}, but a side may be at most {MAX_MAP_SIDE}")]
    SideTooLong { width: u32, height: u32 },
    #[error("it has more cells, but {width}×{height} takes {}", width * height)]
    TooManyCells { width: u32, height: u32 },
    #[error("it has {}, but {width}×{height} takes {}", counted(*count, "cell", "cells"), width * height)]
    TooFewCells { count: usize, width: u32, height: u32 },
}

/// Returns `layer` with `cells` as its data. Every engine reads plain numbers, so only a large layer is compressed.
pub(super) fn encode(cells: Vec<u32>, layer: Layer) -> io::Result<Layer> {
    const MAX_PLAIN_CELLS: usize = 256 * 256;
    if cells.len() <= MAX_PLAIN_CELLS {
        return Ok(Layer { data: Some(Data::Cells(cells)), ..layer });
    }
    let bytes: Vec<_> = cells.into_iter().flat_map(u32::to_le_bytes).collect();
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&bytes)?;
    let data = Some(Data::Base64(BASE64_STANDARD.encode(encoder.finish()?)));
    Ok(Layer { data, encoding: "base64".into(), compression: "zlib".into(), ..layer })
}

fn decompress(base64: &str, compression: &str, max_bytes: u64) -> Result<Vec<u8>, LayerDataError> {
    let base64: Vec<_> = base64.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let bytes = BASE64_STANDARD.decode(base64).map_err(|_| LayerDataError::DamagedBase64)?;
    match compression {
        "" => Ok(bytes),
        "gzip" | "zstd" => unpack(bytes, max_bytes)
            .map_err(|error| LayerDataError::DamagedArchive(error.cause))?
            .ok_or(LayerDataError::ArchiveTooLarge),
        "zlib" => {
            let mut plain = Vec::new();
            let mut decoder = flate2::read::ZlibDecoder::new(bytes.as_slice()).take(max_bytes + 1);
            decoder.read_to_end(&mut plain).map_err(LayerDataError::DamagedZlib)?;
            Ok(plain)
        }
        _ => Err(LayerDataError::UnknownCompression(compression.to_owned())),
    }
}

fn decode<'a>(
    data: &'a Data,
    compression: &str,
    [width, height]: [u32; 2],
) -> Result<Cow<'a, [u32]>, LayerDataError> {
    if width.max(height) > MAX_MAP_SIDE {
        return Err(LayerDataError::SideTooLong { width, height });
    }
    let wanted = width as usize * height as usize;
    let cells = match data {
        Data::Cells(cells) => Cow::from(cells),
        Data::Base64(text) => {
            let bytes = decompress(text, compression, 4 * wanted as u64 + 4)?;
            let (cells, _) = bytes.as_chunks();
            cells.iter().map(|cell| u32::from_le_bytes(*cell)).collect()
        }
    };
    match cells.len().cmp(&wanted) {
        Ordering::Less => Err(LayerDataError::TooFewCells { count: cells.len(), width, height }),
        Ordering::Equal => Ok(cells),
        Ordering::Greater => Err(LayerDataError::TooManyCells { width, height }),
    }
}

/// A rectangle of cells: a whole layer, or one chunk of a layer of an infinite map.
struct Block<'a> {
    data: &'a Data,
    corner: [i32; 2],
    size: [u32; 2],
}

fn blocks<'a>(layer: &'a Layer, document: &'a Document) -> impl Iterator<Item = Block<'a>> {
    let size = if layer.width == 0 { [document.width, document.height] } else { [layer.width, layer.height] };
    let whole = layer.data.iter().filter(|_| !document.infinite).map(move |data| Block {
        data,
        corner: [0, 0],
        size,
    });
    let chunks = layer.chunks.iter().map(|chunk| Block {
        data: &chunk.data,
        corner: [chunk.x, chunk.y],
        size: [chunk.width, chunk.height],
    });
    whole.chain(chunks)
}

/// Returns how many cells a layer says that it has, without decoding any.
pub(super) fn count(layer: &Layer, document: &Document) -> usize {
    let area =
        |block: Block<'_>| block.size.iter().map(|side| *side.min(&MAX_MAP_SIDE) as usize).product::<usize>();
    blocks(layer, document).map(area).sum()
}

/// Visits each cell that is not empty, with its column and row in Tiled.
pub(super) fn visit(
    layer: &Layer,
    document: &Document,
    mut each: impl FnMut([i32; 2], u32),
) -> Result<(), LayerDataError> {
    for Block { data, corner: [left, top], size } in blocks(layer, document) {
        let cells = decode(data, &layer.compression, size)?;
        for (y, row) in (0..).zip(cells.chunks(size[0].max(1) as usize)) {
            for (x, gid) in (0..).zip(row) {
                let tile = gid & TILE_BITS;
                if tile != 0 {
                    each([left.saturating_add(x), top.saturating_add(y)], tile);
                }
            }
        }
    }
    Ok(())
}
