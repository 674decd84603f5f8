//! An attacker's best route into a city by each of the attack vectors.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Route, Traveller, drillings_left};
use crate::error::{Error, Result};
use crate::id::{Id, PlayerId};
use crate::map::{Class, FULL_HP, LayerIndex, Map, Object};
use crate::progress::Progress;
use crate::rules::{UnitKind, Users};
use crate::siege::{DefendedArea, TechOverrides};
use crate::survey::Spot;
use crate::text::{no_such, turns};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Vector")]
pub(crate) enum AttackVector {
    Assault,
    Tunnel,
    Sapper,
    Drill,
    Shaft,
    Breach,
}

impl AttackVector {
    pub const ALL: [Self; 6] =
        [Self::Assault, Self::Tunnel, Self::Sapper, Self::Drill, Self::Shaft, Self::Breach];

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 6] = [
            "Surface assault",
            "Tunnel infiltration",
            "Sapper breach",
            "Siege Drill breach",
            "Mine shaft seizure",
            "Open breach",
        ];
        NAMES[self as usize]
    }

    pub(super) fn through(users: Users) -> Option<Self> {
        match users {
            Users::Discoverers => Some(Self::Tunnel),
            Users::UndergroundMovement => Some(Self::Shaft),
            Users::Sappers => Some(Self::Sapper),
            Users::HeavyUnits => Some(Self::Drill),
            Users::CityUnits => None,
        }
    }

    fn suits(self, kind: &UnitKind) -> bool {
        match self {
            Self::Sapper => kind.saps,
            Self::Drill => kind.drills,
            _ => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WayIn {
    pub vector: AttackVector,
    pub route: Option<Route>,
    /// Who goes, and what they meet; or why nobody can.
    pub remarks: Vec<String>,
}

impl WayIn {
    pub fn describe_length(&self) -> String {
        self.route.as_ref().map_or("no way".into(), |route| turns(route.turns()))
    }
}

/// An attacker is a player, or one unit.
pub(crate) fn attacking_player<'a>(map: &'a Map, attacker: &Id) -> Result<&'a PlayerId, String> {
    let found = map.player(&attacker.into()).map(|player| &player.id);
    found.or_else(|| Some(&map.require_object(Class::Unit, attacker).ok()?.owner)).ok_or_else(|| {
        let units = map.objects.iter().filter(|it| it.class == Class::Unit).map(|unit| unit.id.as_str());
        no_such(
            "player or unit",
            attacker.as_str(),
            map.metadata().players.iter().map(|it| it.id.as_str()).chain(units),
        )
    })
}

/// The floors right under a city or else, where none is hollow, all that it holds below ground.
fn cellars(map: &Map, city: &Object) -> Vec<Spot> {
    let floors =
        |at| map.floors().map(move |floor| (floor, at)).filter(|(floor, at)| map.hex(*floor, *at).passable);
    let under: Vec<_> = floors(city.at).collect();
    if !under.is_empty() {
        return under;
    }
    let is_held = |(floor, at): &Spot| map.hex(*floor, *at).owner == city.owner;
    DefendedArea::of_city(map, &city.id).columns.into_iter().flat_map(floors).filter(is_held).collect()
}

/// Units that are alike, and where they stand.
struct Party<'a> {
    kind: &'a UnitKind,
    hp: u8,
    /// How many times each may still drill.
    drillings: u32,
    starts: Vec<Spot>,
}

struct Attack<'a> {
    map: &'a Map,
    techs: &'a TechOverrides,
    player: &'a PlayerId,
    /// Their units, and their starts and cities, where one can be supposed to be.
    forces: Vec<&'a Arc<Object>>,
    supposes: bool,
}

impl<'a> Attack<'a> {
    /// Those that may go, and whether they are only supposed.
    fn parties(&self, vector: AttackVector) -> (Vec<Party<'a>>, bool) {
        let (map, kinds) = (self.map, &self.map.rules().units);
        // One that is below ground already has got in some other way.
        let may_start = |layer: &LayerIndex| {
            *layer == map.surface() || matches!(vector, AttackVector::Tunnel | AttackVector::Sapper)
        };
        let placed = self
            .forces
            .iter()
            .filter_map(|it| Some((it, (map.layer_index(&it.layer).filter(may_start)?, it.at))));
        let usable = |drillings: u32| if vector == AttackVector::Drill { drillings } else { 0 };
        let mut parties = BTreeMap::<_, Vec<_>>::new();
        for (unit, spot) in placed.clone().filter(|(it, _)| it.class == Class::Unit) {
            let kind = kinds.position(unit.kind.as_str()).filter(|kind| vector.suits(&kinds[*kind]));
            if let Some(kind) = kind {
                parties
                    .entry((kind, Reverse(unit.hp), usable(drillings_left(map, unit))))
                    .or_default()
                    .push(spot);
            }
        }
        let is_supposed = parties.is_empty() && self.supposes;
        let kind = kinds.iter().position(|kind| vector.suits(kind)).filter(|_| is_supposed);
        parties.extend(kind.map(|kind| {
            (
                (kind, Reverse(FULL_HP), usable(map.rules().siege.drill_uses)),
                placed.map(|(_, spot)| spot).collect(),
            )
        }));
        (
            parties
                .into_iter()
                .filter(|it| !it.1.is_empty())
                .map(|((kind, Reverse(hp), drillings), starts)| Party {
                    kind: &kinds[kind],
                    hp,
                    drillings,
                    starts,
                })
                .collect(),
            is_supposed,
        )
    }

