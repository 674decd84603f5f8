//! The palette: a searchable grid with a picture of each ink that can be put on the current layer.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, FontId, Key, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::editor::{EditorContext, Ink, PaletteSection, ToolRequest, palette};
use crate::map::{Class, Layer, LayerIndex, Map, Plane};
use crate::rules::Realm;
use crate::ui::render::ArtCache;
use crate::ui::theme::{Colours, icon_family};
use crate::ui::widgets::{WHOLE_PICTURE, explain, heading};

const PICTURE_SIDE: f32 = 42.0;
const MIN_SWATCH_SIZE: Vec2 = vec2(52.0, 72.0);
/// A name with more characters than this is broken into two lines, and a word with more is set smaller.
const MAX_LINE_LENGTH: usize = 10;

#[derive(Default)]
pub(in crate::ui) struct Palette {
    search: String,
    /// The ink that was held in the last frame. The palette scrolls to the held ink when that changes.
    previous_ink: Option<Ink>,
    last_search: Option<SearchResult>,
}

/// The sections that a search found, with the inputs that they depend on.
struct SearchResult {
    map: Map,
    layer: LayerIndex,
    search: String,
    sections: Arc<[PaletteSection]>,
}

impl SearchResult {
    fn is_valid_for(&self, map: &Map, layer: LayerIndex, search: &str) -> bool {
        Arc::ptr_eq(self.map.rules(), map.rules())
            && self.map.layers().iter().map(Layer::id).eq(map.layers().iter().map(Layer::id))
            && std::ptr::eq(self.map.metadata(), map.metadata())
            && self.layer == layer
            && self.search == search
    }
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let map = editor.tab().document.map();
        let layer = editor.tab().layer();
        self.search_field(ui, editor);
        let sections = self.sections(map, layer);
        let held = editor.tools.ink(map, layer);
        let scrolls_to_held =
            self.previous_ink.replace(held.clone()).is_some_and(|previous| previous != held);
        ScrollArea::vertical().id_salt(scroll_id(map.layer(layer).kind.realm)).auto_shrink(false).show(
            ui,
            |ui| {
                let columns = (ui.available_width() / MIN_SWATCH_SIZE.x).floor().max(1.0);
                let size = vec2((ui.available_width() / columns).floor(), MIN_SWATCH_SIZE.y);
                ui.spacing_mut().item_spacing = Vec2::ZERO;
                // Only the keyboard and a screen reader need the swatches that are scrolled out of sight.
                let needs_all = ui.memory(|memory| memory.focused().is_some())
                    || ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_some();
                for section in sections.iter() {
                    ui.add_space(6.0);
                    heading(ui, section.title);
                    for row in section.inks.chunks(columns as usize) {
                        let (_, row_rect) = ui.allocate_space(vec2(size.x * columns, size.y));
                        for (column, ink) in row.iter().enumerate() {
                            let rect =
                                Rect::from_min_size(row_rect.min + vec2(column as f32 * size.x, 0.0), size);
                            let is_held = *ink == held;
                            if scrolls_to_held && is_held {
                                ui.scroll_to_rect(rect, None);
                            }
                            if needs_all || ui.is_rect_visible(rect) {
                                swatch(ui, editor, art, layer, ink, rect, is_held);
                            }
                        }
                    }
                }
                ui.add_space(8.0);
                if sections.is_empty() {
                    ui.weak(format!("Nothing on {} is called that.", map.layer(layer).kind.name));
                } else if self.search.is_empty() && map.metadata().players.is_empty() {
                    ui.weak("To paint territory, add players: see the Map menu.");
                }
            },
        );
    }

    fn search_field(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search the palette").margin(vec2(6.0, 4.0));
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name("Search the palette")
            .on_hover_text("Type a few letters. Enter takes the first that is found");
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let tab = editor.tab();
            if let Some(section) = self.sections(tab.document.map(), tab.layer()).first() {
                editor.send(ToolRequest::ChooseInk(section.inks[0].clone()));
            }
            self.search.clear();
        }
    }

    /// The sections that match the search. They are worked out again only when one of their inputs has changed.
    fn sections(&mut self, map: &Map, layer: LayerIndex) -> Arc<[PaletteSection]> {
        if let Some(result) = &self.last_search
            && result.is_valid_for(map, layer, &self.search)
        {
            return Arc::clone(&result.sections);
        }
        let sections = matching_sections(map, layer, &self.search).into();
        let result = SearchResult { map: map.clone(), layer, search: self.search.clone(), sections };
        Arc::clone(&self.last_search.insert(result).sections)
    }
}

