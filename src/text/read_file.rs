//! From a file's bytes to text: compression, encoding and line ends.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::files_read::note_file_read;
use crate::error::{Error, Message, Position, Result};

/// The most that a map may hold, before or after decompression.
pub(crate) const MAX_BYTES: u64 = 1 << 30;
/// And any other text, whose every line becomes a record many times its size.
const MAX_BYTES_OF_SHORT: u64 = 16 << 20;

/// A map, in any format.
pub(crate) fn read(path: &Path) -> Result<String> {
    read_up_to(path, MAX_BYTES)
}

/// A plan, a recipe, a mod or the like.
pub(crate) fn read_short(path: &Path) -> Result<String> {
    read_up_to(path, MAX_BYTES_OF_SHORT)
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
    bytes_up_to(path, MAX_BYTES)
}

/// Enough of any file to tell what it is. A file that cannot be read gives no text.
pub(crate) fn read_beginning(path: &Path) -> String {
    const LENGTH: u64 = 1 << 20;
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(LENGTH).read_to_end(&mut bytes));
    }
    let mut unpacked = Vec::new();
    if let Some((_, Ok(reader))) = unpacker(&bytes) {
        // The packed data is cut short, so this ends in an error after it has given what it can.
        let _ = reader.take(LENGTH).read_to_end(&mut unpacked);
    }
    encoding_rs::UTF_8.decode(if unpacked.is_empty() { &bytes } else { &unpacked }).0.into_owned()
}

fn bytes_up_to(path: &Path, most: u64) -> Result<Vec<u8>> {
    note_file_read(path);
    let unreadable = |error| Error::io(path, "read the file", &error);
    let about = std::fs::metadata(path).map_err(unreadable)?;
    // A device has no size, and may never end.
    let most = if about.is_file() { most } else { most.min(MAX_BYTES_OF_SHORT) };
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
    Error::message(format!("the file holds more than the limit of {limit}{when}"))
}

/// No format can hold a line that starts so, and some would take it for data.
fn git_conflict(text: &str) -> Option<Error> {
    let starts_line = |offset: &usize| *offset == 0 || text.as_bytes()[offset - 1] == b'\n';
    let offset = memchr::memmem::find_iter(text.as_bytes(), b"<<<<<<<").find(starts_line)?;
    Some(Error::at(
        Position::of_offset(text, offset),
        Message::new("the file holds an unresolved git conflict"),
    ))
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
            Err(Error::message("there is not enough memory to unpack the file"))
        }
        Err(error) => Err(Error::at(
            end_of(&plain),
            Message::new(format!("the {name} data is damaged or cut short ({error})")),
        )),
    }
}

/// The text is UTF-8, unless a byte order mark says that it is UTF-16.
fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(Error::at(Position::of_offset(&text, offset), Message::new(cause)));
    }
    if let Some(offset) = text.bytes().take(4).position(|byte| byte == 0) {
        let cause =
            "the file holds NUL bytes, so it is binary, or UTF-16 with no byte order mark; save it as UTF-8";
        return Err(Error::at(Position::of_offset(&text, offset), Message::new(cause)));
    }
    // Text that was UTF-8 stays where it is, since a map's text can be larger than all else in memory.
    match text {
        Cow::Borrowed(text) => {
            let mark_length = bytes.len() - text.len();
            bytes.drain(..mark_length);
        }
        Cow::Owned(text) => bytes = text.into_bytes(),
    }
    unify_line_ends(&mut bytes);
    String::from_utf8(bytes).map_err(|error| Error::message(error.to_string()))
}

/// Turns CRLF and CR into LF, in place.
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
