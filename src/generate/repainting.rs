//! Changes many hexes at once, and leaves out each change that would break a guarantee. The general passes change
//! hexes only through [`PassContext::repaint`].
//!
//! A change is left out if its hex is locked or sealed, has no partner under the symmetry, lies under an object that
//! could not stand on it, or is part of a river or a lava tube. It is taken back if water would touch lava or pass its
//! cap, or if a lava tube would be too short or too wide. A change is taken back with all its copies.
//! Whether the caves are still joined is left to `repair`.

use super::layer_draft::HexFlags;
use super::notes::Obstacle;
use super::pass_context::PassContext;
use super::recipe::Pass;
use crate::grid::Site;
use crate::map::Cell;

/// The most neighbours that a hex of a lava tube may have in the tube. With more, the tube is over two hexes wide.
const MAX_TUBE_NEIGHBOURS: u32 = 4;

/// The result of [`PassContext::repaint`].
#[derive(Default)]
pub(super) struct Repainted {
    /// The sites that now have what was asked for, each once.
    pub sites: Vec<Site>,
    pub left_out_count: usize,
    /// Why changes were left out. This is the reason for the first refused change, or for the first undone change if
    /// more were undone than refused.
    pub obstacle: Option<Obstacle>,
    /// The limit that cut the changes short, if one did. A user cannot see the limit in the map, and so must be told.
    pub reached_limit: Option<Obstacle>,
}

/// The changes of one call while they are checked.
struct Trial<'a, 'b> {
    context: &'a mut PassContext<'b>,
    before: Vec<Cell>,
    sites: Vec<Site>,
    /// Whether each site is among `sites`, and has not been taken back.
    is_accepted: Vec<bool>,
    obstacle: Option<Obstacle>,
    reached_limit: Option<Obstacle>,
    taken_back_count: usize,
}

impl PassContext<'_> {
    /// Why the hex cannot become `cell`, whatever its neighbours are.
    pub fn refusal(&self, site: Site, cell: Cell) -> Option<Obstacle> {
        let draft = &*self.draft;
        let is_locked = |copy| draft.has(copy, HexFlags::FIXED | HexFlags::SEALED);
        if !self.world.is_partnered(site) || self.world.all_copies(site).any(is_locked) {
            return Some(Obstacle::HexesLocked);
        }
        let (old, new) = (draft.hex(site), draft.kind_table.kind(cell));
        let is_other_terrain = new.terrain != old.terrain;
        if self.world.all_copies(site).any(|copy| self.would_strand_object(copy, cell)) {
            return Some(Obstacle::HexesOccupied);
        }
        let is_channel = draft.flags(site).is_channel() || draft.causes.river_ends.contains(&site);
        (is_other_terrain && is_channel).then_some(Obstacle::ChannelInTheWay)
    }

    /// Whether the hex has an object that might not be able to stand on `cell`.
    pub fn would_strand_object(&self, site: Site, cell: Cell) -> bool {
        if !self.draft.has(site, HexFlags::OCCUPIED) {
            return false;
        }
        let new = self.draft.kind_table.kind(cell);
        let new_terrain = new.terrain.filter(|_| new.terrain != self.draft.hex(site).terrain);
        !new.passable || new_terrain.is_some_and(|terrain| self.rules.terrains[terrain].no_cities)
    }

    /// Whether the hex could become `cell` while its neighbours stay as they are.
    pub fn can_take(&self, site: Site, cell: Cell) -> bool {
        let flags = self.draft.flags_of_cell(cell);
        self.refusal(site, cell).is_none() && !self.clashes_with_neighbours(site, flags)
    }

    /// Whether a hex with `flags` would be water beside lava or beside a dry biome, or the other way round.
    fn clashes_with_neighbours(&self, site: Site, flags: HexFlags) -> bool {
        let mut unwanted = flags.incompatible();
        if flags.contains(HexFlags::DRY) {
            unwanted |= HexFlags::WATER;
        }
        !unwanted.is_empty()
            && (flags.contains(HexFlags::DRY | HexFlags::WATER) || self.count_around(site, unwanted) > 0)
    }

    /// Gives each site its cell, as far as the guarantees allow. `changes` must hold every copy of each site. Of two
    /// changes to one site, the first counts.
    pub fn repaint(&mut self, changes: impl IntoIterator<Item = (Site, Cell)>) -> Repainted {
        let before = self.draft.cells.clone();
        let is_accepted = vec![false; before.len()];
        let mut trial = Trial {
            context: self,
            before,
            sites: Vec::new(),
            is_accepted,
            obstacle: None,
            reached_limit: None,
            taken_back_count: 0,
        };
        let max_water = trial.context.draft.max_water.max(trial.context.draft.water_count);
        let mut refused_count = 0;
        let mut first_refusal = None;
        let mut is_seen = trial.is_accepted.clone();
        for (site, cell) in changes {
            if std::mem::replace(&mut is_seen[site], true) {
                continue;
            }
            if let Some(obstacle) = trial.context.refusal(site, cell) {
                first_refusal.get_or_insert(obstacle);
                refused_count += 1;
            } else {
                trial.context.draft.set(site, cell);
                trial.is_accepted[site] = true;
                trial.sites.push(site);
            }
        }
        // Taking one change back can break another guarantee, so the checks run until all of them pass.
        loop {
            let count_before = trial.taken_back_count;
            trial.part_water_from_lava();
            if trial.context.draft.is_underground() {
                trial.keep_water_under(max_water);
                trial.narrow_tubes();
                trial.remove_short_tubes();
            } else {
                trial.keep_extras_under_limits();
            }
            if trial.taken_back_count == count_before {
                break;
            }
        }
        if refused_count > trial.taken_back_count {
            trial.obstacle = first_refusal;
        }
        trial.finish(refused_count)
    }

    /// Keeps the passes that dig and furnish caves from changing these hexes. A passage may still be dug through rock.
    pub fn protect(&mut self, sites: &[Site]) {
        for &site in sites {
            let is_rock = self.draft.has(site, HexFlags::ROCK);
            self.draft.mark(
                site,
                if is_rock { HexFlags::PASSAGES_ONLY | HexFlags::FIRM } else { HexFlags::ANCHOR },
            );
        }
    }
}

