//! What a `Place` pass puts down at each place, and whether that fits at a given hex.

use rustc_hash::FxHashSet;

use crate::generate::ink::Ink;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Obstacle;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Place;
use crate::grid::{Hex, HexTransform, Site};
use crate::id::{Id, PlayerId};
use crate::map::{Cell, Class, Object, StampParts};
use crate::value::property_bytes;

pub(super) struct Thing<'a> {
    pub pass: &'a Place,
    /// The stamp's hexes and objects. It is empty if the pass has no stamp.
    pub stamp: StampParts,
    /// Each of the stamp's columns as an offset from the place, with the cell that it gives to the pass's own layer.
    pub columns: Vec<(Hex, Option<Cell>)>,
    /// The class and the kind of each object that the pass itself names, without a label.
    pub objects: Vec<(Class, Id)>,
    /// Where those objects stand: on the walkable hex of the stamp that is nearest to its middle.
    pub object_offset: Hex,
    pub ink: Ink,
    occupied: FxHashSet<(Site, Class)>,
    /// The number of hexes that have been looked at, which bounds the search for room.
    pub checked_count: usize,
}

impl<'a> Thing<'a> {
    /// About how much memory the objects at one place take, in bytes. It counts one object for a label or a region.
    pub fn object_bytes(&self) -> usize {
        let count = self.stamp.objects.len() + self.objects.len() + 1;
        let of_stamp: usize = self.stamp.objects.iter().map(|(.., object)| object.text_bytes()).sum();
        of_stamp + count * (size_of::<Object>() + property_bytes(&self.pass.properties))
    }

