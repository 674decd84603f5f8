//! An ink is what a tool puts down: a value of one of a hex's planes, a kind of object, or a region.
//!
//! An ink holds only ids, so it can outlive the map, the rules or the player that it was chosen for.

use super::placement::{PlacementOptions, make_room};
use std::collections::BTreeSet;

use crate::generate::Scope;
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Class, DeclaredPlane, LayerIndex, Map, Paint, Plane, PlaneValue, Region};
use crate::rules::{Entry, Realm};
use crate::survey::{Improvement, building_times};

/// The ink of the Origin plane that marks a hollow as natural. A hex stores no origin for such a hollow.
pub(super) const NATURAL: &str = "natural";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ink {
    Value(Plane, Id),
    /// A value of a plane that a mod adds, by the id of that plane. `None` erases.
    Custom(Id, Option<PlaneValue>),
    /// An object of a class. The id is its kind, or none for a class that has no kinds.
    Object(Class, Id),
    /// A region, by its id. Choosing the id none asks for a new region.
    Region(Id),
}

/// Inks that are painted alike, and so share a radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InkKind {
    /// A terrain or a state.
    #[default]
    Ground,
    /// A road, a railroad or a river.
    Line,
    /// Any other value of this plane.
    Plane(Plane),
    /// A value of any plane that a mod adds.
    Custom,
    Object,
    Region,
}

impl InkKind {
    pub fn of(ink: &Ink, map: &Map) -> Self {
        let is_line =
            |id: &Id| map.rules().extras.find(id.as_str()).is_some_and(|extra| extra.look.shape.is_line());
        match ink {
            Ink::Value(Plane::State | Plane::Terrain, _) => Self::Ground,
            Ink::Value(Plane::Extras, id) if is_line(id) => Self::Line,
            Ink::Value(plane, _) => Self::Plane(*plane),
            Ink::Custom(..) => Self::Custom,
            Ink::Object(..) => Self::Object,
            Ink::Region(_) => Self::Region,
        }
    }
}

impl Ink {
    /// The ink that a layer has until the user chooses one for it.
    pub fn default_for(map: &Map, layer: LayerIndex) -> Self {
        let rules = map.rules();
        let kind = &map.layer(layer).kind;
        if kind.realm == Realm::Underground {
            return Self::Value(Plane::State, rules.siege.dug_state.clone());
        }
        // The terrain that the blank layer is made of would paint nothing.
        let other =
            rules.terrains.iter().find(|terrain| terrain.realm == kind.realm && terrain.id != kind.terrain);
        Self::Value(Plane::Terrain, other.map_or(&kind.terrain, |terrain| &terrain.id).clone())
    }

