//! Rules about hollows, and what lies above them.

use super::Inspection;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, HexKind, LayerIndex, Map, Object, Paint, Plane};
use crate::rules::Users;
use crate::survey::areas;
use crate::survey::walk_graph::WalkGraph;
use crate::text::counted;

/// The owner of an excavated hex, who may be nobody.
fn digger(hex: &HexKind) -> Option<&PlayerId> {
    (hex.undermined && !hex.content[Plane::Origin].is_none()).then(|| &hex.owner)
}

pub(super) fn foreign_excavation(inspection: &mut Inspection<'_>) {
    let (map, surface) = (inspection.map, inspection.map.surface());
    for layer in inspection.layers() {
        let is_foreign = |owner: &&PlayerId, at| {
            let above = &map.hex(surface, at).owner;
            above.is_none() || !owner.is_none() && above != *owner
        };
        for (owner, hexes) in inspection.areas(layer, digger, is_foreign) {
            let (name, is_free) =
                (map.owner_title(owner), hexes.iter().all(|at| map.hex(surface, *at).owner.is_none()));
            let holder =
                if owner.is_none() { "nobody holds".into() } else { format!("is not held by {name}") };
            let problem =
                inspection.report(layer, hexes, format!("Excavated space lies under land that {holder}"));
            match is_free && !owner.is_none() {
                true => problem.fixed_by_painting(
                    format!("Give the land to {name}"),
                    surface,
                    Paint::Put(Plane::Owner, owner.to_id()),
                ),
                false => problem.fixed_by_painting("Make it natural", layer, Paint::Reset(Plane::Origin)),
            }
        }
    }
}

pub(super) fn excavation_under_rock(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    for layer in map.floors().filter(|floor| Some(*floor) != map.top_floor()) {
        // A floor that the map lacks is rock too.
        let wanted = map.rules().floors().take_while(|kind| kind.id != *map.layer(layer).id()).last();
        let above = wanted.and_then(|kind| map.layer_index(&kind.id));
        let under_rock = |_: &(), at| {
            above.is_none_or(|above| !(map.hex(above, at).undermined || map.hex(above, at).void))
        };
        for ((), hexes) in inspection.areas(layer, |hex| digger(hex).map(drop), under_rock) {
            let problem = inspection.report(
                layer,
                hexes,
                "Excavated space lies under solid rock, so it could not have been dug".into(),
            );
            problem.fixed_by_painting("Make it natural", layer, Paint::Reset(Plane::Origin));
        }
    }
}

pub(super) fn give_tech(map: &mut Map, player: &PlayerId, tech: &Id) {
    map.metadata_mut()
        .players
        .iter_mut()
        .filter(|it| it.id == *player)
        .for_each(|it| it.techs.push(tech.clone()));
}

pub(super) fn excavation_without_means(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    let is_lodge = |it: &Object| rules.buildings.find(it.kind.as_str()).is_some_and(|kind| kind.excavates);
    let lodges: Vec<_> = inspection.objects(Class::Building).filter(|it| is_lodge(it)).collect();
    for layer in map.floors() {
        let kind = &map.layer(layer).kind;
        let best_lodge = |owner: &PlayerId| {
            lodges.iter().filter(|lodge| lodge.owner == *owner).max_by_key(|lodge| lodge.level)
        };
        let lacks_tech = |owner: &PlayerId| map.missing_tech(owner, layer).is_some();
        let lacks_lodge = |owner: &PlayerId| {
            map.player(owner).is_some() && best_lodge(owner).map_or(0, |it| it.level) < kind.lodge_level
        };
        for (owner, hexes) in inspection.areas(
            layer,
            |hex| digger(hex).filter(|it| lacks_tech(it) || lacks_lodge(it)),
            |_, _| true,
        ) {
            let means = if lacks_tech(owner) {
                kind.tech.title()
            } else {
                format!("a Mason Lodge of level {}", kind.lodge_level)
            };
            let problem = inspection.report(
                layer,
                hexes,
                format!("{} could not have dug here without {means}", map.owner_title(owner)),
            );
            if lacks_tech(owner) {
                let (owner, tech) = (owner.clone(), kind.tech.clone());
                problem.fixed_by(format!("Give them {means}"), move |map, _| give_tech(map, &owner, &tech));
            } else if let Some(lodge) = best_lodge(owner) {
                problem.fixed_by_replacing(
                    "Raise their Lodge",
                    lodge,
                    Some(Object { level: kind.lodge_level, ..Object::clone(lodge) }),
                );
            }
        }
    }
}

pub(super) fn unreachable(inspection: &mut Inspection<'_>) {
    let (map, grid) = (inspection.map, inspection.map.grid());
    let reached = WalkGraph::new(map).reached_from_surface();
    let entrance = map.rules().connections.iter().find(|kind| kind.users == Users::Discoverers);
    for layer in inspection.layers().filter(|layer| map.layer(*layer).is_underground()) {
        for hexes in areas(grid, |at| map.hex(layer, at).passable && !reached[layer][grid.index(at)]) {
            // A layer that the ruleset lacks can lie at the very top.
            let below_ground = |at: &&Coord| {
                layer
                    .above()
                    .is_some_and(|above| reached[above][grid.index(**at)] && map.hex(above, **at).passable)
            };
            let site = hexes.iter().filter(below_ground).min_by_key(|at| map.objects.at(**at).len()).copied();
            let message = format!(
                "A cave of {} cannot be reached from the surface",
                counted(hexes.len(), "hex", "hexes")
            );
            let problem = inspection.report(layer, hexes, message);
            if let Some((kind, at)) = entrance.zip(site) {
                let entrance = Object::new(
                    Class::Connection,
                    kind.id.clone(),
                    map.layer(layer.above().unwrap_or(layer)).id().clone(),
                    at,
                );
                problem.fixed_by("Add an entrance", move |map, _| map.objects.add(entrance.clone()));
            }
        }
    }
}

pub(super) fn unprotected(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let owner =
        |floor: LayerIndex, at| Some(map.hex(floor, at)).filter(|hex| hex.undermined).map(|hex| &hex.owner);
    for layer in map.floors().skip(1) {
        let keeper_floor = move |at| map.floors().find(|floor| owner(*floor, at).is_some()).unwrap_or(layer);
        // Reported once for a column, on its highest floor that has an owner.
        let is_exposed = |at| {
            keeper_floor(at) < layer
                && map.floors().filter(|it| *it < layer).filter_map(|it| owner(it, at)).all(PlayerId::is_none)
        };
        let holder = |hex: &HexKind| Some(hex.owner.clone()).filter(|owner| hex.hollow && !owner.is_none());
        for (holder, hexes) in inspection.areas(layer, holder, |_, at| is_exposed(at)) {
            let claims: Vec<_> = hexes.iter().map(|at| (keeper_floor(*at), *at)).collect();
            let message = format!(
                "An unclaimed cave above keeps the techs of {} from protecting this",
                map.owner_title(&holder)
            );
            inspection.report(layer, hexes, message).fixed_by("Claim the cave above", move |map, _| {
                claims.iter().for_each(|(floor, at)| {
                    map.paint(*floor, [*at], &Paint::Put(Plane::Owner, holder.to_id()))
                });
            });
        }
    }
}
