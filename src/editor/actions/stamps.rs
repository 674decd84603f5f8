//! Named stamps: those built in, and the user's own, each a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::editor::Editor;
use crate::editor::focus::DockTab;
use crate::error::{Error, Result};
use crate::exchange::{self, has_extension};
use crate::file::parse_map;
use crate::map::{Map, Stamp};
use crate::rules::Rules;
use crate::text::Syntax;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/stamps");
pub(crate) const EXTENSION: &str = ".stamp.ron";

pub(crate) struct LibraryStamp {
    pub stamp: Arc<Stamp>,
    /// `None` for one that is built in.
    pub file: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct StampLibrary {
    pub stamps: Vec<LibraryStamp>,
    pub unreadable: Vec<Error>,
}

pub(crate) fn read(path: &Path, rules: &Arc<Rules>) -> Result<Stamp> {
    let mut stamp = Stamp::from_map(&exchange::Opener::new(rules).open(path)?.map)
        .map_err(|cause| Error::message(cause).in_file(path))?;
    if stamp.name.is_empty() {
        stamp.name = path.file_name().unwrap_or_default().to_string_lossy().replace(EXTENSION, "");
    }
    Ok(stamp)
}

impl StampLibrary {
    fn load(folder: Option<&Path>, rules: &Arc<Rules>) -> Self {
        let listing =
            folder.and_then(|folder| std::fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let own = listing
            .map(|entry| entry.path())
            .filter(|path| has_extension(path, EXTENSION))
            .map(|path| (read(&path, rules), Some(path)));
        let built_in = BUILT_IN.files().map(|file| {
            let map = parse_map(file.contents_utf8().unwrap_or_default(), Syntax::Ron, rules);
            (map.and_then(|map| Stamp::from_map(&map).map_err(Error::message)), None)
        });
        let mut library = Self::default();
        for (stamp, file) in own.chain(built_in) {
            match stamp {
                Ok(stamp) => library.stamps.push(LibraryStamp { stamp: Arc::new(stamp), file }),
                Err(error) => library.unreadable.push(error),
            }
        }
        library.stamps.sort_by_key(|shelved| (shelved.file.is_none(), shelved.stamp.name.to_lowercase()));
        library
    }
}

/// A name that is taken gets a number, so that no stamp replaces another.
fn save(map: &Map, folder: &Path) -> Result<PathBuf> {
    let letters = map
        .metadata()
        .name
        .chars()
        .take(60)
        .map(|letter| if letter.is_alphanumeric() { letter } else { '_' });
    let stem: String = letters.flat_map(char::to_lowercase).collect();
    std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make the folder", &error))?;
    let path = |number| {
        folder.join(if number == 1 {
            format!("{stem}{EXTENSION}")
        } else {
            format!("{stem}_{number}{EXTENSION}")
        })
    };
    let path = (1..).map(path).find(|path| !path.exists()).unwrap_or_default();
    exchange::save(map, &path).map(|_| path)
}

impl Editor {
    fn stamp_folder(&self) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join("stamps"))
    }

    pub fn library(&mut self) -> &StampLibrary {
        let folder = self.stamp_folder();
        self.library.get_or_insert_with(|| StampLibrary::load(folder.as_deref(), &self.rules))
    }

    pub fn keep_selection_as_stamp(&mut self, name: &str) {
        let (tab, settings) = (self.tab(), &self.tools.settings);
        let layers = settings.selected_layers(tab.document.map(), tab.layer());
        let Some(mut stamp) =
            Stamp::copy_from(tab.document.map(), layers.collect(), &self.tools.own_selection(tab))
        else {
            return;
        };
        stamp.name = name.into();
        let folder = self
            .stamp_folder()
            .ok_or_else(|| Error::message("this system has no folder for Doline's own files"));
        match folder.and_then(|folder| save(&stamp.to_map().map_err(Error::message)?, &folder)) {
            Ok(path) => {
                self.library = None;
                self.show_dock(Some(DockTab::Stamps));
                self.tell(format!("Kept as {}", path.display()));
            }
            Err(error) => self.fail("The stamp was not saved", error),
        }
    }

    pub fn delete_stamp(&mut self, path: &Path) {
        self.library = None;
        if let Err(error) = std::fs::remove_file(path) {
            self.fail("The stamp was not deleted", Error::io(path, "delete", &error));
        }
    }
}
