//! The parts of a tab's recipe that its history keeps.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::file::Fingerprint;
use crate::generate::Recipe;

/// All that the user sets in the Generate workspace.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecipeTuning {
    pub recipe: Recipe,
    pub seed: u64,
    /// The seeds that the user has pinned in the gallery.
    pub pins: BTreeSet<u64>,
    pub keeps_holdings: bool,
    pub grows_sketch: bool,
}

/// Where a recipe came from: a file, a built-in recipe, or the record in a generated map.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecipeSource {
    /// The recipe as it was chosen, read or last saved.
    pub recipe: Recipe,
    pub pins: BTreeSet<u64>,
    /// The recipe's file, with the state that it was last seen in.
    pub file: Option<(PathBuf, Option<Fingerprint>)>,
}

/// The recipe on the other side of a step of the history. Undo and redo swap it with the one in use.
pub(crate) struct OtherRecipe {
    pub tuning: RecipeTuning,
    /// Only a step that chose another recipe has one, so that undoing an edit never forgets a save.
    pub source: Option<RecipeSource>,
}
