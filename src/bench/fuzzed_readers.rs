//! The fuzzer's way into each of Doline's readers.
//!
//! Whatever a reader accepts is also put to a first use. A reader may refuse any input, but it must never panic.
//!
//! Some readers need several files, such as a map and its mod. Their input is a bundle: the files one after another,
//! each under a line such as `==> a.map.ron <==`. The first file is the one that is opened.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::exchange::conformance::{GameLog, RunLog};
use crate::exchange::pack::{Ticket, bookmark_of};
use crate::exchange::{self, Opener, siege_log};
use crate::file::{parse_map, write_map};
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Grid, Hex, Layout, Wrap};
use crate::id::PlayerId;
use crate::map::{Difference, LayerIndex, Map, PasteOptions, Reshape, Stamp, checked_merge};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::script::{self, Inputs, Script};
use crate::siege::{Odds, Plan, PlanFile, Timeline, scenario_problems, verdicts};
use crate::survey;
use crate::text::{self, Manifest, PackPart, Syntax, pack};

const MAP: &str = include_str!("../../maps/lessons/works.map.ron");
const PLAN: &str = include_str!("../../maps/lessons/works.siege.ron");
/// Damaged input can describe a huge map. That is no fault, but using such a map would slow the fuzzer down.
const MAX_HEXES: usize = 3000;
/// A timed plan with more turns is read but not played, for the same reason.
const MAX_TURNS: u32 = 100;

fn text_of(map: &Map) -> String {
    let mut bytes = Vec::new();
    write_map(map, Syntax::Ron, &mut bytes).expect("a map that was read can be written");
    String::from_utf8(bytes).expect("maps are written as UTF-8")
}

/// Checks the map for problems, and asserts that it survives being written and read.
fn use_map(map: &Map) -> Result<()> {
    if map.grid().area() <= MAX_HEXES {
        survey::problems(map, &Progress::default())?;
        let text = text_of(map);
        let again = parse_map(&text, Syntax::Ron, map.rules()).expect("a map that was written can be read");
        assert_eq!(text_of(&again), text);
    }
    Ok(())
}

fn generate(recipe: Recipe, rules: &Arc<Rules>) -> Result<()> {
    let grid = Grid::new(12, 10, Layout::OddR, Wrap::X).map_err(Error::new)?;
    use_map(&WorldSpec::new(recipe, 1).generate(&Map::new(grid, rules), &Progress::default())?)
}

fn paste(text: &str, rules: &Arc<Rules>) -> Result<()> {
    let source = parse_map(text, Syntax::Ron, rules)?;
    if source.grid().area() > MAX_HEXES {
        return Err(Error::message("too large"));
    }
    let stamp = Stamp::from_map(&source).map_err(Error::new)?;
    let mut map = parse_map(MAP, Syntax::Ron, rules)?;
    let grid = map.grid();
    let options = PasteOptions {
        layer: LayerIndex::new(1),
        place: &|offset| grid.coord(Hex::new(2, 3) + offset),
        unfiltered: None,
        owner: &PlayerId::clone,
        may_change: &|_| true,
        rock_is_transparent: text.len().is_multiple_of(2),
    };
    stamp.paste(&mut map, &options);
    use_map(&map).and(use_map(&stamp.to_map().map_err(Error::new)?))
}

fn open_small_map(path: &Path, mods: &[PathBuf], rules: &Arc<Rules>) -> Result<Map> {
    let map = Opener::new(rules).open_with_mods(path, mods)?.map;
    if map.grid().area() > MAX_HEXES { Err(Error::message("too large")) } else { Ok(map) }
}

/// Opens a plan with the map that it names. The plan's odds take two runs.
fn open_plan(path: &Path, rules: &Arc<Rules>) -> Result<(Map, Plan)> {
    let file = PlanFile::read(path)?;
    let mut map = open_small_map(&file.map, file.mods(), rules)?;
    let plan = Plan { runs: 2, ..file.for_map(&mut map)? };
    let text = plan.text("a")?;
    assert!(Plan::parse(&text).is_ok_and(|again| again == plan));
    assert!(Plan::parse(&text::ron_to_json(&text)?).is_ok());
    if plan.turns > Some(MAX_TURNS) { Err(Error::message("too long")) } else { Ok((map, plan)) }
}

