//! The planes that mods add, while a layer is generated. A draft keeps them in its own copy of the map.
//!
//! No guarantee depends on such a plane, so only a locked hex refuses a value. Generating clears the planes that the
//! recipe paints. Any other custom plane is the user's own work: it is kept, and formulas can read it.

use std::collections::BTreeSet;

use super::layer_draft::{HexFlags, LayerDraft};
use super::recipe::pass_kinds::Paints;
use super::sampling::SiteValues;
use super::world_context::WorldContext;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Code, CustomPlane, DeclaredPlane, PlaneValue};

impl LayerDraft {
    fn custom_plane(&self, id: &Id) -> Option<&CustomPlane> {
        self.kind_table.layer(self.index).custom_planes.get(id)
    }

    /// The plane's number on each hex, which is 0 where it has none.
    pub fn custom_numbers(&self, id: &Id) -> SiteValues {
        let Some(plane) = self.custom_plane(id) else { return vec![0.0; self.cells.len()] };
        plane.codes().map(|code| code.number().map_or(0.0, |number| number.get() as f32)).collect()
    }

    /// Gives 1 where the plane has any of `ids`, among which `none` stands for an unpainted hex.
    pub fn hexes_with_custom_value(&self, id: &Id, ids: &[Id]) -> SiteValues {
        let values: Vec<_> = ids.iter().filter_map(|id| PlaneValue::parse(id.as_str()).ok()).collect();
        let Some(plane) = self.custom_plane(id) else {
            return vec![f32::from(values.contains(&None)); self.cells.len()];
        };
        let codes: Vec<_> = values.iter().filter_map(|value| plane.code_of(value.as_ref())).collect();
        plane.codes().map(|code| f32::from(codes.contains(&code))).collect()
    }

    /// Gives each site its value, unless the site is locked. Returns the number of sites that were not locked.
    pub fn set_custom_values(
        &mut self,
        id: &Id,
        values: impl IntoIterator<Item = (Site, Option<PlaneValue>)>,
    ) -> usize {
        let grid = self.kind_table.grid();
        let mut count = 0;
        for (site, value) in values {
            if self.has(site, HexFlags::FIXED) {
                continue;
            }
            let plane = self.kind_table.custom_plane_mut(self.index, id);
            let (at, code) = (grid.coord_of_index(site), plane.encode(value.as_ref()));
            if plane.code(at) != code {
                plane.set(at, code);
                self.change_count += 1;
                self.custom_change_count += 1;
            }
            count += 1;
        }
        self.kind_table.pack_custom_planes();
        count
    }

    /// Paints the custom plane of a general pass on `sites`, if it has one. `numbers` are the results of the pass's
    /// formula `value`.
    pub fn paint_custom_plane(
        &mut self,
        world: &WorldContext<'_>,
        paints: Paints<'_>,
        numbers: Option<&SiteValues>,
        sites: &[Site],
    ) {
        let rules = self.kind_table.rules().clone();
        let Some(declared) = DeclaredPlane::find(&rules, paints.plane) else { return };
        let choice = PlaneValue::parse(paints.choice.as_str()).unwrap_or_default();
        let value_at = |site: Site| match numbers {
            // Every symmetric copy of a hex gets the number of the first copy.
            Some(numbers) => declared.nearest(numbers[world.all_copies(site).fold(site, Site::min)].into()),
            None => choice.clone(),
        };
        self.set_custom_values(paints.plane, sites.iter().map(|site| (*site, value_at(*site))));
    }

    /// Erases the planes that the recipe paints on this layer, or that its stamps have, wherever the layer is generated.
    pub fn clear_generated_planes(&mut self, world: &WorldContext<'_>) {
        if self.kind_table.layer(self.index).custom_planes.is_empty() {
            return;
        }
        let mut ids: BTreeSet<_> =
            world.checked.files.stamps.values().flat_map(|stamp| stamp.custom_plane_ids()).collect();
        for layer in &world.recipe.layers {
            let passes = layer
                .passes
                .iter()
                .filter(|pass| layer.id == *self.id() || pass.through().contains(self.id()));
            ids.extend(passes.filter_map(|pass| Some(pass.paints()?.plane)));
        }
        for id in ids {
            let Some(plane) = self.custom_plane(id) else { continue };
            let painted: Vec<_> = plane.codes().map(Code::is_painted).collect();
            self.set_custom_values(
                id,
                world.mesh.sites().filter(|site| painted[*site]).map(|site| (site, None)),
            );
        }
    }
}
