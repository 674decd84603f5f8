//! The cavern network tool digs chambers that are joined by passages.
//!
//! It digs only solid rock, and so leaves the caves that it meets as they are.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::operation::Operation;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo, ToolKind};
use super::common::warnings::filter_warning;
use crate::dice::Dice;
use crate::editor::document::draft::Draft;
use crate::editor::layer_shortcuts::shortcut_to;
use crate::generate::NetworkShape;
use crate::grid::Coord;
use crate::map::{Paint, Plane};
use crate::rules::Realm;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkTool {
    pub shape: NetworkShape,
}

impl Default for NetworkTool {
    fn default() -> Self {
        Self { shape: NetworkShape { size: 4, branching: 0.5 } }
    }
}

impl Behaviour for NetworkTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Cavern network",
            help: "Dig a random group of chambers joined by passages, with one click.",
            keys: &["C"],
            icon: Icon::Waypoints,
            group: ToolGroup::Caves,
            kind: ToolKind::ChangesHexes,
            input: PointerInput::HoverAndDrag,
            is_random: true,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        match shortcut_to(Realm::Underground) {
            Some(floor) if !context.map.layer(context.layer).is_underground() => {
                format!("This tool works only underground. Press {} to go to {}", floor.key, floor.layer_name)
            }
            Some(_) | None => {
                "Click to dig this network, or drag to make it longer · N tries another shape".into()
            }
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let operation = pen.operation;
        let base = &pen.base.map;
        let layer = operation.layer;
        if !base.layer(layer).is_underground() || pen.grid.coord(operation.points[0]).is_none() {
            return;
        }
        let network = crate::generate::cavern_network(
            pen.grid,
            operation.ends(),
            self.shape,
            Dice::new(operation.settings.seed),
        );
        let hexes: Vec<_> = network.into_iter().filter_map(|hex| pen.grid.coord(hex)).collect();
        let is_rock = |at: &Coord| base.hex(layer, *at).content[Plane::State] == base.layer(layer).kind.state;
        let dig = Paint::Put(Plane::State, base.rules().siege.dug_state.clone());
        pen.for_each_copy(layer, &hexes, |map, hexes, _| {
            map.paint(layer, hexes.into_iter().filter(is_rock), &dig);
        });
    }

    fn undo_name(&self, _: ToolContext<'_>) -> Option<String> {
        Some("Carve a cavern network".into())
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, _: ToolContext<'_>) {
        form.number("Chambers", "The number of chambers to dig", &mut self.shape.size, 1..=60);
        form.percentage("Branching", "How often a passage forks", &mut self.shape.branching, 0..=100);
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        filter_warning(operation, result)
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_network_is_shown_before_the_click_can_be_rolled_again_and_is_committed_as_shown() {
        let mut editor = editor_on_l1(Grid::default());
        editor.run(Command::Tool(Tool::Network));
        let hover = |editor: &mut Editor| {
            editor.point(PointerEvent::Hover(Some(editor.hex((30, 24)))));
            editor.settle();
            editor.hollows()
        };
        let first = hover(&mut editor);
        assert!(first.len() > 30 && editor.undo_steps() == 0);
        editor.run(Command::NewSeed);
        let second = hover(&mut editor);
        assert_ne!(first, second);
        editor.click((30, 24));
        assert_eq!(
            (hover(&mut editor), networks(editor.map(), L1).len(), editor.undo_steps()),
            (second, 1, 1)
        );
    }
}
