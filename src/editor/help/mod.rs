//! Whether the manual is open, and which of its sections the user has asked for. `ui/manual` shows it.

mod sections;

use super::dialog::Dialog;
use super::panel::Panel;
use super::tabs::tab::Tab;
use super::tools::Tool;

pub(crate) use sections::FIRST_PAGE;

/// A part of the window that the manual can explain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HelpSubject {
    #[default]
    Workspace,
    /// The tool that is in use.
    Tool,
    Panel(Panel),
}

impl HelpSubject {
    /// The link to the section of the manual that explains this subject.
    pub(super) fn section(self, tab: &Tab, tool: Tool) -> &'static str {
        let is_timed = tab.document.plan().is_timed();
        match self {
            Self::Workspace => sections::of_workspace(tab.workspace(), is_timed),
            Self::Tool => sections::of_tool(tool),
            Self::Panel(panel) => sections::of_panel(panel, is_timed),
        }
    }
}

/// One request to show a section of the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HelpLookup {
    /// A page with an optional heading, such as `siege-lab.md#plan`.
    pub link: &'static str,
    /// Lookups are counted, so that asking for the same section again scrolls back to it.
    number: u64,
}

#[derive(Default)]
pub(crate) struct Help {
    /// The part of the window that is under the pointer, or else the one that was last clicked.
    pub pointed_at: HelpSubject,
    /// The manual is open while there is a lookup.
    lookup: Option<HelpLookup>,
    lookup_count: u64,
}

impl Help {
    pub fn lookup(&self) -> Option<HelpLookup> {
        self.lookup
    }

    pub(super) fn open(&mut self, link: &'static str) {
        self.lookup_count += 1;
        self.lookup = Some(HelpLookup { link, number: self.lookup_count });
    }

    /// Opens the section about the dialog on top, or with no dialog, about what the user is pointing at.
    pub(super) fn open_in_context(&mut self, dialog: Option<&Dialog>, tab: &Tab, tool: Tool) {
        self.open(dialog.map_or_else(|| self.pointed_at.section(tab, tool), sections::of_dialog));
    }

    pub(super) fn close(&mut self) {
        self.lookup = None;
    }
}
