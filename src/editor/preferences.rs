//! What the editor remembers from one run to the next.
//!
//! The preferences are one RON file in Doline's own folder. It stores the names of the fields and the variants here.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::allowed_scripts::AllowedScripts;
use super::ink_lists::InkLists;
use super::layout::Layouts;
use super::layout::old_preferences::OldPreferences;
use super::tabs::export::Export;
use crate::error::{Error, Result};
use crate::exchange::ExportOptions;
use crate::file::{FileKind, Fingerprint, KnownFiles, Outputs, make_folder};
use crate::text;

const MAX_RECENT: usize = 10;

/// What scrolling over a map does. With Ctrl it always zooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scrolling {
    /// A wheel zooms and a trackpad pans, where the system tells them apart.
    #[default]
    ByDevice,
    Zooms,
    Pans,
}

impl Scrolling {
    pub const ALL: [Self; 3] = [Self::ByDevice, Self::Zooms, Self::Pans];
}

/// The size of the window, in points, and the scale of what is in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WindowSizes {
    pub window: [u16; 2],
    /// The scale of the whole interface.
    pub percent: u16,
}

impl WindowSizes {
    pub const MIN_PERCENT: u16 = 75;
    pub const MAX_PERCENT: u16 = 300;
}

impl Default for WindowSizes {
    fn default() -> Self {
        Self { window: [1440, 900], percent: 100 }
    }
}

/// Unknown fields are passed over, since several releases may share the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The files that were last opened or saved, newest first.
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    pub grid: bool,
    /// Whether the layer above the current one shows through.
    pub shows_above: bool,
    /// Whether the layer below the current one shows through.
    pub shows_below: bool,
    pub shows_regions: bool,
    /// Whether a siege plays one beat after another, with nothing flying or falling.
    pub reduces_motion: bool,
    /// Whether caves are drawn in full light, and the surface without shading.
    pub even_light: bool,
    pub scrolling: Scrolling,
    pub layouts: Layouts,
    pub inks: InkLists,
    pub mods_with_allowed_scripts: AllowedScripts,
    pub sizes: WindowSizes,
    /// The last export of each recent map.
    pub exports: BTreeMap<PathBuf, Export>,
    /// The files of each recent map as they were last read or written, so that the next export knows whether something
    /// else has changed them.
    pub known_files: BTreeMap<PathBuf, BTreeMap<PathBuf, Fingerprint>>,
    pub export_options: ExportOptions,
    /// The commands whose keys the user has changed, by the names that `commands/key_bindings.rs` gives them.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            light_theme: false,
            grid: true,
            shows_above: true,
            shows_below: true,
            shows_regions: true,
            reduces_motion: false,
            even_light: false,
            scrolling: Scrolling::default(),
            layouts: Layouts::default(),
            inks: InkLists::default(),
            mods_with_allowed_scripts: AllowedScripts::default(),
            sizes: WindowSizes::default(),
            keys: BTreeMap::new(),
            exports: BTreeMap::new(),
            known_files: BTreeMap::new(),
            export_options: ExportOptions::default(),
        }
    }
}

impl Preferences {
    const FILE: &str = "preferences.ron";

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = text::read_short(&path)?;
        let located = |error: ron::error::SpannedError| Error::message(error.to_string()).in_file(&path);
        let mut preferences: Self = text::ron_options().from_str(&text).map_err(located)?;
        let old: OldPreferences = text::ron_options().from_str(&text).map_err(located)?;
        preferences.layouts.repair();
        old.apply_to(&mut preferences.layouts);
        Ok(preferences)
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let text = text::ron_line(self)?;
        make_folder(folder)?;
        Outputs::write_own(|outputs| {
            outputs.add(&folder.join(Self::FILE), FileKind::Other, |out| writeln!(out, "{text}"))
        })
    }

    /// Puts a file first among the recent ones. A path that is not Unicode cannot be stored, and is left out.
    pub fn add_recent(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    /// Records the last export of a map, and forgets those of maps that are no longer recent.
    pub fn remember_export(&mut self, map: PathBuf, export: Export, known_files: &KnownFiles) {
        self.exports.retain(|map, _| self.recent.contains(map));
        self.known_files.retain(|map, _| self.recent.contains(map));
        if map.to_str().is_some() && export.path.to_str().is_some() {
            let mut files = known_files.all();
            files.retain(|path, _| path.to_str().is_some());
            self.known_files.insert(map.clone(), files);
            self.exports.insert(map, export);
        }
    }

    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }
}
