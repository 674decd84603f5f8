//! Keeps things apart, by excluding the hexes around each and around its symmetric copies.

use super::world_context::WorldContext;
use crate::grid::{Mesh, Site};

pub(super) struct Exclusion {
    is_excluded: Vec<bool>,
}

impl Exclusion {
    pub fn new(mesh: &Mesh) -> Self {
        Self { is_excluded: vec![false; mesh.sites().len()] }
    }

    pub fn excludes(&self, site: Site) -> bool {
        self.is_excluded[site]
    }

    /// Excludes all hexes within `radius` of `site` and of its copies.
    pub fn reserve(&mut self, world: &WorldContext<'_>, site: Site, radius: u32) {
        // A greater radius would only go round a wrapping map again.
        let radius = radius.min(world.mesh.grid.width().max(world.mesh.grid.height()));
        for copy in world.all_copies(site) {
            for near in world.mesh.within(copy, radius) {
                self.is_excluded[near] = true;
            }
        }
    }

    /// Reserves a site unless it is excluded or is within `radius` of its own copies. Returns whether it did.
    pub fn try_reserve(&mut self, world: &WorldContext<'_>, site: Site, radius: u32) -> bool {
        let is_apart = |copy: Site| copy == site || world.mesh.distance(site, copy) > radius;
        let has_room = !self.is_excluded[site] && world.partners(site).all(is_apart);
        if has_room {
            self.reserve(world, site, radius);
        }
        has_room
    }
}
