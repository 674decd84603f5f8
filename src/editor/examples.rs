//! The examples that the welcome screen offers. Their maps and plans are built into the program.

use std::sync::Arc;

use crate::error::Result;
use crate::exchange::examples::{files, text};
use crate::file::parse_map;
use crate::map::Map;
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile};
use crate::text::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    pub name: &'static str,
    /// The id of the layer, in the example's own file, that shows the example best.
    pub layer: &'static str,
    pub summary: &'static str,
}

pub(crate) const EXAMPLES: [Example; 6] = [
    Example { name: "Ironhold", layer: "l1", summary: "A sound hold with one flaw" },
    Example { name: "Deepdelve", layer: "l1", summary: "One hall bears a whole quarter" },
    Example { name: "Border Dispute", layer: "l1", summary: "Two realms over one cavern" },
    Example { name: "Four Crowns", layer: "surface", summary: "A fair map for four players" },
    Example { name: "Full Stack", layer: "l3", summary: "From the Ether to the Underworld" },
    Example::TUTORIAL,
];

impl Example {
    pub const TUTORIAL: Self =
        Self { name: "First Cave", layer: "surface", summary: "A small cave to learn on" };

    /// The text that the names of the example's files begin with.
    fn stem(self) -> String {
        self.name.to_lowercase().replace(' ', "-")
    }

    pub fn map(self, rules: &Arc<Rules>) -> Result<Map> {
        parse_map(text(format!("{}.map.ron", self.stem())), Syntax::Ron, rules)
    }

    /// The example's plans, each with the name of its file. The example opens on the first.
    pub fn plans(self) -> Vec<(String, Plan)> {
        let mut names: Vec<_> = files().into_iter().filter_map(|(path, _)| path.to_str()).collect();
        names.retain(|name| name.starts_with(&self.stem()) && name.ends_with(PlanFile::EXTENSION));
        names.sort_by_key(|name| (name.len(), *name));
        names.into_iter().filter_map(|name| Some((name.into(), Plan::parse(text(name)).ok()?))).collect()
    }
}
