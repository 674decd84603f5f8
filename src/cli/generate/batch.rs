//! Making each world of a range of seeds, on all cores, and keeping those that qualify.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::condition::Condition;
use super::table::Row;
use crate::art::Art;
use crate::error::Result;
use crate::exchange::picture::sheet::{MOST_WORLDS, Sheet, Tile};
use crate::exchange::{FORMATS, has_ending};
use crate::generate::Order;
use crate::map::Map;
use crate::progress::Progress;
use crate::survey::Figures;

pub(super) const SEED_MARK: &str = "{seed}";

/// What a batch's files are called: `output` with each seed in it.
pub(super) fn name_pattern(output: &Path) -> PathBuf {
    if output.to_string_lossy().contains(SEED_MARK) {
        return output.to_owned();
    }
    let ending = FORMATS.iter().flat_map(|format| format.endings).find(|it| has_ending(output, it));
    let Some(ending) = ending.filter(|_| !output.is_dir()) else {
        return output.join(format!("{SEED_MARK}.map.ron"));
    };
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let length = ending.len() + if has_ending(output, &format!(".map{ending}")) { ".map".len() } else { 0 };
    let (stem, ending) = name.split_at(name.floor_char_boundary(name.len().saturating_sub(length)));
    output.with_file_name(format!("{stem}-{SEED_MARK}{ending}"))
}

pub(super) struct Batch<'a> {
    pub base: &'a Map,
    pub order: &'a Order,
    /// It may hold [`SEED_MARK`].
    pub output: Option<PathBuf>,
    pub conditions: Vec<Condition>,
    pub wants_figures: bool,
    /// With the layers that it shows.
    pub sheet: Option<(Sheet, Vec<usize>)>,
}

impl Batch<'_> {
    fn make(&self, seed: u64, draws: bool, art: &mut Option<Art>) -> Result<Option<(Row, Option<Tile>)>> {
        let progress = Progress::default();
        let map = Order { seed, ..self.order.clone() }.generate(self.base, &progress)?;
        let figures =
            (self.wants_figures || !self.conditions.is_empty()).then(|| Figures::of(&map, &progress));
        let values: Vec<_> = figures.transpose()?.iter().flat_map(Figures::values).collect();
        if !self.conditions.iter().all(|condition| condition.holds(&values)) {
            return Ok(None);
        }
        let file = self.output.as_ref().map(|pattern| match pattern.to_str() {
            Some(pattern) => pattern.replace(SEED_MARK, &seed.to_string()).into(),
            None => pattern
                .iter()
                .map(|part| {
                    part.to_str()
                        .map_or(part.to_owned(), |it| it.replace(SEED_MARK, &seed.to_string()).into())
                })
                .collect::<PathBuf>(),
        });
        file.iter().try_for_each(|file| crate::cli::save(&map, file))?;
        let sheet = self.sheet.as_ref().filter(|_| draws);
        let tile = sheet
            .map(|(sheet, layers)| sheet.tile(&map, seed, layers, art.get_or_insert_with(|| Art::new(&map))));
        Ok(Some((Row { seed, file, values }, tile)))
    }

    /// In the order of the seeds, whatever the number of threads.
    pub fn run(&self, seeds: RangeInclusive<u64>) -> Result<(Vec<Row>, Vec<Tile>)> {
        // A thread that waits for a world's layers takes up another world, so a round bounds the memory in use.
        const HEXES_IN_ROUND: usize = 1 << 20;
        let threads = rayon::current_num_threads();
        let round = (HEXES_IN_ROUND / self.base.grid().area()).clamp(threads, 32 * threads);
        let count = seeds.end() - seeds.start() + 1;
        let bar = if count > 1 { ProgressBar::new(count) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (mut rows, mut tiles, mut seeds) = (Vec::new(), Vec::new(), seeds);
        while !seeds.is_empty() {
            let (draws, these) = (tiles.len() < MOST_WORLDS, Vec::from_iter(seeds.by_ref().take(round)));
            let made = these
                .into_par_iter()
                .map_init(|| None, |art, seed| self.make(seed, draws, art).inspect(|_| bar.inc(1)));
            for (row, tile) in made
                .collect::<Result<Vec<_>>>()
                .inspect_err(|_| bar.finish_and_clear())?
                .into_iter()
                .flatten()
            {
                rows.push(row);
                tiles.extend(tile);
            }
        }
        bar.finish_and_clear();
        tiles.truncate(MOST_WORLDS);
        Ok((rows, tiles))
    }
}
