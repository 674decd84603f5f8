//! The gallery: a page of seeds to choose from and to pin.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align2, Button, Color32, FontId, Rect, ScrollArea, TextureHandle, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{Editor, GalleryCard, Generator};
use crate::id::Id;
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, format_figure, icon};

const CAPTION: f32 = 22.0;
const MARGIN: f32 = 3.0;
const NARROWEST: f32 = 104.0;

#[derive(Default)]
pub(in crate::ui) struct GalleryPane {
    /// By seed, each with the card and the layer that it shows.
    textures: BTreeMap<u64, (Arc<GalleryCard>, Id, TextureHandle)>,
}

/// As large as lets all of them be seen at once, unless that would be too small.
fn card_size(area: Vec2, count: usize, shape: f32) -> (usize, Vec2) {
    let size = |across: usize| {
        let width = (area.x / across as f32).floor();
        vec2(width, ((width - 2.0 * MARGIN) * shape + MARGIN + CAPTION).round())
    };
    let most = ((area.x / NARROWEST) as usize).max(1);
    let across =
        (1..most).find(|across| size(*across).y * count.div_ceil(*across) as f32 <= area.y).unwrap_or(most);
    (across, size(across))
}

impl GalleryPane {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, rect: Rect) {
        let ([low, high], layer) =
            (editor.tab().document.map().grid().bounds(), editor.tab().previewed_layer().clone());
        let generator = editor.generator();
        let seeds = generator.gallery.seeds(&generator.pins);
        self.textures.retain(|seed, _| seeds.contains(seed));
        let mut ui = ui.new_child(UiBuilder::new().id_salt("gallery").max_rect(rect.shrink(4.0)));
        let (across, size) = card_size(
            ui.available_size(),
            seeds.len(),
            ((high.y - low.y) / (high.x - low.x)).clamp(0.3, 1.5),
        );
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
            for row in seeds.chunks(across) {
                ui.horizontal(|ui| {
                    row.iter().for_each(|seed| self.card(ui, generator, (*seed, &layer), size))
                });
            }
        });
    }

    fn card(&mut self, ui: &mut Ui, generator: &mut Generator, (seed, layer): (u64, &Id), size: Vec2) {
        let (colours, is_pinned) = (Colours::of(ui), generator.pins.contains(&seed));
        let button = ui.add(Button::selectable(seed == generator.spec.seed, "").min_size(size));
        let (button, card) = (
            button.accessible_name(format!("Seed {seed}")),
            generator.gallery.card(seed).map(|(card, is_fresh)| (Arc::clone(card), is_fresh)),
        );
        let (frame, painter) = (button.rect.shrink(MARGIN), ui.painter_at(button.rect));
        let (picture, caption) = frame.split_top_bottom_at_y(button.rect.bottom() - CAPTION);
        let label = painter.text(
            caption.left_center() + vec2(2.0, 1.0),
            Align2::LEFT_CENTER,
            seed.to_string(),
            FontId::proportional(13.0),
            colours.strong,
        );
        match card
            .as_ref()
            .and_then(|(card, is_fresh)| Some((card, is_fresh, self.texture(ui, seed, card, layer)?)))
        {
            Some((card, is_fresh, texture)) => {
                let fitted =
                    texture.resolution_vec2() * (picture.size() / texture.resolution_vec2()).min_elem();
                let tint = if *is_fresh { Color32::WHITE } else { Color32::from_gray(140) };
                painter.image(
                    texture.id(),
                    Rect::from_center_size(picture.center(), fitted),
                    WHOLE_PICTURE,
                    tint,
                );
                let room = caption.with_min_x(label.right() + 6.0).with_max_x(caption.right() - 20.0);
                summary(&painter, room, card, layer, colours.weak);
            }
            None => _ = painter.rect_filled(picture, 3, colours.field),
        }
        let pin = icon(Icon::Pin).size(13.0).color(if is_pinned {
            colours.accent
        } else {
            colours.weak.gamma_multiply(0.7)
        });
        let name = format!("{} seed {seed}", if is_pinned { "Unpin" } else { "Pin" });
        let pin = ui.place(caption.with_min_x(caption.right() - 20.0), Button::new(pin).frame(false));
        if pin.accessible_name(&name).on_hover_text(name).clicked() {
            generator.toggle_pin(seed);
        }
        if button.clicked() {
            (generator.spec.seed, generator.shows_gallery) = (seed, !button.double_clicked());
        }
        button.on_hover_text("Click for its figures; double-click to look closer");
    }

    fn texture(&mut self, ui: &Ui, seed: u64, card: &Arc<GalleryCard>, layer: &Id) -> Option<&TextureHandle> {
        if !self.textures.get(&seed).is_some_and(|(shown, id, _)| Arc::ptr_eq(shown, card) && id == layer) {
            let (_, pixels) = card.pictures.iter().find(|(id, _)| id == layer)?;
            self.textures
                .insert(seed, (Arc::clone(card), layer.clone(), upload_picture(ui.ctx(), card.size, pixels)));
        }
        self.textures.get(&seed).map(|(.., texture)| texture)
    }
}

/// As many of the most telling figures as there is room for.
fn summary(painter: &egui::Painter, room: Rect, card: &GalleryCard, layer: &Id, colour: Color32) {
    let telling = [("loops", "loops"), ("fairness", "fair"), ("chambers", "halls"), ("cascade", "cascade")];
    let parts: Vec<_> = telling
        .iter()
        .filter_map(|(key, word)| Some(format!("{word} {}", format_figure(card.figures.get(layer, key)?))))
        .collect();
    let lines = (1..=parts.len())
        .rev()
        .map(|count| painter.layout_no_wrap(parts[..count].join(" · "), FontId::proportional(10.5), colour));
    if let Some(line) = lines.into_iter().find(|line| line.size().x <= room.width()) {
        painter.galley(room.left_center() - vec2(0.0, line.size().y / 2.0 - 1.0), line, colour);
    }
}
