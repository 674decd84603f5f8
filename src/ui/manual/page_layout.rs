//! Places the blocks of a page one under another, for one width. A frame then paints only the pieces that are in view.

use egui::{Color32, Rect, Ui, Vec2, pos2, vec2};

use super::markdown::{Block, Content, Span, SpanStyle, Spans};
use super::pages::{Page, png_file};
use super::pictures::png_size;
use super::styled_text::{StyledText, TextLook};
use crate::ui::theme::Colours;

const TEXT_SIZE: f32 = 14.5;
const TABLE_TEXT_SIZE: f32 = 13.5;
const INDENT: f32 = 24.0;
const BLOCK_GAP: f32 = 10.0;
const CELL_PADDING: Vec2 = vec2(7.0, 5.0);
const CODE_PADDING: Vec2 = vec2(10.0, 8.0);
/// A table whose text would have to wrap in less than this is shown as a list of its rows.
const MIN_WRAPPED_COLUMN: f32 = 110.0;

pub(super) enum Drawing {
    Text(StyledText),
    Fill(Color32),
    Picture {
        png: &'static [u8],
        caption: String,
    },
    /// A button that copies this code.
    CopyButton(String),
}

pub(super) struct Piece {
    /// The rectangle is measured from the top left of the page.
    pub rect: Rect,
    pub drawing: Drawing,
}

#[derive(Default)]
pub(super) struct PageLayout {
    pub pieces: Vec<Piece>,
    /// The top of each block of the page.
    pub tops: Vec<f32>,
    pub height: f32,
}

impl PageLayout {
    /// `marked` has the words of a search.
    pub fn new(ui: &Ui, page: &Page, width: f32, marked: &[String]) -> Self {
        let mut builder = Builder { ui, colours: Colours::of(ui), marked, width, layout: Self::default() };
        let is_same_table =
            |_: &Block, next: &Block| matches!(next.content, Content::TableRow { is_first: false, .. });
        for blocks in page.blocks().chunk_by(is_same_table) {
            builder.add(blocks);
        }
        builder.layout
    }

    /// The block that lies at this distance from the top.
    pub fn block_at(&self, y: f32) -> usize {
        self.tops.partition_point(|top| *top <= y).saturating_sub(1)
    }
}

struct Builder<'a> {
    ui: &'a Ui,
    colours: &'static Colours,
    marked: &'a [String],
    width: f32,
    layout: PageLayout,
}

