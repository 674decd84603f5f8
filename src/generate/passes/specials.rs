//! Each terrain's specials.

use crate::generate::layer_draft::Brush;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Specials;
use crate::map::Plane;

pub(super) fn specials(context: &mut PassContext<'_>, pass: &Specials) -> Outcome {
    let (world, dice, rules) = (context.world, context.dice, context.rules);
    let mut brushes: Vec<Vec<_>> = rules
        .terrains
        .iter()
        .map(|it| it.specials.iter().map(|it| Brush::new(Plane::Resource, &it.resource)).collect())
        .collect();
    for site in context.mesh.sites().filter(|site| world.dice_at(dice, *site).roll() < pass.share) {
        let Some(specials) = context.draft.hex(site).terrain.map(|terrain| &mut brushes[terrain]) else {
            continue;
        };
        let which = world.dice_at(dice, site).named("which").below(specials.len());
        specials.get_mut(which).into_iter().for_each(|brush| context.put(site, brush));
    }
    context.outcome("no hex that it drew has a terrain with specials; raise its `share`")
}
