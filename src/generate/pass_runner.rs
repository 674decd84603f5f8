//! Runs the steps of a [`Schedule`], with the layers in parallel where they do not depend on one another.
//!
//! The work goes in rounds. Between two rounds no layer is being worked on, and the first step of each layer that can
//! go on reads what it needs of the others. In the round, each such layer runs that step and all that follow it, up to
//! one that must wait or that reads another layer. So what a step sees never depends on timing.
//!
//! A step that follows a cause through the stack runs between two rounds, alone and as soon as it can. Such steps are
//! short, and the layers wait for them one after another.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::ScopeFifo;

use super::fields::FieldReader;
use super::layer_changes::LayerChanges;
use super::layer_draft::{HexFlags, LayerDraft};
use super::notes::{Note, Outcome, Topic};
use super::pass_context::{PassContext, Stack};
use super::pass_inputs::PassInputs;
use super::recipe::pass_needs::Cause;
use super::recipe::schedule::{PassPosition, Schedule, Step, Work, count_through_seas, first_links};
use super::recipe::{Pass, RecipeItem};
use super::world_context::WorldContext;
use super::{passes, repair};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::map::{Cell, LayerIndex};
use crate::progress::Progress;

/// What one pass has just done to one layer. A pass that reaches several layers has one of these for each.
pub(super) struct PassTrace<'a> {
    pub pass: &'a Pass,
    pub position: PassPosition,
    /// Whether the pass ran on another layer, and has only handed things over to this one.
    pub is_handover: bool,
    pub outcome: &'a Outcome,
    /// What the pass's script has printed.
    pub printed: &'a [String],
    /// The layer's cells before the pass.
    pub cells_before: &'a [Cell],
    /// The number of the draft's objects before the pass.
    pub object_count_before: usize,
    /// The number of values of custom planes that the pass has changed.
    pub custom_change_count: usize,
    pub draft: &'a LayerDraft,
}

/// A function that is shown every pass that runs. It is called from several threads, in no fixed order.
pub(super) type Observer<'a> = &'a (dyn Fn(&PassTrace<'_>) + Sync);

/// What a step has taken from other layers.
#[derive(Default)]
struct Gathered {
    inputs: Option<PassInputs>,
    handover: Option<LayerChanges>,
}

/// The layer that a step works on, and what it sees of the others.
struct Surroundings<'a> {
    draft: &'a mut LayerDraft,
    is_sea: &'a [bool],
    above: Option<&'a LayerDraft>,
    stack: Stack<'a>,
}

/// The steps that one layer has yet to run in a round.
struct Batch<'a> {
    draft: &'a mut LayerDraft,
    steps: Range<usize>,
    /// What the batch's first step has taken from other layers.
    gathered: Gathered,
}

/// What the batches of one round share.
struct Round<'a> {
    /// Each layer that has no work in this round.
    idle: Vec<Option<&'a LayerDraft>>,
    is_sea: &'a [bool],
    errors: Mutex<BTreeMap<LayerIndex, Error>>,
}

pub(super) struct PassRunner<'a> {
    world: &'a WorldContext<'a>,
    schedule: &'a Schedule<'a>,
    observer: Option<Observer<'a>>,
    started_count: AtomicUsize,
    progress: &'a Progress,
}

impl<'a> PassRunner<'a> {
    pub fn new(
        world: &'a WorldContext<'a>,
        schedule: &'a Schedule<'a>,
        observer: Option<Observer<'a>>,
        progress: &'a Progress,
    ) -> Self {
        Self { world, schedule, observer, started_count: AtomicUsize::new(0), progress }
    }

    pub fn run_all(&self, drafts: &mut [LayerDraft], surface: LayerIndex) -> Result<()> {
        let seas_end = count_through_seas(&self.schedule.layers[surface]);
        let mut done = vec![0; drafts.len()];
        let mut is_sea = Vec::new();
        if seas_end == 0 {
            FieldReader::compute_shared_fields(self.world, self.progress)?;
        }
        loop {
            if is_sea.is_empty() && done[surface] == seas_end {
                is_sea =
                    self.world.mesh.sites().map(|site| drafts[surface].has(site, HexFlags::WATER)).collect();
            }
            let mut batches: Vec<_> = (0..drafts.len()).map(|layer| self.next_batch(layer, &done)).collect();
            let follows_cause = |layer: &usize| {
                !batches[*layer].is_empty() && self.schedule.layers[*layer][done[*layer]].cause().is_some()
            };
            if let Some(layer) = (0..drafts.len()).find(follows_cause) {
                self.run_alone(&self.schedule.layers[layer][done[layer]], layer, drafts, &is_sea)?;
                done[layer] += 1;
                continue;
            }
            if is_sea.is_empty() {
                batches[surface].end = batches[surface].end.min(seas_end);
            }
            if batches.iter().all(Range::is_empty) {
                return self.run_late_steps(drafts, &is_sea);
            }
            if is_sea.is_empty() {
                // Only the surface has work until the sea is known, so there is time for the fields.
                let (round, fields) = rayon::join(
                    || self.run_round(&batches, drafts, &is_sea),
                    || FieldReader::compute_shared_fields(self.world, self.progress),
                );
                round?;
                fields?;
            } else {
                self.run_round(&batches, drafts, &is_sea)?;
            }
            done = batches.iter().map(|batch| batch.end).collect();
        }
    }

