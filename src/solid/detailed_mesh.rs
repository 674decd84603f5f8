//! Builds a patch that is seen from close by: the faces of each hex, in their light, with the art that lies on them.

use hexx::Vec3;
use rustc_hash::FxHashMap;

use super::hex_shape::{CENTRE, HexShape, Neighbourhood, Wall, WallKind, hexes_at_corner, neighbourhood};
use super::materials::{self, ASH, FOAM, HOTTEST_MAGMA, MAGMA, SAND, SNOW, SNOW_LINE, SOIL};
use super::mesh::{Mesh, Pass, Shade, TILE_REACH, Vertex, with_tile};
use super::model::Model;
use super::patch::Patch;
use super::props::{self, PropContext};
use super::relief::{Form, Relief, Site, VolcanoPart};
use crate::art::{FacePicture, Scene, SolidLook, TileCache, TintedTile};
use crate::dice::Dice;
use crate::grid::{Hex, Point};

/// A cave is lighter than on the flat map by this share of the way to white, since its walls shade it too.
const FILL_LIGHT: f32 = 0.25;

/// The colour of a hex's top, and the light that falls on it.
#[derive(Clone, Copy)]
struct Paint {
    shade: Shade,
    light: Shade,
}

/// A hex that is being built, with its neighbours.
struct Around {
    sites: Neighbourhood,
    paints: [Paint; 7],
}

struct Builder<'a> {
    relief: Relief<'a>,
    scene: &'a Scene<'a>,
    tiles: &'a mut TileCache,
    /// Where the corners of a hex, and then its centre, lie in its tiles.
    tile_points: [Point; 7],
    mesh: Mesh,
}

pub(super) fn build(model: &Model, patch: Patch, scene: &Scene<'_>, tiles: &mut TileCache) -> Mesh {
    let grid = model.map.grid();
    let relief = Relief::new(model, patch.layer);
    let mut tile_points = [Point::ZERO; 7];
    for (corner, point) in tile_points[..6].iter_mut().enumerate() {
        *point = grid.layout().edge(Hex::ZERO, corner)[1] / TILE_REACH;
    }
    let mut builder = Builder { relief, scene, tiles, tile_points, mesh: Mesh::default() };
    let mut known: FxHashMap<Hex, (Site, Paint)> = FxHashMap::default();
    let [first, last] = patch.offsets();
    for row in first[1]..=last[1] {
        for column in first[0]..=last[0] {
            let hex = grid.hex_of_offset([column, row]);
            if model.block.coord(grid, hex).is_none() {
                continue;
            }
            let sites = neighbourhood(hex, |hex| {
                let painted = || {
                    let site = relief.site(hex);
                    (site, builder.paint_of(&site))
                };
                known.entry(hex).or_insert_with(painted).0
            });
            builder.add_hex(&Around { sites, paints: sites.map(|site| known[&site.hex].1) });
        }
    }
    builder.mesh
}

