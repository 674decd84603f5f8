//! What every tool draws through, so that all heed symmetry, the selection, the filter and locks alike.

use std::sync::Arc;

use super::order::Order;
use crate::editor::document::Draft;
use crate::editor::ink::{Ink, Placing};
use crate::grid::{Coord, Grid, HexSet, Motion};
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
            self.each_copy(layer, hexes, |map, hexes, copy| {
                let (ink, placing) = for_copy(map, ink, &placing, copy);
                ink.put(map, layer, hexes, &placing);
            });
        }
    }

    /// For an area that depends on the map, which each copy finds for itself from its image of `start`.
    pub fn ink_from(&mut self, start: Option<Coord>, area: impl Fn(Coord) -> HexSet, ink: &Ink) {
        let (order, selection) = (self.order, &self.base.selection);
        for (copy, motion) in self.motions.iter().enumerate().rev() {
            let Some(mut hexes) = start.and_then(|start| motion.coord(self.grid, start)).map(&area) else {
                continue;
            };
            if order.settings.filter.is_some() {
                hexes = HexSet::of(self.grid, hexes.iter().filter(|at| self.admits(*at)));
            } else if !selection.is_empty() {
                hexes = hexes.combine(selection, |hexes, selected| hexes & selected);
            }
            let (ink, placing) = for_copy(&self.base.map, ink, &order.settings.placing, copy);
            ink.put_set(&mut self.draft.map, order.layer, &hexes, &placing);
        }
    }
}

/// Each copy goes to the next player.
fn for_copy(map: &Map, ink: &Ink, placing: &Placing, copy: usize) -> (Ink, Placing) {
    let ink = match ink {
        Ink::Value(plane, player) if plane.names_players() => {
            Ink::Value(*plane, map.player_after(player, copy))
        }
        _ => ink.clone(),
    };
    (ink, Placing { owner: Some(map.player_after(&placing.owner(map), copy)), ..placing.clone() })
}
