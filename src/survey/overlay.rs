//! A value for each hex, as a colour and a mark, with its legend.

use std::borrow::Cow;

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
    // The figures of these two come from elsewhere, as a `Heatmap`.
    Risk,
    #[value(skip)]
    Changes,
}

/// What an overlay tells of each hex.
pub(crate) trait OverlaySource {
    fn colour(&self, at: Coord) -> Option<Colour>;
    fn mark(&self, at: Coord) -> Option<String>;
    fn legend(&self) -> Vec<(Option<Colour>, String)>;
}

/// From dark and cold to bright and warm, so that it reads in grey too.
const SCALE: [Colour; 5] = [
    Colour([0x3c, 0x14, 0x66]),
    Colour([0x36, 0x56, 0x96]),
    Colour([0x1f, 0x96, 0x8e]),
    Colour([0x6c, 0xcc, 0x5c]),
    Colour([0xfa, 0xe6, 0x30]),
];
const BLOCKED: Colour = Colour([0x10, 0x10, 0x12]);
const DISTINCT: [u32; 8] = [0x56b4e9, 0xe69f00, 0x2fbf8f, 0xf0e442, 0xcc79a7, 0x5d6fe0, 0xe0603a, 0xd8d8d8];

/// A colour between those of the scale, from 0 at its cold end to 255.
pub(crate) fn scale_colour(value: u8) -> Colour {
    let step = usize::from(value / 64);
    SCALE[step].towards(SCALE[step + 1], i32::from(value % 64) * 100 / 63)
}

/// What a hex shows: a colour, and a mark that says the same without it.
type Reading = (Colour, String);

impl Overlay {
    /// The least value of each step of [`SCALE`], for an overlay that measures.
    fn steps(self) -> &'static [f64] {
        match self {
            Self::Yields => &[0.0, 2.0, 3.0, 4.0, 6.0],
            Self::MoveCost => &[0.0, 0.5, 1.0, 2.0, 3.0],
            Self::Defence => &[0.0, 25.0, 50.0, 100.0, 200.0],
            Self::HollowFloors => &[1.0, 2.0, 3.0],
            Self::Networks | Self::Ownership | Self::Origin | Self::Risk | Self::Changes => &[],
        }
    }

    fn measured(self, value: f64) -> Reading {
        let step = self.steps().iter().rposition(|least| value >= *least).unwrap_or_default();
        let mark = if self == Self::Defence {
            format!("+{value}%")
        } else {
            ((value * 100.0).round() / 100.0).to_string()
        };
        (SCALE[SCALE.len() - 1 - (self.steps().len() - 1 - step) * (SCALE.len() / self.steps().len())], mark)
    }

    fn of_kind(self, hex: &HexKind, map: &Map) -> Option<Reading> {
        match self {
            Self::Ownership => {
                let owner = Some(&hex.owner).filter(|owner| !owner.is_none())?;
                let number = map.metadata().players.iter().position(|player| player.id == *owner);
                Some((map.owner_colour(owner), number.map_or("?".into(), |number| (number + 1).to_string())))
            }
            Self::Origin if hex.content[Plane::Origin].is_none() => {
                hex.undermined.then(|| (SCALE[2], "N".into()))
            }
            Self::Origin => Some((SCALE[4], "E".into())),
            _ if self.shows_worth() && (hex.hollow || hex.state.is_none() || hex.terrain.is_some()) => {
                self.of_worth(HexValue::of(hex, map.rules()))
            }
            _ => None,
        }
    }

    fn shows_worth(self) -> bool {
        matches!(self, Self::Yields | Self::MoveCost | Self::Defence)
    }

    fn of_worth(self, worth: HexValue) -> Option<Reading> {
        match (self, worth.move_cost) {
            (Self::Yields, _) => Some(self.measured(worth.yields.total())),
            (Self::MoveCost, Some(cost)) => Some(self.measured(cost)),
            (Self::MoveCost, None) => Some((BLOCKED, "×".into())),
            (Self::Defence, Some(_)) => Some(self.measured(f64::from(worth.defence_percent) - 100.0)),
            _ => None,
        }
    }
}

/// An overlay on one layer of one map.
pub(crate) struct LayerOverlay<'a> {
    overlay: Overlay,
    map: &'a Map,
    layer: LayerIndex,
    /// They take a while to find, and so may be missing or a little old.
    networks: Option<&'a NetworkNumbers>,
    /// By cell, or by the number of hollow floors.
    table: Vec<Option<Reading>>,
}

