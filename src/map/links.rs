//! The values of fields that point at something on the map: hexes, paths, and references to objects, regions and
//! players.
//!
//! A reference is an id, so it holds wherever its target moves, and dangles once the target is gone. Units and cities
//! always have an id, and any other object gets one when something first refers to it. The hexes and paths in a field
//! move when the ground under them moves, or the thing that holds the field. A value of the wrong type is never
//! changed.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::records::Holder;
use super::scenario::{Referent, Visit};
use super::{Map, Object, Properties, Value};
use crate::dice::Dice;
use crate::grid::{Coord, Grid, Hex, OutsideMap};
use crate::id::{Id, PlayerId};
use crate::rules::{Field, FieldKind, Rules};

/// An id for an object, which differs from one `attempt` to the next.
pub(crate) fn generated_id(object: &Object, attempt: u64) -> Id {
    let dice = Dice::new(object.at.key()).named(object.layer.as_str()).named(object.owner.as_str());
    let stem = if object.class.needs_kind() { object.kind.as_str() } else { object.class.name() };
    Id::new(&format!("{stem}_{:06x}", dice.with(attempt).below(1 << 24)))
}

/// The hexes of one item of a field, which are none unless it is a hex or a path.
pub(crate) fn hexes_of(field: &Field, item: &Value) -> Vec<Coord> {
    if field.kind == FieldKind::Hex {
        item.as_hex().into_iter().collect()
    } else if field.kind == FieldKind::Path {
        item.as_path().unwrap_or_default()
    } else {
        Vec::new()
    }
}

/// One item of a field, with each of its hexes moved by `place`. A hex that has no place is left out, and the result is
/// `None` if none is left.
pub(crate) fn moved_item(
    field: &Field,
    item: &Value,
    place: impl Fn(Coord) -> Option<Coord>,
) -> Option<Value> {
    let hexes = hexes_of(field, item);
    if hexes.is_empty() {
        return Some(item.clone());
    }
    let moved: Vec<_> = hexes.into_iter().filter_map(place).collect();
    let first = *moved.first()?;
    Some(if field.kind == FieldKind::Hex { first.into() } else { Value::path(moved) })
}

/// How the links of a thing change when it is copied or moved.
#[derive(Clone, Copy)]
pub(crate) struct Relinking<'a> {
    pub hex: &'a dyn Fn(Coord) -> Option<Coord>,
    /// Gives the new target of a reference of a kind, or `None` to leave the reference as it is.
    pub reference: &'a dyn Fn(FieldKind, &Id) -> Option<Id>,
}

impl Relinking<'_> {
    pub const NONE: Relinking<'static> = Relinking { hex: &Some, reference: &|_, _| None };

    fn item(self, field: &Field, item: &Value) -> Option<Value> {
        if !field.kind.is_reference() {
            return moved_item(field, item, self.hex);
        }
        let target = item.as_id().filter(|id| !id.is_none()).and_then(|id| (self.reference)(field.kind, &id));
        Some(target.as_ref().map_or_else(|| item.clone(), Value::from))
    }
}

impl Holder<'_> {
    /// `properties` with each hex, path and reference replaced by what `change` gives, or removed if that is `None`.
    /// The result is `None` if there is no such value.
    pub fn rewrite_links(
        self,
        rules: &Rules,
        properties: &Properties,
        mut change: impl FnMut(&Field, &Value) -> Option<Value>,
    ) -> Option<Properties> {
        let mut changed = None;
        for (key, value) in properties {
            let is_link = |field: &&Field| field.kind.is_place() || field.kind.is_reference();
            let Some(field) = self.field(rules, key).filter(is_link) else { continue };
            let new = match value.as_list() {
                Some(items) if field.list => {
                    Some(Value::List(items.iter().filter_map(|item| change(field, item)).collect()))
                }
                None if field.list => continue,
                Some(_) | None => change(field, value),
            };
            let changed: &mut Properties = changed.get_or_insert_with(|| properties.clone());
            match new {
                Some(new) => changed.insert(key.clone(), new),
                None => changed.remove(key),
            };
        }
        changed
    }

    pub fn relinked(self, rules: &Rules, properties: &Properties, how: Relinking<'_>) -> Option<Properties> {
        self.rewrite_links(rules, properties, |field, item| how.item(field, item))
    }
}

impl Object {
    pub fn relink(&mut self, rules: &Rules, how: Relinking<'_>) {
        if let Some(properties) = self.holder().relinked(rules, &self.properties, how) {
            self.properties = properties;
        }
    }

    /// The ids of the objects that this one refers to.
    pub fn referred_objects<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = Id> {
        let items = self.holder().items(rules, &self.properties);
        items.filter(|(field, _)| field.kind == FieldKind::Object).filter_map(|(_, item)| item.as_id())
    }

    /// The object after `motion`, or `None` if that is off the map. Its paths go with it, and stop at the map's edge. A
    /// field that holds a single hex, such as a target, names a place on the map, and stays as it is.
    pub fn moved(&self, rules: &Rules, grid: Grid, motion: &dyn Fn(Hex) -> Hex) -> Option<Self> {
        let at = grid.coord(motion(grid.hex(self.at)))?;
        let place = |hex: Coord| grid.coord(grid.nearest(motion(grid.nearest_copy(self.at, hex))));
        let moved = self.holder().rewrite_links(rules, &self.properties, |field, item| {
            let is_on_map = hexes_of(field, item).into_iter().all(|hex| grid.contains(hex));
            if field.kind == FieldKind::Path && is_on_map {
                moved_item(field, item, place)
            } else {
                Some(item.clone())
            }
        });
        let mut object = Self { at, ..self.clone() };
        if let Some(properties) = moved {
            object.properties = properties;
        }
        Some(object)
    }
}