/// Plays the plan, words its log, winds it back and forth, takes its odds and judges its expectations.
fn play(map: &Map, plan: &Plan) -> Result<()> {
    let progress = Progress::default();
    let mut timeline = Timeline::play(map, plan, &progress)?;
    siege_log::write_text(&timeline, plan, timeline.log(), &mut std::io::sink()).map_err(Error::new)?;
    RunLog::of(&timeline, plan).text();
    timeline.seek(0);
    timeline.seek(timeline.last_beat());
    use_map(timeline.map())?;
    Odds::of(map, plan, &progress)?;
    verdicts(map, plan, &progress).map(drop)
}

/// Does to a map what reads its fields, planes and scenario: checks, crops, compares, merges, exports and plays it.
fn use_map_fully(map: &Map, folder: &Path) -> Result<()> {
    use_map(map)?;
    scenario_problems(map, &Progress::default())?;
    let reshape = Reshape { margins: [-1, 1, 2, 0], shift: [1, 0], ..Reshape::none(map.grid()) };
    map.losses(reshape);
    if let Ok(reshaped) = map.reshaped(reshape) {
        use_map(&reshaped)?;
        Difference::new(map, &reshaped).field_and_object_changes();
        checked_merge([map, &reshaped, map])?;
    }
    let json = folder.join("export.map.json");
    exchange::save(map, &json)?;
    Opener::new(map.rules()).open(&json).expect("a map that was exported can be read");
    exchange::save(map, &folder.join("export.csv"))?;
    let scenario = &map.metadata().scenario;
    if scenario.objectives.is_empty() && scenario.triggers.is_empty() {
        return Ok(());
    }
    play(map, &Plan { turns: Some(15), runs: 2, ..Plan::default() })
}

/// Opens a pack as what it holds. A ticket is also packed again, and the new pack must open.
fn use_pack(path: &Path, rules: &Arc<Rules>) -> Result<()> {
    match Manifest::read(path)?.main_part() {
        PackPart::Mod => try_file("mod", path, rules),
        PackPart::Recipe => try_file("recipe", path, rules),
        PackPart::Map => try_file("map", path, rules),
        PackPart::Plan => {
            let (map, plan) = open_plan(path, rules)?;
            let bookmark = bookmark_of(path, &map)?;
            let beat = bookmark.as_ref().map_or(0, |bookmark| bookmark.beat);
            Timeline::play_to(&map, &plan, beat, &Progress::default())?;
            let ticket = Ticket { map: &map, plan: &plan, name: "a", bookmark: bookmark.as_ref() };
            let again = path.with_file_name("again.doline");
            write(&again, &ticket.pack_bytes()?);
            open_plan(&again, rules).map(drop).expect("a ticket that was written can be opened");
            Ok(())
        }
    }
}

/// Runs a script on the map `map`. Each line of `settings` is a `KEY=VALUE`, as after `--set`.
fn run_script(script: &Script, settings: &str, mut map: Map) -> Result<()> {
    let mut values = BTreeMap::new();
    for (key, text) in settings.lines().filter_map(|line| line.split_once('=')) {
        let declared = script.declared(key).map_err(Error::new)?;
        values.insert(declared.name.clone(), declared.parse(text).map_err(Error::new)?);
    }
    let inputs = Inputs { values, layer: Some(map.surface()), ..Inputs::new(Dice::new(1)) };
    script::run(script, &mut map, inputs, &Progress::default())?;
    use_map(&map)
}

/// Splits a bundle into the names and the texts of its files. Only names that stay inside a folder are taken.
fn files_of(bundle: &str) -> Vec<(&str, &str)> {
    let files = bundle.split("==> ").filter_map(|file| file.split_once(" <==\n"));
    files.filter(|(name, _)| pack::name_fault(name).is_none()).collect()
}

