//! Doline's own map format, as RON or JSON, and the one way in which any file is written.

mod document;
mod drafts;
mod fingerprint;
mod kind;
pub(crate) mod limits;
mod outputs;
mod reading;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use document::PlayerRecord;
pub(crate) use drafts::abandon_saves;
pub(crate) use fingerprint::{Fingerprint, KnownFiles};
pub(crate) use kind::{FileKind, has_extension};
pub(crate) use outputs::{Outputs, Replacement};
pub(crate) use reading::{parse_map, parse_map_with_mods};
pub(crate) use writing::{legends, write_map};

/// The newest map format. Raise it, and freeze an example in `tests/frozen`, whenever a field is added.
const FORMAT: u32 = 3;

/// A map is written in the oldest format that holds it, so that older readers take it too.
fn format_for(map: &crate::map::Map) -> u32 {
    match map.objects.iter().any(|object| object.class == crate::map::Class::Conflict) {
        true => 3,
        false => 1 + u32::from(!map.metadata().mods.is_empty()),
    }
}
