//! Builds the stack of one hex from the bottom up, and gives each tile a slot in the cache.

use super::bridge_tiles::Span;
use super::contour_tiles::Contour;
use super::lighting::{Light, lit};
use super::line_tiles::Line;
use super::pictures::{Picture, built_in};
use super::river_tiles::River;
use super::scatter::{Clump, Scatter};
use super::tile_cache::{Tile, TileCache};
use super::tile_geometry::HexMask;
use super::tile_stack::{OPTIONAL, SHADED, Stack};
use super::wall_tiles::Wall;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, Hex};
use crate::map::{Class, Object};
use crate::rules::{Look, Rules};

pub(super) struct StackBuilder<'a> {
    cache: &'a mut TileCache,
    rules: &'a Rules,
    pub stack: Stack,
    /// The dice that choose the variant of each picture. They are keyed by the hex, so a hex always looks the same.
    dice: Dice,
    /// Whether the pictures that come next lie at the bottom of a breach.
    pub is_sunken: bool,
    /// Whether the tiles that come next are multiplied by the stack's shading.
    pub is_shaded: bool,
    /// The light on the tiles that come next, if they lie far down in a hole.
    pub dimming: Option<Light>,
}

impl<'a> StackBuilder<'a> {
    pub fn new(cache: &'a mut TileCache, rules: &'a Rules, at: Coord) -> Self {
        let dice = Dice::new(at.key());
        Self {
            cache,
            rules,
            stack: Stack::default(),
            dice,
            is_sunken: false,
            is_shaded: false,
            dimming: None,
        }
    }

    fn push(&mut self, tile: Tile, tint: Colour, flags: u8) {
        let tint = self.dimming.map_or(tint, |light| lit(tint, light));
        self.stack.push(self.cache.slot(tile), tint, flags | if self.is_shaded { SHADED } else { 0 });
    }

    /// Adds the rock around the hexes that are `open`, of which some were `dug`.
    pub fn wall(&mut self, open: HexMask, dug: HexMask, rock: Colour) {
        let (wall, tint) = Wall::new(open, dug, rock);
        self.push(Tile::Wall(wall), tint, 0);
    }

    pub fn trim(&mut self, owned: HexMask, owner: Colour) {
        self.push(Tile::Trim(owned), owner, 0);
    }

    pub fn river(&mut self, river: River, tint: Colour) {
        self.push(Tile::River(river), tint, 0);
    }

    pub fn outflow(&mut self, direction: usize, size: u8, tint: Colour) {
        self.push(Tile::Outflow(direction as u8, size), tint, OPTIONAL);
    }

    pub fn can_draw(&mut self, scatter: Scatter) -> bool {
        self.cache.has_room_for(scatter)
    }

    /// Adds what lies on this hex of a clump, from whose own hex it is `step` away.
    pub fn piece(&mut self, clump: Clump, step: Hex) {
        if clump.may_cover(step, self.cache.layout) {
            self.push(Tile::Piece(clump, step), Colour::WHITE, if step == Hex::ZERO { 0 } else { OPTIONAL });
        }
    }

    /// Adds the contour of the hexes in `mask`. An empty mask adds nothing.
    pub fn contour(&mut self, contour: Contour, mask: HexMask, tint: Colour) {
        if mask != HexMask::NONE {
            self.push(Tile::Contour(contour, mask), tint, 0);
        }
    }

    /// Adds a line that leads to the neighbours in `mask`. The mask's bit for the hex itself is ignored.
    pub fn line(&mut self, line: Line, mask: HexMask, tint: Colour) {
        self.push(Tile::Line(line, HexMask(mask.0 & 0x3f)), tint, 0);
    }

    /// Adds the bridge of a road or a railroad with the links `road`, over a river with the links `river`.
    pub fn bridge(&mut self, line: Line, road: HexMask, river: HexMask) {
        let name = if line == Line::Rail { built_in::RAIL_BRIDGE } else { built_in::ROAD_BRIDGE };
        let variant = Picture::named(name, self.rules).variant(0, self.rules);
        let span = Span::over(road, river, self.cache.layout);
        self.push(Tile::Bridge(line, variant, span), Colour::WHITE, 0);
    }

    pub fn picture(&mut self, picture: Picture, tint: Colour) {
        let variant = picture.variant(self.dice.below(picture.variant_count(self.rules)), self.rules);
        let tile = if self.is_sunken { Tile::Sunken(variant) } else { Tile::Picture(variant) };
        self.push(tile, tint, 0);
    }

    pub fn named_picture(&mut self, name: &str, tint: Colour) {
        self.picture(Picture::named(name, self.rules), tint);
    }

    /// Adds the pictures of `look`, without a tint.
    pub fn pictures_of(&mut self, look: &Look) {
        for name in &look.pictures {
            self.named_picture(name, Colour::WHITE);
        }
    }

    pub fn object(&mut self, object: &Object, owner: Colour) {
        match object.class {
            Class::Start => self.named_picture(built_in::START, owner),
            Class::City => {
                self.named_picture(built_in::CITY, Colour::WHITE);
                self.named_picture(built_in::BANNER, owner);
            }
            Class::Unit => {
                self.named_picture(built_in::UNIT_BASE, owner);
                self.pictures_of_kind(object);
            }
            Class::Building if !object.owner.is_none() => {
                self.named_picture(built_in::BUILDING_BASE, owner);
                self.pictures_of_kind(object);
                self.named_picture(built_in::BANNER, owner);
            }
            Class::Building | Class::Connection => self.pictures_of_kind(object),
            Class::Label | Class::Intended | Class::Conflict => {}
        }
    }

    fn pictures_of_kind(&mut self, object: &Object) {
        match object.class.entry(self.rules, &object.kind) {
            Some(entry) => self.pictures_of(entry.look),
            None => self.named_picture(built_in::UNKNOWN, Colour::WHITE),
        }
    }
}
