//! Reading a map, a plan with its map, or a pack into a document that is not in a tab yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::document::Document;
use crate::editor::document::plan_file::SavedPlan;
use crate::error::Result;
use crate::exchange::pack::bookmark_of;
use crate::exchange::{ForeignTiles, Notes, Opener, mods};
use crate::file::Fingerprint;
use crate::generate::{FoundRecipe, Recipe};
use crate::grid::Grid;
use crate::map::Map;
use crate::rules::full_path;
use crate::siege::{Plan, PlanFile};
use crate::text::{Bookmark, Manifest, PackPart, pack};

pub(crate) struct LoadedMap {
    pub document: Document,
    /// What an import had to change or leave out.
    pub notes: Notes,
    /// The tiles of a Tiled map that Doline did not write.
    pub foreign_tiles: Option<Arc<ForeignTiles>>,
    /// The recipe that a pack opens on.
    pub recipe: Option<Recipe>,
    /// The full path of the pack that was opened, if one was.
    pub pack: Option<PathBuf>,
    /// Where a ticket opens.
    pub bookmark: Option<Bookmark>,
}

impl LoadedMap {
    pub fn read(path: &Path, opener: &Opener) -> Result<Self> {
        if !pack::is_pack(path) {
            return Self::read_map_or_plan(path, opener);
        }
        let part = Manifest::read(path)?.main_part();
        let pack = full_path(path);
        let loaded = match part {
            PackPart::Map | PackPart::Plan => Self::read_map_or_plan(&part.file_in(path)?, opener)?,
            PackPart::Mod => {
                let rules = mods::load_before(std::slice::from_ref(&pack), &opener.rules)?;
                let first =
                    rules.find_mod(&pack).and_then(|applied| Some((applied, applied.recipes.first()?)));
                match first {
                    Some((applied, file)) => Self::blank_for(&FoundRecipe::of_mod(applied, file)?, opener)?,
                    None => Self::blank(Map::new(Grid::default(), &rules), vec![pack.clone()]),
                }
            }
            PackPart::Recipe => Self::blank_for(&FoundRecipe::read(&part.file_in(path)?)?, opener)?,
        };
        let bookmark = bookmark_of(path, loaded.document.map())?;
        Ok(Self { pack: Some(pack), bookmark, ..loaded })
    }

    fn blank(mut map: Map, mods: Vec<PathBuf>) -> Self {
        map.metadata_mut().mods = mods;
        let document = Document::new(map, Plan::default());
        Self { document, notes: Notes::new(), foreign_tiles: None, recipe: None, pack: None, bookmark: None }
    }

    /// A blank map that has the recipe's mods.
    fn blank_for(found: &FoundRecipe, opener: &Opener) -> Result<Self> {
        let rules = mods::load_before(&found.mods, &opener.rules)?;
        let recipe = found.load(&rules)?;
        let grid = recipe.grid_or(Grid::default()).map_err(crate::error::Error::new)?;
        Ok(Self { recipe: Some(recipe), ..Self::blank(Map::new(grid, &rules), found.mods.clone()) })
    }

    fn read_map_or_plan(path: &Path, opener: &Opener) -> Result<Self> {
        let plan_file = PlanFile::is_at(path).then(|| PlanFile::read(path)).transpose()?;
        let map_path = plan_file.as_ref().map_or(path, |file| &file.map).to_owned();
        // The state is taken first, so that a change during the reading is noticed later.
        let on_disk = Fingerprint::of(&map_path);
        let opened = opener.open_with_mods(&map_path, plan_file.as_ref().map_or(&[], PlanFile::mods))?;
        let plan = plan_file.map(PlanFile::for_editor).transpose()?;
        let mut document = Document::new(opened.map, plan.clone().unwrap_or_default());
        if let Some(tiles) = &opened.foreign_tiles {
            document.known_files.set(&tiles.file, Fingerprint::of(&tiles.file));
        }
        document.path = Some(full_path(&map_path));
        document.on_disk = on_disk;
        document.plan_file = plan.map(|plan| SavedPlan::new(path, &map_path, plan));
        document.is_imported = opened.is_imported || pack::containing(&map_path).is_some();
        Ok(Self {
            document,
            notes: opened.notes,
            foreign_tiles: opened.foreign_tiles,
            recipe: None,
            pack: None,
            bookmark: None,
        })
    }
}
