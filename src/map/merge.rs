//! Three-way merging, by hex, plane and object. Where both sides changed one thing, ours stays and a mark says so.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::difference::{Particulars, objects_by_identity};
use super::{
    About, Class, Content, Difference, HexKind, Map, Object, Place, Plane, Player, Properties, Region,
    Reshape,
};
use crate::error::{Error, Result};
use crate::grid::{Coord, Wrap};
use crate::id::Id;
use crate::rules::SURFACE;
use crate::text::Comments;

/// The base, ours and theirs.
type Three<'a, T> = [&'a T; 3];

/// `None` where the two sides changed it in different ways.
fn pick<T: PartialEq + Clone>([base, ours, theirs]: Three<'_, T>) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours.clone()) } else { (ours == base).then(|| theirs.clone()) }
}

/// Without what either side took out, and with what either added. It cannot conflict.
fn members<T: Ord + Clone>([base, ours, theirs]: [&[T]; 3]) -> Vec<T> {
    let [had, mine, others] = [base, ours, theirs].map(BTreeSet::from_iter);
    match pick([&base, &ours, &theirs]) {
        Some(whole) => whole.to_vec(),
        None => {
            let kept = ours.iter().filter(|it| others.contains(it) || !had.contains(it));
            kept.chain(theirs.iter().filter(|it| !had.contains(it) && !mine.contains(it))).cloned().collect()
        }
    }
}

/// What theirs had, in full, wherever ours was kept.
#[derive(Default)]
struct Clashes(Vec<String>);

impl Clashes {
    fn field<T: PartialEq + Clone + std::fmt::Debug>(&mut self, name: &str, sides: Three<'_, T>) -> T {
        pick(sides).unwrap_or_else(|| {
            self.0.push(format!("{name} {:?}", sides[2]));
            sides[1].clone()
        })
    }

