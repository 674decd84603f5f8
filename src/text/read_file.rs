//! Reading a file as text: unpacking it, decoding it and unifying its line ends.
//!
//! A file may be packed with gzip, xz, bzip2 or zstd, and may be UTF-8, or UTF-16 with a byte order mark. The text
//! that comes out has only LF line ends. Sizes are checked before their memory is taken. A path may lead into a
//! [`pack`].

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::files_read::note_file_read;
use super::pack;
use crate::error::{Error, Position, Result};

/// The limit on the size of a map, before and after it is unpacked.
pub(crate) const MAX_BYTES: u64 = 1 << 30;
/// The limit on the size of any other text, in which each line becomes a record many times its size.
const MAX_BYTES_OF_SHORT: u64 = 16 << 20;

/// Why a file's bytes give no text.
#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("the file holds more than the limit of {}", format_size(*.max_bytes))]
    TooLarge { max_bytes: u64 },
    #[error("the file holds more than the limit of {} once unpacked", format_size(*.max_bytes))]
    TooLargeOnceUnpacked { max_bytes: u64 },
    #[error("there is not enough memory to unpack the file")]
    OutOfMemory,
    #[error("the {compression} data is damaged or cut short ({source})")]
    DamagedArchive { compression: &'static str, source: io::Error },
    #[error("this is not {encoding} text; save the file as UTF-8")]
    WrongEncoding { encoding: &'static str },
    #[error("the file holds NUL bytes, so it is binary, or UTF-16 with no byte order mark; save it as UTF-8")]
    NulBytes,
    #[error(
        "the file holds an unresolved git conflict; resolve it, and remove the lines with <<<<<<< and \
         >>>>>>>"
    )]
    GitConflict,
}

fn format_size(bytes: u64) -> String {
    if bytes >= 1 << 30 { format!("{} GiB", bytes >> 30) } else { format!("{} MiB", bytes >> 20) }
}

/// Reads the text of a map, in any format.
pub(crate) fn read(path: &Path) -> Result<String> {
    read_up_to(path, MAX_BYTES)
}

/// Reads the text of a plan, a recipe, a mod or the like.
pub(crate) fn read_short(path: &Path) -> Result<String> {
    read_up_to(path, MAX_BYTES_OF_SHORT)
}

/// The text that [`read_short`] would give for a file with these bytes.
pub(crate) fn short_text_of(bytes: Vec<u8>) -> Result<String> {
    if bytes.len() as u64 > MAX_BYTES_OF_SHORT {
        return Err(Error::new(ReadError::TooLarge { max_bytes: MAX_BYTES_OF_SHORT }));
    }
    text_of(bytes, MAX_BYTES_OF_SHORT)
}

fn read_up_to(path: &Path, max_bytes: u64) -> Result<String> {
    bytes_up_to(path, max_bytes)
        .and_then(|bytes| text_of(bytes, max_bytes))
        .map_err(|error| error.in_file(path))
}

fn text_of(bytes: Vec<u8>, max_bytes: u64) -> Result<String> {
    let bytes =
        unpack(bytes, max_bytes)?.ok_or_else(|| Error::new(ReadError::TooLargeOnceUnpacked { max_bytes }))?;
    let text = decode(bytes)?;
    git_conflict(&text).map_or(Ok(text), Err)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    bytes_up_to(path, MAX_BYTES)
}

/// The size of a file on the disk or in a pack. It is `None` for a folder or a device.
pub(crate) fn file_size(path: &Path) -> io::Result<Option<u64>> {
    if let Some(pack) = pack::containing(path) {
        let size = pack::with_file(pack, path, |contents| Some(contents.len() as u64));
        return size.map_err(|error| io::Error::other(error.cause));
    }
    std::fs::metadata(path).map(|metadata| metadata.is_file().then_some(metadata.len()))
}

/// Does what [`Path::is_file`] does, and looks into packs too.
pub(crate) fn is_file(path: &Path) -> bool {
    matches!(file_size(path), Ok(Some(_)))
}

/// Does what [`Path::exists`] does, and looks into packs too.
pub(crate) fn exists(path: &Path) -> bool {
    file_size(path).is_ok()
}

/// Reads enough of a file to tell what kind it is. A file that cannot be read gives empty text.
pub(crate) fn read_beginning(path: &Path) -> String {
    read_first(path, 1 << 20)
}

