//! The lasso selects the hexes inside a loop that is drawn by hand.

use std::collections::BTreeMap;

use lucide_icons::Icon;

use super::common::areas;
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};
use crate::grid::{Coord, Grid, Hex};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LassoTool;

impl Behaviour for LassoTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Lasso",
            help: "Select hexes by drawing a loop round them.",
            keys: &["Q"],
            icon: Icon::Lasso,
            group: ToolGroup::Selecting,
            kind: ToolKind::Selects,
            input: PointerInput::Outline,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Draw a loop round the hexes to select".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let grid = pen.grid;
        let points = &pen.operation.points;
        pen.select_drawn(|| enclosed(grid, points));
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        settings.selection_options(form);
    }
}

/// The closed loop through `points`, and all that it encloses.
///
/// This is a scanline fill. A scanline is a row of hexes with pointy tops, or a column of hexes with flat tops.
fn enclosed(grid: Grid, points: &[Hex]) -> Vec<Coord> {
    let layout = grid.layout();
    let closed = [points, &points[..1]].concat();
    let scanline_of = |hex: Hex| if layout.is_pointy() { hex.y } else { hex.x };
    let position_along =
        |hex: Hex| if layout.is_pointy() { layout.centre(hex).x } else { layout.centre(hex).y };

    let mut crossings = BTreeMap::<i32, Vec<f32>>::new();
    for [from, to] in closed.array_windows().copied() {
        let [first, last] = [from, to].map(scanline_of);
        for scanline in first.min(last)..first.max(last) {
            let share = (scanline - first) as f32 / (last - first) as f32;
            let position = position_along(from) * (1.0 - share) + position_along(to) * share;
            crossings.entry(scanline).or_default().push(position);
        }
    }

    let mut hexes = areas::stroke(grid, &closed, 0);
    for (scanline, mut positions) in crossings {
        positions.sort_by(f32::total_cmp);
        let hex = |index: i32| {
            if layout.is_pointy() { Hex::new(index, scanline) } else { Hex::new(scanline, index) }
        };
        let index_at = |position: f32| (position - position_along(hex(0))) / crate::grid::SQRT_3;
        for [entry, exit] in positions.as_chunks().0 {
            let inside = index_at(*entry).ceil() as i32..=index_at(*exit).floor() as i32;
            hexes.extend(inside.filter_map(|index| grid.coord(hex(index))));
        }
    }
    hexes
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn an_open_loop_is_closed_and_its_inside_is_selected() {
        for layout in Layout::ALL {
            let mut editor = editor_on_l1(Grid::new(20, 20, layout, Wrap::None).unwrap());
            let corner = editor.hex((8, 8));
            let triangle = [Hex::ZERO, Hex::new(4, 0), Hex::new(0, 4)]
                .map(|offset| editor.map().grid().coord(corner + offset).unwrap().into());
            assert_eq!(editor.select_with(Tool::Lasso, HeldKeys::default(), &triangle), 5 + 4 + 3 + 2 + 1);
        }
    }
}
