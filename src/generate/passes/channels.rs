//! Rivers and lava tubes, traced as paths so that each is one run.

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, Traits};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Lottery, Work};
use crate::generate::recipe::Pass;
use crate::generate::recipe::pass_kinds::{LavaTubes, Rivers, Straits};
use crate::generate::sampling::part;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

const TRIES: u64 = 16;
/// The most of a layer's hollow that the channels of one pass may take.
const MAX_SHARE: f64 = 0.3;

struct Channels {
    brush: Brush,
    traits: Traits,
    lottery: Lottery,
    /// How many hexes this pass may still paint.
    room: usize,
}

fn can_run(work: &Work<'_>, site: Site, traits: Traits) -> bool {
    let unwanted = Traits::OUT_OF_BOUNDS | Traits::FAR | Traits::ANCHOR | Traits::FIRM;
    work.world.orbit(site).all(|copy| {
        work.here.is(copy, Traits::ROCK | Traits::BARE, unwanted)
            && !work.touches(copy, Work::foes_of(traits))
    })
}

/// Cuts a way short where it would touch itself, as it can across a seam, or one of its copies.
fn untangled(work: &Work<'_>, mut way: Vec<Site>) -> Vec<Site> {
    let mut places = FxHashMap::default();
    let tangle = way.iter().enumerate().position(|(place, site)| {
        work.world.partners(*site).for_each(|copy| _ = places.insert(copy, usize::MAX));
        let near = work.mesh.around(*site).into_iter().chain([*site]).filter_map(|next| places.get(&next));
        let touches = near.into_iter().any(|other| other.wrapping_add(1) != place || place == 0);
        places.insert(*site, place);
        touches
    });
    way.truncate(tangle.unwrap_or(way.len()));
    way
}

impl Channels {
    fn new(work: &Work<'_>, terrain: &Id) -> Self {
        let brush = Brush::new(Plane::Terrain, terrain);
        let traits = work.here.traits_of(&brush);
        let room =
            part(work.here.target, MAX_SHARE).min(part(work.allowance(traits).min(work.here.target), 0.75));
        let lottery = work.lottery(&Id::NONE, |site| work.is_free_rock(site));
        Self { brush, traits, lottery, room: room / work.world.copies }
    }

    fn outcome(&self, work: &Work<'_>) -> Outcome {
        let shortest = Pass::SHORTEST_CHANNEL;
        if self.room >= shortest as usize {
            work.outcome(&format!(
                "it found no free run of {shortest} hexes, clear of water, lava and other shapes"
            ))
        } else if self.traits.contains(Traits::WATER) {
            work.outcome(&format!(
                "the layer's size and its `water_cap` leave no room for a run of {shortest} hexes"
            ))
        } else {
            work.outcome(&format!("the layer's hollow is too small for a run of {shortest} hexes"))
        }
    }

    /// Keeping a hex away from all others keeps each one run, and one hex wide.
    fn is_clear(&self, work: &Work<'_>, site: Site) -> bool {
        can_run(work, site, self.traits) && !work.touches(site, Traits::WATER | Traits::HOT | Traits::RIVER)
    }

    fn lay(&mut self, work: &mut Work<'_>, way: &[Site]) {
        self.room -= way.len();
        way.iter().for_each(|site| work.put(*site, &mut self.brush));
    }

    /// Of several attempts, the first that is nearly as long as was wanted, or else the longest.
    fn main_run(&mut self, work: &mut Work<'_>, length: u32, dice: Dice) -> Option<Vec<Site>> {
        let span = (work.stray("length", length.into()) * (0.7 + 0.6 * dice.roll())) as u32;
        let span = span.max(Pass::SHORTEST_CHANNEL);
        let mut best = Vec::new();
        for dice in (0..TRIES).map(|attempt| dice.with(attempt)) {
            let from = work.mesh.hex(self.lottery.draw(dice)?);
            let mut way = untangled(
                work,
                work.wander(&[from, work.away(from, span, dice)], 0.9, dice, |site| {
                    self.is_clear(work, site)
                }),
            );
            way.truncate(self.room);
            best = std::cmp::max_by_key(best, way, Vec::len);
            if best.len() >= self.room.min(span as usize) {
                break;
            }
        }
        let best = Some(best).filter(|way| way.len() >= Pass::SHORTEST_CHANNEL as usize)?;
        self.lay(work, &best);
        Some(best)
    }

    /// Whether a side run may be laid: it touches `main` at `junctions` of its ends, by one hex, and nothing else.
    fn is_side_run(&self, work: &Work<'_>, way: &[Site], main: &[Site], junctions: &[usize]) -> bool {
        let fits = |(place, site): (usize, &Site)| {
            let joined = work.mesh.ring(*site, |next| main.contains(&next)).count();
            can_run(work, *site, self.traits)
                && work.count_around(*site, Traits::WATER | Traits::HOT | Traits::RIVER) == joined
                && if junctions.contains(&place) { (1..=2).contains(&joined) } else { joined == 0 }
        };
        (4..=self.room).contains(&way.len())
            && untangled(work, way.to_vec()).len() == way.len()
            && way.iter().enumerate().all(fits)
    }
}

