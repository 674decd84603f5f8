//! Reads a page of Markdown into a flat list of blocks, which is all that the manual's layout needs.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SpanStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
    /// The target of the link, as the page writes it.
    pub link: Option<String>,
}

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    pub text: String,
    pub style: SpanStyle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spans(pub Vec<Span>);

impl Spans {
    pub fn plain(&self) -> String {
        self.0.iter().map(|span| span.text.as_str()).collect()
    }

    fn push(&mut self, text: &str, style: SpanStyle) {
        match self.0.last_mut() {
            Some(last) if last.style == style => last.text += text,
            Some(_) | None => self.0.push(Span { text: text.into(), style }),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    /// `level` is 1 for the title of the page.
    Heading {
        level: usize,
        text: Spans,
    },
    Paragraph(Spans),
    Code(String),
    /// The first row of a table has the headings of its columns.
    TableRow {
        is_first: bool,
        cells: Vec<Spans>,
    },
    Picture {
        path: String,
        caption: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block {
    pub content: Content,
    /// The number of lists and quotations that the block lies in.
    pub depth: usize,
    /// The bullet or the number before the first block of a list's item.
    pub marker: Option<String>,
}

impl Block {
    pub fn plain(&self) -> String {
        match &self.content {
            Content::Heading { text, .. } | Content::Paragraph(text) => text.plain(),
            Content::Code(text) | Content::Picture { caption: text, .. } => text.clone(),
            Content::TableRow { cells, .. } => cells.iter().map(Spans::plain).collect::<Vec<_>>().join(" · "),
        }
    }

    pub fn heading_level(&self) -> Option<usize> {
        if let Content::Heading { level, .. } = self.content { Some(level) } else { None }
    }
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: Spans,
    style: SpanStyle,
    cells: Vec<Spans>,
    /// Each open list or quotation, with the number of its next item if it is a numbered list.
    nesting: Vec<Option<u64>>,
    marker: Option<String>,
    picture: Option<String>,
}

impl Reader {
    fn add(&mut self, content: Content) {
        self.blocks.push(Block { content, depth: self.nesting.len(), marker: self.marker.take() });
    }

    fn take_text(&mut self) -> Spans {
        std::mem::take(&mut self.text)
    }

    /// The text of a list's item may lie in no paragraph, so the start of any other block ends it too.
    fn end_paragraph(&mut self) {
        let text = self.take_text();
        if !text.plain().trim().is_empty() {
            self.add(Content::Paragraph(text));
        }
    }

    fn start_item(&mut self) {
        self.marker = Some("•".into());
        if let Some(Some(number)) = self.nesting.last_mut() {
            self.marker = Some(format!("{number}."));
            *number += 1;
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        #[expect(clippy::wildcard_enum_match_arm, reason = "the manual uses none of Markdown's extensions")]
        match tag {
            Tag::Strong => self.style.is_bold = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.to_string()),
            Tag::Item => self.start_item(),
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.picture = Some(dest_url.to_string());
            }
            Tag::List(first_number) => {
                self.end_paragraph();
                self.nesting.push(first_number);
            }
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.nesting.push(None);
            }
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        #[expect(clippy::wildcard_enum_match_arm, reason = "the manual uses none of Markdown's extensions")]
        match tag {
            TagEnd::Strong => self.style.is_bold = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::List(_) | TagEnd::BlockQuote(_) => {
                self.nesting.pop();
            }
            TagEnd::Heading(level) => {
                let text = self.take_text();
                self.add(Content::Heading { level: level as usize, text });
            }
            TagEnd::CodeBlock => {
                let code = self.take_text().plain();
                self.add(Content::Code(code.trim_end().into()));
            }
            TagEnd::Image => {
                let caption = self.take_text().plain();
                let path = self.picture.take().unwrap_or_default();
                self.add(Content::Picture { path, caption });
            }
            TagEnd::TableCell => {
                let cell = self.take_text();
                self.cells.push(cell);
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                let cells = std::mem::take(&mut self.cells);
                self.add(Content::TableRow { is_first: tag == TagEnd::TableHead, cells });
            }
            _ => self.end_paragraph(),
        }
    }
}

pub(super) fn parse(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        #[expect(clippy::wildcard_enum_match_arm, reason = "the manual has no HTML, footnotes or formulas")]
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) => reader.text.push(&text, reader.style.clone()),
            Event::Code(text) => reader.text.push(&text, SpanStyle { is_code: true, ..reader.style.clone() }),
            Event::SoftBreak => reader.text.push(" ", reader.style.clone()),
            Event::HardBreak => reader.text.push("\n", reader.style.clone()),
            _ => {}
        }
    }
    reader.blocks
}