/// The layers of one realm have the same inks, so they share a scroll position.
fn scroll_id(realm: Realm) -> u8 {
    match realm {
        Realm::Ether => 0,
        Realm::Surface => 1,
        Realm::Underground => 2,
    }
}

/// Keeps the inks that have every word of `search` in their name or their section's title. Descriptions are searched
/// too, but only if no ink matches by its name alone.
fn matching_sections(map: &Map, layer: LayerIndex, search: &str) -> Vec<PaletteSection> {
    let mut sections = palette(map, layer);
    if search.trim().is_empty() {
        return sections;
    }
    let search = search.to_lowercase();
    let has_words = |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let any_name_matches =
        sections.iter().flat_map(|section| &section.inks).any(|ink| has_words(ink.name(map)));
    for PaletteSection { title, inks } in &mut sections {
        inks.retain(|ink| {
            let description = if any_name_matches { "" } else { ink.description(map) };
            has_words(format!("{} {title} {description}", ink.name(map)))
        });
    }
    sections.retain(|section| !section.inks.is_empty());
    sections
}

/// Draws the button of one ink. It is painted by hand, because an `egui::Button` costs several times as much and the
/// palette has scores of them.
fn swatch(
    ui: &Ui,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    layer: LayerIndex,
    ink: &Ink,
    rect: Rect,
    is_held: bool,
) {
    let map = editor.tab().document.map();
    let name = ink.name(map);
    let response = ui.interact(rect, ui.scope_id().with(ink), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, &name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        if is_held || response.hovered() || response.has_focus() {
            let visuals = ui.style().interact_selectable(&response, is_held);
            painter.rect(
                rect,
                visuals.corner_radius,
                visuals.weak_bg_fill,
                visuals.bg_stroke,
                StrokeKind::Inside,
            );
        }
        let picture =
            Rect::from_center_size(response.rect.center_top() + vec2(0.0, 24.0), Vec2::splat(PICTURE_SIDE));
        let texture = art.ink_swatch(ui.ctx(), map, layer, ink, PICTURE_SIDE);
        painter.image(texture, picture, WHOLE_PICTURE, Color32::WHITE);
        if let Some(symbol) = symbol(ink) {
            let font = FontId::new(20.0, icon_family());
            painter.text(picture.center(), Align2::CENTER_CENTER, symbol.unicode(), font, Color32::BLACK);
        }
        let colour = if is_held { Colours::of(ui).strong } else { Colours::of(ui).text };
        let galley = painter.layout_job(caption(&name, colour, rect.width() + 4.0));
        painter.galley(picture.center_bottom() + vec2(0.0, 2.0), galley, colour);
    }
    let help = ink.help(map);
    let help = if help.is_empty() { "Click it, then paint on the map." } else { &help };
    if explain(response, [&name, help], None, String::new).clicked() {
        editor.send(ToolRequest::ChooseInk(ink.clone()));
    }
}

/// Some inks leave no mark on a hex, so their swatches are told apart by a symbol.
fn symbol(ink: &Ink) -> Option<Icon> {
    if let Ink::Object(Class::Label, _) = ink {
        Some(Icon::Type)
    } else if let Ink::Region(id) = ink {
        Some(if id.is_none() { Icon::Plus } else { Icon::LandPlot })
    } else if let Ink::Custom(_, None) = ink {
        Some(Icon::Eraser)
    } else if let Ink::Value(Plane::Origin, origin) = ink {
        Some(if *origin == "natural" { Icon::Droplet } else { Icon::Pickaxe })
    } else if let Ink::Value(Plane::Discovered, player) = ink {
        Some(if player.is_none() { Icon::EyeOff } else { Icon::Eye })
    } else {
        None
    }
}

/// Lays out an ink's name in at most two centred lines.
fn caption(name: &str, colour: Color32, width: f32) -> LayoutJob {
    let is_long = |text: &str| text.chars().count() > MAX_LINE_LENGTH;
    let text = if is_long(name) { name.replacen(' ', "\n", 1) } else { name.to_owned() };
    let font_size = if name.split(' ').any(is_long) { 9.0 } else { 10.0 };
    let mut job = LayoutJob::simple(text, FontId::proportional(font_size), colour, width);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    job
}
