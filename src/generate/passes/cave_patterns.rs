//! The five patterns of real caves. Each cuts its shape into the rock, for `Caverns` to fill in around and join.

use crate::dice::Dice;
use crate::generate::layer_draft::Traits;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Crowding, Work};
use crate::generate::pathfinding::{Catchments, Search};
use crate::generate::recipe::pass_kinds::{Anastomotic, Branchwork, Network, Ramiform, Spongework};
use crate::generate::sampling::{highest, part};
use crate::grid::{Hex, Site};
use crate::id::Id;

/// Whether a pattern may cut here: it keeps clear of those before it.
fn is_virgin(work: &Work<'_>, site: Site) -> bool {
    work.is_free_rock(site) && !work.here.has(site, Traits::FIRM)
}

/// How many hexes are hollow when a pattern has had its `share`. Some room is left for the passages between.
fn goal(work: &Work<'_>, share: f64) -> usize {
    let wanted =
        if work.here.sketch.is_some() { 0 } else { part(work.here.target, work.stray("share", share)) };
    work.here.hollow + wanted.min(work.room().saturating_sub(work.here.target / 8))
}

/// Joins what a pattern has cut to the rest of the layer, and says whether it cut anything. `had_room` is whether
/// any hollow was left for it.
fn finish(work: &mut Work<'_>, had_room: bool) -> Outcome {
    let outcome = work.outcome(if had_room {
        "its shapes do not fit into the untouched rock"
    } else {
        "its `share` is too small, or earlier passes have used up the layer's hollow; put it before Caverns"
    });
    work.settle();
    outcome
}

