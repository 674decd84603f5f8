//! Reading the planes that mods add to a layer.
//!
//! Any number and any word is kept, whatever the ruleset says of the plane. `survey` reports the values that do not
//! fit.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::limits;
use super::map_records::{CustomPlaneRecord, LegendValue};
use super::plane_error::PlaneError;
use crate::grid::{CHUNK_SIDE, Coord, Grid};
use crate::map::{Code, CustomPlane, PlaneStyle, PlaneValue};
use crate::text::Key::{self, Field, Item};

/// An error, with the path to its place within the plane's record.
type Located = (Vec<Key<'static>>, PlaneError);

/// Returns the code of each symbol, and gives `plane` the legend as its style.
fn read_legend(
    entries: &[(String, LegendValue)],
    plane: &mut CustomPlane,
) -> Result<FxHashMap<char, Code>, PlaneError> {
    let mut codes = FxHashMap::default();
    let mut legend = Vec::new();
    for (key, value) in entries {
        let symbol = key.parse::<char>().map_err(|_| PlaneError::KeyNotOneCharacter(key.clone()))?;
        let value = match value {
            LegendValue::Number(number) => PlaneValue::number(*number).map(Some),
            LegendValue::Word(text) => PlaneValue::parse(text),
        };
        let value = value.map_err(|cause| PlaneError::UnreadableEntry { symbol, cause })?;
        if codes.insert(symbol, plane.encode(value.as_ref())).is_some() {
            return Err(PlaneError::RepeatedKey(key.clone()));
        }
        legend.push((symbol, value));
    }
    plane.style = Some(Arc::new(PlaneStyle::Legend(legend)));
    Ok(codes)
}

fn read_symbols(text: &str, row: usize, legend: &FxHashMap<char, Code>) -> Result<Vec<Code>, PlaneError> {
    let code = |(column, symbol)| {
        legend.get(&symbol).copied().ok_or(PlaneError::UnknownSymbol { symbol, column, row })
    };
    text.chars().enumerate().map(code).collect()
}

fn read_values(text: &str, row: usize, plane: &mut CustomPlane) -> Result<Vec<Code>, PlaneError> {
    let mut codes = Vec::new();
    for (column, word) in text.split_whitespace().enumerate() {
        let value =
            PlaneValue::parse(word).map_err(|cause| PlaneError::UnreadableHex { column, row, cause })?;
        codes.push(plane.encode(value.as_ref()));
        if plane.words().len() > limits::PLANE_WORDS.max {
            return Err(PlaneError::OverLimit(limits::PLANE_WORDS.error()));
        }
    }
    Ok(codes)
}

/// The width of a row's narrowest column, which is a value with all but one of the spaces before it.
fn narrowest_column(text: &str) -> usize {
    let mut narrowest = usize::MAX;
    let mut padding = 0;
    for piece in text.split(' ') {
        if piece.is_empty() {
            padding += 1;
        } else {
            narrowest = narrowest.min(std::mem::take(&mut padding) + piece.chars().count());
        }
    }
    narrowest
}

pub(super) fn read_custom_plane(
    record: &CustomPlaneRecord<'_>,
    grid: Grid,
    plane: &mut CustomPlane,
) -> Result<(), Located> {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    if record.rows.len() != height {
        return Err((vec![Field("rows")], PlaneError::WrongRowCount { rows: record.rows.len(), height }));
    }
    let legend = read_legend(&record.legend, plane).map_err(|error| (vec![Field("legend")], error))?;
    let mut column_width = usize::from(u8::MAX);
    for (row, text) in record.rows.iter().map(|row| &*row.0).enumerate() {
        let in_row = |error| (vec![Field("rows"), Item(row)], error);
        let length = if legend.is_empty() { text.split_whitespace().count() } else { text.chars().count() };
        if length != width {
            return Err(in_row(PlaneError::WrongRowLength { row, length, width }));
        }
        let codes = if legend.is_empty() {
            column_width = column_width.min(narrowest_column(text));
            read_values(text, row, plane)
        } else {
            read_symbols(text, row, &legend)
        };
        if (row as u32).is_multiple_of(CHUNK_SIDE) {
            plane.pack();
        }
        plane.set_run(Coord::new(0, row as u32), &codes.map_err(in_row)?);
    }
    if legend.is_empty() {
        plane.style = Some(Arc::new(PlaneStyle::Columns(column_width as u8)));
    }
    Ok(())
}
