//! The `Dolines` pass: streams that run down from the hills and sink, and the springs at which some come out again.
//!
//! The pass chooses only places under which the next layer has room for a river. `Watercourses` takes the water on.

use rustc_hash::FxHashSet;

use super::streams::level_of;
use crate::dice::Dice;
use crate::generate::causes::{Feature, FeatureKind, Flow};
use crate::generate::channels::{untangle, untangled_length};
use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Dolines;
use crate::generate::sampling::share_of;
use crate::grid::{CheapestFirst, Site};
use crate::id::Id;
use crate::map::Plane;

const ATTEMPTS_PER_DOLINE: usize = 25;
const ATTEMPTS_PER_STREAM: u64 = 4;
const ATTEMPTS_PER_RESURGENCE: u64 = 16;
const SPACING: u32 = 7;
const MIN_STREAM_LENGTH: usize = 4;
/// How far a resurgence lies from its doline, at least and at most.
const RESURGENCE_DISTANCES: [u32; 2] = [13, 22];
/// The greatest distance from a resurgence to the water that its stream runs to.
const MAX_DISTANCE_TO_WATER: u32 = 7;

/// The land, with the streams that it has so far.
struct Drainage<'a> {
    pass: &'a Dolines,
    has_stream: FxHashSet<Site>,
}

pub(super) fn dolines(context: &mut PassContext<'_>, pass: &Dolines) -> Outcome {
    let (world, mesh) = (context.world, context.mesh);
    let streams = context.draft.sites_with_extra(&pass.stream);
    let mut drainage = Drainage { pass, has_stream: streams.into_iter().collect() };
    let mut exclusion = Exclusion::new(mesh);
    let mut made = 0;

    let below = context.stack.lower.first();
    for spring in below.iter().flat_map(|below| below.sites_with_extra(&pass.over)) {
        exclusion.reserve(world, spring, SPACING);
        if world.is_canonical(spring) && drainage.is_free_land(context, spring) {
            let stream = drainage.find_stream(context, spring, context.dice.with(spring as u64));
            drainage.sink(context, stream);
            made += 1;
        }
    }

    let new_count =
        share_of(context.wanted_count(pass.density, context.settings.water), context.settings.land);
    let wanted = new_count.max(usize::from(pass.density * context.settings.water > 0.0)).max(made);
    let picker = context.site_picker(&Id::NONE, |site| context.draft.has(site, HexFlags::PASSABLE));
    for attempt in 0..(ATTEMPTS_PER_DOLINE * wanted) as u64 {
        let dice = context.dice.with(attempt);
        let Some(site) = picker.pick(dice).filter(|_| made < wanted) else { break };
        if exclusion.excludes(site) || !drainage.suits_shaft(context, site) {
            continue;
        }
        let stream = drainage.find_stream(context, site, dice);
        if stream.len() < MIN_STREAM_LENGTH || !exclusion.try_reserve(world, site, SPACING) {
            continue;
        }
        drainage.sink(context, stream);
        made += 1;
        if !pass.resurgence.is_none()
            && dice.named("returns").roll() < pass.resurgences
            && let Some(stream) = drainage.find_resurgence(context, site, &exclusion, dice)
        {
            exclusion.reserve(world, stream[0], SPACING);
            drainage.lay(context, &stream);
            context.paint(&stream[..1], Plane::Extras, &pass.resurgence);
            context.mark(stream[0], HexFlags::OCCUPIED);
        }
    }
    context.tally([made, wanted], ["doline", "dolines"], Obstacle::NoPlaceForDoline)
}

fn level(context: &PassContext<'_>, site: Site) -> Option<u8> {
    level_of(context.draft.hex(site), context.rules)
}

