//! What the editor remembers from one run to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::commands::table::Command;
use super::focus::{DockTab, Scrolling};
use super::tabs::exchanges::Export;
use crate::error::{Error, Result};
use crate::exchange::ExportOptions;
use crate::file::{FileKind, Fingerprint, KnownFiles, Outputs};
use crate::text;

const MAX_RECENT: usize = 10;

/// In points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WindowSizes {
    pub window: [u16; 2],
    pub left: u16,
    pub right: u16,
    pub dock: u16,
    /// Of the whole interface.
    pub percent: u16,
}

impl Default for WindowSizes {
    fn default() -> Self {
        Self { window: [1440, 900], left: 252, right: 244, dock: 206, percent: 100 }
    }
}

/// macOS keeps these for itself, as Cmd+H and Cmd+Tab.
const KEYS_OF_MACOS: [&str; 2] = ["Ctrl+H", "Ctrl+Tab"];

/// The keys that a command has until the user changes them.
pub(crate) fn default_keys(command: Command, is_macos: bool) -> Vec<&'static str> {
    let keys = command.listing().keys.iter().copied();
    keys.filter(|keys| !(is_macos && KEYS_OF_MACOS.contains(keys))).collect()
}

/// Unknown fields are passed over, since several releases may share the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    pub grid: bool,
    pub shows_above: bool,
    pub shows_below: bool,
    pub minimap: bool,
    pub left_panel: bool,
    pub right_panel: bool,
    pub scrolling: Scrolling,
    pub dock: Option<DockTab>,
    pub sizes: WindowSizes,
    /// The last of each recent map.
    pub exports: BTreeMap<PathBuf, Export>,
    /// The files of each recent map as they were last read or written, so that the next export knows whether something
    /// else has changed them.
    pub known_files: BTreeMap<PathBuf, BTreeMap<PathBuf, Fingerprint>>,
    pub export_options: ExportOptions,
    /// The commands whose keys the user has changed, by [`Command::id`].
    keys: BTreeMap<String, Vec<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        let (recent, sizes, keys, exports) = Default::default();
        Self {
            recent,
            light_theme: false,
            grid: true,
            shows_above: true,
            shows_below: true,
            minimap: true,
            left_panel: true,
            right_panel: true,
            scrolling: Scrolling::default(),
            dock: None,
            sizes,
            keys,
            exports,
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
        text::ron_options()
            .from_str(&text::read_short(&path)?)
            .map_err(|error| Error::message(error.to_string()).in_file(&path))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let text = text::ron_line(self)?;
        std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make the folder", &error))?;
        Outputs::write_own(|outputs| {
            outputs.add(&folder.join(Self::FILE), FileKind::Other, |out| writeln!(out, "{text}"))
        })
    }

    /// A path that is not Unicode cannot be written down, and is left out.
    pub fn remember(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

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

    pub fn keys(&self, command: Command) -> Vec<&str> {
        let own = (!self.keys.is_empty()).then(|| self.keys.get(&command.id())).flatten();
        own.map_or_else(
            || default_keys(command, cfg!(target_os = "macos")),
            |keys| keys.iter().map(String::as_str).collect(),
        )
    }

    /// Makes `key` the command's one key, or leaves it with none. Gives the command that had the key before.
    pub fn bind(&mut self, command: Command, key: Option<&str>) -> Option<Command> {
        let others = Command::listings().map(|listing| listing.command).filter(|other| *other != command);
        let robbed = key.and_then(|key| others.into_iter().find(|other| self.keys(*other).contains(&key)));
        if let Some(robbed) = robbed {
            let left =
                self.keys(robbed).into_iter().filter(|other| Some(*other) != key).map(String::from).collect();
            self.keys.insert(robbed.id(), left);
        }
        self.keys.insert(command.id(), key.into_iter().map(String::from).collect());
        robbed
    }

    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }
}
