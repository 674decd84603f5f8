//! How a hex looks in 3D: the colour of its top, the tiles that lie on it, and the pictures that stand on it.

use super::appearance::{Appearance, Mark};
use super::pictures::{Picture, built_in};
use super::scatter::FOOT;
use super::scene::Scene;
use super::stack_builder::StackBuilder;
use super::tile_cache::{Tile, TileCache};
use super::tile_stack::Stack;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, Hex, Point};
use crate::map::{Class, Plane};
use crate::rules::{Opening, Rules};

const GOLDEN_ANGLE: f32 = 2.399_963;
/// A sprite that stands up is this much larger than on the flat map, where it would hide its neighbours.
const SPRITE_SCALE: f32 = 1.35;
/// No sprite stands this near to the middle of a hex that has an opening, since the sprite would hide the opening.
const ROOM_FOR_OPENING: f32 = 2.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TintedTile {
    pub slot: usize,
    /// What red, green and blue are multiplied by.
    pub tint: [f32; 3],
}

/// One upright thing among several on a hex, such as a tree.
pub(crate) struct StandingSprite {
    pub tile: TintedTile,
    /// Where the sprite stands, measured from the hex's centre.
    pub foot: Point,
    /// The side of its square, and how far the square's middle is above the foot.
    pub size: f32,
    pub lift: f32,
}

#[derive(Default)]
pub(crate) struct SolidLook {
    /// The tiles that lie on the ground, in its light.
    pub lying: Vec<TintedTile>,
    /// The border, the overlay and the selection, which are not dimmed by darkness.
    pub veils: Vec<TintedTile>,
    /// The ore that shows in the sides of rock.
    pub in_walls: Vec<TintedTile>,
    pub sprites: Vec<StandingSprite>,
    /// The pictures that stand in the middle of the hex, in its light.
    pub standing: Vec<TintedTile>,
    pub objects: Vec<TintedTile>,
    /// Whether the hex is of a kind whose halls have pillars.
    pub has_pillars: bool,
    /// Whether a connection or a city's descent comes down to the hex.
    pub has_shaft: bool,
    /// The colour of the haze over a glowing pool.
    pub glow: Option<Colour>,
}

/// The pictures that only the 3D view uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FacePicture {
    Rock,
    Masonry,
    Strata,
    Shaft,
    Waterfall,
    Magma,
    SnowCap,
    Glow,
    Stone,
}

impl TileCache {
    /// The tile of a picture, whose variant `dice` choose.
    pub fn face_picture(&mut self, picture: FacePicture, dice: Dice, rules: &Rules) -> TintedTile {
        let name = match picture {
            FacePicture::Rock => built_in::ROCK_FACE,
            FacePicture::Masonry => built_in::MASONRY_FACE,
            FacePicture::Strata => built_in::STRATA_FACE,
            FacePicture::Shaft => built_in::SHAFT_FACE,
            FacePicture::Waterfall => built_in::WATERFALL_FACE,
            FacePicture::Magma => built_in::MAGMA_FACE,
            FacePicture::SnowCap => built_in::SNOW_FACE,
            FacePicture::Glow => built_in::GLOW,
            FacePicture::Stone => built_in::STONE,
        };
        self.variant_tile(Picture::named(name, rules), dice.roll() as f32, rules)
    }

    /// The tile of one variant of a picture. `share` chooses the variant, from 0 for the first to 1 past the last.
    fn variant_tile(&mut self, picture: Picture, share: f32, rules: &Rules) -> TintedTile {
        let index = (share.min(0.999) * picture.variant_count(rules) as f32) as usize;
        TintedTile { slot: self.slot(Tile::Picture(picture.variant(index, rules))), tint: [1.0; 3] }
    }
}

fn tiles_of(stack: &Stack) -> Vec<TintedTile> {
    stack.tiles().map(|(slot, [red, green, blue, _])| TintedTile { slot, tint: [red, green, blue] }).collect()
}

