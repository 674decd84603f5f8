//! Draws a poster in 3D, with no GPU: as one picture, or as an animation of a siege.

use std::path::Path;
use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::gif_writer::{Animation, Frame};
use super::landmarks::{Landmarks, Lettering, Placer, name_and_look};
use super::omission::stripped;
use super::options_3d::{Picture3d, PictureView};
use super::overlays::Overlays;
use super::page_layout::Crop;
use super::poster_options::Poster;
use super::text_line::TextLine;
use super::{INK, PictureError, check_size, pixmap, siege_animation};
use crate::art::{Scene, ShowThrough, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::file::Outputs;
use crate::grid::{ChunkCoord, Coord, Point};
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Motion, MotionFrame, Plan, Timeline};
use crate::solid::rasteriser::{self, Framing, LiftedMesh};
use crate::solid::{self, Block, Mesh, Model, Pass, Patch, Projection, Vec3};
use crate::survey::Heatmap;

const DEFAULT_WIDTH: u32 = 1920;
/// A picture that would need more patches than this is drawn coarser.
const MAX_PATCHES: usize = 1600;
/// A title takes about this share of the picture's longer side.
const TITLE_SHARE: f32 = 0.07;
const MAX_NAMES: usize = 200;
/// The sky fades from the first colour at the top of the picture to the second at its bottom.
const SKY: [Colour; 2] = [Colour([0x2b, 0x35, 0x48]), Colour([0x0f, 0x10, 0x16])];
const FRAMES_PER_SECOND: f32 = 14.0;
/// How long the first and the last frame of an animation are shown, in hundredths of a second.
const END_DELAYS: [u16; 2] = [80, 250];

/// Draws the pictures of one export, and keeps the meshes of the last for the next.
struct Painter3d<'a> {
    poster: &'a Poster,
    options: Picture3d,
    /// A heatmap takes the place of the poster's overlay.
    heatmap: Option<&'a Heatmap>,
    framing: Framing,
    tiles: TileCache,
    /// The whole map. Unlike the model, it still has the things that the poster leaves out.
    map: Map,
    model: Model,
    /// The model's meshes. There are none until it is first drawn.
    meshes: Vec<(Patch, Mesh)>,
}

fn model_of(map: &Map, poster: &Poster, options: &Picture3d) -> Result<Model> {
    let grid = map.grid();
    let current = match poster.layers.first() {
        Some(id) => map.require_layer(id).map_err(Error::new)?,
        None => map.surface(),
    };
    let crop =
        Crop::new(poster.crop, grid).map_err(|cause| Error::new(PictureError::CropOutsideMap(cause)))?;
    let layers: Vec<_> = map.layer_indices().collect();
    let map = stripped(map, &poster.omitted, &layers, [crop.first, crop.last]);
    let mut model = Model::new(&map, options.cutaway, current, &options.hidden);
    model.viewer = options.viewer.clone();
    if poster.crop.is_some() {
        model.block =
            Block::between(grid, [crop.first, crop.last].map(|at| [at.column as i32, at.row as i32]));
    } else if let PictureView::Place { focus: [x, y, _], .. } = options.view.checked() {
        model.block = Block::around(grid, Point::new(x, y));
    }
    if let Some(ends) = options.cut {
        model.block =
            model.block.cut_along(grid, ends.map(Point::from), options.angles.clamped().towards_viewer());
    }
    Ok(model)
}

impl<'a> Painter3d<'a> {
    /// The picture is `width` pixels wide, or is shrunk to fit in `max_size`.
    fn new(
        map: &Map,
        poster: &'a Poster,
        heatmap: Option<&'a Heatmap>,
        width: u32,
        max_size: Option<Point>,
    ) -> Result<Self> {
        let options = poster.in_3d.as_deref().cloned().unwrap_or_default();
        let model = model_of(map, poster, &options)?;
        let angles = options.angles.clamped();
        let (focus, span) = match options.view.checked() {
            PictureView::Whole => model.fitting_view(map.grid().bounds(), angles),
            PictureView::Part(corners) => model.fitting_view(corners.map(Point::from), angles),
            PictureView::Place { focus, span } => {
                (Vec3::from(focus) + Vec3::Z * model.ground(model.current), span.into())
            }
        };
        let projection = Projection::new(focus, angles);
        // A view that is fitted to the map leaves room above it for the title.
        let is_fitted = !matches!(options.view, PictureView::Place { .. });
        let title_room =
            if is_fitted && poster.title.is_some() { TITLE_SHARE * span.max_element() } else { 0.0 };
        let (focus, span) = (focus - projection.down * title_room / 2.0, span + Point::Y * title_room);
        // A picture is no higher than this share of its width, and shows more at its sides instead.
        let max_share = if matches!(options.view, PictureView::Part(_)) { 0.7 } else { 1.6 };
        let height = options.height.unwrap_or_else(|| {
            ((width as f32 * (span.y / span.x).min(max_share)) as u32).clamp(1, super::MAX_SIDE)
        });
        check_size([width, height])?;
        let size = Point::new(width as f32, height as f32);
        let size =
            (size * max_size.map_or(1.0, |max| (max / size).min_element().min(1.0))).round().max(Point::ONE);
        let framing = Framing {
            projection: Projection::new(focus, angles),
            radius: (size / span).min_element(),
            size: [size.x as usize, size.y as usize],
            gap: model.gap,
        };
        let tiles = TileCache::new(map);
        Ok(Self { poster, options, heatmap, framing, tiles, map: map.clone(), model, meshes: Vec::new() })
    }

