//! The bar above the preview and the gallery: which layer to show, the gallery's pages, and Apply.

use egui::{Align, Button, Layout, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, GenerateRequest, ViewRequest, Workspace};
use crate::ui::widgets::{choice, command_button, command_icon, heading, icon, icon_button, offer, primary};

pub(in crate::ui::views) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    const MIN_WIDTH_WITH_HEADING: f32 = 310.0;
    let is_generating = editor.tab().workspace() == Workspace::Generate;
    if is_generating {
        command_button(ui, editor, Command::Gallery, Button::new((icon(Icon::LayoutGrid), "Gallery")));
        if !editor.tab().shows_map() {
            size_button(ui, editor);
        }
    } else if ui.available_width() >= MIN_WIDTH_WITH_HEADING {
        heading(ui, "Preview");
    }
    if editor.tab().shows_map() {
        layer_list(ui, editor);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        command_button(ui, editor, Command::Apply, primary(ui, Command::Apply.label()));
        command_icon(ui, editor, Command::Compare, Icon::Columns2);
        if is_generating {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| gallery_pages(ui, editor));
        }
    });
}

/// A world is generated at the size of the map, so this button opens the dialog that resizes the map.
fn size_button(ui: &mut Ui, editor: EditorContext<'_>) {
    let grid = editor.tab().document.map().grid();
    let label = format!("Size {} × {}", grid.width(), grid.height());
    let words = ["Size of the world", "A world is generated at the size of the map. Click to resize the map"];
    if offer(ui, Button::new(label).frame_when_inactive(false), words, None).clicked() {
        editor.send(Command::Reshape);
    }
}

fn layer_list(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let map = tab.previewed_map().unwrap_or(tab.document.map());
    let layers = map.layers().iter().map(|layer| (Some(layer.id().clone()), layer.kind.name.clone()));
    let choices = [(None, "Same layer".into())].into_iter().chain(layers);
    let mut layer = tab.preview_layer.clone();
    choice(
        ui,
        [
            "Layer in the preview",
            "The layer that the preview shows. It can differ from the layer that you paint on",
        ],
        &mut layer,
        choices,
    );
    if layer != tab.preview_layer {
        editor.send(ViewRequest::SetPreviewLayer(layer));
    }
}

fn gallery_pages(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.set_clip_rect(ui.max_rect().expand2(vec2(0.0, 4.0)));
    let Some(generator) = editor.tab().generator.as_ref().filter(|generator| generator.shows_gallery) else {
        return;
    };
    let gallery = &generator.gallery;
    if icon_button(ui, Icon::ChevronLeft, "Earlier seeds").clicked() {
        editor.send(GenerateRequest::SetGalleryPage(gallery.page.saturating_sub(1)));
    }
    let seeds = gallery.page_seeds();
    ui.label(format!("{} to {}", seeds.start(), seeds.end()));
    if icon_button(ui, Icon::ChevronRight, "Later seeds").clicked() {
        editor.send(GenerateRequest::SetGalleryPage(gallery.page.saturating_add(1)));
    }
}
