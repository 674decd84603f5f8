//! The parameters of the chosen layer, pass or field.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::control;
use crate::editor::{Editor, RecipePart};
use crate::generate::{Parameter, ParameterContext, RecipeItem};
use crate::rules::Realm;
use crate::ui::widgets::{flat_icon, icon_button, title_line};

const LABEL_WIDTH: f32 = 76.0;

/// Says whether it is to be closed.
fn title(ui: &mut Ui, text: &str) -> bool {
    title_line(ui, text, |ui| icon_button(ui, Icon::X, "Close the parameters").clicked())
}

fn controls(ui: &mut Ui, parameters: Vec<Parameter<'_>>, context: ParameterContext<'_>) {
    ScrollArea::vertical().id_salt("part").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - LABEL_WIDTH - 72.0).max(30.0);
        parameters.into_iter().for_each(|parameter| control(ui, parameter, context, LABEL_WIDTH));
    });
}

/// Gives its place in `steps` afterwards, unless it was removed or closed.
fn step<T: RecipeItem>(
    ui: &mut Ui,
    steps: &mut Vec<T>,
    mut place: usize,
    name: &str,
    context: ParameterContext<'_>,
) -> Option<usize> {
    let is_closed = title(ui, name);
    ui.weak(steps[place].description());
    let buttons = ui.horizontal(|ui| {
        for (picture, verb, to) in [
            (Icon::ArrowUp, "Move it earlier", place.wrapping_sub(1)),
            (Icon::ArrowDown, "Move it later", place + 1),
        ] {
            let disabled_reason = (to >= steps.len()).then_some("It can go no farther");
            if crate::ui::widgets::offer(
                ui,
                flat_icon(picture),
                [verb, "They apply from the top down"],
                disabled_reason,
            )
            .clicked()
            {
                steps.swap(std::mem::replace(&mut place, to), to);
            }
        }
        icon_button(ui, Icon::Trash2, "Remove it from the recipe").clicked()
    });
    if buttons.inner {
        steps.remove(place);
        return None;
    }
    controls(ui, steps[place].parameters(), context);
    Some(place).filter(|_| !is_closed)
}

pub(in crate::ui) fn show(ui: &mut Ui, editor: &mut Editor) {
    let rules = editor.tab().document.map().rules().clone();
    let generator = editor.generator();
    let Some(part) = generator.chosen().cloned() else { return };
    let (recipe, kind) = (&mut generator.spec.recipe, |id: &crate::id::Id| rules.layers.find(id.as_str()));
    let fields = recipe.field_ids();
    let context =
        ParameterContext { rules: &rules, realm: Realm::Underground, fields: &fields, all_fields: &fields };
    generator.chosen = match &part {
        RecipePart::Field(place) => {
            let name = format!("{} field", recipe.fields[*place].kind());
            let after = step(
                ui,
                &mut recipe.fields,
                *place,
                &name,
                ParameterContext { fields: &fields[..*place], ..context },
            );
            if after == Some(*place) {
                recipe.rename_field_references(&fields[*place], &recipe.fields[*place].id().clone());
            }
            after.map(RecipePart::Field)
        }
        RecipePart::Layer(id) | RecipePart::Pass(id, _) => {
            let Some((layer, kind)) = recipe.layers.iter_mut().find(|layer| layer.id == *id).zip(kind(id))
            else {
                return generator.chosen = None;
            };
            if let RecipePart::Pass(_, place) = part {
                let name = format!("{} on {}", crate::text::spaced(layer.passes[place].kind()), kind.name);
                let context = ParameterContext { realm: kind.realm, ..context };
                step(ui, &mut layer.passes, place, &name, context)
                    .map(|place| RecipePart::Pass(id.clone(), place))
            } else {
                let is_closed = title(ui, &kind.name);
                controls(ui, layer.parameters(), context);
                Some(part.clone()).filter(|_| !is_closed)
            }
        }
    };
}
