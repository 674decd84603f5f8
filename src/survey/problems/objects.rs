//! Rules about players and the things that stand on hexes.

use std::sync::Arc;

use super::caves::give_tech;
use super::{Inspection, Problem};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, HexKind, LayerIndex, Map, Object, Paint, Plane, Player};
use crate::rules::{BuildingRule, SURFACE, Users};
use crate::survey::connection_end_blockage;

/// Hollows rock and bridges a river. Says whether it had a way.
fn offer_to_open(problem: &mut Problem, map: &Map, layer: LayerIndex, at: Coord) -> bool {
    let (hex, rules) = (map.hex(layer, at), map.rules());
    let crossing =
        hex.terrain.map(|terrain| &rules.terrains[terrain].crossed_by).filter(|extra| !extra.is_none());
    match crossing {
        _ if hex.state.is_some() && !hex.hollow && !hex.void => {
            let label = format!("Hollow {}", map.layer(layer).kind.name);
            problem.fixed_by_painting(label, layer, Paint::Put(Plane::State, rules.siege.dug_state.clone()));
        }
        Some(extra) => problem.fixed_by_painting(
            format!("Add a {}", extra.title()),
            layer,
            Paint::Put(Plane::Extras, extra.clone()),
        ),
        None => return false,
    }
    true
}

/// Moves it to the nearest hex of `layer` that `suits`, if there is one close by; else removes it.
fn offer_to_move(
    problem: &mut Problem,
    map: &Map,
    object: &Arc<Object>,
    layer: LayerIndex,
    suits: impl Fn(&HexKind) -> bool,
) {
    let mut near = map.grid().hex(object.at).spiral_range(0..=8).filter_map(|hex| map.grid().coord(hex));
    let is_free =
        |at: &Coord| map.objects.at(*at).iter().all(|other| other.class != object.class || other == object);
    match near.find(|at| suits(map.hex(layer, *at)) && is_free(at)) {
        Some(at) => {
            let moved = Object { at, layer: map.layer(layer).id().clone(), ..Object::clone(object) };
            problem.fixed_by_replacing(format!("Move it to {at}"), object, Some(moved));
        }
        None => problem.fixed_by_replacing("Remove it", object, None),
    }
}

pub(super) fn blocked_connection(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Connection) {
        let upper = inspection.layer_of(object);
        for (layer, fault) in [upper, upper.below()]
            .into_iter()
            .filter_map(|end| Some((end, connection_end_blockage(map, end, object.at)?)))
        {
            let exists = map.has_layer(layer);
            let message = format!("{} is blocked: {fault}", object.title(map.rules()));
            let problem = inspection.report(if exists { layer } else { upper }, vec![object.at], message);
            if !exists || !offer_to_open(problem, map, layer, object.at) {
                problem.fixed_by_replacing("Remove it", object, None);
            }
        }
    }
}

pub(super) fn stray_descent(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Connection) {
        let kind = map.rules().connections.find(object.kind.as_str());
        if kind.is_some_and(|kind| kind.users == Users::CityUnits) && map.delving_city(object.at).is_none() {
            let message = format!("{} has no dwarf city above it", object.title(map.rules()));
            inspection.report_on(object, message).fixed_by_replacing("Remove it", object, None);
        }
    }
}

pub(super) fn building_without_room(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Building) {
        let layer = inspection.layer_of(object);
        if map.building_rule(layer, object.at) == Some(BuildingRule::No)
            || map.hex(layer, object.at).is_blocked()
        {
            let message =
                format!("{} stands in {}", object.title(map.rules()), map.ground_name(layer, object.at));
            let problem = inspection.report_on(object, message);
            if !offer_to_open(problem, map, layer, object.at) {
                offer_to_move(problem, map, object, layer, |hex| hex.passable);
            }
        }
    }
}

pub(super) fn building_without_slot(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Building) {
        let first = map
            .objects
            .at(object.at)
            .iter()
            .find(|other| other.class == Class::Building && other.layer == object.layer);
        if let Some(first) = first.filter(|first| !Arc::ptr_eq(first, object)) {
            let message = format!(
                "{} has no slot: {} takes this hex",
                object.title(map.rules()),
                first.title(map.rules())
            );
            let layer = inspection.layer_of(object);
            offer_to_move(inspection.report_on(object, message), map, object, layer, |hex| hex.passable);
        }
    }
}

pub(super) fn building_without_tech(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Building) {
        if let Some(tech) = map.missing_tech(&object.owner, inspection.layer_of(object)).cloned() {
            let (owner, name) = (object.owner.clone(), tech.title());
            let message = format!(
                "{} needs {name}, which is not a tech of {}",
                object.title(map.rules()),
                map.owner_title(&owner)
            );
            inspection
                .report_on(object, message)
                .fixed_by(format!("Give them {name}"), move |map, _| give_tech(map, &owner, &tech));
        }
    }
}

