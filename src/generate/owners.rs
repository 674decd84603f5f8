//! Which player gets what a pass makes: one that the recipe names, or the one with the nearest start.
//!
//! Under a symmetry, copy N of a thing goes to the player whose start is copy N of the original owner's start.

use super::layer_draft::LayerDraft;
use super::recipe::pass_needs::{NEAREST_PLAYER, NEXT_PLAYER};
use super::world_context::WorldContext;
use crate::grid::{DistanceField, Site};
use crate::id::{Id, PlayerId};
use crate::map::{Class, Player};

pub(super) struct Start {
    pub site: Site,
    pub player: PlayerId,
}

#[derive(Default)]
pub(super) struct Owners {
    /// The starts that have a player, in reading order.
    pub starts: Vec<Start>,
    distances: Option<DistanceField>,
    players: Vec<Player>,
}

impl Owners {
    pub fn of(world: &WorldContext<'_>, surface: &LayerDraft) -> Self {
        let mut starts = Vec::new();
        for start in surface
            .objects_on_layer()
            .filter(|object| object.class == Class::Start && !object.owner.is_none())
        {
            starts.push(Start { site: world.mesh.grid.index(start.at), player: start.owner.clone() });
        }
        starts.sort_by_key(|start| start.site);
        let sources = starts.iter().enumerate().map(|(number, start)| (start.site, number));
        let distances = Some(DistanceField::new(&world.mesh, sources, u32::MAX, |_| 1));
        Self { starts, distances, players: surface.all_players() }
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

    pub fn has_start(&self, player: &PlayerId) -> bool {
        self.starts.iter().any(|start| start.player == *player)
    }

    /// Whether the parameter `owner` names one player, and there is none of that id.
    pub fn is_unknown(&self, owner: &Id) -> bool {
        let is_one_player = !owner.is_none() && *owner != NEAREST_PLAYER && *owner != NEXT_PLAYER;
        is_one_player && self.players.iter().all(|player| *player.id != *owner)
    }

    /// The owner of the given copy of a thing at `site`, for a pass whose parameter is `owner`.
    pub fn owner(&self, world: &WorldContext<'_>, owner: &Id, site: Site, copy: usize) -> PlayerId {
        let player_of = |start| self.starts[self.copy_of_start(world, start, copy)].player.clone();
        let nearest = || self.nearest_start(site).map(|(start, _)| player_of(start)).unwrap_or_default();
        if *owner == NEAREST_PLAYER {
            nearest()
        } else if *owner == NEXT_PLAYER {
            let nearest = nearest();
            let position = self.players.iter().position(|player| player.id == nearest);
            position
                .map(|position| self.players[(position + 1) % self.players.len()].id.clone())
                .unwrap_or_default()
        } else {
            self.starts
                .iter()
                .position(|start| *start.player == *owner)
                .map_or_else(|| owner.into(), player_of)
        }
    }

    pub fn title(&self, id: &PlayerId) -> String {
        self.players.iter().find(|player| player.id == *id).map_or_else(|| id.title(), Player::title)
    }
}
