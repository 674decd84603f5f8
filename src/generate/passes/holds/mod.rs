//! The `Holds` pass: a city for each player, over halls on several floors.
//!
//! On the surface the pass founds each city near its player's start, claims the land, and draws the plan. Each floor digs
//! a part of what the floor above it has dug, as the rules of excavation demand, and so the halls stand over one another.

mod building;
mod founding;
mod halls;

use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Holds;
use crate::rules::Realm;

pub(super) fn holds(context: &mut PassContext<'_>, pass: &Holds) -> Outcome {
    match context.draft.layer_kind().realm {
        Realm::Surface => founding::found_cities(context, pass),
        Realm::Underground => halls::dig_halls(context, pass),
        Realm::Ether => Outcome::Nothing(Obstacle::NoHoldAbove),
    }
}
