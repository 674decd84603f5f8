//! The dialog that sets up an exported picture, an imported picture or the meanings of imported tiles.
//!
//! Its options stand beside a preview, which the editor makes in the background. A setup can be applied only when the
//! preview is that of the current options, because applying it uses the preview's map.

use egui::{
    Align, Button, Color32, Context, Label, Layout, Rect, RichText, Sense, Slider, TextureHandle, Ui, Vec2,
    vec2,
};
use resvg::tiny_skia::Pixmap;

use super::DialogStatus;
use super::buttons::{self, cancel_button, default_button};
use super::picture_options::{picture_options, picture_options_3d};
use super::tile_meanings::TileMeaningList;
use crate::editor::{EditorContext, FileRequest, ImportExportSetup, Shared};
use crate::exchange::picture::{Relief, ReliefKind};
use crate::ui::render::upload_picture;
use crate::ui::theme::{Colours, ON_MAP};
use crate::ui::widgets::{WHOLE_PICTURE, offer};

const PREVIEW_SIZE: Vec2 = vec2(480.0, 400.0);
/// A picture to export has a larger preview, as far as the window has room.
const LARGE_PREVIEW_SIZE: Vec2 = vec2(680.0, 540.0);

#[derive(Default)]
pub(super) struct ImportExportDialog {
    /// The preview that was last shown, with its texture.
    preview: Option<(Shared<Pixmap>, TextureHandle)>,
    tile_meanings: TileMeaningList,
}

impl ImportExportDialog {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        setup: &mut ImportExportSetup,
    ) -> DialogStatus {
        let (title, button_label, options_width) = match setup {
            ImportExportSetup::Picture(..) => ("Export a picture", "Export…", 330.0),
            ImportExportSetup::Picture3d(..) => ("Export a picture in 3D", "Export…", 330.0),
            ImportExportSetup::Relief(..) => ("Import a picture", "Apply", 290.0),
            ImportExportSetup::Tiles(..) => ("What do its tiles mean?", "Apply", 440.0),
        };
        let mut preview_size = PREVIEW_SIZE;
        if setup.is_export() {
            let room = ui.ctx().content_rect().size() - vec2(options_width + 80.0, 190.0);
            preview_size = room.clamp(Vec2::splat(200.0), LARGE_PREVIEW_SIZE);
        }
        ui.set_width(options_width + preview_size.x + 12.0);
        ui.heading(title);
        let has_edits = editor.tab().document.history().next_undo().is_some();
        if has_edits && matches!(setup, ImportExportSetup::Tiles(..)) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "Applying rebuilds the map from its tiles, and discards the edits that you made since the import. Undo brings them back.",
            );
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(options_width, preview_size.y),
                Layout::top_down(Align::Min),
                |ui| {
                    ui.set_width(options_width);
                    match setup {
                        ImportExportSetup::Picture(poster, _) => picture_options(ui, editor, poster),
                        ImportExportSetup::Picture3d(poster, ..) => picture_options_3d(ui, editor, poster),
                        ImportExportSetup::Relief(_, relief, _) => relief_options(ui, editor, relief),
                        ImportExportSetup::Tiles(foreign, mapping) => {
                            self.tile_meanings.show(ui, &foreign.0, mapping);
                        }
                    }
                },
            );
            self.preview(ui, editor, setup, preview_size);
        });
        buttons::row(ui, |ui| apply_or_cancel(ui, editor, setup, button_label))
    }

    /// Shows the newest preview, and says so if it is that of earlier options.
    fn preview(&mut self, ui: &mut Ui, editor: EditorContext<'_>, setup: &ImportExportSetup, size: Vec2) {
        let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(frame, 6, Colours::of(ui).field);
        match editor.tab().import_export.setup_preview.latest() {
            Some((.., Ok(preview))) => {
                let texture = self.texture(ui.ctx(), &preview.picture);
                let scale = ((size - Vec2::splat(12.0)) / texture.resolution_vec2()).min_elem();
                let rect = Rect::from_center_size(frame.center(), texture.resolution_vec2() * scale);
                ui.painter().image(texture.id(), rect, WHOLE_PICTURE, Color32::WHITE);
            }
            Some((.., Err(error))) => {
                ui.place(frame.shrink(20.0), Label::new(error.cause.to_string()));
            }
            None => {
                ui.place(frame.shrink(20.0), Label::new("Working…"));
            }
        }
        if editor.tab().import_export.setup_preview.is_stale(editor.tab().map_for_setup(setup), setup) {
            let plate = Rect::from_center_size(frame.center_top() + vec2(0.0, 26.0), vec2(180.0, 26.0));
            ui.painter().rect_filled(plate, 5, ON_MAP.plate);
            ui.place(plate, Label::new(RichText::new("Updating the preview…").color(ON_MAP.text)));
        }
    }

    /// Uploads `picture` unless it is the one that was last shown.
    fn texture(&mut self, context: &Context, picture: &Shared<Pixmap>) -> &TextureHandle {
        self.preview.take_if(|(shown, _)| shown != picture);
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let pixmap = &picture.0;
            let size = [pixmap.width() as usize, pixmap.height() as usize];
            (picture.clone(), upload_picture(context, size, pixmap.data()))
        });
        texture
    }
}

