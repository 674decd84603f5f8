//! Overlays, which show a value for each hex as a colour and a mark, with a legend.
//!
//! The mark says the same as the colour, so that nothing differs by colour alone.

use std::borrow::Cow;

use super::hex_value::OPEN_GROUND_DEFENCE;
use super::{HexValue, NetworkNumbers};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::map::{HexKind, LayerIndex, Map, Plane};
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub(crate) enum Overlay {
    Networks,
    Ownership,
    Origin,
    Yields,
    MoveCost,
    Defence,
    HollowFloors,
    // The values of `Risk` and `Changes` are worked out elsewhere, and shown as a `Heatmap`.
    Risk,
    #[value(skip)]
    Changes,
}

/// The source of what an overlay shows on each hex.
pub(crate) trait OverlaySource {
    fn colour(&self, at: Coord) -> Option<Colour>;
    fn mark(&self, at: Coord) -> Option<String>;
    fn legend(&self) -> Vec<(Option<Colour>, String)>;
}

/// The scale runs from dark and cold to bright and warm, so that it reads in grey too.
const SCALE: [Colour; 5] = [
    Colour([0x3c, 0x14, 0x66]),
    Colour([0x36, 0x56, 0x96]),
    Colour([0x1f, 0x96, 0x8e]),
    Colour([0x6c, 0xcc, 0x5c]),
    Colour([0xfa, 0xe6, 0x30]),
];
const BLOCKED: Colour = Colour([0x10, 0x10, 0x12]);
const NATURAL: Colour = SCALE[2];
const EXCAVATED: Colour = SCALE[4];
const CATEGORY_COLOURS: [u32; 8] =
    [0x56b4e9, 0xe69f00, 0x2fbf8f, 0xf0e442, 0xcc79a7, 0x5d6fe0, 0xe0603a, 0xd8d8d8];

/// Blends a colour from the scale, which runs from 0 at its cold end to 255 at its warm end.
pub(crate) fn scale_colour(value: u8) -> Colour {
    let band = usize::from(value / 64);
    SCALE[band].towards(SCALE[band + 1], i32::from(value % 64) * 100 / 63)
}

/// What an overlay shows on one hex.
#[derive(Clone)]
struct Reading {
    colour: Colour,
    mark: String,
}

impl Reading {
    fn new(colour: Colour, mark: impl Into<String>) -> Self {
        Self { colour, mark: mark.into() }
    }
}

impl Overlay {
    /// Gives the least value of each band of colour. An overlay that measures nothing has no bands.
    fn bands(self) -> &'static [f64] {
        match self {
            Self::Yields => &[0.0, 2.0, 3.0, 4.0, 6.0],
            Self::MoveCost => &[0.0, 0.5, 1.0, 2.0, 3.0],
            Self::Defence => &[0.0, 25.0, 50.0, 100.0, 200.0],
            Self::HollowFloors => &[1.0, 2.0, 3.0],
            Self::Networks | Self::Ownership | Self::Origin | Self::Risk | Self::Changes => &[],
        }
    }

    fn reading_of_number(self, value: f64) -> Reading {
        let bands = self.bands();
        let band = bands.iter().rposition(|least| value >= *least).unwrap_or_default();
        let mark = if self == Self::Defence {
            format!("+{value}%")
        } else {
            ((value * 100.0).round() / 100.0).to_string()
        };
        // The highest band has the warmest colour, however few bands there are.
        let bands_above = bands.len() - 1 - band;
        let colours_per_band = SCALE.len() / bands.len();
        Reading::new(SCALE[SCALE.len() - 1 - bands_above * colours_per_band], mark)
    }

    fn reading_of_kind(self, hex: &HexKind, map: &Map) -> Option<Reading> {
        match self {
            Self::Ownership => {
                let owner = Some(&hex.owner).filter(|owner| !owner.is_none())?;
                let index = map.metadata().players.iter().position(|player| player.id == *owner);
                let mark = index.map_or("?".into(), |index| (index + 1).to_string());
                Some(Reading::new(map.owner_colour(owner), mark))
            }
            Self::Origin if hex.content[Plane::Origin].is_none() => {
                hex.undermined.then(|| Reading::new(NATURAL, "N"))
            }
            Self::Origin => Some(Reading::new(EXCAVATED, "E")),
            Self::Yields | Self::MoveCost | Self::Defence => {
                let is_bare_rock = !hex.hollow && hex.state.is_some() && hex.terrain.is_none();
                if is_bare_rock { None } else { self.reading_of_value(HexValue::of(hex, map.rules())) }
            }
            Self::Networks | Self::HollowFloors | Self::Risk | Self::Changes => None,
        }
    }

    fn shows_hex_value(self) -> bool {
        matches!(self, Self::Yields | Self::MoveCost | Self::Defence)
    }

    fn reading_of_value(self, value: HexValue) -> Option<Reading> {
        match self {
            Self::Yields => Some(self.reading_of_number(value.yields.total())),
            Self::MoveCost => match value.move_cost {
                Some(cost) => Some(self.reading_of_number(cost)),
                None => Some(Reading::new(BLOCKED, "×")),
            },
            Self::Defence => {
                let bonus = f64::from(value.defence_percent) - f64::from(OPEN_GROUND_DEFENCE);
                value.move_cost.is_some().then(|| self.reading_of_number(bonus))
            }
            Self::Networks
            | Self::Ownership
            | Self::Origin
            | Self::HollowFloors
            | Self::Risk
            | Self::Changes => None,
        }
    }
}

