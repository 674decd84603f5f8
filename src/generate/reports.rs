//! What each pass of a recipe has placed in one world, whether it went well or not.
//!
//! Reports are gathered by watching a run, so a run that nobody watches does not pay for them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::notes::{Obstacle, Outcome, pass_title};
use super::pass_runner::PassTrace;
use super::recipe::schedule::PassPosition;
use super::recipe::{LayerRecipe, Pass, Reads, Recipe, RecipeItem};
use super::thumbnails::Thumbnail;
use crate::id::Id;
use crate::map::LayerIndex;
use crate::text::counted;

/// What a pass has done on one layer.
pub(crate) struct LayerResult {
    pub layer: Id,
    /// The amount, such as "2 of 6 rivers" or "412 hexes".
    pub amount: String,
    /// Why the amount differs from what was asked for.
    pub cause: Option<String>,
    pub printed: Vec<String>,
    pub thumbnail: Option<Arc<Thumbnail>>,
}

pub(crate) struct PassReport {
    /// The layer that lists the pass.
    pub layer: Id,
    /// The position among the passes of that layer, counted from 0.
    pub number: usize,
    pub kind: &'static str,
    pub name: Option<Id>,
    pub reads: Reads,
    /// One result for each layer that the pass reached, with its own layer first. There is always at least one.
    pub results: Vec<LayerResult>,
}

impl LayerResult {
    fn of(trace: &PassTrace<'_>) -> Self {
        let cause = if let Outcome::Tallied { placed, wanted, obstacle, .. } = trace.outcome {
            Some(obstacle).filter(|_| placed < wanted || *placed == 0)
        } else {
            trace.outcome.obstacle()
        };
        Self {
            layer: trace.draft.id().clone(),
            amount: amount(trace),
            cause: cause.map(Obstacle::to_string),
            printed: trace.printed.to_vec(),
            thumbnail: None,
        }
    }

    fn not_run(layer: &LayerRecipe, pass: &Pass) -> Self {
        let cause = if layer.kept {
            "its layer is kept".to_owned()
        } else if pass.chance() < 1.0 {
            format!("its `chance` is {}", pass.chance())
        } else {
            Obstacle::NoLayerAbove.to_string()
        };
        let amount = "not run".to_owned();
        Self { layer: layer.id.clone(), amount, cause: Some(cause), printed: Vec::new(), thumbnail: None }
    }
}

fn amount(trace: &PassTrace<'_>) -> String {
    // A script and a handover count hexes and objects together, which tells a user little unless some were left out.
    let counts_hexes = trace.is_handover || matches!(trace.pass, Pass::Script(_));
    match trace.outcome {
        Outcome::NoneWanted => "none asked for".to_owned(),
        Outcome::Nothing(_) | Outcome::Tallied { wanted: 0, .. } => "nothing".to_owned(),
        Outcome::Tallied { placed, wanted, things: [one, many], .. } => {
            format!("{placed} of {}", counted(*wanted, one, many))
        }
        Outcome::Counted { obstacle: None, .. } if counts_hexes => changes(trace),
        Outcome::Counted { placed, wanted, .. } if matches!(trace.pass, Pass::Path(_)) => {
            format!("{placed} of {}", counted(*wanted, "path", "paths"))
        }
        Outcome::Counted { placed, wanted, .. } => format!("{placed} of {wanted}"),
        Outcome::Placed | Outcome::Incomplete(_) => changes(trace),
    }
}

