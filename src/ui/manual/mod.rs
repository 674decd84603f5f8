//! The manual, in a column at the right of the window. It stays open in every workspace, and beside any dialog.
//!
//! The editor says whether it is open, and which section was last asked for. [`Manual`] keeps the rest: the open page,
//! the way back and the search. `pages` has the text, `markdown` reads it, `page_layout` places it and `page_view`
//! paints it.

mod lists;
mod markdown;
mod page_layout;
mod page_view;
mod pages;
mod pictures;
mod search;
mod styled_text;
#[cfg(test)]
mod tests;

use egui::style::ScrollStyle;
use egui::{
    Align, Area, Context, Frame, Id, Key, LayerId, Layout, Order, Panel, Rect, TextEdit, Ui, UiBuilder, vec2,
};
use lucide_icons::Icon;

use super::theme::Colours;
use super::widgets::{flat_icon, icon, icon_button, offer};
use crate::editor::{EditorContext, HelpLookup, HelpRequest};
use page_view::PageView;
use pages::Place;

const MIN_WIDTH: f32 = 280.0;
const BAR_HEIGHT: f32 = 32.0;
const MAX_STEPS_BACK: usize = 100;
const MAX_SEARCH_LENGTH: usize = 100;

/// What the manual shows under its bar.
#[derive(Clone, Copy, Default, PartialEq)]
enum Showing {
    #[default]
    Contents,
    Matches,
    Page,
}

/// Something that was shown earlier, which Back returns to.
enum Visit {
    Page(Place),
    Search(String),
}

#[derive(Default)]
pub(super) struct Manual {
    /// The last lookup that has been shown.
    lookup: Option<HelpLookup>,
    /// The column that the manual has in this frame, if it is open.
    rect: Option<Rect>,
    showing: Showing,
    view: Option<PageView>,
    history: Vec<Visit>,
    search: String,
    matches: Vec<search::Match>,
}

impl Manual {
    pub fn new(context: &Context) -> Self {
        styled_text::install_fonts(context);
        Self::default()
    }

    /// The width that the manual takes from the window in this frame.
    pub fn width(&self) -> f32 {
        self.rect.map_or(0.0, |rect| rect.width())
    }

    /// Takes the manual's column from the right of `ui`, if the manual is open. The user can drag the column's edge.
    pub fn take_room(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        self.rect = None;
        if editor.help.lookup().is_none() {
            return;
        }
        let window_width = ui.available_width();
        let panel = Panel::right("manual")
            .frame(Frame::new().fill(Colours::of(ui).panel))
            .resizable(true)
            .default_size((0.33 * window_width).min(680.0))
            .size_range(MIN_WIDTH..=(0.6 * window_width).max(MIN_WIDTH));
        let column = panel.show(ui, |ui| {
            ui.take_available_space();
            ui.max_rect()
        });
        // The strip at the left is the handle for resizing, which the manual must not cover.
        self.rect = Some(column.inner.with_min_x(column.inner.left() + 4.0));
    }

