//! The passes for the five patterns of real caves: branchwork, network, anastomotic, spongework and ramiform.
//!
//! Each cuts its shape into untouched rock and marks the walls as firm. `Caverns` later fills in around the shapes and
//! joins them, so a pattern that runs after `Caverns` finds no hollow left.

use rustc_hash::FxHashSet;

use super::joints::JointSet;
use crate::dice::Dice;
use crate::generate::cave_tool_shapes::winding_path;
use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::{Anastomotic, Branchwork, Network, Ramiform, Spongework};
use crate::generate::sampling::{share_of, top_sites};
use crate::grid::{CheapestFirst, DistanceField, Hex, Site};
use crate::id::Id;

/// Whether a pattern may cut the hex. A pattern keeps clear of the walls of earlier ones.
fn is_untouched(context: &PassContext<'_>, site: Site) -> bool {
    context.is_free_rock(site) && !context.draft.has(site, HexFlags::FIRM)
}

/// The layer's count of hollow hexes at which a pattern has dug its `share`. An eighth of the hollow is left for
/// passages.
fn hollow_goal(context: &PassContext<'_>, share: f64) -> usize {
    let draft = &*context.draft;
    let wanted = if draft.sketch.is_some() {
        0
    } else {
        share_of(context.masked_hollow(), context.vary("share", share))
    };
    draft.hollow_count
        + wanted.min(context.remaining_hollow().saturating_sub(context.hollow_to_share_out() / 8))
}

/// Joins what a pattern has cut to the rest of the layer, and says whether it cut anything. `had_room` is whether
/// any hollow was left for the pattern.
fn finish(context: &mut PassContext<'_>, had_room: bool) -> Outcome {
    let outcome =
        context.outcome(if had_room { Obstacle::PatternDoesNotFit } else { Obstacle::NoHollowForPattern });
    context.reconnect_and_fit();
    outcome
}

