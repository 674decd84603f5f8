//! Rivers and lava tubes, traced as paths so that each is one run.

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{PassContext, SitePicker};
use crate::generate::recipe::Pass;
use crate::generate::recipe::pass_kinds::{LavaTubes, Rivers};
use crate::generate::sampling::share_of;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

const TRIES: u64 = 16;
/// The most of a layer's hollow that the channels of one pass may take.
const MAX_SHARE: f64 = 0.3;

struct Channels {
    brush: Brush,
    flags: HexFlags,
    picker: SitePicker,
    /// How many hexes this pass may still paint.
    room: usize,
}

fn can_run(context: &PassContext<'_>, site: Site, flags: HexFlags) -> bool {
    let unwanted = HexFlags::OUT_OF_BOUNDS | HexFlags::FAR_FROM_SKETCH | HexFlags::ANCHOR | HexFlags::FIRM;
    context.world.all_copies(site).all(|copy| {
        context.draft.is(copy, HexFlags::ROCK | HexFlags::BARE, unwanted)
            && !context.touches(copy, PassContext::incompatible_with(flags))
    })
}

/// Cuts a way short where it would touch itself, as it can across a seam, or one of its copies.
fn untangled(context: &PassContext<'_>, mut way: Vec<Site>) -> Vec<Site> {
    let mut places = FxHashMap::default();
    let tangle = way.iter().enumerate().position(|(place, site)| {
        context.world.partners(*site).for_each(|copy| _ = places.insert(copy, usize::MAX));
        let near = context.mesh.around(*site).into_iter().chain([*site]).filter_map(|next| places.get(&next));
        let touches = near.into_iter().any(|other| other.wrapping_add(1) != place || place == 0);
        places.insert(*site, place);
        touches
    });
    way.truncate(tangle.unwrap_or(way.len()));
    way
}

impl Channels {
    fn new(context: &PassContext<'_>, terrain: &Id) -> Self {
        let brush = Brush::new(Plane::Terrain, terrain);
        let flags = context.draft.flags_of(&brush);
        let room = share_of(context.draft.hollow_target, MAX_SHARE)
            .min(share_of(context.hexes_allowed(flags).min(context.draft.hollow_target), 0.75));
        let picker = context.site_picker(&Id::NONE, |site| context.is_free_rock(site));
        Self { brush, flags, picker, room: room / context.world.copies }
    }

    fn outcome(&self, context: &PassContext<'_>) -> Outcome {
        let shortest = Pass::SHORTEST_CHANNEL;
        if self.room >= shortest as usize {
            context.outcome(&format!(
                "it found no free run of {shortest} hexes, clear of water, lava and other shapes"
            ))
        } else if self.flags.contains(HexFlags::WATER) {
            context.outcome(&format!(
                "the layer's size and its `water_cap` leave no room for a run of {shortest} hexes"
            ))
        } else {
            context.outcome(&format!("the layer's hollow is too small for a run of {shortest} hexes"))
        }
    }

    /// Keeping a hex away from all others keeps each one run, and one hex wide.
    fn is_clear(&self, context: &PassContext<'_>, site: Site) -> bool {
        can_run(context, site, self.flags)
            && !context.touches(site, HexFlags::WATER | HexFlags::HOT | HexFlags::RIVER)
    }

    fn lay(&mut self, context: &mut PassContext<'_>, way: &[Site]) {
        self.room -= way.len();
        way.iter().for_each(|site| context.put(*site, &mut self.brush));
    }

    /// Of several attempts, the first that is nearly as long as was wanted, or else the longest.
    fn main_run(&mut self, context: &mut PassContext<'_>, length: u32, dice: Dice) -> Option<Vec<Site>> {
        let span = (context.vary("length", length.into()) * (0.7 + 0.6 * dice.roll())) as u32;
        let span = span.max(Pass::SHORTEST_CHANNEL);
        let mut best = Vec::new();
        for dice in (0..TRIES).map(|attempt| dice.with(attempt)) {
            let from = context.mesh.hex(self.picker.pick(dice)?);
            let mut way = untangled(
                context,
                context.winding_path(&[from, context.hex_at_distance(from, span, dice)], 0.9, dice, |site| {
                    self.is_clear(context, site)
                }),
            );
            way.truncate(self.room);
            best = std::cmp::max_by_key(best, way, Vec::len);
            if best.len() >= self.room.min(span as usize) {
                break;
            }
        }
        let best = Some(best).filter(|way| way.len() >= Pass::SHORTEST_CHANNEL as usize)?;
        self.lay(context, &best);
        Some(best)
    }