    /// Fills the column. It is a layer of its own, which lies over the backdrop of a dialog so that it can still be used.
    pub fn show(&mut self, context: &Context, editor: EditorContext<'_>) {
        let lookup = editor.help.lookup();
        if lookup != self.lookup {
            self.lookup = lookup;
            self.look_up(lookup);
            context.request_repaint();
        }
        let Some(rect) = self.rect else { return };
        let id = Id::unique("manual column");
        let dialog_layer =
            context.memory(|memory| memory.top_modal_layer()).filter(|_| !editor.dialogs.is_empty());
        let order = dialog_layer.map_or(Order::Middle, |layer| layer.order);
        if let Some(dialog_layer) = dialog_layer {
            context.set_sublayer(dialog_layer, LayerId::new(order, id));
        }
        let area = Area::new(id).order(order).fixed_pos(rect.min).constrain(false).fade_in(false);
        area.default_size(rect.size()).show(context, |ui| {
            ui.set_clip_rect(rect);
            ui.set_min_size(rect.size());
            ui.painter().rect_filled(rect, 0, Colours::of(ui).panel);
            let (bar, body) = rect.split_top_bottom_at_y(rect.top() + BAR_HEIGHT);
            ui.painter().rect_filled(bar, 0, Colours::of(ui).bar);
            let builder = UiBuilder::new().id_salt("bar").max_rect(bar.shrink2(vec2(4.0, 0.0)));
            self.bar(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))), editor);
            let mut ui = ui.new_child(UiBuilder::new().id_salt("body").max_rect(body));
            ui.set_clip_rect(body);
            ui.spacing_mut().scroll = ScrollStyle::thin();
            self.body(&mut ui, editor);
        });
    }

    fn look_up(&mut self, lookup: Option<HelpLookup>) {
        let Some(lookup) = lookup else {
            // A closed manual keeps no textures, and Back still finds the page that was open.
            self.remember();
            self.view = None;
            self.showing = Showing::Contents;
            return;
        };
        if let Some(place) = Place::of_link(lookup.link, None) {
            self.go_to(place);
        }
    }

    /// Adds what is being shown to the way back.
    fn remember(&mut self) {
        self.history.extend(self.view.as_ref().map(|view| Visit::Page(view.place())));
        if self.showing == Showing::Matches {
            self.history.push(Visit::Search(std::mem::take(&mut self.search)));
        }
        self.history.drain(..self.history.len().saturating_sub(MAX_STEPS_BACK));
    }

    fn go_to(&mut self, place: Place) {
        let marked =
            if self.showing == Showing::Matches { search::words_of(&self.search) } else { Vec::new() };
        if self.showing == Showing::Matches || self.view.as_ref().map(PageView::place) != Some(place) {
            self.remember();
        }
        self.view = Some(PageView::new(place, marked));
        self.showing = Showing::Page;
    }

    /// A list lies over the open page, so Back first puts the list away.
    fn can_go_back(&self) -> bool {
        !self.history.is_empty() || self.showing != Showing::Page && self.view.is_some()
    }

    fn go_back(&mut self) {
        self.search.clear();
        if self.showing != Showing::Page && self.view.is_some() {
            self.showing = Showing::Page;
            return;
        }
        match self.history.pop() {
            Some(Visit::Page(place)) => {
                self.view = Some(PageView::new(place, Vec::new()));
                self.showing = Showing::Page;
            }
            Some(Visit::Search(search)) => {
                self.view = None;
                self.search = search;
                self.update_matches();
            }
            None => {}
        }
    }

    fn update_matches(&mut self) {
        let words = search::words_of(&self.search);
        self.matches = search::find(&words);
        self.showing = if words.is_empty() { self.page_or_contents() } else { Showing::Matches };
    }

    fn page_or_contents(&self) -> Showing {
        if self.view.is_some() { Showing::Page } else { Showing::Contents }
    }

    fn bar(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        let disabled_reason = (!self.can_go_back()).then_some("You have opened no earlier page");
        let words = ["Back", "Return to the place in the manual that you were reading before"];
        if offer(ui, flat_icon(Icon::ArrowLeft), words, disabled_reason).clicked() {
            self.go_back();
        }
        let shows_contents = self.showing == Showing::Contents;
        let contents = egui::Button::selectable(shows_contents, (icon(Icon::List), "Contents"));
        if offer(ui, contents, ["Contents", "List all the pages of the manual"], None).clicked() {
            self.search.clear();
            self.showing = if shows_contents { self.page_or_contents() } else { Showing::Contents };
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Close the manual").clicked() {
                editor.send(HelpRequest::Close);
                ui.ctx().request_repaint();
            }
            let field = TextEdit::singleline(&mut self.search)
                .hint_text("Search the manual")
                .char_limit(MAX_SEARCH_LENGTH)
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Search the manual").on_hover_text(
                "List the sections that have all the words that you type. Enter opens the first",
            );
            if field.changed() {
                self.update_matches();
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(first) =
                self.matches.first().filter(|_| is_entered && self.showing == Showing::Matches)
            {
                self.go_to(first.place);
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let chosen = match self.showing {
            Showing::Contents => lists::contents(ui, self.view.as_ref().map(|view| view.page)),
            Showing::Matches => lists::search_results(ui, &self.matches, &search::words_of(&self.search)),
            Showing::Page => self.view.as_mut().and_then(|view| view.show(ui, editor)),
        };
        if let Some(place) = chosen {
            self.go_to(place);
            ui.ctx().request_repaint();
        }
    }
}
