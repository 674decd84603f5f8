//! Builds one moment of a collapse: the slabs in the air, the shot, the cracks, the debris and the dust.
//!
//! The heights in this mesh are those of the layers as they are pulled apart, so it is drawn without a lift.

use hexx::Vec3;

use super::materials;
use super::mesh::{Mesh, Pass, Shade, TILE_REACH, Vertex, with_tile};
use super::model::Model;
use super::projection::Projection;
use super::relief::{Form, Relief};
use crate::art::{FacePicture, Scene, ShowThrough, TileCache};
use crate::dice::Dice;
use crate::grid::{Hex, Point};
use crate::map::{LayerIndex, Map};
use crate::siege::{Crack, MotionFrame, Particle, ParticleKind, Position, Slab};

const SLAB_THICKNESS: f32 = 0.55;
const CRACK: Shade = Shade(Vec3::new(0.07, 0.05, 0.05));
const DUST: Shade = Shade(Vec3::new(0.74, 0.68, 0.6));
const FIRE: Shade = Shade(Vec3::new(1.0, 0.66, 0.26));

/// The point's copy in the model's block, if the block holds it.
fn point_in_block(model: &Model, point: Point) -> Option<Point> {
    let point = model.map.grid().nearest_point(point, model.block.middle());
    model.block.contains_point(point).then_some(point)
}

/// Where a position is in space. There is no such place for one that is cut away, or on a layer that is peeled off.
fn place(model: &Model, position: Position) -> Option<Vec3> {
    let last = model.map.bottom_layer().get();
    let upper = (position.depth.max(0.0) as usize).min(last);
    let point = point_in_block(model, position.point)?;
    let hex = model.map.grid().layout().hex_at(point);
    let ground = |index: usize| {
        let layer = LayerIndex::new(index.min(last));
        if layer == model.map.surface() {
            model.top_of(layer, hex).z.max(model.ground(layer))
        } else {
            model.ground(layer)
        }
    };
    let share = position.depth - upper as f32;
    let is_peeled = position.depth < model.layers.first()?.get() as f32 - 0.6;
    // What falls into a pit stays on its rubble, and does not go on into the gap below.
    let is_in_pit = Relief::new(model, LayerIndex::new(upper)).site(hex).form == Form::Pit;
    let lower = if is_in_pit { model.top_of(LayerIndex::new(upper), hex).z } else { ground(upper + 1) };
    (!is_peeled).then(|| point.extend(ground(upper) + (lower - ground(upper)) * share + position.lift))
}

/// Builds the mesh for one frame. `before` is the map from which the slabs take their looks.
pub(crate) fn motion_mesh(
    model: &Model,
    frame: &MotionFrame,
    before: &Map,
    projection: &Projection,
    tiles: &mut TileCache,
) -> Mesh {
    let mut mesh = Mesh::default();
    for layer in before.layer_indices().filter(|layer| model.map.has_layer(*layer)) {
        let mut slabs = frame.slabs.iter().filter(|slab| slab.layer == layer).peekable();
        if slabs.peek().is_some() {
            let scene = Scene::new(before, layer, ShowThrough::NONE);
            for slab in slabs {
                add_slab(&mut mesh, model, slab, &scene, tiles);
            }
        }
    }
    for crack in frame.cracks.iter().filter(|crack| model.layers.contains(&crack.layer)) {
        add_crack(&mut mesh, model, crack);
    }
    let mut particles: Vec<(Vec3, &Particle)> = Vec::new();
    for particle in &frame.particles {
        // A shot comes from outside the block, and is seen all the way.
        let in_flight =
            || particle.position.point.extend(model.ground(model.map.surface()) + particle.position.lift);
        let is_shot = particle.kind == ParticleKind::Shot;
        particles.extend(
            place(model, particle.position)
                .or_else(|| is_shot.then(in_flight))
                .map(|place| (place, particle)),
        );
    }
    particles
        .sort_unstable_by(|one, other| one.0.dot(projection.out).total_cmp(&other.0.dot(projection.out)));
    for (place, particle) in particles {
        add_particle(&mut mesh, model, place, particle, tiles);
    }
    mesh
}

