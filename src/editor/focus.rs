//! Where the user can be: a map, a workspace, a panel, a page, a chosen thing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::map::Object;

/// What the inspector offers to edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Chosen {
    Object(Arc<Object>),
    Region(Id),
}

/// Tells tabs apart, however they come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TabId(pub(super) u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Workspace {
    #[default]
    Paint,
    Generate,
    Siege,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DockTab {
    /// The controls of Generate or Siege.
    Workspace,
    Problems,
    Objects,
    Stamps,
    Section,
    Fairness,
    History,
    Changes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LabPage {
    #[default]
    Plan,
    Aftermath,
    Odds,
    Compare,
    Risk,
    WaysIn,
    Tests,
}

/// What scrolling over a map does. With Ctrl it always zooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scrolling {
    /// A wheel zooms and a trackpad pans, where the system tells them apart.
    #[default]
    ByDevice,
    Zooms,
    Pans,
}

impl Workspace {
    pub const ALL: [Self; 3] = [Self::Paint, Self::Generate, Self::Siege];
}

impl LabPage {
    pub const ALL: [Self; 7] =
        [Self::Plan, Self::Aftermath, Self::Odds, Self::Compare, Self::Risk, Self::WaysIn, Self::Tests];
}

impl Scrolling {
    pub const ALL: [Self; 3] = [Self::ByDevice, Self::Zooms, Self::Pans];
}
