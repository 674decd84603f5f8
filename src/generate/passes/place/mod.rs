//! The `Place` pass: stamps, objects, labels, regions and spots of paint, by number.
//!
//! The pass first chooses all its places, and then puts everything down. Under a symmetry each place has a copy in every
//! part of the map, and the count includes the copies. A count that the copies cannot meet exactly is rounded up.

mod choosing;
mod fitting;
mod putting_down;

use crate::error::Cancelled;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Place;

pub(super) fn place(context: &mut PassContext<'_>, pass: &Place) -> Result<Outcome, Cancelled> {
    let mut thing = fitting::Thing::new(context, pass);
    if thing.is_empty() {
        return Ok(Outcome::Nothing(Obstacle::NothingChosen));
    }
    if pass.per == "player" && context.inputs.owners.starts.is_empty() {
        return Ok(Outcome::Nothing(Obstacle::NoStarts));
    }
    let chosen = choosing::choose_places(context, pass, &mut thing)?;
    let (placed, refusal) = putting_down::put_down(context, &mut thing, &chosen.places, chosen.wanted);
    let obstacle = if placed > chosen.wanted {
        Obstacle::RoundedUpForSymmetry { copies: context.world.copies }
    } else {
        refusal.clone().or(chosen.obstacle).unwrap_or(context.empty_mask_obstacle())
    };
    Ok(match refusal {
        Some(refusal) if placed == chosen.wanted => Outcome::Incomplete(refusal),
        Some(_) | None => Outcome::counted(placed, chosen.wanted, Some(obstacle)),
    })
}
