//! The steps of building a hold that are the same on every layer. Under a symmetry, each copy of a hold has an owner of
//! its own.

use crate::generate::layer_draft::{HexFlags, LayerDraft};
use crate::generate::pass_context::PassContext;
use crate::grid::Site;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Paint, Plane};

/// Whether a hold may be dug at a site of `floor`, and at all its copies.
pub(super) fn can_dig(context: &PassContext<'_>, floor: &LayerDraft, site: Site) -> bool {
    let is_dry = |next: &Site| !floor.has(*next, HexFlags::LIQUID);
    context.world.all_copies(site).all(|copy| floor.is_unclaimed(copy))
        && context.mesh.around(site).iter().all(is_dry)
}

/// Gives each copy of `sites` to its owner, and paints `more` on it.
pub(super) fn claim(context: &mut PassContext<'_>, sites: &[Site], owners: &[PlayerId], more: &[Paint]) {
    for &site in sites {
        for (copy, owner) in context.world.all_copies(site).zip(owners) {
            if context.draft.has(copy, HexFlags::FIXED) {
                continue;
            }
            let mut cell = context.draft.cells[copy];
            for paint in [&Paint::Put(Plane::Owner, owner.to_id())].into_iter().chain(more) {
                cell = context.draft.cell_after(cell, paint);
            }
            context.draft.set(copy, cell);
        }
    }
}

/// Puts an object on each copy of a site, for that copy's owner. A building has its highest level.
pub(super) fn place(context: &mut PassContext<'_>, owners: &[PlayerId], class: Class, kind: &Id, site: Site) {
    let (rules, layer) = (context.rules, context.draft.id().clone());
    for (copy, owner) in context.world.all_copies(site).zip(owners) {
        let object = context.place_object(class, kind, &layer, copy);
        object.owner = owner.clone();
        object.level = object.highest_level(rules).unwrap_or(object.level);
        context.draft.guarded.insert(copy);
    }
}
