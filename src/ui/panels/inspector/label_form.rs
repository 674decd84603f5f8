//! The rows of the inspector that set how the selected labels are lettered.

use std::ops::RangeInclusive;

use egui::{Button, DragValue, Ui};

use crate::colour::Colour;
use crate::editor::{Common, EditorContext, ObjectChange, ObjectRequest};
use crate::id::Id;
use crate::map::{LabelLook, LabelStyle, LookChange};
use crate::ui::widgets::{choice, offer};

/// Adds rows to a form's grid. Labels that differ show the values of the first, and a change sets that one value on all.
pub(super) fn rows(ui: &mut Ui, editor: EditorContext<'_>, looks: &Common<LabelLook>) {
    let Some(look) = looks.first().copied() else { return };
    let mut row = |label: &str, control: &dyn Fn(&mut Ui) -> Option<LookChange>| {
        ui.weak(label);
        if let Some(change) = control(ui) {
            editor.send(ObjectRequest::Change(ObjectChange::Look(change)));
        }
        ui.end_row();
    };
    row("Style", &|ui| {
        let mut style = look.style;
        let styles = LabelStyle::ALL.map(|style| (style, Id::new(style.id()).title()));
        let words = [
            "Its style",
            "The kind of thing that the label names, which sets its lettering and its priority over other labels",
        ];
        choice(ui, words, &mut style, styles).then_some(LookChange::Style(style))
    });
    row("Size", &|ui| {
        let words = ["Its size", "From 25% to 400% of the style’s usual size"];
        number(ui, words, look.size, LabelLook::SIZES, "%").map(LookChange::Size)
    });
    row("Colour", &|ui| ui.horizontal(|ui| colour(ui, look)).inner);
    row("Angle", &|ui| {
        let words = ["Its angle", "How far the label is turned clockwise, from -180° to 180°"];
        number(ui, words, look.angle, LabelLook::DEGREES, "°").map(LookChange::Angle)
    });
    row("Curve", &|ui| {
        let words = ["Its curve", "How far the label bends: up to 180° as an arch, or -180° as a bowl"];
        number(ui, words, look.curve, LabelLook::DEGREES, "°").map(LookChange::Curve)
    });
}

fn number(
    ui: &mut Ui,
    words: [&str; 2],
    mut value: i16,
    range: RangeInclusive<i16>,
    unit: &str,
) -> Option<i16> {
    let field = DragValue::new(&mut value).range(range).suffix(unit).speed(0.5);
    offer(ui, field, words, None).changed().then_some(value)
}

fn colour(ui: &mut Ui, look: LabelLook) -> Option<LookChange> {
    let Colour(mut colour) = look.shown_colour();
    let picker = ui.color_edit_button_srgb(&mut colour).accessible_name("Its colour");
    let is_changed = picker.on_hover_text("The colour of the label’s text").changed();
    let words = ["Reset the colour", "Use the default colour of the label’s style"];
    let disabled_reason = look.colour.is_none().then_some("The label already has the colour of its style");
    if offer(ui, Button::new("Reset"), words, disabled_reason).clicked() {
        return Some(LookChange::Colour(None));
    }
    is_changed.then_some(LookChange::Colour(Some(Colour(colour))))
}
