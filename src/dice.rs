//! Keyed random numbers. A roll depends on its key alone, so it is the same on every machine and in any
//! order. Stored plans and seeds rely on this hash: it must never change.

/// A key under construction. Add parts with [`Dice::with`], then read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// Adds a number to the key, by one step of SplitMix64.
    #[must_use]
    pub fn with(self, part: u64) -> Self {
        let mut bits = (self.0 ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// Adds each byte of `name` to the key.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self, |dice, byte| dice.with(byte.into()))
    }

    /// All 64 bits of the key's hash.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number in `0.0..1.0`.
    pub fn roll(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number in `0..limit`, or 0 if that is empty.
    pub fn below(self, limit: usize) -> usize {
        ((u128::from(self.0) * limit as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_the_published_splitmix64() {
        assert_eq!(Dice::new(0).bits(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(Dice::new(1_234_567).bits(), 6_457_827_717_110_365_317);
    }
}
