//! Finds and lays rivers and lava tubes underground.
//!
//! A channel is traced as one path, so it is unbroken and one hex wide. It touches no other water or lava, except where
//! a tributary or a braid joins it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layer_draft::{Brush, HexFlags};
use super::notes::{Obstacle, Outcome, Things};
use super::pass_context::{PassContext, SitePicker};
use super::recipe::Pass;
use super::sampling::share_of;
use crate::dice::Dice;
use crate::grid::{Site, Wrap};
use crate::id::Id;
use crate::map::Plane;

/// The number of attempts at one main channel. Side channels get fewer.
const ATTEMPTS: u64 = 16;
/// The greatest share of a layer's hollow that the channels of one pass may take.
const MAX_SHARE: f64 = 0.3;
const MIN_SIDE_CHANNEL_LENGTH: usize = 4;
/// The number of hexes of a lava tube that one braid goes round.
const BRAID_LENGTH: usize = 9;

/// Finds and lays the channels of one pass.
pub(super) struct ChannelBuilder {
    brush: Brush,
    /// The flags of a hex of the channel.
    pub flags: HexFlags,
    /// How many more hexes the pass may paint in each copy of the symmetry.
    pub budget: usize,
    /// Further hexes that no channel may take.
    pub avoided: FxHashSet<Site>,
}

impl ChannelBuilder {
    pub fn new(context: &PassContext<'_>, terrain: &Id) -> Self {
        let brush = Brush::new(Plane::Terrain, terrain);
        let flags = context.draft.flags_of(&brush);
        let target = context.draft.hollow_target;
        let budget =
            share_of(target, MAX_SHARE).min(share_of(context.hexes_allowed(flags).min(target), 0.75));
        Self { brush, flags, budget: budget / context.world.copies, avoided: FxHashSet::default() }
    }

    pub fn lay(&mut self, context: &mut PassContext<'_>, path: &[Site]) {
        self.budget -= path.len();
        context.put_all(path, &mut self.brush);
    }

    /// Joins the channels to the caves, and says how many of those that were wanted were laid.
    pub fn finish(self, context: &mut PassContext<'_>, counts: [usize; 2], things: Things) -> Outcome {
        let min_length = Pass::MIN_CHANNEL_LENGTH;
        let obstacle = if self.budget >= min_length as usize {
            Obstacle::NoFreeChannel { min_length }
        } else if self.flags.contains(HexFlags::WATER) {
            Obstacle::NoWaterForChannel { min_length }
        } else {
            Obstacle::NoHollowForChannel { min_length }
        };
        let outcome = context.tally(counts, things, obstacle);
        context.reconnect_and_fit();
        outcome
    }

    /// Whether the hex and all its copies may become channel.
    pub fn can_run_through(&self, context: &PassContext<'_>, site: Site) -> bool {
        context.world.all_copies(site).all(|copy| {
            context.draft.is_unclaimed(copy)
                && !self.avoided.contains(&copy)
                && !context.touches(copy, self.flags.incompatible())
        })
    }

    /// Tries several routes for a main channel. Returns the first that has about the wanted length, or else the longest
    /// if it is long enough.
    pub fn find_main_channel(
        &self,
        context: &PassContext<'_>,
        starts: &SitePicker,
        length: u32,
        dice: Dice,
    ) -> Option<Vec<Site>> {
        let span = (context.vary("length", length.into()) * (0.7 + 0.6 * dice.roll())) as u32;
        let span = span.max(Pass::MIN_CHANNEL_LENGTH);
        let is_clear = |site| self.can_run_through(context, site) && !context.touches(site, HexFlags::LIQUID);
        let mut best = Vec::new();
        for attempt in 0..ATTEMPTS {
            let dice = dice.with(attempt);
            let from = context.mesh.hex(starts.pick(dice)?);
            let to = context.hex_at_distance(from, span, dice);
            let mut path = context.winding_path(&[from, to], 0.9, dice, is_clear);
            path.truncate(untangled_length(context, &path).min(self.budget));
            if path.len() >= best.len() {
                best = path;
            }
            if best.len() >= self.budget.min(span as usize) {
                break;
            }
        }
        (best.len() >= Pass::MIN_CHANNEL_LENGTH as usize).then_some(best)
    }

