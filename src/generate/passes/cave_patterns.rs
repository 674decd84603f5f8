//! The five patterns of real caves. Each cuts its shape into the rock, for `Caverns` to fill in around and join.

use crate::dice::Dice;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::pathfinding::{CheapestFirst, DistanceField};
use crate::generate::recipe::pass_kinds::{Anastomotic, Branchwork, Network, Ramiform, Spongework};
use crate::generate::sampling::{share_of, top_sites};
use crate::grid::{Hex, Site};
use crate::id::Id;

/// Whether a pattern may cut here: it keeps clear of those before it.
fn is_virgin(context: &PassContext<'_>, site: Site) -> bool {
    context.is_free_rock(site) && !context.draft.has(site, HexFlags::FIRM)
}

/// How many hexes are hollow when a pattern has had its `share`. Some room is left for the passages between.
fn goal(context: &PassContext<'_>, share: f64) -> usize {
    let wanted = if context.draft.sketch.is_some() {
        0
    } else {
        share_of(context.draft.hollow_target, context.vary("share", share))
    };
    context.draft.hollow_count
        + wanted.min(context.remaining_hollow().saturating_sub(context.draft.hollow_target / 8))
}

/// Joins what a pattern has cut to the rest of the layer, and says whether it cut anything. `had_room` is whether
/// any hollow was left for it.
fn finish(context: &mut PassContext<'_>, had_room: bool) -> Outcome {
    let outcome = context.outcome(if had_room {
        "its shapes do not fit into the untouched rock"
    } else {
        "its `share` is too small, or earlier passes have used up the layer's hollow; put it before Caverns"
    });
    context.reconnect_and_fit();
    outcome
}

