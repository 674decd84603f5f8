//! What passes note about a layer besides its hexes, so that later passes and the layers below can follow it.
//!
//! Under a symmetry the notes describe only one copy. A layer that is not regenerated has no notes, so passes follow
//! only the extras on its hexes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::floor_plan::FloorPlan;
use crate::dice::Dice;
use crate::grid::Site;
use crate::id::PlayerId;

#[derive(Default)]
pub(super) struct Causes {
    /// The water that leaves for the layer below, at every copy of each doline or sump.
    pub outflows: FxHashMap<Site, Flow>,
    /// The course of each river, from its spring down.
    pub courses: Vec<Vec<Site>>,
    /// The places at which water comes down from the layer above, or once did. `Links` puts entrances there first.
    pub mouths: Vec<Site>,
    /// The ends of the mines of towns. `Ore` starts a vein at each.
    pub mines: Vec<Site>,
    pub holds: Vec<Hold>,
    /// Every copy of the first hex of each lake in which a river ends. Later passes must keep that hex, as they keep
    /// the river.
    pub river_ends: FxHashSet<Site>,
    /// Whether lakes, pools of magma or walls were made with no regard to the caves, and so may divide them.
    pub has_barriers: bool,
    /// Whether the last attempt to join the caves joined them all.
    pub is_joined: bool,
    /// The keys of the names of the streams that are a main river on the layer below.
    pub names_carried_on: FxHashSet<u64>,
    /// The name stems of the rivers on layers that are not regenerated, by the keys of their names.
    pub inherited_stems: FxHashMap<u64, String>,
    /// The things that `Names` may name.
    pub features: Vec<Feature>,
}

#[derive(Clone, Copy)]
pub(super) struct Flow {
    /// The number of streams that have merged into this flow.
    pub volume: u32,
    /// The key of the river's name, which it keeps on every layer.
    pub name: Dice,
}

/// One layer of a player's hold, which is a city with halls on the floors beneath it.
#[derive(Clone)]
pub(super) struct Hold {
    /// The owner of each symmetric copy of the hold.
    pub owners: Vec<PlayerId>,
    /// The hold's streets and rooms on this layer. On the surface, the plan is the most that the floors below may dig.
    pub plan: FloorPlan,
}

/// The kinds of feature that can get a name. Kinds that are listed earlier are named first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FeatureKind {
    Hold,
    Lair,
    /// A river that passes from one layer to another.
    Watercourse,
    /// A lake in which a `Watercourse` ends, on the lowest layer that has any.
    Sea,
    Volcano,
    Town,
    Range,
    Hall,
    Lake,
    River,
}

impl FeatureKind {
    pub fn is_river(self) -> bool {
        matches!(self, Self::Watercourse | Self::River)
    }
}

pub(super) struct Feature {
    pub kind: FeatureKind,
    /// A river's sites are in the order of its course. A town, a lair and a volcano have their middle first, and a
    /// hold has only its city.
    pub sites: Vec<Site>,
    /// The key of the feature's name, if a feature on another layer has the same name.
    pub name: Option<Dice>,
}

impl Causes {
    /// The keys of the names of the layer's main rivers.
    pub fn main_river_names(&self) -> FxHashSet<u64> {
        let rivers = self.features.iter().filter(|feature| feature.kind == FeatureKind::Watercourse);
        rivers.filter_map(|river| river.name).map(Dice::bits).collect()
    }

    pub fn add_feature(&mut self, kind: FeatureKind, sites: Vec<Site>) {
        self.features.push(Feature { kind, sites, name: None });
    }
}
