//! The starts side by side, with their outliers flagged.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{Label, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{ROW_HEIGHT, table};
use crate::editor::{ChosenItem, Editor};
use crate::survey::FAIRNESS_METRICS;
use crate::ui::theme::{Colours, colour};
use crate::ui::widgets::icon;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let fairness = editor.tab().paint.fairness.value();
    let Some((map, standings)) = fairness.filter(|(_, standings)| !standings.is_empty()) else {
        super::latest(ui, &editor.tab().paint.fairness)
            .map(|_| ui.weak("Place starts from the palette, and they are compared here."));
        return;
    };
    let (warning, mut clicked) = (Colours::of(ui).warning, None);
    let table = table(ui)
        .column(Column::exact(170.0).clip(true))
        .columns(Column::remainder(), FAIRNESS_METRICS.len());
    let table = table.header(ROW_HEIGHT, |mut header| {
        header.col(|ui| _ = ui.weak("Start"));
        FAIRNESS_METRICS
            .iter()
            .for_each(|measure| _ = header.col(|ui| _ = ui.weak(measure.name).on_hover_text(measure.help)));
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, standings.len(), |mut row| {
            let standing = &standings[row.index()];
            row.col(|ui| {
                ui.label(icon(Icon::Flag).color(colour(map.owner_colour(&standing.start.owner))));
                ui.add(
                    Label::new(format!("{} {}", map.owner_title(&standing.start.owner), standing.start.at))
                        .truncate(),
                );
            });
            for figure in standing.figures {
                row.col(|ui| match figure.outlier {
                    None => _ = ui.label(figure.to_string()),
                    Some(way) => {
                        let (picture, word) = if way == Ordering::Less {
                            (Icon::ArrowDown, "below")
                        } else {
                            (Icon::ArrowUp, "above")
                        };
                        ui.label(RichText::new(figure.to_string()).color(warning));
                        ui.label(icon(picture).color(warning))
                            .on_hover_text(format!("More than a quarter {word} the median"));
                    }
                });
            }
            clicked = clicked.take().or(row.response().clicked().then(|| Arc::clone(&standing.start)));
        });
    });
    clicked.into_iter().for_each(|start| editor.choose(ChosenItem::Object(start)));
}
