//! The `Starts` pass: a start for each player who has none, and new players until the recipe has enough.
//!
//! The pass measures a sample of candidate sites. It takes each of the first few as a model, and chooses starts that
//! are far apart and whose yields are like the model's. The best of these layouts wins. Starts that stay do not move.
//! Players for whom the mask has no room start outside it.

use rustc_hash::FxHashSet;

use super::villages::is_habitable;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{PassContext, SitePicker};
use crate::grid::{CheapestFirst, Site};
use crate::id::Id;
use crate::map::{Class, Object, Player};
use crate::survey::{HexValue, REACH_TURNS};

/// The number of candidates that are tried as a model.
const MODELS: usize = 12;

/// A possible start, with the total yields that lie within reach of it.
#[derive(Clone, Copy)]
struct Candidate {
    site: Site,
    yields: f64,
    /// What the pass's weight multiplies the candidate's merit by.
    favour: f64,
}

/// The sites of the new starts in one copy of the symmetry.
#[derive(Default)]
struct StartLayout {
    sites: Vec<Site>,
    score: f64,
}

pub(super) fn starts(context: &mut PassContext<'_>) -> Outcome {
    let draft = &*context.draft;
    let objects = draft.kind_table.objects.iter().map(AsRef::as_ref).chain(&draft.objects);
    let existing: Vec<&Object> = objects.filter(|object| object.class == Class::Start).collect();
    let existing_sites: Vec<_> = existing.iter().map(|start| context.mesh.grid.index(start.at)).collect();

    let mut players: Vec<_> =
        draft.kind_table.metadata().players.iter().chain(&draft.players).cloned().collect();
    let first_new_player = players.len();
    while players.len() < min_player_count(context) {
        players.push(draft.kind_table.new_player(players.iter()));
    }
    let has_start = |player: &Player| existing.iter().any(|start| start.owner == player.id);
    let waiting: Vec<_> = players.into_iter().enumerate().filter(|(_, player)| !has_start(player)).collect();
    if waiting.is_empty() {
        return Outcome::NoneWanted;
    }

    let count = waiting.len().div_ceil(context.world.copies);
    let mut sites = best_layout(
        context,
        &context.site_picker(&Id::NONE, |site| can_start_at(context, site)),
        count,
        &existing_sites,
    );
    let count_in_mask = sites.len();
    if sites.len() < count && context.is_masked() {
        let is_outside = |site| !context.inputs.allows(site) && can_start_at(context, site);
        let taken = [existing_sites, sites.clone()].concat();
        sites.extend(best_layout(
            context,
            &SitePicker::among(context.sites_where(is_outside)),
            count - sites.len(),
            &taken,
        ));
    }

    let wanted = waiting.len();
    let world = context.world;
    let layer = context.draft.id().clone();
    for (site, (number, player)) in sites.iter().flat_map(|site| world.all_copies(*site)).zip(waiting) {
        context.place_object(Class::Start, &Id::NONE, &layer, site).owner = player.id.clone();
        if number >= first_new_player {
            context.draft.players.push(player);
        }
    }
    let players_in = |count: usize| (count * world.copies).min(wanted);
    if count_in_mask < sites.len() {
        return Outcome::counted(players_in(count_in_mask), wanted, Some(Obstacle::StartsOutsideMask));
    }
    let obstacle = Obstacle::NoLandForStarts;
    Outcome::Tallied { placed: players_in(sites.len()), wanted, things: ["start", "starts"], obstacle }
}

fn can_start_at(context: &PassContext<'_>, site: Site) -> bool {
    let is_apart = |copy: Site| context.mesh.distance(site, copy) > 6;
    is_habitable(context, site) && context.world.partners(site).all(is_apart)
}

/// Up to `count` of the sites of `picker`, far from one another and from `existing`.
fn best_layout(context: &PassContext<'_>, picker: &SitePicker, count: usize, existing: &[Site]) -> Vec<Site> {
    let candidates = sample_candidates(context, picker, 24 + 5 * count);
    let layouts = candidates
        .iter()
        .take(MODELS)
        .map(|model| layout_like(context, &candidates, *model, count, existing));
    layouts.max_by(|one, other| one.score.total_cmp(&other.score)).unwrap_or_default().sites
}