/// Does what [`read_beginning`] does, for a caller that needs only the first `max_bytes` bytes.
pub(crate) fn read_first(path: &Path, max_bytes: u64) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(max_bytes).read_to_end(&mut bytes));
    }
    let mut unpacked = Vec::new();
    if let Some((_, Ok(reader))) = unpacker(&bytes) {
        // Only the start of the compressed data was read, so unpacking ends in an error. The bytes unpacked before the
        // error are kept.
        let _ = reader.take(max_bytes).read_to_end(&mut unpacked);
    }
    encoding_rs::UTF_8.decode(if unpacked.is_empty() { &bytes } else { &unpacked }).0.into_owned()
}

fn bytes_up_to(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    if let Some(pack) = pack::containing(path) {
        let copy = |contents: &[u8]| (contents.len() as u64 <= max_bytes).then(|| contents.to_vec());
        return pack::with_file(pack, path, copy)?
            .ok_or_else(|| Error::new(ReadError::TooLarge { max_bytes }).in_file(path));
    }
    note_file_read(path);
    let unreadable = |error| Error::io(path, "read the file", &error);
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    // A device has no size, and may never end.
    let max_bytes = if metadata.is_file() { max_bytes } else { max_bytes.min(MAX_BYTES_OF_SHORT) };
    let mut bytes = Vec::new();
    if metadata.len() <= max_bytes {
        let room = bytes.try_reserve_exact(metadata.len() as usize).map_err(io::Error::from);
        let file = room.and_then(|()| std::fs::File::open(path));
        file.and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    }
    if metadata.len().max(bytes.len() as u64) > max_bytes {
        Err(Error::new(ReadError::TooLarge { max_bytes }).in_file(path))
    } else {
        Ok(bytes)
    }
}

/// The error for the first line that starts with git's conflict marker. No format can hold such a line, and some
/// would take it for data.
fn git_conflict(text: &str) -> Option<Error> {
    let starts_line = |offset: &usize| *offset == 0 || text.as_bytes()[offset - 1] == b'\n';
    let offset = memchr::memmem::find_iter(text.as_bytes(), b"<<<<<<<").find(starts_line)?;
    Some(Error::at(Position::of_offset(text, offset), ReadError::GitConflict))
}

fn end_of(bytes: &[u8]) -> Position {
    Position::of_offset(&String::from_utf8_lossy(bytes), usize::MAX)
}

/// The name of the compression that `packed` begins with, and a reader that unpacks it.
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

/// Unpacks `bytes`, or returns them as they are if they are not compressed. The result is `None` if they unpack to
/// more than `max_bytes`.
pub(crate) fn unpack(bytes: Vec<u8>, max_bytes: u64) -> Result<Option<Vec<u8>>> {
    /// Data that is longer than this is measured first, so that too much is refused before its memory is taken.
    const UNMEASURED_BYTES: u64 = 64 << 20;
    let Some((compression, reader)) = unpacker(&bytes) else { return Ok(Some(bytes)) };
    let mut plain = Vec::new();
    let read_all = || {
        let mut reader = reader?.take(max_bytes + 1);
        let head = reader.by_ref().take(UNMEASURED_BYTES).read_to_end(&mut plain)? as u64;
        let size = head + io::copy(&mut reader, &mut io::sink())?;
        if let Some((_, reader)) = unpacker(&bytes).filter(|_| head < size && size <= max_bytes) {
            plain = Vec::new();
            plain.try_reserve_exact(size as usize)?;
            reader?.read_to_end(&mut plain)?;
        }
        io::Result::Ok(size <= max_bytes)
    };
    match read_all() {
        Ok(fits) => Ok(fits.then_some(plain)),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Error::new(ReadError::OutOfMemory)),
        Err(source) => Err(Error::at(end_of(&plain), ReadError::DamagedArchive { compression, source })),
    }
}

/// Decodes bytes as UTF-8, unless a byte order mark says that they are UTF-16.
fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let cause = ReadError::WrongEncoding { encoding: encoding.name() };
        return Err(Error::at(Position::of_offset(&text, offset), cause));
    }
    if let Some(offset) = text.bytes().take(4).position(|byte| byte == 0) {
        let cause = ReadError::NulBytes;
        return Err(Error::at(Position::of_offset(&text, offset), cause));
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
    String::from_utf8(bytes).map_err(Error::new)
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
