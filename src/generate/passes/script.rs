//! The `Script` pass: runs a script on a copy of its layer, and takes over what the script has changed.
//!
//! The changes are treated like any general pass's: those outside the mask are dropped, the symmetry copies the rest,
//! and the guarantees hold. Where a script changes two copies of one hex, the first in reading order counts.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::generate::layer_changes::LayerChanges;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Script;
use crate::grid::{HexSet, Site};
use crate::id::Id;
use crate::map::{Class, Map, Object};
use crate::script::{self, Access, Inputs};

pub(super) fn script(context: &mut PassContext<'_>, pass: &Script) -> Result<Outcome> {
    let Some((script, before)) =
        context.world.checked.files.scripts.get(&pass.file).zip(context.inputs.map.as_ref())
    else {
        return Ok(Outcome::Nothing(Obstacle::NothingChosen));
    };
    let mut after = before.clone();
    let output = script::run(script, &mut after, inputs_of(context, pass, before), context.progress)?;
    context.draft.printed.extend(output.printed.into_iter().map(|line| format!("{}: {line}", script.name)));

    let mut changes = changed_hexes(context, before, &after);
    let removed_count = take_over_objects(context, before, &after, &mut changes);
    let old_regions = &before.metadata().regions;
    let is_new = |(number, region): &(usize, &_)| old_regions.get(*number) != Some(*region);
    let regions: Vec<_> = after
        .metadata()
        .regions
        .iter()
        .enumerate()
        .filter(is_new)
        .map(|(_, region)| region.clone())
        .collect();
    let has_changed_more = removed_count > 0 || !regions.is_empty();
    context.draft.regions.retain(|old| regions.iter().all(|new| new.id != old.id));
    context.draft.regions.extend(regions);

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

fn inputs_of(context: &PassContext<'_>, pass: &Script, map: &Map) -> Inputs {
    let mesh = context.mesh;
    let values = &context.inputs.values;
    let mut inputs = Inputs::new(context.dice);
    inputs.values.clone_from(&pass.values);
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

/// Where the script has dug, filled or blocked a hex, that hex and those around it are protected, since a wall that the
/// script has left standing is as much its work as the floor beside it.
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
    for object in after
        .objects
        .iter()
        .filter(|object| object.layer == layer && !before.objects.at(object.at).contains(object))
    {
        let site = mesh.grid.index(object.at);
        let lowest = context.world.all_copies(site).min();
        if !is_in_area(context, site) || *first_copies.entry((lowest, object.class)).or_insert(site) != site {
            continue;
        }
        for (copy, image) in context.world.distinct_copies(site) {
            let owner = context.inputs.owners.owner(context.world, &object.owner, site, copy);
            changes.objects.push(Object { at: mesh.coord(image), owner, ..Object::clone(object) });
        }
    }
    removed.len()
}
