//! A tab's state as it is stored: all that belongs to a map and is not in the map's file.
//!
//! The names of the fields here are those in the stored JSON, so they must not change.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::editor::document::Document;
use crate::editor::document::recipe_history::{RecipeSource, RecipeTuning};
use crate::editor::tabs::tab::Tab;
use crate::editor::tabs::traced_picture::TracingPlace;
use crate::editor::tabs::view_3d::View3d;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::file::Fingerprint;
use crate::generate::Recipe;
use crate::grid::{Grid, Hex, Layout, Point, Symmetry, SymmetryArea, Wrap};
use crate::id::{Id, PlayerId};
use crate::siege::Plan;
use crate::solid::Angles;
use crate::survey::Overlay;

pub(crate) const FORMAT: u32 = 1;

/// Unknown fields are passed over, since several releases may share the folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TabState {
    pub format: u32,
    /// The map's path, for a person who looks into the folder.
    pub map_path: String,
    pub plan: PlanState,
    pub recipe: Option<RecipeState>,
    pub setup: Setup,
    pub viewpoint: Viewpoint,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlanState {
    /// The text of the plan that has no file.
    pub scratch: Option<String>,
    /// The file of the plan in use.
    pub file: Option<PathBuf>,
}

impl PlanState {
    pub fn of(document: &Document) -> Self {
        let scratch = document.scratch_plan().filter(|plan| **plan != Plan::default());
        let file = document.plan_file.as_ref().map(|saved| saved.path.clone());
        Self { scratch: scratch.and_then(|plan| plan.text("").ok()), file: file.filter(is_unicode) }
    }
}

