//! An attacker's quickest route into a city by each of the attack vectors.
//!
//! An assault ends on the city's own hex, and every other vector ends in its caves. If a player has no suitable unit
//! for a vector, the search assumes one that sets out from any of their units, starts and cities.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::DefendedArea;
use crate::error::{Cancelled, Error, Result};
use crate::id::{Id, PlayerId};
use crate::map::{Class, FULL_HP, LayerIndex, Map, Object};
use crate::progress::Progress;
use crate::rules::UnitKind;
use crate::siege::travel::drillings_left;
use crate::siege::{AttackVector, Route, TechOverrides, Traveller, attacking_player};
use crate::survey::Spot;
use crate::text::turns;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WayIn {
    pub vector: AttackVector,
    pub route: Option<Route>,
    /// The remarks say who goes and what they meet, or else why nobody can go.
    pub remarks: Vec<String>,
}

impl WayIn {
    pub fn describe_length(&self) -> String {
        self.route.as_ref().map_or("no way".into(), |route| turns(route.turns()))
    }
}

/// Why a vector gives no way into a city.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum NoWayIn {
    #[error("the city has nothing below ground")]
    NoCaves,
    #[error("the attacker has no suitable unit on a layer from which this attack can start")]
    NoUnit,
    #[error("every way over land is blocked")]
    LandBlocked,
    #[error("no free way leads to the city's caves from a natural entrance")]
    EntrancesBlocked,
    #[error("every dig is stopped, by rock that cannot be dug or by an enemy who cancels it")]
    DigsBlocked,
    #[error("the drill has used up its drillings")]
    DrillSpent,
    #[error("every drilling is blocked or cancelled, or the drill uses up its drillings on the way")]
    DrillingsBlocked,
    #[error("no free way leads to the city's caves from a shaft")]
    ShaftsBlocked,
    #[error("no free way leads to the city's caves from a breach")]
    BreachesBlocked,
    #[error("the heat on the way would kill the unit")]
    DeadlyHeat,
    #[error("the attacker lacks the tech to use shafts")]
    NoShaftTech,
}

impl NoWayIn {
    /// Gives the reason to report if no party finds a route, and the search shows no better one.
    fn usual(vector: AttackVector, parties: &[Party<'_>]) -> Self {
        match vector {
            AttackVector::Assault => Self::LandBlocked,
            AttackVector::Tunnel => Self::EntrancesBlocked,
            AttackVector::Sapper => Self::DigsBlocked,
            AttackVector::Drill if parties.iter().all(|party| party.drillings == 0) => Self::DrillSpent,
            AttackVector::Drill => Self::DrillingsBlocked,
            AttackVector::Shaft => Self::ShaftsBlocked,
            AttackVector::Breach => Self::BreachesBlocked,
        }
    }

    fn way_in(self, vector: AttackVector) -> WayIn {
        WayIn { vector, route: None, remarks: vec![self.to_string()] }
    }
}

/// Lists the floors right under a city or else, where none is passable, all that the city holds below ground.
fn caves_of(map: &Map, city: &Object) -> Vec<Spot> {
    let passable_floors =
        |at| map.floors().map(move |floor| (floor, at)).filter(|(floor, at)| map.hex(*floor, *at).passable);
    let under_city: Vec<_> = passable_floors(city.at).collect();
    if !under_city.is_empty() {
        return under_city;
    }
    let is_held = |(floor, at): &Spot| map.hex(*floor, *at).owner == city.owner;
    DefendedArea::of_city(map, &city.id)
        .columns
        .into_iter()
        .flat_map(passable_floors)
        .filter(is_held)
        .collect()
}

/// Units that are alike, and where they stand. One search serves them all.
struct Party<'a> {
    kind: &'a UnitKind,
    hp: u8,
    /// The number of times that each of the units may still drill.
    drillings: u32,
    starts: Vec<Spot>,
    is_supposed: bool,
}

struct Attacker<'a> {
    map: &'a Map,
    techs: &'a TechOverrides,
    player: &'a PlayerId,
    /// The objects from which the attacker sets out. For a player, these are their units, starts and cities. For a
    /// single unit, the list holds that unit, unless it was lost.
    objects: Vec<&'a Object>,
    is_player: bool,
}

impl<'a> Attacker<'a> {
    /// Lists the parties that could go by `vector`, in the order of the ruleset's units and then the healthiest first.
    fn parties(&self, vector: AttackVector) -> Vec<Party<'a>> {
        let map = self.map;
        let kinds = &map.rules().units;
        // A unit that is below ground already cannot be the one that assaults, drills, or enters by a shaft or a breach.
        let may_start_on = |layer: &LayerIndex| {
            *layer == map.surface() || matches!(vector, AttackVector::Tunnel | AttackVector::Sapper)
        };
        let start_of =
            |object: &Object| Some((map.layer_index(&object.layer).filter(may_start_on)?, object.at));
        let usable = |drillings: u32| if vector == AttackVector::Drill { drillings } else { 0 };

