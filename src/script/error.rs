//! Why a script is refused, or why it ended early.

use super::limits::{MAX_SCRIPT_BYTES, MAX_VALUES, MIB};
use crate::colour::InvalidColour;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::PlaneValueError;
use crate::text::{UnknownName, thousands};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ScriptError {
    #[cfg(not(feature = "scripts"))]
    #[error("this Doline was built without the feature `scripts`, so it cannot run a script")]
    NotBuilt,
    #[error("a script may have at most {} MiB", MAX_SCRIPT_BYTES / MIB)]
    TooLong,
    #[error("this line has an invisible NUL character; delete it, or write it as \\0 inside a text")]
    NulCharacter,
    #[error("a script may declare at most {MAX_VALUES} values")]
    TooManyValues,
    #[error(
        "a value is declared as `@value NAME DEFAULT LOW..HIGH Help`, with no range for true, false or a \"text\""
    )]
    BadDeclaration,
    #[error("the value `{0}` is declared twice")]
    DeclaredTwice(String),
    #[error("the value `{name}` is {given}, but must be {expected}")]
    BadValue { name: String, given: String, expected: String },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Colour(#[from] InvalidColour),
    #[error(transparent)]
    PlaneValue(PlaneValueError),
    #[error("write `a = a ^ b` in place of `a ^= b`")]
    PowerAssignment,
    /// Luau's own words, or those that the script gave to `error`.
    #[error("{0}")]
    Luau(String),
    #[error("the script calls itself too deeply (stack overflow)")]
    StackOverflow,
    #[error("the script has used up its {} steps; it may be in an endless loop", thousands(*.0))]
    OutOfSteps(usize),
    #[error("the script has used up its {} MiB of memory", .0 / MIB)]
    OutOfMemory(usize),
    #[error("the script has used up its {0} seconds; it may be in an endless loop")]
    OutOfTime(u64),
    #[error("{holder} may have at most {} {items}", thousands(*max))]
    TooMany { holder: &'static str, max: usize, items: &'static str },
    #[error("{what} must be {expected}, but is {given}")]
    BadArgument { what: &'static str, expected: String, given: String },
    #[error(transparent)]
    InvalidValue(crate::value::InvalidValue),
    #[error("the field `{field}` cannot hold that value: {cause}")]
    WrongFieldValue { field: Id, cause: crate::rules::ValueError },
    #[error("call the map's functions with a colon, as in `map:get(…)`")]
    MissingColon,
    #[error("hex ({column}, {row}) is off the map, which runs from (0, 0) to {last}")]
    OffMap { column: i64, row: i64, last: Coord },
    #[error("a validator cannot change the map")]
    ReadOnly,
    #[error(
        "a pass can change only its own layer and that layer's objects and regions; on the surface it can \
         also change existing players"
    )]
    NotOwnLayer,
    #[error("this pass cannot read the layer {0:?}; name the layer in the pass's `reads`")]
    UnreadableLayer(Id),
    #[error("the plane `{0}` holds one id, so it takes no list, `+` or `-`")]
    NotASet(&'static str),
    #[error("`{0}` follows from the planes of a hex, and cannot be set")]
    DerivedPlane(&'static str),
    #[error("the map has no such object; it may have been changed or removed")]
    NoSuchObject,
    #[error("another object has the id {0:?}")]
    IdTaken(Id),
    #[error("{0:?} is the lowest layer, so no connection can lead down from it")]
    NothingBelow(Id),
    #[error("the stamp {name:?} cannot be read: {cause}")]
    BadStamp { name: Id, cause: String },
}