pub(super) fn lava_tubes(work: &mut Work<'_>, pass: &LavaTubes) -> Outcome {
    const BRAID: usize = 9;
    let mut tubes = Channels::new(work, &pass.terrain);
    for dice in (0..work.count(pass.density, work.settings.lava) as u64).map({
        let dice = work.dice;
        move |it| dice.with(it)
    }) {
        let Some(tube) = tubes.main_run(work, pass.length, dice) else { continue };
        for (number, stretch) in (0..).zip(tube[2..].chunks_exact(BRAID + 3)) {
            let dice = dice.named("braid").with(number);
            let [from, middle, to] = [0, BRAID / 2, BRAID].map(|place| {
                work.mesh.grid.nearest_copy(work.mesh.coord(stretch[0]), work.mesh.coord(stretch[place]))
            });
            let braid = (0..TRIES / 2).take_while(|_| dice.roll() < pass.braids).find_map(|attempt| {
                let way =
                    work.wander(&[from, work.away(middle, 4, dice.with(attempt)), to], 0.3, dice, |_| true);
                let is_apart = |site: &Site| !work.touches(*site, Traits::HOT | Traits::RIVER);
                let (first, last) = (way.iter().position(is_apart)?, way.iter().rposition(is_apart)?);
                let way = way.get(first.checked_sub(1)?..=last + 1)?.to_vec();
                tubes.is_side_run(work, &way, &tube, &[0, way.len() - 1]).then_some(way)
            });
            braid.into_iter().for_each(|braid| tubes.lay(work, &braid));
        }
    }
    let outcome = tubes.outcome(work);
    work.settle();
    outcome
}

pub(super) fn rivers(work: &mut Work<'_>, pass: &Rivers) -> Outcome {
    let (mut rivers, mut springs, mut sumps) = (Channels::new(work, &pass.terrain), Vec::new(), Vec::new());
    for dice in (0..work.count(pass.density, work.settings.water) as u64).map({
        let dice = work.dice;
        move |it| dice.with(it)
    }) {
        let Some(river) = rivers.main_run(work, pass.length, dice) else { continue };
        springs.push(river[0]);
        sumps.extend(river.last().copied());
        for dice in (0..pass.tributaries).map(|number| dice.named("tributary").with(number.into())) {
            let tributary = (0..TRIES / 4).map(|attempt| dice.with(attempt)).find_map(|dice| {
                let mouth = work.mesh.hex(river[4 + dice.named("mouth").below(river.len() - 8)]);
                let from = work.away(mouth, 6 + dice.named("length").below(river.len() / 3) as u32, dice);
                let mut way = work.wander(&[from, mouth], 0.9, dice, |_| true);
                way.truncate(
                    way.iter().position(|site| work.touches(*site, Traits::WATER | Traits::RIVER))? + 1,
                );
                rivers.is_side_run(work, &way, &river, &[way.len() - 1]).then_some(way)
            });
            if let Some(tributary) = tributary {
                rivers.lay(work, &tributary);
                springs.push(tributary[0]);
            }
        }
    }
    for (ends, extra) in [(springs, &pass.source), (sumps, &pass.sink)] {
        work.paint(ends, Plane::Extras, extra);
    }
    let outcome = rivers.outcome(work);
    work.settle();
    outcome
}

pub(super) fn straits(work: &mut Work<'_>, pass: &Straits) -> Outcome {
    const SMALLEST_LAKE: usize = 6;
    let (bends, mut brush) = (work.bends(7.0), Brush::new(Plane::Terrain, &pass.terrain));
    let (traits, waters) =
        (work.here.traits_of(&brush), work.mesh.components(|site| work.here.has(site, Traits::WATER)));
    let lakes = work
        .mesh
        .components(|site| waters.of(site).is_some_and(|body| waters.get(body).len() >= SMALLEST_LAKE));
    let cost = |site| match () {
        () if !work.here.is(site, Traits::ROCK | Traits::BARE, Traits::OUT_OF_BOUNDS | Traits::ANCHOR) => 0,
        () if work.touches(site, Work::foes_of(traits)) => 0,
        // It would rather cut through rock than drown a passage.
        () => {
            bends[site]
                + if work.here.has(site, Traits::HOLLOW) || work.touches(site, Traits::RIM) { 24 } else { 0 }
        }
    };
    let ways = work.ways_between(&lakes, cost);
    let loops = part(ways.loops.len(), 0.6 * work.settings.passages);
    for way in ways.needed.iter().chain(&ways.loops[..loops]) {
        if way.len() * work.world.copies <= work.allowance(traits) {
            way.iter().for_each(|site| work.put(*site, &mut brush));
        }
    }
    let outcome = if lakes.count() < 2 {
        work.outcome(&format!(
            "the layer has fewer than two lakes of {SMALLEST_LAKE} hexes to join; put it after Lakes"
        ))
    } else {
        work.outcome("no way between the lakes is free, or the layer's `water_cap` is used up")
    };
    work.settle();
    outcome
}
