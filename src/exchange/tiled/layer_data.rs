//! Encodes and decodes the cells of a tile layer: plain numbers, or base64 that may be compressed.
//!
//! Decoding never takes much more memory than the layer's stated size needs, however the data is compressed.

use std::cmp::Ordering;
use std::io::{self, Cursor, Read, Write};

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
    #[error("the base64 data is damaged")]
    DamagedBase64,
    #[error("the zlib data is damaged or cut short ({0})")]
    DamagedZlib(io::Error),
    #[error(transparent)]
    DamagedArchive(Cause),
    #[error("the compression {0:?} is unknown")]
    UnknownCompression(String),
    #[error("the data unpacks to more cells than the layer's size needs")]
    ArchiveTooLarge,
    #[error("the size is {width}×{height}, but a side may be at most {MAX_MAP_SIDE}")]
    SideTooLong { width: u32, height: u32 },
    #[error("the data has too many cells: {width}×{height} needs {}", width * height)]
    TooManyCells { width: u32, height: u32 },
    #[error(
        "the data has {}, but {width}×{height} needs {}",
        counted(*count, "cell", "cells"), width * height
    )]
    TooFewCells { count: usize, width: u32, height: u32 },
}

/// Returns `layer` with data whose rows `fill_row` gives. Every engine reads plain numbers, so only a large layer is
/// compressed.
pub(super) fn encode(layer: Layer, mut fill_row: impl FnMut(u32, &mut [u32])) -> io::Result<Layer> {
    const MAX_PLAIN_CELLS: usize = 256 * 256;
    let width = layer.width as usize;
    if width * layer.height as usize <= MAX_PLAIN_CELLS {
        let mut cells = vec![0; width * layer.height as usize];
        for (row, cells) in (0..).zip(cells.chunks_mut(width)) {
            fill_row(row, cells);
        }
        return Ok(Layer { data: Some(Data::Cells(cells)), ..layer });
    }
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut cells = vec![0; width];
    let mut bytes = Vec::new();
    for row in 0..layer.height {
        fill_row(row, &mut cells);
        bytes.clear();
        bytes.extend(cells.iter().map(|cell| cell.to_le_bytes()));
        encoder.write_all(bytes.as_flattened())?;
    }
    let data = Some(Data::Base64(BASE64_STANDARD.encode(encoder.finish()?)));
    Ok(Layer { data, encoding: "base64".into(), compression: "zlib".into(), ..layer })
}

/// Returns a reader of the bytes that `base64` stands for. `max_bytes` limits what is unpacked beforehand.
fn decompress(base64: &str, compression: &str, max_bytes: u64) -> Result<Box<dyn Read>, LayerDataError> {
    let base64: String = base64.split_ascii_whitespace().collect();
    let bytes = BASE64_STANDARD.decode(base64).map_err(|_| LayerDataError::DamagedBase64)?;
    match compression {
        "" => Ok(Box::new(Cursor::new(bytes))),
        "gzip" | "zstd" => {
            let plain =
                unpack(bytes, max_bytes).map_err(|error| LayerDataError::DamagedArchive(error.cause))?;
            Ok(Box::new(Cursor::new(plain.ok_or(LayerDataError::ArchiveTooLarge)?)))
        }
        "zlib" => Ok(Box::new(flate2::bufread::ZlibDecoder::new(Cursor::new(bytes)))),
        _ => Err(LayerDataError::UnknownCompression(compression.to_owned())),
    }
}

/// Gives each row of `data` to `visit_row`. If the data is damaged, some rows may have been given before the error.
fn decode(
    data: &Data,
    compression: &str,
    [width, height]: [u32; 2],
    mut visit_row: impl FnMut(&[u32]),
) -> Result<(), LayerDataError> {
    if width.max(height) > MAX_MAP_SIDE {
        return Err(LayerDataError::SideTooLong { width, height });
    }
    let wanted = width as usize * height as usize;
    let row_length = width.max(1) as usize;
    let mut count = 0;
    match data {
        Data::Cells(cells) => {
            count = cells.len();
            for row in cells.chunks(row_length).take(height as usize) {
                visit_row(row);
            }
        }
        Data::Base64(text) => {
            let mut reader = decompress(text, compression, 4 * wanted as u64 + 4)?;
            let (mut bytes, mut row) = (Vec::new(), Vec::new());
            while count <= wanted {
                bytes.clear();
                let mut row_reader = reader.by_ref().take(4 * row_length as u64);
                row_reader.read_to_end(&mut bytes).map_err(LayerDataError::DamagedZlib)?;
                row.clear();
                row.extend(bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)));
                if row.is_empty() {
                    break;
                }
                count += row.len();
                visit_row(&row);
            }
        }
    }
    match count.cmp(&wanted) {
        Ordering::Less => Err(LayerDataError::TooFewCells { count, width, height }),
        Ordering::Equal => Ok(()),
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
        let mut y = 0;
        decode(data, &layer.compression, size, |row| {
            for (x, gid) in (0..).zip(row) {
                let tile = gid & TILE_BITS;
                if tile != 0 {
                    each([left.saturating_add(x), top.saturating_add(y)], tile);
                }
            }
            y += 1;
        })?;
    }
    Ok(())
}
