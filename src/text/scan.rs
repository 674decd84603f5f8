//! A forgiving scanner over RON and JSON. serde forgets where a value stood, so this finds it again.

use std::borrow::Cow;
use std::ops::Range;

/// One step on the way from a document's root to a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key<'a> {
    Field(&'a str),
    Item(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    Word,
    Quoted,
}

#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    fn next_is(&self, kind: Kind) -> bool {
        self.clone().next().is_some_and(|(next, _)| next == kind)
    }
}

/// The length of the quoted text that `rest` starts with.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut length = 1;
    while let Some(found) = rest[length..].find(quote) {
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

fn block_comment_length(rest: &[u8]) -> usize {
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
    type Item = (Kind, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text[self.offset..].trim_start();
            let start = self.text.len() - rest.len();
            let (kind, length) = match rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
                [b'/', b'*', ..] => (None, block_comment_length(rest.as_bytes())),
                [b'#', b'!', ..] => (None, rest.find(']').map_or(rest.len(), |end| end + 1)),
                [b'(' | b'[' | b'{', ..] => (Some(Kind::Open), 1),
                [b')' | b']' | b'}', ..] => (Some(Kind::Close), 1),
                [b',', ..] => (Some(Kind::Comma), 1),
                [b':', ..] => (Some(Kind::Colon), 1),
                [quote @ (b'"' | b'\''), ..] => (Some(Kind::Quoted), quoted_length(rest, char::from(*quote))),
                _ => raw_length(rest).map(|length| (Some(Kind::Quoted), length)).unwrap_or_else(|| {
                    let ends = |letter: char| letter.is_whitespace() || "()[]{},:\"/".contains(letter);
                    (Some(Kind::Word), rest.find(ends).unwrap_or(rest.len()).max(1))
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
    /// False where the path led nowhere, and `offset` is that of the last value on the way.
    exact: bool,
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
    if tokens.next_is(Kind::Word) {
        tokens.next();
    }
    tokens.next().filter(|(kind, _)| *kind == Kind::Open)?;
    let (mut depth, mut item) = (0_usize, 0);
    loop {
        if matches!(key, Key::Item(wanted) if wanted == item) {
            return Some(());
        }
        let (kind, range) = tokens.next()?;
        match (kind, key) {
            (Kind::Open, _) => depth += 1,
            (Kind::Close, _) => depth = depth.checked_sub(1)?,
            (Kind::Comma, _) if depth == 0 => item += 1,
            (Kind::Word | Kind::Quoted, Key::Field(name))
                if depth == 0
                    && tokens.text[range.clone()].trim_matches('"').eq_ignore_ascii_case(name)
                    && tokens.next_is(Kind::Colon) =>
            {
                return tokens.next().map(drop);
            }
            _ => {}
        }
    }
}

pub(super) fn word_at<'a>(text: &'a str, path: &[Key<'_>]) -> Option<&'a str> {
    let Located { offset, exact } = locate(text, path);
    let (kind, range) = Tokens { text, offset }.next()?;
    (exact && kind == Kind::Word).then(|| &text[range])
}

pub(super) fn is_cut_short(text: &str) -> bool {
    let nesting = |(kind, _)| i64::from(kind == Kind::Open) - i64::from(kind == Kind::Close);
    Tokens::new(text).map(nesting).sum::<i64>() > 0
}

/// Blanks out every `Some(…)` wrapper and `field: None`, so that any optional field may be written either
/// way whatever its Rust type. Lines and columns stay where they were.
pub(super) fn without_option_wrappers(text: &str) -> Cow<'_, str> {
    if !text.contains("Some") && !text.contains("None") {
        return text.into();
    }
    let mut blanks = Vec::new();
    let mut open_is_wrapper = Vec::new();
    let mut before: [(Kind, Range<usize>); 2] = [(Kind::Comma, 0..0), (Kind::Comma, 0..0)];
    let mut tokens = Tokens::new(text);
    while let Some((kind, range)) = tokens.next() {
        let [older, last] = before;
        match kind {
            Kind::Open => {
                let wrapper = &text[last.1.clone()] == "Some";
                open_is_wrapper.push(wrapper);
                if wrapper {
                    blanks.extend([last.1.clone(), range.clone()]);
                }
            }
            Kind::Close if open_is_wrapper.pop() == Some(true) => {
                blanks.extend((last.0 == Kind::Comma).then(|| last.1.clone()));
                blanks.push(range.clone());
            }
            Kind::Word
                if &text[range.clone()] == "None" && (older.0, last.0) == (Kind::Word, Kind::Colon) =>
            {
                blanks.extend([older.1, last.1.clone(), range.clone()]);
                blanks.extend(tokens.clone().next().filter(|next| next.0 == Kind::Comma).map(|next| next.1));
            }
            _ => {}
        }
        before = [last, (kind, range)];
    }
    let mut bytes = text.as_bytes().to_vec();
    for range in blanks {
        bytes[range].fill(b' ');
    }
    String::from_utf8(bytes).map_or(text.into(), Cow::Owned)
}
