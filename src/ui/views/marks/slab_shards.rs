//! Breaks a falling slab into shards, which drift apart and turn as it drops.

use crate::dice::Dice;
use crate::grid::{Layout, Point};
use crate::siege::Slab;

/// A part of a slab. Its corners are in radii from the slab's centre, and the first is where all the shards meet.
pub(super) struct Shard {
    /// The corners as they lay in the whole hex.
    pub in_hex: [Point; 5],
    /// The corners as they lie now.
    pub moved: [Point; 5],
    /// The share of its brightness that the shard keeps, as it turns from the light.
    pub light: f32,
}

impl Shard {
    /// Gives three shards, which make up the whole hex until the slab starts to drop.
    pub fn all_of(slab: &Slab, layout: Layout) -> [Self; 3] {
        let dice = Dice::new(slab.at.key()).with(slab.layer.get() as u64);
        let random = |name: &str, number: usize| dice.named(name).with(number as u64).roll() as f32;
        let dropped = slab.position.depth - slab.layer.get() as f32;
        let broken = 1.0 - (-2.5 * dropped).exp();
        let first_corner = if layout.is_pointy() { 0.5 } else { 0.0 } + dice.below(2) as f32;
        let corner =
            |number: usize| Point::from_angle(std::f32::consts::FRAC_PI_3 * (first_corner + number as f32));
        // Each break runs from near the middle to some place on every second edge.
        let middle = Point::new(random("middle", 0) - 0.5, random("middle", 1) - 0.5) * 0.6;
        let split =
            |number: usize| corner(2 * number).lerp(corner(2 * number + 1), random("split", number % 3));
        [0, 1, 2].map(|number| {
            let in_hex =
                [middle, split(number), corner(2 * number + 1), corner(2 * number + 2), split(number + 1)];
            let centre = in_hex.iter().sum::<Point>() / 5.0;
            let turn = Point::from_angle((random("turn", number) - 0.5) * (0.5 * broken + 0.7 * dropped));
            let size = 1.0 - broken * (0.08 + 0.2 * random("size", number));
            let moved =
                in_hex.map(|point| centre * (1.0 + 0.2 * broken) + turn.rotate(point - centre) * size);
            Self { in_hex, moved, light: 1.0 - 0.3 * broken * random("light", number) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tests::every_grid;
    use crate::grid::{Coord, Hex};
    use crate::map::standard_layers::L1;
    use crate::siege::Position;

    #[test]
    fn the_shards_of_a_slab_that_has_not_dropped_fill_its_hex() {
        for (column, grid) in (0..).zip(every_grid(4, 4)) {
            let position = Position { point: Point::ZERO, depth: 1.0, lift: 0.0 };
            let at = Coord::new(column, 0);
            let slab = Slab { at, layer: L1, position, tilt: Point::ZERO, scale: 1.0, opacity: 1.0 };
            let shards = Shard::all_of(&slab, grid.layout());
            let area = |corners: [Point; 5]| -> f32 {
                (0..5).map(|index| corners[index].perp_dot(corners[(index + 1) % 5]) / 2.0).sum()
            };
            // A hexagon of radius 1 has the area 3√3 ÷ 2.
            assert!((shards.iter().map(|shard| area(shard.moved)).sum::<f32>() - 2.598).abs() < 0.001);
            for direction in 0..6 {
                let corner = grid.layout().edge(Hex::ZERO, direction)[0];
                assert!(
                    shards.iter().flat_map(|shard| shard.moved).any(|point| point.distance(corner) < 0.001)
                );
            }
        }
    }
}
