//! The `Paint` pass: any planes, on every hex of its mask or on a share of them.

use crate::generate::ink::Ink;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Paint;
use crate::grid::Site;

pub(super) fn paint(context: &mut PassContext<'_>, pass: &Paint) -> Outcome {
    let mut ink = Ink::new(pass.paints(), context.rules);
    if ink.is_empty() && pass.plane.is_none() && pass.owner.is_none() && pass.region.is_none() {
        return Outcome::Nothing(Obstacle::NothingChosen);
    }
    let (world, inputs) = (context.world, context.inputs);
    let weight = inputs.weight();
    let is_drawn = |site: Site| {
        let chance = pass.share * weight.map_or(1.0, |weight| f64::from(weight[site]));
        chance >= 1.0 || world.dice_at(context.dice, site).roll() < chance
    };
    let sites = context.sites_where(|site| inputs.allows(site) && world.is_canonical(site) && is_drawn(site));
    let repainted = context.apply_ink(sites, &mut ink, &pass.owner);
    context.paint_custom_plane(pass.paints(), &repainted.sites);
    if pass.protects && ink.shapes_ground {
        context.protect(&repainted.sites);
    }
    context.add_region(&pass.region, &repainted.sites);
    if let Some(limit) = repainted.reached_limit.filter(|_| !repainted.sites.is_empty()) {
        return Outcome::Incomplete(limit);
    }
    Outcome::placed_or(!repainted.sites.is_empty(), repainted.obstacle.unwrap_or(Obstacle::ShareTooLow))
}
