//! The scatter tool paints a random share of the hexes under the brush.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::ToolInfo;
use crate::dice::Dice;
use crate::editor::panel::Panel;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScatterTool {
    /// The share of hexes that is painted, from 0 to 1.
    pub density: f32,
}

impl Default for ScatterTool {
    fn default() -> Self {
        Self { density: 0.25 }
    }
}

impl Behaviour for ScatterTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Scatter",
            help: "Paint only some of the hexes under the brush, chosen at random.",
            keys: &["D"],
            icon: Icon::SprayCan,
            is_random: true,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        format!("Drag to scatter {} · [ and ] change the radius", context.ink.name(context.map))
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        // Each hex has its own roll, so going over it again in the same stroke changes nothing.
        let dice = Dice::new(pen.operation.settings.seed);
        let mut hexes = pen.stroke();
        hexes.retain(|at| dice.with(at.key()).roll() < self.density.into());
        pen.paint(&hexes);
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(format!("Scatter {}", context.ink.name(context.map)))
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, _: ToolContext<'_>) {
        form.percentage(
            "Density",
            "The percentage of the hexes under the brush that are painted",
            &mut self.density,
            1..=100,
        );
    }

    fn has_radius(&self, _: &Ink) -> bool {
        true
    }

    fn is_incremental(&self, _: &Ink) -> bool {
        true
    }

    fn previews_ink(&self) -> bool {
        false
    }

    fn activate(&mut self, settings: &mut Settings) -> Option<Panel> {
        // Scattering over a single hex is of no use.
        if settings.radius == 0 {
            settings.radius = 2;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn the_share_of_painted_hexes_is_the_density() {
        for layout in Layout::ALL {
            let [scattered, covered] = [Tool::Scatter, Tool::Brush].map(|tool| {
                let mut editor = editor_on_l1(Grid::new(50, 50, layout, Wrap::None).unwrap());
                editor.tools.set_tool(tool);
                editor.tools.settings.radius = 32;
                editor.tools.options.scatter.density = 0.2;
                editor.drag(&[(25, 25), (1, 1), (40, 40)]);
                editor.hollows().len()
            });
            assert!((0.17..0.23).contains(&(scattered as f64 / covered as f64)), "{scattered} of {covered}");
        }
    }
}
