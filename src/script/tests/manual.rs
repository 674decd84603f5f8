//! The examples of `docs/scripts.md` run, and it describes every function.

use super::*;
use crate::file::parse_map;
use crate::map::standard_layers::L1;
use crate::text::Syntax;

const MANUAL: &str = include_str!("../../../docs/scripts.md");

#[test]
fn every_example_changes_the_map_or_says_something() {
    let before =
        parse_map(include_str!("../../../maps/deepdelve.map.ron"), Syntax::Ron, &Rules::built_in()).unwrap();
    let examples: Vec<_> =
        MANUAL.split("```lua\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 4);
    for text in examples {
        let example = script(text);
        let access = if example.is_for(Purpose::Validator) {
            Access::ReadOnly
        } else if example.is_for(Purpose::Pass) {
            Access::OneLayer { readable: Vec::new() }
        } else {
            Access::Everything
        };
        let mut map = before.clone();
        let output =
            run(&example, &mut map, Inputs { layer: Some(L1), access, ..inputs() }, &Progress::default());
        let output = output.unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(map != before || !output.printed.is_empty() || !output.findings.is_empty(), "{text}");
    }
}

#[test]
fn every_function_is_in_the_manual() {
    let listed = printed(
        "for name, value in map do print(if type(value) == 'function' then `map:{name}(` else `map.{name}`) end
         for name in dice do print(`dice.{name}(`) end
         for name in report do print(`report.{name}(`) end",
    );
    let mut names: Vec<_> = listed.split('|').map(String::from).collect();
    // Luau cannot list the methods of a set, so they are read from the source.
    let source = include_str!("../luau/api/sets.rs").replace("add_method_mut", "add_method");
    let methods = source.split("add_method(\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    names.extend(methods.chain(["union", "intersection", "difference"]).map(|name| format!("set:{name}(")));
    assert!(names.len() > 50, "{names:?}");
    names.retain(|name| !MANUAL.contains(&format!("`{name}")));
    assert!(names.is_empty(), "{names:?}");
}
