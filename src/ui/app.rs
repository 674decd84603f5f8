//! One frame of the window, from keys to dialogs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Panel, Theme, Ui, ViewportCommand};

use super::device_loss::DeviceLoss;
use super::dialogs::Dialogs;
use super::dock::Dock;
use super::keyboard;
use super::panels::{self, LayerList, Minimap, Palette};
use super::recipe;
use super::render::ArtCache;
use super::render::{Canvas, SharedGpuState};
use super::theme::{self, Colours};
use super::views::Panes;
use crate::editor::{Command, Dialog, Editor, LoadedMap, Wake, WindowSizes, Workspace};
use crate::error::Result;
use crate::rules::Rules;

pub(crate) struct App {
    pub(super) editor: Editor,
    art: ArtCache,
    pub(super) panes: Panes,
    layers: LayerList,
    palette: Palette,
    /// Over the recipe, where Generate shows the map too.
    prefers_palette: bool,
    dock: Dock,
    minimap: Minimap,
    pub(super) dialogs: Dialogs,
    title: String,
    /// Its size, to be remembered at the end.
    window: Option<[u16; 2]>,
    /// Whether the last frame ended with a menu or a dialog open. The click that closes one must not paint.
    shielded: bool,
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
        file.into_iter().for_each(|file| editor.receive(file));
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
            dock: Dock::default(),
            minimap: Minimap(Canvas::overview()),
            window: None,
            dialogs: Dialogs::new(),
            title: String::new(),
            shielded: false,
            was_animating: false,
            device_loss: DeviceLoss::watch(creation),
        }
    }

    /// Whether some pane or picture is still to be filled in.
    #[cfg(test)]
    pub(super) fn is_drawing(&self) -> bool {
        !self.art.tiles.is_drawn() || self.art.graphics.as_ref().is_some_and(|it| !it.is_complete)
    }

    fn take_input(&mut self, context: &Context) {
        let editor = &mut self.editor;
        if context.input(|input| input.viewport().close_requested()) && !editor.is_done() {
            editor.run(Command::Quit);
            if !editor.is_done() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        // Any other dialog is about the map in front, which must not change under it.
        if editor.dialogs.iter().all(|dialog| matches!(dialog, Dialog::Welcome | Dialog::Failure { .. })) {
            context.input(|input| input.raw.dropped_files.iter().for_each(|file| editor.open(file.path())));
        }
        if !self.shielded {
            keyboard::run_commands(context, editor);
        }
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let (colours, mut sizes) = (Colours::of(ui), self.editor.preferences().sizes);
        Panel::top("menu").frame(colours.bar_frame()).show(ui, |ui| panels::menu_bar(ui, &mut self.editor));
        panels::banner(ui, &mut self.editor);
        Panel::bottom("status")
            .frame(colours.bar_frame())
            .show(ui, |ui| panels::status_bar(ui, &mut self.editor, self.panes.hover));
        if self.art.begin_frame(ui.ctx(), self.editor.tab().document.map()) {
            self.panes.forget();
            self.minimap.0.forget();
        }
        let tools =
            Panel::left("tools").frame(colours.bar_frame().inner_margin(5)).exact_size(44.0).resizable(false);
        tools.show(ui, |ui| panels::tool_strip(ui, &mut self.editor));
        // The lab's pages need the width more than the palette needs the height.
        let is_siege = self.editor.tab().workspace() == Workspace::Siege;
        if is_siege {
            self.dock(ui, &mut sizes.dock);
        }
        let side = |panel: Panel, width: u16| {
            panel.frame(colours.panel_frame()).default_size(width.into()).size_range(220.0..=420.0)
        };
        if self.editor.preferences().left_panel {
            sizes.left = side(Panel::left("palette"), sizes.left)
                .show(ui, |ui| self.left_panel(ui))
                .response
                .rect
                .width() as u16;
        }
        if !is_siege {
            self.dock(ui, &mut sizes.dock);
        }
        if self.editor.preferences().right_panel {
            sizes.right = side(Panel::right("column"), sizes.right)
                .show(ui, |ui| self.right_panel(ui))
                .response
                .rect
                .width() as u16;
        }
        CentralPanel::default()
            .frame(Frame::new().fill(colours.table))
            .show(ui, |ui| self.panes.show(ui, &mut self.editor, &mut self.art, self.shielded));
        if ui.input(|input| input.pointer.any_released()) {
            self.editor.change_preferences(|it| {
                (it.sizes.left, it.sizes.right, it.sizes.dock) = (sizes.left, sizes.right, sizes.dock)
            });
        }
    }

    fn left_panel(&mut self, ui: &mut Ui) {
        let (editor, art) = (&mut self.editor, &mut self.art);
        self.layers.show(ui, editor, art);
        ui.separator();
        let (generates, shows_map) =
            (editor.tab().workspace() == Workspace::Generate, editor.tab().shows_map());
        if generates && shows_map {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.prefers_palette, false, "Recipe")
                    .on_hover_text("The passes of this layer");
                ui.selectable_value(&mut self.prefers_palette, true, "Palette")
                    .on_hover_text("What can be painted on the map");
            });
        }
        match !generates || shows_map && self.prefers_palette {
            true => self.palette.show(ui, editor, art),
            false => recipe::steps(ui, editor),
        }
    }

    fn right_panel(&mut self, ui: &mut Ui) {
        /// In a lower panel the inspector needs all the room.
        const HEIGHT_FOR_MINIMAP: f32 = 470.0;
        let (editor, art) = (&mut self.editor, &mut self.art);
        let generator =
            editor.tab().generator.as_ref().filter(|_| editor.tab().workspace() == Workspace::Generate);
        match generator.map(|generator| generator.chosen().is_some()) {
            Some(true) => return recipe::part(ui, editor),
            Some(false) if self.panes.hover.is_none() && !editor.tab().shows_map() => {
                return recipe::figures(ui, editor);
            }
            _ => {}
        }
        if editor.preferences().minimap && ui.available_height() > HEIGHT_FOR_MINIMAP {
            let minimap =
                Panel::bottom("minimap").frame(Frame::new()).resizable(false).show_separator_line(false);
            minimap.show(ui, |ui| self.minimap.show(ui, editor, art));
        }
        let column = self.panes.inspected(editor.tab());
        panels::inspector(ui, editor, art, column);
    }

    fn dock(&mut self, ui: &mut Ui, height: &mut u16) {
        let (colours, is_open) = (Colours::of(ui), self.editor.dock().is_some());
        let dock = Panel::bottom(("dock", is_open))
            .frame(colours.bar_frame().fill(colours.panel))
            .resizable(is_open);
        let dock = if is_open {
            dock.default_size((*height).into()).size_range(200.0..=520.0)
        } else {
            dock.exact_size(32.0)
        };
        let dock = dock.show(ui, |ui| self.dock.show(ui, &mut self.editor, &mut self.art));
        self.panes.hover_elsewhere = dock.inner;
        *height = if is_open { dock.response.rect.height() as u16 } else { *height };
    }

    fn shut_down(&mut self) {
        if let Err(error) = self.editor.shut_down() {
            crate::cli::report("error", error);
        }
    }

    fn end_frame(&mut self, context: &Context) {
        self.editor.take_clipboard_text().into_iter().for_each(|text| context.copy_text(text));
        self.window = Some((context.content_rect().size() * context.zoom_factor()).into())
            .map(|size: [f32; 2]| size.map(|side| side as u16));
        let editor = &self.editor;
        self.shielded = context.any_popup_open() || !editor.dialogs.is_empty();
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
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        let theme = if self.editor.preferences().light_theme { Theme::Light } else { Theme::Dark };
        if context.theme() != theme || self.title.is_empty() {
            context.set_theme(theme);
            ui.set_style(context.style_of(theme));
        }
        context.set_zoom_factor(
            f32::from(
                self.editor
                    .preferences()
                    .sizes
                    .percent
                    .clamp(WindowSizes::MIN_PERCENT, WindowSizes::MAX_PERCENT),
            ) / 100.0,
        );
        self.take_input(&context);
        // The time that the window lay idle is no part of an animation.
        self.editor.update(if self.was_animating { context.input(|input| input.stable_dt) } else { 0.0 });
        self.lay_out(ui);
        self.editor.run_requests();
        self.dialogs.show(&context, &mut self.editor);
        self.editor
            .record_recipe_changes(context.text_edit_focused() || context.input(|it| it.pointer.any_down()));
        // A dialog may have changed the map after the panes were drawn.
        self.editor.refresh();
        super::widgets::show_focus(&context);
        self.art.draw_tiles_in_background(&context);
        self.end_frame(&context);
    }

    fn on_exit(&mut self) {
        self.window.into_iter().for_each(|size| self.editor.change_preferences(|it| it.sizes.window = size));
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
