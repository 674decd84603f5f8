//! A tile layer's cells, in each of their encodings.

use std::borrow::Cow;
use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::model::{Data, Document, Layer};
use crate::grid::MAX_MAP_SIDE;
use crate::text::{counted, unpack};

/// The rest of a gid says how its tile is flipped.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// Every engine reads plain numbers, but a large map needs packing.
pub(super) fn encode(cells: Vec<u32>, layer: Layer) -> std::io::Result<Layer> {
    const MAX_PLAIN: usize = 256 * 256;
    if cells.len() <= MAX_PLAIN {
        return Ok(Layer { data: Some(Data::Cells(cells)), ..layer });
    }
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&Vec::from_iter(cells.into_iter().flat_map(u32::to_le_bytes)))?;
    let data = Some(Data::Base64(BASE64_STANDARD.encode(packer.finish()?)));
    Ok(Layer { data, encoding: "base64".into(), compression: "zlib".into(), ..layer })
}

fn unpacked(text: &str, compression: &str, most: u64) -> Result<Vec<u8>, String> {
    let text: Vec<_> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let (bytes, mut plain) = (BASE64_STANDARD.decode(text).map_err(|_| "its base64 is damaged")?, Vec::new());
    match compression {
        "" => Ok(bytes),
        "gzip" | "zstd" => unpack(bytes, most)
            .map_err(|error| error.cause.to_string())?
            .ok_or_else(|| "it has more cells than its size takes".into()),
        "zlib" => {
            match flate2::read::ZlibDecoder::new(bytes.as_slice()).take(most + 1).read_to_end(&mut plain) {
                Ok(_) => Ok(plain),
                Err(error) => Err(format!("the zlib data is damaged or cut short ({error})")),
            }
        }
        _ => Err(format!("there is no compression {compression:?}")),
    }
}

fn decode<'a>(
    data: &'a Data,
    compression: &str,
    [width, height]: [u32; 2],
) -> Result<Cow<'a, [u32]>, String> {
    if width.max(height) > MAX_MAP_SIDE {
        return Err(format!("it is {width}×{height}, but a side may be at most {MAX_MAP_SIDE}"));
    }
    let wanted = width as usize * height as usize;
    let cells = match data {
        Data::Cells(cells) => Cow::from(cells),
        Data::Base64(text) => unpacked(text, compression, 4 * wanted as u64 + 4)?
            .as_chunks()
            .0
            .iter()
            .map(|cell| u32::from_le_bytes(*cell))
            .collect(),
    };
    let count =
        if cells.len() > wanted { "more cells".into() } else { counted(cells.len(), "cell", "cells") };
    if cells.len() == wanted {
        Ok(cells)
    } else {
        Err(format!("it has {count}, but {width}×{height} takes {wanted}"))
    }
}

/// How many cells a layer says that it has.
pub(super) fn count(layer: &Layer, document: &Document) -> usize {
    pieces(layer, document)
        .map(|(.., size)| size.map(|side| side.min(MAX_MAP_SIDE) as usize))
        .map(|[x, y]| x * y)
        .sum()
}

/// Each with its corner and its size.
fn pieces<'a>(
    layer: &'a Layer,
    document: &'a Document,
) -> impl Iterator<Item = (&'a Data, [i32; 2], [u32; 2])> {
    let size = if layer.width == 0 { [document.width, document.height] } else { [layer.width, layer.height] };
    let whole = layer.data.iter().filter(|_| !document.infinite).map(move |data| (data, [0, 0], size));
    whole.chain(layer.chunks.iter().map(|it| (&it.data, [it.x, it.y], [it.width, it.height])))
}

/// Visits each cell that is not empty, with its column and row in Tiled.
pub(super) fn visit(
    layer: &Layer,
    document: &Document,
    mut each: impl FnMut([i32; 2], u32),
) -> Result<(), String> {
    for (data, [left, top], size) in pieces(layer, document) {
        for (y, row) in (0..).zip(decode(data, &layer.compression, size)?.chunks(size[0].max(1) as usize)) {
            let filled = (0..).zip(row).filter(|(_, gid)| **gid & TILE_BITS != 0);
            filled
                .for_each(|(x, gid)| each([left.saturating_add(x), top.saturating_add(y)], gid & TILE_BITS));
        }
    }
    Ok(())
}
