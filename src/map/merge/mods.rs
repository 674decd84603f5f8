//! The mods of a merge: the rules that it runs under, and the hexes that it cannot merge while a mod is missing.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::values::{BASE, OURS, Sides, THEIRS, merge_set, merge_value};
use crate::map::{HexKind, LayerHex, Map, Plane};
use crate::rules::Rules;

fn merged_mods(sides: Sides<'_, Map>) -> Vec<PathBuf> {
    merge_set(sides.map(|map| map.metadata().mods.as_slice()))
}

/// The rules of the mods that the merged map names. They say where its layers lie and what their defaults are.
pub(super) fn merged_rules(sides @ [_, ours, theirs]: Sides<'_, Map>) -> Arc<Rules> {
    let named = merged_mods(sides);
    if named == ours.metadata().mods {
        // A default that one side could only guess at must stay a guess.
        let only_theirs_guesses = theirs.rules().lacks_mods && !ours.rules().lacks_mods;
        return Arc::clone(if only_theirs_guesses { theirs.rules() } else { ours.rules() });
    }
    if named == theirs.metadata().mods {
        return Arc::clone(theirs.rules());
    }
    let of_command_line =
        ours.rules().mod_paths().into_iter().filter(|path| !ours.metadata().mods.contains(path));
    let present = named.iter().filter(|path| ours.rules().drafts.can_read(path)).cloned();
    let all: Vec<_> = present.chain(of_command_line.filter(|path| !named.contains(path))).collect();
    let mut rules = ours.rules().load_others(&all).unwrap_or_else(|_| Arc::clone(ours.rules()));
    if !named.iter().all(|path| rules.mod_paths().contains(path)) {
        Arc::make_mut(&mut rules).lacks_mods = true;
    }
    rules
}

/// Whether `side` has changed a hex so that one of its planes is left to a guessed default, and the merge keeps that
/// change.
fn adds_a_default(hexes: Sides<'_, HexKind>, side: usize) -> bool {
    let content = &hexes[side].content;
    let is_kept_guess = |plane| {
        let merged = merge_value(hexes.map(|hex| hex.content.stored(plane)));
        content[plane] != *content.stored(plane) && merged.is_some_and(|value| value.is_none())
    };
    *content != hexes[BASE].content && Plane::WITH_DEFAULTS.into_iter().any(is_kept_guess)
}

/// Whether merging one hex gives different results under different defaults.
fn depends_on_defaults(hexes @ [base, ours, theirs]: Sides<'_, HexKind>) -> bool {
    let values = |plane| hexes.map(|hex| hex.content.stored(plane));
    let is_undecided =
        |plane| merge_value(values(plane)).is_none() && values(plane).iter().any(|value| value.is_none());
    // A terrain that is left to its default appears when the hex becomes hollow, and disappears when it stops being
    // hollow.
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

/// The first hex whose merge depends on the defaults that a missing mod may set. The maps must have one size and layout.
pub(super) fn hex_that_needs_mods(sides: Sides<'_, Map>) -> Option<LayerHex> {
    let grid = sides[OURS].grid();
    if !sides.iter().any(|map| map.rules().lacks_mods) {
        return None;
    }
    let named = merged_mods(sides);
    // If the merged map drops a mod that one side names but could not load, that side's guessed defaults would become
    // real values.
    let loses_a_mod = |side: usize| {
        sides[side].rules().lacks_mods && sides[side].metadata().mods.iter().any(|path| !named.contains(path))
    };
    let ids: BTreeSet<_> =
        sides[OURS..].iter().flat_map(|map| map.layers()).map(|layer| layer.id()).collect();
    for id in ids {
        let has_layer = |side: usize| sides[side].layer_index(id).is_some();
        let needs_mods = |hexes: Sides<'_, HexKind>| {
            has_layer(OURS) && has_layer(THEIRS) && depends_on_defaults(hexes)
                || [OURS, THEIRS]
                    .into_iter()
                    .any(|side| has_layer(side) && loses_a_mod(side) && adds_a_default(hexes, side))
        };
        let mut maps = sides.map(Map::clone);
        let layers = maps.each_mut().map(|map| map.add_layer(id));
        let mut seen = rustc_hash::FxHashSet::default();
        for at in grid.coords() {
            let cells = [BASE, OURS, THEIRS].map(|side| maps[side].layers()[layers[side]].cell(at));
            if seen.insert(cells) && needs_mods([BASE, OURS, THEIRS].map(|side| maps[side].kind(cells[side])))
            {
                return Some((id.clone(), at));
            }
        }
    }
    None
}
