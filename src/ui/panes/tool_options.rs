//! The strip above the map: what the tool holds, and its settings.

use std::ops::RangeInclusive;

use egui::containers::menu::MenuButton;
use egui::{
    Align, Button, DragValue, Image, Layout, Popup, PopupCloseBehavior, RectAlign, RichText, ScrollArea, Ui,
    Vec2,
};
use lucide_icons::Icon;

use crate::editor::{
    Command, Editor, EraseTarget, Filter, Ink, MAX_RADIUS, Settings, ShapeKind, Tool, Turning, palette,
};
use crate::grid::Symmetry;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::rules::Job;
use crate::ui::canvas::Studio;
use crate::ui::widgets::{choice, command_icon, command_list, heading, icon, player_choices};

/// Symmetry and the filter change what every stroke does, so they are never scrolled out of sight.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, studio: &mut Studio) {
    let (map, layer, tool) = (editor.tab().document.map().clone(), editor.tab().layer(), editor.tools.tool());
    let has_words = ui.available_width() > 680.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if tool.paints() {
            filter(ui, &mut editor.tools.settings.filter, &map, layer, has_words);
        }
        if !matches!(tool, Tool::Picker | Tool::Section) {
            symmetry(ui, editor, has_words);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| of_tool(ui, editor, studio));
    });
}

fn switch<'a>(is_on: bool, picture: Icon, words: Option<String>) -> Button<'a> {
    words.map_or_else(
        || Button::selectable(is_on, icon(picture)),
        |words| Button::selectable(is_on, (icon(picture), words)),
    )
}

fn of_tool(ui: &mut Ui, editor: &mut Editor, studio: &mut Studio) {
    let height = ui.available_height();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.set_min_height(height);
        ui.spacing_mut().combo_width = 60.0;
        let (map, layer, tool) =
            (editor.tab().document.map().clone(), editor.tab().layer(), editor.tools.tool());
        let ink = editor.tools.ink(&map, layer);
        if tool.is_inked() {
            ui.add(
                Image::new((studio.ink(ui.ctx(), &map, layer, &ink, 24.0), Vec2::splat(24.0)))
                    .alt_text("The ink"),
            );
        }
        ui.label(
            RichText::new(if tool.is_inked() {
                ink.name(&map)
            } else {
                Command::Tool(tool).listing().label.into()
            })
            .strong(),
        );
        let has_radius = editor.tools.has_radius(&map, layer);
        let settings = &mut editor.tools.settings;
        own_settings(ui, settings, tool, &map, layer);
        if has_radius {
            number(
                ui,
                ["Radius", "Hexes around the one under the pointer. [ and ] change it"],
                DragValue::new(&mut settings.radius).range(0..=MAX_RADIUS).speed(0.1),
            );
        }
        if let (Ink::Object(class, _), true) = (&ink, tool.is_inked()) {
            placing(ui, settings, *class, &map, layer);
        }
        if tool.is_random() {
            command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
        }
        if tool == Tool::Stamp || tool.selects() {
            turning(ui, editor);
        }
    });
}

fn number(ui: &mut Ui, [name, help]: [&str; 2], value: DragValue<'_>) {
    let label = ui.weak(name);
    ui.add(value).labelled_by(label.id).on_hover_text(help);
}

fn percentage(ui: &mut Ui, words: [&str; 2], share: &mut f32, range: RangeInclusive<u32>) {
    let before = (*share * 100.0).round() as u32;
    let mut percent = before;
    number(ui, words, DragValue::new(&mut percent).range(range).suffix("%"));
    if percent != before {
        *share = percent as f32 / 100.0;
    }
}

