//! The validators that are about what one hex holds: its terrain, extras, resource and biome.

use super::Inspection;
use super::custom_planes::unknown_plane;
use crate::id::Id;
use crate::map::{Class, HexKind, Paint, Plane};
use crate::rules::{Extra, LayerKind, Rules};
use crate::survey::{Breach, breach};

/// Lists a hex's extras in the order of the ruleset.
fn extras<'a>(hex: &'a HexKind, rules: &'a Rules) -> impl Iterator<Item = &'a Extra> + Clone {
    rules.extras.iter().filter(|extra| hex.has_extra(&extra.id))
}

/// Reports each area for which `misplaced` gives an id and a message. The fix removes that id from `plane`.
fn report_misplaced(inspection: &mut Inspection<'_>, plane: Plane, misplaced: MisplacedTest) {
    let map = inspection.map;
    for layer in inspection.layers() {
        let test = |hex| misplaced(hex, &map.layer(layer).kind, map.rules());
        for ((id, message), hexes) in inspection.areas(layer, test) {
            let label = format!("Remove the {}", plane.name(inspection.map.rules(), id.as_str()));
            inspection.report(layer, hexes, message).fix_by_painting(label, layer, Paint::Remove(plane, id));
        }
    }
}

/// Reports the ids that the ruleset lacks. No fix is offered, since the remedy is to restore the missing mod.
pub(super) fn unknown_id(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let rules = map.rules();
    let message = |what: &str, id: &str| format!("The ruleset has no {what} “{id}”; is a mod missing?");
    for layer in inspection.layers() {
        let id = map.layer(layer).id();
        if rules.layers.find(id.as_str()).is_none() {
            inspection.report_without_place(id, message("layer", id.as_str()));
        }
        for plane in Plane::ALL.into_iter().filter(|plane| plane.is_ruled()) {
            let unknown = |hex: &HexKind| {
                hex.content[plane].members().find(|id| plane.entry(rules, id).is_none()).map(str::to_owned)
            };
            for (id, hexes) in inspection.areas(layer, unknown) {
                inspection.report(layer, hexes, message(plane.id(), &id));
            }
        }
    }
    unknown_plane(inspection);
    for class in [Class::Building, Class::Connection, Class::Unit] {
        for object in inspection.objects(class) {
            if class.entry(rules, &object.kind).is_none() {
                inspection.report_object(object, message("kind", object.kind.as_str()));
            }
        }
    }
    for tech in map.metadata().players.iter().flat_map(|player| &player.techs) {
        if rules.techs.find(tech.as_str()).is_none() {
            inspection.report_without_place(tech, message("tech", tech.as_str()));
        }
    }
}

/// A test of one plane of a hex. It gives the id that does not belong there, and a message.
type MisplacedTest = fn(&HexKind, &LayerKind, &Rules) -> Option<(Id, String)>;

/// The first id that any validator of one hex would ask to remove, with its plane.
pub(crate) fn misplaced_id(hex: &HexKind, layer: &LayerKind, rules: &Rules) -> Option<(Plane, Id)> {
    let tests: [(Plane, MisplacedTest); 5] = [
        (Plane::Terrain, wrong_terrain),
        (Plane::Resource, wrong_resource),
        (Plane::Biome, wrong_biome),
        (Plane::Extras, wrong_extra),
        (Plane::Extras, clashing_extra),
    ];
    tests.into_iter().find_map(|(plane, test)| Some((plane, test(hex, layer, rules)?.0)))
}

pub(super) fn misplaced_terrain(inspection: &mut Inspection<'_>) {
    report_misplaced(inspection, Plane::Terrain, wrong_terrain);
}

fn wrong_terrain(hex: &HexKind, layer: &LayerKind, rules: &Rules) -> Option<(Id, String)> {
    let terrain = rules.terrains.find(hex.content[Plane::Terrain].as_str())?;
    let fits_state = hex.state.is_none() || hex.hollow || terrain.in_rock && !hex.undermined && !hex.void;
    let message = if terrain.realm != layer.realm {
        format!("{} does not belong on {}", terrain.name, layer.name)
    } else if !fits_state {
        format!("{} needs a hollow hex", terrain.name)
    } else {
        return None;
    };
    Some((terrain.id.clone(), message))
}

pub(super) fn clashing_extras(inspection: &mut Inspection<'_>) {
    report_misplaced(inspection, Plane::Extras, clashing_extra);
}

fn clashing_extra(hex: &HexKind, _: &LayerKind, rules: &Rules) -> Option<(Id, String)> {
    let extra = extras(hex, rules).find(|extra| hex.has_extra(&extra.excludes))?;
    Some((extra.id.clone(), format!("{} and {} cannot share a hex", extra.name, extra.excludes.title())))
}

/// Says why an extra does not belong on its hex, as the end of a sentence that starts with the extra's name.
fn why_misplaced(extra: &Extra, hex: &HexKind, layer: &LayerKind, rules: &Rules) -> Option<String> {
    if extra.realm != layer.realm {
        return Some(format!("does not belong on {}", layer.name));
    }
    if extra.bars_digging {
        return hex.undermined.then(|| "belongs in solid rock".into());
    }
    if hex.state.is_some() && !hex.hollow {
        return Some("needs a hollow hex".into());
    }
    if let Some(terrain) = hex.terrain.map(|terrain| &rules.terrains[terrain])
        && !terrain.can_take(extra)
    {
        return Some(format!("does not suit the terrain {}", terrain.name));
    }
    if !extra.needs.is_none() && !hex.has_extra(&extra.needs) {
        return Some(format!("needs {} on the same hex", extra.needs.title()));
    }
    None
}

