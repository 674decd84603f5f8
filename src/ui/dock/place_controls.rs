//! The controls for the place of a step, an order, a condition or an effect.

use egui::{DragValue, Ui};

use crate::map::{Map, Target};
use crate::ui::widgets::choice;

/// Adds a choice between one hex and each region, and for a hex its column and row.
pub(super) fn target_controls(ui: &mut Ui, target: &mut Target, map: &Map) {
    let first_hex = target.hexes(map).ok().and_then(|hexes| hexes.first().copied()).unwrap_or_default();
    let regions =
        map.metadata().regions.iter().map(|region| (Target::Region(region.id.clone()), region.title()));
    let missing = target
        .hexes(map)
        .is_err()
        .then(|| (target.clone(), format!("{target}?")))
        .filter(|_| matches!(target, Target::Region(_)));
    let targets = [(Target::Hex(first_hex), "A hex".into())].into_iter().chain(regions).chain(missing);
    choice(
        ui,
        ["Target", "Choose one hex by its column and row, or every hex of a named region"],
        target,
        targets,
    );
    if let Target::Hex(at) = target {
        for (value, side, name) in
            [(&mut at.column, map.grid().width(), "Column"), (&mut at.row, map.grid().height(), "Row")]
        {
            let field = DragValue::new(value).range(0..=side - 1).clamp_existing_to_range(false).speed(0.1);
            ui.add(field)
                .accessible_name(name)
                .on_hover_text(format!("{name} of the hex, counted from 0 at the top left"));
        }
    }
}
