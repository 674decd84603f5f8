//! The Turns panel: a chart with a lane for each unit, which shows what it does on each turn. A click or a drag in the
//! chart winds the preview to that turn.

use egui::{
    Align, Align2, Atom, Button, Color32, FontId, Label, Layout, Painter, Pos2, Rect, RichText, ScrollArea,
    Sense, Stroke, Ui, pos2, vec2,
};

use crate::editor::{Command, EditorContext, LabPage, Tab, TurnsRequest};
use crate::siege::{Activity, EventKind, Lane, TimedEvent, Timeline};
use crate::ui::dock::page_widgets::labelled_command_button;
use crate::ui::theme::{self, Colours};
use crate::ui::widgets::{command_button, explain};

const NAME_WIDTH: f32 = 132.0;
const LANE_HEIGHT: f32 = 17.0;
const RULER_HEIGHT: f32 = 20.0;
/// The scroll bar of the lanes takes this much at the right.
const RIGHT_MARGIN: f32 = 12.0;
/// The text on a bar is dark in both themes, since all bars are light.
const ON_BAR: Color32 = Color32::from_rgb(0x1c, 0x1a, 0x18);

fn colour_of(activity: Activity) -> Color32 {
    let [red, green, blue] = match activity {
        Activity::Marching => [0x7f, 0xb6, 0xe6],
        Activity::Fighting => [0xf0, 0x7b, 0x6c],
        Activity::Firing => [0xf2, 0xb1, 0x55],
        Activity::Digging => [0xc0, 0x9c, 0xe8],
        Activity::Working => [0x8c, 0xcb, 0x8a],
        Activity::Guarding => [0x74, 0xb3, 0xab],
        Activity::Waiting | Activity::Idle => [0xa6, 0xa2, 0x9a],
    };
    Color32::from_rgb(red, green, blue)
}

/// Where the turns lie along the chart.
#[derive(Clone, Copy)]
struct Axis {
    left: f32,
    turn_width: f32,
    turns: u32,
}

impl Axis {
    fn end_of(self, turn: u32) -> f32 {
        self.left + turn as f32 * self.turn_width
    }

    /// Gives the turn that lies at `x`. All that is left of the first turn is 0, the start.
    fn turn_at(self, x: f32) -> u32 {
        (((x - self.left) / self.turn_width).ceil().max(0.0) as u32).min(self.turns)
    }
}

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let timeline = tab.siege.timeline();
    let Some((turns, record)) = tab.document.plan().turns.zip(timeline.turns()) else {
        ui.horizontal(|ui| {
            labelled_command_button(ui, editor, Command::TimedPlan);
            ui.weak("This chart needs a timed plan, in which every unit has its own orders. It shows what each unit does on each turn.");
        });
        return;
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    header(ui, editor, turns);
    let axis = Axis {
        left: ui.max_rect().left() + NAME_WIDTH,
        turn_width: (ui.available_width() - NAME_WIDTH - RIGHT_MARGIN).max(1.0) / turns as f32,
        turns,
    };
    ruler(ui, editor, axis);
    let map = timeline.start();
    let lanes: Vec<_> = record
        .lanes
        .iter()
        .filter(|lane| tab.viewer().is_none_or(|viewer| !map.are_hostile(viewer, &lane.owner)))
        .collect();
    if lanes.is_empty() {
        ui.weak("No unit has orders yet. Each unit that you give an order gets a row in this chart.");
    }
    let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    if let Some(row) = newly_chosen_row(ui, tab, &lanes) {
        scroll = scroll.vertical_scroll_offset((row as f32 - 2.0).max(0.0) * LANE_HEIGHT);
    }
    scroll.show_rows(ui, LANE_HEIGHT, lanes.len(), |ui, rows| {
        for lane in &lanes[rows] {
            lane_row(ui, editor, axis, lane);
        }
    });
}

/// Gives the lane of the chosen unit in the frame in which it gets one, unless the pointer has chosen it here.
fn newly_chosen_row(ui: &Ui, tab: &Tab, lanes: &[&Lane]) -> Option<usize> {
    let row = lanes.iter().position(|lane| Some(&lane.id) == tab.siege.commanding.chosen.as_ref());
    let id = ui.scope_id().with("chosen lane");
    let last_row =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Option<usize>>(id), row));
    row.filter(|_| row != last_row && !ui.rect_contains_pointer(ui.max_rect()))
}

