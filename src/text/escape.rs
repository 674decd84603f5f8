//! Escaping users' text for the places where Doline writes it: a terminal, CSV, HTML and XML.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

/// A writer for lines that a person reads in a terminal, and that a script may search.
///
/// Each `write!` or `writeln!` gives at most one line. Any character in it that could start another line, move the
/// cursor or reorder the text is written as its JSON escape, so a name can never pass for a line of Doline's own.
/// Bytes that are written directly pass unchanged.
pub(crate) struct EscapedLines<W>(pub W);

impl<W: Write> Write for EscapedLines<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> io::Result<()> {
        let text = arguments.to_string();
        let (line, line_end) = text.strip_suffix('\n').map_or((text.as_str(), ""), |line| (line, "\n"));
        if line.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
            return self.0.write_all(text.as_bytes());
        }
        let mut escaped = String::with_capacity(text.len());
        for letter in line.chars() {
            let is_layout_control = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if letter == '\n' {
                escaped.push_str("\\n");
            } else if letter.is_control() || is_layout_control {
                let _ = write!(escaped, "\\u{:04x}", u32::from(letter));
            } else {
                escaped.push(letter);
            }
        }
        escaped.push_str(line_end);
        self.0.write_all(escaped.as_bytes())
    }
}

/// A field of CSV. It is quoted where it needs to be, and is escaped so that no spreadsheet takes it for a formula.
pub(crate) fn csv_field(text: &str) -> String {
    let text =
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// Escapes text for an element or an attribute of HTML or XML. Most control characters become U+FFFD, because XML has
/// no way to write them.
pub(crate) fn markup(text: &str) -> String {
    let safe = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        '\n' | '\t' => letter.into(),
        _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
            char::REPLACEMENT_CHARACTER.into()
        }
        _ => letter.into(),
    };
    text.chars().map(safe).collect()
}
