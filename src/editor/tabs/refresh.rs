//! Keeping a tab's workspaces in step with its document, and moving its animations on.

use super::import_export_setup::ImportExportSetup;
use super::tab::Tab;
use crate::editor::allowed_scripts::AllowedScripts;
use crate::editor::dock_tab::DockTab;
use crate::editor::jobs::{JobKind, JobStarter};
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::survey::Overlay;

/// How long hexes that have been pointed out take to fade.
const FLASH_SECONDS: f32 = 0.5;

impl Tab {
    /// Starts the jobs for what is in view, and stops the others. `dock` and `page` are the ones that are open, and
    /// `setup` is that of an open import or export dialog.
    pub fn refresh(
        &mut self,
        dock: Option<DockTab>,
        page: Option<LabPage>,
        setup: Option<&ImportExportSetup>,
        allowed: &AllowedScripts,
        jobs: &JobStarter<'_>,
    ) {
        let overlay = self.view.overlay;
        if self.workspace == Workspace::Siege {
            self.siege.preview.refresh(&self.document, &jobs.with_kind(JobKind::Siege));
        } else {
            self.siege.preview.suspend();
        }
        let layer = self.previewed_layer().clone();
        let allowed_mods = self.allowed_mods(allowed);
        self.find_awaited_scripts(&allowed_mods);
        if self.workspace == Workspace::Generate
            && let Some(generator) = &mut self.generator
        {
            // Every job that could run the recipe's scripts starts here.
            if self.scripts.awaited.is_empty() {
                generator.refresh(&self.document, &layer, &jobs.with_kind(JobKind::Generator));
            } else {
                generator.clear_previews();
            }
        }
        let numbered_layers = (overlay == Some(Overlay::Networks)).then(|| self.layers_in_view());
        self.paint.refresh(&self.document, dock, numbered_layers, &allowed_mods, jobs);
        let shows_changes = dock == Some(DockTab::Changes) || overlay == Some(Overlay::Changes);
        self.import_export.refresh(&self.document, shows_changes, setup, jobs);
        self.siege.refresh(&self.document, page, overlay == Some(Overlay::Risk), jobs);
    }

    pub fn animate(&mut self, seconds: f32) {
        if let Some(flash) = &mut self.flash {
            flash.strength -= seconds / FLASH_SECONDS;
        }
        self.flash.take_if(|flash| flash.strength <= 0.0);
        self.siege.preview.animate(seconds);
    }
}
