//! Three-way merging, by hex, plane and object. Where both sides changed one thing, ours stays and a mark says so.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::difference::objects_by_identity;
use super::{
    About, Class, Content, Difference, Map, Object, Place, Plane, Player, Properties, Region, Reshape,
};
use crate::grid::{Coord, Wrap};
use crate::id::Id;
use crate::rules::SURFACE;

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

/// What theirs had, wherever ours was kept.
#[derive(Default)]
struct Clashes(Vec<String>);

impl Clashes {
    fn field<T: PartialEq + Clone + std::fmt::Debug>(&mut self, name: &str, sides: Three<'_, T>) -> T {
        const LONGEST: usize = 120;
        pick(sides).unwrap_or_else(|| {
            self.0.push(format!(
                "{name} {}",
                String::from_iter(format!("{:?}", sides[2]).chars().take(LONGEST))
            ));
            sides[1].clone()
        })
    }

    /// By key, in our order. `both` merges one that is on all three sides.
    fn keyed<K: Ord + Clone, T: PartialEq + Clone>(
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
                    self.0.push(format!("{} {}", if theirs.is_some() { "another" } else { "no" }, name(key)));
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

fn mark((layer, at): Place, kind: &str, theirs: &str) -> Object {
    Object { name: format!("Theirs has {theirs}"), ..Object::new(Class::Conflict, kind.into(), layer, at) }
}

/// With the planes that conflict, and their values.
fn merge_content(sides: Three<'_, Content>) -> (Content, Properties) {
    let (mut content, mut lost) = (sides[1].clone(), Properties::new());
    for plane in Plane::ALL {
        let values = sides.map(|it| &it[plane]);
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
        for plane in ground.into_iter().filter(|plane| sides[1][*plane] != sides[2][*plane]) {
            content[plane] = sides[1][plane].clone();
            lost.insert(plane.id().into(), sides[2][plane].to_string());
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

/// Adds and removes layers. One that a side removed and the other changed is a conflict.
fn merge_stack(merged: &mut Map, sides @ [base, ours, theirs]: Three<'_, Map>, clashes: &mut Clashes) {
    for id in theirs.layers().iter().chain(ours.layers()).map(|layer| layer.id()) {
        let is_changed = |side: &Map| {
            let difference = Difference::new(base, side);
            let mut places = difference.others().iter().filter_map(|change| change.place.as_ref());
            let unplaced = |map: &Map| {
                let regions = map.about().regions.iter().filter(|region| region.layer == *id);
                (
                    Vec::from_iter(regions.cloned()),
                    map.layer_index(id).map(|layer| map.layers()[layer].properties.clone()),
                )
            };
            places.any(|(layer, _)| layer == id)
                || difference.hexes(id).next().is_some()
                || unplaced(base) != unplaced(side)
        };
        match (sides.map(|map| map.layer_index(id).is_some()), merged.layer_index(id)) {
            ([false, false, true], _) => _ = merged.add_layer(id),
            ([true, false, true], _) if is_changed(theirs) => {
                clashes.0.push(format!("changes to the layer {id}, which ours removed"))
            }
            ([true, true, false], _) if is_changed(ours) => clashes.0.push(format!("no layer {id}")),
            ([true, true, false], Some(layer)) => merged.remove_layer(layer),
            _ => {}
        }
    }
}

fn merge_objects(sides: Three<'_, Map>, marks: &mut Vec<Object>) -> Vec<Object> {
    let (found, mut merged) = (sides.map(objects_by_identity), Vec::new());
    for identity in BTreeSet::from_iter(found[1..].iter().flat_map(BTreeMap::keys)) {
        let (twins, mut clashes) = (
            found.each_ref().map(|all| all.get(identity).map_or(&[][..], Vec::as_slice)),
            Clashes::default(),
        );
        match (pick(twins.each_ref()), twins) {
            (Some(objects), _) => merged.extend_from_slice(objects),
            (None, [[base], [ours], [theirs]]) => merged.push(clashes.object([base, ours, theirs])),
            (None, [_, ours, _]) => {
                merged.extend_from_slice(ours);
                clashes.0.push(String::new());
            }
        }
        if let Some(object) = twins[1].first().or(twins[2].first()).filter(|_| !clashes.0.is_empty()) {
            let theirs = twins[2].first().map(|it| format!("{} ({})", it.designation(), it.particulars()));
            let theirs = theirs.unwrap_or_else(|| format!("no {}", object.designation()));
            marks.push(mark((object.layer.clone(), object.at), "object", &theirs));
        }
    }
    merged
}

fn owns_anything(map: &Map, player: &Id) -> bool {
    let mut kinds = (0..map.layers().len()).flat_map(|layer| map.kinds_on(layer));
    map.objects.iter().any(|it| it.owner == *player)
        || kinds.any(|(kind, _)| kind.content[Plane::Owner] == *player)
}

fn merge_alike(sides: Three<'_, Map>, clashes: &mut Clashes, marks: &mut Vec<Object>) -> Map {
    let [base, ours, theirs] = sides;
    let mut merged = ours.clone();
    merge_stack(&mut merged, sides, clashes);
    for layer in 0..merged.layers().len() {
        let id = merged.layers()[layer].id();
        if base.layer_index(id).is_none() || theirs.layer_index(id).is_some() {
            merge_layer(&mut merged, layer, sides, clashes, marks);
        }
    }
    let mut about = clashes.about(sides.map(Map::about));
    about.regions.retain(|region| region.layer.is_none() || merged.layer_index(&region.layer).is_some());
    (*merged.about_mut(), merged.objects) = (about, super::Objects::new(merged.grid()));
    for object in merge_objects(sides, marks) {
        if merged.layer_index(&object.layer).is_some() {
            merged.objects.add(object);
        }
    }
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

/// The merged map, and the marks that it was given for its conflicts.
pub(crate) fn merge(sides @ [base, ours, theirs]: Three<'_, Map>) -> (Map, Vec<Object>) {
    let (mut clashes, mut marks) = (Clashes::default(), Vec::new());
    let is_same = |one: &Map, other: &Map| {
        let difference = Difference::new(one, other);
        difference.others().is_empty() && difference.planes().next().is_none()
    };
    let frames = sides.map(|map| (map.grid().width(), map.grid().height(), map.grid().layout()));
    let mut merged = match frames == [frames[0]; 3] {
        true => merge_alike(sides, &mut clashes, &mut marks),
        // A file does not say at which side it grew, so hexes cannot be lined up.
        false if is_same(base, ours) => theirs.with_rules(ours.rules()),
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
    (merged, marks)
}
