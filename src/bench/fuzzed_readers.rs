//! The fuzzer's way into each of Doline's readers.
//!
//! Whatever a reader accepts is also put to a first use. A reader may refuse any input, but it must never panic.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::file::{parse_map, write_map};
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Grid, Hex, Layout, Wrap};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Map, PasteOptions, Stamp};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile, verdicts};
use crate::survey;
use crate::text::{Manifest, PackPart, Syntax};

const MAP: &str = include_str!("../../maps/lessons/works.map.ron");
const PLAN: &str = include_str!("../../maps/lessons/works.siege.ron");
/// Damaged input can describe a huge map. That is no fault, but using such a map would slow the fuzzer down.
const MAX_HEXES: usize = 3000;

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
        "pack" => match Manifest::read(path)?.main_part() {
            PackPart::Mod => try_file("mod", path, rules),
            PackPart::Recipe => try_file("recipe", path, rules),
            PackPart::Map => try_file("map", path, rules),
            PackPart::Plan => try_file("map", &PlanFile::read(path)?.map, rules),
        },
        _ => use_map(&Opener::new(rules).open(path)?.map),
    }
}

/// Gives `bytes` to one reader, through a file in `folder` where it reads files. Returns whether it accepted them.
pub fn feed(reader: &str, bytes: &[u8], folder: &Path) -> bool {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::load(&[]).expect("the ruleset is sound"));
    let name = match reader {
        "clipboard" => return paste(&String::from_utf8_lossy(bytes), &RULES).is_ok(),
        "map" => "a.map.ron",
        "plan" => "a.siege.ron",
        "recipe" => "a.recipe.ron",
        "mod" => "a.mod.ron",
        "pack" => "a.doline",
        "freeciv" => "a.sav",
        "wesnoth" => "a.map",
        "tiled" => "a.tmx",
        _ => panic!("there is no reader {reader:?}"),
    };
    std::fs::write(folder.join(name), bytes).expect("the folder can be written to");
    try_file(reader, &folder.join(name), &RULES).is_ok()
}
