//! Sprites, such as trees and peaks, that are scattered over the hexes of a terrain.
//!
//! The sprites of one hex are a [`Clump`], of which a terrain has a few. A clump overhangs the hexes behind it, so it is cut
//! into a piece for each, and a hex draws the pieces that lie on it from back to front.

use super::pictures::Picture;
use super::rhombus::{around, spread};
use super::tile_geometry::{Pixels, TILE_RADIUS, TILE_SIDE, sample};
use crate::dice::Dice;
use crate::grid::{Coord, Hex, Layout, Point, SQRT_3};
use crate::rules::{Look, Rules};

/// How far below the top of its square a sprite's foot is, as a share of the side.
pub(super) const FOOT: f32 = 0.875;
/// Sprites of up to this size, in hundredths of a radius, overhang only the row of hexes behind them, except at the
/// edge of their area.
const MAX_SMALL_SIZE: u16 = 115;
/// Each sprite takes the best of this many places.
const CANDIDATES: u64 = 60;

/// What a look says about its sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scatter {
    pub sprites: Picture,
    /// The side of a sprite, in hundredths of a radius.
    pub size: u16,
    pub count: u8,
    pub rises: bool,
}

impl Scatter {
    pub fn of(look: &Look, rules: &Rules) -> Option<Self> {
        let sprites = Picture::find(&look.sprites, rules)?;
        // Built-in sprites do not go with a picture that a mod has put in place of a built-in one.
        let is_replaced = |name: &String| Picture::is_replaced(name, rules);
        if matches!(sprites, Picture::BuiltIn(_)) && look.pictures.iter().any(is_replaced) {
            return None;
        }
        Some(Self {
            sprites,
            size: (look.sprite_size.unwrap_or(0.8) * 100.0).round().max(1.0) as u16,
            count: look.sprite_count.unwrap_or(7),
            rises: look.rises,
        })
    }
}

/// Where a hex lies in an area of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Zone {
    /// Something else is in the middle of the hex, such as a road or a city.
    Clearing,
    Edge,
    /// Between the edge and the ridge. Only sprites that rise have this zone.
    Slope,
    Core,
}

/// Whether a hex lies in one of the winding valleys that part a wide massif into ridges.
fn is_in_valley(at: Coord) -> bool {
    let sway = [0, 1, 3, 4, 4, 3, 3, 1, 0, 0, 2, 1, 0][(at.column % 13) as usize];
    (3 * at.row + at.column + sway) % 13 < 5
}

/// The zone of each hex of a rhombus, not counting clearings. Each hex is given by its scatter and its height, and by
/// its place.
pub(super) fn zones_in_rhombus(hexes: &[(Option<Scatter>, f32)], places: &[Coord]) -> Vec<Zone> {
    let mut zones = vec![Zone::Edge; hexes.len()];
    if hexes.iter().all(|(scatter, _)| scatter.is_none()) {
        return zones;
    }
    // The depth is the number of rings around a hex, up to two, that belong to its area. A foothill has higher ground there.
    let mut depths = spread(&vec![0_u8; hexes.len()], 1, |index, _| {
        let (Some(own), height) = hexes[index] else { return 0 };
        let belongs =
            |(other, other_height): &(_, f32)| *other == Some(own) || own.rises && *other_height > height;
        u8::from(around(hexes, index).iter().all(belongs))
    });
    depths = spread(&depths, 2, |index, ring| depths[index] * (1 + u8::from(!ring.contains(&0))));
    zones = spread(&zones, 3, |index, _| {
        let (depth, rises) = (depths[index], hexes[index].0.is_some_and(|scatter| scatter.rises));
        let ring = around(&depths, index);
        let is_crest =
            ring.iter().all(|other| *other <= depth) && !(ring == [2; 6] && is_in_valley(places[index]));
        match (depth, rises && is_crest) {
            (0, false) => Zone::Edge,
            (0, true) => Zone::Slope,
            (_, false) if rises => Zone::Slope,
            (_, _) => Zone::Core,
        }
    });
    zones
}

