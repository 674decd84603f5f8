//! The names that a pack's files may have: those that stay inside a folder, and mean one file each, on every system.

use std::collections::BTreeMap;

use super::EXTENSION;
use super::error::{NameFault, PackError};

const MAX_NAME_BYTES: usize = 240;

/// Whether Windows takes this part of a path for a device, as it does whatever extension follows.
fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
        || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
}

pub(crate) fn name_fault(name: &str) -> Option<NameFault> {
    let any_part = |test: fn(&str) -> bool| name.split('/').any(test);
    if name.len() > MAX_NAME_BYTES {
        Some(NameFault::TooLong)
    } else if any_part(|part| ["", ".", ".."].contains(&part)) {
        Some(NameFault::NotDownwards)
    } else if name.chars().any(|letter| letter.is_control() || r#"\:*?"<>|"#.contains(letter)) {
        Some(NameFault::ForbiddenCharacter)
    } else if any_part(|part| part.starts_with('.') || part.ends_with(['.', ' '])) {
        Some(NameFault::DotOrSpace)
    } else if any_part(is_device) {
        Some(NameFault::Device)
    } else if name.to_lowercase().ends_with(EXTENSION) {
        Some(NameFault::Nested)
    } else {
        None
    }
}

/// Refuses a faulty name, two that differ only in case, and a file that has the name of a folder.
pub(super) fn check_names<'a>(names: impl Iterator<Item = &'a String>) -> Result<(), PackError> {
    let mut by_lower_case = BTreeMap::new();
    for name in names {
        if let Some(fault) = name_fault(name) {
            return Err(PackError::BadName { name: name.chars().take(MAX_NAME_BYTES).collect(), fault });
        }
        if let Some(other) = by_lower_case.insert(name.to_lowercase(), name) {
            return Err(PackError::ClashingNames(other.clone(), name.clone()));
        }
    }
    for (lower_case, name) in &by_lower_case {
        for (folder_end, _) in lower_case.match_indices('/') {
            if let Some(file) = by_lower_case.get(&lower_case[..folder_end]) {
                return Err(PackError::ClashingNames((*file).clone(), (*name).clone()));
            }
        }
    }
    Ok(())
}
