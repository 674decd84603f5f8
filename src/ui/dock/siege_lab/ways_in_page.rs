//! The Ways in page: the routes into a city, or one unit's reach, both before the siege and at the preview's beat.

use egui::{DragValue, Grid, Label, RichText, Sense, StrokeKind, Ui};
use egui_extras::Column;

use super::step_form::unit_choices;
use crate::editor::{Command, EditorContext, RouteQuery, RouteResult, SiegeRequest, ViewRequest};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map};
use crate::siege::{MAX_TURNS, WayIn};
use crate::text::counted;
use crate::ui::dock::page_widgets::{
    first_section, labelled_command_button, list_row, scrolling_list, small_label,
};
use crate::ui::dock::{clickable_table, value_or_status};
use crate::ui::theme::{Colours, ON_MAP};
use crate::ui::widgets::{choice, title_line};

const MAX_CITIES: usize = 300;

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    first_section(ui, "journey", 216.0, |ui| query_form(ui, editor));
    let before = &editor.tab().siege.lab.routes.before_siege;
    let after = &editor.tab().siege.lab.routes.in_preview;
    let Some(before) = value_or_status(ui, before) else { return };
    let Some(after) = value_or_status(ui, after) else { return };
    match (before, after) {
        (RouteResult::WaysIn(before), RouteResult::WaysIn(after)) => ways_in_table(ui, editor, before, after),
        (RouteResult::Reach(_, before), RouteResult::Reach(_, after)) => {
            reach_list(ui, editor, before, after);
        }
        // The query has just changed its kind, and only one of the two jobs has answered.
        (RouteResult::WaysIn(_), RouteResult::Reach(..))
        | (RouteResult::Reach(..), RouteResult::WaysIn(_)) => {}
    }
}

fn query_form(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let mut query = tab.siege.lab.route_query.clone();
    ui.horizontal(|ui| {
        let into_city = ui
            .selectable_label(query.unit.is_none(), "Into a city")
            .on_hover_text("Show the quickest route into a city for each kind of attack");
        if into_city.clicked() {
            query.unit = None;
        }
        let reach = ui
            .selectable_label(query.unit.is_some(), "A unit’s reach")
            .on_hover_text("Colour every hex that one unit can march to");
        if reach.clicked() && query.unit.is_none() {
            query.unit = Some(Id::NONE);
        }
    });
    ui.spacing_mut().combo_width = 140.0;
    Grid::new("journey").show(ui, |ui| query_rows(ui, &mut query, tab.document.map()));
    let asks_for_city = query.unit.is_none();
    if query != tab.siege.lab.route_query {
        editor.send(SiegeRequest::SetRouteQuery(query));
    }
    if asks_for_city {
        labelled_command_button(ui, editor, Command::PinWaysIn);
    }
}

fn query_rows(ui: &mut Ui, query: &mut RouteQuery, map: &Map) {
    if let Some(unit) = &mut query.unit {
        let units: Vec<_> = unit_choices(map, unit).collect();
        ui.label("Unit");
        choice(ui, ["Unit", "The unit whose reach is coloured on the map"], unit, units);
        ui.end_row();
        ui.label("Turns");
        ui.add(DragValue::new(&mut query.turns).range(1..=MAX_TURNS).speed(0.1))
            .accessible_name("Turns")
            .on_hover_text("The number of turns for which the unit may march");
    } else {
        let cities = map.objects.iter().filter(|object| object.class == Class::City).take(MAX_CITIES);
        let cities = cities.map(|city| (city.id.clone(), city.title(map.rules())));
        ui.label("City");
        choice(ui, ["City", "The city that the attacker wants to enter"], &mut query.city, cities);
        ui.end_row();
        let players = map.metadata().players.iter().map(|player| (player.id.to_id(), player.title()));
        ui.label("Attacker");
        let words = ["Attacker", "The attacking player, or one attacking unit"];
        choice(ui, words, &mut query.attacker, players.chain(unit_choices(map, &Id::NONE)));
    }
}

/// `before` and `after` have one way for each attack vector, in the same order.
fn ways_in_table(ui: &mut Ui, editor: EditorContext<'_>, before: &[WayIn], after: &[WayIn]) {
    let tab = editor.tab();
    let colours = Colours::of(ui);
    let length_colour = |way: &WayIn| if way.route.is_some() { colours.text } else { colours.weak };
    let table = clickable_table(ui)
        .column(Column::exact(150.0))
        .columns(Column::exact(96.0), 2)
        .column(Column::remainder().clip(true));
    let table = table.header(18.0, |mut row| {
        for heading in ["Route (click to see it alone)", "Before the siege", "In the preview", "Who, and how"]
        {
            row.col(|ui| small_label(ui, heading));
        }
    });
    table.body(|body| {
        body.rows(21.0, after.len(), |mut row| {
            let old_way = &before[row.index()];
            let way = &after[row.index()];
            let old_length = old_way.describe_length();
            let length = way.describe_length();
            let colour = if length == old_length { length_colour(way) } else { colours.accent };
            let is_shown_alone = tab.siege.lab.shown_vector == Some(way.vector);
            row.set_selected(is_shown_alone);
            row.col(|ui| {
                let (swatch, _) = ui.allocate_exact_size(egui::vec2(14.0, 5.0), Sense::hover());
                let route_colour = ON_MAP.routes[way.vector.index()];
                ui.painter().rect(swatch, 2, route_colour, (1.0, ON_MAP.plate), StrokeKind::Outside);
                ui.label(way.vector.name(tab.document.map().rules()));
            });
            row.col(|ui| {
                ui.colored_label(length_colour(old_way), old_length);
            });
            row.col(|ui| {
                ui.colored_label(colour, length);
            });
            row.col(|ui| {
                ui.add(Label::new(RichText::new(way.remarks.join("; ")).weak()).truncate());
            });
            if row.response().clicked() {
                editor.send(SiegeRequest::ShowVector(if is_shown_alone { None } else { Some(way.vector) }));
            }
        });
    });
}

/// `before` and `after` count the hexes in reach on each layer.
fn reach_list(ui: &mut Ui, editor: EditorContext<'_>, before: &[usize], after: &[usize]) {
    let tab = editor.tab();
    let layers = tab.document.map().layers();
    title_line(ui, "Hexes in reach", |_| ());
    scrolling_list(ui, "reach", layers.len().min(before.len()).min(after.len()), |ui, row| {
        let layer = LayerIndex::new(row);
        let name = &layers[layer].kind.name;
        let text = format!(
            "{name}: {} before the siege, and {} in the preview",
            counted(before[layer], "hex", "hexes"),
            after[layer]
        );
        if list_row(ui, text, layer == tab.layer()).clicked() {
            editor.send(ViewRequest::SelectLayer(layers[layer].id().clone()));
        }
    });
}
