//! `doline generate`

mod batch;
mod condition;
mod figures_table;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use batch::{Batch, Results};
use condition::Condition;
use figures_table::Style;

use super::report;
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::picture::contact_sheet::{ContactSheet, MAX_WORLDS};
use crate::exchange::{self, ExportOptions, picture};
use crate::file::{FileKind, Outputs};
use crate::generate::{Recipe, Scope, WorldSpec, version_warning};
use crate::grid::{Grid, HexSet, Layout, Wrap};
use crate::id::Id;
use crate::map::Map;
use crate::rules::SURFACE;
use crate::survey::Figures;
use crate::text::{counted, no_such};

const MAX_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in recipe, or a .recipe.ron [default: caverns]
    #[arg(long, value_name = "NAME|FILE")]
    recipe: Option<PathBuf>,
    /// List the built-in recipes
    #[arg(long, exclusive = true)]
    list: bool,
    /// Change a value of the recipe, like openness=0.4 or l2.ore.density=5
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make a world for each seed from A to B, both included
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    #[arg(long, value_name = "WxH", default_value = "96x64", value_parser = super::parse_size)]
    size: (u32, u32),
    /// odd-r, even-r, odd-q or even-q
    #[arg(long, default_value = "odd-r", value_parser = Layout::parse)]
    layout: Layout,
    /// none, x, y or xy
    #[arg(long, default_value = "none", value_parser = Wrap::parse)]
    wrap: Wrap,
    /// Keep this map's surface, and make the caves beneath it
    #[arg(long, value_name = "MAP", group = "base", conflicts_with_all = ["size", "layout", "wrap"])]
    under: Option<PathBuf>,
    /// Make this map again around its locked hexes, with the recipe and seed that it records unless others are given
    #[arg(long, value_name = "MAP", group = "base", conflicts_with_all = ["size", "layout", "wrap"])]
    again: Option<PathBuf>,
    /// Make only these layers
    #[arg(long, value_name = "LAYER", value_delimiter = ',')]
    only: Vec<String>,
    /// Make only the columns of this region of the map
    #[arg(long, value_name = "REGION", requires = "base")]
    within: Option<String>,
    /// Keep only worlds whose figures qualify, like "fairness>=0.8 and l1.loops>20"
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// The map's file. With --seeds: a folder, or a name in which {seed} stands for the seed
    #[arg(short, long, value_name = "OUT", required_unless_present_any = ["list", "figures", "csv", "json", "sheet", "save_recipe"])]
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
    /// Draw the worlds side by side
    #[arg(long, value_name = "OUT.png")]
    sheet: Option<PathBuf>,
    /// The layers that the sheet shows [default: all]
    #[arg(long = "layer", value_name = "ID", value_delimiter = ',', requires = "sheet")]
    sheet_layers: Vec<String>,
    /// Write the recipe, with the changes of --set, as a .recipe.ron to start your own from
    #[arg(long, value_name = "FILE")]
    save_recipe: Option<PathBuf>,
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let number = |text: &str| text.trim_start_matches('=').trim().parse::<u64>().ok();
    let ends = text.split_once("..").and_then(|(first, last)| number(first).zip(number(last)));
    match ends.ok_or("write the first and the last seed like 1..500")? {
        (first, last) if last < first => Err("the last seed comes before the first".into()),
        (first, last) if last - first >= MAX_SEEDS => {
            Err(format!("one run makes at most {MAX_SEEDS} worlds"))
        }
        (first, last) => Ok(first..=last),
    }
}

impl Options {
    fn base(&self, opener: &Opener) -> Result<Map> {
        match self.under.as_ref().or(self.again.as_ref()) {
            Some(path) => super::open(path, opener),
            None => Ok(Map::new(
                Grid::new(self.size.0, self.size.1, self.layout, self.wrap).map_err(Error::message)?,
                &opener.rules,
            )),
        }
    }

    fn order(&self, base: &Map) -> Result<WorldSpec> {
        let record = self.again.as_ref().zip(base.metadata().generated.as_ref());
        let mut recipe = match (&self.recipe, record, &self.again) {
            (None, Some((path, record)), _) => {
                version_warning(record).into_iter().for_each(|warning| report("warning", warning));
                let recorded = Recipe::parse(&record.recipe, base.rules());
                recorded.map_err(|error| {
                    Error::message(format!("in the recipe that it records, {}", error.cause)).in_file(path)
                })?
            }
            (None, None, Some(path)) => {
                return Err(Error::message("it records no recipe; give one with --recipe").in_file(path));
            }
            (name, ..) => Recipe::load(name.as_deref().unwrap_or(Path::new(Recipe::DEFAULT)), base.rules())?,
        };
        for change in &self.changes {
            let set = change
                .split_once('=')
                .ok_or("write it like openness=0.4".into())
                .and_then(|(key, value)| recipe.set(key, value));
            let checked =
                set.and_then(|()| recipe.check(base.rules()).map_err(|error| error.cause.to_string()));
            checked.map_err(|cause| Error::message(format!("--set {change}: {cause}")))?;
        }
        let only: Vec<_> = self.only.iter().map(|layer| Id::new(layer)).collect();
        if let Some(unknown) = only.iter().find(|layer| recipe.layer(layer).is_none()) {
            let known = recipe.layers.iter().map(|layer| layer.id.as_str());
            return Err(Error::message(format!(
                "--only: in the recipe {}",
                no_such("layer", unknown.as_str(), known)
            )));
        }
        if !only.is_empty() || self.under.is_some() {
            recipe = recipe.keeping(|id| {
                !only.is_empty() && !only.contains(id) || self.under.is_some() && *id == SURFACE
            });
        } else if self.again.is_some() {
            for layer in recipe.layers.iter().filter(|layer| layer.kept) {
                report(
                    "note",
                    format_args!("the recipe keeps {} as it is; --only names the layers to make", layer.id),
                );
            }
        }
        let within = self.within.as_deref().map(|id| {
            let region = base
                .require_region(&id.into())
                .map_err(|cause| Error::message(format!("--within: {cause}")))?;
            Ok::<_, Error>(HexSet::of(base.grid(), region.hexes.iter().copied()))
        });
        let seed = self.seed.or(record.map(|(_, record)| record.seed)).unwrap_or(1);
        Ok(WorldSpec {
            scope: Scope { within: within.transpose()?, ..Scope::default() },
            ..WorldSpec::new(recipe, seed)
        })
    }

