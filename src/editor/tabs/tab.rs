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
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::editor::workspaces::siege::SiegeWorkspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::file::Fingerprint;
use crate::grid::{Coord, Hex, HexSet, SymmetryArea};
use crate::id::{Id, PlayerId};
use crate::map::{Edit, LayerIndex, Map, Object, Reshape};
use crate::rules::SURFACE;
use crate::siege::PlanProblem;
use crate::survey::Problem;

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

    pub fn layer(&self) -> LayerIndex {
        let map = self.document.map();
        map.layer_index(&self.layer).unwrap_or_else(|| map.surface())
    }

    pub fn layer_id(&self) -> &Id {
        self.document.map().layer(self.layer()).id()
    }

    pub fn previewed_layer(&self) -> &Id {
        self.preview_layer.as_ref().unwrap_or_else(|| self.layer_id())
    }

    /// The map whose layers are listed: the new world, where that is all that is in view.
    pub fn listed_map(&self) -> &Map {
        let world = self
            .generator
            .as_ref()
            .and_then(|it| it.world.value())
            .filter(|_| self.workspace == Workspace::Generate && !self.shows_map());
        world.map_or(self.document.map(), |(_, (world, _))| world)
    }

    pub fn listed_layer(&self) -> &Id {
        if self.shows_map() { self.layer_id() } else { self.previewed_layer() }
    }

    pub fn listed_layer_above(&self) -> Option<&Id> {
        let map = self.listed_map();
        Some(map.layer(map.layer_index(self.listed_layer())?.above()?).id())
    }

    pub fn listed_layer_below(&self) -> Option<&Id> {
        let map = self.listed_map();
        Some(map.get_layer(map.layer_index(self.listed_layer())?.below())?.id())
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

    pub fn is_hidden(&self, layer: LayerIndex) -> bool {
        self.document.map().get_layer(layer).is_some_and(|layer| self.view.hidden.contains(layer.id()))
    }

    /// What is hidden cannot be changed either.
    pub fn is_locked(&self, layer: LayerIndex) -> bool {
        self.is_hidden(layer) || self.view.locked.contains(self.document.map().layer(layer).id())
    }

    /// The layers of `map` that have a pane, where `current` is the one being looked at.
    fn layers_with_panes(&self, map: &Map, current: LayerIndex) -> Vec<LayerIndex> {
        let is_shown =
            |layer: &LayerIndex| self.view.side_by_side && !self.view.hidden.contains(map.layer(*layer).id());
        map.layer_indices().filter(|layer| *layer == current || is_shown(layer)).collect()
    }

    /// The layers of the map itself that have a pane.
    pub fn layers_in_view(&self) -> Vec<LayerIndex> {
        self.layers_with_panes(self.document.map(), self.layer())
    }

    /// The layers that have a pane in a preview of `map`.
    pub fn previewed_layers(&self, map: &Map) -> Vec<LayerIndex> {
        self.layers_with_panes(map, map.layer_index(self.previewed_layer()).unwrap_or_else(|| map.surface()))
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

    /// Nothing, once an edit or an undo has taken it off the map.
    pub fn chosen(&self) -> Option<&ChosenItem> {
        let map = self.document.map();
        self.paint.chosen.as_ref().filter(|chosen| match chosen {
            ChosenItem::Object(object) => {
                map.grid().contains(object.at) && map.objects.at(object.at).contains(object)
            }
            ChosenItem::Region(id) => map.metadata().regions.iter().any(|region| region.id == *id),
        })
    }

    /// Chooses the top object of a hex; or the one already chosen there; or, if it is clicked `again`, the next.
    pub fn choose_at(&mut self, at: Option<Coord>, again: bool) -> Option<Arc<Object>> {
        let (map, layer) = (self.document.map(), self.layer());
        let objects = at.into_iter().flat_map(|at| map.objects.at(at)).rev();
        let objects: Vec<_> = objects.filter(|it| !it.class.is_mark() && map.touches(it, layer)).collect();
        let held =
            objects.iter().position(|it| self.paint.chosen == Some(ChosenItem::Object(Arc::clone(it))));
        let object = objects
            .get(held.map_or(0, |held| (held + usize::from(again)) % objects.len()))
            .map(|it| Arc::clone(it));
        self.paint.chosen = object.clone().map(ChosenItem::Object);
        object
    }

    /// Selects a column, and brings it into view.
    pub fn reveal(&mut self, at: Coord) {
        self.focus = Some(at);
        self.camera.bring_into_view(self.document.map().grid().centre(at));
    }

    /// Close enough to see what is there. The layer stays if the map has no such.
    pub fn go_to(&mut self, layer: &Id, at: Coord) {
        if self.document.map().layer_index(layer).is_some() {
            self.layer = layer.clone();
        }
        self.camera.close_in_on(self.document.map().grid().centre(at));
        self.reveal(at);
        self.flash_hexes([at]);
    }

    /// Shows an object or a region in the inspector, and goes to its place. A region's hexes are selected.
    pub fn choose(&mut self, item: ChosenItem) {
        let map = self.document.map().clone();
        match &item {
            ChosenItem::Object(object) => self.go_to(&object.layer, object.at),
            ChosenItem::Region(id) => {
                let Some(region) = map.metadata().regions.iter().find(|region| region.id == *id) else {
                    return;
                };
                self.document.select(HexSet::of(map.grid(), region.hexes.iter().copied()));
                if let Some(middle) = region.hexes.get(region.hexes.len() / 2) {
                    self.go_to(&region.layer, *middle);
                }
            }
        }
        self.paint.chosen = Some(item);
    }

    /// `found_on` is the map that the problem was found on, which may be a little old.
    pub fn go_to_problem(&mut self, problem: &Problem, found_on: &Map) {
        if found_on.grid() == self.document.map().grid()
            && let Some(first) = problem.hexes.first()
        {
            self.go_to(found_on.layer(problem.layer).id(), *first);
            self.flash_hexes(problem.hexes.iter().copied());
        }
    }

    pub fn flash_hexes(&mut self, hexes: impl IntoIterator<Item = Coord>) {
        const MAX_HEXES: usize = 4000;
        let hexes: Vec<_> = hexes.into_iter().take(MAX_HEXES).collect();
        self.flash = (hexes.len() < MAX_HEXES).then_some(Flash { hexes, strength: 1.0 });
    }

    pub fn flash_changes(&mut self, edit: &Edit) {
        const MAX_CHUNKS: usize = 64;
        let changes = edit.after.changed_chunks(&edit.before).filter(|changes| changes.len() <= MAX_CHUNKS);
        self.flash_hexes(
            changes.into_iter().flatten().flat_map(|change| edit.after.changed_hexes(&edit.before, change)),
        );
    }
}
