//! Generates a world for each of a range of seeds, on all cores, and keeps those that meet the conditions.
//!
//! The results are in the order of the seeds, whatever the number of threads. Each map of a range is written as soon as
//! it is made, so an error leaves the maps that were finished before it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::columns::Columns;
use super::condition::Condition;
use super::figures_table::Row;
use super::note_counts::NoteCounts;
use crate::art::TileCache;
use crate::error::Result;
use crate::exchange::picture::contact_sheet::{ContactSheet, MAX_WORLDS, WorldThumbnail};
use crate::exchange::{ExportOptions, FORMATS, has_extension};
use crate::file::Outputs;
use crate::generate::{Note, PassReport, ReportedWorld, WorldSpec};
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::survey::Figures;

pub(super) const SEED_PLACEHOLDER: &str = "{seed}";

/// The pattern for the names of a batch's files, which is `output` with a placeholder for the seed in it.
pub(super) fn name_pattern(output: &Path) -> PathBuf {
    if output.to_string_lossy().contains(SEED_PLACEHOLDER) {
        return output.to_owned();
    }
    let extension = FORMATS
        .iter()
        .flat_map(|format| format.extensions)
        .find(|extension| has_extension(output, extension));
    let Some(extension) = extension.filter(|_| !output.is_dir()) else {
        return output.join(format!("{SEED_PLACEHOLDER}.map.ron"));
    };
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let length =
        extension.len() + if has_extension(output, &format!(".map{extension}")) { ".map".len() } else { 0 };
    let (stem, extension) = name.split_at(name.floor_char_boundary(name.len().saturating_sub(length)));
    output.with_file_name(format!("{stem}-{SEED_PLACEHOLDER}{extension}"))
}

pub(super) fn file_for_seed(pattern: &Path, seed: u64) -> PathBuf {
    match pattern.to_str() {
        Some(pattern) => pattern.replace(SEED_PLACEHOLDER, &seed.to_string()).into(),
        None => pattern
            .iter()
            .map(|part| {
                part.to_str()
                    .map_or(part.to_owned(), |text| text.replace(SEED_PLACEHOLDER, &seed.to_string()).into())
            })
            .collect(),
    }
}

#[derive(Default)]
pub(super) struct BatchResults {
    /// One row for each world that met the conditions.
    pub rows: Vec<Row>,
    pub thumbnails: Vec<WorldThumbnail>,
    /// The world of a single seed with its file, which is written together with the command's other outputs.
    pub single_world: Option<(PathBuf, Map)>,
    /// The generator's notes. Worlds that did not qualify count too.
    pub notes: NoteCounts,
}

/// What one seed gives. A world that does not qualify has only its notes.
#[derive(Default)]
struct WorldResults {
    row: Option<Row>,
    thumbnail: Option<WorldThumbnail>,
    single_world: Option<(PathBuf, Map)>,
    notes: Vec<Note>,
    reports: Vec<PassReport>,
}

pub(super) struct Batch<'a> {
    pub base: &'a Map,
    pub spec: &'a WorldSpec,
    /// The name of the maps' files, which may hold [`SEED_PLACEHOLDER`].
    pub output: Option<PathBuf>,
    /// Whether one seed was asked for. The worlds of a range are each written as soon as they are made.
    pub is_single: bool,
    pub columns: &'a Columns<'a>,
    pub conditions: Vec<Condition>,
    pub wants_figures: bool,
    /// Whether to print what each pass has placed in each world that qualifies.
    pub wants_reports: bool,
    /// The contact sheet, with the layers that it shows.
    pub sheet: Option<(ContactSheet, Vec<LayerIndex>)>,
}

impl Batch<'_> {
    pub fn run(&self, mut seeds: RangeInclusive<u64>, outputs: &Outputs) -> Result<BatchResults> {
        // A thread that waits for one world's layers starts on another world. Worlds are therefore made in rounds,
        // which bounds the memory in use.
        const HEXES_PER_ROUND: usize = 1 << 20;
        let threads = rayon::current_num_threads();
        let round_size = (HEXES_PER_ROUND / self.base.grid().area()).clamp(threads, 32 * threads);
        let bar = crate::cli::progress_bar::counting(seeds.end() - seeds.start() + 1, "worlds");
        let mut all = BatchResults::default();
        while !seeds.is_empty() {
            let wants_thumbnails = all.thumbnails.len() < MAX_WORLDS;
            let round: Vec<_> = seeds.by_ref().take(round_size).collect();
            let worlds = round.into_par_iter().map_init(
                || None,
                |tile_cache, seed| {
                    let world = self.generate_one(seed, wants_thumbnails, tile_cache, outputs)?;
                    bar.inc(1);
                    Ok(world)
                },
            );
            for world in worlds.collect::<Result<Vec<_>>>().inspect_err(|_| bar.finish_and_clear())? {
                if let Some(row) = world.row.as_ref().filter(|_| self.wants_reports) {
                    bar.suspend(|| self.print_reports(row.seed, &world.reports))?;
                }
                all.rows.extend(world.row);
                all.thumbnails.extend(world.thumbnail);
                all.single_world = world.single_world;
                for note in world.notes {
                    all.notes.add(note);
                }
            }
        }
        bar.finish_and_clear();
        all.thumbnails.truncate(MAX_WORLDS);
        Ok(all)
    }

    fn print_reports(&self, seed: u64, reports: &[PassReport]) -> Result<()> {
        crate::cli::print(|out| {
            if !self.is_single {
                writeln!(out, "# seed {seed}")?;
            }
            for line in reports.iter().flat_map(PassReport::lines) {
                writeln!(out, "{line}")?;
            }
            Ok(())
        })
    }

    fn generate_one(
        &self,
        seed: u64,
        wants_thumbnail: bool,
        tile_cache: &mut Option<TileCache>,
        outputs: &Outputs,
    ) -> Result<WorldResults> {
        let progress = Progress::default();
        let spec = WorldSpec { seed, ..self.spec.clone() };
        let ReportedWorld { map, notes, reports } = if self.wants_reports {
            spec.generate_with_reports(self.base, false, &progress)?
        } else {
            let (map, notes) = spec.generate_with_notes(self.base, &progress)?;
            ReportedWorld { map, notes, reports: Vec::new() }
        };
        let mut results = WorldResults { notes, ..WorldResults::default() };
        let mut values = Vec::new();
        if self.wants_figures || !self.conditions.is_empty() {
            values = self.columns.values(&Figures::of(&map, &progress)?);
        }
        if !self.conditions.iter().all(|condition| condition.holds(&values)) {
            return Ok(results);
        }
        if wants_thumbnail && let Some((sheet, layers)) = &self.sheet {
            let tile_cache = tile_cache.get_or_insert_with(|| TileCache::new(&map));
            results.thumbnail = Some(sheet.thumbnail(&map, seed, layers, tile_cache));
        }
        let file = self.output.as_deref().map(|pattern| file_for_seed(pattern, seed));
        if let Some(file) = &file {
            if self.is_single {
                results.single_world = Some((file.clone(), map));
            } else {
                crate::cli::commit_with_map(outputs.numbered_group(), &map, file, ExportOptions::default())?;
            }
        }
        results.reports = reports;
        results.row = Some(Row { seed, file, values });
        Ok(results)
    }
}
