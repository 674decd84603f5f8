//! The part of a layer to which `Caverns` passes with masks have confined its caves.
//!
//! The layer's openness then applies to that part alone, and only there are caves widened or narrowed. Hollows outside
//! it, such as rivers and the passages that join the parts, are extra, and are limited only by the hollow of the whole
//! layer.

use super::layer_draft::{CaveArea, HexFlags, LayerDraft};
use super::pass_context::PassContext;
use super::sampling::share_of;
use crate::grid::Site;

/// Where a layer's caves lay before a `Caverns` pass with a mask.
pub(super) enum EarlierCaves {
    Nowhere,
    Within(Vec<bool>),
    Everywhere,
}

impl CaveArea {
    /// Makes the mask of the running pass the layer's area.
    pub fn enter_mask(context: &mut PassContext<'_>) -> EarlierCaves {
        let earlier = match Self::remove(context.draft) {
            Some(area) => EarlierCaves::Within(area.is_inside),
            None if context.draft.shape_field.is_empty() => EarlierCaves::Nowhere,
            None => EarlierCaves::Everywhere,
        };
        let layer = context.world.recipe.layer(context.draft.id());
        let is_inside = |site| context.inputs.allows(site) && !context.draft.has(site, HexFlags::FIXED);
        context.draft.cave_area = Some(Self {
            is_inside: context.mesh.sites().map(is_inside).collect(),
            share: layer.map_or(0.0, |layer| layer.hollow_share(context.settings)),
            layer_target: context.draft.hollow_target,
            layer_max_water: context.draft.max_water,
        });
        Self::update_targets(context.draft);
        earlier
    }

    /// Adds the ground of the earlier caves to the area again.
    pub fn leave_mask(context: &mut PassContext<'_>, earlier: EarlierCaves) {
        match (earlier, &mut context.draft.cave_area) {
            (EarlierCaves::Within(earlier), Some(area)) => {
                for (is_inside, was_inside) in area.is_inside.iter_mut().zip(earlier) {
                    *is_inside |= was_inside;
                }
            }
            (EarlierCaves::Everywhere, _) => {
                Self::remove(context.draft);
            }
            (EarlierCaves::Nowhere | EarlierCaves::Within(_), _) => {}
        }
        Self::update_targets(context.draft);
    }

    /// Removes the draft's cave area, so that the caves may use the whole layer again.
    pub fn remove(draft: &mut LayerDraft) -> Option<Self> {
        let area = draft.cave_area.take()?;
        draft.hollow_target = area.layer_target;
        draft.max_water = area.layer_max_water;
        Some(area)
    }

    /// Works out the draft's `hollow_target` and `max_water` anew, if it has an area.
    pub fn update_targets(draft: &mut LayerDraft) {
        let Some(area) = &draft.cave_area else { return };
        let sites = || 0..area.is_inside.len();
        let size = sites().filter(|site| area.is_inside[*site]).count();
        let hollow_outside =
            sites().filter(|site| !area.is_inside[*site] && draft.has(*site, HexFlags::HOLLOW)).count();
        let water_share = area.layer_max_water as f64 / area.layer_target.max(1) as f64;
        // The rivers that were laid for the whole layer need enough caves to stay under the cap on water.
        let needed_for_water = (draft.water_count as f64 / water_share.max(1e-3)).ceil() as usize;
        let target =
            (hollow_outside + share_of(size, area.share)).max(needed_for_water).min(area.layer_target);
        draft.max_water = (target as f64 * water_share) as usize;
        draft.hollow_target = target;
    }

    /// Whether the caves of `draft` may be widened or narrowed at a site.
    #[inline]
    pub fn allows(draft: &LayerDraft, site: Site) -> bool {
        draft.cave_area.as_ref().is_none_or(|area| area.is_inside[site])
    }
}
