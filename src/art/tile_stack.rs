//! The tiles of one hex, packed as the shader reads them.

use crate::colour::Colour;

/// From the bottom up, until the first 0. An entry is a tile's slot plus one in its top 12 bits, over a tint
/// of 7, 7 and 6 bits. `ui/render/hexes.wgsl` unpacks the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stack {
    pub entries: [u32; 16],
    height: usize,
}

impl Stack {
    /// On a full stack, the newest tile takes the top place: what is drawn last matters most.
    pub(super) fn push(&mut self, slot: usize, Colour([red, green, blue]): Colour) {
        let scaled = |channel: u8, most: u32| (u32::from(channel) * most + 127) / 255;
        self.height = (self.height + 1).min(self.entries.len());
        self.entries[self.height - 1] =
            (slot as u32 + 1) << 20 | scaled(red, 127) << 13 | scaled(green, 127) << 6 | scaled(blue, 63);
    }

    /// Each tile's slot, and what its channels are multiplied by.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, [f32; 4])> {
        self.entries[..self.height].iter().map(|entry| {
            let channel = |shift: u32, most: u32| (entry >> shift & most) as f32 / most as f32;
            ((entry >> 20) as usize - 1, [channel(13, 127), channel(6, 127), channel(0, 63), 1.0])
        })
    }
}
