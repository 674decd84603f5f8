//! Reading the rows of a layer's built-in planes, in bands that need no map and so can be read in parallel.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::limits;
use super::map_records::PlaneRecord;
use super::plane_error::PlaneError;
use crate::id::Id;
use crate::map::{Content, Legend, Plane};

/// Stands for a symbol that is not in the legend.
const NO_ENTRY: u16 = u16::MAX;

pub(super) struct PlaneReader<'a> {
    pub plane: Plane,
    pub legend: Legend,
    record: &'a PlaneRecord<'a>,
    /// The legend entry of each ASCII symbol, by its byte. The upper half is empty, so that any byte can be looked
    /// up.
    ascii: [u16; 256],
    by_symbol: FxHashMap<char, u16>,
}

impl<'a> PlaneReader<'a> {
    pub fn new(plane: Plane, record: &'a PlaneRecord<'a>) -> Result<Self, PlaneError> {
        let mut reader = Self {
            plane,
            record,
            legend: Legend::new(),
            ascii: [NO_ENTRY; _],
            by_symbol: FxHashMap::default(),
        };
        for (key, value) in &record.legend {
            let symbol = key.parse::<char>().map_err(|_| PlaneError::KeyNotOneCharacter(key.clone()))?;
            let entry = u16::try_from(reader.legend.len())
                .map_err(|_| PlaneError::OverLimit(limits::LEGEND.error()))?;
            if reader.by_symbol.insert(symbol, entry).is_some() {
                return Err(PlaneError::RepeatedKey(key.clone()));
            }
            if symbol.is_ascii() {
                reader.ascii[symbol as usize] = entry;
            }
            reader
                .legend
                .push((symbol, if plane.is_set() { Id::set(value.members()) } else { value.clone() }));
        }
        Ok(reader)
    }

    /// Finds the legend entry of each hex of a row. `entries` is as long as the map is wide.
    fn read_row(&self, row: usize, entries: &mut [u16]) -> Result<(), PlaneError> {
        let text = &self.record.rows[row].0;
        let width = entries.len();
        // Most rows are valid and all ASCII, and need only these two loops, which have no branch.
        if text.len() == width {
            for (entry, symbol) in entries.iter_mut().zip(text.as_bytes()) {
                *entry = self.ascii[usize::from(*symbol)];
            }
            if !entries.contains(&NO_ENTRY) {
                return Ok(());
            }
        }
        let length = text.chars().count();
        if length != width {
            return Err(PlaneError::WrongRowLength { row, length, width });
        }
        for (column, (symbol, entry)) in text.chars().zip(entries).enumerate() {
            *entry = *self.by_symbol.get(&symbol).ok_or(PlaneError::UnknownSymbol { symbol, column, row })?;
        }
        Ok(())
    }
}

/// The legend entry of each plane for one hex, in 16 bits each. The first plane's entry is in the highest bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Combination(u128);

impl Combination {
    pub fn content(self, readers: &[PlaneReader<'_>]) -> Content {
        let mut content = Content::default();
        for (place, reader) in readers.iter().rev().enumerate() {
            let entry = (self.0 >> (16 * place)) as u16;
            content[reader.plane] = reader.legend[usize::from(entry)].1.clone();
        }
        content
    }
}

/// A row that cannot be read.
pub(super) struct RowError {
    pub plane: Plane,
    pub row: usize,
    pub cause: PlaneError,
}

/// Some whole rows of a layer.
pub(super) struct Band {
    /// The different combinations, in the order in which they first occur.
    pub combinations: Vec<Combination>,
    /// For each hex in reading order, its index in `combinations`.
    pub hexes: Vec<u32>,
}

impl Band {
    pub fn read(readers: &[PlaneReader<'_>], rows: Range<usize>, width: usize) -> Result<Self, RowError> {
        let mut band = Self { combinations: Vec::new(), hexes: Vec::with_capacity(rows.len() * width) };
        let mut known = FxHashMap::default();
        let mut planes = vec![vec![0; width]; readers.len()];
        let mut runs = Runs::new(width);
        let mut run_indices = Vec::new();
        for row in rows {
            for (reader, entries) in readers.iter().zip(&mut planes) {
                reader.read_row(row, entries).map_err(|cause| RowError {
                    plane: reader.plane,
                    row,
                    cause,
                })?;
            }
            // Rock and sea come in long runs of equal hexes, so a combination is looked up only once for each run.
            runs.find(&planes);
            run_indices.clear();
            for start in runs.starts() {
                let entries = planes.iter().map(|entries| u128::from(entries[*start]));
                let combination = Combination(entries.fold(0, |all, entry| all << 16 | entry));
                run_indices.push(*known.entry(combination).or_insert_with(|| {
                    band.combinations.push(combination);
                    band.combinations.len() as u32 - 1
                }));
            }
            band.hexes.extend(runs.run_of_hex.iter().map(|run| run_indices[usize::from(*run)]));
        }
        Ok(band)
    }
}

/// The runs of hexes in one row that are alike in every plane. Finding them takes no branch, since runs end at random.
struct Runs {
    /// For each hex, the index of its run.
    run_of_hex: Vec<u16>,
    /// The first column of each run, and then room to spare.
    starts: Vec<usize>,
    count: usize,
}

impl Runs {
    fn new(width: usize) -> Self {
        Self { run_of_hex: vec![0; width], starts: vec![0; width], count: 0 }
    }

    fn find(&mut self, planes: &[Vec<u16>]) {
        // At first each hex but the first holds the bits in which it differs from the hex before it.
        let later_hexes = &mut self.run_of_hex[1..];
        later_hexes.fill(0);
        for entries in planes {
            for ((bits, before), entry) in later_hexes.iter_mut().zip(entries).zip(&entries[1..]) {
                *bits |= before ^ entry;
            }
        }
        let mut count = 1;
        for (column, hex) in (1..).zip(later_hexes) {
            self.starts[count] = column;
            count += usize::from(*hex != 0);
            *hex = (count - 1) as u16;
        }
        self.count = count;
    }

    fn starts(&self) -> &[usize] {
        &self.starts[..self.count]
    }
}
