//! Each reader, and a first use of whatever it accepts. Refusing is fine; a panic is a finding.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::file::{parse_map, write_map};
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Grid, Hex, Layout, Wrap};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Map, PasteOptions, Stamp};
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile, verdicts};
use crate::survey;
use crate::text::Syntax;

const MAP: &str = include_str!("../../maps/lessons/works.map.ron");
const PLAN: &str = include_str!("../../maps/lessons/works.siege.ron");
/// Damage can make a map huge, and that is no fault.
const MAX_HEXES: usize = 3000;

fn text_of(map: &Map) -> String {
    let mut bytes = Vec::new();
    write_map(map, Syntax::Ron, &mut bytes).expect("a map that was read can be written");
    String::from_utf8(bytes).expect("maps are written as UTF-8")
}

fn use_map(map: &Map) -> Result<()> {
    if map.grid().area() <= MAX_HEXES {
        survey::problems(map, &Default::default())?;
        let text = text_of(map);
        let again = parse_map(&text, Syntax::Ron, map.rules()).expect("a map that was written can be read");
        assert_eq!(text_of(&again), text);
    }
    Ok(())
}

fn generate(recipe: Recipe, rules: &Arc<Rules>) -> Result<()> {
    let grid = Grid::new(12, 10, Layout::OddR, Wrap::X).map_err(Error::message)?;
    use_map(&WorldSpec::new(recipe, 1).generate(&Map::new(grid, rules), &Default::default())?)
}

fn paste(text: &str, rules: &Arc<Rules>) -> Result<()> {
    let source = Some(parse_map(text, Syntax::Ron, rules)?).filter(|it| it.grid().area() <= MAX_HEXES);
    let stamp =
        Stamp::from_map(&source.ok_or_else(|| Error::message("too large"))?).map_err(Error::message)?;
    let mut map = parse_map(MAP, Syntax::Ron, rules)?;
    let grid = map.grid();
    let (place, owner, may_change) =
        (&|offset| grid.coord(Hex::new(2, 3) + offset), &PlayerId::clone, &|_| true);
    let rock_is_transparent = text.len().is_multiple_of(2);
    stamp.paste(
        &mut map,
        &PasteOptions {
            layer: LayerIndex::new(1),
            place,
            is_filtered: false,
            owner,
            may_change,
            rock_is_transparent,
        },
    );
    use_map(&map).and(use_map(&stamp.to_map().map_err(Error::message)?))
}

fn try_file(reader: &str, path: &Path, rules: &Arc<Rules>) -> Result<()> {
    match reader {
        "plan" => {
            let map = parse_map(MAP, Syntax::Ron, rules)?;
            let plan = Plan { runs: 2, ..PlanFile::read(path)?.for_map(&map)? };
            assert!(Plan::parse(&plan.text("a")?).is_ok_and(|again| again == plan));
            verdicts(&map, &plan, &Default::default()).map(drop)
        }
        "recipe" => generate(Recipe::load(path, rules)?, rules),
        "mod" => {
            let rules = Rules::load(&[path.to_owned()])?;
            verdicts(&parse_map(MAP, Syntax::Ron, &rules)?, &Plan::parse(PLAN)?, &Default::default())?;
            generate(Recipe::load(Recipe::DEFAULT.as_ref(), &rules)?, &rules)
        }
        _ => use_map(&Opener::new(rules).open(path)?.map),
    }
}

/// Gives `bytes` to one reader, through a file in `folder` where it reads files. Says whether it took them.
pub fn feed(reader: &str, bytes: &[u8], folder: &Path) -> bool {
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::load(&[]).expect("the ruleset is sound"));
    let name = match reader {
        "clipboard" => return paste(&String::from_utf8_lossy(bytes), &RULES).is_ok(),
        "map" => "a.map.ron",
        "plan" => "a.siege.ron",
        "recipe" => "a.recipe.ron",
        "mod" => "a.mod.ron",
        "freeciv" => "a.sav",
        "wesnoth" => "a.map",
        "tiled" => "a.tmx",
        _ => panic!("there is no reader {reader:?}"),
    };
    std::fs::write(folder.join(name), bytes).expect("the folder can be written to");
    try_file(reader, &folder.join(name), &RULES).is_ok()
}
