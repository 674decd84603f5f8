//! What a pass works on. All that it paints goes to every copy of the symmetry, and spares what is fixed.

use super::cave_tool_shapes::winding_path;
use super::layer_draft::{Brush, HexFlags, LayerDraft};
use super::notes::Outcome;
use super::pathfinding::winding_cost;
use super::recipe::Settings;
use super::sampling::SiteValues;
use super::world_context::WorldContext;
use crate::dice::Dice;
use crate::grid::{Hex, Mesh, Site};
use crate::id::Id;
use crate::map::{Cell, Class, Object, Plane};
use crate::rules::Rules;

pub(super) struct PassContext<'a> {
    pub world: &'a WorldContext<'a>,
    pub mesh: &'a Mesh,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    pub draft: &'a mut LayerDraft,
    /// By site, whether the surface is water, once it has its seas.
    pub sea: &'a [bool],
    /// Finished, for a layer's `Links` and what follows them.
    pub above: Option<&'a LayerDraft>,
    /// This pass's own.
    pub dice: Dice,
    /// The layer's count of changes when the pass began.
    pub changes_before: usize,
}

impl PassContext<'_> {
    /// Whether the pass has changed a hex so far. `cause` is the reason if it has not.
    pub fn outcome(&self, cause: &str) -> Outcome {
        Outcome::placed_or(self.draft.change_count > self.changes_before, cause)
    }

    /// Gives a hex and those of its copies that are like it another cell.
    pub fn replace(&mut self, site: Site, cell: Cell) {
        let old = self.draft.cells[site];
        for copy in self.world.all_copies(site) {
            if self.draft.cells[copy] == old && !self.draft.has(copy, HexFlags::FIXED) {
                self.draft.set(copy, cell);
            }
        }
    }

    pub fn put(&mut self, site: Site, brush: &mut Brush) {
        let cell = self.draft.painted(site, brush);
        self.replace(site, cell);
    }

    pub fn paint(&mut self, sites: impl IntoIterator<Item = Site>, plane: Plane, id: &Id) {
        let mut brush = Brush::new(plane, id);
        sites.into_iter().for_each(|site| self.put(site, &mut brush));
    }

    pub fn dig_brush(&self) -> Brush {
        Brush::new(Plane::State, &self.rules.siege.dug_state)
    }

    /// Hollows those of `sites` that are rock.
    pub fn dig(&mut self, sites: impl IntoIterator<Item = Site>, dig_brush: &mut Brush) {
        for site in sites {
            if self.draft.has(site, HexFlags::ROCK) {
                self.put(site, dig_brush);
            }
        }
    }

    pub fn mark(&mut self, site: Site, marks: HexFlags) {
        self.world.all_copies(site).for_each(|copy| self.draft.mark(copy, marks));
    }

    /// Keeps later passes from blurring the shape of `sites`.
    pub fn protect_walls(&mut self, sites: &[Site]) {
        sites
            .iter()
            .flat_map(|site| self.mesh.around(*site))
            .for_each(|next| self.mark(next, HexFlags::FIRM));
    }

    pub fn place_object(&mut self, class: Class, kind: &Id, layer: &Id, site: Site) -> &mut Object {
        self.draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        self.draft.objects.push_mut(Object::new(class, kind.clone(), layer.clone(), self.mesh.coord(site)))
    }

    pub fn sites_where(&self, test: impl Fn(Site) -> bool) -> Vec<Site> {
        self.mesh.sites().filter(|site| test(*site)).collect()
    }

    /// Whether a shape may be cut here.
    #[inline]
    pub fn is_free_rock(&self, site: Site) -> bool {
        self.draft.is(site, HexFlags::ROCK, HexFlags::OUT_OF_BOUNDS.union(HexFlags::FAR_FROM_SKETCH))
    }

    /// Whether another terrain may be put here.
    #[inline]
    pub fn is_free_ground(&self, site: Site) -> bool {
        self.draft.is(site, HexFlags::BARE, HexFlags::OUT_OF_BOUNDS.union(HexFlags::ANCHOR))
    }

    #[inline]
    pub fn count_around(&self, site: Site, flags: HexFlags) -> u32 {
        self.mesh.ring(site, |next| self.draft.has(next, flags)).count()
    }

    #[inline]
    pub fn touches(&self, site: Site, flags: HexFlags) -> bool {
        self.mesh
            .around(site)
            .into_iter()
            .fold(self.draft.has(site, flags), |found, next| found | self.draft.has(next, flags))
    }

    /// What may not lie on or beside a hex that has `traits`.
    pub fn incompatible_with(flags: HexFlags) -> HexFlags {
        let foes = [(HexFlags::WATER, HexFlags::HOT | HexFlags::DRY), (HexFlags::HOT, HexFlags::WATER)];
        foes.into_iter().filter(|(it, _)| flags.contains(*it)).map(|(_, foes)| foes).collect()
    }

    /// How many more hexes may have `traits`.
    pub fn hexes_allowed(&self, flags: HexFlags) -> usize {
        let is_capped = flags.contains(HexFlags::WATER) && self.draft.is_underground();
        if is_capped { self.draft.max_water.saturating_sub(self.draft.water_count) } else { usize::MAX }
    }

    /// How many more hexes may be hollowed.
    pub fn remaining_hollow(&self) -> usize {
        self.draft.hollow_target.saturating_sub(self.draft.hollow_count)
    }

    /// A size or a number of the recipe, as this seed has it.
    pub fn vary(&self, name: &str, value: f64) -> f64 {
        value * self.world.vary(self.dice.named(name))
    }

    pub fn noise(&self, name: &str, scale: f64, octaves: u32) -> SiteValues {
        self.world.noise(self.dice.named(name), scale, octaves)
    }

    /// By site, a cost of at least 1 over which the cheapest way meanders, and never runs straight for long.
    pub fn winding_costs(&self, scale: f64) -> Vec<u8> {
        let cost =
            |(site, noise)| winding_cost(noise) + self.world.dice_at(self.dice, site).below(4).pow(2) as u8;
        self.noise("bends", scale, 1).into_iter().enumerate().map(cost).collect()
    }

    /// How many things to make in each copy, given how many suit a thousand hexes at a slider's middle. A slider
    /// above 0 gives at least one.
    pub fn wanted_count(&self, per_thousand: f64, slider: f64) -> usize {
        let hexes = self.draft.free_count as f64 / self.world.copies as f64;
        (self.vary("count", per_thousand) * 2.0 * slider * hexes / 1000.0).ceil() as usize
    }

    /// The hexes that pass `test`, to draw lots from.
    pub fn site_picker(&self, field: &Id, test: impl Fn(Site) -> bool) -> SitePicker {
        SitePicker { sites: self.sites_where(test), favour: self.world.field(field) }
    }

    /// A hex about `distance` from another, in any direction. It is on the map, if a few tries find one that is.
    pub fn hex_at_distance(&self, from: Hex, distance: u32, dice: Dice) -> Hex {
        let attempt = |number| {
            let (distance, place) =
                (distance as i32, dice.named("way").with(number).below(6 * distance.max(1) as usize));
            let (side, along) = (place % 6, (place / 6) as i32);
            from + Hex::NEIGHBORS_COORDS[side] * (distance - along)
                + Hex::NEIGHBORS_COORDS[(side + 1) % 6] * along
        };
        (0..8).map(attempt).find(|hex| self.mesh.site(*hex).is_some()).unwrap_or_else(|| attempt(0))
    }

    /// A winding way, one hex wide, as far as it `suits`.
    pub fn winding_path(
        &self,
        points: &[Hex],
        winding: f32,
        dice: Dice,
        suits: impl Fn(Site) -> bool,
    ) -> Vec<Site> {
        let way = winding_path(self.mesh.grid, points, winding, dice);
        way.into_iter().map_while(|hex| self.mesh.site(hex).filter(|site| suits(*site))).collect()
    }
}