impl Scene<'_> {
    /// The colour of a hex's top, and whether it glows by itself.
    pub fn top_colour(&self, at: Coord) -> (Colour, bool) {
        let here = self.appearance(self.layer, at);
        match (here.pool, here.ground) {
            (Some(pool), _) => (pool.colour.towards(pool.core, 45), pool.glows),
            (None, Some(ground)) => (ground.colour, false),
            (None, None) => (self.map.layer(self.layer).kind.look.colour.unwrap_or_default(), false),
        }
    }

    /// The pictures of a hex that are drawn from the side, and so stand upright. They are those of its resource, its biome
    /// and its buildings, and of what grows or hangs in a cave.
    fn upright_pictures(&self, at: Coord) -> Vec<Picture> {
        let rules = self.map.rules();
        let content = &self.map.kind(self.cell(self.layer, at)).content;
        let is_cave = self.map.layer(self.layer).is_underground();
        let mut looks = Vec::new();
        for plane in [Plane::Resource, Plane::Biome] {
            looks.extend(content[plane].members().filter_map(|id| Some(plane.entry(rules, id)?.look)));
        }
        for extra in content[Plane::Extras].members().filter_map(|id| rules.extras.find(id)) {
            let is_on_floor = extra.afloat
                || extra.traps
                || extra.bars_digging
                || extra.fills_ravine
                || extra.look.opening != Opening::Closed
                || extra.look.shape.height() < u8::MAX;
            if extra.stands || is_cave && !is_on_floor {
                looks.push(&extra.look);
            }
        }
        looks.iter().flat_map(|look| &look.pictures).map(|name| Picture::named(name, rules)).collect()
    }

    fn has_shaft(&self, at: Coord) -> bool {
        let objects = self.map.objects.at(at);
        let has_connection = objects.iter().any(|object| {
            object.class == Class::Connection
                && object.layer != *self.map.layer(self.layer).id()
                && self.shows(object)
        });
        has_connection || !objects.is_empty() && self.has_city_descent(at)
    }

    pub fn solid_look(&self, at: Coord, cache: &mut TileCache) -> SolidLook {
        let here = self.appearance(self.layer, at);
        let mut look = SolidLook {
            glow: here.pool.filter(|pool| pool.glows).map(|pool| pool.colour),
            has_pillars: here.pillar.is_some(),
            has_shaft: self.has_shaft(at),
            ..SolidLook::default()
        };
        let mut tiles = |add: &dyn Fn(&mut StackBuilder<'_>)| {
            let mut builder = StackBuilder::new(cache, self.map.rules(), at);
            add(&mut builder);
            tiles_of(&builder.stack)
        };
        let upright = self.upright_pictures(at);
        let is_rock = here.ground.is_none();
        let is_scattered =
            |position: usize| here.scatter.as_ref().is_some_and(|(_, replaced)| replaced.contains(&position));
        let stands = |position: usize| {
            !is_rock
                && matches!(here.marks[position], Mark::Picture(picture, _) if upright.contains(&picture))
        };
        let near = self.neighbourhood(at, true);
        let shown = || (0..here.marks.len()).filter(|position| !is_scattered(*position));
        if here.is_void {
            look.lying = tiles(&|builder| builder.named_picture(built_in::RUBBLE, Colour::WHITE));
        } else {
            look.lying = tiles(&|builder| {
                self.add_marks(&near, shown().filter(|position| !stands(*position)), builder);
            });
            look.standing = tiles(&|builder| {
                self.add_marks(&near, shown().filter(|position| stands(*position)), builder);
            });
        }
        if is_rock {
            let is_ore = |position: usize| matches!(here.marks[position], Mark::Picture(_, tint) if tint != Colour::WHITE);
            look.in_walls = tiles(&|builder| {
                self.add_marks(&near, shown().filter(|position| is_ore(*position)), builder);
            });
        }
        look.veils = tiles(&|builder| {
            self.add_border_and_wash(&near, builder);
            self.add_selection(&near, builder);
        });
        look.objects = tiles(&|builder| {
            self.add_lamps(at, here, builder);
            self.add_objects(at, builder);
        });
        // Trees would hide the colour of an overlay.
        if self.options.wash.and_then(|wash| wash(at)).is_none() {
            look.sprites = self.standing_sprites(at, here, cache);
        }
        look
    }

    /// The sprites that stand on a hex. Sprites that rise, such as peaks, are left out, since the relief takes their
    /// place.
    fn standing_sprites(&self, at: Coord, here: &Appearance, cache: &mut TileCache) -> Vec<StandingSprite> {
        let Some((scatter, _)) = here.scatter.clone().filter(|(scatter, _)| !scatter.rises) else {
            return Vec::new();
        };
        let is_alike =
            |at| self.appearance(self.layer, at).scatter.as_ref().is_some_and(|(other, _)| *other == scatter);
        let is_clearing = self.needs_clearing(at, here, false);
        let is_at_edge = !self.map.grid().neighbours(at).all(is_alike);
        let percent = if is_clearing {
            35
        } else if is_at_edge {
            60
        } else {
            85
        };
        let count = (u32::from(scatter.count) * percent).div_ceil(100);
        let dice = Dice::new(at.key());
        let mut standing = Vec::new();
        for number in 0..count {
            let roll = |part: u64| dice.with(number.into()).with(part).roll() as f32;
            // A spiral that turns by the golden angle spreads any number of sprites evenly over the hex.
            let angle = number as f32 * GOLDEN_ANGLE + dice.roll() as f32 * std::f32::consts::TAU;
            let distance =
                if is_clearing { 0.8 } else { 0.85 * ((number as f32 + 0.5) / count as f32).sqrt() };
            let size = f32::from(scatter.size) / 100.0 * SPRITE_SCALE * (0.72 + 0.5 * roll(1));
            let tile = cache.variant_tile(scatter.sprites, roll(2), self.map.rules());
            standing.push(StandingSprite {
                tile,
                foot: Point::from_angle(angle) * distance,
                size,
                lift: (FOOT - 0.5) * size,
            });
        }
        let grid = self.map.grid();
        for step in Hex::ZERO.range(1) {
            let near = grid.coord(grid.hex(at) + step);
            if near.is_some_and(|near| self.map.kind(self.cell(self.layer, near)).opening != Opening::Closed)
            {
                standing.retain(|sprite| sprite.foot.distance(grid.layout().centre(step)) > ROOM_FOR_OPENING);
            }
        }
        standing
    }
}