    pub(super) fn entry<'a>(&self, map: &'a Map) -> Option<Entry<'a>> {
        match self {
            Self::Value(plane, id) => plane.entry(map.rules(), id.as_str()),
            Self::Custom(..) => None,
            Self::Object(class, kind) => class.entry(map.rules(), kind),
            Self::Region(_) => None,
        }
    }

    pub fn name(&self, map: &Map) -> String {
        match self {
            Self::Value(Plane::Owner, id) if id.is_none() => "Unclaimed".into(),
            Self::Value(Plane::Owner, id) => map.owner_title(&id.into()),
            Self::Value(Plane::Discovered, id) if id.is_none() => "Unfound".into(),
            Self::Value(Plane::Discovered, id) => format!("Found by {}", map.owner_title(&id.into())),
            Self::Region(id) if id.is_none() => "New region".into(),
            Self::Region(id) => map.region(id).map_or_else(|| id.title(), Region::title),
            Self::Custom(plane, value) => custom_ink_name(map, plane, value.as_ref()),
            Self::Object(class, kind) if kind.is_none() => class.name().into(),
            Self::Value(_, id) | Self::Object(_, id) => {
                self.entry(map).map_or_else(|| id.title(), |entry| entry.name.to_owned())
            }
        }
    }

    pub fn description<'a>(&self, map: &'a Map) -> &'a str {
        match self {
            Self::Value(Plane::Owner, _) => "Gives hexes to a player, on the current layer only.",
            Self::Value(Plane::Discovered, _) => {
                "Marks a natural cave as discovered by a player. “View as”, in the status bar, shows what a player knows."
            }
            Self::Value(Plane::Origin, _) => {
                "Marks a cave as excavated or natural. The Origin overlay shows which is which."
            }
            Self::Custom(plane, _) => custom_ink_description(map, plane),
            Self::Object(Class::Start, _) => "The hex where a player begins. Each player has one start.",
            Self::Object(Class::City, _) => {
                "A city. A dwarf city also has a building slot on each floor, and its own way down to the hollow floors."
            }
            Self::Region(id) if id.is_none() => "Name a new area of the map, and then paint its hexes.",
            Self::Region(_) => {
                "A named area of the map. The brush adds hexes to it, and the eraser removes them."
            }
            Self::Object(Class::Label, _) => "A text that is shown on the map.",
            Self::Value(..) | Self::Object(..) => self.entry(map).map_or("", |entry| entry.description),
        }
    }

    /// The text of the ink's tooltip: its description, and the turns of a terrain's improvements or of making an extra.
    pub fn help(&self, map: &Map) -> String {
        let rules = map.rules();
        let mut lines = vec![self.description(map).to_owned()];
        if let Self::Value(Plane::Terrain, id) = self
            && let Some(terrain) = rules.terrains.find(id.as_str())
        {
            lines.extend(Improvement::all_on(terrain, rules).iter().map(Improvement::to_string));
        } else if let Self::Value(Plane::Extras, id) = self
            && let Some(extra) = rules.extras.find(id.as_str())
        {
            lines.extend(building_times(extra, rules));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    /// The category of the palette that the ruleset puts the ink in, if it names one. A mod's plane that names none is
    /// a category itself.
    pub(super) fn category<'a>(&self, map: &'a Map) -> Option<&'a str> {
        if let Self::Custom(plane, _) = self {
            let definition = DeclaredPlane::find(map.rules(), plane)?.definition;
            return [definition.category.trim(), definition.name.as_str()]
                .into_iter()
                .find(|title| !title.is_empty());
        }
        self.entry(map).map(|entry| entry.category.trim()).filter(|category| !category.is_empty())
    }

    /// The name under which the preferences keep the ink, such as "terrain:hills".
    pub fn stored_name(&self) -> String {
        match self {
            Self::Value(plane, id) => format!("{}:{id}", plane.id()),
            Self::Object(class, kind) => format!("{}:{kind}", class.name().to_lowercase()),
            Self::Region(id) => format!("region:{id}"),
            Self::Custom(plane, Some(value)) => format!("plane:{plane}:{}", value.title()),
            Self::Custom(plane, None) => format!("plane:{plane}"),
        }
    }

    /// The name of the undo step that puts this ink down, such as "Paint Hills" or "Place Scout".
    pub fn undo_name(&self, map: &Map) -> String {
        format!("{} {}", if self.is_object() { "Place" } else { "Paint" }, self.name(map))
    }

    /// Whether the ink is for a player who has been removed, or who is another map's.
    pub fn names_missing_player(&self, map: &Map) -> bool {
        let Self::Value(plane, id) = self else { return false };
        plane.names_players() && !id.is_none() && map.player(&id.into()).is_none()
    }

    /// Whether the ink is a region that the map lacks, or that lies on another layer.
    pub fn is_absent_region(&self, map: &Map, layer: LayerIndex) -> bool {
        let Self::Region(id) = self else { return false };
        !map.region(id).is_some_and(|region| region.lies_on(map.layer(layer).id()))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(..))
    }

    /// Puts the ink on these hexes of a layer.
    pub fn put(
        &self,
        map: &mut Map,
        layer: LayerIndex,
        hexes: impl IntoIterator<Item = Coord>,
        placing: &PlacementOptions,
    ) {
        match self {
            Self::Value(Plane::Discovered, id) if id.is_none() => {
                map.paint(layer, hexes, &Paint::Reset(Plane::Discovered));
            }
            // Rock has no origin, and nothing to discover.
            Self::Value(plane @ (Plane::Origin | Plane::Discovered), id) => {
                let hollows: Vec<_> = hexes.into_iter().filter(|at| map.hex(layer, *at).undermined).collect();
                map.paint(layer, hollows, &Paint::Put(*plane, id.clone()));
            }
            Self::Value(plane, id) => map.paint(layer, hexes, &Paint::Put(*plane, id.clone())),
            Self::Region(id) => map.add_to_region(id, hexes),
            Self::Custom(plane, value) => map.paint_custom(layer, plane, hexes, value.as_ref()),
            Self::Object(class, kind) => {
                let hexes: BTreeSet<_> = hexes.into_iter().collect();
                let objects = hexes
                    .into_iter()
                    .filter_map(|at| make_room(map, *class, kind, layer, at, placing))
                    .collect();
                map.add_objects(objects);
            }
        }
    }

    /// Does the same as [`Ink::put`], and is quicker for many hexes.
    pub fn put_set(&self, map: &mut Map, layer: LayerIndex, hexes: &HexSet, placing: &PlacementOptions) {
        // These two planes go only on hollows, so each hex must be looked at.
        if let Self::Value(plane, id) = self
            && !matches!(plane, Plane::Origin | Plane::Discovered)
        {
            map.paint_set(layer, hexes, &Paint::Put(*plane, id.clone()));
        } else if let Self::Custom(plane, value) = self {
            map.edit_custom_plane(layer, plane, |plane| plane.fill(hexes, value.as_ref()));
        } else {
            self.put(map, layer, hexes.iter(), placing);
        }
    }

    /// Whether a hex has this ink already.
    pub fn is_on(&self, map: &Map, layer: LayerIndex, at: Coord) -> bool {
        let hex = map.hex(layer, at);
        match self {
            Self::Value(Plane::Origin, id) => {
                hex.undermined && (*id == NATURAL) == hex.content[Plane::Origin].is_none()
            }
            Self::Value(plane, id) => {
                let value = &hex.content[*plane];
                value == id || (plane.is_set() && value.members().any(|member| *id == member))
            }
            Self::Region(id) => map.region(id).is_some_and(|region| region.hexes.contains(&at)),
            Self::Custom(plane, value) => map.custom_value(layer, plane, at) == *value,
            Self::Object(class, kind) => {
                let mut objects = map.objects.at(at).iter();
                objects.any(|object| {
                    object.class == *class && object.kind == *kind && map.touches(object, layer)
                })
            }
        }
    }

    /// Everything that the picker finds on a hex, the most prominent first.
    pub fn found_at(map: &Map, layer: LayerIndex, at: Coord) -> Vec<Self> {
        let mut inks = Vec::new();
        for object in map.objects.at(at).iter().rev() {
            if map.touches(object, layer) && !object.class.is_mark() {
                inks.push(Self::Object(object.class, object.kind.clone()));
            }
        }
        let content = &map.hex(layer, at).content;
        let kind = &map.layer(layer).kind;
        let is_underground = kind.realm == Realm::Underground;
        let is_bare_floor = is_underground && content[Plane::Terrain] == kind.terrain;
        let planes = if is_underground {
            [Plane::Extras, Plane::Resource, Plane::Terrain, Plane::State, Plane::Biome, Plane::Owner]
        } else {
            [Plane::Terrain, Plane::Extras, Plane::Resource, Plane::State, Plane::Biome, Plane::Owner]
        };
        for plane in planes {
            if plane == Plane::Terrain && is_bare_floor {
                continue;
            }
            let value = &content[plane];
            if plane.is_set() {
                inks.extend(value.members().map(|id| Self::Value(plane, id.into())));
            } else if !value.is_none() {
                inks.push(Self::Value(plane, value.clone()));
            }
        }
        let is_here = |region: &&Region| {
            region.lies_on(&kind.id) && !Scope::is_lock(region) && region.hexes.contains(&at)
        };
        inks.extend(
            map.metadata().regions.iter().filter(is_here).map(|region| Self::Region(region.id.clone())),
        );
        inks.extend(Self::custom_found_at(map, layer, at));
        inks
    }
}

/// For example "Danger 3", "Zone Spawn" or "No danger".
fn custom_ink_name(map: &Map, plane: &Id, value: Option<&PlaneValue>) -> String {
    let name = map.custom_plane_name(plane);
    match value {
        Some(value) => format!("{name} {}", value.title()),
        None => format!("No {}", name.to_lowercase()),
    }
}

fn custom_ink_description<'a>(map: &'a Map, plane: &Id) -> &'a str {
    let Some(declared) = DeclaredPlane::find(map.rules(), plane) else { return "" };
    if !declared.definition.description.is_empty() {
        &declared.definition.description
    } else if declared.is_enum() {
        "A value that a mod adds to every hex. Its overlay shows it on the map."
    } else {
        "A value that a mod adds to every hex. Its overlay shows it on the map. To paint another value, type it in the bar above the map."
    }
}
