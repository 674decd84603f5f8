//! Keeping a layer one walkable network of the size asked for, whatever a pass digs or blocks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::layer_draft::{Brush, HexFlags};
use super::pass_context::PassContext;
use super::pathfinding::DistanceField;
use crate::grid::{Components, Site, UnionFind};
use crate::map::Plane;

const BRIDGE_COST: u8 = 40;
const FIRM_COST: u8 = 14;

/// The ways that would join some parts.
#[derive(Default)]
pub(super) struct JoiningPaths {
    /// Their cheapest spanning tree.
    pub needed: Vec<Vec<Site>>,
    /// The others between neighbours, in no order.
    pub loops: Vec<Vec<Site>>,
}

impl PassContext<'_> {
    pub fn walkable_parts(&self) -> Components {
        self.mesh.components(|site| self.draft.is(site, HexFlags::PASSABLE, HexFlags::SEALED))
    }

    pub fn paths_between(&self, parts: &Components, cost: impl Fn(Site) -> u8) -> JoiningPaths {
        let mut ways = JoiningPaths::default();
        if parts.count() < 2 {
            return ways;
        }
        let sources = self.mesh.sites().filter_map(|site| Some((site, parts.of(site)?)));
        let catchments = DistanceField::new(self.mesh, sources, u32::MAX, cost);
        let mut cheapest = FxHashMap::default();
        for site in self.mesh.sites() {
            let Some((part, cost)) = catchments.nearest(site) else { continue };
            // The other three directions are seen from the other side.
            for &next in &self.mesh.around(site)[..3] {
                if let Some((other, rest)) = catchments.nearest(next).filter(|(other, _)| *other != part) {
                    let crossing = (cost + rest, site, next);
                    let best = cheapest.entry((part.min(other), part.max(other))).or_insert(crossing);
                    *best = crossing.min(*best);
                }
            }
        }
        let mut crossings: Vec<_> = cheapest.into_iter().map(|(parts, crossing)| (crossing, parts)).collect();
        crossings.sort_unstable();
        let (mut groups, mut copied) = (UnionFind::new(parts.count()), rustc_hash::FxHashSet::default());
        for ((_, site, next), (part, other)) in crossings.into_iter() {
            if copied.contains(&(part, other)) {
                continue;
            }
            let way = catchments.path_to_source(site).chain(catchments.path_to_source(next)).collect();
            let list = if groups.union(part, other) { &mut ways.needed } else { &mut ways.loops };
            list.push(way);
            // A way will be made in every copy, and so joins their parts too.
            let [ones, others] = [part, other].map(|part| self.world.partners(parts.get(part)[0]));
            for (one, other) in ones.zip(others).filter_map(|(one, other)| parts.of(one).zip(parts.of(other)))
            {
                groups.union(one, other);
                copied.insert((one.min(other), one.max(other)));
            }
        }
        ways.loops.sort_by_cached_key(|way| self.dice.with(way[0] as u64).bits());
        ways
    }

    /// What it costs to make a hex walkable: `rock` for rock, a bridge for a river, and 0 where nothing helps.
    #[inline]
    pub fn opening_cost(&self, site: Site, rock: u8) -> u8 {
        let has = |flags| self.draft.has(site, flags);
        match () {
            () if has(HexFlags::PASSABLE) => u8::from(!has(HexFlags::SEALED)),
            () if has(HexFlags::OUT_OF_BOUNDS) => 0,
            () if has(HexFlags::ROCK) => rock + if has(HexFlags::FIRM) { FIRM_COST } else { 0 },
            () => BRIDGE_COST * u8::from(has(HexFlags::RIVER)),
        }
    }

    /// Digs and bridges a way.
    pub fn open_path(&mut self, way: &[Site], dig_brush: &mut Brush) {
        self.dig(way.iter().copied(), dig_brush);
        for &site in way {
            if let Some(terrain) =
                self.draft.hex(site).terrain.filter(|_| !self.draft.has(site, HexFlags::PASSABLE))
            {
                self.paint([site], Plane::Extras, &self.rules.terrains[terrain].crossed_by);
            }
        }
    }

    /// Joins all walkable parts, then digs `spare` more hexes of loops.
    pub fn connect_caves(&mut self, mut spare: usize) {
        const LONGEST_LOOP: usize = 18;
        let (bends, mut dig_brush) = (self.winding_costs(6.0), self.dig_brush());
        self.give_banks(&mut dig_brush);
        let parts = self.walkable_parts();
        let ways = self.paths_between(&parts, |site| self.opening_cost(site, bends[site] + 1));
        ways.needed.iter().for_each(|way| self.open_path(way, &mut dig_brush));
        for way in ways.loops.iter().filter(|way| way.len() <= LONGEST_LOOP) {
            let beside_others =
                way.iter().filter(|site| self.count_around(**site, HexFlags::PASSABLE) > 0).count();
            // One that runs beside another would only widen it.
            if let Some(left) =
                spare.checked_sub(way.len() * self.world.copies).filter(|_| beside_others <= 2)
            {
                spare = left;
                self.open_path(way, &mut dig_brush);
            }
        }
    }

    /// A river that no cave touches gets a hex to stand on, so that a passage will come to it.
    fn give_banks(&mut self, dig_brush: &mut Brush) {
        for river in self.mesh.components(|site| self.draft.is(site, HexFlags::RIVER, HexFlags::FIXED)).iter()
        {
            let mut shore = river.iter().flat_map(|site| self.mesh.around(*site));
            if !shore.clone().any(|site| self.draft.has(site, HexFlags::PASSABLE)) {
                let bank = shore.find(|site| self.draft.is(*site, HexFlags::ROCK, HexFlags::OUT_OF_BOUNDS));
                self.dig(bank, dig_brush);
            }
        }
    }

    /// After a pass that digs: once `Caverns` has made the layer whole, it stays so.
    pub fn reconnect_and_fit(&mut self) {
        if !self.draft.shape_field.is_empty() {
            self.connect_caves(0);
            self.fit_to_target();
        }
    }

    /// Widens the network where the rock is weakest, or narrows it where it is strongest, to the hollow asked for.
    pub fn fit_to_target(&mut self) {
        let shape_field = std::mem::take(&mut self.draft.shape_field);
        if !shape_field.is_empty() {
            let rank = |site: Site| ((shape_field[site] * 1e6) as i32, site as u32);
            if self.draft.hollow_count < self.draft.hollow_target {
                self.widen(rank);
            } else {
                self.narrow(rank, Self::is_needless_floor);
                self.narrow(rank, Self::is_needless_pool);
                self.narrow(rank, Self::can_hold_stack);
            }
        }
        self.draft.shape_field = shape_field;
    }

    fn widen(&mut self, rank: impl Fn(Site) -> (i32, u32)) {
        let (mut is_seen, mut dig_brush) = (vec![false; self.mesh.sites().len()], self.dig_brush());
        let mut walls_of = |context: &Self, site: Site, walls: &mut dyn FnMut((i32, u32))| {
            for next in context.mesh.around(site) {
                if context.is_free_rock(next) && !std::mem::replace(&mut is_seen[next], true) {
                    walls(rank(next));
                }
            }
        };
        let mut walls = Vec::new();
        for site in
            self.mesh.sites().filter(|site| self.draft.is(*site, HexFlags::PASSABLE, HexFlags::SEALED))
        {
            walls_of(self, site, &mut |wall| walls.push(wall));
        }
        let mut walls = BinaryHeap::from(walls);
        while let Some((_, site)) = walls.pop().filter(|_| self.remaining_hollow() > 0) {
            self.dig([site as Site], &mut dig_brush);
            walls_of(self, site as Site, &mut |wall| walls.push(wall));
        }
    }

    fn is_needless_floor(&self, site: Site) -> bool {
        self.is_free_ground(site) && self.draft.has(site, HexFlags::HOLLOW) && {
            let walkable = self.mesh.ring(site, |next| self.draft.has(next, HexFlags::PASSABLE));
            walkable.arcs() == 1 && self.count_around(site, HexFlags::HOLLOW) == walkable.count()
        }
    }

    fn is_pool(&self, site: Site) -> bool {
        self.draft.is(
            site,
            HexFlags::WATER | HexFlags::HOT,
            HexFlags::PASSABLE | HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR,
        )
    }

    /// Where all floor is needed as shore, the lakes give way.
    fn is_needless_pool(&self, site: Site) -> bool {
        self.is_pool(site) && self.mesh.ring(site, |next| self.draft.has(next, HexFlags::HOLLOW)).arcs() == 1
    }

    /// A lake with shore all round meets no rock to give way to, so a stack must rise in it.
    fn can_hold_stack(&self, site: Site) -> bool {
        self.is_needless_pool(site)
            || self.is_pool(site) && self.mesh.ring(site, |next| self.is_pool(next)).count() == 6
    }

    fn narrow(&mut self, rank: impl Fn(Site) -> (i32, u32), can_go: impl Fn(&Self, Site) -> bool) {
        if self.draft.hollow_count <= self.draft.hollow_target {
            return;
        }
        let mut fill = Brush::new(Plane::State, &self.draft.kind_table.layer(self.draft.index).kind.state);
        let is_needless = |context: &Self, site: Site| {
            can_go(context, site)
                && !context.touches(site, HexFlags::RIVER)
                && !context
                    .mesh
                    .around(site)
                    .iter()
                    .any(|next| context.world.partners(site).any(|it| it == *next))
        };
        let edge = self.mesh.sites().filter(|site| is_needless(self, *site));
        let mut edge: BinaryHeap<_> = edge.map(|site| Reverse(rank(site))).collect();
        while let Some(Reverse((_, site))) =
            edge.pop().filter(|_| self.draft.hollow_count > self.draft.hollow_target)
        {
            if self.world.all_copies(site as Site).all(|copy| is_needless(self, copy)) {
                let before = self.draft.hollow_count;
                self.put(site as Site, &mut fill);
                // A mod can give a layer a hollow for its rock, and then filling gains nothing.
                if self.draft.hollow_count < before {
                    edge.extend(self.mesh.around(site as Site).map(|next| Reverse(rank(next))));
                }
            }
        }
    }

    /// Whether a hex may be given a terrain with these `foes`. A bridge keeps both its banks.
    pub fn can_cover(&self, site: Site, foes: HexFlags) -> bool {
        let is_bridge =
            |next| self.draft.has(next, HexFlags::RIVER) && self.draft.has(next, HexFlags::PASSABLE);
        self.is_free_ground(site) && !self.touches(site, foes) && self.mesh.ring(site, is_bridge).count() == 0
    }

    /// Paints walkable hexes with what may block them. Scraps of floor that this cuts off are painted too, and
    /// to anything larger a way is left: along the wall, where there is one. Returns whether any paint stayed.
    pub fn obstruct(
        &mut self,
        sites: impl IntoIterator<Item = Site>,
        mut brush: impl FnMut(&mut Self, Site),
        flags: HexFlags,
    ) -> bool {
        const LARGEST_SCRAP: usize = 7;
        let before = self.draft.cells.clone();
        for site in sites {
            if self.hexes_allowed(flags) >= self.world.copies && self.draft.cells[site] == before[site] {
                brush(self, site);
            }
        }
        if flags.contains(HexFlags::PASSABLE) || !self.draft.is_underground() {
            return self.draft.cells != before;
        }
        let is_blocked = |context: &Self, site: Site| {
            context.draft.cells[site] != before[site] && !context.draft.has(site, HexFlags::PASSABLE)
        };
        let parts = self.walkable_parts();
        let largest = parts.iter().map(<[_]>::len).max().unwrap_or_default();
        for scrap in parts.iter().filter(|part| part.len() <= LARGEST_SCRAP && part.len() < largest) {
            let was_cut_off =
                scrap.iter().flat_map(|site| self.mesh.around(*site)).any(|it| is_blocked(self, it));
            if was_cut_off
                && scrap.len() * self.world.copies <= self.hexes_allowed(flags)
                && scrap.iter().all(|site| self.can_cover(*site, Self::incompatible_with(flags)))
            {
                scrap.iter().for_each(|site| brush(self, *site));
            }
        }
        let cost = |site| match is_blocked(self, site) {
            true if self.touches(site, HexFlags::ROCK) => 2,
            true => 5,
            false => 0,
        };
        for site in self.paths_between(&self.walkable_parts(), cost).needed.concat() {
            self.replace(site, before[site]);
        }
        self.draft.cells != before
    }

    /// [`PassContext::obstruct`] with one brush.
    pub fn obstruct_with(&mut self, sites: impl IntoIterator<Item = Site>, mut brush: Brush) -> bool {
        let flags = self.draft.flags_of(&brush);
        self.obstruct(sites, |context, site| context.put(site, &mut brush), flags)
    }
}
