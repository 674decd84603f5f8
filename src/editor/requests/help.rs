//! Requests that open and close the manual.

use super::Timing;
use crate::editor::Editor;
use crate::editor::help::HelpSubject;

pub(crate) enum HelpRequest {
    /// Says which part of the window the user is pointing at, for the command that gives help on it.
    PointAt(HelpSubject),
    Open(HelpSubject),
    Close,
}

impl HelpRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::Immediate
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::PointAt(subject) => editor.help.pointed_at = subject,
            Self::Open(subject) => {
                let link = subject.section(editor.tab(), editor.tools.tool());
                editor.help.open(link);
            }
            Self::Close => editor.help.close(),
        }
    }
}
