//! Turns whatever Luau raises into a cause and a line of the script.

use mlua::{Lua, Value};

use crate::script::ScriptError;

/// The names under which Luau knows the user's script and `library.lua`. It puts them at the start of its messages.
pub(super) const SCRIPT_CHUNK: &str = "=script";
pub(super) const LIBRARY_CHUNK: &str = "=library";

const OUT_OF_MEMORY: &str = "not enough memory";
const MAX_MESSAGE_BYTES: usize = 4000;

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub line: Option<usize>,
    pub cause: ScriptError,
}

impl From<ScriptError> for mlua::Error {
    fn from(cause: ScriptError) -> Self {
        Self::external(cause)
    }
}

/// Splits `chunk:12: words` into the line and the words.
fn split_position<'a>(message: &'a str, chunk: &str) -> Option<(usize, &'a str)> {
    let rest = message.strip_prefix(chunk.trim_start_matches('='))?;
    let (line, words) = rest.trim_start_matches(':').split_once(": ")?;
    Some((line.parse().ok()?, words))
}

impl Failure {
    fn of_message(message: &str) -> Self {
        let message = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)];
        let mut words = message.split("\nstack traceback:").next().unwrap_or_default();
        let mut line = None;
        // An error that was raised again has several positions, of which the last is where it began.
        loop {
            if let Some((number, rest)) = split_position(words, SCRIPT_CHUNK) {
                (line, words) = (Some(number), rest);
            } else if let Some((_, rest)) = split_position(words, LIBRARY_CHUNK) {
                words = rest;
            } else {
                break;
            }
        }
        // Luau gives the last of these when the stack has no room left for the handler of an overflow.
        if ["stack overflow", "C stack overflow", "error in error handling"].contains(&words) {
            return Self { line, cause: ScriptError::StackOverflow };
        }
        Self { line, cause: ScriptError::Luau(words.to_owned()) }
    }

    /// The failure for a value that was raised as an error.
    pub fn of_value(value: &Value) -> Self {
        if let Value::Error(error) = value {
            return Self::from(mlua::Error::clone(error));
        }
        match value.as_string() {
            Some(message) => Self::of_message(&message.to_string_lossy()),
            None => Self::of_message(&format!("the script raised an error that is a {}", value.type_name())),
        }
    }

    pub fn is_out_of_memory(&self) -> bool {
        matches!(&self.cause, ScriptError::Luau(words) if words == OUT_OF_MEMORY)
    }
}

impl From<mlua::Error> for Failure {
    fn from(error: mlua::Error) -> Self {
        use mlua::Error::{BadArgument, CallbackError, MemoryError, RuntimeError, SyntaxError};
        if let CallbackError { cause, .. } | BadArgument { cause, .. } = &error {
            return Self::from(mlua::Error::clone(cause));
        }
        if let Some(cause) = error.downcast_ref::<ScriptError>() {
            return Self { line: None, cause: cause.clone() };
        }
        if let SyntaxError { message, .. } = &error {
            // The compiler gives a line, but no name.
            return Self::of_message(&format!("script:{message}"));
        }
        if let RuntimeError(message) = &error {
            return Self::of_message(message);
        }
        if matches!(error, MemoryError(_)) {
            return Self::of_message(OUT_OF_MEMORY);
        }
        Self::of_message(&error.to_string())
    }
}

/// The line that the innermost running function of the user's script is on.
pub(super) fn current_line(lua: &Lua) -> Option<usize> {
    let line_in_script = |frame: &mlua::debug::Debug<'_>| {
        frame.current_line().filter(|_| frame.source().source.as_deref() == Some(SCRIPT_CHUNK))
    };
    (0..).map_while(|level| lua.inspect_stack(level, line_in_script)).flatten().next()
}
