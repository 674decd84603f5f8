//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::file::save_atomically;
use crate::text;

const MOST_RECENT: usize = 10;

/// Unknown fields are passed over, since several releases may share the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    pub grid: bool,
    pub shows_above: bool,
    pub shows_below: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { recent: Vec::new(), light_theme: false, grid: true, shows_above: true, shows_below: true }
    }
}

impl Preferences {
    const FILE: &str = "preferences.ron";

    pub(super) fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        ron::from_str(&text::read(&path)?).map_err(|error| Error::new(error.to_string()).in_file(&path))
    }

    pub(super) fn save(&self, folder: &Path) -> Result<()> {
        let text = text::ron_line(self)?;
        std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make the folder", &error))?;
        save_atomically(&folder.join(Self::FILE), |out| writeln!(out, "{text}"))
    }

    /// A path that is not Unicode cannot be written down, and is left out.
    pub(super) fn remember(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
