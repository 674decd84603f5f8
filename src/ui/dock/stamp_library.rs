//! The library of stamps, as pictures.

use std::sync::Arc;

use egui::{Align2, Button, Color32, FontId, Rect, ScrollArea, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Dialog, Editor, Tool};
use crate::map::Stamp;
use crate::ui::render::ArtCache;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, command_button, flat_icon, icon};

const PICTURE: Vec2 = vec2(104.0, 88.0);
const CARD: Vec2 = vec2(116.0, 130.0);

#[derive(Default)]
pub(super) struct Shelf {
    pictures: Vec<(Arc<Stamp>, TextureHandle)>,
}

impl Shelf {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
        let library = editor.stamp_library();
        let stamps: Vec<_> =
            library.stamps.iter().map(|it| (Arc::clone(&it.stamp), it.file.clone())).collect();
        let unreadable = library.unreadable.clone();
        self.pictures.retain(|(pictured, _)| stamps.iter().any(|(stamp, _)| Arc::ptr_eq(stamp, pictured)));
        // One picture a frame, so that a large library holds none up.
        if let Some((stamp, _)) = stamps.iter().find(|(stamp, _)| self.picture(stamp).is_none()) {
            let (map, layer) = stamp.picture();
            self.pictures.push((Arc::clone(stamp), art.thumbnail(ui.ctx(), map, layer, PICTURE)));
            ui.ctx().request_repaint();
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                command_button(
                    ui,
                    editor,
                    Command::KeepStamp,
                    Button::new((icon(Icon::Plus), "Keep the\nselection")).min_size(CARD),
                );
                for (stamp, file) in stamps {
                    let is_held = editor.tools.tool() == Tool::Stamp
                        && editor
                            .tools
                            .options
                            .stamp
                            .held
                            .as_ref()
                            .is_some_and(|it| Arc::ptr_eq(&it.0, &stamp));
                    let card = self.card(ui, &stamp, is_held);
                    if let Some(file) = file {
                        let corner = Align2::RIGHT_TOP.align_size_within_rect(vec2(30.0, 24.0), card.rect);
                        let name = format!("Delete {}", stamp.name);
                        if ui
                            .place(corner, flat_icon(Icon::Trash2))
                            .accessible_name(&name)
                            .on_hover_text(name)
                            .clicked()
                        {
                            editor.dialogs.push(Dialog::DeleteStamp(file));
                        }
                    }
                    if card.clicked() {
                        editor.take_up(stamp);
                    }
                }
            });
            unreadable
                .iter()
                .for_each(|error| _ = ui.colored_label(Colours::of(ui).warning, error.to_string()));
        });
    }

    fn picture(&self, stamp: &Arc<Stamp>) -> Option<&TextureHandle> {
        self.pictures.iter().find(|(pictured, _)| Arc::ptr_eq(pictured, stamp)).map(|(_, picture)| picture)
    }

    fn card(&self, ui: &mut Ui, stamp: &Arc<Stamp>, is_held: bool) -> egui::Response {
        let response = ui
            .add(Button::selectable(is_held, "").min_size(CARD))
            .accessible_name(&stamp.name)
            .on_hover_text("Take it up, then click the map");
        let (painter, colours) = (ui.painter_at(response.rect), Colours::of(ui));
        let rect = Rect::from_min_size(response.rect.min + vec2(6.0, 5.0), PICTURE);
        self.picture(stamp)
            .into_iter()
            .for_each(|picture| _ = painter.image(picture.id(), rect, WHOLE_PICTURE, Color32::WHITE));
        let layers = crate::text::counted(stamp.layer_count(), "layer", "layers");
        painter.text(
            rect.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            &stamp.name,
            FontId::proportional(13.0),
            colours.text,
        );
        painter.text(
            rect.center_bottom() + vec2(0.0, 19.0),
            Align2::CENTER_TOP,
            layers,
            FontId::proportional(11.0),
            colours.weak,
        );
        response
    }
}