impl Builder<'_> {
    fn paint_of(&self, site: &Site) -> Paint {
        let (colour, glows) = self.scene.top_colour(site.at);
        let light = if glows || site.form == Form::Absent {
            Shade::WHITE
        } else {
            Shade::of(self.scene.light(site.at)).towards(Shade::WHITE, FILL_LIGHT)
        };
        match site.form {
            Form::Ground if site.volcano.is_some() => Paint { shade: ASH, light },
            Form::Rock => Paint { shade: materials::rock_top(colour), light: Shade::WHITE },
            Form::Pit => Paint { shade: materials::bedrock(&self.relief).times(0.5), light },
            Form::Absent | Form::Hole | Form::Liquid | Form::Ground => {
                Paint { shade: Shade::of(colour), light }
            }
        }
    }

    fn add_hex(&mut self, around: &Around) {
        let here = around.sites[CENTRE];
        let shape = HexShape::of(&self.relief, &around.sites);
        let look = self.scene.solid_look(here.at, self.tiles);
        if let Some((centre, corners)) = shape.top {
            if here.volcano == Some(VolcanoPart::Crater) {
                self.mesh.add_top(std::array::from_fn(|index| match corners.get(index) {
                    Some(corner) => Vertex::new(*corner, MAGMA),
                    None => Vertex::new(centre, HOTTEST_MAGMA),
                }));
            } else if here.is_peak {
                self.add_peak(around, centre, corners);
            }
            self.add_top(around, centre, corners, &look);
        }
        for wall in &shape.walls {
            self.add_wall(around, wall, &look);
        }
        let light = around.paints[CENTRE].light;
        let context = PropContext { relief: &self.relief, sites: &around.sites, look: &look, light };
        props::add(&mut self.mesh, &context, self.tiles);
    }

    /// The colour and the light at one corner of a top. Each is the mean over the similar hexes that meet at that
    /// corner.
    fn paint_at_corner(&self, around: &Around, corner: usize) -> Paint {
        let here = around.sites[CENTRE];
        let meeting = hexes_at_corner(corner);
        let has = |form: Form| meeting.iter().any(|index| around.sites[*index].form == form);
        let mean = |wanted: &dyn Fn(&Site) -> bool, value: fn(&Paint) -> Shade| {
            let chosen = || meeting.iter().filter(|index| wanted(&around.sites[**index]));
            let sum: Vec3 = chosen().map(|index| value(&around.paints[*index]).0).sum();
            Shade(sum / chosen().count() as f32)
        };
        let is_alike = |site: &Site| site.form == here.form && site.is_dressed == here.is_dressed;
        let mut shade = mean(&is_alike, |paint| paint.shade);
        let mut light = mean(&|site| site.form.tier() == here.form.tier(), |paint| paint.light);
        if meeting.iter().any(|index| around.sites[*index].volcano == Some(VolcanoPart::Crater)) {
            // The rim of a crater glows.
            shade = ASH.towards(MAGMA, 0.4);
        }
        let is_shore = has(Form::Ground) && has(Form::Liquid) && !self.relief.is_underground();
        if is_shore {
            shade = shade.towards(if here.form == Form::Liquid { FOAM } else { SAND }, 0.6);
        } else if here.form == Form::Rock && (has(Form::Ground) || has(Form::Liquid)) {
            // The rim of a cave catches its light.
            let glow = mean(&|site| site.form.tier() == Form::Ground.tier(), |paint| paint.light);
            shade = shade.towards(materials::cave_wall(&self.relief).under(glow), 0.22);
        } else if here.form != Form::Rock && has(Form::Rock) {
            // A wall shades its foot.
            light = light.times(0.78);
        }
        if !self.relief.is_underground() && !here.is_peak && !is_shore {
            light = light.under(self.sunlight_at_corner(around, corner));
        }
        Paint { shade, light }
    }

    /// The light on the slope between the centres of the three hexes at a corner, which makes gentle ground smooth.
    fn sunlight_at_corner(&self, around: &Around, corner: usize) -> Shade {
        let here = around.sites[CENTRE];
        let layout = self.relief.model.map.grid().layout();
        Shade::sunlight_on(hexes_at_corner(corner).map(|index| {
            let site = around.sites[index];
            let height = if site.form.tier() == 0 { here.height } else { site.height.min(here.height + 0.9) };
            layout.centre(site.hex).extend(height)
        }))
    }

    /// Adds the top of a hex and the art on it. A peak has its own faces already, and only gets the art.
    fn add_top(&mut self, around: &Around, centre: Vec3, corners: [Vec3; 6], look: &SolidLook) {
        let places: [Vec3; 7] = std::array::from_fn(|index| corners.get(index).copied().unwrap_or(centre));
        let paints: [Paint; 7] = std::array::from_fn(|index| {
            if index == CENTRE { around.paints[CENTRE] } else { self.paint_at_corner(around, index) }
        });
        let tile_points = self.tile_points;
        let vertices = |shade: &dyn Fn(Paint) -> Shade| -> [Vertex; 7] {
            std::array::from_fn(|index| {
                Vertex::new(places[index], shade(paints[index])).at(tile_points[index])
            })
        };
        if !around.sites[CENTRE].is_peak {
            self.mesh.add_top(vertices(&|paint| paint.shade.under(paint.light)));
        }
        for (tiles, vertices) in
            [(&look.lying, vertices(&|paint| paint.light)), (&look.veils, vertices(&|_| Shade::WHITE))]
        {
            for tile in tiles {
                self.mesh.add_top(vertices.map(|vertex| with_tile(vertex, *tile)));
            }
        }
    }

    /// Adds the six facets of a peak. The snow is a second face over each, which fades out below the snow line.
    fn add_peak(&mut self, around: &Around, summit: Vec3, corners: [Vec3; 6]) {
        let snow_line = self.relief.level.ground + SNOW_LINE;
        let stone = around.paints[CENTRE].shade.towards(Shade::WHITE, 0.14);
        let snow_picture = self.face_picture(FacePicture::SnowCap, &around.sites[CENTRE], 0);
        for corner in 0..6 {
            let ends = [corner, (corner + 1) % 6];
            let places = [summit, corners[ends[0]], corners[ends[1]]];
            let light = Shade::sunlight_on(places);
            let [first, second] = ends.map(|end| self.paint_at_corner(around, end).shade);
            let shades = [stone, first, second];
            let points = [Point::ZERO, self.tile_points[ends[0]], self.tile_points[ends[1]]];
            let facet = [0, 1, 2]
                .map(|index| Vertex::new(places[index], shades[index].under(light)).at(points[index]));
            self.mesh.add_face(Pass::Faces, &facet);
            if summit.z > snow_line && around.sites[CENTRE].volcano.is_none() {
                // The picture is white in its middle. A higher peak takes a smaller part of it, so the snow reaches lower.
                let part = (1.0 - 0.26 * (summit.z - snow_line)).max(0.45);
                let snow = [0, 1, 2].map(|index| {
                    with_tile(
                        Vertex::new(places[index], SNOW.under(light)).at(points[index] * part),
                        snow_picture,
                    )
                });
                self.mesh.add_face(Pass::Faces, &snow);
            }
        }
    }

    fn add_wall(&mut self, around: &Around, wall: &Wall, look: &SolidLook) {
        let (here, next) = (around.sites[CENTRE], around.sites[wall.direction]);
        let [top_left, top_right, bottom_right, bottom_left] = wall.corners;
        // The foot of a wall always has a length, and either of its sides may have none.
        let highest = if top_left.z > bottom_left.z { top_left } else { top_right };
        let sunlight = Shade::sunlight_on([highest, bottom_right, bottom_left]);
        let bedrock = materials::bedrock(&self.relief);
        let top_shade = around.paints[CENTRE].shade;
        let (upper, lower, picture) = match wall.kind {
            WallKind::Cave => {
                let light = around.paints[wall.direction].light.under(sunlight.towards(Shade::WHITE, 0.35));
                let stone = if next.is_dressed {
                    around.paints[wall.direction].shade
                } else {
                    materials::cave_wall(&self.relief)
                };
                let picture = if next.is_dressed { FacePicture::Masonry } else { FacePicture::Rock };
                let foot = if next.form == Form::Pit { 0.55 } else { 1.0 };
                (stone.under(light).times(0.82), stone.under(light).times(foot), Some(picture))
            }
            WallKind::UpperBand if here.form == Form::Liquid => {
                (top_shade.under(around.paints[CENTRE].light), top_shade.times(0.55), None)
            }
            WallKind::UpperBand if self.relief.is_underground() => {
                (bedrock.under(sunlight), bedrock.under(sunlight).times(0.9), Some(FacePicture::Strata))
            }
            WallKind::UpperBand => (
                SOIL.towards(top_shade, 0.45).under(sunlight),
                SOIL.under(sunlight),
                here.is_peak.then_some(FacePicture::Strata),
            ),
            WallKind::Bedrock => (
                bedrock.under(sunlight).times(0.9),
                bedrock.under(sunlight).times(0.7),
                Some(FacePicture::Strata),
            ),
        };
        let shades = [upper, upper, lower, lower];
        self.mesh.add_face(
            Pass::Faces,
            &[0, 1, 2, 3].map(|index| Vertex::new(wall.corners[index], shades[index])),
        );
        let white = wall.corners.map(|corner| Vertex::new(corner, Shade::WHITE));
        if let Some(picture) = picture {
            let tile = self.face_picture(picture, &here, wall.direction);
            // The pictures of walls are lines of shadow and of light, which are as bright as the wall allows.
            self.mesh.add_tiled_face(wall.corners.map(|corner| Vertex::new(corner, upper.times(1.5))), tile);
        }
        if here.form == Form::Rock && wall.kind != WallKind::Bedrock {
            for ore in &look.in_walls {
                self.mesh.add_tiled_face(white, *ore);
            }
        }
    }

    fn face_picture(&mut self, picture: FacePicture, site: &Site, direction: usize) -> TintedTile {
        let dice = Dice::new(site.at.key()).with(direction as u64);
        self.tiles.face_picture(picture, dice, self.scene.map.rules())
    }
}
