//! One open document, with its workspaces and the way that the user is looking at it.
//!
//! Only the document has an undo history. The rest of a tab may therefore name a layer, a player or an object that an
//! undo has taken away, and each accessor checks for that.

use std::borrow::Cow;
use std::sync::Arc;

use super::camera::Camera;
use super::import_export_state::ImportExportState;
use super::region_outlines::OutlineCache;
use super::ruleset_form::RulesetForm;
use super::scripts::TabScripts;
use super::view_settings::ViewSettings;
use crate::editor::document::Document;
use crate::editor::examples::Example;
use crate::editor::find_form::FindForm;
use crate::editor::jobs::Derived;
use crate::editor::tab_id::TabId;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::editor::workspaces::paint::PaintWorkspace;
use crate::editor::workspaces::siege::SiegeWorkspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::file::Fingerprint;
use crate::grid::{Coord, Hex, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::map::{Names, Reshape};
use crate::rules::SURFACE;
use crate::siege::{PlanProblem, Step};
use crate::survey::SearchResults;
use crate::survey::{Heatmap, Overlay};

/// Hexes to draw the eye to, such as those that an undo has just changed.
pub(crate) struct Flash {
    pub hexes: Vec<Coord>,
    /// The strength fades from 1 to 0.
    pub strength: f32,
}

pub(crate) struct Tab {
    pub id: TabId,
    pub document: Document,
    /// The example that the tab was opened from, if any.
    pub example: Option<Example>,
    pub camera: Camera,
    pub workspace: Workspace,
    /// The layer that is being edited. It is held by its id, because an undo can take a layer away.
    pub layer: Id,
    /// The layer that the preview shows, where that is not the one being edited.
    pub preview_layer: Option<Id>,
    /// The column last clicked, which the inspector shows while the pointer is off the map.
    pub focus: Option<Coord>,
    pub flash: Option<Flash>,
    /// The workspaces that show their preview alone, without the map beside it.
    without_map: Vec<Workspace>,
    /// The outlines of the map's regions, and those of the generator's world.
    pub outlines: OutlineCache,
    pub generated_outlines: OutlineCache,
    /// The results of the open search, whose text is the key.
    pub search: Derived<SearchResults, String>,
    pub last_search: FindForm,
    pub paint: PaintWorkspace,
    pub siege: SiegeWorkspace,
    pub import_export: ImportExportState,
    pub scripts: TabScripts,
    pub ruleset_form: RulesetForm,
    /// This is `None` until [`Tab::generator_mut`] is first called.
    pub generator: Option<Generator>,
    pub view: ViewSettings,
    /// The state of the map's file when it was last checked.
    pub seen_on_disk: Option<Fingerprint>,
    /// Whether both the map and its file have changed, and the user has not yet said which to keep.
    pub conflicts_with_file: bool,
}

impl Tab {
    pub fn new(id: TabId, document: Document) -> Self {
        document.remember_file_states();
        Self {
            id,
            outlines: OutlineCache::default(),
            generated_outlines: OutlineCache::default(),
            search: Derived::default(),
            last_search: FindForm::default(),
            paint: PaintWorkspace::default(),
            siege: SiegeWorkspace::new(document.map()),
            import_export: ImportExportState::default(),
            scripts: TabScripts::default(),
            ruleset_form: RulesetForm::default(),
            seen_on_disk: document.on_disk,
            document,
            example: None,
            camera: Camera::default(),
            workspace: Workspace::Paint,
            layer: Id::new(SURFACE),
            preview_layer: None,
            focus: None,
            flash: None,
            without_map: vec![Workspace::Generate],
            generator: None,
            view: ViewSettings::default(),
            conflicts_with_file: false,
        }
    }

    pub fn workspace(&self) -> Workspace {
        self.workspace
    }

    /// Whether the map itself is in view, and not only a preview.
    pub fn shows_map(&self) -> bool {
        // A comparison needs both panes.
        !self.without_map.contains(&self.workspace) || self.siege.lab.baseline_run.value().is_some()
    }

    pub fn toggle_map_beside_preview(&mut self) {
        if self.without_map.contains(&self.workspace) {
            self.without_map.retain(|workspace| *workspace != self.workspace);
        } else {
            self.without_map.push(self.workspace);
        }
    }

    /// The generator is made when it is first wanted, so that it starts from the map as it is then.
    pub fn generator_mut(&mut self) -> &mut Generator {
        self.generator.get_or_insert_with(|| Generator::new(self.document.map()))
    }

    /// The plane of a mod whose overlay is on.
    pub fn shown_plane(&self) -> Option<&Id> {
        let plane = self.view.plane.as_ref().filter(|_| self.view.overlay.is_none())?;
        self.document.map().custom_plane_ids().contains(plane).then_some(plane)
    }

    /// The heatmap that takes the place of the overlay on the map itself.
    pub fn heatmap(&self, page: Option<LabPage>) -> Option<Arc<Heatmap>> {
        if let Some(heatmap) = self.siege.lab.heatmap(page, false) {
            return Some(heatmap);
        }
        if self.view.overlay != Some(Overlay::Changes) {
            return None;
        }
        let (_, changes) = self.import_export.changes.value()?;
        Some(Arc::clone(&changes.heatmap))
    }

    /// The names of what a clause can refer to. They may be a moment old.
    pub fn names(&self) -> Cow<'_, Names> {
        self.siege.names.value().map_or_else(
            || Cow::Owned(Names::without_index(self.document.map())),
            |(_, names)| Cow::Borrowed(names),
        )
    }

    /// The plan's steps, or those of its orders that are also steps.
    pub fn steps(&self) -> &[Step] {
        self.siege.strikes.value().map_or(&self.document.plan().steps, |(_, steps)| steps)
    }

    /// The parts of the plan that name what the map lacks, unless the plan has changed since they were found.
    pub fn current_plan_problems(&self) -> &[PlanProblem] {
        match self.siege.plan_problems.latest() {
            Some((_, plan, Ok(problems))) if !problems.is_empty() && plan == self.document.plan() => problems,
            _ => &[],
        }
    }

    /// The part of the map about whose centre symmetry mirrors and turns.
    pub fn symmetry_area(&self) -> SymmetryArea {
        let grid = self.document.map().grid();
        self.view
            .symmetry_areas
            .iter()
            .rfind(|(other, _)| *other == grid)
            .map_or(grid.into(), |(_, area)| *area)
    }

    /// Centres symmetry on the selection, or with none on the whole map.
    pub fn centre_symmetry(&mut self) {
        let grid = self.document.map().grid();
        let part = self.document.selection().bounds().and_then(|block| {
            Some(SymmetryArea {
                grid: Reshape::crop(grid, block).grid(grid).ok()?,
                origin: grid.hex(block[0]),
            })
        });
        self.view.symmetry_areas.push((grid, part.unwrap_or(grid.into())));
    }

    /// The ends of the cross-section. Unless the user has drawn a line, the section runs along the row of the last click,
    /// or else of the plan's first target, or else through the middle of the map.
    pub fn section_line(&self) -> [Hex; 2] {
        const HALF_LENGTH: i32 = 40;
        let grid = self.document.map().grid();
        let first_target = || {
            let step = self.steps().first()?;
            step.at.hexes(self.document.map()).ok()?.first().copied()
        };
        let middle = Coord::new(grid.width() / 2, grid.height() / 2);
        let centre = self.focus.or_else(first_target).filter(|at| grid.contains(*at)).unwrap_or(middle);
        let end = |offset: i32| {
            let column = centre.column.saturating_add_signed(offset).min(grid.width() - 1);
            grid.hex(Coord::new(column, centre.row))
        };
        self.view.section.unwrap_or([-HALF_LENGTH, HALF_LENGTH].map(end))
    }

    /// The player whose knowledge limits the view, if that player is still on the map.
    pub fn viewer(&self) -> Option<&PlayerId> {
        self.view.viewer.as_ref().filter(|viewer| self.document.map().player(viewer).is_some())
    }
}
