//! Lays out the two panes with their bars, and takes their views through the two phases of a frame.

use std::any::TypeId;

use egui::{Rect, Ui};
use rustc_hash::FxHashMap;

use super::bars::{self, BAR_HEIGHT};
use super::view::{DrawPhase, HoveredHex, InputPhase, View, ViewType};
use super::{left_view, right_view};
use crate::editor::{EditorContext, PointerEvent, Tab, ToolRequest, ViewRequest, Workspace};
use crate::grid::{Coord, Grid};
use crate::ui::render::{ArtCache, InputMode};

/// A part of the window that shows one view at a time.
#[derive(Default)]
struct Pane {
    /// Every view that the pane has shown, so that each finds its state again.
    views: FxHashMap<TypeId, Box<dyn View>>,
    /// The view that is shown in this frame, and where.
    shown: Option<(TypeId, Rect)>,
}

impl Pane {
    /// Shows a view in `rect`, or closes the pane. Returns the view.
    fn show(&mut self, view_type: Option<ViewType>, rect: Rect) -> Option<&mut Box<dyn View>> {
        if let Some((old, _)) = self.shown
            && view_type.is_none_or(|new| new.id != old)
            && let Some(view) = self.views.get_mut(&old)
        {
            view.hide();
        }
        self.shown = view_type.map(|new| (new.id, rect));
        view_type.map(|new| self.views.entry(new.id).or_insert_with(new.create))
    }
}

#[derive(Default)]
pub(in crate::ui) struct Panes {
    left: Pane,
    right: Pane,
    /// The grid of the map when the panes last took their input.
    grid: Grid,
    hover: Option<HoveredHex>,
    /// The last value of `hover` that was not `None`.
    last_hover: Option<HoveredHex>,
    /// A hex that the pointer is on in some panel. The panes outline it as if the pointer were on the map.
    pub hover_in_panel: Option<Coord>,
}

impl Panes {
    pub fn hover(&self) -> Option<HoveredHex> {
        self.hover
    }

    /// Gives the hex for the inspector: the one under the pointer, else the last clicked, else the last under the
    /// pointer.
    pub fn inspected(&self, tab: &Tab) -> Option<HoveredHex> {
        let in_preview = self.last_hover.is_some_and(|hover| hover.in_preview);
        let clicked = tab.focus.map(|at| HoveredHex { at, in_preview });
        let mut hex = self.hover.or(clicked).or(self.last_hover)?;
        hex.in_preview |= !tab.shows_map();
        tab.document.map().grid().contains(hex.at).then_some(hex)
    }

    /// Frees the textures that were made from the [`ArtCache`], which has been reset.
    pub fn forget_textures(&mut self) {
        for view in self.left.views.values_mut().chain(self.right.views.values_mut()) {
            view.forget_textures();
        }
    }

    /// Runs the first phase, which fills all of `ui`. `is_blocked` says that a menu or a dialog takes the clicks.
    pub fn take_input(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        is_blocked: bool,
    ) {
        let tab = editor.tab();
        let whole = ui.max_rect();
        let playback_height = if tab.workspace() == Workspace::Siege { BAR_HEIGHT } else { 0.0 };
        let (toolbars, rest) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
        let (bodies, playback) = rest.split_top_bottom_at_y(rest.bottom() - playback_height);
        let left_type = left_view(editor);
        let right_type = right_view(editor);
        let divide = match (left_type, right_type) {
            (_, None) => whole.right(),
            (None, Some(_)) => whole.left(),
            (Some(_), Some(_)) => whole.center().x.round(),
        };
        let (left_toolbar, right_toolbar) = toolbars.split_left_right_at_x(divide);
        let (left_body, right_body) = bodies.split_left_right_at_x(divide);

        self.grid = tab.document.map().grid();
        let mut input = InputPhase {
            mode: InputMode { is_blocked, scrolling: editor.preferences().scrolling },
            grid: self.grid,
            camera: tab.camera,
            hover: self.hover_in_panel.take().map(|at| HoveredHex { at, in_preview: false }),
            tool_hover: None,
        };
        for (pane, view_type, bar_id, toolbar, body) in [
            (&mut self.left, left_type, "options", left_toolbar, left_body),
            (&mut self.right, right_type, "header", right_toolbar, right_body),
        ] {
            if let Some(view) = pane.show(view_type.filter(|_| body.is_positive()), body) {
                bars::show(ui, bar_id, toolbar, |ui| view.toolbar(ui, editor, art));
                view.take_input(ui, editor, body, &mut input);
            }
        }
        editor.send(ToolRequest::Pointer(PointerEvent::Hover(input.tool_hover)));
        if playback.is_positive() {
            bars::show(ui, "transport", playback, |ui| bars::playback(ui, editor));
        }
        if input.camera != tab.camera {
            // The copy goes first, so that it does not undo a command of this frame that moves the camera.
            editor.send_first(ViewRequest::SetCamera(input.camera));
        }
        if input.hover != self.hover {
            // The panels that show the hovered hex were drawn before the panes.
            ui.ctx().request_repaint();
        }
        self.hover = input.hover;
        self.last_hover = input.hover.or(self.last_hover);
    }

    /// Runs the second phase, in the layout that the first one made.
    pub fn draw(&mut self, ui: &Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let phase = DrawPhase {
            grid: self.grid,
            camera: editor.tab().camera,
            hover: self.hover,
            inspected: self.inspected(editor.tab()).map(|hex| hex.at),
        };
        for pane in [&mut self.left, &mut self.right] {
            if let Some((id, rect)) = pane.shown
                && let Some(view) = pane.views.get_mut(&id)
            {
                view.draw(ui, editor, art, rect, &phase);
            }
        }
    }
}
