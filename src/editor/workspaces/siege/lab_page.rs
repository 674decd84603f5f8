//! The pages of the siege lab.

use crate::editor::panel::Panel;

/// Key bindings store the names of these variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum LabPage {
    #[default]
    Plan,
    Aftermath,
    Odds,
    Compare,
    Risk,
    WaysIn,
    Tests,
    Playtest,
    Sweep,
    Attack,
}

impl LabPage {
    pub const ALL: [Self; 10] = [
        Self::Plan,
        Self::Aftermath,
        Self::Odds,
        Self::Compare,
        Self::Risk,
        Self::WaysIn,
        Self::Tests,
        Self::Playtest,
        Self::Sweep,
        Self::Attack,
    ];

    pub fn panel(self) -> Panel {
        match self {
            Self::Plan => Panel::Plan,
            Self::Aftermath => Panel::Aftermath,
            Self::Odds => Panel::Odds,
            Self::Compare => Panel::Compare,
            Self::Risk => Panel::Risk,
            Self::WaysIn => Panel::WaysIn,
            Self::Tests => Panel::Tests,
            Self::Playtest => Panel::Playtest,
            Self::Sweep => Panel::Sweep,
            Self::Attack => Panel::Attack,
        }
    }

    pub fn of_panel(panel: Panel) -> Option<Self> {
        Self::ALL.into_iter().find(|page| page.panel() == panel)
    }
}
