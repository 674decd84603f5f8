//! Our objects and regions as Tiled's objects, and back.

use std::collections::BTreeSet;

use super::geometry::Geometry;
use super::model::{self, Text};
use super::properties::Properties;
use super::tileset_export::{Subject, Tiles, class_name, naming};
use crate::exchange::Tally;
use crate::grid::{Coord, Point};
use crate::id::{Id, PlayerId};
use crate::map::{Class, FULL_HP, Map, Object, Region};

const REGION: &str = "region";
/// The properties that say what an object is. Its tile has them too.
const IDENTITY: [&str; 3] = ["class", "kind", "owner"];

/// An exported object holds this text for its tile, which shows later whether the tile was replaced in Tiled.
fn tile_signature(class: &str, kind: &str, owner: &str) -> String {
    format!("{class} {} {}", Id::new(kind), Id::new(owner))
}

pub(super) fn export(object: &Object, map: &Map, geometry: Geometry, tiles: &mut Tiles<'_>) -> model::Object {
    let unusual = |value: u8, usual: u8| if value == usual { String::new() } else { value.to_string() };
    let properties = naming(object, Properties::of_user(&object.properties))
        .with("level", unusual(object.level, 1))
        .with("hp", unusual(object.hp, FULL_HP));
    let (centre, kind, name) =
        (geometry.centre(map.grid(), object.at), class_name(object.class).into(), object.name.clone());
    let placed = |corner: Point, size: Point| model::Object {
        x: corner.x,
        y: corner.y,
        width: size.x,
        height: size.y,
        visible: true,
        kind,
        properties,
        ..Default::default()
    };
    match object.class {
        Class::Label => {
            let (size, middle) = (Point::new(240.0, 60.0), String::from("center"));
            let text = Text { text: name, color: "#ffffff".into(), halign: middle.clone(), valign: middle };
            model::Object { text: Some(text), ..placed(centre - size / 2.0, size) }
        }
        class if class.is_mark() => model::Object { name, point: true, ..placed(centre, Point::ZERO) },
        class => {
            let gid =
                tiles.gid(Subject::Object { class, kind: object.kind.clone(), owner: object.owner.clone() });
            // A tile is placed by its bottom left corner.
            let placed = placed(centre + geometry.tile * Point::new(-0.5, 0.5), geometry.tile);
            let signature = tile_signature(class_name(class), object.kind.as_str(), object.owner.as_str());
            model::Object { name, gid, properties: placed.properties.with("tile", signature), ..placed }
        }
    }
}

/// It is a point on its first hex, and moves with that.
pub(super) fn export_region(region: &Region, map: &Map, geometry: Geometry) -> model::Object {
    let hexes = Vec::from_iter(region.hexes.iter().map(|at| format!("{},{}", at.column, at.row))).join(" ");
    let properties = Properties::of_user(&region.properties)
        .with("id", &region.id)
        .with("layer", &region.layer)
        .with("hexes", hexes);
    let Point { x, y } = geometry.centre(map.grid(), region.hexes.first().copied().unwrap_or_default());
    let properties = properties.with("layout", map.grid().layout().id());
    model::Object {
        name: region.name.clone(),
        kind: REGION.into(),
        x,
        y,
        point: true,
        visible: true,
        properties,
        ..Default::default()
    }
}

fn is_exported_region(source: &model::Object) -> bool {
    source.kind == REGION && source.properties.ours("id").is_some()
}

/// Whether an object is a plain shape: no tile, no text, and nothing that Doline exported.
pub(super) fn is_shape(source: &model::Object) -> bool {
    source.gid == 0
        && source.text.is_none()
        && !is_exported_region(source)
        && Identity::of(source, None).class.is_none()
}

/// What an object is.
struct Identity {
    class: Option<Class>,
    kind: Id,
    owner: PlayerId,
    /// Whether the object's tile was replaced in Tiled since the export.
    is_replaced: bool,
    /// Whether its tile shows something else, and nothing tells which of the two was changed.
    is_ambiguous: bool,
}

impl Identity {
    /// An object's own properties count before its tile's, unless the tile has been replaced.
    fn of(source: &model::Object, tile: Option<&Properties>) -> Self {
        let [tile_class, tile_kind, tile_owner] =
            IDENTITY.map(|name| tile.and_then(|tile| tile.ours(name)).unwrap_or_default());
        let signature = source.properties.ours("tile");
        let is_replaced = !tile_class.is_empty()
            && signature
                .is_some_and(|signature| signature != tile_signature(tile_class, tile_kind, tile_owner));
        let own = |name, of_tile| source.properties.ours(name).filter(|_| !is_replaced).unwrap_or(of_tile);
        let (kind, owner) = (Id::new(own("kind", tile_kind)), PlayerId::new(own("owner", tile_owner)));
        let type_name = if is_replaced { tile_class } else { source.kind.as_str() };
        let class = Class::ALL
            .into_iter()
            .find(|class| [type_name, own("class", tile_class)].contains(&class_name(*class)))
            .filter(|class| !class.needs_kind() || !kind.is_none());
        // Exports of the first release have no signature.
        let is_ambiguous = signature.is_none()
            && !tile_class.is_empty()
            && (kind != Id::new(tile_kind) || owner != PlayerId::new(tile_owner));
        Self { class, kind, owner, is_replaced, is_ambiguous }
    }
}

