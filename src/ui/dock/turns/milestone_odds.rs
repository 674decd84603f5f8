//! The part of the Odds page that only a timed plan has: by which turn two milestones come, and which comes first.

use egui::{Label, RichText, Ui};
use egui_plot::{Line, LineStyle};
use lucide_icons::Icon;

use super::turn_plot::turn_plot;
use crate::editor::{ClausePlace, Command, Dialog, DialogRequest, EditorContext};
use crate::siege::TimedOdds;
use crate::text::percent;
use crate::ui::dock::page_widgets::first_section;
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, command_button, icon, icon_button};

#[derive(Default)]
pub(in crate::ui) struct MilestoneOdds {
    /// The names of the two milestones that the user has chosen.
    chosen: [String; 2],
}

impl MilestoneOdds {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, odds: &TimedOdds, turns: u32) {
        let names = &odds.milestone_names;
        if names.len() < 2 || names.len() != odds.milestones.len() {
            return;
        }
        let first_contender = odds.contenders.start.min(names.len() - 2);
        let mut pair = [0, 1].map(|side| {
            names.iter().position(|name| *name == self.chosen[side]).unwrap_or(first_contender + side)
        });
        let colours = Colours::of(ui);
        let series =
            [("A", colours.accent, LineStyle::Solid), ("B", colours.strong, LineStyle::dashed_dense())];
        first_section(ui, "milestones", 290.0, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (side, (letter, colour, _)) in series.iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(*letter).strong().color(*colour));
                    ui.spacing_mut().combo_width = 226.0;
                    ui.allocate_ui(egui::vec2(232.0, 22.0), |ui| {
                        if choice(
                            ui,
                            [
                                &format!("Milestone {letter}"),
                                "The milestone to plot. Doline counts how often A happens before B",
                            ],
                            &mut pair[side],
                            names.iter().enumerate(),
                        ) {
                            self.chosen = pair.map(|index| names[index].clone());
                        }
                    });
                    let name = &names[pair[side]];
                    if editor.tab().document.plan().milestones.contains_key(name)
                        && icon_button(ui, Icon::Pencil, &format!("Edit milestone {letter}")).clicked()
                    {
                        editor.send(DialogRequest::Open(Box::new(Dialog::Clause(ClausePlace::Milestone(
                            name.clone(),
                        )))));
                    }
                });
            }
            let race = odds.race(pair[0], pair[1]);
            let [first, second, tie, neither] =
                [race.first, race.second, race.tie, race.neither].map(|share| percent(share.mean()));
            ui.strong(format!("A comes first in {first} of runs, B in {second}"))
                .on_hover_text(race.first.describe_share());
            ui.add(
                Label::new(RichText::new(format!("They tie in {tie}; neither happens in {neither}")).weak())
                    .truncate(),
            );
            command_button(
                ui,
                editor,
                Command::AddMilestone,
                egui::Button::new((icon(Icon::Plus), Command::AddMilestone.label()))
                    .frame_when_inactive(false),
            );
        });
        let shown = turn_plot(ui, turns).include_y(1.0).show(ui, |plot| {
            for (milestone, (_, colour, style)) in pair.into_iter().zip(series) {
                let points: Vec<_> = (0..=turns)
                    .map(|turn| [f64::from(turn), odds.chance_by(milestone, turn).mean()])
                    .collect();
                plot.line(Line::new("", points).color(colour).style(style).width(2.0).allow_hover(false));
            }
            plot.pointer_coordinate()
                .filter(|_| plot.response().hovered())
                .map(|pointer| (pointer.x.round().max(1.0) as u32).min(turns))
        });
        let response = shown.response.accessible_name("Chance by each turn");
        if let Some(turn) = shown.inner {
            let [one, other] = pair.map(|milestone| odds.chance_by(milestone, turn).describe_chance());
            response.on_hover_text_at_pointer(format!("By turn {turn}\nA: {one}\nB: {other}"));
        }
    }
}
