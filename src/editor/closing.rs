//! Closing maps and quitting, with a question for each piece of unsaved work.

use super::{Dialog, Editor, Purpose, Tab, TabId};

fn question(tab: &Tab) -> Option<Dialog> {
    match tab.generator.as_ref().is_some_and(|generator| generator.is_unsaved(tab.document.map())) {
        true => Some(Dialog::UnsavedRecipe(tab.id)),
        false => tab.document.is_modified().then_some(Dialog::Unsaved(tab.id)),
    }
}

impl Editor {
    /// Asks first if there is unsaved work.
    pub fn close(&mut self, tab: TabId) {
        self.end_gesture();
        match self.index_of(tab).and_then(|index| Some((index, question(&self.tabs[index])?))) {
            Some((index, question)) => {
                self.select_tab(index);
                self.dialogs.push(question);
            }
            None => self.discard(tab),
        }
    }

    /// The answer about the recipe of a map that is being closed.
    pub fn settle_recipe(&mut self, tab: TabId, saves: bool) {
        if saves {
            return self.ask_for_file(Purpose::SaveRecipe { tab, then_close: true });
        }
        self.index_of(tab).into_iter().for_each(|index| self.tabs[index].generator = None);
        self.close(tab);
    }

    pub fn discard(&mut self, tab: TabId) {
        let Some(index) = self.index_of(tab) else { return };
        if self.tabs.len() == 1 {
            self.replace_tab(0, Self::blank_document(&self.rules));
            return self.dialogs.extend((!self.quitting).then_some(Dialog::Welcome));
        }
        self.tabs.remove(index);
        self.current -= usize::from(self.current > index || self.current == self.tabs.len());
        self.tools.forget_anchor();
    }

    pub(super) fn quit(&mut self) {
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Failure { .. }));
        self.cancel_opening();
        self.quitting = true;
        self.go_on_quitting();
    }

    /// Asks about each unsaved map in turn.
    pub(super) fn go_on_quitting(&mut self) {
        if self.quitting
            && self.dialogs.is_empty()
            && self.tasks.is_empty()
            && let Some(unsaved) = self.tabs.iter().find(|tab| question(tab).is_some())
        {
            self.close(unsaved.id);
        }
    }

    /// Whether the user asked to quit, and nothing is left to ask or to write.
    pub fn is_done(&self) -> bool {
        self.quitting && self.tasks.is_empty() && self.tabs.iter().all(|tab| question(tab).is_none())
    }

    /// The user backed out of a dialog, and so out of whatever it was the first step of.
    pub fn back_out(&mut self) {
        (self.quitting, self.plan_awaits) = (false, None);
    }

    /// The window is going. Copies of work that is still unsaved stay, to be offered at the next start.
    pub fn shut_down(&mut self) {
        if self.tabs.iter().all(|tab| !tab.document.is_modified()) {
            self.recovery.iter_mut().for_each(super::Recovery::clear);
        }
    }
}
