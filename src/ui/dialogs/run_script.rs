//! The dialog that sets a script's declared values and its seed, and runs it.

use egui::{Grid, Label, RichText, ScrollArea, Slider, TextEdit, Ui};

use super::mod_list::allow_scripts_checkbox;
use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, ScriptForm, ScriptRequest};
use crate::id::Id;
use crate::script::{DeclaredValue, ScriptValue};
use crate::text::counted;
use crate::ui::widgets::seed_field;

const MAX_FORM_HEIGHT: f32 = 340.0;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, form: &mut ScriptForm) -> DialogStatus {
    ui.set_width(440.0);
    ui.add(Label::new(RichText::new(&form.script.title).heading()).truncate());
    ScrollArea::vertical().max_height(MAX_FORM_HEIGHT).show(ui, |ui| {
        if !form.script.description.is_empty() {
            ui.label(&form.script.description);
        }
        ui.spacing_mut().slider_width = 200.0;
        Grid::new("values").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
            for declared in &form.script.values {
                if let Some(value) = form.values.get_mut(&declared.name) {
                    value_row(ui, declared, value);
                }
            }
            ui.label("Seed");
            form.seed = seed_field(ui, form.seed).unwrap_or(form.seed);
            ui.end_row();
        });
    });

    let tab = editor.tab();
    let map = tab.document.map();
    let area = match tab.document.selection().len() {
        0 => "the whole map".to_owned(),
        count => format!("the selection of {}", counted(count, "hex", "hexes")),
    };
    ui.weak(format!("The script’s layer is {}, and its area is {area}.", map.layer(tab.layer()).kind.name));
    if let Some(applied) = map.rules().mods.iter().find(|applied| Some(&applied.path) == form.of_mod.as_ref())
    {
        allow_scripts_checkbox(ui, editor, applied);
    }
    let status = buttons::confirm(ui, "Run", editor.objection_to_script(form));
    if status == DialogStatus::Done {
        editor.send(ScriptRequest::Run(Box::new(form.clone())));
    }
    status
}

fn value_row(ui: &mut Ui, declared: &DeclaredValue, value: &mut ScriptValue) {
    let name = Id::new(&declared.name).title();
    let label = ui.label(&name);
    let (low, high) = (*declared.range.start(), *declared.range.end());
    let before = value.clone();
    let control = match value {
        ScriptValue::Number(number) => ui.add(Slider::new(number, low..=high)),
        ScriptValue::Whole(number) => ui.add(Slider::new(number, low as i64..=high as i64)),
        ScriptValue::Flag(flag) => ui.checkbox(flag, ""),
        ScriptValue::Text(text) => ui.add(TextEdit::singleline(text).desired_width(260.0)),
    };
    // A slider's field lets "NaN" through.
    *value = declared.accept(value).unwrap_or(before);
    let help = if declared.help.is_empty() { declared.expected() } else { declared.help.clone() };
    label.on_hover_text(&help);
    control.accessible_name(name).on_hover_text(help);
    ui.end_row();
}
