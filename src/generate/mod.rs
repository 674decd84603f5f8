//! The world generator: a recipe and a seed make a map.
//!
//! A [`Recipe`] gives each layer an ordered list of passes, which may read named fields and formulas. [`WorldSpec::generate`]
//! copies each layer into a flat draft, clears the part that the [`Scope`] allows, runs the passes, and writes the
//! drafts back.
//!
//! The same recipe, seed and [`VERSION`] give the same map on any machine and with any number of threads. So passes
//! use keyed dice, keep to arithmetic and square roots, which are exact everywhere, and never depend on the
//! order of a hash map. The names of passes and layers, and every string that is given to `Dice::named`, are part of
//! the keys: changing one changes every stored world. So does changing the order of floating-point operations.

mod applying_changes;
mod causes;
mod cave_area;
mod cave_tool_shapes;
mod channels;
mod connectivity;
mod custom_planes;
mod exclusion;
mod field_noise;
mod fields;
mod floor_plan;
mod formula;
mod generated_regions;
mod ink;
mod land_sketch;
mod layer_changes;
mod layer_draft;
mod masking;
mod notes;
mod outlines;
mod owners;
mod pass_context;
mod pass_inputs;
mod pass_runner;
mod passes;
mod recipe;
mod repainting;
mod repair;
mod reports;
mod roughening;
mod sampling;
mod scope;
mod seams;
#[cfg(test)]
mod tests;
mod thumbnails;
mod wide_passages;
mod world_context;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub(crate) use cave_tool_shapes::{NetworkShape, cavern_network, winding_path};
use fields::{FAR, FieldReader};
use formula::Expression;
pub(crate) use formula::{FormulaText, vocabulary};
pub(crate) use generated_regions::is_named_place;
use layer_draft::LayerDraft;
pub(crate) use notes::{Note, Topic};
use pass_runner::{Observer, PassRunner, PassTrace};
use recipe::schedule::{PassPosition, Schedule};
pub(crate) use recipe::{
    Field, FoundRecipe, IdKind, LayerRecipe, NamedFileKind, Parameter, ParameterContext, Pass, Reads, Recipe,
    RecipeItem, Value, check_formula,
};
pub(crate) use reports::PassReport;
use reports::ReportCollector;
pub(crate) use scope::Scope;
pub(crate) use thumbnails::Thumbnail;
use world_context::WorldContext;

use crate::error::{Error, Result};
use crate::grid::Symmetry;
use crate::id::Id;
use crate::map::{Generated, Map};
use crate::progress::Progress;
use crate::rules::{Mod, Rules};

/// The generator's version. Raise it whenever a recipe and a seed give another map than they did.
const VERSION: u32 = 2;

/// The warning for a user who is about to regenerate a map that another version of the generator made.
pub(crate) fn version_warning(record: &Generated) -> Option<String> {
    (record.version != VERSION).then(|| {
        format!(
            "this map was made by generator version {}, and this is version {VERSION}: its recipe and seed give another world now",
            record.version
        )
    })
}

/// Everything that decides a world, except for the base map that it is generated on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WorldSpec {
    pub recipe: Recipe,
    pub seed: u64,
    pub scope: Scope,
}

/// A world, with all that the generator has to say about it.
pub(crate) struct ReportedWorld {
    pub map: Map,
    pub notes: Vec<Note>,
    /// One report for each pass, in the recipe's order.
    pub reports: Vec<PassReport>,
}

