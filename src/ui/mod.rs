//! The window. It draws the editor's state, and turns what the user does into requests to the editor.
//!
//! `app` runs a frame. `views` fills the middle of the window, and draws maps with `render`. `docking` lays the
//! panels of `panels` and `dock` around it, and `dialogs` lie on top. No part but `app` can change the editor.

mod app;
mod device_loss;
mod dialogs;
mod dock;
mod docking;
mod keyboard;
mod manual;
mod object_menus;
mod overlay_choice;
mod panels;
mod platform;
mod properties;
mod render;
mod terms;
#[cfg(test)]
mod tests;
mod theme;
mod views;
mod widgets;

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

pub(crate) use app::App;

use crate::editor::{FileDialogKind, LoadedMap, Preferences};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::text::pack;
use crate::{art, cli, logging};

/// Opens the window, on `file` if there is one, and returns when it is closed.
pub(crate) fn run(opener: Opener, file: Option<&Path>) -> Result<()> {
    const ICON_SIDE: u32 = 128;
    // A recipe, a mod or a script opens on a blank map.
    let for_blank_map = file.filter(|file| {
        [FileDialogKind::Recipe, FileDialogKind::Mod, FileDialogKind::Script]
            .iter()
            .any(|kind| kind.suits(file))
            && !pack::is_pack(file)
            && file.exists()
    });
    let loaded = file.filter(|_| for_blank_map.is_none()).map(|file| LoadedMap::read(file, &opener));
    if let Some(Err(error)) = &loaded {
        if file.is_some_and(|file| !file.exists()) {
            return Err(error.clone());
        }
        // The window says it too, for those who came by a double click.
        cli::report("error", error);
    }
    let icon = egui::IconData { rgba: art::logo(ICON_SIDE as usize), width: ICON_SIDE, height: ICON_SIDE };
    let home =
        directories::ProjectDirs::from("", "", "Doline").map(|folders| folders.config_dir().to_owned());
    let sizes = home.as_deref().and_then(|home| Preferences::load(home).ok()).unwrap_or_default().sizes;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("doline")
        .with_icon(icon)
        .with_inner_size(sizes.window.map(|side| f32::from(side.clamp(640, 8000))))
        .with_min_inner_size([1100.0, 640.0]);
    let device_loss = OnceCell::new();
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        logging::show_warnings();
        let mut app = App::new(creation, opener.rules, home, loaded);
        device_loss.get_or_init(|| app.device_loss.clone());
        if let Some(file) = for_blank_map {
            app.open(file.to_owned());
        }
        Ok(Box::new(app))
    });
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: platform::event_loop_hook(),
        ..eframe::NativeOptions::default()
    };
    platform::leave_console();
    let outcome = catch_unwind(AssertUnwindSafe(|| eframe::run_native("Doline", options, create)));
    platform::rejoin_console();
    if let Some(cause) = device_loss.get().and_then(|loss| loss.cause()) {
        let message = format!(
            "the graphics device was lost ({cause}), so the editor had to close. Start Doline again to restore any unsaved work"
        );
        // A user who came by a double click sees no standard error.
        rfd::MessageDialog::new().set_title("Doline").set_description(format!("Doline: {message}.")).show();
        return Err(Error::message(message));
    }
    outcome.unwrap_or_else(|panic| resume_unwind(panic)).map_err(|error| {
        let lack = if matches!(error, eframe::Error::Wgpu(_)) { "a graphics driver" } else { "a display" };
        Error::message(format!(
            "the editor needs {lack}, though the commands in `doline --help` do not ({error}); RUST_LOG=warn shows more"
        ))
    })
}
