//! The shaft tool builds connections through several layers at one hex.

use std::ops::RangeInclusive;

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::operation::Operation;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::placement::PlacementOptions;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};
use super::common::warnings::{blocked_connection_warning, filter_warning};
use crate::editor::document::draft::Draft;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ShaftTool {
    /// The kind of connection. The ruleset's first is used while this names none of them.
    pub kind: Id,
    /// The layer where the shaft ends. The next layer down is used while this names none below the top.
    pub lowest_layer: Id,
}

impl Behaviour for ShaftTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Shaft",
            help: "Connect several layers with a shaft. The tool shows where each end lands before you click.",
            keys: &["H"],
            icon: Icon::ArrowDownToDot,
            group: ToolGroup::Caves,
            kind: ToolKind::ChangesHexes,
            input: PointerInput::HoverAndDrag,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click to build a shaft here".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let operation = pen.operation;
        let layers = self.layers(&pen.base.map, operation.layer);
        let ink = Ink::Object(Class::Connection, self.connection_kind(&pen.base.map));
        let at = pen.grid.coord(operation.ends()[1]);
        for upper in layers.start().until(*layers.end()) {
            let placing = PlacementOptions { upwards: false, ..operation.settings.placing.clone() };
            pen.paint_with(upper, at.as_slice(), &ink, placing);
        }
    }

    fn undo_name(&self, _: ToolContext<'_>) -> Option<String> {
        Some("Sink a shaft".into())
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, context: ToolContext<'_>) {
        let map = context.map;
        let kinds: Vec<_> =
            map.rules().placeable_connections().map(|kind| (kind.id.clone(), &kind.name)).collect();
        if let Some(kind) = form.choice(
            "Kind of shaft",
            "The kind of connection to build",
            &self.connection_kind(map),
            &kinds,
        ) {
            self.kind = kind;
        }
        let layers = self.layers(map, context.layer);
        let below = &map.layers()[layers.start().below().get()..];
        let ends: Vec<_> =
            below.iter().map(|layer| (layer.id().clone(), format!("Down to {}", layer.kind.name))).collect();
        let help = "The lowest layer that the shaft reaches";
        if let Some(end) = form.choice("Where it ends", help, map.layer(*layers.end()).id(), &ends) {
            self.lowest_layer = end;
        }
        settings.hollow_ends_option(form);
    }

    fn accept_ink(&mut self, ink: &Ink) -> Option<bool> {
        let Ink::Object(Class::Connection, kind) = ink else { return None };
        self.kind = kind.clone();
        Some(true)
    }

    fn joined_layers(&self, map: &Map, layer: LayerIndex) -> Option<RangeInclusive<LayerIndex>> {
        Some(self.layers(map, layer))
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        filter_warning(operation, result).or_else(|| blocked_connection_warning(result))
    }
}

impl ShaftTool {
    /// The layers that a shaft begun on `layer` passes through. On the lowest layer, it begins one layer higher.
    fn layers(&self, map: &Map, layer: LayerIndex) -> RangeInclusive<LayerIndex> {
        let top = layer.min(LayerIndex::new(map.layers().len().saturating_sub(2)));
        let bottom = map.layer_index(&self.lowest_layer).filter(|end| *end > top).unwrap_or(top.below());
        top..=bottom.min(map.bottom_layer())
    }

    fn connection_kind(&self, map: &Map) -> Id {
        let rules = map.rules();
        let kind =
            rules.connections.find(self.kind.as_str()).or_else(|| rules.placeable_connections().next());
        kind.map(|kind| kind.id.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_shaft_goes_through_several_floors_and_tells_at_once_of_a_river() {
        let mut editor = editor_on_l1(Grid::default());
        editor.select_layer(L2);
        editor.choose_ink(terrain("underground_river"));
        editor.click((9, 9));
        editor.run_and_settle(&[Command::Layer("surface"), Command::Tool(Tool::Shaft)]);
        editor.tools.options.shaft.lowest_layer = "l2".into();
        editor.click((4, 4));
        let shafts: Vec<_> =
            editor.map().objects.iter().map(|shaft| format!("{} {}", shaft.kind, shaft.layer)).collect();
        assert_eq!(
            (shafts, &editor.notice),
            (vec!["mine_shaft l1".to_owned(), "mine_shaft surface".into()], &None)
        );
        assert_eq!(
            [1, 2, 3].map(|floor| editor.map().hex(LayerIndex::new(floor), Coord::new(4, 4)).hollow),
            [true, true, false]
        );
        editor.click((9, 9));
        assert!(editor.notice.unwrap().text.ends_with("it ends in Underground River on L2"));
    }
}
