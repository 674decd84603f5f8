//! What a tool puts down, and the palette of it that each layer offers.

use super::placement::{PlacementOptions, make_room};
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Paint, Plane};
use crate::rules::{Entry, Realm};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ink {
    Value(Plane, Id),
    Object(Class, Id),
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
    Object,
}

impl InkKind {
    pub fn of(ink: &Ink, map: &Map) -> Self {
        let is_line =
            |id: &Id| map.rules().extras.find(id.as_str()).is_some_and(|it| it.look.shape.is_line());
        match ink {
            Ink::Value(Plane::State | Plane::Terrain, _) => Self::Ground,
            Ink::Value(Plane::Extras, id) if is_line(id) => Self::Line,
            Ink::Value(plane, _) => Self::Plane(*plane),
            Ink::Object(..) => Self::Object,
        }
    }
}

impl Ink {
    /// What the brush holds when a layer is first met.
    pub fn first(map: &Map, layer: LayerIndex) -> Self {
        let (rules, kind) = (map.rules(), &map.layer(layer).kind);
        let mut unlike_blank =
            rules.terrains.iter().filter(|it| it.realm == kind.realm && it.id != kind.terrain);
        match kind.realm {
            Realm::Underground => Self::Value(Plane::State, rules.siege.dug_state.clone()),
            _ => Self::Value(Plane::Terrain, unlike_blank.next().map_or(&kind.terrain, |it| &it.id).clone()),
        }
    }

    pub(super) fn entry<'a>(&self, map: &'a Map) -> Option<Entry<'a>> {
        match self {
            Self::Value(plane, id) => plane.entry(map.rules(), id.as_str()),
            Self::Object(class, kind) => class.entry(map.rules(), kind),
        }
    }

    pub fn name(&self, map: &Map) -> String {
        match self {
            Self::Value(Plane::Owner, id) if id.is_none() => "Unclaimed".into(),
            Self::Value(Plane::Owner, id) => map.owner_title(&id.into()),
            Self::Value(Plane::Discovered, id) if id.is_none() => "Unfound".into(),
            Self::Value(Plane::Discovered, id) => format!("Found by {}", map.owner_title(&id.into())),
            Self::Object(class, kind) if kind.is_none() => class.name().into(),
            Self::Value(_, id) | Self::Object(_, id) => {
                self.entry(map).map_or_else(|| id.title(), |entry| entry.name.to_owned())
            }
        }
    }

    pub fn description<'a>(&self, map: &'a Map) -> &'a str {
        match self {
            Self::Value(Plane::Owner, _) => "Territory, on this layer alone.",
            Self::Value(Plane::Discovered, _) => {
                "Who knows of a natural cave. “View as” shows what a player knows."
            }
            Self::Value(Plane::Origin, _) => {
                "Whether a hollow was dug or found. The Origin overlay shows it."
            }
            Self::Object(Class::Start, _) => "Where a player begins. Each has one.",
            Self::Object(Class::City, _) => {
                "A dwarf city has a slot on each floor, and a descent to those that are hollow."
            }
            Self::Object(Class::Label, _) => "A few words on the map.",
            _ => self.entry(map).map_or("", |entry| entry.description),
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

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(..))
    }

    pub fn put(
        &self,
        map: &mut Map,
        layer: LayerIndex,
        hexes: impl IntoIterator<Item = Coord>,
        placing: &PlacementOptions,
    ) {
        match self {
            Self::Value(Plane::Discovered, id) if id.is_none() => {
                map.paint(layer, hexes, &Paint::Reset(Plane::Discovered))
            }
            // Rock has no origin, and nothing to discover.
            Self::Value(plane @ (Plane::Origin | Plane::Discovered), id) => {
                let hollows: Vec<_> = hexes.into_iter().filter(|at| map.hex(layer, *at).undermined).collect();
                map.paint(layer, hollows, &Paint::Put(*plane, id.clone()));
            }
            Self::Value(plane, id) => map.paint(layer, hexes, &Paint::Put(*plane, id.clone())),
            Self::Object(class, kind) => {
                let hexes = std::collections::BTreeSet::from_iter(hexes);
                let objects = hexes
                    .into_iter()
                    .filter_map(|at| make_room(map, *class, kind, layer, at, placing))
                    .collect();
                map.add_objects(objects);
            }
        }
    }

    /// As [`Ink::put`], and quicker for many hexes.
    pub fn put_set(&self, map: &mut Map, layer: LayerIndex, hexes: &HexSet, placing: &PlacementOptions) {
        match self {
            Self::Value(plane, id) if *plane < Plane::Origin => {
                map.paint_set(layer, hexes, &Paint::Put(*plane, id.clone()))
            }
            _ => self.put(map, layer, hexes.iter(), placing),
        }
    }

    pub fn is_on(&self, map: &Map, layer: LayerIndex, at: Coord) -> bool {
        let hex = map.hex(layer, at);
        match self {
            Self::Value(Plane::Origin, id) => {
                hex.undermined && (*id == "natural") == hex.content[Plane::Origin].is_none()
            }
            Self::Value(plane, id) => {
                hex.content[*plane] == *id
                    || plane.is_set() && hex.content[*plane].members().any(|it| *id == it)
            }
            Self::Object(class, kind) => map
                .objects
                .at(at)
                .iter()
                .any(|it| (it.class, &it.kind) == (*class, kind) && map.touches(it, layer)),
        }
    }

    /// Everything that the picker finds on a hex, the most prominent first.
    pub fn found_at(map: &Map, layer: LayerIndex, at: Coord) -> Vec<Self> {
        let (content, kind) = (&map.hex(layer, at).content, &map.layer(layer).kind);
        let objects =
            map.objects.at(at).iter().rev().filter(|it| map.touches(it, layer) && !it.class.is_mark());
        let bare_floor = kind.realm == Realm::Underground && content[Plane::Terrain] == kind.terrain;
        let planes = match kind.realm {
            Realm::Underground => {
                [Plane::Extras, Plane::Resource, Plane::Terrain, Plane::State, Plane::Biome]
            }
            _ => [Plane::Terrain, Plane::Extras, Plane::Resource, Plane::State, Plane::Biome],
        };
        let planes =
            planes.into_iter().chain([Plane::Owner]).filter(|it| *it != Plane::Terrain || !bare_floor);
        let values = planes.flat_map(|plane| match plane.is_set() {
            true => content[plane].members().map(|id| Self::Value(plane, id.into())).collect(),
            false => Vec::from_iter(
                (!content[plane].is_none()).then(|| Self::Value(plane, content[plane].clone())),
            ),
        });
        objects.map(|object| Self::Object(object.class, object.kind.clone())).chain(values).collect()
    }
}
