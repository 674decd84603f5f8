//! What is known of a pass or a field in the previewed world: its thumbnail, what it placed and what it reads.

use std::sync::Arc;

use egui::{Color32, Rect, RichText, Sense, TextureHandle, Ui, Vec2, vec2};

use crate::editor::{Generator, RecipePart};
use crate::generate::{PassReport, Reads, Thumbnail};
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::WHOLE_PICTURE;

/// The textures of the thumbnails that the generator still holds.
#[derive(Default)]
pub(in crate::ui) struct ThumbnailTextures(Vec<(Arc<Thumbnail>, TextureHandle)>);

impl ThumbnailTextures {
    /// Paints a thumbnail in the middle of `rect`, or an empty frame if there is none.
    pub(super) fn paint(&mut self, ui: &Ui, rect: Rect, thumbnail: Option<&Arc<Thumbnail>>) {
        ui.painter().rect_filled(rect, 2, Colours::of(ui).field);
        let Some(thumbnail) = thumbnail.filter(|_| ui.is_rect_visible(rect)) else { return };
        let texture =
            if let Some((_, texture)) = self.0.iter().find(|(known, _)| Arc::ptr_eq(known, thumbnail)) {
                texture.id()
            } else {
                self.0.retain(|(known, _)| Arc::strong_count(known) > 1);
                let texture = upload_picture(ui.ctx(), thumbnail.size, &thumbnail.pixels);
                self.0.push_mut((Arc::clone(thumbnail), texture)).1.id()
            };
        let size = Vec2::from(thumbnail.size.map(|side| side as f32));
        let fitted = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        ui.painter().image(texture, fitted, WHOLE_PICTURE, Color32::WHITE);
    }
}

/// The lines that say what a part placed and what it reads.
pub(super) fn summary_lines(generator: &Generator, part: &RecipePart) -> Vec<String> {
    let recipe = &generator.spec.recipe;
    let reads = match part {
        RecipePart::Pass(layer, number) => recipe
            .layer(layer)
            .and_then(|layer| layer.passes.get(*number))
            .map(|pass| Reads::of_pass(pass, recipe)),
        RecipePart::Field(number) => recipe.fields.get(*number).map(|field| Reads::of_field(field, recipe)),
        RecipePart::Layer(_) => None,
    };
    let mut lines: Vec<_> = generator.report(part).into_iter().flat_map(PassReport::result_lines).collect();
    lines.extend(reads.filter(|reads| !reads.is_empty()).map(|reads| format!("Reads {reads}")));
    lines
}

/// Adds a part's thumbnail with its summary beside it, and under them the first lines that its script printed.
pub(super) fn show(ui: &mut Ui, generator: &Generator, part: &RecipePart, textures: &mut ThumbnailTextures) {
    const MAX_PRINTED: usize = 12;
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(72.0, 48.0), Sense::hover());
        textures.paint(ui, rect, generator.thumbnail(part));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in summary_lines(generator, part) {
                ui.label(RichText::new(line).small());
            }
        });
    });
    let printed: Vec<_> = generator.report(part).into_iter().flat_map(PassReport::printed).collect();
    for line in printed.iter().take(MAX_PRINTED) {
        ui.label(RichText::new(*line).small().weak());
    }
    if printed.len() > MAX_PRINTED {
        ui.label(RichText::new(format!("and {} more lines", printed.len() - MAX_PRINTED)).small().weak());
    }
}