    /// Gives each stretch of `tube` a braid (a side channel that leaves the tube and rejoins it) with this `chance`.
    pub fn add_braids(&mut self, context: &mut PassContext<'_>, tube: &[Site], chance: f64, dice: Dice) {
        for (number, stretch) in (0..).zip(tube[2..].chunks_exact(BRAID_LENGTH + 3)) {
            let dice = dice.named("braid").with(number);
            if dice.roll() < chance
                && let Some(braid) = self.find_braid(context, tube, stretch, dice)
            {
                self.lay(context, &braid);
            }
        }
    }

    /// A side channel that leaves `tube` near the start of `stretch` and joins it again.
    fn find_braid(
        &self,
        context: &PassContext<'_>,
        tube: &[Site],
        stretch: &[Site],
        dice: Dice,
    ) -> Option<Vec<Site>> {
        let mesh = context.mesh;
        let [from, middle, to] = [0, BRAID_LENGTH / 2, BRAID_LENGTH]
            .map(|index| mesh.grid.nearest_copy(mesh.coord(stretch[0]), mesh.coord(stretch[index])));
        let is_apart = |site: &Site| !context.touches(*site, HexFlags::HOT | HexFlags::RIVER);
        (0..ATTEMPTS / 2).find_map(|attempt| {
            let bend = context.hex_at_distance(middle, 4, dice.with(attempt));
            let path = context.winding_path(&[from, bend, to], 0.3, dice, |_| true);
            let first_apart = path.iter().position(is_apart)?;
            let last_apart = path.iter().rposition(is_apart)?;
            let braid = path.get(first_apart.checked_sub(1)?..=last_apart + 1)?;
            self.is_valid_side_channel(context, braid, tube, &[0, braid.len() - 1]).then(|| braid.to_vec())
        })
    }

    /// A side channel from a new spring to `river`.
    pub fn find_tributary(&self, context: &PassContext<'_>, river: &[Site], dice: Dice) -> Option<Vec<Site>> {
        (0..ATTEMPTS / 4).find_map(|attempt| {
            let dice = dice.with(attempt);
            let mouth = context.mesh.hex(river[4 + dice.named("mouth").below(river.len() - 8)]);
            let length = 6 + dice.named("length").below(river.len() / 3) as u32;
            let spring = context.hex_at_distance(mouth, length, dice);
            let mut path = context.winding_path(&[spring, mouth], 0.9, dice, |_| true);
            let junction =
                path.iter().position(|site| context.touches(*site, HexFlags::WATER | HexFlags::RIVER))?;
            path.truncate(junction + 1);
            self.is_valid_side_channel(context, &path, river, &[junction]).then_some(path)
        })
    }

    /// Whether `path` may be laid. It must touch `main` at the indices in `junctions`, and no liquid anywhere else.
    fn is_valid_side_channel(
        &self,
        context: &PassContext<'_>,
        path: &[Site],
        main: &[Site],
        junctions: &[usize],
    ) -> bool {
        let fits = |(index, site): (usize, &Site)| {
            let main_neighbours = context.mesh.ring(*site, |next| main.contains(&next)).count();
            let allowed = if junctions.contains(&index) { 1..=2 } else { 0..=0 };
            self.can_run_through(context, *site)
                && context.count_around(*site, HexFlags::LIQUID) == main_neighbours
                && allowed.contains(&main_neighbours)
        };
        (MIN_SIDE_CHANNEL_LENGTH..=self.budget).contains(&path.len())
            && untangled_length(context, path) == path.len()
            && path.iter().enumerate().all(fits)
    }
}

/// The number of sites before a path first touches itself, as it can across a seam, or touches one of its copies.
pub(super) fn untangled_length(context: &PassContext<'_>, path: &[Site]) -> usize {
    // A site of the path maps to the index of the one site that may follow it. A site of a symmetric copy maps to
    // `None`.
    let mut successors = FxHashMap::default();
    for (index, &site) in path.iter().enumerate() {
        for copy in context.world.partners(site) {
            successors.insert(copy, None);
        }
        let mut near = context.mesh.around(site).into_iter().chain([site]);
        if near.any(|next| successors.get(&next).is_some_and(|successor| *successor != Some(index))) {
            return index;
        }
        successors.insert(site, Some(index + 1));
    }
    path.len()
}

/// Cuts a winding path of one leg where it first touches itself or a copy, which it can only do across a seam or under a
/// symmetry.
pub(super) fn untangle(context: &PassContext<'_>, path: &mut Vec<Site>) {
    if context.world.copies > 1 || context.mesh.grid.wrap() != Wrap::None {
        path.truncate(untangled_length(context, path));
    }
}
