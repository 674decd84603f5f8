//! The hexes, paths and references of a map's fields, as lines that the views draw.

use rustc_hash::FxHashMap;

use crate::grid::{Coord, Point};
use crate::id::Id;
use crate::map::{Class, Map, Record, Targets, Value, hexes_of};
use crate::rules::{Field, FieldKind};

/// At most this many links are drawn.
const MAX_LINKS: usize = 20_000;

/// One item of a field that points at something on the map.
pub(crate) struct Link {
    pub holder: Record,
    /// The field's position in the ruleset.
    pub field: usize,
    /// The hex that the link starts from, if its holder has one.
    pub from: Option<Coord>,
    /// The hexes of a path, or the one hex that any other link leads to. It is never empty.
    pub to: Vec<Coord>,
    /// The id of the layer that the link leads to, or none for the holder's own.
    pub to_layer: Id,
}

pub(crate) struct FieldLinks {
    pub targets: Targets,
    pub links: Vec<Link>,
}

/// The hex among `hexes` that is nearest to their middle.
fn middle(map: &Map, hexes: &[Coord]) -> Option<Coord> {
    let (grid, first) = (map.grid(), *hexes.first()?);
    let point = |at: &Coord| grid.nearest_point(grid.centre(*at), grid.centre(first));
    let centre: Point = hexes.iter().map(|at| point(at) / hexes.len() as f32).sum();
    hexes
        .iter()
        .copied()
        .min_by(|one, other| point(one).distance(centre).total_cmp(&point(other).distance(centre)))
}

impl FieldLinks {
    pub fn of(map: &Map) -> Self {
        let (rules, regions) = (map.rules(), &map.metadata().regions);
        let targets = Targets::of(map);
        let middles: Vec<_> = regions.iter().map(|region| middle(map, &region.hexes)).collect();
        let starts = map.objects.iter().filter(|object| object.class == Class::Start);
        let starts: FxHashMap<_, _> = starts.map(|start| (start.owner.to_id(), start)).collect();
        let end_of = |field: &Field, item: &Value| {
            if field.kind.is_place() {
                let hexes = hexes_of(field, item).into_iter().filter(|at| map.grid().contains(*at));
                return Some((hexes.collect(), Id::NONE));
            }
            let id = item.as_id().filter(|id| field.kind.is_reference() && !id.is_none())?;
            let end = if field.kind == FieldKind::Region {
                targets.region(&id).and_then(|index| Some((middles[index]?, &regions[index].layer)))
            } else if field.kind == FieldKind::Player {
                starts.get(&id).map(|start| (start.at, &start.layer))
            } else {
                targets.object(&id).map(|object| (object.at, &object.layer))
            };
            end.map(|(at, layer)| (vec![at], layer.clone()))
        };
        let mut links = Vec::new();
        for (holder, properties) in map.records() {
            let from = match &holder {
                Record::Region { id, .. } => targets.region(id).and_then(|index| middles[index]),
                Record::Map | Record::Layer(_) | Record::Player(_) | Record::Object(_) => holder.at(),
            };
            for (field, item) in holder.holder().items(rules, properties).take(MAX_LINKS - links.len()) {
                let Some((to, to_layer)) = end_of(field, item).filter(|(to, _)| !to.is_empty()) else {
                    continue;
                };
                let field = rules.fields.position(field.id.as_str()).unwrap_or_default();
                links.push(Link { holder: holder.clone(), field, from, to, to_layer });
            }
        }
        Self { targets, links }
    }
}
