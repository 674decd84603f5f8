//! The order of work: the steps of each layer, and what each step waits for. It depends on the recipe and on which
//! layers the map has, and never on timing.
//!
//! A layer's passes run in the recipe's order. Beyond that:
//!
//! - Every layer waits for the surface's last `Seas`, and `Links` waits until all layers above are finished.
//! - A pass that reads another layer waits for the last step that can change what it reads. Of a lower layer it waits
//!   only for the steps before `Links`, since `Links` waits for it in turn.
//! - A pass that follows a [`Cause`] waits only for the passes above that follow the same one, and for those below that
//!   follow an earlier one. It does without the second kind of wait if that would make a circle.
//! - A pass that goes `through` other layers has a copy on each, at the same stage of that layer's work.
//! - What `Place` puts on other layers is handed over before their own passes, which then keep clear of it. Where that
//!   would make a circle, and for a script, it is handed over late.
//! - The late steps run one by one from the top down, when everything else is done.

use std::sync::Arc;

use super::pass_needs::{Cause, LayerPart, PassNeeds};
use super::{CheckedRecipe, Pass, Recipe, RecipeItem};
use crate::generate::generated_regions::answers_to;
use crate::id::Id;
use crate::map::{LayerIndex, Map};

/// Where a pass stands in its recipe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::generate) struct PassPosition {
    /// The position of the pass's layer among those of the recipe.
    pub layer: usize,
    pub number: usize,
}

/// Passes that each wait for the next.
#[derive(Debug, thiserror::Error)]
#[error("passes wait for one another in a circle: {}. Give one of them `late: true`, or move it after Links", path.join("; "))]
pub(in crate::generate) struct PassCircle {
    pub first: PassPosition,
    path: Vec<String>,
}

#[derive(Clone)]
pub(in crate::generate) enum Work<'a> {
    Pass {
        pass: &'a Pass,
        position: PassPosition,
        needs: Arc<PassNeeds>,
    },
    /// Puts down what the pass at `position` has left for this layer in the draft of the layer `from`.
    Handover {
        pass: &'a Pass,
        position: PassPosition,
        from: LayerIndex,
    },
    /// Restores the guarantees after passes with masks and general passes.
    Repair,
}

impl<'a> Work<'a> {
    /// The pass that runs, or whose work is handed over.
    pub fn pass_or_origin(&self) -> Option<&'a Pass> {
        match self {
            Self::Pass { pass, .. } | Self::Handover { pass, .. } => Some(pass),
            Self::Repair => None,
        }
    }
}

/// The reason of a wait for the passes below that follow an earlier cause.
const KEEPS_CLEAR: &str = "keeps clear of";

/// A step cannot start until so many steps of another layer are done.
#[derive(Clone)]
pub(in crate::generate) struct Wait {
    pub layer: LayerIndex,
    pub step_count: usize,
    /// The words before the layer's id in a message, such as "reads".
    reason: &'static str,
}

#[derive(Clone)]
pub(in crate::generate) struct Step<'a> {
    pub work: Work<'a>,
    pub waits: Vec<Wait>,
}

impl<'a> Step<'a> {
    fn new(work: Work<'a>) -> Self {
        Self { work, waits: Vec::new() }
    }

    pub fn pass(&self) -> Option<&'a Pass> {
        if let Work::Pass { pass, .. } = self.work { Some(pass) } else { None }
    }

    pub fn position(&self) -> Option<PassPosition> {
        match self.work {
            Work::Pass { position, .. } | Work::Handover { position, .. } => Some(position),
            Work::Repair => None,
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        if let Work::Pass { needs, .. } = &self.work { needs.cause } else { None }
    }

    /// The first wait that is not over, when so many steps of each layer are `done`.
    pub fn open_wait(&self, done: &[usize]) -> Option<&Wait> {
        self.waits.iter().find(|wait| done[wait.layer] < wait.step_count)
    }

    fn changes(&self, part: LayerPart) -> bool {
        match self.work {
            Work::Pass { pass, .. } => part.is_changed_by(pass),
            Work::Handover { .. } | Work::Repair => part != LayerPart::Starts,
        }
    }

    /// The steps that put down what this one leaves for other layers, each with its layer.
    fn handovers(&self, from: LayerIndex) -> Vec<(LayerIndex, Self)> {
        let Work::Pass { pass, position, ref needs } = self.work else { return Vec::new() };
        needs
            .hands_over_to
            .iter()
            .map(|to| (*to, Self::new(Work::Handover { pass, position, from })))
            .collect()
    }
}

