//! Reading a map, or a plan with its map, into a document that is not in a tab yet.

use std::path::Path;
use std::sync::Arc;

use crate::editor::document::Document;
use crate::editor::document::plan_file::SavedPlan;
use crate::error::Result;
use crate::exchange::{ForeignTiles, Notes, Opener, has_extension};
use crate::file::Fingerprint;
use crate::rules::full_path;
use crate::siege::PlanFile;

pub(crate) struct LoadedMap {
    pub document: Document,
    /// What an import had to change or leave out.
    pub notes: Notes,
    /// The tiles of a Tiled map that Doline did not write.
    pub foreign_tiles: Option<Arc<ForeignTiles>>,
}

impl LoadedMap {
    pub fn read(path: &Path, opener: &Opener) -> Result<Self> {
        let plan_file = has_extension(path, PlanFile::EXTENSION).then(|| PlanFile::read(path)).transpose()?;
        let map_path = plan_file.as_ref().map_or(path, |file| &file.map).to_owned();
        // The state is taken first, so that a change during the reading is noticed later.
        let on_disk = Fingerprint::of(&map_path);
        let opened = opener.open(&map_path)?;
        let plan = plan_file.map(PlanFile::for_editor).transpose()?;
        let mut document = Document::new(opened.map, plan.clone().unwrap_or_default());
        if let Some(tiles) = &opened.foreign_tiles {
            document.known_files.set(&tiles.file, Fingerprint::of(&tiles.file));
        }
        document.path = Some(full_path(&map_path));
        document.on_disk = on_disk;
        document.plan_file = plan.map(|plan| SavedPlan::new(path, &map_path, plan));
        document.is_imported = opened.is_imported;
        Ok(Self { document, notes: opened.notes, foreign_tiles: opened.foreign_tiles })
    }
}
