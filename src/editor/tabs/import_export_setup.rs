//! An import or a picture that the user is still setting up, and what it would give.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::compared_map::ComparedMap;
use crate::editor::shared::Shared;
use crate::error::Result;
use crate::exchange::picture::{Arrangement, Poster, Relief, ReliefKind, ReliefPicture};
use crate::exchange::{ForeignTiles, Mapping};
use crate::grid::Point;
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::siege::Plan;
use crate::text::thousands;

/// A picture to export is previewed at about this size, if it is larger.
const MAX_PREVIEW_SIZE: Point = Point::new(1000.0, 1000.0);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ImportExportSetup {
    /// A picture to export, with the map that its overlay of changes is measured from.
    Picture(Poster, Option<Shared<ComparedMap>>),
    /// A picture in 3D to export, with the compared map, and the plan that it may show a moment of.
    Picture3d(Poster, Option<Shared<ComparedMap>>, Shared<Plan>),
    /// A picture to import as heights or caves, with the layer that is in view.
    Relief(Shared<ReliefPicture>, Relief, LayerIndex),
    /// Another program's tiles, with the meaning that the user gives to each.
    Tiles(Shared<ForeignTiles>, Mapping),
}

pub(crate) struct SetupPreview {
    pub map: Map,
    pub picture: Shared<Pixmap>,
    /// What an import had to change, or the width of a picture, to be shown beside the preview.
    pub note: Option<String>,
}

impl ImportExportSetup {
    /// The layers that a poster with this arrangement names. `current` is the layer in view.
    pub fn layers_for(arrangement: Arrangement, current: &Id) -> Vec<Id> {
        if arrangement == Arrangement::Layer { vec![current.clone()] } else { Vec::new() }
    }

    pub fn is_export(&self) -> bool {
        matches!(self, Self::Picture(..) | Self::Picture3d(..))
    }

    /// Carries the setup out on a copy of `base`, and draws the result.
    pub fn preview(&self, base: &Map, progress: &Progress) -> Result<SetupPreview> {
        let changes = |poster: &Poster, compared: &Option<Shared<ComparedMap>>| {
            ComparedMap::heatmap_for(poster, compared.as_ref().map(|compared| &*compared.0), base)
        };
        match self {
            Self::Picture3d(poster, compared, plan) => {
                let heatmap = changes(poster, compared);
                let picture =
                    poster.draw_3d(base, &plan.0, heatmap.as_ref(), Some(MAX_PREVIEW_SIZE), progress)?;
                Ok(SetupPreview { map: base.clone(), picture: Shared(Arc::new(picture)), note: None })
            }
            Self::Picture(poster, compared) => {
                let heatmap = changes(poster, compared);
                let (picture, width) = poster.draw_within(base, heatmap.as_ref(), Some(MAX_PREVIEW_SIZE))?;
                let note = Some(format!("{} pixels wide", thousands(width as usize)));
                Ok(SetupPreview { map: base.clone(), picture: Shared(Arc::new(picture)), note })
            }
            Self::Relief(picture, relief, layer) => preview_relief(base, &picture.0, relief, *layer),
            Self::Tiles(tiles, mapping) => preview_tiles(base, &tiles.0, mapping),
        }
    }
}

impl SetupPreview {
    fn draw(map: Map, poster: Poster) -> Result<Self> {
        const MAX_WIDTH: u32 = 900;
        // A tall map gets a narrower picture, so that the picture does not grow too high.
        let width = MAX_WIDTH.min(4 * MAX_WIDTH * map.grid().width() / map.grid().height()).max(1);
        let picture = Poster { width: Some(width), ..poster }.draw(&map, None)?;
        Ok(Self { map, picture: Shared(Arc::new(picture)), note: None })
    }
}

fn preview_relief(
    base: &Map,
    picture: &ReliefPicture,
    relief: &Relief,
    layer_in_view: LayerIndex,
) -> Result<SetupPreview> {
    let mut map = base.clone();
    let cave_layer =
        if map.has_layer(layer_in_view) { Relief::cave_layer(&map, layer_in_view) } else { None };
    let note = relief.apply(picture, &mut map, cave_layer.unwrap_or_default())?;
    let mut poster = Poster::default();
    if relief.kind == ReliefKind::Caves
        && let Some(layer) = cave_layer
    {
        poster.layers.push(map.layer(layer).id().clone());
    }
    Ok(SetupPreview { note, ..SetupPreview::draw(map, poster)? })
}

fn preview_tiles(base: &Map, tiles: &ForeignTiles, mapping: &Mapping) -> Result<SetupPreview> {
    let map = tiles.build_map(mapping)?.with_rules(base.rules());
    let is_used =
        |layer: &LayerIndex| *layer == map.surface() || !crate::file::legends(&map, *layer).is_empty();
    let layers: Vec<_> =
        map.layer_indices().filter(is_used).map(|layer| map.layer(layer).id().clone()).collect();
    let arrangement = if layers.len() > 1 { Arrangement::Sheet } else { Arrangement::Layer };
    SetupPreview::draw(map, Poster { layers, arrangement, ..Poster::default() })
}
