//! The tiles that the window draws with, and the swatches and thumbnails that panels make from them.
//!
//! The cache serves the map in front. It is reset when that map needs other art, and every canvas must then free
//! its textures.

use std::sync::Arc;

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use super::SharedGpuState;
use crate::art::{self, Motif, Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::editor::Ink;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{DeclaredPlane, LayerIndex, Map, Plane, Region};
use crate::rules::Rules;
use crate::survey::PlaneScale;

const MAX_SWATCHES: usize = 2000;

pub(in crate::ui) struct ArtCache {
    pub tiles: TileCache,
    /// The rules that `ink_stacks` were made under.
    rules: Arc<Rules>,
    /// This is `None` in a test that runs without a graphics driver.
    pub graphics: Option<SharedGpuState>,
    /// The picture of each stack, by the stack and its side in pixels.
    swatches: FxHashMap<(Stack, usize), TextureHandle>,
    /// The sample stack of each ink, by the ink, the layer, and the colour if the ink is a player's.
    ink_stacks: FxHashMap<(Ink, Id, Option<Colour>), Stack>,
}

/// Makes an egui texture of premultiplied RGBA pixels.
pub(in crate::ui) fn upload_picture(context: &Context, size: [usize; 2], pixels: &[u8]) -> TextureHandle {
    context.load_texture("", ColorImage::from_rgba_premultiplied(size, pixels), TextureOptions::LINEAR)
}

impl ArtCache {
    pub fn new(graphics: Option<SharedGpuState>, map: &Map) -> Self {
        Self {
            tiles: TileCache::new(map),
            rules: Arc::clone(map.rules()),
            graphics,
            swatches: FxHashMap::default(),
            ink_stacks: FxHashMap::default(),
        }
    }

    /// Gets ready for a frame that shows `map`. Returns whether the cache was reset.
    pub fn begin_frame(&mut self, context: &Context, map: &Map) -> bool {
        let has_input = context.input(|input| input.pointer.any_down() || !input.events.is_empty());
        if let Some(graphics) = &mut self.graphics {
            let seconds = context.input(|input| input.unstable_dt);
            graphics
                .begin_frame(has_input, std::time::Duration::try_from_secs_f32(seconds).unwrap_or_default());
        }
        self.draw_tiles_in_background(context);
        let is_reset = !self.tiles.suits(map);
        if is_reset || !Arc::ptr_eq(&self.rules, map.rules()) {
            self.rules = Arc::clone(map.rules());
            self.ink_stacks.clear();
        }
        if is_reset {
            self.tiles = TileCache::new(map);
            if let Some(graphics) = &mut self.graphics {
                graphics.forget_tiles();
            }
        }
        if is_reset || self.swatches.len() > MAX_SWATCHES {
            self.swatches.clear();
        }
        is_reset
    }

    /// Starts to draw the newly wanted tiles on another thread, which asks for a frame when they are ready.
    pub fn draw_tiles_in_background(&mut self, context: &Context) {
        let context = context.clone();
        // The window shows only once its first frame is drawn, so nothing competes with that one.
        if context.cumulative_frame_nr() == 0 {
            context.request_repaint();
        } else {
            self.tiles.draw_in_background(move || context.request_repaint());
        }
    }

    /// Gives the picture of a stack, which is transparent until its tiles have been drawn.
    pub fn swatch(&mut self, context: &Context, stack: Stack, side: f32) -> TextureId {
        let side = (side * context.pixels_per_point()).round() as usize;
        let (stack, side) = if self.tiles.has_drawn(&stack) { (stack, side) } else { (Stack::default(), 1) };
        let draw = || upload_picture(context, [side; 2], &art::swatch(&stack, &mut self.tiles, side));
        self.swatches.entry((stack, side)).or_insert_with(draw).id()
    }

    /// Gives the picture of one hex of a map, `side` points across.
    pub fn hex_swatch(&mut self, context: &Context, scene: &Scene<'_>, at: Coord, side: f32) -> TextureId {
        let stack = scene.swatch_stack(at, &mut self.tiles);
        self.swatch(context, stack, side)
    }

    /// Gives the picture of one hex just as a canvas shows it, in the light that falls there.
    pub fn lit_hex(&mut self, context: &Context, scene: &Scene<'_>, at: Coord, side: f32) -> TextureId {
        let stack = scene.stack(at, &mut self.tiles);
        self.swatch(context, stack, side)
    }

    /// Gives the picture of a hex that is painted with `ink`, `side` points across.
    pub fn ink_swatch(
        &mut self,
        context: &Context,
        map: &Map,
        layer: LayerIndex,
        ink: &Ink,
        side: f32,
    ) -> TextureId {
        let wash = if let Ink::Region(id) = ink { map.region(id).map(Region::shown_colour) } else { None };
        if let Ink::Custom(plane, Some(value)) = ink {
            let colour = PlaneScale::of(map, plane).colour(DeclaredPlane::find(map.rules(), plane), value);
            let stack = art::motif_stack(map, Motif::Wash(colour), &mut self.tiles);
            return self.swatch(context, stack, side);
        }
        let colour =
            if let Ink::Value(Plane::Owner, id) = ink { Some(map.owner_colour(&id.into())) } else { wash };
        let key = (ink.clone(), map.layer(layer).id().clone(), colour);
        let stack = *self.ink_stacks.entry(key).or_insert_with(|| {
            let (map, layer, at) = ink.sample_map(map, layer);
            let wash = |_| wash;
            let mut scene = Scene::new(&map, layer, ShowThrough::NONE);
            scene.options.wash = Some(&wash);
            scene.swatch_stack(at, &mut self.tiles)
        });
        self.swatch(context, stack, side)
    }

    /// Paints a whole layer, `size` points large.
    pub fn thumbnail(
        &mut self,
        context: &Context,
        map: &Map,
        layer: LayerIndex,
        size: Vec2,
    ) -> TextureHandle {
        let size = [size.x, size.y].map(|side| (side * context.pixels_per_point()).round() as usize);
        let mut other_art = (!self.tiles.suits(map)).then(|| TileCache::new(map));
        let scene = Scene::new(map, layer, ShowThrough::NONE);
        upload_picture(
            context,
            size,
            &art::paint(&scene, other_art.as_mut().unwrap_or(&mut self.tiles), size),
        )
    }
}
