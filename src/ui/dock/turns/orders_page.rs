//! The parts of the Plan page that only a timed plan has: who is chosen, what a click orders, and the queues of orders.

use egui::{Align, Button, ComboBox, Grid, Layout, Popup, RichText, Ui};
use lucide_icons::Icon;

use super::clause_form::with_first_choices;
use crate::editor::{ClausePlace, Dialog, DialogRequest, EditorContext, TurnsRequest};
use crate::id::Id;
use crate::map::{Clause, Input, Order, Referent};
use crate::siege::{PlanPart, is_aimed, possible_orders};
use crate::text::counted;
use crate::ui::dock::page_widgets::{list_row, scrolling_list};
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, explain, icon, icon_button};

const MAX_LISTED_ACTORS: usize = 300;

/// Adds the rows, in a grid of two columns, that say who gets the next order and which.
pub(in crate::ui::dock) fn order_rows(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let commanding = &tab.siege.commanding;
    let names = tab.names();
    ui.label("Unit");
    let mut chosen = commanding.chosen.clone();
    let title = chosen.as_ref().map_or("Choose a unit…".into(), |id| names.title(Referent::Actor, id));
    let list = ComboBox::from_id_salt("actor").selected_text(title).truncate().show_ui(ui, |ui| {
        ui.selectable_value(&mut chosen, None, "Nobody");
        let mut actors = names.choices(Referent::Actor);
        actors.truncate(MAX_LISTED_ACTORS);
        actors.sort_by(|(_, one), (_, other)| one.cmp(other));
        for (id, name) in actors {
            ui.selectable_value(&mut chosen, Some(id), name);
        }
    });
    explain(
        list.response,
        ["Unit", "The unit or the city that gets the next order. You can also click one in the preview"],
        None,
        String::new,
    );
    if chosen != commanding.chosen {
        editor.send(TurnsRequest::Choose(chosen));
    }
    ui.end_row();
    ui.label("Click to");
    ui.add_enabled_ui(commanding.actor().is_some(), |ui| next_order_list(ui, editor));
    ui.end_row();
    let Some(mut next) = commanding.next.clone() else { return };
    for field in next.fields() {
        if let Input::Reference(referent @ (Referent::Building | Referent::Extra), id) = field.input {
            ui.label(Id::new(field.name).title());
            choice(ui, [field.name, "What the order builds"], id, names.choices(referent));
            ui.end_row();
        } else if let Input::Number(value, range) = field.input {
            let label = Id::new(field.name).title();
            ui.label(&label);
            ui.add(egui::DragValue::new(value).range(range).speed(0.2))
                .accessible_name(label)
                .on_hover_text("Drag or type a number");
            ui.end_row();
        }
    }
    if Some(&next) != commanding.next.as_ref() {
        editor.send(TurnsRequest::SetNextOrder(Some(next)));
    }
}

fn next_order_list(ui: &mut Ui, editor: EditorContext<'_>) {
    const SUITED: &str = "Do what suits";
    const ROWS: usize = 10;
    let siege = &editor.tab().siege;
    let current = siege.commanding.next.as_ref().map_or(SUITED, Clause::name);
    let list = ComboBox::from_id_salt("order").height(400.0).selected_text(current).show_ui(ui, |ui| {
        let possible = siege
            .commanding
            .actor()
            .map(|actor| possible_orders(siege.timeline().map(), actor))
            .unwrap_or_default();
        let orders: Vec<_> =
            [None].into_iter().chain(possible.into_iter().filter(is_aimed).map(Some)).collect();
        Grid::new("orders").min_col_width(130.0).show(ui, |ui| {
            for row in 0..ROWS.min(orders.len()) {
                for order in orders[row..].iter().step_by(ROWS) {
                    let name = order.as_ref().map_or(SUITED, Clause::name);
                    let help = order
                        .as_ref()
                        .map_or("Doline chooses the order from what is on the hex that you click: march, attack, fire or dig", Clause::help);
                    if ui.selectable_label(name == current, name).on_hover_text(help).clicked() {
                        editor.send(TurnsRequest::SetNextOrder(order.clone()));
                    }
                }
                ui.end_row();
            }
        });
    });
    explain(
        list.response,
        [
            "Order",
            "The order that a click on the preview gives to the chosen unit. Shift+click adds it after the unit’s other orders",
        ],
        None,
        String::new,
    );
}

