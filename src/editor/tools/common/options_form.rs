//! How a tool describes its options to the window, without drawing anything itself.

use std::ops::RangeInclusive;

/// The window implements this. Each call shows one control, and changes the value if the user does.
pub(crate) trait OptionsForm {
    fn checkbox(&mut self, label: &str, help: &str, value: &mut bool);

    fn number(&mut self, label: &str, help: &str, value: &mut u32, range: RangeInclusive<u32>);

    /// Shows a share from 0 to 1 as whole percents.
    fn percentage(&mut self, label: &str, help: &str, share: &mut f32, range: RangeInclusive<u32>);

    /// Shows a drop-down list. Returns the index of the entry that the user has just clicked.
    fn list(&mut self, label: &str, help: &str, current: Option<usize>, entries: &[&str]) -> Option<usize>;
}

impl dyn OptionsForm + '_ {
    /// Shows a drop-down list of values with their names. Returns the value that the user has just clicked.
    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        label: &str,
        help: &str,
        current: &T,
        choices: &[(T, impl AsRef<str>)],
    ) -> Option<T> {
        let names: Vec<&str> = choices.iter().map(|(_, name)| name.as_ref()).collect();
        let current = choices.iter().position(|(value, _)| value == current);
        let clicked = self.list(label, help, current, &names)?;
        choices.get(clicked).map(|(value, _)| value.clone())
    }
}
