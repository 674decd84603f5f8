//! A value of a field that the user is choosing on the map. While there is one, the pointer does nothing else.

use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::Value;
use crate::rules::{Field, FieldKind};

/// Whose field is being picked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PickTarget {
    SelectedObjects,
    Region(Id),
    /// The map, as the dialog on top holds it. The next two are in a dialog too.
    Map,
    Layer,
    Player(PlayerId),
}

/// What is to be picked.
#[derive(Clone, Debug)]
pub(crate) struct PickOrder {
    pub field: Id,
    /// For a list, the items that it has.
    pub items: Vec<Value>,
    /// The position of the item to replace. At the end of the list, any number of items are added.
    pub position: usize,
}

impl PickOrder {
    pub fn whole(field: &Field) -> Self {
        Self::item(field, &[], 0)
    }

    pub fn item(field: &Field, items: &[Value], position: usize) -> Self {
        Self { field: field.id.clone(), items: items.to_vec(), position }
    }
}

pub(crate) struct FieldPick {
    pub target: PickTarget,
    pub field: Field,
    pub order: PickOrder,
    /// The hexes that have been clicked, each with the value that it stands for.
    pub picked: Vec<(Coord, Value)>,
    /// Whether the button is held, so that a drag adds to a path.
    pub is_dragging: bool,
}

impl FieldPick {
    /// Whether more than one click may make the value.
    pub fn takes_many(&self) -> bool {
        self.field.kind == FieldKind::Path || self.field.list && self.order.position == self.order.items.len()
    }

    /// The field's new value, if anything has been picked.
    pub fn value(&self) -> Option<Value> {
        let (_, first) = self.picked.first()?;
        let new = if self.field.kind == FieldKind::Path {
            vec![Value::path(self.picked.iter().map(|(at, _)| *at))]
        } else if self.field.list {
            self.picked.iter().map(|(_, value)| value.clone()).collect()
        } else {
            vec![first.clone()]
        };
        if !self.field.list {
            return new.into_iter().next();
        }
        let (before, rest) = self.order.items.split_at(self.order.position.min(self.order.items.len()));
        Some(Value::List([before, &new, rest.get(1..).unwrap_or_default()].concat()))
    }

    /// What the user is told to do.
    pub fn hint(&self) -> String {
        let name = &self.field.name;
        let (one, many) = if self.field.kind == FieldKind::Object {
            ("an object", "objects")
        } else if self.field.kind == FieldKind::Region {
            ("a region", "regions")
        } else {
            ("a hex", "hexes")
        };
        if self.takes_many() {
            format!(
                "{name}: click its {many} · Enter or a second click finishes · right click removes the last · Esc cancels"
            )
        } else {
            format!("{name}: click {one} · Esc cancels")
        }
    }
}
