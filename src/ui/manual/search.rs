//! Finds the sections of the manual that have all of some words.

use super::markdown::Block;
use super::pages::{Page, Place, pages};

pub(super) const MAX_MATCHES: usize = 40;
/// An excerpt has about this many words before the first word that was searched for, and this many in all.
const WORDS_BEFORE: usize = 5;
const EXCERPT_WORDS: usize = 22;

pub(super) struct Match {
    pub place: Place,
    /// The heading of the section.
    pub heading: String,
    pub excerpt: String,
    /// Matches in a heading come first, and those that have the words as one phrase come next.
    rank: u8,
}

/// The words of a search. Only ASCII letters are made lower case, which leaves every byte of a text in its place.
pub(super) fn words_of(search: &str) -> Vec<String> {
    search.split_whitespace().map(str::to_ascii_lowercase).collect()
}

/// Gives the best block of each section that has one with all the words, with the best sections first.
pub(super) fn find(words: &[String]) -> Vec<Match> {
    let mut matches = Vec::new();
    if !words.is_empty() {
        for page in pages() {
            find_in_page(page, words, &mut matches);
        }
    }
    // Of several headings that match, the shortest has the least besides the words.
    matches.sort_by_key(|found| (found.rank, if found.rank == 0 { found.heading.len() } else { 0 }));
    matches.truncate(MAX_MATCHES);
    matches
}

fn find_in_page(page: &'static Page, words: &[String], matches: &mut Vec<Match>) {
    let phrase = words.join(" ");
    let mut heading = String::new();
    let mut best: Option<Match> = None;
    for (index, block) in page.blocks().iter().enumerate() {
        let text = block.plain();
        let is_heading = block.heading_level().is_some();
        if is_heading {
            matches.extend(best.take());
            heading.clone_from(&text);
        }
        let lower = text.to_ascii_lowercase();
        if !words.iter().all(|word| lower.contains(word)) {
            continue;
        }
        let rank = if is_heading { 0 } else { 1 + u8::from(!lower.contains(&phrase)) };
        if best.as_ref().is_none_or(|best| rank < best.rank) {
            let next = page.blocks().get(index + 1).filter(|_| is_heading);
            let excerpt = excerpt(&next.map_or(text, Block::plain), &words[0]);
            best =
                Some(Match { place: Place { page, block: index }, heading: heading.clone(), excerpt, rank });
        }
    }
    matches.extend(best);
}

fn excerpt(text: &str, wanted: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let found = words.iter().position(|word| word.to_ascii_lowercase().contains(wanted)).unwrap_or_default();
    let start = found.saturating_sub(WORDS_BEFORE);
    let end = words.len().min(start + EXCERPT_WORDS);
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), words[start..end].join(" "), dots(end < words.len()))
}
