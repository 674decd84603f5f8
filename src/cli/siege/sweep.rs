//! The command `doline sweep`, which gives the odds of plans for every combination of some changes.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::settings::Settings;
use crate::cli::{self, progress_bar};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::file::{FileKind, Outputs};
use crate::generate::Recipe;
use crate::grid::{Grid, Layout, Wrap};
use crate::progress::Progress;
use crate::siege::MAX_RUNS;
use crate::sweep::{self, Axis, Rows, Siege, Sweep, SweepInputs};

/// A sweep's worlds have the size of a new map, as they do in the window.
static DEFAULT_SIZE: LazyLock<String> =
    LazyLock::new(|| format!("{}x{}", Grid::default().width(), Grid::default().height()));

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The siege plans to play
    #[arg(required = true, value_name = "PLAN")]
    plans: Vec<PathBuf>,
    /// What to vary, and its values, like 1,2,5 or 0.15..0.4:0.05 or all. KEY is a number of the ruleset, or weapon, tech,
    /// shots, map, world or seed
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<String>,
    /// How many runs to play for each combination [default: the plan's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: Option<u64>,
    /// Use this seed in place of the plan's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: Settings,
    /// Play only the Ith of N equal shares of the combinations, with I from 1 to N
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    shard: (usize, usize),
    /// The recipe of the worlds, for `--vary world=…`
    #[arg(long, value_name = "NAME|FILE", default_value = Recipe::DEFAULT)]
    recipe: PathBuf,
    /// The size of the worlds
    #[arg(long, value_name = "WxH", value_parser = cli::parse_size, default_value = DEFAULT_SIZE.as_str())]
    size: (u32, u32),
    /// Write the rows to a .csv or a .json, or a report with charts to a .html; give it once for each file
    #[arg(short, long, value_name = "FILE", visible_alias = "report")]
    output: Vec<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

fn parse_shard(text: &str) -> Result<(usize, usize), String> {
    let numbers =
        text.split_once('/').and_then(|(share, count)| Some((share.parse().ok()?, count.parse().ok()?)));
    numbers
        .filter(|(share, count)| (1..=*count).contains(share))
        .ok_or("write it like 2/8; the shards count from 1".into())
}

impl Options {
    fn sweep(&self, opener: &Opener) -> Result<Sweep> {
        let mut sieges = Vec::new();
        for path in &self.plans {
            let (map, mut plan) = self.settings.apply(cli::open_plan(path, opener)?)?;
            plan.seed = self.seed.unwrap_or(plan.seed);
            sieges.push((path.display().to_string(), Siege { map, plan }));
        }
        let rules = sieges[0].1.map.rules();
        let mut axes = Vec::new();
        for text in &self.vary {
            let (key, values) = text.split_once('=').unwrap_or((text, ""));
            axes.push(
                Axis::parse(key, values, rules)
                    .map_err(|cause| Error::message(format!("--vary {key}: {cause}")))?,
            );
        }
        let recipe = if axes.iter().any(|axis| axis.key == "world") {
            Some(Recipe::load(&self.recipe, rules)?)
        } else {
            None
        };
        let grid =
            Grid::new(self.size.0, self.size.1, Layout::default(), Wrap::default()).map_err(Error::new)?;
        let opener = (opener.clone(), PathBuf::new());
        Sweep::new(SweepInputs {
            sieges,
            axes,
            runs: self.runs,
            opener,
            worlds: recipe.map(|recipe| (recipe, grid)),
        })
    }

    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let sweep = self.sweep(opener)?;
        let progress = Progress::default();
        sweep.check_values(&progress)?;
        let mut outputs = Outputs::for_command();
        for path in &self.output {
            sweep::check_name(path)?;
            outputs.reserve(path, FileKind::Other)?;
        }
        let (share, shares) = self.shard;
        let cases = (share - 1..sweep.case_count()).step_by(shares);
        let bar = progress_bar::counting(cases.len() as u64, "cases");
        let mut rows = Rows::default();
        for case in bar.wrap_iter(cases) {
            rows.play(&sweep, case, 0..MAX_RUNS, &progress)?;
        }
        bar.finish_and_clear();
        for path in &self.output {
            sweep::save(&sweep, &rows, path, &mut outputs)?;
        }
        outputs.commit()?;
        if self.json {
            cli::print_json(&sweep::json(&sweep, &rows))
        } else {
            cli::print(|out| sweep::write_text(&sweep, &rows, out))
        }
    }
}
