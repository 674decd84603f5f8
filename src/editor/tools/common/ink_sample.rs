//! A tiny map that shows an ink, from which its picture in the palette is drawn.

use super::ink::Ink;
use super::placement::PlacementOptions;
use crate::grid::{Coord, Grid, Wrap};
use crate::map::{LayerIndex, Map, Paint, Plane, Region};
use crate::rules::Shape;

impl Ink {
    /// A map of three by three hexes that shows this ink, with the layer and the hex to look at. It has the rules, the
    /// layers and the players of `like`.
    pub fn sample_map(&self, like: &Map, layer: LayerIndex) -> (Map, LayerIndex, Coord) {
        let grid = Grid::new(3, 3, like.grid().layout(), Wrap::None).unwrap_or_default();
        let mut map = Map::with_layers(grid, like.rules(), like.layers().iter().map(|layer| layer.id()));
        map.metadata_mut().players.clone_from(&like.metadata().players);
        if let Self::Region(id) = self {
            map.metadata_mut().regions.push(Region { id: id.clone(), ..Region::default() });
        }
        let rules = like.rules();
        let centre = Coord::new(1, 1);
        let mut shape = self.entry(like).map_or(Shape::Flat, |entry| entry.look.shape);
        if let Self::Value(Plane::Resource, id) = self
            && rules.resources.find(id.as_str()).is_some_and(|ore| rules.is_ore(ore))
        {
            shape = Shape::Vein;
        }
        if map.layer(layer).is_underground() && shape != Shape::Vein {
            map.paint(layer, grid.coords(), &Paint::Put(Plane::State, rules.siege.dug_state.clone()));
        }
        if let Self::Value(Plane::Extras, id) = self
            && let Some(ground) =
                rules.extras.find(id.as_str()).and_then(|extra| extra.grows.first()?.on.first())
        {
            map.paint(layer, grid.coords(), &Paint::Put(Plane::Terrain, ground.clone()));
        }
        let is_on_one_hex = shape == Shape::Pit
            || matches!(self, Self::Object(..) | Self::Value(Plane::Owner | Plane::Discovered, _));
        let hexes: Vec<_> = if is_on_one_hex {
            vec![centre]
        } else if matches!(shape, Shape::Flat | Shape::Cover) {
            grid.coords().collect()
        } else {
            // A line or a vein runs through the centre, from one neighbour to the opposite one.
            let around = grid.around(centre);
            [around[0], Some(centre), around[3]].into_iter().flatten().collect()
        };
        self.put(&mut map, layer, hexes, &PlacementOptions::default());
        (map, layer, centre)
    }
}
