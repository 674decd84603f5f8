//! The Generate workspace's recipe, and its world, made again whenever a setting or the map changes.

pub(crate) mod recipe_source;
pub(crate) mod recipe_undo;
pub(crate) mod seed_gallery;

use std::collections::BTreeSet;
use std::sync::Arc;

use seed_gallery::Gallery;

use crate::editor::document::Document;
use crate::editor::document::recipe_history::{RecipeSource, RecipeTuning};
use crate::editor::jobs::{Derived, JobKind, JobStarter};
use crate::error::Error;
use crate::generate::{Note, Recipe, WorldSpec, version_warning};
use crate::id::Id;
use crate::map::Map;
use crate::rules::SURFACE;
use crate::survey::Figures;

/// Something of the recipe that can be chosen, to be edited or shown alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RecipePart {
    Layer(Id),
    Pass(Id, usize),
    Field(usize),
}

/// A part, shown alone.
pub(crate) struct PartPreview {
    pub map: Map,
    /// By hex, from low to high, where the part is a field.
    pub field: Option<Arc<Vec<u8>>>,
}

pub(crate) struct Generator {
    pub spec: WorldSpec,
    pub source: RecipeSource,
    /// The tuning as the history last saw it.
    pub recorded: RecipeTuning,
    /// The source that the user has given up for another since then.
    replaced_source: Option<RecipeSource>,
    /// Whether the user is still making the change that the newest step holds.
    has_open_step: bool,
    /// Whether both the recipe and its file have changed, and the user has not yet said which to keep.
    pub conflicts: bool,
    /// Why the file's newest text is not in use.
    pub error: Option<Error>,
    /// Why the recipe that the map records does not give the map.
    pub warning: Option<String>,
    pub only_selection: bool,
    pub pins: BTreeSet<u64>,
    pub chosen: Option<RecipePart>,
    pub shows_part_alone: bool,
    pub shows_gallery: bool,
    pub world: Derived<(Map, Vec<Note>), WorldSpec>,
    pub figures: Derived<Figures>,
    part_preview: Derived<PartPreview, (WorldSpec, RecipePart)>,
    pub gallery: Gallery,
}

impl Generator {
    /// The seed for a map that records none.
    pub const FIRST_SEED: u64 = 1;

    /// With the recipe and seed that made `map`, or else the default. A surface that holds anything is kept.
    pub fn new(map: &Map) -> Self {
        let usual = Recipe::built_in().next().map(|(_, recipe)| recipe).unwrap_or_default();
        let record = map.metadata().generated.as_ref();
        let (mut recipe, warning) = match record.map(|record| Recipe::parse_unchecked(&record.recipe)) {
            Some(Ok(recorded)) => (recorded, record.and_then(version_warning)),
            Some(Err(error)) => (
                usual.clone(),
                Some(format!("the recipe that this map records cannot be read: {}", error.cause)),
            ),
            None => (usual.clone(), None),
        };
        // Version 1 recorded only the layers that it made.
        if recipe.layer(&SURFACE.into()).is_none() && record.is_some_and(|record| record.version == 1) {
            recipe.layers.splice(0..0, usual.layer(&SURFACE.into()).cloned());
        }
        let surface = map.layer(map.surface());
        let keeps_surface = map.grid().coords().any(|at| surface.cell(at) != surface.blank())
            || map.objects.iter().any(|object| object.layer == SURFACE);
        let original = recipe.keeping(|_| false);
        let mut spec = WorldSpec::new(
            original.clone().keeping(|id| keeps_surface && *id == SURFACE),
            record.map_or(Self::FIRST_SEED, |it| it.seed),
        );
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
            conflicts: false,
            error: None,
            warning,
            only_selection: false,
            pins: BTreeSet::new(),
            chosen: None,
            shows_part_alone: false,
            shows_gallery: false,
            world: Derived::default(),
            figures: Derived::default(),
            part_preview: Derived::default(),
            gallery: Gallery::default(),
        }
    }

    pub fn toggle_pin(&mut self, seed: u64) {
        if !self.pins.remove(&seed) {
            self.pins.insert(seed);
        }
    }

    /// Nothing, once it has gone from the recipe.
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

    /// What the preview shows, which stays while the next is under way.
    pub fn shown(&self) -> Option<&Map> {
        self.part_preview()
            .map(|part_preview| &part_preview.map)
            .or(self.world.value().map(|(_, (world, _))| world))
    }

    pub fn failure(&self) -> Option<&Error> {
        self.world.latest()?.2.as_ref().err()
    }

    /// The world, if it is the one that `base` and the settings now ask for.
    pub fn current_world(&self, base: &Map) -> Option<&Map> {
        self.world.current(base, &self.spec).map(|(world, _)| world)
    }

    /// The generator's notes on the world in the preview.
    pub fn notes(&self) -> &[Note] {
        self.world.value().map_or(&[], |(_, (_, notes))| notes)
    }

    pub fn rest(&mut self) {
        (self.world, self.figures, self.part_preview) = Default::default();
        self.gallery.rest();
    }

    pub fn follow(&mut self, document: &Document, jobs: &JobStarter<'_>) {
        let base = document.map();
        self.spec.scope.within =
            Some(document.selection()).filter(|it| self.only_selection && !it.is_empty()).cloned();
        self.world
            .refresh(base, &self.spec, jobs, |base, spec, progress| spec.generate_with_notes(base, progress));
        match self.world.value() {
            Some((_, (world, _))) => {
                self.figures.refresh(world, &(), &jobs.with_kind(JobKind::Minor), |world, (), progress| {
                    Figures::of(world, progress)
                })
            }
            None => self.figures.clear(),
        }
        match self.previewed_part().cloned() {
            None => self.part_preview.clear(),
            Some(part) => self.part_preview.refresh(
                base,
                &(self.spec.clone(), part),
                jobs,
                |base, (spec, part), progress| {
                    Ok(match part {
                        RecipePart::Pass(layer, pass) => {
                            PartPreview { map: spec.preview_pass(base, layer, *pass, progress)?, field: None }
                        }
                        RecipePart::Field(field) => {
                            let values = spec.preview_field(base, spec.recipe.fields[*field].id())?;
                            PartPreview {
                                map: spec.with_recipe_layers(base).blank_copy(),
                                field: Some(Arc::new(values)),
                            }
                        }
                        RecipePart::Layer(_) => PartPreview { map: base.clone(), field: None },
                    })
                },
            ),
        }
        match self.shows_gallery {
            true => self.gallery.follow(base, &self.spec, &self.pins, jobs),
            false => self.gallery.pause(),
        }
    }
}
