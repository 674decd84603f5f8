//! Small controls that several panels use.

use egui::{
    Align, Button, ComboBox, Context, Label, Layout, Rect, Response, RichText, StrokeKind, TextEdit, Ui,
    Widget, WidgetText, pos2, vec2,
};
use lucide_icons::Icon;

use super::keyboard::shortcut_text;
use super::terms::{explained, meanings};
use super::theme::{Colours, icon_family};
use crate::editor::{Command, EditorContext};
use crate::id::PlayerId;
use crate::map::Map;

/// The texture coordinates of all of a picture.
pub(super) const WHOLE_PICTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).family(icon_family()).size(15.0)
}

/// Adds the small capitals above a part of a panel.
pub(super) fn heading(ui: &mut Ui, text: &str) {
    explained(ui, Label::new(RichText::new(text.to_uppercase()).small().extra_letter_spacing(0.8).weak()));
}

/// Adds a heading, with `controls` at the right of its line.
pub(super) fn title_line<T>(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let line = ui.horizontal(|ui| {
        heading(ui, title);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), controls).inner
    });
    line.inner
}

/// Makes the accented button for the main action of a bar or a dialog.
pub(super) fn primary<'a>(ui: &Ui, text: &str) -> Button<'a> {
    let colours = Colours::of(ui);
    Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent)
}

/// Gives a control its name, and a tooltip that says what it does or else why it cannot. `key` is only asked for
/// when the tooltip shows.
pub(super) fn explain(
    response: Response,
    [name, help]: [&str; 2],
    disabled_reason: Option<&str>,
    key: impl Fn() -> String,
) -> Response {
    let response = response.accessible_name(name);
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_description(disabled_reason.unwrap_or(help)));
    let tooltip = |ui: &mut Ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.horizontal(|ui| {
            ui.strong(name);
            let key = key();
            if !key.is_empty() {
                ui.colored_label(Colours::of(ui).accent, key);
            }
        });
        ui.weak(help);
        if let Some(reason) = disabled_reason {
            ui.colored_label(Colours::of(ui).warning, reason);
        }
        meanings(ui, help);
    };
    response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
}

/// Adds a control with its name and its help, and disables it if there is a `disabled_reason`.
pub(super) fn offer(
    ui: &mut Ui,
    control: impl Widget,
    words: [&str; 2],
    disabled_reason: Option<&str>,
) -> Response {
    explain(ui.add_enabled(disabled_reason.is_none(), control), words, disabled_reason, String::new)
}

/// Adds a button with a tooltip, and returns whether it was clicked.
pub(super) fn button(ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.button(label).on_hover_text(help).clicked()
}

/// Rings a control if the tour speaks of its `command`.
pub(super) fn point_out(response: &Response, editor: EditorContext<'_>, command: Command) {
    if editor.tour().and_then(Command::pointed_out_by) == Some(command) {
        ring(response, 2.5);
    }
}

fn ring(control: &Response, width: f32) {
    let stroke = (width, control.ctx.global_style().visuals.hyperlink_color);
    control.ctx.layer_painter(control.layer_id).rect_stroke(
        control.interact_rect,
        5,
        stroke,
        StrokeKind::Inside,
    );
}

/// Adds a control that stands for `command`, and leaves it to the caller to send the command.
pub(super) fn command_control(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    command: Command,
    button: Button<'_>,
) -> Response {
    let disabled_reason = editor.disabled_reason(command);
    let response = ui.add_enabled(disabled_reason.is_none(), button);
    point_out(&response, editor, command);
    explain(response, [command.label(), command.help()], disabled_reason, || {
        shortcut_text(ui.ctx(), editor, command)
    })
}

/// Adds a button that sends `command`, and that looks pressed while the command is on.
pub(super) fn command_button(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    command: Command,
    button: Button<'_>,
) -> Response {
    let response = command_control(ui, editor, command, button.selected(editor.is_on(command) == Some(true)));
    if response.clicked() {
        editor.send(command);
    }
    response
}

pub(super) fn flat_icon<'a>(picture: Icon) -> Button<'a> {
    Button::new(icon(picture)).frame_when_inactive(false).min_size(vec2(24.0, 22.0))
}

pub(super) fn command_icon(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    command: Command,
    picture: Icon,
) -> Response {
    let is_on = editor.is_on(command) == Some(true);
    command_button(ui, editor, command, flat_icon(picture).frame_when_inactive(is_on))
}

