//! A siege plan, and its `.siege.ron` file.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Expectation, MOST_RUNS, Rolls, Step, Target, TechOverrides, Verb};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::map::Map;
use crate::rules::full_path;
use crate::text::Key::{Field, Item};
use crate::text::{self, Source, Syntax, counted, ron_line, stored_path};

/// The newest format. Each only added to the one before, so a plan is written in the oldest that holds it.
const FORMAT: u32 = 3;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plan {
    /// As they were read. A plan in use has neither.
    pub format: Option<u32>,
    pub map: Option<String>,
    pub description: String,
    pub seed: u64,
    /// Which of the seed's runs is played, and judged by the expectations.
    pub run: u64,
    pub rolls: Rolls,
    /// How many runs the odds are taken over.
    pub runs: u64,
    #[serde(deserialize_with = "text::unique_keys")]
    pub techs: TechOverrides,
    pub steps: Vec<Step>,
    pub expect: Vec<Expectation>,
}

impl Default for Plan {
    fn default() -> Self {
        let (description, rolls, techs, steps, expect) = Default::default();
        Self {
            format: None,
            map: None,
            description,
            seed: 1,
            run: 0,
            rolls,
            runs: 10_000,
            techs,
            steps,
            expect,
        }
    }
}

impl Plan {
    /// Reads a plan's text, whichever map it names.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with_map(text).map(|(plan, _)| plan)
    }

    fn parse_with_map(text: &str) -> Result<(Self, String)> {
        let source = Source::new(text, Syntax::Ron);
        if source.has("width") {
            return Err(source.fault(&[], "this is a map, not a siege plan"));
        }
        let mut plan: Self = source.parse("plan", FORMAT)?;
        let missing = |field| source.fault(&[], format!("a plan needs a `{field}`"));
        plan.format.take().ok_or_else(|| missing("format"))?;
        let map = plan.map.take().ok_or_else(|| missing("map"))?;
        if !(1..=MOST_RUNS).contains(&plan.runs) {
            return Err(source.fault(
                &[Field("runs")],
                format!("`runs` is from 1 to {}", crate::text::thousands(MOST_RUNS as usize)),
            ));
        }
        Ok((plan, map))
    }

    /// The same dice and techs, with other steps and no expectations.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self { steps, expect: Vec::new(), ..self.clone() }
    }

    pub fn with_dice_of(&self, other: &Self) -> Self {
        Self { seed: other.seed, run: other.run, rolls: other.rolls, ..self.clone() }
    }

    /// Only what the odds depend on.
    pub fn for_odds(&self) -> Self {
        Self {
            description: String::new(),
            run: 0,
            rolls: Rolls::Keyed,
            ..self.with_steps(self.steps.clone())
        }
    }

    /// Moves a step to another place, or with none removes it. Expectations follow their steps.
    pub fn move_step(&mut self, from: usize, to: Option<usize>) {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.remove(from);
        to.into_iter().for_each(|to| order.insert(to, from));
        self.steps = order.iter().map(|old| self.steps[*old].clone()).collect();
        self.expect.retain_mut(|expectation| match expectation {
            Expectation::Done { step } | Expectation::Refused { step } => {
                order.iter().position(|old| old + 1 == *step).map(|new| *step = new + 1).is_some()
            }
            _ => true,
        });
    }

    /// Lets `stays` move each target, and drops what it refuses. Says what was dropped.
    pub fn retarget(&mut self, stays: impl Fn(&mut Target) -> bool) -> Vec<String> {
        let mut dropped = Vec::new();
        for number in (0..self.steps.len()).rev() {
            if !stays(&mut self.steps[number].at) {
                dropped.insert(0, format!("the step “{}”", self.steps[number].describe()));
                self.move_step(number, None);
            }
        }
        self.expect.retain_mut(|expectation| {
            let stays = expectation.target_mut().is_none_or(&stays);
            dropped.extend((!stays).then(|| format!("the expectation “{}”", expectation.describe())));
            stays
        });
        for expectation in &mut self.expect {
            let Expectation::Outcome { changes, .. } = expectation else { continue };
            let mut cut_off = 0;
            for change in changes.iter_mut() {
                let count = change.hex_count();
                change.retarget(&stays);
                cut_off += count - change.hex_count();
            }
            changes.retain(|change| change.hex_count() > 0);
            if cut_off > 0 {
                dropped.push(format!("{} of the pinned result", counted(cut_off, "change", "changes")));
            }
        }
        dropped
    }

    /// Adds the plan to `outputs`, with the way from its folder to `map`. The map's file may be yet to be written.
    pub fn write(&self, path: &Path, map: &Path, outputs: &mut Outputs) -> Result<()> {
        let folder_of =
            |file: &Path| full_path(std::path::absolute(file).unwrap_or_default().parent().unwrap_or(file));
        let map = full_path(&folder_of(map).join(map.file_name().unwrap_or_default()));
        let way = pathdiff::diff_paths(&map, folder_of(path)).unwrap_or(map);
        let text = self.text(&stored_path(&way))?;
        outputs.add(path, FileKind::Plan, |out| out.write_all(text.as_bytes()))
    }

    #[cfg(test)]
    pub fn save(&self, path: &Path, map: &Path) -> Result<()> {
        Outputs::write_own(|outputs| self.write(path, map, outputs))
    }

    /// As its file holds it. `way` leads to its map.
    pub fn text(&self, way: &str) -> Result<String> {
        let usual = Self::default();
        let list = |lines: Vec<String>| {
            format!("[\n{}    ]", String::from_iter(lines.iter().map(|it| format!("        {it},\n"))))
        };
        let newer = [
            ("description", self.description != usual.description, ron_line(&self.description)?),
            ("run", self.run != usual.run, self.run.to_string()),
            ("rolls", self.rolls != usual.rolls, format!("{:?}", self.rolls)),
            ("runs", self.runs != usual.runs, self.runs.to_string()),
        ];
        let is_old =
            |step: &Step| matches!(step.verb, Verb::Fire | Verb::Collapse | Verb::CaveIn | Verb::Demolish);
        let is_old = self.steps.iter().all(is_old) && newer.iter().all(|it| !it.1);
        let format = self.expect.iter().map(Expectation::format).fold(if is_old { 1 } else { 2 }, u32::max);
        let first = [
            ("format", true, format.to_string()),
            ("map", true, ron_line(&way)?),
            ("seed", true, self.seed.to_string()),
        ];
        let last = [
            ("techs", !self.techs.is_empty(), ron_line(&self.techs)?),
            ("steps", true, list(self.steps.iter().map(Step::text).collect::<Result<_>>()?)),
            (
                "expect",
                !self.expect.is_empty(),
                list(self.expect.iter().map(Expectation::text).collect::<Result<_>>()?),
            ),
        ];
        let fields = first.into_iter().chain(newer).chain(last).filter(|(_, is_wanted, _)| *is_wanted);
        Ok(format!(
            "(\n{})\n",
            String::from_iter(fields.map(|(name, _, value)| format!("    {name}: {value},\n")))
        ))
    }
}