/// The number of players that the map should have at least. Generating less than half of a map adds none.
fn min_player_count(context: &PassContext<'_>) -> usize {
    let copies = context.world.copies;
    let is_small_part = context.draft.free_count * 2 < context.mesh.sites().len() && copies == 1;
    if is_small_part { 0 } else { (context.settings.players as usize).next_multiple_of(copies) }
}

/// Picks `count` sites, and measures their yields as the Fairness panel does.
fn sample_candidates(context: &PassContext<'_>, picker: &SitePicker, count: usize) -> Vec<Candidate> {
    /// The search counts in whole numbers, so a move is divided into this many parts.
    const PARTS_PER_MOVE: f64 = 6.0;
    let draft = &*context.draft;
    let values_by_cell: Vec<_> =
        draft.kind_table.kinds().iter().map(|kind| HexValue::of(kind, context.rules)).collect();
    let value = |site: Site| &values_by_cell[draft.cells[site].index()];
    let cost = |site| value(site).move_cost.map_or(0, |cost| ((cost * PARTS_PER_MOVE).round() as u8).max(1));
    let weights = context.weights();
    let measure = |start| {
        let mut yields = 0.0;
        let mut counted_waters = FxHashSet::default();
        for (site, spent) in CheapestFirst::new(context.mesh, start, cost) {
            if f64::from(spent) > REACH_TURNS * PARTS_PER_MOVE {
                break;
            }
            let mut with_shore = 0.0;
            for next in context.mesh.around(site) {
                if draft.has(next, HexFlags::WATER) && counted_waters.insert(next) {
                    with_shore += value(next).yields.total();
                }
            }
            yields += with_shore + value(site).yields.total();
        }
        let favour = if context.inputs.allows(start) { weights.over_highest(start).sqrt() } else { 1.0 };
        Candidate { site: start, yields, favour }
    };
    (0..count as u64).filter_map(|number| picker.pick(context.dice.with(number))).map(measure).collect()
}

/// Chooses up to `count` candidates that are like `model`, each as far as it can be from `existing` and from those
/// before it.
fn layout_like(
    context: &PassContext<'_>,
    candidates: &[Candidate],
    model: Candidate,
    count: usize,
    existing: &[Site],
) -> StartLayout {
    // The distance from a site to itself is taken as the distance to its nearest other copy, if it has one.
    let distance_to_copies = |from: Site, to: Site| {
        let copies = context.world.all_copies(to).filter(|copy| *copy != from || from != to);
        copies.map(|copy| context.mesh.distance(from, copy)).min()
    };
    // The eighth power of the ratio of yields makes a small difference count for much.
    let likeness = |other: &Candidate| {
        let ratio = (other.yields.min(model.yields) + 1.0) / (other.yields.max(model.yields) + 1.0);
        (0..3).fold(ratio, |power, _| power * power)
    };
    let initial_clearance = |candidate: &Candidate| {
        let others = existing.iter().chain([&candidate.site]);
        others.filter_map(|other| distance_to_copies(candidate.site, *other)).min().unwrap_or(u32::MAX)
    };
    let mut clearances: Vec<_> = candidates.iter().map(initial_clearance).collect();
    let mut worst_merit = f64::MAX;
    let mut sites = Vec::new();
    while sites.len() < count {
        let best = candidates
            .iter()
            .zip(&clearances)
            .map(|(candidate, clearance)| {
                (f64::from(*clearance) * likeness(candidate) * candidate.favour, candidate.site)
            })
            .max_by(|(one, _), (other, _)| one.total_cmp(other));
        let Some((merit, site)) = best.filter(|(merit, _)| *merit > 0.0) else { break };
        for (other, clearance) in candidates.iter().zip(&mut clearances) {
            let distance =
                if other.site == site { 0 } else { distance_to_copies(other.site, site).unwrap_or(0) };
            *clearance = distance.min(*clearance);
        }
        worst_merit = worst_merit.min(merit);
        sites.push(site);
    }
    StartLayout { sites, score: worst_merit * model.yields }
}
