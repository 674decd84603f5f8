//! Changing one value, field or item of a RON text, and leaving all the rest of it as it is.
//!
//! The text must be well-formed RON with LF line ends. No change loses a comment: one that stood inside a part that is
//! replaced or removed stays where that part was. A path that leads nowhere changes nothing. Each call takes time in
//! proportion to the text.

use std::ops::Range;

use super::outline::{Part, comments_in, first_and_last_token, parts_of};
use super::scanner::{Key, TokenKind, Tokens};

const INDENT: &str = "    ";

pub(crate) struct RonText(String);

impl RonText {
    pub fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The text of the value that `path` leads to, without any `Some(..)` around it. A `None` counts as no value.
    pub fn value(&self, path: &[Key<'_>]) -> Option<&str> {
        self.range(path).map(|range| &self.0[range]).filter(|value| *value != "None")
    }

    /// The names of the fields of the record at `path`.
    pub fn field_names(&self, path: &[Key<'_>]) -> Vec<String> {
        self.parts(path).into_iter().filter_map(|part| Some(self.0[part.key?].to_owned())).collect()
    }

    pub fn item_count(&self, path: &[Key<'_>]) -> usize {
        self.parts(path).len()
    }

    /// For each item of the list at `path`, the text of its `field`.
    pub fn field_of_each_item(&self, path: &[Key<'_>], field: &str) -> Vec<Option<&str>> {
        let value_in = |item: &Part| {
            let part = self.part_of(&self.unwrapped(item.value.clone()), Key::Field(field))?;
            Some(&self.0[self.unwrapped(part.value)])
        };
        self.parts(path).iter().map(value_in).collect()
    }

    pub fn replace(&mut self, path: &[Key<'_>], value: &str) {
        if let Some(range) = self.range(path) {
            let comments = self.comments_on_own_lines(&range);
            self.0.replace_range(range, &(comments + value));
        }
    }

    /// Gives the record at `path` a field, or replaces the value of the one that it has.
    pub fn set_field(&mut self, path: &[Key<'_>], field: &str, value: &str) {
        let field_path = [path, &[Key::Field(field)]].concat();
        if self.range(&field_path).is_some() {
            self.replace(&field_path, value);
        } else {
            self.append(path, &format!("{field}: {value}"));
        }
    }

    /// Puts the brackets at `path` on separate lines, if they are empty and on one line.
    pub fn open_up(&mut self, path: &[Key<'_>]) {
        if let Some(range) = self.range(path)
            && matches!(&self.0[range.clone()], "[]" | "()")
        {
            let line_break = format!("\n{}", self.indent_at(range.start));
            self.0.insert_str(range.start + 1, &line_break);
        }
    }

    /// Adds a last item or field between the brackets at `path`. It gets a line of its own if the closing bracket has one.
    pub fn append(&mut self, path: &[Key<'_>], part: &str) {
        let Some(range) = self.range(path).filter(|range| self.0[range.clone()].ends_with([')', ']'])) else {
            return;
        };
        let close = range.end - 1;
        let last = parts_of(&self.0, &range).pop();
        let lacks_comma = last.as_ref().filter(|last| self.comma_after(last.value.end).is_none());
        let comma_at = lacks_comma.map(|last| last.value.end);
        let end = self.0[..close].trim_end().len();
        let added = if self.0[end..close].contains('\n') {
            let indent = match last.filter(|last| self.0[range.start..last.start].contains('\n')) {
                Some(last) => self.indent_at(last.start).to_owned(),
                None => format!("{}{INDENT}", self.indent_at(close)),
            };
            format!("\n{part},").replace('\n', &format!("\n{indent}"))
        } else if last.is_some() {
            format!(" {part}")
        } else {
            part.to_owned()
        };
        self.0.insert_str(end, &added);
        if let Some(offset) = comma_at {
            self.0.insert(offset, ',');
        }
    }

    /// Removes the field or the item that `path` leads to, with its comma, and with its line if nothing else is on it.
    pub fn remove(&mut self, path: &[Key<'_>]) {
        let Some((last_key, parent)) = path.split_last() else { return };
        let Some(part) = self.range(parent).and_then(|range| self.part_of(&range, *last_key)) else { return };
        let comma = self.comma_after(part.value.end);
        let mut range = part.start..comma.unwrap_or(part.value.end);
        let comments = self.comments_on_own_lines(&range);
        let is_space = |letter: char| letter == ' ' || letter == '\t';
        let before = self.0[..range.start].trim_end_matches(is_space);
        let after = self.0[range.end..].trim_start_matches(is_space);
        range.end = self.0.len() - after.len();
        if !comments.is_empty() {
            let comments = if after.starts_with('\n') { comments.trim_end() } else { &comments };
            self.0.replace_range(range, comments);
            return;
        }
        if after.starts_with('\n') {
            range.start = before.len();
            range.end += usize::from(before.ends_with('\n'));
        } else if comma.is_none() && before.ends_with(',') {
            range.start = before.len() - 1;
        }
        self.0.replace_range(range, "");
    }

    fn range(&self, path: &[Key<'_>]) -> Option<Range<usize>> {
        let mut range = first_and_last_token(&self.0);
        for key in path {
            range = self.unwrapped(self.part_of(&range, *key)?.value);
        }
        Some(range)
    }

    fn parts(&self, path: &[Key<'_>]) -> Vec<Part> {
        self.range(path).map_or_else(Vec::new, |range| parts_of(&self.0, &range))
    }

    fn part_of(&self, value: &Range<usize>, key: Key<'_>) -> Option<Part> {
        let mut parts = parts_of(&self.0, value).into_iter();
        match key {
            Key::Item(index) => parts.nth(index),
            Key::Field(name) => parts.find(|part| {
                part.key.clone().is_some_and(|key| self.0[key].trim_start_matches("r#") == name)
            }),
        }
    }

    /// The range of a value without the `Some(..)` that may be around it.
    fn unwrapped(&self, mut value: Range<usize>) -> Range<usize> {
        while self.0[value.clone()].starts_with("Some")
            && let Some(inner) = parts_of(&self.0, &value).pop()
        {
            value = inner.value;
        }
        value
    }

    /// The end of the comma that follows `offset`, if that is the next token.
    fn comma_after(&self, offset: usize) -> Option<usize> {
        let (kind, token) = Tokens { text: &self.0, offset }.next()?;
        (kind == TokenKind::Comma).then_some(token.end)
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = &self.0[self.0[..offset].rfind('\n').map_or(0, |newline| newline + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The comments within `range`, each followed by a line break and the indent of the range's first line.
    fn comments_on_own_lines(&self, range: &Range<usize>) -> String {
        let inside = &self.0[range.clone()];
        let indent = self.indent_at(range.start);
        comments_in(inside).into_iter().flat_map(|comment| [&inside[comment], "\n", indent]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Key::{Field, Item};
    use super::*;

    fn changed(text: &str, change: impl FnOnce(&mut RonText)) -> String {
        let mut text = RonText::new(text);
        change(&mut text);
        text.0
    }

    #[test]
    fn a_new_field_is_laid_out_like_those_before_it() {
        for (before, after) in [
            ("()", "(b: 2)"),
            ("Mod(a: 1)", "Mod(a: 1, b: 2)"),
            ("(a: 1 /* one */ )", "(a: 1, /* one */ b: 2 )"),
            ("(\n\ta: 1 // One.\n) // End.", "(\n\ta: 1, // One.\n\tb: 2,\n) // End."),
            ("(\n    // Nothing yet.\n)", "(\n    // Nothing yet.\n    b: 2,\n)"),
            ("(b: Some(1), a: 1)", "(b: Some(2), a: 1)"),
            ("(b: None)", "(b: 2)"),
            ("(\n  b: [1, // One.\n  ],\n)", "(\n  b: // One.\n  2,\n)"),
        ] {
            assert_eq!(changed(before, |text| text.set_field(&[], "b", "2")), after);
        }
    }

    #[test]
    fn a_part_goes_with_its_comma_and_its_line_and_leaves_its_comments() {
        for (before, after) in [
            ("(a: 1, b: 2)", "(a: 1)"),
            ("(b: Some(2), a: 1)", "(a: 1)"),
            ("(\n    a: 1, b: 2,\n)", "(\n    a: 1,\n)"),
            ("(\n    a: 1,\n    b: [\n        2,\n    ],\n)", "(\n    a: 1,\n)"),
            ("(\n    b: 2, // Two.\n    a: 1,\n)", "(\n    // Two.\n    a: 1,\n)"),
            ("(\n    b: [2, // Two.\n    ],\n    a: 1,\n)", "(\n    // Two.\n    a: 1,\n)"),
            ("(a: 1)", "(a: 1)"),
        ] {
            assert_eq!(changed(before, |text| text.remove(&[Field("b")])), after);
        }
    }

    #[test]
    fn a_path_leads_through_wrappers_and_past_brackets_in_texts() {
        let text = RonText::new(r#"(list: Some([(id: "a)"), Some((id: Some("b"), n: None))]))"#);
        assert_eq!(text.field_of_each_item(&[Field("list")], "id"), [Some("\"a)\""), Some("\"b\"")]);
        assert_eq!(text.value(&[Field("list"), Item(1), Field("n")]), None);
    }
}
