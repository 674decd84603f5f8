//! The world generator: a recipe and a seed make a map.
//!
//! A [`Recipe`] gives each layer an ordered list of passes, which may read named noise fields. [`WorldSpec::generate`]
//! copies each layer into a flat draft, clears the part that the [`Scope`] allows, runs the passes, and writes the
//! drafts back.
//!
//! The same recipe, seed and [`VERSION`] give the same map on any machine and with any number of threads. So passes
//! use keyed dice, keep to arithmetic and square roots, which are exact everywhere, and never depend on the
//! order of a hash map. The names of passes and layers, and every string that is given to `Dice::named`, are part of
//! the keys: changing one changes every stored world. So does changing the order of floating-point operations.

mod cave_tool_shapes;
mod connectivity;
mod field_noise;
mod layer_draft;
mod notes;
mod pass_context;
mod pass_runner;
mod passes;
mod recipe;
mod sampling;
mod scope;
#[cfg(test)]
mod tests;
mod world_context;

use std::collections::BTreeMap;

pub(crate) use cave_tool_shapes::{NetworkShape, cavern_network, winding_path};
use layer_draft::LayerDraft;
pub(crate) use notes::{Note, Topic};
use pass_runner::PassRunner;
pub(crate) use recipe::{
    Field, IdKind, LayerRecipe, Parameter, ParameterContext, Pass, Recipe, RecipeItem, Value,
};
pub(crate) use scope::Scope;
use world_context::WorldContext;

use crate::error::Result;
use crate::grid::{Grid, Symmetry};
use crate::id::Id;
use crate::map::{Generated, LayerIndex, Map};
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

impl WorldSpec {
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        Self { recipe, seed, scope: Scope::default() }
    }

    fn world_context(&self, grid: Grid) -> WorldContext<'_> {
        // The hexes around a selection and those of a sketch were not drawn to fit the recipe's symmetry.
        let ignores_symmetry = self.scope.within.is_some() || self.scope.grows_sketch;
        let symmetry = if ignores_symmetry { Symmetry::Off } else { self.recipe.settings.symmetry() };
        WorldContext::new(grid, &self.recipe, self.seed, symmetry)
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
        let (mut map, drafts) = self.run_passes(base, None, progress)?;
        let notes = collect_notes(&drafts, base.rules());
        for draft in drafts {
            if self.recipe.generated_layer(draft.id()).is_some() {
                draft.write_to(&mut map);
            }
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
            Some(Generated { version: VERSION, seed: self.seed, recipe: self.recipe.record() });
        for path in base.rules().mod_paths() {
            let is_mod_file = path.to_string_lossy().to_lowercase().ends_with(Mod::EXTENSION);
            if is_mod_file && !base.metadata().mods.contains(&path) {
                metadata.mods.push(path);
            }
        }
    }

    /// A map that is blank except for what one pass of `layer` changes.
    pub fn preview_pass(&self, base: &Map, layer: &Id, pass: usize, progress: &Progress) -> Result<Map> {
        let draft_after = |pass_count: usize| -> Result<_> {
            let (map, drafts) = self.run_passes(base, Some((layer, pass_count)), progress)?;
            Ok((map, drafts.into_iter().find(|draft| draft.id() == layer)))
        };
        let (_, before) = draft_after(pass)?;
        let (map, after) = draft_after(pass + 1)?;
        let mut preview = map.blank_copy();
        if let Some((before, mut after)) = before.zip(after) {
            // The second run repeats the first before it goes on, so equal cells mean equal content.
            let blank = after.blank();
            for (new, old) in after.cells.iter_mut().zip(&before.cells) {
                if new == old {
                    *new = blank;
                }
            }
            after.objects.drain(..before.objects.len());
            after.write_to(&mut preview);
        }
        Ok(preview)
    }

    /// The values of one of the recipe's fields by [`Grid::index`], scaled so that the mean is 128.
    pub fn preview_field(&self, base: &Map, id: &Id) -> Result<Vec<u8>> {
        self.recipe.check(base.rules())?;
        let values = self.world_context(base.grid()).field(id).unwrap_or_default();
        Ok(values.into_iter().map(|value| (128.0 + value / sampling::FIELD_DEVIATION * 56.0) as u8).collect())
    }

    /// Gives the map without the objects that are replaced, and a draft of each of its layers.
    ///
    /// `stop` is a layer and a number of passes. Only that many passes of the layer run, and none of the layers below.
    fn run_passes(
        &self,
        base: &Map,
        stop: Option<(&Id, usize)>,
        progress: &Progress,
    ) -> Result<(Map, Vec<LayerDraft>)> {
        self.recipe.check(base.rules())?;
        let mut map = self.with_recipe_layers(base);
        let world = self.world_context(map.grid());
        let mut drafts = self.scope.cleared_drafts(&mut map, &world);
        let stop = stop.and_then(|(id, pass_count)| Some((map.layer_index(id)?, pass_count)));
        let passes = map.indexed_layers().map(|(index, layer)| self.passes_to_run(index, layer.id(), stop));
        PassRunner::new(&world, passes.collect(), progress).run_all(&mut drafts, map.surface())?;
        Ok((map, drafts))
    }

    fn passes_to_run(&self, index: LayerIndex, id: &Id, stop: Option<(LayerIndex, usize)>) -> &[Pass] {
        let Some(layer) = self.recipe.generated_layer(id) else { return &[] };
        match stop {
            Some((last, _)) if index > last => &[],
            Some((last, count)) if index == last => &layer.passes[..count.min(layer.passes.len())],
            Some(_) | None => &layer.passes,
        }
    }
}

/// The notes of each layer from the top down, followed by those of the extras that grew on no layer.
fn collect_notes(drafts: &[LayerDraft], rules: &Rules) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut stages = BTreeMap::new();
    for draft in drafts {
        notes.extend_from_slice(&draft.notes);
        for (&extra, &stage) in &draft.growth {
            stages.entry(extra).or_insert(stage).advance_to(stage);
        }
    }
    for (extra, stage) in stages {
        if let Some(obstacle) = stage.obstacle() {
            notes.push(Note { topic: Topic::Growth(rules.extras[extra].id.clone()), cause: obstacle.into() });
        }
    }
    notes
}
