//! A recipe and a seed make a world: an ordered list of passes for each layer, over named noise fields.
//!
//! The same recipe, seed and [`VERSION`] give the same map on any machine, so passes use keyed dice, plain
//! arithmetic and no hash-map order.

mod cave_tool_shapes;
mod connectivity;
mod layer_draft;
mod noise;
mod notes;
mod pass_context;
mod passes;
mod pathfinding;
mod recipe;
mod sampling;
mod scope;
#[cfg(test)]
mod tests;
mod world_context;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use cave_tool_shapes::{NetworkShape, cavern_network, winding_path};
use layer_draft::{HexFlags, LayerDraft};
use notes::Outcome;
pub(crate) use notes::{Note, Topic};
use pass_context::PassContext;
use rayon::prelude::*;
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
use crate::rules::Rules;

/// Raise it whenever a recipe and seed give another map than they did.
const VERSION: u32 = 2;

/// What to tell a user who is about to make again a world of another version.
pub(crate) fn version_warning(record: &Generated) -> Option<String> {
    (record.version != VERSION).then(|| {
        format!(
            "this map was made by generator version {}, and this is version {VERSION}: its recipe and seed give another world now",
            record.version
        )
    })
}

/// All that decides a world, but for the map that it is made on.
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

    fn world(&self, grid: Grid) -> WorldContext<'_> {
        // What is there was not drawn to fit it.
        let is_patchwork = self.scope.within.is_some() || self.scope.grows_sketch;
        WorldContext::new(
            grid,
            &self.recipe,
            self.seed,
            if is_patchwork { Symmetry::Off } else { self.recipe.settings.symmetry() },
        )
    }

    /// `base`, with the layers that the world will have.
    pub fn with_recipe_layers(&self, base: &Map) -> Map {
        let mut map = base.clone();
        let made = self
            .recipe
            .layers
            .iter()
            .filter(|it| !it.kept && base.rules().layers.find(it.id.as_str()).is_some());
        made.for_each(|layer| _ = map.add_layer(&layer.id));
        map
    }

    /// `base`, with the recipe's layers made anew within the scope, and fitted to all that stays.
    pub fn generate(&self, base: &Map, progress: &Progress) -> Result<Map> {
        self.generate_with_notes(base, progress).map(|(map, _)| map)
    }

    /// The same as [`WorldSpec::generate`], with a note for each thing that was asked for and could not be placed.
    pub fn generate_with_notes(&self, base: &Map, progress: &Progress) -> Result<(Map, Vec<Note>)> {
        let (mut map, drafts) = self.run(base, None, progress)?;
        let notes = collect_notes(&drafts, base.rules());
        let is_made = |draft: &LayerDraft| self.recipe.layer(draft.id()).is_some_and(|layer| !layer.kept);
        drafts.into_iter().filter(is_made).for_each(|draft| draft.write_to(&mut map));
        // A patch is an edit like any other, and no recipe could make the whole from nothing.
        if self.scope.within.is_none() {
            let about = map.metadata_mut();
            about.generated =
                Some(Generated { version: VERSION, seed: self.seed, recipe: self.recipe.record() });
            let others =
                base.rules().mod_paths().into_iter().filter(|path| !base.metadata().mods.contains(path));
            about.mods.extend(others.filter(|path| {
                path.to_string_lossy().to_lowercase().ends_with(crate::rules::Mod::EXTENSION)
            }));
        }
        Ok((map, notes))
    }

    /// A map that is blank but for what one pass of `layer` changes.
    pub fn preview_pass(&self, base: &Map, layer: &Id, pass: usize, progress: &Progress) -> Result<Map> {
        let until = |passes: usize| -> Result<_> {
            let (map, drafts) = self.run(base, Some((layer, passes)), progress)?;
            Ok((map, drafts.into_iter().find(|draft| draft.id() == layer)))
        };
        let ((_, before), (map, after)) = (until(pass)?, until(pass + 1)?);
        let mut map = map.blank_copy();
        if let Some((before, mut after)) = before.zip(after) {
            // The two runs are alike as far as the first goes, and so are their tables.
            let blank = after.blank();
            after
                .cells
                .iter_mut()
                .zip(&before.cells)
                .filter(|(new, old)| *new == *old)
                .for_each(|(new, _)| *new = blank);
            after.objects.drain(..before.objects.len());
            after.write_to(&mut map);
        }
        Ok(map)
    }

    /// A field of the recipe, by [`Grid::index`], from 0 at its lowest to 255 at its highest.
    pub fn preview_field(&self, base: &Map, id: &Id) -> Result<Vec<u8>> {
        self.recipe.check(base.rules())?;
        let values = self.world(base.grid()).field(id).unwrap_or_default();
        Ok(values.into_iter().map(|value| (128.0 + value / sampling::FIELD_DEVIATION * 56.0) as u8).collect())
    }

    /// With `stop`, only so many passes of that layer run, and none below it.
    fn run(
        &self,
        base: &Map,
        stop: Option<(&Id, usize)>,
        progress: &Progress,
    ) -> Result<(Map, Vec<LayerDraft>)> {
        self.recipe.check(base.rules())?;
        let mut map = self.with_recipe_layers(base);
        let world = self.world(map.grid());
        let mut drafts = self.scope.clear(&mut map, &world);
        let stop = stop.and_then(|(id, passes)| Some((map.layer_index(id)?, passes)));
        let passes = map.indexed_layers().map(|(index, layer)| {
            let all = self.recipe.layer(layer.id()).filter(|it| !it.kept).map_or(&[][..], |it| &it.passes);
            match stop {
                Some((last, _)) if index > last => &[],
                Some((last, passes)) if index == last => &all[..passes.min(all.len())],
                _ => all,
            }
        });
        let run = Run { world: &world, passes: passes.collect(), done: AtomicUsize::new(0), progress };
        run.all(&mut drafts, map.surface())?;
        Ok((map, drafts))
    }
}

