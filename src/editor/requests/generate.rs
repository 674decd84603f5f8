//! Requests to the Generate workspace: its recipe, its gallery, and the part of the recipe that is being looked at.

use std::path::PathBuf;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{file_dialogs, navigation, recipes};
use crate::editor::document::recipe_history::RecipeTuning;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::panel::Panel;
use crate::editor::workspaces::generate::RecipePart;
use crate::generate::{NamedFileKind, Recipe};

pub(crate) enum GenerateRequest {
    /// Replaces the recipe, the seed, the pins and what is kept. `Generator::tuning` gives a copy to change.
    Tune(Box<RecipeTuning>),
    ChooseBuiltInRecipe(Box<Recipe>),
    /// Takes the recipe that one of the map's mods has at this path.
    ChooseModRecipe(PathBuf),
    SetSeed(u64),
    TogglePin(u64),
    OnlyInSelection(bool),
    ChoosePart(Option<RecipePart>),
    /// Chooses a part, closes the gallery, and sets whether the preview shows that part alone.
    ShowPartAlone {
        part: RecipePart,
        is_alone: bool,
    },
    /// Asks for a script, a stamp or a picture for the chosen part.
    ChooseFile(NamedFileKind),
    ShowGallery(bool),
    SetGalleryPage(u64),
    /// Takes the recipe in the changed file in place of the tuned one.
    ReloadRecipe,
    /// Keeps the tuned recipe, although its file has changed.
    KeepTuning,
}

impl GenerateRequest {
    /// A recipe is no part of a gesture's draft, so a gesture can go on while it changes. Adding its mods changes the map.
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        if matches!(self, Self::ChooseModRecipe(_) | Self::ReloadRecipe) {
            Timing::AfterGesture
        } else {
            Timing::InOrder
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        // The inspector has the parameters of the chosen part.
        if matches!(self, Self::ChoosePart(Some(_)) | Self::ShowPartAlone { .. }) {
            navigation::show_panel(editor, Panel::Inspector);
        }
        let generator = editor.tab_mut().generator_mut();
        match self {
            Self::Tune(mut tuning) => {
                tuning.recipe.drop_files_no_longer_named(&generator.spec.recipe);
                generator.tune(*tuning);
            }
            Self::ChooseBuiltInRecipe(recipe) => generator.take_built_in(*recipe),
            Self::ChooseModRecipe(path) => recipes::choose_mod_recipe(editor, &path),
            Self::SetSeed(seed) => generator.spec.seed = seed,
            Self::TogglePin(seed) => generator.toggle_pin(seed),
            Self::OnlyInSelection(only) => generator.only_selection = only,
            Self::ChoosePart(part) => generator.chosen = part,
            Self::ShowPartAlone { part, is_alone } => {
                generator.chosen = Some(part);
                generator.shows_part_alone = is_alone;
                generator.shows_gallery = false;
            }
            Self::ChooseFile(kind) => {
                let tab = editor.tab().id;
                file_dialogs::ask_for_file(editor, FileDialogKind::NamedFile { tab, kind });
            }
            Self::ShowGallery(shows) => generator.shows_gallery = shows,
            Self::SetGalleryPage(page) => generator.gallery.page = page,
            Self::ReloadRecipe => recipes::reload_recipe(editor),
            Self::KeepTuning => generator.conflicts_with_file = false,
        }
    }
}
