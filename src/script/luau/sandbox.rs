//! Sets up a virtual machine in which a stranger's script can run, and runs the script in it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, LuaString, MultiValue, StdLib, Table, Value, VmState};

use super::api;
use super::failure::{Failure, LIBRARY_CHUNK, SCRIPT_CHUNK, current_line};
use super::host::Host;
use super::rewriting::rewrite;
use crate::script::limits::MAX_PRINTED_LINES;
use crate::script::{Script, ScriptError};

type UnaryFunction = fn(f64) -> f64;

/// The functions of `math` whose last bits differ between C libraries, with versions that are the same everywhere.
const PORTABLE_MATH: [(&str, UnaryFunction); 11] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("exp", libm::exp),
    ("log10", libm::log10),
];

/// A compiler that neither inlines nor evaluates Luau's own version of a function that we replace.
fn compiler() -> Compiler {
    let math = PORTABLE_MATH.iter().map(|(name, _)| *name).chain(["atan2", "pow", "log", "lerp"]);
    Compiler::new()
        .set_optimization_level(1)
        .set_disabled_builtins(math.map(|name| format!("math.{name}")))
        .set_mutable_globals(["pcall", "xpcall", "setmetatable", "tostring", "pairs", "next"])
}

pub(super) fn compile(source: &str) -> Result<Vec<u8>, Failure> {
    // A syntax error is looked for in the user's own text, so that its message quotes nothing that was added.
    compiler().compile(source)?;
    Ok(compiler().compile(rewrite(source)?)?)
}

static LIBRARY: LazyLock<Option<Vec<u8>>> =
    LazyLock::new(|| compiler().compile(include_str!("library.lua")).ok());

fn load(lua: &Lua, name: &str, bytecode: &[u8]) -> mlua::Result<Function> {
    lua.load(bytecode).set_name(name).set_mode(ChunkMode::Binary).into_function()
}

fn replace_math(lua: &Lua) -> mlua::Result<()> {
    let math: Table = lua.globals().get("math")?;
    for (name, function) in PORTABLE_MATH {
        math.set(name, lua.create_function(move |_, number: f64| Ok(function(number)))?)?;
    }
    math.set("atan2", lua.create_function(|_, (y, x): (f64, f64)| Ok(libm::atan2(y, x)))?)?;
    math.set("pow", lua.create_function(|_, (base, power): (f64, f64)| Ok(libm::pow(base, power)))?)?;
    let log = |_: &Lua, (number, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(number),
            Some(2.0) => libm::log2(number),
            Some(10.0) => libm::log10(number),
            Some(base) => libm::log(number) / libm::log(base),
        })
    };
    math.set("log", lua.create_function(log)?)
}

/// Runs `library.lua`, and returns the table through which it and the host share functions.
fn install_library(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let shared = lua.create_table()?;
    host.define(lua, &shared, "spend", |_, host, steps: f64| host.budget.spend(steps as usize))?;
    // This function gives `pcall` its message as a text, where mlua would give an object with a traceback.
    host.define(lua, &shared, "caught", |lua, host, error: Value| {
        let failure = Failure::of_value(&error);
        if failure.is_out_of_memory() {
            return Err(host.budget.out_of_memory());
        }
        if error.is_error() {
            lua.create_string(failure.cause.to_string()).map(Value::String)
        } else {
            Ok(error)
        }
    })?;
    host.define(lua, &shared, "print", |lua, host, line: LuaString| {
        if host.output.borrow().printed.len() == MAX_PRINTED_LINES {
            let (holder, items) = ("a script's output", "lines");
            return Err(host.budget.end(ScriptError::TooMany { holder, max: MAX_PRINTED_LINES, items }));
        }
        host.budget.keep(lua, line.as_bytes().len())?;
        host.output.borrow_mut().printed.push(line.to_string_lossy());
        Ok(())
    })?;
    load(lua, LIBRARY_CHUNK, LIBRARY.as_deref().unwrap_or_default())?.call::<()>(&shared)?;
    Ok(shared)
}

fn try_execute(script: &Script, host: &Rc<Host>) -> Result<(), Failure> {
    let console = host.inputs.console.as_ref();
    let expression = console.and_then(|_| compile(&format!("return {}", script.text)).ok());
    let bytecode = expression.map_or_else(|| compile(&script.text), Ok)?;
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    let protected_call: Function = lua.globals().get("xpcall")?;
    replace_math(&lua)?;
    api::install(&lua, host, &install_library(&lua, host)?)?;
    let print: Function = lua.globals().get("print")?;
    lua.sandbox(true)?;
    if let Some(variables) = console {
        api::restore_variables(&lua, host, variables)?;
    }
    let main = load(&lua, SCRIPT_CHUNK, &bytecode)?;

    // The handler runs before the stack unwinds, which is the only time at which the line is known.
    let line = Rc::new(Cell::new(None));
    let noted_line = Rc::clone(&line);
    let handler = lua.create_function(move |lua, error: Value| {
        noted_line.set(current_line(lua));
        Ok(error)
    })?;
    let budget = Rc::clone(&host.budget);
    lua.set_memory_limit(budget.limits.bytes)?;
    lua.set_interrupt(move |_| budget.spend(1).map(|()| VmState::Continue));
    let (is_ok, results) = protected_call.call::<(bool, MultiValue)>((main, handler))?;
    if !is_ok {
        let failure = Failure::of_value(results.front().unwrap_or(&Value::Nil));
        return Err(Failure { line: failure.line.or(line.get()), ..failure });
    }
    if console.is_some() {
        if !results.is_empty() {
            print.call::<()>(results)?;
        }
        host.output.borrow_mut().variables = api::save_variables(&lua);
    }
    Ok(())
}

pub(super) fn execute(script: &Script, host: &Rc<Host>) -> Result<(), Failure> {
    let failure = try_execute(script, host).err();
    if failure.as_ref().is_some_and(Failure::is_out_of_memory) {
        host.budget.out_of_memory();
    }
    match host.budget.ending() {
        Some(cause) => Err(Failure { line: failure.and_then(|failure| failure.line), cause: cause.clone() }),
        None => failure.map_or(Ok(()), Err),
    }
}
