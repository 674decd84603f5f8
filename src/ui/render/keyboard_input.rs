//! A pane that has the keyboard: the arrows move from hex to hex, and Enter stands for the pointer's button.

use egui::{Event, EventFilter, Key, Response};

use super::Viewport;
use crate::editor::{HeldKeys, PointerEvent};
use crate::grid::{Coord, Hex};

#[derive(Default)]
pub(super) struct Caret {
    at: Option<Coord>,
    is_pressed: bool,
}

impl Caret {
    /// Adds what the tool should hear, and gives the hex that it stands on, if the pane has the keyboard.
    pub fn read(
        &mut self,
        pane: &Response,
        viewport: &mut Viewport,
        heard: &mut Vec<PointerEvent>,
    ) -> Option<Hex> {
        if pane.ctx.input(|input| input.pointer.any_pressed()) {
            pane.surrender_focus();
        }
        if !pane.has_focus() {
            heard.extend(std::mem::take(self).is_pressed.then_some(PointerEvent::Release));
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
            let (right, down) = match key {
                Key::Enter if pressed != self.is_pressed => {
                    let held = HeldKeys { shift: modifiers.shift, control: modifiers.command };
                    heard.push(if pressed {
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
            at = if grid.contains(next) { next } else { at };
            heard.extend(self.is_pressed.then(|| PointerEvent::Drag(grid.hex(at))));
            viewport.camera.bring_into_view(grid.centre(at));
        }
        self.at = Some(at);
        Some(grid.hex(at))
    }
}