/// A plan that has been read, but not yet held against its map.
pub(crate) struct PlanFile {
    pub map: PathBuf,
    path: PathBuf,
    text: String,
    plan: Plan,
}

impl PlanFile {
    pub const ENDING: &str = ".siege.ron";

    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read_short(path)?;
        let (plan, way) = Plan::parse_with_map(&text).map_err(|error| error.in_file(path))?;
        let map = path.with_file_name(way.replace('\\', "/"));
        let file = Self { map, path: path.to_owned(), text, plan };
        match file.map.is_file() {
            true => Ok(file),
            false => Err(file.fault(&[Field("map")], format!("there is no map at {}", file.map.display()))),
        }
    }

    /// The plans in `folder`, by name.
    pub fn all_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
        let paths = std::fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.path()));
        let is_plan =
            |path: &PathBuf| path.to_string_lossy().to_lowercase().ends_with(Self::ENDING) && !path.is_dir();
        let mut plans: Vec<_> = paths.filter(is_plan).collect();
        plans.sort();
        Ok(plans)
    }

    /// The plans that lie beside `map` and name it, each with its description.
    pub fn beside(map: &Path) -> Vec<(PathBuf, String)> {
        let all = map.parent().and_then(|folder| Self::all_in(folder).ok()).unwrap_or_default();
        let files = all.iter().filter_map(|path| Self::read(path).ok());
        files.filter(|it| full_path(&it.map) == map).map(|it| (it.path, it.plan.description)).collect()
    }

    fn fault(&self, path: &[text::Key<'_>], cause: String) -> Error {
        Source::new(&self.text, Syntax::Ron).fault(path, cause).in_file(&self.path)
    }

    /// The plan, if everything that it names exists on `map`.
    pub fn for_map(self, map: &Map) -> Result<Plan> {
        let steps = self.plan.steps.iter().enumerate().map(|(item, it)| ("steps", item, it.check(map)));
        let expected = self.plan.expect.iter().enumerate();
        let expected = expected.map(|(item, it)| ("expect", item, it.check(map, self.plan.steps.len())));
        for (list, item, check) in steps.chain(expected) {
            check.map_err(|(field, cause)| self.fault(&[Field(list), Item(item), Field(field)], cause))?;
        }
        for (player, techs) in &self.plan.techs {
            let player_check = if player.is_none() { Ok(()) } else { map.require_player(player).map(drop) };
            let tech_check =
                |tech: &crate::id::Id| map.rules().techs.require("tech", tech.as_str()).map(drop);
            player_check
                .and_then(|()| techs.iter().try_for_each(tech_check))
                .map_err(|cause| self.fault(&[Field("techs"), Field(player.as_str())], cause))?;
        }
        Ok(self.plan)
    }
}
