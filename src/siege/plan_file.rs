//! Reading and writing a plan's `.siege.ron` file, and the same as `.siege.json`.
//!
//! Each format only added to the one before it, so a plan is written in the oldest format that can hold it. A file
//! names its map and its mods by paths relative to its own folder.

use std::path::{Path, PathBuf};

use super::plan::{MAX_MILESTONES, MAX_QUEUES};
use super::plan_error::PlanError;
use super::scenario_problems::{BadScenario, ScenarioPart, bad_scenario_parts};
use super::timed_event::RunError;
use super::{Expectation, MAX_BARRAGE_RADIUS, MAX_RUNS, MAX_SHOTS, Plan, PlanPart, PlanProblem, Step, Verb};
use crate::error::{Error, Position, Result};
use crate::file::{FileKind, Outputs, has_extension};
use crate::map::{Clause, ClauseError, Condition, MAX_ITEMS, MAX_TURNS, Map, Names, Order};
use crate::rules::{
    MAX_SETTINGS, Mod, RuleSettings, SettingError, full_path, relative_path, resolve_mod_path, resolve_path,
};
use crate::text::Key::{Field, Item};
use crate::text::{
    self, BracketError, Comments, Limit, PackPart, Restored, Source, Syntax, pack, ron_line, stored_path,
};

/// The newest format of plan.
const FORMAT: u32 = 5;

const QUEUES: Limit =
    Limit { lists: &[], is_shared: false, max: MAX_QUEUES, holder: "a plan", items: "queues of orders" };
const MILESTONES: Limit =
    Limit { lists: &[], is_shared: false, max: MAX_MILESTONES, holder: "a plan", items: "milestones" };

/// Finds a field that mixes a timed plan with a plan of steps, or a number of turns that is out of range.
fn mix_of_kinds(plan: &Plan) -> Option<(&'static str, PlanError)> {
    match plan.turns {
        Some(turns) if !(1..=MAX_TURNS).contains(&turns) => Some(("turns", PlanError::TurnsOutOfRange)),
        Some(_) if !plan.steps.is_empty() => Some(("steps", PlanError::StepsInTimedPlan)),
        None if !plan.orders.is_empty() && !plan.steps.is_empty() => {
            Some(("orders", PlanError::StepsInTimedPlan))
        }
        None if !plan.orders.is_empty() => Some(("orders", PlanError::NeedsTurns("orders"))),
        None if !plan.milestones.is_empty() => Some(("milestones", PlanError::NeedsTurns("milestones"))),
        Some(_) | None => None,
    }
}

/// Lists the fields of the order or the condition that a file calls `keyword`.
fn fields_of_clause<T: Clause>(keyword: &str) -> Option<Vec<&'static str>> {
    let mut clause = T::blanks().into_iter().find(|blank| blank.keyword() == keyword)?;
    Some(clause.fields().iter().map(|field| field.name).collect())
}

fn fields_of_step(keyword: &str) -> Option<Vec<&'static str>> {
    let verb = Verb::ALL.iter().find(|verb| format!("{verb:?}") == keyword)?;
    Some([verb.target_field()].into_iter().chain(verb.inputs().iter().map(|input| input.field())).collect())
}

/// Adds an example with the right fields to an error about the brackets of a step, an order or a condition.
fn with_example(text: &str, source: &Source<'_>, error: Error) -> Error {
    let Some((slip, position)) = error.cause_as::<BracketError>().zip(error.position) else { return error };
    let Some(keyword) = slip.name_with_fields() else { return error };
    let is_within = |field| {
        source.range_of(&[Field(field)]).is_some_and(|range| {
            (Position::of_offset(text, range.start)..=Position::of_offset(text, range.end))
                .contains(&position)
        })
    };
    let fields = if is_within("steps") {
        fields_of_step(keyword)
    } else if is_within("orders") || is_within("milestones") {
        fields_of_clause::<Order>(keyword).or_else(|| fields_of_clause::<Condition>(keyword))
    } else {
        None
    };
    let Some(fields) = fields else { return error };
    let example = format!("{keyword}({}: …)", fields.join(": …, "));
    Error::at(position, PlanError::Brackets { slip: slip.clone(), example })
}

