//! The list in which the user says what each tile of an imported Tiled map becomes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use egui::{
    Align, ColorImage, Image, Label, Layout, Rect, RichText, ScrollArea, Sense, TextureHandle,
    TextureOptions, Ui, Vec2, vec2,
};
use rustc_hash::FxHashMap;

use crate::exchange::{ForeignTiles, Mapping, TileMeaning};
use crate::id::Id;
use crate::text::counted;
use crate::ui::theme::Colours;
use crate::ui::widgets::choice;

const ROW_HEIGHT: f32 = 42.0;
/// The meaning of a tile that becomes nothing.
const NO_MEANING: &str = "none";

#[derive(Default)]
pub(super) struct TileMeaningList {
    /// The pictures of the tiles that have been in view, by their indices in `ForeignTiles::tiles`.
    textures: FxHashMap<usize, TextureHandle>,
}

impl TileMeaningList {
    /// Lists the most used tiles first.
    pub fn show(&mut self, ui: &mut Ui, foreign: &ForeignTiles, mapping: &mut Mapping) {
        let mut order: Vec<_> = (0..foreign.tiles.len()).collect();
        order.sort_by_key(|index| Reverse(foreign.tiles[*index].hexes));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, order.len(), |ui, rows| {
            for &index in &order[rows] {
                let meaning = mapping.tiles.entry(foreign.tiles[index].key.clone()).or_default();
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    self.tile_picture(ui, foreign, index);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        meaning_choice(ui, foreign, index, meaning);
                        ui.vertical(|ui| tile_label(ui, foreign, index));
                    });
                });
            }
        });
    }

    fn tile_picture(&mut self, ui: &mut Ui, foreign: &ForeignTiles, index: usize) {
        let side = ROW_HEIGHT - 4.0;
        let (frame, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        ui.painter().rect_filled(frame, 4, Colours::of(ui).field);
        let Some(picture) = &foreign.tiles[index].picture else { return };
        let texture = self.textures.entry(index).or_insert_with(|| {
            let pixels = [picture.width() as usize, picture.height() as usize];
            ui.ctx().load_texture(
                "",
                ColorImage::from_rgba_unmultiplied(pixels, picture),
                TextureOptions::NEAREST,
            )
        });
        let size = texture.resolution_vec2() * side / texture.resolution_vec2().max_elem();
        Image::new(&*texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
    }
}

/// Offers the current meaning, Doline's guess and "Nothing" first, and then every meaning of the ruleset.
fn meaning_choice(ui: &mut Ui, foreign: &ForeignTiles, index: usize, meaning: &mut String) {
    let tile = &foreign.tiles[index];
    let likely = [meaning.clone(), tile.guess.clone(), NO_MEANING.into()];
    let of_ruleset = TileMeaning::ids(foreign.rules()).map(|(_, id)| id.to_string());
    let mut seen = BTreeSet::new();
    let mut choices = Vec::new();
    for candidate in likely.into_iter().chain(of_ruleset) {
        if seen.insert(candidate.clone()) {
            let title = meaning_title(&candidate);
            choices.push((candidate, title));
        }
    }
    ui.add_space(10.0);
    ui.spacing_mut().combo_width = 160.0;
    ui.allocate_ui(vec2(160.0, 22.0), |ui| {
        choice(
            ui,
            [&format!("Meaning of {}", tile.key), "What this tile becomes on the Doline map"],
            meaning,
            choices,
        )
    });
}

/// A meaning is a list of ids with spaces between them.
fn meaning_title(meaning: &str) -> String {
    if meaning == NO_MEANING {
        return "Nothing".into();
    }
    let titles: Vec<_> = meaning.split(' ').map(|id| Id::new(id).title()).collect();
    titles.join(" + ")
}

fn tile_label(ui: &mut Ui, foreign: &ForeignTiles, index: usize) {
    let tile = &foreign.tiles[index];
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(3.0);
    ui.add(Label::new(&tile.key).truncate());
    let details = format!("{}; {}", counted(tile.hexes, "hex", "hexes"), tile.reason);
    ui.add(Label::new(RichText::new(details).small().weak()).truncate());
}
