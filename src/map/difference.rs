//! What differs between two maps: by field, by object and by hex.
//!
//! The maps need not be copies of one another, nor have the same size or layers. The changes of fields and objects
//! are found at once, and those of hexes only as they are iterated, since there may be millions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{
    Class, Content, Controller, CustomPlanes, HexKind, Map, Object, Objective, Plane, PlaneValue, Player,
    Properties, Region, Trigger, Value,
};
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::Id;
use crate::text::ron_line;

/// One hex of one layer, which is named by its id.
pub(crate) type LayerHex = (Id, Coord);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub place: Option<LayerHex>,
    /// A plane, an object, or a field of the map.
    pub subject: String,
    /// The old value, or `None` if the subject was added.
    pub before: Option<String>,
    /// The new value, or `None` if the subject was removed.
    pub after: Option<String>,
}

impl Change {
    /// Shortens long values by leaving out most of the words that the old and the new value share at their start and
    /// their end, so that the difference fits on a line.
    pub fn abridged(&self) -> Self {
        const KEPT: usize = 2;
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return self.clone() };
        let [old, new] = [before, after].map(|text| text.split(' ').collect::<Vec<_>>());
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let [head, tail] = [head, tail].map(|same| if same > 3 * KEPT { same - KEPT } else { 0 });
        let dots = |cut: usize| if cut > 0 { "…" } else { "" };
        let [before, after] = [old, new]
            .map(|words| Some([dots(head), &words[head..words.len() - tail].join(" "), dots(tail)].concat()));
        Self { before, after, ..self.clone() }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let details = |text: &str| if text.is_empty() { String::new() } else { format!(" ({text})") };
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => write!(out, "{}: {before} -> {after}", self.subject),
            (Some(before), None) => write!(out, "{} removed{}", self.subject, details(before)),
            (None, after) => {
                write!(out, "{} added{}", self.subject, details(after.as_deref().unwrap_or_default()))
            }
        }
    }
}

/// What makes an object the same one in two maps: the id of a unit or a city, and the place and kind of anything
/// else.
pub(super) type Identity = (Class, Id, Option<(LayerHex, Id)>);

pub(super) fn objects_by_identity(map: &Map) -> BTreeMap<Identity, Vec<Object>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for object in map.objects.iter() {
        all.entry(object.identity()).or_default().push(Object::clone(object));
    }
    all
}

impl Object {
    pub(super) fn identity(&self) -> Identity {
        let has_id = self.class.has_id();
        // A building is still the same one after it has been given an id for a reference.
        let id = if has_id || self.class.is_mark() { self.id.clone() } else { Id::NONE };
        (self.class, id, (!has_id).then(|| ((self.layer.clone(), self.at), self.kind.clone())))
    }

    /// A few words that say which object this is, such as "unit scout_1".
    pub(super) fn designation(&self) -> String {
        let which = [&self.id, &self.kind].into_iter().find(|id| !id.is_none());
        self.class.name().to_lowercase() + &which.map(|id| format!(" {id}")).unwrap_or_default()
    }
}

/// A description, on one line, of all that a thing holds apart from its identity.
pub(super) trait Details {
    fn details(&self) -> String;
}

impl Details for Value {
    fn details(&self) -> String {
        format!("{self:?}")
    }
}

impl Player {
    fn summary(&self) -> String {
        let colour = self.colour.map(|colour| format!(", {colour}")).unwrap_or_default();
        let mut summary =
            format!("{:?}, faction {}{colour}, techs {:?}", self.name, self.faction, self.techs);
        if !self.team.is_none() {
            summary += &format!(", team {}", self.team);
        }
        if self.controller == Controller::Computer {
            summary += ", computer";
        }
        if let Some(stock) = self.stock {
            summary += &format!(", stock of {stock}");
        }
        summary
    }
}

impl Region {
    fn summary(&self) -> String {
        let hexes: String = self.hexes.iter().map(|at| format!(" {at}")).collect();
        let colour = self.colour.map(|colour| format!(" in {colour}")).unwrap_or_default();
        format!("{:?}{colour} on {}:{hexes}", self.name, self.layer)
    }
}

fn with_properties(summary: String, properties: &Properties) -> String {
    if properties.is_empty() { summary } else { format!("{summary}, {properties:?}") }
}

impl Details for Player {
    fn details(&self) -> String {
        with_properties(self.summary(), &self.properties)
    }
}

impl Details for Region {
    fn details(&self) -> String {
        with_properties(self.summary(), &self.properties)
    }
}

impl Details for Objective {
    fn details(&self) -> String {
        ron_line(self).unwrap_or_default()
    }
}

impl Details for Trigger {
    fn details(&self) -> String {
        ron_line(self).unwrap_or_default()
    }
}