/// Lists the orders of the chosen unit, or else everyone who has orders.
pub(in crate::ui::dock) fn queue_list(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let queues = &tab.document.plan().orders;
    ui.spacing_mut().item_spacing.x = 0.0;
    let Some(actor) = &tab.siege.commanding.chosen else {
        if queues.is_empty() {
            ui.weak("No unit has orders yet. Click a unit in the preview, and then the hex that it should go to or attack.");
        }
        let names = tab.names();
        return scrolling_list(ui, "queues", queues.len(), |ui, index| {
            let Some((id, orders)) = queues.iter().nth(index) else { return };
            let is_missing =
                tab.current_plan_problems().iter().any(|problem| problem.part == PlanPart::Queue(id.clone()));
            let text = RichText::new(format!(
                "{}: {}",
                names.title(Referent::Actor, id),
                counted(orders.len(), "order", "orders")
            ));
            if list_row(
                ui,
                if is_missing { text.color(Colours::of(ui).danger).strikethrough() } else { text },
                false,
            )
            .clicked()
            {
                editor.send(TurnsRequest::Choose(Some(id.clone())));
            }
        });
    };
    let orders = queues.get(actor).map_or(&[][..], Vec::as_slice);
    scrolling_list(ui, "orders", orders.len() + 1, |ui, index| {
        ui.horizontal(|ui| match orders.get(index) {
            Some(order) => {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    order_row(ui, editor, actor, index, order);
                });
            }
            None => add_menu(ui, editor),
        });
    });
}

fn order_row(ui: &mut Ui, editor: EditorContext<'_>, actor: &Id, index: usize, order: &Order) {
    let tab = editor.tab();
    let place = ClausePlace::Order(actor.clone(), index);
    if icon_button(ui, Icon::X, &format!("Remove order {}", index + 1)).clicked() {
        editor.send(TurnsRequest::Remove(place.clone()));
    }
    let colours = Colours::of(ui);
    let timeline = tab.siege.timeline();
    let lane = timeline.turns().and_then(|record| record.lane(actor));
    let text = RichText::new(format!("{}. {}", index + 1, tab.names().describe(order)));
    let problem = tab
        .current_plan_problems()
        .iter()
        .find(|problem| problem.part == PlanPart::Order(actor.clone(), index));
    let (text, hint) = match (problem, lane.and_then(|lane| *lane.results.get(index)?)) {
        (Some(problem), _) => (
            text.color(colours.danger).strikethrough(),
            format!("This order does not fit the map: {}", problem.cause),
        ),
        (None, Some(result)) if result.is_done => {
            (text.color(colours.text), format!("Done on turn {}", result.moment.turn))
        }
        (None, Some(result)) => {
            let reason = lane.and_then(|lane| lane.refusals.get(&index)).map_or("", String::as_str);
            (text.color(colours.warning), format!("Refused on turn {}: {reason}", result.moment.turn))
        }
        (None, None) => (text.color(colours.text), "This order is not finished when the run ends".into()),
    };
    let turn = timeline.turn();
    let is_playing = lane.is_some_and(|lane| {
        lane.spans
            .iter()
            .any(|span| span.order == Some(index) && (span.first_turn..=span.last_turn).contains(&turn))
    });
    if list_row(ui, text, is_playing).on_hover_text(format!("{hint}. Click to edit it")).clicked() {
        editor.send(DialogRequest::Open(Box::new(Dialog::Clause(place))));
    }
}

/// Adds the menu of the orders that have no place to click. One that has fields opens its form.
fn add_menu(ui: &mut Ui, editor: EditorContext<'_>) {
    let button = ui.add(Button::new((icon(Icon::Plus), "Guard, or wait…")).frame_when_inactive(false));
    let button = explain(
        button,
        ["Guard, or wait…", "Add an order that needs no target hex, such as guarding or waiting"],
        None,
        String::new,
    );
    Popup::menu(&button).show(|ui| {
        for order in Order::blanks().into_iter().filter(|order| !is_aimed(order)) {
            if ui.button(order.name()).on_hover_text(order.help()).clicked() {
                editor.send(TurnsRequest::QueueOrder(with_first_choices(order, &editor.tab().names())));
                ui.close();
            }
        }
    });
}
