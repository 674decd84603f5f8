//! The window. It draws the editor's state and passes on what the user does; all else lives below it.

mod app;
mod canvas;
mod dialogs;
mod dock;
mod keyboard;
mod panels;
mod panes;
mod recipe;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::Path;

pub(crate) use app::App;

use crate::editor::{Loaded, Preferences, Purpose};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::{art, cli};

/// Opens the window, on `file` if there is one, and returns when it is closed.
pub(crate) fn run(opener: Opener, file: Option<&Path>) -> Result<()> {
    const ICON_SIDE: u32 = 128;
    // A recipe or a mod opens on a blank map.
    let accessory =
        file.filter(|file| (Purpose::Recipe.suits(file) || Purpose::Mod.suits(file)) && file.exists());
    let loaded = file.filter(|_| accessory.is_none()).map(|file| Loaded::read(file, &opener));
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
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let mut app = App::new(creation, opener.rules, home, loaded);
        accessory.into_iter().for_each(|file| app.editor.open(file));
        Ok(Box::new(app))
    });
    eframe::run_native("Doline", eframe::NativeOptions { viewport, ..Default::default() }, create).map_err(
        |error| {
            let lack =
                if matches!(error, eframe::Error::Wgpu(_)) { "a graphics driver" } else { "a display" };
            Error::new(format!(
                "the editor needs {lack}, though the commands in `doline --help` do not ({error})"
            ))
        },
    )
}
