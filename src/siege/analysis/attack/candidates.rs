//! Choosing the columns that an attack may aim at, from a survey of the risk of all of them.

use super::scoring::AttackGoal;
use super::trials::Trials;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::progress::Progress;
use crate::siege::Impact;
use crate::siege::analysis::cascade_graph::CascadeGraph;
use crate::siege::analysis::shots_needed::chances_to_fall;
use crate::siege::engine::hit_chances;

/// This many columns are taken by rank alone. As many again are taken from those that lie apart from all the others.
const BEST_COLUMNS: usize = 32;
const LEAST_DISTANCE: u32 = 3;
/// A cascade that begins more hexes than this from the area seldom reaches it.
const MARGIN: u32 = 12;
/// The survey of risk plays fewer runs if the number of columns times the number of runs would exceed this.
const COLUMN_RUNS: usize = 2_000_000;

/// Lists the most promising columns, best first. In a small area, every column is listed.
pub(super) fn best_columns(trials: &Trials<'_>, progress: &Progress) -> Result<Vec<Coord>, Cancelled> {
    let Trials { scorer, techs, weapon, shots, dice } = *trials;
    let map = scorer.map;
    let columns = scorer.area.with_surroundings(map, MARGIN);
    let runs = (COLUMN_RUNS / columns.len().max(1)).clamp(8, 1024) as u64;
    let max_weight = i64::from(u32::MAX) / columns.len().max(1) as i64;
    let weight_of = |at| scorer.cost_of_column(at).min(max_weight) as u32;
    let graph = CascadeGraph::new(map, techs, columns, progress)?;

    let mut state = trials.new_state();
    let mut ranked = Vec::new();
    for (at, cascade) in graph.mean_cascade_weights(weight_of, dice.bits(), runs, progress)? {
        progress.check_cancelled()?;
        let hits = hit_chances(&mut state, at, Impact::direct(weapon));
        let chance_of = |hits| chances_to_fall(hits, weapon.critical).nth(shots - 1).unwrap_or_default();
        let falls = chance_of(&hits);
        let mut promise = falls * cascade.mean();
        // The hit before the last one already destroys a floor, with everything on that floor.
        if scorer.goal != AttackGoal::Columns && hits.len() > 1 {
            promise += (chance_of(&hits[..hits.len() - 1]) - falls) * f64::from(weight_of(at));
        }
        ranked.push((promise, cascade.mean(), at));
    }
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1)));

    let mut ranked = ranked.into_iter().map(|(_, _, at)| at);
    if ranked.len() <= 2 * BEST_COLUMNS {
        return Ok(ranked.collect());
    }
    let mut chosen: Vec<_> = ranked.by_ref().take(BEST_COLUMNS).collect();
    for at in ranked {
        if chosen.len() == 2 * BEST_COLUMNS {
            break;
        }
        if chosen.iter().all(|other| map.grid().distance(*other, at) >= LEAST_DISTANCE) {
            chosen.push(at);
        }
    }
    Ok(chosen)
}
