//! What the shaded tiles of a hex are multiplied by: the light in a cave, the slope of the land or the depth of the sea.
//!
//! A hex has a value at its centre and at each corner. Neighbours agree on the corners that they share, so the shading is
//! smooth across their edges. The shader `hexes.wgsl` unpacks and blends the values in the same way.

use super::lighting::Light;
use crate::grid::{Layout, Point, SQRT_3};

/// Green is stored in this many steps for full light, and red and blue as their differences from it.
const GREEN_STEPS: f32 = 40.0;
const DIFFERENCE_STEPS: f32 = 28.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Shading {
    /// Four pairs of values, with the first in the low half: the top and the bottom corner, the upper and the lower left
    /// one, the same on the right, and the centre and the corners' mean. A flat-topped hex has its axes swapped.
    pub words: [u32; 4],
    is_pointy: bool,
}

/// Packs a light into 6 bits of green, and 5 bits each of red and blue.
fn pack([red, green, blue]: Light) -> u32 {
    let difference = |channel: f32| ((channel - green) * DIFFERENCE_STEPS + 16.5).clamp(0.0, 31.0) as u32;
    ((green * GREEN_STEPS + 0.5).clamp(0.0, 63.0) as u32) << 10 | difference(red) << 5 | difference(blue)
}

fn unpack(bits: u32) -> Light {
    let green = (bits >> 10 & 63) as f32 / GREEN_STEPS;
    let other = |bits: u32| green + ((bits & 31) as f32 - 16.0) / DIFFERENCE_STEPS;
    [other(bits >> 5), green, other(bits)]
}

/// The mean of the lights that are given, in any order, or `otherwise` if none is.
fn mean(lights: &[Option<Light>], otherwise: Light) -> Light {
    // The sums are exact in 64 bits, so three hexes get the same value for their corner.
    let (mut sum, mut count) = ([0.0_f64; 3], 0.0);
    for light in lights.iter().flatten() {
        sum = [0, 1, 2].map(|channel| sum[channel] + f64::from(light[channel]));
        count += 1.0;
    }
    if count == 0.0 { otherwise } else { sum.map(|channel| (channel / count) as f32) }
}

impl Shading {
    /// Makes a hex's shading from its own light and its neighbours'. Rock is `None`, and has the light `rock`. Rock
    /// takes no part in a corner that has a cave, so light never leaks through a wall.
    pub fn new(own: Option<Light>, around: [Option<Light>; 6], rock: Light, layout: Layout) -> Self {
        let is_pointy = layout.is_pointy();
        let corners: [Light; 6] = std::array::from_fn(|corner| {
            let first = if is_pointy { corner } else { (6 - corner) % 6 };
            mean(&[own, around[first], around[(first + 1) % 6]], rock)
        });
        let [lower_right, bottom, lower_left, upper_left, top, upper_right] = corners;
        let pairs = [
            (top, bottom),
            (upper_left, lower_left),
            (upper_right, lower_right),
            (own.unwrap_or(rock), mean(&corners.map(Some), rock)),
        ];
        Self { words: pairs.map(|(low, high)| pack(low) | pack(high) << 16), is_pointy }
    }

    /// The same light all over the hex.
    pub fn uniform(light: Light) -> Self {
        Self { words: [pack(light) * 0x1_0001; 4], is_pointy: true }
    }

    /// The light at `offset` radii from the hex's centre.
    pub fn at(&self, offset: Point) -> Light {
        let offset = if self.is_pointy { offset } else { Point::new(offset.y, offset.x) };
        let [poles, left, right, middle] = self.words;
        let side = if offset.x < 0.0 { left } else { right };
        let (near, far) = if offset.y < 0.0 { (0, 16) } else { (16, 0) };
        let (across, along) = (offset.x.abs() / SQRT_3, offset.y.abs());
        let other = if along > across { poles >> near } else { side >> far };
        let (near_share, other_share) = (across + along.min(across), (along - across).abs());
        // The centre is a round bump on the slope between the corners, so a pool of light is no hexagon.
        let bump = (1.0 - offset.length_squared() / 0.75).max(0.0).powi(2);
        let [near, other, centre, mean] = [side >> near, other, middle, middle >> 16].map(unpack);
        [0, 1, 2].map(|channel| {
            let mean = mean[channel];
            mean + (near[channel] - mean) * near_share
                + (other[channel] - mean) * other_share
                + (centre[channel] - mean) * bump
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Hex;

    #[test]
    fn neighbours_agree_along_their_edge_and_a_centre_has_its_own_light() {
        let light = |hex: Hex| Some([0.1 * (7 + (3 * hex.x + 5 * hex.y).rem_euclid(7)) as f32; 3]);
        for layout in [Layout::OddR, Layout::OddQ] {
            let shading = |hex: Hex| {
                Shading::new(
                    light(hex),
                    Hex::NEIGHBORS_COORDS.map(|step| light(hex + step)),
                    [0.0; 3],
                    layout,
                )
            };
            assert!((shading(Hex::ZERO).at(Point::ZERO)[1] - 0.7).abs() < 0.001);
            for (direction, next) in Hex::NEIGHBORS_COORDS.into_iter().enumerate() {
                let [from, to] = layout.edge(Hex::ZERO, direction);
                for point in [from, from.lerp(to, 0.3), to] {
                    let (own, other) =
                        (shading(Hex::ZERO).at(point), shading(next).at(point - layout.centre(next)));
                    assert!((own[1] - other[1]).abs() < 0.001, "{layout:?} {direction}: {own:?}, {other:?}");
                }
            }
        }
    }
}
