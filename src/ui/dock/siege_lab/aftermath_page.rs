//! What has been lost, cut off and opened, as far as the preview has come.

use egui::Ui;

use crate::editor::Editor;
use crate::rules::Effort;
use crate::ui::widgets::heading;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    const NOTHING: [&str; 4] = [
        "No unit, building, connection or ore is lost.",
        "Nothing has sunk into a breach.",
        "Every cave that could be walked to still can.",
        "There is no new way below ground.",
    ];
    let (tab, mut clicked) = (editor.tab(), None);
    if tab.document.plan().steps.is_empty() {
        ui.weak("Make a plan first. What it destroys, cuts off and opens will be listed here.");
        return;
    }
    let Some(aftermath) = super::latest(ui, &tab.siege.lab.aftermath) else { return };
    let work =
        (aftermath.effort != Effort::default()).then(|| format!(". The work takes {}", aftermath.effort));
    ui.label(format!("{}{}.", tab.siege.timeline().losses(), work.unwrap_or_default()));
    ui.columns_const(|columns: &mut [Ui; 4]| {
        for ((ui, (title, _, findings)), nothing) in columns.iter_mut().zip(aftermath.sections()).zip(NOTHING)
        {
            heading(ui, title);
            if findings.is_empty() {
                ui.weak(nothing);
            }
            super::lines(ui, title, findings.len(), |ui, row| {
                let finding = &findings[row];
                if super::line(ui, &finding.text, tab.siege.lab.marked == finding.hexes).clicked() {
                    clicked = Some((finding.layer, finding.hexes.clone()));
                }
            });
        }
    });
    clicked.into_iter().for_each(|(layer, hexes)| editor.point_out(Some(layer), hexes));
}