    fn way_in(&self, vector: AttackVector, goals: &[Spot], progress: &Progress) -> Result<WayIn> {
        let ((parties, is_supposed), mut found) = (self.parties(vector), Vec::new());
        let mut why_not = match vector {
            _ if goals.is_empty() => "the city has nothing below ground",
            _ if parties.is_empty() => "the attacker has no unit in place for it",
            AttackVector::Assault => "every way over land is blocked",
            AttackVector::Tunnel => "no free way leads there from a natural entrance",
            AttackVector::Sapper => "every dig is barred or cancelled",
            AttackVector::Drill if parties.iter().all(|party| party.drillings == 0) => "the drill is spent",
            AttackVector::Drill => "every drilling is barred or cancelled, or the drill is spent on the way",
            AttackVector::Shaft => "no free way leads there from a shaft",
            AttackVector::Breach => "no free way leads there from a breach",
        };
        // The first party that finds no route at all is asked what is in its way.
        let mut stopped = None;
        for Party { kind, hp, drillings, starts } in parties.into_iter().filter(|_| !goals.is_empty()) {
            let traveller = Traveller {
                vector: Some(vector),
                drillings,
                ..Traveller::new(self.map, self.techs, kind, self.player, starts)
            };
            let mut route = traveller.route(goals, progress)?;
            if route.is_none() && stopped.is_none() {
                stopped = Some(traveller.clone());
            }
            if route.as_ref().is_some_and(|route| route.heat() >= hp.into()) {
                route = Traveller { shuns_heat: true, ..traveller.clone() }.route(goals, progress)?;
                why_not = "the heat would kill it";
            } else if vector == AttackVector::Shaft && !traveller.opens_shafts {
                why_not = "the attacker lacks the tech to use shafts";
            }
            found.extend(route.map(|route| (route, traveller)));
        }
        let Some((route, traveller)) = found.into_iter().min_by_key(|(route, _)| route.turns()) else {
            let mut remarks = vec![why_not.into()];
            if let Some(traveller) = stopped {
                remarks.extend(traveller.causes(goals, progress)?);
            }
            return Ok(WayIn { vector, route: None, remarks });
        };
        let from = route.legs.first().map(|leg| leg.spot.1).unwrap_or_default();
        let who =
            format!("{}{} from {from}", if is_supposed { "a supposed " } else { "" }, traveller.kind.name);
        let garrison = route.legs.last().and_then(|end| traveller.blocker(end.spot));
        let garrison = garrison.map(|it| format!("{} holds the last hex", it.title(self.map.rules())));
        let remarks = [who].into_iter().chain(route.remarks(self.map)).chain(garrison).collect();
        Ok(WayIn { vector, route: Some(route), remarks })
    }
}

/// In the order of [`AttackVector::ALL`].
pub(crate) fn ways_in(
    map: &Map,
    techs: &TechOverrides,
    city: &Id,
    attacker: &Id,
    progress: &Progress,
) -> Result<Vec<WayIn>> {
    let city = map.require_object(Class::City, city).map_err(Error::message)?;
    let as_player = PlayerId::from(attacker);
    // A unit that was lost has no way in.
    let (player, supposes) =
        (attacking_player(map, attacker).unwrap_or(&as_player), map.player(&as_player).is_some());
    let is_force = |it: &&Arc<Object>| match supposes {
        true => matches!(it.class, Class::Unit | Class::Start | Class::City) && it.owner == *player,
        false => it.class == Class::Unit && it.id == *attacker,
    };
    let attack =
        Attack { map, techs, player, forces: map.objects.iter().filter(is_force).collect(), supposes };
    let (gate, cellars) = ([(map.surface(), city.at)], cellars(map, city));
    let way_in = |vector| {
        attack.way_in(vector, if vector == AttackVector::Assault { &gate } else { &cellars }, progress)
    };
    AttackVector::ALL.into_par_iter().map(way_in).collect()
}
