//! The place, the time and the dice from which the pieces of one column are worked out, and the curves that they follow.

use std::f32::consts::TAU;

use crate::dice::Dice;
use crate::grid::{Coord, Point};
use crate::map::LayerIndex;

/// One column, at one time.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub at: Coord,
    pub centre: Point,
    pub surface: LayerIndex,
    /// The seconds since the beat began. The age is negative before the beat.
    pub age: f32,
    pub dice: Dice,
}

impl Moment {
    /// Gives the moment for one of several pieces, which has dice of its own.
    pub fn piece(self, name: &str, number: usize) -> Self {
        Self { dice: self.dice.named(name).with(number as u64), ..self }
    }

    /// Gives the moment with its age counted from `seconds` into the beat.
    pub fn after(self, seconds: f32) -> Self {
        Self { age: self.age - seconds, ..self }
    }

    /// Gives a number from `low` to `high`, which is always the same for this piece and this `name`.
    pub fn random(self, name: &str, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice.named(name).roll() as f32
    }

    /// Gives the direction of one of `count` pieces that are spread roughly evenly round a circle.
    pub fn spoke(self, number: usize, count: usize) -> Point {
        let turns = (number as f32 + self.piece("spoke", number).random("", -0.35, 0.35)) / count as f32;
        Point::from_angle(TAU * (turns + self.random("first spoke", 0.0, 1.0)))
    }

    /// Gives how far something that lasts `seconds` has come, from 0 to 1, unless it has not begun or is over.
    pub fn progress(self, seconds: f32) -> Option<f32> {
        (0.0..seconds).contains(&self.age).then(|| self.age / seconds)
    }
}

pub(super) fn depth_of(layer: LayerIndex) -> f32 {
    layer.get() as f32
}

/// Rises evenly from 0 at `start` to 1 at `start + length`, and is level on both sides.
pub(super) fn ramp(value: f32, start: f32, length: f32) -> f32 {
    ((value - start) / length).clamp(0.0, 1.0)
}

/// Goes from 0 to 1, fast at first and then ever more slowly.
pub(super) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// Goes from 0 to 1, slowly at both ends.
pub(super) fn ease_in_and_out(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// Goes from 0 up to 1 and back, as the height of something thrown does.
pub(super) fn arc(progress: f32) -> f32 {
    4.0 * progress * (1.0 - progress)
}
