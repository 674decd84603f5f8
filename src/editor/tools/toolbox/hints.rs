//! What the status bar says about a tool, in each of its states.

use super::{Gesture, Toolbox};
use crate::editor::tabs::tab::Tab;
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::OperationKind;
use crate::editor::tools::common::settings::ShapeKind;

impl Toolbox {
    pub fn hint(&self, tab: &Tab) -> String {
        let (map, layer) = (tab.document.map(), tab.layer());
        let (ink, has_selection) = (self.ink(map, layer), !tab.document.selection().is_empty());
        let name = ink.name(map);
        let combining = "Shift adds, Ctrl subtracts, both intersect";
        let hint = match (self.tool, &self.gesture) {
            (_, Some(Gesture::Plotting(_))) => {
                return "Click to add a point · click it again, or Enter, to finish · N rolls again · Esc cancels".into();
            }
            (_, Some(Gesture::Dragging { deed: OperationKind::Capture, .. })) => return "Let go to take this up as a stamp".into(),
            (tool, Some(_)) if tool.is_random() => return "Let go to keep it · N rolls again · Esc cancels".into(),
            (_, Some(_)) => return "Let go to keep it · Esc cancels".into(),
            (tool, _) if tool.paints() && tab.is_locked(layer) => return Self::locked_notice(tab),
            (Tool::Picker, _) => "Click a hex to take what is on it".into(),
            (Tool::Eraser, _) => "Drag to erase · Shift+click erases a line · [ and ] change the radius".into(),
            (Tool::Transform, _) if layer != map.surface() => "The terrain table is for the surface: press 1".into(),
            (Tool::Transform, _) => "Drag to turn each terrain into the next, by the table".into(),
            (Tool::Line, _) => format!("Drag from one end of a line of {name} to the other"),
            (Tool::Shape, _) if self.settings.figure == ShapeKind::Rectangle => format!("Drag a rectangle of {name} from corner to corner"),
            (Tool::Shape, _) => format!("Drag a shape of {name} from its centre"),
            (Tool::Scatter, _) => format!("Drag to scatter {name} · [ and ] change the radius"),
            (Tool::Path, _) => format!("Drag a path of {name} from A to B, or click its points one by one"),
            (Tool::Brush | Tool::Fill, _) if ink.is_object() => format!("Click to place {name} · right click picks"),
            (Tool::Fill, _) if self.settings.replaces_all => format!("Click to replace every hex like it with {name}"),
            (Tool::Fill, _) => format!("Click to fill alike hexes with {name} · right click picks"),
            (Tool::Brush, _) => format!("Drag to paint {name} · Shift+click draws a line · right click picks · right drag takes a stamp"),
            (Tool::Network, _) if !map.layer(layer).is_underground() => "Caverns lie below ground: press 2 for L1".into(),
            (Tool::Network, _) => "Click to keep this network, or drag a longer one · N rolls again".into(),
            (Tool::Shaft, _) => "Click to sink this shaft".into(),
            (Tool::Stamp, _) if self.settings.stamp.is_none() => return "Copy a selection, right drag on the map, or choose from the Stamps tab".into(),
            (Tool::Stamp, _) => return "Click to put it down · Z and Shift+Z turn · X and Y flip · Esc lets go".into(),
            (tool, _) if tool.selects() && has_selection => format!("Drag the selection to move it · Z turns · X and Y flip · {combining}"),
            (Tool::Rectangle, _) => format!("Drag to select a rectangle · {combining}"),
            (Tool::Lasso, _) => format!("Draw round what you want · {combining}"),
            (Tool::Wand, _) => format!("Click to select alike hexes that touch · {combining}"),
            (Tool::Same, _) => format!("Click to select alike hexes everywhere · {combining}"),
            (Tool::WholeNetwork, _) => format!("Click to select a whole cave, land or sea · {combining}"),
            (Tool::Objects, _) => "Click an object to edit it on the right, again for the next · drag to move it · Delete removes it".into(),
            (Tool::Section, _) => "Drag a line, and the Section tab shows the cut".into(),
        };
        // What stays on from an earlier step is easily forgotten, so it comes first.
        let filter = self.settings.filter.as_ref().filter(|_| self.tool.paints());
        let modes = [
            (self.tool.paints() && has_selection)
                .then(|| "Only inside the selection (Esc lets it go)".into()),
            filter.map(|it| it.words(map)),
            (self.tool.selects() && self.settings.through_all)
                .then(|| "Through all layers, the surface too (A)".into()),
        ];
        Vec::from_iter(modes.into_iter().flatten().chain([hint])).join(" · ")
    }

    pub fn locked_notice(tab: &Tab) -> String {
        let (layer, is_hidden) = (&tab.document.map().layer(tab.layer()), tab.is_hidden(tab.layer()));
        format!(
            "{} is {}: the layer list can change that",
            layer.kind.name,
            if is_hidden { "hidden" } else { "locked" }
        )
    }
}
