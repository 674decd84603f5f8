//! The fields and items of a RON or JSON value, by their places in its text, and which of them are the same in two
//! versions of that text.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::scanner::{TokenKind, Tokens, block_comment_length};

/// One field of a record, or one item of a list.
pub(super) struct Part {
    /// Where the field's name or the item's value begins.
    pub start: usize,
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    /// The part with the comments above it, and those after it on its last line.
    pub with_comments: Range<usize>,
}

/// The range from the start of the text's first token to the end of its last.
pub(super) fn first_and_last_token(text: &str) -> Range<usize> {
    Tokens::new(text).map(|(_, token)| token).reduce(|all, token| all.start..token.end).unwrap_or(0..0)
}

/// The comments between two tokens.
fn comments_in_gap(text: &str, gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut offset = gap.start;
    std::iter::from_fn(move || {
        let start = offset + text[offset..gap.end].find('/')?;
        let rest = &text[start..gap.end];
        let is_block = rest.starts_with("/*");
        offset = start
            + if is_block {
                block_comment_length(rest.as_bytes())
            } else {
                rest.find('\n').unwrap_or(rest.len())
            };
        Some(start..offset)
    })
}

pub(super) fn comments_in(text: &str) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut end = 0;
    for (_, token) in Tokens::new(text) {
        comments.extend(comments_in_gap(text, end..token.start));
        end = token.end;
    }
    comments.extend(comments_in_gap(text, end..text.len()));
    comments
}

/// The parts between the brackets of `value`. A value without brackets has none.
pub(super) fn parts_of(text: &str, value: &Range<usize>) -> Vec<Part> {
    let mut tokens = Tokens { text: &text[..value.end], offset: value.start }
        .skip_while(|(kind, _)| *kind != TokenKind::Open);
    if tokens.next().is_none() {
        return Vec::new();
    }
    let mut parts = Vec::<Part>::new();
    let mut depth = 0_usize;
    let mut is_in_part = false;
    // The gap before the next part starts where the comma after the last part ends.
    let mut gap_start = value.start;
    for (kind, token) in tokens {
        if depth == 0 && !is_in_part {
            // The comments on the line on which a part ends are that part's.
            if let Some(last) = parts.last_mut() {
                let gap = &text[gap_start..token.start];
                last.with_comments.end = gap_start + gap.find('\n').unwrap_or(0);
            }
        }
        match (kind, parts.last_mut().filter(|_| is_in_part)) {
            (TokenKind::Close, last) if depth == 0 => {
                if let Some(last) = last {
                    let gap = &text[last.value.end..token.start];
                    last.with_comments.end = last.value.end + gap.find('\n').unwrap_or(gap.len());
                }
                break;
            }
            (TokenKind::Comma, _) if depth == 0 => {
                is_in_part = false;
                gap_start = token.end;
            }
            (TokenKind::Colon, Some(part)) if depth == 0 && part.key.is_none() => {
                part.key = Some(part.value.clone());
                part.value = token.end..token.end;
            }
            (_, Some(part)) if part.value.is_empty() => part.value = token,
            (_, Some(part)) => part.value.end = token.end,
            (_, None) => {
                let first = parts.last().map_or(value.start, |last| last.with_comments.end);
                parts.push(Part {
                    start: token.start,
                    key: None,
                    with_comments: first..token.end,
                    value: token,
                });
                is_in_part = true;
            }
        }
        match kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth -= 1,
            TokenKind::Comma | TokenKind::Colon | TokenKind::Word | TokenKind::Quoted => {}
        }
    }
    parts
}

/// A value without its spaces, brackets, quotes and capitals, which differ from one writer to another.
fn plain_text(text: &str, value: &Range<usize>) -> String {
    let mut plain = String::new();
    for (kind, token) in (Tokens { text: &text[..value.end], offset: value.start }) {
        if matches!(kind, TokenKind::Word | TokenKind::Quoted) {
            plain.extend([text[token].trim_matches('"'), " "]);
        }
    }
    plain.to_lowercase()
}

/// What identifies a list item across two versions of a text: the name of a step or a pass, and its fields in the order
/// of their names.
#[derive(PartialEq, Eq, Hash)]
struct Signature {
    name: String,
    fields: Vec<(String, String)>,
}

