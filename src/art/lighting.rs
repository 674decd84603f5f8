//! The light in a cave. It spreads from hex to hex and fades as it goes, so it bends round a corner but never passes rock.

use super::rhombus::{MAX_PASSES, spread};
use crate::colour::Colour;

/// The light on a hex depends on no column that is farther away than this.
pub(crate) const LIGHT_REACH: u32 = MAX_PASSES as u32;
/// The light that falls into a breach.
pub(super) const DAYLIGHT: Colour = Colour([0xd0, 0xc8, 0xa8]);
/// A hex gets these shares of its brightest neighbour's light, and of the sum of all its neighbours'. The sum makes a pool
/// of light round.
const SHARE_OF_BRIGHTEST: f32 = 0.36;
const SHARE_OF_SUM: f32 = 0.065;
/// How much of a source's colour is added to the ambient light.
const SOURCE_STRENGTH: f32 = 0.95;

/// What red, green and blue are multiplied by.
pub(super) type Light = [f32; 3];

pub(super) const FULL_LIGHT: Light = [1.0; 3];

pub(super) fn light_of(colour: Colour) -> Light {
    colour.0.map(|channel| f32::from(channel) / 255.0)
}

/// The light on rock, which is dark already.
pub(super) fn rock_light(ambient: Light) -> Light {
    ambient.map(|channel| (channel + 0.2).min(1.0))
}

/// The colour of a surface in `light`.
pub(super) fn lit(colour: Colour, light: Light) -> Colour {
    Colour([0, 1, 2].map(|channel| (f32::from(colour.0[channel]) * light[channel] + 0.5) as u8))
}

/// Combines two colours by taking the greater value in each channel.
pub(super) fn brighter(one: Colour, other: Colour) -> Colour {
    Colour([0, 1, 2].map(|channel| one.0[channel].max(other.0[channel])))
}

/// The light on a hex that `glow` reaches. The brighter the ambient light is, the less a source adds.
pub(super) fn with_ambient(glow: Light, ambient: Light) -> Light {
    [0, 1, 2].map(|channel| {
        let room = (2.0 * (1.05 - ambient[channel])).min(1.0);
        ambient[channel] + SOURCE_STRENGTH * room * glow[channel]
    })
}

/// The light on each hex of a rhombus, from what each gives off. Rock is `None` in both lists.
pub(super) fn light_in_rhombus(sources: &[Option<Colour>], ambient: Light) -> Vec<Option<Light>> {
    let mut glow: Vec<_> = sources.iter().map(|source| light_of(source.unwrap_or_default())).collect();
    if sources.iter().flatten().any(|source| *source != Colour::default()) {
        for pass in 1..=MAX_PASSES {
            glow = spread(&glow, pass, |index, around| {
                let mut light = glow[index];
                if sources[index].is_some() {
                    for (channel, own) in light.iter_mut().enumerate() {
                        let (mut brightest, mut sum) = (0.0_f32, 0.0);
                        for neighbour in around {
                            brightest = brightest.max(neighbour[channel]);
                            sum += neighbour[channel];
                        }
                        *own = own.max(SHARE_OF_BRIGHTEST * brightest + SHARE_OF_SUM * sum);
                    }
                }
                light
            });
        }
    }
    sources.iter().zip(glow).map(|(source, glow)| source.map(|_| with_ambient(glow, ambient))).collect()
}
