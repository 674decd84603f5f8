//! Users' text, made safe for the formats that we write.

/// In quotes where it needs them, and never so that a spreadsheet takes it for a formula.
pub(crate) fn csv_field(text: &str) -> String {
    let text =
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// For HTML and XML, in an element or an attribute. XML has no way to write most control characters.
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
