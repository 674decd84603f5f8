//! One frame of the window: the keys, the panels, the panes and then the dialogs.
//!
//! [`App`] owns the editor, and is the only part of the window that can change it. Every other part reads the
//! editor and sends requests. `App` runs those after each part, so that the rest of the frame shows the change.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Panel, Theme, Ui, ViewportCommand};

use super::device_loss::DeviceLoss;
use super::dialogs::Dialogs;
use super::dock::Dock;
use super::keyboard::{self, KeyboardFocus};
use super::panels::{self, LayerList, Minimap, Palette, recipe};
use super::render::{ArtCache, SharedGpuState};
use super::theme::{self, Colours};
use super::views::Panes;
use crate::editor::{
    Command, Dialog, Editor, FileRequest, LoadedMap, PreferenceRequest, Wake, WindowSizes, Workspace,
};
use crate::error::Result;
use crate::rules::Rules;

pub(crate) struct App {
    pub(super) editor: Editor,
    art: ArtCache,
    panes: Panes,
    layers: LayerList,
    palette: Palette,
    /// Whether the left panel shows the palette and not the recipe, when the Generate workspace shows the map too.
    prefers_palette: bool,
    recipe_thumbnails: recipe::ThumbnailTextures,
    dock: Dock,
    minimap: Minimap,
    pub(super) dialogs: Dialogs,
    title: String,
    /// The window's size in the last frame, which goes into the preferences when it closes.
    window_size: Option<[u16; 2]>,
    /// Whether the last frame ended with a menu or a dialog open. The click that closes one must not paint.
    is_input_blocked: bool,
    was_animating: bool,
    pub(super) device_loss: DeviceLoss,
}

