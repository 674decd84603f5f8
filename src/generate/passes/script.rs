//! The `Script` pass: runs a script on a copy of its layer, and takes over what the script has changed.
//!
//! The changes are treated like any general pass's: those outside the mask are dropped, the symmetry copies the rest,
//! and the guarantees hold. Where a script changes two copies of one hex, the change to the first copy in reading order
//! is used.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::generate::layer_changes::LayerChanges;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Script;
use crate::grid::{HexSet, Site};
use crate::id::Id;
use crate::map::{Class, Map, Object, PlaneValue, Region, Relinking};
use crate::rules::FieldKind;
use crate::script::{self, Access, Inputs};

pub(super) fn script(context: &mut PassContext<'_>, pass: &Script) -> Result<Outcome> {
    let Some((script, before)) =
        context.world.checked.files.scripts.get(&pass.file).zip(context.inputs.map.as_ref())
    else {
        return Ok(Outcome::Nothing(Obstacle::NothingChosen));
    };
    let mut after = before.clone();
    let output = script::run(script, &mut after, inputs_of(context, pass, script, before), context.progress)?;
    context.draft.printed.extend(output.printed.into_iter().map(|line| format!("{}: {line}", script.name)));

    let mut changes = changed_hexes(context, before, &after);
    changes.custom_values = changed_custom_values(context, before, &after);
    let removed_count = take_over_objects(context, before, &after, &mut changes);
    let has_changed_regions = take_over_regions(context, before, &after);
    let has_changed_players = after.metadata().players != before.metadata().players;
    if has_changed_players {
        context.draft.changed_players.extend_from_slice(&after.metadata().players);
    }
    let entrance_count = take_over_entrances(context, before, &after);
    let has_changed_more = removed_count + entrance_count > 0 || has_changed_regions || has_changed_players;

    let count_before = context.draft.objects.len();
    let outcome = changes.apply(context);
    let connections =
        context.draft.objects[count_before..].iter().filter(|object| object.class == Class::Connection);
    let landings = connections.map(|object| context.mesh.grid.index(object.at)).collect();
    context
        .left_for_others
        .push((context.draft.index.below(), LayerChanges { landings, ..LayerChanges::default() }));
    Ok(match outcome {
        Outcome::NoneWanted if has_changed_more => Outcome::Placed,
        Outcome::NoneWanted => Outcome::Nothing(Obstacle::ScriptChangedNothing),
        Outcome::Placed
        | Outcome::Nothing(_)
        | Outcome::Counted { .. }
        | Outcome::Tallied { .. }
        | Outcome::Incomplete(_) => outcome,
    })
}

/// Whether the script's changes count at a site.
fn is_in_area(context: &PassContext<'_>, site: Site) -> bool {
    context.inputs.allows(site)
        && context.world.is_partnered(site)
        && !context.draft.has(site, HexFlags::FIXED)
}

fn inputs_of(context: &PassContext<'_>, pass: &Script, script: &script::Script, map: &Map) -> Inputs {
    let mesh = context.mesh;
    let values = &context.inputs.values;
    let mut inputs = Inputs::new(context.dice);
    inputs.values = pass.typed_values(script);
    inputs.layer = Some(context.draft.index);
    if !mesh.sites().all(|site| is_in_area(context, site)) {
        let sites = mesh.sites().filter(|site| is_in_area(context, *site));
        inputs.area = Some(HexSet::of(mesh.grid, sites.map(|site| mesh.coord(site))));
    }
    inputs.fields = pass.fields.iter().map(Id::to_string).zip(values.all("fields").cloned()).collect();
    inputs.fields.extend(context.inputs.weight().map(|weight| ("weight".to_owned(), Arc::clone(weight))));
    let stamps = &context.world.checked.files.stamps;
    inputs.stamps =
        pass.stamps.iter().filter_map(|name| Some((name.clone(), Arc::clone(stamps.get(name)?)))).collect();
    inputs.access =
        Access::OneLayer { readable: pass.reads.iter().filter_map(|id| map.layer_index(id)).collect() };
    inputs
}

/// The hexes that the script has changed. Each hex that was dug, filled or blocked is protected with its neighbours,
/// since the walls that the script left standing are part of its design too.
fn changed_hexes(context: &PassContext<'_>, before: &Map, after: &Map) -> LayerChanges {
    let (world, mesh, layer) = (context.world, context.mesh, context.draft.index);
    let mut changes = LayerChanges::default();
    let mut positions = FxHashMap::default();
    for (site, at) in mesh.grid.coords().enumerate() {
        let (old, new) = (before.layer(layer).cell(at), after.layer(layer).cell(at));
        if old == new || !is_in_area(context, site) {
            continue;
        }
        let (old, kind) = (before.kind(old), after.kind(new));
        let position = *positions.entry(new).or_insert_with(|| {
            changes.contents.push(kind.content.clone());
            changes.contents.len() - 1
        });
        for copy in world.all_copies(site) {
            changes.hexes.push((copy, position));
            if (old.hollow, old.passable) != (kind.hollow, kind.passable) {
                changes.protected.push(copy);
                changes.protected.extend(mesh.around(copy));
            }
        }
    }
    changes
}

/// The values that the script has changed on the planes that mods add, with their copies.
fn changed_custom_values(
    context: &PassContext<'_>,
    before: &Map,
    after: &Map,
) -> BTreeMap<Id, Vec<(Site, Option<PlaneValue>)>> {
    let [old, new] = [before, after].map(|map| &map.layer(context.draft.index).custom_planes);
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for id in old.ids_with(new) {
        // The last value that a hex is given stays, so the hexes are taken from the last to the first.
        for site in context.mesh.sites().rev().filter(|site| is_in_area(context, *site)) {
            let at = context.mesh.coord(site);
            let value = new.value(id, at);
            if value != old.value(id, at) {
                let copies = context.world.all_copies(site).map(|copy| (copy, value.clone()));
                changes.entry(id.clone()).or_default().extend(copies);
            }
        }
    }
    changes
}

