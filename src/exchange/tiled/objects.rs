//! Converts a map's objects and regions into Tiled's objects, and back.
//!
//! An import gives every unit, city and region an id that no other of its class has, since objects may have been copied
//! in Tiled.

use std::collections::BTreeSet;

use super::geometry::Geometry;
use super::model::{self, Text};
use super::properties::Properties;
use super::tileset_export::{TileSubject, TilesetBuilder, class_name, with_identity};
use crate::colour::Colour;
use crate::exchange::NoteCounts;
use crate::grid::{Coord, Grid, Layout, MAX_MAP_SIDE, Point, Wrap};
use crate::id::{Id, PlayerId};
use crate::map::{Class, FULL_HP, Holder, LabelLook, LabelStyle, LookChange, Map, Object, Region};

const REGION: &str = "region";
/// The properties that say what an object is. Its tile has them too.
const IDENTITY: [&str; 3] = ["class", "kind", "owner"];

/// An exported object holds this text for its tile, which shows later whether the tile was replaced in Tiled.
fn tile_signature(class: &str, kind: &str, owner: &str) -> String {
    format!("{class} {} {}", Id::new(kind), Id::new(owner))
}

pub(super) fn export(
    object: &Object,
    map: &Map,
    geometry: Geometry,
    tiles: &mut TilesetBuilder<'_>,
) -> model::Object {
    let unless_default =
        |value: u8, default: u8| if value == default { String::new() } else { value.to_string() };
    let mut properties =
        with_identity(object, Properties::from_user_properties(&object.properties, object.holder(), map))
            .with("level", unless_default(object.level, 1))
            .with("hp", unless_default(object.hp, FULL_HP));
    for (name, value) in object.look.differences() {
        properties = properties.with(name, value);
    }
    let centre = geometry.centre(map.grid(), object.at);
    let kind = class_name(object.class).into();
    let name = object.name.clone();
    let placed = |corner: Point, size: Point| model::Object {
        x: corner.x,
        y: corner.y,
        width: size.x,
        height: size.y,
        visible: true,
        kind,
        properties,
        ..model::Object::default()
    };
    match object.class {
        Class::Label => {
            let size = Point::new(240.0, 60.0);
            let text = Text {
                text: name,
                color: "#ffffff".into(),
                halign: "center".into(),
                valign: "center".into(),
            };
            model::Object { text: Some(text), ..placed(centre - size / 2.0, size) }
        }
        Class::Intended | Class::Conflict => {
            model::Object { name, point: true, ..placed(centre, Point::ZERO) }
        }
        class @ (Class::Start | Class::City | Class::Building | Class::Connection | Class::Unit) => {
            let gid = tiles.gid(TileSubject::Object {
                class,
                kind: object.kind.clone(),
                owner: object.owner.clone(),
            });
            // A tile is placed by its bottom left corner.
            let placed = placed(centre + geometry.tile * Point::new(-0.5, 0.5), geometry.tile);
            let signature = tile_signature(class_name(class), object.kind.as_str(), object.owner.as_str());
            model::Object { name, gid, properties: placed.properties.with("tile", signature), ..placed }
        }
    }
}

/// Exports a region as a point on its first hex. Moving the point in Tiled moves the region.
pub(super) fn export_region(region: &Region, map: &Map, geometry: Geometry) -> model::Object {
    let hexes =
        region.hexes.iter().map(|at| format!("{},{}", at.column, at.row)).collect::<Vec<_>>().join(" ");
    let properties = Properties::from_user_properties(&region.properties, Holder::Region, map)
        .with("id", &region.id)
        .with("colour", region.colour.map(String::from).unwrap_or_default())
        .with("layer", &region.layer)
        .with("hexes", hexes)
        .with("layout", map.grid().layout().id());
    let Point { x, y } = geometry.centre(map.grid(), region.hexes.first().copied().unwrap_or_default());

    model::Object {
        name: region.name.clone(),
        kind: REGION.into(),
        x,
        y,
        point: true,
        visible: true,
        properties,
        ..model::Object::default()
    }
}

pub(super) fn is_exported_region(source: &model::Object) -> bool {
    source.kind == REGION && source.properties.doline("id").is_some()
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
    /// Whether the object's tile shows something else than its properties say, and nothing tells which was changed.
    is_ambiguous: bool,
}

