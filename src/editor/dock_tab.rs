//! The tabs of the dock, which is the panel under the map.

use serde::{Deserialize, Serialize};

/// The preferences store the names of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum DockTab {
    /// The controls of the Generate or the Siege workspace.
    Workspace,
    Problems,
    Objects,
    Stamps,
    Section,
    Fairness,
    History,
    Changes,
    /// Older releases could not read this name, so the preferences store it as `shows_console`.
    #[serde(skip)]
    Console,
}
