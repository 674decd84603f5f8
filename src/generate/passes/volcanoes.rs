//! The `Craters` and `Vents` passes, which take one throat from a crater down through every floor.
//!
//! The highest layer that has one of these passes chooses the columns, and each layer below follows the marks of the
//! one above it. A throat on a lower layer that stays is followed upwards in the same way.

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::generate::causes::FeatureKind;
use crate::generate::channels::{ChannelBuilder, untangle};
use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::{LocalNoise, blob, hex_towards, is_far_from_edge};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::Pass;
use crate::generate::recipe::pass_kinds::{Craters, Vents};
use crate::generate::sampling::share_of;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;
use crate::rules::{Extra, Opening};

const ATTEMPTS_PER_THROAT: usize = 60;
const ATTEMPTS_PER_TUBE: u64 = 10;
/// The angle from one tube to the next, in turns. The golden angle spreads the tubes well however many there are.
const GOLDEN_ANGLE: f64 = 0.382;
const EDGE_MARGIN: i32 = 12;
const THROAT_SPACING: u32 = 14;
/// A throat needs this much free rock around it on every layer below.
const THROAT_CLEARANCE: u32 = 3;
/// Lava keeps this many hexes away from where water falls.
const WATER_CLEARANCE: u32 = 2;
/// A layer with fewer hollow hexes has no room for a pool besides its caves.
const MIN_HOLLOW: usize = 60;
/// The greatest share of a layer's hollow that the pools may take, with as much again for the floor around them.
const MAX_POOL_SHARE: f64 = 0.1;

/// The throats that lower layers have already. A column is listed once for each layer that has its `mark`.
fn throats_below(context: &PassContext<'_>, mark: &Id) -> Vec<Site> {
    let lower = context.stack.lower.iter();
    lower.flat_map(|layer| layer.sites_with_extra(mark)).collect()
}

/// Up to `wanted` columns for new throats, apart from one another and from `existing`.
fn choose_throats(
    context: &PassContext<'_>,
    wanted: usize,
    existing: &[Site],
    suits: impl Fn(Site) -> bool,
) -> Vec<Site> {
    if wanted == 0 {
        return Vec::new();
    }
    let (world, mesh) = (context.world, context.mesh);
    let mut exclusion = Exclusion::new(mesh);
    for &site in existing {
        exclusion.reserve(world, site, THROAT_SPACING);
    }
    let has_room = |site: &Site| {
        let around = |radius| mesh.within(*site, radius).flat_map(|near| world.all_copies(near));
        // A throat on an axis of the symmetry would be its own copy.
        world.distinct_copies(*site).count() == world.copies
            && around(1).all(&suits)
            && around(THROAT_CLEARANCE)
                .all(|near| context.stack.lower.iter().all(|layer| layer.is_unclaimed(near)))
    };
    let picker = context.site_picker(&Id::NONE, &suits);
    let attempts = (ATTEMPTS_PER_THROAT * wanted) as u64;
    // The first half of the attempts leave room for the tubes on every side.
    let candidate = |attempt| {
        let site = picker.pick(context.dice.with(attempt))?;
        (2 * attempt >= attempts || is_far_from_edge(mesh, site, EDGE_MARGIN)).then_some(site)
    };
    (0..attempts)
        .filter_map(candidate)
        .filter(has_room)
        .filter(|site| exclusion.try_reserve(world, *site, THROAT_SPACING))
        .take(wanted)
        .collect()
}

/// `sites` without repeats, and without those that are copies of others.
fn one_copy_of(context: &PassContext<'_>, mut sites: Vec<Site>) -> Vec<Site> {
    sites.retain(|site| context.world.is_canonical(*site));
    sites.sort_unstable();
    sites.dedup();
    sites
}