        let mut starts_by_likeness = BTreeMap::<_, Vec<_>>::new();
        for unit in self.objects.iter().filter(|object| object.class == Class::Unit) {
            if let Some(start) = start_of(unit)
                && let Some(kind) = kinds.position(unit.kind.as_str())
                && vector.suits(&kinds[kind])
            {
                let likeness = (kind, Reverse(unit.hp), usable(drillings_left(map, unit)));
                starts_by_likeness.entry(likeness).or_default().push(start);
            }
        }
        let mut parties = Vec::new();
        for ((kind, Reverse(hp), drillings), starts) in starts_by_likeness {
            parties.push(Party { kind: &kinds[kind], hp, drillings, starts, is_supposed: false });
        }
        if parties.is_empty()
            && self.is_player
            && let Some(kind) = kinds.iter().find(|kind| vector.suits(kind))
        {
            let starts: Vec<_> = self.objects.iter().filter_map(|object| start_of(object)).collect();
            if !starts.is_empty() {
                let drillings = usable(map.rules().siege.drill_uses);
                parties.push(Party { kind, hp: FULL_HP, drillings, starts, is_supposed: true });
            }
        }
        parties
    }

    fn way_in(&self, vector: AttackVector, goals: &[Spot], progress: &Progress) -> Result<WayIn, Cancelled> {
        if goals.is_empty() {
            return Ok(NoWayIn::NoCaves.way_in(vector));
        }
        let parties = self.parties(vector);
        if parties.is_empty() {
            return Ok(NoWayIn::NoUnit.way_in(vector));
        }
        let mut reason = NoWayIn::usual(vector, &parties);
        // The first party that finds no route at all is the one whose obstacles are reported.
        let mut first_stopped = None;
        let mut routes = Vec::new();
        for Party { kind, hp, drillings, starts, is_supposed } in parties {
            let traveller = Traveller::new(self.map, self.techs, kind, self.player, starts)
                .attacking_by(vector, drillings)
                .for_long_searches();
            let has_way = traveller.has_way_off_surface();
            let mut route = if has_way { traveller.route(goals, progress)? } else { None };
            if has_way && route.is_none() && first_stopped.is_none() {
                first_stopped = Some(traveller.clone());
            }
            if route.as_ref().is_some_and(|route| route.heat() >= hp.into()) {
                route = traveller.clone().avoiding_heat().route(goals, progress)?;
                reason = NoWayIn::DeadlyHeat;
            } else if vector == AttackVector::Shaft && !traveller.can_use_shafts() {
                reason = NoWayIn::NoShaftTech;
            }
            if let Some(route) = route {
                routes.push((route, traveller, is_supposed));
            }
        }
        if let Some((route, traveller, is_supposed)) =
            routes.into_iter().min_by_key(|(route, ..)| route.turns())
        {
            let remarks = self.remarks(&route, &traveller, is_supposed);
            return Ok(WayIn { vector, route: Some(route), remarks });
        }
        let mut way_in = reason.way_in(vector);
        if let Some(traveller) = first_stopped {
            way_in.remarks.extend(traveller.obstacles(goals, progress)?.iter().map(ToString::to_string));
        }
        Ok(way_in)
    }

    fn remarks(&self, route: &Route, traveller: &Traveller<'_>, is_supposed: bool) -> Vec<String> {
        let from = route.legs.first().map(|leg| leg.spot.1).unwrap_or_default();
        let supposed = if is_supposed { "a supposed " } else { "" };
        let mut remarks = vec![format!("{supposed}{} from {from}", traveller.kind().name)];
        remarks.extend(route.remarks(self.map));
        if let Some(garrison) = route.legs.last().and_then(|end| traveller.blocker(end.spot)) {
            remarks.push(format!("{} holds the last hex", garrison.title(self.map.rules())));
        }
        remarks
    }
}

/// Finds a way in for each vector, in the order of [`AttackVector::ALL`]. The `attacker` is a player or one unit. An
/// attacker that the map lacks, such as a unit that was lost, has no way in.
pub(crate) fn ways_in(
    map: &Map,
    techs: &TechOverrides,
    city: &Id,
    attacker: &Id,
    progress: &Progress,
) -> Result<Vec<WayIn>> {
    let city = map.require_object(Class::City, city).map_err(Error::new)?;
    let named_player = PlayerId::from(attacker);
    let player = attacking_player(map, attacker).unwrap_or(&named_player);
    let is_player = map.player(&named_player).is_some();
    let belongs = |object: &&Object| {
        if is_player {
            matches!(object.class, Class::Unit | Class::Start | Class::City) && object.owner == *player
        } else {
            object.class == Class::Unit && object.id == *attacker
        }
    };
    let objects = map.objects.iter().map(AsRef::as_ref).filter(belongs).collect();
    let attacker = Attacker { map, techs, player, objects, is_player };
    let gate = [(map.surface(), city.at)];
    let caves = caves_of(map, city);
    let way_in = |vector| {
        let goals: &[Spot] = if vector == AttackVector::Assault { &gate } else { &caves };
        Ok(attacker.way_in(vector, goals, progress)?)
    };
    AttackVector::ALL.into_par_iter().with_max_len(1).map(way_in).collect()
}