/// One sprite of a clump. Its foot is in radii from the centre of the clump's hex.
struct Sprite {
    foot: Point,
    size: f32,
    /// Which variant of the picture the sprite shows, as a fraction: 0 is the first variant, and 1 is just past the
    /// last.
    kind: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Clump {
    pub scatter: Scatter,
    zone: Zone,
    variant: u8,
}

/// The seven hexes that can have sprites on a hex, as indices of a `HexMask`, from the back to the front.
pub(super) fn back_to_front(layout: Layout) -> [usize; 7] {
    if layout.is_pointy() { [4, 5, 3, 6, 0, 2, 1] } else { [4, 3, 5, 6, 2, 0, 1] }
}

impl Clump {
    pub fn new(scatter: Scatter, zone: Zone, dice: Dice) -> Self {
        let variants = match zone {
            Zone::Clearing => 2,
            Zone::Edge | Zone::Slope => 3,
            Zone::Core => 4,
        };
        Self { scatter, zone, variant: dice.below(variants) as u8 }
    }

    /// Whether the clump may have a piece on the hex that is `step` from its own.
    pub fn may_cover(self, step: Hex, layout: Layout) -> bool {
        let is_small = match self.zone {
            Zone::Clearing => true,
            Zone::Edge => false,
            Zone::Slope | Zone::Core => self.scatter.size <= MAX_SMALL_SIZE,
        };
        step == Hex::ZERO || layout.centre(step).y < if is_small { -0.1 } else { 1.0 }
    }

    /// Whether all of a sprite's square lies on the hexes that the clump may cover.
    fn holds(self, sprite: &Sprite, layout: Layout) -> bool {
        let corner = sprite.foot - Point::new(0.5, FOOT) * sprite.size;
        let mut points = (0..25).map(|point| Point::new((point % 5) as f32, (point / 5) as f32) / 4.0);
        points.all(|point| {
            let step = layout.hex_at(corner + point * sprite.size);
            step.unsigned_distance_to(Hex::ZERO) <= 1 && self.may_cover(step, layout)
        })
    }

    /// The size and the kind of the sprite `number`. The first sprite is the largest.
    fn size_and_kind(self, number: u8, dice: Dice) -> (f32, f32) {
        let (size, kind) = (dice.with(1).roll() as f32, dice.with(2).roll() as f32);
        let (scale, lowest_kind) = match (self.zone, self.scatter.rises) {
            (Zone::Clearing, true) => (0.5, 0.0),
            (Zone::Edge, true) => (0.76, 0.0),
            (Zone::Slope, true) => (0.86, 0.3),
            (Zone::Core, true) => (1.0, 0.625),
            (Zone::Clearing, false) => (0.72, 0.0),
            (Zone::Edge | Zone::Slope, false) => (0.9, 0.0),
            (Zone::Core, false) => (1.0, 0.0),
        };
        // The variants of a clump take the sizes in turn, so that no two have the same skyline.
        let turn = f32::from(self.variant) / 3.0;
        let (share, kind) = match (self.scatter.rises, number) {
            (true, 0) => (1.08 - 0.24 * turn, lowest_kind + 0.37 * (turn + 0.1 * kind).min(1.0)),
            (true, _) => (0.48 + 0.24 * size, (lowest_kind - 0.3_f32).max(0.0) + 0.37 * kind),
            (false, 0) => (1.2 - 0.25 * turn, kind),
            (false, _) => (0.62 + 0.42 * size, kind),
        };
        (f32::from(self.scatter.size) / 100.0 * scale * share, kind)
    }

    /// Whether a sprite may stand at `foot`. In the core, the hexes around are of the clump's kind, so it may stand on them.
    fn has_room_at(self, number: u8, foot: Point, layout: Layout) -> bool {
        let is_main_peak = self.scatter.rises && number == 0;
        (layout.hex_at(foot) == Hex::ZERO || self.zone == Zone::Core && !self.scatter.rises)
            && match self.zone {
                Zone::Clearing => foot.length() < 0.85 && foot.distance(Point::new(0.0, 0.25)) > 0.55,
                Zone::Edge | Zone::Slope | Zone::Core if is_main_peak => foot.x.abs() < 0.4 && foot.y > -0.1,
                Zone::Edge => foot.length() < 0.8,
                Zone::Slope | Zone::Core => true,
            }
    }

