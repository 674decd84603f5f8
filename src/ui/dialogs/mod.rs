//! The modal dialogs. The editor holds them as a stack of `Dialog` values, and only the top one is drawn.
//!
//! What the user has entered lives in the `Dialog` value. Each frame draws a copy of that value, and sends the copy
//! back if it has changed. [`Dialogs`] keeps only what the editor need not know, such as textures.

mod buttons;
mod command_search;
mod confirmations;
mod failure;
mod file_browser;
mod file_chooser;
mod find;
mod glossary;
mod import_export;
mod import_export_notes;
mod key_bindings;
mod map_properties;
mod mod_list;
mod new_map;
mod picture_options;
mod players;
mod reshape_map;
mod run_script;
mod text_prompt;
mod tile_meanings;
mod welcome;

use egui::{Context, Frame, Id, Key, Modal, Ui, Vec2};

use crate::editor::{Dialog, DialogRequest, EditorContext};
use file_chooser::FileChooser;
use import_export::ImportExportDialog;
use key_bindings::KeysDialog;
use welcome::WelcomeDialog;

/// The state of a dialog after it has been drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DialogStatus {
    Open,
    Done,
    /// The dialog closes, and the action that opened it, such as quitting, is abandoned.
    Cancelled,
}

impl DialogStatus {
    fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Open }
    }
}

pub(super) struct Dialogs {
    pub chooser: FileChooser,
    welcome: WelcomeDialog,
    keys: KeysDialog,
    import_export: ImportExportDialog,
    /// The size of the dialog in the last frame, by which egui has centred it in this one.
    last_size: Vec2,
}

impl Dialogs {
    pub fn new() -> Self {
        Self {
            chooser: FileChooser::new(),
            welcome: WelcomeDialog::default(),
            keys: KeysDialog::default(),
            import_export: ImportExportDialog::default(),
            last_size: Vec2::ZERO,
        }
    }

    /// The manual takes `manual_width` from the right of the window, and a dialog is centred in the rest.
    pub fn show(&mut self, context: &Context, editor: EditorContext<'_>, manual_width: f32) {
        self.forget_closed(&editor.dialogs);
        let Some(top) = editor.dialogs.last() else { return };
        let mut dialog = top.clone();
        let had_popup = context.any_popup_open();
        let frame = Frame::window(&context.global_style()).inner_margin(22);
        let id = Id::unique(std::mem::discriminant(top));
        let area = Modal::default_area(id).anchor(egui::Align2::CENTER_CENTER, [-manual_width / 2.0, 0.0]);
        let modal = Modal::new(id).area(area).frame(frame).show(context, |ui| {
            ui.set_width(400.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            self.contents(ui, editor, &mut dialog)
        });
        // A dialog that has grown is off centre, and may be partly outside the window, until it is drawn again.
        let size = modal.response.rect.size().round();
        if std::mem::replace(&mut self.last_size, size) != size {
            context.request_repaint();
        }
        let is_clicked_away = modal.backdrop_response.clicked() && closes_on_outside_click(top);
        // While a drop-down list is open, Escape closes the list only.
        let is_escaped = !had_popup && context.input(|input| input.key_pressed(Key::Escape));
        let is_dismissed = is_clicked_away || is_escaped;
        let status = if modal.inner == DialogStatus::Open && is_dismissed {
            DialogStatus::Cancelled
        } else {
            modal.inner
        };
        // These requests must run first, because one that the dialog has sent may put another dialog on top.
        match status {
            DialogStatus::Open if dialog == *top => {}
            DialogStatus::Open => editor.send_first(DialogRequest::ReplaceTop(Box::new(dialog))),
            DialogStatus::Done => editor.send_first(DialogRequest::CloseTop),
            DialogStatus::Cancelled => editor.send_first(DialogRequest::CancelTop),
        }
        // The choice of one file may lead straight to the choice of another, with no frame in between.
        if status != DialogStatus::Open && matches!(top, Dialog::ChooseFile { .. }) {
            self.chooser.reset();
        }
    }

    /// Drops the state of the dialogs that are no longer on the stack.
    fn forget_closed(&mut self, stack: &[Dialog]) {
        if !stack.iter().any(|dialog| matches!(dialog, Dialog::ChooseFile { .. })) {
            self.chooser.reset();
        }
        if !stack.contains(&Dialog::Keys) {
            self.keys = KeysDialog::default();
        }
        if stack.is_empty() {
            self.import_export = ImportExportDialog::default();
        }
    }

    fn contents(&mut self, ui: &mut Ui, editor: EditorContext<'_>, dialog: &mut Dialog) -> DialogStatus {
        match dialog {
            Dialog::Welcome => self.welcome.show(ui, editor),
            Dialog::Keys => self.keys.show(ui, editor),
            Dialog::Glossary => glossary::show(ui),
            Dialog::CommandSearch { search, row } => command_search::show(ui, editor, search, row),
            Dialog::Find(form) => find::show(ui, editor, form),
            Dialog::Prompt(prompt, text) => text_prompt::show(ui, editor, *prompt, text),
            Dialog::NewMap(form) => new_map::show(ui, editor, form),
            Dialog::Reshape(reshape) => reshape_map::show(ui, editor, reshape),
            Dialog::Properties(metadata, of_layer) => map_properties::show(ui, editor, metadata, of_layer),
            Dialog::Players(players) => players::show(ui, editor, players),
            Dialog::Mods => mod_list::show(ui, editor),
            Dialog::ImportExport(setup) => self.import_export.show(ui, editor, setup),
            Dialog::RunScript(form) => run_script::show(ui, editor, form),
            Dialog::Notes => import_export_notes::show(ui, editor),
            Dialog::PlanStep(index) => {
                let is_removed = super::dock::edit_step(ui, editor, index);
                let status = buttons::close(ui, "Done");
                if is_removed { DialogStatus::Done } else { status }
            }
            Dialog::Clause(place) => {
                let is_over = super::dock::turns::edit_clause(ui, editor, place);
                let status = buttons::close(ui, "Done");
                if is_over { DialogStatus::Done } else { status }
            }
            Dialog::ChooseFile { purpose, folder, name } => {
                self.chooser.show(ui, editor, *purpose, folder, name)
            }
            Dialog::Overwrite { tab, write, files } => {
                confirmations::overwrite(ui, editor, *tab, write, files)
            }
            Dialog::DeleteStamp(path) => confirmations::delete_stamp(ui, editor, path),
            Dialog::DiscardRecoveryCopies => confirmations::discard_recovery_copies(ui, editor),
            Dialog::Unsaved(tab) => confirmations::unsaved_map(ui, editor, *tab),
            Dialog::UnsavedRecipe(tab) => confirmations::unsaved_recipe(ui, editor, *tab),
            Dialog::Failure { title, error } => failure::show(ui, title, error),
        }
    }
}

/// A stray click must not lose input or answer a question, so it closes only the dialogs that have neither.
fn closes_on_outside_click(dialog: &Dialog) -> bool {
    matches!(
        dialog,
        Dialog::Welcome
            | Dialog::Keys
            | Dialog::Glossary
            | Dialog::CommandSearch { .. }
            | Dialog::Find(_)
            | Dialog::PlanStep(_)
            | Dialog::Clause(_)
    )
}
