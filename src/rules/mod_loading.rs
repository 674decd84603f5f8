//! Applying a `.mod.ron` to a ruleset, and refusing one that would leave the ruleset unusable.
//!
//! The mod's patches are applied first, and the whole ruleset is checked afterwards, so entries may name one another
//! in any order. Each error and warning is given the line of the mod that caused it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::barren_habitats::Barren;
use super::catalogue::PatchEffect;
use super::consistency_checks::{Check, Inconsistency, MAX_STANDARD_LAYERS, require};
use super::data_definitions::{EnumPatch, FieldPatch, PlanePatch};
use super::definitions::*;
use super::mod_files::{self, ModFileReader};
use super::mod_formats::FORMAT;
use super::mod_needs::{self, Version, WrittenNeed};
use super::number_ranges::Ranged;
use super::paths::full_mod_path;
use super::pictures::{PictureLoader, PictureWarning, Sheet};
use super::timed_rules::TimedPatch;
use super::{Catalogue, MAX_FLOORS, Mod, Rules, SURFACE, data_checks, integer_errors};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::text::Key::{self, Field, Item};
use crate::text::{Source, Syntax};

/// Further warnings about one mod are only counted.
const MAX_WARNINGS: usize = 20;

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModRecord {
    format: u32,
    name: Option<String>,
    version: Option<Version>,
    #[serde(default)]
    author: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    needs: Vec<WrittenNeed>,
    #[serde(default)]
    recipes: Vec<String>,
    #[serde(default)]
    stamps: Vec<String>,
    #[serde(default)]
    scripts: Vec<String>,
    #[serde(default)]
    sheets: Vec<Sheet>,
    /// The mod's own picture for each built-in one that it replaces.
    #[serde(default)]
    pictures: BTreeMap<String, String>,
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
    enums: Option<Vec<EnumPatch>>,
    fields: Option<Vec<FieldPatch>>,
    planes: Option<Vec<PlanePatch>>,
    siege: Option<SiegePatch>,
    efforts: Option<EffortsPatch>,
    timed: Option<TimedPatch>,
    generator: Option<GeneratorPatch>,
}

/// Why a mod is refused, apart from its syntax, its numbers and the consistency of the ruleset.
#[derive(Debug, thiserror::Error)]
enum ModError {
    #[error("{removed:?} cannot be removed while the `{field}` of {entry:?} names it")]
    RemovedButNamedByEntry { removed: Id, entry: Id, field: &'static str },
    #[error("{removed:?} cannot be removed while the siege's `{field}` names it")]
    RemovedButNamedBySiege { removed: Id, field: &'static str },
}

/// Something in a mod that is allowed, but is likely a mistake.
#[derive(Clone, Debug, thiserror::Error)]
enum ModWarning {
    #[error("{id:?} is already in `{list}`; where the two entries differ, this one wins")]
    RepeatedEntry { id: Id, list: &'static str },
    #[error(transparent)]
    Picture(PictureWarning),
    #[error("{extra:?} can never grow in this habitat: {reason}")]
    BarrenHabitat { extra: Id, reason: Barren },
    #[error(
        "the `support` of {id:?} has no effect, since only something that lies in a hollow hex can hold up \
         a roof"
    )]
    IdleSupport { id: Id },
}

/// An entry of a mod file.
struct FileEntry {
    list: &'static str,
    /// The entry's position in its list.
    item: usize,
    id: Id,
}

/// Refuses a number that is out of its range in the `part` of the ruleset that `path` leads to.
fn check_ranges(source: &Source<'_>, path: &[Key<'_>], part: &impl Ranged) -> Result<()> {
    part.check_ranges().map_err(|error| source.error_at(&[path, &error.path].concat(), error.cause))
}

/// The state of one mod while it is applied to a ruleset.
struct ModLoader<'a> {
    source: &'a Source<'a>,
    pictures: PictureLoader<'a>,
    /// The entries that the mod adds or changes.
    given: Vec<FileEntry>,
    removed: Vec<FileEntry>,
    added: Vec<Id>,
    /// The warnings, each with the path to its place in the file.
    warnings: Vec<(Vec<Key<'a>>, ModWarning)>,
}

