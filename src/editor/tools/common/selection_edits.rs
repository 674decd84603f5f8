//! Selecting, and what is done with a selection or a stamp.

use std::sync::Arc;

use super::areas;
use super::operation::HeldKeys;
use super::pen::{Pen, counterpart};
use super::settings::{HeldStamp, ShapeKind};
use crate::editor::actions::clipboard::Clipping;
use crate::editor::tools::Tool;
use crate::grid::{Coord, Grid, Hex, HexSet, HexTransform, Isometry};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Object, PasteOptions, Plane, Stamp};

impl Pen<'_> {
    pub fn select(&mut self, tool: Tool) {
        let (order, map, grid) = (self.order, &self.base.map, self.grid);
        let drawn = match tool {
            // A plain click selects nothing, which is the way to let a selection go.
            _ if order.points.len() == 1 && order.held == HeldKeys::default() => Vec::new(),
            Tool::Lasso => areas::lasso(grid, &order.points),
            _ => areas::figure(grid, ShapeKind::Rectangle, order.ends()),
        };
        let area = |motion: &Isometry| match (
            tool,
            grid.coord(order.points[0]).and_then(|at| motion.coord(grid, at)),
        ) {
            (Tool::Rectangle | Tool::Lasso, _) => {
                HexSet::of(grid, drawn.iter().filter_map(|at| motion.coord(grid, *at)))
            }
            (_, None) => HexSet::new(grid),
            (Tool::WholeNetwork, Some(at)) => areas::network(map, order.layer, at),
            (_, Some(at)) => areas::alike(map, order.layer, at, Plane::Terrain, tool == Tool::Same),
        };
        let keep: fn(u32, u32) -> u32 = match (order.held.shift, order.held.control) {
            (false, false) => |_, new| new,
            (true, false) => |old, new| old | new,
            (false, true) => |old, new| old & !new,
            (true, true) => |old, new| old & new,
        };
        let areas =
            self.motions.iter().map(area).reduce(|all, area| all.combine(&area, |all, area| all | area));
        self.draft.selection = self.base.selection.combine(&areas.unwrap_or_else(|| HexSet::new(grid)), keep);
    }

    /// `changes` leaves out the layers that are locked.
    fn take(&self, hexes: &HexSet, changes: bool) -> Option<Stamp> {
        let order = self.order;
        let layers = order.settings.selected_layers(&self.base.map, order.layer);
        Stamp::copy_from(
            &self.base.map,
            layers.filter(|layer| !changes || !order.locked[*layer]).collect(),
            hexes,
        )
    }

    pub fn capture(&mut self) {
        self.draft.selection =
            HexSet::of(self.grid, areas::figure(self.grid, ShapeKind::Rectangle, self.order.ends()));
        self.draft.taken = self
            .take(&self.draft.selection, false)
            .map(|stamp| Clipping { stamp: Arc::new(stamp), text: None });
    }

    pub fn lift(&mut self, copies: bool, clears: bool) {
        let Some(stamp) = self.take(&self.base.selection, clears) else { return };
        if clears {
            stamp.cut_from(&mut self.draft.map);
        }
        let own = own_part(self.grid, &self.base.selection, &self.motions, self.order.points[0]);
        let stamp = own.and_then(|own| self.take(&own, clears)).unwrap_or(stamp);
        self.draft.taken = copies.then(|| Clipping::for_clipboard(stamp));
    }

    fn paste(
        &mut self,
        stamp: &Stamp,
        place: &dyn Fn(Hex) -> Option<Coord>,
        owner: &dyn Fn(&PlayerId) -> PlayerId,
    ) {
        let (order, rock_is_transparent) = (self.order, self.order.settings.rock_is_transparent);
        let is_filtered = order.settings.filter.is_some();
        let may_change = &|layer: LayerIndex| !order.locked[layer];
        stamp.paste(
            &mut self.draft.map,
            &PasteOptions { layer: order.layer, place, is_filtered, owner, may_change, rock_is_transparent },
        );
    }

    /// The selection does not hold a stamp in, since it is often what the stamp was copied from.
    pub fn stamp(&mut self) {
        let (order, map, grid) = (self.order, &self.base.map, self.grid);
        let Some(HeldStamp(stamp)) = &order.settings.stamp else { return };
        let admits = |at: &Coord| order.settings.filter_admits(map, order.layer, *at);
        for (copy, motion) in self.motions.clone().into_iter().enumerate().rev() {
            let place = |offset| {
                motion
                    .coord(grid, grid.coord(order.ends()[1] + order.settings.turn.apply(offset))?)
                    .filter(admits)
            };
            // An owner who is not on this map gives way to the one that new objects get.
            let owner = |id: &PlayerId| match order
                .settings
                .stamp_owner
                .iter()
                .chain([id])
                .find(|it| map.player(it).is_some())
            {
                _ if id.is_none() => PlayerId::NONE,
                known => counterpart(
                    map,
                    &known.cloned().unwrap_or_else(|| order.settings.placing.owner(map)),
                    (copy, motion),
                ),
            };
            self.paste(stamp, &place, &owner);
            self.touch(stamp.offsets().filter_map(place));
        }
    }

    pub fn move_selection(&mut self, turn: HexTransform) {
        let ([from, to], grid, parts) = (
            self.order.ends(),
            self.grid,
            parts(self.grid, &self.base.selection, &self.motions, self.order.points[0]),
        );
        let pieces = parts
            .iter()
            .zip(self.motions.clone())
            .filter_map(|(part, motion)| Some((motion, self.take(part, true)?)));
        let pieces: Vec<_> = pieces.collect();
        pieces.iter().for_each(|(.., stamp)| stamp.cut_from(&mut self.draft.map));
        let mut selection = HexSet::new(grid);
        for (motion, stamp) in pieces.iter().rev() {
            let turn = motion.turn.inverse().then(turn).then(motion.turn);
            let origin = stamp.origin_after(turn, motion.turn) + motion.turn.apply(to - from);
            let place = |offset| grid.coord(origin + turn.apply(offset));
            self.paste(stamp, &place, &PlayerId::clone);
            stamp.offsets().filter_map(place).for_each(|at| _ = selection.insert(at));
            stamp.carry_regions(&mut self.draft.map, &place);
        }
        self.draft.selection = if pieces.is_empty() { self.base.selection.clone() } else { selection };
    }

    /// Its partners under a symmetry move with it.
    pub fn carry(&mut self, object: &Object) {
        let grid = self.grid;
        let Some(to) = grid.coord(self.order.ends()[1]) else { return };
        let mut moved = Vec::new();
        for (copy, motion) in self.motions.iter().enumerate() {
            let Some((from, at)) = motion.coord(grid, object.at).zip(motion.coord(grid, to)) else {
                continue;
            };
            let is_partner = |it: &Object| {
                from != object.at
                    && (it.class, &it.kind, &it.layer) == (object.class, &object.kind, &object.layer)
            };
            // Two copies may share one partner, which must move only once.
            let mut left = self.draft.map.objects.at(from).iter();
            if let Some(old) =
                left.find(|it| if copy == 0 { ***it == *object } else { is_partner(it) }).cloned()
            {
                self.draft.map.objects.remove(&old);
                moved.push(Object { at, ..Object::clone(&old) });
            }
        }
        self.draft.chosen = moved.first().cloned();
        moved.into_iter().for_each(|object| self.draft.map.objects.add(object));
    }
}

