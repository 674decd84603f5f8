//! Closing maps and quitting, with a question for each piece of unsaved work.

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::focus::TabId;
use crate::editor::tabs::tab::Tab;

impl Editor {
    /// A recipe without a file is kept with the tab's state, if the map has a file to know that by.
    pub fn keeps_state_of(&self, tab: &Tab) -> bool {
        self.state_store.is_some() && tab.document.path.is_some()
    }

    /// What must be asked before the tab is closed.
    fn question(&self, tab: &Tab) -> Option<Dialog> {
        let generator = tab.generator.as_ref().filter(|it| it.file().is_some() || !self.keeps_state_of(tab));
        if generator.is_some_and(|generator| generator.is_unsaved(tab.document.map())) {
            Some(Dialog::UnsavedRecipe(tab.id))
        } else {
            tab.document.is_modified().then_some(Dialog::Unsaved(tab.id))
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.tabs.iter().any(|tab| self.question(tab).is_some())
    }

    /// Asks first if there is unsaved work.
    pub fn close(&mut self, tab: TabId) {
        self.end_gesture();
        match self.index_of(tab).and_then(|index| Some((index, self.question(&self.tabs[index])?))) {
            Some((index, question)) => {
                self.select_tab(index);
                self.dialogs.push(question);
            }
            None => self.discard(tab),
        }
    }

    /// The answer about the recipe of a map that is being closed.
    pub fn settle_recipe(&mut self, tab: TabId, saves: bool) {
        let Some(index) = self.index_of(tab) else { return };
        let file = self.tabs[index].generator.as_ref().and_then(|generator| generator.file().cloned());
        match (saves, file) {
            (true, Some(file)) => return self.save_recipe(index, file, true),
            (true, None) => return self.ask_for_file(FileDialogKind::SaveRecipe { tab, then_close: true }),
            (false, _) => self.tabs[index].generator = None,
        }
        self.tabs[index].document.count_change();
        self.close(tab);
    }

    pub fn discard(&mut self, tab: TabId) {
        let Some(index) = self.index_of(tab) else { return };
        if self.tabs.len() == 1 {
            self.replace_tab(0, Self::blank_document(&self.rules));
            return self.dialogs.extend((!self.quitting).then_some(Dialog::Welcome));
        }
        self.store_tab_states();
        self.tabs.remove(index);
        self.current -= usize::from(self.current > index || self.current == self.tabs.len());
        self.tools.forget_anchor();
        self.tools.settings.symmetry = self.tab().view.symmetry;
    }

    pub fn quit(&mut self) {
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Failure { .. }));
        self.cancel_opening();
        self.quitting = true;
        self.go_on_quitting();
    }

    /// Asks about each unsaved map in turn.
    pub fn go_on_quitting(&mut self) {
        if self.quitting
            && self.dialogs.is_empty()
            && self.tasks.is_empty()
            && let Some(unsaved) = self.tabs.iter().find(|tab| self.question(tab).is_some())
        {
            self.close(unsaved.id);
        }
    }

    /// Whether the user asked to quit, and nothing is left to ask or to write.
    pub fn is_done(&self) -> bool {
        self.quitting && self.tasks.is_empty() && !self.has_unsaved_work()
    }

    /// The user backed out of a dialog, and so out of whatever it was the first step of.
    pub fn back_out(&mut self) {
        (self.quitting, self.plan_awaits) = (false, None);
    }
}
