//! Which player gets what a pass makes: one that the recipe names, or the one with the nearest start.
//!
//! Under a symmetry, the copy of a thing goes to the player whose start is the same copy of its owner's start.

use super::layer_draft::LayerDraft;
use super::pass_needs::NEAREST_PLAYER;
use super::world_context::WorldContext;
use crate::grid::{DistanceField, Site};
use crate::id::{Id, PlayerId};
use crate::map::Class;

pub(super) struct Start {
    pub site: Site,
    pub player: PlayerId,
    /// The player's name.
    pub title: String,
}

#[derive(Default)]
pub(super) struct Owners {
    /// The starts that have a player, in reading order.
    pub starts: Vec<Start>,
    distances: Option<DistanceField>,
}

impl Owners {
    pub fn of(world: &WorldContext<'_>, surface: &LayerDraft) -> Self {
        let players = || surface.kind_table.metadata().players.iter().chain(&surface.players);
        let mut starts = Vec::new();
        for start in surface
            .objects_on_layer()
            .filter(|object| object.class == Class::Start && !object.owner.is_none())
        {
            let player = players().find(|player| player.id == start.owner);
            let title = player.map_or_else(|| start.owner.title(), crate::map::Player::title);
            starts.push(Start { site: world.mesh.grid.index(start.at), player: start.owner.clone(), title });
        }
        starts.sort_by_key(|start| start.site);
        let sources = starts.iter().enumerate().map(|(number, start)| (start.site, number));
        let distances = Some(DistanceField::new(&world.mesh, sources, u32::MAX, |_| 1));
        Self { starts, distances }
    }

    /// The number of the start that is nearest to a site, and its distance.
    pub fn nearest_start(&self, site: Site) -> Option<(usize, u32)> {
        self.distances.as_ref()?.nearest(site)
    }

    /// The number of the start that is the given copy of the start `number`, or else `number` itself.
    pub fn copy_of_start(&self, world: &WorldContext<'_>, number: usize, copy: usize) -> usize {
        let image = world.all_copies(self.starts[number].site).nth(copy);
        image
            .and_then(|image| self.starts.binary_search_by_key(&image, |start| start.site).ok())
            .unwrap_or(number)
    }

    /// The owner of the given copy of a thing at `site`, for a pass whose parameter is `owner`.
    pub fn owner(&self, world: &WorldContext<'_>, owner: &Id, site: Site, copy: usize) -> PlayerId {
        let start = if *owner == NEAREST_PLAYER {
            self.nearest_start(site).map(|(number, _)| number)
        } else {
            self.starts.iter().position(|start| *start.player == *owner)
        };
        match start {
            Some(number) => self.starts[self.copy_of_start(world, number, copy)].player.clone(),
            None if *owner == NEAREST_PLAYER => PlayerId::NONE,
            None => owner.into(),
        }
    }

    pub fn title(&self, player: &PlayerId) -> String {
        let start = self.starts.iter().find(|start| start.player == *player);
        start.map_or_else(|| player.title(), |start| start.title.clone())
    }
}
