//! The Stamps tab, which shows each stamp of the library as a card with a thumbnail.
//!
//! At most one thumbnail is drawn in a frame, so that a large library does not stall the window.

use std::path::Path;
use std::sync::Arc;

use egui::{Align2, Button, Color32, FontId, Rect, Response, ScrollArea, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Dialog, DialogRequest, EditorContext, Tool, ToolRequest};
use crate::map::Stamp;
use crate::text::counted;
use crate::ui::render::ArtCache;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, command_button, flat_icon, heading, icon};

const THUMBNAIL_SIZE: Vec2 = vec2(104.0, 88.0);
const CARD_SIZE: Vec2 = vec2(116.0, 130.0);

#[derive(Default)]
pub(in crate::ui) struct StampCards {
    thumbnails: Vec<(Arc<Stamp>, TextureHandle)>,
}

impl StampCards {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let library = editor.stamp_library();
        let of_mods = editor.mod_stamps().iter().flat_map(|group| &group.stamps);
        let mut stamps = of_mods.chain(library.stamps.iter().map(|entry| &entry.stamp));
        self.thumbnails.retain(|(drawn, _)| stamps.clone().any(|stamp| Arc::ptr_eq(stamp, drawn)));
        if let Some(stamp) = stamps.find(|stamp| self.thumbnail(stamp).is_none()) {
            let (map, layer) = stamp.picture();
            let thumbnail = art.thumbnail(ui.ctx(), map, layer, THUMBNAIL_SIZE);
            self.thumbnails.push((Arc::clone(stamp), thumbnail));
            ui.ctx().request_repaint();
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let keep = Button::new((icon(Icon::Plus), "Keep the\nselection")).min_size(CARD_SIZE);
                command_button(ui, editor, Command::KeepStamp, keep);
                for entry in &library.stamps {
                    let card = self.card(ui, &entry.stamp, is_held(editor, &entry.stamp));
                    if let Some(file) = &entry.file {
                        delete_button(ui, editor, card.rect, &entry.stamp, file);
                    }
                    if card.clicked() {
                        editor.send(ToolRequest::TakeUpStamp(Arc::clone(&entry.stamp)));
                    }
                }
            });
            for error in &library.unreadable {
                ui.colored_label(Colours::of(ui).warning, error.to_string());
            }
            self.show_mod_stamps(ui, editor);
        });
    }

    /// Shows the stamps of each of the map's mods, under the mod's name.
    fn show_mod_stamps(&self, ui: &mut Ui, editor: EditorContext<'_>) {
        for group in editor.mod_stamps() {
            heading(ui, &group.mod_name);
            ui.horizontal_wrapped(|ui| {
                for stamp in &group.stamps {
                    if self.card(ui, stamp, is_held(editor, stamp)).clicked() {
                        editor.send(ToolRequest::TakeUpStamp(Arc::clone(stamp)));
                    }
                }
            });
            for error in &group.unreadable {
                ui.colored_label(Colours::of(ui).warning, error.to_string());
            }
        }
    }

    fn thumbnail(&self, stamp: &Arc<Stamp>) -> Option<&TextureHandle> {
        self.thumbnails.iter().find(|(drawn, _)| Arc::ptr_eq(drawn, stamp)).map(|(_, thumbnail)| thumbnail)
    }

    fn card(&self, ui: &mut Ui, stamp: &Arc<Stamp>, is_held: bool) -> Response {
        let response = ui
            .add(Button::selectable(is_held, "").min_size(CARD_SIZE))
            .accessible_name(&stamp.name)
            .on_hover_text("Choose this stamp, and then click the map to place it");
        let painter = ui.painter_at(response.rect);
        let colours = Colours::of(ui);
        let rect = Rect::from_min_size(response.rect.min + vec2(6.0, 5.0), THUMBNAIL_SIZE);
        if let Some(thumbnail) = self.thumbnail(stamp) {
            painter.image(thumbnail.id(), rect, WHOLE_PICTURE, Color32::WHITE);
        }
        let caption = |offset: f32, text: &str, size: f32, colour: Color32| {
            let position = rect.center_bottom() + vec2(0.0, offset);
            painter.text(position, Align2::CENTER_TOP, text, FontId::proportional(size), colour);
        };
        caption(3.0, &stamp.name, 13.0, colours.text);
        caption(19.0, &counted(stamp.layer_count(), "layer", "layers"), 11.0, colours.weak);
        response
    }
}

/// Whether the stamp tool is in use with this very stamp.
fn is_held(editor: EditorContext<'_>, stamp: &Arc<Stamp>) -> bool {
    let held = editor.tools.options.stamp.held.as_ref();
    editor.tools.tool() == Tool::Stamp && held.is_some_and(|held| Arc::ptr_eq(&held.0, stamp))
}

fn delete_button(ui: &mut Ui, editor: EditorContext<'_>, card: Rect, stamp: &Stamp, file: &Path) {
    let corner = Align2::RIGHT_TOP.align_size_within_rect(vec2(30.0, 24.0), card);
    let name = format!("Delete {}", stamp.name);
    if ui.place(corner, flat_icon(Icon::Trash2)).accessible_name(&name).on_hover_text(name).clicked() {
        editor.send(DialogRequest::Open(Box::new(Dialog::DeleteStamp(file.to_owned()))));
    }
}
