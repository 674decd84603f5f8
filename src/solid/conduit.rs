//! The water and the magma that pass from one layer to the next, and the throat of a volcano.
//!
//! A conduit belongs to the lower of its two layers. It reaches up through that layer's roof, and grows as the layers are
//! pulled apart.

use hexx::Vec3;

use super::materials::{HOTTEST_MAGMA, MAGMA, WHITE_WATER};
use super::mesh::{Mesh, Pass, Shade, Vertex, prism_sides};
use super::relief::{CRATER_DEPTH, Relief, Site};
use crate::art::{DEEPEST_LAKE, FacePicture, TileCache};
use crate::dice::Dice;
use crate::grid::Coord;
use crate::map::{HexKind, Plane};
use crate::rules::{Opening, Rules, Shape};

const SIDES: usize = 6;
/// The radius of a conduit. It is more than the distance of a cut from its line, so that a conduit on that line stands
/// out of the cut rock.
const RADIUS: f32 = 0.66;
/// The haze around a conduit fades out at this many times its radius.
const HALO: f32 = 2.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conduit {
    Waterfall,
    Magma,
}

/// Whether a hex has a river or a lake. The sea feeds no waterfall.
fn has_fresh_water(hex: &HexKind, rules: &Rules) -> bool {
    let is_sea =
        !hex.hollow && hex.terrain.is_some_and(|terrain| rules.terrains[terrain].height() < DEEPEST_LAKE);
    let mut extras = hex.content[Plane::Extras].members().filter_map(|id| rules.extras.find(id));
    if hex.water { !is_sea } else { extras.any(|extra| extra.look.shape == Shape::Stream) }
}

fn has_magma(hex: &HexKind, rules: &Rules) -> bool {
    let terrain = hex.terrain.map(|terrain| &rules.terrains[terrain]);
    hex.opening == Opening::Vent
        || terrain.is_some_and(|terrain| terrain.look.shape == Shape::Glowing && terrain.heat > 0)
}

impl Conduit {
    /// What joins a hex of a cave to the hex above it, as far as the viewer knows.
    pub fn into_hex(relief: &Relief<'_>, at: Coord) -> Option<Self> {
        let here = relief.known_hex(relief.layer, at);
        if here.opening == Opening::Closed || !here.hollow {
            return None;
        }
        let above = relief.known_hex(relief.layer.above()?, at);
        let rules = relief.model.map.rules();
        match here.opening {
            Opening::Spring => has_fresh_water(above, rules).then_some(Self::Waterfall),
            Opening::Vent => has_magma(above, rules).then_some(Self::Magma),
            Opening::Closed | Opening::Sink => None,
        }
    }

    fn shade(self) -> Shade {
        match self {
            Self::Waterfall => WHITE_WATER,
            Self::Magma => MAGMA,
        }
    }

    /// Adds the conduit in plain colour, `scale` times as wide as it is from close by. Returns its sides.
    pub fn add_plain(
        self,
        mesh: &mut Mesh,
        relief: &Relief<'_>,
        site: &Site,
        scale: f32,
    ) -> Vec<[Vertex; 4]> {
        let above = relief.layer.above().unwrap_or(relief.layer);
        let heights = [site.height, Relief::new(relief.model, above).uncut_site(site.hex).bed];
        let stretched = |radius: f32| {
            let mut sides = self.sides(relief, site, scale * radius, heights);
            for side in &mut sides {
                (side[0], side[1]) = (side[0].joined_above(), side[1].joined_above());
            }
            sides
        };
        let sides = stretched(RADIUS);
        add_capped(mesh, &sides);
        // The haze is a fin on each edge, which fades outwards and is seen from both its sides.
        for (inner, outer) in sides.iter().zip(stretched(RADIUS * HALO)) {
            let [bright, clear] =
                [0.22, 0.0].map(|strength| move |corner: Vertex| corner.faded(strength, 0.0));
            let mut fin = [bright(inner[1]), clear(outer[1]), clear(outer[2]), bright(inner[2])];
            mesh.add_face(Pass::Haze, &fin);
            fin.reverse();
            mesh.add_face(Pass::Haze, &fin);
        }
        sides
    }