/// Why a link leads nowhere.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Dangling {
    #[error("there is no {what} {id:?}")]
    Reference { what: &'static str, id: Id },
    #[error(transparent)]
    Hex(OutsideMap),
}

/// All that the references of a map can lead to, by id.
pub(crate) struct Targets {
    grid: Grid,
    objects: FxHashMap<Id, Arc<Object>>,
    /// The position of each region in the map's list.
    regions: FxHashMap<Id, usize>,
    players: FxHashSet<PlayerId>,
}

impl Targets {
    pub fn of(map: &Map) -> Self {
        let mut objects = FxHashMap::default();
        for object in map.objects.iter().filter(|object| !object.id.is_none() && !object.class.is_mark()) {
            objects.entry(object.id.clone()).or_insert_with(|| Arc::clone(object));
        }
        Self {
            grid: map.grid,
            objects,
            regions: map.metadata.regions.iter().map(|region| region.id.clone()).zip(0..).collect(),
            players: map.metadata.players.iter().map(|player| player.id.clone()).collect(),
        }
    }

    pub fn object(&self, id: &Id) -> Option<&Arc<Object>> {
        self.objects.get(id)
    }

    /// The position of a region in the map's list.
    pub fn region(&self, id: &Id) -> Option<usize> {
        self.regions.get(id).copied()
    }

    /// Checks that one item of a field leads somewhere. A reference to `none` is no reference.
    pub fn check(&self, field: &Field, item: &Value) -> Result<(), Dangling> {
        for at in hexes_of(field, item) {
            self.grid.check(at).map_err(Dangling::Hex)?;
        }
        let Some(id) = item.as_id().filter(|id| field.kind.is_reference() && !id.is_none()) else {
            return Ok(());
        };
        let (what, exists) = if field.kind == FieldKind::Object {
            ("object", self.objects.contains_key(&id))
        } else if field.kind == FieldKind::Region {
            ("region", self.regions.contains_key(&id))
        } else {
            ("player", self.players.contains(&PlayerId::from(&id)))
        };
        if exists { Ok(()) } else { Err(Dangling::Reference { what, id }) }
    }
}

impl Map {
    /// Whether the ruleset has any field that holds a hex, a path or a reference.
    pub fn can_have_links(&self) -> bool {
        self.rules.fields.iter().any(|field| field.kind.is_place() || field.kind.is_reference())
    }

    /// Does [`Holder::rewrite_links`] to everything on the map. `change` is also given the id of the holder's layer.
    pub fn rewrite_links(&mut self, mut change: impl FnMut(&Id, &Field, &Value) -> Option<Value>) {
        if !self.can_have_links() {
            return;
        }
        let rules = Arc::clone(&self.rules);
        self.rewrite_properties(|record, properties| {
            let layer = record.layer();
            record.holder().rewrite_links(&rules, properties, |field, item| change(&layer, field, item))
        });
    }

    /// Makes each reference to the object or the region `old` lead to `new`, in fields and in the scenario.
    pub fn follow_rename(&mut self, kind: FieldKind, old: &Id, new: &Id) {
        let referents: &[_] =
            if kind == FieldKind::Region { &[Referent::Region] } else { &[Referent::Unit, Referent::City] };
        if !self.metadata.scenario.is_empty() {
            for referent in referents {
                self.metadata_mut().scenario.rename(*referent, old, new);
            }
        }
        let reference = |other: FieldKind, id: &Id| (other == kind && id == old).then(|| new.clone());
        let how = Relinking { reference: &reference, ..Relinking::NONE };
        self.rewrite_links(|_, field, item| how.item(field, item));
    }

    /// The id by which a field can refer to one of the map's objects. An object that has none is given one.
    pub fn make_referable(&mut self, object: &Object) -> Id {
        if !object.id.is_none() {
            return object.id.clone();
        }
        let is_free = |id: &Id| self.objects.iter().all(|other| other.id != *id);
        let id = (0..).map(|attempt| generated_id(object, attempt)).find(is_free).unwrap_or_default();
        self.objects.remove(object);
        self.objects.add(Object { id: id.clone(), ..object.clone() });
        id
    }

    /// Prepares `copies` for being added to the map. A copy gets a new id if its id is taken and matters to a
    /// reference, and the references among the copies follow the new ids. For example, a pasted guard then guards the
    /// pasted king.
    pub(super) fn relink_copies(&self, copies: &mut [Object]) {
        if !self.rules.fields.iter().any(|field| field.kind == FieldKind::Object) {
            return;
        }
        let referred: FxHashSet<_> =
            copies.iter().flat_map(|copy| copy.referred_objects(&self.rules)).collect();
        let matters = |copy: &Object| {
            !copy.id.is_none()
                && !copy.class.is_mark()
                && (!copy.class.has_id() || referred.contains(&copy.id))
        };
        if !copies.iter().any(matters) {
            return;
        }
        let on_map: FxHashSet<_> = self.objects.iter().map(|object| &object.id).collect();
        let mut given = FxHashSet::default();
        let mut renamed = FxHashMap::default();
        let mut attempt = 0;
        for copy in copies.iter_mut().filter(|copy| matters(copy)) {
            let old = copy.id.clone();
            while on_map.contains(&copy.id) || !given.insert(copy.id.clone()) {
                copy.id = generated_id(copy, attempt);
                attempt += 1;
            }
            renamed.entry(old).or_insert_with(|| copy.id.clone());
        }
        let reference = |kind, id: &Id| renamed.get(id).filter(|_| kind == FieldKind::Object).cloned();
        for copy in copies {
            copy.relink(&self.rules, Relinking { reference: &reference, ..Relinking::NONE });
        }
    }
}
