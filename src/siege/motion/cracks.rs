//! Cracks, which are jagged lines that grow from one end.

use super::frame::{Crack, MotionFrame};
use super::moment::{Moment, ramp};
use crate::grid::Point;
use crate::map::LayerIndex;

/// The straight pieces of a crack are about this long, in hex radii.
const PIECE_LENGTH: f32 = 0.24;
/// A crack is this wide where it starts, in hex radii.
const WIDTH: f32 = 0.085;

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

    /// Adds a crack that runs `length` radii into the hex, from the edge that is `towards` a neighbour's centre. One
    /// that passes the middle forks there, to both sides.
    pub fn run_in(self, frame: &mut MotionFrame, moment: Moment, towards: Point, length: f32) {
        let moment = moment.piece("run", self.layer.get());
        let start = moment.centre + towards / 2.0 + towards.perp() * moment.random("place", -0.17, 0.17);
        let inwards = Point::from_angle(moment.random("aim", -0.3, 0.3)).rotate(-towards.normalize_or_zero());
        let bends = self.line(frame, moment, start, inwards * length);
        for (number, side) in [(1, 1.0), (2, -1.0)].into_iter().filter(|_| length > 1.0) {
            let Some(&fork) = bends.get(number) else { return };
            let reached = (number + 1) as f32 / bends.len() as f32;
            let growth = ramp(self.growth, reached, 1.0 - reached);
            let piece = moment.piece("fork", number);
            let way = Point::from_angle(side * piece.random("aim", 0.7, 1.2)).rotate(inwards) * 0.5 * length;
            Self { growth, strength: 0.65 * self.strength, ..self }.line(frame, piece, fork, way);
        }
    }

    /// Adds the part of a crack that has grown, and gives the end of each piece of the whole.
    fn line(self, frame: &mut MotionFrame, moment: Moment, start: Point, way: Point) -> Vec<Point> {
        let way = way * moment.random("length", 0.75, 1.0);
        let pieces = (way.length() / PIECE_LENGTH).ceil();
        let across = way.perp().normalize_or_zero();
        let mut bends = Vec::new();
        let mut from = start;
        for number in 0..pieces as usize {
            let piece = moment.piece("bend", number);
            let side = if number % 2 == 0 { 1.0 } else { -1.0 };
            let along = (number as f32 + piece.random("along", 0.7, 1.2)) / pieces;
            let to = start + way * along + across * side * piece.random("aside", -0.02, 0.13);
            let grown = ramp(self.growth * pieces, number as f32, 1.0);
            if grown > 0.0 && self.strength > 0.0 {
                let width = WIDTH * self.strength * (1.0 - 0.8 * number as f32 / pieces);
                frame.cracks.push(Crack { layer: self.layer, ends: [from, from.lerp(to, grown)], width });
            }
            bends.push(to);
            from = to;
        }
        bends
    }
}