impl Details for Object {
    fn details(&self) -> String {
        let has_optional_id = !self.class.has_id() && !self.class.is_mark() && !self.id.is_none();
        let parts = [
            has_optional_id.then(|| format!("id {}", self.id)),
            (!self.id.is_none()).then(|| format!("{} {}", self.layer, self.at)),
            (!self.id.is_none() && !self.kind.is_none()).then(|| self.kind.to_string()),
            (!self.name.is_empty()).then(|| format!("{:?}", self.name)),
            (!self.owner.is_none()).then(|| format!("of {}", self.owner)),
            (!self.properties.is_empty()).then(|| format!("{:?}", self.properties)),
        ];
        let look = self.look.differences().map(|(name, value)| format!("{name} {value}"));
        parts.into_iter().flatten().chain(self.condition()).chain(look).collect::<Vec<_>>().join(", ")
    }
}

/// The deepest folder that holds all the mods of both maps.
fn folder_of_mods(maps: [&Map; 2]) -> &Path {
    let mods = maps.iter().flat_map(|map| &map.metadata().mods);
    let mut folders = mods.clone().next().into_iter().flat_map(|path| path.ancestors().skip(1));
    folders.find(|folder| mods.clone().all(|path| path.starts_with(folder))).unwrap_or(Path::new(""))
}

/// The fields of a map that have no one position on it, as text by their names. The paths of mods are given from
/// `folder`.
fn fields(map: &Map, folder: &Path) -> BTreeMap<String, String> {
    let (metadata, grid) = (map.metadata(), map.grid());
    let generated = metadata.generated.as_ref().map_or("no".into(), |generated| {
        let recipe_hash = Dice::new(0).named(&generated.recipe).bits() as u32;
        format!("seed {}, version {}, recipe {recipe_hash:08x}", generated.seed, generated.version)
    });
    let mods: Vec<_> = metadata.mods.iter().map(|path| path.strip_prefix(folder).unwrap_or(path)).collect();
    let mut fields = BTreeMap::from([
        ("size".into(), format!("{}x{}", grid.width(), grid.height())),
        ("layout".into(), grid.layout().id().into()),
        ("wrap".into(), grid.wrap().id().into()),
        ("name".into(), format!("{:?}", metadata.name)),
        ("author".into(), format!("{:?}", metadata.author)),
        ("description".into(), format!("{:?}", metadata.description)),
        ("briefing".into(), format!("{:?}", metadata.scenario.briefing)),
        ("generated".into(), generated),
        ("mods".into(), format!("{mods:?}")),
    ]);
    for (key, value) in &metadata.properties {
        fields.insert(format!("property {key:?}"), format!("{value:?}"));
    }
    for objective in &metadata.scenario.objectives {
        fields.insert(format!("objective {}", objective.id), objective.details());
    }
    for trigger in &metadata.scenario.triggers {
        fields.insert(format!("trigger {}", trigger.id), trigger.details());
    }
    for (key, kind) in &metadata.property_types {
        fields.insert(format!("type of the property {key:?}"), kind.to_string());
    }
    let mut add_record = |name: String, summary: String, properties: &Properties| {
        for (key, value) in properties {
            fields.insert(format!("{name} property {key:?}"), format!("{value:?}"));
        }
        fields.insert(name, summary);
    };
    for layer in map.layers() {
        add_record(format!("layer {}", layer.id()), String::new(), &layer.properties);
    }
    for player in &metadata.players {
        add_record(format!("player {}", player.id), player.summary(), &player.properties);
    }
    for region in &metadata.regions {
        add_record(format!("region {}", region.id), region.summary(), &region.properties);
    }
    fields
}

fn field_changes(before: &Map, after: &Map) -> Vec<Change> {
    let folder = folder_of_mods([before, after]);
    let (old, new) = (fields(before, folder), fields(after, folder));
    let mut changes = Vec::new();
    for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (before, after) = (old.get(name), new.get(name));
        if before != after {
            changes.push(Change {
                place: None,
                subject: name.clone(),
                before: before.cloned(),
                after: after.cloned(),
            });
        }
    }
    changes
}

fn object_changes(before: &Map, after: &Map) -> Vec<Change> {
    let (old, new) = (objects_by_identity(before), objects_by_identity(after));
    let mut changes = Vec::new();
    for identity in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let [old, new] = [&old, &new].map(|all| all.get(identity).map_or(&[][..], Vec::as_slice));
        // Objects that share an identity, such as two labels on one hex, are paired in order.
        for index in 0..old.len().max(new.len()) {
            let (before, after) = (old.get(index), new.get(index));
            if before != after
                && let Some(object) = after.or(before)
            {
                changes.push(Change {
                    place: Some((object.layer.clone(), object.at)),
                    subject: object.designation(),
                    before: before.map(Object::details),
                    after: after.map(Object::details),
                });
            }
        }
    }
    changes
}

