//! A control for any parameter of a recipe.

use egui::{ComboBox, DragValue, Label, Response, RichText, Slider, TextEdit, Ui};
use lucide_icons::Icon;

use crate::generate::{IdKind, Parameter, ParameterContext, Value};
use crate::id::Id;
use crate::ui::widgets::{icon, icon_button};

fn pick(ui: &mut Ui, name: &str, id: &mut Id, choices: Vec<Id>) -> Response {
    let list = ComboBox::from_id_salt(name)
        .selected_text(id.title())
        .width(ui.spacing().slider_width + 52.0)
        .truncate();
    list.show_ui(ui, |ui| {
        choices.into_iter().for_each(|choice| _ = ui.selectable_value(id, choice.clone(), choice.title()))
    })
    .response
}

/// A click on an entry offers the others, and to remove it.
fn list(ui: &mut Ui, name: &str, ids: &mut Vec<Id>, choices: &[Id]) {
    let offer = |ui: &mut Ui| choices.iter().find(|choice| ui.button(choice.title()).clicked()).cloned();
    let scrolled = |ui: &mut Ui| egui::ScrollArea::vertical().max_height(320.0).show(ui, offer).inner;
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (egui::vec2(2.0, 2.0), 4.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let mut removed = None;
    for (place, id) in ids.iter_mut().enumerate() {
        ui.menu_button(RichText::new(id.title()).small(), |ui| {
            removed = ui.button("Remove").clicked().then_some(place);
            ui.separator();
            scrolled(ui).into_iter().for_each(|choice| *id = choice);
        })
        .response
        .on_hover_text("Click to change it, or to remove it");
    }
    removed.into_iter().for_each(|place| _ = ids.remove(place));
    let menu = ui.menu_button(icon(Icon::Plus).size(11.0), |ui| ids.extend(scrolled(ui)));
    menu.response.accessible_name(format!("Add to {name}")).on_hover_text("Add one");
}

fn table(ui: &mut Ui, rows: &mut Vec<Vec<Id>>, choices: &[Id]) {
    let mut number = 0;
    rows.retain_mut(|row| {
        number += 1;
        let shown = egui::Frame::group(ui.style()).inner_margin(3).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let entries = |ui: &mut Ui| {
                list(ui, &format!("row {number}"), row, choices);
                icon_button(ui, Icon::X, &format!("Remove row {number}")).clicked()
            };
            ui.push_id(number, |ui| ui.horizontal_wrapped(entries).inner).inner
        });
        !shown.inner
    });
    if ui.small_button("Add a hotter row").on_hover_text("The rows go from cold to hot").clicked() {
        rows.push(rows.last().cloned().unwrap_or_default());
    }
}

/// Its label, `label_width` wide, and then its control. A list goes under its label.
pub(in crate::ui) fn control(
    ui: &mut Ui,
    parameter: Parameter<'_>,
    context: ParameterContext<'_>,
    label_width: f32,
) {
    let Parameter { name, help, value } = parameter;
    let title = Id::new(name).title();
    let choices = |among: IdKind, optional: bool| {
        Vec::from_iter(optional.then_some(Id::NONE).into_iter().chain(among.choices(context)))
    };
    let mut block = None;
    ui.horizontal(|ui| {
        let start = ui.cursor().left();
        let label = ui.add(Label::new(&title).extend()).on_hover_text(help);
        ui.add_space((start + label_width - ui.cursor().left()).max(0.0));
        let response = match value {
            Value::Number(number, range) => {
                let is_wide = range.end() - range.start() > 10.0;
                // The value is left as it is, so that merely showing it changes no world.
                let slider = Slider::new(number, range)
                    .logarithmic(is_wide)
                    .smallest_positive(0.05)
                    .clamping(egui::SliderClamping::Edits);
                ui.add(slider.min_decimals(if is_wide { 1 } else { 2 }).max_decimals(2))
            }
            Value::Whole(number, range) if *range.end() > 1000 => {
                ui.add(DragValue::new(number).range(range).speed(0.05))
            }
            Value::Whole(number, range) => {
                ui.add(Slider::new(number, range).clamping(egui::SliderClamping::Edits))
            }
            Value::Flag(flag) => ui.checkbox(flag, ""),
            Value::Name(id) => {
                // Only a finished name counts, so that none on the way to it can clash.
                let key = ui.scope_id().with(id.as_str());
                let mut text = ui.data(|data| data.get_temp(key)).unwrap_or_else(|| id.to_string());
                let response = ui.add(
                    TextEdit::singleline(&mut text).id(key).desired_width(ui.spacing().slider_width + 44.0),
                );
                if response.lost_focus() && Id::new(&text) != *id {
                    *id =
                        Id::from_name(&text, "field", |name| name != id && context.all_fields.contains(name));
                }
                // Asked first, because the context is locked while its data is.
                let is_typing = response.has_focus();
                ui.data_mut(|data| {
                    if is_typing { _ = data.insert_temp(key, text) } else { data.remove::<String>(key) }
                });
                response
            }
            Value::One(id, among) => pick(ui, name, id, choices(among, false)),
            Value::Optional(id, among) => pick(ui, name, id, choices(among, true)),
            value @ (Value::List(..) | Value::Table(_)) => return block = Some(value),
        };
        response.labelled_by(label.id).on_hover_text(help);
    });
    ui.push_id(name, |ui| match block {
        Some(Value::List(ids, among)) => {
            _ = ui.horizontal_wrapped(|ui| list(ui, name, ids, &choices(among, false)))
        }
        Some(Value::Table(rows)) => table(ui, rows, &choices(IdKind::Climates, true)),
        _ => ui.add_space(-ui.spacing().item_spacing.y),
    });
}
