//! A siege plan, and its `.siege.ron` file.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Expectation, MAX_BARRAGE_RADIUS, MAX_RUNS, MAX_SHOTS, Rolls, Step, Target, TechOverrides, Verb};
use crate::error::{Error, Message, Result};
use crate::file::{FileKind, Outputs};
use crate::rules::full_path;
use crate::text::Key::{Field, Item};
use crate::text::{self, Comments, Restored, Source, Syntax, counted, ron_line, stored_path};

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
    /// The comments of the file that it was read from.
    #[serde(skip)]
    pub comments: Comments,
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
            comments: Comments::default(),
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
        if source.has_word_field("width") {
            return Err(source.error_at(&[], Message::new("this is a map, not a siege plan")));
        }
        let mut plan: Self = source.parse("plan", FORMAT)?;
        let missing = |field| source.error_at(&[], Message::new(format!("a plan needs a `{field}`")));
        plan.format.take().ok_or_else(|| missing("format"))?;
        let map = plan.map.take().ok_or_else(|| missing("map"))?;
        if !(1..=MAX_RUNS).contains(&plan.runs) {
            return Err(source.error_at(
                &[Field("runs")],
                Message::new(format!("`runs` is from 1 to {}", crate::text::thousands(MAX_RUNS as usize))),
            ));
        }
        plan.comments = Comments::of(text);
        Ok((plan, map))
    }

    /// The same dice and techs, with other steps and no expectations.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self { steps, expect: Vec::new(), ..self.clone() }
    }

    /// The same dice and techs, and nothing else.
    pub fn cleared(&self) -> Self {
        Self { description: String::new(), ..self.with_steps(Vec::new()) }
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

    /// Moves a step to another index. Expectations about steps follow their steps.
    pub fn move_step(&mut self, from: usize, to: usize) {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.remove(from);
        order.insert(to, from);
        self.reorder_steps(&order);
    }

    /// Removes a step, with the expectations that it is done or refused.
    pub fn remove_step(&mut self, index: usize) {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.remove(index);
        self.reorder_steps(&order);
    }

    /// Keeps the steps whose old indices are in `order`, in that order.
    fn reorder_steps(&mut self, order: &[usize]) {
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
                self.remove_step(number);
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
    /// Gives a note on any comments that had to be left out.
    pub fn write(&self, path: &Path, map: &Path, outputs: &mut Outputs) -> Result<Option<String>> {
        let folder_of =
            |file: &Path| full_path(std::path::absolute(file).unwrap_or_default().parent().unwrap_or(file));
        let map = full_path(&folder_of(map).join(map.file_name().unwrap_or_default()));
        let way = pathdiff::diff_paths(&map, folder_of(path)).unwrap_or(map);
        let Restored { text, loss } = self.comments.restore(self.bare_text(&stored_path(&way))?);
        outputs.add(path, FileKind::Plan, |out| out.write_all(text.as_bytes()))?;
        Ok(loss)
    }

    #[cfg(test)]
    pub fn save(&self, path: &Path, map: &Path) -> Result<()> {
        Outputs::write_own(|outputs| self.write(path, map, outputs)).map(drop)
    }

    /// As its file holds it. `way` leads to its map.
    pub fn text(&self, way: &str) -> Result<String> {
        Ok(self.comments.restore(self.bare_text(way)?).text)
    }

    /// The text without its comments.
    fn bare_text(&self, way: &str) -> Result<String> {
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
    pub(super) plan: Plan,
}

impl PlanFile {
    pub const EXTENSION: &str = ".siege.ron";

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
        let is_plan = |path: &PathBuf| {
            path.to_string_lossy().to_lowercase().ends_with(Self::EXTENSION) && !path.is_dir()
        };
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

    pub(super) fn fault(&self, path: &[text::Key<'_>], cause: String) -> Error {
        Source::new(&self.text, Syntax::Ron).error_at(path, Message::new(cause)).in_file(&self.path)
    }

    /// The plan, whatever it names, if its steps keep to the limits. The editor lists what its map lacks as problems.
    pub fn for_editor(self) -> Result<Plan> {
        for (item, step) in self.plan.steps.iter().enumerate() {
            for (field, value, limit) in
                [("shots", step.shots, MAX_SHOTS), ("radius", step.radius, MAX_BARRAGE_RADIUS)]
            {
                if value > limit {
                    let cause = format!("a step's `{field}` is at most {limit}, not {value}");
                    return Err(self.fault(&[Field("steps"), Item(item), Field(field)], cause));
                }
            }
        }
        Ok(self.plan)
    }
}
