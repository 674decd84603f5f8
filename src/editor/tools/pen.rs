//! What every tool draws through, so that all heed symmetry, the selection, the filter and locks alike.

use std::sync::Arc;

use super::order::Order;
use crate::editor::document::Draft;
use crate::editor::ink::{Ink, Placing};
use crate::grid::{Coord, Grid, Motion};
use crate::map::{Class, Map, Object};

/// More than this many are not outlined.
const MOST_TOUCHED: usize = 6000;

pub(super) struct Pen<'a> {
    pub order: &'a Order,
    /// The document as the gesture found it.
    pub base: &'a Draft,
    pub draft: Draft,
    pub grid: Grid,
    /// By copy. They are drawn last first, so that where copies overlap the user's own wins.
    pub motions: Vec<Motion>,
}

impl<'a> Pen<'a> {
    pub fn new(order: &'a Order, base: &'a Draft, draft: Draft) -> Self {
        let grid = base.map.grid();
        Self { order, base, draft, grid, motions: order.settings.symmetry.motions(order.arena) }
    }

    pub fn admits(&self, at: Coord) -> bool {
        let Draft { map, selection, .. } = self.base;
        (selection.is_empty() || selection.contains(at))
            && self.order.settings.filter_admits(map, self.order.layer, at)
    }

    /// A connection has an end on two layers, and a lock on either keeps it as it was.
    pub fn keep_locked_objects(&mut self) {
        let (base, map, locked) = (&self.base.map, &mut self.draft.map, &self.order.locked);
        let is_locked = |object: &&Arc<Object>| {
            (0..locked.len()).any(|layer| locked[layer] && base.touches(object, layer))
        };
        let changes = locked.contains(&true).then(|| map.changed_chunks(base)).flatten().unwrap_or_default();
        for change in changes.into_iter().filter(|change| change.layer.is_none()) {
            let changed: Vec<_> =
                map.objects.in_chunk(change.place).iter().filter(is_locked).cloned().collect();
            changed.iter().for_each(|object| map.objects.remove(object));
            base.objects
                .in_chunk(change.place)
                .iter()
                .filter(is_locked)
                .for_each(|it| map.objects.add(Object::clone(it)));
        }
    }

    pub fn touch(&mut self, hexes: impl IntoIterator<Item = Coord>) {
        let room = MOST_TOUCHED - self.draft.touched.len();
        self.draft.touched.extend(hexes.into_iter().take(room));
    }

    /// Lets `act` change the images of `hexes` in each copy, whose number it is given.
    pub fn each_copy(
        &mut self,
        layer: usize,
        hexes: &[Coord],
        mut act: impl FnMut(&mut Map, Vec<Coord>, usize),
    ) {
        for (copy, motion) in self.motions.clone().into_iter().enumerate().rev() {
            let image = |at: &Coord| motion.coord(self.grid, *at).filter(|image| copy == 0 || image != at);
            let images: Vec<_> = hexes.iter().filter_map(image).filter(|at| self.admits(*at)).collect();
            if !self.order.locked[layer] {
                self.touch(images.iter().copied().filter(|_| !self.order.accumulates()));
                act(&mut self.draft.map, images, copy);
            }
        }
    }

    pub fn ink(&mut self, layer: usize, hexes: &[Coord], ink: &Ink) {
        self.place(layer, hexes, ink, self.order.settings.placing.clone());
    }

    pub fn place(&mut self, layer: usize, hexes: &[Coord], ink: &Ink, placing: Placing) {
        let ends = placing.upper_end(&self.base.map, layer).map(|upper| &self.order.locked[upper..upper + 2]);
        if !matches!(ink, Ink::Object(Class::Connection, _)) || ends.is_some_and(|ends| !ends.contains(&true))
        {
            self.each_copy(layer, hexes, |map, hexes, copy| put(map, layer, hexes, ink, &placing, copy));
        }
    }

    /// For an area that depends on the map, which each copy finds for itself from its image of `start`.
    pub fn ink_from(&mut self, start: Option<Coord>, area: impl Fn(Coord) -> Vec<Coord>, ink: &Ink) {
        for (copy, motion) in self.motions.clone().into_iter().enumerate().rev() {
            let mut hexes =
                start.and_then(|start| motion.coord(self.grid, start)).map_or_else(Vec::new, &area);
            hexes.retain(|at| self.admits(*at));
            put(&mut self.draft.map, self.order.layer, hexes, ink, &self.order.settings.placing, copy);
        }
    }
}

/// Each copy goes to the next player.
fn put(map: &mut Map, layer: usize, hexes: Vec<Coord>, ink: &Ink, placing: &Placing, copy: usize) {
    let placing = Placing { owner: Some(map.player_after(&placing.owner(map), copy)), ..placing.clone() };
    match ink {
        Ink::Value(plane, player) if plane.names_players() => {
            Ink::Value(*plane, map.player_after(player, copy))
        }
        _ => ink.clone(),
    }
    .put(map, layer, hexes, &placing);
}
