//! The command `doline attack`, which finds the sequence of shots that costs a city, a region or a map the most.

use std::path::PathBuf;

use serde_json::json;

use super::advise;
use super::settings::Settings;
use crate::cli::{self, progress_bar};
use crate::error::Result;
use crate::exchange::{Opener, check_extension};
use crate::file::{FileKind, Outputs};
use crate::id::Id;
use crate::siege::{Attack, AttackGoal, AttackQuery, AttackScope, Loss, MAX_RUNS, PlanFile, advice};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A map, or a plan whose map, mods, settings, techs and seed are used
    map: PathBuf,
    /// The weapon that fires, such as catapult
    #[arg(long, value_name = "ID")]
    weapon: String,
    /// How many shots the attack may fire
    #[arg(long, value_name = "N")]
    shots: u32,
    /// Count only what this city loses [default: the whole map]
    #[arg(long, value_name = "ID", conflicts_with = "region")]
    city: Option<String>,
    /// Count only what is lost in this region
    #[arg(long, value_name = "ID")]
    region: Option<String>,
    /// What the attack is to destroy
    #[arg(long, ignore_case = true, default_value = "columns")]
    goal: AttackGoal,
    /// Measure the attack over this many runs [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: Option<u64>,
    /// The seed of the dice [default: the plan's, or else 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: Settings,
    /// Also say what would best defend against the attack
    #[arg(long)]
    advise: bool,
    /// Write the attack as a plan
    #[arg(short, long, value_name = "PLAN")]
    output: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    fn query(&self) -> AttackQuery {
        let city = self.city.as_ref().map(|id| AttackScope::City(Id::new(id)));
        let region = self.region.as_ref().map(|id| AttackScope::Region(Id::new(id)));
        let scope = city.or(region).unwrap_or_default();
        AttackQuery { scope, goal: self.goal, weapon: Id::new(&self.weapon), shots: self.shots }
    }

    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, mut base) = self.settings.apply(super::open_map_or_plan(&self.map, opener)?)?;
        base.seed = self.seed.unwrap_or(base.seed);
        base.runs = self.runs.unwrap_or(base.runs);
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.output {
            check_extension(path, "plan", &[PlanFile::EXTENSION])?;
            outputs.reserve(path, FileKind::Plan)?;
            // The saved plan names the mods of `--mod` too, so that it gives the same odds without that option.
            let is_new = |path: &PathBuf| !base.mods.contains(path) && !map.metadata().mods.contains(path);
            let further: Vec<_> = opener.rules.mod_paths().into_iter().filter(is_new).collect();
            base.mods.extend(further);
        }
        let query = self.query();
        let (attack, costs, advice) = progress_bar::following(|progress| -> Result<_> {
            let attack =
                Attack::worst(&map, &base, &query, progress).map_err(|error| error.in_file(&self.map))?;
            let costs = attack.city_costs(&map, progress)?;
            let advice = if self.advise {
                Some(advice(&map, &attack.plan, &query.scope.area(&map)?, progress)?)
            } else {
                None
            };
            Ok((attack, costs, advice))
        })?;
        if let Some(path) = &self.output {
            let map_path =
                if PlanFile::is_at(&self.map) { PlanFile::read(&self.map)?.map } else { self.map.clone() };
            attack.plan.write(path, &map_path, &mut outputs)?;
        }
        outputs.commit()?;

        if self.json {
            let mut record = json!({
                "shots": attack.shots,
                "goal": self.goal.name(),
                "cost": attack.cost.json(),
                "runs": attack.cost.runs(),
            });
            for (loss, mean) in Loss::ALL.into_iter().zip(attack.losses) {
                record[loss.json_key()] = mean.json();
            }
            super::costs::add_json(&mut record, &costs);
            if let Some(report) = &advice {
                record["advice"] = advise::json(report)["advice"].take();
            }
            return cli::print_json(&record);
        }
        cli::print(|out| {
            writeln!(out, "{}", attack.plan.description)?;
            for step in &attack.plan.steps {
                writeln!(out, "  {}", step.describe())?;
            }
            writeln!(out, "{}", attack.describe_cost(&query, &map))?;
            super::costs::write_text(&costs.heading(), &costs.lines(&map), out)?;
            advice.map_or(Ok(()), |report| advise::write_text(&report, out))
        })
    }
}
