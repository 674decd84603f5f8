//! The list of the map's layers, each with its thumbnail and its buttons to lock and to hide it. In a
//! low panel the layers stand in one row, and those buttons are in the menu of a right click.
//!
//! Thumbnails show the map without the draft of a stroke, so that painting never waits for one. At most one outdated
//! thumbnail is drawn again in a frame.

use std::collections::BTreeSet;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Layout, Popup, Rect, Response, ScrollArea, TextureHandle, Ui,
    Vec2, vec2,
};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, MapEdit, ViewRequest};
use crate::id::Id;
use crate::map::{Layer, LayerIndex, Map};
use crate::ui::keyboard::shortcut_text;
use crate::ui::render::ArtCache;
use crate::ui::theme::{Colours, ON_MAP, icon_family};
use crate::ui::widgets::{WHOLE_PICTURE, button, command_icon, explain, icon, icon_button, point_out};

const THUMBNAIL_SIZE: Vec2 = vec2(48.0, 30.0);
const ROW_HEIGHT: f32 = 36.0;
const MIN_CHIP_WIDTH: f32 = 46.0;

#[derive(Default)]
pub(in crate::ui) struct LayerList {
    /// The thumbnail of each layer, or `None` if it must be drawn in this frame.
    thumbnails: Vec<Option<TextureHandle>>,
    /// The layers whose thumbnails are out of date.
    stale: BTreeSet<LayerIndex>,
    /// The map as it was in the last frame.
    previous_map: Option<Map>,
}

impl LayerList {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let map = editor.tab().listed_map();
        self.mark_changed_layers(map);
        if let Some(layer) = self.stale.pop_last() {
            self.thumbnails[layer] = None;
            ui.ctx().request_repaint();
        }
        let is_one_row = ui.available_height() < 2.0 * ROW_HEIGHT;
        let chip_width = (ui.available_width() / map.layers().len() as f32).floor().max(MIN_CHIP_WIDTH);
        let layout =
            if is_one_row { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        let scroll = ScrollArea::new([is_one_row, !is_one_row]).auto_shrink(false).min_scrolled_height(0.0);
        scroll.show(ui, |ui| {
            ui.with_layout(layout, |ui| {
                for (layer, thumbnail) in map.layer_indices().zip(&mut self.thumbnails) {
                    let thumbnail =
                        thumbnail.get_or_insert_with(|| art.thumbnail(ui.ctx(), map, layer, THUMBNAIL_SIZE));
                    let layer = map.layer(layer);
                    let button = if is_one_row {
                        layer_chip(ui, editor, layer, thumbnail, chip_width)
                    } else {
                        layer_row(ui, editor, layer, thumbnail)
                    };
                    select_on_click(ui, editor, layer, button);
                }
            });
        });
    }

    fn mark_changed_layers(&mut self, map: &Map) {
        let previous = self.previous_map.replace(map.clone());
        // The players' colours are in every thumbnail.
        let comparable = previous.filter(|previous| previous.metadata().players == map.metadata().players);
        let Some(changes) = comparable.and_then(|previous| map.changed_chunks(&previous)) else {
            self.thumbnails = vec![None; map.layers().len()];
            self.stale.clear();
            return;
        };
        for layer in changes.iter().filter_map(|change| change.layer) {
            self.stale.insert(layer);
            // A breach of the top floor shows on the surface.
            if map.top_floor() == Some(layer) {
                self.stale.insert(map.surface());
            }
        }
    }
}

/// Adds the buttons that stand beside the panel's tab, from the right.
pub(in crate::ui) fn layer_buttons(ui: &mut Ui, editor: EditorContext<'_>) {
    let add = icon_button(ui, Icon::Plus, "Add a layer");
    Popup::menu(&add).show(|ui| layers_to_add(ui, editor));
    command_icon(ui, editor, Command::ShowBelow, Icon::ArrowDownToLine);
    command_icon(ui, editor, Command::ShowAbove, Icon::ArrowUpToLine);
}

/// Adds a layer as its thumbnail alone, with its name on it. An icon shows that the layer is locked or hidden.
fn layer_chip(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    layer: &Layer,
    thumbnail: &TextureHandle,
    width: f32,
) -> Response {
    let is_current = layer.id() == editor.tab().listed_layer();
    let response = ui.add(Button::selectable(is_current, "").min_size(vec2(width, ROW_HEIGHT + 4.0)));
    let painter = ui.painter_at(response.rect);
    let picture =
        Rect::from_center_size(response.rect.center(), THUMBNAIL_SIZE.min(vec2(width - 8.0, f32::MAX)));
    painter.image(thumbnail.id(), picture, WHOLE_PICTURE, Color32::WHITE);
    let plate = picture.with_min_y(picture.bottom() - 14.0);
    painter.rect_filled(plate, 0, ON_MAP.plate.gamma_multiply(0.8));
    let colour = if is_current { ON_MAP.focus } else { ON_MAP.text };
    let mut job = LayoutJob::simple_singleline(layer.kind.name.clone(), FontId::proportional(11.0), colour);
    job.wrap = TextWrapping::truncate_at_width(plate.width());
    let name = painter.layout_job(job);
    painter.galley(plate.center() - name.size() / 2.0, name, colour);

    let toggles = [LayerToggle::lock(editor, layer.id()), LayerToggle::hide(editor, layer.id())];
    for (toggle, corner) in toggles.iter().zip([Align2::RIGHT_TOP, Align2::LEFT_TOP]) {
        if toggle.is_on {
            let badge = corner.align_size_within_rect(Vec2::splat(15.0), picture);
            painter.rect_filled(badge, 0, ON_MAP.plate);
            let font = FontId::new(11.0, icon_family());
            painter.text(badge.center(), Align2::CENTER_CENTER, toggle.picture.unicode(), font, ON_MAP.focus);
        }
    }
    response.context_menu(|ui| {
        for toggle in &toggles {
            if button(ui, &format!("{} {}", toggle.verb, layer.kind.name), toggle.command.help()) {
                editor.send((toggle.request)(layer.id().clone()));
            }
        }
    });
    response
}

