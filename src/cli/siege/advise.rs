//! `doline advise`

use std::path::PathBuf;

use serde_json::json;

use crate::cli::{print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::id::Id;
use crate::map::Class;
use crate::progress::Progress;
use crate::siege::{Advice, Countermeasure, DefendedArea, advice};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("ward").args(["city", "region"]).required(true)))]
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
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        let (map, plan) = super::open_map_or_plan(&self.map, opener)?;
        let id = Id::new(self.city.as_ref().or(self.region.as_ref()).map_or("", String::as_str));
        let area = match self.city {
            Some(_) => map.require_object(Class::City, &id).map(|_| DefendedArea::of_city(&map, &id)),
            None => map
                .require_region(&id)
                .map(|region| DefendedArea::of_columns(&map, region.hexes.iter().copied())),
        };
        let report =
            area.map_err(Error::message).and_then(|area| advice(&map, &plan, &area, &Progress::default()));
        let report = report.map_err(|error| error.in_file(&self.map))?;
        if self.json {
            let record = |Advice { measure, saves, cuts_off }: &Advice| {
                let (kind, what) = match measure {
                    Countermeasure::Tech(tech) => ("tech".into(), json!(tech)),
                    Countermeasure::Columns(verb, columns) => (verb.name().to_lowercase(), json!(columns)),
                };
                json!({kind: what, "text": measure.describe(), "saves": saves.json(), "cuts_off": cuts_off})
            };
            return print_json(
                &json!({"loses": report.loses.json(), "advice": Vec::from_iter(report.advice.iter().map(record))}),
            );
        }
        print(|out| {
            writeln!(out, "{}", report.describe())?;
            report
                .advice
                .iter()
                .try_for_each(|it| writeln!(out, "  {}: {}", it.measure.describe(), it.describe_gain()))
        })
    }
}
