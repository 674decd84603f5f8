//! Every way to run without end is stopped. The budgets are small here; the tests of the command use the real ones.

use std::time::Duration;

use super::*;
use crate::error::Error;

const SMALL: Limits = Limits { steps: 30_000, bytes: 2 << 20, time: Duration::from_secs(600) };

fn ending(text: &str, limits: Limits) -> Error {
    let (_, result) = luau::run(&script(text), &mut blank_map(), inputs(), limits, &Progress::default());
    result.expect_err(text)
}

#[test]
fn an_endless_loop_runs_out_of_steps_wherever_it_hides() {
    for text in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() repeat until false end)) end",
        "return setmetatable({}, { __index = function() while true do end end }).a",
        "print(setmetatable({}, { __tostring = function() while true do end end }))",
        "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
        "string.find(('a'):rep(1e5), ('a'):rep(5e4) .. 'b', 1, true)",
        "table.sort({ 1, 2, 3 }, function() while true do end end)",
        "table.move({}, 1, 2e9, 2)",
        "while true do area:grow(3) end",
        "area:filter(function() while true do end end)",
    ] {
        let error = ending(text, SMALL);
        assert_eq!(error.cause_as(), Some(&ScriptError::OutOfSteps(SMALL.steps)), "{text}: {error}");
        assert_eq!(error.position.map(|position| position.line), Some(1), "{text}");
    }
}

#[test]
fn memory_runs_out_inside_luau_and_outside_it() {
    for text in [
        "local t = {} while true do t[#t + 1] = { #t } end",
        "local s = 'a' while true do s ..= s end",
        "pcall(string.rep, 'a', 1e8) print('went on')",
        "local t = {} while true do t[#t + 1] = area + area end",
        "while true do map:label('l1', 0, 0, ('a'):rep(900)) end",
        "while true do print(('a'):rep(900)) end",
        "while true do report.error(('a'):rep(900)) end",
        "for key = 1, math.huge do map:set_property(`{key}`, ('a'):rep(900)) end",
        "for id = 1, math.huge do map:set_region(`r{id}`, area) end",
    ] {
        let error = ending(text, Limits { steps: 5_000_000, ..SMALL });
        assert_eq!(error.cause_as(), Some(&ScriptError::OutOfMemory(SMALL.bytes)), "{text}: {error}");
    }
}

#[test]
fn sets_that_are_out_of_use_give_their_memory_back() {
    let text = script("for _ = 1, 3000 do local _ = area + area end");
    let limits = Limits { steps: 5_000_000, ..SMALL };
    assert_eq!(luau::run(&text, &mut blank_map(), inputs(), limits, &Progress::default()).1, Ok(()));
}

#[test]
fn endless_recursion_is_an_error() {
    for text in [
        "local function f() return 1 + f() end f()",
        "local t = setmetatable({}, { __index = function(t, key) return t[key + 1] end }) return t[1]",
        "local function f() return area:filter(f) end f()",
        "local function f() coroutine.wrap(f)() end f()",
    ] {
        let error = ending(text, Limits::of(blank_map().grid()));
        assert_eq!(error.cause_as(), Some(&ScriptError::StackOverflow), "{text}: {error}");
    }
    assert!(script(&"(".repeat(100_000)).check().is_err());
}

#[test]
fn slow_steps_run_out_of_time_and_a_run_can_be_cancelled() {
    let endless = Limits { steps: usize::MAX, ..SMALL };
    let error = ending("while true do end", Limits { time: Duration::ZERO, ..endless });
    assert_eq!(error.cause_as(), Some(&ScriptError::OutOfTime(0)));

    let progress = Progress::default();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(30));
            progress.cancel();
        });
        let (_, result) =
            luau::run(&script("while true do end"), &mut blank_map(), inputs(), endless, &progress);
        assert!(result.unwrap_err().is_cancelled());
    });
}
