//! The conformance cases: the plans of `assets/conformance`, played and written out as JSON with all that they need.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::run_log::RunLog;
use crate::error::{Error, Result};
use crate::exchange::stem;
use crate::file::{parse_map, write_map};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile, Timeline};
use crate::text::{Source, Syntax, ron_to_json};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/conformance");

/// The contents of each file, by its name.
type Files = BTreeMap<String, Vec<u8>>;

fn source(name: &str) -> &'static str {
    SOURCES.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

fn add(files: &mut Files, name: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::new)?;
    files.insert(name.to_owned(), bytes);
    Ok(())
}

/// Adds a ruleset's JSON to `files`, and the mod that it is made with, if any. Returns the ruleset and the name of its
/// JSON file.
fn add_rules(files: &mut Files, mod_file: Option<&Path>) -> Result<(Arc<Rules>, String)> {
    let mut rules = Rules::load(&[])?;
    let mut name = "rules.json".to_owned();
    if let Some(path) = mod_file {
        let mod_name = path.to_string_lossy();
        rules = rules.with_mod_text(source(&mod_name), path)?;
        name = mod_name.replace(".mod.ron", ".rules.json");
        files.insert(mod_name.to_string(), source(&mod_name).into());
    }
    add(files, &name, &|out| rules.write_json(out))?;
    Ok((rules, name))
}

/// Makes the files of all the cases, and gives them with the number of cases. Each case is a plan with at most one mod.
pub(crate) fn case_files() -> Result<(Files, usize)> {
    let cases: Vec<(String, Plan)> =
        Source::new(source("cases.ron"), Syntax::Ron).parse_any("list of cases")?;
    let mut files = Files::new();
    let mut rulesets = BTreeMap::new();
    let mut index = Vec::new();
    for (name, plan) in &cases {
        let mod_file = plan.mods.first().map(|path| path.as_path());
        let (rules, rules_name) = match rulesets.entry(mod_file) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(add_rules(&mut files, mod_file)?),
        };

        let map_source = plan.map.as_deref().unwrap_or_default();
        let map = parse_map(source(map_source), Syntax::Ron, rules)?;
        let map_name = format!("{}.map.json", stem(Path::new(map_source)));
        add(&mut files, &map_name, &|out| write_map(&map, Syntax::Json, out).map(drop))?;

        let plan_name = format!("{name}{}", PlanFile::JSON_EXTENSION);
        let log_name = format!("{name}.log.json");
        let log = RunLog::of(&Timeline::play(&map, plan, &Progress::default())?, plan);
        files.insert(plan_name.clone(), ron_to_json(&plan.text(&map_name)?)?.into());
        files.insert(log_name.clone(), log.text().into());
        index.push(json!({
            "name": name,
            "covers": plan.description,
            "rules": rules_name,
            "map": map_name,
            "plan": plan_name,
            "log": log_name,
        }));
    }
    files.insert("cases.json".to_owned(), format!("{:#}\n", json!({"cases": Value::from(index)})).into());
    Ok((files, cases.len()))
}
