//! Reading and writing the zip file that a pack is.
//!
//! The same files always give the same bytes. Sizes are counted on the bytes that are really read, since the sizes that
//! a zip file states may be false.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::error::{MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, PackError};
use super::names::check_names;
use crate::error::Cause;

/// The contents of files, by their names in the pack.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> PackError {
    PackError::Damaged(Cause::new(error))
}

/// Keeps count of a pack's files against the limits.
#[derive(Default)]
pub(crate) struct SizeCounter {
    files: usize,
    bytes: u64,
}

impl SizeCounter {
    pub fn add(&mut self, name: &str, bytes: u64) -> Result<(), PackError> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.files > MAX_FILES {
            Err(PackError::TooManyFiles)
        } else if bytes > MAX_FILE_BYTES {
            Err(PackError::FileTooLarge(name.to_owned()))
        } else if self.bytes > MAX_TOTAL_BYTES {
            Err(PackError::TooLargeOnceUnpacked)
        } else {
            Ok(())
        }
    }
}

/// Whether macOS added the file when somebody zipped the pack again by hand.
fn is_litter(name: &str) -> bool {
    name.starts_with("__MACOSX/") || name.rsplit('/').next() == Some(".DS_Store")
}

pub(super) fn unzip(bytes: &[u8]) -> Result<Files, PackError> {
    // The entries are counted by their signatures, so that too many are refused before their memory is taken.
    // Folders have entries too.
    if memchr::memmem::find_iter(bytes, b"PK\x01\x02").nth(2 * MAX_FILES).is_some() {
        return Err(PackError::TooManyFiles);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.has_duplicate_names() {
        return Err(PackError::RepeatedName);
    }
    let mut entries = Vec::new();
    let mut stated_sizes = SizeCounter::default();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.into_owned();
        if entry.is_symlink() {
            return Err(PackError::Link(name));
        }
        if !entry.is_dir() && !is_litter(&name) {
            stated_sizes.add(&name, entry.size())?;
            entries.push((index, name, entry.size()));
        }
    }
    check_names(entries.iter().map(|(_, name, _)| name))?;

    let mut files = Files::new();
    for (index, name, stated_size) in entries {
        let mut contents = Vec::new();
        let entry = archive.by_index(index).map_err(damaged)?;
        entry.take(stated_size + 1).read_to_end(&mut contents).map_err(damaged)?;
        if contents.len() as u64 != stated_size {
            return Err(damaged(std::io::Error::other(format!(
                "{name:?} does not have the size that the pack records for it"
            ))));
        }
        contents.shrink_to_fit();
        files.insert(name, contents);
    }
    Ok(files)
}

/// Refuses whatever [`unzip`] would refuse, so that every pack that is written can be read.
pub(super) fn zip(files: &Files) -> Result<Vec<u8>, PackError> {
    check_names(files.keys())?;
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut sizes = SizeCounter::default();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        sizes.add(name, contents.len() as u64)?;
        writer.start_file(name, options).map_err(damaged)?;
        writer.write_all(contents).map_err(damaged)?;
    }
    let bytes = writer.finish().map_err(damaged)?.into_inner();
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(PackError::TooLarge) } else { Ok(bytes) }
}