pub(super) fn misplaced_extra(inspection: &mut Inspection<'_>) {
    report_misplaced(inspection, Plane::Extras, wrong_extra);
}

fn wrong_extra(hex: &HexKind, layer: &LayerKind, rules: &Rules) -> Option<(Id, String)> {
    extras(hex, rules).find_map(|extra| {
        let reason = why_misplaced(extra, hex, layer, rules)?;
        Some((extra.id.clone(), format!("{} {reason}", extra.name)))
    })
}

pub(super) fn misplaced_resource(inspection: &mut Inspection<'_>) {
    report_misplaced(inspection, Plane::Resource, wrong_resource);
}

fn wrong_resource(hex: &HexKind, _: &LayerKind, rules: &Rules) -> Option<(Id, String)> {
    let resource = rules.resources.find(hex.content[Plane::Resource].as_str())?;
    let terrain = hex.terrain.map(|terrain| &rules.terrains[terrain]);
    let is_terrain_unknown = terrain.is_none() && !hex.content[Plane::Terrain].is_none();
    if is_terrain_unknown || terrain.is_some_and(|terrain| terrain.can_hold(resource)) {
        return None;
    }
    let ground = terrain.map_or("bare rock", |terrain| &terrain.name);
    Some((resource.id.clone(), format!("{} is not found on {ground}", resource.name)))
}

pub(super) fn misplaced_biome(inspection: &mut Inspection<'_>) {
    report_misplaced(inspection, Plane::Biome, wrong_biome);
}

fn wrong_biome(hex: &HexKind, layer: &LayerKind, rules: &Rules) -> Option<(Id, String)> {
    let biome = rules.biomes.find(hex.content[Plane::Biome].as_str())?;
    if biome.layers.is_empty() || biome.layers.contains(&layer.id) {
        return None;
    }
    Some((biome.id.clone(), format!("{} does not grow on {}", biome.name, layer.name)))
}

pub(super) fn misplaced_fill(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let surface = map.surface();
    let fill = |hex| extras(hex, map.rules()).find(|extra| extra.fills_ravine).map(|extra| &extra.id);
    for (id, hexes) in inspection.areas_where(surface, fill, |_, at| breach(map, at) != Some(Breach::Ravine))
    {
        let message = format!("{} needs a ravine: a breach one floor deep", id.title());
        let problem = inspection.report(surface, hexes, message);
        problem.fix_by_painting("Remove the fill", surface, Paint::Remove(Plane::Extras, id.clone()));
    }
}

/// Reports irrigation that has no water. Irrigated hexes pass water on to one another, so only a whole connected block
/// of them can be dry.
pub(super) fn dry_irrigation(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let rules = map.rules();
    let surface = map.surface();
    let needing_water = |hex| extras(hex, rules).find(|extra| extra.needs_water).map(|extra| &extra.id);
    // A river that lies in a breach does not count.
    let has_river =
        |at| extras(map.hex(surface, at), rules).any(|extra| extra.gives_water) && breach(map, at).is_none();
    let is_wet = |at| map.hex(surface, at).water || has_river(at);
    for (id, hexes) in inspection.areas(surface, needing_water) {
        if hexes.iter().any(|at| map.grid().neighbours(*at).chain([*at]).any(is_wet)) {
            continue;
        }
        let name = id.title();
        let problem = inspection.report(surface, hexes, format!("{name} has no river or sea beside it"));
        problem.fix_by_painting(
            format!("Remove the {name}"),
            surface,
            Paint::Remove(Plane::Extras, id.clone()),
        );
    }
}

pub(super) fn too_many(inspection: &mut Inspection<'_>) {
    let map = inspection.map;
    let surface = map.surface();
    for extra in map.rules().extras.iter() {
        let Some(limit) = extra.most.map(|limit| limit as usize) else { continue };
        let kinds = map.kinds().iter().zip(&inspection.cell_counts[surface]);
        let count: usize = kinds.filter(|(kind, _)| kind.has_extra(&extra.id)).map(|(_, count)| count).sum();
        if count <= limit {
            continue;
        }
        let id = extra.id.clone();
        let message = format!("{} is on {count} hexes, but a map may have at most {limit}", extra.name);
        let problem = inspection.report_without_place(&extra.id, message);
        problem.fix_by(format!("Thin them to {limit}"), move |map, _| {
            // The hexes that keep the extra are spread evenly over the reading order.
            let is_spare = |index: usize| index * limit / count == (index + 1) * limit / count;
            let hexes = map.grid().coords().filter(|at| map.hex(surface, *at).has_extra(&id));
            let spare: Vec<_> =
                hexes.enumerate().filter(|(index, _)| is_spare(*index)).map(|(_, at)| at).collect();
            map.paint(surface, spare, &Paint::Remove(Plane::Extras, id.clone()));
        });
    }
}
