//! Keeps a layer one walkable network of the size that the recipe asks for, whatever a pass digs or blocks.
//!
//! A pass that digs ends with [`PassContext::reconnect_and_fit`], and a pass that blocks hexes paints them through
//! [`PassContext::obstruct`]. Sealed pockets stay apart on purpose. Caves that fixed hexes separate may stay apart too,
//! and the `Links` pass deals with such caves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layer_draft::{Brush, CaveArea, HexFlags};
use super::pass_context::PassContext;
use crate::grid::{Components, DistanceField, Site, UnionFind};
use crate::map::Plane;

const BRIDGE_COST: u8 = 40;
/// What firm rock adds to the cost of digging.
const FIRM_COST: u8 = 14;

/// The paths that would join a layer's components.
#[derive(Default)]
pub(super) struct JoiningPaths {
    /// The paths of the cheapest spanning tree.
    pub needed: Vec<Vec<Site>>,
    /// The other paths between neighbouring components, in a random order.
    pub loops: Vec<Vec<Site>>,
}

/// The sort key of a hex: its weakness as a whole number, and then its site, so that no two hexes tie.
type WeaknessRank = (i32, u32);

impl PassContext<'_> {
    pub fn walkable_components(&self) -> Components {
        self.mesh.components(|site| self.draft.is(site, HexFlags::PASSABLE, HexFlags::SEALED))
    }

    /// The cheapest path between each two neighbouring components. A path holds no site of the components themselves.
    pub fn paths_between(&self, components: &Components, cost: impl Fn(Site) -> u8) -> JoiningPaths {
        let mut paths = JoiningPaths::default();
        if components.count() < 2 {
            return paths;
        }
        let sources = self.mesh.sites().filter_map(|site| Some((site, components.of(site)?)));
        let distances = DistanceField::new(self.mesh, sources, u32::MAX, cost);
        let mut joined = UnionFind::new(components.count());
        let mut joined_by_symmetry = FxHashSet::default();
        for Crossing { sites: [site, next], components: (one, other), .. } in
            self.cheapest_crossings(&distances)
        {
            if joined_by_symmetry.contains(&(one, other)) {
                continue;
            }
            let path = distances.path_to_source(site).chain(distances.path_to_source(next)).collect();
            if joined.union(one, other) {
                paths.needed.push(path);
            } else {
                paths.loops.push(path);
            }
            // The path will be made in every copy of the symmetry, and so it joins the copies of the components too.
            let partners_of = |component| self.world.partners(components.get(component)[0]);
            for (one, other) in partners_of(one).zip(partners_of(other)) {
                if let Some((one, other)) = components.of(one).zip(components.of(other)) {
                    joined.union(one, other);
                    joined_by_symmetry.insert((one.min(other), one.max(other)));
                }
            }
        }
        paths.loops.sort_by_cached_key(|path| self.dice.with(path[0] as u64).bits());
        paths
    }

    /// The cheapest crossing for each two components whose surroundings meet, cheapest first.
    fn cheapest_crossings(&self, distances: &DistanceField) -> Vec<Crossing> {
        let mut cheapest = FxHashMap::default();
        for site in self.mesh.sites() {
            let Some((one, cost)) = distances.nearest(site) else { continue };
            // Only three directions are checked. The other three are checked from the neighbour's side.
            for &next in &self.mesh.around(site)[..3] {
                if let Some((other, other_cost)) = distances.nearest(next)
                    && other != one
                {
                    let candidate = (cost + other_cost, [site, next]);
                    let best = cheapest.entry((one.min(other), one.max(other))).or_insert(candidate);
                    *best = candidate.min(*best);
                }
            }
        }
        let mut crossings: Vec<_> = cheapest
            .into_iter()
            .map(|(components, (cost, sites))| Crossing { cost, sites, components })
            .collect();
        // No two crossings have the same sites, so the order of the hash map does not show in the result.
        crossings.sort_unstable_by_key(|crossing| (crossing.cost, crossing.sites));
        crossings
    }

    /// The cost of making a hex walkable, or 0 if that cannot be done. Rock costs `rock_cost`, or more if it is firm.
    #[inline]
    pub fn opening_cost(&self, site: Site, rock_cost: u8) -> u8 {
        let has = |flags| self.draft.has(site, flags);
        if has(HexFlags::PASSABLE) {
            u8::from(!has(HexFlags::SEALED))
        } else if has(HexFlags::OUT_OF_BOUNDS) {
            0
        } else if has(HexFlags::ROCK) {
            rock_cost + if has(HexFlags::FIRM) { FIRM_COST } else { 0 }
        } else if has(HexFlags::RIVER) {
            BRIDGE_COST
        } else {
            0
        }
    }

    /// Digs the rock along a path, and bridges its rivers.
    pub fn open_path(&mut self, path: &[Site], dig_brush: &mut Brush) {
        self.dig(path.iter().copied(), dig_brush);
        for &site in path {
            if !self.draft.has(site, HexFlags::PASSABLE)
                && let Some(terrain) = self.draft.hex(site).terrain
            {
                self.paint(&[site], Plane::Extras, &self.rules.terrains[terrain].crossed_by);
            }
        }
    }

    /// Joins all walkable components, and then digs up to `loop_budget` more hexes of loops.
    pub fn connect_caves(&mut self, loop_budget: usize) {
        self.connect_caves_by(&self.winding_costs(6.0), loop_budget, 0);
    }

    /// Does the same as [`PassContext::connect_caves`], but `costs` gives the cost of digging each hex, and
    /// `trunk_budget` allows that many more hexes for long loops. Returns the passages that were dug.
    pub fn connect_caves_by(
        &mut self,
        costs: &[u8],
        mut loop_budget: usize,
        mut trunk_budget: usize,
    ) -> Vec<Vec<Site>> {
        const MAX_LOOP_LENGTH: usize = 18;
        const MAX_TRUNK_LENGTH: usize = 60;
        let mut dig_brush = self.dig_brush();
        self.dig_river_banks(&mut dig_brush);
        let components = self.walkable_components();
        let paths = self.paths_between(&components, |site| self.opening_cost(site, costs[site] + 1));
        self.draft.causes.is_joined = paths.needed.len() + 1 >= components.count();
        let mut passages = paths.needed;
        for path in &passages {
            self.open_path(path, &mut dig_brush);
        }
        for path in paths.loops.into_iter().filter(|path| path.len() <= MAX_TRUNK_LENGTH) {
            let budget = if path.len() <= MAX_LOOP_LENGTH { &mut loop_budget } else { &mut trunk_budget };
            let size = path.len() * self.world.copies;
            let sites_beside_floor =
                path.iter().filter(|site| self.count_around(**site, HexFlags::PASSABLE) > 0).count();
            // A loop that runs beside another passage would only widen that passage.
            if size <= *budget && sites_beside_floor <= 2 {
                *budget -= size;
                self.open_path(&path, &mut dig_brush);
                passages.push(path);
            }
        }
        passages
    }

    /// Digs one hex beside each river that no cave touches, so that a passage will be dug to the river.
    fn dig_river_banks(&mut self, dig_brush: &mut Brush) {
        let rivers = self.mesh.components(|site| self.draft.is(site, HexFlags::RIVER, HexFlags::FIXED));
        for river in rivers.iter() {
            let mut shore = river.iter().flat_map(|site| self.mesh.around(*site));
            if !shore.clone().any(|site| self.draft.has(site, HexFlags::PASSABLE)) {
                let bank = shore.find(|site| self.draft.is(*site, HexFlags::ROCK, HexFlags::OUT_OF_BOUNDS));
                self.dig(bank, dig_brush);
            }
        }
    }

    /// Joins what a pass has dug to the other caves, and restores their size. It does nothing before `Caverns` has run.
    pub fn reconnect_and_fit(&mut self) {
        if !self.draft.shape_field.is_empty() {
            self.connect_caves(0);
            self.fit_to_target();
        }
    }

    /// Brings the number of hollow hexes to the layer's target, by widening the caves where the rock is weakest or
    /// narrowing them where it is strongest. It does nothing before `Caverns` has run.
    pub fn fit_to_target(&mut self) {
        CaveArea::update_targets(self.draft);
        let weakness = std::mem::take(&mut self.draft.shape_field);
        if !weakness.is_empty() {
            let rank = |site: Site| ((weakness[site] * 1e6) as i32, site as u32);
            if self.draft.hollow_count < self.draft.hollow_target {
                self.widen(rank);
            } else {
                let sparing_banks = |is_needless: fn(&Self, Site) -> bool| {
                    move |context: &Self, site| {
                        is_needless(context, site) && !context.touches(site, HexFlags::RIVER)
                    }
                };
                self.narrow(rank, sparing_banks(Self::is_needless_floor));
                self.narrow(rank, sparing_banks(Self::is_needless_pool));
                self.narrow(rank, sparing_banks(Self::is_needless_or_inner_pool));
                // Rivers and lakes that came before the caves may have taken most of a small hollow for their banks.
                if self.draft.causes.has_barriers {
                    self.narrow(rank, Self::is_needless_bank);
                }
            }
        }
        self.draft.shape_field = weakness;
    }

    fn widen(&mut self, rank: impl Fn(Site) -> WeaknessRank) {
        let mut is_seen = vec![false; self.mesh.sites().len()];
        let mut is_new_wall = |context: &Self, site: Site| {
            context.is_free_rock(site)
                && CaveArea::allows(context.draft, site)
                && !std::mem::replace(&mut is_seen[site], true)
        };
        let mut walls = Vec::new();
        for site in
            self.mesh.sites().filter(|site| self.draft.is(*site, HexFlags::PASSABLE, HexFlags::SEALED))
        {
            for next in self.mesh.around(site) {
                if is_new_wall(self, next) {
                    walls.push(rank(next));
                }
            }
        }
        let mut walls = BinaryHeap::from(walls);
        let mut dig_brush = self.dig_brush();
        while self.remaining_hollow() > 0
            && let Some((_, weakest)) = walls.pop()
        {
            self.dig([weakest as Site], &mut dig_brush);
            for next in self.mesh.around(weakest as Site) {
                if is_new_wall(self, next) {
                    walls.push(rank(next));
                }
            }
        }
    }

    /// Whether the hex is bare floor that no path needs, and that is not the shore of a pool.
    fn is_needless_floor(&self, site: Site) -> bool {
        if !self.is_free_ground(site) || !self.draft.has(site, HexFlags::HOLLOW) {
            return false;
        }
        let walkable = self.mesh.ring(site, |next| self.draft.has(next, HexFlags::PASSABLE));
        walkable.arcs() == 1 && self.count_around(site, HexFlags::HOLLOW) == walkable.count()
    }

    /// Whether the hex is bare floor that no path needs, though it may be the bank of a river or a lake.
    fn is_needless_bank(&self, site: Site) -> bool {
        self.draft.has(site, HexFlags::HOLLOW)
            && self.can_cover(site, HexFlags::empty())
            && self.mesh.ring(site, |next| self.draft.has(next, HexFlags::PASSABLE)).arcs() == 1
    }

    fn is_pool(&self, site: Site) -> bool {
        let unwanted = HexFlags::PASSABLE | HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR;
        self.draft.is(site, HexFlags::WATER | HexFlags::HOT, unwanted)
    }

    /// Whether the hex is the edge of a pool against the rock. Pools shrink when all floor is needed as their shore.
    fn is_needless_pool(&self, site: Site) -> bool {
        self.is_pool(site) && self.mesh.ring(site, |next| self.draft.has(next, HexFlags::HOLLOW)).arcs() == 1
    }

    /// Whether the hex is a part of a pool that may be filled, even in the pool's middle. A pool with a shore all round
    /// has no edge against the rock, so it must shrink from a new pillar.
    fn is_needless_or_inner_pool(&self, site: Site) -> bool {
        self.is_needless_pool(site)
            || (self.is_pool(site) && self.mesh.ring(site, |next| self.is_pool(next)).count() == 6)
    }

    fn narrow(&mut self, rank: impl Fn(Site) -> WeaknessRank, is_needless: impl Fn(&Self, Site) -> bool) {
        if self.draft.hollow_count <= self.draft.hollow_target {
            return;
        }
        let mut fill_brush = self.fill_brush();
        let can_fill = |context: &Self, site: Site| {
            let is_partner = |next: &Site| context.world.partners(site).any(|partner| partner == *next);
            is_needless(context, site)
                && CaveArea::allows(context.draft, site)
                && !context.mesh.around(site).iter().any(is_partner)
        };
        let mut candidates: BinaryHeap<_> =
            self.mesh.sites().filter(|site| can_fill(self, *site)).map(|site| Reverse(rank(site))).collect();
        while self.draft.hollow_count > self.draft.hollow_target
            && let Some(Reverse((_, strongest))) = candidates.pop()
        {
            let site = strongest as Site;
            if self.world.all_copies(site).all(|copy| can_fill(self, copy)) {
                let hollow_before = self.draft.hollow_count;
                self.put(site, &mut fill_brush);
                // A mod can make a layer's default state a hollow one, and then filling gains nothing.
                if self.draft.hollow_count < hollow_before {
                    candidates.extend(self.mesh.around(site).map(|next| Reverse(rank(next))));
                }
            }
        }
    }

    /// Whether a hex may be covered by a terrain that must not touch `incompatible`. A bridge keeps both its banks.
    pub fn can_cover(&self, site: Site, incompatible: HexFlags) -> bool {
        let is_bridge =
            |next| self.draft.has(next, HexFlags::RIVER) && self.draft.has(next, HexFlags::PASSABLE);
        self.is_free_ground(site)
            && !self.touches(site, incompatible)
            && self.mesh.ring(site, is_bridge).count() == 0
    }

    /// Paints walkable hexes with something that may block them, without cutting the caves apart. `flags` are those of
    /// a painted hex. Returns whether any paint stayed.
    ///
    /// Small scraps of floor that the paint cuts off are painted too. A path to anything larger is left unpainted,
    /// along the wall where there is one.
    pub fn obstruct(
        &mut self,
        sites: impl IntoIterator<Item = Site>,
        mut paint: impl FnMut(&mut Self, Site),
        flags: HexFlags,
    ) -> bool {
        const MAX_SCRAP_SIZE: usize = 7;
        let before = self.draft.cells.clone();
        for site in sites {
            if self.hexes_allowed(flags) >= self.world.copies && self.draft.cells[site] == before[site] {
                paint(self, site);
            }
        }
        if flags.contains(HexFlags::PASSABLE) || !self.draft.is_underground() {
            return self.draft.cells != before;
        }
        let is_blocked = |context: &Self, site: Site| {
            context.draft.cells[site] != before[site] && !context.draft.has(site, HexFlags::PASSABLE)
        };
        let components = self.walkable_components();
        let largest = components.iter().map(<[_]>::len).max().unwrap_or_default();
        for scrap in components.iter().filter(|sites| sites.len() <= MAX_SCRAP_SIZE && sites.len() < largest)
        {
            let was_cut_off =
                scrap.iter().flat_map(|site| self.mesh.around(*site)).any(|next| is_blocked(self, next));
            if was_cut_off
                && scrap.len() * self.world.copies <= self.hexes_allowed(flags)
                && scrap.iter().all(|site| self.can_cover(*site, flags.incompatible()))
            {
                for &site in scrap {
                    paint(self, site);
                }
            }
        }
        let cost_to_restore = |site| {
            if !is_blocked(self, site) {
                0
            } else if self.touches(site, HexFlags::ROCK) {
                2
            } else {
                5
            }
        };
        for site in self.paths_between(&self.walkable_components(), cost_to_restore).needed.concat() {
            self.replace(site, before[site]);
        }
        self.draft.cells != before
    }

    /// The same as [`PassContext::obstruct`], for one brush.
    pub fn obstruct_with(&mut self, sites: impl IntoIterator<Item = Site>, mut brush: Brush) -> bool {
        let flags = self.draft.flags_of(&brush);
        self.obstruct(sites, |context, site| context.put(site, &mut brush), flags)
    }
}

/// Two neighbouring sites whose nearest components differ.
struct Crossing {
    /// The cost of the whole path from one component to the other through the two sites.
    cost: u32,
    sites: [Site; 2],
    /// The two components, with the lower number first.
    components: (usize, usize),
}
