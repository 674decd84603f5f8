//! Making the folders that outputs go into.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Makes `folder`, and those of its parents that are missing.
pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make the folder", &error))
}

/// The folders that a run has made for its outputs. Those that are still empty when the run ends are removed again.
#[derive(Default)]
pub(crate) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn make_folder_of(&mut self, path: &Path) -> Result<()> {
        let folder = path.parent().unwrap_or(path);
        self.0.extend(folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
        make_folder(folder)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // This fails for a folder that holds an output, which is to stay.
            let _ = std::fs::remove_dir(folder);
        }
    }
}
