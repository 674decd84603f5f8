//! Moving, turning, duplicating, copying and deleting the selected objects, without their ground.
//!
//! All objects move by one axial shift, so a formation keeps its shape across seams and between shifted rows. No object
//! ever leaves the map: a move stops at the edge, and a turn that does not fit is refused.

use std::sync::Arc;

use super::object_group::{EditedObjects, Member, ObjectGroup};
use super::operation::ObjectAction;
use super::pen::Pen;
use crate::editor::document::clipping::Clipping;
use crate::grid::{Centroid, Coord, Grid, Hex, HexTransform};
use crate::map::{Class, Object, ObjectSet, Stamp};

const AT_THE_EDGE: &str = "The objects cannot move further: they are at the edge of the map";

impl<'a> Pen<'a> {
    /// The group of `selected`, which the user holds by the operation's first point.
    pub fn object_group<'s>(&self, selected: &'s ObjectSet) -> ObjectGroup<'s>
    where
        'a: 's,
    {
        let grabbed = self.grid.coord(self.operation.points[0]).unwrap_or_default();
        ObjectGroup::new(&self.base.map, selected, &self.operation.locked, &self.isometries, grabbed)
    }

    pub fn keep_edited_objects(&mut self, edited: EditedObjects) {
        self.draft.map = edited.map;
        self.draft.selected_objects = Some(edited.selected);
        self.draft.undo_name = Some(edited.undo_name);
        self.draft.warning = edited.warning;
    }

    pub fn act_on_objects(&mut self, action: &ObjectAction) {
        let operation = self.operation;
        let group = self.object_group(&operation.selected_objects);
        let edited = match *action {
            ObjectAction::Change(ref change) => group.change(change),
            ObjectAction::Nudge { right, down } => group.nudge(right, down),
            ObjectAction::Turn(transform) => group.turn(transform),
            ObjectAction::Duplicate => group.duplicate(),
            ObjectAction::Delete => group.delete("Delete"),
            ObjectAction::Cut => {
                self.draft.copied = group.clipping();
                group.delete("Cut")
            }
            ObjectAction::Copy => {
                // A lock does not keep an object from being copied.
                let unlocked = vec![false; operation.locked.len()];
                let grabbed = self.grid.coord(operation.points[0]).unwrap_or_default();
                self.draft.copied =
                    ObjectGroup::new(group.map, group.selected, &unlocked, &self.isometries, grabbed)
                        .clipping();
                return;
            }
        };
        self.keep_edited_objects(edited);
    }
}