/// Cuts one `shape` after another, from hexes at least `spacing` apart, until the pattern has had its share.
fn cut_shapes(
    context: &mut PassContext<'_>,
    share: f64,
    field: &Id,
    spacing: u32,
    shape: impl Fn(&PassContext<'_>, Site, Dice) -> Vec<Site>,
) -> Outcome {
    const SMALLEST: usize = 14;
    const MAX_FAILURES: u32 = 60;
    let (goal, picker) = (goal(context, share), context.site_picker(field, |site| is_virgin(context, site)));
    let (mut dig_brush, mut exclusion, mut failures) = (context.dig_brush(), Exclusion::new(context.mesh), 0);
    let had_room = context.draft.hollow_count < goal;
    for number in 0.. {
        let dice = context.dice.with(number);
        let Some(origin) =
            picker.pick(dice).filter(|_| context.draft.hollow_count < goal && failures < MAX_FAILURES)
        else {
            break;
        };
        // As the rock fills up, shapes must do with less room.
        let has_room = is_virgin(context, origin)
            && (exclusion.try_reserve(context.world, origin, spacing) || failures > MAX_FAILURES / 2);
        let mut sites = if has_room { shape(context, origin, dice) } else { Vec::new() };
        if sites.len() < SMALLEST {
            failures += 1;
            continue;
        }
        // The last may overshoot a little, so that it is not a stump.
        sites.truncate(
            ((goal - context.draft.hollow_count) / context.world.copies + 2 * SMALLEST)
                .min(context.remaining_hollow() / context.world.copies + 1),
        );
        context.dig(sites.iter().copied(), &mut dig_brush);
        context.protect_walls(&sites);
        failures = 0;
    }
    finish(context, had_room)
}

/// Those of `sites` that hang together with `origin`, nearest first.
fn attached(context: &PassContext<'_>, origin: Site, sites: impl IntoIterator<Item = Site>) -> Vec<Site> {
    let sites: rustc_hash::FxHashSet<_> =
        sites.into_iter().filter(|site| is_virgin(context, *site)).collect();
    CheapestFirst::new(context.mesh, origin, |site| sites.contains(&site).into())
        .map(|(site, _)| site)
        .collect()
}

fn closes_loop(context: &PassContext<'_>, site: Site) -> bool {
    context.mesh.ring(site, |next| context.draft.has(next, HexFlags::HOLLOW)).arcs() > 1
}

pub(super) fn branchwork(context: &mut PassContext<'_>, pass: &Branchwork) -> Outcome {
    const SHORTEST: usize = 6;
    const MAX_FAILURES: u32 = 200;
    /// A passage that so many others feed is worn wider.
    const TRUNK: u8 = 7;
    let (goal, scale, bends) =
        (goal(context, pass.share), context.vary("scale", pass.scale).max(8.0), context.winding_costs(7.0));
    let (picker, mut exclusion) =
        (context.site_picker(&pass.field, |site| is_virgin(context, site)), Exclusion::new(context.mesh));
    // A system fills about a quarter of its ground, so there are only as many as the share can fill.
    let systems = (4.0 * (goal - context.draft.hollow_count) as f64
        / (scale * scale * context.world.copies as f64))
        .ceil() as usize;
    let draws =
        (0..8 * systems as u64).filter_map(|number| picker.pick(context.dice.named("outlet").with(number)));
    let outlets: Vec<_> = draws
        .filter(|site| exclusion.try_reserve(context.world, *site, (0.6 * scale) as u32))
        .take(systems)
        .collect();
    let sources = outlets.iter().flat_map(|site| context.world.all_copies(*site)).map(|site| (site, 0));
    let cost = |site| {
        if is_virgin(context, site) && !context.touches(site, HexFlags::HOLLOW) { bends[site] } else { 0 }
    };
    let basins = DistanceField::new(context.mesh, sources, (5.5 * scale) as u32, cost);
    let (mut dig_brush, mut flows, mut failures, mut dug) =
        (context.dig_brush(), vec![0_u8; bends.len()], 0, outlets.clone());
    context.dig(outlets.iter().copied().filter(|_| systems > 0), &mut dig_brush);
    for number in 0.. {
        let inlet = basins.reached.get(context.dice.with(number).below(basins.reached.len()));
        let Some(inlet) = inlet
            .filter(|_| context.draft.hollow_count < goal && failures < MAX_FAILURES)
            .map(|it| *it as Site)
        else {
            break;
        };
        let way: Vec<_> = basins.path_to_source(inlet).collect();
        let joins = way.iter().position(|site| context.touches(*site, HexFlags::HOLLOW)).unwrap_or(way.len());
        let is_lonely =
            || context.mesh.within(inlet, 2).all(|near| !context.draft.has(near, HexFlags::HOLLOW));
        if joins < SHORTEST
            || !is_lonely()
            || way.get(joins).is_some_and(|mouth| closes_loop(context, *mouth))
        {
            failures += 1;
            continue;
        }
        let (fresh, old) = way.split_at((joins + 1).min(way.len()));
        context.dig(fresh.iter().copied(), &mut dig_brush);
        dug.extend(fresh);
        for site in
            Vec::from_iter(old.iter().copied().filter(|site| context.draft.has(*site, HexFlags::HOLLOW)))
        {
            flows[site] = flows[site].saturating_add(1);
            let bank = context.mesh.around(site)[1];
            if flows[site] == TRUNK && is_virgin(context, bank) && !closes_loop(context, bank) {
                context.dig([bank], &mut dig_brush);
                dug.push(bank);
            }
        }

        failures = 0;
    }
    context.protect_walls(&dug);
    finish(context, systems > 0)
}

pub(super) fn network(context: &mut PassContext<'_>, pass: &Network) -> Outcome {
    let size = context.vary("size", pass.size.into());
    // One set of joints runs through the whole layer.
    let first_axis = context.dice.named("axis").below(3);
    let axes = [first_axis, first_axis + 1].map(|axis| Hex::NEIGHBORS_COORDS[axis]);
    cut_shapes(context, pass.share, &pass.field, (1.4 * size) as u32, |context, origin, dice| {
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
        let (centre, mut sites) = (context.mesh.hex(origin), Vec::new());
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
            sites.extend(ends.filter_map(|along| context.mesh.site(centre + at(along))));
        }
        attached(context, origin, sites)
    })
}

