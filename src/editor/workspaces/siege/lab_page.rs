//! The pages of the siege lab.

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
}

impl LabPage {
    pub const ALL: [Self; 7] =
        [Self::Plan, Self::Aftermath, Self::Odds, Self::Compare, Self::Risk, Self::WaysIn, Self::Tests];
}
