//! The fill tool paints all the hexes that are like the clicked one.

use lucide_icons::Icon;

use super::common::areas::{self, Extent};
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolInfo};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FillTool {
    /// Whether alike hexes are painted everywhere, and not only where they are joined to the clicked one.
    pub replaces_all: bool,
}

impl Behaviour for FillTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Fill",
            help: "Paint a connected area of hexes that match the one you click.",
            keys: &["F"],
            icon: Icon::PaintBucket,
            input: PointerInput::Click,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        let ink = context.ink.name(context.map);
        if context.ink.is_object() {
            format!("Click to place {ink} · right click picks from the map")
        } else if self.replaces_all {
            format!("Click a hex to paint {ink} on every matching hex of the layer")
        } else {
            format!("Click to fill an area of matching hexes with {ink} · right click picks from the map")
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let operation = pen.operation;
        let map = &pen.base.map;
        let extent = if self.replaces_all { Extent::WholeLayer } else { Extent::Connected };
        match &operation.ink {
            Ink::Value(plane, _) => {
                pen.paint_area(|start| areas::alike(map, operation.layer, start, *plane, extent));
            }
            Ink::Region(id) => {
                pen.paint_area(|start| {
                    areas::alike_outside(map, operation.layer, start, &map.region_hexes(id), extent)
                });
            }
            Ink::Custom(plane, _) => {
                pen.paint_area(|start| {
                    areas::alike_on_custom_plane(map, operation.layer, start, plane, extent)
                });
            }
            Ink::Object(..) => pen.paint(pen.grid.coord(operation.points[0]).as_slice()),
        }
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(format!("Fill with {}", context.ink.name(context.map)))
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, _: ToolContext<'_>) {
        form.checkbox(
            "Replace all",
            "Paint every matching hex of the layer, connected or not",
            &mut self.replaces_all,
        );
    }

    fn accept_ink(&mut self, ink: &Ink) -> Option<bool> {
        Some(!ink.is_object())
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn fill_follows_a_corridor_in_each_direction_over_the_seam_and_replace_all_takes_the_rest() {
        for (layout, step) in
            Layout::ALL.into_iter().flat_map(|layout| Hex::NEIGHBORS_COORDS.map(|step| (layout, step)))
        {
            let mut editor = editor_on_l1(Grid::new(24, 24, layout, Wrap::Both).unwrap());
            let start = editor.hex((0, 0));
            editor.point(PointerEvent::Press(start - step * 3, HeldKeys::default()));
            editor.point(PointerEvent::Drag(start + step * 3));
            editor.point(PointerEvent::Release);
            editor.click((12, 12));
            editor.choose_tool_and_ink(Tool::Fill, state("rubble"));
            editor.click((0, 0));
            assert_eq!(
                (editor.hollows(), editor.hexes_with(&state("rubble")).len()),
                ([Coord::new(12, 12)].into(), 7)
            );
            editor.run(Command::Undo);
            editor.tools.options.fill.replaces_all = true;
            editor.click((0, 0));
            assert_eq!(editor.hexes_with(&state("rubble")).len(), 8);
        }
    }
}