/// Puts objects on a map, each with an id of its own.
#[derive(Default)]
pub(super) struct Importer {
    taken: BTreeSet<(&'static str, Id)>,
}

impl Importer {
    fn free_id(&mut self, class: &'static str, wanted: Id, stem: &str, tally: &mut Tally) -> Id {
        let is_taken = |id: &Id| id.is_none() || self.taken.contains(&(class, id.clone()));
        tally.add("objects that were new or copied were given ids", usize::from(is_taken(&wanted)));
        let numbered = (self.taken.len() + 1..).map(|number| Id::new(&format!("{stem}_{number}")));
        let id = [wanted].into_iter().chain(numbered).find(|id| !is_taken(id)).unwrap_or_default();
        self.taken.insert((class, id.clone()));
        id
    }

    fn region(&mut self, map: &mut Map, source: &model::Object, at: Coord, tally: &mut Tally) {
        let (grid, own) = (map.grid(), |name| source.properties.ours(name).unwrap_or_default());
        let written = crate::grid::Layout::parse(own("layout"))
            .ok()
            .and_then(|it| crate::grid::Grid::new(1, 1, it, Default::default()).ok())
            .unwrap_or(grid);
        let hexes = own("hexes").split(' ').filter_map(|at| {
            Coord::parse(at).ok().filter(|at| at.column.max(at.row) < crate::grid::MAX_MAP_SIDE)
        });
        let hexes: Vec<_> = hexes.map(|at| written.hex(at)).collect();
        let moved: Vec<_> =
            hexes.iter().filter_map(|hex| grid.coord_within(*hex - hexes[0] + grid.hex(at))).collect();
        tally.add("hexes of regions lay off the map, and were left out", hexes.len() - moved.len());
        let layer =
            Some(Id::new(own("layer"))).filter(|id| map.layer_index(id).is_some()).unwrap_or_default();
        let id = self.free_id(REGION, Id::new(own("id")), REGION, tally);
        map.metadata_mut().regions.push(Region {
            id,
            name: source.name.clone(),
            layer,
            hexes: moved,
            properties: source.properties.users(),
        });
    }

    /// Adds a shape that was drawn in Tiled, as a region.
    pub fn add_shape(
        &mut self,
        map: &mut Map,
        source: &model::Object,
        layer: &Id,
        hexes: Vec<Coord>,
        tally: &mut Tally,
    ) {
        let stem =
            Id::from_name(if source.name.is_empty() { &source.kind } else { &source.name }, REGION, |_| {
                false
            });
        let id = self.free_id(REGION, stem.clone(), stem.as_str(), &mut Tally::default());
        tally.add("shapes became regions", 1);
        map.metadata_mut().regions.push(Region {
            id,
            name: source.name.clone(),
            layer: layer.clone(),
            hexes,
            properties: source.properties.users(),
        });
    }

    /// What it does not say itself is taken from its `tile`. A stranger's becomes a label, if it has a name.
    pub fn add(
        &mut self,
        map: &mut Map,
        source: &model::Object,
        tile: Option<&Properties>,
        (layer, at): (&Id, Coord),
        tally: &mut Tally,
    ) {
        if is_exported_region(source) {
            return self.region(map, source, at, tally);
        }
        let own =
            |name| source.properties.ours(name).or(tile.and_then(|tile| tile.ours(name))).unwrap_or_default();
        let name = source.text.as_ref().map_or(&source.name, |text| &text.text).clone();
        let Identity { class, kind, owner, is_replaced, is_ambiguous } = Identity::of(source, tile);
        tally.add(
            "objects show a tile of another kind or owner than their properties name, and the properties were used",
            usize::from(is_ambiguous),
        );
        let Some(class) = class.or((!name.is_empty()).then_some(Class::Label)) else {
            return tally.add("objects with no name were left out", 1);
        };
        tally.add("objects became labels", usize::from(class == Class::Label && source.text.is_none()));
        let mut id = Id::new(own("id"));
        if matches!(class, Class::Unit | Class::City) {
            id = self.free_id(
                class_name(class),
                id,
                if kind.is_none() { class_name(class) } else { kind.as_str() },
                tally,
            );
        } else if is_replaced {
            id = Id::NONE;
        }
        let (level, hp) =
            (own("level").parse().unwrap_or(1), own("hp").parse().unwrap_or(FULL_HP).clamp(1, FULL_HP));
        let properties = source.properties.users();
        map.objects.add(Object {
            id,
            name,
            owner,
            level,
            hp,
            properties,
            ..Object::new(class, kind, layer.clone(), at)
        });
    }
}
