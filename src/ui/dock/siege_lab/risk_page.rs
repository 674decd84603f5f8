//! The load-bearing hexes, each city's weak point, and what to do about them.

use egui::{Align, Button, Label, Layout, Ui};
use lucide_icons::Icon;

use super::{latest, line, lines, section, title_line};
use crate::editor::{AdviceTarget, Command, Editor};
use crate::siege::Countermeasure;
use crate::ui::widgets::{command_button, icon_button};

fn ranking(ui: &mut Ui, editor: &mut Editor) {
    let (lab, mut clicked) = (&editor.tab().siege.lab, None);
    title_line(ui, "Load-bearing", |ui| {
        super::progress_bar(ui, lab.risk.progress().filter(|_| lab.risk.is_slow()))
    });
    let Some(risk) = latest(ui, &lab.risk) else { return };
    if risk.ranked.is_empty() {
        ui.weak("No floor is undermined, so nothing can fall.");
    }
    lines(ui, "ranking", risk.ranked.len(), |ui, row| {
        let (at, chain) = risk.ranked[row];
        clicked = clicked.or(line(ui, format!("{at} takes {chain:.1} columns"), lab.marked == [at])
            .clicked()
            .then_some(at));
    });
    clicked.into_iter().for_each(|at| editor.point_out(None, vec![at]));
}

fn cities(ui: &mut Ui, editor: &mut Editor) {
    title_line(ui, "Cities’ weak points", |_| ());
    let (tab, mut clicked, mut advised) = (editor.tab(), None, None);
    let Some(cities) = latest(ui, &tab.siege.lab.weaknesses) else { return };
    if cities.is_empty() {
        ui.weak("No city has a cave that a shot can harm.");
    }
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        62.0,
        cities.len(),
        |ui, rows| {
            for weakness in &cities[rows] {
                let name = weakness.city.title(tab.document.map().rules());
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let is_advised =
                            tab.siege.lab.advice_target == Some(AdviceTarget::City(weakness.city.id.clone()));
                        if ui
                            .add(Button::new("Advise").selected(is_advised))
                            .accessible_name(format!("Advise {name}"))
                            .on_hover_text("Find what would save the most of this city")
                            .clicked()
                        {
                            advised = Some(AdviceTarget::City(weakness.city.id.clone()));
                        }
                        clicked = clicked.or(line(ui, &name, tab.siege.lab.marked == [weakness.at])
                            .clicked()
                            .then_some(weakness.at));
                    })
                });
                ui.weak(format!("Its attacker’s best target: {}.", weakness.describe()));
            }
        },
    );
    clicked.into_iter().for_each(|at| editor.point_out(None, vec![at]));
    advised.into_iter().for_each(|patient| editor.tab_mut().siege.lab.advice_target = Some(patient));
}

fn advice(ui: &mut Ui, editor: &mut Editor) {
    title_line(ui, "Advice", |ui| {
        command_button(ui, editor, Command::AdviseSelection, Button::new("For the selection"));
        let lab = &mut editor.tab_mut().siege.lab;
        if lab.advice_target.is_some() && icon_button(ui, Icon::X, "Put the advice away").clicked() {
            lab.advice_target = None;
        }
        super::progress_bar(ui, lab.advice.progress());
    });
    let (lab, mut clicked, mut taken) = (&editor.tab().siege.lab, None, None);
    if lab.advice_target.is_none() {
        ui.weak("Choose a city, or select some hexes, to learn which few to seal or demolish, or which tech saves the most.");
        return;
    }
    let Some(counsel) = latest(ui, &lab.advice) else { return };
    ui.add(Label::new(counsel.describe()).truncate());
    if counsel.advice.is_empty() {
        ui.weak("No tech, and no few hexes, would surely save any.");
    }
    lines(ui, "advice", counsel.advice.len(), |ui, row| {
        let (advice, name) = (&counsel.advice[row], counsel.advice[row].measure.describe());
        let hexes = if let Countermeasure::Columns(_, columns) = &advice.measure {
            columns.clone()
        } else {
            Vec::new()
        };
        let controls = |ui: &mut Ui| {
            let disabled_reason = lab.advice.progress().map(|_| "It is being worked out again");
            if crate::ui::widgets::offer(
                ui,
                Button::new("Apply").small(),
                [&format!("Apply: {name}"), "Do it, in one undo step"],
                disabled_reason,
            )
            .clicked()
            {
                taken = Some((advice.measure.clone(), counsel.owner.clone()));
            }
            if line(
                ui,
                format!("{name}: {}", advice.describe_gain()),
                !hexes.is_empty() && lab.marked == hexes,
            )
            .clicked()
            {
                clicked = Some(hexes);
            }
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), controls));
    });
    clicked.into_iter().for_each(|hexes| editor.point_out(None, hexes));
    taken.into_iter().for_each(|(measure, owner)| editor.take_advice(&measure, &owner));
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    section(ui, "ranking", 210.0, |ui| ranking(ui, editor));
    let width = (ui.available_width() * 0.4).clamp(230.0, 420.0);
    section(ui, "cities", width, |ui| cities(ui, editor));
    advice(ui, editor);
}
