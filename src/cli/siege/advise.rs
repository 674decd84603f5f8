//! The command `doline advise`, which lists the countermeasures that would best defend a city or a region.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::{print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::id::Id;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::siege::{Advice, Countermeasure, DefendedArea, advice};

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
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    fn area(&self, map: &Map) -> Result<DefendedArea> {
        if let Some(city) = &self.city {
            let city = map.require_object(Class::City, &Id::new(city)).map_err(Error::new)?;
            return Ok(DefendedArea::of_city(map, &city.id));
        }
        let id = Id::new(self.region.as_deref().unwrap_or_default());
        let region = map.require_region(&id).map_err(Error::new)?;
        Ok(DefendedArea::of_columns(map, region.hexes.iter().copied()))
    }

    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = super::open_map_or_plan(&self.map, opener)?;
        let report = self
            .area(&map)
            .and_then(|area| advice(&map, &plan, &area, &Progress::default()))
            .map_err(|error| error.in_file(&self.map))?;
        if self.json {
            let advice: Vec<_> = report.advice.iter().map(advice_json).collect();
            return print_json(&json!({"loses": report.loses.json(), "advice": advice}));
        }
        print(|out| {
            writeln!(out, "{}", report.describe())?;
            for advice in &report.advice {
                writeln!(out, "  {}: {}", advice.measure.describe(), advice.describe_gain())?;
            }
            Ok(())
        })
    }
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
