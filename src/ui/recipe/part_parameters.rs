//! The right panel of the Generate workspace while a layer, a pass or a field of the recipe is chosen.
//!
//! It shows that part's parameters. A pass or a field can also be moved or removed, and the choice then follows it.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::{parameter_control, send_tuning};
use crate::editor::{EditorContext, GenerateRequest, RecipePart};
use crate::generate::{Parameter, ParameterContext, Recipe, RecipeItem};
use crate::id::Id;
use crate::rules::Realm;
use crate::text::spaced;
use crate::ui::widgets::{flat_icon, icon_button, offer, title_line};

const LABEL_WIDTH: f32 = 76.0;

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some(generator) = &editor.tab().generator else { return };
    let Some(part) = generator.chosen() else { return };
    let mut tuning = generator.tuning();
    let recipe = &mut tuning.recipe;
    let rules = editor.tab().document.map().rules();
    let fields = recipe.field_ids();
    let context = ParameterContext { rules, realm: Realm::Underground, fields: &fields };
    let chosen = match part {
        RecipePart::Layer(layer) => edit_layer(ui, recipe, layer, context),
        RecipePart::Pass(layer, index) => edit_pass(ui, recipe, layer, *index, context),
        RecipePart::Field(index) => edit_field(ui, recipe, *index, context),
    };
    send_tuning(editor, generator, tuning);
    if chosen.as_ref() != Some(part) {
        editor.send(GenerateRequest::ChoosePart(chosen));
    }
}

/// Shows a layer's own parameters, and returns the part that is chosen afterwards.
fn edit_layer(
    ui: &mut Ui,
    recipe: &mut Recipe,
    id: &Id,
    context: ParameterContext<'_>,
) -> Option<RecipePart> {
    let layer = recipe.layers.iter_mut().find(|layer| layer.id == *id)?;
    let kind = context.rules.layers.find(id.as_str())?;
    let is_closed = title_with_close_button(ui, &kind.name);
    parameter_list(ui, layer.parameters(), context);
    if is_closed { None } else { Some(RecipePart::Layer(id.clone())) }
}

/// Shows a pass's parameters, and returns the part that is chosen afterwards.
fn edit_pass(
    ui: &mut Ui,
    recipe: &mut Recipe,
    layer_id: &Id,
    index: usize,
    context: ParameterContext<'_>,
) -> Option<RecipePart> {
    let layer = recipe.layers.iter_mut().find(|layer| layer.id == *layer_id)?;
    let kind = context.rules.layers.find(layer_id.as_str())?;
    let title = format!("{} on {}", spaced(layer.passes[index].kind()), kind.name);
    let context = ParameterContext { realm: kind.realm, ..context };
    let new_index = edit_item(ui, &mut layer.passes, index, &title, context)?;
    Some(RecipePart::Pass(layer_id.clone(), new_index))
}

/// Shows a field's parameters, and returns the part that is chosen afterwards.
fn edit_field(
    ui: &mut Ui,
    recipe: &mut Recipe,
    index: usize,
    context: ParameterContext<'_>,
) -> Option<RecipePart> {
    let title = format!("{} field", recipe.fields[index].kind());
    let new_index = edit_item(ui, &mut recipe.fields, index, &title, context)?;
    if new_index == index {
        let new_id = recipe.fields[index].id().clone();
        recipe.rename_field_references(&context.fields[index], &new_id);
    }
    Some(RecipePart::Field(new_index))
}

/// Shows a pass or a field. Returns its index in `items` afterwards, or `None` if it was removed or closed.
fn edit_item<T: RecipeItem>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    mut index: usize,
    title: &str,
    context: ParameterContext<'_>,
) -> Option<usize> {
    let is_closed = title_with_close_button(ui, title);
    ui.weak(items[index].description());
    let buttons = ui.horizontal(|ui| {
        let earlier = index.checked_sub(1);
        let later = Some(index + 1).filter(|later| *later < items.len());
        for (picture, name, destination) in
            [(Icon::ArrowUp, "Move it earlier", earlier), (Icon::ArrowDown, "Move it later", later)]
        {
            let disabled_reason = destination.is_none().then_some("It can go no farther");
            if offer(ui, flat_icon(picture), [name, "They apply from the top down"], disabled_reason)
                .clicked()
                && let Some(to) = destination
            {
                items.swap(index, to);
                index = to;
            }
        }
        icon_button(ui, Icon::Trash2, "Remove it from the recipe").clicked()
    });
    let is_removed = buttons.inner;
    if is_removed {
        items.remove(index);
        return None;
    }
    parameter_list(ui, items[index].parameters(), context);
    if is_closed { None } else { Some(index) }
}

/// Returns whether the close button was clicked.
fn title_with_close_button(ui: &mut Ui, title: &str) -> bool {
    title_line(ui, title, |ui| icon_button(ui, Icon::X, "Close the parameters").clicked())
}

fn parameter_list(ui: &mut Ui, parameters: Vec<Parameter<'_>>, context: ParameterContext<'_>) {
    ScrollArea::vertical().id_salt("part").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH - 72.0).max(30.0);
        for parameter in parameters {
            parameter_control(ui, parameter, context, LABEL_WIDTH);
        }
    });
}
