//! The validators that are about players and the objects that stand on hexes.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::caves::give_tech;
use super::{Inspection, Problem};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, HexKind, LayerIndex, Map, Object, Paint, Plane, Player};
use crate::rules::{BuildingRule, SURFACE, Users};
use crate::survey::{connection_end_blockage, ruleset_names};

/// A fix moves an object by at most this many hexes.
const MAX_MOVE_DISTANCE: u32 = 8;

/// Gives the label and the paint of a fix that opens a hex, by hollowing its rock or bridging its river.
fn opening_paint(map: &Map, layer: LayerIndex, at: Coord) -> Option<(String, Paint)> {
    let hex = map.hex(layer, at);
    let rules = map.rules();
    if hex.state.is_some() && !hex.hollow && !hex.void {
        let label = format!("Hollow {}", map.layer(layer).kind.name);
        return Some((label, Paint::Put(Plane::State, rules.siege.dug_state.clone())));
    }
    let bridge = &rules.terrains[hex.terrain?].crossed_by;
    if bridge.is_none() {
        return None;
    }
    Some((format!("Add a {}", bridge.title()), Paint::Put(Plane::Extras, bridge.clone())))
}

/// Offers to move an object to the nearest hex of `layer` that `suits`, or to remove it if none is close by.
fn offer_to_move(
    problem: &mut Problem,
    map: &Map,
    object: &Arc<Object>,
    layer: LayerIndex,
    suits: impl Fn(&HexKind) -> bool,
) {
    let grid = map.grid();
    let mut near = grid.hex(object.at).spiral_range(0..=MAX_MOVE_DISTANCE).filter_map(|hex| grid.coord(hex));
    let is_free =
        |at: &Coord| map.objects.at(*at).iter().all(|other| other.class != object.class || other == object);
    match near.find(|at| suits(map.hex(layer, *at)) && is_free(at)) {
        Some(at) => {
            let moved = Object { at, layer: map.layer(layer).id().clone(), ..Object::clone(object) };
            problem.fix_by_replacing(format!("Move it to {at}"), object, moved);
        }
        None => problem.fix_by_removing(object),
    }
}

pub(super) fn blocked_connection(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for connection in inspection.objects(Class::Connection) {
        let at = connection.at;
        let upper = inspection.layer_of(connection);
        for end in [upper, upper.below()] {
            let Some(blockage) = connection_end_blockage(map, end, at) else { continue };
            let message = format!("{} is blocked: {blockage}", connection.title(map.rules()));
            if !map.has_layer(end) {
                inspection.report(upper, vec![at], message).fix_by_removing(connection);
                continue;
            }
            let problem = inspection.report(end, vec![at], message);
            match opening_paint(map, end, at) {
                Some((label, paint)) => problem.fix_by_painting(label, end, paint),
                None => problem.fix_by_removing(connection),
            }
        }
    }
}

pub(super) fn stray_descent(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for connection in inspection.objects(Class::Connection) {
        let kind = map.rules().connections.find(connection.kind.as_str());
        if kind.is_some_and(|kind| kind.users == Users::CityUnits)
            && map.delving_city(connection.at).is_none()
        {
            let faction = ruleset_names::delving_faction(map.rules());
            let message = format!("{} has no {faction} city above it", connection.title(map.rules()));
            inspection.report_object(connection, message).fix_by_removing(connection);
        }
    }
}

pub(super) fn building_without_room(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for building in inspection.objects(Class::Building) {
        let at = building.at;
        let layer = inspection.layer_of(building);
        if map.building_rule(layer, at) == Some(BuildingRule::No) || map.hex(layer, at).is_blocked() {
            let message = format!("{} stands in {}", building.title(map.rules()), map.ground_name(layer, at));
            let problem = inspection.report_object(building, message);
            match opening_paint(map, layer, at) {
                Some((label, paint)) => problem.fix_by_painting(label, layer, paint),
                None => offer_to_move(problem, map, building, layer, |hex| hex.passable),
            }
        }
    }
}

pub(super) fn building_without_slot(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let rules = map.rules();
    for building in inspection.objects(Class::Building) {
        let mut here = map.objects.at(building.at).iter();
        let first = here.find(|other| other.class == Class::Building && other.layer == building.layer);
        if let Some(first) = first.filter(|first| !Arc::ptr_eq(first, building)) {
            let message = format!(
                "{} has no room: a hex holds one building, and {} is here already",
                building.title(rules),
                first.title(rules)
            );
            let layer = inspection.layer_of(building);
            let problem = inspection.report_object(building, message);
            offer_to_move(problem, map, building, layer, |hex| hex.passable);
        }
    }
}

pub(super) fn building_without_tech(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for building in inspection.objects(Class::Building) {
        let Some(tech) = map.missing_tech(&building.owner, inspection.layer_of(building)).cloned() else {
            continue;
        };
        let owner = building.owner.clone();
        let tech_name = tech.title();
        let message = format!(
            "{} needs {tech_name}, which is not a tech of {}",
            building.title(map.rules()),
            map.owner_title(&owner)
        );
        let problem = inspection.report_object(building, message);
        problem.fix_by(format!("Give them {tech_name}"), move |map, _| give_tech(map, &owner, &tech));
    }
}

