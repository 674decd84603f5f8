//! The dock: the strip under the map views, with a row of tabs and the contents of the open tab.
//!
//! Each tab is one file here, and the Siege workspace's pages are in `siege_lab`. A tab reads the editor and sends
//! requests. It keeps only what belongs to the window, such as textures and the filter of a list.

mod console;
mod cross_section;
mod generator_controls;
mod map_changes;
mod object_table;
mod problem_list;
mod siege_lab;
mod stamp_library;
mod start_fairness;
mod tab_bar;
mod undo_history;

use egui::{Align, Color32, Layout, Ui, UiBuilder};
use egui_extras::TableBuilder;

pub(super) use siege_lab::edit_step;

use super::render::ArtCache;
use super::theme::Colours;
use crate::editor::{Derived, DockTab, EditorContext};
use crate::grid::Coord;
use crate::survey::Severity;

const ROW_HEIGHT: f32 = 23.0;

#[derive(Default)]
pub(super) struct Dock {
    console: console::Console,
    siege_lab: siege_lab::SiegeLabPages,
    stamps: stamp_library::StampCards,
}

impl Dock {
    /// Shows the dock. Returns the hex under the pointer, if the open tab shows hexes.
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) -> Option<Coord> {
        tab_bar::show(ui, editor);
        let open = editor.dock()?;
        let page = editor.page();
        // The numbers only give each tab and page a scroll position and a focus of its own.
        let scope = UiBuilder::new().id_salt((open as u8, page.map(|page| page as u8)));
        let contents = ui.scope_builder(scope, |ui| {
            let mut hovered = None;
            match open {
                DockTab::Workspace => match page {
                    Some(page) => self.siege_lab.show(ui, editor, page),
                    None => generator_controls::show(ui, editor),
                },
                DockTab::Problems => problem_list::show(ui, editor),
                DockTab::Objects => object_table::show(ui, editor),
                DockTab::Stamps => self.stamps.show(ui, editor, art),
                DockTab::Section => hovered = cross_section::show(ui, editor, art),
                DockTab::Fairness => start_fairness::show(ui, editor),
                DockTab::History => undo_history::show(ui, editor),
                DockTab::Console => self.console.show(ui, editor),
                DockTab::Changes => map_changes::show(ui, editor),
            }
            ui.take_available_space();
            hovered
        });
        contents.inner
    }
}

fn severity_colour(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => Colours::of(ui).danger,
        Severity::Warning => Colours::of(ui).warning,
    }
}

/// Starts a table that fills the dock, and whose rows can be clicked.
fn clickable_table(ui: &mut Ui) -> TableBuilder<'_> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.visuals_mut().selection.bg_fill = Colours::of(ui).selected.gamma_multiply(0.45);
    TableBuilder::new(ui)
        .sense(egui::Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center))
}

/// Returns the latest value of a background job. If there is none, it shows the job's error or "Working…".
fn value_or_status<'a, T: Send + 'static, Key: Clone + PartialEq + Send + 'static>(
    ui: &mut Ui,
    derived: &'a Derived<T, Key>,
) -> Option<&'a T> {
    match derived.latest() {
        Some((.., Ok(value))) => Some(value),
        Some((.., Err(error))) => {
            ui.weak(error.cause.to_string());
            None
        }
        None => {
            ui.weak("Working…");
            None
        }
    }
}
