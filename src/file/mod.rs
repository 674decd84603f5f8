//! Doline's own map format, as RON or JSON, and saving that cannot lose the old file.

mod document;
mod reading;
mod saving;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use reading::parse_map;
pub(crate) use saving::save_atomically;
pub(crate) use writing::write_map;

/// The newest map format. Raise it, and freeze an example in `tests/frozen`, whenever a field is added.
const FORMAT: u32 = 1;
