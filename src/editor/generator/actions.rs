//! What the editor does with recipes' files, and with the hexes that the generator must spare.

use std::path::Path;

use super::Generator;
use crate::editor::{Dialog, Editor, Workspace};
use crate::file::Fingerprint;
use crate::generate::{Recipe, Scope};
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::Region;
use crate::rules::full_path;
use crate::text::counted;

impl Editor {
    /// The current map's generator, made when it is first wanted.
    pub fn generator(&mut self) -> &mut Generator {
        let tab = &mut self.tabs[self.current];
        tab.generator.get_or_insert_with(|| Generator::new(tab.document.map()))
    }

    pub(in crate::editor) fn open_recipe(&mut self, path: &Path) {
        let (path, seen) = (full_path(path), Fingerprint::of(path));
        match Recipe::load(&path, self.tab().document.map().rules()) {
            Ok(recipe) => {
                self.end_gesture();
                self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
                self.tell(format!("{} is followed: save it, and the preview changes", path.display()));
                self.tab().document.known_files.set(&path, seen);
                let generator = self.generator();
                generator.take_built_in(recipe);
                generator.file = Some((path, seen));
                self.enter(Workspace::Generate);
            }
            Err(error) => self.fail("The recipe cannot be opened", error),
        }
    }

    /// One that was at fault is tried again after a mod has changed, which may have mended it.
    pub(in crate::editor) fn look_at_recipes(&mut self, mods_changed: bool) {
        let mut reloaded = None;
        for tab in &mut self.tabs {
            let Some(generator) = &mut tab.generator else { continue };
            let Some((path, seen)) = &mut generator.file else { continue };
            let now = Fingerprint::of(path);
            if std::mem::replace(seen, now) != now || mods_changed && generator.fault.is_some() {
                let path = path.clone();
                match Recipe::load(&path, tab.document.map().rules()) {
                    Ok(recipe) => {
                        generator.take_recipe(recipe);
                        tab.document.known_files.set(&path, now);
                        reloaded = Some(path);
                    }
                    Err(error) => generator.fault = Some(error),
                }
            }
        }
        reloaded.into_iter().for_each(|path| self.tell(format!("{} was read again", path.display())));
    }

    /// Locked hexes are a region, so that they are saved, undone, and moved with the map.
    pub(in crate::editor) fn lock_selection(&mut self, locks: bool) {
        let selection = self.tab().document.selection().clone();
        self.edit(if locks { "Lock hexes" } else { "Unlock hexes" }, |map| {
            let (grid, regions) = (map.grid(), &mut map.about_mut().regions);
            let takes_them = |region: &Region| Scope::is_lock(region) && region.layer.is_none();
            if locks && !regions.iter().any(takes_them) {
                let id = Id::from_name(Scope::LOCKED, Scope::LOCKED, |id| {
                    regions.iter().any(|region| region.id == *id)
                });
                regions.push(Region { id, ..Region::default() });
            }
            regions.retain_mut(|region| {
                if !(if locks { takes_them(region) } else { Scope::is_lock(region) }) {
                    return true;
                }
                let held = HexSet::of(grid, region.hexes.iter().copied());
                region.hexes = held
                    .combine(&selection, if locks { |old, new| old | new } else { |old, new| old & !new })
                    .iter()
                    .collect();
                region.hexes.sort_unstable();
                !region.hexes.is_empty()
            });
        });
        let columns = counted(selection.len(), "column", "columns");
        self.tell(format!("The generator {} {columns}", if locks { "will spare" } else { "may change" }));
    }
}