/// The comparison of two maps. Maps of different sizes are compared where they overlap, and a layer that only one of
/// them has is compared with a blank layer.
#[derive(Clone)]
pub(crate) struct Difference {
    before: Map,
    after: Map,
    /// The changes of the map's own fields, followed by those of its objects.
    field_and_object_changes: Vec<Change>,
}

impl Difference {
    pub fn new(before: &Map, after: &Map) -> Self {
        let mut field_and_object_changes = field_changes(before, after);
        field_and_object_changes.extend(object_changes(before, after));
        let mut difference = Self { before: before.clone(), after: after.clone(), field_and_object_changes };
        for layer in before.layers().iter().chain(after.layers()) {
            difference.before.add_layer(layer.id());
            difference.after.add_layer(layer.id());
        }
        difference
    }

    /// The later map, with a blank layer added for each one that only the earlier map has.
    pub fn after(&self) -> &Map {
        &self.after
    }

    pub fn field_and_object_changes(&self) -> &[Change] {
        &self.field_and_object_changes
    }

    /// The value to compare. Where both maps lack a mod, a guess at a default is not the same as a value that a file
    /// states.
    fn value<'a>(&self, content: &'a Content, plane: Plane) -> &'a Id {
        let both_lack_mods = self.before.rules().lacks_mods && self.after.rules().lacks_mods;
        if both_lack_mods { content.stored(plane) } else { &content[plane] }
    }

    fn differ(&self, old: &Content, new: &Content) -> bool {
        Plane::ALL.into_iter().any(|plane| self.value(old, plane) != self.value(new, plane))
    }

    /// The hex before and after, if they differ.
    pub fn at(&self, layer: &Id, at: Coord) -> Option<[&HexKind; 2]> {
        if !self.before.grid().contains(at) || !self.after.grid().contains(at) {
            return None;
        }
        let old = self.before.hex(self.before.layer_index(layer)?, at);
        let new = self.after.hex(self.after.layer_index(layer)?, at);
        let [old_planes, new_planes] = self.custom_planes(layer);
        (self.differ(&old.content, &new.content) || old_planes.differs_at(new_planes, at))
            .then_some([old, new])
    }

    /// The custom planes of a layer, before and after.
    fn custom_planes(&self, layer: &Id) -> [&CustomPlanes; 2] {
        [&self.before, &self.after]
            .map(|map| &map.layer(map.layer_index(layer).unwrap_or_default()).custom_planes)
    }

    /// The hexes of one layer that differ, row by row.
    pub fn hexes<'a>(&'a self, layer: &Id) -> impl Iterator<Item = Coord> + use<'a> {
        let (before, after) = (&self.before, &self.after);
        let [old, new] = [before, after].map(|map| map.layer(map.layer_index(layer).unwrap_or_default()));
        let mut cells_differ = rustc_hash::FxHashMap::default();
        after.grid().coords().filter(|at| before.grid().contains(*at)).filter(move |at| {
            let (old_cell, new_cell) = (old.cell(*at), new.cell(*at));
            *cells_differ
                .entry((old_cell, new_cell))
                .or_insert_with(|| self.differ(&before.kind(old_cell).content, &after.kind(new_cell).content))
                || old.custom_planes.differs_at(&new.custom_planes, *at)
        })
    }

    /// A change for each plane that differs, of each hex that differs.
    pub fn planes(&self) -> impl Iterator<Item = Change> {
        self.after.layers().iter().flat_map(move |layer| {
            self.hexes(layer.id()).flat_map(move |at| {
                self.plane_changes(layer.id(), at).chain(self.custom_plane_changes(layer.id(), at))
            })
        })
    }

    fn custom_plane_changes(&self, layer: &Id, at: Coord) -> impl Iterator<Item = Change> {
        let [old, new] = self.custom_planes(layer);
        old.ids_with(new).into_iter().filter_map(move |plane| {
            let (before, after) = (old.value(plane, at), new.value(plane, at));
            (before != after).then(|| Change {
                place: Some((layer.clone(), at)),
                subject: plane.to_string(),
                before: Some(PlaneValue::text_or_none(before.as_ref())),
                after: Some(PlaneValue::text_or_none(after.as_ref())),
            })
        })
    }

    fn plane_changes(&self, layer: &Id, at: Coord) -> impl Iterator<Item = Change> {
        let hexes = self.at(layer, at);
        Plane::ALL.into_iter().filter_map(move |plane| {
            let [before, after] = hexes?.map(|hex| self.value(&hex.content, plane));
            (before != after).then(|| Change {
                place: Some((layer.clone(), at)),
                subject: plane.id().into(),
                before: Some(before.to_string()),
                after: Some(after.to_string()),
            })
        })
    }
}