impl<'a> LayerOverlay<'a> {
    pub fn new(
        overlay: Overlay,
        map: &'a Map,
        layer: LayerIndex,
        networks: Option<&'a NetworkNumbers>,
    ) -> Self {
        let table = match overlay {
            Overlay::HollowFloors => {
                (0..=map.floors().count()).map(|it| (it > 0).then(|| overlay.measured(it as f64))).collect()
            }
            _ => map.kinds().iter().map(|kind| overlay.of_kind(kind, map)).collect(),
        };
        Self { overlay, map, layer, networks, table }
    }

    fn network(&self, at: Coord) -> Option<u32> {
        self.networks?
            .at(at)
            .filter(|_| self.overlay == Overlay::Networks && self.map.hex(self.layer, at).hollow)
    }

    fn reading(&self, at: Coord) -> Option<Cow<'_, Reading>> {
        let map = self.map;
        if self.overlay.shows_worth()
            && let Some(worth) = HexValue::where_unlike_its_kind(map, self.layer, at)
        {
            return self.overlay.of_worth(worth).map(Cow::Owned);
        }
        self.table[match self.overlay {
            Overlay::HollowFloors => map.floors().filter(|floor| map.hex(*floor, at).hollow).count(),
            _ => map.layer(self.layer).cell(at).index(),
        }]
        .as_ref()
        .map(Cow::Borrowed)
    }
}

impl OverlaySource for LayerOverlay<'_> {
    fn colour(&self, at: Coord) -> Option<Colour> {
        let distinct = |number: u32| {
            let [_, red, green, blue] = DISTINCT[(number as usize - 1) % DISTINCT.len()].to_be_bytes();
            Colour([red, green, blue])
        };
        self.reading(at).map(|reading| reading.0).or_else(|| self.network(at).map(distinct))
    }

    fn mark(&self, at: Coord) -> Option<String> {
        self.reading(at)
            .map(|reading| reading.into_owned().1)
            .or_else(|| self.network(at).map(|number| number.to_string()))
    }

    fn legend(&self) -> Vec<(Option<Colour>, String)> {
        let (overlay, map) = (self.overlay, self.map);
        let steps = overlay.steps().iter().map(|least| overlay.measured(*least));
        let entries: Vec<_> = match overlay {
            Overlay::Networks => {
                let count =
                    self.networks.map(|networks| counted(networks.count as usize, "network", "networks"));
                return vec![(None, count.map_or("Counting…".into(), |count| count + " on this layer"))];
            }
            Overlay::Ownership if map.metadata().players.is_empty() => {
                return vec![(None, "The map has no players".into())];
            }
            Overlay::Ownership => {
                let players = (1..).zip(&map.metadata().players);
                players
                    .map(|(number, player)| {
                        (map.owner_colour(&player.id), format!("{number} {}", player.title()))
                    })
                    .collect()
            }
            Overlay::Origin => vec![(SCALE[2], "N natural".into()), (SCALE[4], "E excavated".into())],
            Overlay::HollowFloors => steps.collect(),
            Overlay::Changes => return vec![(None, "Choose a file to compare with".into())],
            Overlay::Risk => return vec![(None, "Working…".into())],
            _ => {
                let blocked = (overlay == Overlay::MoveCost).then(|| (BLOCKED, "× blocked".into()));
                steps.map(|(colour, mark)| (colour, format!("from {mark}"))).chain(blocked).collect()
            }
        };
        entries.into_iter().map(|(colour, text)| (Some(colour), text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::map::Paint;
    use crate::rules::Rules;

    #[test]
    fn every_overlay_reads_a_mushroom_forest_on_every_layer_below_ground() {
        use Overlay::*;
        let rules = Rules::built_in();
        let mut map = Map::with_layers(Grid::default(), &rules, rules.layers.iter().map(|layer| &layer.id));
        map.metadata_mut().players.push(crate::map::Player { id: "a".into(), ..Default::default() });
        let (at, below) = (Coord::new(4, 4), map.layers_under(map.surface()));
        for (layer, paint) in below
            .clone()
            .flat_map(|it| [(it, (Plane::Terrain, "mushroom_forest")), (it, (Plane::Owner, "a"))])
        {
            map.paint(layer, [Coord::default(), at], &Paint::put(paint.0, paint.1));
        }
        for layer in below {
            let networks = NetworkNumbers::of(&map, layer);
            let all = [Networks, Ownership, Origin, Yields, MoveCost, Defence, HollowFloors];
            let all = all.map(|overlay| LayerOverlay::new(overlay, &map, layer, Some(&networks)));
            assert_eq!(all.each_ref().map(|it| it.mark(at).unwrap()), ["2", "1", "N", "2", "2", "+25%", "3"]);
            assert!(all.iter().all(|it| it.colour(at).is_some() && it.colour(Coord::new(9, 9)).is_none()));
        }
    }
}
