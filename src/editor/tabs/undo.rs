//! Undo and redo for a whole tab, whose history also holds the changes to its recipe.

use super::tab::Tab;
use crate::editor::workspaces::generate::Generator;
use crate::map::Edit;

impl Tab {
    /// Returns the name of the step that was undone.
    pub fn undo(&mut self) -> Option<String> {
        let edit = self.document.undo()?;
        Some(self.show_history_move(edit, true))
    }

    /// Returns the name of the step that was redone.
    pub fn redo(&mut self) -> Option<String> {
        let edit = self.document.redo()?;
        Some(self.show_history_move(edit, false))
    }

    fn show_history_move(&mut self, edit: Edit, was_undone: bool) -> String {
        self.flash_changes(&edit);
        if let Some(other_recipe) = self.document.recipe_of_last_move(was_undone) {
            self.generator.get_or_insert_with(|| Generator::new(&edit.after)).swap_recipe(other_recipe);
        }
        edit.name
    }

    /// Makes an undo step of any change to the recipe. `is_under_way` says that the user is still dragging or typing.
    pub fn record_recipe_changes(&mut self, is_under_way: bool) {
        if let Some(generator) = &mut self.generator {
            generator.record_changes(&mut self.document, is_under_way);
        }
    }
}
