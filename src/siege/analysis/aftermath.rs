//! What a siege leaves behind: what was lost, what sank, which caves are cut off, and which new ways lead in.
//!
//! Only the events up to the timeline's current beat count.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::city_costs::{CityCost, city_costs};
use crate::error::Result;
use crate::grid::{Coord, HexSet};
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::{Event, EventKind, Timeline};
use crate::survey::{self, Breach, Spot, WalkGraph, groups};
use crate::text::counted;

/// One line of an aftermath, and the hexes that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub text: String,
    pub layer: LayerIndex,
    pub hexes: Vec<Coord>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Aftermath {
    pub lost: Vec<Finding>,
    /// The things that stood on a surface hex when it was breached. They sink, but are not damaged.
    pub sunk: Vec<Finding>,
    pub cut_off: Vec<Finding>,
    pub ways_in: Vec<Finding>,
    /// Every city is listed, whether or not the siege has cost it anything.
    pub costs: Vec<CityCost<i64>>,
    /// The effort of all the run's steps together.
    pub effort: Effort,
}

impl Aftermath {
    pub fn of(timeline: &Timeline) -> Self {
        Self::until_cancelled(timeline, &Progress::default()).unwrap_or_default()
    }

    /// Does what [`Aftermath::of`] does, but fails once `progress` is cancelled.
    pub fn until_cancelled(timeline: &Timeline, progress: &Progress) -> Result<Self> {
        let before = timeline.start();
        let after = timeline.map();
        let mut aftermath = Self::default();
        let mut changed_cities = BTreeSet::new();
        let mut stripped_floors = FxHashSet::default();
        let mut new_connections = FxHashSet::default();
        // A ravine that deepens reports its breach, and what sinks into it, a second time.
        let mut breaches = HexSet::new(after.grid());
        let mut sunk_objects = FxHashSet::default();
        let mut lost_resources = BTreeMap::<_, Vec<_>>::new();
        for event @ Event { at, .. } in timeline.past_events().iter() {
            progress.check_cancelled()?;
            aftermath.effort += event.effort(before.rules()).unwrap_or_default();
            if let EventKind::Lost { object } = &event.kind {
                aftermath.lost.push(object_finding(before, object, at));
            } else if let EventKind::Placed { object } = &event.kind {
                let remains = object.class == Class::Connection && after.objects.at(at).contains(object);
                if remains && new_connections.insert((at, object.layer.clone(), object.kind.clone())) {
                    aftermath.ways_in.push(object_finding(before, object, at));
                }
            } else if let EventKind::Sunk { object } = &event.kind {
                if sunk_objects.insert((at, object.kind.clone(), object.id.clone())) {
                    aftermath.sunk.push(object_finding(before, object, at));
                }
            } else if let EventKind::Breach(_) = event.kind {
                if breaches.insert(at) {
                    aftermath.sunk.extend(sunk_extras(after, at));
                }
            } else if let EventKind::FloorChanged { layer, .. } = event.kind {
                if before.delving_city(at).is_some() {
                    changed_cities.insert(at);
                }
                if let Some(resource) = lost_resource(before, after, (layer, at))
                    && stripped_floors.insert((layer, at))
                {
                    lost_resources.entry((resource, layer)).or_default().push(at);
                }
            }
        }

        aftermath.lost.extend(changed_cities.into_iter().filter_map(|at| lost_descent(before, after, at)));
        for ((resource, layer), hexes) in lost_resources {
            let size = counted(hexes.len(), "hex", "hexes");
            let text = format!("{resource}: {size} on {}", layer_name(before, layer));
            aftermath.lost.push(Finding { text, layer, hexes });
        }
        let breaches = breaches.iter().filter(|at| !after.hex(after.surface(), *at).water);
        aftermath
            .ways_in
            .extend(groups(after.grid(), breaches).filter_map(|hexes| breach_finding(after, hexes)));
        progress.check_cancelled()?;
        if !before.is_copy_of(after) {
            for (layer, hexes) in cut_off_caves(before, after) {
                aftermath.cut_off.push(cut_off_finding(after, layer, hexes));
            }
        }
        aftermath.costs = city_costs(before, after);
        Ok(aftermath)
    }

    /// Describes the cost to each city that has lost anything, one line for each city.
    pub fn cost_lines(&self, map: &Map) -> Vec<String> {
        self.costs.iter().filter(|cost| !cost.is_nothing()).map(|cost| cost.describe(map)).collect()
    }