/// Cuts one `shape` after another, from origins that are `spacing` apart, until the pattern has had its share.
fn cut_shapes(
    context: &mut PassContext<'_>,
    share: f64,
    field: &Id,
    spacing: u32,
    shape: impl Fn(&PassContext<'_>, Site, Dice) -> Vec<Site>,
) -> Outcome {
    const MIN_SIZE: usize = 14;
    const MAX_FAILURES: u32 = 60;
    let goal = hollow_goal(context, share);
    let had_room = context.draft.hollow_count < goal;
    let picker = context.site_picker(field, |site| is_untouched(context, site));
    let mut dig_brush = context.dig_brush();
    let mut exclusion = Exclusion::new(context.mesh);
    let mut failures = 0;
    for number in 0.. {
        if context.draft.hollow_count >= goal || failures >= MAX_FAILURES {
            break;
        }
        let dice = context.dice.with(number);
        let Some(origin) = picker.pick(dice) else { break };
        // As the rock fills up, shapes may lie closer together than `spacing`.
        let has_room = is_untouched(context, origin)
            && (exclusion.try_reserve(context.world, origin, spacing) || failures > MAX_FAILURES / 2);
        let mut sites = if has_room { shape(context, origin, dice) } else { Vec::new() };
        if sites.len() < MIN_SIZE {
            failures += 1;
            continue;
        }
        // The last shape may overshoot the goal a little, so that it is not a stump.
        let copies = context.world.copies;
        sites.truncate((goal - context.draft.hollow_count) / copies + 2 * MIN_SIZE);
        sites.truncate(context.remaining_hollow() / copies + 1);
        context.dig(sites.iter().copied(), &mut dig_brush);
        context.protect_walls(&sites);
        failures = 0;
    }
    finish(context, had_room)
}

/// `origin` and those of `sites` that are untouched and are connected to it, nearest first.
fn connected_to(context: &PassContext<'_>, origin: Site, sites: impl IntoIterator<Item = Site>) -> Vec<Site> {
    let sites: FxHashSet<_> = sites.into_iter().filter(|site| is_untouched(context, *site)).collect();
    CheapestFirst::new(context.mesh, origin, |site| sites.contains(&site).into())
        .map(|(site, _)| site)
        .collect()
}

/// Whether digging the hex would join two hollows that are apart there.
fn closes_loop(context: &PassContext<'_>, site: Site) -> bool {
    context.mesh.ring(site, |next| context.draft.has(next, HexFlags::HOLLOW)).arcs() > 1
}

/// Digs passages from random inlets towards a few outlets, each until it meets an earlier passage.
pub(super) fn branchwork(context: &mut PassContext<'_>, pass: &Branchwork) -> Outcome {
    const MIN_LENGTH: usize = 6;
    const MAX_FAILURES: u32 = 200;
    /// A passage is dug wider if this many other passages feed it.
    const TRUNK_FLOW: u8 = 7;
    let (world, mesh) = (context.world, context.mesh);
    let goal = hollow_goal(context, pass.share);
    let scale = context.vary("scale", pass.scale).max(8.0);
    // A system fills about a quarter of its ground, so there are only as many systems as the share can fill.
    let wanted_hollow = goal - context.draft.hollow_count;
    let system_count = (4.0 * wanted_hollow as f64 / (scale * scale * world.copies as f64)).ceil() as usize;
    let picker = context.site_picker(&pass.field, |site| is_untouched(context, site));
    let mut exclusion = Exclusion::new(mesh);
    let outlets: Vec<_> = (0..8 * system_count as u64)
        .filter_map(|number| picker.pick(context.dice.named("outlet").with(number)))
        .filter(|site| exclusion.try_reserve(world, *site, (0.6 * scale) as u32))
        .take(system_count)
        .collect();

    let costs = context.winding_costs(7.0);
    let sources = outlets.iter().flat_map(|site| world.all_copies(*site)).map(|site| (site, 0));
    let basins = DistanceField::new(mesh, sources, (5.5 * scale) as u32, |site| {
        if is_untouched(context, site) && !context.touches(site, HexFlags::HOLLOW) { costs[site] } else { 0 }
    });

    let mut dig_brush = context.dig_brush();
    context.dig(outlets.iter().copied(), &mut dig_brush);
    let mut dug = outlets;
    let mut flows = vec![0_u8; costs.len()];
    let mut failures = 0;
    for number in 0.. {
        if context.draft.hollow_count >= goal || failures >= MAX_FAILURES {
            break;
        }
        let Some(&inlet) = basins.reached.get(context.dice.with(number).below(basins.reached.len())) else {
            break;
        };
        let inlet = inlet as Site;
        let path: Vec<_> = basins.path_to_source(inlet).collect();
        let junction =
            path.iter().position(|site| context.touches(*site, HexFlags::HOLLOW)).unwrap_or(path.len());
        if junction < MIN_LENGTH
            || mesh.within(inlet, 2).any(|near| context.draft.has(near, HexFlags::HOLLOW))
            || path.get(junction).is_some_and(|mouth| closes_loop(context, *mouth))
        {
            failures += 1;
            continue;
        }
        let (branch, downstream) = path.split_at((junction + 1).min(path.len()));
        context.dig(branch.iter().copied(), &mut dig_brush);
        dug.extend(branch);
        let fed: Vec<_> =
            downstream.iter().copied().filter(|site| context.draft.has(*site, HexFlags::HOLLOW)).collect();
        for site in fed {
            flows[site] = flows[site].saturating_add(1);
            let bank = mesh.around(site)[1];
            if flows[site] == TRUNK_FLOW && is_untouched(context, bank) && !closes_loop(context, bank) {
                context.dig([bank], &mut dig_brush);
                dug.push(bank);
            }
        }
        failures = 0;
    }
    context.protect_walls(&dug);
    finish(context, system_count > 0)
}

/// Digs mazes of straight fractures on two axes.
pub(super) fn network(context: &mut PassContext<'_>, pass: &Network) -> Outcome {
    let size = context.vary("size", pass.size.into());
    if pass.style == "joints" {
        // The joints of all layers run the same way.
        let angle = context.world.dice.named("joints").roll();
        let joints = JointSet { angle, radius: size, spacing: pass.spacing };
        return cut_shapes(context, pass.share, &pass.field, (1.4 * size) as u32, |context, origin, dice| {
            connected_to(context, origin, joints.maze(context.mesh, origin, dice))
        });
    }
    // All mazes of the pass have the same two axes, as the joints of one bed of rock do.
    let first_axis = context.dice.named("axis").below(3);
    let axes = [first_axis, first_axis + 1].map(|axis| Hex::NEIGHBORS_COORDS[axis]);
    cut_shapes(context, pass.share, &pass.field, (1.4 * size) as u32, |context, origin, dice| {
        let radius = (size * (0.75 + 0.5 * dice.roll())) as i32;
        let offsets = [0, 1].map(|axis| fracture_offsets(pass.spacing, radius, dice.with(axis)));
        let centre = context.mesh.hex(origin);
        let mut sites = Vec::new();
        for axis in [0, 1] {
            for &across in &offsets[1 - axis] {
                let at = |along: i32| axes[axis] * along + axes[1 - axis] * across;
                for span in offsets[axis].windows(2) {
                    let (start, end) = (span[0], span[1]);
                    let roll = dice.with(axis as u64).with(across as u64).with(start as u64).roll();
                    // Fractures thin out towards the edge of the maze, and some stop short of the next crossing.
                    let depth =
                        1.0 - f64::from(at(start).length().max(at(end).length())) / f64::from(radius + 2);
                    let last = if roll < (4.0 * depth).min(0.84) {
                        end
                    } else if roll < 0.93 && depth > 0.0 {
                        end - 2
                    } else {
                        continue;
                    };
                    sites.extend((start..=last).filter_map(|along| context.mesh.site(centre + at(along))));
                }
            }
        }
        connected_to(context, origin, sites)
    })
}

/// The positions along one axis at which fractures cross it, in ascending order. One is at 0.
fn fracture_offsets(spacing: u32, radius: i32, dice: Dice) -> Vec<i32> {
    let gap_after = |offset: i32| spacing as i32 + dice.with(offset as u64).below(5) as i32 / 2;
    let mut offsets = vec![0];
    for sign in [-1, 1] {
        let mut offset = sign * gap_after(0);
        while offset.abs() <= radius + 3 {
            offsets.push(offset);
            offset += sign * gap_after(offset);
        }
    }
    offsets.sort_unstable();
    offsets
}

/// Digs braids of passages that share their two ends.
pub(super) fn anastomotic(context: &mut PassContext<'_>, pass: &Anastomotic) -> Outcome {
    /// The number of hexes between the points at which the strands bend.
    const KNOT_SPACING: usize = 5;
    let length = context.vary("length", pass.length.into()) as u32;
    cut_shapes(context, pass.share, &pass.field, length / 2, |context, origin, dice| {
        let from = context.mesh.hex(origin);
        let spine =
            winding_path(context.mesh.grid, &[from, context.hex_at_distance(from, length, dice)], 0.4, dice);
        let knots: Vec<_> = spine.into_iter().step_by(KNOT_SPACING).collect();
        let layout = context.mesh.grid.layout();
        // Each strand swings from side to side out of step with the others, and so the strands cross.
        let bend = |strand: u32, knot: usize| {
            let along = layout.centre(knots[(knot + 1).min(knots.len() - 1)] - knots[knot.saturating_sub(1)]);
            let phase = (knot as f32 / 4.0 + strand as f32 / pass.strands as f32).fract();
            let swing = (4.0 * (phase - 0.5).abs() - 1.0)
                * (0.7 + 0.6 * dice.with(strand.into()).with(knot as u64).roll() as f32);
            let width = if knot == 0 || knot + 1 == knots.len() { 0.0 } else { 2.6 * pass.strands as f32 };
            layout.hex_at(layout.centre(knots[knot]) + along.perp().normalize_or_zero() * swing * width)
        };
        let strand_sites = |strand: u32| {
            let bends: Vec<_> = (0..knots.len()).map(|knot| bend(strand, knot)).collect();
            context.winding_path(&bends, 0.25, dice.with(strand.into()), |_| true)
        };
        connected_to(context, origin, (0..pass.strands).flat_map(strand_sites))
    })
}

/// Digs small pores all through the softest rock, and keeps the rock between them as pillars.
pub(super) fn spongework(context: &mut PassContext<'_>, pass: &Spongework) -> Outcome {
    const POROSITY: f64 = 0.58;
    const MIN_PORE_SIZE: usize = 4;
    let wanted = hollow_goal(context, pass.share) - context.draft.hollow_count;
    let own_noise = || context.noise("sponges", context.vary("scale", pass.scale), 2);
    let mut softness = context.field(&pass.field).unwrap_or_else(own_noise);
    context.favour(&mut softness);
    let rock = context.sites_where(|site| is_untouched(context, site));
    let sponge = top_sites(&rock, (wanted as f64 / POROSITY) as usize, |site| softness[site]);
    let grain = context.noise("pores", 1.7, 1);
    let mut is_pore = vec![false; grain.len()];
    for site in top_sites(&sponge, wanted, |site| grain[site]) {
        is_pore[site] = true;
    }
    let pores = context.mesh.components(|site| is_pore[site]);
    let large_pores = pores.iter().filter(|pore| pore.len() >= MIN_PORE_SIZE);
    context.dig(large_pores.flatten().copied(), &mut context.dig_brush());
    for site in sponge {
        context.mark(site, HexFlags::FIRM);
    }
    finish(context, wanted > 0)
}

/// Digs rooms with arms that fork.
pub(super) fn ramiform(context: &mut PassContext<'_>, pass: &Ramiform) -> Outcome {
    let size = context.vary("size", pass.size.into());
    cut_shapes(context, pass.share, &pass.field, (1.5 * size) as u32, |context, origin, dice| {
        let mesh = context.mesh;
        let centre = mesh.hex(origin);
        let reach = size * (0.7 + 0.6 * dice.roll());
        let can_cut = |site: Site| is_untouched(context, site);
        let hardness =
            |site: Site| if can_cut(site) { 2 + dice.with(site as u64).below(4).pow(2) as u8 } else { 0 };
        let room = CheapestFirst::new(mesh, origin, hardness).take((0.4 * reach * reach) as usize);
        let mut sites: Vec<_> = room.map(|(site, _)| site).collect();
        let arm_count = 4 + dice.named("arms").below(3);
        let ring: Vec<_> = centre.ring(reach as u32).collect();
        for number in 0..arm_count {
            let dice = dice.named("arm").with(number as u64);
            let tip = ring[(number * ring.len() + dice.below(ring.len() * 2 / 3)) / arm_count % ring.len()];
            let arm = context.winding_path(&[centre, tip], 0.8, dice, can_cut);
            // An arm is thick at its root, and forks past its middle.
            sites.extend(arm[..arm.len() / 2].iter().map(|site| mesh.around(*site)[number % 6]));
            if let Some(&fork_site) = arm.get(arm.len() * 2 / 3) {
                let fork = mesh.hex(fork_site);
                let outwards = fork - mesh.grid.nearest_copy(mesh.coord(fork_site), mesh.coord(origin));
                let sideways =
                    if dice.bits() & 1 == 0 { outwards.clockwise() } else { outwards.counter_clockwise() };
                let twig_end = fork + (outwards + sideways * 2) / 4;
                sites.extend(context.winding_path(&[fork, twig_end], 0.6, dice.with(1), can_cut));
            }
            sites.extend(arm);
        }
        connected_to(context, origin, sites)
    })
}
