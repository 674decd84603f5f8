//! What the user has entered in the dialog that searches the map.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FindForm {
    pub search: String,
    /// The position among the results of the one that Enter goes to.
    pub row: usize,
    /// The row that the list last scrolled to.
    pub revealed_row: Option<usize>,
    /// Whether Enter has been pressed, and waits for the results.
    pub is_entered: bool,
    /// Whether the dialog has been drawn once.
    pub has_opened: bool,
}
