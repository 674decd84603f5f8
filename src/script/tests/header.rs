//! Headers, declared values, and the places of errors.

use super::*;

const HEADER: &str = "--!strict\n--[=[ A licence ]]\n@notes ]=]\n-- Digs a maze.\n-- @title The Maze\n\n-- @for pass, Command\n-- It winds.\n\
    -- @value size 9 3..30 How wide a cell is\n-- @value share 0.5 0..1\n-- @value lit true Whether it glows\n\
    -- @value wall \"solid rock\" What the walls are\nprint(values.size, values.share, values.lit, values.wall)\n\
    -- @value late 1 1..2";

#[test]
fn a_header_is_read_up_to_the_first_line_of_code() {
    let maze = script(HEADER);
    assert_eq!((&*maze.title, &*maze.description), ("The Maze", "Digs a maze. It winds."));
    assert_eq!(maze.purposes, [Purpose::Pass, Purpose::Command]);
    let size = DeclaredValue {
        name: "size".into(),
        help: "How wide a cell is".into(),
        default: ScriptValue::Whole(9),
        range: 3.0..=30.0,
    };
    assert_eq!((maze.values.len(), &maze.values[0]), (4, &size));
    assert_eq!(printed(HEADER), "9 0.5 true solid rock");
    let bare = Script::parse("dig_moat", "while true do end".into()).unwrap();
    assert_eq!((&*bare.title, &bare.purposes[..]), ("Dig Moat", &[Purpose::Command][..]));
    assert_eq!(bare.check(), Ok(()));
}

#[test]
fn a_nul_character_is_refused_and_does_not_cut_the_script_short() {
    let error = Script::parse("a", "print(1)\nprint(2) -- two\0\nprint(3)".into()).unwrap_err();
    assert_eq!(error.position.map(|position| position.line), Some(2));
    assert_eq!(error.cause_as::<ScriptError>(), Some(&ScriptError::NulCharacter));
}

#[test]
fn a_bad_header_is_refused_at_its_line() {
    for (header, words) in [
        ("-- @valu a 1 1..2", "the nearest is \"@value\""),
        ("-- @for passes", "the nearest is \"pass\""),
        ("-- @value a 1", "LOW..HIGH"),
        ("-- @value 1a 1 1..2", "LOW..HIGH"),
        ("-- @value a nan 1..2", "LOW..HIGH"),
        ("-- @value a 5 1..2", "is 5, but must be a whole number from 1 to 2"),
        ("-- @value A true", "declared twice"),
    ] {
        let first = if words == "declared twice" { "-- @value a true" } else { "--" };
        let message = Script::parse("b", format!("{first}\n{header}").into()).unwrap_err().to_string();
        assert!(message.starts_with("b.lua, line 2") && message.contains(words), "{message}");
    }
}

#[test]
fn given_values_replace_the_defaults_and_are_checked() {
    let with = |name: &str, value| Inputs { values: [(name.to_owned(), value)].into(), ..inputs() };
    let output =
        run(&script(HEADER), &mut blank_map(), with("Size", ScriptValue::Number(4.0)), &Progress::default());
    assert_eq!(output.unwrap().printed, ["4 0.5 true solid rock"]);
    assert!(failure_with(HEADER, with("size", ScriptValue::Whole(31))).contains("from 3 to 30"));
    assert!(failure_with(HEADER, with("size", ScriptValue::Number(4.5))).contains("a whole number"));
    assert!(failure_with(HEADER, with("sise", ScriptValue::Whole(4))).contains("the nearest is \"size\""));
    assert_fails("-- @value size 1 1..2\nprint(values.sise)", "the nearest is \"size\"");
}

#[test]
fn an_error_gives_the_file_and_the_line_and_changes_nothing() {
    for (mistake, words) in [
        ("local = 3", "Expected identifier"),
        ("x ^= 2", "write `a = a ^ b`"),
        ("error('no room')", "no room"),
        ("error({})", "the script raised an error that is a table"),
        ("print(nil + 1)", "attempt to perform arithmetic"),
        ("table.insert(nil, 1)", "invalid argument #1"),
        ("map:get('l1', 'state', 12, 0)", "hex (12, 0) is off the map, which runs from (0, 0) to (11, 9)"),
        ("map:get('l1', 'state', 0.5, 0)", "the column must be a whole number, but is 0.5"),
        ("map.get('l1', 'state', 0, 0)", "call the map's functions with a colon"),
        ("map:gett()", "there is no function or field of `map` called \"gett\"; the nearest is \"get\""),
        ("map:get('l4', 'state', 0, 0)", "there is no layer \"l4\""),
        ("map:get('l1', 'stat', 0, 0)", "there is no plane \"stat\"; the nearest is \"state\""),
        (
            "map:set('surface', 'terrain', 0, 0, 'hils')",
            "there is no terrain \"hils\"; the nearest is \"hills\"",
        ),
        ("area:filter(function() error('inner') end)", "inner"),
    ] {
        let text = format!(
            "map:set('l1', 'state', 1, 1, 'raw_cavern')\nlocal function work()\n  {mistake}\nend\nwork()"
        );
        let message = failure_with(&text, inputs());
        assert!(message.starts_with(&format!("test.lua, line 3, column 3: {words}")), "{mistake}: {message}");
        assert!(!message.contains('\n'), "{message}");
    }
    assert!(script("\nlocal = 3").check().unwrap_err().to_string().starts_with("test.lua, line 2"));
}
