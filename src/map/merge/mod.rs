//! Three-way merging, by hex, plane and object. Where both sides changed one thing, ours stays and a mark says so.

mod layers;
mod mods;
mod objects;
mod values;

use std::sync::Arc;

use layers::{merge_layer, merge_stack, with_layers_restored};
use mods::{hex_that_needs_mods, merged_rules};
use objects::merge_objects;
use values::{Clashes, MAX_LISTED, Three, mark};

use super::{Difference, Map, Object, Region, Reshape};
use crate::error::{Error, Result};
use crate::grid::{Coord, Wrap};
use crate::id::PlayerId;
use crate::rules::SURFACE;
use crate::text::Comments;

fn owns_anything(map: &Map, player: &PlayerId) -> bool {
    let mut kinds = map.layer_indices().flat_map(|layer| map.kinds_on(layer));
    map.objects.iter().any(|it| it.owner == *player) || kinds.any(|(kind, _)| kind.owner == *player)
}

/// It is a conflict if one side removed a player to whom the other gave something. A player that ours has stays.
fn check_removed_players(merged: &mut Map, [base, ours, theirs]: Three<'_, Map>, clashes: &mut Clashes) {
    for id in base.metadata().players.iter().map(|player| &player.id) {
        let is_stray = |side: &Map| side.player(id).is_none() && owns_anything(side, id);
        if merged.player(id).is_some() || !owns_anything(merged, id) || is_stray(ours) || is_stray(theirs) {
            continue;
        }
        let own_players = &ours.metadata().players;
        if let Some(index) = own_players.iter().position(|player| player.id == *id) {
            let players = &mut merged.metadata_mut().players;
            players.insert(index.min(players.len()), own_players[index].clone());
            clashes.0.push(format!("no player {id}"));
        } else {
            clashes.0.push(format!("things of the removed player {id}"));
        }
    }
}

/// All that `side` has changed, in words.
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

fn merge_alike(sides: Three<'_, Map>, clashes: &mut Clashes, marks: &mut Vec<Object>) -> Map {
    let [base, ours, theirs] = sides;
    let rules = merged_rules(sides);
    let mut merged = if Arc::ptr_eq(&rules, ours.rules()) { ours.clone() } else { ours.with_rules(&rules) };
    let kept = merge_stack(&mut merged, sides, clashes);
    for layer in merged.layer_indices() {
        let id = merged.layer(layer).id();
        if base.layer_index(id).is_none() || theirs.layer_index(id).is_some() {
            merge_layer(&mut merged, layer, sides, clashes, marks);
        }
    }
    let theirs = &with_layers_restored(base, theirs, &kept);
    let mut about = clashes.about([base, ours, theirs].map(Map::metadata));
    // The conflict over a layer that ours removed holds the regions that theirs has on it.
    let has_layer = |region: &Region| region.layer.is_none() || merged.layer_index(&region.layer).is_some();
    about.regions.retain_mut(|region| {
        if !has_layer(region)
            && let Ok(own) = ours.require_region(&region.id)
        {
            region.clone_from(own);
        }
        has_layer(region)
    });
    *merged.metadata_mut() = about;
    merge_objects(&mut merged, [base, ours, theirs], marks);
    check_removed_players(&mut merged, [base, ours, theirs], clashes);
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
        difference.field_and_object_changes().is_empty() && difference.planes().next().is_none()
    };
    let mut merged = match are_lined_up(sides) {
        true => merge_alike(sides, &mut clashes, &mut marks),
        // A file does not say at which side it grew, so hexes cannot be lined up.
        false if is_same(base, ours) => theirs.clone(),
        false => {
            if !is_same(base, theirs) && !is_same(ours, theirs) {
                clashes.0.push(format!(
                    "changes that cannot be lined up with ours, because the size or the layout changed: {}",
                    list_changes(base, theirs)
                ));
            }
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

/// As [`merge`], but it refuses where a missing mod would make the result a guess.
pub(crate) fn checked_merge(sides: Three<'_, Map>) -> Result<(Map, Vec<Object>)> {
    let undecided = if are_lined_up(sides) { hex_that_needs_mods(sides) } else { None };
    match undecided {
        None => Ok(merge(sides)),
        Some((layer, at)) => Err(Error::message(format!(
            "nothing was merged: a mod that the map names is missing or at fault, and the merge of {layer} {at} \
             depends on the defaults that it may set"
        ))),
    }
}
