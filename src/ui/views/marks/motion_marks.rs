//! Draws the motion of a siege over one layer of a flat view.
//!
//! The layer is seen from above: what rises moves up the screen, and what drops into a hole grows small and dark. The
//! slabs of higher layers would hide this one's, so they show only as shadows. Shots show on every layer.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, TextureId, Vec2, epaint::Vertex, pos2};

use crate::art::Scene;
use crate::editor::{EditorContext, Playback};
use crate::grid::{Hex, Point};
use crate::map::{LayerIndex, Map};
use crate::siege::{Crack, Daylight, MotionFrame, Particle, ParticleKind, Position, Slab};
use crate::ui::render::{ArtCache, LayerDrawing, Viewport};
use crate::ui::theme::colour;

/// Something that rises by one hex radius moves this many up the screen.
const RISE: f32 = 0.6;
/// In a smaller hex, in points, a slab has one flat colour.
const MIN_PICTURE_RADIUS: f32 = 5.0;
/// Only so many slabs in a pane have their hex's picture.
const MAX_PICTURES: usize = 400;

const BROKEN_ROCK: Color32 = Color32::from_rgb(0x4a, 0x3d, 0x33);
const CRACK: Color32 = Color32::from_rgb(0x16, 0x10, 0x0d);
const CRACK_LIP: Color32 = Color32::from_rgba_premultiplied(0x70, 0x68, 0x58, 0x70);
const DUST: Color32 = Color32::from_rgb(0xc9, 0xb8, 0x9c);
const DUST_SHADE: Color32 = Color32::from_rgb(0x7d, 0x6e, 0x5c);
const STONE: [Color32; 2] = [Color32::from_rgb(0xb4, 0xa6, 0x92), Color32::from_rgb(0x4e, 0x43, 0x39)];
const IRON: Color32 = Color32::from_rgb(0x2a, 0x24, 0x22);
const FIRE: Color32 = Color32::from_rgb(0xff, 0x9a, 0x3c);
const WHITE_HEAT: Color32 = Color32::from_rgb(0xff, 0xf2, 0xcc);
/// A colour with no alpha adds its light to what is under it.
const SUNLIGHT: Color32 = Color32::from_rgb_additive(0xff, 0xdc, 0x96);

/// Draws what `playback` has in motion at its present time, as it is seen on `layer`.
pub(in crate::ui::views) fn draw(
    painter: &Painter,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    viewport: &Viewport,
    playback: &Playback,
    layer: LayerIndex,
) {
    let frame = playback.frame();
    let map = playback.timeline().map();
    if frame.is_empty() || map.grid() != viewport.grid {
        return;
    }
    let view = FlatView { painter, viewport, layer };
    let mut pictures_left = if viewport.camera.radius < MIN_PICTURE_RADIUS { 0 } else { MAX_PICTURES };
    // Few sizes are used, since each has its own textures.
    let side = ((2.0 * viewport.camera.radius) as u32).next_power_of_two().clamp(32, 128) as f32;
    let is_visible = |slab: &&Slab| viewport.sees(slab.at) && is_open_down_to(map, layer, slab);
    let visible: Vec<&Slab> = frame.slabs.iter().filter(is_visible).collect();
    let own_slabs = visible.iter().filter(|slab| slab.layer == layer).count();
    let ground = playback.motion().ground();
    for slab_layer in map.layer_indices().rev() {
        let mut slabs = visible.iter().filter(|slab| slab.layer == slab_layer).peekable();
        if slabs.peek().is_none() {
            continue;
        }
        let mut drawing = LayerDrawing::with_view_settings(editor, ground, slab_layer);
        drawing.options.overlay = None;
        drawing.with_scene(|scene| {
            for slab in slabs {
                // The pictures go to this layer's slabs first.
                let has_picture = pictures_left > if slab_layer == layer { 0 } else { own_slabs };
                pictures_left -= usize::from(has_picture);
                let picture = has_picture.then(|| art.hex_swatch(painter.ctx(), scene, slab.at, side));
                view.slab(slab, scene, picture);
            }
        });
    }
    view.cracks(&frame.cracks);
    view.light_and_particles(&frame);
}

/// Says whether a slab belongs to `layer`, or can be seen from there through a hole.
fn is_open_down_to(map: &Map, layer: LayerIndex, slab: &Slab) -> bool {
    let is_open = |above| above == map.surface() || map.hex(above, slab.at).void;
    layer <= slab.layer && layer.until(slab.layer).all(is_open)
}

/// Gives the size and the brightness of something that is `drop` layers below the one in view.
fn receding(drop: f32) -> (f32, f32) {
    let drop = drop.max(0.0);
    (1.0 / (1.0 + 0.35 * drop), 1.0 / (1.0 + 1.1 * drop))
}

/// Multiplies the light of a colour, and leaves its opacity.
fn lit(colour: Color32, brightness: f32) -> Color32 {
    let [red, green, blue] =
        [colour.r(), colour.g(), colour.b()].map(|part| (f32::from(part) * brightness) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, colour.a())
}

