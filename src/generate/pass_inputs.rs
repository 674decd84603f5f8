//! All that a pass needs of fields and of other layers. It is gathered before the pass runs, so that the pass itself
//! touches only its own layer.
//!
//! A mask and a weight are the same for all copies of a symmetry, and a weight is never below 0.

use std::sync::Arc;

use rayon::prelude::*;

use super::fields::{FieldReader, InputValues, holds};
use super::layer_draft::{HexFlags, LayerDraft};
use super::owners::Owners;
use super::recipe::Pass;
use super::recipe::pass_needs::{PassNeeds, has_owners};
use super::sampling::{MIN_HEXES_PER_TASK, SiteValues};
use super::world_context::WorldContext;
use crate::error::Cancelled;
use crate::grid::Site;
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;

#[derive(Default)]
pub(super) struct PassInputs {
    /// The values of the pass's formulas and fields.
    pub values: InputValues,
    /// Whether the pass may work at each site, by its mask and its weight. It is `None` if it may work everywhere.
    pub mask: Option<Vec<bool>>,
    pub owners: Owners,
    /// Whether each site has no room, on a layer to which the pass hands things over. It may be empty.
    is_barred_elsewhere: Vec<bool>,
    /// For a script: a map with the pass's own layer, and with the layers that it reads.
    pub map: Option<Map>,
}

impl PassInputs {
    /// Gathers the inputs of one pass. `layers` must have every layer that `needs` names.
    pub fn gather(
        world: &WorldContext<'_>,
        (pass, needs): (&Pass, &PassNeeds),
        own: &LayerDraft,
        layers: &[Option<&LayerDraft>],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut inputs = Self::default();
        if !needs.inputs.is_empty() {
            inputs.values = FieldReader::new(world, layers, own.index, progress)
                .read_in(world.seen_by(pass), &needs.inputs)?;
            inputs.combine_mask_and_weight(world.seen_by(pass));
        }
        if has_owners(pass)
            && let Some(surface) = layers[own.kind_table.surface()]
        {
            inputs.owners = Owners::of(world, surface);
        }
        if let Pass::Script(script) = pass {
            let reads = script.reads.iter().filter_map(|id| own.kind_table.layer_index(id));
            inputs.map = Some(map_of(own, reads, layers, &inputs.owners));
        }
        let others: Vec<_> = needs.hands_over_to.iter().filter_map(|layer| layers[*layer]).collect();
        if !others.is_empty() {
            let has_stamp = matches!(pass, Pass::Place(place) if !place.stamp.is_empty());
            let bars = |other: &LayerDraft, site| {
                if has_stamp { other.bars_stamps(site) } else { other.has(site, HexFlags::FIXED) }
            };
            let is_barred = |site| others.iter().any(|other| bars(other, site));
            inputs.is_barred_elsewhere = world.mesh.sites().map(is_barred).collect();
        }
        Ok(inputs)
    }

    fn combine_mask_and_weight(&mut self, world: &WorldContext<'_>) {
        for (_, values) in self.values.iter_mut().filter(|(name, _)| ["mask", "weight"].contains(name)) {
            let holds_everywhere = world.copies == 1 && values.iter().all(|value| holds(*value));
            if holds_everywhere {
                continue;
            }
            let least =
                |site| world.all_copies(site).map(|copy| values[copy]).fold(f32::MAX, f32::min).max(0.0);
            let even: SiteValues =
                world.mesh.sites().into_par_iter().with_min_len(MIN_HEXES_PER_TASK).map(least).collect();
            let mask = self.mask.get_or_insert_with(|| vec![true; even.len()]);
            for (is_allowed, value) in mask.iter_mut().zip(&even) {
                *is_allowed &= holds(*value);
            }
            *values = even.into();
        }
        self.mask.take_if(|mask| !mask.contains(&false));
    }

    #[inline]
    pub fn allows(&self, site: Site) -> bool {
        self.mask.as_ref().is_none_or(|mask| mask[site])
    }

    pub fn is_barred_elsewhere(&self, site: Site) -> bool {
        self.is_barred_elsewhere.get(site) == Some(&true)
    }

    pub fn weight(&self) -> Option<&Arc<SiteValues>> {
        self.values.get("weight")
    }
}

/// A map that holds `own` and each layer of `reads` as they now are. Its players are those who have a start, so that
/// the script sees the same ones when a world is made again.
fn map_of(
    own: &LayerDraft,
    reads: impl Iterator<Item = LayerIndex>,
    layers: &[Option<&LayerDraft>],
    owners: &Owners,
) -> Map {
    let mut shown: Vec<_> = reads.chain([own.index]).collect();
    shown.sort_unstable();
    shown.dedup();
    let mut map = own.kind_table.clone();
    for layer in shown.into_iter().filter_map(|layer| layers[layer]) {
        layer.copy_to(&mut map);
    }
    let mut players = layers[map.surface()].map(LayerDraft::all_players).unwrap_or_default();
    players.retain(|player| owners.has_start(&player.id));
    map.metadata_mut().players = players;
    map
}
