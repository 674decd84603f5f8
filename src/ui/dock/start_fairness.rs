//! The Fairness tab, which compares the players' starts in a table and flags the figures far from the median.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Label, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{ROW_HEIGHT, clickable_table, value_or_status};
use crate::editor::{ChosenItem, EditorContext, ViewRequest};
use crate::survey::FAIRNESS_METRICS;
use crate::ui::theme::{Colours, colour};
use crate::ui::widgets::icon;

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let fairness = &editor.tab().paint.fairness;
    let Some((map, standings)) = fairness.value().filter(|(_, standings)| !standings.is_empty()) else {
        if value_or_status(ui, fairness).is_some() {
            ui.weak("The map has no starts yet. Place a Start from the Palette for each player, and this panel compares what each has within reach.");
        }
        return;
    };
    let table = clickable_table(ui)
        .column(Column::exact(170.0).clip(true))
        .columns(Column::remainder(), FAIRNESS_METRICS.len());
    let table = table.header(ROW_HEIGHT, |mut header| {
        header.col(|ui| {
            ui.weak("Start");
        });
        for metric in &FAIRNESS_METRICS {
            header.col(|ui| {
                ui.weak(metric.name).on_hover_text(metric.help);
            });
        }
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, standings.len(), |mut row| {
            let standing = &standings[row.index()];
            let start = &standing.start;
            row.col(|ui| {
                ui.label(icon(Icon::Flag).color(colour(map.owner_colour(&start.owner))));
                ui.add(Label::new(format!("{} {}", map.owner_title(&start.owner), start.at)).truncate());
            });
            for figure in standing.figures {
                row.col(|ui| figure_cell(ui, figure.to_string(), figure.outlier));
            }
            if row.response().clicked() {
                editor.send(ViewRequest::Choose(ChosenItem::Object(Arc::clone(start))));
            }
        });
    });
}

/// `outlier` says on which side of the median the figure lies, if it is far from the median.
fn figure_cell(ui: &mut Ui, text: String, outlier: Option<Ordering>) {
    let Some(side) = outlier else {
        ui.label(text);
        return;
    };
    let (arrow, word) =
        if side == Ordering::Less { (Icon::ArrowDown, "below") } else { (Icon::ArrowUp, "above") };
    let warning = Colours::of(ui).warning;
    ui.label(RichText::new(text).color(warning));
    ui.label(icon(arrow).color(warning))
        .on_hover_text(format!("This figure is more than 25% {word} the median of all starts"));
}
