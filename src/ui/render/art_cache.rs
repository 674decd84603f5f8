//! The art that the window draws with, and the small pictures that panels make from it.

use std::sync::Arc;

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use super::Graphics;
use crate::art::{self, Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::editor::Ink;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::Rules;

const MAX_SWATCHES: usize = 2000;

pub(in crate::ui) struct ArtCache {
    pub tiles: TileCache,
    /// Those that the specimens were made under.
    rules: Arc<Rules>,
    /// `None` in a test that runs without a graphics driver.
    pub graphics: Option<Graphics>,
    /// By side in pixels.
    swatches: FxHashMap<(Stack, usize), TextureHandle>,
    /// By layer, and by colour where the ink is a player's.
    specimens: FxHashMap<(Ink, Id, Option<Colour>), Stack>,
}

pub(in crate::ui) fn upload_picture(context: &Context, size: [usize; 2], pixels: &[u8]) -> TextureHandle {
    context.load_texture("", ColorImage::from_rgba_premultiplied(size, pixels), TextureOptions::LINEAR)
}

impl ArtCache {
    pub fn new(graphics: Option<Graphics>, map: &Map) -> Self {
        let (swatches, specimens) = Default::default();
        Self { tiles: TileCache::new(map), rules: Arc::clone(map.rules()), graphics, swatches, specimens }
    }

    /// Gets ready for a frame that shows `map`. Says whether the art had to start again.
    pub fn begin_frame(&mut self, context: &Context, map: &Map) -> bool {
        let is_handled = context.input(|input| input.pointer.any_down() || !input.events.is_empty());
        self.graphics.iter_mut().for_each(|graphics| graphics.begin_frame(is_handled));
        self.draw_aside(context);
        let restarts = !self.tiles.suits(map);
        if restarts || !Arc::ptr_eq(&self.rules, map.rules()) {
            self.rules = Arc::clone(map.rules());
            self.specimens.clear();
        }
        if restarts {
            self.tiles = TileCache::new(map);
            self.graphics.iter_mut().for_each(Graphics::forget_tiles);
        }
        if restarts || self.swatches.len() > MAX_SWATCHES {
            self.swatches.clear();
        }
        restarts
    }

    /// Has the tiles that are newly wanted drawn off the frame, and a frame shown when they are.
    pub fn draw_aside(&mut self, context: &Context) {
        let context = context.clone();
        // The window shows only once its first frame is drawn, so nothing competes with that one.
        match context.cumulative_frame_nr() {
            0 => context.request_repaint(),
            _ => self.tiles.draw_in_background(move || context.request_repaint()),
        }
    }

    /// It is clear until its tiles have been drawn.
    fn swatch(&mut self, context: &Context, stack: Stack, side: f32) -> TextureId {
        let side = (side * context.pixels_per_point()).round() as usize;
        let (stack, side) = if self.tiles.has_drawn(&stack) { (stack, side) } else { (Stack::default(), 1) };
        let draw = || upload_picture(context, [side; 2], &art::swatch(&stack, &mut self.tiles, side));
        self.swatches.entry((stack, side)).or_insert_with(draw).id()
    }

    /// One hex of a map, `side` points across.
    pub fn hex_swatch(&mut self, context: &Context, scene: &Scene<'_>, at: Coord, side: f32) -> TextureId {
        let stack = scene.stack(at, &mut self.tiles);
        self.swatch(context, stack, side)
    }

    pub fn ink_swatch(
        &mut self,
        context: &Context,
        map: &Map,
        layer: LayerIndex,
        ink: &Ink,
        side: f32,
    ) -> TextureId {
        let colour =
            if let Ink::Value(Plane::Owner, id) = ink { Some(map.owner_colour(&id.into())) } else { None };
        let key = (ink.clone(), map.layer(layer).id().clone(), colour);
        let stack = *self.specimens.entry(key).or_insert_with(|| {
            let (map, layer, at) = ink.specimen(map, layer);
            Scene::new(&map, layer, ShowThrough::NONE).stack(at, &mut self.tiles)
        });
        self.swatch(context, stack, side)
    }

    /// A whole layer, `size` points large.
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
