//! What a file dialog is for: its title, whether it reads or writes, and the extensions of its files.

use std::path::{Path, PathBuf};

use super::file_write::AfterSaving;
use crate::editor::tab_id::TabId;
use crate::exchange::picture::{Relief, siege_animation};
use crate::exchange::{FORMATS, Format, has_extension, siege_log, siege_report};
use crate::generate::{NamedFileKind, Recipe};
use crate::rules::Mod;
use crate::script::Script;
use crate::siege::PlanFile;
use crate::text::pack;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileDialogKind {
    Open,
    Import,
    Relief,
    CompareWith,
    MergeBase,
    MergeTheirs,
    Trace,
    Recipe,
    Mod,
    /// A picture for the entry that the ruleset's form shows.
    EntryPicture,
    Script,
    /// A script, a stamp or a picture for the chosen part of a tab's recipe.
    NamedFile {
        tab: TabId,
        kind: NamedFileKind,
    },
    SaveRecipe {
        tab: TabId,
        after: AfterSaving,
    },
    SaveMap {
        tab: TabId,
        after: AfterSaving,
    },
    SavePlan {
        tab: TabId,
    },
    Picture {
        tab: TabId,
    },
    Animation {
        tab: TabId,
    },
    /// `extension` is any one of the extensions of the format to export.
    Export {
        tab: TabId,
        extension: &'static str,
    },
    Sweep {
        tab: TabId,
    },
    Log {
        tab: TabId,
    },
    Report {
        tab: TabId,
    },
    Rules {
        tab: TabId,
    },
    Ticket {
        tab: TabId,
    },
    /// The map is packed, or else only the mod at this index in its ruleset.
    Pack {
        tab: TabId,
        only_mod: Option<usize>,
    },
}

impl FileDialogKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a map, a siege plan or a pack",
            Self::Import => "Import a map from Tiled, Freeciv or Wesnoth",
            Self::Relief => "Import a picture as heights or caves",
            Self::CompareWith => "Compare the map with a file",
            Self::MergeBase => "Merge: the map that both started from",
            Self::MergeTheirs => "Merge: their changed copy",
            Self::Animation { .. } => "Export the siege as a GIF",
            Self::Export { .. } => "Export the map",
            Self::Trace => "Choose a picture to trace",
            Self::Recipe => "Open a recipe",
            Self::Mod => "Add a mod to the map",
            Self::EntryPicture => "Choose a picture",
            Self::Script => "Run a script",
            Self::NamedFile { .. } => "Choose a file for the recipe",
            Self::SaveRecipe { .. } => "Save the recipe",
            Self::SaveMap { .. } => "Save the map",
            Self::SavePlan { .. } => "Save the siege plan",
            Self::Picture { .. } => "Export a picture",
            Self::Sweep { .. } => "Export the sweep",
            Self::Log { .. } => "Export the siege’s log",
            Self::Report { .. } => "Export a siege report",
            Self::Rules { .. } => "Export the rules",
            Self::Ticket { .. } => "Save for a ticket",
            Self::Pack { only_mod: None, .. } => "Pack the map",
            Self::Pack { only_mod: Some(_), .. } => "Pack the mod",
        }
    }

    /// The extensions that its files may have. A name to write to that has none of them is given the first.
    pub fn extensions(self) -> Vec<&'static str> {
        let maps = Format::readable_extensions().filter(|extension| !Relief::EXTENSIONS.contains(extension));
        match self {
            Self::Open | Self::CompareWith | Self::MergeBase | Self::MergeTheirs => maps.collect(),
            Self::Import => maps
                .filter(|extension| !extension.starts_with(".ron") && *extension != pack::EXTENSION)
                .collect(),
            Self::SaveMap { .. } => [".map.ron"].into_iter().chain(Format::own_extensions()).collect(),
            Self::Export { extension, .. } => FORMATS
                .iter()
                .map(|format| format.extensions)
                .find(|extensions| extensions.contains(&extension))
                .unwrap_or_default()
                .into(),
            Self::Animation { .. } => vec![siege_animation::EXTENSION],
            Self::SavePlan { .. } => PlanFile::EXTENSIONS.into(),
            Self::Recipe => vec![Recipe::EXTENSION, pack::EXTENSION],
            Self::SaveRecipe { .. } => vec![Recipe::EXTENSION],
            Self::Mod => vec![Mod::EXTENSION, pack::EXTENSION],
            Self::Ticket { .. } | Self::Pack { .. } => vec![pack::EXTENSION],
            Self::EntryPicture => vec![".png", ".svg", ".jpg", ".jpeg"],
            Self::Script => vec![Script::EXTENSION],
            Self::NamedFile { kind, .. } => kind.extensions().into(),
            Self::Picture { .. } => vec![".png"],
            Self::Sweep { .. } => crate::sweep::EXTENSIONS.into(),
            Self::Log { .. } => siege_log::EXTENSIONS.into(),
            Self::Report { .. } => vec![siege_report::EXTENSION],
            Self::Rules { .. } => vec![".rules.json", ".json"],
            Self::Trace | Self::Relief => Relief::EXTENSIONS.into(),
        }
    }

    /// Whether `path` has one of the dialog's extensions.
    pub fn suits(self, path: &Path) -> bool {
        self.extensions().iter().any(|extension| has_extension(path, extension))
    }

    /// Whether the chosen file is read, and not written.
    pub fn reads(self) -> bool {
        matches!(
            self,
            Self::Open
                | Self::Import
                | Self::Relief
                | Self::CompareWith
                | Self::MergeBase
                | Self::MergeTheirs
                | Self::Trace
                | Self::Recipe
                | Self::NamedFile { .. }
                | Self::Mod
                | Self::EntryPicture
                | Self::Script
        )
    }

    /// The chosen path with an extension that suits the dialog. A part of that extension is not repeated: the user may
    /// have typed `attack.siege`, and a system's dialog adds only the last part, as in `attack.ron`.
    pub fn with_extension_added(self, path: &Path) -> PathBuf {
        let mut path = path.to_owned();
        if self.reads() || self.suits(&path) {
            return path;
        }
        let extension = self.extensions()[0];
        if extension.ends_with(".ron") && has_extension(&path, ".ron") {
            path.set_extension("");
        }
        if [".map", ".siege", ".recipe"].iter().any(|first_part| has_extension(&path, first_part)) {
            path.set_extension("");
        }
        path.as_mut_os_string().push(extension);
        path
    }
}
