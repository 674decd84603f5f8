//! The actions by which a player gains or guards caves: discovering, claiming, excavating, trapping and sealing.

use rustc_hash::FxHashSet;

use super::{Action, require};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{Class, Map, Object, Plane};
use crate::rules::{Effort, LayerKind};
use crate::siege::refusal::{MissingRule, Refusal, WorkerPosition};
use crate::siege::{supposed_techs, travel};
use crate::survey::{self, Spot, ruleset_names};
use crate::text::counted;

/// Says whether no unit, building or connection is on a hex, and no city's descent goes through it.
pub(in crate::siege) fn is_unoccupied(map: &Map, (layer, at): Spot) -> bool {
    let occupies = |object: &Object| {
        matches!(object.class, Class::Unit | Class::Building | Class::Connection)
            && map.touches(object, layer)
    };
    !map.objects.at(at).iter().any(|object| occupies(object))
        && !layer.above().is_some_and(|above| map.leads_down(above, at))
}

fn check_unowned_and_known(map: &Map, player: &PlayerId, (layer, at): Spot) -> Result<(), Refusal> {
    require(map.hex(layer, at).owner.is_none(), Refusal::AlreadyOwned)?;
    require(map.is_known_to(player, layer, at), Refusal::ClaimUndiscovered)
}

/// Checks the conditions that all claims in a timed plan share. `must_touch` is set for a claim by culture or by
/// purchase, whose hex must also touch the player's territory.
pub(in crate::siege) fn check_claimable(
    map: &Map,
    player: &PlayerId,
    spot @ (layer, at): Spot,
    must_touch: bool,
) -> Result<(), Refusal> {
    require(!player.is_none(), Refusal::ClaimWithoutPlayer)?;
    require(!map.layer(layer).is_underground() || map.hex(layer, at).hollow, Refusal::ClaimNotHollow)?;
    check_unowned_and_known(map, player, spot)?;
    let touches = || map.grid().neighbours(at).any(|next| map.hex(layer, next).owner == *player);
    require(!must_touch || touches(), Refusal::PurchaseNotTouching)?;
    require(
        travel::blockers(map, player, spot).all(|blocker| blocker.class != Class::Unit),
        Refusal::ClaimUnderEnemy,
    )
}

