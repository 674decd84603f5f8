//! A field that searches the numbers of the ruleset.

use std::sync::Arc;

use egui::{Response, TextEdit, Ui};

use crate::rules::{RuleNumber, Rules};

#[derive(Default)]
pub(super) struct NumberSearch {
    words: String,
    /// The numbers are listed once for each ruleset, with those of the siege first.
    numbers: Option<(Arc<Rules>, Vec<RuleNumber>)>,
}

impl NumberSearch {
    pub fn field(&mut self, ui: &mut Ui) -> Response {
        let field = TextEdit::singleline(&mut self.words)
            .hint_text("Search all numbers")
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Search the numbers").on_hover_text("Search every number of the ruleset by its name. For example, “hills hit” finds the chance of a hit under hills")
    }

    pub fn is_empty(&self) -> bool {
        self.words.trim().is_empty()
    }

    /// Lists the numbers whose keys have all the words. With no words, it lists those about collapse and those that
    /// `is_kept`.
    pub fn found(&mut self, rules: &Arc<Rules>, is_kept: impl Fn(&RuleNumber) -> bool) -> Vec<&RuleNumber> {
        self.numbers.take_if(|(old, _)| !Arc::ptr_eq(old, rules));
        let (_, numbers) = self.numbers.get_or_insert_with(|| {
            let mut numbers = rules.numbers();
            let rank = |key: &str| {
                ["siege.cascade", "siege", "weapons", "techs", ""]
                    .iter()
                    .position(|start| key.starts_with(start))
            };
            numbers.sort_by_key(|number| rank(&number.key));
            (Arc::clone(rules), numbers)
        });
        let words = self.words.to_lowercase();
        let words: Vec<_> = words.split_whitespace().collect();
        let is_found = |number: &&RuleNumber| {
            if words.is_empty() {
                number.is_about_collapse() || is_kept(number)
            } else {
                words.iter().all(|word| number.key.contains(word))
            }
        };
        numbers.iter().filter(is_found).collect()
    }
}