/// Under a symmetry, each selected hex goes with the copy of the grabbed place that it is nearest to.
fn parts(grid: Grid, selection: &HexSet, motions: &[Isometry], grabbed: Hex) -> Vec<HexSet> {
    let grips: Vec<_> = motions.iter().map(|motion| motion.coord(grid, grid.coord(grabbed)?)).collect();
    if grips.len() == 1 {
        return vec![selection.clone()];
    }
    let mut parts = vec![HexSet::new(grid); grips.len()];
    for at in selection.iter() {
        let distance = |copy: &usize| grips[*copy].map_or(u32::MAX, |grip| grid.distance(at, grip));
        parts[(0..grips.len()).min_by_key(distance).unwrap_or(0)].insert(at);
    }
    parts
}

/// Of a selection that a symmetry has made in several pieces, the grabbed one. Putting it down makes the others again.
pub(crate) fn own_part(grid: Grid, selection: &HexSet, motions: &[Isometry], grabbed: Hex) -> Option<HexSet> {
    let own = (motions.len() > 1).then(|| parts(grid, selection, motions, grabbed).swap_remove(0))?;
    let stands_apart = own
        .iter()
        .flat_map(|at| grid.neighbours(at))
        .all(|next| own.contains(next) || !selection.contains(next));
    let copies = HexSet::of(
        grid,
        motions.iter().flat_map(|motion| own.iter().filter_map(|at| motion.coord(grid, at))),
    );
    (stands_apart && copies == *selection).then_some(own)
}
