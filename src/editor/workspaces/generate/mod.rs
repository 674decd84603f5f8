//! The Generate workspace: a recipe with its seed, and the world that they make from the tab's map.
//!
//! Jobs make the world again whenever a setting or the map changes, and the old world stays in view meanwhile. Nothing
//! here changes the map. The recipe is tuned in place, and `recipe_undo` makes undo steps of the changes afterwards.

mod named_files;
pub(crate) mod recipe_source;
pub(crate) mod recipe_undo;
pub(crate) mod seed_gallery;

use std::collections::BTreeSet;
use std::sync::Arc;

use seed_gallery::Gallery;

use crate::editor::document::Document;
use crate::editor::document::recipe_history::{RecipeSource, RecipeTuning};
use crate::editor::jobs::{Derived, JobKind, JobStarter};
use crate::editor::seen_file::SeenFile;
use crate::error::{Error, Result};
use crate::generate::{
    Note, PassReport, Recipe, RecipeItem, ReportedWorld, Thumbnail, WorldSpec, version_warning,
};
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::SURFACE;
use crate::survey::Figures;

/// On a map of more hexes, fields get no thumbnails, since those take another run of the passes.
const MAX_AREA_FOR_FIELD_THUMBNAILS: usize = 1 << 20;

type FieldThumbnails = Vec<(Id, Arc<Thumbnail>)>;

/// A part of the recipe that the user can choose, in order to edit it or to see it alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RecipePart {
    Layer(Id),
    /// A pass, by the id of its layer and its index in that layer.
    Pass(Id, usize),
    /// A field, by its index in the recipe.
    Field(usize),
}

/// What one pass or one field gives by itself.
pub(crate) struct PartPreview {
    pub map: Map,
    /// The field's value at each hex, from 0 to 255, if the part is a field.
    pub field: Option<Arc<Vec<u8>>>,
}

pub(crate) struct Generator {
    pub spec: WorldSpec,
    pub source: RecipeSource,
    /// The tuning as the history last saw it.
    pub recorded: RecipeTuning,
    /// The source that the user has replaced with another since the history last saw the recipe.
    replaced_source: Option<RecipeSource>,
    /// Whether the user is still making the change that the newest step holds.
    has_open_step: bool,
    /// Whether both the recipe and its file have changed, and the user has not yet said which to keep.
    pub conflicts_with_file: bool,
    /// Why the file's newest text is not in use.
    pub error: Option<Error>,
    /// The scripts, stamps and pictures that the recipe names in its file's folder.
    pub followed_files: Vec<SeenFile>,
    /// The names of the files that the file's newest text needs, while that text is not in use.
    files_of_faulty_recipe: Vec<String>,
    /// Why the recipe that the map records does not give the map.
    pub warning: Option<String>,
    /// Whether only the selected columns are generated.
    pub only_selection: bool,
    /// The seeds that the user has pinned in the gallery.
    pub pins: BTreeSet<u64>,
    pub chosen: Option<RecipePart>,
    pub shows_part_alone: bool,
    pub shows_gallery: bool,
    pub world: Derived<ReportedWorld, WorldSpec>,
    pub figures: Derived<Figures>,
    /// The keys of these two end in the layer in view, from which fields are seen.
    part_preview: Derived<PartPreview, (WorldSpec, RecipePart, Id)>,
    field_thumbnails: Derived<FieldThumbnails, (WorldSpec, Id)>,
    pub gallery: Gallery,
}

/// The recipe that `map` records, or else the default one. The text warns that the recipe may not give this map.
fn starting_recipe(map: &Map) -> (Recipe, Option<String>) {
    let default = Recipe::built_in().next().map(|(_, recipe)| recipe).unwrap_or_default();
    let Some(record) = &map.metadata().generated else { return (default, None) };
    match Recipe::parse_unchecked(&record.recipe) {
        Ok(mut recipe) => {
            // Version 1 recorded only the layers that it made.
            if record.version == 1 && recipe.layer(&SURFACE.into()).is_none() {
                recipe.layers.splice(0..0, default.layer(&SURFACE.into()).cloned());
            }
            (recipe, version_warning(record))
        }
        Err(error) => {
            (default, Some(format!("the recipe that this map records cannot be read: {}", error.cause)))
        }
    }
}

