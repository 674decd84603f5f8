//! From a file's bytes to text: compression, byte order marks, UTF-16 and line ends.

use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Position, Result};

/// The most that a map may hold, before or after decompression.
pub(crate) const MOST_BYTES: u64 = 1 << 30;
/// And any other text, whose every line becomes a record many times its size.
const MOST_BYTES_OF_SHORT: u64 = 16 << 20;

/// A map, in any format.
pub(crate) fn read(path: &Path) -> Result<String> {
    read_up_to(path, MOST_BYTES)
}

/// A plan, a recipe, a mod or the like.
pub(crate) fn read_short(path: &Path) -> Result<String> {
    read_up_to(path, MOST_BYTES_OF_SHORT)
}

fn read_up_to(path: &Path, most: u64) -> Result<String> {
    let read = || {
        let bytes =
            unpack(bytes_up_to(path, most)?, most)?.ok_or_else(|| too_large(" once unpacked", most))?;
        let text = decode(bytes)?;
        git_conflict(&text).map_or(Ok(text), Err)
    };
    read().map_err(|error| error.in_file(path))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    bytes_up_to(path, MOST_BYTES)
}

fn bytes_up_to(path: &Path, most: u64) -> Result<Vec<u8>> {
    let unreadable = |error| Error::io(path, "read the file", &error);
    let about = std::fs::metadata(path).map_err(unreadable)?;
    // A device has no size, and may never end.
    let most = if about.is_file() { most } else { most.min(MOST_BYTES_OF_SHORT) };
    let mut bytes = Vec::new();
    if about.len() <= most {
        let room = bytes.try_reserve_exact(about.len() as usize).map_err(io::Error::from);
        let file = room.and_then(|()| std::fs::File::open(path));
        file.and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    }
    if about.len().max(bytes.len() as u64) > most {
        Err(too_large("", most).in_file(path))
    } else {
        Ok(bytes)
    }
}

fn too_large(when: &str, most: u64) -> Error {
    let limit = if most >= 1 << 30 { format!("{} GiB", most >> 30) } else { format!("{} MiB", most >> 20) };
    Error::new(format!("the file holds more than the limit of {limit}{when}"))
}

/// No format can hold a line that starts so, and some would take it for data.
fn git_conflict(text: &str) -> Option<Error> {
    let starts_line = |offset: &usize| *offset == 0 || text.as_bytes()[offset - 1] == b'\n';
    let offset = memchr::memmem::find_iter(text.as_bytes(), b"<<<<<<<").find(starts_line)?;
    Some(Error::at(Position::of_offset(text, offset), "the file holds an unresolved git conflict"))
}

fn end_of(bytes: &[u8]) -> Position {
    Position::of_offset(&String::from_utf8_lossy(bytes), usize::MAX)
}

/// Knows a compression by its first bytes.
fn unpacker(packed: &[u8]) -> Option<(&'static str, io::Result<Box<dyn Read + '_>>)> {
    Some(match packed {
        [0x1f, 0x8b, ..] => ("gzip", Ok(Box::new(flate2::read::MultiGzDecoder::new(packed)))),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("xz", Ok(Box::new(lzma_rust2::XzReader::new(packed, true)))),
        [b'B', b'Z', b'h', ..] => ("bzip2", Ok(Box::new(bzip2::read::MultiBzDecoder::new(packed)))),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed);
            ("zstd", decoder.map(|decoder| Box::new(decoder) as _).map_err(io::Error::other))
        }
        _ => return None,
    })
}

/// What is not compressed comes back as it is, and what would be more than `most` as `None`.
pub(crate) fn unpack(bytes: Vec<u8>, most: u64) -> Result<Option<Vec<u8>>> {
    /// Anything longer is measured first, so that too much is refused before its memory is taken.
    const TRUSTED: u64 = 64 << 20;
    let Some((name, reader)) = unpacker(&bytes) else { return Ok(Some(bytes)) };
    let mut plain = Vec::new();
    let unpack = || {
        let mut reader = reader?.take(most + 1);
        let head = reader.by_ref().take(TRUSTED).read_to_end(&mut plain)? as u64;
        let size = head + io::copy(&mut reader, &mut io::sink())?;
        if let Some((_, reader)) = unpacker(&bytes).filter(|_| head < size && size <= most) {
            plain = Vec::new();
            plain.try_reserve_exact(size as usize)?;
            reader?.read_to_end(&mut plain)?;
        }
        io::Result::Ok(size <= most)
    };
    match { unpack }() {
        Ok(fits) => Ok(fits.then_some(plain)),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            Err(Error::new("there is not enough memory to unpack the file"))
        }
        Err(error) => {
            Err(Error::at(end_of(&plain), format!("the {name} data is damaged or cut short ({error})")))
        }
    }
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut bytes = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes)?.into_bytes(),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => decode_utf16(&bytes, u16::from_be_bytes)?.into_bytes(),
        _ => bytes,
    };
    let mark = "\u{feff}".as_bytes();
    bytes.drain(..if bytes.starts_with(mark) { mark.len() } else { 0 });
    unify_line_ends(&mut bytes);
    String::from_utf8(bytes).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Error::at(end_of(sound), "this is not UTF-8 or UTF-16 text")
    })
}

/// In place, since a map's text can be larger than all else in memory.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let (mut read, mut written) = (0, 0);
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        read += length + 1 + usize::from(bytes.get(read + length + 1) == Some(&b'\n'));
        bytes[written + length] = b'\n';
        written += length + 1;
    }
    bytes.drain(written..read);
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
