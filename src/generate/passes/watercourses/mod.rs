//! The `Watercourses` pass: takes the water that falls from the layer above across this one.
//!
//! Water comes in at a spring under each doline or sump. Springs that lie near one another feed one river, which ends
//! at a sump if the layer below takes it on, and otherwise in a lake. `routing` finds the courses, and `eroding` then
//! wears their passages. A spring from which no river can run gets a pool, so that no water is lost.

mod eroding;
mod inflows;
mod routing;

use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Watercourses;

/// A layer with fewer hollow hexes has no room for water besides its caves.
const MIN_HOLLOW: usize = 60;

pub(super) fn watercourses(context: &mut PassContext<'_>, pass: &Watercourses) -> Outcome {
    if context.draft.hollow_target < MIN_HOLLOW {
        return Outcome::Nothing(Obstacle::TooSmallForChannels { min_hollow: MIN_HOLLOW });
    }
    let inflows = inflows::inflows(context, pass);
    context.draft.causes.inherited_stems = inflows::inherited_stems(context, &inflows);
    let outlets = inflows::outlets(context, pass);
    if inflows.is_empty() && outlets.is_empty() {
        return Outcome::NoneWanted;
    }
    let drainage = routing::route(context, pass, &inflows, outlets);
    eroding::erode(context, pass, &drainage);
    let obstacle = if context.hexes_allowed(drainage.flags) < MIN_HOLLOW / 4 {
        Obstacle::WaterCapReached
    } else {
        Obstacle::NoRoomForSpring
    };
    let outcome = context.tally([drainage.courses.len(), inflows.len()], ["stream", "streams"], obstacle);
    context.reconnect_and_fit();
    outcome
}
