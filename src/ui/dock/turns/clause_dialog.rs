//! The contents of the dialog that edits one objective, trigger, order or milestone.
//!
//! Each change goes into the map or the plan at once, so the dialog has nothing to apply or to cancel.

use egui::style::ScrollStyle;
use egui::{Button, Label, RichText, ScrollArea, TextEdit, Ui};

use super::clause_form::{ClauseForm, row};
use crate::editor::{ClauseItem, ClausePick, ClausePlace, EditorContext, TurnsRequest};
use crate::id::{Id, PlayerId};
use crate::map::{ClauseField, Input, Names, Objective, Repeat, Stake, Trigger, TriggerEffect};
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, choice, heading, offer};

fn text_row(ui: &mut Ui, label: &str, hint: &str, text: &mut String) {
    row(ui, label, |ui| {
        ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(340.0))
            .accessible_name(label)
            .on_hover_text(hint);
    });
}

fn objective_rows(ui: &mut Ui, form: &mut ClauseForm<'_>, objective: &mut Objective) {
    text_row(ui, "Text", "The objective as the player reads it", &mut objective.text);
    form.field(
        ui,
        ClauseField { name: "player", is_required: true, input: Input::player(&mut objective.player) },
    );
    row(ui, "Result", |ui| {
        let results = [(Stake::Win, "Their side wins"), (Stake::Lose, "Their side loses")];
        choice(
            ui,
            ["Result", "Whether the player’s side wins or loses when the condition holds. Both end the run"],
            &mut objective.result,
            results,
        );
    });
    ui.add_space(6.0);
    heading(ui, "When");
    form.condition(ui, &mut objective.when, |_| {});
}

fn trigger_rows(ui: &mut Ui, form: &mut ClauseForm<'_>, trigger: &mut Trigger) {
    text_row(ui, "Name", "The trigger’s name in the Events panel", &mut trigger.name);
    row(ui, "Fires", |ui| {
        let repeats = [
            (Repeat::Once, "Once"),
            (Repeat::EachTurn, "Once in each turn"),
            (Repeat::While, "Again and again"),
        ];
        choice(
            ui,
            ["Fires", "How often the trigger fires while its condition holds"],
            &mut trigger.repeat,
            repeats,
        );
    });
    ui.add_space(6.0);
    heading(ui, "When");
    ui.push_id("when", |ui| form.condition(ui, &mut trigger.when, |_| {}));
    ui.add_space(6.0);
    heading(ui, "Then");
    let new = TriggerEffect::Message { text: String::new(), to: PlayerId::NONE };
    form.list(ui, "effect", &mut trigger.then, new, |form, ui, effect, trailing| {
        form.clause(ui, "Effect", effect, trailing);
    });
}

/// Adds the item's sentence, or else what is wrong with it.
fn summary(ui: &mut Ui, names: &Names, item: &ClauseItem) {
    let text = match (names.check(item), item) {
        (Err(bad_field), _) => {
            RichText::new(format!("“{}”: {}", bad_field.field, bad_field.error)).color(Colours::of(ui).danger)
        }
        (Ok(()), ClauseItem::Objective(objective)) => {
            RichText::new(names.describe_objective(objective)).weak()
        }
        (Ok(()), ClauseItem::Trigger(trigger)) => RichText::new(names.describe_trigger(trigger)).weak(),
        (Ok(()), ClauseItem::Order(order)) => RichText::new(names.describe(order)).weak(),
        (Ok(()), ClauseItem::Milestone(_, condition)) => {
            RichText::new(format!("When {}", names.describe(condition))).weak()
        }
    };
    ui.add(Label::new(text).truncate());
}

/// Adds the buttons that move an order in its queue. `index` follows the order.
fn move_buttons(ui: &mut Ui, editor: EditorContext<'_>, actor: &Id, index: &mut usize) {
    let count = editor.tab().document.plan().orders.get(actor).map_or(0, Vec::len);
    for (name, destination) in
        [("Earlier", index.checked_sub(1)), ("Later", Some(*index + 1).filter(|later| *later < count))]
    {
        let disabled_reason =
            destination.is_none().then_some("The order is already at that end of the unit’s list");
        if offer(
            ui,
            Button::new(name),
            [name, "Swap this order with the one before or after it"],
            disabled_reason,
        )
        .clicked()
            && let Some(to) = destination
        {
            let mut kept: Vec<_> = (0..count).collect();
            kept.swap(*index, to);
            editor.send(TurnsRequest::ReorderQueue(actor.clone(), kept));
            *index = to;
        }
    }
}

/// Shows the item at `place`, which follows the item when it is moved or renamed. Returns whether the dialog is to close,
/// because the item is gone or a field of it is to be picked on the map.
pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>, place: &mut ClausePlace) -> bool {
    let tab = editor.tab();
    let plan = tab.document.plan();
    let Some(original) = place.item(tab.document.map(), plan) else { return true };
    let names = tab.names();
    let mut item = original.clone();
    let mut form = ClauseForm::new(&names);
    ui.set_width(500.0);
    ui.heading(Id::new(place.noun()).title());
    // The form has a fixed height, so that the buttons stay put as clauses come and go.
    let share = if matches!(item, ClauseItem::Order(_) | ClauseItem::Milestone(..)) { 0.3 } else { 0.62 };
    let height = (ui.ctx().content_rect().height() * share).min(640.0);
    // The scroll bar is always in sight, since a long trigger goes on below the fold.
    ui.spacing_mut().scroll = ScrollStyle::thin();
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        match &mut item {
            ClauseItem::Objective(objective) => objective_rows(ui, &mut form, objective),
            ClauseItem::Trigger(trigger) => trigger_rows(ui, &mut form, trigger),
            ClauseItem::Order(order) => form.clause(ui, "Order", order, |_| {}),
            ClauseItem::Milestone(name, condition) => {
                text_row(ui, "Name", "The milestone’s name in the Odds panel", name);
                form.condition(ui, condition, |_| {});
            }
        }
    });
    summary(ui, &names, &item);
    if item != original {
        editor.send(TurnsRequest::Replace(place.clone(), Box::new(item.clone())));
        if let ClauseItem::Milestone(name, _) = item
            && !plan.milestones.contains_key(&name)
        {
            *place = ClausePlace::Milestone(name);
        }
    }
    if let Some((field, wanted)) = form.pick {
        editor.send(TurnsRequest::Pick(ClausePick { place: place.clone(), field, wanted }));
        return true;
    }
    let buttons = ui.horizontal(|ui| {
        if let ClausePlace::Order(actor, index) = place {
            move_buttons(ui, editor, actor, index);
        }
        button(ui, "Remove", &format!("Remove this {}. Undo brings it back", place.noun()))
    });
    if buttons.inner {
        editor.send(TurnsRequest::Remove(place.clone()));
    }
    buttons.inner
}
