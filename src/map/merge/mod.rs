//! Three-way merging of maps, by hex, plane and object.
//!
//! The three sides are the base, ours and theirs. Where both sides changed one thing in different ways, ours is kept,
//! and an object of the class `Conflict` records what theirs had. Hexes can be matched only if all three maps have
//! the same size and layout.

mod layers;
mod mods;
mod objects;
mod values;

use std::sync::Arc;

use layers::{merge_layer, merge_stack, with_layers_restored};
use mods::{hex_that_needs_mods, merged_rules};
use objects::merge_objects;
use values::{Conflicts, MAX_LISTED, Sides, conflict_mark};

use super::{Difference, Map, Object, Region, Reshape};
use crate::error::{Error, Result};
use crate::grid::{Coord, Wrap};
use crate::id::{Id, PlayerId};
use crate::rules::SURFACE;
use crate::text::Comments;

/// The refusal of a merge whose result would depend on a mod that could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error(
    "nothing was merged: a mod that the map names is missing or has an error, and the merge of {layer} \
     {at} depends on the defaults that the mod may set"
)]
struct MergeNeedsMods {
    layer: Id,
    at: Coord,
}

fn owns_anything(map: &Map, player: &PlayerId) -> bool {
    let mut kinds = map.layer_indices().flat_map(|layer| map.kinds_on(layer));
    map.objects.iter().any(|object| object.owner == *player) || kinds.any(|(kind, _)| kind.owner == *player)
}

/// Records a conflict for each player whom one side removed and the other gave something. If our side has the player,
/// the player stays.
fn check_removed_players(merged: &mut Map, [base, ours, theirs]: Sides<'_, Map>, conflicts: &mut Conflicts) {
    for id in base.metadata().players.iter().map(|player| &player.id) {
        let is_stray = |side: &Map| side.player(id).is_none() && owns_anything(side, id);
        if merged.player(id).is_some() || !owns_anything(merged, id) || is_stray(ours) || is_stray(theirs) {
            continue;
        }
        let own_players = &ours.metadata().players;
        if let Some(index) = own_players.iter().position(|player| player.id == *id) {
            let players = &mut merged.metadata_mut().players;
            players.insert(index.min(players.len()), own_players[index].clone());
            conflicts.0.push(format!("no player {id}"));
        } else {
            conflicts.0.push(format!("things of the removed player {id}"));
        }
    }
}

/// Describes all that `side` has changed.
fn list_changes(base: &Map, side: &Map) -> String {
    let difference = Difference::new(base, side);
    let mut lines = Vec::new();
    for change in difference.field_and_object_changes().iter().cloned().chain(difference.planes()) {
        if lines.len() == MAX_LISTED {
            lines.push("and more".into());
            break;
        }
        lines.push(match &change.place {
            Some((layer, at)) => format!("{layer} {at} {change}"),
            None => change.to_string(),
        });
    }
    lines.join("; ")
}

/// Merges three maps that have the same size and layout.
fn merge_lined_up(sides: Sides<'_, Map>, conflicts: &mut Conflicts, marks: &mut Vec<Object>) -> Map {
    let [base, ours, theirs] = sides;
    let rules = merged_rules(sides);
    let mut merged = if Arc::ptr_eq(&rules, ours.rules()) { ours.clone() } else { ours.with_rules(&rules) };
    let kept = merge_stack(&mut merged, sides, conflicts);
    for layer in merged.layer_indices() {
        let id = merged.layer(layer).id();
        if base.layer_index(id).is_none() || theirs.layer_index(id).is_some() {
            merge_layer(&mut merged, layer, sides, conflicts, marks);
        }
    }
    let theirs = &with_layers_restored(base, theirs, &kept);
    let mut metadata = conflicts.metadata([base, ours, theirs].map(Map::metadata));
    // The regions that their side has on a layer which our side removed are recorded in the conflict over that layer.
    let has_layer = |region: &Region| region.layer.is_none() || merged.layer_index(&region.layer).is_some();
    metadata.regions.retain_mut(|region| {
        if !has_layer(region)
            && let Ok(own) = ours.require_region(&region.id)
        {
            region.clone_from(own);
        }
        has_layer(region)
    });
    *merged.metadata_mut() = metadata;
    merge_objects(&mut merged, [base, ours, theirs], marks);
    check_removed_players(&mut merged, [base, ours, theirs], conflicts);
    let wrap = Wrap::new(
        conflicts.field("", sides.map(|side| side.grid().wrap().x()).each_ref()),
        conflicts.field("", sides.map(|side| side.grid().wrap().y()).each_ref()),
    );
    if wrap == ours.grid().wrap() {
        return merged;
    }
    merged.reshaped(Reshape { wrap, ..Reshape::none(ours.grid()) }).unwrap_or(merged)
}

fn are_lined_up(sides: Sides<'_, Map>) -> bool {
    let frames = sides.map(|map| (map.grid().width(), map.grid().height(), map.grid().layout()));
    frames == [frames[0]; 3]
}

/// Returns the merged map, and the marks that it was given for its conflicts.
pub(crate) fn merge(sides @ [base, ours, theirs]: Sides<'_, Map>) -> (Map, Vec<Object>) {
    let mut conflicts = Conflicts::default();
    let mut marks = Vec::new();
    let is_same = |one: &Map, other: &Map| {
        let difference = Difference::new(one, other);
        difference.field_and_object_changes().is_empty() && difference.planes().next().is_none()
    };
    let mut merged = if are_lined_up(sides) {
        merge_lined_up(sides, &mut conflicts, &mut marks)
    } else if is_same(base, ours) {
        theirs.clone()
    } else {
        // A file does not record at which edge its map grew, so the hexes of maps of different sizes cannot be lined
        // up.
        if !is_same(base, theirs) && !is_same(ours, theirs) {
            conflicts.0.push(format!(
                "changes that cannot be lined up with ours, because the size or the layout changed: {}",
                list_changes(base, theirs)
            ));
        }
        ours.clone()
    };
    marks.extend(
        conflicts.0.iter().map(|theirs| conflict_mark((SURFACE.into(), Coord::default()), "map", theirs)),
    );
    for mark in &mut marks {
        if merged.layer_index(&mark.layer).is_none() {
            mark.layer = SURFACE.into();
        }
        merged.objects.add(mark.clone());
    }
    merged.comments = Comments::merge(sides.map(|map| &map.comments));
    (merged, marks)
}

/// Does the same as [`merge`], but refuses where a missing mod would make the result a guess.
pub(crate) fn checked_merge(sides: Sides<'_, Map>) -> Result<(Map, Vec<Object>)> {
    if are_lined_up(sides)
        && let Some((layer, at)) = hex_that_needs_mods(sides)
    {
        return Err(Error::new(MergeNeedsMods { layer, at }));
    }
    Ok(merge(sides))
}
