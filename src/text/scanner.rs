//! A forgiving tokenizer for RON and JSON, which accepts any text.
//!
//! serde forgets where a value stood, so this finds it again. The tokenizer is also used to measure a text, and to
//! blank out parts of it, before serde sees it.

use std::borrow::Cow;
use std::ops::Range;

/// One step on the way from a document's root to a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key<'a> {
    Field(&'a str),
    Item(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Open,
    Close,
    Comma,
    Colon,
    Word,
    Quoted,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    fn next_is(&self, kind: TokenKind) -> bool {
        self.clone().next().is_some_and(|(next, _)| next == kind)
    }
}

/// The length of the quoted text that `rest` starts with.
fn quoted_length(rest: &str, quote: u8) -> usize {
    let mut length = 1;
    while let Some(found) = memchr::memchr(quote, &rest.as_bytes()[length..]) {
        length += found + 1;
        let escapes = rest[..length - 1].bytes().rev().take_while(|byte| *byte == b'\\').count();
        if escapes % 2 == 0 {
            return length;
        }
    }
    rest.len()
}

/// The length of the raw string (`r#"…"#`) that `rest` starts with, if it does.
fn raw_length(rest: &str) -> Option<usize> {
    let after = rest.strip_prefix('r')?;
    let body = after.trim_start_matches('#').strip_prefix('"')?;
    let end = format!("\"{}", &after[..after.len() - body.len() - 1]);
    Some(body.find(&end).map_or(rest.len(), |found| rest.len() - body.len() + found + end.len()))
}

pub(super) fn block_comment_length(rest: &[u8]) -> usize {
    let (mut depth, mut length) = (1, 2);
    while depth > 0 && length < rest.len() {
        let (change, step) = match rest[length..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        length += step;
    }
    length
}

impl Iterator for Tokens<'_> {
    type Item = (TokenKind, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text[self.offset..].trim_start();
            let start = self.text.len() - rest.len();
            let (kind, length) = match rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
                [b'/', b'*', ..] => (None, block_comment_length(rest.as_bytes())),
                [b'#', b'!', ..] => (None, rest.find(']').map_or(rest.len(), |end| end + 1)),
                [b'(' | b'[' | b'{', ..] => (Some(TokenKind::Open), 1),
                [b')' | b']' | b'}', ..] => (Some(TokenKind::Close), 1),
                [b',', ..] => (Some(TokenKind::Comma), 1),
                [b':', ..] => (Some(TokenKind::Colon), 1),
                [quote @ (b'"' | b'\''), ..] => (Some(TokenKind::Quoted), quoted_length(rest, *quote)),
                _ => raw_length(rest).map(|length| (Some(TokenKind::Quoted), length)).unwrap_or_else(|| {
                    let ends = |letter: char| {
                        letter.is_whitespace()
                            || matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/')
                    };
                    (Some(TokenKind::Word), rest.find(ends).unwrap_or(rest.len()).max(1))
                }),
            };
            self.offset = start + length;
            if let Some(kind) = kind {
                return Some((kind, start..self.offset));
            }
        }
    }
}

pub(super) struct Located {
    pub offset: usize,
    /// Whether the whole path was found. If not, `offset` is that of the last value that was found on the way.
    pub exact: bool,
}

pub(super) fn locate(text: &str, path: &[Key<'_>]) -> Located {
    let mut tokens = Tokens::new(text);
    let start = |tokens: &Tokens<'_>| tokens.clone().next().map_or(text.len(), |(_, range)| range.start);
    for key in path {
        let offset = start(&tokens);
        if enter(&mut tokens, *key).is_none() {
            return Located { offset, exact: false };
        }
    }
    Located { offset: start(&tokens), exact: true }
}

/// Moves from the start of a value to the start of its part `key`.
fn enter(tokens: &mut Tokens<'_>, key: Key<'_>) -> Option<()> {
    if tokens.next_is(TokenKind::Word) {
        tokens.next();
    }
    tokens.next().filter(|(kind, _)| *kind == TokenKind::Open)?;
    let (mut depth, mut item) = (0_usize, 0);
    loop {
        if matches!(key, Key::Item(wanted) if wanted == item) {
            return Some(());
        }
        let (kind, range) = tokens.next()?;
        match kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.checked_sub(1)?,
            TokenKind::Comma if depth == 0 => item += 1,
            TokenKind::Word | TokenKind::Quoted => {
                if let Key::Field(name) = key
                    && depth == 0
                    && tokens.text[range].trim_matches('"').eq_ignore_ascii_case(name)
                    && tokens.next_is(TokenKind::Colon)
                {
                    tokens.next();
                    return Some(());
                }
            }
            TokenKind::Comma | TokenKind::Colon => {}
        }
    }
}

pub(super) fn word_at<'a>(text: &'a str, path: &[Key<'_>]) -> Option<&'a str> {
    let Located { offset, exact } = locate(text, path);
    let (kind, range) = Tokens { text, offset }.next()?;
    (exact && kind == TokenKind::Word).then(|| &text[range])
}

/// The range of the word, string or list that `path` leads to.
pub(super) fn range_at(text: &str, path: &[Key<'_>]) -> Option<Range<usize>> {
    let Located { offset, exact } = locate(text, path);
    if !exact {
        return None;
    }
    let mut depth = 0_usize;
    for (kind, token) in (Tokens { text, offset }) {
        match kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.checked_sub(1)?,
            TokenKind::Comma | TokenKind::Colon | TokenKind::Word | TokenKind::Quoted => {}
        }
        if depth == 0 {
            return Some(offset..token.end);
        }
    }
    None
}

pub(super) fn is_cut_short(text: &str) -> bool {
    let nesting = |(kind, _)| i64::from(kind == TokenKind::Open) - i64::from(kind == TokenKind::Close);
    Tokens::new(text).map(nesting).sum::<i64>() > 0
}

/// The limit on nested brackets. Parsers take a level of their stack for each level of nesting.
pub(crate) const MAX_NESTING: usize = 64;

/// How many items the lists with certain names may have.
pub(crate) struct Limit {
    pub lists: &'static [&'static str],
    /// Whether all such lists count together, or each on its own.
    pub is_shared: bool,
    pub max: usize,
    /// What has the items, such as "a map".
    pub holder: &'static str,
    /// What the items are, such as "layers".
    pub items: &'static str,
}

