//! The marks that several views have in common, so that the eye finds the same place in each.

use egui::{Painter, Stroke};

use super::siege_marks;
use crate::editor::{EditorContext, Tab, Workspace};
use crate::map::Map;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;
use crate::ui::views::view::DrawPhase;

/// Marks the siege's targets on `map`, and outlines the hex under the pointer, or else the one that the inspector
/// shows.
pub(in crate::ui::views) fn targets_and_hover(
    painter: &Painter,
    tab: &Tab,
    map: &Map,
    viewport: &Viewport,
    phase: &DrawPhase,
) {
    if tab.workspace() == Workspace::Siege {
        siege_marks::targets(painter, tab, map, viewport);
    }
    match phase.hover {
        Some(hover) => {
            viewport.outline(painter, [hover.at], Stroke::new(1.0, ON_MAP.cursor.gamma_multiply(0.7)));
        }
        None => viewport.outline(painter, phase.inspected, Stroke::new(1.5, ON_MAP.focus)),
    }
}

/// Highlights the hexes that the tour speaks of.
pub(in crate::ui::views) fn tour_hexes(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    in_preview: bool,
) {
    let hexes = editor.tour().map_or(&[][..], |stage| stage.hexes(editor.tab().document.map(), in_preview));
    viewport.fill(painter, hexes.iter().copied(), ON_MAP.held.gamma_multiply(0.4));
    viewport.outline(painter, hexes.iter().copied(), Stroke::new(3.0, ON_MAP.held));
}
