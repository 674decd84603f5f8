//! The command `doline generate`: makes one world or a batch of them, and writes their maps, their figures and a
//! contact sheet.
//!
//! The options are checked before any world is made. The doc comments on `Options` are the command's help text.

mod batch;
mod columns;
mod condition;
mod figures_table;
mod note_counts;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batch::{Batch, BatchResults};
use columns::Columns;
use condition::Condition;
use figures_table::TableFormat;

use super::report;
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::picture::contact_sheet::{ContactSheet, MAX_WORLDS};
use crate::exchange::{self, ExportOptions, mods, picture};
use crate::file::{FileKind, Outputs, make_folder};
use crate::generate::{FoundRecipe, Recipe, Scope, WorldSpec, version_warning};
use crate::grid::{Grid, HexSet, Layout, Wrap};
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use crate::rules::{Rules, SURFACE};
use crate::text::{UnknownName, counted};

const DEFAULT_SIZE: (u32, u32) = (96, 64);
const MAX_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in recipe, a mod's recipe, a .recipe.ron or a pack [default: caverns]
    #[arg(long, value_name = "NAME|FILE")]
    recipe: Option<PathBuf>,
    /// List the built-in recipes, and those of each --mod
    #[arg(long, conflicts_with_all = ["recipe", "changes", "seed", "seeds", "base", "output", "figures", "csv", "json", "sheet", "save_recipe", "report", "counts"])]
    list: bool,
    /// Change a value of the recipe, like openness=0.4 or l2.ore.density=5
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// The seed; the same recipe and seed always give the same world [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make a world for each seed from A to B, both included
    #[arg(long, value_name = "A..B", value_parser = parse_seed_range, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// The map's size in hexes [default: the recipe's, or else 96x64]
    #[arg(long, value_name = "WxH", value_parser = super::parse_size)]
    size: Option<(u32, u32)>,
    /// How the hexes are arranged: odd-r, even-r, odd-q or even-q [default: the recipe's, or else odd-r]
    #[arg(long, value_parser = Layout::parse)]
    layout: Option<Layout>,
    /// Which edges join: none, x, y or xy [default: the recipe's, or else none]
    #[arg(long, value_parser = Wrap::parse)]
    wrap: Option<Wrap>,
    /// Keep this map's surface, and make the caves beneath it
    #[arg(long, value_name = "MAP", group = "base", conflicts_with_all = ["size", "layout", "wrap"])]
    under: Option<PathBuf>,
    /// Generate this map again but keep its locked hexes, using the recipe and seed that it records unless others are given
    #[arg(long, value_name = "MAP", group = "base", conflicts_with_all = ["size", "layout", "wrap"])]
    again: Option<PathBuf>,
    /// Grow land and caves from the terrain and the hollows that are roughly painted on this map
    #[arg(long, value_name = "MAP", group = "base", conflicts_with_all = ["size", "layout", "wrap"])]
    sketch: Option<PathBuf>,
    /// Generate only these layers, and keep the others
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    only: Vec<String>,
    /// Generate only within this region of the map, and keep the rest
    #[arg(long, value_name = "REGION", requires = "base")]
    within: Option<String>,
    /// Keep only the worlds whose figures (measurements) meet a condition, like "fairness>=0.8 and l1.loops>20". The count
    /// of any id is a figure too: "l3.gem_ore>=20"
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// Add the count of an id to the figures, in the whole world or on one layer, like gem_ore or l3.gem_ore
    #[arg(long = "count", value_name = "ID", value_delimiter = ',')]
    counts: Vec<String>,
    /// Print what each pass placed, what it reads, and what its script printed
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    report: bool,
    /// The map's file. With --seeds: a folder, or a name in which {seed} stands for the seed
    #[arg(short, long, value_name = "OUT", required_unless_present_any = ["list", "figures", "csv", "json", "sheet", "save_recipe", "report"])]
    output: Option<PathBuf>,
    /// Write the figures of the worlds to a .csv or a .json
    #[arg(long, value_name = "FILE")]
    figures: Option<PathBuf>,
    /// Print the figures as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Draw the worlds side by side in this picture
    #[arg(long, value_name = "OUT.png")]
    sheet: Option<PathBuf>,
    /// The layers that the sheet shows [default: all]
    #[arg(long = "layer", value_name = "ID", value_delimiter = ',', requires = "sheet")]
    sheet_layers: Vec<String>,
    /// Write the recipe, with the changes of --set, as a .recipe.ron to start your own from
    #[arg(long, value_name = "FILE")]
    save_recipe: Option<PathBuf>,
}

