//! How the cases of a sweep are laid out: as curves along a number, or else as a table. The window and the report agree.

use super::axis::Change;
use super::cases::Sweep;
use crate::colour::Colour;
use crate::survey::scale_colour;

/// More curves than this cannot be told apart.
const MAX_CURVES: usize = 8;

/// One curve, or one row of the table.
pub(crate) struct Series {
    pub title: String,
    /// The number of the case in each of the layout's columns.
    pub cases: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Layout {
    /// The key of the axis that runs across.
    pub key: String,
    pub columns: Vec<String>,
    /// The place of each column along the chart. A table has none.
    pub positions: Option<Vec<f64>>,
    /// Whether the points are joined. Those of seeds are not, since one seed has nothing to do with the next.
    pub has_lines: bool,
    pub series: Vec<Series>,
}

impl Layout {
    /// The eight colours of curves, chosen so that colour-blind readers can tell them apart too.
    pub const COLOURS: [Colour; MAX_CURVES] = [
        Colour([0xe6, 0x9f, 0x00]),
        Colour([0x3d, 0xa0, 0xdc]),
        Colour([0x1f, 0xaf, 0x7f]),
        Colour([0xcc, 0x79, 0xa7]),
        Colour([0xe0, 0x60, 0x3a]),
        Colour([0x7d, 0x7f, 0xe8]),
        Colour([0xb0, 0xa8, 0x28]),
        Colour([0x90, 0x90, 0x90]),
    ];

    pub fn of(sweep: &Sweep) -> Self {
        let axes = sweep.axes();
        let count = sweep.case_count();
        let suits_curves = |index: &usize| {
            let values = &axes[*index].values;
            values.len() > 1 && values[0].position().is_some() && count / values.len() <= MAX_CURVES
        };
        let along_curves =
            (0..axes.len()).rev().filter(suits_curves).max_by_key(|index| axes[*index].values.len());
        // A lone axis of names reads better down the page than across it.
        let across = along_curves.or(axes.len().checked_sub(1).filter(|last| *last > 0));
        let values = across.map_or(&[][..], |index| &axes[index].values);
        let stride = across.map_or(1, |index| sweep.stride(index));
        let width = values.len().max(1);
        let series_from = |first: usize| {
            let others = sweep.changes(first).enumerate().filter(|(index, _)| Some(*index) != across);
            let titles = others.map(|(_, (key, value))| match value.position() {
                Some(_) => format!("{key} {value}"),
                None => value.title(),
            });
            Series {
                title: titles.collect::<Vec<_>>().join(", "),
                cases: (0..width).map(|column| first + column * stride).collect(),
            }
        };
        Self {
            key: across.map(|index| axes[index].key.clone()).unwrap_or_default(),
            columns: if values.is_empty() {
                vec![String::new()]
            } else {
                values.iter().map(Change::title).collect()
            },
            positions: along_curves.map(|_| values.iter().filter_map(Change::position).collect()),
            has_lines: !matches!(values.first(), Some(Change::World(_) | Change::Seed(_))),
            series: (0..count)
                .filter(|case| (case / stride).is_multiple_of(width))
                .map(series_from)
                .collect(),
        }
    }
}

/// Gives the colour of a cell whose figure is this `share` of the largest, and the colour of its text.
pub(crate) fn cell_colours(share: f64) -> [Colour; 2] {
    let share = if share.is_finite() { share } else { 0.0 };
    [scale_colour((255.0 * share) as u8), Colour([if share > 0.55 { 0x10 } else { 0xff }; 3])]
}