impl ModLoader<'_> {
    fn apply_list<T: Definition + Ranged>(
        &mut self,
        list: &'static str,
        catalogue: &mut Catalogue<T>,
        patches: Option<Vec<T::Patch>>,
    ) -> Result<()> {
        let source = self.source;
        let path_to = |item, field| vec![Field(list), Item(item), Field(field)];
        let changes = catalogue
            .apply(patches.unwrap_or_default())
            .map_err(|(item, error)| source.error_at(&path_to(item, "id"), error))?;
        // A mod may name an entry many times, but the entry is looked at only once.
        let mut seen = FxHashSet::default();
        let mut named = FxHashSet::default();
        for (item, (id, change)) in changes.into_iter().enumerate() {
            if !named.insert(id.clone()) {
                self.warnings.push((path_to(item, "id"), ModWarning::RepeatedEntry { id: id.clone(), list }));
            }
            if change == PatchEffect::Removed {
                // Removing an entry and then adding it is how a mod starts that entry afresh.
                named.remove(&id);
                self.removed.push(FileEntry { list, item, id });
                continue;
            }
            if change == PatchEffect::Added {
                self.added.push(id.clone());
            }
            if let Some(entry) = catalogue.find_mut(id.as_str())
                && seen.insert(id.clone())
            {
                check_ranges(source, &[Field(list), Item(item)], entry)?;
                let look = entry.look_mut();
                check_ranges(source, &path_to(item, "look"), look)?;
                for name in look.picture_names_mut() {
                    self.pictures.load(name, &path_to(item, "look"))?;
                }
                self.given.push(FileEntry { list, item, id });
            }
        }
        Ok(())
    }

    /// Finishes the pictures, once every look has been loaded.
    fn finish_pictures(&mut self) -> Result<()> {
        self.pictures.cut_sheets()?;
        for (path, warning) in self.pictures.warnings.drain(..) {
            self.warnings.push((path, ModWarning::Picture(warning)));
        }
        Ok(())
    }

    /// Warns of each habitat in which nothing can grow, among those that the mod gives. `with_habitats` has
    /// the place in the mod's list of each extra that is given any.
    fn warn_of_barren_habitats(&mut self, rules: &Rules, with_habitats: &BTreeMap<Id, usize>) {
        let bare_floors = rules.bare_floors();
        for (id, item) in with_habitats {
            let Some(extra) = rules.extras.find(id.as_str()) else { continue };
            for (number, habitat) in extra.grows.iter().enumerate() {
                if let Some(reason) = rules.why_barren(habitat, &bare_floors) {
                    let path = vec![Field("extras"), Item(*item), Field("grows"), Item(number)];
                    self.warnings.push((path, ModWarning::BarrenHabitat { extra: id.clone(), reason }));
                }
            }
        }
    }

    /// Warns of each entry of the mod that has a `support`, but is never on a hollow floor.
    fn warn_of_idle_support(&mut self, rules: &Rules) {
        for FileEntry { list, item, id } in &self.given {
            if rules.has_idle_support(list, id.as_str()) {
                let path = vec![Field(list), Item(*item), Field("support")];
                self.warnings.push((path, ModWarning::IdleSupport { id: id.clone() }));
            }
        }
    }

    /// The warnings as sentences that begin with the file and the line.
    fn located_warnings(&self, file: &Path) -> Vec<String> {
        let located = |(path, warning): &(Vec<Key<'_>>, ModWarning)| {
            self.source.error_at(path, warning.clone()).in_file(file).to_string()
        };
        let mut warnings: Vec<_> = self.warnings.iter().take(MAX_WARNINGS).map(located).collect();
        if self.warnings.len() > MAX_WARNINGS {
            warnings.push(format!(
                "{} has {} more warnings",
                file.display(),
                self.warnings.len() - MAX_WARNINGS
            ));
        }
        warnings
    }

    /// Checks the entries of one list that the mod adds or changes.
    fn check_given<T: Definition>(
        &self,
        list: &str,
        catalogue: &Catalogue<T>,
        check: impl Fn(&T) -> Check,
    ) -> Result<()> {
        for FileEntry { item, id, .. } in self.given.iter().filter(|given| given.list == list) {
            if let Some(Err((field, error))) = catalogue.find(id.as_str()).map(&check) {
                return Err(self.source.error_at(&[Field(list), Item(*item), Field(field)], error));
            }
        }
        Ok(())
    }

    /// Checks every entry of one list, because a removal can break an entry that the mod never mentions.
    fn check_all<T: Definition>(
        &self,
        list: &str,
        catalogue: &Catalogue<T>,
        check: impl Fn(&T) -> Check,
    ) -> Result<()> {
        self.check_given(list, catalogue, &check)?;
        for definition in catalogue.iter() {
            if let Err((field, error)) = check(definition)
                && let Some(removal) = self.removal_behind(&error)
            {
                let entry = definition.entry().id.clone();
                let error = ModError::RemovedButNamedByEntry { removed: removal.id.clone(), entry, field };
                return Err(self.error_at_entry(removal, error));
            }
        }
        Ok(())
    }

    /// The mod's removal of the id that `error` finds missing, if there is one.
    fn removal_behind(&self, error: &Inconsistency) -> Option<&FileEntry> {
        let Inconsistency::UnknownId(unknown) = error else { return None };
        self.removed.iter().find(|removal| removal.id == unknown.name.as_str())
    }

    fn error_at_entry(&self, entry: &FileEntry, error: ModError) -> Error {
        self.source.error_at(&[Field(entry.list), Item(entry.item)], error)
    }
}