/// JSON can hold a path only if it is Unicode.
fn is_unicode(path: &impl AsRef<std::path::Path>) -> bool {
    path.as_ref().to_str().is_some()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RecipeState {
    /// The text of the recipe as it is tuned, with its pins.
    tuned: String,
    /// The text of the recipe as it was chosen or saved, with its pins.
    source: String,
    file: Option<PathBuf>,
    /// The state of that file when it was last read or written.
    on_disk: Option<Fingerprint>,
    seed: u64,
    keeps_holdings: bool,
    grows_sketch: bool,
}

impl RecipeState {
    /// Returns `None` if the map's own record gives the same recipe, so that a map which is generated again outside the
    /// editor comes back with its new one.
    pub fn of(tab: &Tab) -> Option<Self> {
        let map = tab.document.map();
        let generator = tab.generator.as_ref()?;
        let recorded_seed =
            map.metadata().generated.as_ref().map_or(Generator::FIRST_SEED, |record| record.seed);
        if generator.file().is_none()
            && generator.spec.seed == recorded_seed
            && generator.is_recorded_in(map)
            && generator.pins.is_empty()
        {
            return None;
        }
        let RecipeTuning { seed, keeps_holdings, grows_sketch, .. } = generator.tuning();
        let source = &generator.source;
        let file = generator.file().filter(is_unicode).cloned();
        let mut source_recipe = source.recipe.clone();
        source_recipe.pins.extend(&source.pins);
        Some(Self {
            tuned: generator.recipe_with_pins().text(),
            source: source_recipe.text(),
            on_disk: file.as_ref().and_then(|file| tab.document.known_files.get(file)),
            file,
            seed,
            keeps_holdings,
            grows_sketch,
        })
    }

    pub fn restore(&self, tab: &mut Tab) {
        let Ok(mut recipe) = Recipe::parse_unchecked(&self.tuned) else { return };
        let Ok(mut source) = Recipe::parse_unchecked(&self.source) else { return };
        let mut generator = Generator::new(tab.document.map());
        let Self { seed, keeps_holdings, grows_sketch, .. } = *self;
        let pins = recipe.pins.drain(..).collect();
        generator.set_tuning(RecipeTuning { recipe, seed, pins, keeps_holdings, grows_sketch });
        // The watcher then notices if the file has changed since.
        let file = self.file.clone().map(|file| (file, self.on_disk));
        generator.source = RecipeSource { pins: source.pins.drain(..).collect(), recipe: source, file };
        if let Some(file) = &self.file {
            tab.document.known_files.set(file, self.on_disk);
        }
        tab.generator = Some(generator);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GridRecord {
    size: [u32; 2],
    layout: String,
    wrap: String,
}

impl GridRecord {
    fn of(grid: Grid) -> Self {
        Self {
            size: [grid.width(), grid.height()],
            layout: grid.layout().id().into(),
            wrap: grid.wrap().id().into(),
        }
    }

    fn grid(&self) -> Option<Grid> {
        let [width, height] = self.size;
        let layout = Layout::parse(&self.layout).ok()?;
        let wrap = Wrap::parse(&self.wrap).ok()?;
        Grid::new(width, height, layout, wrap).ok()
    }
}

/// What the user has set up in order to paint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    locked: BTreeSet<Id>,
    hidden: BTreeSet<Id>,
    symmetry: Symmetry,
    /// The map's grid, the part of it on which symmetry is centred, and the axial coordinates of that part's origin.
    symmetry_area: Option<(GridRecord, GridRecord, [i32; 2])>,
    pub tracing: Option<TracingPlace>,
}

impl Setup {
    pub fn of(tab: &Tab) -> Self {
        let view = &tab.view;
        let grid = tab.document.map().grid();
        let area = tab.symmetry_area();
        let area_record = || (GridRecord::of(grid), GridRecord::of(area.grid), area.origin.to_array());
        let tracing = view.tracing.as_ref().map(|tracing| &tracing.place).or(view.awaited_tracing.as_ref());
        Self {
            locked: view.locked.clone(),
            hidden: view.hidden.clone(),
            symmetry: view.symmetry,
            symmetry_area: (area != grid.into()).then(area_record),
            tracing: tracing.filter(|place| is_unicode(&place.file)).cloned(),
        }
    }

    pub fn restore(&self, tab: &mut Tab) {
        let view = &mut tab.view;
        view.locked = self.locked.clone();
        view.hidden = self.hidden.clone();
        view.symmetry = self.symmetry;
        if let Some((whole, part, origin)) = &self.symmetry_area
            && let Some(whole) = whole.grid()
            && let Some(grid) = part.grid()
        {
            view.symmetry_areas.push((whole, SymmetryArea { grid, origin: Hex::from_array(*origin) }));
        }
    }
}

/// Where the user is looking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Viewpoint {
    workspace: Workspace,
    layer: Id,
    /// The map's size, the camera's centre and a hex's radius, unless the camera fits the map.
    camera: Option<([u32; 2], [f32; 2], f32)>,
    overlay: Option<Overlay>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plane: Option<Id>,
    viewer: Option<PlayerId>,
    side_by_side: bool,
    section: Option<[[i32; 2]; 2]>,
    in_3d: View3d,
    angles: Angles,
    rise: f32,
}

impl Viewpoint {
    pub fn of(tab: &Tab) -> Self {
        let view = &tab.view;
        let grid = tab.document.map().grid();
        let camera = tab.camera.chosen_place();
        Self {
            workspace: tab.workspace,
            layer: tab.layer_id().clone(),
            camera: camera.map(|(centre, radius)| ([grid.width(), grid.height()], centre.to_array(), radius)),
            // The overlay of changes needs the compared map, which is not stored.
            overlay: view.overlay.filter(|overlay| *overlay != Overlay::Changes),
            plane: view.plane.clone(),
            viewer: view.viewer.clone(),
            side_by_side: view.side_by_side,
            in_3d: view.in_3d,
            angles: tab.camera.angles,
            rise: camera.map_or(0.0, |_| tab.camera.rise()),
            section: view.section.map(|ends| ends.map(|end| end.to_array())),
        }
    }

    pub fn restore(&self, tab: &mut Tab) {
        let grid = tab.document.map().grid();
        tab.workspace = self.workspace;
        tab.layer = self.layer.clone();
        if self.workspace == Workspace::Generate && tab.generator.is_none() {
            tab.generator = Some(Generator::new(tab.document.map()));
        }
        if let Some((size, centre, radius)) = self.camera
            && size == [grid.width(), grid.height()]
        {
            tab.camera.go_to_place(Point::from_array(centre), radius);
        }
        tab.camera.restore_3d(self.angles, self.rise);
        let view = &mut tab.view;
        view.in_3d = self.in_3d;
        view.overlay = self.overlay;
        view.plane = self.plane.clone();
        view.viewer = self.viewer.clone();
        view.side_by_side = self.side_by_side;
        let section = self.section.map(|ends| ends.map(Hex::from_array));
        view.section = section.filter(|ends| ends.iter().all(|end| grid.coord(*end).is_some()));
    }
}
