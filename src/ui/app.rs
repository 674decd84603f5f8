//! One frame of the window, from keys to dialogs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Panel, Theme, Ui, ViewportCommand};

use super::canvas::Graphics;
use super::dialogs::Dialogs;
use super::keyboard;
use super::panels::{self, LayerList, Palette, SiegeDock};
use super::panes::Panes;
use super::studio::Studio;
use super::theme::{self, Colours};
use crate::editor::{Command, Dialog, Editor, Loaded, Wake, Workspace};
use crate::error::Result;
use crate::rules::Rules;

pub(crate) struct App {
    pub(super) editor: Editor,
    studio: Studio,
    pub(super) panes: Panes,
    layers: LayerList,
    palette: Palette,
    siege: SiegeDock,
    pub(super) dialogs: Dialogs,
    title: String,
    /// Whether the last frame ended with a menu or a dialog open. The click that closes one must not paint.
    shielded: bool,
    was_animating: bool,
}

impl App {
    /// `home` is the folder for preferences.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        rules: Arc<Rules>,
        home: Option<PathBuf>,
        file: Option<Result<Loaded>>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        let context = creation.egui_ctx.clone();
        let wake: Wake = Arc::new(move || context.request_repaint());
        let mut editor = Editor::new(rules, home, Arc::clone(&wake));
        file.into_iter().for_each(|file| editor.receive(file));
        Self {
            editor,
            studio: Studio::new(creation.wgpu_render_state.as_ref().map(Graphics::new)),
            panes: Panes::default(),
            layers: LayerList::default(),
            palette: Palette::default(),
            siege: SiegeDock::default(),
            dialogs: Dialogs::new(wake),
            title: String::new(),
            shielded: false,
            was_animating: false,
        }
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
        let (editor, studio, colours) = (&mut self.editor, &mut self.studio, Colours::of(ui));
        Panel::top("menu").frame(colours.bar_frame()).show(ui, |ui| panels::menu_bar(ui, editor));
        Panel::bottom("status")
            .frame(colours.bar_frame())
            .show(ui, |ui| panels::status_bar(ui, editor, self.panes.hover));
        if studio.begin_frame(editor.tab().document.map().grid().layout()) {
            self.panes.forget();
        }
        Panel::left("tools")
            .frame(colours.bar_frame().inner_margin(5))
            .exact_size(44.0)
            .resizable(false)
            .show(ui, |ui| {
                panels::tool_strip(ui, editor);
            });
        Panel::left("palette")
            .frame(colours.panel_frame())
            .default_size(252.0)
            .size_range(196.0..=420.0)
            .show(ui, |ui| {
                self.layers.show(ui, editor, studio);
                ui.separator();
                self.palette.show(ui, editor, studio);
            });
        match editor.tab().workspace() {
            Workspace::Paint => {}
            Workspace::Generate => {
                let dock = Panel::bottom("generator").frame(colours.panel_frame()).resizable(false);
                dock.show(ui, |ui| panels::generator_dock(ui, editor));
            }
            Workspace::Siege => {
                let dock = Panel::bottom("siege").frame(colours.panel_frame()).resizable(true);
                dock.default_size(196.0).size_range(186.0..=480.0).show(ui, |ui| self.siege.show(ui, editor));
            }
        }
        Panel::right("column")
            .frame(colours.panel_frame())
            .default_size(240.0)
            .size_range(220.0..=420.0)
            .show(ui, |ui| {
                panels::inspector(ui, editor, studio, self.panes.inspected(editor.tab()));
            });
        CentralPanel::default().frame(Frame::new().fill(colours.table)).show(ui, |ui| {
            self.panes.show(ui, editor, studio, self.shielded);
        });
    }

    fn end_frame(&mut self, context: &Context) {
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
        let theme = if self.editor.preferences().light_theme { Theme::Light } else { Theme::Dark };
        if context.theme() != theme || self.title.is_empty() {
            context.set_theme(theme);
            ui.set_style(context.style_of(theme));
        }
        self.take_input(&context);
        // The time that the window lay idle is no part of an animation.
        self.editor.update(if self.was_animating { context.input(|input| input.stable_dt) } else { 0.0 });
        self.lay_out(ui);
        self.dialogs.show(&context, &mut self.editor, &mut self.studio);
        self.end_frame(&context);
    }
}
