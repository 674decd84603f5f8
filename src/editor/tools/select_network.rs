//! The tool that selects a whole cave, or above ground a whole land or sea.

use lucide_icons::Icon;

use super::common::areas::{self, Extent};
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};
use crate::map::HexKind;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SelectNetworkTool;

impl Behaviour for SelectNetworkTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Select a network",
            help: "Select a whole connected cave, land mass or sea with one click.",
            keys: &["M"],
            icon: Icon::Network,
            group: ToolGroup::Selecting,
            kind: ToolKind::Selects,
            input: PointerInput::Click,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click to select a whole cave, land mass or sea".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let map = &pen.base.map;
        let layer = pen.operation.layer;
        let is_underground = map.layer(layer).is_underground();
        pen.select_area(|start| {
            let is_water = map.hex(layer, start).water;
            let belongs = |kind: &HexKind| if is_underground { kind.hollow } else { kind.water == is_water };
            areas::matching(map, layer, start, Extent::Connected, belongs)
        });
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        settings.selection_options(form);
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn select_network_takes_one_cave_with_all_its_terrains() {
        assert_eq!(
            editor_with_two_caves().select_with(Tool::WholeNetwork, HeldKeys::default(), &[(4, 2)]),
            4 + 1
        );
    }
}
