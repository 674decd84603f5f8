//! A map's players: finding, adding and removing them, and their names and colours.
//!
//! An object or a hex may name an owner who is not among the players, so these functions accept any id.

use super::{Class, Map, Object, Plane, Player};
use crate::colour::Colour;
use crate::id::{Id, PlayerId};
use crate::text::UnknownName;

/// The colours of players who were given none, by their position in the list of players.
const PLAYER_COLOURS: [[u8; 3]; 8] = [
    [0x4f, 0x8f, 0xe0],
    [0xd9, 0x53, 0x43],
    [0xe8, 0xb9, 0x3c],
    [0x58, 0xb3, 0x68],
    [0xa8, 0x70, 0xd8],
    [0x45, 0xbf, 0xc4],
    [0xe8, 0x86, 0x3a],
    [0xe0, 0x7f, 0xb0],
];

/// The colour of an owner who is nobody, or is not among the players.
const UNKNOWN_OWNER_COLOUR: Colour = Colour([0x9a, 0x96, 0x90]);

impl Map {
    pub fn player(&self, id: &PlayerId) -> Option<&Player> {
        self.metadata.players.iter().find(|player| player.id == *id)
    }

    pub fn require_player(&self, id: &PlayerId) -> Result<&Player, UnknownName> {
        self.player(id).ok_or_else(|| {
            UnknownName::new(
                "player",
                id.as_str(),
                self.metadata.players.iter().map(|player| player.id.as_str()),
            )
        })
    }

    /// Whether two owners are enemies: they differ, and are not of one team. The owner `none` is an enemy of every
    /// player.
    pub fn are_hostile(&self, one: &PlayerId, other: &PlayerId) -> bool {
        let team = |id| self.player(id).map(|player| &player.team).filter(|team| !team.is_none());
        one != other && team(one).is_none_or(|own| Some(own) != team(other))
    }

    /// The name to show for a side, which is a team or one player.
    pub fn side_title(&self, side: &Id) -> String {
        let lone_player = self.player(&side.into()).filter(|player| player.team.is_none());
        lone_player.map_or_else(|| side.title(), Player::title)
    }

    /// A new player whose id differs from all of `taken`. The player has the tech of every floor, and so may hold
    /// caves on any of them.
    pub fn new_player<'a>(&self, taken: impl Iterator<Item = &'a Player> + Clone) -> Player {
        let is_free = |id: &PlayerId| taken.clone().all(|player| player.id != *id);
        Player {
            id: (1..)
                .map(|number| PlayerId::new(&format!("player_{number}")))
                .find(is_free)
                .unwrap_or_default(),
            faction: self.rules.factions.ids().next().cloned().unwrap_or_default(),
            techs: self
                .rules
                .floors()
                .map(|floor| floor.tech.clone())
                .filter(|tech| !tech.is_none())
                .collect(),
            ..Player::default()
        }
    }

    /// Leaves a player's hexes and objects with no owner, and takes away their start.
    pub fn remove_ownership(&mut self, player: &PlayerId) {
        for layer in self.layer_indices() {
            self.rewrite(layer, self.grid.coords(), |content| {
                content[Plane::Discovered] = content[Plane::Discovered].without(player.as_str());
                if content[Plane::Owner] == **player {
                    content[Plane::Owner] = Id::NONE;
                }
            });
        }
        let owned: Vec<_> = self.objects.iter().filter(|object| object.owner == *player).cloned().collect();
        for object in owned {
            let removed = self.objects.remove_at(object.at, |other| *other == *object);
            if removed > 0 && object.class != Class::Start {
                self.objects.add(Object { owner: PlayerId::NONE, ..Object::clone(&object) });
            }
        }
    }

    /// The player who comes `places` after `id` in the list of players, which is read as a circle. An id that is not
    /// in the list is returned unchanged.
    pub fn player_after(&self, id: &PlayerId, places: usize) -> PlayerId {
        let players = &self.metadata.players;
        match players.iter().position(|player| player.id == *id) {
            Some(position) => players[(position + places) % players.len()].id.clone(),
            None => id.clone(),
        }
    }

    /// The name to show for an owner, who may be nobody or missing from the list of players.
    pub fn owner_title(&self, id: &PlayerId) -> String {
        if id.is_none() { "nobody".into() } else { self.player(id).map_or_else(|| id.title(), Player::title) }
    }

    pub fn owner_colour(&self, id: &PlayerId) -> Colour {
        let listed = self.metadata.players.iter().enumerate().find(|(_, player)| player.id == *id);
        listed.map_or(UNKNOWN_OWNER_COLOUR, |(index, player)| {
            player.colour.unwrap_or(Colour(PLAYER_COLOURS[index % PLAYER_COLOURS.len()]))
        })
    }
}