impl App {
    /// `home` is the folder for preferences.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        rules: Arc<Rules>,
        home: Option<PathBuf>,
        file: Option<Result<LoadedMap>>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        let context = creation.egui_ctx.clone();
        let wake: Wake = Arc::new(move || context.request_repaint());
        let mut editor = Editor::new(rules, home, wake);
        if let Some(file) = file {
            editor.send(FileRequest::ShowLoaded(Box::new(file)));
            editor.run_requests();
        }
        Self {
            art: ArtCache::new(
                creation.wgpu_render_state.as_ref().map(SharedGpuState::new),
                editor.tab().document.map(),
            ),
            editor,
            panes: Panes::default(),
            layers: LayerList::default(),
            palette: Palette::default(),
            prefers_palette: false,
            recipe_thumbnails: recipe::ThumbnailTextures::default(),
            dock: Dock::default(),
            minimap: Minimap::new(),
            window_size: None,
            dialogs: Dialogs::new(),
            title: String::new(),
            is_input_blocked: false,
            was_animating: false,
            device_loss: DeviceLoss::watch(creation),
        }
    }

    /// Starts to open a file of any kind, as if it had been dropped on the window.
    pub(super) fn open(&mut self, path: PathBuf) {
        self.editor.send(FileRequest::Open(path));
        self.editor.run_requests();
    }

    /// Whether some pane or picture is still to be filled in.
    #[cfg(test)]
    pub(super) fn is_drawing(&self) -> bool {
        !self.art.tiles.is_drawn() || self.art.graphics.as_ref().is_some_and(|graphics| !graphics.is_complete)
    }

    /// Handles the requests to close the window, the dropped files and the keys.
    fn take_input(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.editor.is_done() {
            self.editor.send(Command::Quit);
            self.editor.run_requests();
            if !self.editor.is_done() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        // Any other dialog is about the map in front, which must not change under it.
        if self.editor.dialogs.iter().all(|dialog| matches!(dialog, Dialog::Welcome | Dialog::Failure { .. }))
        {
            context.input(|input| {
                for file in &input.raw.dropped_files {
                    self.editor.send(FileRequest::Open(file.path().to_owned()));
                }
            });
            self.editor.run_requests();
        }
        if !self.is_input_blocked {
            self.take_keys(context);
        }
    }

    /// Runs the commands whose keys were pressed, and takes those presses from everything else.
    fn take_keys(&mut self, context: &Context) {
        let focus = KeyboardFocus::of(context);
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let is_used = keyboard::handle_event(self.editor.context(), event, focus);
            self.editor.run_requests();
            !is_used
        });
        context.input_mut(|input| input.events = events);
    }

    /// Shows the panels from the outside in, and then the panes. The requests of each run before the next is shown.
    fn lay_out(&mut self, ui: &mut Ui) {
        let colours = Colours::of(ui);
        let mut sizes = self.editor.preferences().sizes;
        Panel::top("menu")
            .frame(colours.bar_frame())
            .show(ui, |ui| panels::menu_bar(ui, self.editor.context()));
        self.editor.run_requests();
        panels::banners(ui, self.editor.context());
        self.editor.run_requests();
        let status = Panel::bottom("status").frame(colours.bar_frame());
        status.show(ui, |ui| panels::status_bar(ui, self.editor.context(), self.panes.hover()));
        self.editor.run_requests();
        if self.art.begin_frame(ui.ctx(), self.editor.tab().document.map()) {
            self.panes.forget_textures();
            self.minimap.forget_textures();
        }
        let tools =
            Panel::left("tools").frame(colours.bar_frame().inner_margin(5)).exact_size(44.0).resizable(false);
        tools.show(ui, |ui| panels::tool_strip(ui, self.editor.context()));
        self.editor.run_requests();
        // The lab's pages need the width more than the palette needs the height.
        let is_siege = self.editor.tab().workspace() == Workspace::Siege;
        if is_siege {
            self.dock(ui, &mut sizes.dock);
        }
        let side = |panel: Panel, width: u16| {
            panel.frame(colours.panel_frame()).default_size(width.into()).size_range(220.0..=420.0)
        };
        if self.editor.preferences().left_panel {
            let panel = side(Panel::left("palette"), sizes.left).show(ui, |ui| self.left_panel(ui));
            sizes.left = panel.response.rect.width() as u16;
            self.editor.run_requests();
        }
        if !is_siege {
            self.dock(ui, &mut sizes.dock);
        }
        if self.editor.preferences().right_panel {
            let panel = side(Panel::right("column"), sizes.right).show(ui, |ui| self.right_panel(ui));
            sizes.right = panel.response.rect.width() as u16;
            self.editor.run_requests();
        }
        CentralPanel::default().frame(Frame::new().fill(colours.table)).show(ui, |ui| {
            self.panes.take_input(ui, self.editor.context(), &mut self.art, self.is_input_blocked);
            self.editor.run_requests();
            self.editor.refresh();
            self.panes.draw(ui, self.editor.context(), &mut self.art);
        });
        if ui.input(|input| input.pointer.any_released()) && sizes != self.editor.preferences().sizes {
            let WindowSizes { left, right, dock, .. } = sizes;
            self.editor.send(PreferenceRequest::SetPanelSizes { left, right, dock });
            self.editor.run_requests();
        }
    }

    fn left_panel(&mut self, ui: &mut Ui) {
        self.layers.show(ui, self.editor.context(), &mut self.art);
        self.editor.run_requests();
        ui.separator();
        let is_generating = self.editor.tab().workspace() == Workspace::Generate;
        let shows_map = self.editor.tab().shows_map();
        if is_generating && shows_map {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.prefers_palette, false, "Recipe")
                    .on_hover_text("The passes of this layer");
                ui.selectable_value(&mut self.prefers_palette, true, "Palette")
                    .on_hover_text("What can be painted on the map");
            });
        }
        if !is_generating || shows_map && self.prefers_palette {
            self.palette.show(ui, self.editor.context(), &mut self.art);
        } else {
            recipe::pass_and_field_list(ui, self.editor.context(), &mut self.recipe_thumbnails);
        }
    }

    fn right_panel(&mut self, ui: &mut Ui) {
        /// In a panel that is less tall than this, the inspector needs all the room.
        const MIN_HEIGHT_FOR_MINIMAP: f32 = 470.0;
        let editor = self.editor.context();
        if let Some(generator) = &editor.tab().generator
            && editor.tab().workspace() == Workspace::Generate
        {
            if generator.chosen().is_some() {
                recipe::part_parameters(ui, editor, &mut self.recipe_thumbnails);
                return;
            }
            if self.panes.hover().is_none() && !editor.tab().shows_map() {
                recipe::world_figures(ui, editor);
                return;
            }
        }
        if editor.preferences().minimap && ui.available_height() > MIN_HEIGHT_FOR_MINIMAP {
            let minimap =
                Panel::bottom("minimap").frame(Frame::new()).resizable(false).show_separator_line(false);
            minimap.show(ui, |ui| self.minimap.show(ui, editor, &mut self.art));
        }
        let inspected = self.panes.inspected(editor.tab());
        panels::inspector(ui, editor, &mut self.art, inspected);
    }

    fn dock(&mut self, ui: &mut Ui, height: &mut u16) {
        let colours = Colours::of(ui);
        let is_open = self.editor.dock().is_some();
        let dock = Panel::bottom(("dock", is_open))
            .frame(colours.bar_frame().fill(colours.panel))
            .resizable(is_open);
        let dock = if is_open {
            dock.default_size((*height).into()).size_range(200.0..=520.0)
        } else {
            dock.exact_size(32.0)
        };
        let dock = dock.show(ui, |ui| self.dock.show(ui, self.editor.context(), &mut self.art));
        self.editor.run_requests();
        self.panes.hover_in_panel = dock.inner;
        if is_open {
            *height = dock.response.rect.height() as u16;
        }
    }

    fn apply_theme_and_scale(&self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let preferences = self.editor.preferences();
        let theme = if preferences.light_theme { Theme::Light } else { Theme::Dark };
        let is_first_frame = self.title.is_empty();
        if context.theme() != theme || is_first_frame {
            context.set_theme(theme);
            ui.set_style(context.style_of(theme));
        }
        let percent = preferences.sizes.percent.clamp(WindowSizes::MIN_PERCENT, WindowSizes::MAX_PERCENT);
        context.set_zoom_factor(f32::from(percent) / 100.0);
    }

    fn shut_down(&mut self) {
        if let Err(error) = self.editor.shut_down() {
            crate::cli::report("error", error);
        }
    }

    fn end_frame(&mut self, context: &Context) {
        if let Some(text) = self.editor.take_clipboard_text() {
            context.copy_text(text);
        }
        let size = context.content_rect().size() * context.zoom_factor();
        self.window_size = Some([size.x as u16, size.y as u16]);
        let editor = &self.editor;
        self.is_input_blocked = context.any_popup_open() || !editor.dialogs.is_empty();
        let document = &editor.tab().document;
        let title = format!("{}{} – Doline", document.name(), if document.is_modified() { "*" } else { "" });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.replace(char::is_control, " ")));
            self.title = title;
        }
        if editor.is_done() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.was_animating = editor.is_animating();
        if self.was_animating {
            context.request_repaint();
        } else if editor.is_working() {
            context.request_repaint_after(Duration::from_millis(100));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if self.device_loss.cause().is_some() {
            // Nothing can be drawn, so no question can be asked. Dropping the app keeps the unsaved work.
            context.send_viewport_cmd(ViewportCommand::Close);
            return;
        }
        self.apply_theme_and_scale(ui);
        self.take_input(&context);
        // The time that the window lay idle is no part of an animation.
        self.editor.update(if self.was_animating { context.input(|input| input.stable_dt) } else { 0.0 });
        self.lay_out(ui);
        self.dialogs.show(&context, self.editor.context());
        self.editor.run_requests();
        let is_still_editing = context.text_edit_focused() || context.input(|input| input.pointer.any_down());
        self.editor.record_recipe_changes(is_still_editing);
        // A dialog may have changed the map after the panes were drawn.
        self.editor.refresh();
        super::widgets::show_focus(&context);
        self.art.draw_tiles_in_background(&context);
        self.end_frame(&context);
    }

    fn on_exit(&mut self) {
        if let Some(size) = self.window_size {
            self.editor.send(PreferenceRequest::SetWindowSize(size));
            self.editor.run_requests();
        }
        self.shut_down();
    }
}

/// The graphics libraries may panic on a lost device before the window has had its last frame.
impl Drop for App {
    fn drop(&mut self) {
        if self.device_loss.cause().is_some() {
            self.shut_down();
        }
    }
}
