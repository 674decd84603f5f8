//! Paints the tiles that Doline exported, which say in their properties what they are.

use rustc_hash::FxHashMap;

use super::custom_planes;
use super::model::Tile;
use super::tileset_export::GROUND_PLANES;
use super::tileset_import::Catalog;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Cell, Content, LayerIndex, Map, Plane};

/// Changes `content` as painting the tile over it does.
fn apply(tile: &Tile, content: &mut Content) {
    // Only a tile of ground names its layer. It replaces all of a hex's ground.
    let is_ground = tile.properties.doline("layer").is_some();
    for plane in Plane::ALL {
        match tile.properties.values.get(plane.id()).map(|id| Id::new(id)) {
            Some(id) if plane.is_set() => content[plane] = content[plane].with(id.as_str()),
            Some(id) => content[plane] = id,
            None if is_ground && GROUND_PLANES.contains(&plane) => content[plane] = Id::NONE,
            None => {}
        }
    }
}

/// Gives the layer that a tile of ground was exported from, if that is of another realm than `layer`.
fn other_home(map: &Map, tile: &Tile, layer: LayerIndex) -> Option<Id> {
    let home = map.rules().layers.find(Id::new(tile.properties.doline("layer")?).as_str())?;
    (home.realm != map.layer(layer).kind.realm).then(|| home.id.clone())
}

/// Paints one tile on `hexes`. Ground that was painted in a group of another realm goes to its own layer.
pub(super) fn paint(map: &mut Map, tile: &Tile, target: &Id, hexes: &[Coord]) {
    let mut layer = map.add_layer(target);
    if let Some(home) = other_home(map, tile, layer) {
        layer = map.add_layer(&home);
    }
    map.rewrite(layer, hexes.iter().copied(), |content| apply(tile, content));
}

/// Paints a layer's tiles as they are decoded, a row at a time. That is several times as quick as [`paint`].
pub(super) struct RowPainter<'a> {
    map: &'a mut Map,
    layer: LayerIndex,
    catalog: &'a Catalog,
    /// The row that `cells` holds. It is written to the map when another is wanted.
    row: Option<u32>,
    cells: Vec<Cell>,
    /// The new cell for each gid and the cell under it, or `None` if this painter cannot paint that tile.
    results: FxHashMap<(u32, Cell), Option<Cell>>,
}

impl<'a> RowPainter<'a> {
    pub fn new(map: &'a mut Map, layer: LayerIndex, catalog: &'a Catalog) -> Self {
        let cells = vec![Cell::default(); map.grid().width() as usize];
        Self { map, layer, catalog, row: None, cells, results: FxHashMap::default() }
    }

    /// Paints a tile, and says whether it did. It leaves out a tile that is not a value of this layer's built-in planes.
    #[inline]
    pub fn paint(&mut self, at: Coord, gid: u32) -> bool {
        if self.row != Some(at.row) {
            self.write_row();
            self.map.layer(self.layer).read_row(at.row, &mut self.cells);
            self.row = Some(at.row);
        }
        let old = self.cells[at.column as usize];
        let new = match self.results.get(&(gid, old)) {
            Some(known) => *known,
            None => self.work_out(gid, old),
        };
        self.cells[at.column as usize] = new.unwrap_or(old);
        new.is_some()
    }

    #[cold]
    fn work_out(&mut self, gid: u32, old: Cell) -> Option<Cell> {
        // The caller checks the limit on kinds of hex after each tile that it paints, so the remaining tiles are left
        // to the caller.
        if self.results.len() > crate::file::limits::KINDS.max {
            return None;
        }
        let tile =
            self.catalog.find(gid).filter(|found| found.set().is_from_doline()).and_then(|found| found.tile);
        let tile = tile.filter(|tile| {
            tile.properties.doline("class").is_none()
                && custom_planes::plane_of(&tile.properties).is_none()
                && other_home(self.map, tile, self.layer).is_none()
        });
        let new = tile.map(|tile| {
            let mut content = self.map.kind(old).content.clone();
            apply(tile, &mut content);
            self.map.intern(self.layer, content)
        });
        self.results.insert((gid, old), new);
        new
    }

    /// Writes the current row to the map. It must be called after the last tile.
    pub fn write_row(&mut self) {
        if let Some(row) = self.row.take() {
            self.map.set_row(self.layer, row, &self.cells);
        }
    }
}
