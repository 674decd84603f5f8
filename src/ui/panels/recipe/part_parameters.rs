//! The right panel of the Generate workspace while a layer, a pass or a field of the recipe is chosen.
//!
//! It shows that part's parameters. A pass or a field can also be moved or removed, and the choice then follows it.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::parameter_controls::{parameter_control, script_value_controls};
use super::parameter_groups::grouped_parameters;
use super::part_summary::{self, ThumbnailTextures};
use super::send_tuning;
use crate::editor::{EditorContext, GenerateRequest, Generator, RecipePart};
use crate::generate::{Parameter, ParameterContext, Pass, Recipe, RecipeItem, Value};
use crate::id::Id;
use crate::rules::Realm;
use crate::text::spaced;
use crate::ui::widgets::{flat_icon, icon_button, offer, title_line};

const LABEL_WIDTH: f32 = 76.0;

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>, textures: &mut ThumbnailTextures) {
    let Some(generator) = &editor.tab().generator else { return };
    let Some(part) = generator.chosen() else { return };
    let mut tuning = generator.tuning();
    let recipe = &mut tuning.recipe;
    let rules = editor.tab().document.map().rules();
    let fields = recipe.field_ids();
    let context = ParameterContext { rules, realm: Realm::Underground, fields: &fields };
    let mut form = PartForm { editor, generator, part, context, textures };
    let chosen = match part {
        RecipePart::Layer(layer) => form.edit_layer(ui, recipe, layer),
        RecipePart::Pass(layer, index) => form.edit_pass(ui, recipe, layer, *index),
        RecipePart::Field(index) => form.edit_field(ui, recipe, *index),
    };
    send_tuning(editor, generator, tuning);
    if chosen.as_ref() != Some(part) {
        editor.send(GenerateRequest::ChoosePart(chosen));
    }
}

/// Each of the methods that edit a part returns the part that is chosen afterwards.
struct PartForm<'a> {
    editor: EditorContext<'a>,
    generator: &'a Generator,
    part: &'a RecipePart,
    context: ParameterContext<'a>,
    textures: &'a mut ThumbnailTextures,
}

impl PartForm<'_> {
    fn edit_layer(&self, ui: &mut Ui, recipe: &mut Recipe, id: &Id) -> Option<RecipePart> {
        let layer = recipe.layers.iter_mut().find(|layer| layer.id == *id)?;
        let kind = self.context.rules.layers.find(id.as_str())?;
        let is_closed = title_with_close_button(ui, &kind.name);
        scrolled_form(ui, (self.part, ""), |ui| self.controls(ui, layer.parameters()));
        if is_closed { None } else { Some(RecipePart::Layer(id.clone())) }
    }

    fn edit_pass(
        &mut self,
        ui: &mut Ui,
        recipe: &mut Recipe,
        layer_id: &Id,
        index: usize,
    ) -> Option<RecipePart> {
        let layer = recipe.layers.iter_mut().find(|layer| layer.id == *layer_id)?;
        let kind = self.context.rules.layers.find(layer_id.as_str())?;
        let title = format!("{} on {}", spaced(layer.passes[index].kind()), kind.name);
        self.context.realm = kind.realm;
        let new_index = self.edit_item(ui, &mut layer.passes, index, &title, Self::pass_controls)?;
        Some(RecipePart::Pass(layer_id.clone(), new_index))
    }

    fn edit_field(&mut self, ui: &mut Ui, recipe: &mut Recipe, index: usize) -> Option<RecipePart> {
        let title = format!("{} field", recipe.fields[index].kind());
        let new_index = self.edit_item(ui, &mut recipe.fields, index, &title, |form, ui, field| {
            form.controls(ui, field.parameters());
        })?;
        if new_index == index {
            let new_id = recipe.fields[index].id().clone();
            recipe.rename_field_references(&self.context.fields[index], &new_id);
        }
        Some(RecipePart::Field(new_index))
    }

    /// Shows a pass or a field. Returns its index in `items` afterwards, or `None` if it was removed or closed.
    fn edit_item<T: RecipeItem>(
        &mut self,
        ui: &mut Ui,
        items: &mut Vec<T>,
        mut index: usize,
        title: &str,
        controls: impl FnOnce(&Self, &mut Ui, &mut T),
    ) -> Option<usize> {
        let is_closed = title_with_close_button(ui, title);
        ui.weak(items[index].description());
        let buttons = ui.horizontal(|ui| {
            let earlier = index.checked_sub(1);
            let later = Some(index + 1).filter(|later| *later < items.len());
            for (picture, name, destination) in
                [(Icon::ArrowUp, "Move it earlier", earlier), (Icon::ArrowDown, "Move it later", later)]
            {
                let disabled_reason =
                    destination.is_none().then_some("It is already at this end of the list");
                if offer(
                    ui,
                    flat_icon(picture),
                    [name, "The list is applied in order, from the top"],
                    disabled_reason,
                )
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
        scrolled_form(ui, (self.part, items[index].kind()), |ui| {
            controls(self, ui, &mut items[index]);
            // The summary changes its height with every new world, so it stands where it moves no control.
            ui.separator();
            part_summary::show(ui, self.generator, self.part, self.textures);
        });
        if is_closed { None } else { Some(index) }
    }

    fn controls(&self, ui: &mut Ui, parameters: Vec<Parameter<'_>>) {
        for parameter in parameters {
            parameter_control(ui, self.editor, parameter, self.context, LABEL_WIDTH);
        }
    }

    fn pass_controls(&self, ui: &mut Ui, pass: &mut Pass) {
        let file = if let Pass::Script(pass) = pass { pass.file.clone() } else { String::new() };
        grouped_parameters(ui, pass, |ui, parameter| {
            if let Value::ScriptValues(given) = parameter.value {
                if let Some(script) = self.generator.spec.recipe.script(&file, self.context.rules) {
                    script_value_controls(ui, &script.values, given, LABEL_WIDTH);
                }
            } else {
                parameter_control(ui, self.editor, parameter, self.context, LABEL_WIDTH);
            }
        });
        // Another script declares other values.
        if let Pass::Script(pass) = pass
            && pass.file != file
        {
            pass.values.clear();
        }
    }
}

/// Returns whether the close button was clicked.
fn title_with_close_button(ui: &mut Ui, title: &str) -> bool {
    title_line(ui, title, |ui| icon_button(ui, Icon::X, "Close the parameters").clicked())
}

/// `key` is a part with its kind, so that each part has its own open groups and half-typed text.
fn scrolled_form(ui: &mut Ui, key: (&RecipePart, &str), contents: impl FnOnce(&mut Ui)) {
    ui.push_id(key, |ui| {
        ScrollArea::vertical().id_salt("part").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH - 72.0).max(30.0);
            contents(ui);
        });
    });
}
