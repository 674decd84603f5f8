//! What an open map knows of other files: its last export, its rival, and an import being set up.

use std::sync::Arc;

use super::compared_map::{Changes, ComparedMap};
use super::export::Export;
use super::import_export_setup::{ImportExportSetup, SetupPreview};
use crate::editor::document::Document;
use crate::editor::jobs::{Derived, JobStarter};
use crate::editor::shared::Shared;
use crate::exchange::picture::Poster;
use crate::exchange::{self, ForeignTiles, Notes};
use crate::map::Map;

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
