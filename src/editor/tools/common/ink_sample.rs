//! A tiny map that shows an ink, from which its picture in the palette is drawn.

use super::ink::Ink;
use super::placement::PlacementOptions;
use crate::grid::{Coord, Grid, Wrap};
use crate::map::{LayerIndex, Map, Paint, Plane};
use crate::rules::Shape;

impl Ink {
    /// A tiny map that shows this ink at its best, with the layer and hex to look at.
    pub fn specimen(&self, like: &Map, layer: LayerIndex) -> (Map, LayerIndex, Coord) {
        let grid = Grid::new(3, 3, like.grid().layout(), Wrap::None).unwrap_or_default();
        let mut map = Map::with_layers(grid, like.rules(), like.layers().iter().map(|layer| layer.id()));
        map.metadata_mut().players.clone_from(&like.metadata().players);
        let (rules, centre) = (like.rules(), Coord::new(1, 1));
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
        let around = grid.around(centre);
        let hexes: Vec<_> = match (self, shape) {
            (Self::Object(..) | Self::Value(Plane::Owner | Plane::Discovered, _), _) | (_, Shape::Pit) => {
                vec![centre]
            }
            (_, Shape::Flat | Shape::Cover) => grid.coords().collect(),
            _ => [around[0], Some(centre), around[3]].into_iter().flatten().collect(),
        };
        self.put(&mut map, layer, hexes, &PlacementOptions::default());
        (map, layer, centre)
    }
}
