//! Setting up a picture, a height map or the meanings of tiles, beside a preview of what it gives.

use egui::{
    Align, ColorImage, DragValue, Grid, Image, Label, Layout, Rect, RichText, ScrollArea, Sense, Slider,
    TextureHandle, Ui, Vec2, vec2,
};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::Answer;
use super::buttons::{buttons, cancel_button, default_button};
use crate::editor::{Command, Editor, ImportExportSetup, Shared};
use crate::exchange::picture::{Arrangement, MAX_SIDE, Poster, Relief, ReliefKind};
use crate::exchange::{ForeignTiles, Mapping, TileMeaning};
use crate::id::Id;
use crate::text::counted;
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, choice, offer};

const PREVIEW: Vec2 = vec2(480.0, 400.0);
const ROW_HEIGHT: f32 = 42.0;

#[derive(Default)]
pub(super) struct Easel {
    preview: Option<(Shared<Pixmap>, TextureHandle)>,
    /// By their places among a stranger's.
    tiles: FxHashMap<usize, TextureHandle>,
}

fn picture(ui: &mut Ui, editor: &Editor, poster: &mut Poster) {
    for (arrangement, name) in [
        (Arrangement::Layer, "This layer"),
        (Arrangement::Sheet, "All layers, side by side"),
        (Arrangement::Stack, "All layers, as a stack"),
    ] {
        ui.radio_value(&mut poster.arrangement, arrangement, name)
            .on_hover_text("Which layers are drawn, and how");
    }
    poster.layers = ImportExportSetup::layers_for(poster.arrangement, editor.tab().layer_id());
    ui.separator();
    ui.checkbox(&mut poster.labels, "Labels and cities’ names").on_hover_text("Write them on the map");
    ui.checkbox(&mut poster.coordinates, "Coordinates").on_hover_text("Number the columns and rows");
    ui.checkbox(&mut poster.legend, "Legend").on_hover_text("Name all that is drawn");
    ui.separator();
    ui.spacing_mut().combo_width = 170.0;
    Grid::new("picture").show(ui, |ui| {
        ui.label("Overlay");
        choice(
            ui,
            ["Overlay of the picture", "Colours to lay over the map"],
            &mut poster.overlay,
            Command::overlays(),
        );
        ui.end_row();
        let mut is_set = poster.width.is_some();
        ui.checkbox(&mut is_set, "Width").on_hover_text("Choose the picture’s width yourself");
        let mut width = poster.width.unwrap_or(2048);
        let field = DragValue::new(&mut width).range(256..=MAX_SIDE).suffix(" px").speed(8);
        offer(
            ui,
            field,
            ["Width in pixels", "The height follows"],
            (!is_set).then_some("Doline chooses one that shows each hex well"),
        );
        poster.width = is_set.then_some(width);
    });
}

fn relief(ui: &mut Ui, editor: &Editor, relief: &mut Relief) {
    for (kind, name) in [
        (ReliefKind::Heights, "Heights: dark is sea, bright is mountain"),
        (ReliefKind::Caves, "Caves: bright is hollow, dark is rock"),
    ] {
        if ui
            .radio(relief.kind == kind, name)
            .on_hover_text("What the picture’s brightness stands for")
            .clicked()
        {
            *relief = Relief::new(kind);
        }
    }
    ui.separator();
    let name = if relief.kind == ReliefKind::Caves { "Wall at" } else { "Coast at" };
    ui.add(Slider::new(&mut relief.level, 0.0..=1.0).text(name))
        .on_hover_text("The brightness that parts the two");
    ui.checkbox(&mut relief.is_inverted, "Take dark for bright")
        .on_hover_text("For a sketch in dark ink on white");
    ui.weak("The picture is stretched over the whole map. Where it is clear, the map stays as it is.");
    if let Some((.., Ok(sketched))) = editor.tab().exchanges.setup_preview.latest()
        && let Some(note) = &sketched.note
    {
        ui.separator();
        ui.colored_label(ui.visuals().warn_fg_color, format!("Note: {note}."));
    }
}

fn meaning_title(meaning: &str) -> String {
    if meaning == "none" {
        "Nothing".into()
    } else {
        Vec::from_iter(meaning.split(' ').map(|id| Id::new(id).title())).join(" + ")
    }
}