impl Signature {
    fn of(text: &str, item: &Part) -> Self {
        let first =
            Tokens { text, offset: item.value.start }.next().filter(|(kind, _)| *kind != TokenKind::Open);
        let field = |part: &Part| {
            (
                part.key.as_ref().map(|key| plain_text(text, key)).unwrap_or_default(),
                plain_text(text, &part.value),
            )
        };
        let mut fields: Vec<_> = parts_of(text, &item.value).iter().map(field).collect();
        fields.sort_by(|one, other| one.0.cmp(&other.0));
        Self { name: first.map(|(_, token)| plain_text(text, &token)).unwrap_or_default(), fields }
    }

    fn id(&self) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key == "id ").map(|(_, id)| id.as_str())
    }

    /// How many of this item's fields are unchanged in `new`, or `None` if `new` cannot be an edited version of this
    /// item.
    fn likeness(&self, new: &Self) -> Option<usize> {
        let shared = self.fields.iter().filter(|field| new.fields.contains(field)).count();
        let is_alike = !self.name.is_empty() || 2 * shared > self.fields.len();
        (self.name == new.name && self.id() == new.id() && is_alike).then_some(shared)
    }
}

/// Pairs each unmatched old part with the first unmatched new part that has the same key.
fn match_by_key<Key: Eq + std::hash::Hash>(
    matches: &mut [Option<usize>],
    is_taken: &mut [bool],
    [old_keys, new_keys]: [Vec<Option<Key>>; 2],
) {
    let mut waiting = FxHashMap::<Key, VecDeque<usize>>::default();
    for (index, key) in new_keys.into_iter().enumerate() {
        if let Some(key) = key.filter(|_| !is_taken[index]) {
            waiting.entry(key).or_default().push_back(index);
        }
    }
    for (matched, key) in matches.iter_mut().zip(old_keys) {
        if matched.is_none()
            && let Some(index) = key.and_then(|key| waiting.get_mut(&key)?.pop_front())
        {
            *matched = Some(index);
            is_taken[index] = true;
        }
    }
}

/// For each old part, the index of the new part that it has become. A field is matched by its name. An item is matched
/// by its `id`, or else to an identical item, or else to the most similar one. `matters` picks the items that are worth
/// that last search.
pub(super) fn match_parts(
    (old_text, old): (&str, &[Part]),
    (new_text, new): (&str, &[Part]),
    matters: impl Fn(&Part) -> bool,
) -> Vec<Option<usize>> {
    /// The search for the most similar item compares pairs of items, and gives up after this many pairs.
    const MAX_PAIRS: usize = 1_000_000;
    let mut matches = vec![None; old.len()];
    let mut is_taken = vec![false; new.len()];
    let sides = [(old_text, old), (new_text, new)];
    if old.iter().any(|part| part.key.is_some()) {
        let keys = sides.map(|(text, parts)| {
            parts.iter().map(|part| Some(plain_text(text, part.key.as_ref()?))).collect()
        });
        match_by_key(&mut matches, &mut is_taken, keys);
        return matches;
    }
    // The rows of a plane, and similar items, are matched by their positions in the list.
    if old.len() == new.len() && old.iter().all(|item| old_text[item.value.clone()].starts_with('"')) {
        return (0..new.len()).map(Some).collect();
    }
    let signatures =
        sides.map(|(text, items)| items.iter().map(|item| Signature::of(text, item)).collect::<Vec<_>>());
    match_by_key(
        &mut matches,
        &mut is_taken,
        signatures.each_ref().map(|all| all.iter().map(Signature::id).collect()),
    );
    match_by_key(
        &mut matches,
        &mut is_taken,
        signatures.each_ref().map(|all| all.iter().map(Some).collect()),
    );

    let mut old_left: Vec<_> = (0..old.len()).filter(|index| matches[*index].is_none()).collect();
    let new_left: Vec<_> = (0..new.len()).filter(|index| !is_taken[*index]).collect();
    if old_left.len() * new_left.len() > MAX_PAIRS {
        old_left.retain(|index| matters(&old[*index]));
        old_left.truncate(MAX_PAIRS / new_left.len());
    }
    let mut pairs = Vec::new();
    for &old_index in &old_left {
        for &new_index in &new_left {
            if let Some(likeness) = signatures[0][old_index].likeness(&signatures[1][new_index]) {
                pairs.push((
                    std::cmp::Reverse(likeness),
                    old_index.abs_diff(new_index),
                    old_index,
                    new_index,
                ));
            }
        }
    }
    pairs.sort_unstable();
    for (.., old_index, new_index) in pairs {
        if matches[old_index].is_none() && !is_taken[new_index] {
            matches[old_index] = Some(new_index);
            is_taken[new_index] = true;
        }
    }
    matches
}