/// The numbers of hexes that the pass has changed, and of objects that it has added.
fn changes(trace: &PassTrace<'_>) -> String {
    let draft = trace.draft;
    let hexes = draft.cells.iter().zip(trace.cells_before).filter(|(new, old)| new != old).count();
    let hexes = hexes.max(trace.custom_change_count.min(draft.cells.len()));
    let objects = draft.objects.len().saturating_sub(trace.object_count_before);
    let region =
        trace.pass.paints().and_then(|paints| draft.regions.last().filter(|last| last.id == *paints.region));
    if let Some(region) = region.filter(|_| hexes + objects == 0) {
        return format!("a region of {}", counted(region.hexes.len(), "hex", "hexes"));
    }
    match (hexes, objects) {
        (0, 0) => "no hex changed".to_owned(),
        (_, 0) => counted(hexes, "hex", "hexes"),
        (0, _) => counted(objects, "object", "objects"),
        (..) => format!("{} and {}", counted(hexes, "hex", "hexes"), counted(objects, "object", "objects")),
    }
}

/// Reads as in "0 of 6 ruins: no ruin of its `size` fits".
impl fmt::Display for LayerResult {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Some(cause) => write!(out, "{}: {cause}", self.amount),
            None => out.write_str(&self.amount),
        }
    }
}

impl PassReport {
    /// What the pass placed, with a line for each layer.
    pub fn result_lines(&self) -> impl Iterator<Item = String> {
        self.results.iter().map(|result| {
            if result.layer == self.layer {
                result.to_string()
            } else {
                format!("on {}, {result}", result.layer)
            }
        })
    }

    /// What its script printed, on all layers.
    pub fn printed(&self) -> impl Iterator<Item = &String> {
        self.results.iter().flat_map(|result| &result.printed)
    }
}

impl PassReport {
    /// One line for the pass, and under it indented lines for other layers, for what it reads and for what it printed.
    pub fn lines(&self) -> Vec<String> {
        let mut details: Vec<_> = self.result_lines().collect();
        if !self.reads.is_empty() {
            details.push(format!("reads {}", self.reads));
        }
        details.extend(self.printed().cloned());
        let title = pass_title(self.kind, self.name.as_ref(), self.number, &self.layer);
        let mut lines = Vec::new();
        for detail in details {
            lines.push(if lines.is_empty() { format!("{title}: {detail}") } else { format!("    {detail}") });
        }
        lines
    }
}

/// Gathers the results of passes from several threads.
#[derive(Default)]
pub(super) struct ReportCollector {
    wants_thumbnails: bool,
    results: Mutex<BTreeMap<PassPosition, BTreeMap<LayerIndex, LayerResult>>>,
}

impl ReportCollector {
    pub fn new(wants_thumbnails: bool) -> Self {
        Self { wants_thumbnails, ..Self::default() }
    }

    pub fn observe(&self, trace: &PassTrace<'_>) {
        if trace.is_handover && *trace.outcome == Outcome::NoneWanted {
            return;
        }
        let thumbnail = self.wants_thumbnails.then(|| Thumbnail::of_pass(trace).into());
        let result = LayerResult { thumbnail, ..LayerResult::of(trace) };
        let mut results = self.results.lock().unwrap_or_else(PoisonError::into_inner);
        results.entry(trace.position).or_default().entry(trace.draft.index).or_insert(result);
    }

    /// A report for every pass of `recipe`, in the recipe's order.
    pub fn into_reports(self, recipe: &Recipe) -> Vec<PassReport> {
        let mut all_results = self.results.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut reports = Vec::new();
        for (layer_number, layer) in recipe.layers.iter().enumerate() {
            for (number, pass) in layer.passes.iter().enumerate() {
                let by_layer = all_results.remove(&PassPosition { layer: layer_number, number });
                let mut results: Vec<_> = by_layer.unwrap_or_default().into_values().collect();
                if results.iter().all(|result| result.layer != layer.id) {
                    results.push(LayerResult::not_run(layer, pass));
                }
                results.sort_by_key(|result| result.layer != layer.id);
                reports.push(PassReport {
                    layer: layer.id.clone(),
                    number,
                    kind: pass.kind(),
                    name: pass.name().cloned(),
                    reads: Reads::of_pass(pass, recipe),
                    results,
                });
            }
        }
        reports
    }
}
