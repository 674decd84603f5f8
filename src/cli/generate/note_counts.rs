//! Counts the generator's notes over many worlds. Notes that differ only in their numbers count as one, which then
//! gives the range of each number.

use std::collections::BTreeMap;

use crate::generate::Note;

/// What stands for a number in the pattern of a note.
const PLACEHOLDER: char = '\0';

struct NoteCount {
    world_count: usize,
    /// The lowest and the highest value of each number of the pattern.
    ranges: Vec<(u64, u64)>,
}

/// The counts by pattern, which is a note without its numbers.
#[derive(Default)]
pub(super) struct NoteCounts(BTreeMap<Note, NoteCount>);

/// Replaces the digits at the start of each word by the placeholder, and adds their values to `ranges`. The digits in
/// an id such as `l2` stay.
fn without_numbers(text: &str, ranges: &mut Vec<(u64, u64)>) -> String {
    let mut words = Vec::new();
    for word in text.split(' ') {
        let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = word[..word.len() - rest.len()].parse() {
            ranges.push((number, number));
            words.push(format!("{PLACEHOLDER}{rest}"));
        } else {
            words.push(word.to_owned());
        }
    }
    words.join(" ")
}

impl NoteCounts {
    pub fn add(&mut self, mut note: Note) {
        let mut ranges = Vec::new();
        note.result = without_numbers(&note.result, &mut ranges);
        note.cause = without_numbers(&note.cause, &mut ranges);
        let count =
            self.0.entry(note).or_insert_with(|| NoteCount { world_count: 0, ranges: ranges.clone() });
        count.world_count += 1;
        for (range, (low, high)) in count.ranges.iter_mut().zip(ranges) {
            *range = (range.0.min(low), range.1.max(high));
        }
    }

    /// The text of each note, with the number of worlds that had it.
    pub fn texts(&self) -> impl Iterator<Item = (String, usize)> {
        self.0.iter().map(|(pattern, count)| {
            let mut text = pattern.to_string();
            for (low, high) in &count.ranges {
                let numbers = if low == high { low.to_string() } else { format!("{low} to {high}") };
                text = text.replacen(PLACEHOLDER, &numbers, 1);
            }
            (text, count.world_count)
        })
    }
}
