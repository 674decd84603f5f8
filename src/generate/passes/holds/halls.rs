//! Digs and furnishes the halls of the holds on one floor.

use super::building::{can_dig, claim, place};
use crate::generate::causes::Hold;
use crate::generate::floor_plan::{FloorPlan, Part, PartKind};
use crate::generate::layer_draft::{HexFlags, LayerDraft};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::passes::ruins::paved_state;
use crate::generate::recipe::Pass;
use crate::generate::recipe::pass_kinds::Holds;
use crate::grid::Site;
use crate::id::{Id, PlayerId};
use crate::map::{Class, EXCAVATED, Object, Paint, Plane};
use crate::rules::Rules;

/// Holds are dug only until the floor has this share of its hollow, counting what was hollow already.
const MAX_TOTAL_SHARE: f64 = 0.7;

/// The state for a hold's rooms: the ruleset's first undamaged, developed hollow state, or else the state of paved
/// floor.
fn room_state(rules: &Rules) -> &Id {
    let developed = rules.states.iter().find(|state| state.hollow && state.developed && state.damage == 0);
    developed.map_or_else(|| paved_state(rules), |state| &state.id)
}

/// Whether some `Holds` pass of the recipe puts up a building that excavates.
fn has_lodge(context: &PassContext<'_>) -> bool {
    let excavates = |id: &Id| context.rules.buildings.find(id.as_str()).is_some_and(|kind| kind.excavates);
    let mut passes = context.world.recipe.layers.iter().flat_map(|layer| &layer.passes);
    passes.any(|pass| matches!(pass, Pass::Holds(holds) if holds.buildings.iter().any(excavates)))
}

pub(super) fn dig_halls(context: &mut PassContext<'_>, pass: &Holds) -> Outcome {
    let rules = context.rules;
    let Some(above) = context.stack.upper.last().filter(|above| !above.causes.holds.is_empty()) else {
        let mut cities = context.draft.kind_table.objects.iter().filter(|object| object.class == Class::City);
        return if cities.any(|city| context.draft.has(context.mesh.grid.index(city.at), HexFlags::FIXED)) {
            Outcome::NoneWanted
        } else {
            Outcome::Nothing(Obstacle::NoHoldAbove)
        };
    };
    let origin = [Paint::Put(Plane::Origin, Id::new(EXCAVATED))];
    let origin = if has_lodge(context) { &origin[..] } else { &[] };
    let room = context.draft.hollow_limit(MAX_TOTAL_SHARE).saturating_sub(context.draft.hollow_count);
    // A hold always gets its square.
    let size = (pass.size as usize).min(room / (above.causes.holds.len() * context.world.copies)).max(1);
    let mut made = 0;
    let mut obstacle = Obstacle::NoRoomForHalls;
    for Hold { owners, plan } in &above.causes.holds {
        let dice = context.dice.with(plan.parts[0].floor[0] as u64);
        let plan = plan.reduced(context.mesh, size, dice, |site| can_dig(context, context.draft, site));
        let lacks_tech = |owner| context.draft.kind_table.missing_tech(owner, context.draft.index).is_some();
        if owners.iter().any(lacks_tech) {
            obstacle = Obstacle::OwnerLacksTech;
            continue;
        }
        let Some(plan) = plan else { continue };
        for part in &plan.parts {
            context.paint(&part.floor, Plane::State, paved_state(rules));
            if part.kind == PartKind::Room {
                context.paint(&part.floor[1..], Plane::State, room_state(rules));
            }
            claim(context, &part.floor, owners, origin);
        }
        // Only a passage may be dug through the walls, and it is cheapest at a gate.
        for part in plan.parts.iter().filter(|part| part.kind != PartKind::Gate) {
            context.mark_around(&part.floor, HexFlags::FIRM | HexFlags::PASSAGES_ONLY);
        }
        furnish(context, pass, owners, &plan, above);
        let sites: Vec<_> = plan.parts.iter().flat_map(|part| part.floor.iter().copied()).collect();
        // No entrance opens into a hold, and nothing grows in it.
        for &site in &sites {
            context.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        }
        context.draft.causes.holds.push(Hold { owners: owners.clone(), plan });
        made += 1;
    }
    let outcome = context.tally([made, above.causes.holds.len()], ["hold", "holds"], obstacle);
    context.reconnect_and_fit();
    outcome
}

/// Gives a floor of a hold its shaft, its buildings and its garrison.
fn furnish(
    context: &mut PassContext<'_>,
    pass: &Holds,
    owners: &[PlayerId],
    plan: &FloorPlan,
    above: &LayerDraft,
) {
    let of_kind = |kind| plan.parts.iter().filter(move |part| part.kind == kind);
    let square = &plan.parts[0].floor;
    let is_free_above = |site: &Site| {
        let has_object = |object: &Object| context.mesh.grid.index(object.at) == *site;
        above.has(*site, HexFlags::PASSABLE) && !above.objects.iter().any(has_object)
    };
    // A shaft is not counted among the entrances, since not everyone may use it.
    let shaft = square.iter().rev().copied().find(is_free_above).filter(|_| !pass.shaft.is_none());
    for copy in shaft.into_iter().flat_map(|shaft| context.world.all_copies(shaft)) {
        context.place_object(Class::Connection, &pass.shaft, above.id(), copy);
    }
    let middle = |room: &Part| room.floor[room.floor.len() / 2];
    let rest_of_square = square[2..].iter().copied().step_by(2).filter(|site| Some(*site) != shaft);
    let plots = [square[0]].into_iter().chain(of_kind(PartKind::Room).map(middle)).chain(rest_of_square);
    for (building, site) in pass.buildings.iter().zip(plots) {
        place(context, owners, Class::Building, building, site);
    }
    let gates = of_kind(PartKind::Gate).map(|gate| gate.floor[0]);
    let posts = gates.chain(square[1..].iter().copied().filter(|site| Some(*site) != shaft).step_by(2));
    for (unit, site) in pass.garrison.iter().zip(posts.collect::<Vec<_>>().into_iter().cycle()) {
        place(context, owners, Class::Unit, unit, site);
    }
}
