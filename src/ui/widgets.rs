//! Small controls that several panels use.

use egui::{Button, ComboBox, Rect, Response, RichText, TextEdit, Ui, WidgetText, pos2, vec2};
use lucide_icons::Icon;

use super::keyboard::shortcut_text;
use super::theme::{Colours, icon_family};
use crate::editor::{Command, Editor};

/// The texture coordinates of all of a picture.
pub(super) const WHOLE_PICTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).family(icon_family()).size(15.0)
}

/// The small capitals above a part of a panel.
pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).small().extra_letter_spacing(0.8).weak());
}

pub(super) fn primary<'a>(ui: &Ui, text: &str) -> Button<'a> {
    let colours = Colours::of(ui);
    Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent)
}

/// Adds a button that runs `command`, with its key in the tooltip, or the reason why it is disabled.
pub(super) fn command_button(
    ui: &mut Ui,
    editor: &mut Editor,
    command: Command,
    button: Button<'_>,
) -> Response {
    let (label, obstacle) = (command.listing().label, editor.obstacle(command));
    let button = button.selected(editor.is_on(command) == Some(true));
    let response = ui.add_enabled(obstacle.is_none(), button).accessible_name(label);
    if response.clicked() {
        editor.run(command);
    }
    response.on_disabled_hover_text(obstacle.unwrap_or_default()).on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.label(label);
            ui.weak(shortcut_text(ui.ctx(), command));
        });
    })
}

pub(super) fn flat_icon<'a>(picture: Icon) -> Button<'a> {
    Button::new(icon(picture)).frame_when_inactive(false).min_size(vec2(24.0, 22.0))
}

pub(super) fn command_icon(ui: &mut Ui, editor: &mut Editor, command: Command, picture: Icon) -> Response {
    let is_on = editor.is_on(command) == Some(true);
    command_button(ui, editor, command, flat_icon(picture).frame_when_inactive(is_on))
}

pub(super) fn icon_button(ui: &mut Ui, picture: Icon, name: &str) -> Response {
    ui.add(flat_icon(picture)).accessible_name(name).on_hover_text(name)
}

/// A drop-down list. Says whether the user chose something.
pub(super) fn choice<T: PartialEq, Label: Into<WidgetText> + Clone>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, Label)>,
) -> bool {
    let choices: Vec<_> = choices.into_iter().collect();
    let current = choices.iter().find(|(choice, _)| choice == value).or(choices.first());
    let list = ComboBox::from_id_salt(name)
        .selected_text(current.map_or_else(Default::default, |it| it.1.clone().into()));
    let mut chosen = false;
    let shown = list.truncate().show_ui(ui, |ui| {
        for (choice, label) in choices {
            chosen |= ui.selectable_value(value, choice, label.into()).clicked();
        }
    });
    shown.response.accessible_name(name);
    chosen
}

/// A text field, since a drag value would round a seed above 2⁵³. Gives the seed if the user typed a new one.
pub(super) fn seed_field(ui: &mut Ui, seed: u64) -> Option<u64> {
    let id = ui.scope_id().with("seed");
    let typed =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| seed.to_string());
    let colour = text.trim().parse::<u64>().is_err().then_some(Colours::of(ui).danger);
    let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(64.0).text_color_opt(colour));
    let response =
        response.accessible_name("Seed").on_hover_text("A whole number. The same seed gives the same result");
    let new = text.trim().parse().ok().filter(|_| response.changed());
    ui.data_mut(|data| data.insert_temp(id, text));
    new
}
