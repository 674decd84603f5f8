//! Holds a special pass to its mask. While the pass runs, the hexes outside the mask are fixed, as locked hexes are, and
//! a density counts only the hexes inside.

use super::layer_draft::HexFlags;
use super::pass_context::PassContext;
use super::recipe::Pass;

pub(super) fn within_mask<T>(
    _pass: &Pass,
    context: &mut PassContext<'_>,
    run: impl FnOnce(&mut PassContext<'_>) -> T,
) -> T {
    let Some(mask) = &context.inputs.mask else { return run(context) };
    let outside = context.sites_where(|site| !mask[site] && !context.draft.has(site, HexFlags::FIXED));
    let free_count = context.draft.free_count;
    for &site in &outside {
        context.draft.mark(site, HexFlags::FIXED);
    }
    context.draft.free_count = free_count.saturating_sub(outside.len());
    let result = run(context);
    for &site in &outside {
        context.draft.unmark(site, HexFlags::FIXED);
    }
    context.draft.free_count = free_count;
    context.draft.mark_reshaped();
    result
}
