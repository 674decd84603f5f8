//! The picture of a puff of dust: a heap of balls, lit from the top left.

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions, Vec2, vec2};

const SIDE: usize = 64;
const LIT: Color32 = Color32::from_rgb(0xe6, 0xd7, 0xba);
const SHADED: Color32 = Color32::from_rgb(0x74, 0x63, 0x52);
/// Each ball has its centre and its radius, in a square from -1 to 1. Later ones lie in front.
const BALLS: [(Vec2, f32); 9] = [
    (vec2(-0.05, -0.52), 0.4),
    (vec2(0.45, -0.35), 0.36),
    (vec2(-0.52, -0.22), 0.4),
    (vec2(0.62, 0.12), 0.34),
    (vec2(0.0, -0.05), 0.55),
    (vec2(-0.58, 0.3), 0.32),
    (vec2(0.3, 0.48), 0.4),
    (vec2(-0.2, 0.52), 0.38),
    (vec2(0.18, 0.12), 0.3),
];

/// Gives the texture, which is made when it is first needed.
pub(super) fn get(context: &Context) -> TextureId {
    let id = Id::unique("dust texture");
    if let Some(texture) = context.data(|data| data.get_temp::<TextureHandle>(id)) {
        return texture.id();
    }
    let picture = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect());
    let texture = context.load_texture("dust", picture, TextureOptions::LINEAR);
    let texture_id = texture.id();
    context.data_mut(|data| data.insert_temp(id, texture));
    texture_id
}

fn pixel(index: usize) -> Color32 {
    let point =
        vec2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5) * 2.0 / SIDE as f32 - Vec2::ONE;
    let mut colour = Color32::TRANSPARENT;
    for (centre, radius) in BALLS {
        let offset = (point - centre) / radius;
        let cover = ((1.0 - offset.length()) / 0.45).clamp(0.0, 1.0);
        let shade = 0.45 + 0.25 * (offset.x + offset.y) + 0.2 * (point.x + point.y);
        colour = colour.blend(LIT.lerp_to_gamma(SHADED, shade.clamp(0.0, 1.0)).gamma_multiply(cover));
    }
    colour
}