impl WorldSpec {
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        Self { recipe, seed, scope: Scope::default() }
    }

    /// Checks the recipe against the rules of `base`.
    fn world_context(&self, base: &Map) -> Result<WorldContext<'_>> {
        // The symmetry is ignored for a sketch, which was not drawn to fit it. It is ignored for a selection too,
        // unless `blend` is on and the hexes around the selection were generated with the same symmetry.
        let blends_in =
            || self.recipe.settings.blend && recorded_symmetry(base) == Some(self.recipe.settings.symmetry());
        let ignores_symmetry = self.scope.grows_sketch || self.scope.within.is_some() && !blends_in();
        let symmetry = if ignores_symmetry { Symmetry::Off } else { self.recipe.settings.symmetry() };
        Ok(WorldContext::new(
            base.grid(),
            &self.recipe,
            self.recipe.checked(base.rules())?.into(),
            self.seed,
            symmetry,
        ))
    }

    /// A copy of `base` that has every layer that the world will have.
    pub fn with_recipe_layers(&self, base: &Map) -> Map {
        let mut map = base.clone();
        for layer in &self.recipe.layers {
            if !layer.kept && base.rules().layers.find(layer.id.as_str()).is_some() {
                map.add_layer(&layer.id);
            }
        }
        map
    }

    /// A copy of `base` whose layers are generated within the scope, and are joined to everything that stays.
    pub fn generate(&self, base: &Map, progress: &Progress) -> Result<Map> {
        self.generate_with_notes(base, progress).map(|(map, _)| map)
    }

    /// The same as [`WorldSpec::generate`], with a note for each thing that was asked for and could not be placed.
    pub fn generate_with_notes(&self, base: &Map, progress: &Progress) -> Result<(Map, Vec<Note>)> {
        self.generate_observed(base, None, progress)
    }

    /// The same as [`WorldSpec::generate_with_notes`], with what each pass has placed. It takes a little longer.
    pub fn generate_with_reports(
        &self,
        base: &Map,
        wants_thumbnails: bool,
        progress: &Progress,
    ) -> Result<ReportedWorld> {
        let collector = ReportCollector::new(wants_thumbnails);
        let (map, notes) = self.generate_observed(base, Some(&|trace| collector.observe(trace)), progress)?;
        Ok(ReportedWorld { map, notes, reports: collector.into_reports(&self.recipe) })
    }

    fn generate_observed(
        &self,
        base: &Map,
        observer: Option<Observer<'_>>,
        progress: &Progress,
    ) -> Result<(Map, Vec<Note>)> {
        let (mut map, drafts) = self.run_passes(&self.world_context(base)?, base, observer, progress)?;
        let mut notes = collect_notes(&drafts, base.rules());
        notes.extend(Note::of_idle_settings(&self.recipe));
        for draft in &drafts {
            if self.recipe.generated_layer(draft.id()).is_some() {
                draft.copy_to(&mut map);
            }
        }
        if self.recipe.layers.iter().flat_map(|layer| &layer.passes).any(Pass::is_general) {
            repair::drop_impossible_excavation(&mut map, &drafts);
        }
        // Generating within a selection is an ordinary edit, because no recipe could reproduce the whole map.
        if self.scope.within.is_none() {
            self.record_in(&mut map, base);
        }
        Ok((map, notes))
    }

    /// Stores in `map` what is needed to generate it again: the recipe, the seed and the mods in use.
    fn record_in(&self, map: &mut Map, base: &Map) {
        let metadata = map.metadata_mut();
        metadata.generated =
            Some(Generated { version: VERSION, seed: self.seed, recipe: self.recipe.record(base.rules()) });
        for path in base.rules().mod_paths() {
            if Mod::has_name_of_one(&path) && !base.metadata().mods.contains(&path) {
                metadata.mods.push(path);
            }
        }
    }

    /// A map that is blank except for what one pass of `layer` changes, on that layer and on any other.
    pub fn preview_pass(&self, base: &Map, layer: &Id, pass: usize, progress: &Progress) -> Result<Map> {
        let layer = self.recipe.layers.iter().position(|own| own.id == *layer);
        let wanted = layer.map(|layer| PassPosition { layer, number: pass });
        let preview = Mutex::new(self.with_recipe_layers(base).blank_copy());
        let observer = |trace: &PassTrace<'_>| {
            if Some(trace.position) != wanted {
                return;
            }
            let PassTrace { draft, cells_before, .. } = trace;
            let changed = |(new, old): (&_, &_)| if new == old { draft.blank() } else { *new };
            let cells: Vec<_> = draft.cells.iter().zip(*cells_before).map(changed).collect();
            let mut preview = preview.lock().unwrap_or_else(PoisonError::into_inner);
            draft.write_cells(&cells, &mut preview);
            preview.add_objects(draft.objects.iter().skip(trace.object_count_before).cloned().collect());
            preview.metadata_mut().players.extend_from_slice(&draft.players);
        };
        self.run_passes(&self.world_context(base)?, base, Some(&observer), progress)?;
        Ok(preview.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// The values of one of the recipe's fields by `Grid::index`, from 0 to 255. The mean of noise is 128, and any other
    /// field is stretched over the whole range. A field that reads layers sees the finished world from `layer`.
    pub fn preview_field(&self, base: &Map, id: &Id, layer: &Id, progress: &Progress) -> Result<Vec<u8>> {
        let mut previews =
            self.preview_fields(base, std::slice::from_ref(id), layer, progress, |values| values)?;
        Ok(previews.pop().unwrap_or_default())
    }

    /// A small picture of each of the recipe's fields, as [`WorldSpec::preview_field`] gives it.
    pub fn field_thumbnails(
        &self,
        base: &Map,
        layer: &Id,
        progress: &Progress,
    ) -> Result<Vec<(Id, Thumbnail)>> {
        let ids = self.recipe.field_ids();
        let draw = |values: Vec<u8>| Thumbnail::of_field(base.grid(), &values);
        let thumbnails = self.preview_fields(base, &ids, layer, progress, draw)?;
        Ok(ids.into_iter().zip(thumbnails).collect())
    }

    /// Gives what `convert` makes of the values of each field. The passes run once, and only if some field is not noise.
    fn preview_fields<T>(
        &self,
        base: &Map,
        ids: &[Id],
        layer: &Id,
        progress: &Progress,
        convert: impl Fn(Vec<u8>) -> T,
    ) -> Result<Vec<T>> {
        let world = self.world_context(base)?;
        let graph = &world.checked.fields;
        let is_noise = |id: &Id| graph.position(id).is_some_and(|number| graph.is_noise[number]);
        let (map, drafts) = if ids.iter().all(is_noise) {
            (base.clone(), Vec::new())
        } else {
            self.run_passes(&world, base, None, progress)?
        };
        let layers: Vec<_> = drafts.iter().map(Some).collect();
        let mut reader =
            FieldReader::new(&world, &layers, map.layer_index(layer).unwrap_or(map.surface()), progress);
        let mut previews = Vec::new();
        for id in ids {
            let inputs = reader.read(&[("", Expression::Field(id.clone()))])?;
            let values = inputs.get("").map_or(&[][..], |values| values);
            previews.push(convert(if is_noise(id) {
                values.iter().map(|value| (128.0 + value / sampling::FIELD_DEVIATION * 56.0) as u8).collect()
            } else {
                stretched(values)
            }));
        }
        Ok(previews)
    }

    /// Gives the map without the objects and regions that are replaced, and a draft of each of its layers.
    fn run_passes(
        &self,
        world: &WorldContext<'_>,
        base: &Map,
        observer: Option<Observer<'_>>,
        progress: &Progress,
    ) -> Result<(Map, Vec<LayerDraft>)> {
        let mut map = self.with_recipe_layers(base);
        let schedule = Schedule::new(&self.recipe, &world.checked, &map).map_err(Error::new)?;
        let is_generated = |layer: &Id| self.recipe.generated_layer(layer).is_some();
        let scope = self.scope.as_carried_out(&map, world);
        generated_regions::remove_replaced(&mut map, is_generated, scope.within.as_ref(), |map, layer| {
            scope.locked(map, layer)
        });
        let mut drafts = scope.cleared_drafts(&mut map, world);
        PassRunner::new(world, &schedule, observer, progress).run_all(&mut drafts, map.surface())?;
        Ok((map, drafts))
    }
}

