//! The Risk page: the load-bearing hexes, each city's weak point, and advice on what would save the most.

use egui::{Align, Button, Label, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::{AdviceTarget, Command, EditorContext, SiegeRequest};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::siege::{Advice, Weakness};
use crate::ui::dock::page_widgets::{first_section, list_row, progress_bar, scrolling_list};
use crate::ui::dock::value_or_status;
use crate::ui::terms::explained;
use crate::ui::widgets::{command_button, icon_button, offer, title_line};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    first_section(ui, "ranking", 280.0, |ui| load_bearing_section(ui, editor));
    let cities_width = (ui.available_width() * 0.38).clamp(230.0, 420.0);
    first_section(ui, "cities", cities_width, |ui| weak_points_section(ui, editor));
    advice_section(ui, editor);
}

/// Adds a row of a list that outlines `hexes` on the map when it is clicked.
fn pointing_row(ui: &mut Ui, editor: EditorContext<'_>, text: String, hexes: &[Coord]) {
    let is_marked = !hexes.is_empty() && editor.tab().siege.lab.marked == hexes;
    if list_row(ui, text, is_marked).clicked() {
        editor.send(SiegeRequest::PointOut { layer: None, hexes: hexes.to_vec() });
    }
}

fn load_bearing_section(ui: &mut Ui, editor: EditorContext<'_>) {
    let lab = &editor.tab().siege.lab;
    title_line(ui, "Load-bearing", |ui| progress_bar(ui, lab.risk.progress().filter(|_| lab.risk.is_slow())));
    let Some(risk) = value_or_status(ui, &lab.risk) else { return };
    if risk.ranked.is_empty() {
        ui.weak("Nothing can collapse, because the map has no caves. Paint some on an underground layer.");
    }
    scrolling_list(ui, "ranking", risk.ranked.len(), |ui, row| {
        let (at, cascade_size, error) = risk.ranked[row];
        pointing_row(ui, editor, format!("{at} brings down {cascade_size:.1} ± {error:.1} columns"), &[at]);
    });
}

fn weak_points_section(ui: &mut Ui, editor: EditorContext<'_>) {
    title_line(ui, "Cities’ weak points", |_| ());
    let Some(weaknesses) = value_or_status(ui, &editor.tab().siege.lab.weaknesses) else { return };
    if weaknesses.is_empty() {
        ui.weak("No city has a cave that a shot can harm.");
    }
    let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    scroll.show_rows(ui, 62.0, weaknesses.len(), |ui, rows| {
        for weakness in &weaknesses[rows] {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| city_row(ui, editor, weakness));
            });
            ui.weak(format!("An attacker’s best target: {}.", weakness.describe()));
        }
    });
}

fn city_row(ui: &mut Ui, editor: EditorContext<'_>, weakness: &Weakness) {
    let tab = editor.tab();
    let name = weakness.city.title(tab.document.map().rules());
    let target = Some(AdviceTarget::City(weakness.city.id.clone()));
    let advise = ui
        .add(Button::new("Advise").selected(tab.siege.lab.advice_target == target))
        .accessible_name(format!("Advise {name}"))
        .on_hover_text("Find the techs and the building work that would best protect this city");
    if advise.clicked() {
        editor.send(SiegeRequest::SetAdviceTarget(target));
    }
    pointing_row(ui, editor, name, &[weakness.at]);
}

fn advice_section(ui: &mut Ui, editor: EditorContext<'_>) {
    let lab = &editor.tab().siege.lab;
    title_line(ui, "Advice", |ui| {
        command_button(ui, editor, Command::AdviseSelection, Button::new("For the selection"));
        if lab.advice_target.is_some() && icon_button(ui, Icon::X, "Put the advice away").clicked() {
            editor.send(SiegeRequest::SetAdviceTarget(None));
        }
        progress_bar(ui, lab.advice.progress());
    });
    if lab.advice_target.is_none() {
        ui.weak("Press Advise beside a city, or select some hexes and press “For the selection”. Doline then finds the columns to seal or demolish, and the techs, that would save the most.");
        return;
    }
    let Some(report) = value_or_status(ui, &lab.advice) else { return };
    explained(ui, Label::new(report.describe()).truncate());
    if report.advice.is_empty() {
        ui.weak("Doline found no tech and no small piece of work that clearly reduces the losses.");
    }
    scrolling_list(ui, "advice", report.advice.len(), |ui, row| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                advice_row(ui, editor, &report.advice[row], &report.owner);
            });
        });
    });
}

fn advice_row(ui: &mut Ui, editor: EditorContext<'_>, advice: &Advice, owner: &PlayerId) {
    let name = advice.measure.describe();
    let disabled_reason =
        editor.tab().siege.lab.advice.progress().map(|_| "Wait until the advice has been worked out again");
    let words = [&format!("Apply: {name}"), "Carry out this advice on the map. Undo takes it back"];
    if offer(ui, Button::new("Apply").small(), words, disabled_reason).clicked() {
        editor.send(SiegeRequest::TakeAdvice { measure: advice.measure.clone(), owner: owner.clone() });
    }
    pointing_row(ui, editor, format!("{name}: {}", advice.describe_gain()), advice.measure.columns());
}
