//! What all the passes of one world share: the mesh, the seed's dice, the symmetry and the recipe's fields.
//!
//! A symmetry divides the map into copies. A hex either has a partner in every other copy, or has none at all.

use std::sync::{Arc, OnceLock};

use super::field_noise::noise_of_field;
use super::recipe::{CheckedRecipe, Pass, Recipe};
use super::sampling::{self, SiteValues};
use crate::dice::Dice;
use crate::grid::{Grid, Mesh, Noise, NoisePoint, Site, Symmetry};
use crate::id::Id;

const NO_PARTNER: u32 = u32::MAX;

pub(super) struct WorldContext<'a> {
    pub mesh: Mesh,
    pub recipe: &'a Recipe,
    pub checked: Arc<CheckedRecipe>,
    /// The cached values of the fields that are the same for every pass, by their positions in the recipe: the shapes
    /// that have been drawn, and the fields that several passes read and that read no layer.
    pub shared_fields: Vec<OnceLock<Arc<SiteValues>>>,
    pub dice: Dice,
    /// The number of copies that the symmetry makes of each hex, including the hex itself.
    pub copies: usize,
    /// The partners of each site in turn, which take `copies - 1` entries for each site.
    partners: Vec<u32>,
    /// The same world without its symmetry, if it has one that some pass ignores.
    without_symmetry: Option<Box<Self>>,
}

impl<'a> WorldContext<'a> {
    pub fn new(
        grid: Grid,
        recipe: &'a Recipe,
        checked: Arc<CheckedRecipe>,
        seed: u64,
        symmetry: Symmetry,
    ) -> Self {
        let motions = symmetry.motions(grid.into());
        let mut partners = Vec::new();
        if motions.len() > 1 {
            for at in grid.coords() {
                let images = motions[1..].iter().map(|motion| motion.coord(grid, at));
                if images.clone().all(|image| image.is_some()) {
                    partners.extend(images.flatten().map(|image| grid.index(image) as u32));
                } else {
                    partners.extend(std::iter::repeat_n(NO_PARTNER, motions.len() - 1));
                }
            }
        }
        let mut passes = recipe.layers.iter().flat_map(|layer| &layer.passes);
        let is_ignored = motions.len() > 1 && !passes.all(Pass::is_symmetric);
        let without_symmetry =
            is_ignored.then(|| Self::new(grid, recipe, Arc::clone(&checked), seed, Symmetry::Off).into());
        let shared_fields = vec![OnceLock::new(); recipe.fields.len()];
        Self {
            mesh: Mesh::new(grid),
            recipe,
            checked,
            shared_fields,
            dice: Dice::new(seed),
            copies: motions.len(),
            partners,
            without_symmetry,
        }
    }

    /// The world as `pass` sees it.
    pub fn seen_by(&self, pass: &Pass) -> &Self {
        self.without_symmetry.as_deref().filter(|_| !pass.is_symmetric()).unwrap_or(self)
    }

    /// The images of a site in the other copies, in the order of the copies. A hex on an axis is its own partner.
    #[inline]
    pub fn partners(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        let entries = &self.partners[site * (self.copies - 1)..][..self.copies - 1];
        entries.iter().filter(|partner| **partner != NO_PARTNER).map(|partner| *partner as Site)
    }

    /// The site itself, followed by its partners.
    #[inline]
    pub fn all_copies(&self, site: Site) -> impl Iterator<Item = Site> + Clone {
        std::iter::once(site).chain(self.partners(site))
    }

    /// Each copy of a site with its number, except for those that fall on an earlier copy.
    pub fn distinct_copies(&self, site: Site) -> impl Iterator<Item = (usize, Site)> {
        let copies = self.all_copies(site);
        copies
            .clone()
            .enumerate()
            .filter(move |(number, copy)| !copies.clone().take(*number).any(|earlier| earlier == *copy))
    }

