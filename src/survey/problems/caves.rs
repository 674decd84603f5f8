//! The validators that are about hollows and what lies above them.

use std::sync::Arc;

use super::Inspection;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, HexKind, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::Users;
use crate::survey::walk_graph::WalkGraph;
use crate::survey::{areas, ruleset_names};
use crate::text::counted;

/// Gives the owner of an excavated hex, which is `none` if the hex is unowned. A hex that is not excavated gives
/// `None`.
fn excavator(hex: &HexKind) -> Option<&PlayerId> {
    (hex.undermined && !hex.content[Plane::Origin].is_none()).then_some(&hex.owner)
}

/// Whether the land over a hex that `owner` has excavated is not theirs.
fn is_under_foreign_land(map: &Map, owner: &PlayerId, at: Coord) -> bool {
    let landowner = &map.hex(map.surface(), at).owner;
    landowner.is_none() || !owner.is_none() && landowner != owner
}

/// Gives a test of whether a hex of `floor` has solid rock on the floor above it.
fn rock_above(map: &Map, floor: LayerIndex) -> impl Fn(Coord) -> bool {
    let has_floor_above = map.layer(floor).kind.floor && Some(floor) != map.top_floor();
    // A floor that the ruleset has and the map lacks counts as rock.
    let kind_above = map.rules().floors().take_while(|kind| kind.id != *map.layer(floor).id()).last();
    let above = kind_above.and_then(|kind| map.layer_index(&kind.id));
    move |at| {
        has_floor_above
            && above.is_none_or(|above| !(map.hex(above, at).undermined || map.hex(above, at).void))
    }
}

/// Whether a hex is marked as excavated, though nobody could have dug it.
pub(crate) fn is_impossible_excavation(map: &Map, layer: LayerIndex, at: Coord) -> bool {
    excavator(map.hex(layer, at))
        .is_some_and(|owner| is_under_foreign_land(map, owner, at) || rock_above(map, layer)(at))
}

pub(super) fn foreign_excavation(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let surface = map.surface();
    let landowner = |at| &map.hex(surface, at).owner;
    let is_foreign = |owner: &&PlayerId, at| is_under_foreign_land(map, owner, at);
    for layer in inspection.layers() {
        for (owner, hexes) in inspection.areas_where(layer, excavator, is_foreign) {
            let name = map.owner_title(owner);
            let is_land_unclaimed = hexes.iter().all(|at| landowner(*at).is_none());
            let holder =
                if owner.is_none() { "nobody holds".into() } else { format!("is not held by {name}") };
            let problem =
                inspection.report(layer, hexes, format!("Excavated space lies under land that {holder}"));
            if is_land_unclaimed && !owner.is_none() {
                let claim = Paint::Put(Plane::Owner, owner.to_id());
                problem.fix_by_painting(format!("Give the land to {name}"), surface, claim);
            } else {
                problem.fix_by_painting("Make it natural", layer, Paint::Reset(Plane::Origin));
            }
        }
    }
}

pub(super) fn excavation_under_rock(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for layer in map.floors() {
        let excavated = |hex| excavator(hex).map(drop);
        let is_under_rock = rock_above(map, layer);
        for ((), hexes) in inspection.areas_where(layer, excavated, |(), at| is_under_rock(at)) {
            let message = "Excavated space lies under solid rock, so it could not have been dug";
            let problem = inspection.report(layer, hexes, message.into());
            problem.fix_by_painting("Make it natural", layer, Paint::Reset(Plane::Origin));
        }
    }
}

pub(super) fn give_tech(map: &mut Map, player: &PlayerId, tech: &Id) {
    for listed in &mut map.metadata_mut().players {
        if listed.id == *player {
            listed.techs.push(tech.clone());
        }
    }
}

