//! The docks round the map: where their groups lie, their tabs, and how the user moves and resizes them.
//!
//! The layout is the editor's, and `arrangement` turns it into rectangles at the start of each frame. `App` shows each
//! group in turn, then the panes in the middle, and ends with [`Docks::finish`]. `contents` calls the panels' functions.

mod arrangement;
mod contents;
mod dividers;
mod more_panels;
mod panel_menu;
mod tab_dragging;
mod tab_row;

use egui::{Rect, Ui};

pub(super) use arrangement::{Arrangement, PlacedGroup};

use super::render::ArtCache;
use super::theme::Colours;
use super::views::{HoveredHex, Panes};
use crate::editor::{EditorContext, HelpRequest, HelpSubject, LayoutEdit, Panel, ViewRequest};

#[derive(Default)]
pub(super) struct Docks {
    contents: contents::PanelContents,
    /// The effect of the divider that is being dragged. It reaches the preferences when the divider is let go.
    resizing: Option<LayoutEdit>,
    /// The tabs that have been drawn in this frame.
    tabs: Vec<(Panel, Rect)>,
    /// Help explains this part of the window while the pointer is on no other, as on its way to the Help menu.
    last_clicked: HelpSubject,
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

    /// Tells the editor which part of the window the pointer is on, so that Help can explain it.
    pub fn report_pointer(
        &mut self,
        ui: &Ui,
        editor: EditorContext<'_>,
        arrangement: &Arrangement,
        tool_strip: Rect,
        hovered_hex: Option<HoveredHex>,
    ) {
        let is_pointed_at = |rect: Rect| ui.ctx().rect_contains_pointer(ui.layer_id(), rect);
        let pointed_at = if let Some(group) = arrangement.groups().find(|group| is_pointed_at(group.rect)) {
            let tab = self.tabs.iter().find(|(panel, tab)| group.tabs.contains(panel) && is_pointed_at(*tab));
            Some(HelpSubject::Panel(tab.map_or(group.front, |(panel, _)| *panel)))
        } else if is_pointed_at(tool_strip) || hovered_hex.is_some_and(|hex| !hex.in_preview) {
            Some(HelpSubject::Tool)
        } else {
            is_pointed_at(arrangement.middle).then_some(HelpSubject::Workspace)
        };
        if let Some(subject) = pointed_at.filter(|_| ui.input(|input| input.pointer.any_pressed())) {
            self.last_clicked = subject;
        }
        // The panel that was last clicked may have been closed since, or belong to another workspace.
        if matches!(self.last_clicked, HelpSubject::Panel(panel) if !editor.shows(panel))
            && !ui.input(|input| input.pointer.any_down())
        {
            self.last_clicked = HelpSubject::Workspace;
        }
        let subject = pointed_at.unwrap_or(self.last_clicked);
        if subject != editor.help.pointed_at {
            editor.send(HelpRequest::PointAt(subject));
        }
    }

    /// Frees the textures that were made from the [`ArtCache`], which has been reset.
    pub fn forget_textures(&mut self) {
        self.contents.forget_textures();
    }
}