fn apply_or_cancel(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    setup: &ImportExportSetup,
    label: &str,
) -> DialogStatus {
    const KEEP: &str = "Apply, and keep for next time";
    let tab = editor.tab();
    let preview = tab.import_export.setup_preview.current(tab.map_for_setup(setup), setup);
    let disabled_reason = preview.is_none().then_some("The preview is not ready");
    let applies = default_button(ui, label, disabled_reason);
    let mut saves_mapping = false;
    if matches!(setup, ImportExportSetup::Tiles(..)) {
        let help = "Apply these meanings, and save them beside the Tiled map for the next import";
        saves_mapping = offer(ui, Button::new(KEEP), [KEEP, help], disabled_reason).clicked();
    }
    let cancels = cancel_button(ui);
    if let Some(preview) = preview
        && (applies || saves_mapping)
    {
        editor.send(FileRequest::ApplySetup {
            setup: Box::new(setup.clone()),
            result: Box::new(preview.map.clone()),
        });
        if saves_mapping {
            editor.send(FileRequest::SaveMapping);
        }
        return DialogStatus::Done;
    }
    if cancels { DialogStatus::Cancelled } else { DialogStatus::Open }
}

fn relief_options(ui: &mut Ui, editor: EditorContext<'_>, relief: &mut Relief) {
    for (kind, label) in [
        (ReliefKind::Heights, "Heights: dark is sea, bright is mountain"),
        (ReliefKind::Caves, "Caves: bright is hollow, dark is rock"),
    ] {
        let radio = ui.radio(relief.kind == kind, label);
        if radio.on_hover_text("What the picture’s brightness stands for").clicked() {
            *relief = Relief::new(kind);
        }
    }
    ui.separator();
    let level_label = match relief.kind {
        ReliefKind::Heights => "Coast at",
        ReliefKind::Caves => "Wall at",
    };
    ui.add(Slider::new(&mut relief.level, 0.0..=1.0).text(level_label))
        .on_hover_text("The brightness that separates sea from land, or rock from cave");
    ui.checkbox(&mut relief.is_inverted, "Take dark for bright")
        .on_hover_text("Swap dark and bright, as for a sketch in dark ink on white paper");
    ui.weak("The picture is stretched over the whole map. Where it is transparent, the map is not changed.");
    if let Some((.., Ok(preview))) = editor.tab().import_export.setup_preview.latest()
        && let Some(note) = &preview.note
    {
        ui.separator();
        ui.colored_label(ui.visuals().warn_fg_color, format!("Note: {note}."));
    }
}
