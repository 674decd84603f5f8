//! The siege's log. A click on a line winds the preview to it.

use egui::{Label, RichText, Ui};
use egui_extras::Column;

use crate::editor::Tab;
use crate::siege::Happening;
use crate::ui::theme::Colours;
use crate::ui::widgets::heading;

const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub(super) struct EventLog {
    /// The beat and length that it last scrolled for.
    followed: (usize, usize),
}

impl EventLog {
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab) {
        heading(ui, "Events");
        let (timeline, colours) = (tab.siege.timeline(), Colours::of(ui));
        let (log, beat) = (timeline.log(), timeline.beat());
        if log.is_empty() {
            ui.weak("Every shot, roll and fall will be listed here.");
            return ui.take_available_space();
        }
        let is_wide = ui.available_width() > 520.0;
        let mut table = super::table(ui)
            .column(Column::auto().at_least(if is_wide { 64.0 } else { 48.0 }))
            .column(Column::remainder().clip(true))
            .column(Column::exact(if is_wide { 150.0 } else { 118.0 }));
        if std::mem::replace(&mut self.followed, (beat, log.len())) != (beat, log.len()) {
            let present = log.partition_point(|event| timeline.events()[*event].beat <= beat);
            // An animated scroll that is still under way would carry the log past the new beat.
            table = table.animate_scrolling(false).scroll_to_row(present.saturating_sub(1), None);
        }
        let mut clicked = None;
        table.body(|body| {
            body.rows(ROW_HEIGHT, log.len(), |mut row| {
                let event = &timeline.events()[log[row.index()]];
                let colour = match event.happening {
                    _ if event.beat > beat => colours.weak.gamma_multiply(0.7),
                    Happening::Fall { .. } | Happening::Breach(_) | Happening::Lost { .. } => colours.danger,
                    Happening::Crack | Happening::PartialCollapse { .. } | Happening::Demolition { .. } => {
                        colours.warning
                    }
                    _ if event.beat < beat && event.roll().is_some_and(|roll| !roll.success) => colours.weak,
                    _ => colours.text,
                };
                row.set_selected(event.beat == beat);
                row.col(|ui| _ = ui.label(RichText::new(event.at.to_string()).small().weak()));
                row.col(|ui| {
                    _ = ui.add(
                        Label::new(RichText::new(event.describe(timeline.start())).color(colour)).truncate(),
                    )
                });
                row.col(|ui| _ = ui.label(RichText::new(event.describe_roll()).small().weak()));
                clicked = clicked.or(row.response().clicked().then_some((event.beat, event.at)));
            });
        });
        if let Some((beat, at)) = clicked {
            tab.siege.seek(beat);
            tab.reveal(at);
            self.followed.0 = beat;
        }
    }
}
