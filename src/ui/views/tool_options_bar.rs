//! The strip above the map: what the tool holds, and its settings.

use std::ops::RangeInclusive;

use egui::containers::menu::MenuButton;
use egui::{
    Align, Button, DragValue, Image, Layout, Popup, PopupCloseBehavior, RectAlign, RichText, ScrollArea, Ui,
    Vec2,
};
use lucide_icons::Icon;

use crate::editor::{Command, Editor, Filter, Ink, MAX_RADIUS, OptionsForm, ToolContext, Turning, palette};
use crate::grid::Symmetry;
use crate::map::{LayerIndex, Map, Plane};
use crate::ui::render::ArtCache;
use crate::ui::widgets::{choice, command_icon, command_list, heading, icon};

/// Symmetry and the filter change what every stroke does, so they are never scrolled out of sight.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
    let (map, layer, tool) = (editor.tab().document.map().clone(), editor.tab().layer(), editor.tools.tool());
    let has_words = ui.available_width() > 680.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if tool.info().changes_hexes() {
            filter(ui, &mut editor.tools.settings.filter, &map, layer, has_words);
        }
        if tool.info().uses_symmetry {
            symmetry(ui, editor, has_words);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| of_tool(ui, editor, art));
    });
}

fn switch<'a>(is_on: bool, picture: Icon, words: Option<String>) -> Button<'a> {
    words.map_or_else(
        || Button::selectable(is_on, icon(picture)),
        |words| Button::selectable(is_on, (icon(picture), words)),
    )
}

fn of_tool(ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
    let height = ui.available_height();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.set_min_height(height);
        ui.spacing_mut().combo_width = 60.0;
        let (map, layer, tool) =
            (editor.tab().document.map().clone(), editor.tab().layer(), editor.tools.tool());
        let ink = editor.tools.ink(&map, layer);
        if tool.info().uses_ink() {
            ui.add(
                Image::new((art.ink_swatch(ui.ctx(), &map, layer, &ink, 24.0), Vec2::splat(24.0)))
                    .alt_text("The ink"),
            );
        }
        ui.label(
            RichText::new(if tool.info().uses_ink() {
                ink.name(&map)
            } else {
                Command::Tool(tool).label().into()
            })
            .strong(),
        );
        let tools = &mut editor.tools;
        let mut form = Form(ui);
        tools.options.of_mut(tool).options(
            &mut form,
            &mut tools.settings,
            ToolContext { map: &map, layer, ink: &ink },
        );
        if tools.behaviour().has_radius(&ink) {
            let help = "Hexes around the one under the pointer. [ and ] change it";
            form.number("Radius", help, &mut tools.settings.radius, 0..=MAX_RADIUS);
        }
        if let Ink::Object(class, _) = ink
            && tool.info().uses_ink()
        {
            tools.settings.placement_options(&mut form, class, &map, layer);
        }
        if tool.info().is_random {
            command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
        }
        if tool.info().pastes || tool.info().selects() {
            turning(ui, editor);
        }
    });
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

fn turning(ui: &mut Ui, editor: &mut Editor) {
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

fn symmetry(ui: &mut Ui, editor: &mut Editor, has_words: bool) {
    let current = editor.tools.settings.symmetry;
    let text = if current == Symmetry::Off { "Symmetry" } else { Command::Symmetry(current).label() };
    let button = switch(
        current != Symmetry::Off,
        Icon::SquareCenterlineDashedHorizontal,
        has_words.then(|| text.into()),
    );
    let (response, _) = MenuButton::from_button(button).ui(ui, |ui| {
        command_list(ui, editor, |it| matches!(it, Command::Symmetry(_) | Command::CentreSymmetry))
    });
    response
        .accessible_name("Choose a symmetry")
        .on_hover_text("Every tool draws each copy, for the player whose start lies there");
}

fn filter(ui: &mut Ui, filter: &mut Option<Filter>, map: &Map, layer: LayerIndex, has_words: bool) {
    let words = Filter::mode;
    let text = filter.as_ref().map_or("Filter".into(), |it| it.describe(map));
    let response = ui.add(switch(filter.is_some(), Icon::Funnel, has_words.then_some(text)));
    // By its right end, which stays put as the button's words change.
    let menu = Popup::menu(&response)
        .align(RectAlign::BOTTOM_END)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        let mut mode = filter.as_ref().map(|filter| filter.only_on);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut mode, None, "Anywhere").on_hover_text("Switch the filter off");
            [true, false].into_iter().for_each(|only_on| {
                _ = ui
                    .selectable_value(&mut mode, Some(only_on), words(only_on))
                    .on_hover_text("Then choose what, below")
            });
        });
        let bare = || Ink::Value(Plane::Terrain, map.layer(layer).kind.terrain.clone());
        *filter =
            mode.map(|only_on| Filter { only_on, ink: filter.take().map_or_else(bare, |filter| filter.ink) });
        ui.separator();
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for shelf in palette(map, layer) {
                heading(ui, shelf.title);
                for ink in shelf.inks {
                    if ui
                        .selectable_label(filter.as_ref().is_some_and(|it| it.ink == ink), ink.name(map))
                        .clicked()
                    {
                        *filter = Some(Filter { only_on: mode.unwrap_or(true), ink });
                        ui.close();
                    }
                }
            }
        });
    });
    response.accessible_name("Choose a filter").on_hover_text("Keep the tools to some hexes, or off them");
}