pub(super) fn anastomotic(context: &mut PassContext<'_>, pass: &Anastomotic) -> Outcome {
    /// Between the points that the strands are bent at.
    const STRETCH: usize = 5;
    let length = context.vary("length", pass.length.into()) as u32;
    cut_shapes(context, pass.share, &pass.field, length / 2, |context, origin, dice| {
        let from = context.mesh.hex(origin);
        let spine = crate::generate::winding_path(
            context.mesh.grid,
            &[from, context.hex_at_distance(from, length, dice)],
            0.4,
            dice,
        );
        let knots: Vec<_> = spine.into_iter().step_by(STRETCH).collect();
        let layout = context.mesh.grid.layout();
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
            context.winding_path(&points, 0.25, dice.with(strand.into()), |_| true)
        };
        attached(context, origin, (0..pass.strands).flat_map(strand))
    })
}

pub(super) fn spongework(context: &mut PassContext<'_>, pass: &Spongework) -> Outcome {
    const POROSITY: f64 = 0.58;
    let wanted = goal(context, pass.share) - context.draft.hollow_count;
    let softness = context
        .world
        .field(&pass.field)
        .unwrap_or_else(|| context.noise("sponges", context.vary("scale", pass.scale), 2));
    let sponge = top_sites(
        &context.sites_where(|site| is_virgin(context, site)),
        (wanted as f64 / POROSITY) as usize,
        |site| softness[site],
    );
    let grain = context.noise("pores", 1.7, 1);
    let mut is_pore = vec![false; grain.len()];
    top_sites(&sponge, wanted, |site| grain[site]).into_iter().for_each(|site| is_pore[site] = true);
    let pores = context.mesh.components(|site| is_pore[site]);
    context.dig(pores.iter().filter(|pore| pore.len() >= 4).flatten().copied(), &mut context.dig_brush());
    sponge.into_iter().for_each(|site| context.mark(site, HexFlags::FIRM));
    finish(context, wanted > 0)
}

pub(super) fn ramiform(context: &mut PassContext<'_>, pass: &Ramiform) -> Outcome {
    let size = context.vary("size", pass.size.into());
    cut_shapes(context, pass.share, &pass.field, (1.5 * size) as u32, |context, origin, dice| {
        let (centre, reach) = (context.mesh.hex(origin), size * (0.7 + 0.6 * dice.roll()));
        let hardness = |site: Site| {
            u8::from(is_virgin(context, site)) * (2 + dice.with(site as u64).below(4).pow(2) as u8)
        };
        let mut sites: Vec<_> = CheapestFirst::new(context.mesh, origin, hardness)
            .map(|(site, _)| site)
            .take((0.4 * reach * reach) as usize)
            .collect();
        let arms = 4 + dice.named("arms").below(3);
        let ring: Vec<_> = centre.ring(reach as u32).collect();
        for arm in 0..arms {
            let dice = dice.named("arm").with(arm as u64);
            let tip = ring[(arm * ring.len() + dice.below(ring.len() * 2 / 3)) / arms % ring.len()];
            let limb = context.winding_path(&[centre, tip], 0.8, dice, |site| is_virgin(context, site));
            // It is thick at the root, and forks past the middle.
            sites.extend(limb[..limb.len() / 2].iter().map(|site| context.mesh.around(*site)[arm % 6]));
            if let Some(fork) = limb.get(limb.len() * 2 / 3).map(|site| context.mesh.hex(*site)) {
                let outwards = context
                    .mesh
                    .grid
                    .nearest_copy(context.mesh.coord(limb[limb.len() * 2 / 3]), context.mesh.coord(origin));
                let away = fork - outwards;
                let twig = fork
                    + (away
                        + if dice.bits() & 1 == 0 {
                            away.clockwise() * 2
                        } else {
                            away.counter_clockwise() * 2
                        })
                        / 4;
                sites.extend(
                    context.winding_path(&[fork, twig], 0.6, dice.with(1), |site| is_virgin(context, site)),
                );
            }
            sites.extend(limb);
        }
        attached(context, origin, sites)
    })
}
