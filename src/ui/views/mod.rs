//! The middle of the window: two panes, and the views that they can hold.
//!
//! A view is one file that implements [`view::View`]. To add one, declare its module here, and have [`left_view`] or
//! [`right_view`] choose it. Either pane can hold any view.

mod bars;
mod baseline_view;
mod gallery_view;
mod hex_menu;
mod layer_grid;
mod map_view;
mod marks;
mod panes;
mod preview_view;
mod view;

pub(super) use panes::Panes;
pub(super) use view::HoveredHex;

use crate::editor::{Command, EditorContext, Workspace};
use view::ViewType;

/// Chooses the view of the left pane. With `None` the pane is closed, and the other takes its room.
fn left_view(editor: EditorContext<'_>) -> Option<ViewType> {
    if !editor.tab().shows_map() {
        None
    } else if baseline_view::baseline(editor.tab()).is_some() {
        Some(ViewType::of::<baseline_view::BaselineView>())
    } else {
        Some(ViewType::of::<map_view::MapView>())
    }
}

/// Chooses the view of the right pane. With `None` the pane is closed, and the other takes its room.
fn right_view(editor: EditorContext<'_>) -> Option<ViewType> {
    let shows_gallery = editor.is_on(Command::Gallery) == Some(true);
    match editor.tab().workspace() {
        Workspace::Paint => None,
        Workspace::Generate if shows_gallery => Some(ViewType::of::<gallery_view::GalleryView>()),
        Workspace::Generate | Workspace::Siege => Some(ViewType::of::<preview_view::PreviewView>()),
    }
}
