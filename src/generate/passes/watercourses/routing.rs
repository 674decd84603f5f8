//! Finds and lays the course of each stream, one hex wide.
//!
//! The greatest spring that has no course yet begins a river, which heads for the springs near it. Those then join it
//! as tributaries. Every course keeps clear of the springs and outlets of the others.

use rustc_hash::FxHashMap;

use super::inflows::{Inflow, Outlet};
use crate::dice::Dice;
use crate::generate::causes::Flow;
use crate::generate::channels::{ChannelBuilder, untangle, untangled_length};
use crate::generate::layer_draft::HexFlags;
use crate::generate::outlines::{angle_between, hex_towards, is_far_from_edge, nearest_hex};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::Pass;
use crate::generate::recipe::pass_kinds::Watercourses;
use crate::grid::{Coord, Hex, Mesh, Site};

const ATTEMPTS: u64 = 24;
/// The number of possible courses of which a river takes the best.
const CANDIDATES: usize = 3;
const MAX_DISTANCE_TO_JOIN: u32 = 32;
/// A river prefers not to end within this many hexes of the map's edge, which would hem in its lake or its next course.
const EDGE_MARGIN: i32 = 9;
const WINDING: f32 = 0.9;
/// The least distance from a sump to a spring or to another sump.
const SUMP_SPACING: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Sump,
    /// A pool under a resurgence.
    Pool,
    Lake,
    /// The course joins an earlier one, at the given position along the earlier course.
    Junction {
        course: usize,
        position: usize,
    },
}

pub(super) struct Course {
    pub sites: Vec<Site>,
    /// The volume of the water at each of the sites.
    pub volumes: Vec<u32>,
    pub name: Dice,
    pub ending: Ending,
}

/// The courses of a layer, and the springs and outlets that got none.
pub(super) struct Drainage {
    /// Whether no layer below has rivers of this kind.
    pub is_lowest: bool,
    /// The flags of a hex of river.
    pub flags: HexFlags,
    pub courses: Vec<Course>,
    pub stranded_springs: Vec<Site>,
    pub unfed_outlets: Vec<Site>,
}

/// Finds the sites that are near a site, without looking at all of them. It does not look across a seam.
struct NearbySites {
    radius: u32,
    /// Positions in the list of sites, by squares as wide as the radius.
    squares: FxHashMap<(u32, u32), Vec<usize>>,
    sites: Vec<Site>,
}

impl NearbySites {
    fn new(mesh: &Mesh, sites: Vec<Site>, radius: u32) -> Self {
        let mut squares = FxHashMap::<_, Vec<_>>::default();
        for (position, site) in sites.iter().enumerate() {
            let Coord { column, row } = mesh.coord(*site);
            squares.entry((column / radius + 1, row / radius + 1)).or_default().push(position);
        }
        Self { radius, squares, sites }
    }

    /// The positions of the sites within the radius, nearest first.
    fn around(&self, mesh: &Mesh, site: Site) -> Vec<usize> {
        let Coord { column, row } = mesh.coord(site);
        let squares =
            (0..9).map(|square| (column / self.radius + square % 3, row / self.radius + square / 3));
        let mut near: Vec<_> =
            squares.filter_map(|square| self.squares.get(&square)).flatten().copied().collect();
        near.retain(|position| mesh.distance(site, self.sites[*position]) <= self.radius);
        near.sort_by_key(|position| (mesh.distance(site, self.sites[*position]), *position));
        near
    }
}

struct Router {
    builder: ChannelBuilder,
    courses: Vec<Course>,
    /// The course and the position along it of each hex of river.
    on_course: FxHashMap<Site, (usize, usize)>,
    /// The hexes on and beside each spring, outlet and sump, each with the site of the spring, outlet or sump that it
    /// is reserved for.
    reserved: FxHashMap<Site, Site>,
    /// Whether the layer below continues this layer's rivers.
    drains: bool,
    length: f64,
}

