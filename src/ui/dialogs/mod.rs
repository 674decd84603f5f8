//! The editor's dialogs. Only the top one is drawn.

mod browser;
mod chooser;
mod keys;
mod map;
mod mods;
mod new_map;
mod players;
mod sketch;
mod welcome;

use chooser::Chooser;
use egui::{Align, Context, Frame, Id, Key, Label, Layout, Modal, ScrollArea, Ui};
use welcome::Welcome;

use super::widgets::{button, offer, primary};
use crate::editor::{Command, Dialog, Editor, TabId, TextPrompt};
use crate::error::Error;
use crate::file::Replacement;

/// What became of a dialog this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Pending,
    Done,
    Cancelled,
}

pub(super) struct Dialogs {
    pub chooser: Chooser,
    welcome: Welcome,
    /// The command whose new key the list of keys is waiting for.
    awaited_key: Option<Command>,
    easel: sketch::Easel,
}

impl Dialogs {
    pub fn new() -> Self {
        Self {
            chooser: Chooser::new(),
            welcome: Welcome::new(),
            awaited_key: None,
            easel: Default::default(),
        }
    }

    pub fn show(&mut self, context: &Context, editor: &mut Editor) {
        if !editor.dialogs.iter().any(|dialog| matches!(dialog, Dialog::ChooseFile { .. })) {
            self.chooser.reset();
        }
        if !editor.dialogs.contains(&Dialog::Keys) {
            self.awaited_key = None;
        }
        if editor.dialogs.is_empty() {
            self.easel = Default::default();
        }
        // Taken off the stack while it is drawn, so that what it opens goes on top of it.
        let Some(mut dialog) = editor.dialogs.pop() else { return };
        let (depth, had_popup) = (editor.dialogs.len(), context.any_popup_open());
        let frame = Frame::window(&context.global_style()).inner_margin(22);
        let modal =
            Modal::new(Id::unique(std::mem::discriminant(&dialog))).frame(frame).show(context, |ui| {
                ui.set_width(400.0);
                ui.spacing_mut().item_spacing.y = 8.0;
                match &mut dialog {
                    Dialog::Welcome => self.welcome.show(ui, editor),
                    Dialog::Keys => keys::keys(ui, editor, &mut self.awaited_key),
                    Dialog::Mods => mods::show(ui, editor),
                    Dialog::ImportExport(sketch) => self.easel.show(ui, editor, sketch),
                    Dialog::Notes => notes(ui, editor),
                    Dialog::PlanStep(number) => {
                        let is_gone = super::dock::edit_step(ui, editor, number);
                        if buttons(ui, |ui| default_button(ui, "Done", None)) || is_gone {
                            Answer::Done
                        } else {
                            Answer::Pending
                        }
                    }
                    Dialog::NewMap(form) => new_map::show(ui, editor, form),
                    Dialog::Players(players) => players::show(ui, editor, players),
                    Dialog::ChooseFile { purpose, folder, name } => {
                        self.chooser.show(ui, editor, *purpose, folder, name)
                    }
                    Dialog::Overwrite { tab, request, files } => {
                        let title = if files.len() == 1 { "Replace the file?" } else { "Replace the files?" };
                        warn_and_confirm(ui, [title, &describe_replacements(files), "Replace"], || {
                            editor.write_over(*tab, request.as_ref().clone(), files);
                        })
                    }
                    Dialog::DeleteStamp(path) => {
                        let text = format!("{} will be deleted from the disk.", path.display());
                        warn_and_confirm(ui, ["Delete the stamp?", &text, "Delete"], || {
                            editor.delete_stamp(path)
                        })
                    }
                    Dialog::DiscardRecoveryCopies => warn_and_confirm(
                        ui,
                        ["Discard the unsaved work?", "It cannot be brought back.", "Discard"],
                        || editor.discard_recovery_copies(),
                    ),
                    Dialog::CommandSearch { search, row } => keys::search(ui, editor, search, row),
                    Dialog::Prompt(question, text) => ask(ui, editor, *question, text),
                    Dialog::Reshape(reshape) => map::reshape(ui, editor, reshape),
                    Dialog::Properties(about, of_layer) => map::properties(ui, editor, about, of_layer),
                    Dialog::Unsaved(tab) => unsaved_map(ui, editor, *tab),
                    Dialog::UnsavedRecipe(tab) => {
                        save_or_lose(ui, "Save the recipe and its pins?", |saves| {
                            editor.settle_recipe(*tab, saves)
                        })
                    }
                    Dialog::Failure { title, error } => failure(ui, title, error),
                }
            });
        // A stray click outside closes only what holds nothing of the user's.
        let dismissed = modal.backdrop_response.clicked()
            && matches!(
                dialog,
                Dialog::Welcome | Dialog::Keys | Dialog::CommandSearch { .. } | Dialog::PlanStep(_)
            )
            || !had_popup && context.input(|input| input.key_pressed(Key::Escape));
        match modal.inner {
            Answer::Pending if !dismissed => {
                return editor.dialogs.insert(depth.min(editor.dialogs.len()), dialog);
            }
            Answer::Done => {}
            Answer::Pending | Answer::Cancelled => editor.back_out(),
        }
        // One file may lead straight to the question for another.
        if matches!(dialog, Dialog::ChooseFile { .. }) {
            self.chooser.reset();
        }
        context.request_repaint();
    }
}

