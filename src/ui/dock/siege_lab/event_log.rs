//! The Events panel: the siege's log, with a filter. A click on an event winds the preview to it.
//!
//! The log is filtered again only when the run or the filter changes, and only the rows in view are drawn.

use egui::{Color32, Label, RichText, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, SiegeRequest, ViewRequest};
use crate::exchange::siege_log;
use crate::id::PlayerId;
use crate::siege::{Event, EventKind, TimedEvent, Timeline};
use crate::text::counted;
use crate::ui::dock::clickable_table;
use crate::ui::dock::page_widgets::small_label;
use crate::ui::terms::explained;
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, command_icon, icon_button, title_line};

const ROW_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum EventCategory {
    #[default]
    All,
    Damage,
    Losses,
    Rolls,
    Work,
    Fights,
    Story,
}

impl EventCategory {
    const CHOICES: [(Self, &str); 7] = [
        (Self::All, "All"),
        (Self::Damage, "Damage"),
        (Self::Losses, "Losses"),
        (Self::Rolls, "Rolls"),
        (Self::Work, "Work"),
        (Self::Fights, "Fights"),
        (Self::Story, "Story"),
    ];

    fn includes(self, event: &Event) -> bool {
        match self {
            Self::All => true,
            Self::Damage => event.is_damage() || matches!(event.kind, EventKind::Breach(_)),
            Self::Losses => matches!(event.kind, EventKind::Lost { .. } | EventKind::Hurt { .. }),
            Self::Fights => matches!(event.timed(), Some(TimedEvent::Fight { .. })),
            Self::Story => event
                .timed()
                .is_some_and(|event| !matches!(event, TimedEvent::Moved { .. } | TimedEvent::Fight { .. })),
            Self::Rolls => event.roll().is_some(),
            Self::Work => matches!(
                event.kind,
                EventKind::Done(_) | EventKind::Refused { .. } | EventKind::KeeperChanged(_)
            ),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
struct EventFilter {
    category: EventCategory,
    search: String,
    viewer: Option<PlayerId>,
}

/// The events of one run that pass one filter.
struct FilteredLog {
    timeline: Timeline,
    filter: EventFilter,
    /// These index `timeline.events()`.
    indices: Vec<usize>,
}

impl FilteredLog {
    fn new(timeline: &Timeline, filter: &EventFilter) -> Self {
        let search = filter.search.trim().to_lowercase();
        let passes = |event: &Event| {
            filter.category.includes(event)
                && (search.is_empty() || event.line(timeline.start()).to_lowercase().contains(&search))
        };
        let indices = timeline
            .log()
            .iter()
            .copied()
            .filter(|index| {
                timeline.is_known_to(filter.viewer.as_ref(), *index) && passes(&timeline.events().at(*index))
            })
            .collect();
        Self { timeline: timeline.clone(), filter: filter.clone(), indices }
    }
}

/// The table scrolls to the present event whenever either of these changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct ScrollKey {
    beat: usize,
    row_count: usize,
}

#[derive(Default)]
pub(in crate::ui) struct EventLog {
    scrolled_for: ScrollKey,
    filter: EventFilter,
    filtered: Option<FilteredLog>,
}

impl EventLog {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let is_copy_clicked = title_line(ui, "Events", |ui| {
            command_icon(ui, editor, Command::ExportLog, Icon::Download);
            let copy = icon_button(ui, Icon::Copy, "Copy these lines");
            filter_controls(ui, &mut self.filter);
            copy.clicked()
        });
        let timeline = editor.tab().siege.timeline();
        self.filter.viewer = editor.tab().viewer().cloned();
        self.filtered.take_if(|log| !log.timeline.is_same_run(timeline) || log.filter != self.filter);
        let log = self.filtered.get_or_insert_with(|| FilteredLog::new(timeline, &self.filter));
        if is_copy_clicked {
            copy_to_clipboard(ui, editor, log);
        }
        if log.indices.is_empty() {
            ui.weak(if timeline.log().is_empty() {
                "Nothing has happened yet. Click a hex in the preview to attack it. This panel then lists every shot, roll and collapse."
            } else {
                "No event matches the filter. Clear its text, or choose All."
            });
            ui.take_available_space();
        } else {
            event_table(ui, editor, &log.indices, &mut self.scrolled_for);
        }
    }
}

fn filter_controls(ui: &mut Ui, filter: &mut EventFilter) {
    ui.spacing_mut().combo_width = 74.0;
    choice(
        ui,
        ["Kind of event", "List only one kind of event"],
        &mut filter.category,
        EventCategory::CHOICES,
    );
    let search = TextEdit::singleline(&mut filter.search).hint_text("Filter…");
    ui.add(search.desired_width(ui.available_width().min(170.0) - 10.0))
        .accessible_name("Filter the events")
        .on_hover_text("List only the events that contain this text");
}

fn copy_to_clipboard(ui: &Ui, editor: EditorContext<'_>, log: &FilteredLog) {
    let mut text = Vec::new();
    if siege_log::write_text(&log.timeline, editor.tab().document.plan(), &log.indices, &mut text).is_ok() {
        ui.ctx().copy_text(String::from_utf8_lossy(&text).into_owned());
        editor.send(ViewRequest::Tell(format!("Copied {}", counted(log.indices.len(), "event", "events"))));
    }
}

fn event_table(ui: &mut Ui, editor: EditorContext<'_>, indices: &[usize], scrolled_for: &mut ScrollKey) {
    let timeline = editor.tab().siege.timeline();
    let beat = timeline.beat();
    let colours = Colours::of(ui);
    // A wide table gives each event's detail a column of its own.
    let is_wide = ui.available_width() > 520.0;
    let is_timed = timeline.turns().is_some();
    let mut table = clickable_table(ui)
        .columns(Column::exact(48.0), usize::from(is_timed))
        .column(Column::auto().at_least(if is_wide { 64.0 } else { 48.0 }))
        .column(Column::remainder().clip(true))
        .columns(Column::exact(190.0), usize::from(is_wide));
    let scroll_key = ScrollKey { beat, row_count: indices.len() };
    if *scrolled_for != scroll_key {
        *scrolled_for = scroll_key;
        let played = indices.partition_point(|index| timeline.events().at(*index).beat <= beat);
        // An animated scroll that is still under way would carry the log past the new beat.
        table = table.animate_scrolling(false).scroll_to_row(played.saturating_sub(1), None);
    }
    table.body(|body| {
        body.rows(ROW_HEIGHT, indices.len(), |mut row| {
            let event = &timeline.events().at(indices[row.index()]);
            let summary = event.describe(timeline.start());
            let detail = event.detail(timeline.start().rules());
            let text = if is_wide || detail.is_empty() { summary } else { format!("{summary} · {detail}") };
            row.set_selected(event.beat == beat);
            if let Some(turn) = event.turn() {
                let earlier = row
                    .index()
                    .checked_sub(1)
                    .and_then(|earlier| timeline.events().at(indices[earlier]).turn());
                row.col(|ui| {
                    ui.label(
                        RichText::new(if earlier == Some(turn) {
                            String::new()
                        } else {
                            format!("Turn {turn}")
                        })
                        .small()
                        .strong(),
                    );
                });
            }
            row.col(|ui| small_label(ui, event.place().map(|at| at.to_string()).unwrap_or_default()));
            row.col(|ui| {
                explained(
                    ui,
                    Label::new(RichText::new(text).color(event_colour(event, beat, colours))).truncate(),
                );
            });
            if is_wide {
                row.col(|ui| small_label(ui, detail));
            }
            if row.response().clicked() {
                editor.send(event.place().map_or(SiegeRequest::Seek(event.beat), |at| {
                    SiegeRequest::ShowEvent { beat: event.beat, at }
                }));
                // The clicked row is in view already, so the table must not scroll away from it.
                scrolled_for.beat = event.beat;
            }
        });
    });
}

/// Events after `beat` are faint, and so are earlier rolls that failed. The others are coloured by their harm.
fn event_colour(event: &Event, beat: usize, colours: &Colours) -> Color32 {
    if event.beat > beat {
        colours.weak.gamma_multiply(0.7)
    } else if matches!(event.kind, EventKind::Fall { .. } | EventKind::Breach(_) | EventKind::Lost { .. }) {
        colours.danger
    } else if event.is_damage()
        || matches!(event.kind, EventKind::Refused { .. } | EventKind::KeeperChanged(_))
    {
        colours.warning
    } else if event.place().is_none() {
        colours.accent
    } else if matches!(event.timed(), Some(TimedEvent::Moved { .. }))
        || event.beat < beat && event.roll().is_some_and(|roll| !roll.success)
    {
        colours.weak
    } else {
        colours.text
    }
}
