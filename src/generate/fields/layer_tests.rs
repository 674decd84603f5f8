//! The values that are read from the layers while they are generated: what hexes hold, regions, and distances on foot.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{FAR, holds};
use crate::generate::formula::{LayerTest, Property};
use crate::generate::generated_regions::answers_to;
use crate::generate::layer_draft::{HexFlags, LayerDraft};
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{Mesh, Site};
use crate::id::Id;
use crate::map::LayerIndex;

fn flag_of(property: Property) -> HexFlags {
    match property {
        Property::Rock => HexFlags::ROCK,
        Property::Hollow => HexFlags::HOLLOW,
        Property::Passable => HexFlags::PASSABLE,
        Property::Water => HexFlags::WATER,
        Property::Hot => HexFlags::HOT,
        Property::High => HexFlags::HIGH,
    }
}

pub(super) fn hexes_passing(layer: &LayerDraft, test: &LayerTest) -> SiteValues {
    let only = |sites: &mut dyn Iterator<Item = Site>| {
        let mut values = vec![0.0; layer.cells.len()];
        for site in sites {
            values[site] = 1.0;
        }
        values
    };
    match test {
        LayerTest::Plane(plane, ids) => {
            let matches =
                |value: &Id| ids.iter().any(|id| id == value || value.members().any(|member| *id == member));
            let kinds = layer.kind_table.kinds().iter();
            let by_cell: Vec<_> = kinds.map(|kind| f32::from(matches(&kind.content[*plane]))).collect();
            layer.cells.iter().map(|cell| by_cell[cell.index()]).collect()
        }
        LayerTest::CustomNumber(plane) => layer.custom_numbers(plane),
        LayerTest::CustomIs(plane, ids) => layer.hexes_with_custom_value(plane, ids),
        LayerTest::Property(property) => {
            let flag = flag_of(*property);
            (0..layer.cells.len()).map(|site| f32::from(layer.has(site, flag))).collect()
        }
        LayerTest::Objects(class, kinds) => {
            let objects = layer.objects_on_layer().filter(|object| object.class == *class);
            let wanted = objects.filter(|object| kinds.is_empty() || kinds.contains(&object.kind));
            only(&mut wanted.map(|object| layer.kind_table.grid().index(object.at)))
        }
        LayerTest::Entrances => only(&mut layer.entrances.iter().copied()),
    }
}

/// The columns of the map's own regions, and of those that passes have made, that match any of `ids`.
pub(super) fn hexes_of_regions(
    world: &WorldContext<'_>,
    layers: &[Option<&LayerDraft>],
    ids: &[Id],
) -> SiteValues {
    let of_map = layers.iter().flatten().take(1).flat_map(|layer| &layer.kind_table.metadata().regions);
    let regions = of_map.chain(layers.iter().flatten().flat_map(|layer| &layer.regions));
    let wanted = regions.filter(|region| ids.iter().any(|id| answers_to(&region.id, id)));
    let grid = world.mesh.grid;
    world.set_of(
        wanted.flat_map(|region| &region.hexes).filter(|at| grid.contains(**at)).map(|at| grid.index(*at)),
    )
}

/// The number of steps from `set` on the layer `start` to each hex of the layer `end`. A walker may use those two
/// layers and the ones between them, and a connection is one step. The set's own hexes need not be passable.
pub(super) fn walking_distances(
    mesh: &Mesh,
    layers: &[Option<&LayerDraft>],
    set: &[f32],
    start: LayerIndex,
    end: LayerIndex,
) -> SiteValues {
    let top = start.min(end).get();
    let layers = &layers[top..=start.max(end).get()];
    let entrances: Vec<FxHashSet<_>> = layers
        .iter()
        .map(|layer| layer.iter().flat_map(|layer| layer.entrances.iter().copied()).collect())
        .collect();
    let mut distances = vec![vec![FAR; set.len()]; layers.len()];
    let mut queue = VecDeque::new();
    for site in mesh.sites().filter(|site| holds(set[*site])) {
        distances[start.get() - top][site] = 0.0;
        queue.push_back((start.get() - top, site));
    }
    while let Some((level, site)) = queue.pop_front() {
        let distance = distances[level][site] + 1.0;
        let up = (level > 0 && entrances[level].contains(&site)).then(|| (level - 1, site));
        let down =
            entrances.get(level + 1).is_some_and(|below| below.contains(&site)).then_some((level + 1, site));
        for (level, next) in mesh.around(site).map(|next| (level, next)).into_iter().chain(up).chain(down) {
            if distances[level][next] == FAR
                && layers[level].is_some_and(|layer| layer.has(next, HexFlags::PASSABLE))
            {
                distances[level][next] = distance;
                queue.push_back((level, next));
            }
        }
    }
    distances.swap_remove(end.get() - top)
}
