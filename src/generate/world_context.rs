//! What all the passes of one world share.

use super::noise::{Noise, Place};
use super::recipe::Recipe;
use super::sampling::{self, SiteValues};
use crate::dice::Dice;
use crate::grid::{Grid, Mesh, Site, Symmetry};
use crate::id::Id;

const NO_PARTNER: u32 = u32::MAX;

pub(super) struct WorldContext<'a> {
    pub mesh: Mesh,
    pub recipe: &'a Recipe,
    pub dice: Dice,
    /// How many copies of each hex the symmetry makes, itself included.
    pub copies: usize,
    /// For each site in turn, its partners in the other copies.
    partners: Vec<u32>,
}

impl<'a> WorldContext<'a> {
    pub fn new(grid: Grid, recipe: &'a Recipe, seed: u64, symmetry: Symmetry) -> Self {
        let (motions, mut partners) = (symmetry.motions(grid.into()), Vec::new());
        for at in grid.coords().take_while(|_| motions.len() > 1) {
            let found = motions[1..].iter().map(|motion| motion.coord(grid, at));
            let is_whole = found.clone().all(|partner| partner.is_some());
            partners.extend(
                found.map(|it| it.filter(|_| is_whole).map_or(NO_PARTNER, |it| grid.index(it) as u32)),
            );
        }
        Self { mesh: Mesh::new(grid), recipe, dice: Dice::new(seed), copies: motions.len(), partners }
    }

    /// In the order of the copies. A hex on an axis is among its own.
    #[inline]
    pub fn partners(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        let all = &self.partners[site * (self.copies - 1)..][..self.copies - 1];
        all.iter().filter(|partner| **partner != NO_PARTNER).map(|partner| *partner as Site)
    }

    #[inline]
    pub fn all_copies(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        std::iter::once(site).chain(self.partners(site))
    }

    pub fn is_partnered(&self, site: Site) -> bool {
        self.partners(site).count() + 1 == self.copies
    }

    /// Whether it is the one of its copies that speaks for them all.
    #[inline]
    pub fn is_canonical(&self, site: Site) -> bool {
        self.partners(site).all(|partner| partner >= site)
    }

    /// `dice` for one hex, and the same for its copies.
    #[inline]
    pub fn dice_at(&self, dice: Dice, site: Site) -> Dice {
        dice.with(self.partners(site).fold(site, Site::min) as u64)
    }

    /// A number near 1, by which this seed strays from the recipe.
    pub fn vary(&self, dice: Dice) -> f64 {
        let by = self.recipe.settings.variety * (2.0 * dice.named("stray").roll() - 1.0);
        if by > 0.0 { 1.0 + by } else { 1.0 / (1.0 - by) }
    }

    /// The same in every copy, and smooth where they meet.
    pub fn sample_raw(&self, finest: f64, value: impl Fn(Place) -> f64 + Sync) -> SiteValues {
        self.symmetric(sampling::sample(self.mesh.grid, finest, value))
    }

    fn symmetric(&self, mut values: SiteValues) -> SiteValues {
        for site in self.mesh.sites().take_while(|_| self.copies > 1).filter(|site| self.is_canonical(*site))
        {
            let mean = self.all_copies(site).map(|copy| values[copy]).sum::<f32>()
                / self.all_copies(site).count() as f32;
            self.all_copies(site).for_each(|copy| values[copy] = mean);
        }
        values
    }

    pub fn sample(&self, noise: &Noise) -> SiteValues {
        // Each octave on a lattice of its own, so that only the finest is taken often.
        let terms = noise.terms().into_iter().map(|(weight, term)| {
            sampling::sample(self.mesh.grid, term.finest(), |place| weight * term.at(place))
        });
        let sum = terms.reduce(|mut sum, term| {
            sum.iter_mut().zip(term).for_each(|(sum, value)| *sum += value);
            sum
        });
        let mut values = self.symmetric(sum.unwrap_or_else(|| vec![0.0; self.mesh.sites().len()]));
        sampling::standardise(&mut values);
        values
    }

    pub fn noise(&self, dice: Dice, scale: f64, octaves: u32) -> SiteValues {
        self.sample(&Noise::fractal_perlin(self.mesh.grid, dice, scale, octaves))
    }

    /// A field of the recipe, which is the same for every pass and layer.
    pub fn field(&self, id: &Id) -> Option<SiteValues> {
        let dice = self.dice.named("fields");
        (!id.is_none()).then(|| {
            self.sample(&Noise::named(&self.recipe.fields, id, self.mesh.grid, dice, self.vary(dice).sqrt()))
        })
    }
}
