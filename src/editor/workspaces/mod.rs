//! The state of the three workspaces. Each tab has its own of each, and keeps them while another is in view.

pub(crate) mod generate;
pub(crate) mod paint;
pub(crate) mod siege;

use serde::{Deserialize, Serialize};

/// Key bindings and tab states store the names of these variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Workspace {
    #[default]
    Paint,
    Generate,
    Siege,
}

impl Workspace {
    pub const ALL: [Self; 3] = [Self::Paint, Self::Generate, Self::Siege];
}