pub(super) fn icon_button(ui: &mut Ui, picture: Icon, name: &str) -> Response {
    ui.add(flat_icon(picture)).accessible_name(name).on_hover_text(name)
}

/// Adds a drop-down list, and returns whether the user chose something.
pub(super) fn choice<T: PartialEq, Label: Into<WidgetText> + Clone>(
    ui: &mut Ui,
    [name, help]: [&str; 2],
    value: &mut T,
    choices: impl IntoIterator<Item = (T, Label)>,
) -> bool {
    let choices: Vec<_> = choices.into_iter().collect();
    let current = choices.iter().find(|(choice, _)| choice == value).or(choices.first());
    let list = ComboBox::from_id_salt(name)
        .selected_text(current.map_or_else(WidgetText::default, |(_, label)| label.clone().into()));
    let mut chosen = false;
    let shown = list.truncate().show_ui(ui, |ui| {
        for (choice, label) in choices {
            chosen |= ui.selectable_value(value, choice, label.into()).clicked();
        }
    });
    explain(shown.response, [name, help], None, String::new);
    chosen
}

/// Adds a field for a seed, and returns the seed if the user typed a new one. A drag value would round a seed above
/// 2⁵³.
pub(super) fn seed_field(ui: &mut Ui, seed: u64) -> Option<u64> {
    let id = ui.scope_id().with("seed");
    let typed =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| seed.to_string());
    let colour = text.trim().parse::<u64>().is_err().then_some(Colours::of(ui).danger);
    let response = ui.add(
        TextEdit::singleline(&mut text)
            .id(id)
            .desired_width(ui.spacing().text_edit_width.min(64.0))
            .text_color_opt(colour),
    );
    let response = response.accessible_name("Seed").on_hover_text(
        "The number that decides every random choice. The same seed always gives the same result",
    );
    let new = text.trim().parse().ok().filter(|_| response.changed());
    ui.data_mut(|data| data.insert_temp(id, text));
    new
}

/// Makes a check mark, which takes its room even when it is off, so that labels line up.
pub(super) fn tick(is_on: bool) -> RichText {
    if is_on { icon(Icon::Check) } else { icon(Icon::Check).color(egui::Color32::TRANSPARENT) }
}

pub(super) fn menu_item(ui: &mut Ui, editor: EditorContext<'_>, command: Command) {
    let history = editor.tab().document.history();
    let step = if command == Command::Undo {
        history.next_undo()
    } else if command == Command::Redo {
        history.next_redo()
    } else {
        None
    };
    let label = command.label();
    let text = step.map_or_else(|| label.to_owned(), |step| format!("{label}: {step}"));
    let button = Button::new((tick(editor.is_on(command) == Some(true)), text));
    if command_control(ui, editor, command, button.shortcut_text(shortcut_text(ui.ctx(), editor, command)))
        .clicked()
    {
        editor.send(command);
        // A menu closes by itself only after a click of the pointer, and not after Enter.
        ui.close();
    }
}

/// Adds a menu item for each command that is `wanted`.
pub(super) fn command_list(ui: &mut Ui, editor: EditorContext<'_>, wanted: fn(Command) -> bool) {
    for item in Command::menu_items().filter(|item| wanted(item.command)) {
        menu_item(ui, editor, item.command);
    }
}

pub(super) fn player_choices(map: &Map) -> impl Iterator<Item = (PlayerId, String)> {
    [(PlayerId::NONE, "Nobody".into())]
        .into_iter()
        .chain(map.metadata().players.iter().map(|player| (player.id.clone(), player.title())))
}

/// Writes a whole number as it is, and any other with two decimals.
pub(super) fn format_figure(value: f64) -> String {
    if value.fract() == 0.0 { value.to_string() } else { format!("{value:.2}") }
}

/// Adds a line with a name at the left, and its value at the right.
pub(super) fn term(ui: &mut Ui, name: RichText, value: RichText) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(value);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                explained(ui, Label::new(name).truncate())
            });
        });
    });
}

/// Rings the control that has the keyboard, whatever its own look. A text field has its caret.
pub(super) fn show_focus(context: &Context) {
    let focused = context.memory(|memory| memory.focused()).filter(|_| !context.text_edit_focused());
    if let Some(response) = focused.and_then(|id| context.read_response(id)) {
        ring(&response, 1.5);
    }
}
