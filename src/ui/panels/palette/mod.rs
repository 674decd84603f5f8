//! The palette: a grid with a picture of each ink that can be put on the current layer, under its category.
//!
//! The favourites come first, and above the grid is a row of the inks that were last chosen. A search looks through
//! every category, whichever one is chosen.

mod listing;
mod swatch;

use std::sync::Arc;

use egui::{Align, Key, Layout, Popup, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{EditorContext, Ink, PreferenceRequest, ToolRequest, best_match};
use crate::rules::Realm;
use crate::ui::render::ArtCache;
use crate::ui::widgets::{explain, flat_icon, heading};
use listing::{Listing, ListingCache};
use swatch::{InkList, Swatch, favourite_words};

const MIN_SWATCH_SIZE: Vec2 = vec2(52.0, 72.0);
const RECENT_SWATCH_SIDE: f32 = 28.0;
const FAVOURITES: &str = "Favourites";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum CategoryChoice {
    #[default]
    All,
    Favourites,
    /// The category with this title. On a layer that lacks it, all are shown.
    One(String),
}

#[derive(Default)]
pub(in crate::ui) struct Palette {
    search: String,
    category: CategoryChoice,
    /// The ink that was held in the last frame. The palette scrolls to the held ink when the map's picker changes it.
    previous_ink: Option<Ink>,
    cache: ListingCache,
}

/// What the rows of the grid share in one frame.
struct Grid<'a> {
    editor: EditorContext<'a>,
    listing: &'a Listing,
    held: &'a Ink,
    scrolls_to_held: bool,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let map = editor.tab().document.map();
        let layer = editor.tab().layer();
        let held = editor.tools.ink(map, layer);
        ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
        from_the_right(ui, |ui| {
            self.category_menu(ui, editor);
            self.search_field(ui, editor);
        });
        let listing = self.listing(editor);
        // A click on a favourite or a recent ink must not scroll the grid away.
        let has_changed = self.previous_ink.replace(held.clone()).is_some_and(|previous| previous != held);
        let scrolls_to_held = has_changed && !ui.rect_contains_pointer(ui.max_rect());
        let grid = Grid { editor, listing: &listing, held: &held, scrolls_to_held };
        from_the_right(ui, |ui| grid.recent_row(ui, art));

        let chosen = self.category_in_force(&listing);
        let scroll_id = (scroll_id(map.layer(layer).kind.realm), &chosen);
        ScrollArea::vertical().id_salt(scroll_id).auto_shrink(false).min_scrolled_height(0.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing = Vec2::ZERO;
                let is_searching = !self.search.trim().is_empty();
                if !is_searching && matches!(chosen, CategoryChoice::All | CategoryChoice::Favourites) {
                    grid.section(ui, art, FAVOURITES, &listing.favourites, InkList::Favourites);
                }
                for category in &listing.found {
                    if chosen == CategoryChoice::All || chosen == CategoryChoice::One(category.title.clone())
                    {
                        grid.section(ui, art, &category.title, &category.inks, InkList::Categories);
                    }
                }
                ui.add_space(8.0);
                if listing.found.is_empty() {
                    ui.weak(format!("Nothing that can be painted on {} matches that. Each layer has its own palette.", map.layer(layer).kind.name));
                } else if chosen == CategoryChoice::Favourites && listing.favourites.is_empty() {
                    ui.weak("You have no favourites for this layer. Choose something in the palette, and click the star above to add it.");
                } else if chosen == CategoryChoice::All && !is_searching && map.metadata().players.is_empty()
                {
                    ui.weak("To paint territory, first add players under “Players…” in the Map menu");
                }
            },
        );
    }

    fn listing(&mut self, editor: EditorContext<'_>) -> Arc<Listing> {
        let tab = editor.tab();
        self.cache.get(tab.document.map(), tab.layer(), &self.search, &editor.preferences().inks)
    }

    fn category_in_force(&self, listing: &Listing) -> CategoryChoice {
        let is_absent =
            matches!(&self.category, CategoryChoice::One(title) if !listing.titles.contains(title));
        if is_absent || !self.search.trim().is_empty() { CategoryChoice::All } else { self.category.clone() }
    }

    fn category_menu(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        const MAX_HEIGHT: f32 = 420.0;
        let listing = self.listing(editor);
        let in_force = self.category_in_force(&listing);
        let is_narrowed = in_force != CategoryChoice::All;
        let button =
            ui.add(flat_icon(Icon::ListFilter).frame_when_inactive(is_narrowed).selected(is_narrowed));
        let words = ["Categories", "Show one category of the palette, or only your favourites"];
        Popup::menu(&explain(button, words, None, String::new)).show(|ui| {
            let general = [(CategoryChoice::All, "All categories"), (CategoryChoice::Favourites, FAVOURITES)];
            let titled =
                listing.titles.iter().map(|title| (CategoryChoice::One(title.clone()), title.as_str()));
            ScrollArea::vertical().max_height(MAX_HEIGHT).show(ui, |ui| {
                for (choice, title) in general.into_iter().chain(titled) {
                    if ui
                        .selectable_label(choice == in_force, title)
                        .on_hover_text("Show only this part of the palette")
                        .clicked()
                    {
                        self.category = choice;
                        self.search.clear();
                        ui.close();
                    }
                }
            });
        });
    }

    fn search_field(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search the palette").margin(vec2(6.0, 4.0));
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name("Search the palette")
            .on_hover_text("Type a few letters. Enter chooses the best match");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let listing = self.listing(editor);
            if let Some(ink) = best_match(editor.tab().document.map(), &listing.found, &self.search) {
                editor.send(ToolRequest::ChooseInk(ink.clone()));
            }
            self.search.clear();
        }
    }
}