/// Adds the present turn, the stock of the chosen unit's player, the legend and the way to the playtest.
fn header(ui: &mut Ui, editor: EditorContext<'_>, turns: u32) {
    let tab = editor.tab();
    let timeline = tab.siege.timeline();
    ui.horizontal(|ui| {
        let turn = timeline.turn();
        ui.strong(if turn == 0 { "Before turn 1".into() } else { format!("Turn {turn} of {turns}") });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let playtest = Command::Page(LabPage::Playtest);
            command_button(ui, editor, playtest, Button::new("Who wins?"));
            for activity in
                Activity::BUSY.into_iter().rev().filter(|_| ui.available_width() > 480.0).collect::<Vec<_>>()
            {
                ui.label(RichText::new(activity.name()).small().weak());
                let (swatch, _) = ui.allocate_exact_size(vec2(4.0, 9.0), Sense::hover());
                ui.painter().rect_filled(
                    Rect::from_min_size(swatch.min, vec2(9.0, 9.0)),
                    2,
                    colour_of(activity),
                );
            }
            let player = tab.viewer().or(tab.siege.commanding.actor().map(|actor| &actor.owner));
            let stock = player
                .and_then(|player| Some((player, timeline.turns()?.stocks.get(turn as usize)?.get(player)?)));
            if let Some((player, stock)) = stock {
                let text =
                    RichText::new(format!("Stock of {}: {stock}", timeline.start().owner_title(player)))
                        .weak();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text).truncate())
                });
            }
        });
    });
}

/// Winds the preview to the turn under the pointer, while that is down on `response`.
fn scrub(editor: EditorContext<'_>, axis: Axis, response: &egui::Response) {
    let timeline = editor.tab().siege.timeline();
    if let Some(pointer) = response.interact_pointer_pos() {
        let turn = axis.turn_at(pointer.x);
        if timeline.beat() != timeline.last_beat_of_turn(turn) || editor.tab().siege.preview.is_playing() {
            editor.send(TurnsRequest::GoToTurn(turn));
        }
    }
}

fn playhead(painter: &Painter, timeline: &Timeline, axis: Axis, row: Rect, colours: &Colours) {
    let last_turn = timeline.turns().map_or(axis.turns, |record| record.summary.last_turn);
    let after_end = Rect::from_x_y_ranges(axis.end_of(last_turn)..=axis.end_of(axis.turns), row.y_range());
    painter.rect_filled(after_end, 0, colours.line.gamma_multiply(0.45));
    painter.vline(axis.end_of(timeline.turn()), row.y_range(), Stroke::new(2.0, colours.strong));
}

/// Adds the numbers of the turns, with a mark on each turn on which a column falls or a trigger fires.
fn ruler(ui: &mut Ui, editor: EditorContext<'_>, axis: Axis) {
    const MAX_EVENTS_READ: usize = 100_000;
    let timeline = editor.tab().siege.timeline();
    let colours = Colours::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), RULER_HEIGHT), Sense::click_and_drag());
    let painter = ui.painter_at(rect);
    let stride = [1, 2, 5, 10, 20, 50, 100]
        .into_iter()
        .find(|stride| *stride as f32 * axis.turn_width >= 22.0)
        .unwrap_or(200);
    for turn in (stride..=axis.turns).step_by(stride as usize) {
        painter.text(
            pos2(axis.end_of(turn) - axis.turn_width / 2.0, rect.top()),
            Align2::CENTER_TOP,
            turn,
            FontId::proportional(10.5),
            colours.weak,
        );
    }
    let hovered_turn = response.hover_pos().map(|pointer| axis.turn_at(pointer.x));
    let mut notes = Vec::new();
    let mut last_mark = None;
    for &index in timeline
        .log()
        .iter()
        .take(MAX_EVENTS_READ)
        .filter(|index| timeline.is_known_to(editor.tab().viewer(), **index))
    {
        let event = timeline.events().at(index);
        let is_fall = matches!(event.kind, EventKind::Fall { .. });
        let is_news = matches!(
            event.timed(),
            Some(
                TimedEvent::Triggered { .. }
                    | TimedEvent::Message { .. }
                    | TimedEvent::Ends { .. }
                    | TimedEvent::Stopped(_)
            )
        );
        let Some(turn) = event.turn().filter(|_| is_fall || is_news) else { continue };
        if last_mark.replace((turn, is_fall)) != Some((turn, is_fall)) {
            let centre = pos2(
                axis.end_of(turn) - axis.turn_width * if is_fall { 0.3 } else { 0.7 },
                rect.bottom() - 4.0,
            );
            if is_fall {
                let corners =
                    [vec2(-4.0, -3.0), vec2(4.0, -3.0), vec2(0.0, 4.0)].map(|offset| centre + offset);
                painter.add(egui::Shape::convex_polygon(corners.into(), colours.danger, Stroke::NONE));
            } else {
                painter.circle_filled(centre, 3.2, colours.accent);
            }
        }
        if hovered_turn == Some(turn) && notes.len() < 8 {
            notes.push(event.line(timeline.start()).trim().to_owned());
        }
    }
    playhead(&painter, timeline, axis, rect, colours);
    let help = if notes.is_empty() {
        "Click or drag to show a turn in the preview. A triangle marks a collapse, and a dot marks a trigger or the end of the run".into()
    } else {
        notes.join("\n")
    };
    scrub(editor, axis, &explain(response, ["Chart of turns", &help], None, String::new));
}