/// The row of buttons at a dialog's foot, from the right.
fn buttons<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(6.0);
    ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// Enter presses it too, unless another control has the keyboard.
fn default_button(ui: &mut Ui, label: &str, disabled_reason: Option<&str>) -> bool {
    let response = offer(ui, primary(ui, label), [label, "Or press Enter"], disabled_reason);
    let entered =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    response.clicked() || entered && disabled_reason.is_none()
}

fn cancel_button(ui: &mut Ui) -> bool {
    button(ui, "Cancel", "Change nothing. Esc does the same")
}

fn confirm(ui: &mut Ui, label: &str, disabled_reason: Option<&str>, act: impl FnOnce()) -> Answer {
    match buttons(ui, |ui| (default_button(ui, label, disabled_reason), cancel_button(ui))) {
        (_, true) => Answer::Cancelled,
        (true, _) => {
            act();
            Answer::Done
        }
        _ => Answer::Pending,
    }
}

fn describe_replacements(files: &[Replacement]) -> String {
    const MAX_LISTED: usize = 6;
    let mut lines = Vec::new();
    for file in files.iter().take(MAX_LISTED) {
        let state = if file.has_changed {
            "has been changed on the disk by something else"
        } else {
            "exists already"
        };
        lines.push(format!("{} {state}.", file.path.display()));
    }
    if files.len() > MAX_LISTED {
        lines.push(format!("There are {} more.", files.len() - MAX_LISTED));
    }
    lines.join("\n")
}

fn unsaved_map(ui: &mut Ui, editor: &mut Editor, tab: TabId) -> Answer {
    let name = editor.tabs().iter().find(|it| it.id == tab).map(|tab| tab.document.name());
    let question = format!("Save the changes to {}?", name.unwrap_or_default());
    save_or_lose(ui, &question, |saves| if saves { editor.save(tab, true) } else { editor.discard(tab) })
}

fn save_or_lose(ui: &mut Ui, question: &str, answer: impl FnOnce(bool)) -> Answer {
    ui.heading(question);
    ui.label("If you don’t, they are lost.");
    match buttons(ui, |ui| {
        (
            default_button(ui, "Save", None),
            cancel_button(ui),
            button(ui, "Don’t save", "Close the map, and lose the changes"),
        )
    }) {
        (_, true, _) => return Answer::Cancelled,
        (_, _, true) => answer(false),
        (true, ..) => answer(true),
        _ => return Answer::Pending,
    }
    Answer::Done
}

fn failure(ui: &mut Ui, title: &str, error: &Error) -> Answer {
    ui.set_width(520.0);
    ui.heading(title);
    ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| ui.add(Label::new(error.to_string()).selectable(true)));
    ui.weak("Your open maps are as they were.");
    if buttons(ui, |ui| default_button(ui, "OK", None)) { Answer::Done } else { Answer::Pending }
}

fn notes(ui: &mut Ui, editor: &mut Editor) -> Answer {
    let Some((title, notes)) = &editor.tab().exchanges.report else { return Answer::Done };
    ui.set_width(560.0);
    ui.heading(title);
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        notes.iter().for_each(|note| _ = ui.add(Label::new(format!("•  {note}")).selectable(true)));
    });
    let is_read = buttons(ui, |ui| default_button(ui, "OK", None));
    editor.tab_mut().exchanges.report.take_if(|_| is_read).map_or(Answer::Pending, |_| Answer::Done)
}

fn ask(ui: &mut Ui, editor: &mut Editor, question: TextPrompt, text: &mut String) -> Answer {
    let (title, hint, verb) = match question {
        TextPrompt::StampName => ("Keep the selection as a stamp", "Its name", "Keep"),
        TextPrompt::RegionName => ("Name the selection as a region", "Its name", "Name it"),
        TextPrompt::Hex => ("Go to a hex", "Column, row", "Go"),
    };
    ui.heading(title);
    let field = ui
        .add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY))
        .accessible_name(hint)
        .on_hover_text("Type it, and press Enter");
    let objection = editor.objection(question, text);
    if !field.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    match (&objection, question) {
        (Some(objection), _) if !text.is_empty() => _ = ui.weak(objection),
        (_, TextPrompt::Hex) => {}
        _ => {
            _ = ui
                .checkbox(&mut editor.tools.settings.through_all, "Through all layers")
                .on_hover_text("Whole columns, and not only this layer")
        }
    }
    confirm(ui, verb, objection.as_deref(), || editor.take_answer(question, text))
}

fn warn_and_confirm(ui: &mut Ui, [title, text, verb]: [&str; 3], act: impl FnOnce()) -> Answer {
    ui.heading(title);
    ui.label(text);
    confirm(ui, verb, None, act)
}
