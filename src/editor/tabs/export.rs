//! An export to a file, with all that is needed to repeat it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::compared_map::ComparedMap;
use crate::error::Result;
use crate::exchange::picture::{Poster, siege_animation, write_png};
use crate::exchange::{self, ExportOptions, Notes, has_extension};
use crate::file::Outputs;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Plan, Timeline};

/// The preferences store the last export of each recent map, under these field names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Export {
    pub path: PathBuf,
    /// How a picture is drawn. A flat GIF uses only the poster's first layer.
    pub poster: Poster,
    /// Whether the picture is of the generator's new world, for as long as that is in view.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub of_new_world: bool,
    pub on_every_save: bool,
}

impl Export {
    /// Writes the format that the path's extension names. Returns notes on what that format could not hold.
    pub fn write(
        &self,
        map: &Map,
        plan: &Plan,
        compared: Option<&ComparedMap>,
        options: ExportOptions,
        progress: &Progress,
        outputs: &mut Outputs,
    ) -> Result<Notes> {
        let Self { poster, path, .. } = self;
        if has_extension(path, siege_animation::EXTENSION) {
            let timeline = Timeline::play_to(map, plan, 0, progress)?;
            if poster.in_3d.is_some() {
                poster.save_animation_3d(timeline, path, progress, outputs)?;
            } else {
                let layer = poster.layers.first().and_then(|id| map.layer_index(id)).unwrap_or(map.surface());
                siege_animation::save(
                    timeline,
                    layer,
                    siege_animation::DEFAULT_SIDE,
                    path,
                    progress,
                    outputs,
                )?;
            }
        } else if has_extension(path, ".png") {
            let changes = ComparedMap::heatmap_for(poster, compared, map);
            let picture = if poster.in_3d.is_some() {
                poster.draw_3d(map, plan, changes.as_ref(), None, progress)?
            } else {
                poster.draw(map, changes.as_ref())?
            };
            progress.check_cancelled()?;
            write_png(&picture, path, outputs)?;
        } else {
            return exchange::write(map, path, options, outputs);
        }
        Ok(Notes::new())
    }
}
