//! The mods whose scripts the user has allowed, by the paths of their files. The preferences store them.

use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct AllowedScripts(BTreeSet<String>);

impl AllowedScripts {
    pub fn has_mod(&self, mod_file: &Path) -> bool {
        self.0.contains(&*mod_file.to_string_lossy())
    }

    pub fn set(&mut self, mod_file: &Path, is_allowed: bool) {
        let name = mod_file.to_string_lossy().into_owned();
        if is_allowed {
            self.0.insert(name);
        } else {
            self.0.remove(&name);
        }
    }
}
