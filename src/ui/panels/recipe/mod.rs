//! The side panels of the Generate workspace: the recipe's passes and fields, their parameters, and the figures of
//! the previewed world.
//!
//! A panel edits a copy of the generator's tuning, and hands it to [`send_tuning`] at the end of the frame.

mod file_controls;
mod formula_control;
mod number_controls;
mod parameter_controls;
mod parameter_groups;
mod part_parameters;
mod part_summary;
mod pass_and_field_list;
mod world_figures;

pub(in crate::ui) use parameter_controls::parameter_control;
pub(in crate::ui) use part_parameters::show as part_parameters;
pub(in crate::ui) use part_summary::ThumbnailTextures;
pub(in crate::ui) use pass_and_field_list::show as pass_and_field_list;
pub(in crate::ui) use world_figures::show as world_figures;

use crate::editor::{EditorContext, GenerateRequest, Generator, RecipeTuning};

/// Sends an edited copy of the generator's tuning, if it differs from the original.
pub(in crate::ui) fn send_tuning(editor: EditorContext<'_>, generator: &Generator, tuning: RecipeTuning) {
    if tuning != generator.tuning() {
        // The copy is older than the panel's other requests, so it would undo them if it ran after them.
        editor.send_first(GenerateRequest::Tune(Box::new(tuning)));
    }
}