/// Takes over the regions that the script has made, changed or removed, within its area and with their copies. The map's
/// own regions stay as they are. Returns whether any changed.
fn take_over_regions(context: &mut PassContext<'_>, before: &Map, after: &Map) -> bool {
    let by_id = |map: &Map| -> FxHashMap<_, _> {
        map.metadata().regions.iter().map(|region| (region.id.clone(), region.clone())).collect()
    };
    let (old, new, own) = (by_id(before), by_id(after), by_id(&context.draft.kind_table));
    let count_before = context.draft.regions.len();
    context
        .draft
        .regions
        .retain(|region| own.contains_key(&region.id) || old.get(&region.id) == new.get(&region.id));
    let mut has_changed = context.draft.regions.len() < count_before;
    for region in after
        .metadata()
        .regions
        .iter()
        .filter(|region| !own.contains_key(&region.id) && old.get(&region.id) != Some(region))
    {
        let sites = region
            .hexes
            .iter()
            .map(|at| context.mesh.grid.index(*at))
            .filter(|site| is_in_area(context, *site));
        let mut hexes: Vec<_> = sites
            .flat_map(|site| context.world.all_copies(site))
            .map(|site| context.mesh.coord(site))
            .collect();
        hexes.sort_unstable();
        hexes.dedup();
        if !hexes.is_empty() {
            context.draft.regions.push(Region { hexes, ..region.clone() });
            has_changed = true;
        }
    }
    has_changed
}

/// Takes over the connections that the script has led down to its layer from walkable ground, and returns their number.
fn take_over_entrances(context: &mut PassContext<'_>, before: &Map, after: &Map) -> usize {
    let Some(above) = context.draft.index.above() else { return 0 };
    let world = context.world;
    let mut entrances: FxHashSet<_> = context.draft.entrances.iter().copied().collect();
    let count_before = entrances.len();
    let is_new = |object: &&Arc<Object>| {
        object.layer == *after.layer(above).id() && !before.objects.at(object.at).contains(object)
    };
    for connection in after.objects.iter().filter(is_new) {
        let site = context.mesh.grid.index(connection.at);
        for (copy, image) in world.distinct_copies(site) {
            let at = context.mesh.coord(image);
            if is_in_area(context, image) && after.hex(above, at).passable && entrances.insert(image) {
                context.make_landing(image);
                let owner = context.inputs.owners.owner(world, &connection.owner, site, copy);
                context.draft.objects.push(Object { at, owner, ..Object::clone(connection) });
            }
        }
    }
    entrances.len() - count_before
}

/// Removes the generated objects that the script has removed or changed, and lists the new ones with their copies in
/// `changes`. Returns the number that it removed. Starts, connections and the map's own objects always stay.
fn take_over_objects(
    context: &mut PassContext<'_>,
    before: &Map,
    after: &Map,
    changes: &mut LayerChanges,
) -> usize {
    let layer = context.draft.id().clone();
    let mesh = context.mesh;
    // A unit or a city gets its id only when it is put on a map.
    let has = |map: &Map, object: &Object| {
        map.objects
            .at(object.at)
            .iter()
            .any(|other| Object { id: object.id.clone(), ..Object::clone(other) } == *object)
    };
    let is_removable = |object: &Object| {
        matches!(object.class, Class::City | Class::Building | Class::Unit | Class::Label)
            && context.inputs.allows(mesh.grid.index(object.at))
    };
    let objects = std::mem::take(&mut context.draft.objects);
    let (removed, kept): (Vec<_>, Vec<_>) =
        objects.into_iter().partition(|object| is_removable(object) && !has(after, object));
    context.draft.objects = kept;

    let mut first_copies = FxHashMap::default();
    let is_new =
        |object: &&Arc<Object>| object.layer == layer && !before.objects.at(object.at).contains(object);
    let new_objects = || after.objects.iter().filter(is_new);
    // If one new object refers to another, its symmetric copy must refer to the other's copy. Those copies therefore
    // need ids of their own.
    let referred: FxHashSet<_> =
        new_objects().flat_map(|object| object.referred_objects(context.rules)).collect();
    let linked: FxHashSet<_> =
        new_objects().map(|object| &object.id).filter(|id| !id.is_none() && referred.contains(id)).collect();
    for object in new_objects() {
        let site = mesh.grid.index(object.at);
        let lowest = context.world.all_copies(site).min();
        if !is_in_area(context, site) || *first_copies.entry((lowest, object.class)).or_insert(site) != site {
            continue;
        }
        for (copy, image) in context.world.distinct_copies(site) {
            let owner = context.inputs.owners.owner(context.world, &object.owner, site, copy);
            let mut new = Object { at: mesh.coord(image), owner, ..Object::clone(object) };
            if copy > 0 {
                let copied_id = |id: &Id| linked.contains(id).then(|| Id::new(&format!("{id}_{copy}")));
                let reference = |kind, id: &Id| copied_id(id).filter(|_| kind == FieldKind::Object);
                new.id = copied_id(&object.id).unwrap_or(new.id);
                let copied = context.relinked_for_copy(object.holder(), &object.properties, site, copy);
                new.properties = copied.unwrap_or(new.properties);
                new.relink(context.rules, Relinking { reference: &reference, ..Relinking::NONE });
            }
            changes.objects.push(new);
        }
    }
    removed.len()
}