pub(super) fn excavation_without_means(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let rules = map.rules();
    let excavating_kind =
        |building: &Object| rules.buildings.find(building.kind.as_str()).filter(|kind| kind.excavates);
    let excavating_buildings: Vec<_> =
        inspection.objects(Class::Building).filter(|building| excavating_kind(building).is_some()).collect();
    let best_building = |owner: &PlayerId| -> Option<&Arc<Object>> {
        let owned = excavating_buildings.iter().copied().filter(|building| building.owner == *owner);
        owned.max_by_key(|building| building.level)
    };
    for layer in map.floors() {
        let kind = &map.layer(layer).kind;
        let level = kind.lodge_level;
        let lacks_tech = |owner: &PlayerId| map.missing_tech(owner, layer).is_some();
        let lacks_building = |owner: &PlayerId| {
            map.player(owner).is_some() && best_building(owner).map_or(0, |building| building.level) < level
        };
        let unable_owner = |hex| excavator(hex).filter(|owner| lacks_tech(owner) || lacks_building(owner));
        for (owner, hexes) in inspection.areas(layer, unable_owner) {
            let means = if lacks_tech(owner) {
                kind.tech.title()
            } else {
                format!("{} of level {level}", ruleset_names::excavating_building(rules))
            };
            let message = format!("{} could not have dug here without {means}", map.owner_title(owner));
            let problem = inspection.report(layer, hexes, message);
            if lacks_tech(owner) {
                let owner = owner.clone();
                let tech = kind.tech.clone();
                problem.fix_by(format!("Give them {means}"), move |map, _| give_tech(map, &owner, &tech));
            } else if let Some(building) = best_building(owner) {
                // The button is small, so it shows only the last word of the building's name.
                let noun = excavating_kind(building).and_then(|kind| kind.name.split_whitespace().last());
                let label = format!("Raise their {}", noun.unwrap_or("building"));
                problem.fix_by_replacing(label, building, Object { level, ..Object::clone(building) });
            }
        }
    }
}

pub(super) fn unreachable(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let grid = map.grid();
    let reached = WalkGraph::new(map).reached_from_surface();
    let entrance_kind = map.rules().connections.iter().find(|kind| kind.users == Users::Discoverers);
    for layer in inspection.layers().filter(|layer| map.layer(*layer).is_underground()) {
        // An underground layer that the ruleset lacks can lie at the very top, with no layer above it.
        let entrance_over = |hexes: &[Coord]| {
            let above = layer.above()?;
            let is_reached_above =
                |at: &Coord| reached[above][grid.index(*at)] && map.hex(above, *at).passable;
            let at =
                hexes.iter().copied().filter(is_reached_above).min_by_key(|at| map.objects.at(*at).len())?;
            Some(Object::new(Class::Connection, entrance_kind?.id.clone(), map.layer(above).id().clone(), at))
        };
        for hexes in areas(grid, |at| map.hex(layer, at).passable && !reached[layer][grid.index(at)]) {
            let entrance = entrance_over(&hexes);
            let size = counted(hexes.len(), "hex", "hexes");
            let message = format!("A cave of {size} cannot be reached from the surface");
            let problem = inspection.report(layer, hexes, message);
            if let Some(entrance) = entrance {
                problem.fix_by("Add an entrance", move |map, _| map.objects.add(entrance.clone()));
            }
        }
    }
}

pub(super) fn unprotected(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let undermined_owner = |floor: LayerIndex, at| {
        let hex = map.hex(floor, at);
        hex.undermined.then_some(&hex.owner)
    };
    for layer in map.floors().skip(1) {
        let keeper_floor =
            |at| map.floors().find(|floor| undermined_owner(*floor, at).is_some()).unwrap_or(layer);
        // A column is reported once, on its highest floor that has an owner.
        let is_exposed = |at| {
            let floors_above = map.floors().filter(|floor| *floor < layer);
            keeper_floor(at) < layer
                && floors_above.filter_map(|floor| undermined_owner(floor, at)).all(|owner| owner.is_none())
        };
        let holder = |hex: &HexKind| (hex.hollow && !hex.owner.is_none()).then(|| hex.owner.clone());
        for (holder, hexes) in inspection.areas_where(layer, holder, |_, at| is_exposed(at)) {
            let claims: Vec<_> = hexes.iter().map(|at| (keeper_floor(*at), *at)).collect();
            let name = map.owner_title(&holder);
            let message = format!(
                "The techs of {name} do not protect these hexes, because an unclaimed cave lies above them"
            );
            inspection.report(layer, hexes, message).fix_by("Claim the cave above", move |map, _| {
                for &(floor, at) in &claims {
                    map.paint(floor, [at], &Paint::Put(Plane::Owner, holder.to_id()));
                }
            });
        }
    }
}