/// Cuts one `shape` after another, from hexes at least `spacing` apart, until the pattern has had its share.
fn cut_shapes(
    work: &mut Work<'_>,
    share: f64,
    field: &Id,
    spacing: u32,
    shape: impl Fn(&Work<'_>, Site, Dice) -> Vec<Site>,
) -> Outcome {
    const SMALLEST: usize = 14;
    const MAX_FAILURES: u32 = 60;
    let (goal, lottery) = (goal(work, share), work.lottery(field, |site| is_virgin(work, site)));
    let (mut spade, mut crowding, mut failures) = (work.spade(), Crowding::new(work.mesh), 0);
    let had_room = work.here.hollow < goal;
    for number in 0.. {
        let dice = work.dice.with(number);
        let Some(origin) = lottery.draw(dice).filter(|_| work.here.hollow < goal && failures < MAX_FAILURES)
        else {
            break;
        };
        // As the rock fills up, shapes must do with less room.
        let has_room = is_virgin(work, origin)
            && (crowding.admit(work.world, origin, spacing) || failures > MAX_FAILURES / 2);
        let mut sites = if has_room { shape(work, origin, dice) } else { Vec::new() };
        if sites.len() < SMALLEST {
            failures += 1;
            continue;
        }
        // The last may overshoot a little, so that it is not a stump.
        sites.truncate(
            ((goal - work.here.hollow) / work.world.copies + 2 * SMALLEST)
                .min(work.room() / work.world.copies + 1),
        );
        work.dig(sites.iter().copied(), &mut spade);
        work.wall_in(&sites);
        failures = 0;
    }
    finish(work, had_room)
}

/// Those of `sites` that hang together with `origin`, nearest first.
fn attached(work: &Work<'_>, origin: Site, sites: impl IntoIterator<Item = Site>) -> Vec<Site> {
    let sites: rustc_hash::FxHashSet<_> = sites.into_iter().filter(|site| is_virgin(work, *site)).collect();
    Search::new(work.mesh, origin, |site| sites.contains(&site).into()).map(|(site, _)| site).collect()
}

fn closes_loop(work: &Work<'_>, site: Site) -> bool {
    work.mesh.ring(site, |next| work.here.has(next, Traits::HOLLOW)).arcs() > 1
}

pub(super) fn branchwork(work: &mut Work<'_>, pass: &Branchwork) -> Outcome {
    const SHORTEST: usize = 6;
    const MAX_FAILURES: u32 = 200;
    /// A passage that so many others feed is worn wider.
    const TRUNK: u8 = 7;
    let (goal, scale, bends) =
        (goal(work, pass.share), work.stray("scale", pass.scale).max(8.0), work.bends(7.0));
    let (lottery, mut crowding) =
        (work.lottery(&pass.field, |site| is_virgin(work, site)), Crowding::new(work.mesh));
    // A system fills about a quarter of its ground, so there are only as many as the share can fill.
    let systems =
        (4.0 * (goal - work.here.hollow) as f64 / (scale * scale * work.world.copies as f64)).ceil() as usize;
    let draws =
        (0..8 * systems as u64).filter_map(|number| lottery.draw(work.dice.named("outlet").with(number)));
    let outlets: Vec<_> =
        draws.filter(|site| crowding.admit(work.world, *site, (0.6 * scale) as u32)).take(systems).collect();
    let sources = outlets.iter().flat_map(|site| work.world.orbit(*site)).map(|site| (site, 0));
    let cost = |site| {
        if is_virgin(work, site) && !work.touches(site, Traits::HOLLOW) { bends[site] } else { 0 }
    };
    let basins = Catchments::new(work.mesh, sources, (5.5 * scale) as u32, cost);
    let (mut spade, mut flows, mut failures, mut dug) =
        (work.spade(), vec![0_u8; bends.len()], 0, outlets.clone());
    work.dig(outlets.iter().copied().filter(|_| systems > 0), &mut spade);
    for number in 0.. {
        let inlet = basins.order.get(work.dice.with(number).below(basins.order.len()));
        let Some(inlet) =
            inlet.filter(|_| work.here.hollow < goal && failures < MAX_FAILURES).map(|it| *it as Site)
        else {
            break;
        };
        let way: Vec<_> = basins.way(inlet).collect();
        let joins = way.iter().position(|site| work.touches(*site, Traits::HOLLOW)).unwrap_or(way.len());
        let is_lonely = || work.mesh.within(inlet, 2).all(|near| !work.here.has(near, Traits::HOLLOW));
        if joins < SHORTEST || !is_lonely() || way.get(joins).is_some_and(|mouth| closes_loop(work, *mouth)) {
            failures += 1;
            continue;
        }
        let (fresh, old) = way.split_at((joins + 1).min(way.len()));
        work.dig(fresh.iter().copied(), &mut spade);
        dug.extend(fresh);
        for site in Vec::from_iter(old.iter().copied().filter(|site| work.here.has(*site, Traits::HOLLOW))) {
            flows[site] = flows[site].saturating_add(1);
            let bank = work.mesh.around(site)[1];
            if flows[site] == TRUNK && is_virgin(work, bank) && !closes_loop(work, bank) {
                work.dig([bank], &mut spade);
                dug.push(bank);
            }
        }

        failures = 0;
    }
    work.wall_in(&dug);
    finish(work, systems > 0)
}

pub(super) fn network(work: &mut Work<'_>, pass: &Network) -> Outcome {
    let size = work.stray("size", pass.size.into());
    // One set of joints runs through the whole layer.
    let first_axis = work.dice.named("axis").below(3);
    let axes = [first_axis, first_axis + 1].map(|axis| Hex::NEIGHBORS_COORDS[axis]);
    cut_shapes(work, pass.share, &pass.field, (1.4 * size) as u32, |work, origin, dice| {
        let radius = (size * (0.75 + 0.5 * dice.roll())) as i32;
        let lines = [0, 1].map(|axis| {
            let half = |sign: i32| {
                let gap = move |line: &i32| {
                    pass.spacing as i32 + dice.with(axis).with(*line as u64).below(5) as i32 / 2
                };
                std::iter::successors(Some(0), move |line| Some(line + sign * gap(line)))
                    .take_while(move |line| line.abs() <= radius + 3)
            };
            let mut lines: Vec<_> = half(-1).skip(1).chain(half(1)).collect();
            lines.sort_unstable();
            lines
        });
        let (centre, mut sites) = (work.mesh.hex(origin), Vec::new());
        for (axis, across, span) in [0, 1].into_iter().flat_map(|axis| {
            let spans = lines[axis].windows(2);
            lines[1 - axis]
                .iter()
                .flat_map(move |across| spans.clone().map(move |span| (axis, *across, span)))
        }) {
            let at = |along: i32| axes[axis] * along + axes[1 - axis] * across;
            let dice = dice.with(axis as u64).with(across as u64).with(span[0] as u64);
            // Fractures thin out towards the edge, and some peter out.
            let depth =
                1.0 - f64::from(at(span[0]).length().max(at(span[1]).length())) / f64::from(radius + 2);
            let ends = match dice.roll() {
                roll if roll < (4.0 * depth).min(0.84) => span[0]..=span[1],
                roll if roll < 0.93 && depth > 0.0 => span[0]..=span[1] - 2,
                _ => continue,
            };
            sites.extend(ends.filter_map(|along| work.mesh.site(centre + at(along))));
        }
        attached(work, origin, sites)
    })
}

pub(super) fn anastomotic(work: &mut Work<'_>, pass: &Anastomotic) -> Outcome {
    /// Between the points that the strands are bent at.
    const STRETCH: usize = 5;
    let length = work.stray("length", pass.length.into()) as u32;
    cut_shapes(work, pass.share, &pass.field, length / 2, |work, origin, dice| {
        let from = work.mesh.hex(origin);
        let spine =
            crate::generate::winding_path(work.mesh.grid, &[from, work.away(from, length, dice)], 0.4, dice);
        let knots: Vec<_> = spine.into_iter().step_by(STRETCH).collect();
        let layout = work.mesh.grid.layout();
        let strand = |strand: u32| {
            // Each swings from side to side out of step with the others, and so they cross.
            let points: Vec<_> = (0..knots.len())
                .map(|knot| {
                    let along =
                        layout.centre(knots[(knot + 1).min(knots.len() - 1)] - knots[knot.saturating_sub(1)]);
                    let phase = (knot as f32 / 4.0 + strand as f32 / pass.strands as f32).fract();
                    let swing = (4.0 * (phase - 0.5).abs() - 1.0)
                        * (0.7 + 0.6 * dice.with(strand.into()).with(knot as u64).roll() as f32);
                    let width =
                        if knot == 0 || knot + 1 == knots.len() { 0.0 } else { 2.6 * pass.strands as f32 };
                    layout
                        .hex_at(layout.centre(knots[knot]) + along.perp().normalize_or_zero() * swing * width)
                })
                .collect();
            work.wander(&points, 0.25, dice.with(strand.into()), |_| true)
        };
        attached(work, origin, (0..pass.strands).flat_map(strand))
    })
}

pub(super) fn spongework(work: &mut Work<'_>, pass: &Spongework) -> Outcome {
    const POROSITY: f64 = 0.58;
    let wanted = goal(work, pass.share) - work.here.hollow;
    let softness = work
        .world
        .field(&pass.field)
        .unwrap_or_else(|| work.noise("sponges", work.stray("scale", pass.scale), 2));
    let sponge = highest(
        &work.sites_where(|site| is_virgin(work, site)),
        (wanted as f64 / POROSITY) as usize,
        |site| softness[site],
    );
    let grain = work.noise("pores", 1.7, 1);
    let mut is_pore = vec![false; grain.len()];
    highest(&sponge, wanted, |site| grain[site]).into_iter().for_each(|site| is_pore[site] = true);
    let pores = work.mesh.components(|site| is_pore[site]);
    work.dig(pores.iter().filter(|pore| pore.len() >= 4).flatten().copied(), &mut work.spade());
    sponge.into_iter().for_each(|site| work.mark(site, Traits::FIRM));
    finish(work, wanted > 0)
}

pub(super) fn ramiform(work: &mut Work<'_>, pass: &Ramiform) -> Outcome {
    let size = work.stray("size", pass.size.into());
    cut_shapes(work, pass.share, &pass.field, (1.5 * size) as u32, |work, origin, dice| {
        let (centre, reach) = (work.mesh.hex(origin), size * (0.7 + 0.6 * dice.roll()));
        let hardness =
            |site: Site| u8::from(is_virgin(work, site)) * (2 + dice.with(site as u64).below(4).pow(2) as u8);
        let mut sites: Vec<_> = Search::new(work.mesh, origin, hardness)
            .map(|(site, _)| site)
            .take((0.4 * reach * reach) as usize)
            .collect();
        let arms = 4 + dice.named("arms").below(3);
        let ring: Vec<_> = centre.ring(reach as u32).collect();
        for arm in 0..arms {
            let dice = dice.named("arm").with(arm as u64);
            let tip = ring[(arm * ring.len() + dice.below(ring.len() * 2 / 3)) / arms % ring.len()];
            let limb = work.wander(&[centre, tip], 0.8, dice, |site| is_virgin(work, site));
            // It is thick at the root, and forks past the middle.
            sites.extend(limb[..limb.len() / 2].iter().map(|site| work.mesh.around(*site)[arm % 6]));
            if let Some(fork) = limb.get(limb.len() * 2 / 3).map(|site| work.mesh.hex(*site)) {
                let outwards = work
                    .mesh
                    .grid
                    .nearest_copy(work.mesh.coord(limb[limb.len() * 2 / 3]), work.mesh.coord(origin));
                let away = fork - outwards;
                let twig = fork
                    + (away
                        + if dice.bits() & 1 == 0 {
                            away.clockwise() * 2
                        } else {
                            away.counter_clockwise() * 2
                        })
                        / 4;
                sites.extend(work.wander(&[fork, twig], 0.6, dice.with(1), |site| is_virgin(work, site)));
            }
            sites.extend(limb);
        }
        attached(work, origin, sites)
    })
}
