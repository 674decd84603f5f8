//! The view of the generator's gallery: a page of seeds, each on a card, to choose from and to pin.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{
    Align2, Button, Color32, FontId, Painter, Rect, ScrollArea, TextureHandle, Ui, UiBuilder, Vec2, vec2,
};
use lucide_icons::Icon;

use super::bars;
use super::view::{DrawPhase, InputPhase, View};
use crate::editor::{EditorContext, GalleryCard, GenerateRequest, Generator};
use crate::id::Id;
use crate::ui::render::{ArtCache, upload_picture};
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, format_figure, icon};

const CAPTION_HEIGHT: f32 = 22.0;
const CARD_MARGIN: f32 = 3.0;
const MIN_CARD_WIDTH: f32 = 104.0;
const PIN_WIDTH: f32 = 20.0;

#[derive(Default)]
pub(super) struct GalleryView {
    /// The texture of each seed on the page, with the card and the layer that it was made from.
    textures: BTreeMap<u64, (Arc<GalleryCard>, Id, TextureHandle)>,
}

impl View for GalleryView {
    fn name(&self) -> &'static str {
        "gallery"
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: EditorContext<'_>, _: &mut ArtCache) {
        bars::preview_header(ui, editor);
    }

    fn take_input(&mut self, ui: &mut Ui, editor: EditorContext<'_>, rect: Rect, input: &mut InputPhase) {
        let Some(generator) = &editor.tab().generator else { return };
        let seeds = generator.gallery.seeds(&generator.pins);
        self.textures.retain(|seed, _| seeds.contains(seed));
        let mut ui = ui.new_child(UiBuilder::new().id_salt(self.name()).max_rect(rect.shrink(4.0)));
        let [low, high] = input.grid.bounds();
        let height_per_width = ((high.y - low.y) / (high.x - low.x)).clamp(0.3, 1.5);
        let (columns, size) = card_layout(ui.available_size(), seeds.len(), height_per_width);
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
            for row in seeds.chunks(columns) {
                ui.horizontal(|ui| {
                    for seed in row {
                        self.card(ui, editor, generator, *seed, size);
                    }
                });
            }
        });
    }

    /// The cards are egui's widgets, which were painted as they took their input.
    fn draw(&mut self, _: &Ui, _: EditorContext<'_>, _: &mut ArtCache, _: Rect, _: &DrawPhase) {}
}

impl GalleryView {
    fn card(&mut self, ui: &mut Ui, editor: EditorContext<'_>, generator: &Generator, seed: u64, size: Vec2) {
        let colours = Colours::of(ui);
        let layer = editor.tab().previewed_layer();
        let button = Button::selectable(seed == generator.spec.seed, "").min_size(size);
        let button = ui.add(button).accessible_name(format!("Seed {seed}"));
        let painter = ui.painter_at(button.rect);
        let (picture, caption) =
            button.rect.shrink(CARD_MARGIN).split_top_bottom_at_y(button.rect.bottom() - CAPTION_HEIGHT);
        let label = painter.text(
            caption.left_center() + vec2(2.0, 1.0),
            Align2::LEFT_CENTER,
            seed.to_string(),
            FontId::proportional(13.0),
            colours.strong,
        );
        if let Some((card, is_fresh)) = generator.gallery.card(seed)
            && let Some(texture) = self.texture(ui, seed, card, layer)
        {
            let fitted = texture.resolution_vec2() * (picture.size() / texture.resolution_vec2()).min_elem();
            let tint = if is_fresh { Color32::WHITE } else { Color32::from_gray(140) };
            painter.image(
                texture.id(),
                Rect::from_center_size(picture.center(), fitted),
                WHOLE_PICTURE,
                tint,
            );
            let room = caption.with_min_x(label.right() + 6.0).with_max_x(caption.right() - PIN_WIDTH);
            draw_figures(&painter, room, card, layer, colours.weak);
        } else {
            painter.rect_filled(picture, 3, colours.weak.gamma_multiply(0.12));
        }
        let is_pinned = generator.pins.contains(&seed);
        let pin_colour = if is_pinned { colours.accent } else { colours.weak.gamma_multiply(0.7) };
        let pin = Button::new(icon(Icon::Pin).size(13.0).color(pin_colour)).frame(false);
        let pin = ui.place(caption.with_min_x(caption.right() - PIN_WIDTH), pin);
        let name = format!("{} seed {seed}", if is_pinned { "Unpin" } else { "Pin" });
        if pin.accessible_name(&name).on_hover_text(name).clicked() {
            editor.send(GenerateRequest::TogglePin(seed));
        }
        if button.clicked() {
            editor.send(GenerateRequest::SetSeed(seed));
            editor.send(GenerateRequest::ShowGallery(!button.double_clicked()));
        }
        button.on_hover_text("Click to see this world’s figures. Double-click to open it in the preview");
    }

    /// Gives the picture of one layer of a card, and uploads it if the card or the layer is new.
    fn texture(&mut self, ui: &Ui, seed: u64, card: &Arc<GalleryCard>, layer: &Id) -> Option<&TextureHandle> {
        if !self.textures.get(&seed).is_some_and(|(shown, id, _)| Arc::ptr_eq(shown, card) && id == layer) {
            let (_, pixels) = card.pictures.iter().find(|(id, _)| id == layer)?;
            let texture = upload_picture(ui.ctx(), card.size, pixels);
            self.textures.insert(seed, (Arc::clone(card), layer.clone(), texture));
        }
        self.textures.get(&seed).map(|(.., texture)| texture)
    }
}

/// Gives the number of columns and the size of a card. Cards are as large as lets all be seen at once, down to a
/// least width.
fn card_layout(area: Vec2, count: usize, height_per_width: f32) -> (usize, Vec2) {
    let size = |columns: usize| {
        let width = (area.x / columns as f32).floor();
        vec2(width, ((width - 2.0 * CARD_MARGIN) * height_per_width + CARD_MARGIN + CAPTION_HEIGHT).round())
    };
    let all_fit = |columns: &usize| size(*columns).y * count.div_ceil(*columns) as f32 <= area.y;
    let max_columns = ((area.x / MIN_CARD_WIDTH) as usize).max(1);
    let columns = (1..max_columns).find(all_fit).unwrap_or(max_columns);
    (columns, size(columns))
}

/// Writes as many of a card's main figures as fit in `room`.
fn draw_figures(painter: &Painter, room: Rect, card: &GalleryCard, layer: &Id, colour: Color32) {
    let main_figures =
        [("loops", "loops"), ("fairness", "fair"), ("chambers", "halls"), ("cascade", "cascade")];
    let parts: Vec<_> = main_figures
        .iter()
        .filter_map(|(key, word)| Some(format!("{word} {}", format_figure(card.figures.get(layer, key)?))))
        .collect();
    let mut lines = (1..=parts.len())
        .rev()
        .map(|count| painter.layout_no_wrap(parts[..count].join(" · "), FontId::proportional(10.5), colour));
    if let Some(line) = lines.find(|line| line.size().x <= room.width()) {
        painter.galley(room.left_center() - vec2(0.0, line.size().y / 2.0 - 1.0), line, colour);
    }
}
