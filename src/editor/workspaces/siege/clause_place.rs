//! The things that are edited in a form of clauses: objectives, triggers, orders and milestones.

use crate::id::Id;
use crate::map::{ClauseField, Condition, Map, Names, Objective, Order, Referent, Trigger, Visit};
use crate::siege::Plan;

/// Where one such thing is in the map or the plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClausePlace {
    Objective(Id),
    Trigger(Id),
    /// The order with this index, in the queue of a unit or a city.
    Order(Id, usize),
    Milestone(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClauseItem {
    Objective(Objective),
    Trigger(Trigger),
    Order(Order),
    /// A milestone with its name.
    Milestone(String, Condition),
}

/// A field that the user is choosing on the map. While there is one, a click on the map does nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClausePick {
    pub place: ClausePlace,
    /// The fields are counted from 0, in the order in which [`Visit::visit`] meets them.
    pub field: usize,
    /// What the user is to click, such as "a hex".
    pub wanted: &'static str,
}

impl ClausePick {
    pub fn hint(&self) -> String {
        format!("Click {} · Esc cancels", self.wanted)
    }
}

impl Visit for ClauseItem {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        match self {
            Self::Objective(objective) => objective.visit(visitor),
            Self::Trigger(trigger) => trigger.visit(visitor),
            Self::Order(order) => order.visit(visitor),
            Self::Milestone(_, condition) => condition.visit(visitor),
        }
    }
}

impl ClausePlace {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Objective(_) => "objective",
            Self::Trigger(_) => "trigger",
            Self::Order(..) => "order",
            Self::Milestone(_) => "milestone",
        }
    }

    /// Gives words that tell the place from all others, such as "trigger 2".
    pub fn describe(&self, names: &Names) -> String {
        let scenario = &names.map().metadata().scenario;
        let numbered = |index: Option<usize>| format!("{} {}", self.noun(), index.unwrap_or_default() + 1);
        match self {
            Self::Objective(id) => numbered(scenario.objectives.iter().position(|other| other.id == *id)),
            Self::Trigger(id) => numbered(scenario.triggers.iter().position(|other| other.id == *id)),
            Self::Order(actor, index) => {
                format!("{} of {}", numbered(Some(*index)), names.title(Referent::Actor, actor))
            }
            Self::Milestone(name) => format!("the milestone “{name}”"),
        }
    }

    pub fn item(&self, map: &Map, plan: &Plan) -> Option<ClauseItem> {
        let scenario = &map.metadata().scenario;
        match self {
            Self::Objective(id) => {
                scenario.objectives.iter().find(|other| other.id == *id).cloned().map(ClauseItem::Objective)
            }
            Self::Trigger(id) => {
                scenario.triggers.iter().find(|other| other.id == *id).cloned().map(ClauseItem::Trigger)
            }
            Self::Order(actor, index) => plan.orders.get(actor)?.get(*index).cloned().map(ClauseItem::Order),
            Self::Milestone(name) => {
                Some(ClauseItem::Milestone(name.clone(), plan.milestones.get(name)?.clone()))
            }
        }
    }

    /// Puts `item` in the place of the one that is here. A milestone does not take the name of another.
    pub fn replace(&self, item: ClauseItem, map: &mut Map, plan: &mut Plan) {
        match (self, item) {
            (Self::Objective(id), ClauseItem::Objective(new)) => {
                if let Some(old) = map.metadata_mut().scenario.objectives.iter_mut().find(|old| old.id == *id)
                {
                    *old = new;
                }
            }
            (Self::Trigger(id), ClauseItem::Trigger(new)) => {
                if let Some(old) = map.metadata_mut().scenario.triggers.iter_mut().find(|old| old.id == *id) {
                    *old = new;
                }
            }
            (Self::Order(actor, index), ClauseItem::Order(new)) => {
                if let Some(old) = plan.orders.get_mut(actor).and_then(|orders| orders.get_mut(*index)) {
                    *old = new;
                }
            }
            (Self::Milestone(old), ClauseItem::Milestone(name, condition)) => {
                if (*old == name || !plan.milestones.contains_key(&name))
                    && plan.milestones.remove(old).is_some()
                {
                    plan.milestones.insert(name, condition);
                }
            }
            (Self::Objective(_) | Self::Trigger(_) | Self::Order(..) | Self::Milestone(_), _) => {}
        }
    }

    pub fn remove(&self, map: &mut Map, plan: &mut Plan) {
        match self {
            Self::Objective(id) => map.metadata_mut().scenario.objectives.retain(|other| other.id != *id),
            Self::Trigger(id) => map.metadata_mut().scenario.triggers.retain(|other| other.id != *id),
            Self::Order(actor, index) => plan.remove_order(actor, *index),
            Self::Milestone(name) => {
                plan.milestones.remove(name);
            }
        }
    }
}
