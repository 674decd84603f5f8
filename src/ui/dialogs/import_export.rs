//! The dialog that sets up an exported picture, an imported picture or the meanings of imported tiles.
//!
//! Its options stand beside a preview, which the editor makes in the background. A setup can be applied only when the
//! preview is that of the current options, because applying it uses the preview's map.

use egui::{
    Align, Button, Color32, Context, DragValue, Grid, Label, Layout, Rect, Sense, Slider, TextureHandle, Ui,
    Vec2, vec2,
};
use resvg::tiny_skia::Pixmap;

use super::DialogStatus;
use super::buttons::{self, cancel_button, default_button};
use super::tile_meanings::TileMeaningList;
use crate::editor::{EditorContext, FileRequest, ImportExportSetup, Shared};
use crate::exchange::picture::{Arrangement, MAX_SIDE, Poster, Relief, ReliefKind};
use crate::ui::overlay_choice::overlay_choice;
use crate::ui::render::upload_picture;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, offer};

const PREVIEW_SIZE: Vec2 = vec2(480.0, 400.0);
const DEFAULT_PICTURE_WIDTH: u32 = 2048;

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
            ImportExportSetup::Picture(..) => ("Export a picture", "Export…", 270.0),
            ImportExportSetup::Relief(..) => ("Import a picture", "Apply", 290.0),
            ImportExportSetup::Tiles(..) => ("What do its tiles mean?", "Apply", 440.0),
        };
        ui.set_width(options_width + PREVIEW_SIZE.x + 12.0);
        ui.heading(title);
        let has_edits = editor.tab().document.history().next_undo().is_some();
        if has_edits && matches!(setup, ImportExportSetup::Tiles(..)) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "Applying lays the map afresh from its tiles, without your edits since. Undo brings them back.",
            );
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(options_width, PREVIEW_SIZE.y),
                Layout::top_down(Align::Min),
                |ui| {
                    ui.set_width(options_width);
                    match setup {
                        ImportExportSetup::Picture(poster, _) => picture_options(ui, editor, poster),
                        ImportExportSetup::Relief(_, relief, _) => relief_options(ui, editor, relief),
                        ImportExportSetup::Tiles(foreign, mapping) => {
                            self.tile_meanings.show(ui, &foreign.0, mapping);
                        }
                    }
                },
            );
            self.preview(ui, editor);
        });
        buttons::row(ui, |ui| apply_or_cancel(ui, editor, setup, button_label))
    }

    /// Shows the newest preview, which may be that of earlier options.
    fn preview(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let (frame, _) = ui.allocate_exact_size(PREVIEW_SIZE, Sense::hover());
        ui.painter().rect_filled(frame, 6, Colours::of(ui).field);
        match editor.tab().import_export.setup_preview.latest() {
            Some((.., Ok(preview))) => {
                let texture = self.texture(ui.ctx(), &preview.picture);
                let scale = ((PREVIEW_SIZE - Vec2::splat(12.0)) / texture.resolution_vec2()).min_elem();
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
    let preview = tab.import_export.setup_preview.current(tab.document.map(), setup);
    let disabled_reason = preview.is_none().then_some("The preview is not ready");
    let applies = default_button(ui, label, disabled_reason);
    let mut saves_mapping = false;
    if matches!(setup, ImportExportSetup::Tiles(..)) {
        let help = "Saves these meanings beside the Tiled map";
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

fn picture_options(ui: &mut Ui, editor: EditorContext<'_>, poster: &mut Poster) {
    for (arrangement, label) in [
        (Arrangement::Layer, "This layer"),
        (Arrangement::Sheet, "All layers, side by side"),
        (Arrangement::Stack, "All layers, as a stack"),
    ] {
        ui.radio_value(&mut poster.arrangement, arrangement, label)
            .on_hover_text("Which layers are drawn, and how");
    }
    poster.layers = ImportExportSetup::layers_for(poster.arrangement, editor.tab().layer_id());
    ui.separator();
    ui.checkbox(&mut poster.labels, "Labels and cities’ names").on_hover_text("Write them on the map");
    ui.checkbox(&mut poster.regions, "Regions").on_hover_text("Outline each in its colour, with its name");
    ui.checkbox(&mut poster.coordinates, "Coordinates").on_hover_text("Number the columns and rows");
    ui.checkbox(&mut poster.legend, "Legend").on_hover_text("Name all that is drawn");
    ui.separator();
    ui.spacing_mut().combo_width = 170.0;
    Grid::new("picture").show(ui, |ui| {
        ui.label("Overlay");
        let words = ["Overlay of the picture", "Colours to lay over the map"];
        if let Some(chosen) =
            overlay_choice(ui, words, editor.tab().document.map(), (poster.overlay, poster.plane.clone()))
        {
            (poster.overlay, poster.plane) = chosen;
        }
        ui.end_row();
        let mut has_width = poster.width.is_some();
        ui.checkbox(&mut has_width, "Width").on_hover_text("Choose the picture’s width yourself");
        let mut width = poster.width.unwrap_or(DEFAULT_PICTURE_WIDTH);
        let field = DragValue::new(&mut width).range(256..=MAX_SIDE).suffix(" px").speed(8);
        let disabled_reason = (!has_width).then_some("Doline chooses one that shows each hex well");
        offer(ui, field, ["Width in pixels", "The height follows"], disabled_reason);
        poster.width = has_width.then_some(width);
    });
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
        .on_hover_text("The brightness that parts the two");
    ui.checkbox(&mut relief.is_inverted, "Take dark for bright")
        .on_hover_text("For a sketch in dark ink on white");
    ui.weak("The picture is stretched over the whole map. Where it is clear, the map stays as it is.");
    if let Some((.., Ok(preview))) = editor.tab().import_export.setup_preview.latest()
        && let Some(note) = &preview.note
    {
        ui.separator();
        ui.colored_label(ui.visuals().warn_fg_color, format!("Note: {note}."));
    }
}
