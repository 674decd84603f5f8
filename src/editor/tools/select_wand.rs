//! The wand selects the hexes that are like the clicked one and joined to it.

use lucide_icons::Icon;

use super::common::areas::{self, Extent};
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WandTool;

impl Behaviour for WandTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Wand",
            help: "Select a connected area of hexes that match the one you click.",
            keys: &["W"],
            icon: Icon::WandSparkles,
            group: ToolGroup::Selecting,
            kind: ToolKind::Selects,
            input: PointerInput::Click,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click to select an area of matching hexes".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let map = &pen.base.map;
        let layer = pen.operation.layer;
        let plane = pen.operation.shown_plane.as_ref();
        pen.select_area(|start| areas::alike_in_view(map, layer, start, plane, Extent::Connected));
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        settings.selection_options(form);
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn the_wand_stops_at_another_terrain_and_at_rock() {
        assert_eq!(editor_with_two_caves().select_with(Tool::Wand, HeldKeys::default(), &[(4, 2)]), 4);
    }
}
