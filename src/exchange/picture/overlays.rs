//! The overlay of a poster, for each of its layers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::page_legend::{LegendEntry, LegendSymbol};
use super::poster_options::Poster;
use crate::colour::Colour;
use crate::error::Result;
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::siege::Risk;
use crate::survey::{
    Heatmap, LayerOverlay, NetworkNumbers, Overlay, OverlaySource, PlaneOverlay, PlaneScale,
};
use crate::text::counted;

/// What is needed to colour the hexes of each panel.
pub(super) struct Overlays<'a> {
    map: &'a Map,
    pub layers: &'a [LayerIndex],
    chosen: Option<Overlay>,
    plane: Option<PlaneScale>,
    /// A heatmap takes the place of the chosen overlay.
    heatmap: Option<&'a Heatmap>,
    /// The load-bearing hexes, if they are shown.
    risk: Option<Heatmap>,
    /// The networks of each panel's layer. The list is empty unless they are shown.
    networks: Vec<NetworkNumbers>,
}

impl<'a> Overlays<'a> {
    /// Computes the overlays. It fails only when `progress` is cancelled.
    pub fn new(
        map: &'a Map,
        layers: &'a [LayerIndex],
        poster: &Poster,
        heatmap: Option<&'a Heatmap>,
        progress: &Progress,
    ) -> Result<Self> {
        let plane = poster.plane.as_ref().map(|id| PlaneScale::of(map, id));
        let chosen = poster.overlay.filter(|_| plane.is_none());
        let mut networks = Vec::new();
        if heatmap.is_none() && chosen == Some(Overlay::Networks) {
            networks.extend(layers.iter().map(|layer| NetworkNumbers::of(map, *layer)));
        }
        let mut risk = None;
        if heatmap.is_none() && chosen == Some(Overlay::Risk) {
            let figures = Risk::of(map, &BTreeMap::new(), 1, |_| Risk::DEFAULT_RUNS, progress)?;
            risk = Some(Arc::new(figures).heatmap());
        }
        Ok(Self { map, layers, chosen, plane, heatmap, risk, networks })
    }

    pub fn of_panel(&self, panel: usize) -> Option<Box<dyn OverlaySource + Sync + '_>> {
        let layer = self.layers[panel];
        if let Some(heatmap) = self.heatmap.or(self.risk.as_ref()) {
            return Some(Box::new((heatmap, layer)));
        }
        if let Some(scale) = &self.plane {
            return Some(Box::new(PlaneOverlay::new(self.map, layer, scale.clone())));
        }
        Some(Box::new(LayerOverlay::new(self.chosen?, self.map, layer, self.networks.get(panel))))
    }

    /// Returns the entries that explain the overlay, if there is one.
    pub fn legend_entries(&self) -> Option<Vec<LegendEntry>> {
        // Each layer numbers its networks by itself, so several layers get only their counts.
        if self.networks.len() > 1 {
            let entry = |(layer, networks): (&LayerIndex, &NetworkNumbers)| {
                let count = counted(networks.count as usize, "network", "networks");
                (LegendSymbol::Heading, format!("{}: {count}", self.map.layer(*layer).kind.name))
            };
            return Some(self.layers.iter().zip(&self.networks).map(entry).collect());
        }
        let overlay = self.of_panel(0)?;
        let entry = |(colour, text): (Option<Colour>, String)| {
            (colour.map_or(LegendSymbol::Heading, LegendSymbol::Colour), text)
        };
        Some(overlay.legend().into_iter().map(entry).collect())
    }
}
