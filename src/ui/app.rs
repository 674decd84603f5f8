//! One frame of the window: the keys, the panels, the panes and then the dialogs.
//!
//! [`App`] owns the editor, and is the only part of the window that can change it. Every other part reads the
//! editor and sends requests. `App` runs those after each part, so that the rest of the frame shows the change.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Id, Margin, Panel, Theme, Ui, UiBuilder, ViewportCommand};

use super::device_loss::DeviceLoss;
use super::dialogs::Dialogs;
use super::docking::Docks;
use super::keyboard::{self, KeyboardFocus};
use super::manual::Manual;
use super::panels;
use super::render::{ArtCache, SharedGpuState};
use super::theme::{self, Colours};
use super::views::Panes;
use crate::editor::{Command, Dialog, Editor, FileRequest, LoadedMap, PreferenceRequest, Wake, WindowSizes};
use crate::error::Result;
use crate::rules::Rules;

pub(crate) struct App {
    pub(super) editor: Editor,
    art: ArtCache,
    panes: Panes,
    docks: Docks,
    pub(super) dialogs: Dialogs,
    manual: Manual,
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
            docks: Docks::default(),
            window_size: None,
            dialogs: Dialogs::new(),
            manual: Manual::new(&creation.egui_ctx),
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
        } else if self.editor.dialogs.last().is_some_and(|dialog| *dialog != Dialog::Keys) {
            // The dialog of keys needs every key for itself, since the user may give it to a command.
            let focus = KeyboardFocus::of(context);
            let asks_for_help =
                |event: &egui::Event| keyboard::asks_for_help(self.editor.context(), event, focus);
            if context.input(|input| input.events.clone()).iter().any(asks_for_help) {
                self.editor.send(Command::HelpOnThis);
                self.editor.run_requests();
            }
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
        Panel::top("menu")
            .frame(colours.bar_frame().inner_margin(Margin::symmetric(10, 3)))
            .show(ui, |ui| panels::menu_bar(ui, self.editor.context()));
        self.editor.run_requests();
        panels::banners(ui, self.editor.context());
        self.editor.run_requests();
        let status =
            Panel::bottom("status").frame(colours.bar_frame().inner_margin(Margin::symmetric(10, 2)));
        status.show(ui, |ui| panels::status_bar(ui, self.editor.context(), self.panes.hover()));
        self.editor.run_requests();
        if self.art.begin_frame(ui.ctx(), self.editor.tab().document.map()) {
            self.panes.forget_textures();
            self.docks.forget_textures();
        }
        self.manual.take_room(ui, self.editor.context());
        let tools =
            Panel::left("tools").frame(colours.bar_frame().inner_margin(2)).exact_size(39.0).resizable(false);
        let tool_strip = tools.show(ui, |ui| panels::tool_strip(ui, self.editor.context())).response.rect;
        self.editor.run_requests();
        let arrangement = self.docks.arrange(self.editor.context(), ui.available_rect_before_wrap());
        for group in arrangement.groups() {
            self.docks.show_group(ui, self.editor.context(), &mut self.art, &mut self.panes, group);
            self.editor.run_requests();
        }
        ui.painter().rect_filled(arrangement.middle, 0, colours.table);
        let mut middle =
            ui.new_child(UiBuilder::new().scope_id(Id::unique("panes")).max_rect(arrangement.middle));
        middle.shrink_clip_rect(arrangement.middle);
        self.panes.take_input(&mut middle, self.editor.context(), &mut self.art, self.is_input_blocked);
        self.editor.run_requests();
        self.editor.refresh();
        self.panes.draw(&middle, self.editor.context(), &mut self.art);
        self.docks.finish(ui, self.editor.context(), &arrangement);
        self.docks.report_pointer(ui, self.editor.context(), &arrangement, tool_strip, self.panes.hover());
        self.editor.run_requests();
        ui.take_available_space();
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
        let layout = self.editor.layout().clone();
        self.lay_out(ui);
        self.dialogs.show(&context, self.editor.context(), self.manual.width());
        self.editor.run_requests();
        self.manual.show(&context, self.editor.context());
        self.editor.run_requests();
        let is_still_editing = context.text_edit_focused() || context.input(|input| input.pointer.any_down());
        self.editor.record_recipe_changes(is_still_editing);
        // A dialog may have changed the map after the panes were drawn.
        self.editor.refresh();
        if *self.editor.layout() != layout {
            context.request_repaint();
        }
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
