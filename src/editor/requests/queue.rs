//! The queue of requests, and the one place where a gesture is ended.
//!
//! A large gesture is committed by a job. The window never waits for that job: the requests that need its result stay
//! in the queue, with all that were sent after them, and run in a later frame.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::tool::ToolRequest;
use super::view::ViewRequest;
use super::{Request, Timing};
use crate::editor::Editor;
use crate::editor::actions::{clipboard, field_picking};
use crate::editor::commands::Command;
use crate::editor::tools::toolbox::gestures::PointerEvent;

#[derive(Default)]
pub(crate) struct RequestQueue {
    /// The requests that have been sent since the queue last ran. The window adds to them through a shared reference.
    sent: RefCell<VecDeque<Request>>,
    /// The first of these waits for a gesture's result.
    waiting: VecDeque<Request>,
}

impl RequestQueue {
    pub fn push_back(&self, request: Request) {
        self.sent.borrow_mut().push_back(request);
    }

    pub fn push_front(&self, request: Request) {
        self.sent.borrow_mut().push_front(request);
    }
}

impl Editor {
    /// Asks for a change, which [`Editor::run_requests`] makes.
    pub fn send(&mut self, request: impl Into<Request>) {
        self.requests.push_back(request.into());
    }

    /// Runs all the requests that can run without waiting.
    pub fn run_requests(&mut self) {
        self.run_waiting_requests();
        while let Some(request) = self.requests.sent.get_mut().pop_front() {
            if request.timing(self) == Timing::Immediate {
                self.run_request(request);
            } else if self.requests.waiting.is_empty() || !is_hover(&request) {
                self.requests.waiting.push_back(request);
                self.run_waiting_requests();
            }
        }
    }

    pub fn has_waiting_requests(&self) -> bool {
        !self.requests.waiting.is_empty() || !self.requests.sent.borrow().is_empty()
    }

    fn run_waiting_requests(&mut self) {
        while let Some(request) = self.requests.waiting.pop_front() {
            if request.timing(self) == Timing::AfterGesture && !goes_with_a_pick(&request) {
                field_picking::finish(self);
            }
            if request.timing(self) == Timing::AfterGesture && !self.end_gesture() {
                self.requests.waiting.push_front(request);
                return;
            }
            self.run_request(request);
        }
    }

    fn run_request(&mut self, request: Request) {
        // Parts of the window that were drawn before the request ran show the old state.
        if !is_hover(&request) {
            self.jobs.wake()();
        }
        request.run(self);
        clipboard::take_tool_report(self);
    }

    /// Returns false while the gesture's result is still being computed.
    fn end_gesture(&mut self) -> bool {
        self.record_recipe_changes(false);
        let has_ended = self.tools.finish(self.tabs.current_mut());
        clipboard::take_tool_report(self);
        has_ended
    }
}

/// Whether the value of a field goes on being picked through this request. Any other that ends a gesture ends the pick.
fn goes_with_a_pick(request: &Request) -> bool {
    matches!(
        request,
        Request::Tool(ToolRequest::Pointer(_))
            | Request::View(ViewRequest::SelectLayer(_))
            | Request::Command(Command::Layer(_) | Command::LayerUp | Command::LayerDown | Command::Cancel)
            | Request::FileTaskEnded(_)
    )
}

/// The window sends the hovered hex in every frame, so this request needs no new frame, and need not be kept.
fn is_hover(request: &Request) -> bool {
    matches!(request, Request::Tool(ToolRequest::Pointer(PointerEvent::Hover(_))))
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn requests_that_follow_a_large_gesture_run_after_its_result_in_their_order() {
        let mut editor = editor_on_l1(Grid::new(300, 300, Layout::OddR, Wrap::None).unwrap());
        editor.choose_tool_and_ink(Tool::Fill, state("raw_cavern"));
        editor.send(ToolRequest::Pointer(PointerEvent::Press(editor.hex((5, 5)), HeldKeys::default())));
        editor.send(Command::Tool(Tool::Eraser));
        editor.send(ToolRequest::Pointer(PointerEvent::Press(editor.hex((5, 5)), HeldKeys::default())));
        editor.send(Command::Finish);
        editor.settle();
        assert_eq!((editor.hollows().len(), editor.undo_steps()), (300 * 300 - 1, 2));
    }

    #[test]
    fn a_stroke_goes_on_through_a_zoom_and_is_ended_by_an_edit() {
        let mut editor = editor_on_l1(Grid::default());
        editor.point(PointerEvent::Press(editor.hex((2, 2)), HeldKeys::default()));
        editor.run(Command::ZoomIn);
        editor.point(PointerEvent::Drag(editor.hex((4, 2))));
        assert_eq!((editor.hollows().len(), editor.undo_steps()), (3, 0));
        editor.add_players(&["a"]);
        editor.point(PointerEvent::Drag(editor.hex((9, 2))));
        assert_eq!((editor.hollows().len(), editor.undo_steps()), (3, 2));
    }
}
