//! Turns the pointer's events over a canvas into camera moves and events for the tool.
//!
//! The raw events are read, because egui sees no drag in a press, a move and a release that all fall in one frame.

use egui::{CursorIcon, Event, Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Ui, Vec2};

use super::Viewport;
use crate::editor::{HeldKeys, PointerEvent, Scrolling};
use crate::grid::{Hex, Point};

/// The panels around a pane are resized by grabbing this close to it.
const RESIZE_HANDLE_WIDTH: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 1.16;

/// How a pane takes the pointer in this frame.
#[derive(Clone, Copy)]
pub(in crate::ui) struct InputMode {
    /// Whether a menu or a dialog takes the clicks.
    pub is_blocked: bool,
    pub scrolling: Scrolling,
}

/// What the button that is held down does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PointerDrag {
    #[default]
    Idle,
    Tool(PointerButton),
    Pan {
        button: PointerButton,
        last: Pos2,
    },
}

fn point(offset: Vec2) -> Point {
    Point::new(offset.x, offset.y)
}

impl PointerDrag {
    /// Moves the camera of `viewport`. Returns the events for the tool, and the hex under the pointer.
    pub fn read(
        &mut self,
        ui: &Ui,
        viewport: &mut Viewport,
        mode: InputMode,
    ) -> (Vec<PointerEvent>, Option<Hex>) {
        let events = ui.input(|input| input.events.clone());
        let position = ui.input(|input| input.pointer.hover_pos());
        let space = ui.input(|input| input.key_down(Key::Space));
        let pans = space && !ui.ctx().text_edit_focused();
        let area = viewport.rect.shrink(RESIZE_HANDLE_WIDTH);
        let is_over_canvas = |position: &Pos2| {
            !mode.is_blocked
                && area.contains(*position)
                && ui.ctx().layer_id_at(*position).is_none_or(|layer| layer == ui.layer_id())
        };
        let hover = position.filter(is_over_canvas);
        let mut tool_events = Vec::new();
        for event in events {
            match (event, *self) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, drag)
                    if is_over_canvas(&pos) =>
                {
                    match (button, drag) {
                        (PointerButton::Secondary, _) => {
                            tool_events.push(PointerEvent::Pick(viewport.hex_at(pos)));
                            *self = Self::Tool(button);
                        }
                        (PointerButton::Primary, Self::Idle) if !pans => {
                            tool_events.push(PointerEvent::Press(
                                viewport.hex_at(pos),
                                HeldKeys { shift: modifiers.shift, control: modifiers.command },
                            ));
                            *self = Self::Tool(button);
                        }
                        (PointerButton::Primary | PointerButton::Middle, Self::Idle) => {
                            *self = Self::Pan { button, last: pos };
                        }
                        _ => {}
                    }
                }
                (Event::PointerMoved(pos), Self::Tool(_)) => {
                    tool_events.push(PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))));
                }
                (Event::PointerMoved(pos), Self::Pan { button, last }) => {
                    viewport.camera.pan(point(pos - last));
                    *self = Self::Pan { button, last: pos };
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Self::Tool(held))
                    if button == held =>
                {
                    tool_events.extend([
                        PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))),
                        PointerEvent::Release,
                    ]);
                    *self = Self::Idle;
                }
                (Event::PointerButton { button, pressed: false, .. }, Self::Pan { button: held, .. })
                    if button == held =>
                {
                    *self = Self::Idle;
                }
                // The release may now go to another window.
                (Event::WindowFocused(false), _) => {
                    tool_events.push(PointerEvent::Release);
                    *self = Self::Idle;
                }
                (event, _) => {
                    if let Some(position) = hover {
                        scroll(viewport, &event, position, mode.scrolling);
                    }
                }
            }
        }
        if matches!(self, Self::Pan { .. }) || pans && hover.is_some() {
            ui.ctx().set_cursor_icon(if *self == Self::Idle {
                CursorIcon::Grab
            } else {
                CursorIcon::Grabbing
            });
            return (tool_events, None);
        }
        let busy_elsewhere = *self == Self::Idle && ui.input(|input| input.pointer.primary_down());
        (tool_events, hover.filter(|_| !busy_elsewhere).map(|position| viewport.hex_at(position)))
    }
}

fn scroll(viewport: &mut Viewport, event: &Event, position: Pos2, scrolling: Scrolling) {
    const POINTS_PER_NOTCH: f32 = 50.0;
    let about = viewport.offset_from_centre(position);
    #[expect(clippy::wildcard_enum_match_arm, reason = "egui has many other events")]
    match *event {
        Event::Zoom(factor) if factor.is_finite() => viewport.camera.zoom(factor, about),
        Event::MouseWheel { unit, delta, source, modifiers, .. } => {
            let notches = if unit == MouseWheelUnit::Point { delta / POINTS_PER_NOTCH } else { delta };
            let pans = match scrolling {
                Scrolling::ByDevice => unit == MouseWheelUnit::Point && source != MouseWheelSource::Wheel,
                Scrolling::Zooms => false,
                Scrolling::Pans => true,
            };
            if pans && !modifiers.command || notches.y == 0.0 {
                let is_sideways = modifiers.shift && notches.x == 0.0;
                let notches = if is_sideways { Vec2::new(notches.y, 0.0) } else { notches };
                viewport.camera.pan(point(notches * POINTS_PER_NOTCH));
            } else {
                viewport.camera.zoom(ZOOM_PER_NOTCH.powf(notches.y), about);
            }
        }
        _ => {}
    }
}
