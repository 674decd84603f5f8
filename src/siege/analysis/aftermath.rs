//! What a siege leaves behind.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use crate::error::Result;
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::{EventKind, Timeline};
use crate::survey::{self, WalkGraph, groups};
use crate::text::counted;

/// One line of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub text: String,
    pub layer: LayerIndex,
    pub hexes: Vec<Coord>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Aftermath {
    pub lost: Vec<Finding>,
    /// What stood on a hex of the surface when it was breached. It is unhurt.
    pub sunk: Vec<Finding>,
    pub cut_off: Vec<Finding>,
    pub ways_in: Vec<Finding>,
    /// Of all its work together.
    pub effort: Effort,
}

/// The caves that could be walked to from the surface `before`, and cannot `after`, each with its layer.
pub(super) fn cut_off(before: &Map, after: &Map) -> Vec<(LayerIndex, Vec<Coord>)> {
    let (grid, [was, is]) =
        (after.grid(), [before, after].map(|map| WalkGraph::new(map).reached_from_surface()));
    let of_layer = |layer: LayerIndex| {
        let lost = grid.coords().filter(|at| was[layer][grid.index(*at)] && !is[layer][grid.index(*at)]);
        groups(grid, lost.filter(|at| after.hex(layer, *at).passable).collect())
            .map(move |cave| (layer, cave))
    };
    after.layer_indices().flat_map(of_layer).collect()
}

fn sunk_extras(map: &Map, at: Coord) -> impl Iterator<Item = Finding> {
    let layer = map.surface();
    survey::standing_extras(map, at).map(move |extra| Finding {
        text: format!("{}, at {at} on {}", extra.name, map.layer(layer).kind.name),
        layer,
        hexes: vec![at],
    })
}

impl Aftermath {
    /// As far as the timeline has come.
    pub fn of(timeline: &Timeline) -> Self {
        Self::until_cancelled(timeline, &Progress::default()).unwrap_or_default()
    }

    /// The same as [`Aftermath::of`], but it fails once `progress` is cancelled.
    pub fn until_cancelled(timeline: &Timeline, progress: &Progress) -> Result<Self> {
        let (before, after, mut this) = (timeline.start(), timeline.map(), Self::default());
        let (rules, name) = (before.rules(), |layer: LayerIndex| &before.layer(layer).kind.name);
        let (mut ore, mut breaches, mut changed) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new(), FxHashSet::default());
        let mut made = FxHashSet::default();
        // A ravine that deepens takes the same things down again.
        let (mut holes, mut sunk) = (FxHashSet::default(), FxHashSet::default());
        for event in timeline.past_events() {
            progress.check_cancelled()?;
            this.effort += event.effort(rules).unwrap_or_default();
            let finding = |object: &crate::map::Object| {
                let layer = before.layer_index(&object.layer).unwrap_or_default();
                let owner = if object.owner.is_none() {
                    String::new()
                } else {
                    format!(" of {}", before.owner_title(&object.owner))
                };
                let text = format!("{}{owner}, at {} on {}", object.title(rules), event.at, name(layer));
                Finding { text, layer, hexes: vec![event.at] }
            };
            match &event.kind {
                EventKind::Lost { object } => this.lost.push(finding(object)),
                EventKind::Placed { object }
                    if object.class == Class::Connection
                        && after.objects.at(event.at).contains(object)
                        && made.insert((event.at, &object.layer, &object.kind)) =>
                {
                    this.ways_in.push(finding(object));
                }
                EventKind::Sunk { object } if sunk.insert((event.at, &object.kind, &object.id)) => {
                    this.sunk.push(finding(object));
                }
                EventKind::Breach(_) if holes.insert(event.at) => {
                    this.sunk.extend(sunk_extras(after, event.at));
                    if !after.hex(after.surface(), event.at).water {
                        breaches.insert(event.at);
                    }
                }
                EventKind::FloorChanged { layer, .. } if changed.insert((*layer, event.at)) => {
                    let [was, is] =
                        [before, after].map(|map| &map.hex(*layer, event.at).content[Plane::Resource]);
                    if let Some(resource) = rules.resources.find(was.as_str()).filter(|_| was != is) {
                        ore.entry((&resource.name, *layer)).or_default().push(event.at);
                    }
                }
                _ => {}
            }
        }
        for at in BTreeSet::from_iter(changed.iter().map(|(_, at)| *at)) {
            let (left, city) = (
                after.descent(at),
                before.delving_city(at).map(|city| city.title(rules)).unwrap_or_default(),
            );
            let ends = before.descent(at).find(|upper| !left.contains(*upper)).map(|upper| upper.below());
            this.lost.extend(ends.map(|layer| Finding {
                text: format!("The descent of {city}, from {} down", name(layer)),
                layer,
                hexes: vec![at],
            }));
        }
        this.lost.extend(ore.into_iter().map(|((ore, layer), hexes)| Finding {
            text: format!("{ore}: {} on {}", counted(hexes.len(), "hex", "hexes"), name(layer)),
            layer,
            hexes,
        }));
        for hexes in groups(after.grid(), breaches) {
            let opens = |floor: &LayerIndex| {
                let mut around = hexes
                    .iter()
                    .filter(|at| after.is_breached(*floor, **at))
                    .flat_map(|at| after.grid().neighbours(*at));
                around.any(|next| after.hex(*floor, next).passable)
            };
            let floors: Vec<_> = after.floors().filter(opens).map(|floor| name(floor).as_str()).collect();
            let is_deep = hexes.iter().any(|at| survey::breach(after, *at) != Some(survey::Breach::Ravine));
            let (kind, size) =
                (if is_deep { "sinkhole" } else { "ravine" }, counted(hexes.len(), "hex", "hexes"));
            let text = format!("A {kind} of {size} at {} opens {}", hexes[0], floors.join(", "));
            this.ways_in.extend((!floors.is_empty()).then_some(Finding {
                text,
                layer: after.surface(),
                hexes,
            }));
        }
        progress.check_cancelled()?;
        let caves = if before.is_copy_of(after) { Vec::new() } else { cut_off(before, after) };
        this.cut_off.extend(caves.into_iter().map(|(layer, hexes)| {
            let within =
                hexes.iter().flat_map(|at| after.objects.at(*at)).filter(|it| after.touches(it, layer));
            let within: Vec<_> = within
                .filter(|it| matches!(it.class, Class::Unit | Class::Building))
                .map(|it| it.title(rules))
                .collect();
            let within =
                if within.is_empty() { String::new() } else { format!(", with {}", within.join(", ")) };
            let text = format!(
                "{} at {} on {}{within}",
                counted(hexes.len(), "hex", "hexes"),
                hexes[0],
                name(layer)
            );
            Finding { text, layer, hexes }
        }));
        Ok(this)
    }

    /// Each with its heading, and its key in JSON.
    pub fn sections(&self) -> [(&'static str, &'static str, &[Finding]); 4] {
        [
            ("Lost", "lost", &self.lost),
            ("Sunk", "sunk", &self.sunk),
            ("Cut off", "cut_off", &self.cut_off),
            ("New ways in", "ways_in", &self.ways_in),
        ]
    }
}
