//! Doline's own file dialog, for systems that offer none.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Atom, Button, Frame, Key, Label, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::Answer;
use super::buttons::{buttons, cancel_button};
use crate::editor::{Editor, FileDialogKind};
use crate::ui::theme::Colours;
use crate::ui::widgets::{icon, icon_button, offer, primary};

const ROW_HEIGHT: f32 = 24.0;

struct Entry {
    is_file: bool,
    name: String,
}

pub(super) struct Browser {
    purpose: FileDialogKind,
    folder: PathBuf,
    /// Folders first. An error is the reason why the folder cannot be listed.
    entries: Result<Vec<Entry>, String>,
    /// A name in the folder, or a whole path.
    name: String,
    /// Whether the name field should take the keyboard, with its text selected.
    wants_focus: bool,
    /// The last name that was tried in vain.
    missing: Option<String>,
}

impl Browser {
    pub fn new(purpose: FileDialogKind, folder: &Path, name: &str) -> Self {
        let mut browser = Self {
            purpose,
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
            name: name.into(),
            wants_focus: true,
            missing: None,
        };
        browser.enter(folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        self.wants_focus = true;
        self.entries = std::fs::read_dir(folder).map_err(|error| error.to_string()).map(|listing| {
            let paths = listing
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| path.is_dir() || self.purpose.suits(path));
            let entries = paths.filter_map(|path| {
                Some(Entry { is_file: !path.is_dir(), name: path.file_name()?.to_str()?.into() })
            });
            let mut entries: Vec<_> = entries.filter(|entry| !entry.name.starts_with('.')).collect();
            entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
            entries
        });
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Answer {
        ui.set_width(560.0);
        let home = directories::UserDirs::new().map(|folders| folders.home_dir().to_owned());
        ui.horizontal(|ui| {
            let up = self
                .folder
                .parent()
                .map(Path::to_owned)
                .filter(|_| icon_button(ui, Icon::ArrowUp, "Up a folder").clicked());
            let home = home.clone().filter(|_| icon_button(ui, Icon::House, "Home folder").clicked());
            up.or(home).into_iter().for_each(|folder| self.enter(&folder));
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
        let list = Frame::new().fill(Colours::of(ui).field).corner_radius(6).inner_margin(6);
        let double_clicked = list.show(ui, |ui| self.list(ui)).inner;
        let entered = self.name_field(ui);
        if self.missing.as_ref() == Some(&self.name) {
            ui.colored_label(Colours::of(ui).warning, "There is no file of that name.");
        }
        let verb = if self.purpose.reads() { "Open" } else { "Save" };
        let named = !self.name.trim().is_empty();
        let (pressed, cancelled) = buttons(ui, |ui| {
            let button = offer(
                ui,
                primary(ui, verb),
                [verb, "Or press Enter"],
                (!named).then_some("Choose a file, or type its name"),
            );
            (button.clicked(), cancel_button(ui))
        });
        if !named || !(pressed || entered || double_clicked) {
            return if cancelled { Answer::Cancelled } else { Answer::Pending };
        }
        let path = match (self.name.trim().strip_prefix("~/"), home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(self.name.trim()),
        };
        if path.is_dir() {
            self.name.clear();
            self.enter(&path);
            return Answer::Pending;
        }
        if self.purpose.reads() && !path.exists() {
            (self.missing, self.wants_focus) = (Some(self.name.clone()), true);
            return Answer::Pending;
        }
        editor.file_chosen(self.purpose, &path, false);
        Answer::Done
    }

    /// Says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        ui.set_min_size(vec2(ui.available_width(), 11.0 * ROW_HEIGHT));
        ui.spacing_mut().item_spacing.y = 0.0;
        let entries = match &self.entries {
            Ok(entries) if !entries.is_empty() => entries,
            Ok(_) => return (ui.weak("Nothing here for Doline."), false).1,
            Err(reason) => return (ui.weak(format!("This folder cannot be read: {reason}")), false).1,
        };
        let (mut folder, mut double_clicked) = (None, false);
        let area =
            ScrollArea::vertical().id_salt(&self.folder).max_height(11.0 * ROW_HEIGHT).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for Entry { is_file, name } in &entries[rows] {
                let atoms =
                    (icon(if *is_file { Icon::File } else { Icon::Folder }), name.as_str(), Atom::grow());
                let button = Button::selectable(*name == self.name, atoms)
                    .min_size(vec2(ui.available_width(), ROW_HEIGHT));
                let response = ui.add(button.truncate()).accessible_name(name).on_hover_text(if *is_file {
                    "A double click chooses it"
                } else {
                    "Go into this folder"
                });
                match (response.clicked(), is_file) {
                    (true, true) => {
                        double_clicked = response.double_clicked() && self.name == *name;
                        (self.name, self.wants_focus) = (name.clone(), true);
                    }
                    (true, false) => folder = Some(self.folder.join(name)),
                    _ => {}
                }
            }
        });
        folder.into_iter().for_each(|folder| self.enter(&folder));
        double_clicked
    }

    /// Says whether Enter was pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let field =
            TextEdit::singleline(&mut self.name).hint_text("A name, or a whole path").margin(vec2(6.0, 5.0));
        let mut output = field.desired_width(f32::INFINITY).show(ui);
        let response = output
            .response
            .response
            .accessible_name("File name")
            .on_hover_text("A name in this folder, or a whole path");
        // A new dialog's first frame only measures it, and cannot hold the keyboard.
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            response.request_focus();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}
