//! A region's colour, and painting and erasing its hexes.
//!
//! Each change takes time in proportion to the map's regions, and leaves the map untouched if no hex changes. A region
//! that loses all its hexes stays, so that it can be painted again.

use super::{Map, Region};
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, HexSet};
use crate::id::Id;

/// The colours of regions that were given none. They are lighter than the players', so that they show on rock too.
const REGION_COLOURS: [[u8; 3]; 7] = [
    [0xff, 0xd1, 0x66],
    [0xff, 0x8f, 0xb8],
    [0x6e, 0xe7, 0xd8],
    [0xc4, 0xa3, 0xff],
    [0xff, 0xa0, 0x6b],
    [0xd4, 0xf5, 0x6a],
    [0xf2, 0x8c, 0xf0],
];

impl Region {
    /// The region's own colour, or else one that follows from its id.
    pub fn shown_colour(&self) -> Colour {
        let of_id =
            || Colour(REGION_COLOURS[Dice::new(0).named(self.id.as_str()).below(REGION_COLOURS.len())]);
        self.colour.unwrap_or_else(of_id)
    }

    /// Whether the region lies on `layer`, either because that is its layer or because it spans all layers.
    pub fn lies_on(&self, layer: &Id) -> bool {
        self.layer.is_none() || self.layer == *layer
    }
}

impl Map {
    pub fn region(&self, id: &Id) -> Option<&Region> {
        self.metadata.regions.iter().find(|region| region.id == *id)
    }

    /// The hexes of a region. The set is empty if the map has no such region.
    pub fn region_hexes(&self, id: &Id) -> HexSet {
        HexSet::of(self.grid, self.region(id).into_iter().flat_map(|region| region.hexes.iter().copied()))
    }

    /// The number of hexes that all regions list together.
    pub fn region_hex_count(&self) -> usize {
        self.metadata.regions.iter().map(|region| region.hexes.len()).sum()
    }

    /// Adds hexes to a region, whose hexes are then in reading order. Nothing happens if the map has no such region.
    pub fn add_to_region(&mut self, id: &Id, hexes: impl IntoIterator<Item = Coord>) {
        let Some(position) = self.metadata.regions.iter().position(|region| region.id == *id) else { return };
        let mut all = self.region_hexes(id);
        let added: Vec<_> = hexes.into_iter().filter(|at| all.insert(*at)).collect();
        if !added.is_empty() {
            let listed = &mut self.metadata_mut().regions[position].hexes;
            listed.extend(added);
            // The stable sort is used because it takes linear time on a list that is nearly in order.
            listed.sort();
        }
    }

    /// Takes hexes out of each region that `is_wanted` picks.
    pub fn remove_from_regions(&mut self, is_wanted: impl Fn(&Region) -> bool, hexes: &HexSet) {
        let loses_hexes =
            |region: &Region| is_wanted(region) && region.hexes.iter().any(|at| hexes.contains(*at));
        if self.metadata.regions.iter().any(loses_hexes) {
            for region in self.metadata_mut().regions.iter_mut().filter(|region| is_wanted(region)) {
                region.hexes.retain(|at| !hexes.contains(*at));
            }
        }
    }
}