impl ObjectGroup<'_> {
    fn grid(&self) -> Grid {
        self.map.grid()
    }

    /// Holds only the user's own objects, since pasting under the symmetry makes their partners again.
    fn clipping(&self) -> Option<Clipping> {
        Stamp::of_objects(self.map, &self.own().cloned().collect()).map(Clipping::for_clipboard)
    }

    /// Moves the objects by `shift`, or as far along it as all of them stay on the map.
    pub fn shift(&self, shift: Hex) -> EditedObjects {
        let shift = self.longest_shift_towards(shift);
        self.rewrite("Move", |member| {
            let own_shift = member.copy.isometry.turn.apply(shift);
            self.placed(member, &|hex| hex + own_shift).filter(|_| shift != Hex::ZERO)
        })
    }

    fn longest_shift_towards(&self, wanted: Hex) -> Hex {
        let grid = self.grid();
        let falls_off = |at: Coord, shift: Hex| grid.coord(grid.hex(at) + shift).is_none();
        // An object that has stopped one shift is likely to stop the next, so it is tried before all the others.
        let mut obstacles: Vec<Coord> = Vec::new();
        for shift in wanted.line_to(Hex::ZERO) {
            if obstacles.iter().any(|at| falls_off(*at, shift)) {
                continue;
            }
            let overshoot =
                |at: &Coord| (grid.hex(*at) + shift).distance_to(grid.nearest(grid.hex(*at) + shift));
            let fallen = self.own().map(|object| object.at).filter(|at| falls_off(*at, shift));
            match fallen.max_by_key(overshoot) {
                Some(at) => obstacles.push(at),
                None => return shift,
            }
        }
        Hex::ZERO
    }

    /// The member after `motion`, or `None` if that is off the map. The motion gets hexes on the object's side of a seam.
    fn placed(&self, member: &Member, motion: &dyn Fn(Hex) -> Hex) -> Option<Object> {
        member.object.moved(self.map.rules(), self.grid(), motion)
    }

    /// The shift that moves the first of the user's objects by the given columns and rows.
    fn step(&self, right: i8, down: i8) -> Hex {
        let first = self.own().next().map_or_else(Coord::default, |object| object.at);
        let next = [first.column as i32 + i32::from(right), first.row as i32 + i32::from(down)];
        self.grid().hex_of_offset(next) - self.grid().hex(first)
    }

    fn nudge(&self, right: i8, down: i8) -> EditedObjects {
        let step = self.step(right, down);
        if self.longest_shift_towards(step) == Hex::ZERO {
            self.refuse(AT_THE_EDGE)
        } else {
            self.shift(step)
        }
    }

    /// The turned objects get the same middle hex as before, so turns that add up to nothing bring each of them back.
    fn turn(&self, transform: HexTransform) -> EditedObjects {
        let grid = self.grid();
        let first = self.own().next().map_or_else(Coord::default, |object| object.at);
        let Some(centroid) = Centroid::of(self.own().map(|object| grid.nearest_copy(first, object.at)))
        else {
            return self.shift(Hex::ZERO);
        };
        let [middle, turned_middle] =
            [centroid, centroid.turned(transform)].map(|centroid| centroid.nearest_hex(grid.layout()));
        let turned = |member: &Member| {
            let isometry = member.copy.isometry;
            // The member's hex is taken back to the user's own copy, turned there, and brought to its copy again.
            let image_of_first = isometry.hex(grid.hex(first));
            let near = grid.coord(image_of_first).unwrap_or(member.object.at);
            let from_first = grid.nearest_copy(near, member.object.at) - grid.hex(near);
            let over_seam = image_of_first + from_first - grid.hex(member.object.at);
            let over_seam = if grid.coord(image_of_first).is_some() { over_seam } else { Hex::ZERO };
            self.placed(member, &|hex| {
                let own = isometry.turn.inverse().apply(hex + over_seam - isometry.hex(Hex::ZERO));
                isometry.hex(transform.apply(own) + middle - turned_middle)
            })
        };
        if self.members.iter().any(|member| member.copy.number == 0 && turned(member).is_none()) {
            return self.refuse("The objects were not rotated or flipped: some would end up outside the map");
        }
        self.rewrite("Turn", turned)
    }

    /// Copies of units join their stacks. If there is any other object, all copies go one hex aside, where they show.
    fn duplicate(&self) -> EditedObjects {
        // A player has only one start.
        let has_copy =
            |member: &&Member| member.object.class != Class::Start || member.object.owner.is_none();
        let copied: Vec<_> = self.members.iter().filter(has_copy).collect();
        if copied.is_empty() && !self.members.is_empty() {
            return self.refuse("A player can have only one start");
        }
        let mut shift = Hex::ZERO;
        if copied.iter().any(|member| member.object.class != Class::Unit) {
            let mut steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().map(|(x, y)| self.step(x, y));
            shift = steps.find(|step| self.longest_shift_towards(*step) == *step).unwrap_or_default();
        }
        let mut are_selected = Vec::new();
        let mut copies = Vec::new();
        for member in copied {
            let own_shift = member.copy.isometry.turn.apply(shift);
            if let Some(copy) = self.placed(member, &|hex| hex + own_shift) {
                are_selected.push(member.is_selected);
                copies.push(copy);
            }
        }
        let mut map = self.map.clone();
        let added: Vec<Arc<Object>> = map.add_and_list_objects(copies);
        let selected = added.into_iter().zip(are_selected).filter(|(_, is_selected)| *is_selected);
        let selected: ObjectSet = selected.map(|(copy, _)| copy).collect();
        self.result("Duplicate", map, if selected.is_empty() { self.selected.clone() } else { selected })
    }
}
