//! The command `doline siege`, which plays a plan once or many times and writes whatever files are asked for.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::settings::{self, Settings};
use super::{odds, single_run_output};
use crate::cli;
use crate::cli::options_3d::Options3d;
use crate::error::{Error, Result};
use crate::exchange::pack::{self, PackSource, Ticket};
use crate::exchange::picture::{Poster, cut_through_targets, siege_animation, view_of_damage, write_png};
use crate::exchange::siege_report;
use crate::exchange::{self, ExportOptions, Opener, check_extension, has_extension, siege_log};
use crate::file::{FileKind, Outputs};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::{Mod, full_path};
use crate::siege::{MAX_RUNS, Odds, Plan, PlanFile, PlanPart, PlanProblem, Rolls, Timeline};
use crate::text::Bookmark;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ForcedRolls {
    /// Every roll with a chance above 0 succeeds
    Always,
    /// Every roll fails
    Never,
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("solid").arg("in_3d").requires("picture").conflicts_with("runs")))]
#[command(group(clap::ArgGroup::new("sent").args(["ticket", "report"]).multiple(true)))]
#[command(group(clap::ArgGroup::new("viewed").args(["picture", "beat"]).multiple(true)))]
pub(crate) struct Options {
    /// The siege plan to play, or a pack or ticket that holds one
    plan: PathBuf,
    /// Use this seed in place of the plan's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play the run with this number, counted from 0; the odds give the numbers of notable runs
    #[arg(long, value_name = "N", conflicts_with = "runs")]
    run: Option<u64>,
    /// Force the result of every roll
    #[arg(long, ignore_case = true)]
    rolls: Option<ForcedRolls>,
    /// Give the odds over this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS), conflicts_with = "output")]
    runs: Option<u64>,
    /// Compare the odds, on the same dice, with those of another plan, of this plan on another map, or of this plan under a
    /// mod. --set does not apply to that side
    #[arg(long, value_name = "PLAN|MAP|MOD", requires = "runs")]
    against: Option<PathBuf>,
    /// Explain the damage to one column, cause by cause, back to the shot that began it
    #[arg(long, value_name = "COLUMN,ROW", value_parser = Coord::parse, conflicts_with = "runs")]
    why: Option<Coord>,
    /// Save the map as the siege leaves it
    #[arg(short, long, value_name = "MAP_AFTER")]
    output: Option<PathBuf>,
    /// Write a report with pictures, as one file
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Write a ticket: one file with this run's plan, map and mods, which replays the run on any machine
    #[arg(long, value_name = "OUT.doline")]
    ticket: Option<PathBuf>,
    /// Have the ticket, or the one in the report, open paused after this beat (one shot, or one wave of a cascade); 0 is
    /// the start
    #[arg(long, value_name = "N", requires = "sent")]
    beat: Option<usize>,
    /// Write a picture: a .gif animates the run, and a .png shows the map after it, or the odds with --runs
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// The layer to draw, or to open the ticket on [default: the first floor, or the surface for the ticket of a timed
    /// plan]
    #[arg(long, value_name = "ID", requires = "viewed")]
    layer: Option<String>,
    /// The picture's width in pixels, or a GIF's longer side
    #[arg(long, value_name = "PX", requires = "picture", value_parser = clap::value_parser!(u32).range(64..))]
    width: Option<u32>,
    /// Write the log to a .txt or a .csv
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    log: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Write the numbers that --set and the plan change as a mod
    #[arg(long, value_name = "OUT.mod.ron")]
    save_mod: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options_3d: Options3d,
}

impl Options {
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<()> {
        if let Some(path) = &self.report {
            siege_report::check_name(path)?;
        }
        if let Some(path) = &self.ticket {
            pack::check_name(path)?;
        }
        if let Some(path) = &self.log {
            siege_log::check_name(path)?;
        }
        let (map, mut plan) = self.settings.apply(cli::open_plan(&self.plan, opener)?)?;
        let mut outputs = self.reserve_outputs()?;
        if let Some(path) = &self.save_mod {
            settings::save_mod(&map, &plan.set, path, &mut outputs)?;
        }
        if let Some(at) = self.why {
            map.grid().check(at).map_err(|cause| Error::message(format!("--why: {cause}")))?;
        }
        let own_dice = plan.dice();
        self.override_dice(&mut plan);
        // A ticket's bookmark is used only with the plan's own dice. Other dice give other events, among which its beat
        // means nothing.
        let bookmark = pack::bookmark_of(&self.plan, &map)?.filter(|_| plan.dice() == own_dice);
        self.play(&map, &plan, bookmark, outputs, opener)
            .map_err(|error| cli::locate_run_error(error, &self.plan, &map))
    }

