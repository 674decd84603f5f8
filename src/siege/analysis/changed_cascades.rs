//! Finds the columns whose cascades an edit of the map may have changed.
//!
//! In one run, a cascade passes only between neighbours whose roll succeeds. The columns that are joined to an edited one by
//! such rolls, before the edit or after it, are few, however large the cave is that they lie in.

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::TechOverrides;
use crate::siege::engine::cascade_dice;
use crate::siege::siege_state::SiegeState;

/// A neighbour, and the greatest chance on either map that one of the two columns pulls the other down.
#[derive(Clone, Copy)]
struct Link {
    /// An index into [`Surroundings::columns`].
    other: usize,
    chance: f64,
}

struct Column {
    at: Coord,
    /// The links are found when a run first reaches the column.
    links: Option<Vec<Link>>,
    last_run: Option<u64>,
}

/// The columns that the runs have met so far.
struct Surroundings<'a> {
    states: [SiegeState<'a>; 2],
    columns: Vec<Column>,
    indices: FxHashMap<Coord, usize>,
}

impl Surroundings<'_> {
    fn index_of(&mut self, at: Coord) -> usize {
        *self.indices.entry(at).or_insert_with(|| {
            self.columns.push(Column { at, links: None, last_run: None });
            self.columns.len() - 1
        })
    }

    fn find_links(&mut self, at: Coord) -> Vec<Link> {
        let mut links = Vec::new();
        for next in self.states[0].map.grid().neighbours(at) {
            let mut chance = 0.0_f64;
            for state in &mut self.states {
                let base_chance = state.map.rules().siege.cascade_chance;
                let (one, other) = (state.column(at), state.column(next));
                for terms in
                    [one.cascade_chance(&other, base_chance), other.cascade_chance(&one, base_chance)]
                {
                    chance = chance.max(terms.map_or(0.0, |terms| terms.chance()));
                }
            }
            if chance > 0.0 {
                links.push(Link { other: self.index_of(next), chance });
            }
        }
        links
    }

    /// Marks every column that is joined to one of the first `edited_count` by the rolls of one run.
    fn flood(&mut self, edited_count: usize, run: u64, dice: Dice) {
        let mut frontier: Vec<_> = (0..edited_count).collect();
        for column in &mut self.columns[..edited_count] {
            column.last_run = Some(run);
        }
        while let Some(index) = frontier.pop() {
            let at = self.columns[index].at;
            let links = self.columns[index].links.take().unwrap_or_else(|| self.find_links(at));
            for link in &links {
                let other = &mut self.columns[link.other];
                let roll = || dice.with(at.min(other.at).key()).with(at.max(other.at).key()).roll();
                if other.last_run != Some(run) && roll() < link.chance {
                    other.last_run = Some(run);
                    frontier.push(link.other);
                }
            }
            self.columns[index].links = Some(links);
        }
    }
}

/// Lists, sorted, the columns that differ between two maps, and those that are joined to them in any of the runs. Gives
/// `None` if there are more than about `max_columns`, or if the maps differ in more than their hexes and objects.
pub(super) fn columns_reached_by_change(
    [before, after]: [&Map; 2],
    techs: &TechOverrides,
    (seed, runs): (u64, u64),
    max_columns: usize,
    progress: &Progress,
) -> Result<Option<Vec<Coord>>, Cancelled> {
    let Some(changes) = after.changed_chunks(before) else { return Ok(None) };
    if before.metadata().players != after.metadata().players {
        return Ok(None);
    }
    let states = [before, after].map(|map| SiegeState::new(map, techs));
    let mut surroundings = Surroundings { states, columns: Vec::new(), indices: FxHashMap::default() };
    for change in changes {
        for at in after.changed_hexes(before, change) {
            surroundings.index_of(at);
        }
        if surroundings.columns.len() > max_columns {
            return Ok(None);
        }
    }
    let edited_count = surroundings.columns.len();
    for run in 0..runs {
        progress.check_cancelled()?;
        surroundings.flood(edited_count, run, cascade_dice(Dice::new(seed).with(run)));
        if surroundings.columns.len() > max_columns {
            return Ok(None);
        }
    }
    let reached = surroundings.columns.iter().filter(|column| column.last_run.is_some());
    let mut reached: Vec<_> = reached.map(|column| column.at).collect();
    reached.sort_unstable();
    Ok(Some(reached))
}
