//! Keeping a user's comments when a file is written again.
//!
//! A comment belongs to the field or list item below it, or to the one on its own line. Writers know nothing of
//! comments: [`Comments::restore`] finds each field and item of the old text again in the new text, and puts its
//! comments back. A comment whose field or item has gone is reported as lost.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::outline::{Part, comments_in, first_and_last_token, match_parts, parts_of};
use super::scanner::{block_comment_length, without_option_wrappers};
use super::wording::counted;

/// The comments of a RON or JSON file. They are no part of what the file means, so any two compare as equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comments(Option<Arc<Stored>>);

impl PartialEq for Comments {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default)]
struct Stored {
    /// The comments before the document.
    head: Vec<String>,
    /// The comments after the document.
    foot: Vec<String>,
    /// Each document that has comments inside it. There are several after a merge.
    bodies: Vec<Arc<str>>,
    /// The comments in `bodies` that one side of a merge has deleted.
    deleted: BTreeSet<String>,
}

/// A comment on its way into the new text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Insertion<'a> {
    /// Where the comment goes in the new text: at the start of a line if it stands above that line, or at the end if it
    /// stands beside it.
    offset: usize,
    is_above: bool,
    comment: &'a str,
}

/// Carries the comments of one old text over to a new text.
struct Transfer<'a, 'b> {
    old: &'a str,
    new: &'b str,
    /// Every comment of the old text, in order.
    comments: Vec<Range<usize>>,
    insertions: Vec<Insertion<'a>>,
    lost: Vec<&'a str>,
}

impl<'a> Transfer<'a, '_> {
    fn comments_within(&self, span: &Range<usize>) -> Vec<&'a str> {
        let first = self.comments.partition_point(|comment| comment.start < span.start);
        let within = self.comments[first..].iter().take_while(|comment| comment.start < span.end);
        within.map(|comment| self.old[comment.clone()].trim_end()).collect()
    }

    fn put_above(&mut self, span: &Range<usize>, new_offset: usize) {
        for comment in self.comments_within(span) {
            let offset = self.new[..new_offset].rfind('\n').map_or(0, |newline| newline + 1);
            self.insertions.push(Insertion { offset, is_above: true, comment });
        }
    }

    fn put_beside(&mut self, span: &Range<usize>, new_part: &Part) {
        let comments = self.comments_within(span);
        // A comment of several lines could not follow a `//` comment on one line.
        if comments.iter().any(|comment| comment.contains('\n')) {
            self.put_above(span, new_part.start);
            return;
        }
        for comment in comments {
            let end = new_part.value.end;
            let offset = self.new[end..].find('\n').map_or(self.new.len(), |length| end + length);
            self.insertions.push(Insertion { offset, is_above: false, comment });
        }
    }

    /// Carries over the comments inside one value.
    fn carry(&mut self, old_value: &Range<usize>, new_value: &Range<usize>, is_root: bool) {
        if self.comments_within(old_value).is_empty() {
            return;
        }
        let (old_parts, new_parts) = (parts_of(self.old, old_value), parts_of(self.new, new_value));
        let has_comments = |part: &Part| !self.comments_within(&part.with_comments).is_empty();
        let matches = match_parts((self.old, &old_parts), (self.new, &new_parts), has_comments);
        for (part, new_index) in old_parts.iter().zip(matches) {
            if let Some(new_part) = new_index.map(|index| &new_parts[index]) {
                self.put_above(&(part.with_comments.start..part.value.start), new_part.start);
                self.carry(&part.value, &new_part.value, false);
                self.put_beside(&(part.value.end..part.with_comments.end), new_part);
            } else if part.key.is_some() && !is_root && self.comments_within(&part.value).is_empty() {
                // A field that has its default value is not written, so its comments go above the record that it
                // belonged to.
                self.put_above(&part.with_comments, new_value.start);
            } else {
                self.lost.extend(self.comments_within(&part.with_comments));
            }
        }
        let after_parts =
            old_parts.last().map_or(old_value.start, |part| part.with_comments.end)..old_value.end;
        self.put_above(&after_parts, new_value.end - 1);
    }
}

/// A new text with the comments of the old one.
pub(crate) struct Restored {
    pub text: String,
    /// A note that says which comments found no place, if any did not.
    pub loss: Option<String>,
}

fn describe_loss(lost: &[&str], reason: &str) -> Option<String> {
    const MAX_QUOTED: usize = 5;
    if lost.is_empty() {
        return None;
    }
    let quoted: Vec<_> = lost.iter().take(MAX_QUOTED).map(|comment| format!("“{comment}”")).collect();
    let more = if lost.len() > MAX_QUOTED { ", …" } else { "" };
    let comments = counted(lost.len(), "comment was", "comments were");
    Some(format!("{comments} left out, because {reason}: {}{more}", quoted.join(", ")))
}

/// A comment that is safe to write. A block comment that a broken file never closed becomes line comments.
fn closed(comment: &str) -> String {
    let comment = comment.trim_end();
    if comment.starts_with("/*") && block_comment_length(format!("{comment}\n").as_bytes()) > comment.len() {
        return comment.lines().map(|line| format!("// {line}")).collect::<Vec<_>>().join("\n");
    }
    comment.to_owned()
}