impl Limit {
    pub fn error(&self) -> LimitExceeded {
        LimitExceeded { holder: self.holder, max: self.max, items: self.items }
    }
}

/// A list that is longer than its [`Limit`] allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{holder} has at most {} {items}", super::wording::thousands(*.max))]
pub(crate) struct LimitExceeded {
    holder: &'static str,
    max: usize,
    items: &'static str,
}

/// A way in which a text is too large to parse.
#[derive(Debug, thiserror::Error)]
pub(super) enum Excess {
    #[error(transparent)]
    TooLong(LimitExceeded),
    #[error("the file's brackets are nested more than {MAX_NESTING} deep")]
    TooDeep,
}

/// The offset at which the text first nests too deep or passes one of `limits`, with the reason.
pub(super) fn find_excess(text: &str, limits: &[Limit]) -> Option<(usize, Excess)> {
    let mut counts = vec![0; limits.len()];
    // For each open bracket, the index of the limit that applies to its list, if there is one.
    let mut open = Vec::<Option<usize>>::new();
    let mut before = [(TokenKind::Comma, 0..0), (TokenKind::Comma, 0..0)];
    for (kind, range) in Tokens::new(text) {
        let [older, last] = before;
        let starts_item = matches!(last.0, TokenKind::Open | TokenKind::Comma) && kind != TokenKind::Close;
        if starts_item && let Some(limit) = open.last().copied().flatten() {
            counts[limit] += 1;
            if counts[limit] > limits[limit].max {
                return Some((range.start, Excess::TooLong(limits[limit].error())));
            }
        }
        match kind {
            TokenKind::Open if open.len() == MAX_NESTING => {
                return Some((range.start, Excess::TooDeep));
            }
            TokenKind::Open => {
                let name = if last.0 == TokenKind::Colon { text[older.1].trim_matches('"') } else { "" };
                let limit = limits.iter().position(|limit| limit.lists.contains(&name));
                if let Some(limit) = limit
                    && !limits[limit].is_shared
                {
                    counts[limit] = 0;
                }
                open.push(limit);
            }
            TokenKind::Close => {
                open.pop();
            }
            TokenKind::Comma | TokenKind::Colon | TokenKind::Word | TokenKind::Quoted => {}
        }
        before = [last, (kind, range)];
    }
    None
}

/// Blanks out the comments of JSON, which has none by its standard, although people and their editors write them.
/// Lines and columns stay where they were.
pub(super) fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("//") && !text.contains("/*") {
        return text.into();
    }
    let mut copy = None;
    let mut end = 0;
    for token in Tokens::new(text).map(|(_, range)| range).chain(std::iter::once(text.len()..text.len())) {
        let gap = end..token.start;
        end = token.end;
        if text[gap.clone()].trim_start().starts_with('/') {
            let comment = &mut copy.get_or_insert_with(|| text.as_bytes().to_vec())[gap];
            for byte in comment.iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
        }
    }
    copy.and_then(|bytes| String::from_utf8(bytes).ok()).map_or(text.into(), Cow::Owned)
}

/// Blanks out every `Some(…)` wrapper and `field: None`, so that any optional field may be written either
/// way whatever its Rust type. Lines and columns stay where they were.
pub(super) fn without_option_wrappers(text: &str) -> Cow<'_, str> {
    let mut copy = None;
    let mut blank =
        |range: Range<usize>| copy.get_or_insert_with(|| text.as_bytes().to_vec())[range].fill(b' ');
    let mut open_is_wrapper = Vec::new();
    let mut before: [(TokenKind, Range<usize>); 2] = [(TokenKind::Comma, 0..0), (TokenKind::Comma, 0..0)];
    let mut tokens = Tokens::new(text);
    while let Some((kind, range)) = tokens.next().filter(|_| open_is_wrapper.len() <= 2 * MAX_NESTING) {
        let [older, last] = before;
        match kind {
            TokenKind::Open => {
                let wrapper = &text[last.1.clone()] == "Some";
                open_is_wrapper.push(wrapper);
                if wrapper {
                    blank(last.1.clone());
                    blank(range.clone());
                }
            }
            TokenKind::Close => {
                let closes_wrapper = open_is_wrapper.pop() == Some(true);
                if closes_wrapper {
                    if last.0 == TokenKind::Comma {
                        blank(last.1.clone());
                    }
                    blank(range.clone());
                }
            }
            TokenKind::Word
                if &text[range.clone()] == "None"
                    && (older.0, last.0) == (TokenKind::Word, TokenKind::Colon) =>
            {
                blank(older.1);
                blank(last.1.clone());
                blank(range.clone());
                if let Some((TokenKind::Comma, comma)) = tokens.clone().next() {
                    blank(comma);
                }
            }
            TokenKind::Word | TokenKind::Quoted | TokenKind::Comma | TokenKind::Colon => {}
        }
        before = [last, (kind, range)];
    }
    copy.and_then(|bytes| String::from_utf8(bytes).ok()).map_or(text.into(), Cow::Owned)
}