fn add_slab(mesh: &mut Mesh, model: &Model, slab: &Slab, scene: &Scene<'_>, tiles: &mut TileCache) {
    let Some(centre) = place(model, slab.position) else { return };
    // A slab that crumbles shrinks here, since faces are opaque.
    let slab = &Slab { scale: slab.scale * slab.opacity.sqrt(), ..*slab };
    let layout = model.map.grid().layout();
    let offsets: [Point; 7] =
        std::array::from_fn(|index| if index < 6 { layout.edge(Hex::ZERO, index)[1] } else { Point::ZERO });
    let top = offsets.map(|offset| centre + offset.extend(offset.dot(slab.tilt)) * slab.scale);
    let sunlight = Shade::sunlight_on([top[6], top[0], top[1]]);
    let vertices = |shade: Shade| -> [Vertex; 7] {
        std::array::from_fn(|index| Vertex::new(top[index], shade).at(offsets[index] / TILE_REACH))
    };
    mesh.add_top(vertices(Shade::of(scene.top_colour(slab.at).0).under(sunlight)));
    let look = scene.solid_look(slab.at, tiles);
    for tile in &look.lying {
        mesh.add_top(vertices(sunlight).map(|vertex| with_tile(vertex, *tile)));
    }
    let stone = materials::bedrock(&Relief::new(model, slab.layer));
    for corner in 0..6 {
        let (left, right) = (top[(corner + 1) % 6], top[corner]);
        // The underside is narrower, as of a piece that has broken out.
        let under = |place: Vec3| place.lerp(centre, 0.3) - Vec3::Z * SLAB_THICKNESS * slab.scale;
        let side = [left, right, under(right), under(left)];
        let shade = stone.times(1.25).under(Shade::sunlight_on([side[0], side[1], side[2]]));
        mesh.add_face(Pass::Faces, &side.map(|place| Vertex::new(place, shade)));
    }
    for sprite in &look.sprites {
        let middle = centre + sprite.foot.extend(sprite.foot.dot(slab.tilt) + sprite.lift) * slab.scale;
        mesh.add_upright(
            Pass::Uprights,
            Vertex::new(middle, Shade::WHITE),
            sprite.size * slab.scale / 2.0,
            sprite.tile,
        );
    }
    for tile in look.standing.iter().chain(&look.objects) {
        let middle = centre + Vec3::Z * super::props::UPRIGHT_LIFT * slab.scale;
        mesh.add_upright(Pass::Uprights, Vertex::new(middle, Shade::WHITE), TILE_REACH * slab.scale, *tile);
    }
}

fn add_crack(mesh: &mut Mesh, model: &Model, crack: &Crack) {
    /// A crack floats a little, since the ground is not level under all of it.
    const CLEARANCE: f32 = 0.06;
    let Some(start) = point_in_block(model, crack.ends[0]) else { return };
    let end = start + crack.ends[1] - crack.ends[0];
    let hex = model.map.grid().layout().hex_at(start);
    let height = model.top_of(crack.layer, hex).z + CLEARANCE;
    let across = (end - start).perp().normalize_or_zero() * crack.width / 2.0;
    let corners = [start - across, end - across, end + across, start + across];
    mesh.add_face(Pass::Faces, &corners.map(|corner| Vertex::new(corner.extend(height), CRACK)));
}

fn add_particle(mesh: &mut Mesh, model: &Model, place: Vec3, particle: &Particle, tiles: &mut TileCache) {
    let opacity = particle.opacity;
    let mut add = |picture, vertex: Vertex, reach: f32| {
        let tile = tiles.face_picture(picture, Dice::new(0), model.map.rules());
        mesh.add_upright(Pass::Haze, vertex, reach, tile);
    };
    match particle.kind {
        ParticleKind::Shot => {
            add(FacePicture::Glow, Vertex::new(place, FIRE).faded(opacity, 0.0), 4.0 * particle.radius);
            add(FacePicture::Stone, Vertex::new(place, FIRE).faded(opacity, opacity), 1.3 * particle.radius);
        }
        ParticleKind::Flash => {
            add(FacePicture::Glow, Vertex::new(place, FIRE).faded(opacity, 0.0), 1.6 * particle.radius);
        }
        ParticleKind::Dust => {
            add(FacePicture::Glow, Vertex::new(place, DUST).faded(opacity, opacity), 1.5 * particle.radius);
        }
        ParticleKind::Debris => {
            add(FacePicture::Stone, Vertex::new(place, DUST).faded(opacity, opacity), 1.3 * particle.radius);
        }
    }
}
