//! Turns keys into pointer events while a canvas has the keyboard focus. The arrows move a cursor from hex to hex, and
//! Enter stands for the primary button.

use egui::{Event, EventFilter, Key, Response};

use super::Viewport;
use crate::editor::{HeldKeys, PointerEvent};
use crate::grid::{Coord, Hex};

#[derive(Default)]
pub(super) struct KeyboardCursor {
    at: Option<Coord>,
    is_pressed: bool,
}

impl KeyboardCursor {
    /// Adds this frame's events to `tool_events`. Returns the cursor's hex, if the pane has the keyboard focus.
    pub fn read(
        &mut self,
        pane: &Response,
        viewport: &mut Viewport,
        tool_events: &mut Vec<PointerEvent>,
    ) -> Option<Hex> {
        if pane.ctx.input(|input| input.pointer.any_pressed()) {
            pane.surrender_focus();
        }
        if !pane.has_focus() {
            if self.is_pressed {
                tool_events.push(PointerEvent::Release);
            }
            *self = Self::default();
            return None;
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        pane.ctx.memory_mut(|memory| memory.set_focus_lock_filter(pane.id, arrows));
        let grid = viewport.grid;
        let mut at = self
            .at
            .filter(|at| grid.contains(*at))
            .or(grid.coord(viewport.hex_at(viewport.rect.center())))
            .unwrap_or_default();
        for event in pane.ctx.input(|input| input.events.clone()) {
            let Event::Key { key, pressed, modifiers, .. } = event else { continue };
            #[expect(clippy::wildcard_enum_match_arm, reason = "egui has a variant for every key")]
            let (right, down) = match key {
                Key::Enter if pressed != self.is_pressed => {
                    let held = HeldKeys { shift: modifiers.shift, control: modifiers.command };
                    tool_events.push(if pressed {
                        PointerEvent::Press(grid.hex(at), held)
                    } else {
                        PointerEvent::Release
                    });
                    self.is_pressed = pressed;
                    continue;
                }
                Key::ArrowLeft if pressed => (-1, 0),
                Key::ArrowRight if pressed => (1, 0),
                Key::ArrowUp if pressed => (0, -1),
                Key::ArrowDown if pressed => (0, 1),
                _ => continue,
            };
            let next = Coord::new(at.column.wrapping_add_signed(right), at.row.wrapping_add_signed(down));
            if grid.contains(next) {
                at = next;
            }
            if self.is_pressed {
                tool_events.push(PointerEvent::Drag(grid.hex(at)));
            }
            viewport.camera.bring_into_view(grid.centre(at));
        }
        self.at = Some(at);
        Some(grid.hex(at))
    }
}
