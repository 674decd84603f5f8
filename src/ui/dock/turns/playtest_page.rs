//! The Playtest page: each side's chance of winning, the turn on which runs end, and how often each trigger fires.

use std::collections::BTreeMap;

use egui::{Align, Button, Color32, Grid, Label, Layout, ProgressBar, RichText, ScrollArea, Ui};
use egui_plot::{Bar, BarChart};
use lucide_icons::Icon;

use super::turn_plot::turn_plot;
use crate::editor::{Command, EditorContext, SiegeRequest};
use crate::map::Map;
use crate::siege::{Ending, TimedOdds};
use crate::text::percent;
use crate::ui::dock::page_widgets::{
    first_section, labelled_command_button, run_count_controls, small_label,
};
use crate::ui::theme::{self, Colours};
use crate::ui::widgets::{explain, flat_icon, icon, title_line};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let map = tab.document.map();
    let Some(turns) = tab.document.plan().turns else {
        ui.horizontal(|ui| {
            labelled_command_button(ui, editor, Command::TimedPlan);
            ui.weak("A playtest needs a timed plan. It runs that plan many times, and shows each side’s chance of winning.");
        });
        return;
    };
    let odds =
        tab.siege.lab.odds.latest().map(|comparison| &comparison.after.timed).filter(|odds| odds.runs > 0);
    let width = ui.available_width();
    first_section(ui, "outcomes", (0.42 * width).max(420.0), |ui| {
        title_line(ui, "Playtest", |ui| run_count_controls(ui, editor));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            match (tab.siege.lab.odds.error(), odds) {
                (Some(error), _) => drop(ui.colored_label(Colours::of(ui).danger, error)),
                (None, Some(odds)) => outcome_table(ui, editor, odds),
                (None, None) => drop(ui.weak("Working…")),
            }
            if map.metadata().scenario.objectives.is_empty() {
                ui.horizontal(|ui| {
                    labelled_command_button(ui, editor, Command::AddObjective);
                    ui.weak("No side can win until the map has an objective.");
                });
            }
        });
    });
    let Some(odds) = odds else { return };
    if !map.metadata().scenario.triggers.is_empty() {
        first_section(ui, "firings", (0.25 * width).max(230.0), |ui| trigger_table(ui, editor, odds));
    }
    title_line(ui, "The turn on which runs end", |ui| labelled_command_button(ui, editor, Command::PinOdds));
    ending_plot(ui, editor, odds, turns);
}

/// Gives an ending the colour of a player who wins by it.
fn colour_of(ui: &Ui, map: &Map, ending: &Ending) -> Color32 {
    let winner = map.metadata().players.iter().find(|player| ending.winners().first() == Some(player.side()));
    winner.map_or(Colours::of(ui).weak, |player| theme::colour(map.owner_colour(&player.id)))
}

fn watch_button(ui: &mut Ui, editor: EditorContext<'_>, what: &str, run: u64) {
    let button = ui.add(Button::new((icon(Icon::Play), "Watch")).frame_when_inactive(false));
    if explain(
        button,
        [&format!("Watch: {what}"), &format!("Play run {run}, which ends this way, in the preview")],
        None,
        String::new,
    )
    .clicked()
    {
        editor.send(SiegeRequest::Replay(run));
    }
}

fn outcome_table(ui: &mut Ui, editor: EditorContext<'_>, odds: &TimedOdds) {
    let map = editor.tab().document.map();
    Grid::new("outcomes").spacing([10.0, 2.0]).min_col_width(20.0).show(ui, |ui| {
        for heading in ["Outcome", "Chance", "", "On turn", ""] {
            small_label(ui, heading);
        }
        ui.end_row();
        for (ending, turns) in &odds.endings {
            let title = ending.describe(map);
            let share = odds.share(turns.runs());
            ui.scope(|ui| {
                ui.set_width(130.0);
                ui.add(Label::new(&title).truncate());
            });
            ui.label(RichText::new(format!("{:.1}%", 100.0 * share.mean())).strong().size(16.0))
                .on_hover_text(share.describe_share());
            let bar = ProgressBar::new(share.mean() as f32)
                .fill(colour_of(ui, map, ending))
                .desired_width(64.0)
                .desired_height(8.0);
            ui.add(bar).accessible_name(&title);
            ui.label(turns.describe_range())
                .on_hover_text(format!("Half of these runs end by turn {}", turns.percentile(50)));
            watch_button(ui, editor, &title, turns.first_run().unwrap_or_default());
            ui.end_row();
        }
    });
}

fn trigger_table(ui: &mut Ui, editor: EditorContext<'_>, odds: &TimedOdds) {
    title_line(ui, "Triggers that fire", |_| {});
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (trigger, firings) in
            editor.tab().document.map().metadata().scenario.triggers.iter().zip(&odds.firings)
        {
            let (most, run) = firings.worst();
            let share = percent(odds.chance_to_fire(firings).mean());
            let figure = if most > 1 { format!("{share}, {:.1}×", firings.mean.mean()) } else { share };
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let name = format!("Watch: {}", trigger.title());
                    let button = ui.add_enabled(most > 0, flat_icon(Icon::Play));
                    if explain(
                        button,
                        [&name, "Play a run in which this trigger fires"],
                        (most == 0).then_some("This trigger has fired in none of the runs"),
                        String::new,
                    )
                    .clicked()
                    {
                        editor.send(SiegeRequest::Replay(run));
                    }
                    ui.strong(figure);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(trigger.title()).truncate())
                    });
                });
            });
        }
    });
}

/// Plots the turns of each ending, one upon another. A click on a bar replays a run.
fn ending_plot(ui: &mut Ui, editor: EditorContext<'_>, odds: &TimedOdds, turns: u32) {
    let map = editor.tab().document.map();
    let mut bars = Vec::new();
    let mut heights = BTreeMap::<usize, f64>::new();
    for (ending, histogram) in &odds.endings {
        let colour = colour_of(ui, map, ending);
        for (turn, bin) in &histogram.bins {
            let share = odds.share(bin.runs).mean();
            let base = heights.entry(*turn).or_default();
            bars.push(
                Bar::new(*turn as f64, share)
                    .base_offset(*base)
                    .width(0.86)
                    .fill(colour)
                    .stroke((0.0, colour)),
            );
            *base += share;
        }
    }
    let shown = turn_plot(ui, turns).show(ui, |plot| {
        plot.bar_chart(BarChart::new("", bars).allow_hover(false));
        plot.pointer_coordinate()
            .filter(|_| plot.response().hovered())
            .map(|pointer| pointer.x.round().max(0.0) as usize)
    });
    let response = shown.response.accessible_name("Turns on which runs end");
    let Some((turn, share)) = shown.inner.and_then(|turn| heights.get_key_value(&turn)) else { return };
    let run =
        odds.endings.values().filter_map(|histogram| histogram.bins.get(turn)).map(|bin| bin.first_run).min();
    let response = response.on_hover_text_at_pointer(format!(
        "Turn {turn} ends {} of runs\nClick to play such a run in the preview",
        percent(*share)
    ));
    if let Some(run) = run.filter(|_| response.clicked()) {
        editor.send(SiegeRequest::Replay(run));
    }
}
