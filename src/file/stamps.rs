//! Stamps by name: those that are built in, and those that mods bring.
//!
//! A stamp's name here is that of its file, without the extension. A mod's stamp hides a built-in one of the same name.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::map_reader::parse_map;
use crate::error::{Error, Result};
use crate::id::Id;
use crate::map::Stamp;
use crate::rules::Rules;
use crate::text::Syntax;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/stamps");
pub(crate) const STAMP_EXTENSION: &str = ".stamp.ron";

/// The name and the text of each built-in stamp.
pub(crate) fn built_in_stamps() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(STAMP_EXTENSION)?, file.contents_utf8()?))
    })
}

/// Parses a stamp under `rules`. The mods that its file names are ignored.
pub(crate) fn parse_stamp(text: &str, rules: &Arc<Rules>) -> Result<Stamp> {
    let mut map = parse_map(text, Syntax::Ron, rules)?;
    map.metadata_mut().mods.clear();
    Stamp::from_map(&map).map_err(Error::new)
}

/// The text of the stamp called `name`: a mod's, or else a built-in one.
pub(crate) fn stamp_text(name: &str, rules: &Rules) -> Option<Arc<str>> {
    if let Some(file) = rules.mod_stamp(name) {
        return Some(Arc::clone(&file.text));
    }
    let name = Id::new(name);
    built_in_stamps().find(|(built_in, _)| name == *built_in).map(|(_, text)| text.into())
}

/// The names that [`stamp_text`] knows, in order.
pub(crate) fn stamp_names(rules: &Rules) -> Vec<Id> {
    let from_mods = rules.mods.iter().flat_map(|applied| &applied.stamps).map(|file| file.name.clone());
    let mut names: Vec<_> = built_in_stamps().map(|(name, _)| Id::new(name)).chain(from_mods).collect();
    names.sort();
    names.dedup();
    names
}