    pub fn new(context: &mut PassContext<'_>, pass: &'a Place) -> Self {
        let draft = &mut *context.draft;
        let stamp = context.world.checked.files.stamps.get(&pass.stamp);
        let stamp = stamp.map(|stamp| stamp.parts(&draft.kind_table, draft.index)).unwrap_or_default();
        let mut columns: Vec<_> = stamp.offsets.iter().map(|offset| (*offset, None)).collect();
        if let Some((_, contents)) = stamp.layers.iter().find(|(layer, _)| *layer == draft.index) {
            for ((_, cell), content) in columns.iter_mut().zip(contents) {
                *cell = Some(draft.cell_of(stamp.contents[*content].clone()));
            }
        }
        let floor =
            columns.iter().filter(|(_, cell)| cell.is_some_and(|cell| draft.kind_table.kind(cell).passable));
        let object_offset =
            floor.map(|(offset, _)| *offset).min_by_key(|offset| offset.length()).unwrap_or_default();
        let kinds = [
            (Class::Building, &pass.building),
            (Class::Connection, &pass.connection),
            (Class::Unit, &pass.unit),
        ];
        let mut objects: Vec<_> = kinds
            .into_iter()
            .filter(|(_, kind)| !kind.is_none())
            .map(|(class, kind)| (class, kind.clone()))
            .collect();
        if pass.city {
            objects.push((Class::City, Id::NONE));
        }
        let ink = Ink::new(pass.paints(), context.rules);
        Self {
            pass,
            stamp,
            columns,
            objects,
            object_offset,
            ink,
            occupied: context.occupied_hexes(),
            checked_count: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        let pass = self.pass;
        let claims_land = pass.radius > 0 && !pass.owner.is_none();
        let names_something = !pass.label.is_empty() || !pass.region.is_none() || claims_land;
        self.columns.is_empty()
            && self.objects.is_empty()
            && self.ink.is_empty()
            && self.pass.plane.is_none()
            && !names_something
    }

    /// The sites of the stamp's columns when it lies at `site`, or the site alone if there is no stamp. A column that
    /// is off the map is left out.
    pub fn footprint(&self, context: &PassContext<'_>, site: Site, turn: HexTransform) -> Vec<Site> {
        if self.columns.is_empty() {
            return vec![site];
        }
        let middle = context.mesh.hex(site);
        self.columns
            .iter()
            .filter_map(|(offset, _)| context.mesh.site(middle + turn.apply(*offset)))
            .collect()
    }

    /// Why the thing cannot be put at `site`.
    pub fn refusal(
        &mut self,
        context: &mut PassContext<'_>,
        site: Site,
        turn: HexTransform,
    ) -> Option<Obstacle> {
        self.checked_count += 1;
        if !self.columns.is_empty()
            && let Some(obstacle) = self.stamp_refusal(context, site, turn)
        {
            return Some(obstacle);
        }
        let Some(spot) = context.mesh.site(context.mesh.hex(site) + turn.apply(self.object_offset)) else {
            return Some(Obstacle::StampDoesNotFit);
        };
        let stamped =
            self.columns.iter().find(|(offset, _)| *offset == self.object_offset).and_then(|(_, cell)| *cell);
        let mut ground = stamped.unwrap_or(context.draft.cells[spot]);
        if self.columns.is_empty() {
            let Some(painted) = self.ink.on(context.draft, ground, &PlayerId::NONE) else {
                return Some(Obstacle::InkMisplaced);
            };
            if !self.ink.is_empty() && self.objects.is_empty() && self.pass.radius == 0 && painted == ground {
                return Some(Obstacle::AlreadyPainted);
            }
            if !context.can_take(spot, painted) {
                return Some(context.refusal(spot, painted).unwrap_or(Obstacle::WaterBesideLava));
            }
            ground = painted;
        }
        for (class, _) in &self.objects {
            if self.occupied.contains(&(spot, *class)) {
                return Some(Obstacle::HexesOccupied);
            }
            if *class == Class::Connection && context.inputs.is_barred_elsewhere(spot) {
                return Some(Obstacle::HexesLocked);
            }
            if let Some(obstacle) = context.ground_refusal(*class, ground) {
                return Some(obstacle);
            }
        }
        (!self.pass.joined && !self.lies_in_rock(context, site, turn)).then_some(Obstacle::RockTooThin)
    }

    fn stamp_refusal(
        &mut self,
        context: &PassContext<'_>,
        site: Site,
        turn: HexTransform,
    ) -> Option<Obstacle> {
        let (world, draft) = (context.world, &*context.draft);
        let middle = context.mesh.hex(site);
        let is_taken = |copy: Site| draft.bars_stamps(copy) || context.inputs.is_barred_elsewhere(copy);
        for (offset, cell) in &self.columns {
            self.checked_count += 1;
            let Some(column) = context.mesh.site(middle + turn.apply(*offset)) else {
                return Some(Obstacle::StampDoesNotFit);
            };
            if world.all_copies(column).any(is_taken)
                || cell.is_some_and(|cell| !context.can_take(column, cell))
            {
                return Some(Obstacle::StampDoesNotFit);
            }
        }
        let mut covered = FxHashSet::default();
        let mut copies =
            self.footprint(context, site, turn).into_iter().flat_map(|column| world.all_copies(column));
        if !copies.all(|copy| covered.insert(copy)) {
            return Some(Obstacle::MeetsItsCopy);
        }
        // A stamp of objects alone needs ground for them.
        let lacks_ground = |(layer, offset, object): &(_, Hex, crate::map::Object)| {
            let spot = context.mesh.site(middle + turn.apply(*offset)).filter(|_| *layer == draft.index);
            spot.is_some_and(|spot| context.ground_refusal(object.class, draft.cells[spot]).is_some())
        };
        (self.stamp.layers.is_empty() && self.stamp.objects.iter().any(lacks_ground))
            .then_some(Obstacle::NoGroundForObject)
    }

    /// Whether everything that the thing covers, and every hex around it, is rock. Above ground the answer is always
    /// true.
    fn lies_in_rock(&mut self, context: &PassContext<'_>, site: Site, turn: HexTransform) -> bool {
        let is_rock = |site: Site| {
            self.checked_count += 1;
            context.draft.is(site, HexFlags::ROCK, HexFlags::SEALED)
        };
        let mesh = context.mesh;
        let middle = mesh.hex(site);
        let columns = self.columns.iter().filter_map(|(offset, _)| mesh.site(middle + turn.apply(*offset)));
        let mut near =
            mesh.within(site, self.pass.radius + 1).chain(columns.flat_map(|column| mesh.around(column)));
        !context.draft.is_underground() || near.all(is_rock)
    }
}
