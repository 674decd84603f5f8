//! What every tool draws through, so that all of them obey symmetry, the selection, the filter and locks alike.
//!
//! A symmetry makes numbered copies of a gesture, and the user's own is copy 0. The copies are drawn from the last
//! to the first, so that the user's own wins where they overlap.

use std::sync::Arc;

use super::areas;
use super::ink::Ink;
use super::operation::Operation;
use super::placement::PlacementOptions;
use crate::editor::document::draft::Draft;
use crate::grid::{Coord, Grid, Hex, HexSet, Isometry};
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map, Object, PasteOptions, Stamp};

/// The window outlines no more hexes of a gesture than this.
const MAX_TOUCHED: usize = 6000;

/// One of the copies that a symmetry makes of a gesture.
#[derive(Clone, Copy)]
pub(crate) struct SymmetryCopy {
    pub number: usize,
    pub isometry: Isometry,
}

pub(crate) struct Pen<'a> {
    pub operation: &'a Operation,
    /// The document as the gesture found it.
    pub base: &'a Draft,
    pub draft: Draft,
    pub grid: Grid,
    /// The isometry of each copy.
    pub isometries: Vec<Isometry>,
    /// How many of the operation's points the draft shows already.
    points_drawn: usize,
    filter: Box<dyn Fn(Coord) -> bool + 'a>,
}

impl<'a> Pen<'a> {
    pub fn new(operation: &'a Operation, base: &'a Draft, draft: Draft, points_drawn: usize) -> Self {
        let isometries = operation.settings.symmetry.motions(operation.symmetry_area);
        let filter = Box::new(operation.settings.filter_test(&base.map, operation.layer));
        Self { operation, base, draft, grid: base.map.grid(), isometries, points_drawn, filter }
    }

