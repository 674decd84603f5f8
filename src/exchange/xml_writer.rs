//! What every writer of XML shares: the declaration, the layout of lines, and the spelling of values.
//!
//! quick-xml writes the markup. Values are escaped by [`markup`] before it gets them, because Doline's files spell a
//! quote `&#34;` where quick-xml spells it `&quot;`, and because quick-xml passes on the control characters that XML
//! forbids.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::name::QName;

use crate::text::markup;

pub(super) type XmlWriter<'a> = quick_xml::Writer<&'a mut dyn Write>;

/// Writes the declaration and then the root element. Each tag starts a line, which is indented by `indent` spaces
/// for each level, unless the tag follows text.
pub(super) fn write_document(
    out: &mut dyn Write,
    indent: usize,
    write_root: impl FnOnce(&mut XmlWriter<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut xml = XmlWriter::new_with_indent(out, b' ', indent);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_root(&mut xml)?;
    xml.into_inner().write_all(b"\n")
}

pub(super) fn attribute(name: &str, value: impl Display) -> Attribute<'_> {
    Attribute { key: QName(name.as_bytes()), value: markup(&value.to_string()).into_bytes().into() }
}

pub(super) fn text(text: &str) -> BytesText<'static> {
    BytesText::from_escaped(markup(text))
}

/// Keeps the next tag on the line of the last one.
pub(super) fn stay_on_line(xml: &mut XmlWriter<'_>) -> io::Result<()> {
    xml.write_event(Event::Text(BytesText::new("")))
}