pub(super) fn building_level(inspection: &mut Inspection<'_>) {
    let rules = inspection.map.rules();
    for building in inspection.objects(Class::Building) {
        let Some(kind) = rules.buildings.find(building.kind.as_str()) else { continue };
        let level = building.level.clamp(1, kind.highest_level());
        if level != building.level {
            let message = format!("{} has no level {}", building.title(rules), building.level);
            let fixed = Object { level, ..Object::clone(building) };
            let problem = inspection.report_object(building, message);
            problem.fix_by_replacing(format!("Make it level {level}"), building, fixed);
        }
    }
}

pub(super) fn building_too_sound(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for building in inspection.objects(Class::Building) {
        let hp = map.max_hp(inspection.layer_of(building), building.at);
        if building.hp > hp {
            let name = building.title(map.rules());
            let message = format!("{name} has {} HP, but a building here has at most {hp}", building.hp);
            let fixed = Object { hp, ..Object::clone(building) };
            let problem = inspection.report_object(building, message);
            problem.fix_by_replacing(format!("Give it {hp} HP"), building, fixed);
        }
    }
}

pub(super) fn building_outside_city(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for building in inspection.objects(Class::Building).filter(|building| building.layer == SURFACE) {
        let stands_alone =
            map.rules().buildings.find(building.kind.as_str()).is_none_or(|kind| kind.stands_alone);
        if stands_alone || map.objects.at(building.at).iter().any(|other| other.class == Class::City) {
            continue;
        }
        let city = Object {
            owner: building.owner.clone(),
            ..Object::new(Class::City, Id::NONE, building.layer.clone(), building.at)
        };
        let message = format!(
            "{} stands outside a city: on the surface, only a city has room for this building",
            building.title(map.rules())
        );
        let problem = inspection.report_object(building, message);
        problem.fix_by("Found a city here", move |map, _| map.add_objects(vec![city.clone()]));
    }
}

pub(super) fn city_site(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let surface = map.surface();
    let suits = |hex: &HexKind| {
        !hex.is_blocked() && hex.terrain.is_none_or(|terrain| !map.rules().terrains[terrain].no_cities)
    };
    for city in inspection.objects(Class::City) {
        let reason = if city.layer != SURFACE {
            "must stand on the surface".into()
        } else if !suits(map.hex(surface, city.at)) {
            format!("cannot stand on {}", map.ground_name(surface, city.at))
        } else {
            continue;
        };
        let problem = inspection.report_object(city, format!("{} {reason}", city.title(map.rules())));
        offer_to_move(problem, map, city, surface, suits);
    }
}

pub(super) fn stranded(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Unit).chain(inspection.objects(Class::Start)) {
        let layer = inspection.layer_of(object);
        if map.hex(layer, object.at).is_blocked() {
            let message =
                format!("{} stands in {}", object.title(map.rules()), map.ground_name(layer, object.at));
            offer_to_move(inspection.report_object(object, message), map, object, layer, |hex| hex.passable);
        }
    }
}

/// Reports each player who has no start. The fix puts the start at one of the player's cities, or else at a unit of
/// theirs, or else on their land.
pub(super) fn no_start(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let surface = map.surface();
    let suits = |at: &Coord| {
        map.hex(surface, *at).passable
            && map.objects.at(*at).iter().all(|object| object.class != Class::Start)
    };
    for player in &map.metadata().players {
        if inspection.objects(Class::Start).any(|start| start.owner == player.id) {
            continue;
        }
        let objects = inspection.objects(Class::City).chain(inspection.objects(Class::Unit));
        let occupied = objects.filter(|object| object.owner == player.id).map(|object| object.at);
        let land = map.grid().coords().filter(|at| map.hex(surface, *at).owner == player.id);
        let site = occupied.chain(land).find(suits);
        let problem =
            inspection.report_without_place(&player.id, format!("There is no start for {}", player.title()));
        if let Some(at) = site {
            let start = Object {
                owner: player.id.clone(),
                ..Object::new(Class::Start, Id::NONE, SURFACE.into(), at)
            };
            problem.fix_by(format!("Start them at {at}"), move |map, _| map.objects.add(start.clone()));
        }
    }
}

pub(super) fn unknown_player(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let mut named = BTreeSet::new();
    named.extend(map.objects.iter().map(|object| object.owner.clone()));
    for (cell, kind) in map.kinds().iter().enumerate() {
        if inspection.cell_counts.iter().any(|counts| counts[cell] > 0) {
            named.insert(kind.owner.clone());
            named.extend(kind.content[Plane::Discovered].members().map(PlayerId::new));
        }
    }
    for id in named.into_iter().filter(|id| !id.is_none() && map.player(id).is_none()) {
        let problem = inspection.report_without_place(
            &id,
            format!("“{id}” is named as an owner or a discoverer, but is not a player of this map"),
        );
        let player = Player { id, ..Player::default() };
        problem.fix_by("Add the player", move |map, _| map.metadata_mut().players.push(player.clone()));
    }
}
