//! The Aftermath page, which lists what the siege has destroyed, sunk, cut off and opened, up to the preview's beat.

use egui::{Label, Ui, UiBuilder};

use crate::editor::{EditorContext, SiegeRequest};
use crate::rules::Effort;
use crate::ui::dock::page_widgets::{list_row, scrolling_list};
use crate::ui::dock::value_or_status;
use crate::ui::terms::explained;
use crate::ui::widgets::heading;

/// Each section of the aftermath shows its text here when it has no findings.
const EMPTY_SECTION_TEXTS: [&str; 4] = [
    "No unit, building, connection or ore is lost.",
    "Nothing has sunk into a breach.",
    "No cave has been cut off.",
    "No new way leads underground.",
];

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    if !tab.document.plan().has_play() {
        ui.weak("The siege plan is empty. Click a hex in the preview to attack it. This panel then lists what is destroyed, cut off and opened.");
        return;
    }
    let lab = &tab.siege.lab;
    let Some(aftermath) = value_or_status(ui, &lab.aftermath) else { return };
    let losses = tab.siege.timeline().losses();
    let summary = if aftermath.effort == Effort::default() {
        format!("{losses}.")
    } else {
        format!("{losses}. The work takes {}.", aftermath.effort)
    };
    explained(ui, Label::new(summary));
    if let Some((map, _)) = lab.aftermath.value() {
        let costs = aftermath.cost_lines(map);
        if !costs.is_empty() {
            ui.add(Label::new(format!("Cost to the cities in each turn · {}", costs.join(" · "))).truncate());
        }
    }
    // A section with no findings needs less room than a list.
    let share_of = |finding_count: usize| if finding_count == 0 { 1.0 } else { 2.0 };
    let shares: f32 = aftermath.sections().iter().map(|(.., findings)| share_of(findings.len())).sum();
    let mut room = ui.available_rect_before_wrap();
    let share_width = room.width() / shares;
    for ((title, _, findings), empty_text) in aftermath.sections().into_iter().zip(EMPTY_SECTION_TEXTS) {
        let (section, rest) =
            room.split_left_right_at_x(room.left() + share_width * share_of(findings.len()));
        room = rest;
        let ui = &mut ui
            .new_child(UiBuilder::new().id_salt(title).max_rect(section.with_max_x(section.right() - 8.0)));
        heading(ui, title);
        if findings.is_empty() {
            ui.weak(empty_text);
        }
        scrolling_list(ui, title, findings.len(), |ui, row| {
            let finding = &findings[row];
            if list_row(ui, &finding.text, lab.marked == finding.hexes).clicked() {
                editor.send(SiegeRequest::PointOut {
                    layer: Some(finding.layer),
                    hexes: finding.hexes.clone(),
                });
            }
        });
    }
}