pub(super) fn route(
    context: &mut PassContext<'_>,
    pass: &Watercourses,
    inflows: &[Inflow],
    outlets: Vec<Outlet>,
) -> Drainage {
    let mesh = context.mesh;
    let below = context.stack.lower.first().and_then(|below| context.world.recipe.layer(below.id()));
    let below = below.filter(|below| below.passes.iter().any(|pass| matches!(pass, Pass::Watercourses(_))));
    let mut router = Router {
        builder: ChannelBuilder::new(context, &pass.terrain),
        courses: Vec::new(),
        on_course: FxHashMap::default(),
        reserved: FxHashMap::default(),
        drains: below.is_some_and(|below| !below.kept),
        length: context.vary("length", pass.length.into()).max(f64::from(Pass::MIN_CHANNEL_LENGTH)),
    };
    for site in inflows.iter().map(|inflow| inflow.site).chain(outlets.iter().map(|outlet| outlet.site)) {
        router.reserve(context, site);
    }
    let springs: Vec<_> = inflows.iter().map(|inflow| inflow.site).collect();
    let mut is_routed = vec![false; inflows.len()];

    let mut unfed_outlets = Vec::new();
    let within_reach = NearbySites::new(mesh, springs.clone(), 2 * pass.length);
    for outlet in outlets {
        let mut feeders =
            within_reach.around(mesh, outlet.site).into_iter().filter(|number| !is_routed[*number]);
        match feeders.find(|number| router.lead_to_outlet(context, inflows[*number], outlet)) {
            Some(number) => is_routed[number] = true,
            None => unfed_outlets.push(outlet.site),
        }
    }

    let mut stranded_springs = Vec::new();
    let neighbours = NearbySites::new(mesh, springs, pass.length);
    for (number, inflow) in inflows.iter().enumerate() {
        if std::mem::replace(&mut is_routed[number], true) {
            continue;
        }
        if router.builder.budget < Pass::MIN_CHANNEL_LENGTH as usize {
            stranded_springs.push(inflow.site);
            continue;
        }
        // Over a layer that stays, water can go down only with the rivers that lead to its springs.
        if below.is_some() && !router.drains && router.join(context, *inflow) {
            continue;
        }
        let mut others = neighbours.around(mesh, inflow.site);
        others.retain(|other| !is_routed[*other]);
        if !router.begin_river(context, *inflow, others.last().map(|farthest| inflows[*farthest].site)) {
            if !router.join(context, *inflow) {
                stranded_springs.push(inflow.site);
            }
            continue;
        }
        for other in others {
            is_routed[other] = router.join(context, inflows[other]);
        }
    }
    for course in router.courses.iter().filter(|course| course.ending == Ending::Sump) {
        let last = course.sites.len() - 1;
        let flow = Flow { volume: course.volumes[last], name: course.name };
        context
            .draft
            .causes
            .outflows
            .extend(context.world.all_copies(course.sites[last]).map(|copy| (copy, flow)));
    }
    Drainage {
        is_lowest: below.is_none(),
        flags: router.builder.flags,
        courses: router.courses,
        stranded_springs,
        unfed_outlets,
    }
}

impl Router {
    fn reserve(&mut self, context: &PassContext<'_>, site: Site) {
        for near in context.mesh.within(site, 1).flat_map(|near| context.world.all_copies(near)) {
            self.reserved.entry(near).or_insert(site);
        }
    }

    /// Whether a course between `ends` may take the hex, whatever water it touches.
    fn is_open(&self, context: &PassContext<'_>, site: Site, ends: [Site; 2]) -> bool {
        self.builder.can_run_through(context, site)
            && self.reserved.get(&site).is_none_or(|kept_for| ends.contains(kept_for))
            && (ends.contains(&site) || !context.touches(site, HexFlags::RIM))
    }

    /// As much of a winding path from one of `ends` to `to` as touches no water and is within the budget.
    fn trace(&self, context: &PassContext<'_>, ends: [Site; 2], to: Hex, dice: Dice) -> Vec<Site> {
        let is_clear = |site| self.is_open(context, site, ends) && !context.touches(site, HexFlags::LIQUID);
        let mut path = context.winding_path(&[context.mesh.hex(ends[0]), to], WINDING, dice, is_clear);
        untangle(context, &mut path);
        path.truncate(self.builder.budget);
        path
    }

    fn add_course(&mut self, context: &mut PassContext<'_>, sites: Vec<Site>, flow: Flow, ending: Ending) {
        self.builder.lay(context, &sites);
        let number = self.courses.len();
        self.on_course.extend(sites.iter().enumerate().map(|(position, site)| (*site, (number, position))));
        self.courses.push(Course { volumes: vec![flow.volume; sites.len()], sites, name: flow.name, ending });
        let mut downstream = ending;
        while let Ending::Junction { course, position } = downstream {
            for volume in &mut self.courses[course].volumes[position..] {
                *volume += flow.volume;
            }
            downstream = self.courses[course].ending;
        }
    }

    fn lead_to_outlet(&mut self, context: &mut PassContext<'_>, inflow: Inflow, outlet: Outlet) -> bool {
        let to = nearest_hex(context.mesh, inflow.site, outlet.site);
        let dice = context.dice.with(inflow.site as u64).named("outlet");
        let arrives = |path: &Vec<Site>| {
            path.last() == Some(&outlet.site) && path.len() >= Pass::MIN_CHANNEL_LENGTH as usize
        };
        let mut paths = (0..ATTEMPTS / 3)
            .map(|attempt| self.trace(context, [inflow.site, outlet.site], to, dice.with(attempt)));
        let Some(path) = paths.find(arrives) else { return false };
        self.add_course(context, path, inflow.flow, if outlet.rises { Ending::Pool } else { Ending::Sump });
        true
    }

