//! Applying a `.mod.ron` to a ruleset, and refusing one that would leave it unusable.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::checks::Check;
use super::definitions::*;
use super::pictures::{self, MOST_PICTURES, ModPicture};
use super::{Catalogue, Mod, Rules, SURFACE};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::text::Key::{Field, Item};
use crate::text::{Source, Syntax};

/// Format 2 brought `remove`, habitats, pictures in files, efforts, and what units can do.
const FORMAT: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModFile {
    format: u32,
    name: Option<String>,
    layers: Option<Vec<LayerPatch>>,
    states: Option<Vec<StatePatch>>,
    terrains: Option<Vec<TerrainPatch>>,
    resources: Option<Vec<ResourcePatch>>,
    extras: Option<Vec<ExtraPatch>>,
    biomes: Option<Vec<BiomePatch>>,
    connections: Option<Vec<ConnectionPatch>>,
    techs: Option<Vec<TechPatch>>,
    weapons: Option<Vec<WeaponPatch>>,
    units: Option<Vec<UnitPatch>>,
    buildings: Option<Vec<BuildingPatch>>,
    factions: Option<Vec<FactionPatch>>,
    siege: Option<SiegePatch>,
    efforts: Option<EffortsPatch>,
}

/// One mod on its way into a ruleset.
struct Merge<'a> {
    source: &'a Source<'a>,
    /// `None` for format 1, where the name of a file is just a picture that we lack.
    folder: Option<&'a Path>,
    note: &'a mut dyn FnMut(&Path),
    pictures: Vec<Arc<ModPicture>>,
    /// Each entry that the mod has, by its list and its place there.
    given: Vec<(&'static str, usize, Id)>,
    removed: Vec<(&'static str, usize, Id)>,
    added: Vec<Id>,
}

impl Merge<'_> {
    fn list<T: Definition>(
        &mut self,
        list: &'static str,
        catalogue: &mut Catalogue<T>,
        patches: Option<Vec<T::Patch>>,
    ) -> Result<()> {
        let source = self.source;
        for (item, patch) in patches.into_iter().flatten().enumerate() {
            let fault = |field, cause| source.fault(&[Field(list), Item(item), Field(field)], cause);
            let id = T::target(&patch);
            if id.members().count() != 1 {
                return Err(fault("id", "each entry needs an `id` of one word".into()));
            }
            let known = catalogue.position(id.as_str());
            let mut entry = known.map_or_else(T::default, |index| std::mem::take(&mut catalogue.0[index]));
            entry.patch(patch);
            match (known, entry.is_removed()) {
                (None, true) => {
                    return catalogue.require("entry", id.as_str()).map(drop).map_err(|it| fault("id", it));
                }
                (Some(index), true) => {
                    catalogue.0.remove(index);
                    self.removed.push((list, item, id));
                    continue;
                }
                (_, false) => {}
            }
            let look = entry.look_mut();
            for name in look.pictures.iter_mut().chain([&mut look.ghost]) {
                self.load_picture(name).map_err(|cause| fault("look", cause))?;
            }
            match known {
                Some(index) => catalogue.0[index] = entry,
                None => catalogue.0.push(entry),
            }
            self.added.extend(known.is_none().then(|| id.clone()));
            self.given.push((list, item, id));
        }
        Ok(())
    }

    fn load_picture(&mut self, name: &mut String) -> Result<(), String> {
        let is_loaded = |name: &str| self.pictures.iter().any(|picture| picture.name == name);
        let Some(folder) = self.folder.filter(|_| pictures::names_a_file(name) && !is_loaded(name)) else {
            return Ok(());
        };
        let path = pictures::place(folder, name)?;
        if !is_loaded(&path.to_string_lossy()) {
            if self.pictures.len() == MOST_PICTURES {
                return Err(format!("mods may bring {MOST_PICTURES} pictures in all"));
            }
            (self.note)(&path);
            let picture = pictures::read(&path)
                .map_err(|cause| format!("cannot read the picture {name:?}: {cause}"))?;
            self.pictures.push(Arc::new(picture));
        }
        *name = path.to_string_lossy().into_owned();
        Ok(())
    }

    fn check_given<T: Definition>(
        &self,
        list: &str,
        catalogue: &Catalogue<T>,
        check: impl Fn(&T) -> Check,
    ) -> Result<()> {
        self.given.iter().filter(|given| given.0 == list).try_for_each(|(_, item, id)| {
            let checked = catalogue.find(id.as_str()).map_or(Ok(()), &check);
            checked
                .map_err(|(field, cause)| self.source.fault(&[Field(list), Item(*item), Field(field)], cause))
        })
    }

    /// A removal can break an entry that the mod never mentions.
    fn check_all<T: Definition>(
        &self,
        list: &str,
        catalogue: &Catalogue<T>,
        check: impl Fn(&T) -> Check,
    ) -> Result<()> {
        self.check_given(list, catalogue, &check)?;
        catalogue.iter().try_for_each(|entry| match check(entry) {
            Err((field, cause)) => {
                let user = format!("the `{field}` of {:?}", entry.entry().id);
                self.blame_removal(&user, &cause).map_or(Ok(()), Err)
            }
            Ok(()) => Ok(()),
        })
    }

    fn blame_removal(&self, user: &str, cause: &str) -> Option<Error> {
        let is_missed = |id: &Id| cause.split(';').next().is_some_and(|it| it.contains(&format!("{id:?}")));
        let (list, item, id) = self.removed.iter().find(|(.., id)| is_missed(id))?;
        Some(
            self.source.fault(&[Field(list), Item(*item)], format!("{id:?} cannot go while {user} names it")),
        )
    }
}

