//! The validator that turns the marks of a merge's conflicts into problems.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Fix, Inspection};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Object, Plane, PlaneValue};
use crate::survey::groups;

/// The kind of the mark for a conflict over a hex. The mark's properties hold the values of the other side ("theirs"),
/// one for each plane.
const HEX_CONFLICT: &str = "hex";

#[derive(Clone, Copy, PartialEq)]
enum Winner {
    Ours,
    Theirs,
}

/// Paints the values that a mark holds for the planes that mods add.
fn take_custom_values(map: &mut Map, layer: LayerIndex, mark: &Object) {
    for (plane, value) in &mark.properties {
        let plane = Id::new(plane);
        if Plane::may_be_custom(&plane)
            && let Ok(value) = PlaneValue::parse(&value.to_string())
        {
            map.paint_custom(layer, &plane, [mark.at], value.as_ref());
        }
    }
}

/// Makes the fix that removes the `marks` and leaves the winner's side on their hexes.
fn resolution(label: &str, marks: &[Arc<Object>], winner: Winner) -> Fix {
    let marks = marks.to_vec();
    Fix::new(label, move |map, problem| {
        for mark in &marks {
            map.objects.remove(mark);
            map.rewrite(problem.layer, [mark.at], |content| {
                if winner == Winner::Ours {
                    return;
                }
                for (plane, id) in &mark.properties {
                    if let Some(plane) = Plane::named(plane) {
                        content[plane] = Id::new(&id.text());
                    }
                }
            });
            if winner == Winner::Theirs {
                take_custom_values(map, problem.layer, mark);
            }
        }
    })
}

/// Reports the conflicts that a merge has left. Marks that touch and say the same thing make one problem.
pub(super) fn merge_conflict(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let mut hexes_by_wording = BTreeMap::<_, BTreeSet<_>>::new();
    for mark in inspection.objects(Class::Conflict) {
        hexes_by_wording.entry((&mark.layer, &mark.name)).or_default().insert(mark.at);
    }
    for ((layer, name), marked) in hexes_by_wording {
        for hexes in groups(map.grid(), marked) {
            let marks: Vec<_> = hexes
                .iter()
                .flat_map(|at| map.objects.at(*at))
                .filter(|mark| mark.class == Class::Conflict && mark.layer == *layer && mark.name == *name)
                .cloned()
                .collect();
            let layer = map.layer_index(layer).unwrap_or_default();
            let problem =
                inspection.report(layer, hexes, format!("A merge kept ours in a conflict here. {name}"));
            if marks.iter().all(|mark| mark.kind == HEX_CONFLICT) {
                problem.fix = Some(resolution("Take theirs", &marks, Winner::Theirs));
            }
            problem.dismissal = Some(resolution("Keep ours", &marks, Winner::Ours));
        }
    }
}
