//! Which of a tab's work is in none of the user's files.

use std::path::PathBuf;
use std::sync::Arc;

use super::tab::Tab;
use crate::editor::document::Document;
use crate::editor::workspaces::generate::Generator;
use crate::rules::Rules;

impl Tab {
    /// Whether the plan holds anything, and has no file.
    pub fn has_scratch_plan(&self) -> bool {
        let plan = self.document.plan();
        self.document.plan_file.is_none() && plan.holds_work()
    }

    pub fn has_unsaved_recipe(&self) -> bool {
        self.generator.as_ref().is_some_and(|generator| generator.is_unsaved(self.document.map()))
    }

    /// The file that the recipe was read from or saved to.
    pub fn recipe_file(&self) -> Option<&PathBuf> {
        self.generator.as_ref()?.file()
    }

    /// Whether any of the map, the plan and the recipe is in no file of the user's.
    pub fn has_work_in_no_file(&self) -> bool {
        self.document.is_modified() || self.has_scratch_plan() || self.has_unsaved_recipe()
    }

    /// Whether this is a blank map that nobody has touched, which a map that is opened may replace.
    pub fn is_untouched_blank(&self, rules: &Arc<Rules>) -> bool {
        let history = self.document.history();
        history.next_undo().is_none()
            && history.next_redo().is_none()
            && !self.generator.as_ref().is_some_and(Generator::holds_work)
            && !self.document.is_modified()
            && self.document.path.is_none()
            && self.document.map() == Document::blank(rules).map()
    }
}
