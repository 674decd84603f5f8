//! What a tool puts down, and the palette of it that each layer offers.

use crate::grid::{Coord, Grid, HexSet, Wrap};
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::{Definition, Entry, Habitat, Realm, Shape};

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

/// How objects are placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlacementOptions {
    /// `None` until the user chooses, which stands for the first player.
    pub owner: Option<PlayerId>,
    /// Whether a connection leads up from the layer, where it could lead either way.
    pub upwards: bool,
    /// Whether a connection that ends in rock hollows it.
    pub hollows_ends: bool,
}

impl Default for PlacementOptions {
    fn default() -> Self {
        Self { owner: None, upwards: false, hollows_ends: true }
    }
}

impl PlacementOptions {
    /// Unless the user has chosen an owner, a thing goes to the owner of its hex, or else to the player who starts
    /// nearest to it.
    pub fn near(self, map: &Map, ink: &Ink, layer: LayerIndex, at: Option<Coord>) -> Self {
        let at = at.filter(|_| matches!(ink, Ink::Object(Class::City | Class::Building | Class::Unit, _)));
        let nearest = |at| {
            let starts =
                map.objects.iter().filter(|it| it.class == Class::Start && map.player(&it.owner).is_some());
            starts.min_by_key(|start| map.grid().distance(start.at, at)).map(|start| start.owner.clone())
        };
        let landowner = |at| Some(map.player(&map.hex(layer, at).owner)?.id.clone());
        let owner = self.owner.clone().or_else(|| at.and_then(landowner)).or_else(|| at.and_then(nearest));
        Self { owner, ..self }
    }

    pub fn owner(&self, map: &Map) -> PlayerId {
        let chosen = self.owner.clone().filter(|id| id.is_none() || map.player(id).is_some());
        chosen.or_else(|| map.metadata().players.first().map(|player| player.id.clone())).unwrap_or_default()
    }

    /// The layer of the upper end of a connection placed on `layer`. `None` on a map of one layer.
    pub fn upper_end(&self, map: &Map, layer: LayerIndex) -> Option<LayerIndex> {
        let down = Some(layer).filter(|layer| map.has_layer(layer.below()));
        if self.upwards { layer.above().or(down) } else { down.or(layer.above()) }
    }

