//! Tests of scripts. Most of them assert in Luau, against a count that the script or the test makes in another way.

mod api;
mod budgets;
mod determinism;
mod fields;
mod header;
mod manual;

use super::*;
use crate::dice::Dice;
use crate::grid::{Grid, Layout, Wrap};
use crate::rules::Rules;

fn blank_map() -> Map {
    Map::new(Grid::new(12, 10, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in())
}

fn script(text: &str) -> Script {
    Script::parse("test", text.into()).unwrap()
}

fn inputs() -> Inputs {
    Inputs::new(Dice::new(1))
}

#[track_caller]
fn run_on(map: &mut Map, text: &str) -> Output {
    match run(&script(text), map, inputs(), &Progress::default()) {
        Ok(output) => output,
        Err(error) => panic!("{error}"),
    }
}

/// What a script prints on a blank map, with its lines joined by `|`.
#[track_caller]
fn printed(text: &str) -> String {
    run_on(&mut blank_map(), text).printed.join("|")
}

/// The message of a script that must fail, and must leave the map as it was.
#[track_caller]
fn failure_with(text: &str, inputs: Inputs) -> String {
    let before = blank_map();
    let mut map = before.clone();
    let Err(error) = run(&script(text), &mut map, inputs, &Progress::default()) else {
        panic!("this did not fail: {text}");
    };
    assert!(map.is_copy_of(&before), "{text}");
    error.to_string()
}

#[track_caller]
fn assert_fails(text: &str, words: &str) {
    let message = failure_with(text, inputs());
    assert!(message.contains(words), "{text}: {message}");
}