    /// Lists the four kinds of finding, each with its heading and its key in JSON.
    pub fn sections(&self) -> [(&'static str, &'static str, &[Finding]); 4] {
        [
            ("Lost", "lost", &self.lost),
            ("Sunk", "sunk", &self.sunk),
            ("Cut off", "cut_off", &self.cut_off),
            ("New ways in", "ways_in", &self.ways_in),
        ]
    }
}

fn layer_name(map: &Map, layer: LayerIndex) -> &str {
    &map.layer(layer).kind.name
}

fn object_finding(map: &Map, object: &Object, at: Coord) -> Finding {
    let layer = map.layer_index(&object.layer).unwrap_or_default();
    let owner = if object.owner.is_none() {
        String::new()
    } else {
        format!(" of {}", map.owner_title(&object.owner))
    };
    let text = format!("{}{owner}, at {at} on {}", object.title(map.rules()), layer_name(map, layer));
    Finding { text, layer, hexes: vec![at] }
}

fn sunk_extras(map: &Map, at: Coord) -> impl Iterator<Item = Finding> {
    let layer = map.surface();
    survey::standing_extras(map, at).map(move |extra| Finding {
        text: format!("{}, at {at} on {}", extra.name, layer_name(map, layer)),
        layer,
        hexes: vec![at],
    })
}

/// Gives the name of the resource that a hex had `before` and no longer has.
fn lost_resource<'a>(before: &'a Map, after: &Map, (layer, at): Spot) -> Option<&'a str> {
    let resource = &before.hex(layer, at).content[Plane::Resource];
    if *resource == after.hex(layer, at).content[Plane::Resource] {
        return None;
    }
    Some(&before.rules().resources.find(resource.as_str())?.name)
}

/// Reports a city's descent that no longer reaches as far down as it did.
fn lost_descent(before: &Map, after: &Map, at: Coord) -> Option<Finding> {
    let remaining = after.descent(at);
    let layer = before.descent(at).find(|upper| !remaining.contains(*upper))?.below();
    let city = before.delving_city(at)?.title(before.rules());
    let text = format!("The descent of {city}, from {} down", layer_name(before, layer));
    Some(Finding { text, layer, hexes: vec![at] })
}

/// Reports a connected group of breached hexes, if it leads into any cave.
fn breach_finding(map: &Map, hexes: Vec<Coord>) -> Option<Finding> {
    let is_opened = |floor: &LayerIndex| {
        let breached = hexes.iter().filter(|at| map.is_breached(*floor, **at));
        breached.flat_map(|at| map.grid().neighbours(*at)).any(|next| map.hex(*floor, next).passable)
    };
    let floors: Vec<_> = map.floors().filter(is_opened).map(|floor| layer_name(map, floor)).collect();
    if floors.is_empty() {
        return None;
    }
    let is_ravine = hexes.iter().all(|at| survey::breach(map, *at) == Some(Breach::Ravine));
    let kind = if is_ravine { "ravine" } else { "sinkhole" };
    let size = counted(hexes.len(), "hex", "hexes");
    let text = format!("A {kind} of {size} at {} opens {}", hexes[0], floors.join(", "));
    Some(Finding { text, layer: map.surface(), hexes })
}

/// Lists the caves that could be walked to from the surface `before` and cannot `after`, each with its layer.
pub(super) fn cut_off_caves(before: &Map, after: &Map) -> Vec<(LayerIndex, Vec<Coord>)> {
    let grid = after.grid();
    let reached_before = WalkGraph::new(before).reached_from_surface();
    let reached_after = WalkGraph::new(after).reached_from_surface();
    let mut caves = Vec::new();
    for layer in after.layer_indices() {
        let is_cut_off = |at: &Coord| {
            reached_before[layer][grid.index(*at)]
                && !reached_after[layer][grid.index(*at)]
                && after.hex(layer, *at).passable
        };
        caves.extend(groups(grid, grid.coords().filter(is_cut_off)).map(|cave| (layer, cave)));
    }
    caves
}

fn cut_off_finding(map: &Map, layer: LayerIndex, hexes: Vec<Coord>) -> Finding {
    let shut_in: Vec<_> = hexes
        .iter()
        .flat_map(|at| map.objects.at(*at))
        .filter(|object| map.touches(object, layer) && matches!(object.class, Class::Unit | Class::Building))
        .map(|object| object.title(map.rules()))
        .collect();
    let size = counted(hexes.len(), "hex", "hexes");
    let mut text = format!("{size} at {} on {}", hexes[0], layer_name(map, layer));
    if !shut_in.is_empty() {
        text += &format!(", with {}", shut_in.join(", "));
    }
    Finding { text, layer, hexes }
}