/// A RON text without its comments, and without the lines that held nothing else.
pub(crate) fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut copied = 0;
    for comment in comments_in(text) {
        kept.push_str(&text[copied..comment.start]);
        kept.truncate(kept.trim_end_matches([' ', '\t']).len());
        copied = comment.end;
        if !text[copied..].starts_with('\n') {
            kept.push(' ');
        } else if kept.is_empty() || kept.ends_with('\n') {
            copied += 1;
        }
    }
    kept + &text[copied..]
}

impl Comments {
    pub fn of(text: &str) -> Self {
        let has_marks =
            ["//", "/*"].iter().any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
        let comments = if has_marks { comments_in(text) } else { Vec::new() };
        if comments.is_empty() {
            return Self::default();
        }
        let document = first_and_last_token(text);
        let mut stored = Stored::default();
        for comment in comments {
            if comment.start < document.start {
                stored.head.push(closed(&text[comment]));
            } else if comment.start >= document.end {
                stored.foot.push(closed(&text[comment]));
            } else if stored.bodies.is_empty() {
                stored.bodies.push(without_option_wrappers(&text[document.clone()]).trim().into());
            }
        }
        Self(Some(Arc::new(stored)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn all(&self) -> Vec<&str> {
        let Some(stored) = &self.0 else { return Vec::new() };
        let inner = stored
            .bodies
            .iter()
            .flat_map(|body| comments_in(body).into_iter().map(|range| body[range].trim_end()));
        let all =
            stored.head.iter().map(String::as_str).chain(inner).chain(stored.foot.iter().map(String::as_str));
        all.filter(|comment| !stored.deleted.contains(*comment)).collect()
    }

    /// The same comments, less the first one at the head.
    pub fn without_first(&self) -> Self {
        let mut stored = self.0.as_deref().cloned().unwrap_or_default();
        stored.head.drain(..1.min(stored.head.len()));
        let is_empty = stored.head.is_empty() && stored.bodies.is_empty() && stored.foot.is_empty();
        Self((!is_empty).then(|| Arc::new(stored)))
    }

    /// The comments of both sides, less those of the base that either side has deleted.
    pub fn merge(sides @ [_, ours, theirs]: [&Self; 3]) -> Self {
        if ours.is_empty() && theirs.is_empty() {
            return Self::default();
        }
        let mut counts = BTreeMap::<&str, [usize; 3]>::new();
        for (side, comments) in sides.into_iter().enumerate() {
            for comment in comments.all() {
                counts.entry(comment).or_default()[side] += 1;
            }
        }
        let mut stored = ours.0.as_deref().cloned().unwrap_or_default();
        let added = theirs.0.as_deref().cloned().unwrap_or_default();
        for (own, other) in [(&mut stored.head, added.head), (&mut stored.foot, added.foot)] {
            let known: BTreeSet<_> = own.iter().cloned().collect();
            own.extend(other.into_iter().filter(|comment| !known.contains(comment)));
        }
        stored.bodies.extend(added.bodies);
        for (comment, [in_base, in_ours, in_theirs]) in counts {
            // A comment counts as deleted if one side has no copy of it, unless the other side has more copies than the
            // base, and so has written it anew.
            if in_ours.min(in_theirs) == 0 && in_ours.max(in_theirs) <= in_base {
                stored.deleted.insert(comment.to_owned());
            }
        }
        Self(Some(Arc::new(stored)))
    }

    /// A note that all the comments are lost, for a `format` that has none.
    pub fn loss_in(&self, format: &str) -> Option<String> {
        describe_loss(&self.all(), &format!("{format} has no comments"))
    }

    /// Puts the comments back into the text `new`. That text must be RON that ends in a line break, and has no line
    /// break inside a string.
    pub fn restore(&self, new: String) -> Restored {
        let Some(stored) = &self.0 else { return Restored { text: new, loss: None } };
        let mut insertions = Vec::<Insertion<'_>>::new();
        let mut lost = Vec::new();
        for old in &stored.bodies {
            let mut transfer = Transfer {
                old,
                new: &new,
                comments: comments_in(old),
                insertions: Vec::new(),
                lost: Vec::new(),
            };
            transfer.carry(&(0..old.len()), &first_and_last_token(&new), true);
            // After a merge, both sides hold the comments of the base, so a comment that is already placed is not
            // placed again.
            let placed: BTreeSet<_> = insertions.iter().collect();
            transfer.insertions.retain(|insertion| !placed.contains(insertion));
            insertions.append(&mut transfer.insertions);
            lost.append(&mut transfer.lost);
        }
        insertions.retain(|insertion| !stored.deleted.contains(insertion.comment));
        insertions.sort_by_key(|insertion| insertion.offset);
        let mut settled: BTreeSet<_> = insertions.iter().map(|insertion| insertion.comment).collect();
        lost.retain(|comment| !stored.deleted.contains(*comment) && settled.insert(comment));

        let lines = |comments: &[String]| {
            let kept = comments.iter().filter(|comment| !stored.deleted.contains(*comment));
            kept.flat_map(|comment| [comment.as_str(), "\n"]).collect::<String>()
        };
        let mut text = lines(&stored.head);
        let mut copied = 0;
        text.reserve(new.len());
        for Insertion { offset, is_above, comment } in insertions {
            text.push_str(&new[copied..offset]);
            copied = offset;
            if is_above {
                let line = &new[offset..];
                let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
                let closes_a_list = line[indent.len()..].starts_with([']', ')']);
                text.extend([indent, if closes_a_list { "    " } else { "" }, comment, "\n"]);
            } else {
                text.extend([" ", comment]);
            }
        }
        text.push_str(&new[copied..]);
        text.push_str(&lines(&stored.foot));
        Restored { text, loss: describe_loss(&lost, "the commented part of the file is gone") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = r#"// The head.
(
    format: 1, // Beside a field.
    steps: [
        // The first shot.
        Fire(at: (1,1), /* Inside. */ shots: Some(2)),
        Fire(at: (2, 2), shots: 2), // The second shot.
        /* A block
           of two lines. */
        Collapse(at: "a//b"),
        // Last.
    ],
)
// The foot.
"#;

    fn plan(steps: &[&str]) -> String {
        let steps: String = steps.iter().map(|step| format!("        {step},\n")).collect();
        format!("(\n    format: 2,\n    steps: [\n{steps}    ],\n)\n")
    }

    #[test]
    fn comments_follow_their_items_through_additions_moves_and_edits() {
        let new = plan(&[
            "CaveIn(at: (9, 9))",
            "Fire(at: (2, 2), shots: 2)",
            "Collapse(at: \"hall\")",
            "Fire(at: (1, 1), shots: 5)",
        ]);
        let expected = r#"// The head.
(
    format: 2, // Beside a field.
    steps: [
        CaveIn(at: (9, 9)),
        Fire(at: (2, 2), shots: 2), // The second shot.
        /* A block
           of two lines. */
        Collapse(at: "hall"),
        // The first shot.
        /* Inside. */
        Fire(at: (1, 1), shots: 5),
        // Last.
    ],
)
// The foot.
"#;
        let restored = Comments::of(OLD).restore(new.clone());
        assert_eq!((restored.text.as_str(), restored.loss), (expected, None));
        assert_eq!(Comments::of(expected).restore(new).text, expected);
    }

    #[test]
    fn the_comment_of_a_deleted_item_is_reported_and_goes_to_no_other() {
        let restored =
            Comments::of(OLD).restore(plan(&["Fire(at: (1, 1), shots: 2)", "Collapse(at: \"a//b\")"]));
        assert!(!restored.text.contains("second"), "{}", restored.text);
        let loss =
            "1 comment was left out, because the commented part of the file is gone: “// The second shot.”";
        assert_eq!(restored.loss.as_deref(), Some(loss));
    }

    #[test]
    fn a_comment_that_one_side_added_outlives_the_deletion_of_another_with_its_text() {
        let sides = [["// TODO\nA", "B"], ["A", "B"], ["// TODO\nA", "// TODO\nB"]];
        let sides = sides.map(|steps| Comments::of(&plan(&steps)));
        let text = Comments::merge(sides.each_ref()).restore(plan(&["A", "B"])).text;
        assert!(text.contains("// TODO\n        B,"), "{text}");
    }

    #[test]
    fn a_text_without_its_comments_keeps_its_strings_and_has_no_new_empty_line() {
        let steps =
            ["Fire(at: (1,1),  shots: Some(2))", "Fire(at: (2, 2), shots: 2)", "Collapse(at: \"a//b\")"];
        assert_eq!(without_comments(OLD), plan(&steps).replace("format: 2", "format: 1"));
    }

    #[test]
    fn a_block_comment_that_was_never_closed_is_written_as_line_comments() {
        let text =
            Comments::of("(format: 2)\n/* One /* two */\nthree\n").restore("(format: 2)\n".into()).text;
        assert_eq!(text, "(format: 2)\n// /* One /* two */\n// three\n");
    }

    #[test]
    fn a_merge_has_what_either_side_added_and_not_what_either_deleted() {
        let ours = OLD.replace("// Last.", "// Ours.");
        let theirs =
            OLD.replace("// The head.", "// Theirs.").replace("// The second shot.", "// Also theirs.");
        let sides = [OLD, &ours, &theirs].map(Comments::of);
        let new =
            plan(&["Fire(at: (1, 1), shots: 2)", "Fire(at: (2, 2), shots: 2)", "Collapse(at: \"a//b\")"]);
        let text = Comments::merge(sides.each_ref()).restore(new).text;
        for (comment, count) in [
            ("Ours.", 1),
            ("Theirs.", 1),
            ("Also", 1),
            ("first shot", 1),
            ("Last", 0),
            ("head", 0),
            ("second", 0),
        ] {
            assert_eq!(text.matches(comment).count(), count, "{comment} in {text}");
        }
    }
}
