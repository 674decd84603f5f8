//! The example maps, compiled in so that they are there wherever Doline runs from.

use std::sync::Arc;

use super::Document;
use crate::error::Result;
use crate::file::parse_map;
use crate::rules::Rules;
use crate::siege::Plan;
use crate::text::Syntax;

pub(crate) struct Example {
    map: &'static str,
    plan: &'static str,
}

pub(crate) const EXAMPLES: [Example; 1] = [Example {
    map: include_str!("../../maps/ironhold.map.ron"),
    plan: include_str!("../../maps/ironhold.siege.ron"),
}];

impl Example {
    pub fn document(&self, rules: &Arc<Rules>) -> Result<Document> {
        Ok(Document::new(parse_map(self.map, Syntax::Ron, rules)?, Plan::parse(self.plan)?))
    }
}
