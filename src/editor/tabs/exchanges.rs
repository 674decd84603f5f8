//! What an open map knows of other files: its last export, its rival, and an import being set up.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::import_export_setup::{ImportExportSetup, SetupPreview};
use crate::editor::document::Document;
use crate::editor::jobs::{Derived, JobStarter};
use crate::editor::shared::Shared;
use crate::error::Result;
use crate::exchange::picture::{Poster, siege_animation, write_png};
use crate::exchange::{self, ExportOptions, ForeignTiles, Notes, has_extension};
use crate::file::Outputs;
use crate::map::{Change, Difference, Map};
use crate::progress::Progress;
use crate::siege::Plan;
use crate::survey::{Heatmap, Overlay};

/// One that can be made again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Export {
    pub path: PathBuf,
    /// For a picture. A GIF takes its first layer.
    pub poster: Poster,
    pub on_every_save: bool,
}

impl Export {
    pub fn write(
        &self,
        map: &Map,
        plan: &Plan,
        rival: Option<&ComparedMap>,
        options: ExportOptions,
        progress: &Progress,
        outputs: &mut Outputs,
    ) -> Result<Notes> {
        if has_extension(&self.path, siege_animation::EXTENSION) {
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
        } else if has_extension(&self.path, ".png") {
            let picture = self.poster.draw(map, ComparedMap::heat_for(&self.poster, rival, map).as_ref())?;
            progress.check_cancelled()?;
            write_png(&picture, &self.path, outputs)?;
        } else {
            return exchange::write(map, &self.path, options, outputs);
        }
        Ok(Notes::new())
    }
}

/// A file that the map is compared with.
pub(crate) struct ComparedMap {
    pub name: String,
    pub map: Map,
}

impl ComparedMap {
    fn heat(&self, difference: Difference, map: &Map) -> Heatmap {
        Heatmap::of_difference(format!("Since {}", self.name), difference, map)
    }

    pub fn heat_for(poster: &Poster, rival: Option<&Self>, map: &Map) -> Option<Heatmap> {
        rival
            .filter(|_| poster.overlay == Some(Overlay::Changes))
            .map(|rival| rival.heat(Difference::new(&rival.map, map), map))
    }
}

pub(crate) struct Changes {
    pub heat: Arc<Heatmap>,
    /// The first few thousand.
    pub listed: Vec<Change>,
    pub is_whole: bool,
}

impl Changes {
    fn of(map: &Map, rival: &ComparedMap) -> Self {
        const MAX_LISTED: usize = 5000;
        let difference = Difference::new(&rival.map, map);
        let listed: Vec<_> = difference
            .field_and_object_changes()
            .iter()
            .cloned()
            .chain(difference.planes())
            .take(MAX_LISTED)
            .collect();
        Self { is_whole: listed.len() < MAX_LISTED, listed, heat: Arc::new(rival.heat(difference, map)) }
    }
}

/// What a tab knows of other files.
#[derive(Default)]
pub(crate) struct Exchanges {
    /// What was last imported or exported, and what that changed, until the user puts it away.
    pub report: Option<(String, Notes)>,
    pub notes_of_last_save: Notes,
    pub last_export: Option<Export>,
    /// How the next picture is drawn.
    pub poster: Poster,
    pub foreign_tiles: Option<(Arc<ForeignTiles>, exchange::Mapping)>,
    pub compared_map: Option<Shared<ComparedMap>>,
    pub changes: Derived<Changes, Shared<ComparedMap>>,
    pub setup_preview: Derived<SetupPreview, ImportExportSetup>,
    /// That of a merge whose other side is being chosen.
    pub merge_base: Option<Map>,
}

impl Exchanges {
    /// Takes the tiles of a map that has just been read, with the meanings that it was read with.
    pub fn set_foreign_tiles(&mut self, tiles: Option<Arc<ForeignTiles>>) {
        self.foreign_tiles = tiles.map(|tiles| (Arc::clone(&tiles), tiles.mapping.clone()));
    }

    pub fn follow(
        &mut self,
        document: &Document,
        shows_changes: bool,
        sketch: Option<&ImportExportSetup>,
        jobs: &JobStarter<'_>,
    ) {
        let rival =
            self.compared_map.clone().filter(|_| shows_changes).map(|rival| (document.shown(), rival));
        self.changes.refresh_or_clear(rival, jobs, |map, rival, _| Ok(Changes::of(map, &rival.0)));
        let sketch = sketch.map(|sketch| (document.map(), sketch.clone()));
        self.setup_preview.refresh_or_clear(sketch, jobs, |map, sketch, _| sketch.drawn(map));
    }
}