fn layer_row(ui: &mut Ui, editor: EditorContext<'_>, layer: &Layer, thumbnail: &TextureHandle) -> Response {
    let kind = &layer.kind;
    let is_current = layer.id() == editor.tab().listed_layer();
    let response =
        ui.add(Button::selectable(is_current, "").min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    paint_row(ui, response.rect, layer, thumbnail);
    for toggle in [LayerToggle::lock(editor, &kind.id), LayerToggle::hide(editor, &kind.id)] {
        toggle.show(ui, editor, layer, response.rect);
    }
    response
}

fn select_on_click(ui: &Ui, editor: EditorContext<'_>, layer: &Layer, response: Response) {
    let kind = &layer.kind;
    let command = Command::menu_items()
        .map(|item| item.command)
        .find(|command| matches!(command, Command::Layer(id) if kind.id == *id));
    if let Some(command) = command {
        point_out(&response, editor, command);
    }
    let shortcut = || command.map(|command| shortcut_text(ui.ctx(), editor, command)).unwrap_or_default();
    if explain(response, [&format!("Layer {}", kind.name), &kind.description], None, shortcut).clicked() {
        editor.send(ViewRequest::SelectLayer(kind.id.clone()));
    }
}

/// Paints a layer's thumbnail, name and description over its row.
fn paint_row(ui: &Ui, row: Rect, layer: &Layer, thumbnail: &TextureHandle) {
    let colours = Colours::of(ui);
    let painter = ui.painter_at(row);
    let picture = Rect::from_min_size(row.min + vec2(4.0, 3.0), THUMBNAIL_SIZE);
    painter.image(thumbnail.id(), picture, WHOLE_PICTURE, Color32::WHITE);
    let anchor = picture.right_center() + vec2(8.0, 1.0);
    for (align, text, size, colour) in [
        (Align2::LEFT_BOTTOM, &layer.kind.name, 13.5, colours.strong),
        (Align2::LEFT_TOP, &layer.kind.description, 11.0, colours.weak),
    ] {
        let mut job = LayoutJob::simple_singleline(text.clone(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(row.right() - 46.0 - anchor.x);
        let galley = painter.layout_job(job);
        painter.galley(align.anchor_size(anchor, galley.size()).min, galley, colour);
    }
}

/// One of the two small buttons at the right of a layer's row.
struct LayerToggle {
    is_on: bool,
    picture: Icon,
    /// The word for what a click does.
    verb: &'static str,
    /// The distance from the button's left edge to the row's right edge.
    inset: f32,
    /// The command that does the same to the current layer.
    command: Command,
    request: fn(Id) -> ViewRequest,
}

impl LayerToggle {
    fn lock(editor: EditorContext<'_>, layer: &Id) -> Self {
        let is_on = editor.tab().view.locked.contains(layer);
        let (picture, verb) = if is_on { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
        Self {
            is_on,
            picture,
            verb,
            inset: 24.0,
            command: Command::LockLayer,
            request: ViewRequest::ToggleLayerLock,
        }
    }

    fn hide(editor: EditorContext<'_>, layer: &Id) -> Self {
        let is_on = editor.tab().view.hidden.contains(layer);
        let (picture, verb) = if is_on { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
        Self {
            is_on,
            picture,
            verb,
            inset: 47.0,
            command: Command::HideLayer,
            request: ViewRequest::ToggleLayerHidden,
        }
    }

    fn show(&self, ui: &mut Ui, editor: EditorContext<'_>, layer: &Layer, row: Rect) {
        let colours = Colours::of(ui);
        let colour = if self.is_on { colours.accent } else { colours.weak.gamma_multiply(0.7) };
        let rect = Rect::from_min_size(row.right_center() - vec2(self.inset, 11.0), vec2(22.0, 22.0));
        let response = ui.place(rect, Button::new(icon(self.picture).color(colour).size(14.0)).frame(false));
        let name = format!("{} {}", self.verb, layer.kind.name);
        let shortcut = || {
            let is_current = layer.id() == editor.tab().listed_layer();
            if is_current { shortcut_text(ui.ctx(), editor, self.command) } else { String::new() }
        };
        if explain(response, [&name, self.command.help()], None, shortcut).clicked() {
            editor.send((self.request)(layer.id().clone()));
        }
    }
}

/// Lists the layers that the ruleset has and the map lacks.
fn layers_to_add(ui: &mut Ui, editor: EditorContext<'_>) {
    let map = editor.tab().document.map();
    let mut missing = map.rules().layers.iter().filter(|kind| map.layer_index(&kind.id).is_none()).peekable();
    if missing.peek().is_none() {
        ui.weak("The map already has every layer that the ruleset defines");
    }
    for kind in missing {
        if ui.button(&kind.name).on_hover_text(&kind.description).clicked() {
            editor.send(MapEdit::AddLayer(kind.id.clone()));
        }
    }
}
