//! Shows one page of the manual in a scroll area, and says which link the user has followed.

use egui::{
    Color32, CursorIcon, EventFilter, Frame, Key, Popup, Rect, RectAlign, Role, ScrollArea, Sense,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::page_layout::{Drawing, PageLayout};
use super::pages::{Page, Place};
use super::pictures::{Pictures, png_size};
use super::styled_text::{StyledText, rects_of};
use crate::editor::EditorContext;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, explain, icon_button};

/// Longer lines than this are hard to read, so a wider page gets wider margins.
const MAX_TEXT_WIDTH: f32 = 760.0;
pub(super) const MARGIN: f32 = 16.0;
/// One press of an arrow key scrolls the page this far, in points.
const KEY_DISTANCE: f32 = 60.0;

/// All that the layout of a page depends on, besides its text.
#[derive(Clone, Copy, PartialEq)]
struct LayoutKey {
    width: f32,
    pixels_per_point: f32,
    is_dark: bool,
}

pub(super) struct PageView {
    pub page: &'static Page,
    /// The block at the top of the view. It stays there when the page is laid out again.
    top_block: usize,
    /// The words of the search that led to this page.
    marked: Vec<String>,
    key: Option<LayoutKey>,
    layout: PageLayout,
    pictures: Pictures,
}

impl PageView {
    pub fn new(Place { page, block }: Place, marked: Vec<String>) -> Self {
        Self {
            page,
            top_block: block,
            marked,
            key: None,
            layout: PageLayout::default(),
            pictures: Pictures::default(),
        }
    }

    pub fn place(&self) -> Place {
        Place { page: self.page, block: self.top_block }
    }

    /// Returns the place that the user has chosen a link to.
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) -> Option<Place> {
        let width = (ui.available_width() - 2.0 * MARGIN).clamp(100.0, MAX_TEXT_WIDTH).floor();
        let key =
            LayoutKey { width, pixels_per_point: ui.pixels_per_point(), is_dark: ui.visuals().dark_mode };
        let mut scroll = ScrollArea::vertical().id_salt("page").auto_shrink(false).animated(false);
        if self.key != Some(key) {
            self.key = Some(key);
            self.layout = PageLayout::new(ui, self.page, width, &self.marked);
            scroll = scroll
                .vertical_scroll_offset(self.layout.tops.get(self.top_block).copied().unwrap_or_default());
        }
        // A jump past the end of the last page would count as overscroll, and spring back from its heading.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let key_scroll = scrolling_by_keys(ui, self.page);
        let shown = scroll.show_viewport(ui, |ui, viewport| {
            if key_scroll != 0.0 {
                ui.scroll_with_delta(vec2(0.0, key_scroll));
            }
            // The page ends with some room, so that its last heading can come to the top of the view.
            let last_heading = self.page.blocks().iter().rposition(|block| block.heading_level().is_some());
            let least_height = last_heading.map_or(0.0, |block| self.layout.tops[block] + viewport.height());
            let height = (self.layout.height + 2.0 * MARGIN).max(least_height);
            let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
            let origin = vec2(room.center().x - width / 2.0, room.top() + MARGIN / 2.0).round();
            self.show_pieces(ui, editor, origin)
        });
        self.top_block = self.layout.block_at(shown.state.clamped_offset().y + MARGIN);
        shown.inner
    }

    fn show_pieces(&mut self, ui: &mut Ui, editor: EditorContext<'_>, origin: egui::Vec2) -> Option<Place> {
        let mut followed = None;
        for (index, piece) in self.layout.pieces.iter().enumerate() {
            let rect = piece.rect.translate(origin);
            if !ui.is_rect_visible(rect) {
                continue;
            }
            let mut ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
            match &piece.drawing {
                Drawing::Text(text) => followed = show_text(&ui, text, rect, self.page).or(followed),
                Drawing::Fill(colour) => {
                    ui.painter().rect_filled(rect, if rect.height() > 1.0 { 4 } else { 0 }, *colour);
                }
                Drawing::Picture { png, caption } => {
                    show_picture(&ui, editor, &mut self.pictures, png, caption, rect);
                }
                Drawing::CopyButton(code) => {
                    ui.spacing_mut().button_padding.x = 4.0;
                    if icon_button(&mut ui, Icon::Copy, "Copy this code").clicked() {
                        ui.ctx().copy_text(code.clone());
                    }
                }
            }
        }
        followed
    }
}

