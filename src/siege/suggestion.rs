//! The order that a click on a hex most likely means, for one unit or city.

use std::sync::Arc;

use super::travel::blockers;
use super::turns::can_be_given;
use crate::id::PlayerId;
use crate::map::{Class, Clause, Input, Map, Object, Order, Plane, Referent, Target};
use crate::survey::Spot;

/// Finds a unit on a spot that is hostile to `player`.
fn enemy_on<'a>(map: &'a Map, player: &PlayerId, spot: Spot) -> Option<&'a Object> {
    blockers(map, player, spot).find(|object| object.class == Class::Unit).map(AsRef::as_ref)
}

/// Gives the likeliest order for `actor` at a spot. `is_above` says whether the actor will come from a higher layer.
pub(crate) fn suggested_order(
    map: &Map,
    actor: &Arc<Object>,
    spot @ (layer, column): Spot,
    is_above: bool,
) -> Option<Order> {
    let hex = map.hex(layer, column);
    let at = || Target::Hex(column);
    let on = || map.layer(layer).id().clone();
    let is_held = map.objects.at(column).iter().any(|object| {
        matches!(object.class, Class::City | Class::Building)
            && map.touches(object, layer)
            && map.are_hostile(&object.owner, &actor.owner)
    });
    let is_damaged = hex.hollow && hex.state.is_some_and(|state| map.rules().states[state].damage > 0);
    let dig_down = layer
        .above()
        .filter(|_| is_above)
        .map(|above| Order::DigDown { at: at(), layer: map.layer(above).id().clone() });
    let candidates = [
        map.is_undermined(column).then(|| Order::FireUntilFallen { at: at() }),
        enemy_on(map, &actor.owner, spot)
            .filter(|_| !is_held)
            .map(|enemy| Order::Hunt { target: enemy.id.clone() }),
        is_held.then(|| Order::Attack { at: at(), layer: on() }),
        dig_down.filter(|_| hex.is_rock()),
        hex.is_rock().then(|| Order::Dig { at: at(), layer: on() }),
        hex.is_rock().then(|| Order::Excavate { at: at(), layer: on(), by: PlayerId::NONE }),
        (hex.content[Plane::State] == map.rules().siege.rubble_state)
            .then(|| Order::Clear { at: at(), layer: on() }),
        is_damaged.then(|| Order::Shore { at: at(), layer: on() }),
        Some(Order::March { to: at(), layer: on() }),
        hex.owner.is_none().then(|| Order::Claim { at: at(), layer: on(), by: PlayerId::NONE }),
    ];
    candidates.into_iter().flatten().find(|order| can_be_given(map, actor, order))
}

/// Fills in the place, the layer and the enemy of the order `template` from a spot. Gives `None` if the order needs an
/// enemy and the spot has none. A route starts where the actor is.
pub(crate) fn aimed_order(
    map: &Map,
    actor: &Object,
    template: &Order,
    spot @ (layer, at): Spot,
) -> Option<Order> {
    let mut order = template.clone();
    for field in order.fields() {
        if let Input::Place(target) = field.input {
            *target = Target::Hex(at);
        } else if let Input::Places(targets) = field.input {
            *targets = vec![Target::Hex(actor.at), Target::Hex(at)];
        } else if let Input::Reference(Referent::Layer, id) = field.input {
            *id = map.layer(layer).id().clone();
        } else if let Input::Reference(Referent::Unit, id) = field.input {
            *id = enemy_on(map, &actor.owner, spot)?.id.clone();
        }
    }
    Some(order)
}

/// Says whether an order is given by clicking its place or its enemy.
pub(crate) fn is_aimed(order: &Order) -> bool {
    let is_target = |input: &Input<'_>| {
        matches!(input, Input::Place(_) | Input::Places(_) | Input::Reference(Referent::Unit, _))
    };
    order.clone().fields().iter().any(|field| is_target(&field.input))
}

/// Lists each kind of order that a unit or a city can be given, as it is before a click aims it.
pub(crate) fn possible_orders(map: &Map, actor: &Arc<Object>) -> Vec<Order> {
    let mut orders = Order::blanks();
    for order in &mut orders {
        for field in order.fields() {
            if let Input::Reference(Referent::Layer, id) = field.input {
                id.clone_from(&actor.layer);
            } else if let Input::Reference(Referent::Building, id) = field.input {
                *id = map.rules().buildings.ids().next().cloned().unwrap_or_default();
            }
        }
    }
    orders.retain(|order| can_be_given(map, actor, order));
    orders
}
