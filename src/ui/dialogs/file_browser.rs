//! Doline's own file dialog, for systems that offer none.
//!
//! A folder is listed once, on the window's thread, when it is entered. The list leaves out hidden entries and names
//! that are not Unicode.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Atom, Button, Frame, Key, Label, Response, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::DialogStatus;
use super::buttons::{self, cancel_button};
use crate::editor::{EditorContext, FileDialogKind, FileRequest};
use crate::ui::theme::Colours;
use crate::ui::widgets::{icon, icon_button, offer, primary};

const ROW_HEIGHT: f32 = 24.0;
const LIST_HEIGHT: f32 = 11.0 * ROW_HEIGHT;

struct FolderEntry {
    is_file: bool,
    name: String,
}

pub(super) struct FileBrowser {
    kind: FileDialogKind,
    folder: PathBuf,
    entries: std::io::Result<Vec<FolderEntry>>,
    /// The text of the name field, which is a name in the folder or a whole path.
    name: String,
    /// Whether the name field should take the keyboard, with its text selected.
    wants_focus: bool,
    /// The last name that the user tried to open and that does not exist.
    missing_name: Option<String>,
}

impl FileBrowser {
    pub fn new(kind: FileDialogKind, folder: &Path, name: &str) -> Self {
        let mut browser = Self {
            kind,
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
            name: name.into(),
            wants_focus: true,
            missing_name: None,
        };
        browser.enter(folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        self.entries = list_folder(folder, self.kind);
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
        ui.set_width(560.0);
        ui.horizontal(|ui| self.folder_bar(ui));
        let frame = Frame::new().fill(Colours::of(ui).field).corner_radius(6).inner_margin(6);
        let is_double_clicked = frame.show(ui, |ui| self.entry_list(ui)).inner;
        let is_entered = self.name_field(ui);
        if self.missing_name.as_ref() == Some(&self.name) {
            ui.colored_label(Colours::of(ui).warning, "There is no file of that name.");
        }
        let label = if self.kind.reads() { "Open" } else { "Save" };
        let has_name = !self.name.trim().is_empty();
        let disabled_reason = (!has_name).then_some("Choose a file, or type its name");
        buttons::row(ui, |ui| {
            let is_pressed =
                offer(ui, primary(ui, label), [label, "You can also press Enter"], disabled_reason).clicked();
            let cancels = cancel_button(ui);
            if has_name && (is_pressed || is_entered || is_double_clicked) {
                self.accept_name(editor)
            } else if cancels {
                DialogStatus::Cancelled
            } else {
                DialogStatus::Open
            }
        })
    }

    /// Enters the folder that the name field names, or chooses the file that it names.
    fn accept_name(&mut self, editor: EditorContext<'_>) -> DialogStatus {
        let name = self.name.trim();
        let path = match (name.strip_prefix("~/"), home_folder()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(name),
        };
        if path.is_dir() {
            self.name.clear();
            self.enter(&path);
            return DialogStatus::Open;
        }
        if self.kind.reads() && !path.exists() {
            self.missing_name = Some(self.name.clone());
            self.wants_focus = true;
            return DialogStatus::Open;
        }
        editor.send(FileRequest::FileChosen { kind: self.kind, path, is_confirmed: false });
        DialogStatus::Done
    }

    fn folder_bar(&mut self, ui: &mut Ui) {
        let parent = self.folder.parent().map(Path::to_owned);
        for (folder, picture, name) in
            [(parent, Icon::ArrowUp, "Up a folder"), (home_folder(), Icon::House, "Home folder")]
        {
            if let Some(folder) = folder
                && icon_button(ui, picture, name).clicked()
            {
                self.enter(&folder);
            }
        }
        ui.add(Label::new(self.folder.display().to_string()).truncate());
    }

    /// Returns whether a file was double-clicked.
    fn entry_list(&mut self, ui: &mut Ui) -> bool {
        ui.set_min_size(vec2(ui.available_width(), LIST_HEIGHT));
        ui.spacing_mut().item_spacing.y = 0.0;
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(error) => {
                ui.weak(format!("This folder cannot be read: {error}"));
                return false;
            }
        };
        if entries.is_empty() {
            ui.weak("This folder has no files of the right kind.");
            return false;
        }
        let mut clicked_folder = None;
        let mut is_double_clicked = false;
        let area = ScrollArea::vertical().id_salt(&self.folder).max_height(LIST_HEIGHT).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let is_selected = entry.name == self.name;
                let response = entry_button(ui, entry, is_selected);
                if response.clicked() && entry.is_file {
                    is_double_clicked = response.double_clicked() && is_selected;
                    self.name.clone_from(&entry.name);
                    self.wants_focus = true;
                } else if response.clicked() {
                    clicked_folder = Some(self.folder.join(&entry.name));
                }
            }
        });
        if let Some(folder) = clicked_folder {
            self.enter(&folder);
        }
        is_double_clicked
    }

    /// Returns whether Enter was pressed in the field.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.name)
            .hint_text("A file name, or a full path")
            .margin(vec2(6.0, 5.0));
        let mut output = field.desired_width(f32::INFINITY).show(ui);
        let response = output
            .response
            .response
            .accessible_name("File name")
            .on_hover_text("The name of a file in this folder, or a full path");
        // A new dialog's first frame only measures it, and no control can take the keyboard in that frame.
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            response.request_focus();
            let whole_text = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            output.state.cursor.set_char_range(Some(whole_text));
            output.state.store(ui.ctx(), response.id);
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

fn entry_button(ui: &mut Ui, entry: &FolderEntry, is_selected: bool) -> Response {
    let (picture, help) = if entry.is_file {
        (Icon::File, "Double-click to choose this file")
    } else {
        (Icon::Folder, "Open this folder")
    };
    let button = Button::selectable(is_selected, (icon(picture), entry.name.as_str(), Atom::grow()))
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    ui.add(button.truncate()).accessible_name(&entry.name).on_hover_text(help)
}

/// Lists the subfolders, and after them the files that suit `kind`, each in alphabetical order.
fn list_folder(folder: &Path, kind: FileDialogKind) -> std::io::Result<Vec<FolderEntry>> {
    let mut entries = Vec::new();
    for entry in std::fs::read_dir(folder)?.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let path = entry.path();
        let is_file = !path.is_dir();
        if !name.starts_with('.') && (!is_file || kind.suits(&path)) {
            entries.push(FolderEntry { is_file, name });
        }
    }
    entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    Ok(entries)
}

fn home_folder() -> Option<PathBuf> {
    directories::UserDirs::new().map(|folders| folders.home_dir().to_owned())
}