/// Lets Tab reach the page itself, and returns how far the arrow keys then scroll it.
fn scrolling_by_keys(ui: &Ui, page: &Page) -> f32 {
    let rect = ui.available_rect_before_wrap();
    let response = ui.interact(rect, ui.scope_id().with("text"), Sense::focusable_noninteractive());
    response.widget_info(|| WidgetInfo::labeled(Role::Document, true, format!("Page: {}", page.title)));
    if !response.has_focus() {
        return 0.0;
    }
    let filter = EventFilter { vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    KEY_DISTANCE
        * ui.input(|input| input.num_presses(Key::ArrowUp) as f32 - input.num_presses(Key::ArrowDown) as f32)
}

/// Paints text, and returns the place of the link in it that was clicked.
fn show_text(ui: &Ui, text: &StyledText, rect: Rect, page: &'static Page) -> Option<Place> {
    text.paint(ui, rect.min);
    let galley = text.galley(ui);
    let label = ui.interact(rect, ui.scope_id().with("label"), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
    let mut followed = None;
    for link in &text.links {
        // A link that wraps has a rectangle in each row, and the keyboard stops only at the first.
        for (row, part) in rects_of(&galley, &link.characters).into_iter().enumerate() {
            let part = part.translate(rect.min.to_vec2());
            let sense = if row == 0 { Sense::click() } else { Sense::CLICK };
            let response = ui.interact(part, ui.scope_id().with((link.characters.start, row)), sense);
            if row == 0 {
                response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &link.text));
            }
            if response.hovered() {
                ui.painter().hline(part.x_range(), part.bottom() - 2.0, (1.0, Colours::of(ui).accent));
            }
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                followed = Place::of_link(&link.target, Some(page));
            }
        }
    }
    followed
}

/// Paints a picture. A click on it shows it as large as the window allows.
fn show_picture(
    ui: &Ui,
    editor: EditorContext<'_>,
    pictures: &mut Pictures,
    png: &'static [u8],
    caption: &str,
    rect: Rect,
) {
    let mut paint = |ui: &Ui, rect: Rect| {
        if let Some(texture) = pictures.texture(ui.ctx(), editor, png, rect.width()) {
            ui.painter().image(texture, rect, WHOLE_PICTURE, Color32::WHITE);
        }
        ui.painter().rect_stroke(rect, 0, (1.0, Colours::of(ui).line), StrokeKind::Inside);
    };
    paint(ui, rect);
    let response = ui.interact(rect, ui.scope_id().with("picture"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, caption));
    let words = ["Enlarge the picture", "Click to see this picture larger. A second click or Esc closes it"];
    let response = explain(response, words, None, String::new).on_hover_cursor(CursorIcon::ZoomIn);
    let window = ui.ctx().content_rect();
    // The border and the note keep a picture of the window from being taken for the window itself.
    let frame = Frame::popup(ui.style()).stroke((2.0, Colours::of(ui).accent));
    let popup = Popup::from_toggle_button_response(&response).frame(frame);
    let centred = RectAlign { parent: egui::Align2::CENTER_CENTER, child: egui::Align2::CENTER_CENTER };
    popup.at_position(window.center()).align(centred).align_alternatives(&[]).show(|ui| {
        let size = png_size(png).unwrap_or(rect.size());
        let scale = (0.88 * window.size() / size).min_elem().min(1.0);
        let (_, large) = ui.allocate_space((size * scale).round());
        paint(ui, large);
        ui.colored_label(
            Colours::of(ui).accent,
            "A picture from the manual. Click it or press Esc to close it",
        );
    });
}
