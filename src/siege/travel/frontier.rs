//! The queue of a search, which gives its entries in the order of a binary heap but several times as fast.
//!
//! A search never adds an entry that is cheaper than the last that it took, and its entries have few different costs.
//! They are therefore kept unsorted in a bucket for each cost, and each bucket is sorted when its turn comes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::grid::Coord;
use crate::map::LayerIndex;
use crate::survey::Spot;

/// One entry of the queue, packed into a number. Among entries of one cost, the least number comes first, so entries
/// compare by their fields in the order in which `new` takes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    /// The bits are enough for a route of 67 million hexes, 64 layers, 4096 rows and columns, and 255 drillings.
    #[inline]
    pub fn new(hexes: u32, (layer, at): Spot, drillings: u8) -> Self {
        let place = (layer.get() as u64) << 24 | u64::from(at.row) << 12 | u64::from(at.column);
        Self(u64::from(hexes) << 38 | place << 8 | u64::from(drillings))
    }

    pub fn hexes(self) -> u32 {
        (self.0 >> 38) as u32
    }

    pub fn spot(self) -> Spot {
        let field = |shift: u32, bits: u32| (self.0 >> shift) as u32 & ((1 << bits) - 1);
        (LayerIndex::new(field(32, 6) as usize), Coord::new(field(8, 12), field(20, 12)))
    }

    pub fn drillings(self) -> u8 {
        self.0 as u8
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    cost: u64,
    /// The entries that have the present `cost`. They are sorted, with the least last.
    sorted: Vec<Entry>,
    /// The entries of the present `cost` that were added after the sorting, by moves that take no time.
    latecomers: BinaryHeap<Reverse<Entry>>,
    dearer: BTreeMap<u64, Vec<Entry>>,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, cost: u64, entry: Entry) {
        if cost <= self.cost {
            self.latecomers.push(Reverse(entry));
        } else {
            self.dearer.entry(cost).or_default().push(entry);
        }
    }

    /// Gives up to `count` of the entries that will soon be taken.
    pub fn next_entries(&self, count: usize) -> &[Entry] {
        &self.sorted[self.sorted.len().saturating_sub(count)..]
    }

    /// Takes the cheapest entry, and gives it with its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(u64, Entry)> {
        if let Some(&Reverse(late)) = self.latecomers.peek()
            && self.sorted.last().is_none_or(|least| late < *least)
        {
            self.latecomers.pop();
            return Some((self.cost, late));
        }
        if self.sorted.is_empty() {
            (self.cost, self.sorted) = self.dearer.pop_first()?;
            self.sorted.sort_unstable_by(|one, other| other.cmp(one));
        }
        Some((self.cost, self.sorted.pop()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::grid::MAX_MAP_SIDE;

    #[test]
    fn entries_leave_in_the_order_of_a_binary_heap() {
        let (mut frontier, mut heap) = (Frontier::default(), BinaryHeap::new());
        let mut now = 0;
        for turn in 0..5000 {
            let number = |key, limit: u32| Dice::new(turn).with(key).below(limit as usize) as u32;
            if number(0, 5) < 3 {
                let at = Coord::new(number(1, MAX_MAP_SIDE), number(2, MAX_MAP_SIDE));
                let spot = (LayerIndex::new(number(3, 64) as usize), at);
                let (cost, hexes, drillings) =
                    (now + u64::from(number(4, 4)), number(5, 3), number(6, 65) as u8);
                frontier.push(cost, Entry::new(hexes, spot, drillings));
                heap.push(Reverse((cost, hexes, spot, drillings)));
            } else {
                let next = frontier
                    .pop()
                    .map(|(cost, entry)| (cost, entry.hexes(), entry.spot(), entry.drillings()));
                assert_eq!(next.map(Reverse), heap.pop());
                now = next.map_or(now, |next| next.0);
            }
        }
    }
}
