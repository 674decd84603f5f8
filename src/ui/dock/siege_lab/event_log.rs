//! The siege's log. A click on a line winds the preview to it.

use egui::{Label, RichText, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use crate::editor::{Command, Editor, Tab};
use crate::siege::{Event, EventKind, Timeline};
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, command_icon, icon_button};

const ROW_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Sieve {
    #[default]
    All,
    Damage,
    Losses,
    Rolls,
    Work,
}

impl Sieve {
    const CHOICES: [(Self, &str); 5] = [
        (Self::All, "All"),
        (Self::Damage, "Damage"),
        (Self::Losses, "Losses"),
        (Self::Rolls, "Rolls"),
        (Self::Work, "Work"),
    ];

    fn keeps(self, event: &Event) -> bool {
        match self {
            Self::All => true,
            Self::Damage => event.is_damage() || matches!(event.kind, EventKind::Breach(_)),
            Self::Losses => matches!(event.kind, EventKind::Lost { .. } | EventKind::Hurt { .. }),
            Self::Rolls => event.roll().is_some(),
            Self::Work => matches!(
                event.kind,
                EventKind::Done(_) | EventKind::Refused { .. } | EventKind::KeeperChanged(_)
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct EventLog {
    /// The beat and length that it last scrolled for.
    followed: (usize, usize),
    filter: (Sieve, String),
    /// The lines of this run that pass this filter.
    kept: Option<(Timeline, (Sieve, String), Vec<usize>)>,
}

impl EventLog {
    fn sift(&mut self, timeline: &Timeline) {
        if !self
            .kept
            .as_ref()
            .is_some_and(|(old, filter, _)| old.is_same_run(timeline) && *filter == self.filter)
        {
            let (sieve, words) = (self.filter.0, self.filter.1.trim().to_lowercase());
            let keeps = |event: &Event| {
                sieve.keeps(event)
                    && (words.is_empty() || event.line(timeline.start()).to_lowercase().contains(&words))
            };
            let lines = timeline.log().iter().copied().filter(|line| keeps(&timeline.events()[*line]));
            self.kept = Some((timeline.clone(), self.filter.clone(), lines.collect()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let mut copies = false;
        super::title_line(ui, "Events", |ui| {
            command_icon(ui, editor, Command::ExportLog, Icon::Download);
            copies = icon_button(ui, Icon::Copy, "Copy these lines").clicked();
            ui.spacing_mut().combo_width = 74.0;
            choice(ui, ["Kind of event", "List only these"], &mut self.filter.0, Sieve::CHOICES);
            let words = TextEdit::singleline(&mut self.filter.1).hint_text("Filter…");
            ui.add(words.desired_width(ui.available_width().min(170.0) - 10.0))
                .accessible_name("Filter the events")
                .on_hover_text("List only lines with these words");
        });
        self.sift(editor.tab().siege.timeline());
        if let Some((timeline, _, lines)) = self.kept.as_ref().filter(|_| copies) {
            let mut text = Vec::new();
            if crate::exchange::siege_log::write_text(
                timeline,
                editor.tab().document.plan(),
                lines,
                &mut text,
            )
            .is_ok()
            {
                ui.ctx().copy_text(String::from_utf8_lossy(&text).into_owned());
                editor.tell(format!("Copied {}", crate::text::counted(lines.len(), "event", "events")));
            }
        }
        self.table(ui, editor.tab_mut());
    }

    fn table(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let (timeline, colours) = (tab.siege.timeline(), Colours::of(ui));
        let (log, beat) = (self.kept.as_ref().map_or(&[][..], |(.., lines)| lines), timeline.beat());
        if log.is_empty() {
            ui.weak(if timeline.log().is_empty() {
                "Every shot, roll and fall will be listed here."
            } else {
                "No event passes the filter."
            });
            return ui.take_available_space();
        }
        let is_wide = ui.available_width() > 520.0;
        let mut table = crate::ui::dock::table(ui)
            .column(Column::auto().at_least(if is_wide { 64.0 } else { 48.0 }))
            .column(Column::remainder().clip(true))
            .columns(Column::exact(190.0), usize::from(is_wide));
        if std::mem::replace(&mut self.followed, (beat, log.len())) != (beat, log.len()) {
            let present = log.partition_point(|event| timeline.events()[*event].beat <= beat);
            // An animated scroll that is still under way would carry the log past the new beat.
            table = table.animate_scrolling(false).scroll_to_row(present.saturating_sub(1), None);
        }
        let mut clicked = None;
        table.body(|body| {
            body.rows(ROW_HEIGHT, log.len(), |mut row| {
                let event = &timeline.events()[log[row.index()]];
                let colour = match event.kind {
                    _ if event.beat > beat => colours.weak.gamma_multiply(0.7),
                    EventKind::Fall { .. } | EventKind::Breach(_) | EventKind::Lost { .. } => colours.danger,
                    EventKind::Refused { .. } | EventKind::KeeperChanged(_) => colours.warning,
                    _ if event.is_damage() => colours.warning,
                    _ if event.beat < beat && event.roll().is_some_and(|roll| !roll.success) => colours.weak,
                    _ => colours.text,
                };
                row.set_selected(event.beat == beat);
                row.col(|ui| _ = ui.label(RichText::new(event.at.to_string()).small().weak()));
                let [text, detail] =
                    [event.describe(timeline.start()), event.detail(timeline.start().rules())];
                let text = if is_wide || detail.is_empty() { text } else { format!("{text} · {detail}") };
                row.col(|ui| _ = ui.add(Label::new(RichText::new(text).color(colour)).truncate()));
                if is_wide {
                    row.col(|ui| _ = ui.label(RichText::new(detail).small().weak()));
                }
                clicked = clicked.or(row.response().clicked().then_some((event.beat, event.at)));
            });
        });
        if let Some((beat, at)) = clicked {
            tab.siege.preview.seek(beat);
            tab.reveal(at);
            self.followed.0 = beat;
        }
    }
}