fn from_the_right(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), controls));
}

/// The layers of one realm have the same inks, so they share a scroll position.
fn scroll_id(realm: Realm) -> u8 {
    match realm {
        Realm::Ether => 0,
        Realm::Surface => 1,
        Realm::Underground => 2,
    }
}

impl Grid<'_> {
    fn swatch<'a>(&self, ink: &'a Ink, list: InkList) -> Swatch<'a> {
        Swatch { ink, list, is_held: ink == self.held, is_favourite: self.listing.favourites.contains(ink) }
    }

    /// Adds the star of the held ink, and to its left as many recent inks as fit. The row has its height even when it
    /// is empty, so that the first click does not move the grid.
    fn recent_row(&self, ui: &mut Ui, art: &mut ArtCache) {
        ui.set_min_height(RECENT_SWATCH_SIDE);
        let is_favourite = self.listing.favourites.contains(self.held);
        let star = ui.add(flat_icon(Icon::Star).frame_when_inactive(is_favourite).selected(is_favourite));
        let held_name = self.held.name(self.editor.tab().document.map());
        let words = [
            favourite_words(is_favourite)[0],
            &format!("This applies to {held_name}. You can also right click anything in the palette"),
        ];
        if explain(star, words, None, String::new).clicked() {
            self.editor.send(PreferenceRequest::ToggleFavourite(self.held.clone()));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            heading(ui, "Recent");
            if self.listing.recent.is_empty() {
                ui.add_space(4.0);
                ui.label(RichText::new("none yet").small().weak());
            }
            ui.add_space(2.0);
            ui.spacing_mut().item_spacing.x = 0.0;
            let room = (ui.available_width() / RECENT_SWATCH_SIDE) as usize;
            for ink in self.listing.recent.iter().take(room) {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(RECENT_SWATCH_SIDE), Sense::hover());
                swatch::show(ui, self.editor, art, &self.swatch(ink, InkList::Recent), rect);
            }
        });
    }

    fn section(&self, ui: &mut Ui, art: &mut ArtCache, title: &str, inks: &[Ink], list: InkList) {
        if inks.is_empty() {
            return;
        }
        let columns = (ui.available_width() / MIN_SWATCH_SIZE.x).floor().max(1.0);
        let size = vec2((ui.available_width() / columns).floor().max(0.0), MIN_SWATCH_SIZE.y);
        // Only the keyboard and a screen reader need the swatches that are scrolled out of sight.
        let needs_all = ui.memory(|memory| memory.focused().is_some())
            || ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_some();
        heading(ui, title);
        for row in inks.chunks(columns as usize) {
            let (_, row_rect) = ui.allocate_space(vec2(size.x * columns, size.y));
            for (column, ink) in row.iter().enumerate() {
                let rect = Rect::from_min_size(row_rect.min + vec2(column as f32 * size.x, 0.0), size);
                if self.scrolls_to_held && ink == self.held && list == InkList::Categories {
                    ui.scroll_to_rect(rect, None);
                }
                if needs_all || ui.is_rect_visible(rect) {
                    swatch::show(ui, self.editor, art, &self.swatch(ink, list), rect);
                }
            }
        }
        ui.add_space(6.0);
    }
}