/// Reads a plan's text. Gives the plan, and the path of its map as the text has it.
fn parse_with_map_path(text: &str) -> Result<(Plan, String)> {
    let source = Source::new(text, Syntax::of(text)).with_limits(&[Mod::MAX_NAMED]);
    if source.has_word_field("width") {
        return Err(source.error_at(&[], PlanError::IsAMap));
    }
    let mut plan: Plan = source.parse("plan", FORMAT).map_err(|error| with_example(text, &source, error))?;
    let missing = |field| source.error_at(&[], PlanError::MissingField(field));
    if plan.format.take().is_none() {
        return Err(missing("format"));
    }
    let map_path = plan.map.take().ok_or_else(|| missing("map"))?;
    if !(1..=MAX_RUNS).contains(&plan.runs) {
        return Err(source.error_at(&[Field("runs")], PlanError::RunsOutOfRange { max: MAX_RUNS }));
    }
    if plan.set.len() > MAX_SETTINGS {
        return Err(source.error_at(&[Field("set")], SettingError::TooMany));
    }
    if let Some((key, _)) = plan.set.iter().find(|(_, value)| !value.is_finite()) {
        return Err(source.error_at(&[Field("set"), Field(key)], PlanError::NotANumber));
    }
    if let Some((field, cause)) = mix_of_kinds(&plan) {
        return Err(source.error_at(&[Field(field)], cause));
    }
    for (limit, field, count) in
        [(QUEUES, "orders", plan.orders.len()), (MILESTONES, "milestones", plan.milestones.len())]
    {
        if count > limit.max {
            return Err(source.error_at(&[Field(field)], limit.error()));
        }
    }
    if let Some((id, _)) = plan.orders.iter().find(|(_, orders)| orders.len() > MAX_ITEMS) {
        return Err(
            source.error_at(&[Field("orders"), Field(id.as_str()), Item(MAX_ITEMS)], ClauseError::TooLong)
        );
    }
    plan.comments = Comments::of(text);
    Ok((plan, map_path))
}

/// Writes a RON list that is the value of a top-level field, with one item on each line.
fn list_text(items: impl Iterator<Item = Result<String>>) -> Result<String> {
    let mut text = String::from("[\n");
    for item in items {
        text += &format!("        {},\n", item?);
    }
    Ok(text + "    ]")
}

impl Plan {
    /// Reads a plan's text, whichever map it names.
    pub fn parse(text: &str) -> Result<Self> {
        parse_with_map_path(text).map(|(plan, _)| plan)
    }

    /// Adds the plan to `outputs`, with the path from its folder to `map`, whose file need not exist yet. Gives a
    /// note on any comments that had to be left out.
    pub fn write(&self, path: &Path, map: &Path, outputs: &mut Outputs) -> Result<Option<String>> {
        let folder_of =
            |file: &Path| full_path(std::path::absolute(file).unwrap_or_default().parent().unwrap_or(file));
        let map = full_path(&folder_of(map).join(map.file_name().unwrap_or_default()));
        let map_path = pathdiff::diff_paths(&map, folder_of(path)).unwrap_or(map);
        let mods = self.mods.iter().map(|named| relative_path(path, named)).collect();
        let stored = Self { mods, ..self.clone() };
        let ron = stored.text_without_comments(&stored_path(&map_path))?;
        let Restored { text, loss } = if has_extension(path, PlanFile::JSON_EXTENSION) {
            let text = text::ron_to_json(&ron).map_err(|error| error.in_file(path))?;
            Restored { text, loss: self.comments.loss_in("JSON") }
        } else {
            self.comments.restore(ron)
        };
        outputs.add(path, FileKind::Plan, |out| out.write_all(text.as_bytes()))?;
        Ok(loss)
    }

