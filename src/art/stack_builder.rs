//! Builds the stack of one hex from the bottom up, and gives each tile a slot in the cache.

use super::bridge_tiles::Span;
use super::contour_tiles::Contour;
use super::line_tiles::Line;
use super::pictures::{Picture, built_in};
use super::tile_cache::{Tile, TileCache};
use super::tile_geometry::HexMask;
use super::tile_stack::Stack;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::Coord;
use crate::map::{Class, Object};
use crate::rules::{Look, Rules};

pub(super) struct StackBuilder<'a> {
    cache: &'a mut TileCache,
    rules: &'a Rules,
    pub stack: Stack,
    /// The dice choose the variant of each picture. They are keyed by the hex, so a hex always looks the same.
    dice: Dice,
    /// Whether the pictures that come next lie at the bottom of a breach.
    pub is_sunken: bool,
}

impl<'a> StackBuilder<'a> {
    pub fn new(cache: &'a mut TileCache, rules: &'a Rules, at: Coord) -> Self {
        Self { cache, rules, stack: Stack::default(), dice: Dice::new(at.key()), is_sunken: false }
    }

    /// An empty mask adds nothing, except for a cave, where it means solid rock.
    pub fn contour(&mut self, contour: Contour, mask: HexMask, tint: Colour) {
        if mask != HexMask::NONE || contour == Contour::Cave {
            self.stack.push(self.cache.slot(Tile::Contour(contour, mask)), tint);
        }
    }

    /// Only the neighbours in `mask` count.
    pub fn line(&mut self, line: Line, mask: HexMask, tint: Colour) {
        self.stack.push(self.cache.slot(Tile::Line(line, HexMask(mask.0 & 0x3f))), tint);
    }

    /// Adds the bridge of a road or a railroad with the links `road`, over a river with the links `river`.
    pub fn bridge(&mut self, line: Line, road: HexMask, river: HexMask) {
        let name = if line == Line::Rail { built_in::RAIL_BRIDGE } else { built_in::ROAD_BRIDGE };
        let variant = Picture::named(name, self.rules).variant(0, self.rules);
        let span = Span::over(road, river, self.cache.layout);
        self.stack.push(self.cache.slot(Tile::Bridge(line, variant, span)), Colour::WHITE);
    }

    pub fn picture(&mut self, picture: Picture, tint: Colour) {
        let variant = picture.variant(self.dice.below(picture.variant_count(self.rules)), self.rules);
        let tile = if self.is_sunken { Tile::Sunken(variant) } else { Tile::Picture(variant) };
        self.stack.push(self.cache.slot(tile), tint);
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
