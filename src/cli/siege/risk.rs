//! The command `doline risk`, which ranks columns by how many fall with them, and finds each city's weakest column.

use std::path::PathBuf;

use serde_json::json;

use super::settings::Settings;
use crate::cli::{print, print_json};
use crate::error::Result;
use crate::exchange::Opener;
use crate::progress::Progress;
use crate::siege::{MAX_RUNS, Risk, Weakness, weaknesses};
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A map, or a plan whose map, techs and seed are used
    map: PathBuf,
    /// How many runs to average over
    #[arg(long, value_name = "N", default_value_t = Risk::DEFAULT_RUNS, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,
    /// How many columns to list; 0 lists every one that is undermined
    #[arg(long, value_name = "K", default_value_t = 20)]
    top: usize,
    /// The seed of the dice [default: the plan's, or else 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: Settings,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = self.settings.apply(super::open_map_or_plan(&self.map, opener)?)?;
        let progress = Progress::default();
        let seed = self.seed.unwrap_or(plan.seed);
        let risk = Risk::of(&map, &plan.techs, seed, |_| self.runs, &progress)?;
        let ranked = risk.ranked(if self.top == 0 { usize::MAX } else { self.top });
        let weaknesses = weaknesses(&map, &plan.techs, seed, self.runs, &progress)?;
        if self.json {
            let hexes: Vec<_> = ranked
                .iter()
                .map(|(at, size)| json!({"at": at, "chain": size, "stderr": risk.standard_error(*at)}))
                .collect();
            let city_json = |Weakness { city, at, columns, error, shots }: &Weakness| json!({"city": city.id, "at": at, "columns": columns, "stderr": error, "shots": shots});
            let cities: Vec<_> = weaknesses.iter().map(city_json).collect();
            return print_json(&json!({"runs": self.runs, "hexes": hexes, "cities": cities}));
        }
        print(|out| {
            let columns = counted(risk.cascade_sizes().len(), "undermined column", "undermined columns");
            writeln!(
                out,
                "{columns}; how many fall with each, as the mean of {} runs (more --runs tell close \
                 results apart):",
                self.runs
            )?;
            for (at, size) in &ranked {
                writeln!(out, "  {:<12} {size:.1} ± {:.1}", at.to_string(), risk.standard_error(*at))?;
            }
            for weakness in &weaknesses {
                writeln!(out, "{}: {}", weakness.city.title(map.rules()), weakness.describe())?;
            }
            Ok(())
        })
    }
}
