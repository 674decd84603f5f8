//! Keeping a tab's workspaces in step with its document, and moving its animations on.

use super::import_export_setup::ImportExportSetup;
use super::tab::Tab;
use crate::editor::allowed_scripts::AllowedScripts;
use crate::editor::jobs::{JobKind, JobStarter};
use crate::editor::panel::Panel;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::map::Map;
use crate::survey::Overlay;

/// How long hexes that have been pointed out take to fade.
const FLASH_SECONDS: f32 = 0.5;

impl Tab {
    /// Starts the jobs for what is in view, and stops the others. `shown` has the panels in view, and
    /// `setup` is that of an open import or export dialog.
    pub fn refresh(
        &mut self,
        shown: &[Panel],
        setup: Option<&ImportExportSetup>,
        allowed: &AllowedScripts,
        jobs: &JobStarter<'_>,
    ) {
        let overlay = self.view.overlay;
        if self.workspace == Workspace::Siege {
            self.siege.preview.refresh(&self.document, &jobs.with_kind(JobKind::Siege));
            if self.siege.preview.reach_awaited_beat(&self.document) {
                self.fit_targets_and_beat();
            }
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
        self.outlines.refresh(Some(self.document.shown()), self.paint.chosen_region.as_ref(), jobs);
        self.generated_outlines.refresh(self.generator.as_ref().and_then(Generator::shown), None, jobs);
        let numbered_layers = (overlay == Some(Overlay::Networks)).then(|| self.layers_in_view());
        self.paint.refresh(&self.document, shown, numbered_layers, &allowed_mods, jobs);
        let shows_changes = shown.contains(&Panel::Changes) || overlay == Some(Overlay::Changes);
        let setup = setup.map(|setup| (self.map_for_setup(setup).clone(), setup));
        self.import_export.refresh(&self.document, shows_changes, setup, jobs);
        self.siege.refresh(&self.document, shown, overlay == Some(Overlay::Risk), jobs);
    }

    /// The map that an import is laid on, or that a picture is made from.
    pub fn map_for_setup(&self, setup: &ImportExportSetup) -> &Map {
        self.pictured_map(setup.is_export() && self.pictures_new_world())
    }

    pub fn animate(&mut self, seconds: f32) {
        if let Some(flash) = &mut self.flash {
            flash.strength -= seconds / FLASH_SECONDS;
        }
        self.flash.take_if(|flash| flash.strength <= 0.0);
        self.siege.preview.playback.advance(seconds);
    }
}