pub(super) fn building_level(inspection: &mut Inspection<'_>) {
    let rules = inspection.map.rules();
    for object in inspection.objects(Class::Building) {
        let Some(level) = rules
            .buildings
            .find(object.kind.as_str())
            .map(|kind| object.level.clamp(1, kind.highest_level()))
        else {
            continue;
        };
        if level != object.level {
            let problem = inspection
                .report_on(object, format!("{} has no level {}", object.title(rules), object.level));
            problem.fixed_by_replacing(
                format!("Make it level {level}"),
                object,
                Some(Object { level, ..Object::clone(object) }),
            );
        }
    }
}

pub(super) fn building_too_sound(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Building) {
        let layer = inspection.layer_of(object);
        let hp = map.max_hp(layer, object.at);
        if object.hp > hp {
            let message = format!(
                "{} has {} HP, but a building here has at most {hp}",
                object.title(map.rules()),
                object.hp
            );
            inspection.report_on(object, message).fixed_by_replacing(
                format!("Give it {hp} HP"),
                object,
                Some(Object { hp, ..Object::clone(object) }),
            );
        }
    }
}

pub(super) fn building_outside_city(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Building).filter(|object| object.layer == SURFACE) {
        let stands_alone =
            map.rules().buildings.find(object.kind.as_str()).is_none_or(|kind| kind.stands_alone);
        if !stands_alone && map.objects.at(object.at).iter().all(|other| other.class != Class::City) {
            let city = Object {
                owner: object.owner.clone(),
                ..Object::new(Class::City, Id::NONE, object.layer.clone(), object.at)
            };
            let message =
                format!("{} has no slot: on the surface only a city has one", object.title(map.rules()));
            inspection
                .report_on(object, message)
                .fixed_by("Found a city here", move |map, _| map.add_objects(vec![city.clone()]));
        }
    }
}

pub(super) fn city_site(inspection: &mut Inspection<'_>) {
    let (map, surface) = (inspection.map, inspection.map.surface());
    let suits = |hex: &HexKind| {
        !hex.is_blocked() && hex.terrain.is_none_or(|terrain| !map.rules().terrains[terrain].no_cities)
    };
    for city in inspection.objects(Class::City) {
        let fault = match city.layer == SURFACE {
            true if suits(map.hex(surface, city.at)) => continue,
            true => format!("cannot stand on {}", map.ground_name(surface, city.at)),
            false => "must stand on the surface".into(),
        };
        offer_to_move(
            inspection.report_on(city, format!("{} {fault}", city.title(map.rules()))),
            map,
            city,
            surface,
            suits,
        );
    }
}

pub(super) fn stranded(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for object in inspection.objects(Class::Unit).chain(inspection.objects(Class::Start)) {
        let layer = inspection.layer_of(object);
        if map.hex(layer, object.at).is_blocked() {
            let message =
                format!("{} stands in {}", object.title(map.rules()), map.ground_name(layer, object.at));
            offer_to_move(inspection.report_on(object, message), map, object, layer, |hex| hex.passable);
        }
    }
}

pub(super) fn no_start(inspection: &mut Inspection<'_>) {
    let (map, grid, surface) = (inspection.map, inspection.map.grid(), inspection.map.surface());
    for player in &map.metadata().players {
        if inspection.objects(Class::Start).any(|start| start.owner == player.id) {
            continue;
        }
        let suits = |at: &Coord| {
            map.hex(surface, *at).passable && map.objects.at(*at).iter().all(|it| it.class != Class::Start)
        };
        let theirs = [Class::City, Class::Unit].map(|class| inspection.objects(class)).into_iter().flatten();
        let own = theirs.filter(|object| object.owner == player.id).map(|object| object.at);
        let site = own.chain(grid.coords().filter(|at| map.hex(surface, *at).owner == player.id)).find(suits);
        let problem =
            inspection.report_about(&player.id, format!("There is no start for {}", player.title()));
        if let Some(at) = site {
            let start = Object {
                owner: player.id.clone(),
                ..Object::new(Class::Start, Id::NONE, SURFACE.into(), at)
            };
            problem.fixed_by(format!("Start them at {at}"), move |map, _| map.objects.add(start.clone()));
        }
    }
}

pub(super) fn unknown_player(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let used = |cell: &usize| inspection.censuses.iter().any(|census| census[*cell] > 0);
    let contents = (0..map.kinds().len()).filter(used).map(|cell| &map.kinds()[cell].content);
    let named = contents
        .flat_map(|it| it[Plane::Discovered].members().map(Id::new).chain([it[Plane::Owner].clone()]))
        .map(PlayerId::from);
    let named = named.chain(map.objects.iter().map(|object| object.owner.clone()));
    let strangers: std::collections::BTreeSet<_> =
        named.filter(|id| !id.is_none() && map.player(id).is_none()).collect();
    for id in strangers {
        let player = Player { id: id.clone(), ..Player::default() };
        let problem =
            inspection.report_about(&id, format!("“{id}” owns or knows things, but is not a player"));
        problem.fixed_by("Add the player", move |map, _| map.metadata_mut().players.push(player.clone()));
    }
}