impl Rules {
    /// Applies the mod whose text is `text`. If this fails, the ruleset is left half changed and must be dropped.
    pub(super) fn apply_mod(
        &mut self,
        text: &str,
        path: &Path,
        on_read: &mut dyn FnMut(&Path),
    ) -> Result<Mod> {
        self.apply_mod_after_needs(text, path, &[], on_read)
    }

    /// Applies the mods that a mod needs, and then the mod. `waiting` holds the mods that wait because they need it.
    pub(super) fn apply_mod_after_needs(
        &mut self,
        text: &str,
        path: &Path,
        waiting: &[PathBuf],
        on_read: &mut dyn FnMut(&Path),
    ) -> Result<Mod> {
        let source = &Source::new(text, Syntax::Ron).with_limits(&[mod_needs::NEEDS, mod_files::FILES]);
        let file: ModRecord =
            source.parse("mod", FORMAT).map_err(|error| integer_errors::explain(text, error))?;
        let needs = self.apply_needs(file.needs, source, path, waiting, on_read)?;
        let mut named_files = BTreeSet::new();
        let on_read = &mut |file: &Path| {
            if named_files.insert(file.to_owned()) {
                on_read(file);
            }
        };
        let bytes_read = self.mods.iter().flat_map(Mod::files).map(|file| file.text.len()).sum();
        let mut reader = ModFileReader { source, folder: path.parent().unwrap_or(path), on_read, bytes_read };
        let recipes = reader.read_list("recipes", &[".recipe.ron"], &file.recipes)?;
        let stamps = reader.read_list("stamps", &[".stamp.ron"], &file.stamps)?;
        let scripts = reader.read_list("scripts", &[".lua", ".luau"], &file.scripts)?;
        let mut pictures =
            PictureLoader::new(source, path, file.format, on_read, std::mem::take(&mut self.pictures));
        pictures.has_kept_pictures = self.has_kept_pictures;
        pictures.draft = self.drafts.get(path).cloned();
        pictures.declare_sheets(&file.sheets)?;
        pictures.replace_built_ins(&file.pictures)?;
        let mut loader = ModLoader {
            source,
            pictures,
            given: Vec::new(),
            removed: Vec::new(),
            added: Vec::new(),
            warnings: Vec::new(),
        };
        let extras = file.extras.iter().flatten().enumerate();
        let with_habitats = extras
            .filter(|(_, patch)| patch.grows.is_some())
            .map(|(item, patch)| (Extra::target(patch), item));
        let with_habitats: BTreeMap<_, _> = with_habitats.collect();
        loader.apply_list("layers", &mut self.layers, file.layers)?;
        loader.apply_list("states", &mut self.states, file.states)?;
        loader.apply_list("terrains", &mut self.terrains, file.terrains)?;
        loader.apply_list("resources", &mut self.resources, file.resources)?;
        loader.apply_list("extras", &mut self.extras, file.extras)?;
        loader.apply_list("biomes", &mut self.biomes, file.biomes)?;
        loader.apply_list("connections", &mut self.connections, file.connections)?;
        loader.apply_list("techs", &mut self.techs, file.techs)?;
        loader.apply_list("weapons", &mut self.weapons, file.weapons)?;
        loader.apply_list("units", &mut self.units, file.units)?;
        loader.apply_list("buildings", &mut self.buildings, file.buildings)?;
        loader.apply_list("factions", &mut self.factions, file.factions)?;
        loader.apply_list("enums", &mut self.enums, file.enums)?;
        loader.apply_list("fields", &mut self.fields, file.fields)?;
        loader.apply_list("planes", &mut self.planes, file.planes)?;
        file.siege.unwrap_or_default().apply(&mut self.siege);
        file.efforts.unwrap_or_default().apply(&mut self.efforts);
        file.timed.unwrap_or_default().apply(&mut self.timed);
        file.generator.unwrap_or_default().apply(&mut self.generator);
        check_ranges(source, &[Field("siege")], &self.siege)?;
        check_ranges(source, &[Field("efforts")], &self.efforts)?;
        check_ranges(source, &[Field("timed")], &self.timed)?;
        check_ranges(source, &[Field("generator")], &self.generator)?;
        self.layers.sort_by_key(|layer| layer.depth);
        self.has_support = self.gives_any_support();
        self.check_consistency(&loader)?;
        loader.finish_pictures()?;
        loader.warn_of_idle_support(self);
        loader.warn_of_barren_habitats(self, &with_habitats);
        let warnings = loader.located_warnings(path);
        self.pictures = loader.pictures.pictures;
        let file_name = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Mod {
            path: full_mod_path(path),
            file: path.to_owned(),
            text: text.into(),
            name: file.name.unwrap_or_else(file_name),
            version: file.version,
            author: file.author,
            description: file.description,
            is_listed: false,
            needs,
            recipes,
            stamps,
            scripts,
            added: loader.added,
            with_habitats: with_habitats.into_keys().collect(),
            warnings,
            named_files,
        })
    }

    fn check_declared_data(&self, loader: &ModLoader<'_>) -> Result<()> {
        loader.check_given("enums", &self.enums, data_checks::check_enum)?;
        loader.check_all("fields", &self.fields, |entry| self.check_field(entry))?;
        loader.check_given("fields", &self.fields, |entry| self.check_field_holders(entry))?;
        loader.check_all("planes", &self.planes, |entry| self.check_plane(entry))?;
        // A change to an enum can take away the default of a field that the mod never mentions.
        loader.check_given("enums", &self.enums, |changed| {
            for field in self.fields.iter().filter(|field| field.r#enum == changed.id) {
                let fits = field.default.as_ref().is_none_or(|default| field.check(default, self).is_ok());
                require(fits, "values", Inconsistency::DefaultRemoved(field.id.clone()))?;
            }
            Ok(())
        })
    }

    fn check_consistency(&self, loader: &ModLoader<'_>) -> Result<()> {
        if self.layers.find(SURFACE).is_none() {
            return Err(loader.source.error_at(&[Field("layers")], Inconsistency::SurfaceRemoved));
        }
        let floors_fit = self.floors().count() <= MAX_FLOORS;
        loader.check_given("layers", &self.layers, |layer| {
            require(floors_fit || !layer.floor, "floor", Inconsistency::TooManyFloors)
        })?;
        let standard_layers_fit =
            self.layers.iter().filter(|layer| layer.standard).count() <= MAX_STANDARD_LAYERS;
        loader.check_given("layers", &self.layers, |layer| {
            require(standard_layers_fit || !layer.standard, "standard", Inconsistency::TooManyStandardLayers)
        })?;
        loader.check_all("layers", &self.layers, |entry| self.check_layer(entry))?;
        loader.check_all("states", &self.states, |entry| self.check_state(entry))?;
        loader.check_all("terrains", &self.terrains, |entry| self.check_terrain(entry))?;
        loader.check_all("resources", &self.resources, |entry| self.check_resource(entry))?;
        loader.check_all("extras", &self.extras, |entry| self.check_extra(entry))?;
        loader.check_all("biomes", &self.biomes, |entry| self.check_biome(entry))?;
        // Habitats are checked only where the mod gives them. An extra whose habitat names something that was removed
        // just grows there no more.
        loader.check_given("extras", &self.extras, |entry| self.check_habitats(entry))?;
        loader.check_given("biomes", &self.biomes, |entry| self.check_biome_layers(entry))?;
        loader.check_given("extras", &self.extras, |entry| self.check_extra_techs(entry))?;
        loader.check_given("units", &self.units, |entry| self.check_unit(entry))?;
        self.check_declared_data(loader)?;
        let Err((field, error)) = self.check_siege() else { return Ok(()) };
        Err(match loader.removal_behind(&error) {
            Some(removal) => loader.error_at_entry(
                removal,
                ModError::RemovedButNamedBySiege { removed: removal.id.clone(), field },
            ),
            None => loader.source.error_at(&[Field("siege"), Field(field)], error),
        })
    }
}
