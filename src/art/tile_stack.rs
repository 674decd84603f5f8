//! The tiles of one hex, packed as the shader reads them.

use super::shading::Shading;
use crate::colour::Colour;

/// A stack's entry has too few bits for every slot, so slots are counted in banks of this many.
pub(crate) const BANK_SLOTS: usize = 2048;
/// The flag of a tile that is multiplied by the stack's shading.
pub(super) const SHADED: u8 = 0x80;
/// The flag of a tile that is only decoration, and gives way on a full stack.
pub(super) const OPTIONAL: u8 = 0x40;

/// Up to 16 tinted tiles from the bottom up, which end at the first entry of 0.
///
/// An entry has the tile's place in its bank, plus one, in its top 12 bits, and below that a tint of 7, 7 and 6 bits for
/// red, green and blue. The shader `hexes.wgsl` unpacks the same layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stack {
    entries: [u32; 16],
    /// The bank of each entry, with the flags [`SHADED`] and [`OPTIONAL`].
    banks: [u8; 16],
    height: usize,
    pub(super) shading: Shading,
}

impl Stack {
    /// Adds a tile on top, with `flags`. A full stack first drops its lowest optional tile. If it has none, the new tile
    /// replaces the top one, because what is drawn last matters most.
    pub(super) fn push(&mut self, slot: usize, Colour([red, green, blue]): Colour, flags: u8) {
        let scaled = |channel: u8, max: u32| (u32::from(channel) * max + 127) / 255;
        if self.height < self.entries.len() {
            self.height += 1;
        } else if let Some(dropped) = self.banks.iter().position(|bank| bank & OPTIONAL != 0) {
            self.entries[dropped..].rotate_left(1);
            self.banks[dropped..].rotate_left(1);
        }
        self.entries[self.height - 1] = ((slot % BANK_SLOTS) as u32 + 1) << 20
            | scaled(red, 127) << 13
            | scaled(green, 127) << 6
            | scaled(blue, 63);
        self.banks[self.height - 1] = (slot / BANK_SLOTS) as u8 | flags;
    }

    /// Four texels of entries, then one that has their banks, from its lowest byte up, and then the shading.
    pub fn texels(&self) -> [[u32; 4]; 6] {
        let (entries, banks) = (self.entries.as_chunks().0, self.banks.as_chunks().0);
        [
            entries[0],
            entries[1],
            entries[2],
            entries[3],
            [0, 1, 2, 3].map(|part| u32::from_le_bytes(banks[part])),
            self.shading.words,
        ]
    }

    /// Whether the tile that has `below` tiles under it is multiplied by the shading.
    pub(super) fn is_shaded(&self, below: usize) -> bool {
        self.banks[below] & SHADED != 0
    }

    /// Each tile's slot, and what its channels are multiplied by.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, [f32; 4])> {
        self.entries[..self.height].iter().zip(self.banks).map(|(entry, bank)| {
            let channel = |shift: u32, max: u32| (entry >> shift & max) as f32 / max as f32;
            let slot = usize::from(bank & !(SHADED | OPTIONAL)) * BANK_SLOTS + (entry >> 20) as usize - 1;
            (slot, [channel(13, 127), channel(6, 127), channel(0, 63), 1.0])
        })
    }
}
