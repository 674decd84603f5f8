//! `doline siege`, and the commands that study sieges.

pub(super) mod advise;
mod odds;
pub(super) mod risk;
pub(super) mod route;
pub(super) mod test;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::picture::{Poster, siege_animation};
use crate::exchange::{self, ExportOptions, check_extension, has_extension, siege_log, siege_report};
use crate::file::{FileKind, Outputs};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{
    Aftermath, CauseLink, Event, EventKind, MAX_RUNS, Odds, Plan, PlanFile, Roll, Rolls, Timeline,
    cause_chain,
};
use crate::survey::Spot;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Forced {
    /// Every roll with a chance above 0 succeeds
    Always,
    /// Every roll fails
    Never,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    plan: PathBuf,
    /// Use this seed in place of the plan's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play this one of the seed's runs, as the odds number them
    #[arg(long, value_name = "N", conflicts_with = "runs")]
    run: Option<u64>,
    /// Force every roll
    #[arg(long, ignore_case = true)]
    rolls: Option<Forced>,
    /// Give the odds over this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS), conflicts_with = "output")]
    runs: Option<u64>,
    /// Compare the odds with those of another plan, on the same dice
    #[arg(long, value_name = "PLAN", requires = "runs")]
    against: Option<PathBuf>,
    /// Explain the damage to one column, back to the shot
    #[arg(long, value_name = "COLUMN,ROW", value_parser = Coord::parse, conflicts_with = "runs")]
    why: Option<Coord>,
    /// Save the map as the siege leaves it
    #[arg(short, long, value_name = "MAP_AFTER")]
    output: Option<PathBuf>,
    /// Write a report with pictures, as one file
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Draw the run as an animated .gif; or, as a .png, the map after it or the odds
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// The layer to draw [default: the first floor]
    #[arg(long, value_name = "ID", requires = "picture")]
    layer: Option<String>,
    /// The picture's width in pixels, or a GIF's longer side
    #[arg(long, value_name = "PX", requires = "picture", value_parser = clap::value_parser!(u32).range(64..))]
    width: Option<u32>,
    /// Write the log to a .txt or a .csv
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    log: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

fn open_plan(path: &Path, opener: &Opener) -> Result<(Map, Plan)> {
    let file = PlanFile::read(path)?;
    let map = super::open(&file.map, opener)?;
    file.for_map(&map).map(|plan| (map, plan))
}

/// A map stands for itself with an empty plan.
fn open_map_or_plan(path: &Path, opener: &Opener) -> Result<(Map, Plan)> {
    match has_extension(path, PlanFile::EXTENSION) {
        true => open_plan(path, opener),
        false => Ok((super::open(path, opener)?, Plan::default())),
    }
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        self.report.as_deref().map(siege_report::check_name).transpose()?;
        self.log.as_deref().map(siege_log::check_name).transpose()?;
        let (map, mut plan) = open_plan(&self.plan, opener)?;
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.output {
            exchange::reserve(path, &mut outputs)?;
        }
        for path in [&self.report, &self.picture, &self.log].into_iter().flatten() {
            outputs.reserve(path, FileKind::Other)?;
        }
        self.why
            .map(|at| map.grid().check(at))
            .transpose()
            .map_err(|cause| Error::message(format!("--why: {cause}")))?;
        (plan.seed, plan.run) = (self.seed.unwrap_or(plan.seed), self.run.unwrap_or(plan.run));
        plan.runs = self.runs.unwrap_or(plan.runs);
        plan.rolls = match self.rolls {
            None if self.runs.or(self.run).is_some() => Rolls::Keyed,
            None => plan.rolls,
            Some(Forced::Always) => Rolls::Always,
            Some(Forced::Never) => Rolls::Never,
        };
        self.picture.iter().try_for_each(|path| self.draw(&map, &plan, path, &mut outputs))?;
        if let Some(path) = &self.report {
            siege_report::save(
                &map,
                &plan,
                &siege_report::PlanSource::File(self.plan.clone()),
                path,
                &Progress::default(),
                &mut outputs,
            )?;
        }
        match self.runs {
            Some(_) => {
                let against =
                    self.against.as_deref().map(|path| open_map_or_plan(path, opener)).transpose()?;
                // Another map is attacked as this one is.
                let is_map =
                    self.against.as_deref().is_some_and(|path| !has_extension(path, PlanFile::EXTENSION));
                for ((other, _), path) in against.iter().zip(&self.against).filter(|_| is_map) {
                    let misfit = (1..)
                        .zip(&plan.steps)
                        .find_map(|(number, step)| Some((number, step.check(other).err()?.1)));
                    misfit.map_or(Ok(()), |(number, cause)| {
                        Err(Error::message(format!("step {number} does not fit it: {cause}")).in_file(path))
                    })?;
                }
                outputs.commit()?;
                if against.is_some() && !opener.rules.mods.is_empty() {
                    super::report(
                        "note",
                        "--mod holds on both sides of --against, so the change does not show what the mod does. \
                         To see that, name the mod in the `mods` of one map, and compare it with a copy that does not",
                    );
                }
                odds::show(
                    against.as_ref().map(|(map, own)| (map, if is_map { &plan } else { own })),
                    &map,
                    &plan,
                    self.json,
                )
            }
            None => self.once(&map, &plan, outputs),
        }
    }

    fn draw(&self, map: &Map, plan: &Plan, path: &Path, outputs: &mut Outputs) -> Result<()> {
        let named = self
            .layer
            .as_ref()
            .map(|id| map.require_layer(&Id::new(id)))
            .transpose()
            .map_err(Error::message)?;
        let layer = named.or(map.floors().next()).unwrap_or(map.surface());
        let poster = Poster {
            layers: vec![map.layer(layer).id().clone()],
            width: self.width,
            labels: true,
            coordinates: true,
            legend: true,
            ..Poster::default()
        };
        check_extension(path, "picture", &[siege_animation::EXTENSION, ".png"])?;
        match self.runs {
            _ if has_extension(path, siege_animation::EXTENSION) => {
                if self.width.is_some_and(|width| width > siege_animation::MAX_SIDE) {
                    super::report(
                        "note",
                        format_args!("a GIF is held to {} pixels a side", siege_animation::MAX_SIDE),
                    );
                }
                siege_animation::save(
                    map,
                    plan,
                    layer,
                    self.width.unwrap_or(siege_animation::DEFAULT_SIDE),
                    path,
                    &Progress::default(),
                    outputs,
                )
            }
            Some(_) => {
                poster.save(map, Some(&Odds::of(map, plan, &Progress::default())?.heatmap()), path, outputs)
            }
            None => poster.save(Timeline::play_uncancelled(map, plan).map(), None, path, outputs),
        }
    }

    fn once(&self, map: &Map, plan: &Plan, mut outputs: Outputs) -> Result<()> {
        let timeline = Timeline::play_uncancelled(map, plan);
        if let Some(path) = &self.log {
            siege_log::save(&timeline, plan, path, &mut outputs)?;
        }
        match &self.output {
            Some(path) => super::commit_with_map(outputs, timeline.map(), path, ExportOptions::default())?,
            None => outputs.commit()?,
        }
        let why = self.why.map(|at| (at, Vec::from_iter(cause_chain(&timeline, at))));
        if self.json {
            let mut record = json!({"seed": plan.seed, "run": plan.run, "fallen": timeline.losses().fallen});
            let aftermath = Aftermath::of(&timeline);
            record["aftermath"] = json!({"effort": aftermath.effort});
            for (_, key, findings) in aftermath.sections() {
                let findings = findings
                    .iter()
                    .map(|it| json!({"text": it.text, "layer": map.layer(it.layer).id(), "hexes": it.hexes}));
                record["aftermath"][key] = findings.collect();
            }
            why.into_iter().for_each(|(_, links)| record["why"] = links.iter().map(link_json).collect());
            return print_json(&Run { record, events: Events(&timeline) });
        }
        print(|out| match why {
            Some((at, links)) if links.is_empty() => writeln!(out, "Nothing damages {at} in this run"),
            Some((_, links)) => links.iter().try_for_each(|link| {
                writeln!(out, "{:<10} {} (step {})", link.at.to_string(), link.text, link.step + 1)?;
                Some(link.calculation())
                    .filter(|it| !it.is_empty())
                    .map_or(Ok(()), |it| writeln!(out, "{:<10} {it}", ""))
            }),
            None => {
                siege_log::write_text(&timeline, plan, timeline.log(), out)?;
                for (title, _, findings) in
                    Aftermath::of(&timeline).sections().into_iter().filter(|it| !it.2.is_empty())
                {
                    writeln!(out, "{title}:")?;
                    findings.iter().try_for_each(|finding| writeln!(out, "  {}", finding.text))?;
                }
                writeln!(out, "{}", timeline.losses())
            }
        })
    }
}