    /// The points that an incremental tool has yet to draw, starting with the last one that it has drawn.
    pub fn new_points(&self) -> &'a [Hex] {
        &self.operation.points[self.points_drawn.saturating_sub(1)..]
    }

    /// The hexes under the brush along [`Pen::new_points`].
    pub fn stroke(&self) -> Vec<Coord> {
        areas::stroke(self.grid, self.new_points(), self.operation.radius())
    }

    /// The copies in the order that they are to be drawn.
    pub fn copies(&self) -> Vec<SymmetryCopy> {
        let numbered = self.isometries.iter().enumerate().rev();
        numbered.map(|(number, isometry)| SymmetryCopy { number, isometry: *isometry }).collect()
    }

    pub fn filter_admits(&self, at: Coord) -> bool {
        (self.filter)(at)
    }

    /// Whether both the selection and the filter let the tool change a hex.
    fn admits(&self, at: Coord) -> bool {
        let selection = &self.base.selection;
        (selection.is_empty() || selection.contains(at)) && self.filter_admits(at)
    }

    /// Undoes each change to an object that touches a locked layer. A connection touches two layers.
    pub fn restore_locked_objects(&mut self) {
        let base = &self.base.map;
        let map = &mut self.draft.map;
        let locked = &self.operation.locked;
        if !locked.contains(&true) {
            return;
        }
        let is_locked = |object: &&Arc<Object>| {
            (0..locked.len()).map(LayerIndex::new).any(|layer| locked[layer] && base.touches(object, layer))
        };
        let changes = map.changed_chunks(base).unwrap_or_default();
        for change in changes.into_iter().filter(|change| change.layer.is_none()) {
            let [changed, original] = [&*map, base].map(|map| {
                map.objects.in_chunk(change.place).iter().filter(is_locked).cloned().collect::<Vec<_>>()
            });
            map.objects.replace(&changed, &original);
        }
    }

    /// Adds hexes to those that the window outlines.
    pub fn touch(&mut self, hexes: impl IntoIterator<Item = Coord>) {
        let room = MAX_TOUCHED - self.draft.touched.len();
        self.draft.touched.extend(hexes.into_iter().take(room));
    }

    /// Calls `change` for each copy, with those of the copy's `hexes` that may be changed.
    pub fn for_each_copy(
        &mut self,
        layer: LayerIndex,
        hexes: &[Coord],
        mut change: impl FnMut(&mut Map, Vec<Coord>, SymmetryCopy),
    ) {
        let grid = self.grid;
        for copy in self.copies() {
            // A hex that is its own image belongs to the user's own copy.
            let image =
                |at: &Coord| copy.isometry.coord(grid, *at).filter(|image| copy.number == 0 || image != at);
            let admitted: Vec<_> = hexes.iter().filter_map(image).filter(|at| self.admits(*at)).collect();
            self.draft.was_filtered |= hexes.iter().filter_map(image).any(|at| !self.filter_admits(at));
            if self.operation.locked[layer] {
                continue;
            }
            if !self.operation.is_incremental() {
                self.touch(admitted.iter().copied());
            }
            change(&mut self.draft.map, admitted, copy);
        }
    }

    /// Puts the operation's ink on hexes of its layer.
    pub fn paint(&mut self, hexes: &[Coord]) {
        let operation = self.operation;
        self.paint_with(operation.layer, hexes, &operation.ink, operation.settings.placing.clone());
    }

    pub fn paint_with(&mut self, layer: LayerIndex, hexes: &[Coord], ink: &Ink, placing: PlacementOptions) {
        if matches!(ink, Ink::Object(Class::Connection, _)) {
            let Some(upper) = placing.upper_end(&self.base.map, layer) else { return };
            if self.operation.locked[upper] || self.operation.locked[upper.below()] {
                return;
            }
        }
        let placing = match ink {
            Ink::Object(class, _) => placing.near(&self.base.map, *class, layer, hexes.first().copied()),
            Ink::Value(..) | Ink::Custom(..) | Ink::Region(_) => placing,
        };
        let mut stacked_on = Vec::new();
        self.for_each_copy(layer, hexes, |map, hexes, copy| {
            let (ink, mut placing) = copy.adapt(map, ink, &placing);
            if placing.stacks_units {
                // Two copies may fall on one hex, which gets only one unit for the click.
                placing.stacks_units = !hexes.iter().any(|at| stacked_on.contains(at));
                stacked_on.extend_from_slice(&hexes);
            }
            ink.put(map, layer, hexes, &placing);
        });
    }

    /// Paints an area that depends on the map. Each copy finds its own area, from its image of the pressed hex.
    pub fn paint_area(&mut self, area_from: impl Fn(Coord) -> HexSet) {
        let operation = self.operation;
        let selection = &self.base.selection;
        let Some(pressed) = self.grid.coord(operation.points[0]) else { return };
        for copy in self.copies() {
            let Some(start) = copy.isometry.coord(self.grid, pressed) else { continue };
            let mut hexes = area_from(start);
            if operation.settings.filter.is_some() {
                hexes = HexSet::of(self.grid, hexes.iter().filter(|at| self.admits(*at)));
            } else if !selection.is_empty() {
                hexes = hexes.combine(selection, |hexes, selected| hexes & selected);
            }
            let (ink, placing) = copy.adapt(&self.base.map, &operation.ink, &operation.settings.placing);
            ink.put_set(&mut self.draft.map, operation.layer, &hexes, &placing);
        }
    }

    /// Pastes a stamp. `place` gives the hex for each of its offsets, and `owner` the player for each of its owners.
    /// `unfiltered` is `place` without the filter, which does not hold back the hexes of fields.
    pub fn paste(
        &mut self,
        stamp: &Stamp,
        [place, unfiltered]: [&dyn Fn(Hex) -> Option<Coord>; 2],
        owner: &dyn Fn(&PlayerId) -> PlayerId,
    ) {
        let operation = self.operation;
        let options = PasteOptions {
            layer: operation.layer,
            place,
            unfiltered: operation.settings.filter.is_some().then_some(unfiltered),
            owner,
            may_change: &|layer: LayerIndex| !operation.locked[layer],
            rock_is_transparent: operation.settings.rock_is_transparent,
        };
        stamp.paste(&mut self.draft.map, &options);
    }
}

impl SymmetryCopy {
    /// The player who gets in this copy what `player` gets in the user's own. That is the one whose start is the image
    /// of `player`'s, or else one further down the list of players.
    pub fn counterpart(self, map: &Map, player: &PlayerId) -> PlayerId {
        if self.number > 0
            && !player.is_none()
            && let Some(owner) = self.owner_of_mirrored_start(map, player)
        {
            return owner;
        }
        map.player_after(player, self.number)
    }

    fn owner_of_mirrored_start(self, map: &Map, player: &PlayerId) -> Option<PlayerId> {
        let is_start = |object: &&Arc<Object>| object.class == Class::Start;
        let own = map.objects.iter().filter(is_start).find(|start| start.owner == *player)?;
        let mirrored = map.objects.at(self.isometry.coord(map.grid(), own.at)?).iter().find(is_start)?;
        Some(mirrored.owner.clone()).filter(|owner| owner != player && map.player(owner).is_some())
    }

    /// The ink and the options for this copy, in which each player is replaced by their counterpart.
    fn adapt(self, map: &Map, ink: &Ink, placing: &PlacementOptions) -> (Ink, PlacementOptions) {
        match ink {
            Ink::Value(plane, player) if plane.names_players() => {
                (Ink::Value(*plane, self.counterpart(map, &player.into()).to_id()), placing.clone())
            }
            Ink::Value(..) | Ink::Custom(..) | Ink::Region(_) => (ink.clone(), placing.clone()),
            Ink::Object(..) => {
                let owner = Some(self.counterpart(map, &placing.owner(map)));
                (ink.clone(), PlacementOptions { owner, ..placing.clone() })
            }
        }
    }
}
