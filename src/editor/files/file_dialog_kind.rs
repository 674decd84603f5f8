//! What a file is being chosen for, and how its name must end.

use std::path::{Path, PathBuf};

use super::file_write::AfterSaving;
use crate::editor::tab_id::TabId;
use crate::exchange::picture::{Relief, siege_animation};
use crate::exchange::{FORMATS, Format, has_extension, siege_log, siege_report};
use crate::generate::Recipe;
use crate::rules::Mod;
use crate::siege::PlanFile;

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
    /// The format is named by one of its endings.
    Export {
        tab: TabId,
        extension: &'static str,
    },
    Log {
        tab: TabId,
    },
    Report {
        tab: TabId,
    },
}

impl FileDialogKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a map or a siege plan",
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
            Self::SaveRecipe { .. } => "Save the recipe",
            Self::SaveMap { .. } => "Save the map",
            Self::SavePlan { .. } => "Save the siege plan",
            Self::Picture { .. } => "Export a picture",
            Self::Log { .. } => "Export the siege’s log",
            Self::Report { .. } => "Export a siege report",
        }
    }

    /// How the names of its files may end. A name that ends otherwise is given the first.
    pub fn extensions(self) -> Vec<&'static str> {
        let maps = Format::readable_extensions().filter(|ending| !Relief::EXTENSIONS.contains(ending));
        match self {
            Self::Open | Self::CompareWith | Self::MergeBase | Self::MergeTheirs => maps.collect(),
            Self::Import => maps.filter(|ending| !ending.starts_with(".ron")).collect(),
            Self::SaveMap { .. } => [".map.ron"].into_iter().chain(Format::own_extensions()).collect(),
            Self::Export { extension, .. } => FORMATS
                .iter()
                .map(|it| it.extensions)
                .find(|it| it.contains(&extension))
                .unwrap_or_default()
                .into(),
            Self::Animation { .. } => vec![siege_animation::EXTENSION],
            Self::SavePlan { .. } => vec![PlanFile::EXTENSION],
            Self::Recipe | Self::SaveRecipe { .. } => vec![Recipe::EXTENSION],
            Self::Mod => vec![Mod::EXTENSION],
            Self::Picture { .. } => vec![".png"],
            Self::Log { .. } => siege_log::EXTENSIONS.into(),
            Self::Report { .. } => vec![siege_report::EXTENSION],
            Self::Trace | Self::Relief => Relief::EXTENSIONS.into(),
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        self.extensions().iter().any(|ending| has_extension(path, ending))
    }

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
                | Self::Mod
        )
    }

    /// The chosen path with an ending that suits the purpose. A part of that ending is not repeated: the user may have
    /// typed `attack.siege`, and a system's dialog adds only the last part, as in `attack.ron`.
    pub fn completed(self, path: &Path) -> PathBuf {
        let mut path = path.to_owned();
        if !self.reads() && !self.suits(&path) {
            let ending = self.extensions()[0];
            if ending.ends_with(".ron") && has_extension(&path, ".ron") {
                path.set_extension("");
            }
            if [".map", ".siege", ".recipe"].iter().any(|half| has_extension(&path, half)) {
                path.set_extension("");
            }
            path.as_mut_os_string().push(ending);
        }
        path
    }
}