    /// The steps that a layer runs in the next round.
    fn next_batch(&self, layer: usize, done: &[usize]) -> Range<usize> {
        let first = done[layer];
        let can_run = |(offset, step): &(usize, &Step<'_>)| {
            step.open_wait(done).is_none() && (*offset == 0 || !needs_all_layers(step))
        };
        first..first + self.schedule.layers[layer][first..].iter().enumerate().take_while(can_run).count()
    }

    fn run_round(&self, batches: &[Range<usize>], drafts: &mut [LayerDraft], is_sea: &[bool]) -> Result<()> {
        let mut gathered = Vec::new();
        for (layer, batch) in batches.iter().enumerate().filter(|(_, batch)| !batch.is_empty()) {
            let step = &self.schedule.layers[layer][batch.start];
            gathered.push(self.gather(step, LayerIndex::new(layer), drafts)?);
        }
        let mut idle = Vec::new();
        let mut working = Vec::new();
        for (draft, batch) in drafts.iter_mut().zip(batches) {
            if batch.is_empty() {
                idle.push(Some(&*draft));
            } else {
                idle.push(None);
                working.push(draft);
            }
        }
        let round = Round { idle, is_sea, errors: Mutex::default() };
        rayon::scope_fifo(|scope| {
            for (draft, gathered) in working.into_iter().zip(gathered) {
                let steps = batches[draft.index].clone();
                self.queue_batch(scope, &round, Batch { draft, steps, gathered });
            }
        });
        // The error of the highest layer is reported, so that it is the same however the threads ran.
        let mut errors = round.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
        errors.pop_first().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Queues the first step of a batch, which queues the next when it is done. The layers thus take turns, and a thread
    /// that has run out of work can take over a layer between any two of its steps.
    fn queue_batch<'s>(&'s self, scope: &ScopeFifo<'s>, round: &'s Round<'_>, mut batch: Batch<'s>) {
        let Some(number) = batch.steps.next() else { return };
        scope.spawn_fifo(move |scope| {
            let layer = batch.draft.index;
            let steps = &self.schedule.layers[layer];
            let above =
                layer.above().filter(|_| number >= first_links(steps)).and_then(|above| round.idle[above]);
            let surroundings =
                Surroundings { draft: batch.draft, is_sea: round.is_sea, above, stack: Stack::default() };
            match self.run_step(&steps[number], std::mem::take(&mut batch.gathered), surroundings) {
                Ok(()) => self.queue_batch(scope, round, batch),
                Err(error) => {
                    round.errors.lock().unwrap_or_else(PoisonError::into_inner).insert(layer, error);
                }
            }
        });
    }

    fn run_alone(
        &self,
        step: &Step<'_>,
        layer: usize,
        drafts: &mut [LayerDraft],
        is_sea: &[bool],
    ) -> Result<()> {
        let gathered = self.gather(step, LayerIndex::new(layer), drafts)?;
        let (upper, others) = drafts.split_at_mut(layer);
        let (own, lower) = others.split_at_mut(1);
        let listed_count =
            lower.iter().take_while(|draft| self.world.recipe.layer(draft.id()).is_some()).count();
        let stack = Stack { upper, lower: &lower[..listed_count] };
        self.run_step(step, gathered, Surroundings { draft: &mut own[0], is_sea, above: None, stack })?;
        if let Some(above) = upper.last_mut().filter(|_| step.cause() == Some(Cause::Water)) {
            above.causes.names_carried_on = own[0].causes.main_river_names();
        }
        Ok(())
    }

    fn run_late_steps(&self, drafts: &mut [LayerDraft], is_sea: &[bool]) -> Result<()> {
        for (layer, step) in &self.schedule.late {
            let gathered = self.gather(step, *layer, drafts)?;
            // The ways down to the next layer exist by now, and must stay walkable.
            let exits = drafts.get(layer.below().get()).map(|below| below.entrances.clone());
            let (upper, lower) = drafts.split_at_mut(layer.get());
            for site in exits.into_iter().flatten() {
                lower[0].mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
            }
            self.run_step(
                step,
                gathered,
                Surroundings { draft: &mut lower[0], is_sea, above: upper.last(), stack: Stack::default() },
            )?;
        }
        Ok(())
    }

