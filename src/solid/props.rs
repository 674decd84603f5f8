//! Adds the props of a hex: upright pictures, pillars, the shafts and conduits that join the floors, and the daylight in a
//! breach.

use hexx::Vec3;

use super::conduit::{self, Conduit};
use super::hex_shape::{CENTRE, Neighbourhood};
use super::materials::{DAYLIGHT, LAMPLIGHT};
use super::mesh::{Mesh, Pass, Shade, TILE_REACH, Vertex, prism_sides};
use super::relief::{Form, Relief, VolcanoPart};
use crate::art::{FacePicture, SolidLook, TileCache};
use crate::dice::Dice;
use crate::grid::Point;

/// The middle of an upright picture is this far above its ground.
pub(crate) const UPRIGHT_LIFT: f32 = 0.6;
const PILLAR_RADIUS: f32 = 0.2;
const PILLAR_STONE: Shade = Shade(Vec3::new(0.86, 0.82, 0.72));
const SHAFT_RADIUS: f32 = 0.42;
const SHAFT_TIMBER: Shade = Shade(Vec3::new(0.62, 0.47, 0.3));

/// The hex whose props are being added.
pub(super) struct PropContext<'a> {
    pub relief: &'a Relief<'a>,
    pub sites: &'a Neighbourhood,
    pub look: &'a SolidLook,
    pub light: Shade,
}

pub(super) fn add(mesh: &mut Mesh, hex: &PropContext<'_>, tiles: &mut TileCache) {
    let PropContext { relief, look, light, .. } = *hex;
    let here = hex.sites[CENTRE];
    let map = &relief.model.map;
    let centre = map.grid().layout().centre(here.hex);
    let middle = centre.extend(here.height + UPRIGHT_LIFT);
    if here.form.tier() == Form::Ground.tier() {
        let light = light.towards(Shade::WHITE, 0.25);
        for sprite in &look.sprites {
            let place = (centre + sprite.foot).extend(here.height + sprite.lift);
            mesh.add_upright(Pass::Uprights, Vertex::new(place, light), sprite.size / 2.0, sprite.tile);
        }
        for tile in &look.standing {
            mesh.add_upright(Pass::Uprights, Vertex::new(middle, light), TILE_REACH, *tile);
        }
    }
    for tile in &look.objects {
        mesh.add_upright(Pass::Uprights, Vertex::new(middle, Shade::WHITE), TILE_REACH, *tile);
    }
    if here.volcano == Some(VolcanoPart::Crater) {
        conduit::add_throat(mesh, relief, &here, tiles);
    }
    if !relief.is_underground() {
        return;
    }
    add_pillar(mesh, hex);
    if look.has_shaft {
        add_shaft(mesh, hex, tiles);
    }
    if let Some(conduit) = Conduit::into_hex(relief, here.at) {
        conduit.add_detailed(mesh, relief, &here, tiles);
    }
    if map.is_breached(relief.layer, here.at) {
        add_daylight(mesh, hex);
    }
    if let Some(glow) = look.glow.filter(|_| here.form == Form::Liquid) {
        let puff = tiles.face_picture(FacePicture::Glow, Dice::new(0), map.rules());
        let place = centre.extend(here.height + 0.7);
        mesh.add_upright(Pass::Haze, Vertex::new(place, Shade::of(glow)).faded(0.16, 0.0), 2.2, puff);
    }
}

fn add_stone_prism(mesh: &mut Mesh, centre: Point, radius: f32, heights: [f32; 2], stone: Shade) {
    const SIDES: usize = 4;
    let mut top = Vec::new();
    for side in prism_sides(centre, radius, SIDES, heights) {
        let shade = stone.under(Shade::sunlight_on([side[0], side[1], side[2]]));
        mesh.add_face(Pass::Faces, &side.map(|corner| Vertex::new(corner, shade)));
        top.push(Vertex::new(side[1], stone));
    }
    mesh.add_face(Pass::Faces, &top);
}

/// Adds a hex's pillar. Pillars stand in rows, on those corners of a dressed hall that touch no wall.
fn add_pillar(mesh: &mut Mesh, hex: &PropContext<'_>) {
    let here = hex.sites[CENTRE];
    let is_in_hall = [CENTRE, 0, 1]
        .iter()
        .all(|index| hex.sites[*index].is_dressed && hex.sites[*index].form == Form::Ground);
    if !hex.look.has_pillars || !is_in_hall || (here.at.column % 2, here.at.row % 2) != (0, 0) {
        return;
    }
    let level = hex.relief.level;
    let place = hex.relief.model.map.grid().layout().edge(here.hex, 0)[1];
    let stone = PILLAR_STONE.under(hex.light);
    add_stone_prism(mesh, place, 1.6 * PILLAR_RADIUS, [level.ground, level.ground + 0.14], stone);
    add_stone_prism(mesh, place, PILLAR_RADIUS, [level.ground, level.top - 0.12], stone);
    add_stone_prism(mesh, place, 1.6 * PILLAR_RADIUS, [level.top - 0.12, level.top], stone);
}

/// Adds a shaft: a timbered tube that hangs from the layer above down to the roof of the cave.
fn add_shaft(mesh: &mut Mesh, hex: &PropContext<'_>, tiles: &mut TileCache) {
    const SIDES: usize = 4;
    let Relief { model, level, .. } = *hex.relief;
    let centre = model.map.grid().layout().centre(hex.sites[CENTRE].hex);
    let ladder = tiles.face_picture(FacePicture::Shaft, Dice::new(0), model.map.rules());
    for side in prism_sides(centre, SHAFT_RADIUS, SIDES, [level.ground.midpoint(level.top), level.top]) {
        let shade = SHAFT_TIMBER.under(LAMPLIGHT).under(Shade::sunlight_on([side[0], side[1], side[2]]));
        let vertices = |shade: Shade| {
            let [top_left, top_right, bottom_right, bottom_left] =
                side.map(|corner| Vertex::new(corner, shade));
            [top_left.joined_above(), top_right.joined_above(), bottom_right, bottom_left]
        };
        mesh.add_face(Pass::Faces, &vertices(shade));
        mesh.add_tiled_face(vertices(shade.times(1.7)), ladder);
    }
}

/// Adds the daylight in a breach. It falls as one beam for the whole breach, so only the outer sides of its hexes are
/// drawn. Each is drawn from within, which leaves what falls through the beam clear.
fn add_daylight(mesh: &mut Mesh, hex: &PropContext<'_>) {
    let Relief { model, layer, level } = *hex.relief;
    let (map, here) = (&model.map, hex.sites[CENTRE]);
    let floors_above = layer.get().saturating_sub(map.surface().get() + 1);
    let strength = |floors: usize| 0.2 * 0.66_f32.powi(floors as i32);
    for (direction, next) in hex.sites[..6].iter().enumerate() {
        if next.form == Form::Absent || map.is_breached(layer, next.at) {
            continue;
        }
        let [left, right] = map.grid().layout().edge(here.hex, direction);
        let top = |end: Point| {
            Vertex::new(end.extend(level.top), DAYLIGHT).faded(strength(floors_above), 0.0).joined_above()
        };
        let bottom = |end: Point| {
            Vertex::new(end.extend(level.bottom), DAYLIGHT).faded(strength(floors_above + 1), 0.0)
        };
        mesh.add_face(Pass::Haze, &[top(left), top(right), bottom(right), bottom(left)]);
    }
}
