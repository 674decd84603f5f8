//! What the editor does with recipes' files, and with the hexes that the generator must spare.

use std::path::Path;

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::focus::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::file::Fingerprint;
use crate::generate::{Recipe, Scope};
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Map, Region};
use crate::rules::full_path;
use crate::text::counted;

impl Editor {
    /// The current map's generator, made when it is first wanted.
    pub fn generator(&mut self) -> &mut Generator {
        let tab = &mut self.tabs[self.current];
        tab.generator.get_or_insert_with(|| Generator::new(tab.document.map()))
    }

    pub fn open_recipe(&mut self, path: &Path) {
        let (path, seen) = (full_path(path), Fingerprint::of(path));
        match Recipe::load(&path, self.tab().document.map().rules()) {
            Ok(recipe) => {
                self.end_gesture();
                self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
                self.tell(format!("{} is followed: save it, and the preview changes", path.display()));
                self.tab().document.known_files.set(&path, seen);
                let generator = self.generator();
                generator.take_built_in(recipe);
                generator.source.file = Some((path, seen));
                self.record_recipe_changes(false);
                self.enter(Workspace::Generate);
            }
            Err(error) => self.fail("The recipe cannot be opened", error),
        }
    }

    /// Makes a step of the history out of what the controls have done to the recipe. `is_under_way` says that the
    /// user is still dragging or typing.
    pub fn record_recipe_changes(&mut self, is_under_way: bool) {
        let tab = &mut self.tabs[self.current];
        if let Some(generator) = &mut tab.generator {
            generator.record_changes(&mut tab.document, is_under_way);
        }
    }

    /// Reads each recipe whose file has changed. One that was at fault is tried again after a mod has changed, which
    /// may have mended it.
    pub fn look_at_recipes(&mut self, mods_changed: bool) {
        for index in 0..self.tabs.len() {
            let Some(generator) = &mut self.tabs[index].generator else { continue };
            let Some((path, seen)) = &mut generator.source.file else { continue };
            let now = Fingerprint::of(path);
            if std::mem::replace(seen, now) != now || mods_changed && generator.error.is_some() {
                self.read_recipe_again(index, false);
            }
        }
    }

    /// Takes the recipe in the file in place of the tuned one, as a step that can be undone.
    pub fn reload_recipe(&mut self) {
        self.read_recipe_again(self.current, true);
    }

    /// Without `replaces_tuning`, a file that disagrees with the user's tuning raises a question.
    fn read_recipe_again(&mut self, index: usize, replaces_tuning: bool) {
        let tab = &mut self.tabs[index];
        let Some(generator) = &mut tab.generator else { return };
        let Some(path) = generator.file().cloned() else { return };
        let on_disk = Fingerprint::of(&path);
        let recipe = match Recipe::load(&path, tab.document.map().rules()) {
            Ok(recipe) => recipe,
            Err(error) => return generator.error = Some(error),
        };
        generator.record_changes(&mut tab.document, false);
        let mut in_file = recipe.clone().keeping(|_| false);
        in_file.pins.clear();
        let is_tuned = generator.is_edited() && generator.spec.recipe.clone().keeping(|_| false) != in_file;
        if replaces_tuning || !is_tuned {
            generator.take_recipe(recipe);
            if generator.tuning() != generator.recorded {
                generator.record_step(&mut tab.document, "Read the recipe again");
            }
        } else if in_file == generator.source.recipe {
            // Only the file's comments or pins have changed.
            generator.pins.extend(&recipe.pins);
            generator.mark_saved(recipe, path.clone(), on_disk);
        } else {
            (generator.conflicts, generator.error) = (true, None);
            return;
        }
        tab.document.known_files.set(&path, on_disk);
        tab.document.count_change();
        self.tell(format!("{} was read again", path.display()));
    }

    /// Locks or unlocks the selection on the current layer, or through all layers. Locked hexes are regions, so that
    /// they are saved, undone, and moved with the map.
    pub fn lock_selection(&mut self, locks: bool) {
        let selection = self.tab().document.selection().clone();
        let layer = if self.tools.settings.through_all { Id::NONE } else { self.tab().layer_id().clone() };
        let what = if layer.is_none() {
            counted(selection.len(), "column", "columns")
        } else {
            let name = &self.tab().document.map().layer(self.tab().layer()).kind.name;
            format!("{} of {name}", counted(selection.len(), "hex", "hexes"))
        };
        if locks {
            self.edit("Lock hexes", |map| lock(map, &layer, &selection));
        } else {
            self.edit("Unlock hexes", |map| unlock(map, &layer, &selection));
        }
        self.tell(format!("The generator {} {what}", if locks { "will spare" } else { "may change" }));
    }
}

/// `layer` is none for all layers.
fn lock(map: &mut Map, layer: &Id, hexes: &HexSet) {
    let (grid, regions) = (map.grid(), &mut map.metadata_mut().regions);
    let index = regions
        .iter()
        .position(|region| Scope::is_lock(region) && region.layer == *layer)
        .unwrap_or_else(|| {
            let name =
                if layer.is_none() { Scope::LOCKED.into() } else { format!("{} {layer}", Scope::LOCKED) };
            let id = Id::from_name(&name, Scope::LOCKED, |id| regions.iter().any(|region| region.id == *id));
            regions.push(Region { id, layer: layer.clone(), ..Region::default() });
            regions.len() - 1
        });
    let held = HexSet::of(grid, regions[index].hexes.iter().copied());
    regions[index].hexes = held.combine(hexes, |old, new| old | new).iter().collect();
    regions[index].hexes.sort_unstable();
}

/// A column that was locked through all layers stays locked on the others.
fn unlock(map: &mut Map, layer: &Id, hexes: &HexSet) {
    let mut columns = HexSet::new(map.grid());
    map.metadata_mut().regions.retain_mut(|region| {
        if !Scope::is_lock(region) || !(layer.is_none() || region.layer.is_none() || region.layer == *layer) {
            return true;
        }
        for at in region.hexes.extract_if(.., |at| hexes.contains(*at)) {
            if region.layer.is_none() {
                columns.insert(at);
            }
        }
        !region.hexes.is_empty()
    });
    if !layer.is_none() && !columns.is_empty() {
        let others = map.layers().iter().map(|other| other.id().clone()).filter(|other| other != layer);
        for other in Vec::from_iter(others) {
            lock(map, &other, &columns);
        }
    }
}
