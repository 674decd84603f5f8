//! The `Specials` pass: gives random hexes of the surface one of the special resources of their terrain.

use crate::generate::layer_draft::Brush;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Specials;
use crate::map::Plane;
use crate::rules::Terrain;

pub(super) fn specials(context: &mut PassContext<'_>, pass: &Specials) -> Outcome {
    let brushes_of = |terrain: &Terrain| -> Vec<_> {
        terrain.specials.iter().map(|special| Brush::new(Plane::Resource, &special.resource)).collect()
    };
    let mut brushes_by_terrain: Vec<_> = context.rules.terrains.iter().map(brushes_of).collect();
    let weights = context.weights();
    for site in context.mesh.sites() {
        let dice = context.world.dice_at(context.dice, site);
        if dice.roll() < pass.share * weights.over_mean(site)
            && let Some(terrain) = context.draft.hex(site).terrain
        {
            let brushes = &mut brushes_by_terrain[terrain];
            let choice = dice.named("which").below(brushes.len());
            if let Some(brush) = brushes.get_mut(choice) {
                context.put(site, brush);
            }
        }
    }
    context.outcome(Obstacle::NoTerrainWithSpecials)
}
