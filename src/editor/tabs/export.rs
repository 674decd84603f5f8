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
use crate::siege::Plan;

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
        let is_animation = has_extension(&self.path, siege_animation::EXTENSION);
        let is_picture = has_extension(&self.path, ".png");
        let changes = || ComparedMap::heatmap_for(&self.poster, compared, map);
        if let Some(options) = self.poster.in_3d.as_ref().filter(|_| is_animation) {
            self.poster.save_animation_3d(options, map, plan, &self.path, progress, outputs)?;
        } else if let Some(options) = self.poster.in_3d.as_ref().filter(|_| is_picture) {
            let picture = self.poster.draw_3d(options, map, plan, changes().as_ref(), None, progress)?;
            write_png(&picture, &self.path, outputs)?;
        } else if is_animation {
            let layer =
                self.poster.layers.first().and_then(|id| map.layer_index(id)).unwrap_or(map.surface());
            siege_animation::save(
                map,
                plan,
                layer,
                siege_animation::DEFAULT_SIDE,
                &self.path,
                progress,
                outputs,
            )?;
        } else if is_picture {
            let picture = self.poster.draw(map, changes().as_ref())?;
            progress.check_cancelled()?;
            write_png(&picture, &self.path, outputs)?;
        } else {
            return exchange::write(map, &self.path, options, outputs);
        }
        Ok(Notes::new())
    }
}
