//! Rules about what one hex holds.

use super::Inspection;
use crate::id::Id;
use crate::map::{Class, HexKind, LayerIndex, Paint, Plane};
use crate::rules::{Extra, Rules};
use crate::survey::{Breach, breach};

fn extras<'a>(hex: &'a HexKind, rules: &'a Rules) -> impl Iterator<Item = &'a Extra> + Clone {
    rules.extras.iter().filter(|extra| hex.has_extra(&extra.id))
}

/// Reports each area for which `fault` gives a message, with the value whose removal fixes it.
fn each_fault(
    inspection: &mut Inspection<'_>,
    plane: Plane,
    fault: impl Fn(&HexKind, LayerIndex) -> Option<(Id, String)>,
) {
    for layer in inspection.layers() {
        for ((id, message), hexes) in inspection.areas(layer, |hex| fault(hex, layer), |_, _| true) {
            let label = format!("Remove the {}", plane.name(inspection.map.rules(), id.as_str()));
            inspection.report(layer, hexes, message).fixed_by_painting(
                label,
                layer,
                Paint::Remove(plane, id),
            );
        }
    }
}

/// Nothing is offered as a fix, since the missing mod is what is wanted.
pub(super) fn unknown_id(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    let message = |what: &str, id: &str| format!("The ruleset has no {what} “{id}”; is a mod missing?");
    for layer in inspection.layers() {
        let id = map.layer(layer).id();
        if rules.layers.find(id.as_str()).is_none() {
            inspection.report_about(id, message("layer", id.as_str()));
        }
        for plane in Plane::ALL.into_iter().filter(|plane| plane.is_ruled()) {
            let unknown = |hex: &HexKind| {
                hex.content[plane].members().find(|id| plane.entry(rules, id).is_none()).map(str::to_owned)
            };
            for (id, hexes) in inspection.areas(layer, unknown, |_, _| true) {
                inspection.report(layer, hexes, message(plane.id(), &id));
            }
        }
    }
    for object in [Class::Building, Class::Connection, Class::Unit]
        .map(|class| inspection.objects(class))
        .into_iter()
        .flatten()
    {
        if object.class.entry(rules, &object.kind).is_none() {
            inspection.report_on(object, message("kind", object.kind.as_str()));
        }
    }
    for tech in map
        .metadata()
        .players
        .iter()
        .flat_map(|player| &player.techs)
        .filter(|id| rules.techs.find(id.as_str()).is_none())
    {
        inspection.report_about(tech, message("tech", tech.as_str()));
    }
}

pub(super) fn misplaced_terrain(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    each_fault(inspection, Plane::Terrain, |hex, layer| {
        let (terrain, layer) =
            (rules.terrains.find(hex.content[Plane::Terrain].as_str())?, &map.layer(layer).kind);
        let fits_state = hex.state.is_none() || hex.hollow || terrain.in_rock && !hex.undermined && !hex.void;
        let fault = if terrain.realm != layer.realm {
            Some(format!("does not belong on {}", layer.name))
        } else {
            (!fits_state).then(|| "needs a hollow".into())
        };
        Some((terrain.id.clone(), format!("{} {}", terrain.name, fault?)))
    });
}

pub(super) fn clashing_extras(inspection: &mut Inspection<'_>) {
    let rules = inspection.map.rules();
    each_fault(inspection, Plane::Extras, |hex, _| {
        let extra = extras(hex, rules).find(|extra| hex.has_extra(&extra.excludes))?;
        Some((extra.id.clone(), format!("{} and {} cannot share a hex", extra.name, extra.excludes.title())))
    });
}

pub(super) fn misplaced_extra(inspection: &mut Inspection<'_>) {
    let (map, rules) = (inspection.map, inspection.map.rules());
    each_fault(inspection, Plane::Extras, |hex, layer| {
        let (terrain, layer) = (hex.terrain.map(|terrain| &rules.terrains[terrain]), &map.layer(layer).kind);
        extras(hex, rules).find_map(|extra| {
            let fault = match terrain {
                _ if extra.realm != layer.realm => format!("does not belong on {}", layer.name),
                _ if extra.bars_digging => hex.undermined.then(|| "belongs in solid rock".into())?,
                _ if hex.state.is_some() && !hex.hollow => "needs a hollow".into(),
                Some(terrain) if !terrain.can_take(extra) => format!("does not suit {}", terrain.name),
                _ if !extra.needs.is_none() && !hex.has_extra(&extra.needs) => {
                    format!("needs {} under it", extra.needs.title())
                }
                _ => return None,
            };
            Some((extra.id.clone(), format!("{} {fault}", extra.name)))
        })
    });
}

