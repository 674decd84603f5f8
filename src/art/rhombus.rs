//! A small rhombus of hexes with a margin, over which an effect that reaches a few hexes is worked out at once.
//!
//! Rhombuses are in axial coordinates, so every hex has its neighbours at the same offsets in a list of values. Each pass of
//! [`spread`] spoils one more ring of the margin, and the margin is one ring wider than any effect needs. So a rhombus also
//! knows the neighbours of its own hexes.

use crate::grid::Hex;

const INNER_SIDE: usize = 16;
/// How many passes a rhombus's values may take.
pub(super) const MAX_PASSES: usize = 3;
const MARGIN: usize = MAX_PASSES + 1;
const SIDE: usize = INNER_SIDE + 2 * MARGIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rhombus {
    /// The first hex of the margin.
    origin: Hex,
}

impl Rhombus {
    pub fn of(hex: Hex) -> Self {
        let first = |line: i32| line - line.rem_euclid(INNER_SIDE as i32) - MARGIN as i32;
        Self { origin: Hex::new(first(hex.x), first(hex.y)) }
    }

    /// The hexes of the rhombus and of its margin, in the order of its values.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..SIDE * SIDE)
            .map(move |index| self.origin + Hex::new((index % SIDE) as i32, (index / SIDE) as i32))
    }

    /// The position of a hex's value.
    pub fn index(self, hex: Hex) -> usize {
        let offset = hex - self.origin;
        offset.y as usize * SIDE + offset.x as usize
    }
}

/// The values of the neighbours of the hex at `index`, in the order of [`Hex::NEIGHBORS_COORDS`].
pub(super) fn around<T: Copy>(values: &[T], index: usize) -> [T; 6] {
    [
        values[index + 1],
        values[index + SIDE],
        values[index + SIDE - 1],
        values[index - 1],
        values[index - SIDE],
        values[index - SIDE + 1],
    ]
}

/// Gives each hex a new value, from its position and its neighbours' values. `pass` counts from 1, and that many outer
/// rings keep their old values.
pub(super) fn spread<T: Copy>(values: &[T], pass: usize, new_value: impl Fn(usize, [T; 6]) -> T) -> Vec<T> {
    let mut spread = values.to_vec();
    for row in pass..SIDE - pass {
        for column in pass..SIDE - pass {
            let index = row * SIDE + column;
            spread[index] = new_value(index, around(values, index));
        }
    }
    spread
}