/// Adds a disc that has `colour` in its middle and fades to nothing at its rim.
fn add_glow(mesh: &mut Mesh, centre: Pos2, radius: f32, colour: Color32) {
    const CORNERS: u32 = 12;
    let middle = mesh.vertices.len() as u32;
    mesh.colored_vertex(centre, colour);
    for corner in 0..CORNERS {
        let outwards = Vec2::angled(TAU * corner as f32 / CORNERS as f32) * radius;
        mesh.colored_vertex(centre + 0.5 * outwards, colour.gamma_multiply(0.62));
        mesh.colored_vertex(centre + outwards, Color32::TRANSPARENT);
        let [inner, next] = [corner, (corner + 1) % CORNERS].map(|corner| middle + 1 + 2 * corner);
        mesh.add_triangle(middle, inner, next);
        mesh.add_triangle(inner, inner + 1, next + 1);
        mesh.add_triangle(inner, next + 1, next);
    }
}

/// One layer in one pane.
struct FlatView<'a> {
    painter: &'a Painter,
    viewport: &'a Viewport,
    layer: LayerIndex,
}

impl FlatView<'_> {
    fn radius(&self) -> f32 {
        self.viewport.camera.radius
    }

    /// Gives how many layers a depth is below the one in view.
    fn drop(&self, depth: f32) -> f32 {
        depth - self.layer.get() as f32
    }

    fn on_ground(&self, point: Point) -> Pos2 {
        self.viewport.to_screen(self.viewport.grid.nearest_point(point, self.viewport.camera.centre))
    }

    fn on_screen(&self, position: Position) -> Pos2 {
        self.on_ground(position.point) - Vec2::Y * RISE * position.lift * self.radius()
    }

    fn corners(&self) -> [Point; 6] {
        let layout = self.viewport.grid.layout();
        std::array::from_fn(|direction| layout.edge(Hex::ZERO, direction)[0])
    }

    fn slab(&self, slab: &Slab, scene: &Scene<'_>, picture: Option<TextureId>) {
        let drop = self.drop(slab.position.depth);
        let (size, brightness) = receding(drop);
        let size = size * slab.scale * self.radius();
        let centre = self.on_screen(slab.position);
        let corners = self.corners();
        // A slab is shorter along its slope, and its raised side moves up the screen.
        let uphill = slab.tilt.normalize_or_zero();
        let shortening = 1.0 - 1.0 / (1.0 + 1.5 * slab.tilt.length_squared()).sqrt();
        let outline = corners.map(|corner| {
            let flat = corner - uphill * corner.dot(uphill) * shortening;
            centre + Vec2::new(flat.x, flat.y - 0.35 * slab.tilt.dot(corner)) * size
        });
        let shade =
            |colour: Color32, light: f32| lit(colour, light * brightness).gamma_multiply(slab.opacity);

        let thickness = Vec2::new(0.04, 0.2) * size * (4.0 * slab.tilt.length()).min(1.0);
        let underside = outline.iter().map(|corner| *corner + thickness).collect();
        self.painter.add(Shape::convex_polygon(underside, shade(BROKEN_ROCK, 1.0), Stroke::NONE));
        let flat_colour = shade(colour(scene.flat_colour(slab.at)), 0.8);
        self.painter.add(Shape::convex_polygon(outline.to_vec(), flat_colour, Stroke::NONE));
        let Some(picture) = picture else { return };
        let mut mesh = Mesh::with_texture(picture);
        for (corner, pos) in corners.into_iter().zip(outline) {
            let light = (1.0 + 0.6 * slab.tilt.dot(corner)).min(1.0);
            let uv = pos2(0.5 + 0.5 * corner.x, 0.5 + 0.5 * corner.y);
            mesh.vertices.push(Vertex { pos, uv, color: shade(Color32::WHITE, light) });
        }
        for corner in 1..5 {
            mesh.add_triangle(0, corner, corner + 1);
        }
        self.painter.add(mesh);
    }

    fn cracks(&self, cracks: &[Crack]) {
        let in_view = self.viewport.rect.expand(self.radius());
        let mut lines = Vec::new();
        for crack in cracks.iter().filter(|crack| crack.layer == self.layer) {
            let start = self.on_ground(crack.ends[0]);
            let way = Vec2::from((crack.ends[1] - crack.ends[0]).to_array()) * self.radius();
            if in_view.contains(start) {
                lines.push(([start, start + way], crack.width * self.radius()));
            }
        }
        // The lip catches the light, so that a crack shows on dark ground too.
        for (colour, shift) in [(CRACK_LIP, Vec2::splat(0.55)), (CRACK, Vec2::ZERO)] {
            for (ends, width) in &lines {
                self.painter.line_segment(ends.map(|end| end + shift * *width), (*width, colour));
            }
        }
    }

    fn light_and_particles(&self, frame: &MotionFrame) {
        let mut mesh = Mesh::default();
        for slab in frame.slabs.iter().filter(|slab| slab.layer.below() == self.layer) {
            self.add_shadow(&mut mesh, slab);
        }
        for daylight in frame.daylight.iter().filter(|daylight| self.viewport.sees(daylight.at)) {
            self.add_daylight(&mut mesh, daylight);
        }
        let in_view = self.viewport.rect.expand(3.0 * self.radius());
        let of_kind = |kind| {
            let particles = frame.particles.iter().filter(move |particle| particle.kind == kind);
            particles.filter(move |particle| in_view.contains(self.on_screen(particle.position)))
        };
        for dust in of_kind(ParticleKind::Dust) {
            self.add_dust(&mut mesh, dust);
        }
        for stone in of_kind(ParticleKind::Debris) {
            self.add_stone(&mut mesh, stone);
        }
        for flash in of_kind(ParticleKind::Flash) {
            let centre = self.on_screen(flash.position);
            let radius = flash.radius * self.radius().max(8.0);
            add_glow(&mut mesh, centre, radius, FIRE.gamma_multiply(0.8 * flash.opacity));
            add_glow(&mut mesh, centre, 0.55 * radius, WHITE_HEAT.gamma_multiply(flash.opacity));
        }
        self.painter.add(mesh);
        for shot in of_kind(ParticleKind::Shot) {
            let radius = shot.radius * self.radius().max(12.0);
            let shadow =
                Color32::BLACK.gamma_multiply(0.45 * shot.opacity / (1.0 + 0.4 * shot.position.lift));
            self.painter.circle_filled(self.on_ground(shot.position.point), radius, shadow);
            let rim = (0.35 * radius, FIRE.gamma_multiply(shot.opacity));
            self.painter.circle(
                self.on_screen(shot.position),
                radius,
                IRON.gamma_multiply(shot.opacity),
                rim,
            );
        }
    }

    /// Adds the shadow of a slab that is about to land on this layer.
    fn add_shadow(&self, mesh: &mut Mesh, slab: &Slab) {
        let drop = self.drop(slab.position.depth);
        let darkness = (drop + 0.85).clamp(0.0, 0.6) * (1.0 - 4.0 * drop).clamp(0.0, 1.0);
        if darkness > 0.0 && self.viewport.sees(slab.at) {
            let centre = self.on_ground(slab.position.point);
            add_glow(
                mesh,
                centre,
                1.2 * self.radius(),
                Color32::BLACK.gamma_multiply(darkness * slab.opacity),
            );
        }
    }

    /// Adds a pool of light, and on a floor the slanting ray that makes it.
    fn add_daylight(&self, mesh: &mut Mesh, daylight: &Daylight) {
        let strength = daylight.strength * (self.drop(daylight.depth) / 0.4).clamp(0.0, 1.0);
        if strength <= 0.0 {
            return;
        }
        let centre = self.viewport.centre(daylight.at);
        add_glow(mesh, centre, 2.0 * self.radius(), SUNLIGHT.gamma_multiply(0.12 * strength));
    }

    /// Gives how clearly dust or debris shows. It fades above this layer's roof, and in the dark below.
    fn visibility(&self, particle: &Particle) -> f32 {
        let drop = self.drop(particle.position.depth);
        particle.opacity * (1.0 + 2.0 * drop).clamp(0.0, 1.0) * (1.0 - drop).clamp(0.0, 1.0)
    }

    /// Adds a puff of three lobes, which is lit from the top left.
    fn add_dust(&self, mesh: &mut Mesh, dust: &Particle) {
        let opacity = self.visibility(dust);
        if opacity <= 0.0 {
            return;
        }
        let centre = self.on_screen(dust.position);
        let radius = dust.radius * self.radius();
        add_glow(
            mesh,
            centre + Vec2::splat(0.1 * radius),
            1.15 * radius,
            DUST_SHADE.gamma_multiply(0.8 * opacity),
        );
        for (turn, size) in [(0.0, 0.7), (2.3, 0.55)] {
            let lobe = centre + (Vec2::angled(dust.angle + turn) * 0.35 - Vec2::splat(0.1)) * radius;
            add_glow(mesh, lobe, size * radius, DUST.gamma_multiply(opacity));
        }
    }

    fn add_stone(&self, mesh: &mut Mesh, stone: &Particle) {
        /// The angle and the distance of each corner.
        const CORNERS: [(f32, f32); 5] = [(0.0, 1.2), (1.1, 0.85), (2.5, 1.1), (3.7, 0.8), (5.1, 1.0)];
        let opacity = self.visibility(stone);
        if opacity <= 0.0 {
            return;
        }
        let centre = self.on_screen(stone.position);
        let (size, brightness) = receding(self.drop(stone.position.depth));
        let first = mesh.vertices.len() as u32;
        for (angle, distance) in CORNERS {
            let outwards = Vec2::angled(stone.angle + angle);
            let colour = STONE[0].lerp_to_gamma(STONE[1], 0.5 + 0.35 * (outwards.x + outwards.y));
            let corner = centre + outwards * distance * size * stone.radius * self.radius();
            mesh.colored_vertex(corner, lit(colour, brightness).gamma_multiply(opacity));
        }
        for corner in 1..4 {
            mesh.add_triangle(first, first + corner, first + corner + 1);
        }
    }
}
