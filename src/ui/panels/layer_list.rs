//! The stack of layers, each with its thumbnail.

use std::collections::BTreeSet;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Button, Color32, FontId, Layout, Rect, ScrollArea, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Editor};
use crate::map::{LayerIndex, Map};
use crate::ui::keyboard::shortcut_text;
use crate::ui::render::ArtCache;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, command_icon, explain, heading, icon, point_out};

const THUMBNAIL: Vec2 = vec2(48.0, 30.0);
const ROW_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub(in crate::ui) struct LayerList {
    /// By layer.
    thumbnails: Vec<Option<TextureHandle>>,
    /// The layers whose thumbnails are out of date. One is made again each frame.
    stale: BTreeSet<LayerIndex>,
    /// What they were made from.
    pictured: Option<Map>,
}

impl LayerList {
    /// A stroke's draft is left out, so that painting never waits for a thumbnail.
    fn follow(&mut self, map: &Map) {
        let alike =
            self.pictured.replace(map.clone()).filter(|old| old.metadata().players == map.metadata().players);
        match alike.and_then(|old| map.changed_chunks(&old)) {
            None => (self.thumbnails, self.stale) = (vec![None; map.layers().len()], BTreeSet::new()),
            Some(changes) => {
                let breaches =
                    map.top_floor().filter(|floor| changes.iter().any(|change| change.layer == Some(*floor)));
                self.stale.extend(breaches.map(|_| map.surface()));
                for layer in changes.iter().filter_map(|change| change.layer) {
                    self.stale.insert(layer);
                }
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
        ui.horizontal(|ui| {
            heading(ui, "Layers");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                add_menu(ui, editor);
                command_icon(ui, editor, Command::ShowBelow, Icon::ArrowDownToLine);
                command_icon(ui, editor, Command::ShowAbove, Icon::ArrowUpToLine);
            });
        });
        let map = editor.tab().listed_map().clone();
        self.follow(&map);
        if let Some(layer) = self.stale.pop_last() {
            self.thumbnails[layer] = None;
            ui.ctx().request_repaint();
        }
        ScrollArea::vertical().id_salt("layers").max_height(ui.available_height() * 0.45).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (layer, thumbnail) in map.layer_indices().zip(&mut self.thumbnails) {
                let thumbnail =
                    thumbnail.get_or_insert_with(|| art.thumbnail(ui.ctx(), &map, layer, THUMBNAIL));
                row(ui, editor, &map, layer, thumbnail);
            }
        });
    }
}

fn row(ui: &mut Ui, editor: &mut Editor, map: &Map, layer: LayerIndex, thumbnail: &TextureHandle) {
    let is_current = map.layer(layer).id() == editor.tab().listed_layer();
    let (kind, colours) = (&map.layer(layer).kind, Colours::of(ui));
    let button = Button::selectable(is_current, "").min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add(button);
    let (rect, painter) = (response.rect, ui.painter_at(response.rect));
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 3.0), THUMBNAIL);
    painter.image(thumbnail.id(), picture, WHOLE_PICTURE, Color32::WHITE);
    let text = picture.right_center() + vec2(8.0, 1.0);
    for (align, words, size, colour) in [
        (Align2::LEFT_BOTTOM, &kind.name, 13.5, colours.strong),
        (Align2::LEFT_TOP, &kind.description, 11.0, colours.weak),
    ] {
        let mut line = LayoutJob::simple_singleline(words.clone(), FontId::proportional(size), colour);
        line.wrap = TextWrapping::truncate_at_width(rect.right() - 46.0 - text.x);
        let line = painter.layout_job(line);
        painter.galley(align.anchor_size(text, line.size()).min, line, colour);
    }
    let view = &editor.tab().view;
    let (is_locked, is_hidden) = (view.locked.contains(&kind.id), view.hidden.contains(&kind.id));
    for (place, lock, is_set, [set, unset], verbs) in [
        (24.0, true, is_locked, [Icon::Lock, Icon::LockOpen], ["Unlock", "Lock"]),
        (47.0, false, is_hidden, [Icon::EyeOff, Icon::Eye], ["Show", "Hide"]),
    ] {
        let picture = if is_set {
            icon(set).color(colours.accent)
        } else {
            icon(unset).color(colours.weak.gamma_multiply(0.7))
        };
        let (name, corner) = (
            format!("{} {}", verbs[usize::from(!is_set)], kind.name),
            rect.right_center() - vec2(place, 11.0),
        );
        let button = ui.place(
            Rect::from_min_size(corner, vec2(22.0, 22.0)),
            Button::new(picture.size(14.0)).frame(false),
        );
        let command = if lock { Command::LockLayer } else { Command::HideLayer };
        let key = || if is_current { shortcut_text(ui.ctx(), editor, command) } else { String::new() };
        if explain(button, [&name, command.help()], None, key).clicked() {
            editor.toggle_layer(&kind.id, lock);
        }
    }
    let command = Command::menu_items()
        .map(|it| it.command)
        .find(|it| matches!(it, Command::Layer(id) if kind.id == *id));
    command.into_iter().for_each(|command| point_out(&response, editor, command));
    let key = || command.map(|command| shortcut_text(ui.ctx(), editor, command)).unwrap_or_default();
    if explain(response, [&format!("Layer {}", kind.name), &kind.description], None, key).clicked() {
        editor.view_layer(&kind.id);
    }
}

fn add_menu(ui: &mut Ui, editor: &mut Editor) {
    let map = editor.tab().document.map().clone();
    let menu = ui.menu_button(icon(Icon::Plus), |ui| {
        let mut missing =
            map.rules().layers.iter().filter(|kind| map.layer_index(&kind.id).is_none()).peekable();
        if missing.peek().is_none() {
            ui.weak("The map has every layer of the ruleset");
        }
        for kind in missing.filter(|kind| ui.button(&kind.name).on_hover_text(&kind.description).clicked()) {
            editor.add_layer(&kind.id);
        }
    });
    menu.response.accessible_name("Add a layer").on_hover_text("Add a layer");
}