    /// The sprites from the back to the front. Each stands as far as it can from the others, and from the same sprites
    /// on the hexes around.
    fn sprites(self, layout: Layout) -> Vec<Sprite> {
        let percent = match self.zone {
            Zone::Clearing => 40,
            Zone::Edge => 60,
            Zone::Slope | Zone::Core => 100,
        };
        let shifts = Hex::ZERO.range(1).map(|step| layout.centre(step)).collect::<Vec<_>>();
        let clump_dice = Dice::new(self.variant.into()).with(self.zone as u64).with(self.scatter.size.into());
        let mut sprites: Vec<Sprite> = Vec::new();
        for number in 0..(u32::from(self.scatter.count) * percent).div_ceil(100) as u8 {
            let dice = clump_dice.with(number.into());
            let (mut size, kind) = self.size_and_kind(number, dice);
            let room = |sprite: &Sprite| {
                let others = sprites.iter().flat_map(|other| shifts.iter().map(|shift| other.foot + *shift));
                others.map(|other| other.distance(sprite.foot)).fold(SQRT_3, f32::min)
            };
            // A sprite that fits nowhere is made smaller until it does.
            for attempt in 0..24 {
                let candidates = (0..CANDIDATES).map(|candidate| {
                    let roll =
                        |axis| dice.with(3 + attempt).with(candidate).with(axis).roll() as f32 * 2.0 - 1.0;
                    Sprite { foot: Point::new(roll(0), roll(1)) * 1.25, size, kind }
                });
                let fits = |sprite: &Sprite| {
                    self.has_room_at(number, sprite.foot, layout) && self.holds(sprite, layout)
                };
                if let Some(best) =
                    candidates.filter(fits).max_by(|one, other| room(one).total_cmp(&room(other)))
                {
                    sprites.push(best);
                    break;
                }
                size *= 0.96;
            }
        }
        sprites.sort_by(|one, other| one.foot.y.total_cmp(&other.foot.y));
        sprites
    }

    /// Draws the piece that lies on the hex `step` from the clump's own. `variants` has each sprite in its sizes, of which
    /// each is half as wide as the one before.
    pub fn draw_piece(self, step: Hex, layout: Layout, variants: &[&[Pixels]]) -> Pixels {
        let mut pixels = vec![[0_u8; 4]; TILE_SIDE * TILE_SIDE];
        for Sprite { foot, size, kind } in self.sprites(layout) {
            let Some(levels) = variants.get((kind.min(0.999) * variants.len() as f32) as usize) else {
                continue;
            };
            let middle = foot + Point::new(0.0, 0.5 - FOOT) * size - layout.centre(step);
            let shrinking = TILE_SIDE as f32 / (size * TILE_RADIUS);
            let level = ((shrinking.log2() - 0.3).max(0.0) as usize).min(levels.len() - 1);
            let in_tile = |point: Point| point * TILE_RADIUS + TILE_SIDE as f32 / 2.0;
            let [first, last] = [middle - size / 2.0, middle + size / 2.0]
                .map(|corner| in_tile(corner).round().clamp(Point::ZERO, Point::splat(TILE_SIDE as f32)));
            for row in first.y as usize..last.y as usize {
                for column in first.x as usize..last.x as usize {
                    let pixel = &mut pixels[row * TILE_SIDE + column];
                    let point =
                        (Point::new(column as f32, row as f32) + 0.5 - in_tile(Point::ZERO)) / TILE_RADIUS;
                    let over = sample(&levels[level], TILE_SIDE >> level, (point - middle) * shrinking);
                    let blend =
                        |channel: usize| over[channel] + f32::from(pixel[channel]) * (1.0 - over[3] / 255.0);
                    *pixel = [0, 1, 2, 3].map(|channel| (blend(channel) + 0.5) as u8);
                }
            }
        }
        pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hexes_are_drawn_from_the_back_to_the_front() {
        for layout in Layout::ALL {
            let centres = back_to_front(layout)
                .map(|index| {
                    Hex::NEIGHBORS_COORDS.get(index).map_or(Point::ZERO, |step| layout.centre(*step))
                })
                .map(|centre| (centre.y, centre.x));
            assert!(centres.is_sorted(), "{layout:?}: {centres:?}");
        }
    }

    #[test]
    fn a_wood_thins_at_its_edge_and_its_trees_vary_and_overhang() {
        let rules = Rules::built_in();
        let scatter = Scatter::of(&rules.terrains.find("forest").unwrap().look, &rules).unwrap();
        for layout in [Layout::OddR, Layout::OddQ] {
            let [edge, core] =
                [Zone::Edge, Zone::Core].map(|zone| Clump { scatter, zone, variant: 0 }.sprites(layout));
            assert_eq!(core.len(), usize::from(scatter.count));
            assert!(edge.len() < core.len());
            assert!(core.iter().any(|one| core.iter().any(|other| one.size > 1.3 * other.size)));
            assert!(
                core.iter().any(|tree| layout.hex_at(tree.foot - Point::Y * tree.size * FOOT) != Hex::ZERO)
            );
        }
    }
}
