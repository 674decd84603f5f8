//! Restores a layer's guarantees after general passes and passes with masks have reshaped it.
//!
//! Caves are joined by digging where that is possible. Caves that a barrier divides, such as a rift from edge to edge,
//! get entrances of their own, so that the barrier stays whole. Only a cave that cannot have them gets a causeway.

use super::layer_draft::{HexFlags, LayerDraft};
use super::pass_context::PassContext;
use super::passes::{layer_links, plant_growth};
use crate::grid::Site;
use crate::map::{Map, Paint, Plane};
use crate::survey::is_impossible_excavation;

/// A smaller cave that cannot be joined to the others is filled, unless something in it must stay.
const MIN_SEPARATE_CAVE: usize = 20;

pub(super) fn repair(context: &mut PassContext<'_>) {
    if std::mem::take(&mut context.draft.needs_joining) {
        context.connect_caves(0);
        fill_scraps(context);
        context.fit_to_target();
    }
    if std::mem::take(&mut context.draft.is_repainted) {
        plant_growth::remove_stranded_plants(context);
    }
    if context.draft.needs_linking {
        layer_links::link_reshaped_caves(context);
    }
}

fn fill_scraps(context: &mut PassContext<'_>) {
    let caves = context.walkable_components();
    let largest = caves.iter().map(<[_]>::len).max().unwrap_or_default();
    let must_stay = HexFlags::ANCHOR | HexFlags::FIXED | HexFlags::RIVER | HexFlags::HOT;
    let mut fill_brush = context.fill_brush();
    for cave in caves.iter().filter(|cave| cave.len() < largest.min(MIN_SEPARATE_CAVE)) {
        let mut copies = cave.iter().flat_map(|site| context.world.all_copies(*site));
        if !copies.any(|site| context.draft.has(site, must_stay)) {
            context.put_all(cave, &mut fill_brush);
        }
    }
}

/// Makes natural each generated hex that is marked as excavated and could not have been dug. That depends on the layers
/// above, so it is done last, on the finished `map`.
pub(super) fn drop_impossible_excavation(map: &mut Map, drafts: &[LayerDraft]) {
    if map.kinds().iter().all(|kind| kind.content[Plane::Origin].is_none()) {
        return;
    }
    for draft in drafts.iter().filter(|draft| draft.is_underground()) {
        let generated =
            map.grid().coords().enumerate().filter(|(site, _)| !draft.has(*site, HexFlags::FIXED));
        let hexes: Vec<_> = generated
            .map(|(_, at)| at)
            .filter(|at| is_impossible_excavation(map, draft.index, *at))
            .collect();
        map.paint(draft.index, hexes, &Paint::Reset(Plane::Origin));
    }
}

impl PassContext<'_> {
    /// Makes each of `sites` and its copies walkable, whatever they hold. Rock is dug, a river is bridged, and anything
    /// else becomes bare floor.
    pub fn force_floor(&mut self, sites: &[Site]) {
        let mut dig_brush = self.dig_brush();
        for &site in sites {
            if !self.draft.has(site, HexFlags::PASSABLE | HexFlags::ROCK | HexFlags::RIVER) {
                self.replace(site, self.draft.blank());
            }
        }
        self.open_path(sites, &mut dig_brush);
    }
}
