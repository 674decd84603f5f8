//! The stored form of a stamp, which is a small map with a few properties.

use super::{PasteOptions, Stamp, StampError};
use crate::grid::{Coord, Grid, GridError, HexSet, MAX_MAP_SIDE, Point, Wrap};
use crate::id::{Id, PlayerId};
use crate::map::Map;
use crate::map::links::hexes_of;

/// The map properties that give a stored stamp's layers and shape. Without them, the stamp is all of the map.
const LAYERS_PROPERTY: &str = "stamp_layers";
pub(super) const SHAPE_PROPERTY: &str = "stamp_shape";
/// With the value "no", a stamp puts down only its objects.
const GROUND_PROPERTY: &str = "stamp_ground";

impl Stamp {
    /// A map that is just large enough for the stamp, and from which [`Stamp::from_map`] gives it back.
    pub fn to_map(&self) -> Result<Map, GridError> {
        let (source, layout) = (&self.source, self.source.grid.layout());
        // The hexes that the objects' fields hold may lie outside the stamp's shape.
        let mut linked = Vec::new();
        for (_, object) in self.objects_for(&self.targets(source, self.layers[0])) {
            for (field, item) in object.holder().items(&source.rules, &object.properties) {
                linked.extend(
                    hexes_of(field, item).into_iter().filter_map(|at| self.linked_offset(object, at)),
                );
            }
        }
        let points = || self.offsets().chain(linked.iter().copied()).map(|offset| layout.centre(offset));
        let [low, high] = [points().fold(Point::MAX, Point::min), points().fold(Point::MIN, Point::max)];
        let sides = ((high - low) / layout.spacing()).ceil().as_uvec2() + 3;
        let grid = Grid::new(sides.x.min(MAX_MAP_SIDE), sides.y.min(MAX_MAP_SIDE), layout, Wrap::None)?;
        let origin = layout.hex_at(layout.spacing() - low + 0.01);
        let place = |offset| grid.coord(origin + offset);
        let mut map = Map::with_layers(grid, &source.rules, source.layers.iter().map(|layer| layer.id()));
        let owner = PlayerId::clone;
        self.paste(
            &mut map,
            &PasteOptions {
                layer: self.layers[0],
                place: &place,
                unfiltered: None,
                owner: &owner,
                may_change: &|_| true,
                rock_is_transparent: false,
            },
        );

        let mut shape = vec![vec![b'-'; grid.width() as usize]; grid.height() as usize];
        for at in self.offsets().filter_map(place) {
            shape[at.row as usize][at.column as usize] = b'x';
        }
        let layers: Vec<_> = self.layers.iter().map(|layer| source.layers[*layer].id().as_str()).collect();
        let metadata = map.metadata_mut();
        metadata.name.clone_from(&self.name);
        metadata.players.clone_from(&source.metadata.players);
        if !self.has_ground {
            metadata.properties.insert(GROUND_PROPERTY.into(), "no".into());
        }
        metadata.properties.insert(LAYERS_PROPERTY.into(), layers.join(" ").into());
        metadata
            .properties
            .insert(SHAPE_PROPERTY.into(), String::from_utf8_lossy(&shape.join(&b' ')).as_ref().into());
        Ok(map)
    }

    pub fn from_map(map: &Map) -> Result<Self, StampError> {
        let (grid, properties) = (map.grid, &map.metadata.properties);
        let layers = match properties.get(LAYERS_PROPERTY) {
            Some(ids) => Id::set(Id::new(&ids.text()).members())
                .members()
                .map(|id| map.require_layer(&id.into()))
                .collect::<Result<_, _>>()?,
            None => map.layer_indices().collect(),
        };
        let shape = properties.get(SHAPE_PROPERTY).map(|shape| shape.text());
        let rows: Option<Vec<_>> =
            shape.as_ref().map(|shape| shape.split_whitespace().map(str::as_bytes).collect());
        if rows.as_ref().is_some_and(|rows| {
            rows.len() != grid.height() as usize || rows.iter().any(|row| row.len() != grid.width() as usize)
        }) {
            return Err(StampError::WrongShape { width: grid.width(), height: grid.height() });
        }
        let is_in =
            |at: &Coord| rows.as_ref().is_none_or(|rows| rows[at.row as usize][at.column as usize] != b'-');
        let stamp = Self::copy_from(map, layers, &HexSet::of(grid, grid.coords().filter(is_in)))
            .ok_or(StampError::Empty)?;
        let has_ground = properties.get(GROUND_PROPERTY).is_none_or(|value| *value != "no");
        Ok(Self { name: map.metadata.name.clone(), has_ground, ..stamp })
    }
}