/// How many of `steps` must be done for all those to be done that `test` accepts.
fn count_through_last(steps: &[Step<'_>], test: impl Fn(&Step<'_>) -> bool) -> usize {
    steps.iter().rposition(test).map_or(0, |last| last + 1)
}

/// The position of the first pass that `test` accepts, or the number of steps if there is none.
fn first_pass(steps: &[Step<'_>], test: impl Fn(&Pass) -> bool) -> usize {
    steps.iter().position(|step| step.pass().is_some_and(&test)).unwrap_or(steps.len())
}

pub(in crate::generate) fn first_links(steps: &[Step<'_>]) -> usize {
    first_pass(steps, |pass| matches!(pass, Pass::Links(_)))
}

/// The number of the surface's steps after which the sea is known.
pub(in crate::generate) fn count_through_seas(steps: &[Step<'_>]) -> usize {
    count_through_last(steps, |step| matches!(step.pass(), Some(Pass::Seas(_))))
}

/// How far a layer's work has come at some pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeforeCaverns,
    BeforeLinks,
    AfterLinks,
}

impl Stage {
    fn at(passes: &[Pass], number: usize) -> Self {
        let is_caverns = |pass: &Pass| matches!(pass, Pass::Caverns(_));
        if passes[..number].iter().any(|pass| matches!(pass, Pass::Links(_))) {
            Self::AfterLinks
        } else if passes.iter().position(is_caverns).is_some_and(|caverns| number < caverns) {
            Self::BeforeCaverns
        } else {
            Self::BeforeLinks
        }
    }

    /// Where a step from another layer goes among a layer's own `steps`. On the surface it goes after the ground is made.
    fn position_among(self, steps: &[Step<'_>], is_underground: bool) -> usize {
        match self {
            Self::AfterLinks => steps.len(),
            Self::BeforeCaverns if is_underground => 0,
            Self::BeforeLinks if is_underground => first_links(steps),
            Self::BeforeCaverns | Self::BeforeLinks => first_pass(steps, |pass| {
                matches!(pass, Pass::Streams(_) | Pass::Specials(_) | Pass::Villages(_) | Pass::Starts(_))
            }),
        }
    }
}

#[derive(Clone)]
pub(in crate::generate) struct Schedule<'a> {
    /// The steps of each layer of the map.
    pub layers: Vec<Vec<Step<'a>>>,
    pub late: Vec<(LayerIndex, Step<'a>)>,
}

impl<'a> Schedule<'a> {
    pub fn new(recipe: &'a Recipe, checked: &CheckedRecipe, map: &Map) -> Result<Self, PassCircle> {
        let passes = Self::of_passes(recipe, checked, map);
        let on_layers =
            map.layer_indices().flat_map(|layer| passes.layers[layer].iter().map(move |step| (layer, step)));
        let (mut late, mut early): (Vec<_>, Vec<_>) = on_layers
            .flat_map(|(layer, step)| step.handovers(layer))
            .filter(|(to, _)| recipe.generated_layer(map.layer(*to).id()).is_some())
            .partition(|(_, step)| matches!(step.work, Work::Handover { pass: Pass::Script(_), .. }));
        // These passes do without waiting for the layers below, since that would make a circle.
        let mut not_waiting_below = Vec::new();
        loop {
            let mut schedule = passes.clone();
            schedule.add_early_handovers(&early, map);
            schedule.add_repairs(map);
            schedule.add_waits(map);
            schedule.add_waits_for_causes(&not_waiting_below, map);
            let Some(circle) = schedule.find_circle() else {
                schedule.complete_late_steps(late, map);
                return Ok(schedule);
            };
            if let Some((_, step, _)) = circle.iter().find(|(_, _, wait)| wait.reason == KEEPS_CLEAR) {
                not_waiting_below.extend(step.position());
                continue;
            }
            let is_in_circle = |(to, handover): &(LayerIndex, Step<'_>)| {
                circle.iter().any(|(layer, step, _)| {
                    layer == to && step.pass().is_none() && step.position() == handover.position()
                })
            };
            match early.iter().position(is_in_circle) {
                Some(index) => late.push(early.remove(index)),
                None => return Err(describe_circle(&circle, recipe, map)),
            }
        }
    }

    /// The steps of the passes alone, each on its own layer and on those that it goes through.
    fn of_passes(recipe: &'a Recipe, checked: &CheckedRecipe, map: &Map) -> Self {
        let mut schedule = Self { layers: vec![Vec::new(); map.layers().len()], late: Vec::new() };
        let generated = |id: &Id| recipe.generated_layer(id).and(map.layer_index(id));
        let mut copies = Vec::new();
        for (layer_number, own) in recipe.layers.iter().enumerate() {
            for (number, pass) in own.passes.iter().enumerate() {
                let mut layers: Vec<_> =
                    pass.through().iter().chain([&own.id]).filter_map(generated).collect();
                layers.sort_unstable();
                layers.dedup();
                for layer in layers {
                    let needs = PassNeeds::of(pass, layer, recipe, checked, map).into();
                    let step = Step::new(Work::Pass {
                        pass,
                        position: PassPosition { layer: layer_number, number },
                        needs,
                    });
                    if pass.is_late() {
                        schedule.late.push((layer, step));
                    } else if *map.layer(layer).id() == own.id {
                        schedule.layers[layer].push(step);
                    } else {
                        copies.push((layer, Stage::at(&own.passes, number), step));
                    }
                }
            }
        }
        for (layer, kind) in map.indexed_layers() {
            let steps = &mut schedule.layers[layer];
            // Nothing leads down to a layer that a mod has put above the surface.
            if layer < map.surface() {
                steps.truncate(first_links(steps));
            }
            let own_copies = copies.iter().filter(|(target, ..)| *target == layer);
            let mut placed: Vec<_> = own_copies
                .map(|(_, stage, step)| (stage.position_among(steps, kind.is_underground()), step))
                .collect();
            placed.sort_by_key(|(position, _)| *position);
            for (position, step) in placed.into_iter().rev() {
                steps.insert(position, step.clone());
            }
        }
        schedule
    }

    fn add_early_handovers(&mut self, handovers: &[(LayerIndex, Step<'a>)], map: &Map) {
        for (layer, step) in handovers.iter().rev() {
            let steps = &mut self.layers[*layer];
            steps.insert(
                Stage::BeforeCaverns.position_among(steps, map.layer(*layer).is_underground()),
                step.clone(),
            );
        }
    }

    /// A repair comes before `Links` and at the end, on each underground layer that has a step that could need one.
    fn add_repairs(&mut self, map: &Map) {
        for (layer, _) in map.indexed_layers().filter(|(_, layer)| layer.is_underground()) {
            let steps = &mut self.layers[layer];
            let is_plain = |step: &Step<'_>| {
                step.pass().is_some_and(|pass| !pass.is_general() && !pass.has_mask_or_weight())
            };
            if !steps.iter().all(is_plain) {
                steps.insert(first_links(steps), Step::new(Work::Repair));
                steps.push(Step::new(Work::Repair));
            }
        }
    }

    fn add_waits(&mut self, map: &Map) {
        for layer in map.layer_indices() {
            for number in 0..self.layers[layer].len() {
                self.layers[layer][number].waits = self.waits_of(layer, number, map);
            }
        }
    }

    fn add_waits_for_causes(&mut self, not_waiting_below: &[PassPosition], map: &Map) {
        for layer in map.layer_indices() {
            for number in 0..self.layers[layer].len() {
                let Some(cause) = self.layers[layer][number].cause() else { continue };
                let position = self.layers[layer][number].position();
                let waits_below = position.is_some_and(|position| !not_waiting_below.contains(&position));
                for other in map.layer_indices() {
                    let steps = &self.layers[other];
                    let (step_count, reason) = if other < layer {
                        (count_through_last(steps, |step| step.cause() == Some(cause)), "follows")
                    } else if other > layer && waits_below {
                        let is_earlier = |step: &Step<'_>| step.cause().is_some_and(|other| other < cause);
                        (count_through_last(&steps[..first_links(steps)], is_earlier), KEEPS_CLEAR)
                    } else {
                        continue;
                    };
                    self.layers[layer][number].waits.push(Wait { layer: other, step_count, reason });
                }
            }
        }
    }

    fn waits_of(&self, layer: LayerIndex, number: usize, map: &Map) -> Vec<Wait> {
        let surface = map.surface();
        let step = &self.layers[layer][number];
        let mut waits = Vec::new();
        let mut wait_for = |layer, step_count, reason| waits.push(Wait { layer, step_count, reason });
        if layer != surface {
            wait_for(surface, count_through_seas(&self.layers[surface]), "waits for the seas of");
        }
        if number == first_links(&self.layers[layer]) {
            for above in surface.until(layer) {
                wait_for(above, self.layers[above].len(), "waits for all of");
            }
        }
        match &step.work {
            Work::Pass { needs, .. } => {
                for &(read, part) in &needs.reads {
                    let steps = &self.layers[read];
                    let sees_all = read < layer || part == LayerPart::Entrances;
                    let seen = if sees_all { steps } else { &steps[..first_links(steps)] };
                    wait_for(read, count_through_last(seen, |step| step.changes(part)), "reads");
                }
                for other in map.layer_indices().filter(|other| *other != layer) {
                    for id in &needs.regions {
                        wait_for(
                            other,
                            count_through_last(&self.layers[other], |step| self.may_make_region(step, id)),
                            "reads a region of",
                        );
                    }
                }
            }
            Work::Handover { position, from, .. } => {
                let is_source = |step: &Step<'_>| step.pass().is_some() && step.position() == Some(*position);
                wait_for(*from, count_through_last(&self.layers[*from], is_source), "waits for");
            }
            Work::Repair => {}
        }
        waits
    }

    /// A region that no pass names may come from any script, or from `Names`.
    fn may_make_region(&self, step: &Step<'_>, id: &Id) -> bool {
        let names_it = |step: &Step<'_>| {
            step.pass()
                .and_then(Pass::paints)
                .is_some_and(|paints| answers_to(id, paints.region) || answers_to(paints.region, id))
        };
        names_it(step)
            || matches!(step.pass(), Some(Pass::Script(_) | Pass::Names(_)))
                && !self.layers.iter().flatten().any(names_it)
    }

    /// Steps that each wait for the layer of the next, if the work would come to a halt.
    fn find_circle(&self) -> Option<Vec<(LayerIndex, &Step<'a>, &Wait)>> {
        let mut done = vec![0; self.layers.len()];
        let can_go_on = |done: &[usize], layer: usize| {
            self.layers[layer].get(done[layer]).is_some_and(|step| step.open_wait(done).is_none())
        };
        while let Some(layer) = (0..done.len()).find(|layer| can_go_on(&done, *layer)) {
            done[layer] += 1;
        }
        let mut layer =
            LayerIndex::new((0..done.len()).find(|layer| done[*layer] < self.layers[*layer].len())?);
        let mut path: Vec<(LayerIndex, &Step<'a>, &Wait)> = Vec::new();
        loop {
            if let Some(start) = path.iter().position(|(visited, ..)| *visited == layer) {
                return Some(path.split_off(start));
            }
            let step = &self.layers[layer][done[layer]];
            let wait = step.open_wait(&done)?;
            path.push((layer, step, wait));
            layer = wait.layer;
        }
    }

    /// Puts the late `handovers` before the late passes, and repairs after each of the two groups.
    fn complete_late_steps(&mut self, handovers: Vec<(LayerIndex, Step<'a>)>, map: &Map) {
        let mut passes = std::mem::take(&mut self.late);
        passes.sort_by_key(|(layer, _)| *layer);
        let mut with_handovers = Vec::new();
        for (layer, step) in passes {
            let own_handovers = step.handovers(layer);
            with_handovers.push((layer, step));
            with_handovers.extend(own_handovers);
        }
        for group in [handovers, with_handovers].into_iter().filter(|group| !group.is_empty()) {
            self.late.extend(group);
            let caves = map.indexed_layers().filter(|(_, layer)| layer.is_underground());
            self.late.extend(caves.map(|(layer, _)| (layer, Step::new(Work::Repair))));
        }
    }
}

fn describe_circle(circle: &[(LayerIndex, &Step<'_>, &Wait)], recipe: &Recipe, map: &Map) -> PassCircle {
    let describe = |(_, step, wait): &(LayerIndex, &Step<'_>, &Wait)| {
        let PassPosition { layer, number } = step.position()?;
        let own = &recipe.layers[layer];
        let awaited = map.layer(wait.layer).id();
        Some(format!(
            "{} (pass {} on {}) {} {awaited}",
            own.passes[number].kind(),
            number + 1,
            own.id,
            wait.reason
        ))
    };
    let first = circle.iter().find_map(|(_, step, _)| step.position()).unwrap_or_default();
    PassCircle { first, path: circle.iter().filter_map(describe).collect() }
}
