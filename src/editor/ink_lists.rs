//! The user's favourite inks and the ones last chosen, as the preferences keep them.
//!
//! The lists hold the names that `Ink::stored_name` gives, so an ink of a mod that is not in use stays in them.

use serde::{Deserialize, Serialize};

pub(crate) const MAX_FAVOURITES: usize = 200;
/// The list serves every layer, so it is longer than the row that shows those of one layer.
const MAX_RECENT: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct InkLists {
    /// These are in the order in which they were added.
    pub favourites: Vec<String>,
    /// The newest is first.
    pub recent: Vec<String>,
}

impl InkLists {
    pub fn add_recent(&mut self, name: String) {
        self.recent.retain(|other| *other != name);
        self.recent.insert(0, name);
        self.recent.truncate(MAX_RECENT);
    }

    /// Adds a favourite, or removes it if it is one. Returns false if there is no room for it.
    pub fn toggle_favourite(&mut self, name: String) -> bool {
        if self.favourites.contains(&name) {
            self.favourites.retain(|other| *other != name);
        } else if self.favourites.len() < MAX_FAVOURITES {
            self.favourites.push(name);
        } else {
            return false;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_keep_within_their_limits_and_hold_no_ink_twice() {
        let mut lists = InkLists::default();
        for number in (0..=MAX_FAVOURITES).chain([190]) {
            lists.add_recent(number.to_string());
            assert_eq!(lists.toggle_favourite(number.to_string()), number != MAX_FAVOURITES);
        }
        assert_eq!(
            (lists.recent.len(), &lists.recent[..2]),
            (MAX_RECENT, &["190", "200"].map(String::from)[..])
        );
        assert!(!lists.recent[1..].contains(&"190".into()) && !lists.favourites.contains(&"190".into()));
        assert_eq!(lists.favourites.len(), MAX_FAVOURITES - 1);
    }
}
