//! The options of an exported picture, which stand beside its preview.

use clap::ValueEnum;
use egui::{Button, DragValue, Grid, ScrollArea, TextEdit, Ui};

use crate::editor::{EditorContext, ImportExportSetup, Tab};
use crate::exchange::picture::{Arrangement, MAX_SIDE, Omission, Poster};
use crate::grid::{Coord, Point};
use crate::ui::overlay_choice::overlay_choice;
use crate::ui::widgets::{button, heading, offer};

const DEFAULT_PICTURE_WIDTH: u32 = 2048;
const FIELD_WIDTH: f32 = 200.0;

pub(super) fn picture_options(ui: &mut Ui, editor: EditorContext<'_>, poster: &mut Poster) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ScrollArea::vertical().max_height(ui.available_height()).auto_shrink(false).show(ui, |ui| {
        for (arrangement, label) in [
            (Arrangement::Layer, "This layer"),
            (Arrangement::Sheet, "All layers, side by side"),
            (Arrangement::Stack, "All layers, as a stack"),
        ] {
            ui.radio_value(&mut poster.arrangement, arrangement, label)
                .on_hover_text("Which layers are drawn, and how");
        }
        poster.layers = ImportExportSetup::layers_for(poster.arrangement, editor.tab().pictured_layer());
        section(ui, "Crop to");
        crop(ui, editor.tab(), &mut poster.crop);
        section(ui, "On the map");
        contents(ui, editor, poster);
        section(ui, "The page");
        page(ui, editor.tab(), poster);
    });
}

/// The picture shows what the 3D view does, so only its contents and its size are chosen here.
pub(super) fn picture_options_3d(ui: &mut Ui, editor: EditorContext<'_>, poster: &mut Poster) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().combo_width = FIELD_WIDTH;
    ui.weak("The picture shows the 3D view as it is now. For a flat picture, switch the 3D view off first.");
    section(ui, "On the map");
    contents(ui, editor, poster);
    section(ui, "The picture");
    Grid::new("page").spacing([8.0, 4.0]).show(ui, |ui| {
        title(ui, editor.tab(), poster);
        let height = &mut poster.in_3d.get_or_insert_default().height;
        for (name, side, first) in [("Width", &mut poster.width, 1920), ("Height", height, 1080)] {
            ui.label(name);
            let field = DragValue::new(side.get_or_insert(first)).range(64..=MAX_SIDE).suffix(" px").speed(8);
            offer(ui, field, [&format!("{name} in pixels"), "The size of the picture"], None);
            ui.end_row();
        }
    });
}

fn title(ui: &mut Ui, tab: &Tab, poster: &mut Poster) {
    let name = &tab.document.map().metadata().name;
    let field = ["Text of the title", "What is written above the map", "The map’s title"];
    optional_text(ui, &mut poster.title, name, ["Title", "Write a title above the map"], field);
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    heading(ui, title);
    ui.add_space(2.0);
}

/// The block of hexes whose centres are in view. On a wrapping map it stops at the seam.
fn block_in_view(tab: &Tab) -> [Coord; 2] {
    let grid = tab.document.map().grid();
    let [low, high] = grid.bounds();
    let shift = grid.nearest_point(tab.camera.centre, (low + high) / 2.0) - tab.camera.centre;
    let [first, last] = tab.camera.corners().map(|corner| (corner + shift) / grid.layout().spacing());
    let end = Point::new(grid.width() as f32, grid.height() as f32) - 1.0;
    [first.ceil(), last.floor()]
        .map(|place| place.clamp(Point::ZERO, end))
        .map(|place| Coord::new(place.x as u32, place.y as u32))
}

fn crop(ui: &mut Ui, tab: &Tab, crop: &mut Option<[Coord; 2]>) {
    let grid = tab.document.map().grid();
    let whole = [Coord::default(), Coord::new(grid.width() - 1, grid.height() - 1)];
    let mut corners = crop.unwrap_or(whole);
    ui.horizontal(|ui| {
        if button(ui, "The whole map", "Do not crop the picture") {
            corners = whole;
        }
        if button(ui, "The view", "Crop the picture to the part of the map that is in view") {
            corners = block_in_view(tab);
        }
        let selection = tab.document.selection();
        let words = ["The selection", "Crop the picture to the rectangle round the selected hexes"];
        if offer(ui, Button::new(words[0]), words, selection.is_empty().then_some("No hexes are selected"))
            .clicked()
        {
            corners = selection.bounds().unwrap_or(whole);
        }
    });
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        for (corner, (label, which)) in corners.iter_mut().zip([("From", "First"), ("to", "Last")]) {
            ui.label(label);
            let help = "The column or row of a corner of the area to draw";
            let column = DragValue::new(&mut corner.column).range(0..=whole[1].column).speed(0.2);
            offer(ui, column, [&format!("{which} column"), help], None);
            let row = DragValue::new(&mut corner.row).range(0..=whole[1].row).speed(0.2);
            offer(ui, row, [&format!("{which} row"), help], None);
        }
    });
    *crop = (corners != whole).then_some(corners);
}