    /// All that can be refused is refused here, before any world is made.
    fn batch<'a>(
        &self,
        base: &'a Map,
        order: &'a WorldSpec,
        keys: &[String],
        like: &Map,
        count: usize,
        outputs: &mut Outputs,
    ) -> Result<Batch<'a>> {
        let conditions = self.conditions.iter().map(|text| {
            Condition::parse_all(text, keys)
                .map_err(|cause| Error::message(format!("--where {text:?}: {cause}")))
        });
        let conditions = conditions.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let named =
            self.sheet_layers.iter().map(|id| like.require_layer(&Id::new(id)).map_err(Error::message));
        let named = Some(named.collect::<Result<Vec<_>>>()?).filter(|layers| !layers.is_empty());
        let layers = named.unwrap_or_else(|| like.layer_indices().collect());
        self.sheet.iter().try_for_each(|path| picture::check_name(path))?;
        self.figures.iter().try_for_each(|path| Style::of(path).map(drop))?;
        let output = self
            .output
            .as_ref()
            .map(|path| if self.seeds.is_some() { batch::name_pattern(path) } else { path.clone() });
        output.iter().try_for_each(|path| exchange::check_name_for_saving(path))?;
        if let Some(folder) = output.as_deref().and_then(Path::parent).filter(|_| self.seeds.is_some()) {
            if folder.to_string_lossy().contains(batch::SEED_MARK) {
                return Err(Error::message("the seed belongs in the name of the file, not of its folder")
                    .in_file(folder));
            }
            std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make the folder", &error))?;
        }
        for path in self.sheet.iter().chain(&self.figures) {
            outputs.reserve(path, FileKind::Other)?;
        }
        if let Some(path) = output.as_deref().filter(|_| self.seeds.is_none()) {
            exchange::reserve(&batch::file_for_seed(path, order.seed), outputs)?;
        }
        let sheet = self.sheet.as_ref().map(|_| (ContactSheet::new(like, count, layers.len()), layers));
        Ok(Batch {
            base,
            order,
            output,
            is_single: self.seeds.is_none(),
            conditions,
            wants_figures: self.figures.is_some() || self.csv || self.json,
            sheet,
        })
    }

    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        if self.list {
            return super::print(|out| {
                Recipe::built_in().try_for_each(|(name, it)| writeln!(out, "{name:<14}{}", it.description))
            });
        }
        let base = self.base(opener)?;
        let order = self.order(&base)?;
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.save_recipe {
            let loss = order.recipe.write(path, self.recipe.as_deref(), &mut outputs)?;
            super::report_notes(path, loss.as_slice());
        }
        if self.output.is_none() && self.figures.is_none() && self.sheet.is_none() && !self.csv && !self.json
        {
            return outputs.commit();
        }
        let like = order.with_recipe_layers(&base);
        let keys = Figures::keys(like.layers().iter().filter(|it| it.is_underground()).map(|it| it.id()));
        let seeds = self.seeds.clone().unwrap_or(order.seed..=order.seed);
        let count = seeds.clone().count();
        let batch = self.batch(&base, &order, &keys, &like, count, &mut outputs)?;
        let Results { rows, tiles, single_world, notes } = batch.run(seeds, &outputs)?;
        for (note, worlds) in notes {
            if count == 1 {
                report("note", note);
            } else {
                report("note", format_args!("in {worlds} of {count} worlds, {note}"));
            }
        }
        if let Some(path) = &self.figures {
            let style = Style::of(path)?;
            outputs.add(path, FileKind::Other, |out| style.write(&keys, &rows, out))?;
        }
        if let Some((path, (sheet, _))) = self.sheet.as_ref().zip(batch.sheet) {
            sheet.save(&tiles, path, &mut outputs)?;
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
        let style = self.csv.then_some(Style::Csv).or(self.json.then_some(Style::Json));
        style.map_or(Ok(()), |style| super::print(|out| style.write(&keys, &rows, out)))
    }
}