pub(super) fn craters(context: &mut PassContext<'_>, pass: &Craters) -> Outcome {
    let existing = one_copy_of(context, throats_below(context, &pass.over));
    let wanted =
        if existing.is_empty() { context.wanted_count(pass.density, context.settings.lava) } else { 0 };
    // The terrains of a sketch stay, so on a sketched surface a crater gets no cone, and needs high ground.
    let is_sketch = context.draft.land_sketch.is_some();
    let ground = if is_sketch { HexFlags::HIGH } else { HexFlags::PASSABLE };
    let is_free_land = |site| context.draft.is(site, ground, HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR);
    let mut throats = choose_throats(context, wanted, &existing, is_free_land);
    throats.extend(existing.iter().filter(|site| !context.draft.has(**site, HexFlags::FIXED)));
    if !existing.is_empty() && throats.is_empty() {
        return Outcome::NoneWanted;
    }
    for &throat in &throats {
        let keeps_ground = is_sketch && context.draft.has(throat, HexFlags::PASSABLE);
        let cone = if keeps_ground { vec![throat] } else { raise_cone(context, pass, throat) };
        context.paint(&[throat], Plane::Extras, &pass.extra);
        context.mark(throat, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        context.draft.causes.add_feature(FeatureKind::Volcano, cone);
    }
    context.tally(
        [throats.len(), wanted.max(throats.len())],
        ["crater", "craters"],
        Obstacle::NoRoomForThroat,
    )
}

/// Paints the peaks and the foothills around a throat. Returns their sites, with the throat first.
fn raise_cone(context: &mut PassContext<'_>, pass: &Craters, throat: Site) -> Vec<Site> {
    let mesh = context.mesh;
    let [mut peaks, mut foothills] = [&pass.peaks, &pass.foothills].map(|id| Brush::new(Plane::Terrain, id));
    let dice = context.dice.with(throat as u64);
    let radius = f64::from(pass.radius) * (0.8 + 0.4 * dice.roll());
    let spurs = LocalNoise::new(mesh, dice, 3.0);
    let mut cone = vec![throat];
    for site in mesh.within(throat, pass.radius + 3) {
        let steps = mesh.distance(throat, site);
        let distance = f64::from(steps) * (1.0 + 0.7 * spurs.at(site));
        let is_peak = steps <= pass.radius.min(1) || distance <= 0.65 * radius;
        if context.draft.has(site, HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR)
            || !is_peak && distance > radius + 0.8
        {
            continue;
        }
        if is_peak {
            context.put(site, &mut peaks);
        } else if !context.draft.has(site, HexFlags::HIGH) {
            context.put(site, &mut foothills);
        }
        cone.push(site);
    }
    cone
}

/// The hexes around those at which water already comes down to this layer or leaves it, as it does on layers that stay.
fn kept_for_water(context: &PassContext<'_>) -> FxHashSet<Site> {
    let passes_water = |extra: &&Extra| matches!(extra.look.opening, Opening::Sink | Opening::Spring);
    let marks: Vec<_> =
        context.rules.extras.iter().filter(passes_water).map(|extra| extra.id.clone()).collect();
    let beside = context.stack.upper.last().into_iter().chain(context.stack.lower.first());
    beside
        .flat_map(|layer| layer.sites_with_any_extra(&marks))
        .flat_map(|site| context.mesh.within(site, WATER_CLEARANCE))
        .collect()
}

pub(super) fn vents(context: &mut PassContext<'_>, pass: &Vents) -> Outcome {
    if context.draft.hollow_target < MIN_HOLLOW {
        return Outcome::Nothing(Obstacle::TooSmallForChannels { min_hollow: MIN_HOLLOW });
    }
    let mut throats = throats_below(context, &pass.extra);
    throats
        .extend(context.stack.upper.last().iter().flat_map(|above| above.sites_with_any_extra(&pass.fed_by)));
    throats.extend(context.draft.sites_with_extra(&pass.extra));
    let mut throats = one_copy_of(context, throats);
    let is_first = throats.is_empty();
    throats.retain(|site| !context.draft.has(*site, HexFlags::HOT | HexFlags::FIXED));
    let mut wanted = throats.len();
    if is_first {
        wanted = context.wanted_count(pass.density, context.settings.lava);
        throats = choose_throats(context, wanted, &[], |site| context.draft.is_unclaimed(site));
    }
    if wanted == 0 && !is_first {
        return Outcome::NoneWanted;
    }

    let mut magma = ChannelBuilder::new(context, &pass.magma);
    throats.retain(|site| magma.can_run_through(context, *site));
    magma.avoided = kept_for_water(context);
    let max_pool =
        share_of(context.draft.new_hollow_target(), MAX_POOL_SHARE) / (wanted.max(1) * context.world.copies);
    for &throat in &throats {
        let dice = context.dice.with(throat as u64);
        let size = share_of(pass.pool as usize, 0.4 + 1.2 * dice.roll()).min(max_pool).max(1);
        let pool = blob(context.mesh, throat, size, dice, |site| magma.can_run_through(context, site));
        context.paint(&pool, Plane::Terrain, &pass.magma);
        context.draft.causes.has_barriers = true;
        context.paint(&[throat], Plane::Extras, &pass.extra);
        for &site in &pool {
            context.mark(site, HexFlags::ANCHOR);
        }
    }
    let mut tubes = ChannelBuilder::new(context, &pass.terrain);
    tubes.avoided = magma.avoided;
    let usual_count = f64::from(pass.tubes) * (0.4 + 1.2 * context.settings.lava);
    // Every throat gets its first tube before any gets a second.
    for number in 0..3 * u64::from(pass.tubes) {
        for &throat in &throats {
            let dice = context.dice.with(throat as u64);
            let count = (usual_count * (0.35 + 1.3 * dice.named("tubes").roll())).round() as u64;
            let angle = dice.named("angle").roll() + GOLDEN_ANGLE * number as f64;
            if number < count
                && let Some(tube) = find_tube(context, &tubes, pass, throat, angle, dice.with(number))
            {
                tubes.lay(context, &tube);
                tubes.add_braids(context, &tube, pass.braids, dice.with(number));
            }
        }
    }
    let mut dig_brush = context.dig_brush();
    for &throat in &throats {
        let dice = context.dice.with(throat as u64).named("hall");
        let is_open = |site| context.draft.is_unclaimed(site) || context.draft.has(site, HexFlags::HOT);
        let hall = blob(context.mesh, throat, (2 * pass.pool as usize + 14).min(2 * max_pool), dice, is_open);
        context.dig(hall, &mut dig_brush);
    }
    let outcome = context.tally([throats.len(), wanted], ["vent", "vents"], Obstacle::NoRoomForThroat);
    context.reconnect_and_fit();
    outcome
}

/// A tube from the edge of the pool around `throat`. The attempts stray ever further from `angle`.
fn find_tube(
    context: &PassContext<'_>,
    tubes: &ChannelBuilder,
    pass: &Vents,
    throat: Site,
    angle: f64,
    dice: Dice,
) -> Option<Vec<Site>> {
    let mesh = context.mesh;
    let from = mesh.hex(throat);
    let span = context.vary("length", pass.length.into()) * (0.6 + 0.7 * dice.roll())
        + f64::from(pass.pool).sqrt() / 2.0;
    let is_magma = |site: &Site| context.draft.is(*site, HexFlags::HOT, HexFlags::PASSABLE);
    let is_clear = |site: &Site| {
        let is_channel = |next| context.draft.flags(next).is_channel();
        tubes.can_run_through(context, *site)
            && mesh.ring(*site, is_channel).count() == 0
            && !context.touches(*site, HexFlags::RIM)
    };
    (0..ATTEMPTS_PER_TUBE).find_map(|attempt| {
        let dice = dice.with(attempt);
        let angle = angle + (0.08 + 0.07 * attempt as f64) * (dice.named("stray").roll() - 0.5);
        let to = hex_towards(mesh, from, angle, span.max(Pass::MIN_CHANNEL_LENGTH.into()));
        let path = context.winding_path(&[from, to], 0.8, dice, |_| true);
        let mut tube: Vec<_> = path.into_iter().skip_while(is_magma).take_while(is_clear).collect();
        untangle(context, &mut tube);
        tube.truncate(tubes.budget);
        let leaves_pool = tube.first().is_some_and(|first| mesh.around(*first).iter().any(is_magma));
        (leaves_pool && tube.len() >= Pass::MIN_CHANNEL_LENGTH as usize).then_some(tube)
    })
}
