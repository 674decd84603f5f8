//! Runs the passes of all layers, in parallel where they do not depend on one another.
//!
//! A layer's passes always run in the recipe's order. The work has three phases:
//!
//! 1. The surface runs up to its last `Seas` pass, because the caves need to know where the sea is.
//! 2. All layers run in parallel, each up to its first `Links` pass.
//! 3. The underground layers finish from the top down, because `Links` reads the finished layer above.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::layer_draft::{HexFlags, LayerDraft};
use super::notes::{Note, Outcome, Topic};
use super::pass_context::PassContext;
use super::passes;
use super::recipe::{Pass, RecipeItem};
use super::world_context::WorldContext;
use crate::error::Cancelled;
use crate::map::LayerIndex;
use crate::progress::Progress;

pub(super) struct PassRunner<'a> {
    world: &'a WorldContext<'a>,
    /// The passes to run on each layer of the map.
    passes: Vec<&'a [Pass]>,
    started_count: AtomicUsize,
    progress: &'a Progress,
}

impl<'a> PassRunner<'a> {
    pub fn new(world: &'a WorldContext<'a>, passes: Vec<&'a [Pass]>, progress: &'a Progress) -> Self {
        Self { world, passes, started_count: AtomicUsize::new(0), progress }
    }

    pub fn run_all(&self, drafts: &mut [LayerDraft], surface: LayerIndex) -> Result<(), Cancelled> {
        let last_seas = self.passes[surface].iter().rposition(|pass| matches!(pass, Pass::Seas(_)));
        let after_seas = last_seas.map_or(0, |last| last + 1);
        self.run_range(0..after_seas, &mut drafts[surface], &[], None)?;
        let is_sea: Vec<_> =
            self.world.mesh.sites().map(|site| drafts[surface].has(site, HexFlags::WATER)).collect();

        drafts.par_iter_mut().with_max_len(1).try_for_each(|draft| {
            let start = if draft.index == surface { after_seas } else { 0 };
            self.run_range(start..self.first_links(draft.index), draft, &is_sea, None)
        })?;

        for layer in surface.below().until(LayerIndex::new(drafts.len())) {
            let (upper, lower) = drafts.split_at_mut(layer.get());
            let remaining = self.first_links(layer)..self.passes[layer].len();
            self.run_range(remaining, &mut lower[0], &is_sea, upper.last())?;
        }
        Ok(())
    }

    /// The position of a layer's first `Links` pass, or the number of its passes if it has none.
    fn first_links(&self, layer: LayerIndex) -> usize {
        let passes = self.passes[layer];
        passes.iter().position(|pass| matches!(pass, Pass::Links(_))).unwrap_or(passes.len())
    }

    fn run_range(
        &self,
        numbers: Range<usize>,
        draft: &mut LayerDraft,
        is_sea: &[bool],
        above: Option<&LayerDraft>,
    ) -> Result<(), Cancelled> {
        let world = self.world;
        let passes = self.passes[draft.index];
        let rules = draft.kind_table.rules().clone();
        let total = self.passes.iter().map(|passes| passes.len()).sum();
        for number in numbers {
            self.progress.report(self.started_count.fetch_add(1, Ordering::Relaxed), total)?;
            let pass = &passes[number];
            // The key counts only passes of the same kind, so adding or removing another pass leaves these dice alone.
            let earlier = passes[..number].iter().filter(|other| other.kind() == pass.kind()).count();
            let dice = world.dice.named(draft.id().as_str()).named(pass.kind()).with(earlier as u64);
            if dice.named("runs").roll() >= pass.chance() {
                continue;
            }
            let mut context = PassContext {
                world,
                mesh: &world.mesh,
                rules: &rules,
                settings: &world.recipe.settings,
                changes_before: draft.change_count,
                draft,
                is_sea,
                above,
                dice: dice.with(pass.roll().into()),
            };
            if let Outcome::Nothing(reason) = passes::run(pass, &mut context) {
                let topic = Topic::Pass { layer: draft.id().clone(), number, kind: pass.kind() };
                draft.notes.push(Note { topic, cause: reason.to_string() });
            }
        }
        Ok(())
    }
}
