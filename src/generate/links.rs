//! Ways down to a layer from the one above: entrances, and links between floors.

use rustc_hash::FxHashSet;

use super::caverns::{open, opening_cost};
use super::field::field;
use super::trail::Catchments;
use super::work::Work;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, HexKind, Object};

/// So that two players can find a network.
const FEWEST: usize = 2;

pub(super) fn links(work: &mut Work<'_>, kind: &Id, density: f64) {
    let Some(above) = work.layer.checked_sub(1) else { return };
    let (grid, wanted) = (work.grid, work.count(density, work.settings.entrances).max(FEWEST));
    let safe = |hex: &HexKind| hex.passable && !hex.water && !work.is_hot(hex);
    let mut tops =
        work.hexes_where(|at, _| safe(work.map.hex(above, at)) && work.map.objects.at(at).is_empty());
    // Those over the network come first. Among them, broken ground on the surface is likelier.
    tops.sort_by_cached_key(|at| {
        let terrain = work.map.hex(above, *at).terrain.map(|terrain| &work.map.rules().terrains[terrain]);
        let odds = if terrain.is_some_and(|terrain| terrain.defence_bonus >= 100) { 4 } else { 1 };
        (!safe(work.hex(*at)), work.dice.with(at.key()).bits() / odds)
    });
    let over_network = tops.partition_point(|at| safe(work.hex(*at)));

    let mut spacing = ((grid.area() / wanted) as f64).sqrt() as u32 / 2;
    let mut chosen = spread(work, &tops[..over_network], wanted, spacing);
    if chosen.len() < FEWEST {
        tops.retain(|at| safe(work.hex(*at)) || !work.hex(*at).hollow);
    }
    while chosen.len() < FEWEST.min(tops.len()) {
        chosen = spread(work, &tops, FEWEST, spacing);
        spacing /= 2;
    }
    if chosen.iter().any(|at| !work.hex(*at).passable) {
        let network = work.hexes_where(|_, hex| hex.passable).into_iter().map(|at| (at, 0));
        let catchments = Catchments::new(grid, network, &field(grid, |at| opening_cost(work, at, 2)));
        chosen.iter().for_each(|at| open(work, catchments.way(*at).chain([*at])));
    }
    let layer = work.map.layers()[above].id().clone();
    for at in chosen {
        work.map.objects.add(Object::new(Class::Connection, kind.clone(), layer.clone(), at));
    }
}

/// The first `count` candidates that lie more than `spacing` from those taken before them.
fn spread(work: &Work<'_>, candidates: &[Coord], count: usize, spacing: u32) -> Vec<Coord> {
    let mut crowded = FxHashSet::default();
    let has_room = |at: &Coord| {
        let free = !crowded.contains(at);
        if free {
            crowded.extend(work.grid.hex(*at).range(spacing).filter_map(|hex| work.grid.coord(hex)));
        }
        free
    };
    candidates.iter().copied().filter(has_room).take(count).collect()
}
