//! An overlay of values that were worked out elsewhere, such as each column's chance of falling.

use rustc_hash::FxHashSet;

use super::overlay::{OverlaySource, scale_colour};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::map::{Difference, LayerIndex, Map};
use crate::text::{counted, percent};

const NO_CHANGE: Colour = Colour([0x8a, 0x88, 0x84]);
const DECREASE: Colour = Colour([0x1f, 0x5f, 0xd0]);
const INCREASE: Colour = Colour([0xff, 0xb0, 0x30]);

/// What a heatmap's values mean, which decides their colours and marks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HeatmapScale {
    /// A value is a chance from 0 to 1.
    Chance,
    /// A value is a change in a chance, of up to this much either way.
    Change(f64),
    /// A value is a number of columns, from 1 to this many.
    Columns(f64),
    /// A value is a number of turns, up to this many.
    Turns(u32),
    /// A value is the index of a way in which two maps differ, as [`Heatmap::of_difference`] gives it.
    Difference,
}

/// How one kind of difference between two maps is shown.
struct DifferenceStyle {
    colour: Colour,
    mark: &'static str,
    name: &'static str,
}

const DIFFERENCE_STYLES: [DifferenceStyle; 4] = [
    DifferenceStyle { colour: Colour([0x4c, 0xd0, 0x80]), mark: "+", name: "hollowed" },
    DifferenceStyle { colour: Colour([0xe0, 0x48, 0x40]), mark: "−", name: "no longer hollow" },
    DifferenceStyle { colour: Colour([0xfa, 0xd8, 0x40]), mark: "~", name: "otherwise changed" },
    DifferenceStyle { colour: Colour([0x58, 0xa8, 0xf8]), mark: "o", name: "an object changed" },
];

// These values are indices into `DIFFERENCE_STYLES`.
const HOLLOWED: f64 = 0.0;
const NO_LONGER_HOLLOW: f64 = 1.0;
const OTHERWISE_CHANGED: f64 = 2.0;
const OBJECT_CHANGED: f64 = 3.0;

/// Gives the value of a hex on a layer, or `None` where the heatmap shows nothing.
type ValueAt = dyn Fn(LayerIndex, Coord) -> Option<f64> + Send + Sync;

pub(crate) struct Heatmap {
    title: String,
    scale: HeatmapScale,
    value_at: Box<ValueAt>,
}

impl HeatmapScale {
    fn colour(self, value: f64) -> Colour {
        let warmth = match self {
            Self::Difference => return DIFFERENCE_STYLES[value as usize].colour,
            // The square root spreads small chances over more of the scale, so that they can be told apart.
            Self::Chance => value.sqrt(),
            Self::Columns(max) => (value - 1.0) / (max - 1.0).max(1.0),
            Self::Turns(max) => 1.0 - value / f64::from(max.max(1)),
            Self::Change(max) => {
                let strength = (value.abs() / max).sqrt().min(1.0);
                let extreme = if value < 0.0 { DECREASE } else { INCREASE };
                return NO_CHANGE.towards(extreme, (100.0 * strength) as i32);
            }
        };
        scale_colour((255.0 * warmth) as u8)
    }

    fn mark(self, value: f64) -> String {
        match self {
            Self::Difference => DIFFERENCE_STYLES[value as usize].mark.into(),
            Self::Chance if value < 0.01 => "<1".into(),
            Self::Chance => format!("{:.0}", 100.0 * value),
            Self::Change(_) => format!("{:+.0}", 100.0 * value),
            Self::Columns(_) if value < 9.95 => format!("{value:.1}"),
            Self::Columns(_) | Self::Turns(_) => format!("{value:.0}"),
        }
    }

    /// Gives the values that the legend lists, each with its label.
    fn legend_stops(self) -> Vec<(f64, String)> {
        let mut stops: Vec<_> = match self {
            Self::Difference => (0_u8..)
                .zip(DIFFERENCE_STYLES)
                .map(|(index, style)| (index.into(), format!("{} {}", style.mark, style.name)))
                .collect(),
            Self::Chance => [1.0, 0.5, 0.25, 0.1, 0.01].map(|chance| (chance, percent(chance))).into(),
            Self::Change(max) => {
                [max, 0.0, -max].map(|change| (change, self.mark(change) + " points")).into()
            }
            Self::Columns(max) => [max, (max + 1.0) / 2.0, 1.0].map(|count| (count, self.mark(count))).into(),
            Self::Turns(max) => {
                [0, max / 2, max].map(|turns| (turns.into(), counted(turns as usize, "turn", "turns"))).into()
            }
        };
        stops.dedup();
        stops
    }
}

impl Heatmap {
    pub fn new(
        title: String,
        scale: HeatmapScale,
        value_at: impl Fn(LayerIndex, Coord) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self { title, scale, value_at: Box::new(value_at) }
    }

    /// Shows where two maps differ. The heatmap takes the layer indices of `map`.
    pub fn of_difference(title: String, difference: Difference, map: &Map) -> Self {
        let layers: Vec<_> = map.layers().iter().map(|layer| layer.id().clone()).collect();
        let changed_objects: FxHashSet<_> =
            difference.field_and_object_changes().iter().filter_map(|change| change.place.clone()).collect();
        Self::new(title, HeatmapScale::Difference, move |layer, at| {
            let layer = layers.get(layer.get())?;
            match difference.at(layer, at).map(|hexes| hexes.map(|hex| hex.hollow)) {
                Some([false, true]) => Some(HOLLOWED),
                Some([true, false]) => Some(NO_LONGER_HOLLOW),
                Some(_) => Some(OTHERWISE_CHANGED),
                None if changed_objects.is_empty() => None,
                None => changed_objects.contains(&(layer.clone(), at)).then_some(OBJECT_CHANGED),
            }
        })
    }
}

/// A heatmap is drawn one layer at a time.
impl OverlaySource for (&Heatmap, LayerIndex) {
    fn colour(&self, at: Coord) -> Option<Colour> {
        let (heatmap, layer) = *self;
        (heatmap.value_at)(layer, at).map(|value| heatmap.scale.colour(value))
    }

    fn mark(&self, at: Coord) -> Option<String> {
        let (heatmap, layer) = *self;
        (heatmap.value_at)(layer, at).map(|value| heatmap.scale.mark(value))
    }

    fn legend(&self) -> Vec<(Option<Colour>, String)> {
        let (heatmap, _) = *self;
        let mut legend = vec![(None, heatmap.title.clone())];
        for (value, label) in heatmap.scale.legend_stops() {
            legend.push((Some(heatmap.scale.colour(value)), label));
        }
        legend
    }
}
