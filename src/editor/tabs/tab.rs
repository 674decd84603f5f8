//! One open document, and how the user is looking at it.

use std::sync::Arc;

use super::camera::Camera;
use super::exchanges::Exchanges;
use super::view_settings::ViewSettings;
use crate::editor::document::Document;
use crate::editor::examples::Example;
use crate::editor::tab_id::TabId;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::editor::workspaces::paint::PaintWorkspace;
use crate::editor::workspaces::siege::SiegeWorkspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::file::Fingerprint;
use crate::grid::{Coord, Hex, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::map::Reshape;
use crate::rules::SURFACE;
use crate::siege::PlanProblem;

/// Hexes to draw the eye to, such as those that an undo has just changed.
pub(crate) struct Flash {
    pub hexes: Vec<Coord>,
    /// From 1 down to 0.
    pub strength: f32,
}

pub(crate) struct Tab {
    pub id: TabId,
    pub document: Document,
    /// That which it was opened from, if it was.
    pub example: Option<Example>,
    pub camera: Camera,
    pub workspace: Workspace,
    /// By id, because undo can take a layer away.
    pub layer: Id,
    /// The layer that the preview shows, where that is not the one being edited.
    pub preview_layer: Option<Id>,
    /// The column last clicked, which the inspector shows while the pointer is off the map.
    pub focus: Option<Coord>,
    pub flash: Option<Flash>,
    /// The workspaces that show their preview alone, without the map beside it.
    without_map: Vec<Workspace>,
    /// Whether another tab of the dock is in front of the workspace's own.
    pub covers_controls: bool,
    pub paint: PaintWorkspace,
    pub siege: SiegeWorkspace,
    pub exchanges: Exchanges,
    /// Made when it is first wanted, so that it starts from the map as it is then.
    pub generator: Option<Generator>,
    pub view: ViewSettings,
    /// The state of the file when it was last looked at.
    pub seen_on_disk: Option<Fingerprint>,
    /// Whether both the map and its file have changed, and the user has not yet said which to keep.
    pub conflicts: bool,
}

impl Tab {
    pub fn new(id: TabId, document: Document) -> Self {
        document.remember_file_states();
        Self {
            id,
            paint: PaintWorkspace::default(),
            siege: SiegeWorkspace::new(document.map()),
            exchanges: Exchanges::default(),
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
            covers_controls: false,
            generator: None,
            view: ViewSettings::default(),
            conflicts: false,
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

    /// The colours that take the place of the overlay on the map itself.
    pub fn heat(&self, page: Option<LabPage>) -> Option<Arc<crate::survey::Heatmap>> {
        let changes = self
            .exchanges
            .changes
            .value()
            .filter(|_| self.view.overlay == Some(crate::survey::Overlay::Changes));
        self.siege.lab.heat(page, false).or_else(|| Some(Arc::clone(&changes?.1.heat)))
    }

    /// The parts of the plan that name what the map lacks, unless the plan has changed since they were found.
    pub fn current_plan_problems(&self) -> &[PlanProblem] {
        match self.siege.plan_problems.latest() {
            Some((_, plan, Ok(problems))) if !problems.is_empty() && plan == self.document.plan() => problems,
            _ => &[],
        }
    }

    pub fn arena(&self) -> SymmetryArea {
        let grid = self.document.map().grid();
        self.view.arenas.iter().rfind(|(other, _)| *other == grid).map_or(grid.into(), |(_, arena)| *arena)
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
        self.view.arenas.push((grid, part.unwrap_or(grid.into())));
    }

    /// The line that the user drew, or else one along the row that was last clicked, or aimed at.
    pub fn section_line(&self) -> [Hex; 2] {
        const HALF_LENGTH: i32 = 40;
        let grid = self.document.map().grid();
        let aimed_at =
            || self.document.plan().steps.first()?.at.hexes(self.document.map()).ok()?.first().copied();
        let at = self
            .focus
            .or_else(aimed_at)
            .filter(|at| grid.contains(*at))
            .unwrap_or(Coord::new(grid.width() / 2, grid.height() / 2));
        let end =
            |by: i32| grid.hex(Coord::new(at.column.saturating_add_signed(by).min(grid.width() - 1), at.row));
        self.view.section.unwrap_or([-HALF_LENGTH, HALF_LENGTH].map(end))
    }

    /// The player whose knowledge the view is held to.
    pub fn viewer(&self) -> Option<&PlayerId> {
        self.view.viewer.as_ref().filter(|viewer| self.document.map().player(viewer).is_some())
    }
}
