//! Draws a small key to the outlines, hatching and shading by which other layers show through.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, StrokeKind, vec2};

use super::{CORNER_CONTROLS, LayerDrawing, Viewport};
use crate::art::DETAIL_FADE;
use crate::map::{HexKind, LayerIndex};
use crate::ui::theme::ON_MAP;

/// A narrower or lower pane has no room for a key.
const MIN_PANE_SIDE: f32 = 280.0;
const LINE: f32 = 16.0;
const SWATCH_WIDTH: f32 = 18.0;
const ABOVE: Color32 = Color32::from_rgb(0xc8, 0xbe, 0xa6);
const BELOW: Color32 = Color32::from_rgb(0x9c, 0xb4, 0xcc);
const LAND: Color32 = Color32::from_rgb(0xb4, 0xb0, 0x78);
const BELOW_LAND: Color32 = Color32::from_rgb(0x3a, 0x2c, 0x1c);
const SEA: Color32 = Color32::from_rgb(0x3c, 0x58, 0x74);

#[derive(Clone, Copy)]
enum Sign {
    Outline,
    Hatching,
    /// On the surface, hatching is dark.
    DarkHatching,
    Shade,
}

/// The signs that show in a pane, each with its meaning.
fn entries(viewport: &Viewport, drawing: &LayerDrawing<'_>) -> Vec<(Sign, String)> {
    let (map, layer, through) = (drawing.map, drawing.options.layer, drawing.options.through);
    let is_cave = |layer: &LayerIndex| map.get_layer(*layer).is_some_and(|layer| layer.is_underground());
    let chunks = viewport.chunks();
    let has_in_view = |layer: LayerIndex, is_drawn: fn(&HexKind) -> bool| {
        let matches: Vec<_> = map.kinds().iter().map(|kind| is_drawn(kind)).collect();
        chunks
            .iter()
            .any(|chunk| chunk.clip(map.grid(), map.layer(layer).matching(*chunk, &matches)) != [0; _])
    };
    let mut entries = Vec::new();
    if through.surface && is_cave(&layer) && has_in_view(map.surface(), |kind| kind.water) {
        entries.push((Sign::Shade, "Water overhead".to_owned()));
    }
    for (sign, other, side) in [
        (Sign::Outline, layer.above().filter(|_| through.above), "above"),
        (
            if is_cave(&layer) { Sign::Hatching } else { Sign::DarkHatching },
            Some(layer.below()).filter(|_| through.below),
            "below",
        ),
    ] {
        if let Some(other) =
            other.filter(|other| is_cave(other) && has_in_view(*other, |kind| kind.undermined))
        {
            entries.push((sign, format!("Caves {side}, on {}", map.layer(other).kind.name)));
        }
    }
    entries
}

/// Draws the key in the bottom right corner of the pane, while hexes are large enough for the signs to be drawn.
pub(super) fn draw(painter: &Painter, viewport: &Viewport, drawing: &LayerDrawing<'_>) {
    if viewport.camera.radius < DETAIL_FADE[1] || viewport.rect.size().min_elem() < MIN_PANE_SIDE {
        return;
    }
    let ink = ON_MAP.text.gamma_multiply(0.8);
    let lines: Vec<_> = entries(viewport, drawing)
        .into_iter()
        .map(|(sign, text)| (sign, painter.layout_no_wrap(text, FontId::proportional(11.0), ink)))
        .collect();
    let Some(width) = lines.iter().map(|(_, text)| text.size().x).reduce(f32::max) else { return };
    let size = vec2(SWATCH_WIDTH + 6.0 + width, LINE * lines.len() as f32);
    let plate = Align2::RIGHT_BOTTOM
        .anchor_size(viewport.rect.right_bottom() - vec2(CORNER_CONTROLS.x + 8.0, 12.0), size);
    painter.rect_filled(plate.expand2(vec2(6.0, 3.0)), 5, ON_MAP.plate.gamma_multiply(0.8));
    for (line, (sign, text)) in lines.into_iter().enumerate() {
        let corner = plate.min + vec2(0.0, LINE * line as f32);
        draw_sign(painter, sign, Rect::from_min_size(corner + vec2(0.0, 3.0), vec2(SWATCH_WIDTH, 10.0)));
        painter.galley(corner + vec2(SWATCH_WIDTH + 6.0, (LINE - text.size().y) / 2.0), text, ink);
    }
}

fn draw_sign(painter: &Painter, sign: Sign, rect: Rect) {
    match sign {
        Sign::Shade => {
            painter.rect_filled(rect, 4, SEA);
        }
        Sign::Outline => {
            painter.rect_stroke(rect, 4, (1.0, ABOVE), StrokeKind::Inside);
        }
        Sign::Hatching | Sign::DarkHatching => {
            let mut ink = BELOW;
            if matches!(sign, Sign::DarkHatching) {
                painter.rect_filled(rect.expand(1.5), 2, LAND);
                ink = BELOW_LAND;
            }
            for step in [1.0, 5.0, 9.0] {
                let foot = rect.left_bottom() + vec2(step, -1.0);
                painter.line_segment([foot, foot + vec2(8.0, -8.0)], (1.0, ink.gamma_multiply(0.6)));
            }
            let corners =
                [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            painter.extend(Shape::dashed_line(&corners, (1.0, ink), 3.0, 2.0));
        }
    }
}
