//! The window's handle on the editor.

use std::ops::Deref;

use super::Editor;
use super::requests::Request;

/// Lets a part of the window read all of the editor, and ask for changes. It offers no way to make one.
#[derive(Clone, Copy)]
pub(crate) struct EditorContext<'a>(&'a Editor);

impl Editor {
    pub fn context(&self) -> EditorContext<'_> {
        EditorContext(self)
    }
}

impl EditorContext<'_> {
    /// Asks for a change, which is made when this part of the window has been drawn.
    pub fn send(self, request: impl Into<Request>) {
        self.0.requests.push_back(request.into());
    }

    /// Asks for a change that is made before the others that this part of the window has asked for. A control that
    /// sends back a copy of some state uses this, so that its copy does not undo those other changes.
    pub fn send_first(self, request: impl Into<Request>) {
        self.0.requests.push_front(request.into());
    }
}

impl Deref for EditorContext<'_> {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        self.0
    }
}