impl Rules {
    /// A ruleset that this has failed on is left half changed.
    pub(super) fn apply_mod(&mut self, text: &str, path: &Path, note: &mut dyn FnMut(&Path)) -> Result<Mod> {
        let source = &Source::new(text, Syntax::Ron);
        let file: ModFile = source.parse("mod", FORMAT)?;
        let (folder, pictures) = (path.parent().filter(|_| file.format > 1), self.pictures.clone());
        let (given, removed, added) = Default::default();
        let mut merge = Merge { source, folder, note, pictures, given, removed, added };
        merge.list("layers", &mut self.layers, file.layers)?;
        merge.list("states", &mut self.states, file.states)?;
        merge.list("terrains", &mut self.terrains, file.terrains)?;
        merge.list("resources", &mut self.resources, file.resources)?;
        merge.list("extras", &mut self.extras, file.extras)?;
        merge.list("biomes", &mut self.biomes, file.biomes)?;
        merge.list("connections", &mut self.connections, file.connections)?;
        merge.list("techs", &mut self.techs, file.techs)?;
        merge.list("weapons", &mut self.weapons, file.weapons)?;
        merge.list("units", &mut self.units, file.units)?;
        merge.list("buildings", &mut self.buildings, file.buildings)?;
        merge.list("factions", &mut self.factions, file.factions)?;
        file.siege.unwrap_or_default().apply(&mut self.siege);
        file.efforts.unwrap_or_default().apply(&mut self.efforts);
        self.layers.0.sort_by_key(|layer| layer.depth);
        self.check_after(&merge)?;
        self.pictures = merge.pictures;
        let file_name = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Mod { path: path.to_owned(), name: file.name.unwrap_or_else(file_name), added: merge.added })
    }

    fn check_after(&self, merge: &Merge<'_>) -> Result<()> {
        if self.layers.find(SURFACE).is_none() {
            return Err(merge.source.fault(&[Field("layers")], "the surface cannot be removed"));
        }
        merge.check_all("layers", &self.layers, |it| self.check_layer(it))?;
        merge.check_all("states", &self.states, |it| self.check_state(it))?;
        merge.check_all("terrains", &self.terrains, |it| self.check_terrain(it))?;
        merge.check_all("resources", &self.resources, |it| self.check_resource(it))?;
        merge.check_all("extras", &self.extras, |it| self.check_extra(it))?;
        merge.check_all("biomes", &self.biomes, |it| self.check_biome(it))?;
        merge.check_given("techs", &self.techs, |it| self.check_tech(it))?;
        merge.check_given("weapons", &self.weapons, |it| self.check_weapon(it))?;
        // A thing that grew where something has been removed just grows there no more.
        merge.check_given("extras", &self.extras, |it| self.check_habitats(it))?;
        merge.check_given("biomes", &self.biomes, |it| self.check_biome_layers(it))?;
        self.check_siege().map_err(|(field, cause)| {
            let blamed = merge.blame_removal(&format!("the siege's `{field}`"), &cause);
            blamed.unwrap_or_else(|| merge.source.fault(&[Field("siege"), Field(field)], cause))
        })
    }
}