    /// Adds the conduit with its streaks, and the spray or the glare at its foot.
    pub fn add_detailed(self, mesh: &mut Mesh, relief: &Relief<'_>, site: &Site, tiles: &mut TileCache) {
        let sides = self.add_plain(mesh, relief, site, 1.0);
        self.add_streaks(mesh, &sides, relief.model.map.rules(), tiles);
        let glow = self.shade().towards(Shade::WHITE, 0.5);
        add_puff(mesh, relief, Vertex::new(place(relief, site, 0.3), glow).faded(0.6, 0.2), 1.7, tiles);
    }

    /// Makes the conduit's sides. Water and magma are both bright by themselves, so the sun shades them only a little.
    fn sides(self, relief: &Relief<'_>, site: &Site, radius: f32, heights: [f32; 2]) -> Vec<[Vertex; 4]> {
        let shaded = |side: [Vec3; 4]| {
            let light = Shade::sunlight_on([side[0], side[1], side[2]]).towards(Shade::WHITE, 0.65);
            side.map(|corner| Vertex::new(corner, self.shade().under(light)))
        };
        prism_sides(place(relief, site, 0.0).truncate(), radius, SIDES, heights).map(shaded).collect()
    }

    fn add_streaks(self, mesh: &mut Mesh, sides: &[[Vertex; 4]], rules: &Rules, tiles: &mut TileCache) {
        let picture = match self {
            Self::Waterfall => FacePicture::Waterfall,
            Self::Magma => FacePicture::Magma,
        };
        for (number, side) in sides.iter().enumerate() {
            let streaks = tiles.face_picture(picture, Dice::new(number as u64), rules);
            mesh.add_tiled_face(side.map(|corner| Vertex { colour: [255; 4], ..corner }), streaks);
        }
    }
}

/// The place that is `height` above the middle of a hex's top.
fn place(relief: &Relief<'_>, site: &Site, height: f32) -> Vec3 {
    relief.model.map.grid().layout().centre(site.hex).extend(site.height + height)
}

/// Adds the sides of a prism, and its top.
fn add_capped(mesh: &mut Mesh, sides: &[[Vertex; 4]]) {
    for side in sides {
        mesh.add_face(Pass::Faces, side);
    }
    mesh.add_face(Pass::Faces, &sides.iter().map(|side| side[1]).collect::<Vec<_>>());
}

fn add_puff(mesh: &mut Mesh, relief: &Relief<'_>, middle: Vertex, reach: f32, tiles: &mut TileCache) {
    let puff = tiles.face_picture(FacePicture::Glow, Dice::new(0), relief.model.map.rules());
    mesh.add_upright(Pass::Haze, middle, reach, puff);
}

/// Adds the magma inside a volcano as it is seen from far away, where it stands out of the crater in place of the glare.
pub(super) fn add_plain_throat(mesh: &mut Mesh, relief: &Relief<'_>, crater: &Site, scale: f32) {
    let heights = [crater.bed, crater.height + CRATER_DEPTH];
    add_capped(mesh, &Conduit::Magma.sides(relief, crater, scale * RADIUS, heights));
}

/// Adds the magma inside a volcano, which a cut lays bare, and the glare and the smoke over its crater.
pub(super) fn add_throat(mesh: &mut Mesh, relief: &Relief<'_>, crater: &Site, tiles: &mut TileCache) {
    let sides = Conduit::Magma.sides(relief, crater, RADIUS, [crater.bed, crater.height - 0.05]);
    add_capped(mesh, &sides);
    Conduit::Magma.add_streaks(mesh, &sides, relief.model.map.rules(), tiles);
    for (height, drift, reach) in [(3.4, 1.3, 1.8), (2.5, 0.6, 1.4), (1.6, 0.15, 1.0)] {
        let smoke = Vertex::new(place(relief, crater, height) + Vec3::X * drift, Shade::WHITE);
        add_puff(mesh, relief, smoke.faded(0.3, 0.85), reach, tiles);
    }
    let glare = Vertex::new(place(relief, crater, 0.7), MAGMA.towards(HOTTEST_MAGMA, 0.2));
    add_puff(mesh, relief, glare.faded(0.55, 0.1), 2.2, tiles);
}
