//! The storage for one chunk of a custom plane.
//!
//! A packed chunk holds only its painted hexes, each as its distance from the chunk's least code, in as few bits as
//! the greatest distance needs. A code has 29 bits, so a full chunk takes less than four bytes a hex whatever it holds,
//! and a chunk of one value takes almost nothing. A chunk that is being written is open, and holds plain codes.

use super::value::Decimal;
use crate::grid::CHUNK_AREA;

const PAYLOAD_BITS: u32 = 25;
/// This is added to a number's digits, so that they are positive and no number has the code 0.
const DIGITS_OFFSET: i32 = 1 << (PAYLOAD_BITS - 1);
const WORD_TAG: u32 = 15;
/// The number of 64-bit words that have a bit for each hex of a chunk.
const MASK_WORDS: usize = CHUNK_AREA / 64;

/// A value as it is stored. The four bits above the payload give a number's places after the point, or mark a word.
/// The code of a word means something only to the plane that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(u32);

impl Code {
    pub const UNPAINTED: Self = Self(0);

    pub fn of_number(number: Decimal) -> Self {
        Self(u32::from(number.places) << PAYLOAD_BITS | (number.digits + DIGITS_OFFSET) as u32)
    }

    pub(super) fn of_word(position: usize) -> Self {
        Self(WORD_TAG << PAYLOAD_BITS | position as u32)
    }

    pub fn is_painted(self) -> bool {
        self != Self::UNPAINTED
    }

    fn payload(self) -> u32 {
        self.0 & ((1 << PAYLOAD_BITS) - 1)
    }

    pub fn number(self) -> Option<Decimal> {
        let tag = self.0 >> PAYLOAD_BITS;
        (self.is_painted() && tag != WORD_TAG)
            .then(|| Decimal { digits: self.payload() as i32 - DIGITS_OFFSET, places: tag as u8 })
    }

    /// The position of the word in its plane's list.
    pub(super) fn word_position(self) -> Option<usize> {
        (self.0 >> PAYLOAD_BITS == WORD_TAG).then_some(self.payload() as usize)
    }
}

pub(super) type Codes = [Code; CHUNK_AREA];

#[derive(Clone, Debug)]
pub(super) struct Packed {
    least: u32,
    bits_per_hex: u8,
    /// Whether some hex is unpainted, and `words` therefore begins with a bit for each hex that is painted.
    has_mask: bool,
    words: Box<[u64]>,
}

impl Packed {
    /// Gives `None` if no hex is painted.
    pub fn of(codes: &Codes) -> Option<Self> {
        let painted = || codes.iter().filter(|code| code.is_painted()).map(|code| code.0);
        let least = painted().min()?;
        let width = (u32::BITS - (painted().max()? - least).leading_zeros()) as usize;
        let count = painted().count();
        let has_mask = count < CHUNK_AREA;
        let mask_words = if has_mask { MASK_WORDS } else { 0 };
        let mut words = vec![0; mask_words + (count * width).div_ceil(64)].into_boxed_slice();
        let (mask, values) = words.split_at_mut(mask_words);
        for (word, codes) in mask.iter_mut().zip(codes.chunks(64)) {
            *word = codes.iter().rfold(0, |word, code| word << 1 | u64::from(code.is_painted()));
        }
        if width > 0 {
            for (rank, code) in painted().enumerate() {
                let (word, shift) = (rank * width / 64, rank * width % 64);
                let distance = u64::from(code - least);
                values[word] |= distance << shift;
                if shift + width > 64 {
                    values[word + 1] |= distance >> (64 - shift);
                }
            }
        }
        Some(Self { least, bits_per_hex: width as u8, has_mask, words })
    }

    #[inline]
    fn is_painted(&self, slot: usize) -> bool {
        !self.has_mask || self.words[slot / 64] >> (slot % 64) & 1 == 1
    }

    /// The number of painted hexes before `slot`.
    fn rank(&self, slot: usize) -> usize {
        if !self.has_mask {
            return slot;
        }
        let in_earlier_words: u32 = self.words[..slot / 64].iter().map(|word| word.count_ones()).sum();
        let in_own_word = (self.words[slot / 64] & ((1 << (slot % 64)) - 1)).count_ones();
        (in_earlier_words + in_own_word) as usize
    }

    #[inline]
    fn code_of_rank(&self, rank: usize) -> Code {
        let width = usize::from(self.bits_per_hex);
        if width == 0 {
            return Code(self.least);
        }
        let word = usize::from(self.has_mask) * MASK_WORDS + rank * width / 64;
        let shift = rank * width % 64;
        let mut bits = self.words[word] >> shift;
        if shift + width > 64 {
            bits |= self.words[word + 1] << (64 - shift);
        }
        Code(self.least + (bits & ((1 << width) - 1)) as u32)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Chunk {
    Packed(Packed),
    Open(Box<Codes>),
}

impl Chunk {
    pub fn unpainted() -> Self {
        Self::Open(Box::new([Code::UNPAINTED; CHUNK_AREA]))
    }

    /// Fills `codes` from the hex at `first` on, in reading order.
    #[inline]
    pub fn read(&self, first: usize, codes: &mut [Code]) {
        match self {
            Self::Open(all) => codes.copy_from_slice(&all[first..][..codes.len()]),
            Self::Packed(packed) => {
                let mut rank = packed.rank(first);
                for (slot, code) in (first..).zip(codes) {
                    *code = Code::UNPAINTED;
                    if packed.is_painted(slot) {
                        *code = packed.code_of_rank(rank);
                        rank += 1;
                    }
                }
            }
        }
    }

    pub fn write(&mut self, first: usize, codes: &[Code]) {
        match self {
            Self::Open(all) => all[first..][..codes.len()].copy_from_slice(codes),
            Self::Packed(_) => {
                let mut all = Box::new([Code::UNPAINTED; CHUNK_AREA]);
                self.read(0, &mut all[..]);
                all[first..][..codes.len()].copy_from_slice(codes);
                *self = Self::Open(all);
            }
        }
    }

    /// The memory that the chunk takes, with the two counters of the `Arc` that shares it.
    pub fn bytes(&self) -> usize {
        let contents = match self {
            Self::Open(_) => size_of::<Codes>(),
            Self::Packed(packed) => size_of_val(&*packed.words),
        };
        2 * size_of::<usize>() + size_of::<Self>() + contents
    }
}