    /// Whether a river may end at the hex: it has room around it, and so has the layer below if the water goes down.
    fn suits_end(&self, context: &PassContext<'_>, site: Site, goes_down: bool) -> bool {
        let below = context.stack.lower.first().filter(|_| goes_down);
        let is_apart = |copy| context.mesh.distance(site, copy) > SUMP_SPACING;
        context.world.partners(site).all(is_apart)
            && context.mesh.within(site, SUMP_SPACING - 1).all(|near| {
                !self.reserved.contains_key(&near)
                    && !context.draft.has(near, HexFlags::RIM)
                    && below.is_none_or(|below| below.is_unclaimed(near))
            })
    }

    /// Lays a river that heads for `towards`, if that is given. The attempts stray ever further from that direction.
    fn begin_river(&mut self, context: &mut PassContext<'_>, inflow: Inflow, towards: Option<Site>) -> bool {
        let mesh = context.mesh;
        let dice = context.dice.with(inflow.site as u64);
        let heading =
            towards.map_or(dice.named("heading").roll(), |other| angle_between(mesh, inflow.site, other));
        let least_spread = if towards.is_some() { 0.25 } else { 1.0 };
        let min_length = Pass::MIN_CHANNEL_LENGTH as usize;
        let along = context.formula("along");
        let merit = |path: &Vec<Site>| {
            let mean = along
                .map_or(1.0, |values| path.iter().map(|site| values[*site]).sum::<f32>() / path.len() as f32);
            let has_room_ahead = is_far_from_edge(mesh, path[path.len() - 1], EDGE_MARGIN);
            mean * (path.len() as f32).min(self.length as f32) * if has_room_ahead { 1.0 } else { 0.3 }
        };
        let best_course = |goes_down: bool| {
            let attempt = |number: u64| {
                let dice = dice.with(number);
                let angle =
                    heading + (least_spread + 0.05 * number as f64) * (dice.named("stray").roll() - 0.5);
                let span = self.length * (0.85 + 0.5 * dice.named("span").roll());
                let to = hex_towards(mesh, mesh.hex(inflow.site), angle, span);
                let mut path = self.trace(context, [inflow.site; 2], to, dice);
                let last = (min_length - 1..path.len())
                    .rfind(|last| self.suits_end(context, path[*last], goes_down))?;
                path.truncate(last + 1);
                Some(path)
            };
            (0..ATTEMPTS)
                .filter_map(attempt)
                .take(CANDIDATES)
                .max_by(|one, other| merit(one).total_cmp(&merit(other)))
        };
        let to_sump = if self.drains { best_course(true) } else { None };
        let ending = if to_sump.is_some() { Ending::Sump } else { Ending::Lake };
        let Some(path) = to_sump.or_else(|| best_course(false)) else { return false };
        self.reserve(context, path[path.len() - 1]);
        self.add_course(context, path, inflow.flow, ending);
        true
    }

    /// Lays a tributary to the nearest course. It aims downstream, as real ones do.
    fn join(&mut self, context: &mut PassContext<'_>, inflow: Inflow) -> bool {
        let mesh = context.mesh;
        let rings = (1..=MAX_DISTANCE_TO_JOIN).flat_map(|radius| mesh.hex(inflow.site).ring(radius));
        let nearest = rings.filter_map(|hex| mesh.site(hex)).find_map(|site| self.on_course.get(&site));
        let Some(&(number, position)) = nearest else { return false };
        let river = &self.courses[number];
        let distance = mesh.distance(inflow.site, river.sites[position]) as usize;
        let attempt = |number: u64| {
            let dice = context.dice.with(inflow.site as u64).named("join").with(number);
            let mouth = (position + 2 + dice.below(distance + 2)).min(river.sites.len().saturating_sub(5));
            let ends = [mesh.hex(inflow.site), nearest_hex(mesh, inflow.site, river.sites[mouth])];
            let mut path = context
                .winding_path(&ends, WINDING, dice, |site| self.is_open(context, site, [inflow.site; 2]));
            path.truncate(path.iter().position(|site| context.touches(*site, HexFlags::LIQUID))? + 1);
            let touched = mesh
                .around(path[path.len() - 1])
                .into_iter()
                .filter(|next| context.draft.has(*next, HexFlags::LIQUID));
            let places: Vec<_> =
                touched.map(|next| self.on_course.get(&next).copied()).collect::<Option<_>>()?;
            let (course, position) = places[0];
            let fits = places.iter().all(|(other, _)| *other == course)
                && path.len() <= self.builder.budget
                && untangled_length(context, &path) == path.len();
            fits.then_some((path, Ending::Junction { course, position }))
        };
        let Some((path, ending)) = (0..ATTEMPTS / 3).find_map(attempt) else { return false };
        self.add_course(context, path, inflow.flow, ending);
        true
    }
}