fn lane_row(ui: &mut Ui, editor: EditorContext<'_>, axis: Axis, lane: &Lane) {
    let tab = editor.tab();
    let timeline = tab.siege.timeline();
    let colours = Colours::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
    let (name_rect, bars) = rect.split_left_right_at_x(axis.left - 4.0);
    let is_chosen = tab.siege.commanding.chosen.as_ref() == Some(&lane.id);
    let owner_colour = theme::colour(timeline.start().owner_colour(&lane.owner));
    let dot = Atom::from(RichText::new("  ").small());
    let button = Button::selectable(is_chosen, (dot, RichText::new(&lane.name).small(), Atom::grow()))
        .small()
        .truncate();
    let mut name_ui = ui.new_child(egui::UiBuilder::new().id_salt(&lane.id).max_rect(name_rect));
    name_ui.spacing_mut().button_padding.y = 0.0;
    let name = name_ui.add_sized(name_rect.size(), button);
    let painter = ui.painter_at(rect);
    painter.circle_filled(name_rect.left_center() + vec2(8.0, 0.0), 3.5, owner_colour);
    if explain(
        name,
        [&lane.name, "Choose this unit, to see its route in the preview and give it orders"],
        None,
        String::new,
    )
    .clicked()
    {
        editor.send(TurnsRequest::Choose(Some(lane.id.clone())));
    }
    painter.hline(bars.x_range(), bars.bottom() - 0.5, Stroke::new(1.0, colours.line.gamma_multiply(0.5)));
    for span in &lane.spans {
        let bar = Rect::from_x_y_ranges(
            axis.end_of(span.first_turn - 1) + 0.5..=axis.end_of(span.last_turn) - 0.5,
            bars.shrink(2.0).y_range(),
        );
        let is_passive = matches!(span.activity, Activity::Waiting | Activity::Guarding);
        painter.rect_filled(
            bar,
            3,
            colour_of(span.activity).gamma_multiply(if is_passive { 0.8 } else { 1.0 }),
        );
        let label = painter.layout_no_wrap(span.activity.name().into(), FontId::proportional(10.0), ON_BAR);
        if label.size().x + 6.0 <= bar.width() {
            painter.galley(bar.left_center() + vec2(4.0, -label.size().y / 2.0), label, ON_BAR);
        }
    }
    if let Some(turn) = lane.lost_on {
        cross(&painter, pos2(axis.end_of(turn) - 5.0, bars.center().y), colours);
    }
    playhead(&painter, timeline, axis, rect, colours);
    let response = ui.interact(bars, ui.scope_id().with(&lane.id), Sense::CLICK | Sense::DRAG);
    let turn = response.hover_pos().map_or(0, |pointer| axis.turn_at(pointer.x));
    let response = response.accessible_name(format!("Turns of {}", lane.name)).on_hover_ui_at_pointer(|ui| {
        ui.label(describe_turn(tab, lane, turn));
    });
    scrub(editor, axis, &response);
}

fn cross(painter: &Painter, centre: Pos2, colours: &Colours) {
    for stroke in [Stroke::new(4.0, colours.panel), Stroke::new(2.0, colours.danger)] {
        for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
            painter.line_segment([centre - arm, centre + arm], stroke);
        }
    }
}

fn describe_turn(tab: &Tab, lane: &Lane, turn: u32) -> String {
    let span = lane.spans.iter().find(|span| (span.first_turn..=span.last_turn).contains(&turn));
    let mut text =
        format!("Turn {turn}: {} is {}", lane.name, span.map_or(Activity::Idle, |span| span.activity).name());
    if let Some(order) = span.and_then(|span| tab.document.plan().orders.get(&lane.id)?.get(span.order?)) {
        text += &format!("\n{}", tab.names().describe(order));
    }
    if let Some(lost_on) = lane.lost_on.filter(|lost_on| *lost_on <= turn) {
        text = format!("{} is lost on turn {lost_on}", lane.name);
    }
    text
}