    /// The value 1 at each of `sites` and its copies, and 0 elsewhere.
    pub fn set_of(&self, sites: impl IntoIterator<Item = Site>) -> SiteValues {
        let mut values = vec![0.0; self.mesh.sites().len()];
        for copy in sites.into_iter().flat_map(|site| self.all_copies(site)) {
            values[copy] = 1.0;
        }
        values
    }

    /// Gives all copies of a hex the value of the one that comes first in reading order.
    pub fn copied_from_first(&self, mut values: SiteValues) -> SiteValues {
        for site in self.mesh.sites() {
            values[site] = values[self.partners(site).fold(site, Site::min)];
        }
        values
    }

    /// Whether the site has a partner in every other copy.
    #[inline]
    pub fn is_partnered(&self, site: Site) -> bool {
        self.copies == 1 || self.partners(site).count() + 1 == self.copies
    }

    /// Whether the site is the lowest of its copies, and so is the one that a pass handles for them all.
    #[inline]
    pub fn is_canonical(&self, site: Site) -> bool {
        self.partners(site).all(|partner| partner >= site)
    }

    /// `dice` keyed for one hex, in the same way for all its copies.
    #[inline]
    pub fn dice_at(&self, dice: Dice, site: Site) -> Dice {
        dice.with(self.partners(site).fold(site, Site::min) as u64)
    }

    /// A factor near 1 by which this seed differs from the recipe. The setting `variety` gives its range.
    pub fn variation(&self, dice: Dice) -> f64 {
        let change = self.recipe.settings.variety * (2.0 * dice.named("stray").roll() - 1.0);
        if change > 0.0 { 1.0 + change } else { 1.0 / (1.0 - change) }
    }

    /// Samples any function at each site, without standardising it. `finest` is the size of its smallest features.
    pub fn sample_raw(&self, finest: f64, value: impl Fn(NoisePoint) -> f64 + Sync) -> SiteValues {
        let mut values = sampling::sample(self.mesh.grid, finest, value);
        self.make_symmetric(&mut values);
        values
    }

    /// Gives all copies of a hex their mean value, which keeps a field smooth where the copies meet.
    pub fn make_symmetric(&self, values: &mut [f32]) {
        if self.copies <= 1 {
            return;
        }
        for site in self.mesh.sites().filter(|site| self.is_canonical(*site)) {
            let sum: f32 = self.all_copies(site).map(|copy| values[copy]).sum();
            let mean = sum / self.all_copies(site).count() as f32;
            for copy in self.all_copies(site) {
                values[copy] = mean;
            }
        }
    }

    /// The symmetric, standardised values of `noise` at each site.
    pub fn sample(&self, noise: &Noise) -> SiteValues {
        // Each octave is sampled on a lattice of its own, so that only the finest is evaluated often.
        let mut terms = noise.terms().into_iter().map(|(weight, term)| {
            sampling::sample(self.mesh.grid, term.finest_feature(), |point| weight * term.at(point))
        });
        let mut values = terms.next().unwrap_or_else(|| vec![0.0; self.mesh.sites().len()]);
        for term in terms {
            for (sum, value) in values.iter_mut().zip(term) {
                *sum += value;
            }
        }
        self.make_symmetric(&mut values);
        sampling::standardise(&mut values);
        values
    }

    /// Fractal Perlin noise whose largest features are `scale` hexes across.
    pub fn noise(&self, dice: Dice, scale: f64, octaves: u32) -> SiteValues {
        self.sample(&Noise::fractal_perlin(self.mesh.grid, dice, scale, octaves))
    }

    /// The values of one of the recipe's fields that is made of noise alone. They are the same for every pass and layer.
    pub fn noise_field(&self, id: &Id) -> SiteValues {
        let dice = self.dice.named("fields");
        let zoom = self.variation(dice).sqrt();
        self.sample(&noise_of_field(&self.recipe.fields, id, self.mesh.grid, dice, zoom))
    }
}