pub(super) struct SitePicker {
    sites: Vec<Site>,
    favour: Option<SiteValues>,
}

impl SitePicker {
    /// With a field, the highest of several draws wins.
    pub fn pick(&self, dice: Dice) -> Option<Site> {
        const DRAWS: u64 = 6;
        let draw = |number| self.sites.get(dice.named("lot").with(number).below(self.sites.len())).copied();
        match &self.favour {
            Some(favour) => {
                (0..DRAWS).filter_map(draw).max_by(|one, other| favour[*one].total_cmp(&favour[*other]))
            }
            None => draw(0),
        }
    }
}

/// Hexes that are too near to one already chosen.
pub(super) struct Exclusion(Vec<bool>);

impl Exclusion {
    pub fn new(mesh: &Mesh) -> Self {
        Self(vec![false; mesh.sites().len()])
    }

    pub fn reserve(&mut self, world: &WorldContext<'_>, site: Site, radius: u32) {
        // A wider ring would only go round a wrapping map again.
        let radius = radius.min(world.mesh.grid.width().max(world.mesh.grid.height()));
        world
            .all_copies(site)
            .flat_map(|copy| world.mesh.within(copy, radius))
            .for_each(|near| self.0[near] = true);
    }

    /// Takes a hex if it has room, also from its own copies.
    pub fn try_reserve(&mut self, world: &WorldContext<'_>, site: Site, radius: u32) -> bool {
        let is_apart = |copy: Site| copy == site || world.mesh.distance(site, copy) > radius;
        let has_room = !self.0[site] && world.partners(site).all(is_apart);
        if has_room {
            self.reserve(world, site, radius);
        }
        has_room
    }
}
