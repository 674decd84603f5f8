//! The tiles of one hex, packed as the shader reads them.

use crate::colour::Colour;

/// Up to 16 tinted tiles from the bottom up, which end at the first entry of 0.
///
/// An entry has a tile's slot plus one in its top 12 bits, and below that a tint of 7, 7 and 6 bits for red, green and
/// blue. The shader `hexes.wgsl` unpacks the same layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stack {
    pub entries: [u32; 16],
    height: usize,
}

impl Stack {
    /// Adds a tile on top. On a full stack it replaces the top tile, because what is drawn last matters most.
    pub(super) fn push(&mut self, slot: usize, Colour([red, green, blue]): Colour) {
        let scaled = |channel: u8, max: u32| (u32::from(channel) * max + 127) / 255;
        self.height = (self.height + 1).min(self.entries.len());
        self.entries[self.height - 1] =
            (slot as u32 + 1) << 20 | scaled(red, 127) << 13 | scaled(green, 127) << 6 | scaled(blue, 63);
    }

    /// Each tile's slot, and what its channels are multiplied by.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, [f32; 4])> {
        self.entries[..self.height].iter().map(|entry| {
            let channel = |shift: u32, max: u32| (entry >> shift & max) as f32 / max as f32;
            ((entry >> 20) as usize - 1, [channel(13, 127), channel(6, 127), channel(0, 63), 1.0])
        })
    }
}