fn contents(ui: &mut Ui, editor: EditorContext<'_>, poster: &mut Poster) {
    Grid::new("contents").spacing([18.0, 4.0]).show(ui, |ui| {
        ui.checkbox(&mut poster.labels, "Labels").on_hover_text("Write the labels and the cities’ names");
        ui.add_enabled(poster.in_3d.is_none(), egui::Checkbox::new(&mut poster.regions, "Regions"))
            .on_disabled_hover_text("Regions can be outlined only in a flat picture")
            .on_hover_text("Outline each region in its colour, with its name");
        for (index, kind) in Omission::value_variants().iter().enumerate() {
            let [name, help] = kind.words();
            let mut is_drawn = !poster.omitted.contains(kind);
            ui.checkbox(&mut is_drawn, name).on_hover_text(help);
            if is_drawn {
                poster.omitted.remove(kind);
            } else {
                poster.omitted.insert(*kind);
            }
            if index % 3 == 0 {
                ui.end_row();
            }
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().combo_width = 150.0;
        ui.checkbox(&mut poster.even_light, "Even light")
            .on_hover_text("Light every hex alike, with no darkness or shading");
        ui.label("Overlay");
        let words =
            ["Overlay of the picture", "An overlay colours the map by a value, such as each hex’s owner"];
        if let Some(chosen) =
            overlay_choice(ui, words, editor.tab().document.map(), (poster.overlay, poster.plane.clone()))
        {
            (poster.overlay, poster.plane) = chosen;
        }
    });
}

/// Adds a row with a checkbox, and beside it a field for the text that it switches on. The text starts as `first`.
fn optional_text(
    ui: &mut Ui,
    text: &mut Option<String>,
    first: &str,
    [label, help]: [&str; 2],
    field: [&str; 3],
) {
    const MAX_LETTERS: usize = 120;
    let mut is_on = text.is_some();
    ui.checkbox(&mut is_on, label).on_hover_text(help);
    let mut typed = text.take().unwrap_or_else(|| first.into());
    let [name, help, hint] = field;
    let edit = TextEdit::singleline(&mut typed).hint_text(hint).char_limit(MAX_LETTERS);
    let edit = edit.min_size(egui::vec2(FIELD_WIDTH, 0.0)).desired_width(FIELD_WIDTH);
    offer(ui, edit, [name, help], (!is_on).then_some("Tick the box beside it first"));
    *text = is_on.then_some(typed);
    ui.end_row();
}

fn page(ui: &mut Ui, tab: &Tab, poster: &mut Poster) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut poster.frame, "Frame").on_hover_text("Draw on parchment, within a frame");
        ui.checkbox(&mut poster.legend, "Legend")
            .on_hover_text("Add a legend of the terrains and the players");
        ui.checkbox(&mut poster.coordinates, "Coordinates").on_hover_text("Number the columns and rows");
    });
    Grid::new("page").spacing([8.0, 4.0]).show(ui, |ui| {
        title(ui, tab, poster);
        let field = [
            "Width of a hex",
            "The width of a hex as a number and a unit, such as 10 km. If this is empty, the scale counts hexes",
            "One hex, such as 10 km",
        ];
        optional_text(ui, &mut poster.scale, "", ["Scale", "Add a scale bar and a compass"], field);
        let mut has_width = poster.width.is_some();
        ui.checkbox(&mut has_width, "Width").on_hover_text("Choose the picture’s width yourself");
        let mut width = poster.width.unwrap_or(DEFAULT_PICTURE_WIDTH);
        if has_width {
            let field = DragValue::new(&mut width).range(256..=MAX_SIDE).suffix(" px").speed(8);
            offer(ui, field, ["Width in pixels", "The width of the picture. The height is set in proportion"], None);
        } else if let Some((_, preview)) = tab.import_export.setup_preview.value() {
            ui.weak(preview.note.as_deref().unwrap_or_default());
        }
        poster.width = has_width.then_some(width);
    });
}