    #[cfg(test)]
    pub fn save(&self, path: &Path, map: &Path) -> Result<()> {
        Outputs::write_own(|outputs| self.write(path, map, outputs)).map(drop)
    }

    /// Writes the plan as its file holds it, with `map_path` as the path to its map.
    pub fn text(&self, map_path: &str) -> Result<String> {
        Ok(self.comments.restore(self.text_without_comments(map_path)?).text)
    }

    /// Lists the settings that differ from their defaults, each with its text. Format 2 added all of them.
    fn changed_settings(&self) -> Result<Vec<(&'static str, String)>> {
        let default = Self::default();
        let mut fields = Vec::new();
        if self.description != default.description {
            fields.push(("description", ron_line(&self.description)?));
        }
        if self.run != default.run {
            fields.push(("run", self.run.to_string()));
        }
        if self.rolls != default.rolls {
            fields.push(("rolls", format!("{:?}", self.rolls)));
        }
        if self.runs != default.runs {
            fields.push(("runs", self.runs.to_string()));
        }
        Ok(fields)
    }

    /// Writes the queues of orders. A queue with several has one on each line.
    fn orders_text(&self) -> Result<String> {
        let mut text = String::from("{\n");
        for (id, orders) in &self.orders {
            let lines = orders.iter().map(ron_line).collect::<Result<Vec<_>>>()?;
            let list = if lines.len() <= 1 {
                lines.concat()
            } else {
                lines.iter().map(|line| format!("\n            {line},")).collect::<String>() + "\n        "
            };
            text += &format!("        {}: [{list}],\n", ron_line(id)?);
        }
        Ok(text + "    }")
    }

    fn text_without_comments(&self, map_path: &str) -> Result<String> {
        let settings = self.changed_settings()?;
        let is_in_format_1 =
            |step: &Step| matches!(step.verb, Verb::Fire | Verb::Collapse | Verb::CaveIn | Verb::Demolish);
        let base_format = if settings.is_empty() && self.steps.iter().all(is_in_format_1) { 1 } else { 2 };
        let mods_format = if self.mods.is_empty() { 1 } else { 3 };
        let base_format = if self.is_timed() { 4 } else { base_format };
        let base_format = if self.set.is_empty() { base_format } else { 5 };
        let format =
            self.expect.iter().map(Expectation::oldest_format).fold(base_format.max(mods_format), u32::max);

        let mut fields = vec![("format", format.to_string()), ("map", ron_line(&map_path)?)];
        if !self.mods.is_empty() {
            let mods: Vec<_> = self.mods.iter().map(|path| stored_path(path)).collect();
            fields.push(("mods", ron_line(&mods)?));
        }
        if !self.set.is_empty() {
            fields.push(("set", ron_line(&self.set)?));
        }
        fields.push(("seed", self.seed.to_string()));
        fields.extend(settings);
        if !self.techs.is_empty() {
            fields.push(("techs", ron_line(&self.techs)?));
        }
        if let Some(turns) = self.turns {
            fields.push(("turns", turns.to_string()));
            fields.push(("orders", self.orders_text()?));
        } else {
            fields.push(("steps", list_text(self.steps.iter().map(Step::text))?));
        }
        if !self.milestones.is_empty() {
            let mut text = String::from("{\n");
            for (name, condition) in &self.milestones {
                text += &format!("        {}: {},\n", ron_line(name)?, ron_line(condition)?);
            }
            fields.push(("milestones", text + "    }"));
        }
        if !self.expect.is_empty() {
            fields.push(("expect", list_text(self.expect.iter().map(Expectation::text))?));
        }
        let mut text = String::from("(\n");
        for (name, value) in fields {
            text += &format!("    {name}: {value},\n");
        }
        Ok(text + ")\n")
    }
}

