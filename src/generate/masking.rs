//! Holds a special pass to its mask, and gives it the means to follow its weight.
//!
//! While the pass runs, the hexes outside the mask are fixed, as locked hexes are. `Starts` and `Links` are the
//! exceptions: they choose hexes inside the mask, but must give every player a start and every cave a way in. What a
//! masked pass digs is joined to the other caves by the next repair.
//!
//! Only the ratios of weights count, so a weight that is the same everywhere changes nothing.

use rayon::prelude::*;

use super::layer_draft::{CaveArea, HexFlags};
use super::notes::Outcome;
use super::pass_context::PassContext;
use super::recipe::Pass;
use super::sampling::{MIN_HEXES_PER_TASK, SiteValues};
use crate::error::Result;
use crate::grid::Site;

/// How much a field is raised where the weight is e (2.718…) times its mean. Given the standard deviation of a field,
/// doubling a hex's weight then makes the hex about twice as likely to be among the highest third.
const GAIN_PER_FOLD: f32 = 0.2;
const MAX_GAIN: f32 = 2.0;

pub(super) fn within_mask(
    pass: &Pass,
    context: &mut PassContext<'_>,
    run: impl FnOnce(&mut PassContext<'_>) -> Result<Outcome>,
) -> Result<Outcome> {
    let is_caverns = matches!(pass, Pass::Caverns(_));
    if !context.is_masked() || matches!(pass, Pass::Starts(_) | Pass::Links(_)) {
        if is_caverns {
            CaveArea::remove(context.draft);
        }
        return run(context);
    }
    let earlier_area = is_caverns.then(|| CaveArea::enter_mask(context));
    let outside =
        context.sites_where(|site| !context.inputs.allows(site) && !context.draft.has(site, HexFlags::FIXED));
    for &site in &outside {
        context.draft.mark(site, HexFlags::FIXED);
    }
    let outcome = run(context);
    for &site in &outside {
        context.draft.unmark(site, HexFlags::FIXED);
    }
    if let Some(earlier_area) = earlier_area {
        CaveArea::leave_mask(context, earlier_area);
    }
    // Hollows that are dug before `Caverns` runs need no repair, because `Caverns` joins them.
    if digs(pass) && context.has_changed() && !context.draft.shape_field.is_empty() {
        context.draft.mark_reshaped();
    }
    outcome
}

/// Whether the pass makes hollows. A pass that only blocks hexes leaves a way round by itself.
fn digs(pass: &Pass) -> bool {
    matches!(
        pass,
        Pass::Ruins(_)
            | Pass::Vents(_)
            | Pass::Watercourses(_)
            | Pass::Galleries(_)
            | Pass::Holds(_)
            | Pass::RuinedTowns(_)
            | Pass::Rivers(_)
            | Pass::LavaTubes(_)
            | Pass::Straits(_)
            | Pass::Branchwork(_)
            | Pass::Network(_)
            | Pass::Anastomotic(_)
            | Pass::Spongework(_)
            | Pass::Ramiform(_)
            | Pass::Caverns(_)
            | Pass::Chasms(_)
            | Pass::Pockets(_)
    )
}

/// A pass's weight at each site, as a multiple of its mean or of its highest value within the mask.
pub(super) struct RelativeWeights<'a> {
    values: Option<&'a [f32]>,
    mean: f32,
    highest: f32,
}

impl RelativeWeights<'_> {
    /// The weight at `site` divided by the mean weight. It is 1 everywhere if the pass has no weight.
    #[inline]
    pub fn over_mean(&self, site: Site) -> f64 {
        self.values.map_or(1.0, |values| f64::from(values[site]) / f64::from(self.mean))
    }

    /// The weight at `site` divided by the highest weight. It is 1 everywhere if the pass has no weight.
    #[inline]
    pub fn over_highest(&self, site: Site) -> f64 {
        self.values.map_or(1.0, |values| f64::from(values[site]) / f64::from(self.highest))
    }
}

impl<'a> PassContext<'a> {
    /// Whether the mask or the weight leaves any hex out.
    pub fn is_masked(&self) -> bool {
        self.inputs.mask.is_some()
    }

    /// The number of hexes that may be generated and lie within the mask.
    pub fn masked_count(&self) -> usize {
        if !self.is_masked() {
            return self.draft.free_count;
        }
        let is_counted = |site: &Site| {
            self.inputs.allows(*site)
                && self.world.is_partnered(*site)
                && !self.draft.has(*site, HexFlags::FIXED)
        };
        self.mesh.sites().filter(is_counted).count().min(self.draft.free_count)
    }

    /// The number of hollow hexes of which each pass takes its share. Caves that are not regenerated are left out of
    /// that number only if the setting `blend` is on.
    pub fn hollow_to_share_out(&self) -> usize {
        if self.settings.blend { self.draft.new_hollow_target() } else { self.draft.hollow_target }
    }

    /// The part of the layer's hollow that falls to the hexes within the mask.
    pub fn masked_hollow(&self) -> usize {
        if !self.is_masked() {
            return self.hollow_to_share_out();
        }
        let share = self.masked_count() as f64 / self.draft.free_count.max(1) as f64;
        (share * self.hollow_to_share_out() as f64) as usize
    }

    pub fn weights(&self) -> RelativeWeights<'a> {
        let inputs = self.inputs;
        let Some(values) = inputs.weight() else {
            return RelativeWeights { values: None, mean: 1.0, highest: 1.0 };
        };
        let within = || self.mesh.sites().filter(|site| inputs.allows(*site)).map(|site| values[site]);
        let mean = within().map(f64::from).sum::<f64>() / within().count().max(1) as f64;
        RelativeWeights {
            values: Some(values),
            mean: (mean as f32).max(f32::MIN_POSITIVE),
            highest: within().fold(f32::MIN_POSITIVE, f32::max),
        }
    }

    /// Raises `field` where the pass's weight is high, and lowers it elsewhere. A pass calls this before it chooses the
    /// field's highest hexes.
    pub fn favour(&self, field: &mut [f32]) {
        self.add_weight(field, 1.0);
    }

    /// The same as [`PassContext::favour`], for a field whose lowest hexes are about to be chosen.
    pub fn favour_lowest(&self, field: &mut [f32]) {
        self.add_weight(field, -1.0);
    }

    fn add_weight(&self, field: &mut [f32], sign: f32) {
        if self.inputs.weight().is_none() {
            return;
        }
        let weights = self.weights();
        let inputs = self.inputs;
        field.par_iter_mut().with_min_len(MIN_HEXES_PER_TASK).enumerate().for_each(|(site, value)| {
            if inputs.allows(site) {
                let gain = GAIN_PER_FOLD * libm::log(weights.over_mean(site)) as f32;
                *value += sign * gain.clamp(-MAX_GAIN, MAX_GAIN);
            }
        });
    }

    /// Stores the field that has given the layer its shape. Outside the mask, an earlier pass's field stays.
    pub fn set_shape_field(&mut self, mut field: SiteValues) {
        if self.is_masked() {
            for (site, earlier) in self.draft.shape_field.iter().enumerate() {
                if !self.inputs.allows(site) {
                    field[site] = *earlier;
                }
            }
        }
        self.draft.shape_field = field;
    }
}
