//! Draws the motion of a siege over one layer of a flat view.
//!
//! The layer is seen from above: what rises moves up the screen, and what drops into a hole grows small and dark. The
//! slabs of higher layers would hide this one's, so they show only as shadows. Shots show on every layer.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, TextureId, Vec2, pos2};

use super::dust_texture;
use super::slab_shards::Shard;
use crate::art::Scene;
use crate::dice::Dice;
use crate::editor::{EditorContext, Playback};
use crate::grid::{Hex, Point};
use crate::map::{LayerIndex, Map};
use crate::siege::{Crack, Daylight, Particle, ParticleKind, Position, Slab};
use crate::ui::render::{ArtCache, LayerDrawing, Viewport};
use crate::ui::theme::colour;

/// Something that rises by one hex radius moves this many up the screen.
const RISE: f32 = 0.6;
/// A slab has one flat colour if its hex is smaller than this, in points.
const MIN_PICTURE_RADIUS: f32 = 5.0;
/// Only this many slabs in a pane have their hex's picture.
const MAX_PICTURES: usize = 300;

const BROKEN_ROCK: Color32 = Color32::from_rgb(0x4a, 0x3d, 0x33);
const CRACK: Color32 = Color32::from_rgb(0x16, 0x10, 0x0d);
const CRACK_LIP: Color32 = Color32::from_rgba_premultiplied(0x60, 0x58, 0x48, 0x58);
const STONE: [Color32; 2] = [Color32::from_rgb(0xb4, 0xa6, 0x92), Color32::from_rgb(0x4e, 0x43, 0x39)];
const IRON: Color32 = Color32::from_rgb(0x2a, 0x24, 0x22);
const FIRE: Color32 = Color32::from_rgb(0xff, 0x9a, 0x3c);
const WHITE_HEAT: Color32 = Color32::from_rgb_additive(0xff, 0xf2, 0xcc);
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
    // In 3D the canvas draws the motion among its layers.
    if viewport.is_3d() {
        return;
    }
    let frame = playback.frame();
    let map = playback.timeline().map();
    if frame.is_empty() || map.grid() != viewport.grid {
        return;
    }
    let view = FlatView { painter, viewport, layer, is_underground: layer > map.surface() };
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
                let side = if slab_layer == layer { side } else { 32.0 };
                let picture = has_picture.then(|| art.lit_hex(painter.ctx(), scene, slab.at, side));
                view.slab(slab, scene, picture);
            }
        });
    }
    view.cracks(&frame.cracks);
    view.shadows(&frame.slabs);
    view.dust(&frame.particles);
    view.daylight(&frame.daylight);
    view.stones(&frame.particles);
    view.shots(&frame.particles);
}

/// Says whether a slab belongs to `layer`, or can be seen from there through a hole.
fn is_open_down_to(map: &Map, layer: LayerIndex, slab: &Slab) -> bool {
    let is_open = |above| above == map.surface() || map.hex(above, slab.at).void;
    layer <= slab.layer && layer.until(slab.layer).all(is_open)
}

