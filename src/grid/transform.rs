//! Rotations and reflections of hexes about the origin, and the centroid of a shape under them.
//!
//! All arithmetic is on whole numbers, so transforms that add up to nothing bring every hex back exactly.

use super::{Hex, Layout};

/// A rotation or a reflection about hex (0, 0). It holds what becomes of a step along each of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HexTransform([Hex; 2]);

impl Default for HexTransform {
    fn default() -> Self {
        Self([Hex::new(1, 0), Hex::new(0, 1)])
    }
}

impl HexTransform {
    /// The rotation by `sixths` times 60°, clockwise on screen.
    pub fn clockwise(sixths: usize) -> Self {
        Self([0, 1].map(|axis| Hex::NEIGHBORS_COORDS[(axis + sixths) % 6]))
    }

    pub fn left_to_right(layout: Layout) -> Self {
        Self(if layout.is_pointy() {
            [Hex::new(-1, 0), Hex::new(-1, 1)]
        } else {
            [Hex::new(-1, 1), Hex::new(0, 1)]
        })
    }

    pub fn top_to_bottom(layout: Layout) -> Self {
        Self::left_to_right(layout).then(Self::clockwise(3))
    }

    pub fn apply(self, hex: Hex) -> Hex {
        self.0[0] * hex.x + self.0[1] * hex.y
    }

    pub fn inverse(self) -> Self {
        let [one, other] = self.0;
        let sign = one.x * other.y - one.y * other.x;
        Self([Hex::new(other.y, -one.y) * sign, Hex::new(-other.x, one.x) * sign])
    }

    /// This transform, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|axis| next.apply(axis)))
    }
}

/// The mean position of some hexes. It is kept as an exact fraction, so that a shape has the same centre wherever
/// it lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Centroid {
    sum: [i64; 2],
    count: i64,
}

impl Centroid {
    /// Returns `None` if there are no hexes.
    pub fn of(hexes: impl IntoIterator<Item = Hex>) -> Option<Self> {
        let mut centroid = Self { sum: [0, 0], count: 0 };
        for hex in hexes {
            centroid.sum[0] += i64::from(hex.x);
            centroid.sum[1] += i64::from(hex.y);
            centroid.count += 1;
        }
        (centroid.count > 0).then_some(centroid)
    }

    /// The centroid of the same hexes after `turn` is applied to each.
    pub fn turned(self, HexTransform([x_axis, y_axis]): HexTransform) -> Self {
        let [x, y] = self.sum;
        let sum = [
            i64::from(x_axis.x) * x + i64::from(y_axis.x) * y,
            i64::from(x_axis.y) * x + i64::from(y_axis.y) * y,
        ];
        Self { sum, ..self }
    }

    /// The hex that holds the centroid. On a border between hexes, the earlier row wins, or with flat tops the
    /// earlier column. A flipped block then stays in its own rows or columns.
    pub fn nearest_hex(self, layout: Layout) -> Hex {
        let [x, y] = self.sum.map(|sum| sum.div_euclid(self.count) as i32);
        let rank = |hex: &Hex| {
            let dx = i64::from(hex.x) * self.count - self.sum[0];
            let dy = i64::from(hex.y) * self.count - self.sum[1];
            let order = if layout.is_pointy() { (hex.y, hex.x) } else { (hex.x, hex.y) };
            (dx * dx + dx * dy + dy * dy, order)
        };
        let candidates = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Hex::new(x + dx, y + dy));
        candidates.into_iter().min_by_key(rank).unwrap_or_default()
    }
}