#[derive(serde::Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    record: Value,
    events: Events<'a>,
}

/// Written one by one, since millions of them as values would take ten times the memory of the run.
struct Events<'a>(&'a Timeline);

impl serde::Serialize for Events<'_> {
    fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        out.collect_seq(self.0.log().iter().map(|place| event_json(&self.0.events()[*place], self.0.start())))
    }
}

fn roll_json(roll: Roll) -> Value {
    json!({"chance": roll.chance, "value": roll.value, "success": roll.success})
}

fn spot_json(map: &Map, (layer, at): Spot) -> Value {
    json!({"layer": map.layer(layer).id(), "at": at})
}

fn link_json(link: &CauseLink) -> Value {
    let rolls: Vec<_> = link.rolls.iter().map(|(_, roll)| roll_json(*roll)).collect();
    json!({"at": link.at, "step": link.step + 1, "beat": link.beat, "parent": link.parent, "text": link.text, "terms": link.terms, "rolls": rolls})
}

fn event_json(event: &Event, map: &Map) -> Value {
    let mut record = json!({"step": event.step + 1, "beat": event.beat, "at": event.at, "kind": event.kind_name(), "text": event.describe(map)});
    event.roll().into_iter().for_each(|roll| record["roll"] = roll_json(roll));
    event.effort(map.rules()).into_iter().for_each(|effort| record["effort"] = json!(effort));
    match &event.kind {
        EventKind::CascadeTest { from, .. } => record["from"] = json!(from),
        EventKind::KeeperChanged(change) => {
            record["keeper"] = json!({
                "from": change.from,
                "to": change.to,
                "layer": map.layer(change.layer).id(),
                "lost": change.lost,
                "gained": change.gained,
                "hit_chances": change.hit_chances,
            });
        }
        EventKind::Done(action) if !action.route.is_empty() => {
            record["route"] = action.route.iter().map(|spot| spot_json(map, *spot)).collect();
        }
        _ => {}
    }
    record
}