pub(super) fn misplaced_resource(inspection: &mut Inspection<'_>) {
    let rules = inspection.map.rules();
    each_fault(inspection, Plane::Resource, |hex, _| {
        let (resource, terrain) = (
            rules.resources.find(hex.content[Plane::Resource].as_str())?,
            hex.terrain.map(|it| &rules.terrains[it]),
        );
        let is_unknown = terrain.is_none() && !hex.content[Plane::Terrain].is_none();
        let fits = is_unknown || terrain.is_some_and(|terrain| terrain.can_hold(resource));
        (!fits).then(|| {
            (
                resource.id.clone(),
                format!("{} is not found on {}", resource.name, terrain.map_or("bare rock", |it| &it.name)),
            )
        })
    });
}

pub(super) fn misplaced_biome(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    each_fault(inspection, Plane::Biome, |hex, layer| {
        let (biome, layer) =
            (map.rules().biomes.find(hex.content[Plane::Biome].as_str())?, &map.layer(layer).kind);
        let grows = biome.layers.is_empty() || biome.layers.contains(&layer.id);
        (!grows).then(|| (biome.id.clone(), format!("{} does not grow on {}", biome.name, layer.name)))
    });
}

pub(super) fn misplaced_fill(inspection: &mut Inspection<'_>) {
    let (map, surface) = (inspection.map, inspection.map.surface());
    let fill = |hex| extras(hex, map.rules()).find(|extra| extra.fills_ravine).map(|extra| &extra.id);
    for (id, hexes) in inspection.areas(surface, fill, |_, at| breach(map, at) != Some(Breach::Ravine)) {
        let problem = inspection.report(
            surface,
            hexes,
            format!("{} needs a ravine: a breach one floor deep", id.title()),
        );
        problem.fixed_by_painting("Remove the fill", surface, Paint::Remove(Plane::Extras, id.clone()));
    }
}

/// Fields pass water on to one another, so it is a whole block of them that is dry.
pub(super) fn dry_irrigation(inspection: &mut Inspection<'_>) {
    let (map, rules, surface) = (inspection.map, inspection.map.rules(), inspection.map.surface());
    let thirsty = |hex| extras(hex, rules).find(|extra| extra.needs_water).map(|extra| &extra.id);
    // A river that lies in a breach does not count.
    let has_river =
        |at| extras(map.hex(surface, at), rules).any(|it| it.gives_water) && breach(map, at).is_none();
    let is_wet = |at| map.hex(surface, at).water || has_river(at);
    for (id, hexes) in inspection.areas(surface, thirsty, |_, _| true) {
        if !hexes.iter().any(|at| map.grid().neighbours(*at).chain([*at]).any(is_wet)) {
            let problem =
                inspection.report(surface, hexes, format!("{} has no river or sea beside it", id.title()));
            problem.fixed_by_painting(
                format!("Remove the {}", id.title()),
                surface,
                Paint::Remove(Plane::Extras, id.clone()),
            );
        }
    }
}

pub(super) fn too_many(inspection: &mut Inspection<'_>) {
    let (map, surface) = (inspection.map, inspection.map.surface());
    for (extra, most) in map.rules().extras.iter().filter_map(|extra| Some((extra, extra.most? as usize))) {
        let counts = map
            .kinds()
            .iter()
            .zip(&inspection.censuses[surface])
            .filter(|(kind, _)| kind.has_extra(&extra.id));
        let (count, id) = (counts.map(|(_, count)| count).sum::<usize>(), extra.id.clone());
        if count > most {
            let message = format!("{} is on {count} hexes, but a map may have {most}", extra.name);
            inspection.report_about(&extra.id, message).fixed_by(
                format!("Thin them to {most}"),
                move |map, _| {
                    let all =
                        map.grid().coords().filter(|at| map.hex(surface, *at).has_extra(&id)).enumerate();
                    let spare: Vec<_> = all
                        .filter(|(number, _)| number * most / count == (number + 1) * most / count)
                        .map(|(_, at)| at)
                        .collect();
                    map.paint(surface, spare, &Paint::Remove(Plane::Extras, id.clone()));
                },
            );
        }
    }
}
