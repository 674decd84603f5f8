//! The stamps that the mods of a ruleset bring, parsed for the stamp library.

use std::sync::Arc;

use crate::error::Error;
use crate::file::parse_stamp;
use crate::map::Stamp;
use crate::rules::Rules;

/// The stamps of one mod.
pub(crate) struct ModStamps {
    pub mod_name: String,
    pub stamps: Vec<Arc<Stamp>>,
    pub unreadable: Vec<Error>,
}

impl ModStamps {
    /// The stamps of each mod that brings any. A stamp without a name takes that of its file.
    pub fn all_of(rules: &Arc<Rules>) -> Vec<Self> {
        let mut all = Vec::new();
        for applied in rules.mods.iter().filter(|applied| !applied.stamps.is_empty()) {
            let mut group =
                Self { mod_name: applied.name.clone(), stamps: Vec::new(), unreadable: Vec::new() };
            for file in &applied.stamps {
                match parse_stamp(&file.text, rules) {
                    Ok(mut stamp) => {
                        if stamp.name.is_empty() {
                            stamp.name = file.name.title();
                        }
                        group.stamps.push(Arc::new(stamp));
                    }
                    Err(error) => group.unreadable.push(error.in_file(&file.path)),
                }
            }
            all.push(group);
        }
        all
    }
}