/// The notes of each layer from the top down, and then those of the extras that grew on no layer.
fn collect_notes(drafts: &[LayerDraft], rules: &Rules) -> Vec<Note> {
    let mut notes: Vec<_> = drafts.iter().flat_map(|draft| draft.notes.clone()).collect();
    let mut stages = BTreeMap::new();
    for (&extra, &stage) in drafts.iter().flat_map(|draft| &draft.growth) {
        let best = stages.entry(extra).or_insert(stage);
        *best = stage.max(*best);
    }
    for (extra, stage) in stages {
        if let Some(cause) = stage.obstacle() {
            notes.push(Note { topic: Topic::Growth(rules.extras[extra].id.clone()), cause: cause.into() });
        }
    }
    notes
}

struct Run<'a> {
    world: &'a WorldContext<'a>,
    /// By layer.
    passes: Vec<&'a [Pass]>,
    done: AtomicUsize,
    progress: &'a Progress,
}

impl Run<'_> {
    /// Until its `Links`, a layer needs to know only where the sea is, so most of the work is done side by side.
    fn all(&self, drafts: &mut [LayerDraft], surface: LayerIndex) -> Result<()> {
        let count = |layer: LayerIndex| self.passes[layer].len();
        let links = |layer: LayerIndex| {
            self.passes[layer].iter().position(|it| matches!(it, Pass::Links(_))).unwrap_or(count(layer))
        };
        let seas = self.passes[surface]
            .iter()
            .rposition(|it| matches!(it, Pass::Seas(_)))
            .map_or(0, |last| last + 1);
        self.some(0..seas, &mut drafts[surface], &[], None)?;
        let sea: Vec<_> =
            self.world.mesh.sites().map(|site| drafts[surface].has(site, HexFlags::WATER)).collect();
        drafts.par_iter_mut().with_max_len(1).try_for_each(|draft| {
            self.some(if draft.index == surface { seas } else { 0 }..links(draft.index), draft, &sea, None)
        })?;
        surface.below().until(LayerIndex::new(drafts.len())).try_for_each(|layer| {
            let (upper, lower) = drafts.split_at_mut(layer.get());
            self.some(links(layer)..count(layer), &mut lower[0], &sea, upper.last())
        })
    }

    fn some(
        &self,
        numbers: Range<usize>,
        draft: &mut LayerDraft,
        sea: &[bool],
        above: Option<&LayerDraft>,
    ) -> Result<()> {
        let (world, passes, rules) = (self.world, self.passes[draft.index], draft.kind_table.rules().clone());
        for number in numbers {
            let total = self.passes.iter().map(|passes| passes.len()).sum();
            self.progress.report(self.done.fetch_add(1, Ordering::Relaxed), total)?;
            let pass = &passes[number];
            // Counting only passes of its kind leaves its dice alone when other passes come and go.
            let earlier = passes[..number].iter().filter(|other| other.kind() == pass.kind()).count();
            let dice = world.dice.named(draft.id().as_str()).named(pass.kind()).with(earlier as u64);
            if dice.named("runs").roll() < pass.chance() {
                let (mesh, settings, dice) =
                    (&world.mesh, &world.recipe.settings, dice.with(pass.roll().into()));
                let changes_before = draft.change_count;
                let mut context = PassContext {
                    world,
                    mesh,
                    rules: &rules,
                    settings,
                    draft,
                    sea,
                    above,
                    dice,
                    changes_before,
                };
                if let Outcome::Nothing(cause) = passes::run(pass, &mut context) {
                    let topic = Topic::Pass { layer: draft.id().clone(), number, kind: pass.kind() };
                    draft.notes.push(Note { topic, cause });
                }
            }
        }
        Ok(())
    }
}