/// An overlay on one layer of one map.
pub(crate) struct LayerOverlay<'a> {
    overlay: Overlay,
    map: &'a Map,
    layer: LayerIndex,
    /// The networks take a while to find, and so may be missing or a little out of date.
    networks: Option<&'a NetworkNumbers>,
    /// The readings are indexed by cell or, for [`Overlay::HollowFloors`], by the number of hollow floors.
    readings: Vec<Option<Reading>>,
}

impl<'a> LayerOverlay<'a> {
    pub fn new(
        overlay: Overlay,
        map: &'a Map,
        layer: LayerIndex,
        networks: Option<&'a NetworkNumbers>,
    ) -> Self {
        let readings = if overlay == Overlay::HollowFloors {
            let reading = |floors: usize| (floors > 0).then(|| overlay.reading_of_number(floors as f64));
            (0..=map.floors().count()).map(reading).collect()
        } else {
            map.kinds().iter().map(|kind| overlay.reading_of_kind(kind, map)).collect()
        };
        Self { overlay, map, layer, networks, readings }
    }

    fn network_number(&self, at: Coord) -> Option<u32> {
        let number = self.networks?.at(at)?;
        (self.overlay == Overlay::Networks && self.map.hex(self.layer, at).hollow).then_some(number)
    }

    fn reading(&self, at: Coord) -> Option<Cow<'_, Reading>> {
        let map = self.map;
        if self.overlay.shows_hex_value()
            && let Some(value) = HexValue::where_unlike_its_kind(map, self.layer, at)
        {
            return self.overlay.reading_of_value(value).map(Cow::Owned);
        }
        let index = if self.overlay == Overlay::HollowFloors {
            map.floors().filter(|floor| map.hex(*floor, at).hollow).count()
        } else {
            map.layer(self.layer).cell(at).index()
        };
        self.readings[index].as_ref().map(Cow::Borrowed)
    }
}

fn network_colour(number: u32) -> Colour {
    category_colour((number as usize - 1) % CATEGORY_COLOURS.len())
}

/// The colour of the thing at `position` in a list of things that have no order. The colours repeat, and are darker
/// each time.
pub(super) fn category_colour(position: usize) -> Colour {
    let [_, red, green, blue] = CATEGORY_COLOURS[position % CATEGORY_COLOURS.len()].to_be_bytes();
    Colour([red, green, blue]).towards(BLOCKED, (position / CATEGORY_COLOURS.len() % 3 * 30) as i32)
}

impl OverlaySource for LayerOverlay<'_> {
    fn colour(&self, at: Coord) -> Option<Colour> {
        match self.reading(at) {
            Some(reading) => Some(reading.colour),
            None => self.network_number(at).map(network_colour),
        }
    }

    fn mark(&self, at: Coord) -> Option<String> {
        match self.reading(at) {
            Some(reading) => Some(reading.into_owned().mark),
            None => self.network_number(at).map(|number| number.to_string()),
        }
    }

    fn legend(&self) -> Vec<(Option<Colour>, String)> {
        let players = &self.map.metadata().players;
        let note = |text: String| vec![(None, text)];
        let bands = self.overlay.bands().iter().map(|least| self.overlay.reading_of_number(*least));
        match self.overlay {
            Overlay::Networks => match self.networks {
                Some(networks) => {
                    note(counted(networks.count as usize, "network", "networks") + " on this layer")
                }
                None => note("Counting…".into()),
            },
            Overlay::Ownership if players.is_empty() => note("The map has no players".into()),
            Overlay::Ownership => (1..)
                .zip(players)
                .map(|(number, player)| {
                    (Some(self.map.owner_colour(&player.id)), format!("{number} {}", player.title()))
                })
                .collect(),
            Overlay::Origin => {
                vec![(Some(NATURAL), "N natural".into()), (Some(EXCAVATED), "E excavated".into())]
            }
            Overlay::HollowFloors => bands.map(|band| (Some(band.colour), band.mark)).collect(),
            Overlay::Changes => note("Choose a file to compare with".into()),
            Overlay::Risk => note("Working…".into()),
            Overlay::Yields | Overlay::MoveCost | Overlay::Defence => {
                let mut legend: Vec<_> =
                    bands.map(|band| (Some(band.colour), format!("from {}", band.mark))).collect();
                if self.overlay == Overlay::MoveCost {
                    legend.push((Some(BLOCKED), "× blocked".into()));
                }
                legend
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::map::{Paint, Player};
    use crate::rules::Rules;

    #[test]
    fn every_overlay_reads_a_mushroom_forest_on_every_layer_below_ground() {
        use Overlay::{Defence, HollowFloors, MoveCost, Networks, Origin, Ownership, Yields};
        let rules = Rules::built_in();
        let mut map = Map::with_layers(Grid::default(), &rules, rules.layers.iter().map(|layer| &layer.id));
        map.metadata_mut().players.push(Player { id: "a".into(), ..Player::default() });
        let at = Coord::new(4, 4);
        let underground = map.layers_under(map.surface());
        for layer in underground.clone() {
            map.paint(layer, [Coord::default(), at], &Paint::put(Plane::Terrain, "mushroom_forest"));
            map.paint(layer, [Coord::default(), at], &Paint::put(Plane::Owner, "a"));
        }
        for layer in underground {
            let networks = NetworkNumbers::of(&map, layer);
            let overlays = [Networks, Ownership, Origin, Yields, MoveCost, Defence, HollowFloors]
                .map(|overlay| LayerOverlay::new(overlay, &map, layer, Some(&networks)));
            let marks = overlays.each_ref().map(|overlay| overlay.mark(at).unwrap());
            assert_eq!(marks, ["2", "1", "N", "2", "2", "+25%", "3"]);
            for overlay in &overlays {
                assert!(overlay.colour(at).is_some() && overlay.colour(Coord::new(9, 9)).is_none());
            }
        }
    }
}
