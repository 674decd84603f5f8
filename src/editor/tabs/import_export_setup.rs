//! An import or a picture that the user is still setting up, and what it would give.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::compared_map::ComparedMap;
use crate::editor::shared::Shared;
use crate::error::Result;
use crate::exchange::picture::{Arrangement, Poster, Relief, ReliefKind, ReliefPicture};
use crate::exchange::{ForeignTiles, Mapping};
use crate::id::Id;
use crate::map::{LayerIndex, Map};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ImportExportSetup {
    Picture(Poster, Option<Shared<ComparedMap>>),
    /// With the layer in view.
    Relief(Shared<ReliefPicture>, Relief, LayerIndex),
    Tiles(Shared<ForeignTiles>, Mapping),
}

pub(crate) struct SetupPreview {
    pub map: Map,
    pub picture: Shared<Pixmap>,
    /// What the import had to change, to be shown beside the preview.
    pub note: Option<String>,
}

impl ImportExportSetup {
    /// Of a picture, where `current` is the one in view.
    pub fn layers_for(arrangement: Arrangement, current: &Id) -> Vec<Id> {
        Vec::from_iter((arrangement == Arrangement::Layer).then(|| current.clone()))
    }

    pub fn drawn(&self, base: &Map) -> Result<SetupPreview> {
        const WIDTH: u32 = 900;
        let (mut map, mut poster, mut heat) = (base.clone(), Poster::default(), None);
        let mut note = None;
        match self {
            Self::Picture(own, rival) => {
                (poster, heat) =
                    (own.clone(), ComparedMap::heat_for(own, rival.as_ref().map(|it| &*it.0), base))
            }
            Self::Relief(picture, relief, layer) => {
                let layer =
                    Some(*layer).filter(|it| map.has_layer(*it)).and_then(|it| Relief::cave_layer(&map, it));
                note = relief.apply(&picture.0, &mut map, layer.unwrap_or_default())?;
                poster.layers.extend(
                    layer.filter(|_| relief.kind == ReliefKind::Caves).map(|it| map.layer(it).id().clone()),
                );
            }
            Self::Tiles(stranger, mapping) => {
                map = stranger.0.build_map(mapping)?.with_rules(base.rules());
                let is_used = |layer: &LayerIndex| {
                    *layer == map.surface() || !crate::file::legends(&map, *layer).is_empty()
                };
                poster.layers =
                    map.layer_indices().filter(is_used).map(|layer| map.layer(layer).id().clone()).collect();
                poster.arrangement =
                    if poster.layers.len() > 1 { Arrangement::Sheet } else { Arrangement::Layer };
            }
        }
        // A tall map would make the picture too high.
        let width = WIDTH.min(4 * WIDTH * map.grid().width() / map.grid().height()).max(1);
        Poster { width: Some(width), ..poster }.draw(&map, heat.as_ref()).map(|picture| SetupPreview {
            map,
            picture: Shared(Arc::new(picture)),
            note,
        })
    }
}