fn parse_seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let number = |text: &str| text.trim_start_matches('=').trim().parse::<u64>().ok();
    let ends = text.split_once("..").and_then(|(first, last)| number(first).zip(number(last)));
    let (first, last) = ends.ok_or("write the first and the last seed like 1..500")?;
    if last < first {
        return Err("the last seed comes before the first".into());
    }
    if last - first >= MAX_SEEDS {
        return Err(format!("one command makes at most {MAX_SEEDS} worlds; give --seeds a shorter range"));
    }
    Ok(first..=last)
}

/// Applies one `--set` to `recipe`, and checks the result.
fn apply_change(recipe: &mut Recipe, change: &str, base: &Map) -> Result<()> {
    let (key, value) = change.split_once('=').ok_or_else(|| Error::message("write it like openness=0.4"))?;
    recipe.set(key, value).map_err(Error::new)?;
    recipe.check(base.rules())
}

fn list_recipes(rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
    for (name, recipe) in Recipe::built_in() {
        writeln!(out, "{name:<14}{}", recipe.description)?;
    }
    for applied in rules.mods.iter().filter(|applied| !applied.recipes.is_empty()) {
        writeln!(out)?;
        writeln!(out, "{}:", applied.name)?;
        for file in &applied.recipes {
            match Recipe::parse_unchecked(&file.text) {
                Ok(recipe) => writeln!(out, "{:<13} {}", file.name, recipe.description)?,
                Err(error) => writeln!(out, "{:<13} cannot be read: {error}", file.name)?,
            }
        }
    }
    Ok(())
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        if self.list {
            return super::print(|out| list_recipes(&opener.rules, out));
        }
        let base = self.base_map(opener)?;
        let spec = self.world_spec(&base)?;
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.save_recipe {
            let lost_comments = spec.recipe.write(path, self.recipe.as_deref(), &mut outputs)?;
            super::report_notes(path, lost_comments.as_slice());
        }
        if self.output.is_none() && self.sheet.is_none() && !self.wants_figures() && !self.report {
            return outputs.commit();
        }
        self.generate_worlds(&base, &spec, outputs)
    }

    fn generate_worlds(&self, base: &Map, spec: &WorldSpec, mut outputs: Outputs) -> Result<()> {
        // The template has the size and the layers of every world of the batch.
        let template = spec.with_recipe_layers(base);
        let mut columns = Columns::standard(&template);
        for key in &self.counts {
            columns.find_or_add(key).map_err(|cause| Error::message(format!("--count: {cause}")))?;
        }
        let seeds = self.seeds.clone().unwrap_or(spec.seed..=spec.seed);
        let count = seeds.clone().count();

        let conditions = self.parse_conditions(&mut columns)?;
        let sheet_layers = self.layers_on_sheet(&template)?;
        let output = self.reserve_outputs(spec.seed, &mut outputs)?;
        let batch = Batch {
            base,
            spec,
            output,
            is_single: self.seeds.is_none(),
            columns: &columns,
            conditions,
            wants_reports: self.report,
            wants_figures: self.wants_figures(),
            sheet: self
                .sheet
                .as_ref()
                .map(|_| (ContactSheet::new(&template, count, sheet_layers.len()), sheet_layers)),
        };
        let BatchResults { rows, thumbnails, single_world, notes } = batch.run(seeds, &outputs)?;

        for (note, worlds) in notes.texts() {
            if count == 1 {
                report("note", note);
            } else {
                report("note", format_args!("in {worlds} of {count} worlds, {note}"));
            }
        }
        if let Some(path) = &self.figures {
            let format = TableFormat::of(path)?;
            outputs.add(path, FileKind::Other, |out| format.write(&columns.keys, &rows, out))?;
        }
        if let Some((path, (sheet, _))) = self.sheet.as_ref().zip(batch.sheet) {
            sheet.save(&thumbnails, path, &mut outputs)?;
            if rows.len() > MAX_WORLDS {
                report("note", format_args!("the sheet shows the first {MAX_WORLDS} worlds"));
            }
        }
        match single_world {
            Some((path, map)) => super::commit_with_map(outputs, &map, &path, ExportOptions::default())?,
            None => outputs.commit()?,
        }
        if !self.conditions.is_empty() {
            report("note", format_args!("kept {} of {}", rows.len(), counted(count, "world", "worlds")));
        }
        if self.prints_figures() {
            let format = if self.json { TableFormat::Json } else { TableFormat::Csv };
            super::print(|out| format.write(&columns.keys, &rows, out))?;
        }
        Ok(())
    }

    fn wants_figures(&self) -> bool {
        self.figures.is_some() || self.prints_figures()
    }

    /// Whether the figures go to standard output. They do with `--csv` or `--json`, and with `--count` if no file for
    /// the figures is given.
    fn prints_figures(&self) -> bool {
        self.csv || self.json || !self.counts.is_empty() && self.figures.is_none()
    }

    /// The map of `--under`, `--again` or `--sketch`, or else a blank one. It is under the recipe's mods too.
    fn base_map(&self, opener: &Opener) -> Result<Map> {
        if let Some(path) = self.under.as_ref().or(self.again.as_ref()).or(self.sketch.as_ref()) {
            let opened = super::open_with_valid_mods(path, opener)?;
            if let Some(name) = &self.recipe {
                // The recipe may be one that the map's own mods bring.
                let rules = opened.map.rules();
                let lacking = FoundRecipe::find(name, rules)?.mods_lacking_in(rules);
                if !lacking.is_empty() {
                    return super::open_with_mods(path, &lacking, opener);
                }
            }
            return Ok(super::reported(opened, path, opener)?.map);
        }
        let mut rules = Arc::clone(&opener.rules);
        let mut usual =
            Grid::new(DEFAULT_SIZE.0, DEFAULT_SIZE.1, Layout::OddR, Wrap::None).map_err(Error::new)?;
        if let Some(name) = &self.recipe {
            let found = FoundRecipe::find(name, &rules)?;
            rules = mods::load_before(&found.mods_lacking_in(&rules), &rules)?;
            super::report_mod_warnings(&rules, opener);
            usual = found.load(&rules)?.grid_or(usual).map_err(Error::new)?;
        }
        let (width, height) = self.size.unwrap_or((usual.width(), usual.height()));
        let layout = self.layout.unwrap_or(usual.layout());
        let grid = Grid::new(width, height, layout, self.wrap.unwrap_or(usual.wrap())).map_err(Error::new)?;
        Ok(Map::new(grid, &rules))
    }

    fn world_spec(&self, base: &Map) -> Result<WorldSpec> {
        let recipe = self.with_kept_layers(self.changed_recipe(base)?)?;
        let grows_sketch = self.sketch.is_some();
        let mut scope = Scope { grows_sketch, keeps_holdings: grows_sketch, within: None };
        if let Some(id) = &self.within {
            let region = base
                .require_region(&Id::new(id))
                .map_err(|cause| Error::message(format!("--within: {cause}")))?;
            scope.within = Some(HexSet::of(base.grid(), region.hexes.iter().copied()));
        }
        let record = self.again.as_ref().and(base.metadata().generated.as_ref());
        let seed = self.seed.or(record.map(|record| record.seed)).unwrap_or(1);
        Ok(WorldSpec { recipe, seed, scope })
    }

    /// The recipe with every `--set` applied. If the changes fit only the classic edition of a built-in recipe, they
    /// must have been written for that edition, and so it is used.
    fn changed_recipe(&self, base: &Map) -> Result<Recipe> {
        let changed = |mut recipe: Recipe| -> Result<Recipe> {
            for change in &self.changes {
                apply_change(&mut recipe, change, base)
                    .map_err(|error| Error::message(format!("--set {change}: {}", error.cause)))?;
            }
            Ok(recipe)
        };
        let recipe = self.load_recipe(base)?;
        let error = match changed(recipe.clone()) {
            Ok(recipe) => return Ok(recipe),
            Err(error) => error,
        };
        let Some((name, Ok(classic))) =
            recipe.classic_edition().map(|(name, classic)| (name, changed(classic)))
        else {
            return Err(error);
        };
        report(
            "warning",
            format!("{error}. The recipe {}{name} has it, and is used instead", Recipe::CLASSIC_PREFIX),
        );
        Ok(classic)
    }

    /// The recipe of `--recipe`, or else the one that the map of `--again` records, or else the default.
    fn load_recipe(&self, base: &Map) -> Result<Recipe> {
        if let Some(name) = &self.recipe {
            return Recipe::load(name, base.rules());
        }
        let Some(path) = &self.again else { return Recipe::load(Path::new(Recipe::DEFAULT), base.rules()) };
        let Some(record) = &base.metadata().generated else {
            return Err(Error::message("the map records no recipe; give one with --recipe").in_file(path));
        };
        if let Some(warning) = version_warning(record) {
            report("warning", warning);
        }
        Recipe::parse(&record.recipe, base.rules()).map_err(|error| {
            Error::message(format!("in the recipe that the map records, {}", error.cause)).in_file(path)
        })
    }

    /// Marks the layers that `--only` and `--under` keep. Without those options, the recipe's own marks stay.
    fn with_kept_layers(&self, recipe: Recipe) -> Result<Recipe> {
        let only: Vec<_> = self.only.iter().map(|layer| Id::new(layer)).collect();
        if let Some(unknown) = only.iter().find(|layer| recipe.layer(layer).is_none()) {
            let known = recipe.layers.iter().map(|layer| layer.id.as_str());
            let cause = UnknownName::new("layer", unknown.as_str(), known);
            return Err(Error::message(format!("--only: in the recipe {cause}")));
        }
        if !only.is_empty() || self.under.is_some() {
            let is_left_out = |id: &Id| !only.is_empty() && !only.contains(id);
            return Ok(recipe.keeping(|id| is_left_out(id) || (self.under.is_some() && *id == SURFACE)));
        }
        if self.again.is_some() {
            for layer in recipe.layers.iter().filter(|layer| layer.kept) {
                report(
                    "note",
                    format_args!("the recipe keeps {} as it is; --only names the layers to make", layer.id),
                );
            }
        }
        Ok(recipe)
    }

    fn parse_conditions(&self, columns: &mut Columns<'_>) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        for text in &self.conditions {
            let parsed = Condition::parse_all(text, columns);
            conditions.extend(parsed.map_err(|cause| Error::message(format!("--where {text:?}: {cause}")))?);
        }
        Ok(conditions)
    }

    fn layers_on_sheet(&self, template: &Map) -> Result<Vec<LayerIndex>> {
        if self.sheet_layers.is_empty() {
            return Ok(template.layer_indices().collect());
        }
        self.sheet_layers.iter().map(|id| template.require_layer(&Id::new(id)).map_err(Error::new)).collect()
    }

    /// Checks the names of all outputs and reserves those that are known. Returns the pattern for the maps' names.
    fn reserve_outputs(&self, seed: u64, outputs: &mut Outputs) -> Result<Option<PathBuf>> {
        if let Some(path) = &self.sheet {
            picture::check_name(path)?;
        }
        if let Some(path) = &self.figures {
            TableFormat::of(path)?;
        }
        let is_range = self.seeds.is_some();
        let pattern =
            self.output.as_ref().map(|path| if is_range { batch::name_pattern(path) } else { path.clone() });
        if let Some(pattern) = &pattern {
            exchange::check_name_for_saving(pattern)?;
            if is_range && let Some(folder) = pattern.parent() {
                make_batch_folder(folder)?;
            }
        }
        for path in self.sheet.iter().chain(&self.figures) {
            outputs.reserve(path, FileKind::Other)?;
        }
        if !is_range && let Some(pattern) = &pattern {
            exchange::reserve(&batch::file_for_seed(pattern, seed), outputs)?;
        }
        Ok(pattern)
    }
}

fn make_batch_folder(folder: &Path) -> Result<()> {
    if folder.to_string_lossy().contains(batch::SEED_PLACEHOLDER) {
        return Err(
            Error::message("the seed belongs in the name of the file, not of its folder").in_file(folder)
        );
    }
    make_folder(folder)
}
