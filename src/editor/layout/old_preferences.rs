//! What the releases with fixed panels stored about them, and how that becomes a layout of the Paint workspace.

use serde::Deserialize;

use super::Layouts;
use super::model::{LayoutEdit, Side};
use crate::editor::panel::Panel;
use crate::editor::workspaces::Workspace;

#[derive(Clone, Copy, Debug, Deserialize)]
enum DockTab {
    Workspace,
    Problems,
    Objects,
    Stamps,
    Section,
    Fairness,
    History,
    Changes,
}

#[derive(Deserialize)]
#[serde(default)]
struct PanelSizes {
    left: u16,
    right: u16,
    dock: u16,
}

impl Default for PanelSizes {
    fn default() -> Self {
        Self { left: 252, right: 244, dock: 206 }
    }
}

/// This reads the same text as `Preferences`, and passes over the fields that are still in use.
#[derive(Deserialize)]
#[serde(default)]
pub(crate) struct OldPreferences {
    left_panel: bool,
    right_panel: bool,
    dock: Option<DockTab>,
    shows_console: bool,
    sizes: PanelSizes,
}

impl Default for OldPreferences {
    fn default() -> Self {
        Self {
            left_panel: true,
            right_panel: true,
            dock: None,
            shows_console: false,
            sizes: PanelSizes::default(),
        }
    }
}

impl OldPreferences {
    /// Carries over what the user had changed. An old default gives way to the new one.
    pub fn apply_to(&self, layouts: &mut Layouts) {
        let mut edit = |edit| layouts.edit(Workspace::Paint, &edit);
        let usual = PanelSizes::default();
        for (side, is_shown, size, usual_size) in [
            (Side::Left, self.left_panel, self.sizes.left, usual.left),
            (Side::Right, self.right_panel, self.sizes.right, usual.right),
            (Side::Bottom, true, self.sizes.dock, usual.dock),
        ] {
            if size != usual_size {
                edit(LayoutEdit::ResizeDock(side, size));
            }
            if !is_shown {
                edit(LayoutEdit::SetFolded(side, true));
            }
        }
        if self.shows_console {
            edit(LayoutEdit::Show(Panel::Console));
        } else if let Some(panel) = self.dock.and_then(|tab| Panel::named(&format!("{tab:?}"))) {
            edit(LayoutEdit::Show(panel));
        }
    }
}