impl Easel {
    fn tile(&mut self, ui: &mut Ui, stranger: &ForeignTiles, place: usize, meaning: &mut String) {
        let (tile, side) = (&stranger.tiles[place], Vec2::splat(ROW_HEIGHT - 4.0));
        let (frame, _) = ui.allocate_exact_size(side, Sense::hover());
        ui.painter().rect_filled(frame, 4, Colours::of(ui).field);
        if let Some(picture) = &tile.picture {
            let pixels = || {
                ColorImage::from_rgba_unmultiplied(
                    [picture.width(), picture.height()].map(|side| side as usize),
                    picture,
                )
            };
            let texture = self
                .tiles
                .entry(place)
                .or_insert_with(|| ui.ctx().load_texture("", pixels(), egui::TextureOptions::NEAREST));
            let size = texture.resolution_vec2() * side.x / texture.resolution_vec2().max_elem();
            Image::new(&*texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(10.0);
            ui.spacing_mut().combo_width = 160.0;
            let (first, ids) = (
                [meaning.clone(), tile.guess.clone(), "none".into()],
                TileMeaning::ids(stranger.rules()).map(|(_, id)| id.to_string()),
            );
            let mut seen = std::collections::BTreeSet::new();
            let all = first
                .into_iter()
                .chain(ids)
                .filter(|it| seen.insert(it.clone()))
                .map(|it| (it.clone(), meaning_title(&it)));
            ui.allocate_ui(vec2(160.0, 22.0), |ui| {
                choice(ui, [&format!("Meaning of {}", tile.key), "What this tile becomes"], meaning, all)
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(3.0);
                ui.add(Label::new(&tile.key).truncate());
                ui.add(
                    Label::new(
                        RichText::new(format!("{}; {}", counted(tile.hexes, "hex", "hexes"), tile.reason))
                            .small()
                            .weak(),
                    )
                    .truncate(),
                );
            });
        });
    }

    /// The most used first.
    fn tiles(&mut self, ui: &mut Ui, stranger: &ForeignTiles, mapping: &mut Mapping) {
        let mut order: Vec<_> = (0..stranger.tiles.len()).collect();
        order.sort_by_key(|place| std::cmp::Reverse(stranger.tiles[*place].hexes));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, order.len(), |ui, rows| {
            for &place in &order[rows] {
                let meaning = mapping.tiles.entry(stranger.tiles[place].key.clone()).or_default();
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    self.tile(ui, stranger, place, meaning)
                });
            }
        });
    }

    fn preview(&mut self, ui: &mut Ui, editor: &Editor) {
        let (frame, _) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        ui.painter().rect_filled(frame, 6, Colours::of(ui).field);
        match editor.tab().exchanges.setup_preview.latest() {
            Some((.., Ok(sketched))) => {
                self.preview.take_if(|(shown, _)| *shown != sketched.picture);
                let picture = &sketched.picture.0;
                let load = || {
                    (
                        sketched.picture.clone(),
                        upload_picture(
                            ui.ctx(),
                            [picture.width(), picture.height()].map(|side| side as usize),
                            picture.data(),
                        ),
                    )
                };
                let (_, texture) = self.preview.get_or_insert_with(load);
                let size = texture.resolution_vec2()
                    * ((PREVIEW - Vec2::splat(12.0)) / texture.resolution_vec2()).min_elem();
                ui.painter().image(
                    texture.id(),
                    Rect::from_center_size(frame.center(), size),
                    WHOLE_PICTURE,
                    egui::Color32::WHITE,
                );
            }
            other => {
                let fault = other.and_then(|(.., result)| result.as_ref().err());
                ui.place(
                    frame.shrink(20.0),
                    Label::new(fault.map_or("Working…".into(), |error| error.cause.to_string())),
                );
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, sketch: &mut ImportExportSetup) -> Answer {
        let (title, verb, width) = match sketch {
            ImportExportSetup::Picture(..) => ("Export a picture", "Export…", 270.0),
            ImportExportSetup::Relief(..) => ("Import a picture", "Apply", 290.0),
            ImportExportSetup::Tiles(..) => ("What do its tiles mean?", "Apply", 440.0),
        };
        ui.set_width(width + PREVIEW.x + 12.0);
        ui.heading(title);
        if matches!(sketch, ImportExportSetup::Tiles(..))
            && editor.tab().document.history().next_undo().is_some()
        {
            ui.colored_label(ui.visuals().warn_fg_color, "Applying lays the map afresh from its tiles, without your edits since. Undo brings them back.");
        }
        let before = sketch.clone();
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(width, PREVIEW.y), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                match sketch {
                    ImportExportSetup::Picture(poster, _) => picture(ui, editor, poster),
                    ImportExportSetup::Relief(_, own, _) => relief(ui, editor, own),
                    ImportExportSetup::Tiles(stranger, mapping) => self.tiles(ui, &stranger.0, mapping),
                }
            });
            self.preview(ui, editor);
        });
        if before != *sketch {
            ui.ctx().request_repaint();
        }
        let ready = editor
            .tab()
            .exchanges
            .setup_preview
            .current(editor.tab().document.map(), sketch)
            .map(|it| it.map.clone());
        let (applies, keeps, cancels) = buttons(ui, |ui| {
            let applies = default_button(ui, verb, ready.is_none().then_some("The preview is not ready"));
            let keeps = matches!(sketch, ImportExportSetup::Tiles(..)) && {
                const KEEP: &str = "Apply, and keep for next time";
                offer(
                    ui,
                    egui::Button::new(KEEP),
                    [KEEP, "Saves these meanings beside the Tiled map"],
                    ready.is_none().then_some("The preview is not ready"),
                )
                .clicked()
            };
            (applies, keeps, cancel_button(ui))
        });
        let Some(map) = ready.filter(|_| applies || keeps) else {
            return if cancels { Answer::Cancelled } else { Answer::Pending };
        };
        editor.take_sketch(sketch, map);
        keeps.then(|| editor.keep_mapping());
        Answer::Done
    }
}
