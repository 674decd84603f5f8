//! From a file's bytes to text: compression, byte order marks, UTF-16 and line ends.

use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Position, Result};

/// The most that one file may hold, before or after decompression.
const MOST_BYTES: u64 = 1 << 30;

pub(crate) fn read(path: &Path) -> Result<String> {
    read_bytes(path).and_then(|bytes| decode(unpack(bytes, MOST_BYTES)?)).map_err(|error| error.in_file(path))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::io(path, "read the file", &error);
    let size = std::fs::metadata(path).map_err(unreadable)?.len();
    check_size(size).map_err(|error| error.in_file(path))?;
    let mut bytes = Vec::with_capacity(size as usize);
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

fn check_size(size: u64) -> Result<()> {
    if size > MOST_BYTES { Err(Error::new("the file holds more than the limit of 1 GiB")) } else { Ok(()) }
}

fn end_of(bytes: &[u8]) -> Position {
    Position::of_offset(&String::from_utf8_lossy(bytes), usize::MAX)
}

/// Knows a compression by its first bytes, and stops just past `most`. Anything else comes back as it is.
pub(crate) fn unpack(bytes: Vec<u8>, most: u64) -> Result<Vec<u8>> {
    let packed = bytes.as_slice();
    let (name, reader): (_, io::Result<Box<dyn Read + '_>>) = match packed {
        [0x1f, 0x8b, ..] => ("gzip", Ok(Box::new(flate2::read::MultiGzDecoder::new(packed)))),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("xz", Ok(Box::new(lzma_rust2::XzReader::new(packed, true)))),
        [b'B', b'Z', b'h', ..] => ("bzip2", Ok(Box::new(bzip2::read::MultiBzDecoder::new(packed)))),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed);
            ("zstd", decoder.map(|decoder| Box::new(decoder) as _).map_err(io::Error::other))
        }
        _ => return check_size(bytes.len() as u64).map(|()| bytes),
    };
    let mut plain = Vec::new();
    if let Err(error) = reader.and_then(|reader| reader.take(most + 1).read_to_end(&mut plain)) {
        return Err(Error::at(end_of(&plain), format!("the {name} data is damaged or cut short ({error})")));
    }
    check_size(plain.len() as u64).map(|()| plain)
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => decode_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            Error::at(end_of(sound), "this is not UTF-8 or UTF-16 text")
        })?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let mut text = String::with_capacity(bytes.len() / 2);
    for letter in char::decode_utf16(bytes.as_chunks().0.iter().map(|pair| unit(*pair))) {
        match letter {
            Ok(letter) => text.push(letter),
            Err(_) => return Err(Error::at(end_of(text.as_bytes()), "the UTF-16 text is damaged")),
        }
    }
    Ok(text)
}
