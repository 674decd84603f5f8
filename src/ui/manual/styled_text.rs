//! Text in the manual's type: its fonts, bold, code, links and the marks on the words of a search.

use std::ops::Range;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::text::{ByteIndex, LayoutJob, LayoutSection, TextFormat};
use egui::{Align, Color32, Context, FontData, FontFamily, FontId, Galley, Pos2, Rect, Ui, vec2};

use super::markdown::{Span, SpanStyle, Spans};
use super::pages::is_in_manual;
use crate::ui::theme::Colours;

const LINE_HEIGHT_RATIO: f32 = 1.42;
const CODE_SIZE_RATIO: f32 = 0.88;
const EXTRA_SPACE: f32 = 1.5;

/// The window's own font lacks some signs that the manual uses, such as the arrow between a menu and its item. The
/// manual's family takes those from the monospaced font.
pub(super) fn install_fonts(context: &Context) {
    for (name, font) in [
        ("manual text", epaint_default_fonts::UBUNTU_LIGHT),
        ("manual signs", epaint_default_fonts::HACK_REGULAR),
    ] {
        let family = InsertFontFamily { family: font_family(), priority: FontPriority::Lowest };
        context.add_font(FontInsert::new(name, FontData::from_static(font), vec![family]));
    }
}

fn font_family() -> FontFamily {
    FontFamily::Name("manual".into())
}

#[derive(Clone, Copy)]
pub(super) struct TextLook<'a> {
    pub size: f32,
    pub colour: Color32,
    pub is_bold: bool,
    /// These words are marked wherever they occur. They are in lower case.
    pub marked: &'a [String],
}

pub(super) struct Link {
    /// The link's characters in the text.
    pub characters: Range<usize>,
    pub text: String,
    pub target: String,
}

/// Text that is ready to be wrapped and painted.
pub(super) struct StyledText {
    job: LayoutJob,
    /// The window has no bold font. This is the same text with all but its bold words invisible, and is painted again
    /// one pixel to the right.
    bold: Option<LayoutJob>,
    pub links: Vec<Link>,
}

impl StyledText {
    pub fn new(spans: &Spans, look: TextLook<'_>, width: f32, colours: &Colours) -> Self {
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        let mut bold_sections = Vec::new();
        let mut links: Vec<Link> = Vec::new();
        let mut space_after_last = 0.0;
        for Span { text, style } in &spans.0 {
            // The background of code, and the second stroke of bold letters, would narrow the spaces around them.
            let is_inline_code = style.is_code && spans.0.len() > 1;
            let mut leading_space =
                if is_inline_code && !job.is_empty() { EXTRA_SPACE } else { space_after_last };
            space_after_last = if is_inline_code || style.is_bold { EXTRA_SPACE } else { 0.0 };
            let link = style.link.as_ref().filter(|link| is_in_manual(link));
            if let Some(target) = link {
                let start = job.text.chars().count();
                let end = start + text.chars().count();
                match links.last_mut().filter(|last| last.characters.end == start && last.target == *target) {
                    Some(last) => {
                        last.characters.end = end;
                        last.text += text;
                    }
                    None => links.push(Link {
                        characters: start..end,
                        text: text.clone(),
                        target: target.clone(),
                    }),
                }
            }
            let format = text_format(style, link.is_some(), look, colours);
            for (part, is_marked) in split_at_words(text, look.marked) {
                let start = job.text.len();
                job.text += part;
                let background = if is_marked { colours.selected } else { format.background };
                let bytes = ByteIndex(start)..ByteIndex(job.text.len());
                let section = LayoutSection::new(bytes, TextFormat { background, ..format.clone() });
                job.sections
                    .push(LayoutSection { leading_space: std::mem::take(&mut leading_space), ..section });
                bold_sections.push(style.is_bold || look.is_bold);
            }
        }
        let bold = bold_sections.contains(&true).then(|| only_bold(&job, &bold_sections));
        Self { job, bold, links }
    }

    pub fn plain(text: &str, style: SpanStyle, look: TextLook<'_>, width: f32, colours: &Colours) -> Self {
        Self::new(&Spans(vec![Span { text: text.into(), style }]), look, width, colours)
    }

    /// Takes the background off code, for a block that has a background of its own.
    pub fn without_code_background(mut self, colours: &Colours) -> Self {
        for section in &mut self.job.sections {
            if section.format.background != colours.selected {
                section.format.background = Color32::TRANSPARENT;
            }
        }
        self
    }

    /// egui keeps the galleys of the last frame, so this shapes only text that has just come into view.
    pub fn galley(&self, ui: &Ui) -> std::sync::Arc<Galley> {
        ui.painter().layout_job(self.job.clone())
    }

    pub fn paint(&self, ui: &Ui, position: Pos2) {
        ui.painter().galley(position, self.galley(ui), Color32::PLACEHOLDER);
        if let Some(bold) = &self.bold {
            let one_pixel = vec2(1.0 / ui.pixels_per_point(), 0.0);
            ui.painter().galley(
                position + one_pixel,
                ui.painter().layout_job(bold.clone()),
                Color32::PLACEHOLDER,
            );
        }
    }
}

fn text_format(style: &SpanStyle, is_link: bool, look: TextLook<'_>, colours: &Colours) -> TextFormat {
    let mut format = TextFormat::simple(FontId::new(look.size, font_family()), look.colour);
    format.line_height = Some((look.size * LINE_HEIGHT_RATIO).round());
    format.valign = Align::Center;
    format.italics = style.is_italic;
    if style.is_code {
        format.font_id = FontId::monospace(look.size * CODE_SIZE_RATIO);
        format.background = colours.control.gamma_multiply(0.7);
    }
    if style.is_bold || look.is_bold {
        format.extra_letter_spacing = 0.4;
    }
    if is_link {
        format.color = colours.accent;
    }
    format
}

fn only_bold(job: &LayoutJob, bold_sections: &[bool]) -> LayoutJob {
    let mut bold = job.clone();
    for (section, is_bold) in bold.sections.iter_mut().zip(bold_sections) {
        section.format.background = Color32::TRANSPARENT;
        section.format.color = section.format.color.gamma_multiply(if *is_bold { 0.7 } else { 0.0 });
    }
    bold
}

/// Splits a text into the parts that are one of `words`, and those between them.
fn split_at_words<'a>(text: &'a str, words: &[String]) -> Vec<(&'a str, bool)> {
    let lower = text.to_ascii_lowercase();
    let mut parts = Vec::new();
    let mut done = 0;
    while let Some((start, length)) =
        words.iter().filter_map(|word| Some((done + lower[done..].find(word)?, word.len()))).min()
    {
        parts.push((&text[done..start], false));
        done = start + length;
        parts.push((&text[start..done], true));
    }
    parts.push((&text[done..], false));
    parts.retain(|(part, _)| !part.is_empty());
    parts
}

/// The rectangles that some characters of a galley take, one for each row that they lie in.
pub(super) fn rects_of(galley: &Galley, characters: &Range<usize>) -> Vec<Rect> {
    let mut rects = Vec::new();
    let mut first = 0;
    for row in &galley.rows {
        let start = characters.start.saturating_sub(first);
        let end = characters.end.saturating_sub(first).min(row.glyphs.len());
        if start < end {
            let span = row.pos.x + row.glyphs[start].pos.x..=row.pos.x + row.glyphs[end - 1].max_x();
            rects.push(Rect::from_x_y_ranges(span, row.rect().y_range()));
        }
        first += row.glyphs.len() + usize::from(row.ends_with_newline);
    }
    rects
}
