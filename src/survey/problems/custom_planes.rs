//! The validators of the planes that mods add.

use rustc_hash::FxHashSet;

use super::Inspection;
use crate::grid::{Coord, HexSet};
use crate::map::{Code, CustomPlane, DeclaredPlane, PlaneValue};
use crate::survey::areas;

/// One plane on one layer gives at most this many separate problems. Any further areas make one problem together.
const MAX_AREAS: usize = 100;

/// Reports the planes that no mod declares. No fix is offered, since the remedy is to restore the missing mod.
pub(super) fn unknown_plane(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for (index, layer) in map.indexed_layers() {
        for (id, plane) in layer.custom_planes.iter() {
            if map.rules().planes.find(id.as_str()).is_none() {
                let painted = HexSet::by_chunk(map.grid(), |place| plane.matching(place, Code::is_painted));
                let message = format!("The ruleset has no plane “{id}”; is a mod missing?");
                inspection.report(index, painted.iter().collect(), message);
            }
        }
    }
}

/// A quick test of whether a code of `plane` stands for a value that the plane does not allow.
fn refusal_test(plane: &CustomPlane, declared: DeclaredPlane<'_>) -> impl Fn(Code) -> bool {
    let listed = declared.all_values().unwrap_or_default();
    let taken: FxHashSet<_> = listed.iter().filter_map(|value| plane.code_of(Some(value))).collect();
    let range = declared.range();
    move |code| match code.number() {
        Some(number) if !declared.is_enum() => {
            !range.contains(&number.get()) || declared.is_whole() && !number.is_whole()
        }
        Some(_) | None => code.is_painted() && !taken.contains(&code),
    }
}

pub(super) fn wrong_plane_value(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for (index, layer) in map.indexed_layers() {
        for (id, plane) in layer.custom_planes.iter() {
            let Some(declared) = DeclaredPlane::find(map.rules(), id) else { continue };
            let is_refused = refusal_test(plane, declared);
            if !plane.painted_codes().any(&is_refused) {
                continue;
            }
            let mut found = areas(map.grid(), |at| is_refused(plane.code(at)));
            let mut listed: Vec<Vec<Coord>> = found.by_ref().take(MAX_AREAS).collect();
            listed.push(found.flatten().collect());
            for hexes in listed {
                let first = hexes.first().and_then(|at| plane.value(*at));
                let Some(cause) = first.as_ref().and_then(|value| declared.check(value).err()) else {
                    continue;
                };
                let has_nearest = !declared.is_enum() && matches!(first, Some(PlaneValue::Number(_)));
                let label = if has_nearest { "Use the nearest value" } else { "Erase it" };
                let message = format!("On the plane {}, {cause}", declared.definition.name);
                let id = id.clone();
                inspection.report(index, hexes, message).fix_by(label, move |map, problem| {
                    let rules = map.rules().clone();
                    let Some(declared) = DeclaredPlane::find(&rules, &id) else { return };
                    map.edit_custom_plane(problem.layer, &id, |plane| {
                        for &at in &problem.hexes {
                            let nearest =
                                plane.code(at).number().and_then(|number| declared.nearest(number.get()));
                            plane.set_value(at, nearest.as_ref());
                        }
                    });
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::Coord;
    use crate::map::standard_layers::L1;
    use crate::map::{map_with_planes, plane_value};
    use crate::progress::Progress;
    use crate::survey::problems;

    #[test]
    fn a_value_that_its_plane_does_not_take_is_a_problem_at_its_hex_with_a_fix() {
        let at = Coord::new(2, 1);
        for (plane, sound, wrong, fixed) in [
            ("danger", "0", "9", "5"),
            ("danger", "5", "2.4", "2"),
            ("moisture", "0.5", "wet", "none"),
            ("zone", "safe", "moon", "none"),
            ("zone", "safe", "3", "none"),
        ] {
            let mut map = map_with_planes(4, 3);
            map.paint_custom(L1, &plane.into(), map.grid().coords(), plane_value(sound).as_ref());
            map.paint_custom(L1, &plane.into(), [at], plane_value(wrong).as_ref());
            let [problem] = &problems(&map, &Progress::default()).unwrap()[..] else {
                panic!("{plane} {wrong}")
            };
            assert_eq!(
                (problem.validator.id, problem.layer, &problem.hexes[..]),
                ("wrong_plane_value", L1, &[at][..])
            );
            problem.apply_fix(&mut map);
            assert_eq!(map.custom_value(L1, &plane.into(), at), plane_value(fixed));
            assert!(problems(&map, &Progress::default()).unwrap().is_empty());
        }
    }
}
