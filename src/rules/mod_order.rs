//! The order in which mods are applied: that of their list, with the mods that one needs just before it.
//!
//! A mod that is needed is applied once, however many mods need it, and even if the list names it later.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::mod_needs::{MAX_DEPTH, MAX_NEEDED_MODS, Need, NeedError, WrittenNeed};
use super::paths::{full_mod_path, full_path, resolve_mod_path};
use super::{Mod, Rules};
use crate::error::Result;
use crate::text::Key::{Field, Item};
use crate::text::{self, PackPart, Source, pack};

impl Rules {
    /// Applies a mod that was asked for.
    pub(super) fn apply_listed_mod(&mut self, path: &Path, on_read: &mut dyn FnMut(&Path)) -> Result<()> {
        let full = full_mod_path(path);
        if let Some(needed) = self.mods.iter_mut().find(|applied| applied.path == full && !applied.is_listed)
        {
            needed.is_listed = true;
            return Ok(());
        }
        on_read(&full);
        let applied = self.read_and_apply(path, &[], on_read)?;
        self.mods.push(Mod { is_listed: true, ..applied });
        Ok(())
    }

    fn read_and_apply(
        &mut self,
        path: &Path,
        waiting: &[PathBuf],
        on_read: &mut dyn FnMut(&Path),
    ) -> Result<Mod> {
        let path = &PackPart::Mod.file_at(path)?;
        let text = match self.drafts.get(path) {
            Some(draft) => {
                text::short_text_of(draft.text.as_bytes().to_vec()).map_err(|error| error.in_file(path))?
            }
            None => text::read_short(path)?,
        };
        self.apply_mod_after_needs(&text, &full_path(path), waiting, on_read)
            .map_err(|error| error.in_file(path))
    }

    /// Applies each mod that the mod in `file` needs, unless it has been applied. Returns the needs with full paths.
    pub(super) fn apply_needs(
        &mut self,
        written: Vec<WrittenNeed>,
        source: &Source<'_>,
        file: &Path,
        waiting: &[PathBuf],
        on_read: &mut dyn FnMut(&Path),
    ) -> Result<Vec<Need>> {
        let waiting = [waiting, &[full_mod_path(file)]].concat();
        let mut needs = Vec::new();
        for (item, WrittenNeed(need)) in written.into_iter().enumerate() {
            let refuse = |error| source.error_at(&[Field("needs"), Item(item)], error);
            let path = resolve_mod_path(file, &need.path);
            if pack::containing(file).is_some() && !text::is_file(&path) {
                return Err(refuse(NeedError::NotInPack(need.path)));
            }
            let need = Need { path, ..need };
            if self.find_mod(&need.path).is_none() {
                on_read(&need.path);
                self.check_can_apply(&need.path, &waiting).map_err(refuse)?;
                let applied = self.read_and_apply(&need.path, &waiting, on_read)?;
                self.mods.push(applied);
            }
            if let Some(found) = self.find_mod(&need.path) {
                check_version(&need, found).map_err(refuse)?;
            }
            needs.push(need);
        }
        Ok(needs)
    }

    fn check_can_apply(&self, needed: &Path, waiting: &[PathBuf]) -> Result<(), NeedError> {
        if let Some(start) = waiting.iter().position(|path| path == needed) {
            let circle = waiting[start..].iter().chain([&waiting[start]]);
            let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Err(NeedError::Circle(circle.map(name).collect()))
        } else if waiting.len() == MAX_DEPTH {
            Err(NeedError::TooDeep)
        } else if self.mods.iter().filter(|applied| !applied.is_listed).count() >= MAX_NEEDED_MODS {
            Err(NeedError::TooMany)
        } else if self.drafts.can_read(needed) {
            Ok(())
        } else {
            Err(NeedError::Missing(needed.to_owned()))
        }
    }

    /// The applied mod whose full path is `path`.
    pub fn find_mod(&self, path: &Path) -> Option<&Mod> {
        self.mods.iter().find(|applied| applied.path == path)
    }

    /// The applied mods that are among `paths`, or that those need, however indirectly. They are in their order.
    pub fn mods_with_needs(&self, paths: &[PathBuf]) -> Vec<&Mod> {
        let mut wanted: BTreeSet<_> = paths.iter().collect();
        // A mod comes after those that it needs, so one walk backwards finds them all.
        for applied in self.mods.iter().rev() {
            if wanted.contains(&applied.path) {
                wanted.extend(applied.needs.iter().map(|need| &need.path));
            }
        }
        self.mods.iter().filter(|applied| wanted.contains(&applied.path)).collect()
    }
}

fn check_version(need: &Need, found: &Mod) -> Result<(), NeedError> {
    let Some(least) = need.at_least.clone() else { return Ok(()) };
    let name = found.name.clone();
    match &found.version {
        Some(version) if version.is_at_least(&least) => Ok(()),
        Some(version) => Err(NeedError::TooOld { name, least, found: version.clone() }),
        None => Err(NeedError::NoVersion { name, least }),
    }
}
