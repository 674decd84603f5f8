//! The bar above the map: the tool's ink, its options, the symmetry and the filter.

use std::ops::RangeInclusive;

use egui::containers::menu::MenuButton;
use egui::{
    Align, Button, DragValue, Image, Layout, Popup, PopupCloseBehavior, RectAlign, RichText, ScrollArea, Ui,
    Vec2,
};
use lucide_icons::Icon;

use crate::editor::{
    Command, EditorContext, Filter, Ink, MAX_RADIUS, OptionsForm, Settings, Tool, ToolContext, ToolOptions,
    ToolRequest, Turning, palette,
};
use crate::grid::Symmetry;
use crate::map::{LayerIndex, Map, Plane};
use crate::ui::render::ArtCache;
use crate::ui::widgets::{choice, command_icon, command_list, heading, icon};

/// The controls edit copies of the settings and the options, which are sent if they have changed.
pub(in crate::ui::views) fn show(ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
    let tools = &editor.tools;
    let info = tools.tool().info();
    let mut settings = tools.settings.clone();
    let mut options = tools.options.clone();
    let has_labels = ui.available_width() > 680.0;
    // Symmetry and the filter change what every stroke does, so they are never scrolled out of sight.
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if info.changes_hexes() {
            filter_menu(
                ui,
                &mut settings.filter,
                editor.tab().document.map(),
                editor.tab().layer(),
                has_labels,
            );
        }
        if info.uses_symmetry {
            symmetry_menu(ui, editor, has_labels);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let height = ui.available_height();
            ScrollArea::horizontal().show(ui, |ui| {
                ui.set_min_height(height);
                tool_controls(ui, editor, art, &mut settings, &mut options);
            });
        });
    });
    // The copies go first, so that they do not undo a command of this bar, such as the one for a new seed.
    if settings != tools.settings {
        editor.send_first(ToolRequest::SetSettings(Box::new(settings)));
    }
    if options != tools.options {
        editor.send_first(ToolRequest::SetOptions(Box::new(options)));
    }
}

fn toggle_button<'a>(is_on: bool, picture: Icon, label: Option<String>) -> Button<'a> {
    match label {
        Some(label) => Button::selectable(is_on, (icon(picture), label)),
        None => Button::selectable(is_on, icon(picture)),
    }
}

/// Adds the ink and the controls that belong to the current tool.
fn tool_controls(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    settings: &mut Settings,
    options: &mut ToolOptions,
) {
    ui.spacing_mut().combo_width = 60.0;
    let map = editor.tab().document.map();
    let layer = editor.tab().layer();
    let tool = editor.tools.tool();
    let info = tool.info();
    let ink = editor.tools.ink(map, layer);
    if info.uses_ink() {
        let swatch = art.ink_swatch(ui.ctx(), map, layer, &ink, 24.0);
        ui.add(Image::new((swatch, Vec2::splat(24.0))).alt_text("The ink"));
    }
    let title = if info.uses_ink() { ink.name(map) } else { Command::Tool(tool).label().into() };
    ui.label(RichText::new(title).strong());
    if info.uses_ink() {
        super::plane_value_control::show(ui, editor, &ink);
    }
    let mut form = Form(ui);
    options.of_mut(tool).options(&mut form, settings, ToolContext { map, layer, ink: &ink });
    if options.of(tool).has_radius(&ink) {
        let help = "How many rings of hexes round the pointer the tool covers. 0 is a single hex. The [ and ] keys change it";
        form.number("Radius", help, &mut settings.radius, 0..=MAX_RADIUS);
    }
    if let Ink::Object(class, _) = ink
        && info.uses_ink()
    {
        settings.placement_options(&mut form, class, map, layer);
    }
    if info.is_random {
        command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
    }
    if info.pastes || info.selects() || tool == Tool::Objects {
        turn_buttons(ui, editor);
    }
}

/// Draws the options that a tool lists.
struct Form<'a>(&'a mut Ui);

impl Form<'_> {
    fn drag_value(&mut self, label: &str, help: &str, value: DragValue<'_>) {
        let label = self.0.weak(label);
        self.0.add(value).labelled_by(label.id).on_hover_text(help);
    }
}