fn is_surface_used(map: &Map) -> bool {
    let surface = map.layer(map.surface());
    map.grid().coords().any(|at| surface.cell(at) != surface.blank())
        || map.objects.iter().any(|object| object.layer == SURFACE)
}

impl PartPreview {
    fn generate(
        base: &Map,
        (spec, part, layer_in_view): &(WorldSpec, RecipePart, Id),
        progress: &Progress,
    ) -> Result<Self> {
        match part {
            RecipePart::Pass(layer, pass) => {
                Ok(Self { map: spec.preview_pass(base, layer, *pass, progress)?, field: None })
            }
            RecipePart::Field(field) => {
                let values =
                    spec.preview_field(base, spec.recipe.fields[*field].id(), layer_in_view, progress)?;
                Ok(Self { map: spec.with_recipe_layers(base).blank_copy(), field: Some(Arc::new(values)) })
            }
            RecipePart::Layer(_) => Ok(Self { map: base.clone(), field: None }),
        }
    }
}

impl Generator {
    /// The seed for a map that records none.
    pub const FIRST_SEED: u64 = 1;

    /// Starts with the recipe and the seed that made `map`, or else with the defaults. A surface that holds anything is kept.
    pub fn new(map: &Map) -> Self {
        let (recipe, warning) = starting_recipe(map);
        let seed = map.metadata().generated.as_ref().map_or(Self::FIRST_SEED, |record| record.seed);
        let keeps_surface = is_surface_used(map);
        let original = recipe.keeping(|_| false);
        let mut spec = WorldSpec::new(original.clone().keeping(|id| keeps_surface && *id == SURFACE), seed);
        spec.scope.keeps_holdings = true;
        let recorded = RecipeTuning {
            recipe: spec.recipe.clone(),
            seed: spec.seed,
            pins: BTreeSet::new(),
            keeps_holdings: spec.scope.keeps_holdings,
            grows_sketch: spec.scope.grows_sketch,
        };
        Self {
            spec,
            source: RecipeSource { recipe: original, ..RecipeSource::default() },
            recorded,
            replaced_source: None,
            has_open_step: false,
            conflicts_with_file: false,
            error: None,
            followed_files: Vec::new(),
            files_of_faulty_recipe: Vec::new(),
            warning,
            only_selection: false,
            pins: BTreeSet::new(),
            chosen: None,
            shows_part_alone: false,
            shows_gallery: false,
            world: Derived::default(),
            figures: Derived::default(),
            part_preview: Derived::default(),
            field_thumbnails: Derived::default(),
            gallery: Gallery::default(),
        }
    }

    pub fn toggle_pin(&mut self, seed: u64) {
        if !self.pins.remove(&seed) {
            self.pins.insert(seed);
        }
    }

    /// The chosen part, unless it has gone from the recipe.
    pub fn chosen(&self) -> Option<&RecipePart> {
        let recipe = &self.spec.recipe;
        self.chosen.as_ref().filter(|part| match part {
            RecipePart::Layer(id) => recipe.layer(id).is_some(),
            RecipePart::Pass(id, pass) => recipe.layer(id).is_some_and(|layer| *pass < layer.passes.len()),
            RecipePart::Field(field) => *field < recipe.fields.len(),
        })
    }

    /// The part that is being shown alone.
    pub fn previewed_part(&self) -> Option<&RecipePart> {
        self.chosen().filter(|part| self.shows_part_alone && !matches!(part, RecipePart::Layer(_)))
    }

    pub fn part_preview(&self) -> Option<&PartPreview> {
        self.part_preview
            .value()
            .map(|(_, part_preview)| part_preview)
            .filter(|_| self.previewed_part().is_some())
    }

    /// The map that the preview shows. It stays while the next one is being made.
    pub fn shown(&self) -> Option<&Map> {
        self.part_preview()
            .map(|part_preview| &part_preview.map)
            .or(self.world.value().map(|(_, world)| &world.map))
    }