    fn play(
        &self,
        map: &Map,
        plan: &Plan,
        opened_at: Option<Bookmark>,
        mut outputs: Outputs,
        opener: &Opener,
    ) -> Result<()> {
        // The picture, the log and the map after the siege are all of one run, which is played when it is first needed.
        let timeline = LazyCell::new(|| Timeline::play_uncancelled(map, plan));
        if plan.is_timed() && self.runs.is_none() {
            timeline.check_finished()?;
        }
        let bookmark = match (self.beat, opened_at) {
            (Some(beat), old) => Some(self.bookmark_at(beat, old, &timeline)?),
            // A mod may have made the run shorter than it was.
            (None, Some(old)) => Some(Bookmark { beat: old.beat.min(timeline.last_beat()), ..old }),
            (None, None) => None,
        };
        if let Some(path) = &self.picture {
            self.draw(map, plan, &timeline, path, &mut outputs)?;
        }
        if self.ticket.is_some() || self.report.is_some() {
            self.write_ticket_and_report(map, plan, bookmark.as_ref(), &mut outputs)?;
        }
        if self.runs.is_some() {
            self.play_many(map, plan, outputs, opener)
        } else {
            self.write_and_show(&timeline, plan, bookmark.as_ref(), outputs)
        }
    }

    /// The bookmark that `--beat` asks for. Unless `--layer` is given, it keeps the layer of the `old` one.
    fn bookmark_at(&self, beat: usize, old: Option<Bookmark>, timeline: &Timeline) -> Result<Bookmark> {
        let last = timeline.last_beat();
        if beat > last {
            return Err(Error::message(format!(
                "--beat: this run has beats 0 to {last}, and no beat {beat}"
            )));
        }
        let Some(id) = self.layer.as_deref().map(Id::new) else {
            return Ok(Bookmark { beat, layer: old.and_then(|old| old.layer) });
        };
        timeline.start().require_layer(&id).map_err(Error::new)?;
        Ok(Bookmark { beat, layer: Some(id.to_string()) })
    }

    fn write_ticket_and_report(
        &self,
        map: &Map,
        plan: &Plan,
        bookmark: Option<&Bookmark>,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let name = exchange::stem(&PlanFile::read(&self.plan)?.map);
        let ticket = Ticket { map, plan, name: &name, bookmark };
        if let Some(path) = &self.ticket {
            pack::write(PackSource::Ticket(ticket), path, outputs)?;
        }
        if let Some(path) = &self.report
            && let Some(reason) =
                siege_report::save(ticket, Some(&self.plan), path, &Progress::default(), outputs)?
        {
            cli::report("warning", format_args!("{}: {reason}", path.display()));
        }
        Ok(())
    }

    fn reserve_outputs(&self) -> Result<Outputs> {
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.output {
            exchange::reserve(path, &mut outputs)?;
        }
        if let Some(path) = &self.ticket {
            outputs.reserve(path, FileKind::Pack)?;
        }
        for path in [&self.report, &self.picture, &self.log].into_iter().flatten() {
            outputs.reserve(path, FileKind::Other)?;
        }
        Ok(outputs)
    }

    fn override_dice(&self, plan: &mut Plan) {
        plan.seed = self.seed.unwrap_or(plan.seed);
        plan.run = self.run.unwrap_or(plan.run);
        plan.runs = self.runs.unwrap_or(plan.runs);
        plan.rolls = match self.rolls {
            Some(ForcedRolls::Always) => Rolls::Always,
            Some(ForcedRolls::Never) => Rolls::Never,
            // Runs differ only by their dice, so `--runs` and `--run` override a plan that forces its rolls.
            None if self.runs.is_some() || self.run.is_some() => Rolls::Keyed,
            None => plan.rolls,
        };
    }

