//! A map's players: finding, adding and removing them, and their names and colours.
//!
//! An object or a hex may name an owner who is not among the players, so these functions accept any id.

use super::{Class, Map, Object, Plane, Player};
use crate::colour::Colour;
use crate::id::{Id, PlayerId};
use crate::text::UnknownName;

/// For players who were given no colour, by their place in the list.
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

impl Map {
    pub fn player(&self, id: &PlayerId) -> Option<&Player> {
        self.metadata.players.iter().find(|player| player.id == *id)
    }

    pub fn require_player(&self, id: &PlayerId) -> Result<&Player, UnknownName> {
        self.player(id).ok_or_else(|| {
            UnknownName::new("player", id.as_str(), self.metadata.players.iter().map(|it| it.id.as_str()))
        })
    }

    /// A new player who is none of `taken`. They have the techs that make what they hold below ground theirs by right.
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
        for object in self.objects.iter().filter(|it| it.owner == *player).cloned().collect::<Vec<_>>() {
            if self.objects.remove_at(object.at, |other| *other == *object) > 0
                && object.class != Class::Start
            {
                self.objects.add(Object { owner: PlayerId::NONE, ..Object::clone(&object) });
            }
        }
    }

    /// The player who comes `places` after this one in the list, and round again. Anyone else stays who they are.
    pub fn player_after(&self, id: &PlayerId, places: usize) -> PlayerId {
        let players = &self.metadata.players;
        players
            .iter()
            .position(|player| player.id == *id)
            .map_or(id, |place| &players[(place + places) % players.len()].id)
            .clone()
    }

    /// What to call an owner, who may be nobody or missing from the list.
    pub fn owner_title(&self, id: &PlayerId) -> String {
        if id.is_none() { "nobody".into() } else { self.player(id).map_or_else(|| id.title(), Player::title) }
    }

    pub fn owner_colour(&self, id: &PlayerId) -> Colour {
        let listed = self.metadata.players.iter().enumerate().find(|(_, player)| player.id == *id);
        listed.map_or(Colour([0x9a, 0x96, 0x90]), |(index, player)| {
            player.colour.unwrap_or(Colour(PLAYER_COLOURS[index % PLAYER_COLOURS.len()]))
        })
    }
}
