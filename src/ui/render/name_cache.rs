//! The pictures of the names on a map, which are drawn as an export draws them and kept as textures.
//!
//! A frame shapes and draws only a few new names. Until a name has been drawn at the size that is wanted, its picture at another
//! size is stretched. A text that needs the system's fonts is shaped on another thread.

use std::sync::{Arc, OnceLock};

use egui::emath::Rot2;
use egui::{Color32, Context, Mesh, Painter, Pos2, Rect, TextureHandle, Vec2};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::upload_picture;
use crate::exchange::picture::landmarks::{Lettering, PlacedName};
use crate::exchange::picture::needs_system_fonts;
use crate::grid::Point;
use crate::map::LabelLook;
use crate::ui::widgets::WHOLE_PICTURE;

/// The work that a frame may do, and what shaping a name and drawing it cost at least, all counted in pixels.
const WORK_PER_FRAME: usize = 200_000;
const SHAPING_WORK: usize = 3000;
const DRAWING_WORK: usize = 8000;
/// Letters up to this many pixels are drawn at their exact size. Larger ones are drawn in steps, so that zooming redraws them seldom.
const MAX_EXACT_SIZE: f32 = 20.0;
const SIZE_STEP: f32 = 1.3;
const MAX_SIZE: f32 = 128.0;
const MAX_PICTURE_SIDE: f32 = 2000.0;
/// Panes may show one name at different sizes.
const MAX_PICTURES_OF_NAME: usize = 3;
/// A name is forgotten when it has not been used for this many frames.
const FRAMES_KEPT: u64 = 30;

struct Picture {
    /// The size of the letters, and the place of the name's middle, in pixels.
    size: f32,
    middle: Point,
    texture: TextureHandle,
}

#[derive(Default)]
struct Name {
    lettering: Arc<OnceLock<Arc<Lettering>>>,
    is_started: bool,
    /// The newest picture is the last.
    pictures: Vec<Picture>,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct NameCache {
    names: FxHashMap<(String, LabelLook), Name>,
    frame: u64,
    work_done: usize,
}

impl NameCache {
    pub fn begin_frame(&mut self, frame: u64) {
        if frame != self.frame {
            self.names.retain(|_, name| name.last_frame + FRAMES_KEPT > frame);
            self.frame = frame;
            self.work_done = 0;
        }
    }

    /// Gives the outlines of a name, or else asks for another frame in which they may be ready.
    pub fn lettering(
        &mut self,
        context: &Context,
        (text, look): (String, LabelLook),
    ) -> Option<Arc<Lettering>> {
        let name = self.names.entry((text.clone(), look)).or_default();
        name.last_frame = self.frame;
        if !name.is_started && self.work_done >= WORK_PER_FRAME {
            context.request_repaint();
        } else if !name.is_started {
            name.is_started = true;
            self.work_done += SHAPING_WORK;
            let is_slow = needs_system_fonts(&text);
            let slot = Arc::clone(&name.lettering);
            let shape = move || {
                slot.get_or_init(|| Arc::new(Lettering::new(&text, look)));
            };
            if is_slow {
                let context = context.clone();
                rayon::spawn(move || {
                    shape();
                    context.request_repaint();
                });
            } else {
                shape();
            }
        }
        name.lettering.get().cloned()
    }

    /// Paints a name whose outlines [`NameCache::lettering`] gave for `key`.
    pub fn paint(&mut self, painter: &Painter, key: &(String, LabelLook), placed: &PlacedName<'_>) {
        let Some(name) = self.names.get_mut(key) else { return };
        let scale = painter.pixels_per_point();
        let wanted = placed.size * scale;
        let is_exact = placed.angle == 0.0 && wanted <= MAX_EXACT_SIZE * scale;
        let size =
            if is_exact { wanted.round() } else { SIZE_STEP.powf((1.15 * wanted).log(SIZE_STEP).ceil()) };
        let [low, high] = placed.lettering.bounds;
        let size = size.min(MAX_SIZE).min(MAX_PICTURE_SIDE / (high - low).max_element());
        let mut found = name.pictures.iter().position(|picture| picture.size == size);
        if found.is_none() && self.work_done >= WORK_PER_FRAME {
            painter.ctx().request_repaint();
        } else if found.is_none()
            && let Some(picture) = draw(painter.ctx(), &placed.lettering, size)
        {
            self.work_done += DRAWING_WORK + (picture.middle.element_product() * 4.0) as usize;
            if name.pictures.len() == MAX_PICTURES_OF_NAME {
                name.pictures.remove(0);
            }
            found = Some(name.pictures.len());
            name.pictures.push(picture);
        }
        let Some(picture) = found.map_or(name.pictures.last(), |index| name.pictures.get(index)) else {
            return;
        };
        let mut centre = placed.centre;
        let mut stretch = placed.size / picture.size;
        if is_exact && picture.size == wanted.round() {
            // The picture's pixels then lie on those of the screen, and stay sharp.
            centre = (centre * scale).round() / scale;
            stretch = 1.0 / scale;
        }
        let corner = Pos2::from((centre - picture.middle * stretch).to_array());
        let sides: Vec2 = picture.texture.resolution_vec2() * stretch;
        let mut mesh = Mesh::with_texture(picture.texture.id());
        mesh.add_rect_with_uv(Rect::from_min_size(corner, sides), WHOLE_PICTURE, Color32::WHITE);
        mesh.rotate(Rot2::from_angle(placed.angle), Pos2::from(centre.to_array()));
        painter.add(mesh);
    }
}

fn draw(context: &Context, lettering: &Lettering, size: f32) -> Option<Picture> {
    let middle = (-lettering.bounds[0] * size).ceil();
    let sides = middle + (lettering.bounds[1] * size).ceil();
    let mut pixmap = Pixmap::new(sides.x as u32, sides.y as u32)?;
    lettering.draw(&mut pixmap, middle, size, 0.0);
    let texture = upload_picture(context, [sides.x as usize, sides.y as usize], pixmap.data());
    Some(Picture { size, middle, texture })
}
