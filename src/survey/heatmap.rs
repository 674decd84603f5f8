//! A figure for each hex that was worked out elsewhere, such as its chance of falling, as colours and marks.

use rustc_hash::FxHashSet;

use super::overlay::{OverlaySource, scale_colour};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::map::{Difference, LayerIndex, Map};
use crate::text::{counted, percent};

const NO_CHANGE: Colour = Colour([0x8a, 0x88, 0x84]);
const LESS: Colour = Colour([0x1f, 0x5f, 0xd0]);
const MORE: Colour = Colour([0xff, 0xb0, 0x30]);

#[derive(Clone, Copy, Debug)]
pub(crate) enum HeatmapScale {
    Chance,
    /// In a chance, up to so much either way.
    Change(f64),
    /// Up to so many.
    Columns(f64),
    Turns(u32),
    /// A place in [`CHANGES`].
    Difference,
}

const CHANGES: [(Colour, &str, &str); 4] = [
    (Colour([0x4c, 0xd0, 0x80]), "+", "hollowed"),
    (Colour([0xe0, 0x48, 0x40]), "−", "no longer hollow"),
    (Colour([0xfa, 0xd8, 0x40]), "~", "otherwise changed"),
    (Colour([0x58, 0xa8, 0xf8]), "o", "an object changed"),
];

/// For a layer and a hex.
type Figure = dyn Fn(LayerIndex, Coord) -> Option<f64> + Send + Sync;

pub(crate) struct Heatmap {
    title: String,
    scale: HeatmapScale,
    figure: Box<Figure>,
}

impl HeatmapScale {
    fn colour(self, value: f64) -> Colour {
        let warmth = match self {
            Self::Difference => return CHANGES[value as usize].0,
            // The root keeps small chances apart.
            Self::Chance => value.sqrt(),
            Self::Columns(most) => (value - 1.0) / (most - 1.0).max(1.0),
            Self::Turns(most) => 1.0 - value / f64::from(most.max(1)),
            Self::Change(most) => {
                let strength = (value.abs() / most).sqrt().min(1.0);
                return NO_CHANGE.towards(if value < 0.0 { LESS } else { MORE }, (100.0 * strength) as i32);
            }
        };
        scale_colour((255.0 * warmth) as u8)
    }

    fn mark(self, value: f64) -> String {
        match self {
            Self::Difference => CHANGES[value as usize].1.into(),
            Self::Chance if value < 0.01 => "<1".into(),
            Self::Chance => format!("{:.0}", 100.0 * value),
            Self::Change(_) => format!("{:+.0}", 100.0 * value),
            Self::Columns(_) if value < 9.95 => format!("{value:.1}"),
            Self::Columns(_) | Self::Turns(_) => format!("{value:.0}"),
        }
    }

    fn stops(self) -> Vec<(f64, String)> {
        let mut stops: Vec<_> = match self {
            Self::Difference => (0_u8..)
                .zip(CHANGES)
                .map(|(it, (_, mark, name))| (it.into(), format!("{mark} {name}")))
                .collect(),
            Self::Chance => [1.0, 0.5, 0.25, 0.1, 0.01].map(|it| (it, percent(it))).into(),
            Self::Change(most) => [most, 0.0, -most].map(|it| (it, self.mark(it) + " points")).into(),
            Self::Columns(most) => [most, (most + 1.0) / 2.0, 1.0].map(|it| (it, self.mark(it))).into(),
            Self::Turns(most) => {
                [0, most / 2, most].map(|it| (it.into(), counted(it as usize, "turn", "turns"))).into()
            }
        };
        stops.dedup();
        stops
    }
}

impl Heatmap {
    /// For the layers of `map`.
    pub fn of_difference(title: String, difference: Difference, map: &Map) -> Self {
        let layers: Vec<_> = map.layers().iter().map(|layer| layer.id().clone()).collect();
        let objects: FxHashSet<_> =
            difference.field_and_object_changes().iter().filter_map(|change| change.place.clone()).collect();
        Self::new(title, HeatmapScale::Difference, move |layer, at| {
            let layer = layers.get(layer.get())?;
            match difference.at(layer, at).map(|hexes| hexes.map(|hex| hex.hollow)) {
                Some([false, true]) => Some(0.0),
                Some([true, false]) => Some(1.0),
                Some(_) => Some(2.0),
                None => (!objects.is_empty() && objects.contains(&(layer.clone(), at))).then_some(3.0),
            }
        })
    }

    pub fn new(
        title: String,
        scale: HeatmapScale,
        figure: impl Fn(LayerIndex, Coord) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self { title, scale, figure: Box::new(figure) }
    }
}

/// On one layer.
impl OverlaySource for (&Heatmap, LayerIndex) {
    fn colour(&self, at: Coord) -> Option<Colour> {
        (self.0.figure)(self.1, at).map(|value| self.0.scale.colour(value))
    }

    fn mark(&self, at: Coord) -> Option<String> {
        (self.0.figure)(self.1, at).map(|value| self.0.scale.mark(value))
    }

    fn legend(&self) -> Vec<(Option<Colour>, String)> {
        let stops =
            self.0.scale.stops().into_iter().map(|(value, text)| (Some(self.0.scale.colour(value)), text));
        [(None, self.0.title.clone())].into_iter().chain(stops).collect()
    }
}
