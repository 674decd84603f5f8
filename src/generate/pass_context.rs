//! What a pass works on. All that it paints goes to every copy of the symmetry, and spares what is fixed.

use super::cave_shapes::winding_path;
use super::layer_draft::{Brush, Stratum, Traits};
use super::notes::Outcome;
use super::pathfinding::winding_cost;
use super::recipe::Settings;
use super::sampling::Values;
use super::world_context::World;
use crate::dice::Dice;
use crate::grid::{Hex, Mesh, Site};
use crate::id::Id;
use crate::map::{Cell, Class, Object, Plane};
use crate::rules::Rules;

pub(super) struct Work<'a> {
    pub world: &'a World<'a>,
    pub mesh: &'a Mesh,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    pub here: &'a mut Stratum,
    /// By site, whether the surface is water, once it has its seas.
    pub sea: &'a [bool],
    /// Finished, for a layer's `Links` and what follows them.
    pub above: Option<&'a Stratum>,
    /// This pass's own.
    pub dice: Dice,
    /// The layer's count of changes when the pass began.
    pub changes_before: usize,
}

impl Work<'_> {
    /// Whether the pass has changed a hex so far. `cause` is the reason if it has not.
    pub fn outcome(&self, cause: &str) -> Outcome {
        Outcome::placed_or(self.here.changes > self.changes_before, cause)
    }

    /// Gives a hex and those of its copies that are like it another cell.
    pub fn replace(&mut self, site: Site, cell: Cell) {
        let old = self.here.cells[site];
        for copy in self.world.orbit(site) {
            if self.here.cells[copy] == old && !self.here.has(copy, Traits::FIXED) {
                self.here.set(copy, cell);
            }
        }
    }

    pub fn put(&mut self, site: Site, brush: &mut Brush) {
        let cell = self.here.painted(site, brush);
        self.replace(site, cell);
    }

    pub fn paint(&mut self, sites: impl IntoIterator<Item = Site>, plane: Plane, id: &Id) {
        let mut brush = Brush::new(plane, id);
        sites.into_iter().for_each(|site| self.put(site, &mut brush));
    }

    pub fn spade(&self) -> Brush {
        Brush::new(Plane::State, &self.rules.siege.dug_state)
    }

    /// Hollows those of `sites` that are rock.
    pub fn dig(&mut self, sites: impl IntoIterator<Item = Site>, spade: &mut Brush) {
        for site in sites {
            if self.here.has(site, Traits::ROCK) {
                self.put(site, spade);
            }
        }
    }

    pub fn mark(&mut self, site: Site, marks: Traits) {
        self.world.orbit(site).for_each(|copy| self.here.mark(copy, marks));
    }

    /// Keeps later passes from blurring the shape of `sites`.
    pub fn wall_in(&mut self, sites: &[Site]) {
        sites.iter().flat_map(|site| self.mesh.around(*site)).for_each(|next| self.mark(next, Traits::FIRM));
    }

    pub fn place(&mut self, class: Class, kind: &Id, layer: &Id, site: Site) -> &mut Object {
        self.here.mark(site, Traits::ANCHOR | Traits::TAKEN);
        self.here.objects.push_mut(Object::new(class, kind.clone(), layer.clone(), self.mesh.coord(site)))
    }

    pub fn sites_where(&self, test: impl Fn(Site) -> bool) -> Vec<Site> {
        self.mesh.sites().filter(|site| test(*site)).collect()
    }

    /// Whether a shape may be cut here.
    #[inline]
    pub fn is_free_rock(&self, site: Site) -> bool {
        self.here.is(site, Traits::ROCK, Traits::OUT_OF_BOUNDS.union(Traits::FAR))
    }

    /// Whether another terrain may be put here.
    #[inline]
    pub fn is_free_ground(&self, site: Site) -> bool {
        self.here.is(site, Traits::BARE, Traits::OUT_OF_BOUNDS.union(Traits::ANCHOR))
    }

    #[inline]
    pub fn count_around(&self, site: Site, traits: Traits) -> u32 {
        self.mesh.ring(site, |next| self.here.has(next, traits)).count()
    }

    #[inline]
    pub fn touches(&self, site: Site, traits: Traits) -> bool {
        self.mesh
            .around(site)
            .into_iter()
            .fold(self.here.has(site, traits), |found, next| found | self.here.has(next, traits))
    }

    /// What may not lie on or beside a hex that has `traits`.
    pub fn foes_of(traits: Traits) -> Traits {
        let foes = [(Traits::WATER, Traits::HOT | Traits::DRY), (Traits::HOT, Traits::WATER)];
        foes.into_iter().filter(|(it, _)| traits.contains(*it)).map(|(_, foes)| foes).collect()
    }

    /// How many more hexes may have `traits`.
    pub fn allowance(&self, traits: Traits) -> usize {
        let is_capped = traits.contains(Traits::WATER) && self.here.is_underground();
        if is_capped { self.here.most_water.saturating_sub(self.here.water) } else { usize::MAX }
    }

    /// How many more hexes may be hollowed.
    pub fn room(&self) -> usize {
        self.here.target.saturating_sub(self.here.hollow)
    }

    /// A size or a number of the recipe, as this seed has it.
    pub fn stray(&self, name: &str, value: f64) -> f64 {
        value * self.world.stray(self.dice.named(name))
    }

    pub fn noise(&self, name: &str, scale: f64, octaves: u32) -> Values {
        self.world.noise(self.dice.named(name), scale, octaves)
    }

    /// By site, a cost of at least 1 over which the cheapest way meanders, and never runs straight for long.
    pub fn bends(&self, scale: f64) -> Vec<u8> {
        let cost =
            |(site, noise)| winding_cost(noise) + self.world.dice_at(self.dice, site).below(4).pow(2) as u8;
        self.noise("bends", scale, 1).into_iter().enumerate().map(cost).collect()
    }

    /// How many things to make in each copy, given how many suit a thousand hexes at a slider's middle. A slider
    /// above 0 gives at least one.
    pub fn count(&self, per_thousand: f64, slider: f64) -> usize {
        let hexes = self.here.free as f64 / self.world.copies as f64;
        (self.stray("count", per_thousand) * 2.0 * slider * hexes / 1000.0).ceil() as usize
    }

    /// The hexes that pass `test`, to draw lots from.
    pub fn lottery(&self, field: &Id, test: impl Fn(Site) -> bool) -> Lottery {
        Lottery { sites: self.sites_where(test), favour: self.world.field(field) }
    }

    /// A hex about `distance` from another, in any direction. It is on the map, if a few tries find one that is.
    pub fn away(&self, from: Hex, distance: u32, dice: Dice) -> Hex {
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
    pub fn wander(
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

pub(super) struct Lottery {
    sites: Vec<Site>,
    favour: Option<Values>,
}

impl Lottery {
    /// With a field, the highest of several draws wins.
    pub fn draw(&self, dice: Dice) -> Option<Site> {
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
pub(super) struct Crowding(Vec<bool>);

impl Crowding {
    pub fn new(mesh: &Mesh) -> Self {
        Self(vec![false; mesh.sites().len()])
    }

    pub fn add(&mut self, world: &World<'_>, site: Site, radius: u32) {
        // A wider ring would only go round a wrapping map again.
        let radius = radius.min(world.mesh.grid.width().max(world.mesh.grid.height()));
        world
            .orbit(site)
            .flat_map(|copy| world.mesh.within(copy, radius))
            .for_each(|near| self.0[near] = true);
    }

    /// Takes a hex if it has room, also from its own copies.
    pub fn admit(&mut self, world: &World<'_>, site: Site, radius: u32) -> bool {
        let is_apart = |copy: Site| copy == site || world.mesh.distance(site, copy) > radius;
        let has_room = !self.0[site] && world.partners(site).all(is_apart);
        if has_room {
            self.add(world, site, radius);
        }
        has_room
    }
}