impl Trial<'_, '_> {
    /// The flags that the hex has gained by its change.
    fn gained(&self, site: Site) -> HexFlags {
        let draft = &self.context.draft;
        draft.flags_of_cell(draft.cells[site]).difference(draft.flags_of_cell(self.before[site]))
    }

    fn is_new_tube(&self, site: Site) -> bool {
        let draft = &self.context.draft;
        draft.flags(site).is_tube() && !draft.flags_of_cell(self.before[site]).is_tube()
    }

    fn take_back(&mut self, site: Site, obstacle: Obstacle) {
        if matches!(obstacle, Obstacle::WaterCapReached | Obstacle::ExtraLimitReached { .. }) {
            self.reached_limit = Some(obstacle.clone());
        }
        self.obstacle.get_or_insert(obstacle);
        for copy in self.context.world.all_copies(site) {
            if std::mem::take(&mut self.is_accepted[copy]) {
                self.context.draft.set(copy, self.before[copy]);
                self.taken_back_count += 1;
            }
        }
    }

    fn part_water_from_lava(&mut self) {
        let liquid = HexFlags::WATER | HexFlags::HOT | HexFlags::DRY;
        let mut doubtful: Vec<_> =
            self.sites.iter().copied().filter(|site| self.gained(*site).intersects(liquid)).collect();
        while let Some(site) = doubtful.pop() {
            let context = &self.context;
            if self.gained(site).intersects(liquid)
                && context.clashes_with_neighbours(site, context.draft.flags(site))
            {
                self.take_back(site, Obstacle::WaterBesideLava);
                doubtful.extend(self.context.mesh.around(site));
            }
        }
    }

    /// Undoes new water until the layer has at most `max_water`. The water that is farthest along each lake or river
    /// goes first, so that what stays of it is in one piece.
    fn keep_water_under(&mut self, max_water: usize) {
        if self.context.draft.water_count <= max_water {
            return;
        }
        let waters = self.context.mesh.components(|site| self.gained(site).contains(HexFlags::WATER));
        for &site in (0..waters.count()).rev().flat_map(|number| waters.get(number).iter().rev()) {
            if self.context.draft.water_count > max_water {
                self.take_back(site, Obstacle::WaterCapReached);
            }
        }
    }

    /// Undoes the changes that make a lava tube too wide. The last changes go first, since a path lists its middle line
    /// before its sides.
    fn narrow_tubes(&mut self) {
        for index in (0..self.sites.len()).rev() {
            let site = self.sites[index];
            let PassContext { mesh, draft, .. } = &*self.context;
            let is_in_tube = |site: Site| draft.flags(site).is_tube();
            let is_wide =
                |site: Site| is_in_tube(site) && mesh.ring(site, is_in_tube).count() > MAX_TUBE_NEIGHBOURS;
            if self.is_new_tube(site) && (is_wide(site) || mesh.around(site).into_iter().any(is_wide)) {
                self.take_back(site, Obstacle::TubeTooWide);
            }
        }
    }

    fn remove_short_tubes(&mut self) {
        if !self.sites.iter().any(|site| self.is_new_tube(*site)) {
            return;
        }
        let min_length = Pass::MIN_CHANNEL_LENGTH;
        let tubes = self.context.mesh.components(|site| self.context.draft.flags(site).is_tube());
        for &site in tubes.iter().filter(|tube| tube.len() < min_length as usize).flatten() {
            if self.is_new_tube(site) {
                self.take_back(site, Obstacle::TubeTooShort { min_length });
            }
        }
    }

    fn keep_extras_under_limits(&mut self) {
        for extra in self.context.rules.extras.iter() {
            let Some(max) = extra.most.map(|max| max as usize) else { continue };
            let kinds = self.context.draft.kind_table.kinds();
            let has_extra: Vec<_> = kinds.iter().map(|kind| kind.has_extra(&extra.id)).collect();
            let mut count = self.context.draft.cells.iter().filter(|cell| has_extra[cell.index()]).count();
            for index in (0..self.sites.len()).rev() {
                let site = self.sites[index];
                if count > max
                    && has_extra[self.context.draft.cells[site].index()]
                    && !has_extra[self.before[site].index()]
                {
                    let count_before = self.taken_back_count;
                    self.take_back(site, Obstacle::ExtraLimitReached { extra: extra.id.clone(), max });
                    count = count.saturating_sub(self.taken_back_count - count_before);
                }
            }
        }
    }

    fn finish(mut self, refused_count: usize) -> Repainted {
        self.sites.retain(|site| self.is_accepted[*site]);
        let draft = &mut *self.context.draft;
        draft.is_repainted = true;
        let shape = |cell| draft.flags_of_cell(cell) & (HexFlags::HOLLOW | HexFlags::PASSABLE);
        if self.sites.iter().any(|site| shape(draft.cells[*site]) != shape(self.before[*site])) {
            draft.mark_reshaped();
        }
        Repainted {
            sites: self.sites,
            left_out_count: refused_count + self.taken_back_count,
            obstacle: self.obstacle,
            reached_limit: self.reached_limit,
        }
    }
}
