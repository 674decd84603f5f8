//! The planes that a general pass paints, as one change to a hex.
//!
//! An ink is never painted where the validators would call it misplaced, such as an extra on a terrain that cannot take
//! it. What the hex had before is removed if it no longer suits the hex.

use rustc_hash::FxHashMap;

use super::layer_draft::{HexFlags, LayerDraft};
use super::notes::Obstacle;
use super::pass_context::PassContext;
use super::recipe::pass_kinds::Paints;
use super::repainting::Repainted;
use crate::grid::Site;
use crate::id::{Id, PlayerId};
use crate::map::{Cell, Content, Paint, Plane};
use crate::rules::{Habitat, Rules};

/// What a general pass paints on a hex. An ink caches its results for one draft, so it must not be used on another.
pub(super) struct Ink {
    paints: Vec<Paint>,
    /// Whether the ink makes the ground itself, by a state or by a terrain that is not ore.
    pub shapes_ground: bool,
    /// Whether the ink is a resource that brings its own terrain, and so may replace only rock and bare floor. The ink
    /// replaces another resource only if it also erases that resource.
    needs_bare_ground: bool,
    results: FxHashMap<(Cell, PlayerId), Option<Cell>>,
}

impl Ink {
    pub fn new(of: Paints<'_>, rules: &Rules) -> Self {
        let mut paints: Vec<_> =
            of.erase.iter().filter_map(|id| Plane::named(id.as_str())).map(Paint::Reset).collect();
        let planes = [
            (Plane::State, of.state),
            (Plane::Terrain, of.terrain),
            (Plane::Resource, of.resource),
            (Plane::Biome, of.biome),
        ];
        for (plane, id) in planes.into_iter().chain(of.extras.iter().map(|id| (Plane::Extras, id))) {
            if !id.is_none() {
                paints.push(Paint::Put(plane, id.clone()));
            }
        }
        let is_ground = rules.terrains.find(of.terrain.as_str()).is_some_and(|terrain| !terrain.in_rock);
        let brings_terrain =
            rules.resources.find(of.resource.as_str()).is_some_and(|resource| !resource.terrain.is_none());
        Self {
            paints,
            shapes_ground: !of.state.is_none() || is_ground,
            needs_bare_ground: brings_terrain && of.terrain.is_none(),
            results: FxHashMap::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.paints.is_empty()
    }

    /// What `cell` becomes with the ink and with `owner`, unless the ink does not belong on it. If `owner` is nobody,
    /// the hex keeps its present owner.
    pub fn on(&mut self, draft: &mut LayerDraft, cell: Cell, owner: &PlayerId) -> Option<Cell> {
        let key = (cell, owner.clone());
        if let Some(result) = self.results.get(&key) {
            return *result;
        }
        let result = self.compute(draft, cell, owner);
        self.results.insert(key, result);
        result
    }

    fn compute(&self, draft: &mut LayerDraft, cell: Cell, owner: &PlayerId) -> Option<Cell> {
        let mut painted = cell;
        for paint in &self.paints {
            painted = draft.cell_after(painted, paint);
        }
        let terrain_of = |cell| draft.kind_table.kind(cell).terrain;
        let is_bare = draft.flags_of_cell(cell).intersects(HexFlags::ROCK | HexFlags::BARE);
        if self.needs_bare_ground && !is_bare && terrain_of(cell) != terrain_of(painted) {
            return None;
        }
        let (old, new) = (&draft.kind_table.kind(cell).content, &draft.kind_table.kind(painted).content);
        let replaces_resource =
            !old[Plane::Resource].is_none() && old[Plane::Resource] != new[Plane::Resource];
        if self.needs_bare_ground
            && replaces_resource
            && !self.paints.contains(&Paint::Reset(Plane::Resource))
        {
            return None;
        }
        if old[Plane::Biome] != new[Plane::Biome] {
            for plant in foreign_plants(old, &new[Plane::Biome], draft.kind_table.rules()) {
                painted = draft.cell_after(painted, &Paint::Remove(Plane::Extras, plant));
            }
        }
        if !owner.is_none() {
            painted = draft.cell_after(painted, &Paint::Put(Plane::Owner, owner.to_id()));
        }
        let (settled, removed) = draft.without_misplaced(painted);
        let is_own = |(plane, id): &(Plane, Id)| self.paints.contains(&Paint::Put(*plane, id.clone()));
        (!removed.iter().any(is_own)).then_some(settled)
    }
}

/// The extras of a hex that grow only in other biomes than `biome`.
fn foreign_plants(content: &Content, biome: &Id, rules: &Rules) -> Vec<Id> {
    let is_foreign = |habitat: &Habitat| !habitat.biomes.is_empty() && !habitat.biomes.contains(biome);
    let extras = content[Plane::Extras].members().filter_map(|id| rules.extras.find(id));
    let plants = extras.filter(|extra| !extra.grows.is_empty() && extra.grows.iter().all(is_foreign));
    plants.map(|plant| plant.id.clone()).collect()
}

impl PassContext<'_> {
    /// Paints each of `sites` and its copies with `ink`, and gives them to the player that the parameter `owner` means.
    pub fn apply_ink(
        &mut self,
        sites: impl IntoIterator<Item = Site>,
        ink: &mut Ink,
        owner: &Id,
    ) -> Repainted {
        let world = self.world;
        let mut changes = Vec::new();
        let mut misplaced_count = 0;
        for site in sites {
            for (number, copy) in world.all_copies(site).enumerate() {
                let player = if owner.is_none() {
                    PlayerId::NONE
                } else {
                    self.inputs.owners.owner(world, owner, site, number)
                };
                let old = self.draft.cells[copy];
                match ink.on(self.draft, old, &player) {
                    Some(cell) => changes.push((copy, cell)),
                    None => misplaced_count += 1,
                }
            }
        }
        let mut repainted = self.repaint(changes);
        if misplaced_count > 0 {
            repainted.left_out_count += misplaced_count;
            repainted.obstacle.get_or_insert(Obstacle::InkMisplaced);
        }
        repainted
    }

    /// Paints the plane of a mod that a general pass names, if it names one.
    pub fn paint_custom_plane(&mut self, paints: Paints<'_>, sites: &[Site]) {
        let numbers = self.inputs.values.get("value").map(AsRef::as_ref);
        self.draft.paint_custom_plane(self.world, paints, numbers, sites);
    }

    /// Whether the hex could take `ink` while its neighbours stay as they are.
    pub fn can_take_ink(&mut self, site: Site, ink: &mut Ink) -> bool {
        let old = self.draft.cells[site];
        ink.on(self.draft, old, &PlayerId::NONE).is_some_and(|cell| self.can_take(site, cell))
    }
}