fn try_bundle(reader: &str, bundle: &str, folder: &Path, rules: &Arc<Rules>) -> Result<()> {
    let files = files_of(bundle);
    if reader == "pack" {
        // The files are zipped here, since a zip file's checksums would refuse nearly every change to its contents.
        let files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect();
        let path = folder.join("a.doline");
        write(&path, &pack::bytes_of(&files).map_err(Error::new)?);
        return use_pack(&path, rules);
    }
    for (name, text) in &files {
        std::fs::write(folder.join(name), text).map_err(Error::new)?;
    }
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    let path = |index: usize| paths.get(index).ok_or_else(|| Error::message("too few files"));
    match reader {
        "script" => {
            let map = path(2)
                .map_or_else(|_| parse_map(MAP, Syntax::Ron, rules), |map| open_small_map(map, &[], rules))?;
            run_script(&Script::read(path(0)?)?, files.get(1).map_or("", |(_, text)| *text), map)
        }
        "log" => {
            let log = GameLog::read(path(0)?)?;
            let (map, plan) = open_plan(path(1)?, rules)?;
            log.compare(&Timeline::play(&map, &plan, &Progress::default())?, &plan, 1e-9);
            Ok(())
        }
        _ if PlanFile::has_name_of_one(path(0)?) => {
            let (map, plan) = open_plan(path(0)?, rules)?;
            play(&map, &plan)
        }
        _ => use_map_fully(&open_small_map(path(0)?, &[], rules)?, folder),
    }
}

fn write(path: &Path, bytes: &[u8]) {
    std::fs::write(path, bytes).expect("the folder can be written to");
}

fn try_file(reader: &str, path: &Path, rules: &Arc<Rules>) -> Result<()> {
    match reader {
        "plan" => {
            let mut map = parse_map(MAP, Syntax::Ron, rules)?;
            let plan = Plan { runs: 2, ..PlanFile::read(path)?.for_map(&mut map)? };
            assert!(Plan::parse(&plan.text("a")?).is_ok_and(|again| again == plan));
            verdicts(&map, &plan, &Progress::default()).map(drop)
        }
        "recipe" => generate(Recipe::load(path, rules)?, rules),
        "mod" => {
            let rules = Rules::load(&[path.to_owned()])?;
            verdicts(&parse_map(MAP, Syntax::Ron, &rules)?, &Plan::parse(PLAN)?, &Progress::default())?;
            generate(Recipe::load(Recipe::DEFAULT.as_ref(), &rules)?, &rules)
        }
        "pack" => use_pack(path, rules),
        _ => use_map(&Opener::new(rules).open(path)?.map),
    }
}

/// Gives `bytes` to one reader, through a file in `folder` where it reads files. Returns whether it accepted them.
pub fn feed(reader: &str, bytes: &[u8], folder: &Path) -> bool {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::load(&[]).expect("the ruleset is sound"));
    // Each input has a folder of its own, so that it meets neither the files nor the cached pack of an earlier one.
    let scratch = tempfile::tempdir_in(folder).expect("the folder can be written to");
    let folder = scratch.path();
    let text = String::from_utf8_lossy(bytes);
    let name = match reader {
        "clipboard" => return paste(&text, &RULES).is_ok(),
        "pack" if bytes.starts_with(b"PK") => "a.doline",
        "pack" | "fields" | "timed" | "triggers" | "script" | "log" => {
            return try_bundle(reader, &text, folder, &RULES).is_ok();
        }
        "map" => "a.map.ron",
        "plan" => "a.siege.ron",
        "recipe" => "a.recipe.ron",
        "mod" => "a.mod.ron",
        "freeciv" => "a.sav",
        "wesnoth" => "a.map",
        "tiled" => "a.tmx",
        _ => panic!("there is no reader {reader:?}"),
    };
    write(&folder.join(name), bytes);
    try_file(reader, &folder.join(name), &RULES).is_ok()
}