    /// By key, in our order. `both` merges one that is on all three sides.
    fn keyed<K: Ord + Clone, T: PartialEq + Clone + Particulars>(
        &mut self,
        sides: [Vec<(K, &T)>; 3],
        name: impl Fn(&K) -> String,
        mut both: impl FnMut(&mut Self, &K, Three<'_, T>) -> T,
    ) -> Vec<(K, T)> {
        let (found, mut seen) =
            (sides.each_ref().map(|side| BTreeMap::from_iter(side.iter().cloned())), BTreeSet::new());
        let keys = sides[1..].iter().flatten().map(|(key, _)| key).filter(|key| seen.insert(*key));
        let merged = |key: &K| {
            let [base, ours, theirs] = found.each_ref().map(|side| side.get(key).copied());
            let value = match (pick([&base, &ours, &theirs]), [base, ours, theirs]) {
                (Some(value), _) => value.cloned(),
                (None, [Some(base), Some(ours), Some(theirs)]) => Some(both(self, key, [base, ours, theirs])),
                _ => {
                    self.0.push(match theirs {
                        Some(theirs) => format!("another {} ({})", name(key), theirs.particulars()),
                        None => format!("no {}", name(key)),
                    });
                    ours.cloned()
                }
            };
            Some((key.clone(), value?))
        };
        keys.filter_map(merged).collect()
    }

    fn properties(&mut self, sides: Three<'_, Properties>) -> Properties {
        let (sides, name) =
            (sides.map(|it| it.iter().map(|(key, value)| (key.clone(), value)).collect()), |key: &String| {
                format!("property {key:?}")
            });
        self.keyed(sides, name, |this, key, values| this.field(&name(key), values)).into_iter().collect()
    }

    fn player(&mut self, id: &Id, sides: Three<'_, Player>) -> Player {
        Player {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|it| &it.name)),
            colour: self.field(&format!("{id} coloured"), sides.map(|it| &it.colour)),
            faction: self.field(&format!("{id} of the faction"), sides.map(|it| &it.faction)),
            techs: members(sides.map(|it| it.techs.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    fn region(&mut self, id: &Id, sides: Three<'_, Region>) -> Region {
        Region {
            id: id.clone(),
            name: self.field(&format!("{id} named"), sides.map(|it| &it.name)),
            layer: self.field(&format!("{id} on"), sides.map(|it| &it.layer)),
            hexes: members(sides.map(|it| it.hexes.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    fn about(&mut self, sides: Three<'_, About>) -> About {
        let players = sides.map(|about| about.players.iter().map(|it| (it.id.clone(), it)).collect());
        let regions = sides.map(|about| about.regions.iter().map(|it| (it.id.clone(), it)).collect());
        About {
            name: self.field("the name", sides.map(|it| &it.name)),
            author: self.field("the author", sides.map(|it| &it.author)),
            description: self.field("the description", sides.map(|it| &it.description)),
            players: self
                .keyed(players, |id| format!("player {id}"), Self::player)
                .into_iter()
                .map(|it| it.1)
                .collect(),
            regions: self
                .keyed(regions, |id| format!("region {id}"), Self::region)
                .into_iter()
                .map(|it| it.1)
                .collect(),
            generated: self.field("the recipe", sides.map(|it| &it.generated)),
            mods: members(sides.map(|it| it.mods.as_slice())),
            properties: self.properties(sides.map(|it| &it.properties)),
        }
    }

    fn object(&mut self, sides: Three<'_, Object>) -> Object {
        let (layer, at) = self.field("", sides.map(|it| (it.layer.clone(), it.at)).each_ref());
        Object {
            layer,
            at,
            kind: self.field("", sides.map(|it| &it.kind)),
            name: self.field("", sides.map(|it| &it.name)),
            owner: self.field("", sides.map(|it| &it.owner)),
            level: self.field("", sides.map(|it| &it.level)),
            hp: self.field("", sides.map(|it| &it.hp)),
            properties: self.properties(sides.map(|it| &it.properties)),
            ..sides[1].clone()
        }
    }
}

/// The mark of a conflict. If `theirs` is too long for a line of the list of problems, the property `theirs` holds
/// all of it.
fn mark((layer, at): Place, kind: &str, theirs: &str) -> Object {
    const MAX_LENGTH: usize = 160;
    let mut mark = Object::new(Class::Conflict, kind.into(), layer, at);
    let shown = &theirs[..theirs.floor_char_boundary(MAX_LENGTH)];
    mark.name = format!("Theirs has {shown}");
    if shown != theirs {
        mark.name.push('…');
        mark.properties.insert("theirs".into(), theirs.into());
    }
    mark
}

/// With the planes that conflict, and their values.
fn merge_content(sides: Three<'_, Content>) -> (Content, Properties) {
    let (mut content, mut lost) = (sides[1].clone(), Properties::new());
    for plane in Plane::ALL {
        let values = sides.map(|it| it.stored(plane));
        match pick(values) {
            Some(value) => content[plane] = value,
            None if plane.is_set() => {
                content[plane] = Id::set(members(
                    values.map(|it| Vec::from_iter(it.members())).each_ref().map(Vec::as_slice),
                ));
            }
            None => _ = lost.insert(plane.id().into(), values[2].to_string()),
        }
    }
    // State, terrain and ore make sense only together, so where one conflicts, all stay ours.
    let ground = [Plane::State, Plane::Terrain, Plane::Resource];
    if ground.iter().any(|plane| lost.contains_key(plane.id())) {
        for plane in ground.into_iter().filter(|plane| sides[1].stored(*plane) != sides[2].stored(*plane)) {
            content[plane] = sides[1].stored(plane).clone();
            lost.insert(plane.id().into(), sides[2].stored(plane).to_string());
        }
    }
    (content, lost)
}

/// A side that lacks the layer counts as blank.
fn merge_layer(
    merged: &mut Map,
    layer: usize,
    sides: Three<'_, Map>,
    clashes: &mut Clashes,
    marks: &mut Vec<Object>,
) {
    let (id, mut results) = (merged.layers()[layer].id().clone(), FxHashMap::default());
    let mut maps = sides.map(Map::clone);
    let indices = maps.each_mut().map(|map| map.add_layer(&id));
    let layers = [0, 1, 2].map(|side| &maps[side].layers()[indices[side]]);
    merged.layer_mut(layer).properties = Arc::new(clashes.properties(layers.map(|it| &*it.properties)));
    // A plane that either side spells out may be meant for the defaults of a mod that the other side has not seen.
    let explicit_planes = layers[1].explicit_planes.union(&layers[2].explicit_planes);
    merged.layer_mut(layer).explicit_planes = Arc::new(explicit_planes.copied().collect());
    for at in merged.grid().coords() {
        let cells = layers.map(|layer| layer.cell(at));
        let (cell, lost) = results.entry(cells).or_insert_with(|| {
            let (content, lost) = merge_content([0, 1, 2].map(|side| &maps[side].kind(cells[side]).content));
            (merged.intern(layer, content), lost)
        });
        merged.set_cell(layer, at, *cell);
        if !lost.is_empty() {
            let theirs =
                Vec::from_iter(lost.iter().map(|(plane, value)| format!("{plane} {value}"))).join(", ");
            marks.push(Object { properties: lost.clone(), ..mark((id.clone(), at), "hex", &theirs) });
        }
    }
}

/// What `side` has changed on one layer: its properties, its regions, its objects and its hexes.
fn changes_on_layer(base: &Map, side: &Map, id: &Id) -> Vec<String> {
    /// The rest is still in the other side's file.
    const MAX_LISTED: usize = 10_000;
    let mut changes = Vec::new();
    let properties = |map: &Map| map.layer_index(id).map(|layer| map.layers()[layer].properties.clone());
    if let Some(changed) = properties(side).filter(|changed| Some(changed) != properties(base).as_ref()) {
        changes.push(format!("the properties {changed:?}"));
    }
    let [old, new] =
        [base, side].map(|map| BTreeMap::from_iter(map.about().regions.iter().map(|it| (&it.id, it))));
    for region in new.values().filter(|region| region.layer == *id && old.get(&region.id) != Some(region)) {
        changes.push(format!("region {} ({})", region.id, region.particulars()));
    }
    let difference = Difference::new(base, side);
    // Only what is added or changed stands in the way of a layer's removal.
    let objects = difference.others().iter().filter(|change| change.after.is_some()).cloned();
    for change in objects.chain(difference.planes()) {
        if let Some((_, at)) = change.place.as_ref().filter(|(layer, _)| layer == id) {
            changes.push(format!("{at} {change}"));
        }
        if changes.len() == MAX_LISTED {
            changes.push("and more".into());
            break;
        }
    }
    changes
}

/// Adds and removes layers. One that a side removed and the other changed is a conflict. Gives the layers whose
/// removal by theirs was refused.
fn merge_stack(
    merged: &mut Map,
    sides @ [base, ours, theirs]: Three<'_, Map>,
    clashes: &mut Clashes,
) -> Vec<Id> {
    let mut kept = Vec::new();
    for id in theirs.layers().iter().chain(ours.layers()).map(|layer| layer.id()) {
        match (sides.map(|map| map.layer_index(id).is_some()), merged.layer_index(id)) {
            ([false, false, true], _) => _ = merged.add_layer(id),
            ([true, false, true], _) => {
                let changes = changes_on_layer(base, theirs, id);
                if !changes.is_empty() {
                    clashes.0.push(format!(
                        "changes to the layer {id}, which ours removed: {}",
                        changes.join("; ")
                    ));
                }
            }
            ([true, true, false], Some(layer)) => {
                let leads_here = |object: &&Arc<Object>| {
                    ours.layer_index(id).is_some_and(|layer| ours.touches(object, layer))
                        && !base.objects.at(object.at).contains(object)
                };
                if changes_on_layer(base, ours, id).is_empty()
                    && !ours.objects.iter().any(|it| leads_here(&it))
                {
                    merged.remove_layer(layer);
                } else {
                    clashes.0.push(format!("no layer {id}"));
                    kept.push(id.clone());
                }
            }
            _ => {}
        }
    }
    kept
}

/// Theirs as it would be if it had left the layers `kept` alone: with the objects and regions that went with them.
fn with_layers_restored(base: &Map, theirs: &Map, kept: &[Id]) -> Map {
    let mut restored = theirs.clone();
    let identities = if kept.is_empty() { BTreeMap::new() } else { objects_by_identity(theirs) };
    let layers = Vec::from_iter(kept.iter().filter_map(|id| base.layer_index(id)));
    for object in base.objects.iter() {
        if layers.iter().any(|layer| base.touches(object, *layer))
            && !identities.contains_key(&object.identity())
        {
            restored.objects.add(Object::clone(object));
        }
    }
    for region in &base.about().regions {
        if kept.contains(&region.layer) && theirs.region(&region.id).is_err() {
            restored.about_mut().regions.push(region.clone());
        }
    }
    restored
}

/// The layer that a connection on `upper` leads down to.
fn layer_below<'a>(map: &'a Map, upper: &Id) -> Option<&'a Id> {
    Some(map.layers().get(map.layer_index(upper)? + 1)?.id())
}

/// Merges the objects that have one identity. Gives them with whether the two sides clash.
fn merge_twins(twins @ [base, ours, theirs]: [&[Object]; 3]) -> (Vec<Object>, bool) {
    match (pick(twins.each_ref()), base, ours, theirs) {
        (Some(objects), ..) => (objects.to_vec(), false),
        (None, [base], [ours], [theirs]) => {
            let mut clashes = Clashes::default();
            (vec![clashes.object([base, ours, theirs])], !clashes.0.is_empty())
        }
        (None, ..) => (ours.to_vec(), true),
    }
}

/// Puts the objects of all sides on `merged`, whose layers are settled.
fn merge_objects(merged: &mut Map, sides: Three<'_, Map>, marks: &mut Vec<Object>) {
    let found = sides.map(objects_by_identity);
    merged.objects = super::Objects::new(merged.grid());
    for identity in BTreeSet::from_iter(found[1..].iter().flat_map(BTreeMap::keys)) {
        let twins @ [base, ours, theirs] =
            found.each_ref().map(|all| all.get(identity).map_or(&[][..], Vec::as_slice));
        let (mut objects, mut is_clash) = merge_twins(twins);
        let is_homeless = |object: &Object| merged.layer_index(&object.layer).is_none();
        // A connection that one side has made must still lead to the layer that it was made for.
        let is_retargeted = |object: &Object| {
            let maker = if ours.contains(object) { sides[1] } else { sides[2] };
            object.class == Class::Connection
                && base.is_empty()
                && layer_below(maker, &object.layer) != layer_below(merged, &object.layer)
        };
        if objects.iter().any(is_homeless) {
            // The conflict over the layer holds what theirs has on it.
            objects = ours.iter().filter(|object| !is_homeless(object)).cloned().collect();
        } else if let Some(connection) = objects.iter().find(|object| is_retargeted(object)) {
            if ours.contains(connection) {
                let lower = layer_below(merged, &connection.layer).map_or("nothing", Id::as_str);
                let theirs =
                    format!("other layers, so that {} now leads to {lower}", connection.designation());
                marks.push(mark((connection.layer.clone(), connection.at), "object", &theirs));
            } else {
                (objects, is_clash) = (ours.to_vec(), true);
            }
        }
        if let Some(object) = ours.first().or(theirs.first()).filter(|_| is_clash) {
            let lost = theirs.iter().filter(|it| !ours.contains(it));
            let lost = Vec::from_iter(lost.map(|it| format!("{} ({})", it.designation(), it.particulars())));
            let theirs =
                if lost.is_empty() { format!("no {}", object.designation()) } else { lost.join("; ") };
            marks.push(mark((object.layer.clone(), object.at), "object", &theirs));
        }
        for object in objects {
            merged.objects.add(object);
        }
    }
}

fn owns_anything(map: &Map, player: &Id) -> bool {
    let mut kinds = (0..map.layers().len()).flat_map(|layer| map.kinds_on(layer));
    map.objects.iter().any(|it| it.owner == *player)
        || kinds.any(|(kind, _)| kind.content[Plane::Owner] == *player)
}

fn merge_alike(sides: Three<'_, Map>, clashes: &mut Clashes, marks: &mut Vec<Object>) -> Map {
    let [base, ours, theirs] = sides;
    // A default that one side could only guess at must stay a guess.
    let mut merged = if theirs.rules().lacks_mods && !ours.rules().lacks_mods {
        ours.with_rules(theirs.rules())
    } else {
        ours.clone()
    };
    let kept = merge_stack(&mut merged, sides, clashes);
    for layer in 0..merged.layers().len() {
        let id = merged.layers()[layer].id();
        if base.layer_index(id).is_none() || theirs.layer_index(id).is_some() {
            merge_layer(&mut merged, layer, sides, clashes, marks);
        }
    }
    let theirs = &with_layers_restored(base, theirs, &kept);
    let mut about = clashes.about([base, ours, theirs].map(Map::about));
    // The conflict over a layer that ours removed holds the regions that theirs has on it.
    let has_layer = |region: &Region| region.layer.is_none() || merged.layer_index(&region.layer).is_some();
    about.regions.retain_mut(|region| {
        if !has_layer(region)
            && let Ok(own) = ours.region(&region.id)
        {
            region.clone_from(own);
        }
        has_layer(region)
    });
    *merged.about_mut() = about;
    merge_objects(&mut merged, [base, ours, theirs], marks);
    for gone in base.about().players.iter().map(|it| &it.id).filter(|id| merged.player(id).is_none()) {
        let is_stray = |side: &Map| side.player(gone).is_none() && owns_anything(side, gone);
        let is_news = owns_anything(&merged, gone) && !is_stray(ours) && !is_stray(theirs);
        let what = if theirs.player(gone).is_some() { "things of the removed player" } else { "no player" };
        clashes.0.extend(is_news.then(|| format!("{what} {gone}")));
    }
    let wrap = Wrap::new(
        clashes.field("", sides.map(|it| it.grid().wrap().x()).each_ref()),
        clashes.field("", sides.map(|it| it.grid().wrap().y()).each_ref()),
    );
    let rewrapped = (wrap != ours.grid().wrap())
        .then(|| merged.reshaped(Reshape { wrap, ..Reshape::none(ours.grid()) }).ok());
    rewrapped.flatten().unwrap_or(merged)
}

fn are_lined_up(sides: Three<'_, Map>) -> bool {
    let frames = sides.map(|map| (map.grid().width(), map.grid().height(), map.grid().layout()));
    frames == [frames[0]; 3]
}

/// The merged map, and the marks that it was given for its conflicts.
pub(crate) fn merge(sides @ [base, ours, theirs]: Three<'_, Map>) -> (Map, Vec<Object>) {
    let (mut clashes, mut marks) = (Clashes::default(), Vec::new());
    let is_same = |one: &Map, other: &Map| {
        let difference = Difference::new(one, other);
        difference.others().is_empty() && difference.planes().next().is_none()
    };
    let mut merged = match are_lined_up(sides) {
        true => merge_alike(sides, &mut clashes, &mut marks),
        // A file does not say at which side it grew, so hexes cannot be lined up.
        false if is_same(base, ours) => theirs.clone(),
        false => {
            let is_lost = !is_same(base, theirs) && !is_same(ours, theirs);
            clashes.0.extend(is_lost.then(|| {
                "changes that cannot be lined up with ours, because the size or the layout changed".into()
            }));
            ours.clone()
        }
    };
    marks.extend(clashes.0.iter().map(|theirs| mark((SURFACE.into(), Coord::default()), "map", theirs)));
    for mark in &mut marks {
        if merged.layer_index(&mark.layer).is_none() {
            mark.layer = SURFACE.into();
        }
        merged.objects.add(mark.clone());
    }
    merged.comments = Comments::merge(sides.map(|map| &map.comments));
    (merged, marks)
}

/// Whether merging one hex gives different results under different defaults.
fn depends_on_defaults(hexes @ [base, ours, theirs]: Three<'_, HexKind>) -> bool {
    let values = |plane| hexes.map(|hex| hex.content.stored(plane));
    let is_undecided =
        |plane| pick(values(plane)).is_none() && values(plane).iter().any(|value| value.is_none());
    // A terrain that is left to its default comes and goes with the hollow.
    let terrain = |hex: &HexKind| hex.content.stored(Plane::Terrain).clone();
    let hides_a_change = |side: &HexKind, other: &HexKind| {
        side.content.stored(Plane::State) != base.content.stored(Plane::State)
            && !(side.hollow && base.hollow)
            && terrain(side).is_none()
            && terrain(base).is_none()
            && !terrain(other).is_none()
    };
    Plane::WITH_DEFAULTS.into_iter().any(is_undecided)
        || hides_a_change(ours, theirs)
        || hides_a_change(theirs, ours)
}

/// The first hex whose merge depends on the defaults that a missing mod may set.
fn hex_that_needs_mods(sides: Three<'_, Map>) -> Option<Place> {
    let grid = sides[1].grid();
    if !sides.iter().any(|map| map.rules().lacks_mods) || !are_lined_up(sides) {
        return None;
    }
    for id in sides[1].layers().iter().map(|layer| layer.id()).filter(|id| sides[2].layer_index(id).is_some())
    {
        let mut maps = sides.map(Map::clone);
        let layers = maps.each_mut().map(|map| map.add_layer(id));
        let mut seen = rustc_hash::FxHashSet::default();
        for at in grid.coords() {
            let cells = [0, 1, 2].map(|side| maps[side].layers()[layers[side]].cell(at));
            if seen.insert(cells) && depends_on_defaults([0, 1, 2].map(|side| maps[side].kind(cells[side]))) {
                return Some((id.clone(), at));
            }
        }
    }
    None
}

/// As [`merge`], but it refuses where a missing mod would make the result a guess.
pub(crate) fn checked_merge(sides: Three<'_, Map>) -> Result<(Map, Vec<Object>)> {
    match hex_that_needs_mods(sides) {
        None => Ok(merge(sides)),
        Some((layer, at)) => Err(Error::new(format!(
            "nothing was merged: a mod that the map names is missing or at fault, and the merge of {layer} {at} \
             depends on the defaults that it may set"
        ))),
    }
}