impl Drainage<'_> {
    /// Whether a new stream may run over the hex.
    fn is_free_land(&self, context: &PassContext<'_>, site: Site) -> bool {
        context.draft.is(site, HexFlags::PASSABLE, HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR)
            && level(context, site).is_some()
            && !context.mesh.around(site).iter().any(|next| self.has_stream.contains(next))
    }

    /// Whether water can pass between the hex and the layer below.
    fn suits_shaft(&self, context: &PassContext<'_>, site: Site) -> bool {
        let has_room_below = |near| context.stack.lower.first().is_none_or(|below| below.is_unclaimed(near));
        self.is_free_land(context, site)
            && level(context, site) <= Some(1)
            && !context.touches(site, HexFlags::WATER)
            && context.mesh.within(site, 2).all(has_room_below)
    }

    /// A stream that never climbs, from `doline` up to its source. Several routes are tried, and long, high ones are
    /// preferred.
    fn find_stream(&self, context: &PassContext<'_>, doline: Site, dice: Dice) -> Vec<Site> {
        let from = context.mesh.hex(doline);
        let attempt = |number| {
            let dice = dice.with(number);
            let length =
                self.pass.length / 2 + dice.named("length").below(self.pass.length as usize / 2 + 1) as u32;
            let is_dry_land =
                |site| self.is_free_land(context, site) && !context.touches(site, HexFlags::WATER);
            let mut path = context.winding_path(
                &[from, context.hex_at_distance(from, length, dice)],
                0.9,
                dice,
                is_dry_land,
            );
            let ends_here = |pair: &[Site]| {
                level(context, pair[1]) < level(context, pair[0]) || level(context, pair[0]) > Some(1)
            };
            if let Some(last) = path.windows(2).position(ends_here) {
                path.truncate(last + 1);
            }
            untangle(context, &mut path);
            path
        };
        let merit = |path: &Vec<Site>| {
            path.len() + 4 * usize::from(path.last().and_then(|source| level(context, *source)).unwrap_or(0))
        };
        (0..ATTEMPTS_PER_STREAM)
            .map(attempt)
            .max_by_key(merit)
            .filter(|path| !path.is_empty())
            .unwrap_or(vec![doline])
    }

    /// A stream from a spring in the lowland near `doline` to the nearest water.
    fn find_resurgence(
        &self,
        context: &PassContext<'_>,
        doline: Site,
        exclusion: &Exclusion,
        dice: Dice,
    ) -> Option<Vec<Site>> {
        let mesh = context.mesh;
        let [near, far] = RESURGENCE_DISTANCES;
        (0..ATTEMPTS_PER_RESURGENCE).find_map(|attempt| {
            let dice = dice.named("resurgence").with(attempt);
            let distance = near + dice.below((far - near) as usize) as u32;
            let spring = mesh.site(context.hex_at_distance(mesh.hex(doline), distance, dice))?;
            let is_lowland = |site| self.is_free_land(context, site) && level(context, site) == Some(0);
            if exclusion.excludes(spring) || !is_lowland(spring) || !self.suits_shaft(context, spring) {
                return None;
            }
            let cost = |site| {
                let is_near = mesh.distance(spring, site) < MAX_DISTANCE_TO_WATER;
                if is_near && is_lowland(site) { 2 + dice.with(site as u64).below(6) as u8 } else { 0 }
            };
            let mut stream = CheapestFirst::new(mesh, spring, cost)
                .path_to(|site| context.touches(site, HexFlags::WATER))?;
            stream.reverse();
            (stream.len() >= 3 && untangled_length(context, &stream) == stream.len()).then_some(stream)
        })
    }

    fn lay(&mut self, context: &mut PassContext<'_>, stream: &[Site]) {
        context.paint(stream, Plane::Extras, &self.pass.stream);
        self.has_stream.extend(stream.iter().flat_map(|site| context.world.all_copies(*site)));
        context.draft.causes.courses.push(stream.to_vec());
    }

    /// Lays a stream that is listed from its doline up.
    fn sink(&mut self, context: &mut PassContext<'_>, mut stream: Vec<Site>) {
        let doline = stream[0];
        stream.reverse();
        self.lay(context, &stream);
        context.paint(&[doline], Plane::Extras, &self.pass.extra);
        context.mark(doline, HexFlags::OCCUPIED);
        let name = context.dice.named("name").with(doline as u64);
        let causes = &mut context.draft.causes;
        causes.outflows.extend(context.world.all_copies(doline).map(|copy| (copy, Flow { volume: 1, name })));
        causes.features.push(Feature { kind: FeatureKind::Watercourse, sites: stream, name: Some(name) });
    }
}