impl OptionsForm for Form<'_> {
    fn checkbox(&mut self, label: &str, help: &str, value: &mut bool) {
        self.0.checkbox(value, label).on_hover_text(help);
    }

    fn number(&mut self, label: &str, help: &str, value: &mut u32, range: RangeInclusive<u32>) {
        self.drag_value(label, help, DragValue::new(value).range(range).speed(0.1));
    }

    fn percentage(&mut self, label: &str, help: &str, share: &mut f32, range: RangeInclusive<u32>) {
        let before = (*share * 100.0).round() as u32;
        let mut percent = before;
        self.drag_value(label, help, DragValue::new(&mut percent).range(range).suffix("%"));
        if percent != before {
            *share = percent as f32 / 100.0;
        }
    }

    fn list(
        &mut self,
        label: &str,
        help: &str,
        mut current: Option<usize>,
        entries: &[&str],
    ) -> Option<usize> {
        let entries = entries.iter().enumerate().map(|(index, entry)| (Some(index), *entry));
        if choice(self.0, [label, help], &mut current, entries) { current } else { None }
    }
}

fn turn_buttons(ui: &mut Ui, editor: EditorContext<'_>) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for (turning, picture) in [
        (Turning::Anticlockwise, Icon::RotateCcw),
        (Turning::Clockwise, Icon::RotateCw),
        (Turning::LeftToRight, Icon::FlipVertical2),
        (Turning::TopToBottom, Icon::FlipHorizontal2),
    ] {
        command_icon(ui, editor, Command::Turn(turning), picture);
    }
    ui.spacing_mut().item_spacing.x = spacing;
}

fn symmetry_menu(ui: &mut Ui, editor: EditorContext<'_>, has_labels: bool) {
    let current = editor.tools.settings.symmetry;
    let text = if current == Symmetry::Off { "Symmetry" } else { Command::Symmetry(current).label() };
    let button = toggle_button(
        current != Symmetry::Off,
        Icon::SquareCenterlineDashedHorizontal,
        has_labels.then(|| text.into()),
    );
    let (response, _) = MenuButton::from_button(button).ui(ui, |ui| {
        command_list(ui, editor, |command| matches!(command, Command::Symmetry(_) | Command::CentreSymmetry));
    });
    response
        .accessible_name("Choose a symmetry")
        .on_hover_text("Mirror or rotate everything that you draw. Each copy belongs to the player whose start is in that part of the map");
}

fn filter_menu(ui: &mut Ui, filter: &mut Option<Filter>, map: &Map, layer: LayerIndex, has_labels: bool) {
    let text = filter.as_ref().map_or("Filter".into(), |filter| filter.describe(map));
    let response = ui.add(toggle_button(filter.is_some(), Icon::Funnel, has_labels.then_some(text)));
    // The menu hangs from the button's right end, which stays put as the label changes.
    let menu = Popup::menu(&response)
        .align(RectAlign::BOTTOM_END)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        let mut mode = filter.as_ref().map(|filter| filter.only_on);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut mode, None, "Anywhere")
                .on_hover_text("Switch the filter off, so that the tools work on every hex");
            for only_on in [true, false] {
                ui.selectable_value(&mut mode, Some(only_on), Filter::mode(only_on))
                    .on_hover_text("Then choose from the list below what the filter looks for");
            }
        });
        let default_ink = || Ink::Value(Plane::Terrain, map.layer(layer).kind.terrain.clone());
        *filter = mode.map(|only_on| Filter {
            only_on,
            ink: filter.take().map_or_else(default_ink, |filter| filter.ink),
        });
        ui.separator();
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for section in palette(map, layer) {
                heading(ui, section.title);
                for ink in section.inks {
                    if ui
                        .selectable_label(
                            filter.as_ref().is_some_and(|filter| filter.ink == ink),
                            ink.name(map),
                        )
                        .clicked()
                    {
                        *filter = Some(Filter { only_on: mode.unwrap_or(true), ink });
                        ui.close();
                    }
                }
            }
        });
    });
    response
        .accessible_name("Choose a filter")
        .on_hover_text("Make the tools work only on hexes that have something, or skip those hexes");
}