impl Identity {
    /// Finds out what `source` is. An object's own properties count before its tile's, unless the tile has been
    /// replaced.
    fn of(source: &model::Object, tile: Option<&Properties>) -> Self {
        let [tile_class, tile_kind, tile_owner] =
            IDENTITY.map(|name| tile.and_then(|tile| tile.doline(name)).unwrap_or_default());
        let signature = source.properties.doline("tile");
        let is_replaced = !tile_class.is_empty()
            && signature
                .is_some_and(|signature| signature != tile_signature(tile_class, tile_kind, tile_owner));
        let own = |name, of_tile| source.properties.doline(name).filter(|_| !is_replaced).unwrap_or(of_tile);
        let kind = Id::new(own("kind", tile_kind));
        let owner = PlayerId::new(own("owner", tile_owner));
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

/// The look that an exported label's properties give. A value that cannot be read is left out, and a number is held to its range.
fn label_look(properties: &Properties) -> LabelLook {
    let number = |name| properties.doline(name)?.parse().ok();
    let style = properties.doline("style").and_then(|id| LabelStyle::parse(&Id::new(id)).ok());
    let colour = properties.doline("colour").and_then(|text| Colour::try_from(text.to_owned()).ok());
    let changes = [
        style.map(LookChange::Style),
        number("size").map(LookChange::Size),
        Some(LookChange::Colour(colour)),
        number("angle").map(LookChange::Angle),
        number("curve").map(LookChange::Curve),
    ];
    changes.into_iter().flatten().fold(LabelLook::PLAIN, LabelLook::with)
}

/// Puts objects on a map, each with an id of its own.
#[derive(Default)]
pub(super) struct Importer {
    taken: BTreeSet<(&'static str, Id)>,
}

impl Importer {
    /// Returns `wanted` if no other object of the class has it, and otherwise `stem` with a number.
    fn free_id(&mut self, class: &'static str, wanted: Id, stem: &str, counts: &mut NoteCounts) -> Id {
        let is_taken = |id: &Id| id.is_none() || self.taken.contains(&(class, id.clone()));
        counts.add("objects that were new or copied were given ids", usize::from(is_taken(&wanted)));
        let numbered = (self.taken.len() + 1..).map(|number| Id::new(&format!("{stem}_{number}")));
        let id = [wanted].into_iter().chain(numbered).find(|id| !is_taken(id)).unwrap_or_default();
        self.taken.insert((class, id.clone()));
        id
    }

    fn add_exported_region(
        &mut self,
        map: &mut Map,
        source: &model::Object,
        at: Coord,
        counts: &mut NoteCounts,
    ) {
        let grid = map.grid();
        let own = |name| source.properties.doline(name).unwrap_or_default();
        // The hexes are listed in the layout that the map had when it was exported.
        let layout = Layout::parse(own("layout")).ok();
        let exported_grid =
            layout.and_then(|layout| Grid::new(1, 1, layout, Wrap::None).ok()).unwrap_or(grid);
        let listed = own("hexes").split(' ').filter_map(|at| Coord::parse(at).ok());
        let hexes: Vec<_> = listed
            .filter(|at| at.column.max(at.row) < MAX_MAP_SIDE)
            .map(|at| exported_grid.hex(at))
            .collect();
        let moved: Vec<_> =
            hexes.iter().filter_map(|hex| grid.coord_within(*hex - hexes[0] + grid.hex(at))).collect();
        counts.add("hexes of regions lay off the map, and were left out", hexes.len() - moved.len());
        let layer =
            Some(Id::new(own("layer"))).filter(|id| map.layer_index(id).is_some()).unwrap_or_default();
        let id = self.free_id(
            REGION,
            source.given_id.clone().unwrap_or_else(|| Id::new(own("id"))),
            REGION,
            counts,
        );
        map.metadata_mut().regions.push(Region {
            id,
            name: source.name.clone(),
            colour: Colour::try_from(own("colour").to_owned()).ok(),
            layer,
            hexes: moved,
            properties: source.properties.user_properties(),
        });
    }

    /// Adds a shape that was drawn in Tiled, as a region.
    pub fn add_shape(
        &mut self,
        map: &mut Map,
        source: &model::Object,
        layer: &Id,
        hexes: Vec<Coord>,
        counts: &mut NoteCounts,
    ) {
        let name = if source.name.is_empty() { &source.kind } else { &source.name };
        let stem = source.given_id.clone().unwrap_or_else(|| Id::from_name(name, REGION, |_| false));
        let id = self.free_id(REGION, stem.clone(), stem.as_str(), &mut NoteCounts::default());
        counts.add("shapes became regions", 1);
        map.metadata_mut().regions.push(Region {
            id,
            name: source.name.clone(),
            colour: None,
            layer: layer.clone(),
            hexes,
            properties: source.properties.user_properties(),
        });
    }

    /// Adds an object. What it does not say itself is taken from its `tile`. A foreign object becomes a label, if
    /// it has a name.
    pub fn add(
        &mut self,
        map: &mut Map,
        source: &model::Object,
        tile: Option<&Properties>,
        (layer, at): (&Id, Coord),
        counts: &mut NoteCounts,
    ) {
        if is_exported_region(source) {
            self.add_exported_region(map, source, at, counts);
            return;
        }
        let own = |name| {
            source.properties.doline(name).or(tile.and_then(|tile| tile.doline(name))).unwrap_or_default()
        };
        let name = source.text.as_ref().map_or(&source.name, |text| &text.text).clone();
        let Identity { class, kind, owner, is_replaced, is_ambiguous } = Identity::of(source, tile);
        counts.add(
            "objects show a tile of another kind or owner than their properties name, and the properties were used",
            usize::from(is_ambiguous),
        );
        let Some(class) = class.or((!name.is_empty()).then_some(Class::Label)) else {
            counts.add("objects with no name were left out", 1);
            return;
        };
        counts.add("objects became labels", usize::from(class == Class::Label && source.text.is_none()));
        let mut id = source.given_id.clone().unwrap_or_else(|| Id::new(own("id")));
        if matches!(class, Class::Unit | Class::City) {
            id = self.free_id(
                class_name(class),
                id,
                if kind.is_none() { class_name(class) } else { kind.as_str() },
                counts,
            );
        } else if is_replaced && source.given_id.is_none() {
            id = Id::NONE;
        }
        let level = own("level").parse().unwrap_or(1);
        let hp = own("hp").parse().unwrap_or(FULL_HP).clamp(1, FULL_HP);
        let properties = source.properties.user_properties();
        map.objects.add(Object {
            id,
            name,
            owner,
            level,
            hp,
            look: if class == Class::Label { label_look(&source.properties) } else { LabelLook::PLAIN },
            properties,
            ..Object::new(class, kind, layer.clone(), at)
        });
    }
}
