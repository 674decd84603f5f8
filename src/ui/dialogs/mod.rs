//! The editor's dialogs. Only the top one is drawn.

mod buttons;
mod command_search;
mod confirmations;
mod failure;
mod file_browser;
mod file_chooser;
mod import_export;
mod import_export_notes;
mod key_bindings;
mod map_properties;
mod mod_list;
mod new_map;
mod players;
mod reshape_map;
mod text_prompt;
mod welcome;

use egui::{Context, Frame, Id, Key, Modal};

use crate::editor::{Command, Dialog, Editor};
use confirmations::{describe_replacements, save_or_lose, unsaved_map, warn_and_confirm};
use file_chooser::Chooser;
use welcome::Welcome;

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
    easel: import_export::Easel,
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
                    Dialog::Keys => key_bindings::keys(ui, editor, &mut self.awaited_key),
                    Dialog::Mods => mod_list::show(ui, editor),
                    Dialog::ImportExport(sketch) => self.easel.show(ui, editor, sketch),
                    Dialog::Notes => import_export_notes::notes(ui, editor),
                    Dialog::PlanStep(number) => {
                        let is_gone = super::dock::edit_step(ui, editor, number);
                        if buttons::buttons(ui, |ui| buttons::default_button(ui, "Done", None)) || is_gone {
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
                    Dialog::Overwrite { tab, write: request, files } => {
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
                    Dialog::CommandSearch { search, row } => command_search::search(ui, editor, search, row),
                    Dialog::Prompt(question, text) => text_prompt::ask(ui, editor, *question, text),
                    Dialog::Reshape(reshape) => reshape_map::reshape(ui, editor, reshape),
                    Dialog::Properties(about, of_layer) => {
                        map_properties::properties(ui, editor, about, of_layer)
                    }
                    Dialog::Unsaved(tab) => unsaved_map(ui, editor, *tab),
                    Dialog::UnsavedRecipe(tab) => {
                        save_or_lose(ui, "Save the recipe and its pins?", |saves| {
                            editor.settle_recipe(*tab, saves)
                        })
                    }
                    Dialog::Failure { title, error } => failure::failure(ui, title, error),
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
