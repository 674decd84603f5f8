//! Pictures of everything that can be put on the layer.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Color32, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::editor::{Editor, Ink, PaletteSection, palette};
use crate::map::{Class, Layer, LayerIndex, Map, Plane};
use crate::ui::render::ArtCache;
use crate::ui::theme::{Colours, icon_family};
use crate::ui::widgets::{WHOLE_PICTURE, heading};

const PICTURE_SIDE: f32 = 42.0;
const SMALLEST_TILE: Vec2 = vec2(57.0, 74.0);

#[derive(Default)]
pub(in crate::ui) struct Palette {
    search: String,
    /// The ink that was last scrolled to.
    shown: Option<Ink>,
    /// What was last found, with the map, the layer and the search that it was for.
    found: Option<(Map, LayerIndex, String, Arc<[PaletteSection]>)>,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search the palette").margin(vec2(6.0, 4.0));
        let field = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name("Search the palette")
            .on_hover_text("Type a few letters. Enter takes the first that is found");
        let (map, layer) = (editor.tab().document.map().clone(), editor.tab().layer());
        let mut shelves = self.found(&map, layer);
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            shelves.first().into_iter().for_each(|shelf| editor.choose_ink(shelf.inks[0].clone()));
            self.search.clear();
            shelves = self.found(&map, layer);
        }
        let held = editor.tools.ink(&map, layer);
        let scrolls = self.shown.replace(held.clone()).is_some_and(|shown| shown != held);
        ScrollArea::vertical().id_salt(map.layer(layer).kind.realm as u8).auto_shrink(false).show(ui, |ui| {
            let across = (ui.available_width() / SMALLEST_TILE.x).floor().max(1.0);
            let size = vec2((ui.available_width() / across).floor(), SMALLEST_TILE.y);
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            // Only the keyboard and a screen reader have any use for what is scrolled out of sight.
            let is_browsed = ui.memory(|memory| memory.focused().is_some())
                || ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_some();
            for shelf in shelves.iter() {
                ui.add_space(6.0);
                heading(ui, shelf.title);
                for row in shelf.inks.chunks(across as usize) {
                    let corner = ui.allocate_space(vec2(size.x * across, size.y)).1.min;
                    for (place, ink) in row.iter().enumerate() {
                        let rect = Rect::from_min_size(corner + vec2(place as f32 * size.x, 0.0), size);
                        if scrolls && *ink == held {
                            ui.scroll_to_rect(rect, None);
                        }
                        if (is_browsed || ui.is_rect_visible(rect))
                            && tile(ui, art, (&map, layer), ink, rect, *ink == held).clicked()
                        {
                            editor.choose_ink(ink.clone());
                        }
                    }
                }
            }
            ui.add_space(8.0);
            if shelves.is_empty() {
                ui.weak(format!("Nothing on {} is called that.", map.layer(layer).kind.name));
            } else if self.search.is_empty() && map.metadata().players.is_empty() {
                ui.weak("To paint territory, add players: see the Map menu.");
            }
        });
    }

    fn found(&mut self, map: &Map, layer: LayerIndex) -> Arc<[PaletteSection]> {
        self.found.take_if(|(old, old_layer, search, _)| {
            !(Arc::ptr_eq(old.rules(), map.rules())
                && old.layers().iter().map(Layer::id).eq(map.layers().iter().map(Layer::id))
                && (&old.metadata().players, *old_layer, &*search)
                    == (&map.metadata().players, layer, &self.search))
        });
        let found = self
            .found
            .take()
            .unwrap_or_else(|| (map.clone(), layer, self.search.clone(), self.find(map, layer).into()));
        Arc::clone(&self.found.insert(found).3)
    }

    /// What has every word of the search in its name, its shelf or its description.
    fn find(&self, map: &Map, layer: LayerIndex) -> Vec<PaletteSection> {
        let (mut shelves, search) = (palette(map, layer), self.search.to_lowercase());
        if !search.trim().is_empty() {
            let has_words =
                |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
            let by_name = shelves.iter().flat_map(|shelf| &shelf.inks).any(|ink| has_words(ink.name(map)));
            for PaletteSection { title, inks } in &mut shelves {
                let about = |ink: &Ink| if by_name { "" } else { ink.description(map) };
                inks.retain(|ink| has_words(format!("{} {title} {}", ink.name(map), about(ink))));
            }
            shelves.retain(|shelf| !shelf.inks.is_empty());
        }
        shelves
    }
}

fn tile(
    ui: &mut Ui,
    art: &mut ArtCache,
    (map, layer): (&Map, LayerIndex),
    ink: &Ink,
    rect: Rect,
    is_held: bool,
) -> egui::Response {
    let name = ink.name(map);
    // Painted by hand, since a button costs several times as much, and there are scores of them.
    let response = ui.interact(rect, ui.scope_id().with(ink), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, &name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        if is_held || response.hovered() || response.has_focus() {
            let look = ui.style().interact_selectable(&response, is_held);
            ui.painter().rect(
                rect,
                look.corner_radius,
                look.weak_bg_fill,
                look.bg_stroke,
                StrokeKind::Inside,
            );
        }
        let picture =
            Rect::from_center_size(response.rect.center_top() + vec2(0.0, 24.0), Vec2::splat(PICTURE_SIDE));
        ui.painter().image(
            art.ink_swatch(ui.ctx(), map, layer, ink, PICTURE_SIDE),
            picture,
            WHOLE_PICTURE,
            Color32::WHITE,
        );
        if matches!(ink, Ink::Object(Class::Label, _) | Ink::Value(Plane::Origin | Plane::Discovered, _)) {
            // These leave no mark on a hex, and so are told apart by a sign.
            let sign = match ink {
                Ink::Object(..) => Icon::Type,
                Ink::Value(Plane::Origin, id) => {
                    if *id == "natural" {
                        Icon::Droplet
                    } else {
                        Icon::Pickaxe
                    }
                }
                Ink::Value(_, player) => {
                    if player.is_none() {
                        Icon::EyeOff
                    } else {
                        Icon::Eye
                    }
                }
            };
            ui.painter().text(
                picture.center(),
                egui::Align2::CENTER_CENTER,
                sign.unicode(),
                FontId::new(20.0, icon_family()),
                Color32::BLACK,
            );
        }
        let colour = if is_held { Colours::of(ui).strong } else { Colours::of(ui).text };
        let has_long_word = name.split(' ').any(|word| word.chars().count() > 10);
        let lines = if name.chars().count() > 10 { name.replacen(' ', "\n", 1) } else { name.clone() };
        let mut text = LayoutJob::simple(
            lines,
            FontId::proportional(if has_long_word { 9.0 } else { 10.0 }),
            colour,
            rect.width() + 4.0,
        );
        (text.halign, text.wrap.max_rows) = (Align::Center, 2);
        ui.painter().galley(picture.center_bottom() + vec2(0.0, 2.0), ui.painter().layout_job(text), colour);
    }
    let help = Some(ink.description(map))
        .filter(|text| !text.is_empty())
        .unwrap_or("Click it, then paint on the map.");
    crate::ui::widgets::explain(response, [&name, help], None, String::new)
}
