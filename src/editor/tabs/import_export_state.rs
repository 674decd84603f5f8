//! What a tab remembers of its imports, exports, comparisons and merges.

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

/// None of this is in the document or its history.
#[derive(Default)]
pub(crate) struct ImportExportState {
    /// The title and the notes of the last import or export, until the user dismisses them.
    pub report: Option<(String, Notes)>,
    pub notes_of_last_save: Notes,
    pub last_export: Option<Export>,
    /// How the next picture is drawn.
    pub poster: Poster,
    /// The tiles of a map that was imported from another program's tileset, and the meaning given to each.
    pub foreign_tiles: Option<(Arc<ForeignTiles>, exchange::Mapping)>,
    pub compared_map: Option<Shared<ComparedMap>>,
    pub changes: Derived<Changes, Shared<ComparedMap>>,
    pub setup_preview: Derived<SetupPreview, ImportExportSetup>,
    /// The common ancestor in a merge, while the user chooses the other changed copy.
    pub merge_base: Option<Map>,
}

impl ImportExportState {
    /// Takes the tiles of a map that has just been read, with the meanings that it was read with.
    pub fn set_foreign_tiles(&mut self, tiles: Option<Arc<ForeignTiles>>) {
        self.foreign_tiles = tiles.map(|tiles| (Arc::clone(&tiles), tiles.mapping.clone()));
    }

    /// Keeps the list of changes and the preview of `setup` on its map up to date, while each is in view.
    pub fn refresh(
        &mut self,
        document: &Document,
        shows_changes: bool,
        setup: Option<(Map, &ImportExportSetup)>,
        jobs: &JobStarter<'_>,
    ) {
        let compared =
            self.compared_map.clone().filter(|_| shows_changes).map(|compared| (document.shown(), compared));
        self.changes.refresh_or_clear(compared, jobs, |map, compared, _| Ok(Changes::of(map, &compared.0)));
        let setup = setup.as_ref().map(|(map, setup)| (map, ImportExportSetup::clone(setup)));
        self.setup_preview.refresh_or_clear(setup, jobs, |map, setup, progress| setup.preview(map, progress));
    }
}