/// The symmetry with which a map was generated, if it was.
fn recorded_symmetry(map: &Map) -> Option<Symmetry> {
    let recipe = Recipe::parse_unchecked(&map.metadata().generated.as_ref()?.recipe).ok()?;
    Some(recipe.settings.symmetry())
}

/// The values, stretched from 0 to 255. A distance to what cannot be reached counts as the highest.
fn stretched(values: &[f32]) -> Vec<u8> {
    let reachable = || values.iter().copied().filter(|value| *value < FAR);
    let low = reachable().fold(0.0, f32::min);
    let high = reachable().fold(low + f32::MIN_POSITIVE, f32::max);
    values.iter().map(|value| ((value - low) / (high - low) * 255.0) as u8).collect()
}

/// The notes of each layer from the top down, followed by those of the extras that grew on no layer.
fn collect_notes(drafts: &[LayerDraft], rules: &Rules) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut stages = BTreeMap::new();
    for draft in drafts {
        notes.extend_from_slice(&draft.notes);
        if draft.was_reshaped && draft.is_underground() && !draft.shape_field.is_empty() {
            let share = |count: usize| count as f64 / draft.cells.len() as f64;
            notes.extend(Note::of_hollow_share(
                draft.id(),
                share(draft.hollow_count),
                share(draft.hollow_target),
            ));
        }
        for (&extra, &stage) in &draft.growth {
            stages.entry(extra).or_insert(stage).advance_to(stage);
        }
    }
    for (extra, stage) in stages {
        if let Some(obstacle) = stage.obstacle() {
            notes.push(Note {
                topic: Topic::Growth(rules.extras[extra].id.clone()),
                result: "grew nowhere".into(),
                cause: obstacle.into(),
            });
        }
    }
    notes
}