    /// Whether a side run may be laid: it touches `main` at `junctions` of its ends, by one hex, and nothing else.
    fn is_side_run(
        &self,
        context: &PassContext<'_>,
        way: &[Site],
        main: &[Site],
        junctions: &[usize],
    ) -> bool {
        let fits = |(place, site): (usize, &Site)| {
            let joined = context.mesh.ring(*site, |next| main.contains(&next)).count();
            can_run(context, *site, self.flags)
                && context.count_around(*site, HexFlags::WATER | HexFlags::HOT | HexFlags::RIVER) == joined
                && if junctions.contains(&place) { (1..=2).contains(&joined) } else { joined == 0 }
        };
        (4..=self.room).contains(&way.len())
            && untangled(context, way.to_vec()).len() == way.len()
            && way.iter().enumerate().all(fits)
    }
}

pub(super) fn lava_tubes(context: &mut PassContext<'_>, pass: &LavaTubes) -> Outcome {
    const BRAID: usize = 9;
    let mut tubes = Channels::new(context, &pass.terrain);
    for dice in (0..context.wanted_count(pass.density, context.settings.lava) as u64).map({
        let dice = context.dice;
        move |it| dice.with(it)
    }) {
        let Some(tube) = tubes.main_run(context, pass.length, dice) else { continue };
        for (number, stretch) in (0..).zip(tube[2..].chunks_exact(BRAID + 3)) {
            let dice = dice.named("braid").with(number);
            let [from, middle, to] = [0, BRAID / 2, BRAID].map(|place| {
                context
                    .mesh
                    .grid
                    .nearest_copy(context.mesh.coord(stretch[0]), context.mesh.coord(stretch[place]))
            });
            let braid = (0..TRIES / 2).take_while(|_| dice.roll() < pass.braids).find_map(|attempt| {
                let way = context.winding_path(
                    &[from, context.hex_at_distance(middle, 4, dice.with(attempt)), to],
                    0.3,
                    dice,
                    |_| true,
                );
                let is_apart = |site: &Site| !context.touches(*site, HexFlags::HOT | HexFlags::RIVER);
                let (first, last) = (way.iter().position(is_apart)?, way.iter().rposition(is_apart)?);
                let way = way.get(first.checked_sub(1)?..=last + 1)?.to_vec();
                tubes.is_side_run(context, &way, &tube, &[0, way.len() - 1]).then_some(way)
            });
            braid.into_iter().for_each(|braid| tubes.lay(context, &braid));
        }
    }
    let outcome = tubes.outcome(context);
    context.reconnect_and_fit();
    outcome
}

pub(super) fn rivers(context: &mut PassContext<'_>, pass: &Rivers) -> Outcome {
    let (mut rivers, mut springs, mut sumps) =
        (Channels::new(context, &pass.terrain), Vec::new(), Vec::new());
    for dice in (0..context.wanted_count(pass.density, context.settings.water) as u64).map({
        let dice = context.dice;
        move |it| dice.with(it)
    }) {
        let Some(river) = rivers.main_run(context, pass.length, dice) else { continue };
        springs.push(river[0]);
        sumps.extend(river.last().copied());
        for dice in (0..pass.tributaries).map(|number| dice.named("tributary").with(number.into())) {
            let tributary = (0..TRIES / 4).map(|attempt| dice.with(attempt)).find_map(|dice| {
                let mouth = context.mesh.hex(river[4 + dice.named("mouth").below(river.len() - 8)]);
                let from = context.hex_at_distance(
                    mouth,
                    6 + dice.named("length").below(river.len() / 3) as u32,
                    dice,
                );
                let mut way = context.winding_path(&[from, mouth], 0.9, dice, |_| true);
                way.truncate(
                    way.iter().position(|site| context.touches(*site, HexFlags::WATER | HexFlags::RIVER))?
                        + 1,
                );
                rivers.is_side_run(context, &way, &river, &[way.len() - 1]).then_some(way)
            });
            if let Some(tributary) = tributary {
                rivers.lay(context, &tributary);
                springs.push(tributary[0]);
            }
        }
    }
    for (ends, extra) in [(springs, &pass.source), (sumps, &pass.sink)] {
        context.paint(ends, Plane::Extras, extra);
    }
    let outcome = rivers.outcome(context);
    context.reconnect_and_fit();
    outcome
}
