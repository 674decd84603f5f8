//! Making each world of a range of seeds, on all cores, and keeping those that qualify.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::condition::Condition;
use super::figures_table::Row;
use crate::art::TileCache;
use crate::error::Result;
use crate::exchange::picture::contact_sheet::{ContactSheet, MAX_WORLDS, WorldThumbnail};
use crate::exchange::{ExportOptions, FORMATS, has_extension};
use crate::file::Outputs;
use crate::generate::{Note, WorldSpec};
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::survey::Figures;

pub(super) const SEED_MARK: &str = "{seed}";

/// What a batch's files are called: `output` with each seed in it.
pub(super) fn name_pattern(output: &Path) -> PathBuf {
    if output.to_string_lossy().contains(SEED_MARK) {
        return output.to_owned();
    }
    let ending = FORMATS.iter().flat_map(|format| format.extensions).find(|it| has_extension(output, it));
    let Some(ending) = ending.filter(|_| !output.is_dir()) else {
        return output.join(format!("{SEED_MARK}.map.ron"));
    };
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let length =
        ending.len() + if has_extension(output, &format!(".map{ending}")) { ".map".len() } else { 0 };
    let (stem, ending) = name.split_at(name.floor_char_boundary(name.len().saturating_sub(length)));
    output.with_file_name(format!("{stem}-{SEED_MARK}{ending}"))
}

pub(super) fn file_for_seed(pattern: &Path, seed: u64) -> PathBuf {
    match pattern.to_str() {
        Some(pattern) => pattern.replace(SEED_MARK, &seed.to_string()).into(),
        None => pattern
            .iter()
            .map(|part| {
                part.to_str().map_or(part.to_owned(), |it| it.replace(SEED_MARK, &seed.to_string()).into())
            })
            .collect(),
    }
}

#[derive(Default)]
pub(super) struct Results {
    pub rows: Vec<Row>,
    pub tiles: Vec<WorldThumbnail>,
    /// The world of a single seed with its file, which is written together with the command's other outputs.
    pub single_world: Option<(PathBuf, Map)>,
    /// Each of the generator's notes, with the number of worlds that had it. Worlds that did not qualify count too.
    pub notes: BTreeMap<Note, usize>,
}

pub(super) struct Batch<'a> {
    pub base: &'a Map,
    pub order: &'a WorldSpec,
    /// It may hold [`SEED_MARK`].
    pub output: Option<PathBuf>,
    /// Whether one seed was asked for. The worlds of a range are each written as soon as they are made.
    pub is_single: bool,
    pub conditions: Vec<Condition>,
    pub wants_figures: bool,
    /// With the layers that it shows.
    pub sheet: Option<(ContactSheet, Vec<LayerIndex>)>,
}

impl Batch<'_> {
    fn make(
        &self,
        seed: u64,
        draws: bool,
        art: &mut Option<TileCache>,
        outputs: &Outputs,
    ) -> Result<Results> {
        let progress = Progress::default();
        let (map, notes) =
            WorldSpec { seed, ..self.order.clone() }.generate_with_notes(self.base, &progress)?;
        let notes = notes.into_iter().map(|note| (note, 1)).collect();
        let figures =
            (self.wants_figures || !self.conditions.is_empty()).then(|| Figures::of(&map, &progress));
        let values: Vec<_> = figures.transpose()?.iter().flat_map(Figures::values).collect();
        if !self.conditions.iter().all(|condition| condition.holds(&values)) {
            return Ok(Results { notes, ..Results::default() });
        }
        let file = self.output.as_deref().map(|pattern| file_for_seed(pattern, seed));
        if let Some(file) = file.as_deref().filter(|_| !self.is_single) {
            crate::cli::commit_with_map(outputs.numbered_group(), &map, file, ExportOptions::default())?;
        }
        let sheet = self.sheet.as_ref().filter(|_| draws);
        let tile = sheet.map(|(sheet, layers)| {
            sheet.thumbnail(&map, seed, layers, art.get_or_insert_with(|| TileCache::new(&map)))
        });
        let single_world = file.clone().filter(|_| self.is_single).map(|file| (file, map));
        Ok(Results {
            rows: vec![Row { seed, file, values }],
            tiles: Vec::from_iter(tile),
            single_world,
            notes,
        })
    }

    /// In the order of the seeds, whatever the number of threads.
    pub fn run(&self, seeds: RangeInclusive<u64>, outputs: &Outputs) -> Result<Results> {
        // A thread that waits for a world's layers takes up another world, so a round bounds the memory in use.
        const HEXES_IN_ROUND: usize = 1 << 20;
        let threads = rayon::current_num_threads();
        let round = (HEXES_IN_ROUND / self.base.grid().area()).clamp(threads, 32 * threads);
        let count = seeds.end() - seeds.start() + 1;
        let bar = if count > 1 { ProgressBar::new(count) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} worlds, {eta} left");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (mut all, mut seeds) = (Results::default(), seeds);
        while !seeds.is_empty() {
            let (draws, these) = (all.tiles.len() < MAX_WORLDS, Vec::from_iter(seeds.by_ref().take(round)));
            let made = these
                .into_par_iter()
                .map_init(|| None, |art, seed| self.make(seed, draws, art, outputs).inspect(|_| bar.inc(1)));
            for world in made.collect::<Result<Vec<_>>>().inspect_err(|_| bar.finish_and_clear())? {
                all.rows.extend(world.rows);
                all.tiles.extend(world.tiles);
                all.single_world = world.single_world;
                for (note, count) in world.notes {
                    *all.notes.entry(note).or_default() += count;
                }
            }
        }
        bar.finish_and_clear();
        all.tiles.truncate(MAX_WORLDS);
        Ok(all)
    }
}
