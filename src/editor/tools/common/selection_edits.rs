//! Changing the selection, and copying, clearing and moving the hexes in it.

use std::sync::Arc;

use super::areas;
use super::operation::HeldKeys;
use super::pen::Pen;
use crate::editor::document::clipping::Clipping;
use crate::grid::{Coord, Grid, Hex, HexSet, HexTransform, Isometry};
use crate::id::PlayerId;
use crate::map::Stamp;

impl Pen<'_> {
    /// Selects hexes that the user has drawn round. A plain click selects nothing, which clears the selection.
    pub fn select_drawn(&mut self, hexes: impl FnOnce() -> Vec<Coord>) {
        let grid = self.grid;
        let is_plain_click = self.operation.points.len() == 1 && self.operation.held == HeldKeys::default();
        let drawn = if is_plain_click { Vec::new() } else { hexes() };
        self.select(|isometry| HexSet::of(grid, drawn.iter().filter_map(|at| isometry.coord(grid, *at))));
    }

    /// Selects an area that each copy finds from its image of the pressed hex.
    pub fn select_area(&mut self, area_from: impl Fn(Coord) -> HexSet) {
        let grid = self.grid;
        let pressed = grid.coord(self.operation.points[0]);
        self.select(|isometry| match pressed.and_then(|at| isometry.coord(grid, at)) {
            Some(start) => area_from(start),
            None => HexSet::new(grid),
        });
    }

    /// Combines the areas of all copies with the old selection, as the held keys say.
    fn select(&mut self, area_of_copy: impl Fn(&Isometry) -> HexSet) {
        let combine: fn(u32, u32) -> u32 = match (self.operation.held.shift, self.operation.held.control) {
            (false, false) => |_, new| new,
            (true, false) => |old, new| old | new,
            (false, true) => |old, new| old & !new,
            (true, true) => |old, new| old & new,
        };
        let areas = self.isometries.iter().map(area_of_copy);
        let union = areas.reduce(|all, area| all.combine(&area, |all, area| all | area));
        self.draft.selection =
            self.base.selection.combine(&union.unwrap_or_else(|| HexSet::new(self.grid)), combine);
    }

    fn stamp_of(&self, hexes: &HexSet) -> Option<Stamp> {
        let layers = self.operation.settings.selected_layers(&self.base.map, self.operation.layer);
        Stamp::copy_from(&self.base.map, layers.collect(), hexes)
    }

    fn stamp_of_unlocked_layers(&self, hexes: &HexSet) -> Option<Stamp> {
        let layers = self.operation.settings.selected_layers(&self.base.map, self.operation.layer);
        Stamp::copy_from(
            &self.base.map,
            layers.filter(|layer| !self.operation.locked[*layer]).collect(),
            hexes,
        )
    }

    fn own_part_of_selection(&self) -> Option<HexSet> {
        own_part(self.grid, &self.base.selection, &self.isometries, self.operation.points[0])
    }

    /// Copies the dragged rectangle, to be used as a stamp.
    pub fn capture_stamp(&mut self) {
        self.draft.selection = HexSet::of(self.grid, areas::rectangle(self.grid, self.operation.ends()));
        let stamp = self.stamp_of(&self.draft.selection);
        self.draft.copied = stamp.map(|stamp| Clipping { stamp: Arc::new(stamp), text: None });
    }

    pub fn copy_selection(&mut self) {
        let own = self.own_part_of_selection().and_then(|own| self.stamp_of(&own));
        let stamp = own.or_else(|| self.stamp_of(&self.base.selection));
        self.draft.copied = stamp.map(Clipping::for_clipboard);
    }

    pub fn cut_selection(&mut self) {
        let Some(whole) = self.delete_selection() else { return };
        let own = self.own_part_of_selection().and_then(|own| self.stamp_of_unlocked_layers(&own));
        self.draft.copied = Some(Clipping::for_clipboard(own.unwrap_or(whole)));
    }

    /// Returns what was deleted.
    pub fn delete_selection(&mut self) -> Option<Stamp> {
        let stamp = self.stamp_of_unlocked_layers(&self.base.selection)?;
        stamp.cut_from(&mut self.draft.map);
        Some(stamp)
    }

    /// Transforms the selected hexes, and moves them from the operation's first point to its last.
    pub fn move_selection(&mut self, transform: HexTransform) {
        let [from, to] = self.operation.ends();
        let grid = self.grid;
        let mut pieces = Vec::new();
        for (part, isometry) in
            parts(grid, &self.base.selection, &self.isometries, from).iter().zip(&self.isometries)
        {
            if let Some(stamp) = self.stamp_of_unlocked_layers(part) {
                pieces.push((isometry.turn, stamp));
            }
        }
        if pieces.is_empty() {
            self.draft.selection = self.base.selection.clone();
            return;
        }
        for (_, stamp) in &pieces {
            stamp.cut_from(&mut self.draft.map);
        }
        let mut moves = Vec::new();
        for (mirroring, stamp) in &pieces {
            let transform = mirroring.inverse().then(transform).then(*mirroring);
            let origin = stamp.origin_after(transform, *mirroring) + mirroring.apply(to - from);
            moves.push((stamp, move |offset| grid.coord(origin + transform.apply(offset))));
        }
        // The objects that move are off the map now, and bring their own hexes and paths when they are pasted.
        self.draft.map.rewrite_links(|layer, field, item| {
            let carried =
                moves.iter().find_map(|(stamp, place)| stamp.carry_link((layer, field, item), place));
            carried.or_else(|| Some(item.clone()))
        });
        let mut selection = HexSet::new(grid);
        for (stamp, place) in moves.into_iter().rev() {
            self.paste(stamp, [&place, &place], &PlayerId::clone);
            for at in stamp.offsets().filter_map(place) {
                selection.insert(at);
            }
            stamp.carry_regions(&mut self.draft.map, &place);
        }
        self.draft.selection = selection;
    }
}

/// Splits a selection among the copies of a symmetry. Each hex goes to the copy whose image of `grabbed` is nearest.
fn parts(grid: Grid, selection: &HexSet, isometries: &[Isometry], grabbed: Hex) -> Vec<HexSet> {
    if isometries.len() == 1 {
        return vec![selection.clone()];
    }
    let images: Vec<_> =
        isometries.iter().map(|isometry| isometry.coord(grid, grid.coord(grabbed)?)).collect();
    let mut parts = vec![HexSet::new(grid); images.len()];
    for at in selection.iter() {
        let distance = |copy: &usize| images[*copy].map_or(u32::MAX, |image| grid.distance(at, image));
        let nearest = (0..images.len()).min_by_key(distance).unwrap_or(0);
        parts[nearest].insert(at);
    }
    parts
}

/// The grabbed piece, if a symmetry has made the selection in separate pieces. Pasting it makes the others again.
pub(crate) fn own_part(
    grid: Grid,
    selection: &HexSet,
    isometries: &[Isometry],
    grabbed: Hex,
) -> Option<HexSet> {
    if isometries.len() <= 1 {
        return None;
    }
    let own = parts(grid, selection, isometries, grabbed).swap_remove(0);
    let stands_apart = own
        .iter()
        .flat_map(|at| grid.neighbours(at))
        .all(|next| own.contains(next) || !selection.contains(next));
    let copies = isometries.iter().flat_map(|isometry| own.iter().filter_map(|at| isometry.coord(grid, at)));
    let is_whole_selection = HexSet::of(grid, copies) == *selection;
    (stands_apart && is_whole_selection).then_some(own)
}