impl<'a> Builder<'a> {
    fn look(&self, size: f32) -> TextLook<'a> {
        TextLook { size, colour: self.colours.text, is_bold: false, marked: self.marked }
    }

    fn push(&mut self, rect: Rect, drawing: Drawing) {
        self.layout.pieces.push(Piece { rect, drawing });
    }

    /// Puts text at `offset` from the bottom left of what has been placed so far, and returns its height.
    fn place_text(&mut self, offset: Vec2, text: StyledText) -> f32 {
        let size = text.galley(self.ui).size();
        self.push(Rect::from_min_size(pos2(0.0, self.layout.height) + offset, size), Drawing::Text(text));
        size.y
    }

    fn add_text(&mut self, left: f32, spans: &Spans, look: TextLook<'_>) {
        let text = StyledText::new(spans, look, self.width - left, self.colours);
        self.layout.height += self.place_text(vec2(left, 0.0), text);
    }

    fn add_line(&mut self, left: f32) {
        let line = Rect::from_min_size(pos2(left, self.layout.height), vec2(self.width - left, 1.0));
        self.push(line, Drawing::Fill(self.colours.line));
        self.layout.height += 1.0;
    }

    /// Adds one block, or all the rows of one table.
    fn add(&mut self, blocks: &[Block]) {
        let block = &blocks[0];
        let left = (block.depth as f32 * INDENT).min(self.width / 2.0);
        if block.heading_level().is_some() && !self.layout.tops.is_empty() {
            self.layout.height += BLOCK_GAP;
        }
        self.layout.tops.push(self.layout.height);
        if let Some(marker) = &block.marker {
            let look = TextLook { colour: self.colours.weak, marked: &[], ..self.look(TEXT_SIZE) };
            let text = StyledText::plain(marker, SpanStyle::default(), look, f32::INFINITY, self.colours);
            let marker_width = text.galley(self.ui).size().x;
            self.place_text(vec2(left - marker_width - 7.0, 0.0), text);
        }
        match &block.content {
            Content::Heading { level, text } => self.add_heading(*level, text),
            Content::Paragraph(text) => self.add_text(left, text, self.look(TEXT_SIZE)),
            Content::Code(code) => self.add_code(left, code),
            Content::TableRow { .. } => self.add_table(left, blocks),
            Content::Picture { path, caption } => self.add_picture(left, path, caption),
        }
        self.layout.height += if block.depth > 0 { 0.6 * BLOCK_GAP } else { BLOCK_GAP };
    }

    fn add_heading(&mut self, level: usize, text: &Spans) {
        let size = [25.0, 19.0].get(level - 1).copied().unwrap_or(15.5);
        self.add_text(
            0.0,
            text,
            TextLook { colour: self.colours.strong, is_bold: level > 1, ..self.look(size) },
        );
        if level <= 2 {
            self.add_line(0.0);
        } else {
            self.layout.height -= 0.5 * BLOCK_GAP;
        }
    }

    fn add_code(&mut self, left: f32, code: &str) {
        const BUTTON_SIZE: Vec2 = vec2(24.0, 22.0);
        let style = SpanStyle { is_code: true, ..SpanStyle::default() };
        let room = self.width - left - CODE_PADDING.x - BUTTON_SIZE.x - 6.0;
        let text = StyledText::plain(code, style, self.look(TABLE_TEXT_SIZE), room, self.colours)
            .without_code_background(self.colours);
        let size = vec2(self.width - left, text.galley(self.ui).size().y + 2.0 * CODE_PADDING.y);
        let frame = Rect::from_min_size(pos2(left, self.layout.height), size);
        self.push(frame, Drawing::Fill(self.colours.field));
        self.place_text(vec2(left, 0.0) + CODE_PADDING, text);
        let button = Rect::from_min_size(frame.right_top() + vec2(-BUTTON_SIZE.x - 4.0, 5.0), BUTTON_SIZE);
        self.push(button, Drawing::CopyButton(code.into()));
        self.layout.height += size.y;
    }

    /// A picture that the window cannot show, such as an animation, is left out with its caption.
    fn add_picture(&mut self, left: f32, path: &str, caption: &str) {
        let Some((png, size)) = png_file(path).and_then(|png| Some((png, png_size(png)?))) else { return };
        let size = (size * ((self.width - left) / size.x).min(1.0)).round();
        let rect = Rect::from_min_size(pos2(left, self.layout.height), size);
        self.push(rect, Drawing::Picture { png, caption: caption.into() });
        self.layout.height += size.y + 4.0;
        let look = TextLook { colour: self.colours.weak, ..self.look(12.5) };
        self.add_text(left, &Spans(vec![Span { text: caption.into(), style: SpanStyle::default() }]), look);
    }

    fn add_table(&mut self, left: f32, blocks: &[Block]) {
        let mut rows = Vec::new();
        for block in blocks {
            if let Content::TableRow { cells, .. } = &block.content {
                rows.push(cells.as_slice());
            }
        }
        let widths = column_widths(&rows, self.width - left);
        for (index, cells) in rows.iter().enumerate() {
            if index > 0 {
                self.layout.tops.push(self.layout.height);
            }
            match &widths {
                Some(widths) => self.add_row(left, cells, widths, index == 0),
                None if index > 0 => self.add_row_as_list(left, cells, rows[0]),
                None => {}
            }
            self.add_line(left);
        }
        self.layout.height += 0.4 * BLOCK_GAP;
    }

    fn add_row(&mut self, left: f32, cells: &[Spans], widths: &[f32], is_first: bool) {
        let look = TextLook { is_bold: is_first, ..self.look(TABLE_TEXT_SIZE) };
        let first_piece = self.layout.pieces.len();
        let mut height: f32 = 0.0;
        let mut x = left;
        for (cell, width) in cells.iter().zip(widths) {
            let text = StyledText::new(cell, look, width - 2.0 * CELL_PADDING.x, self.colours);
            height = height.max(self.place_text(vec2(x.round(), 0.0) + CELL_PADDING, text));
            x += width;
        }
        height += 2.0 * CELL_PADDING.y;
        if is_first {
            let rect = Rect::from_min_size(pos2(left, self.layout.height), vec2(self.width - left, height));
            self.layout.pieces.insert(first_piece, Piece { rect, drawing: Drawing::Fill(self.colours.bar) });
        }
        self.layout.height += height;
    }

    /// Shows a row of a table that is too wide: its first cell, and under it each other cell after its heading.
    fn add_row_as_list(&mut self, left: f32, cells: &[Spans], headings: &[Spans]) {
        let look = self.look(TABLE_TEXT_SIZE);
        self.layout.height += CELL_PADDING.y;
        for (index, (cell, heading)) in cells.iter().zip(headings).enumerate() {
            if index == 0 {
                self.add_text(left, cell, TextLook { is_bold: true, ..look });
            } else if !cell.0.is_empty() {
                let style = SpanStyle { is_italic: true, ..SpanStyle::default() };
                let mut line = cell.clone();
                line.0.insert(0, Span { text: format!("{}: ", heading.plain()), style });
                self.add_text(left + INDENT / 2.0, &line, look);
            }
        }
        self.layout.height += CELL_PADDING.y;
    }
}

/// Estimates the width of a cell's longest word, and that of all its text on one line.
fn cell_widths(cell: &Spans) -> [f32; 2] {
    const LETTER_WIDTH: f32 = 7.3;
    let text = cell.plain();
    let longest_word = text.split_whitespace().map(|word| word.chars().count()).max().unwrap_or_default();
    [longest_word, text.chars().count()]
        .map(|letters| (letters + 1) as f32 * LETTER_WIDTH + 2.0 * CELL_PADDING.x)
}

/// Divides `room` among the columns of a table, or gives `None` if they cannot be read side by side in it. Each column
/// gets its least width, and what is left goes to those with the most text.
fn column_widths(rows: &[&[Spans]], room: f32) -> Option<Vec<f32>> {
    let mut columns = Vec::new();
    for column in 0..rows[0].len() {
        let (mut longest_word, mut longest_line) = (0.0_f32, 0.0_f32);
        for [word, line] in rows.iter().filter_map(|row| row.get(column)).map(cell_widths) {
            longest_word = longest_word.max(word);
            longest_line = longest_line.max(line);
        }
        let least = longest_word.min(0.5 * room).max(MIN_WRAPPED_COLUMN).min(longest_line);
        columns.push((least, longest_line - least + 1.0));
    }
    let spare = room - columns.iter().map(|(least, _)| least).sum::<f32>();
    let wished: f32 = columns.iter().map(|(_, wish)| wish).sum();
    (spare >= 0.0).then(|| columns.iter().map(|(least, wish)| least + spare * wish / wished).collect())
}
