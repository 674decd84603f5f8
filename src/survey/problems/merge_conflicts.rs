//! What a merge could not settle.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Fix, Inspection};
use crate::id::Id;
use crate::map::{Class, Map, Object, Plane};
use crate::survey::groups;

fn settle(label: &str, marks: &[Arc<Object>], takes_theirs: bool) -> Fix {
    let marks = marks.to_vec();
    let change = move |map: &mut Map, problem: &super::Problem| {
        for mark in &marks {
            map.objects.remove(mark);
            let theirs = || {
                mark.properties
                    .iter()
                    .filter(|_| takes_theirs)
                    .filter_map(|(plane, id)| Some((Plane::named(plane)?, id)))
            };
            map.rewrite(problem.layer, [mark.at], |content| {
                theirs().for_each(|(plane, id)| content[plane] = Id::new(id))
            });
        }
    };
    Fix { label: label.into(), change: Arc::new(change) }
}

/// Hexes that touch and say the same are one problem.
pub(super) fn merge_conflict(inspection: &mut Inspection<'_>) {
    let mut alike = BTreeMap::<_, BTreeSet<_>>::new();
    for mark in inspection.objects(Class::Conflict) {
        alike.entry((&mark.layer, &mark.name)).or_default().insert(mark.at);
    }
    let map = inspection.map;
    for ((layer, name), marked) in alike {
        for hexes in groups(map.grid(), marked) {
            let here = hexes.iter().flat_map(|at| map.objects.at(*at));
            let marks: Vec<_> = here
                .filter(|it| (it.class, &it.layer, &it.name) == (Class::Conflict, layer, name))
                .cloned()
                .collect();
            let problem = inspection.report(
                map.layer_index(layer).unwrap_or_default(),
                hexes,
                format!("A merge kept ours. {name}"),
            );
            problem.fix =
                marks.iter().all(|mark| mark.kind == "hex").then(|| settle("Take theirs", &marks, true));
            problem.dismissal = Some(settle("Keep ours", &marks, false));
        }
    }
}
