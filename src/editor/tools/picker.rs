//! The picker chooses an ink that is on the clicked hex. A right click does the same with any tool.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, PressEffect, ToolContext};
use super::common::pen::Pen;
use super::common::tool_info::{ToolInfo, ToolKind};
use crate::editor::tabs::tab::Tab;
use crate::grid::Coord;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PickerTool;

impl Behaviour for PickerTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Picker",
            help: "Pick what is on a hex, to paint with it. A right click does the same with any tool.",
            keys: &["I"],
            icon: Icon::Pipette,
            kind: ToolKind::Other,
            uses_symmetry: false,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click a hex to pick what is on it, and paint with that".into()
    }

    /// The picker never starts a gesture, and so draws nothing.
    fn apply(&self, _: &mut Pen<'_>) {}

    fn press(&mut self, _: &mut Tab, _: Option<Coord>, _: bool) -> PressEffect {
        PressEffect::PickInk
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn the_picker_finds_every_ink_of_every_layer() {
        let rules = Rules::built_in();
        let map = Map::with_layers(Grid::default(), &rules, rules.layers.iter().map(|layer| &layer.id));
        for layer in map.layer_indices() {
            for ink in palette(&map, layer).into_iter().flat_map(|section| section.inks) {
                let (sample, layer, at) = ink.sample_map(&map, layer);
                let is_unseen = ink == terrain("cavern") || matches!(ink, Ink::Value(Plane::Origin, _));
                assert!(ink.is_on(&sample, layer, at), "{ink:?} on layer {layer:?}");
                assert!(
                    is_unseen || Ink::found_at(&sample, layer, at).contains(&ink),
                    "{ink:?} on layer {layer:?}"
                );
            }
        }
    }

    #[test]
    fn picking_again_takes_the_next_thing() {
        let mut editor = editor_on_l1(Grid::default());
        let ore = Ink::Value(Plane::Resource, "gold_ore".into());
        editor.choose_tool_and_ink(Tool::Brush, ore.clone());
        editor.drag(&[(3, 3), (4, 3)]);
        let picks = std::array::from_fn::<_, 4, _>(|_| {
            editor.point(PointerEvent::Pick(editor.hex((3, 3))));
            editor.point(PointerEvent::Release);
            editor.tools.ink(editor.map(), L1)
        });
        assert_eq!(picks, [ore.clone(), terrain("deep_ore_vein"), state("solid_rock"), ore]);
    }
}
