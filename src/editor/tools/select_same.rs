//! The tool that selects all the hexes of the layer that are like the clicked one.

use lucide_icons::Icon;

use super::common::areas::{self, Extent};
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SelectSameTool;

impl Behaviour for SelectSameTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Select same",
            help: "Select every hex of the layer that matches the one you click.",
            keys: &["S"],
            icon: Icon::Equal,
            group: ToolGroup::Selecting,
            kind: ToolKind::Selects,
            input: PointerInput::Click,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click a hex to select every matching hex of the layer".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let map = &pen.base.map;
        let layer = pen.operation.layer;
        let plane = pen.operation.shown_plane.as_ref();
        pen.select_area(|start| areas::alike_in_view(map, layer, start, plane, Extent::WholeLayer));
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        settings.selection_options(form);
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn select_same_takes_the_bare_floor_of_both_caves() {
        assert_eq!(editor_with_two_caves().select_with(Tool::Same, HeldKeys::default(), &[(4, 2)]), 4 + 2);
    }
}
