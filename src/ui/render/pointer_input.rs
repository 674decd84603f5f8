//! Turns a pane's raw events into camera moves and hexes. Raw, because egui sees no drag in a press, a move
//! and a release that all fall in one frame.

use egui::{CursorIcon, Event, Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Ui, Vec2};

use super::Viewport;
use crate::editor::{HeldKeys, PointerEvent, Scrolling};
use crate::grid::{Hex, Point};

/// The panels around a pane are resized by grabbing this close to it.
const GRIP_WIDTH: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 1.16;

/// How a pane takes the pointer in this frame.
#[derive(Clone, Copy)]
pub(in crate::ui) struct InputMode {
    /// Whether a menu or a dialog takes the clicks.
    pub is_shielded: bool,
    pub scrolling: Scrolling,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Grip {
    #[default]
    Loose,
    Tool(PointerButton),
    Pan {
        button: PointerButton,
        last: Pos2,
    },
}

fn point(offset: Vec2) -> Point {
    Point::new(offset.x, offset.y)
}

impl Grip {
    /// Moves the sight's camera, and gives what the tool should hear and the hex under the pointer.
    pub fn read(
        &mut self,
        ui: &Ui,
        viewport: &mut Viewport,
        mode: InputMode,
    ) -> (Vec<PointerEvent>, Option<Hex>) {
        let (events, position, space) =
            ui.input(|it| (it.events.clone(), it.pointer.hover_pos(), it.key_down(Key::Space)));
        let pans = space && !ui.ctx().text_edit_focused();
        let area = viewport.rect.shrink(GRIP_WIDTH);
        let is_ours = |position: &Pos2| {
            !mode.is_shielded
                && area.contains(*position)
                && ui.ctx().layer_id_at(*position).is_none_or(|it| it == ui.layer_id())
        };
        let hover = position.filter(is_ours);
        let mut heard = Vec::new();
        for event in events {
            match (event, *self) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, grip) if is_ours(&pos) => {
                    match (button, grip) {
                        (PointerButton::Secondary, _) => {
                            heard.push(PointerEvent::Pick(viewport.hex_at(pos)));
                            *self = Self::Tool(button);
                        }
                        (PointerButton::Primary, Self::Loose) if !pans => {
                            heard.push(PointerEvent::Press(
                                viewport.hex_at(pos),
                                HeldKeys { shift: modifiers.shift, control: modifiers.command },
                            ));
                            *self = Self::Tool(button);
                        }
                        (PointerButton::Primary | PointerButton::Middle, Self::Loose) => {
                            *self = Self::Pan { button, last: pos }
                        }
                        _ => {}
                    }
                }
                (Event::PointerMoved(pos), Self::Tool(_)) => {
                    heard.push(PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))))
                }
                (Event::PointerMoved(pos), Self::Pan { button, last }) => {
                    viewport.camera.pan(point(pos - last));
                    *self = Self::Pan { button, last: pos };
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Self::Tool(held))
                    if button == held =>
                {
                    heard.extend([
                        PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))),
                        PointerEvent::Release,
                    ]);
                    *self = Self::Loose;
                }
                (Event::PointerButton { button, pressed: false, .. }, Self::Pan { button: held, .. })
                    if button == held =>
                {
                    *self = Self::Loose;
                }
                // The release may now go to another window.
                (Event::WindowFocused(false), _) => {
                    heard.push(PointerEvent::Release);
                    *self = Self::Loose;
                }
                (event, _) => {
                    hover.into_iter().for_each(|position| scroll(viewport, &event, position, mode.scrolling))
                }
            }
        }
        if matches!(self, Self::Pan { .. }) || pans && hover.is_some() {
            ui.ctx().set_cursor_icon(if *self == Self::Loose {
                CursorIcon::Grab
            } else {
                CursorIcon::Grabbing
            });
            return (heard, None);
        }
        let busy_elsewhere = *self == Self::Loose && ui.input(|input| input.pointer.primary_down());
        (heard, hover.filter(|_| !busy_elsewhere).map(|position| viewport.hex_at(position)))
    }
}

fn scroll(viewport: &mut Viewport, event: &Event, position: Pos2, scrolling: Scrolling) {
    const POINTS_PER_NOTCH: f32 = 50.0;
    let about = viewport.offset_from_centre(position);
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
