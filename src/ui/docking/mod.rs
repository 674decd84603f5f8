//! The docks round the map: where their groups lie, their tabs, and how the user moves and resizes them.
//!
//! The layout is the editor's, and `arrangement` turns it into rectangles at the start of each frame. `App` shows each
//! group in turn, then the panes in the middle, and ends with [`Docks::finish`]. `contents` calls the panels' functions.

mod arrangement;
mod contents;
mod dividers;
mod panel_menu;
mod tab_dragging;
mod tab_row;

use egui::{Rect, Ui};

pub(super) use arrangement::{Arrangement, PlacedGroup};

use super::render::ArtCache;
use super::theme::Colours;
use super::views::Panes;
use crate::editor::{EditorContext, LayoutEdit, Panel, ViewRequest};

#[derive(Default)]
pub(super) struct Docks {
    contents: contents::PanelContents,
    /// The effect of the divider that is being dragged. It reaches the preferences when the divider is let go.
    resizing: Option<LayoutEdit>,
    /// The tabs that have been drawn in this frame.
    tabs: Vec<(Panel, Rect)>,
}

impl Docks {
    /// Divides `room` among the docks and the panes.
    pub fn arrange(&mut self, editor: EditorContext<'_>, room: Rect) -> Arrangement {
        self.tabs.clear();
        let mut layout = editor.layout().clone();
        if let Some(edit) = &self.resizing {
            layout.apply(edit);
        }
        Arrangement::new(&layout, room)
    }

    pub fn show_group(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        panes: &mut Panes,
        group: &PlacedGroup,
    ) {
        ui.painter().rect_filled(group.rect, 0, Colours::of(ui).panel);
        self.tabs.extend(tab_row::show(ui, editor, group));
        if let Some(body) = group.body() {
            self.contents.show(ui, editor, art, panes, group.front, body);
        }
    }

    /// Adds what lies over the groups: the dividers, and the mark of the place where a dragged tab would land.
    pub fn finish(&mut self, ui: &Ui, editor: EditorContext<'_>, arrangement: &Arrangement) {
        let resizing = dividers::show(ui, editor, arrangement);
        if resizing != self.resizing {
            ui.ctx().request_repaint();
        }
        if let Some(edit) = std::mem::replace(&mut self.resizing, resizing)
            && self.resizing.is_none()
        {
            editor.send(ViewRequest::EditLayout(edit));
        }
        tab_dragging::show(ui, editor, arrangement, &self.tabs);
    }

    /// Frees the textures that were made from the [`ArtCache`], which has been reset.
    pub fn forget_textures(&mut self) {
        self.contents.forget_textures();
    }
}
