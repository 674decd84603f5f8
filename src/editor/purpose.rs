//! What a file is being chosen for, and how its name must end.

use std::path::{Path, PathBuf};

use super::TabId;
use super::view::Tracing;
use crate::exchange::{FORMATS, has_ending, log, report};
use crate::generate::Recipe;
use crate::rules::Mod;
use crate::siege::PlanFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    Trace,
    Recipe,
    Mod,
    SaveRecipe { tab: TabId },
    SaveMap { tab: TabId, then_close: bool },
    SavePlan { tab: TabId },
    Picture { tab: TabId },
    Log { tab: TabId },
    Report { tab: TabId },
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a map or a siege plan",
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
    pub fn endings(self) -> Vec<&'static str> {
        let maps = FORMATS.iter().filter(|format| self == Self::Open || format.can_write());
        match self {
            Self::Open | Self::SaveMap { .. } => {
                [".map.ron"].into_iter().chain(maps.flat_map(|format| format.endings).copied()).collect()
            }
            Self::SavePlan { .. } => vec![PlanFile::ENDING],
            Self::Recipe | Self::SaveRecipe { .. } => vec![Recipe::ENDING],
            Self::Mod => vec![Mod::ENDING],
            Self::Picture { .. } => vec![".png"],
            Self::Log { .. } => log::ENDINGS.into(),
            Self::Report { .. } => vec![report::ENDING],
            Self::Trace => Tracing::ENDINGS.to_vec(),
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        self.endings().iter().any(|ending| has_ending(path, ending))
    }

    pub fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Trace | Self::Recipe | Self::Mod)
    }

    pub(super) fn completed(self, path: &Path) -> PathBuf {
        let mut path = path.to_owned();
        if !self.reads() && !self.suits(&path) {
            if [".map", ".siege", ".recipe"].iter().any(|half| has_ending(&path, half)) {
                path.set_extension("");
            }
            path.as_mut_os_string().push(self.endings()[0]);
        }
        path
    }
}
