//! Doline's own map format, as RON or JSON, and [`Outputs`], through which every file of any format is written.

mod custom_plane_reader;
mod custom_plane_rows;
#[cfg(test)]
mod custom_plane_tests;
mod drafts;
mod file_kind;
mod fingerprint;
mod folders;
pub(crate) mod limits;
mod map_reader;
mod map_records;
mod map_writer;
mod mod_writer;
mod outputs;
mod plane_error;
mod plane_reader;
mod stamps;
#[cfg(test)]
mod tests;

pub(crate) use custom_plane_rows::custom_plane_style;
pub(crate) use drafts::abandon_saves;
pub(crate) use file_kind::{FileKind, has_extension};
pub(crate) use fingerprint::{Fingerprint, KnownFiles};
pub(crate) use folders::{NewFolders, make_folder};
pub(crate) use map_reader::{parse_map, parse_map_with_mods};
pub(crate) use map_records::PlayerRecord;
pub(crate) use map_writer::{legends, write_map};
pub(crate) use mod_writer::write_mod;
pub(crate) use outputs::{Outputs, Replacement};
pub(crate) use stamps::{STAMP_EXTENSION, built_in_stamps, parse_stamp, stamp_names, stamp_text};

/// The newest map format. Raise it, and freeze an example in `tests/frozen`, whenever a field is added.
const FORMAT: u32 = 6;

/// The oldest format that can hold `map`. A map is written in that format, so that older releases can read it too.
fn format_for(map: &crate::map::Map) -> u32 {
    let has_region_colours = map.metadata().regions.iter().any(|region| region.colour.is_some());
    let has_custom_planes = map.layers().iter().any(|layer| !layer.custom_planes.is_empty());
    if map.metadata().has_scenario_data() {
        6
    } else if map.objects.iter().any(|object| object.look != crate::map::LabelLook::PLAIN) {
        5
    } else if has_custom_planes
        || has_region_colours
        || map.has_typed_values()
        || !map.metadata().property_types.is_empty()
    {
        4
    } else if map.objects.iter().any(|object| object.class == crate::map::Class::Conflict) {
        3
    } else if map.metadata().mods.is_empty() {
        1
    } else {
        2
    }
}
