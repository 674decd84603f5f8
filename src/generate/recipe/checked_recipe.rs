//! What is kept from the checks of a recipe, so that making a world need not work it out again.

use super::{FieldGraph, ParsedFiles};

/// What the checks have worked out about a valid recipe.
pub(in crate::generate) struct CheckedRecipe {
    pub files: ParsedFiles,
    pub fields: FieldGraph,
}
