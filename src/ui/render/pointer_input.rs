//! Turns the pointer's events over a canvas into camera moves and events for the tool.
//!
//! The raw events are read, because egui sees no drag in a press, a move and a release that all fall in one frame.

use egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Ui, Vec2,
};

use super::Viewport;
use crate::editor::{HeldKeys, PointerEvent, Scrolling};
use crate::grid::{Hex, Point};
use crate::map::LayerIndex;

/// The panels around a pane are resized by grabbing this close to it.
const RESIZE_HANDLE_WIDTH: f32 = 4.0;
const DEGREES_PER_POINT: f32 = 0.35;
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
    Orbit {
        button: PointerButton,
        last: Pos2,
    },
}

/// What the user did in a canvas in this frame.
#[derive(Default)]
pub(in crate::ui) struct CanvasInput {
    pub events: Vec<PointerEvent>,
    /// The hex under the keyboard's cursor, or else under the pointer. It may lie off the map.
    pub hover: Option<Hex>,
    /// In 3D, the layer of the hex that is pressed or hovered, if that is not the current layer.
    pub other_layer: Option<LayerIndex>,
}

fn point(offset: Vec2) -> Point {
    Point::new(offset.x, offset.y)
}

impl PointerDrag {
    pub fn is_for_tool(self) -> bool {
        matches!(self, Self::Tool(_))
    }

    /// Moves the camera of `viewport`, and returns what is meant for the tool.
    pub fn read(&mut self, ui: &Ui, viewport: &mut Viewport, mode: InputMode) -> CanvasInput {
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
        let mut input = CanvasInput::default();
        for event in events {
            match (event, *self) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, _)
                    if is_over_canvas(&pos) =>
                {
                    self.press(viewport, Press { position: pos, button, modifiers, pans }, &mut input);
                }
                (Event::PointerMoved(pos), Self::Tool(_)) => {
                    input.events.push(PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))));
                }
                (Event::PointerMoved(pos), Self::Pan { button, last }) => {
                    viewport.camera.pan(point(pos - last));
                    *self = Self::Pan { button, last: pos };
                }
                (Event::PointerMoved(pos), Self::Orbit { button, last }) => {
                    let turn = (pos - last) * DEGREES_PER_POINT;
                    viewport.camera.orbit(turn.x, turn.y);
                    *self = Self::Orbit { button, last: pos };
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Self::Tool(held))
                    if button == held =>
                {
                    input.events.extend([
                        PointerEvent::Drag(viewport.hex_at(viewport.rect.clamp(pos))),
                        PointerEvent::Release,
                    ]);
                    *self = Self::Idle;
                }
                (
                    Event::PointerButton { button, pressed: false, .. },
                    Self::Pan { button: held, .. } | Self::Orbit { button: held, .. },
                ) if button == held => *self = Self::Idle,
                // The release may now go to another window.
                (Event::WindowFocused(false), _) => {
                    input.events.push(PointerEvent::Release);
                    *self = Self::Idle;
                }
                (event, _) => {
                    if let Some(position) = hover {
                        scroll(viewport, &event, position, mode.scrolling);
                    }
                }
            }
        }
        match *self {
            Self::Pan { .. } | Self::Orbit { .. } => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
            Self::Tool(_) => input.hover = hover.map(|position| viewport.hex_at(position)),
            Self::Idle if pans && hover.is_some() => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            // The button is held for something outside the canvas.
            Self::Idle if ui.input(|input| input.pointer.primary_down()) => {}
            Self::Idle => match hover.map(|position| viewport.drawn_hex_at(position)) {
                Some(Some((hex, layer))) => {
                    input.hover = Some(hex);
                    input.other_layer = input.other_layer.or(layer);
                }
                Some(None) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
                None => {}
            },
        }
        input
    }

    fn press(&mut self, viewport: &Viewport, press: Press, input: &mut CanvasInput) {
        let Press { position, button, modifiers, pans } = press;
        let is_idle = *self == Self::Idle;
        let moves_camera = button == PointerButton::Middle || button == PointerButton::Primary && pans;
        let drawn = viewport.drawn_hex_at(position);
        if is_idle && viewport.is_3d() && (modifiers.alt || drawn.is_none() && !moves_camera) {
            *self = Self::Orbit { button, last: position };
        } else if is_idle && moves_camera {
            *self = Self::Pan { button, last: position };
        } else if let Some((hex, layer)) = drawn {
            if button == PointerButton::Secondary {
                input.events.push(PointerEvent::Pick(hex));
            } else if button == PointerButton::Primary && is_idle {
                input.events.push(PointerEvent::Press(
                    hex,
                    HeldKeys { shift: modifiers.shift, control: modifiers.command },
                ));
            } else {
                return;
            }
            input.other_layer = layer;
            // A press on another layer starts no gesture.
            if layer.is_none() || !is_idle {
                *self = Self::Tool(button);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Press {
    position: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
    /// Whether the key is held that makes the primary button pan.
    pans: bool,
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
