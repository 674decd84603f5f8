//! What a pass reads of the layers, and which other layers it puts things on. The order of work follows from these.

use super::{CheckedRecipe, Pass, Recipe, RecipeItem};
use crate::generate::formula::{Expression, LayerName, LayerTest};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map};

/// The `owner` that stands for the player with the nearest start.
pub(in crate::generate) const NEAREST_PLAYER: &str = "nearest";
/// The `owner` that stands for the player who comes after the nearest one in the map's list.
pub(in crate::generate) const NEXT_PLAYER: &str = "next";

/// The part of a layer that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) enum LayerPart {
    Hexes,
    /// The starts and their players.
    Starts,
    /// All objects but starts and connections.
    Objects,
    Entrances,
}

impl LayerPart {
    fn tested_by(test: &LayerTest) -> Self {
        match test {
            LayerTest::Plane(..)
            | LayerTest::CustomNumber(_)
            | LayerTest::CustomIs(..)
            | LayerTest::Property(_) => Self::Hexes,
            LayerTest::Objects(Class::Start, _) => Self::Starts,
            LayerTest::Objects(..) => Self::Objects,
            LayerTest::Entrances => Self::Entrances,
        }
    }

    pub fn is_changed_by(self, pass: &Pass) -> bool {
        let places_objects = matches!(
            pass,
            Pass::Place(_) | Pass::Script(_) | Pass::Holds(_) | Pass::Lairs(_) | Pass::Names(_)
        );
        match self {
            Self::Hexes => !matches!(pass, Pass::Starts(_) | Pass::Names(_)),
            Self::Starts => matches!(pass, Pass::Starts(_) | Pass::Script(_)),
            Self::Objects => places_objects,
            Self::Entrances => matches!(pass, Pass::Links(_)),
        }
    }
}

/// Something that passes take through the whole stack, from the top down. Each keeps clear of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::generate) enum Cause {
    Fire,
    Water,
    OldCourses,
    Holds,
}

impl Cause {
    pub fn followed_by(pass: &Pass) -> Option<Self> {
        if matches!(pass, Pass::Craters(_) | Pass::Vents(_)) {
            Some(Self::Fire)
        } else if matches!(pass, Pass::Dolines(_) | Pass::Watercourses(_)) {
            Some(Self::Water)
        } else if matches!(pass, Pass::Galleries(_)) {
            Some(Self::OldCourses)
        } else {
            matches!(pass, Pass::Holds(_)).then_some(Self::Holds)
        }
    }
}

#[derive(Default)]
pub(in crate::generate) struct PassNeeds {
    /// What the pass follows through the stack. Such a pass runs alone, and sees every layer.
    pub cause: Option<Cause>,
    /// The formulas and fields that are computed before the pass runs.
    pub inputs: Vec<(&'static str, Expression)>,
    /// What the pass reads of layers other than its own.
    pub reads: Vec<(LayerIndex, LayerPart)>,
    pub regions: Vec<Id>,
    /// The other layers on which the pass puts a part of a stamp, or the lower end of a connection.
    pub hands_over_to: Vec<LayerIndex>,
    /// Whether the inputs must be computed while no layer is being worked on.
    pub needs_all_layers: bool,
}

impl PassNeeds {
    /// The needs of `pass` when it runs on `layer` of `map`.
    pub fn of(pass: &Pass, layer: LayerIndex, recipe: &Recipe, checked: &CheckedRecipe, map: &Map) -> Self {
        if !pass.is_requested(&recipe.settings) {
            return Self::default();
        }
        let graph = &checked.fields;
        let inputs = pass.expressions(&graph.ids);
        let mut needs = Self { cause: Cause::followed_by(pass), ..Self::default() };
        for part in graph.all_parts(&inputs) {
            needs.add_reads_of(part, layer, map);
        }
        // A shape that reads a layer is drawn for the first pass that needs it, so which pass that is must be certain.
        let has_shape =
            graph.needed_for(&inputs, |_| false).iter().any(|field| recipe.fields[*field].is_shape());
        let may_draw_from_layers = has_shape && !needs.reads.is_empty();

        if has_owners(pass) {
            needs.reads.push((map.surface(), LayerPart::Starts));
        }
        if let Pass::Script(script) = pass {
            for read in script.reads.iter().filter_map(|id| map.layer_index(id)) {
                needs.reads.extend(
                    [LayerPart::Hexes, LayerPart::Starts, LayerPart::Objects].map(|part| (read, part)),
                );
            }
        }
        needs.reads.retain(|(read, _)| *read != layer);
        needs.hands_over_to = other_layers_changed(pass, layer, checked, map);
        needs.needs_all_layers = may_draw_from_layers
            || needs.cause.is_some()
            || !(needs.reads.is_empty() && needs.regions.is_empty() && needs.hands_over_to.is_empty());
        needs.inputs = inputs;
        needs
    }

    fn add_reads_of(&mut self, part: &Expression, layer: LayerIndex, map: &Map) {
        let resolve = |name: &LayerName| name.resolve(map, layer);
        if let Expression::Layer(name, test) = part {
            self.reads.extend(resolve(name).map(|read| (read, LayerPart::tested_by(test))));
        } else if let Expression::Regions(ids) = part {
            self.regions.extend_from_slice(ids);
        } else if let Expression::Walk(name, _) = part {
            let start = resolve(name).unwrap_or(layer);
            let (top, bottom) = (start.min(layer), start.max(layer));
            self.reads.extend(top.through(bottom).map(|read| (read, LayerPart::Hexes)));
            self.reads.extend(top.through(bottom).skip(1).map(|read| (read, LayerPart::Entrances)));
        }
    }
}

/// Whether the pass gives things to players, and so must know their starts.
pub(in crate::generate) fn has_owners(pass: &Pass) -> bool {
    matches!(pass, Pass::Script(_))
        || pass.paints().is_some_and(|paints| !paints.owner.is_none())
        || matches!(pass, Pass::Place(place) if place.per == "player")
}

fn other_layers_changed(
    pass: &Pass,
    layer: LayerIndex,
    checked: &CheckedRecipe,
    map: &Map,
) -> Vec<LayerIndex> {
    let mut layers = Vec::new();
    if let Pass::Place(place) = pass {
        if let Some(stamp) = checked.files.stamps.get(&place.stamp) {
            layers = stamp.layers_reached(map, layer);
        }
        if !place.connection.is_none() {
            layers.extend(map.layer_below(layer));
        }
    } else if matches!(pass, Pass::Script(_)) {
        layers.extend(map.layer_below(layer));
    }
    layers.sort_unstable();
    layers.dedup();
    layers.retain(|other| *other != layer);
    layers
}
