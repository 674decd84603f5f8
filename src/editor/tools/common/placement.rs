//! Placing objects: who owns a new one, which layers a connection joins, and what a new object replaces.

use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane};

/// How objects are placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlacementOptions {
    /// The owner that the user has chosen, if any.
    pub owner: Option<PlayerId>,
    /// Whether a connection leads up from the layer, where it could lead either way.
    pub upwards: bool,
    /// Whether a connection that ends in rock hollows it.
    pub hollows_ends: bool,
    /// Whether a unit is added to a hex that has one of its kind and owner already.
    pub stacks_units: bool,
}

impl Default for PlacementOptions {
    fn default() -> Self {
        Self { owner: None, upwards: false, hollows_ends: true, stacks_units: false }
    }
}

impl PlacementOptions {
    /// The options for an object at `at`. Unless the user has chosen an owner, it goes to the owner of its hex, or
    /// else to the player who starts nearest to it.
    pub fn near(self, map: &Map, class: Class, layer: LayerIndex, at: Option<Coord>) -> Self {
        let goes_to_local_player = matches!(class, Class::City | Class::Building | Class::Unit);
        if self.owner.is_some() || !goes_to_local_player {
            return self;
        }
        let Some(at) = at else { return self };
        let landowner = map.player(&map.hex(layer, at).owner).map(|player| player.id.clone());
        Self { owner: landowner.or_else(|| owner_of_nearest_start(map, at)), ..self }
    }

    /// The chosen owner, or the first player if none is chosen or the chosen one is not on the map.
    pub fn owner(&self, map: &Map) -> PlayerId {
        let chosen = self.owner.clone().filter(|id| id.is_none() || map.player(id).is_some());
        chosen.or_else(|| map.metadata().players.first().map(|player| player.id.clone())).unwrap_or_default()
    }

    /// The layer of the upper end of a connection that is placed on `layer`. It is `None` on a map of one layer.
    pub fn upper_end(&self, map: &Map, layer: LayerIndex) -> Option<LayerIndex> {
        let downwards = Some(layer).filter(|layer| map.has_layer(layer.below()));
        if self.upwards { layer.above().or(downwards) } else { downwards.or(layer.above()) }
    }

    /// Whether a connection that ends on this hex would dig it out.
    pub fn would_hollow(&self, map: &Map, layer: LayerIndex, at: Coord) -> bool {
        let end = map.layer(layer);
        self.hollows_ends
            && end.is_underground()
            && map.hex(layer, at).content[Plane::State] == end.kind.state
    }
}

fn owner_of_nearest_start(map: &Map, at: Coord) -> Option<PlayerId> {
    let starts = map
        .objects
        .iter()
        .filter(|object| object.class == Class::Start && map.player(&object.owner).is_some());
    starts.min_by_key(|start| map.grid().distance(start.at, at)).map(|start| start.owner.clone())
}

/// Clears the way for a new object and returns it, unless it is there already. A hex holds one object of each class, but
/// any number of units.
pub(super) fn make_room(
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
        Class::Building => {
            object.owner = placing.owner(map);
            object.hp = map.max_hp(layer, at);
        }
        Class::Start | Class::City | Class::Unit => object.owner = placing.owner(map),
        Class::Connection | Class::Label | Class::Intended | Class::Conflict => {}
    }
    let has_same_slot = |other: &Object| other.class == class && other.layer == object.layer;
    let is_same = |other: &Object| has_same_slot(other) && other.kind == *kind && other.owner == object.owner;
    let is_stacked = class == Class::Unit && placing.stacks_units;
    if !is_stacked && map.objects.at(at).iter().any(|other| is_same(other)) {
        return None;
    }
    map.objects.remove_at(at, |other| class != Class::Unit && has_same_slot(other));
    Some(object)
}
