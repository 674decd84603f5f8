//! How the rows of a custom plane are spelt in a file.
//!
//! An enum and a short range of numbers have a legend and one symbol for each hex. Any other plane has its values in
//! columns. The choice, the symbols and the width come from the file that was read, or else from the plane's
//! definition, and not from what is painted. So a change to one hex changes one row, and at most the legend too.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::id::Id;
use crate::map::{Code, CustomPlane, DeclaredPlane, Map, PlaneStyle, PlaneValue};

/// A plane with more different values than this is written in columns.
const MAX_SYMBOLS: usize = 2000;
/// The width of a column for numbers with a point, or with no declared range.
const USUAL_COLUMN: u8 = 5;

type Legend = Vec<(char, Option<PlaneValue>)>;

/// The symbols for values whose natural symbol is missing or taken.
pub(super) fn spare_symbols() -> impl Iterator<Item = char> {
    let ascii = ('1'..='9').chain('A'..='Z').chain('a'..='z');
    ascii.chain(('À'..=char::MAX).filter(|letter| letter.is_alphabetic()))
}

/// The symbol that says what a value is: a digit for itself, and the first letter for a word.
fn natural_symbol(value: Option<&PlaneValue>) -> Option<char> {
    match value {
        None => Some('-'),
        Some(PlaneValue::Word(word)) => {
            word.as_str().chars().next().filter(|letter| letter.is_alphanumeric())
        }
        Some(PlaneValue::Number(number)) => number.to_string().parse().ok(),
    }
}

/// Adds a symbol to `legend` for each of `values` that has none.
fn extend_legend(legend: &mut Legend, values: impl IntoIterator<Item = Option<PlaneValue>>) {
    let mut taken: BTreeSet<_> = legend.iter().map(|(symbol, _)| *symbol).collect();
    let mut placed: BTreeSet<_> = legend.iter().map(|(_, value)| value.clone()).collect();
    let mut spare = spare_symbols().filter(|symbol| !symbol.is_ascii_digit());
    for value in values.into_iter().filter(|value| placed.insert(value.clone())) {
        let natural = natural_symbol(value.as_ref()).into_iter();
        let mut candidates =
            natural.flat_map(|symbol| [symbol, symbol.to_ascii_uppercase()]).chain(&mut spare);
        legend.extend(candidates.find(|symbol| taken.insert(*symbol)).map(|symbol| (symbol, value)));
    }
}

fn column_width(declared: Option<DeclaredPlane<'_>>) -> u8 {
    let bounded = declared.filter(|plane| plane.is_whole() && plane.definition.max.is_some());
    let Some(plane) = bounded.filter(|plane| plane.definition.min.is_some()) else { return USUAL_COLUMN };
    let (least, greatest) = plane.range().into_inner();
    least.to_string().len().max(greatest.to_string().len()) as u8
}

/// The style in which a plane is written. A legend has exactly the values that are in use.
pub(crate) fn custom_plane_style(map: &Map, id: &Id, plane: &CustomPlane) -> PlaneStyle {
    let declared = DeclaredPlane::find(map.rules(), id);
    let listed = declared.and_then(DeclaredPlane::all_values);
    let mut legend = match plane.style.as_deref() {
        Some(PlaneStyle::Columns(width)) => return PlaneStyle::Columns(*width),
        Some(PlaneStyle::Legend(legend)) => legend.clone(),
        None if listed.is_some() => Legend::new(),
        None => return PlaneStyle::Columns(column_width(declared)),
    };
    let Some(counts) = plane.counts(MAX_SYMBOLS) else { return PlaneStyle::Columns(column_width(declared)) };
    let mut used: BTreeSet<_> = counts.into_keys().map(Some).collect();
    if plane.painted_count() < map.grid().area() {
        used.insert(None);
    }
    let mut symbols = BTreeSet::new();
    legend.retain(|(symbol, _)| symbols.insert(*symbol));
    // Every declared value is given a symbol, so that none depends on which others are in use.
    let declared_values = listed.into_iter().flatten().map(Some);
    extend_legend(&mut legend, [None].into_iter().chain(declared_values).chain(used.iter().cloned()));
    legend.retain(|(_, value)| used.remove(value));
    PlaneStyle::Legend(legend)
}

/// Turns the rows of one plane into text.
pub(super) enum RowWriter {
    Symbols(FxHashMap<Code, char>),
    Columns(usize),
}

impl RowWriter {
    pub fn new(style: &PlaneStyle, plane: &CustomPlane) -> Self {
        match style {
            PlaneStyle::Columns(width) => Self::Columns((*width).into()),
            PlaneStyle::Legend(legend) => {
                let coded = legend
                    .iter()
                    .filter_map(|(symbol, value)| Some((plane.code_of(value.as_ref())?, *symbol)));
                Self::Symbols(coded.collect())
            }
        }
    }

    pub fn text(&self, plane: &CustomPlane, row: u32) -> String {
        let codes = plane.row(row);
        let width = match self {
            Self::Symbols(symbols) => return codes.iter().filter_map(|code| symbols.get(code)).collect(),
            Self::Columns(width) => *width,
        };
        let mut text = String::new();
        for code in codes {
            // Writing to a string cannot fail.
            let _ = match plane.decode(code) {
                Some(value) => write!(text, "{value:>width$} "),
                None => write!(text, "{:>width$} ", PlaneValue::UNPAINTED),
            };
        }
        text.pop();
        text
    }
}