impl Action<'_> {
    /// Claims a hex in a timed plan. A pioneer claims the hex by standing on it, and a city buys it.
    pub(super) fn claim_in_turns(&mut self, worker: &Object) -> Result<(), Refusal> {
        let map = self.map;
        let rules = &map.rules().timed;
        let is_purchase = worker.class == Class::City;
        check_claimable(map, &worker.owner, self.spot(), is_purchase)?;
        self.paint(self.spot(), Plane::Owner, &worker.owner);
        if is_purchase {
            self.log_done(
                format!("{} buys the hex for {} gold", self.title(worker), rules.hex_price),
                Effort::default(),
            );
        } else {
            let text =
                format!("{} claims the hex for {}", self.title(worker), map.owner_title(&worker.owner));
            self.log_done(
                text,
                Effort { turns: (rules.claim_turns, rules.claim_turns), ..Effort::default() },
            );
        }
        Ok(())
    }

    /// Excavates on an order given to `city`. Only that city's own excavating buildings (lodges) count.
    pub(super) fn excavate_for(&mut self, city: &Object) -> Result<(), Refusal> {
        self.excavate()?;
        let map = self.map;
        let layer = &map.layer(self.layer).kind;
        let is_nearest_city = |lodge: &Object| {
            let distance = |city: &Object| map.grid().distance(city.at, lodge.at);
            let mut cities =
                map.objects.iter().filter(|other| other.class == Class::City && other.owner == city.owner);
            cities.all(|other| distance(other) >= distance(city))
        };
        self.check_lodge(&city.owner, layer, is_nearest_city)
    }

    pub(super) fn discover(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let layer = self.layer;
        let is_natural_cave =
            |at| map.hex(layer, at).hollow && map.hex(layer, at).content[Plane::Origin].is_none();
        require(is_natural_cave(self.at), Refusal::NothingToDiscover)?;
        let unit = self.worker(map.surface(), |kind| kind.discovers, WorkerPosition::OnOrBeside)?;
        require(!unit.owner.is_none(), Refusal::DiscovererUnowned)?;
        let mut network = FxHashSet::default();
        survey::flood(map.grid(), self.at, |at| is_natural_cave(at) && network.insert(at));
        let mut network: Vec<_> = network.into_iter().collect();
        network.sort_unstable();
        let is_discovered = |at: &Coord| {
            map.hex(layer, *at).content[Plane::Discovered]
                .members()
                .any(|player| unit.owner.as_str() == player)
        };
        require(!network.iter().all(is_discovered), Refusal::AlreadyDiscovered)?;
        for &at in &network {
            self.paint((layer, at), Plane::Discovered, &unit.owner);
        }
        let size = counted(network.len(), "hex", "hexes");
        self.log_done(
            format!("{} discovers a cave of {size}", self.title(unit)),
            map.rules().efforts.discover,
        );
        Ok(())
    }

    pub(super) fn claim(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let player = PlayerId::from(self.actor);
        require(!player.is_none(), Refusal::ClaimWithoutPlayer)?;
        require(self.hex().hollow, Refusal::ClaimNotHollow)?;
        check_unowned_and_known(map, &player, self.spot())?;
        self.paint(self.spot(), Plane::Owner, &player);
        self.log_done(
            format!("The hex is claimed by {}", map.owner_title(&player)),
            map.rules().efforts.claim,
        );
        Ok(())
    }

    pub(super) fn excavate(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let layer = &map.layer(self.layer).kind;
        require(layer.floor, Refusal::ExcavateOffFloor)?;
        travel::check_diggable(map, self.spot())?;
        let player = &map.hex(map.surface(), self.at).owner;
        let is_landowner = self.actor.is_none() || *self.actor == **player;
        require(!player.is_none() && is_landowner, Refusal::ExcavateUnderForeignLand)?;
        self.check_means_to_excavate(player, layer)?;
        let floor_above = map.rules().floors().take_while(|floor| floor.id != layer.id).last();
        let is_hollow = |floor: &LayerKind| {
            map.layer_index(&floor.id).is_some_and(|floor| map.hex(floor, self.at).hollow)
        };
        require(floor_above.is_none_or(is_hollow), Refusal::ExcavateUnderRock)?;
        self.hollow_out(self.spot());
        self.paint(self.spot(), Plane::Owner, player);
        self.log_done(
            format!("The hex on {} is excavated by {}", layer.name, map.owner_title(player)),
            layer.excavation,
        );
        Ok(())
    }

    /// Checks that `player` has the tech and the building that excavating `layer` takes.
    fn check_means_to_excavate(&self, player: &PlayerId, layer: &LayerKind) -> Result<(), Refusal> {
        let map = self.map;
        if !layer.tech.is_none() && !supposed_techs(map, self.techs, player).contains(&layer.tech) {
            return Err(Refusal::ExcavateNeedsTech {
                layer: layer.name.clone(),
                tech: layer.tech.clone(),
                player: map.owner_title(player),
            });
        }
        self.check_lodge(player, layer, |_| true)
    }

    /// Checks that `player` has a building that can excavate `layer`, among those that `may_serve`.
    fn check_lodge(
        &self,
        player: &PlayerId,
        layer: &LayerKind,
        may_serve: impl Fn(&Object) -> bool,
    ) -> Result<(), Refusal> {
        let map = self.map;
        let suffices = |building: &Object| {
            building.class == Class::Building
                && building.owner == *player
                && building.level >= layer.lodge_level
                && map.rules().buildings.find(building.kind.as_str()).is_some_and(|kind| kind.excavates)
        };
        if layer.lodge_level > 0 && !map.objects.iter().any(|object| suffices(object) && may_serve(object)) {
            return Err(Refusal::ExcavateNeedsBuilding {
                layer: layer.name.clone(),
                building: ruleset_names::excavating_building(map.rules()),
                level: layer.lodge_level,
            });
        }
        Ok(())
    }

    pub(super) fn trap(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let trap = self.extra_with(|extra| extra.traps, MissingRule::Trap)?;
        require(self.hex().hollow && map.layer(self.layer).kind.floor, Refusal::TrapNotInHollow)?;
        let owner = self.owner().ok_or(Refusal::TrapUnowned)?;
        require(!self.hex().has_extra(trap), Refusal::AlreadyTrapped)?;
        self.paint(self.spot(), Plane::Extras, trap);
        self.log_done(format!("A trap is set by {}", map.owner_title(owner)), map.rules().efforts.trap);
        Ok(())
    }

    pub(super) fn seal(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let layer = map.layer(self.layer);
        let seal = self.extra_with(|extra| extra.bars_digging, MissingRule::Seal)?;
        require(self.hex().hollow, Refusal::SealNotHollow)?;
        let owner = self.owner().ok_or(Refusal::SealUnowned)?;
        let known_techs = supposed_techs(map, self.techs, owner);
        let sealing_techs = || map.rules().techs.iter().filter(|tech| tech.seals);
        if !sealing_techs().any(|tech| known_techs.contains(&tech.id)) {
            let tech = sealing_techs().next().map(|tech| tech.name.clone());
            return Err(Refusal::SealNeedsTech { tech, player: map.owner_title(owner) });
        }
        require(is_unoccupied(map, self.spot()), Refusal::SealOccupied)?;
        require(!map.kind(layer.blank()).hollow, Refusal::SealWithoutRock)?;
        self.paint(self.spot(), Plane::State, &layer.kind.state);
        self.paint(self.spot(), Plane::Extras, seal);
        self.log_done(
            format!("Sealed: the hex on {} is rock that can never be dug again", layer.kind.name),
            map.rules().efforts.seal,
        );
        Ok(())
    }
}