    fn draw(
        &self,
        map: &Map,
        plan: &Plan,
        timeline: &LazyCell<Timeline, impl FnOnce() -> Timeline>,
        path: &Path,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let layer = match &self.layer {
            Some(id) => map.require_layer(&Id::new(id)).map_err(Error::new)?,
            None => map.floors().next().unwrap_or(map.surface()),
        };
        check_extension(path, "picture", &[siege_animation::EXTENSION, ".png"])?;
        let progress = Progress::default();
        let is_animation = has_extension(path, siege_animation::EXTENSION);
        if is_animation && self.width.is_some_and(|width| width > siege_animation::MAX_SIDE) {
            cli::report(
                "note",
                format_args!("a GIF is limited to {} pixels a side", siege_animation::MAX_SIDE),
            );
        }
        if let Some(mut options) = self.options_3d.picture(map, self.layer.is_some())? {
            options.view = view_of_damage(
                map,
                timeline.events().iter().filter(|event| event.is_damage()).map(|event| event.at),
            );
            options.cut = options.cut.or_else(|| Some(cut_through_targets(map, plan).map(Into::into)));
            let poster = Poster {
                layers: vec![map.layer(layer).id().clone()],
                width: self.width,
                in_3d: Some(Box::new(options)),
                ..Poster::default()
            };
            if is_animation {
                return poster.save_animation_3d(Timeline::clone(timeline), path, &progress, outputs);
            }
            let picture = poster.draw_3d(timeline.map(), plan, None, None, &progress);
            return write_png(&picture.map_err(|error| error.in_file(path))?, path, outputs);
        }
        if is_animation {
            let side = self.width.unwrap_or(siege_animation::DEFAULT_SIDE);
            return siege_animation::save(Timeline::clone(timeline), layer, side, path, &progress, outputs);
        }
        let poster = Poster {
            layers: vec![map.layer(layer).id().clone()],
            width: self.width,
            labels: true,
            coordinates: true,
            legend: true,
            ..Poster::default()
        };
        if self.runs.is_some() {
            poster.save(map, Some(&Odds::of(map, plan, &progress)?.heatmap()), path, outputs)
        } else {
            poster.save(timeline.map(), None, path, outputs)
        }
    }

    fn play_many(&self, map: &Map, plan: &Plan, outputs: Outputs, opener: &Opener) -> Result<()> {
        let baseline = match &self.against {
            Some(path) => Some(open_baseline(path, (&self.plan, plan), opener)?),
            None => None,
        };
        outputs.commit()?;
        if baseline.is_some() && !opener.rules.mods.is_empty() {
            cli::report(
                "note",
                "--mod applies to both sides of --against, so the change does not show what the mod does. \
                 To see that, give the mod to --against",
            );
        }
        odds::show(baseline.as_ref().map(|(map, plan)| (map, plan)), map, plan, self.json)
    }

    fn write_and_show(
        &self,
        timeline: &Timeline,
        plan: &Plan,
        bookmark: Option<&Bookmark>,
        mut outputs: Outputs,
    ) -> Result<()> {
        if let Some(path) = &self.log {
            siege_log::save(timeline, plan, path, &mut outputs)?;
        }
        match &self.output {
            Some(path) => cli::commit_with_map(outputs, timeline.map(), path, ExportOptions::default())?,
            None => outputs.commit()?,
        }
        single_run_output::show(timeline, plan, bookmark, self.why, self.json)
    }
}

/// Opens what `--against` names. A map or a mod is attacked with the same `plan`, whose steps or orders must all fit it.
fn open_baseline(path: &Path, (plan_path, plan): (&Path, &Plan), opener: &Opener) -> Result<(Map, Plan)> {
    if PlanFile::is_at(path) {
        return cli::open_plan(path, opener);
    }
    let file = PlanFile::read(plan_path)?;
    let mut map = if has_extension(path, Mod::EXTENSION) {
        cli::open_with_mods(&file.map, &[&plan.mods[..], &[full_path(path)]].concat(), opener)?
    } else {
        cli::open_with_mods(path, &plan.mods, opener)?
    };
    let plan = Plan { set: file.settings().clone(), ..plan.clone() };
    plan.apply_settings(&mut map).map_err(|cause| Error::new(cause).in_file(path))?;
    for (number, step) in (1..).zip(&plan.steps) {
        if let Err(field) = step.check(&map) {
            return Err(Error::message(format!(
                "step {number} of the plan does not fit this file: {}",
                field.error
            ))
            .in_file(path));
        }
    }
    let is_about_orders =
        |problem: &PlanProblem| matches!(problem.part, PlanPart::Queue(_) | PlanPart::Order(..));
    if let Some(problem) = plan.problems(&map).into_iter().find(is_about_orders) {
        return Err(Error::message(format!("the plan's orders do not fit this file: {}", problem.cause))
            .in_file(path));
    }
    Ok((map, plan))
}