    fn size(&self) -> Point {
        Point::new(self.framing.size[0] as f32, self.framing.size[1] as f32)
    }

    /// Switches to another state of the same map.
    fn set_map(&mut self, map: &Map) -> Result<()> {
        if !self.map.is_copy_of(map) {
            self.model = model_of(map, self.poster, &self.options)?;
            self.map = map.clone();
            self.meshes.clear();
        }
        Ok(())
    }

    fn build_meshes(&mut self, progress: &Progress) -> Result<Vec<(Patch, Mesh)>> {
        let (map, model) = (&self.map, &self.model);
        let current = [model.current];
        let overlays = Overlays::new(map, &current, self.poster, self.heatmap, progress)?;
        let overlay = overlays.of_panel(0);
        let is_known =
            |at| model.viewer.as_ref().is_none_or(|viewer| map.is_known_to(viewer, model.current, at));
        let wash = |at: Coord| overlay.as_ref()?.colour(at).filter(|_| is_known(at));
        let patches =
            Patch::in_view(model, &self.framing.projection, self.size(), self.framing.radius, MAX_PATCHES);
        let mut meshes = Vec::new();
        for of_layer in patches.chunk_by(|one, next| one.layer == next.layer) {
            let mut scene = Scene::new(&model.map, of_layer[0].layer, ShowThrough::NONE);
            scene.options.viewer = model.viewer.as_ref();
            scene.options.even_light = self.poster.even_light;
            if of_layer[0].layer == model.current {
                scene.options.wash = Some(&wash);
            }
            for patch in of_layer {
                progress.check_cancelled()?;
                meshes.push((*patch, solid::build(model, *patch, &scene, &mut self.tiles)));
            }
        }
        if meshes.iter().all(|(_, mesh)| mesh.indices(Pass::Faces).is_empty()) {
            return Err(Error::new(PictureError::NothingInView));
        }
        Ok(meshes)
    }

    /// Draws the map, and over it a frame of a siege's motion.
    fn draw(&mut self, moment: Option<(&Motion, MotionFrame)>, progress: &Progress) -> Result<Pixmap> {
        if self.meshes.is_empty() {
            self.meshes = self.build_meshes(progress)?;
        }
        let (model, meshes) = (&self.model, &self.meshes);
        let moving = moment.map(|(motion, frame)| {
            solid::motion_mesh(model, &frame, motion.ground(), &self.framing.projection, &mut self.tiles)
        });
        let mut lifted: Vec<_> =
            meshes.iter().map(|(patch, mesh)| LiftedMesh { mesh, lift: model.lift(patch.layer) }).collect();
        lifted.extend(moving.iter().map(|mesh| LiftedMesh { mesh, lift: 0.0 }));
        let mut pixels = rasteriser::draw(&lifted, self.tiles.draw_all(), &self.framing);
        add_sky(&mut pixels, self.framing.size);
        let size = self.framing.size.map(|side| side as u32);
        let mut page = pixmap(pixels, size).ok_or_else(|| Error::new(PictureError::CannotDraw))?;
        let text_size = (self.size().x / 110.0).max(11.0);
        if self.poster.labels {
            self.write_names(&mut page, model, text_size);
        }
        if let Some(title) = &self.poster.title {
            let line = TextLine::heading(title, 2.6 * text_size, 0.94 * self.size().x);
            line.draw_with_halo(&mut page, Point::new(self.size().x / 2.0, 2.4 * text_size), INK);
        }
        Ok(page)
    }

