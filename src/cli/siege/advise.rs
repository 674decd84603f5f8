//! The command `doline advise`, which lists the countermeasures that would best defend a city or a region.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::settings::Settings;
use crate::cli::{print, print_json};
use crate::error::Result;
use crate::exchange::Opener;
use crate::id::Id;
use crate::progress::Progress;
use crate::siege::{Advice, AdviceReport, AttackScope, Countermeasure, advice};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("area").args(["city", "region"]).required(true)))]
pub(crate) struct Options {
    /// A map, or a plan to defend against
    map: PathBuf,
    /// The city to defend
    #[arg(long, value_name = "ID")]
    city: Option<String>,
    /// The region to defend
    #[arg(long, value_name = "ID")]
    region: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = self.settings.apply(super::open_map_or_plan(&self.map, opener)?)?;
        let scope = match &self.city {
            Some(city) => AttackScope::City(Id::new(city)),
            None => AttackScope::Region(Id::new(self.region.as_deref().unwrap_or_default())),
        };
        let report = scope
            .area(&map)
            .and_then(|area| advice(&map, &plan, &area, &Progress::default()))
            .map_err(|error| error.in_file(&self.map))?;
        if self.json { print_json(&json(&report)) } else { print(|out| write_text(&report, out)) }
    }
}

pub(super) fn json(report: &AdviceReport) -> Value {
    json!({"loses": report.loses.json(), "advice": Value::from_iter(report.advice.iter().map(advice_json))})
}

pub(super) fn write_text(report: &AdviceReport, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", report.describe())?;
    for advice in &report.advice {
        writeln!(out, "  {}: {}", advice.measure.describe(), advice.describe_gain())?;
    }
    Ok(())
}

fn advice_json(Advice { measure, saves, cuts_off }: &Advice) -> Value {
    let mut record = json!({"text": measure.describe(), "saves": saves.json(), "cuts_off": cuts_off});
    match measure {
        Countermeasure::Tech(tech) => record["tech"] = json!(tech),
        Countermeasure::Columns(verb, columns) => record[verb.name().to_lowercase()] = json!(columns),
        Countermeasure::Support(reinforcement, columns) => {
            let (key, id) = reinforcement.key_and_id();
            record[key] = json!(id);
            record["support"] = json!(columns);
        }
    }
    record
}