fn own_settings(ui: &mut Ui, settings: &mut Settings, tool: Tool, map: &Map, layer: LayerIndex) {
    match tool {
        Tool::Eraser => {
            _ = choice(ui, ["What is erased", "All else stays"], &mut settings.erases, EraseTarget::CHOICES)
        }
        Tool::Scatter => {
            percentage(ui, ["Density", "The share of hexes that is painted"], &mut settings.density, 1..=100)
        }
        Tool::Shape => {
            let figures = [
                (ShapeKind::Hexagon, "Hexagon"),
                (ShapeKind::Ring, "Ring"),
                (ShapeKind::Rectangle, "Rectangle"),
            ];
            choice(
                ui,
                ["Which shape", "A hexagon or a ring grows from its centre"],
                &mut settings.figure,
                figures,
            );
        }
        Tool::Fill => {
            _ = ui
                .checkbox(&mut settings.replaces_all, "Replace all")
                .on_hover_text("Alike hexes everywhere, joined or not")
        }
        Tool::Transform => {
            let jobs = [
                (Job::Other, "By transforming"),
                (Job::Irrigation, "By irrigating"),
                (Job::Mining, "By mining"),
            ];
            choice(ui, ["Which job", "The column of the terrain table to follow"], &mut settings.job, jobs);
        }
        Tool::Network => {
            number(
                ui,
                ["Chambers", "How many to dig"],
                DragValue::new(&mut settings.network.size).range(1..=60).speed(0.1),
            );
            percentage(
                ui,
                ["Branching", "How often a passage forks"],
                &mut settings.network.branching,
                0..=100,
            );
        }
        Tool::Path => {
            percentage(
                ui,
                ["Winding", "How far it strays from the straight line"],
                &mut settings.winding,
                0..=100,
            );
            if map.layer(layer).is_underground() {
                ui.checkbox(&mut settings.bridges, "Bridges")
                    .on_hover_text("Wherever a river and a way cross");
            }
        }
        Tool::Shaft => {
            let (layers, mut kind) = (settings.shaft_layers(map, layer), settings.shaft_kind(map));
            let kinds = map.rules().placeable_connections();
            if choice(
                ui,
                ["Kind of shaft", "The connection to build"],
                &mut kind,
                kinds.map(|kind| (kind.id.clone(), kind.name.as_str())),
            ) {
                settings.shaft_kind = kind;
            }
            let mut end = map.layer(*layers.end()).id().clone();
            let ends = map.layers()[layers.start().below().get()..]
                .iter()
                .map(|it| (it.id().clone(), format!("Down to {}", it.kind.name)));
            if choice(ui, ["Where it ends", "The lowest layer that it reaches"], &mut end, ends) {
                settings.shaft_end = end;
            }
            hollowing(ui, settings);
        }
        Tool::Stamp if !map.metadata().players.is_empty() => {
            let players =
                map.metadata().players.iter().map(|it| (Some(it.id.clone()), format!("For {}", it.title())));
            choice(
                ui,
                ["Who gets the stamp", "The owner of all in it that has one"],
                &mut settings.stamp_owner,
                [(None, "Owners as copied".into())].into_iter().chain(players),
            );
        }
        tool if tool.selects() => {
            ui.checkbox(&mut settings.through_all, "All layers")
                .on_hover_text("Copy, move and clear whole columns");
        }
        _ => {}
    }
    if tool == Tool::Stamp || tool.selects() {
        ui.checkbox(&mut settings.rock_is_transparent, "Transparent rock")
            .on_hover_text("Its rock does not fill the caves that it lands on");
    }
}

fn hollowing(ui: &mut Ui, settings: &mut Settings) {
    ui.checkbox(&mut settings.placing.hollows_ends, "Hollow its ends")
        .on_hover_text("An end in solid rock is dug out");
}

fn placing(ui: &mut Ui, settings: &mut Settings, class: Class, map: &Map, layer: LayerIndex) {
    if class == Class::Connection {
        if let Some(above) = layer.above().filter(|_| map.has_layer(layer.below())) {
            let name = |layer: LayerIndex| &map.layer(layer).kind.name;
            let ways = [
                (false, format!("Down to {}", name(layer.below()))),
                (true, format!("Up to {}", name(above))),
            ];
            choice(ui, ["Where it leads", "The layer at its other end"], &mut settings.placing.upwards, ways);
        }
        return hollowing(ui, settings);
    }
    if class != Class::Label && !map.metadata().players.is_empty() {
        let usual =
            (None, if class == Class::Start { "The first player" } else { "The nearest start’s" }.into());
        let owners = [usual].into_iter().chain(player_choices(map).map(|(id, name)| (Some(id), name)));
        choice(ui, ["Owner", "The player that it will belong to"], &mut settings.placing.owner, owners);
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
    let text = if current == Symmetry::Off { "Symmetry" } else { Command::Symmetry(current).listing().label };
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
    let text = filter.as_ref().map_or("Filter".into(), |it| it.words(map));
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