    /// Why the last world could not be made.
    pub fn failure(&self) -> Option<&Error> {
        let (_, _, result) = self.world.latest()?;
        result.as_ref().err()
    }

    /// The world, if it is the one that `base` and the settings now ask for.
    pub fn current_world(&self, base: &Map) -> Option<&Map> {
        self.world.current(base, &self.spec).map(|world| &world.map)
    }

    /// The generator's notes on the world in the preview.
    pub fn notes(&self) -> &[Note] {
        self.world.value().map_or(&[], |(_, world)| &world.notes)
    }

    /// What a pass placed in the world in the preview. There is none while that world has another pass in its place.
    pub fn report(&self, part: &RecipePart) -> Option<&PassReport> {
        let RecipePart::Pass(layer, number) = part else { return None };
        let kind = self.spec.recipe.layer(layer)?.passes.get(*number)?.kind();
        let (_, world) = self.world.value()?;
        world
            .reports
            .iter()
            .find(|report| (&report.layer, report.number, report.kind) == (layer, *number, kind))
    }

    /// A small picture of a field, or of what a pass has changed on the first layer that it reached.
    pub fn thumbnail(&self, part: &RecipePart) -> Option<&Arc<Thumbnail>> {
        let RecipePart::Field(number) = part else {
            return self.report(part)?.results.iter().find_map(|result| result.thumbnail.as_ref());
        };
        let id = self.spec.recipe.fields.get(*number)?.id();
        let (_, thumbnails) = self.field_thumbnails.value()?;
        thumbnails.iter().find(|(other, _)| other == id).map(|(_, thumbnail)| thumbnail)
    }

    /// Stops the jobs and frees their results, for when the workspace goes out of view.
    pub fn clear_previews(&mut self) {
        self.world.clear();
        self.figures.clear();
        self.part_preview.clear();
        self.field_thumbnails.clear();
        self.gallery.clear();
    }

    /// Starts the jobs that bring the world, its figures, the previewed part and the gallery up to date. `layer` is
    /// the layer in view.
    pub fn refresh(&mut self, document: &Document, layer: &Id, jobs: &JobStarter<'_>) {
        let base = document.map();
        let selection = document.selection();
        self.spec.scope.within = (self.only_selection && !selection.is_empty()).then(|| selection.clone());
        self.world.refresh(base, &self.spec, jobs, |base, spec, progress| {
            spec.generate_with_reports(base, true, progress)
        });

        let world = self.world.value().map(|(_, world)| (&world.map, ()));
        self.figures.refresh_or_clear(world, &jobs.with_kind(JobKind::Minor), |world, (), progress| {
            Figures::of(world, progress)
        });

        let part = self.previewed_part().map(|part| (base, (self.spec.clone(), part.clone(), layer.clone())));
        self.part_preview.refresh_or_clear(part, jobs, PartPreview::generate);

        self.refresh_field_thumbnails(layer, &jobs.with_kind(JobKind::Minor));

        if self.shows_gallery {
            self.gallery.refresh(base, &self.spec, &self.pins, jobs);
        } else {
            self.gallery.pause();
        }
    }

    /// The thumbnails follow the last world that was made, so that they never run a recipe that the preview has not.
    fn refresh_field_thumbnails(&mut self, layer: &Id, jobs: &JobStarter<'_>) {
        let made = self.world.latest().filter(|(base, spec, world)| {
            world.is_ok()
                && !spec.recipe.fields.is_empty()
                && base.grid().area() <= MAX_AREA_FOR_FIELD_THUMBNAILS
        });
        let wanted = made.map(|(base, spec, _)| (base, (spec.clone(), layer.clone())));
        self.field_thumbnails.refresh_or_clear(wanted, jobs, |base, (spec, layer), progress| {
            let thumbnails = spec.field_thumbnails(base, layer, progress)?;
            Ok(thumbnails.into_iter().map(|(id, thumbnail)| (id, thumbnail.into())).collect())
        });
    }
}