    /// Writes the names of each layer that no layer above it covers.
    fn write_names(&self, page: &mut Pixmap, model: &Model, text_size: f32) {
        let grid = model.map.grid();
        for &layer in &model.layers {
            let mut scene = Scene::new(&model.map, layer, ShowThrough::NONE);
            scene.options.viewer = model.viewer.as_ref();
            let centre_of = |at| self.framing.project(model.top_of(layer, model.hex_of(at))).truncate();
            let is_seen = |at| {
                let is_in_picture =
                    centre_of(at).cmpge(Point::ZERO).all() && centre_of(at).cmple(self.size()).all();
                is_in_picture && model.shows(layer, at, &self.framing.projection)
            };
            let mut landmarks = Landmarks::default();
            for chunk in ChunkCoord::all(grid) {
                landmarks.add_from(&Landmarks::of_chunk(&scene, chunk), usize::MAX, &|landmark| {
                    is_seen(landmark.object.at)
                });
            }
            landmarks.keep_first(usize::MAX);
            let placer = Placer {
                scene: &scene,
                radius: self.framing.radius,
                text_point: text_size / 13.0,
                token_point: 1.0,
                keeps_names_level: true,
                centre_of: &centre_of,
                bounds: Some([Point::ZERO, self.size()]),
            };
            let names = placer.names(&landmarks.names, MAX_NAMES, &mut |object| {
                let (text, look) = name_and_look(object, model.map.rules());
                Some(Arc::new(Lettering::new(&text, look)))
            });
            for name in names {
                name.lettering.draw(page, name.centre, name.size, name.angle);
            }
        }
    }
}

/// Puts the sky behind premultiplied pixels.
fn add_sky(pixels: &mut [u8], [width, height]: [usize; 2]) {
    for (row, pixels) in pixels.as_chunks_mut::<4>().0.chunks_mut(width).enumerate() {
        let share = row as f32 / height as f32;
        let sky = [0, 1, 2].map(|channel| {
            f32::from(SKY[0].0[channel]) * (1.0 - share) + f32::from(SKY[1].0[channel]) * share
        });
        for pixel in pixels {
            let uncovered = f32::from(255 - pixel[3]) / 255.0;
            for (channel, sky) in pixel.iter_mut().zip(sky) {
                *channel = channel.saturating_add((sky * uncovered) as u8);
            }
            pixel[3] = 255;
        }
    }
}

impl Poster {
    /// Draws the poster in 3D, shrunk if it would be larger than `max_size`. `plan` is played if the options ask for a moment of it.
    /// A `heatmap` takes the place of the poster's overlay.
    pub fn draw_3d(
        &self,
        map: &Map,
        plan: &Plan,
        heatmap: Option<&Heatmap>,
        max_size: Option<Point>,
        progress: &Progress,
    ) -> Result<Pixmap> {
        let painter_of =
            |map: &Map| Painter3d::new(map, self, heatmap, self.width.unwrap_or(DEFAULT_WIDTH), max_size);
        let Some(Picture3d { siege_time: Some(time), siege_beats, .. }) = self.in_3d.as_deref() else {
            return painter_of(map)?.draw(None, progress);
        };
        let mut timeline = Timeline::play_to(map, plan, 0, progress)?;
        let motion = Motion::of(&timeline);
        let time = time.min(motion.duration());
        let beats = siege_beats.clone().unwrap_or(0..=usize::MAX);
        timeline.seek(motion.beat_among(&beats, time));
        painter_of(timeline.map())?.draw(Some((&motion, motion.frame_of(beats, time))), progress)
    }

    /// Adds the animation of a whole run to `outputs`. A long siege is sped up, so that it fits in the frames that a GIF may have.
    pub fn save_animation_3d(
        &self,
        mut timeline: Timeline,
        path: &Path,
        progress: &Progress,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let motion = Motion::of(&timeline);
        let max_size = Point::splat(
            self.width.unwrap_or(siege_animation::DEFAULT_SIDE).min(siege_animation::MAX_SIDE) as f32,
        );
        let mut painter = Painter3d::new(timeline.start(), self, None, max_size.x as u32, Some(max_size))
            .map_err(|error| error.in_file(path))?;
        let last =
            ((motion.duration() * FRAMES_PER_SECOND).ceil() as usize).min(siege_animation::MAX_FRAMES - 1);
        let mut draw = |index: usize| {
            let time = motion.duration() * index as f32 / last.max(1) as f32;
            timeline.seek(motion.beat_at(time));
            painter.set_map(timeline.map())?;
            let delay = match index {
                _ if index == last => END_DELAYS[1],
                0 => END_DELAYS[0],
                _ => (100.0 / FRAMES_PER_SECOND) as u16,
            };
            let picture = painter.draw(Some((&motion, motion.frame(time))), progress)?;
            Ok(Frame { picture, delay })
        };
        let samples = &[0, last / 2, 3 * last / 4, last];
        Animation { frame_count: last + 1, draw: &mut draw, samples, accents: &[Colour::WHITE] }
            .save(path, progress, outputs)
    }
}
