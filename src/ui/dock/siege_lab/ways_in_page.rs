//! The ways into a city, or a unit's reach, before the siege and where the preview stands.

use egui::{DragValue, Grid, Label, RichText, Ui};
use egui_extras::Column;

use super::step_form::unit_choices;
use crate::editor::{Command, Editor, RouteResult, Tab};
use crate::id::Id;
use crate::map::{Class, LayerIndex};
use crate::siege::{MAX_TURNS, WayIn};
use crate::text::counted;
use crate::ui::theme::{Colours, ON_MAP};
use crate::ui::widgets::choice;

fn question(ui: &mut Ui, editor: &mut Editor) {
    const MAX_CITIES: usize = 300;
    let tab = editor.tab_mut();
    let (map, journey) = (tab.document.map(), &mut tab.siege.lab.route_query);
    ui.horizontal(|ui| {
        if ui
            .selectable_label(journey.unit.is_none(), "Into a city")
            .on_hover_text("The quickest route by each kind of attack")
            .clicked()
        {
            journey.unit = None;
        }
        if ui
            .selectable_label(journey.unit.is_some(), "A unit’s reach")
            .on_hover_text("All that one unit can march to")
            .clicked()
        {
            journey.unit.get_or_insert(Id::NONE);
        }
    });
    ui.spacing_mut().combo_width = 140.0;
    Grid::new("journey").show(ui, |ui| {
        if let Some(unit) = &mut journey.unit {
            let units: Vec<_> = unit_choices(map, unit).collect();
            ui.label("Unit");
            choice(ui, ["Unit", "Whose reach is shown"], unit, units);
            ui.end_row();
            ui.label("Turns");
            ui.add(DragValue::new(&mut journey.turns).range(1..=MAX_TURNS).speed(0.1))
                .accessible_name("Turns")
                .on_hover_text("How long it may march");
        } else {
            let cities = map.objects.iter().filter(|object| object.class == Class::City).take(MAX_CITIES);
            ui.label("City");
            choice(
                ui,
                ["City", "The city to get into"],
                &mut journey.city,
                cities.map(|city| (city.id.clone(), city.title(map.rules()))),
            );
            ui.end_row();
            let players = map.metadata().players.iter().map(|player| (player.id.to_id(), player.title()));
            ui.label("Attacker");
            choice(
                ui,
                ["Attacker", "A player, or one unit"],
                &mut journey.attacker,
                players.chain(unit_choices(map, &Id::NONE)),
            );
        }
    });
    if journey.unit.is_none() {
        super::named_button(ui, editor, Command::PinWaysIn);
    }
}

/// Gives the row that was clicked.
fn table(ui: &mut Ui, tab: &Tab, before: &[WayIn], after: &[WayIn]) -> Option<usize> {
    let (colours, mut clicked) = (Colours::of(ui), None);
    let table = crate::ui::dock::table(ui).column(Column::exact(150.0)).columns(Column::exact(96.0), 2);
    let heads = ["Click one to see it alone", "Before", "In the preview", "Who, and how"];
    let table = table.column(Column::remainder().clip(true)).header(18.0, |mut row| {
        _ = heads.map(|head| row.col(|ui| _ = ui.label(RichText::new(head).small().weak())));
    });
    table.body(|body| {
        body.rows(21.0, after.len(), |mut row| {
            let (was, way) = (&before[row.index()], &after[row.index()]);
            let colour = |way: &WayIn| if way.route.is_some() { colours.text } else { colours.weak };
            let changed =
                if was.describe_length() == way.describe_length() { colour(way) } else { colours.accent };
            row.set_selected(tab.siege.lab.shown_vector == Some(way.vector));
            row.col(|ui| {
                let (key, _) = ui.allocate_exact_size(egui::vec2(14.0, 5.0), egui::Sense::hover());
                ui.painter().rect(
                    key,
                    2,
                    ON_MAP.routes[way.vector.index()],
                    (1.0, ON_MAP.plate),
                    egui::StrokeKind::Outside,
                );
                ui.label(way.vector.name(tab.document.map().rules()));
            });
            row.col(|ui| _ = ui.colored_label(colour(was), was.describe_length()));
            row.col(|ui| _ = ui.colored_label(changed, way.describe_length()));
            row.col(|ui| _ = ui.add(Label::new(RichText::new(way.remarks.join("; ")).weak()).truncate()));
            clicked = clicked.or(row.response().clicked().then_some(row.index()));
        });
    });
    clicked
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    super::section(ui, "journey", 216.0, |ui| question(ui, editor));
    let tab = editor.tab();
    let Some(before) = super::latest(ui, &tab.siege.lab.routes[0]) else { return };
    match (before, super::latest(ui, &tab.siege.lab.routes[1])) {
        (RouteResult::WaysIn(before), Some(RouteResult::WaysIn(after))) => {
            if let Some(vector) = table(ui, tab, before, after).map(|row| after[row].vector) {
                let chosen = &mut editor.tab_mut().siege.lab.shown_vector;
                *chosen = Some(vector).filter(|_| *chosen != Some(vector));
            }
        }
        (RouteResult::Reach(_, before), Some(RouteResult::Reach(_, after))) => {
            let (layers, mut clicked) = (tab.document.map().layers(), None);
            super::title_line(ui, "Hexes in reach, before the siege and in the preview", |_| ());
            super::lines(ui, "reach", layers.len().min(before.len()).min(after.len()), |ui, line| {
                let layer = LayerIndex::new(line);
                let text = format!(
                    "{}: {}, then {}",
                    layers[layer].kind.name,
                    counted(before[layer], "hex", "hexes"),
                    after[layer]
                );
                clicked = clicked.or(super::line(ui, text, layer == tab.layer()).clicked().then_some(layer));
            });
            clicked.into_iter().for_each(|layer| editor.select_layer(layer));
        }
        _ => {}
    }
}
