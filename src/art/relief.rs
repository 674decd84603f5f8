//! The shading of the surface. Slopes that face the light are brighter, and water darkens with its distance from land.

use super::lighting::{FULL_LIGHT, Light};
use super::rhombus::{MAX_PASSES, around, spread};
use crate::dice::Dice;
use crate::grid::{Hex, Layout, Point, SQRT_3};

/// The direction in which the light falls.
const SUNLIGHT: Point = Point::new(0.6, 0.8);
/// A water whose bed lies lower than this is a sea.
pub(crate) const DEEPEST_LAKE: f32 = -0.3;
/// The shading of water that is far from any land.
pub(super) const OPEN_SEA: Light = [0.72, 0.8, 0.87];
/// What is added to `OPEN_SEA` for water that has land all around it.
const SHALLOWS: Light = [0.5, 0.4, 0.24];

/// What the shading needs to know of one hex.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub height: f32,
    pub is_sea: bool,
    /// The dice that vary the ground's tone, if it is to vary.
    pub mottling: Option<Dice>,
}

/// The shading of each hex of a rhombus.
pub(super) fn relief_in_rhombus(spots: &[Spot], layout: Layout) -> Vec<Option<Light>> {
    let noise = |dice: Option<Dice>, shift: u32| {
        dice.map_or(0.0, |dice| f32::from((dice.bits() >> shift) as u8) / 255.0 - 0.5)
    };
    let rough: Vec<_> = spots
        .iter()
        .map(|spot| [spot.height.max(0.0), noise(spot.mottling, 0), noise(spot.mottling, 8)])
        .collect();
    let smooth = spread(&rough, 1, |index, around| {
        [0, 1, 2]
            .map(|part| (2.0 * rough[index][part] + around.iter().map(|next| next[part]).sum::<f32>()) / 8.0)
    });
    let mut shallowness: Vec<_> = spots.iter().map(|spot| f32::from(!spot.is_sea)).collect();
    if spots.iter().any(|spot| spot.is_sea) {
        for pass in 1..=MAX_PASSES {
            shallowness = spread(&shallowness, pass, |index, around| {
                let nearest = around.into_iter().fold(0.0, f32::max);
                shallowness[index].max(0.6 * nearest + 0.07 * around.iter().sum::<f32>() - 0.13)
            });
        }
    }
    let uphill = Hex::NEIGHBORS_COORDS.map(|step| layout.centre(step).dot(SUNLIGHT) / SQRT_3);
    spread(&vec![Some(FULL_LIGHT); spots.len()], MAX_PASSES, |index, _| {
        let [_, tone, warmth] = smooth[index];
        if spots[index].is_sea {
            let depth = shallowness[index].min(0.62) + 0.25 * tone;
            return Some([0, 1, 2].map(|channel| OPEN_SEA[channel] + SHALLOWS[channel] * depth));
        }
        let slope: f32 = around(&smooth, index).iter().zip(uphill).map(|(next, share)| next[0] * share).sum();
        let light = (0.07 * slope).clamp(-0.17, 0.1) + 0.2 * tone;
        // Sunlight is warm, and shadows are cool.
        Some([1.0 + 1.15 * light + 0.12 * warmth, 1.0 + light, 1.0 + 0.75 * light])
    })
}