    pub fn would_hollow(&self, map: &Map, layer: LayerIndex, at: Coord) -> bool {
        let end = map.layer(layer);
        self.hollows_ends
            && end.is_underground()
            && map.hex(layer, at).content[Plane::State] == end.kind.state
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

    fn entry<'a>(&self, map: &'a Map) -> Option<Entry<'a>> {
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

/// Clears the way for a new object and gives it, unless it is there already. A hex holds one of each class, but
/// any number of different units.
fn make_room(
    map: &mut Map,
    class: Class,
    kind: &Id,
    mut layer: LayerIndex,
    at: Coord,
    placing: &PlacementOptions,
) -> Option<Object> {
    if class == Class::Connection {
        layer = placing.upper_end(map, layer)?;
        let dig = Paint::Put(Plane::State, map.rules().siege.dug_state.clone());
        for end in [layer, layer.below()] {
            if placing.would_hollow(map, end, at) {
                map.paint(end, [at], &dig);
            }
        }
    }
    let mut object = Object::new(class, kind.clone(), map.layer(layer).id().clone(), at);
    match class {
        Class::Building => (object.owner, object.hp) = (placing.owner(map), map.max_hp(layer, at)),
        Class::Start | Class::City | Class::Unit => object.owner = placing.owner(map),
        Class::Connection | Class::Label | Class::Intended | Class::Conflict => {}
    }
    let rival = |other: &Object| other.class == class && other.layer == object.layer;
    if map
        .objects
        .at(at)
        .iter()
        .any(|other| rival(other) && other.kind == *kind && other.owner == object.owner)
    {
        return None;
    }
    map.objects.remove_at(at, |other| class != Class::Unit && rival(other));
    Some(object)
}

pub(crate) struct PaletteSection {
    pub title: &'static str,
    pub inks: Vec<Ink>,
}

/// What can be put on `layer`. No shelf is empty.
pub(crate) fn palette(map: &Map, layer: LayerIndex) -> Vec<PaletteSection> {
    fn ids<T: Definition>(all: &[T], keep: impl Fn(&T) -> bool) -> Vec<Id> {
        all.iter().filter(|it| keep(it)).map(|it| it.entry().id.clone()).collect()
    }
    let (rules, kind) = (map.rules(), &map.layer(layer).kind);
    let (realm, below) = (kind.realm, kind.realm == Realm::Underground);
    let values = |title, plane, ids: Vec<Id>| PaletteSection {
        title,
        inks: ids.into_iter().map(|id| Ink::Value(plane, id)).collect(),
    };
    let objects = |title, class, ids: Vec<Id>| PaletteSection {
        title,
        inks: ids.into_iter().map(|id| Ink::Object(class, id)).collect(),
    };
    let is_a_state = |terrain: &Id| rules.states.iter().any(|state| state.terrain == *terrain);
    let mut biomes: Vec<_> = rules.biomes.iter().filter(|_| below).collect();
    biomes.sort_by_key(|biome| !biome.layers.contains(&kind.id));
    let is_native = |habitat: &Habitat| {
        let is_here =
            |id: &Id| rules.biomes.find(id.as_str()).is_none_or(|biome| biome.layers.contains(&kind.id));
        habitat.includes_layer(&kind.id) && (habitat.biomes.is_empty() || habitat.biomes.iter().any(is_here))
    };
    let mut growths: Vec<_> =
        rules.extras.iter().filter(|it| it.realm == realm && !it.grows.is_empty()).collect();
    growths.sort_by_key(|extra| !extra.grows.iter().any(is_native));
    let players = &map.metadata().players;
    let owners = players.iter().map(|player| player.id.to_id()).chain(players.first().map(|_| Id::NONE));
    let marks = [Class::Start, Class::City, Class::Label]
        .into_iter()
        .filter(|class| *class != Class::City || realm == Realm::Surface);
    let shelves = [
        values("State", Plane::State, ids(&rules.states, |_| below)),
        values(
            "Terrain",
            Plane::Terrain,
            ids(&rules.terrains, |it| it.realm == realm && !is_a_state(&it.id)),
        ),
        objects(
            "Connections",
            Class::Connection,
            rules
                .placeable_connections()
                .filter(|_| map.layers().len() > 1)
                .map(|it| it.id.clone())
                .collect(),
        ),
        values("Ore", Plane::Resource, ids(&rules.resources, |it| below && rules.is_ore(it))),
        values(
            "Loot",
            Plane::Resource,
            ids(&rules.resources, |it| below && !it.terrain.is_none() && !rules.is_ore(it)),
        ),
        values("Extras", Plane::Extras, ids(&rules.extras, |it| it.realm == realm && it.grows.is_empty())),
        values(
            "Specials",
            Plane::Resource,
            ids(&rules.resources, |it| realm == Realm::Surface && it.terrain.is_none()),
        ),
        values("Biomes", Plane::Biome, biomes.into_iter().map(|biome| biome.id.clone()).collect()),
        values("Growths", Plane::Extras, growths.into_iter().map(|extra| extra.id.clone()).collect()),
        PaletteSection { title: "Scenario", inks: marks.map(|class| Ink::Object(class, Id::NONE)).collect() },
        values("Territory", Plane::Owner, owners.clone().collect()),
        values(
            "Origin",
            Plane::Origin,
            ["natural", "excavated"].into_iter().filter(|_| below).map(Id::new).collect(),
        ),
        values("Discovery", Plane::Discovered, owners.filter(|_| below).collect()),
        objects("Buildings", Class::Building, ids(&rules.buildings, |_| true)),
        objects("Units", Class::Unit, ids(&rules.units, |_| true)),
    ];
    shelves.into_iter().filter(|shelf| !shelf.inks.is_empty()).collect()
}