    /// Gathers what a step needs from other layers.
    fn gather(&self, step: &Step<'_>, layer: LayerIndex, drafts: &mut [LayerDraft]) -> Result<Gathered> {
        let mut gathered = Gathered::default();
        match &step.work {
            Work::Pass { pass, needs, .. } if needs.needs_all_layers => {
                let layers: Vec<_> = drafts.iter().map(Some).collect();
                gathered.inputs = Some(PassInputs::gather(
                    self.world,
                    (pass, needs),
                    &drafts[layer],
                    &layers,
                    self.progress,
                )?);
            }
            Work::Handover { position, from, .. } => {
                gathered.handover = drafts[*from].handovers.remove(&(*position, layer));
            }
            Work::Pass { .. } | Work::Repair => {}
        }
        Ok(gathered)
    }

    /// The dice of a pass, before its `roll`. The key counts only passes of the same kind, and none at all for a pass
    /// with a name, so adding or removing another pass leaves these dice alone.
    fn dice_of(&self, pass: &Pass, position: PassPosition) -> Dice {
        let layer = &self.world.recipe.layers[position.layer];
        let dice = self.world.dice.named(layer.id.as_str()).named(pass.kind());
        let is_alike = |other: &&Pass| other.kind() == pass.kind() && other.name().is_none();
        match pass.name() {
            Some(name) => dice.named(name.as_str()),
            None => dice.with(layer.passes[..position.number].iter().filter(is_alike).count() as u64),
        }
    }

    fn run_step(&self, step: &Step<'_>, gathered: Gathered, surroundings: Surroundings<'_>) -> Result<()> {
        let Surroundings { draft, is_sea, above, stack } = surroundings;
        let world = self.world;
        let total = self.schedule.layers.iter().map(Vec::len).sum::<usize>() + self.schedule.late.len();
        self.progress.report(self.started_count.fetch_add(1, Ordering::Relaxed), total)?;

        let mut dice = world.dice.named(draft.id().as_str()).named("repair");
        let mut inputs = PassInputs::default();
        if let Work::Pass { pass, position, needs } = &step.work {
            dice = self.dice_of(pass, *position);
            if dice.named("runs").roll() >= pass.chance() {
                return Ok(());
            }
            dice = dice.with(pass.roll().into());
            if !pass.through().is_empty() {
                dice = dice.named(draft.id().as_str());
            }
            let mut layers = vec![None; self.schedule.layers.len()];
            layers[draft.index] = Some(&*draft);
            inputs = match gathered.inputs {
                Some(inputs) => inputs,
                None => PassInputs::gather(world, (pass, needs), draft, &layers, self.progress)?,
            };
        }
        let cells_before = if self.observer.is_some() { draft.cells.clone() } else { Vec::new() };
        let object_count_before = draft.objects.len();
        let custom_changes_before = draft.custom_change_count;
        let printed_before = draft.printed.len();
        let rules = draft.kind_table.rules().clone();
        let mut context = PassContext {
            world: step.work.pass_or_origin().map_or(world, |pass| world.seen_by(pass)),
            mesh: &world.mesh,
            rules: &rules,
            settings: &world.recipe.settings,
            changes_before: draft.change_count,
            draft,
            is_sea,
            above,
            stack,
            dice,
            inputs: &inputs,
            progress: self.progress,
            left_for_others: Vec::new(),
        };
        let (pass, position, outcome) = match step.work {
            Work::Pass { pass, position, .. } => (pass, position, passes::run(pass, &mut context)?),
            Work::Handover { pass, position, .. } => (
                pass,
                position,
                gathered
                    .handover
                    .map_or(Outcome::NoneWanted, |changes| changes.apply_handed_over(&mut context)),
            ),
            Work::Repair => {
                repair::repair(&mut context);
                return Ok(());
            }
        };
        // A pass that is cancelled may stop short without saying so.
        self.progress.check_cancelled()?;
        let handovers = context.left_for_others;
        draft.handovers.extend(handovers.into_iter().map(|(layer, changes)| ((position, layer), changes)));
        let own_layer = &world.recipe.layers[position.layer].id;
        let topic = Topic::Pass {
            layer: own_layer.clone(),
            number: position.number,
            kind: pass.kind(),
            name: pass.name().cloned(),
        };
        let other_layer = Some(draft.id()).filter(|id| *id != own_layer);
        draft.notes.extend(Note::of_pass(topic, other_layer, &outcome));
        if let Some(observer) = self.observer {
            observer(&PassTrace {
                pass,
                position,
                is_handover: step.pass().is_none(),
                outcome: &outcome,
                printed: &draft.printed[printed_before..],
                cells_before: &cells_before,
                object_count_before,
                custom_change_count: draft.custom_change_count - custom_changes_before,
                draft,
            });
        }
        Ok(())
    }
}

fn needs_all_layers(step: &Step<'_>) -> bool {
    match &step.work {
        Work::Pass { needs, .. } => needs.needs_all_layers,
        Work::Handover { .. } => true,
        Work::Repair => false,
    }
}
