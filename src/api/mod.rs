//! The public API: what a game needs to read the rules, to load, make and generate maps, and to play sieges on them.
//!
//! Everything here will keep working in later releases, so the API is small, and it exposes none of the crate's inner
//! types and none of another crate's. A bad argument gives an [`Error`] or `None`, and never a panic.

mod editing;
mod error;
mod map;
mod odds;
mod plan;
mod recipe;
mod route;
mod rules;
mod run;

pub use editing::NewObject;
pub use error::{Error, OpenError};
pub use map::{Hex, Map, Object, Value};
pub use odds::{Estimate, Odds};
pub use plan::{Plan, Step};
pub use recipe::Recipe;
pub use route::Route;
pub use rules::Rules;
pub use run::{Event, Roll, Run};