/// A plan that has been read, but not yet checked against its map.
pub(crate) struct PlanFile {
    pub map: PathBuf,
    path: PathBuf,
    /// The text is kept so that a later error can name its line.
    text: String,
    plan: Plan,
}

impl PlanFile {
    pub const EXTENSION: &str = ".siege.ron";
    pub const JSON_EXTENSION: &str = ".siege.json";
    pub const EXTENSIONS: [&str; 2] = [Self::EXTENSION, Self::JSON_EXTENSION];

    /// Whether a file's name has the extension of a plan, in RON or in JSON.
    pub fn has_name_of_one(path: &Path) -> bool {
        Self::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    /// A file's name without the extension of a plan, if it has one.
    pub fn stem(name: &str) -> &str {
        let extension =
            Self::EXTENSIONS.into_iter().find(|extension| has_extension(name.as_ref(), extension));
        &name[..name.floor_char_boundary(name.len().saturating_sub(extension.map_or(0, str::len)))]
    }

    /// Reads a plan's file, or the plan of a pack.
    pub fn read(path: &Path) -> Result<Self> {
        let path = &PackPart::Plan.file_at(path)?;
        let text = text::read_short(path)?;
        let (plan, map_path) = parse_with_map_path(&text).map_err(|error| error.in_file(path))?;
        let map = if pack::containing(path).is_some() {
            resolve_path(path, map_path.as_ref())
        } else {
            path.with_file_name(map_path.replace('\\', "/"))
        };
        let mut file = Self { map, path: path.to_owned(), text, plan };
        if !text::is_file(&file.map) {
            return Err(file.error_at(&[Field("map")], PlanError::MissingMap(file.map.clone())));
        }
        for (item, written) in std::mem::take(&mut file.plan.mods).iter().enumerate() {
            let place = [Field("mods"), Item(item)];
            let full = resolve_mod_path(path, written);
            if !Mod::has_name_of_one(written) {
                return Err(file.error_at(&place, PlanError::NotAModName));
            }
            if !text::is_file(&full) {
                return Err(file.error_at(&place, PlanError::MissingMod(full)));
            }
            if !file.plan.mods.contains(&full) {
                file.plan.mods.push(full);
            }
        }
        Ok(file)
    }

    /// Whether `path` is that of a plan, or of a pack that holds one.
    pub fn is_at(path: &Path) -> bool {
        PackPart::Plan.file_at(path).is_ok_and(|file| Self::has_name_of_one(&file))
    }

    pub fn mods(&self) -> &[PathBuf] {
        &self.plan.mods
    }

    pub fn settings(&self) -> &RuleSettings {
        &self.plan.set
    }

    /// Lists the plans in `folder`, sorted by name.
    fn all_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
        let paths = std::fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.path()));
        let is_plan = |path: &PathBuf| Self::has_name_of_one(path) && !path.is_dir();
        let mut plans: Vec<_> = paths.filter(is_plan).collect();
        plans.sort();
        Ok(plans)
    }

    /// Lists the plans that lie beside `map` and name it, each with its description.
    pub fn beside(map: &Path) -> Vec<(PathBuf, String)> {
        let paths = map.parent().and_then(|folder| Self::all_in(folder).ok()).unwrap_or_default();
        let files = paths.iter().filter_map(|path| Self::read(path).ok());
        files
            .filter(|file| full_path(&file.map) == map)
            .map(|file| (file.path, file.plan.description))
            .collect()
    }

    fn error_at(
        &self,
        keys: &[text::Key<'_>],
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Error {
        Source::new(&self.text, Syntax::of(&self.text)).error_at(keys, cause).in_file(&self.path)
    }

    /// Gives an error at an objective or a trigger of the plan's map. It has a line if the map is in Doline's own format.
    fn error_in_map(
        &self,
        part: ScenarioPart,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Error {
        let path = match part {
            ScenarioPart::Objective(index) => [Field("objectives"), Item(index)],
            ScenarioPart::Trigger(index) => [Field("triggers"), Item(index)],
        };
        let text = text::read(&self.map).unwrap_or_default();
        let source = Source::new(&text, Syntax::of(&text));
        let error =
            if source.range_of(&path).is_some() { source.error_at(&path, cause) } else { Error::new(cause) };
        error.in_file(&self.map)
    }

    /// Gives the error of a run on `map` that was stopped short. The error points at the trigger that is at fault, or
    /// else at the plan's `turns` field.
    pub fn locate(&self, map: &Map, error: &RunError) -> Error {
        let triggers = &map.metadata().scenario.triggers;
        match triggers.iter().position(|trigger| Some(&trigger.id) == error.trigger()) {
            Some(index) => self.error_in_map(ScenarioPart::Trigger(index), error.clone()),
            None => Source::new(&self.text, Syntax::of(&self.text))
                .error_at(&[Field("turns")], error.clone())
                .in_file(&self.path),
        }
    }

    /// Gives the plan if its steps keep to the limits, even if they name things that the map lacks. The editor lists
    /// those things as problems.
    pub fn for_editor(self) -> Result<Plan> {
        for (index, step) in self.plan.steps.iter().enumerate() {
            for (field, value, max) in
                [("shots", step.shots, MAX_SHOTS), ("radius", step.radius, MAX_BARRAGE_RADIUS)]
            {
                if value > max {
                    let cause = PlanError::FieldOverLimit { field, max, value };
                    return Err(self.error_at(&[Field("steps"), Item(index), Field(field)], cause));
                }
            }
        }
        Ok(self.plan)
    }

    /// Gives the plan if everything that it names exists on `map`, and gives `map` the numbers that the plan sets.
    pub fn for_map(&self, map: &mut Map) -> Result<Plan> {
        if let Some(PlanProblem { part, field, cause }) = self.plan.problems(map).into_iter().next() {
            return Err(self.error_in_part(part, field, cause));
        }
        if self.plan.is_timed()
            && let Some((part, bad_field)) = bad_scenario_parts(&Names::of(map)).into_iter().next()
        {
            return Err(self.error_in_map(part, BadScenario::new(map, part, bad_field)));
        }
        self.plan.apply_settings(map).map_err(Error::new)?;
        Ok(self.plan.clone())
    }

    /// Describes the first warnings about the plan, each with its file and line.
    pub fn warnings(&self, map: &Map) -> Vec<String> {
        const MAX_LISTED: usize = 20;
        let mut warnings = self.plan.warnings(map).into_iter();
        let listed = warnings.by_ref().take(MAX_LISTED);
        let mut lines: Vec<_> =
            listed.map(|(part, warning)| self.error_in_part(part, "", warning).to_string()).collect();
        if warnings.len() > 0 {
            let more = text::counted(warnings.len(), "more warning", "more warnings");
            lines.push(format!("{} has {more}", self.path.display()));
        }
        lines
    }

    fn error_in_part(
        &self,
        part: PlanPart,
        field: &str,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Error {
        match part {
            PlanPart::Step(index) => self.error_at(&[Field("steps"), Item(index), Field(field)], cause),
            PlanPart::Expectation(index) => {
                self.error_at(&[Field("expect"), Item(index), Field(field)], cause)
            }
            PlanPart::Queue(id) => self.error_at(&[Field("orders"), Field(id.as_str())], cause),
            PlanPart::Order(id, index) => {
                self.error_at(&[Field("orders"), Field(id.as_str()), Item(index), Field(field)], cause)
            }
            PlanPart::Milestone(name) => {
                self.error_at(&[Field("milestones"), Field(&name), Field(field)], cause)
            }
            PlanPart::Setting(key) => self.error_at(&[Field("set"), Field(&key)], cause),
            PlanPart::Techs(player) => self.error_at(&[Field("techs"), Field(player.as_str())], cause),
        }
    }
}
