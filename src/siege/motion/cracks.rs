//! Cracks, which are jagged lines that grow from one end.

use super::frame::{Crack, MotionFrame};
use super::moment::{Moment, ramp};
use crate::grid::Point;
use crate::map::LayerIndex;

/// A crack is made of so many straight pieces.
const PIECES: usize = 4;
/// A crack is this wide where it starts, in hex radii.
const WIDTH: f32 = 0.11;

/// How far the cracks in one layer's ground have come.
#[derive(Clone, Copy)]
pub(super) struct Cracking {
    pub layer: LayerIndex,
    /// The share of its length that a crack has reached.
    pub growth: f32,
    /// The share of its width that a crack still has.
    pub strength: f32,
}

impl Cracking {
    /// Adds cracks that run `length` radii from the middle of the hex, in all directions.
    pub fn star(self, frame: &mut MotionFrame, moment: Moment, count: usize, length: f32) {
        let moment = moment.piece("star", self.layer.get());
        for number in 0..count {
            let way = moment.spoke(number, count) * length;
            self.line(frame, moment.piece("line", number), moment.centre, way);
        }
    }

    /// Adds cracks that fan out over `length` radii, from the edge that is `towards` a neighbour's centre.
    pub fn fan(self, frame: &mut MotionFrame, moment: Moment, towards: Point, length: f32) {
        let moment = moment.piece("fan", self.layer.get());
        let inwards = -towards.normalize_or_zero();
        for (number, angle) in [-0.6, 0.0, 0.6].into_iter().enumerate() {
            let way = Point::from_angle(angle).rotate(inwards) * length * (1.0 - 0.2 * angle.abs());
            self.line(frame, moment.piece("line", number), moment.centre + towards / 2.0, way);
        }
    }

    fn line(self, frame: &mut MotionFrame, moment: Moment, start: Point, way: Point) {
        let way = way * moment.random("length", 0.75, 1.0);
        let mut from = start;
        for number in 0..PIECES {
            let grown = ramp(self.growth * PIECES as f32, number as f32, 1.0);
            if grown <= 0.0 || self.strength <= 0.0 {
                return;
            }
            let aside = moment.piece("bend", number).random("", -0.14, 0.14);
            let to = start + way * (number + 1) as f32 / PIECES as f32 + way.perp() * aside;
            let width = WIDTH * self.strength * (1.0 - 0.2 * number as f32);
            frame.cracks.push(Crack { layer: self.layer, ends: [from, from.lerp(to, grown)], width });
            from = to;
        }
    }
}
