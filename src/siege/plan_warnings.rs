//! Warnings about parts of a timed plan that are allowed but can never happen: an order that is never begun, and a
//! condition about an order that the plan does not give.

use std::collections::BTreeSet;

use super::{Plan, PlanPart};
use crate::id::Id;
use crate::map::{Class, Input, Map, Order, Referent, Visit};
use crate::text::counted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PlanWarning {
    #[error(
        "order {number} of {unit:?} never begins, because the `Guard` before it never ends; \
         put a `FromTurn` between them"
    )]
    AfterGuard { unit: String, number: usize },
    #[error(
        "this condition names order {number} of {actor:?}, but the plan gives {actor:?} {}",
        counted(*count, "order", "orders")
    )]
    NoSuchOrder { actor: String, number: usize, count: usize },
}

impl Plan {
    /// Finds the first order that some clauses name and that the plan does not give.
    fn missing_order(&self, clauses: &(impl Visit + Clone)) -> Option<PlanWarning> {
        let mut warning = None;
        // A field for the number of an order comes right after the field for its actor.
        let mut actor = Id::NONE;
        clauses.clone().visit(&mut |field| {
            if let Input::Reference(Referent::Actor, id) = &field.input {
                actor = Id::clone(id);
            } else if let Input::Number(number, _) = &field.input
                && field.name == "order"
            {
                let number = **number as usize;
                let count = self.orders.get(&actor).map_or(0, Vec::len);
                if number > count && warning.is_none() {
                    warning = Some(PlanWarning::NoSuchOrder { actor: actor.to_string(), number, count });
                }
            }
        });
        warning
    }

    pub(super) fn warnings(&self, map: &Map) -> Vec<(PlanPart, PlanWarning)> {
        let mut warnings = Vec::new();
        let cities = map.objects.iter().filter(|object| object.class == Class::City);
        let cities: BTreeSet<_> = cities.map(|city| &city.id).collect();
        for (id, orders) in &self.orders {
            for (index, order) in orders.iter().enumerate() {
                let part = || PlanPart::Order(id.clone(), index);
                let is_after_guard =
                    orders[..index].last() == Some(&Order::Guard) && !matches!(order, Order::FromTurn { .. });
                // A city cannot guard. That order is refused, and the city goes on to its next order.
                if is_after_guard && !cities.contains(id) {
                    warnings
                        .push((part(), PlanWarning::AfterGuard { unit: id.to_string(), number: index + 1 }));
                }
                warnings.extend(self.missing_order(order).map(|warning| (part(), warning)));
            }
        }
        for (name, condition) in &self.milestones {
            let part = PlanPart::Milestone(name.clone());
            warnings.extend(self.missing_order(condition).map(|warning| (part, warning)));
        }
        for (index, expectation) in self.expect.iter().enumerate() {
            let part = PlanPart::Expectation(index);
            warnings.extend(self.missing_order(expectation).map(|warning| (part, warning)));
        }
        warnings
    }
}