/// Gives the size and the brightness of something that is `drop` layers below the one in view.
fn receding(drop: f32) -> (f32, f32) {
    let drop = drop.max(0.0);
    (1.0 / (1.0 + 0.28 * drop), 1.0 / (1.0 + 0.55 * drop))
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

/// Adds a soft ray of light that comes down from the top left to `foot`, in a map whose hexes have this `radius`.
fn add_ray(mesh: &mut Mesh, foot: Pos2, radius: f32, colour: Color32) {
    let upwards = Vec2::new(-0.5, -0.87) * radius;
    let first = mesh.vertices.len() as u32;
    // Each row across the ray has its height, half its width and its strength.
    for (height, width, strength) in [(-0.7, 0.6, 0.0), (0.3, 0.55, 1.0), (4.2, 0.3, 0.0)] {
        let middle = foot + upwards * height;
        mesh.colored_vertex(middle - upwards.rot90() * width, Color32::TRANSPARENT);
        mesh.colored_vertex(middle, colour.gamma_multiply(strength));
        mesh.colored_vertex(middle + upwards.rot90() * width, Color32::TRANSPARENT);
    }
    for corner in [0, 1, 3, 4].map(|corner| first + corner) {
        mesh.add_triangle(corner, corner + 1, corner + 4);
        mesh.add_triangle(corner, corner + 4, corner + 3);
    }
}

/// Adds a polygon, all of which can be seen from its first corner.
fn add_fan<const CORNERS: usize>(mesh: &mut Mesh, corners: [Vertex; CORNERS]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    for corner in 1..CORNERS as u32 - 1 {
        mesh.add_triangle(first, first + corner, first + corner + 1);
    }
}

/// One layer in one pane.
struct FlatView<'a> {
    painter: &'a Painter,
    viewport: &'a Viewport,
    layer: LayerIndex,
    is_underground: bool,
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

    fn slab(&self, slab: &Slab, scene: &Scene<'_>, picture: Option<TextureId>) {
        let (size, brightness) = receding(self.drop(slab.position.depth));
        let size = size * slab.scale * self.radius();
        let centre = self.on_screen(slab.position);
        // A slab is shorter along its slope, and its raised side moves up the screen.
        let uphill = slab.tilt.normalize_or_zero();
        let shortening = 1.0 - 1.0 / (1.0 + 1.5 * slab.tilt.length_squared()).sqrt();
        let project = |point: Point| {
            let flat = point - uphill * point.dot(uphill) * shortening;
            centre + Vec2::new(flat.x, flat.y - 0.35 * slab.tilt.dot(point)) * size
        };
        let shade =
            |colour: Color32, light: f32| lit(colour, light * brightness).gamma_multiply(slab.opacity);
        let flat_colour = shade(colour(scene.far_colour(slab.at)), 1.0);
        let layout = self.viewport.grid.layout();
        let Some(picture) = picture else {
            let outline = (0..6).map(|direction| project(layout.edge(Hex::ZERO, direction)[0])).collect();
            self.painter.add(Shape::convex_polygon(outline, flat_colour, Stroke::NONE));
            return;
        };

        let thickness = Vec2::new(0.04, 0.2) * size * (4.0 * slab.tilt.length()).min(1.0);
        let mut sides = Mesh::default();
        // The flat colour shows until the picture's tiles have been drawn.
        let mut tops = Mesh::default();
        let mut pictures = Mesh::with_texture(picture);
        // A mesh has jagged edges, which a line hides.
        let edge = CRACK.gamma_multiply(slab.opacity * (20.0 * slab.tilt.length()).min(0.55));
        let mut edges = Vec::new();
        for shard in Shard::all_of(slab, layout) {
            let outline = shard.moved.map(project);
            for share in [1.0, 0.5] {
                let colour = shade(BROKEN_ROCK, 1.3 - 0.6 * share);
                add_fan(&mut sides, outline.map(|pos| Vertex::untextured(pos + share * thickness, colour)));
            }
            add_fan(&mut tops, outline.map(|pos| Vertex::untextured(pos, flat_colour)));
            let vertex = |index: usize| {
                let point = shard.in_hex[index];
                let light = shard.light * (1.0 + 0.45 * slab.tilt.dot(point)).min(1.0);
                let uv = pos2(0.5 + 0.49 * point.x, 0.5 + 0.49 * point.y);
                Vertex { pos: outline[index], uv, color: shade(Color32::WHITE, light) }
            };
            add_fan(&mut pictures, [0, 1, 2, 3, 4].map(vertex));
            edges.push(Shape::closed_line(outline.to_vec(), (1.0, edge)));
        }
        self.painter.extend([sides, tops, pictures].map(Shape::from));
        self.painter.extend(edges);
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

    /// Draws the shadows of the slabs that are about to land on this layer.
    fn shadows(&self, slabs: &[Slab]) {
        let mut mesh = Mesh::default();
        for slab in slabs.iter().filter(|slab| slab.layer.below() == self.layer) {
            let drop = self.drop(slab.position.depth);
            let darkness = (drop + 0.85).clamp(0.0, 0.45) * (1.0 - 6.0 * drop).clamp(0.0, 1.0);
            if darkness > 0.0 && self.viewport.sees(slab.at) {
                let shadow = Color32::BLACK.gamma_multiply(darkness * slab.opacity);
                add_glow(&mut mesh, self.on_ground(slab.position.point), 1.2 * self.radius(), shadow);
            }
        }
        self.painter.add(mesh);
    }

    /// Draws a pool of light in each breach that has opened as far as this layer, and the ray that slants into it.
    fn daylight(&self, daylight: &[Daylight]) {
        let mut mesh = Mesh::default();
        for light in daylight.iter().filter(|light| self.viewport.sees(light.at)) {
            let strength = light.strength * (self.drop(light.depth) / 0.4).clamp(0.0, 1.0);
            if strength <= 0.0 {
                continue;
            }
            let centre = self.viewport.centre(light.at);
            add_glow(&mut mesh, centre, 1.7 * self.radius(), SUNLIGHT.gamma_multiply(0.07 * strength));
            if self.is_underground {
                let variety = Dice::new(light.at.key()).roll() as f32;
                let foot = centre + Vec2::X * (variety - 0.5) * self.radius();
                let colour = SUNLIGHT.gamma_multiply((0.16 + 0.14 * variety) * strength);
                add_ray(&mut mesh, foot, self.radius(), colour);
            }
        }
        self.painter.add(mesh);
    }

    fn in_view(&self, particles: &[Particle], kind: ParticleKind) -> Vec<(Pos2, Particle)> {
        let in_view = self.viewport.rect.expand(3.0 * self.radius());
        let of_kind = particles.iter().filter(|particle| particle.kind == kind);
        let placed = of_kind.map(|particle| (self.on_screen(particle.position), *particle));
        placed.filter(|(centre, _)| in_view.contains(*centre)).collect()
    }

    /// Gives how clearly dust or debris shows. It fades above this layer's roof, and in the dark below.
    fn visibility(&self, particle: &Particle) -> f32 {
        let drop = self.drop(particle.position.depth);
        particle.opacity * (1.0 + 2.0 * drop).clamp(0.0, 1.0) * (1.0 - drop).clamp(0.0, 1.0)
    }

    fn dust(&self, particles: &[Particle]) {
        let mut mesh = Mesh::with_texture(dust_texture::get(self.painter.ctx()));
        for (centre, dust) in self.in_view(particles, ParticleKind::Dust) {
            let opacity = self.visibility(&dust);
            if opacity <= 0.0 {
                continue;
            }
            let color = Color32::WHITE.gamma_multiply(opacity);
            // A puff only rocks, so that its lit side stays towards the light.
            let turn = Rot2::from_angle(0.9 * dust.angle.sin()) * (dust.radius * self.radius());
            let corners = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
            let vertex =
                |uv: Pos2| Vertex { pos: centre + turn * (2.0 * uv.to_vec2() - Vec2::ONE), uv, color };
            add_fan(&mut mesh, corners.map(vertex));
        }
        self.painter.add(mesh);
    }

    fn stones(&self, particles: &[Particle]) {
        /// The angle and the distance of each corner.
        const CORNERS: [(f32, f32); 5] = [(0.0, 1.2), (1.1, 0.85), (2.5, 1.1), (3.7, 0.8), (5.1, 1.0)];
        let mut mesh = Mesh::default();
        for (centre, stone) in self.in_view(particles, ParticleKind::Debris) {
            let opacity = self.visibility(&stone);
            if opacity <= 0.0 {
                continue;
            }
            let (size, brightness) = receding(self.drop(stone.position.depth));
            let size = size * stone.radius * self.radius();
            let corners = CORNERS.map(|(angle, distance)| Vec2::angled(stone.angle + angle) * distance);
            let edge = CRACK.gamma_multiply(0.8 * opacity);
            add_fan(&mut mesh, corners.map(|corner| Vertex::untextured(centre + corner * 1.25 * size, edge)));
            let face = |corner: Vec2| {
                let colour =
                    STONE[0].lerp_to_gamma(STONE[1], (0.45 + 0.35 * (corner.x + corner.y)).clamp(0.0, 1.0));
                Vertex::untextured(centre + corner * size, lit(colour, brightness).gamma_multiply(opacity))
            };
            add_fan(&mut mesh, corners.map(face));
        }
        self.painter.add(mesh);
    }

    /// Draws the shots, with their trails and flashes. They keep a size that can be seen from far away.
    fn shots(&self, particles: &[Particle]) {
        let hex_radius = self.radius().max(10.0);
        let mut mesh = Mesh::default();
        for (centre, flash) in self.in_view(particles, ParticleKind::Flash) {
            let radius = flash.radius * hex_radius;
            add_glow(&mut mesh, centre, radius, FIRE.gamma_multiply(0.9 * flash.opacity));
            add_glow(&mut mesh, centre, 0.6 * radius, WHITE_HEAT.gamma_multiply(flash.opacity));
        }
        self.painter.add(mesh);
        for (centre, shot) in self.in_view(particles, ParticleKind::Shot) {
            let radius = shot.radius * hex_radius;
            let darkness = 0.45 * shot.opacity / (1.0 + 0.4 * shot.position.lift);
            let shadow = Color32::BLACK.gamma_multiply(darkness);
            self.painter.circle_filled(self.on_ground(shot.position.point), radius, shadow);
            let rim = (0.35 * radius, FIRE.gamma_multiply(shot.opacity));
            self.painter.circle(centre, radius, IRON.gamma_multiply(shot.opacity), rim);
        }
    }
}
