//! What makes the surface playable: specials, villages and fair starts.

use rustc_hash::FxHashSet;

use super::villages::is_habitable;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::pathfinding::CheapestFirst;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Class;
use crate::survey::{HexValue, REACH_TURNS};

/// A place to start, with the yields that lie within reach of it.
#[derive(Clone, Copy)]
struct Prospect {
    site: Site,
    yields: f64,
}

/// It measures as the Fairness panel does.
fn prospects(context: &PassContext<'_>, count: usize) -> Vec<Prospect> {
    const PARTS: f64 = 6.0;
    let worths: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| HexValue::of(kind, context.rules)).collect();
    let worth = |site: Site| &worths[context.draft.cells[site].index()];
    let cost = |site| worth(site).move_cost.map_or(0, |cost| ((cost * PARTS).round() as u8).max(1));
    let picker = context.site_picker(&Id::NONE, |site| {
        let is_apart = |copy: Site| context.mesh.distance(site, copy) > 6;
        is_habitable(context, site) && context.world.partners(site).all(is_apart)
    });
    let sites = (0..count as u64).filter_map(|number| picker.pick(context.dice.with(number)));
    let prospect = |site| {
        let (mut yields, mut waters) = (0.0, FxHashSet::default());
        for (site, _) in CheapestFirst::new(context.mesh, site, cost)
            .take_while(|(_, spent)| f64::from(*spent) <= REACH_TURNS * PARTS)
        {
            let shore = context
                .mesh
                .around(site)
                .into_iter()
                .filter(|next| context.draft.has(*next, HexFlags::WATER) && waters.insert(*next));
            yields += shore.chain([site]).map(|site| worth(site).yields.total()).sum::<f64>();
        }
        Prospect { site, yields }
    };
    sites.map(prospect).collect()
}

/// `count` prospects that are much like `model`, each as far as can be from those before and from `taken`.
fn team(
    context: &PassContext<'_>,
    prospects: &[Prospect],
    model: Prospect,
    count: usize,
    taken: &[Site],
) -> (f64, Vec<Site>) {
    let distance = |from: Site, to: Site| {
        context
            .world
            .all_copies(to)
            .filter(|it| *it != from || from != to)
            .map(|to| context.mesh.distance(from, to))
            .min()
    };
    let likeness = |other: &Prospect| {
        let ratio = (other.yields.min(model.yields) + 1.0) / (other.yields.max(model.yields) + 1.0);
        (0..3).fold(ratio, |it, _| it * it)
    };
    let room = |it: &Prospect| {
        taken.iter().chain([&it.site]).filter_map(|other| distance(it.site, *other)).min().unwrap_or(u32::MAX)
    };
    let mut rooms: Vec<_> = prospects.iter().map(room).collect();
    let (mut worst, mut team) = (f64::MAX, Vec::new());
    while team.len() < count {
        let merits =
            prospects.iter().zip(&rooms).map(|(it, room)| (f64::from(*room) * likeness(it), it.site));
        let Some((merit, site)) =
            merits.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|it| it.0 > 0.0)
        else {
            break;
        };
        for (other, room) in prospects.iter().zip(&mut rooms) {
            *room = if other.site == site { 0 } else { distance(other.site, site).unwrap_or(0).min(*room) };
        }
        worst = worst.min(merit);
        team.push(site);
    }
    (worst * model.yields, team)
}

pub(super) fn starts(context: &mut PassContext<'_>) -> Outcome {
    const MODELS: usize = 12;
    let (map, copies) = (context.draft.kind_table.clone(), context.world.copies);
    let standing: Vec<_> = map
        .objects
        .iter()
        .map(AsRef::as_ref)
        .chain(&context.draft.objects)
        .filter(|it| it.class == Class::Start)
        .cloned()
        .collect();
    let mut players: Vec<_> = map.metadata().players.iter().chain(&context.draft.players).cloned().collect();
    let known = players.len();
    // A patch of a map brings no new players.
    let least = if context.draft.free_count * 2 < context.mesh.sites().len() && copies == 1 {
        0
    } else {
        context.settings.players as usize
    };
    while players.len() < least.next_multiple_of(copies) {
        players.push(map.new_player(players.iter()));
    }
    let waiting: Vec<_> = players
        .iter()
        .enumerate()
        .filter(|(_, it)| standing.iter().all(|start| start.owner != it.id))
        .collect();
    let count = waiting.len().div_ceil(copies);
    let prospects = prospects(context, if count == 0 { 0 } else { 24 + 5 * count });
    let taken: Vec<_> = standing.iter().map(|start| context.mesh.grid.index(start.at)).collect();
    let teams = prospects.iter().take(MODELS).map(|model| team(context, &prospects, *model, count, &taken));
    let (_, sites) = teams.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
    let outcome = if count == 0 {
        Outcome::NoneWanted
    } else {
        Outcome::placed_or(
            !sites.is_empty(),
            "it found no free lowland on which a city could stand, apart from other starts",
        )
    };
    let layer = context.draft.id().clone();
    for (site, (number, player)) in
        sites.into_iter().flat_map(|site| context.world.all_copies(site)).zip(waiting)
    {
        context.place_object(Class::Start, &Id::NONE, &layer, site).owner = player.id.clone();
        context.draft.players.extend((number >= known).then(|| player.clone()));
    }
    outcome
}
