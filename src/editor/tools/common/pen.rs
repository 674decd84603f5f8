//! What every tool draws through, so that all heed symmetry, the selection, the filter and locks alike.

use std::sync::Arc;

use super::ink::{Ink, PlacementOptions};
use super::operation::Operation;
use crate::editor::document::Draft;
use crate::grid::{Coord, Grid, HexSet, Isometry};
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map, Object};

/// More than this many are not outlined.
const MAX_TOUCHED: usize = 6000;

pub(crate) struct Pen<'a> {
    pub order: &'a Operation,
    /// The document as the gesture found it.
    pub base: &'a Draft,
    pub draft: Draft,
    pub grid: Grid,
    /// By copy. They are drawn last first, so that where copies overlap the user's own wins.
    pub motions: Vec<Isometry>,
}

impl<'a> Pen<'a> {
    pub fn new(order: &'a Operation, base: &'a Draft, draft: Draft) -> Self {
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
            (0..locked.len()).map(LayerIndex::new).any(|layer| locked[layer] && base.touches(object, layer))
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
        let room = MAX_TOUCHED - self.draft.touched.len();
        self.draft.touched.extend(hexes.into_iter().take(room));
    }

    /// Lets `act` change the images of `hexes` in each copy, whose number it is given.
    pub fn each_copy(
        &mut self,
        layer: LayerIndex,
        hexes: &[Coord],
        mut act: impl FnMut(&mut Map, Vec<Coord>, usize),
    ) {
        for (copy, motion) in self.motions.clone().into_iter().enumerate().rev() {
            let image = |at: &Coord| motion.coord(self.grid, *at).filter(|image| copy == 0 || image != at);
            let images: Vec<_> = hexes.iter().filter_map(image).filter(|at| self.admits(*at)).collect();
            let is_refused =
                |at: Coord| !self.order.settings.filter_admits(&self.base.map, self.order.layer, at);
            self.draft.was_filtered |= hexes.iter().filter_map(image).any(is_refused);
            if !self.order.locked[layer] {
                self.touch(images.iter().copied().filter(|_| !self.order.accumulates()));
                act(&mut self.draft.map, images, copy);
            }
        }
    }

    pub fn ink(&mut self, layer: LayerIndex, hexes: &[Coord], ink: &Ink) {
        self.place(layer, hexes, ink, self.order.settings.placing.clone());
    }

    pub fn place(&mut self, layer: LayerIndex, hexes: &[Coord], ink: &Ink, placing: PlacementOptions) {
        let ends = placing
            .upper_end(&self.base.map, layer)
            .map(|upper| &self.order.locked[upper.get()..=upper.below().get()]);
        if !matches!(ink, Ink::Object(Class::Connection, _)) || ends.is_some_and(|ends| !ends.contains(&true))
        {
            let (placing, motions) =
                (placing.near(&self.base.map, ink, layer, hexes.first().copied()), self.motions.clone());
            self.each_copy(layer, hexes, |map, hexes, copy| {
                let (ink, placing) = for_copy(map, ink, &placing, (copy, motions[copy]));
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
            let (ink, placing) = for_copy(&self.base.map, ink, &order.settings.placing, (copy, *motion));
            ink.put_set(&mut self.draft.map, order.layer, &hexes, &placing);
        }
    }
}

/// Who gets a copy of what `player` gets: the one whose start is that copy of theirs, or else one further down the list.
pub(crate) fn counterpart(map: &Map, player: &PlayerId, (copy, motion): (usize, Isometry)) -> PlayerId {
    let is_start = |object: &&Arc<Object>| object.class == Class::Start;
    let by_start = || {
        let own = map.objects.iter().filter(is_start).find(|start| start.owner == *player)?;
        let theirs = map.objects.at(motion.coord(map.grid(), own.at)?).iter().find(is_start)?;
        Some(theirs.owner.clone()).filter(|owner| owner != player && map.player(owner).is_some())
    };
    (copy > 0 && !player.is_none()).then(by_start).flatten().unwrap_or_else(|| map.player_after(player, copy))
}

fn for_copy(
    map: &Map,
    ink: &Ink,
    placing: &PlacementOptions,
    copy: (usize, Isometry),
) -> (Ink, PlacementOptions) {
    match ink {
        Ink::Value(plane, player) if plane.names_players() => {
            (Ink::Value(*plane, counterpart(map, &player.into(), copy).to_id()), placing.clone())
        }
        Ink::Value(..) => (ink.clone(), placing.clone()),
        Ink::Object(..) => (
            ink.clone(),
            PlacementOptions { owner: Some(counterpart(map, &placing.owner(map), copy)), ..placing.clone() },
        ),
    }
}
