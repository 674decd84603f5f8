//! Applying a `.mod.ron` to a ruleset, and refusing one that would leave it unusable.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::catalogue::Change;
use super::consistency_checks::Check;
use super::definitions::*;
use super::number_ranges::Ranged;
use super::pictures::{self, MAX_PICTURES, MAX_VARIANTS, ModPicture};
use super::{Catalogue, MAX_FLOORS, Mod, Rules, SURFACE, integer_errors};
use crate::error::{Error, Message, Result};
use crate::id::Id;
use crate::text::Key::{self, Field, Item};
use crate::text::{Source, Syntax};

/// Format 2 brought `remove`, habitats, pictures in files, efforts, and what units can do. Format 3 brought
/// the costs of breaches and of travelling light, the uses of a drill, and extras that stand or come with a city.
const FORMAT: u32 = 3;
/// A new map has every standard layer, and a map has at most this many layers.
const MAX_STANDARD_LAYERS: usize = 64;
/// Further warnings about one mod are only counted.
const MAX_WARNINGS: usize = 20;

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
    generator: Option<GeneratorPatch>,
}

/// Refuses a number that is out of its range in the `part` of the ruleset that `path` leads to.
fn check_ranges(source: &Source<'_>, path: &[Key<'_>], part: &impl Ranged) -> Result<()> {
    part.check_ranges()
        .map_err(|error| source.error_at(&[path, &error.path].concat(), Message::new(error.cause)))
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
    /// What is allowed but is likely a mistake, each with the way to its place in the file.
    warnings: Vec<(Vec<Key<'static>>, String)>,
}

impl Merge<'_> {
    fn list<T: Definition + Ranged>(
        &mut self,
        list: &'static str,
        catalogue: &mut Catalogue<T>,
        patches: Option<Vec<T::Patch>>,
    ) -> Result<()> {
        let source = self.source;
        let error_at = |item, field, cause| {
            source.error_at(&[Field(list), Item(item), Field(field)], Message::new(cause))
        };
        let changes = catalogue
            .apply(patches.unwrap_or_default())
            .map_err(|(item, cause)| error_at(item, "id", cause))?;
        // A mod may name an entry many times, but the entry is looked at only once.
        let mut seen = FxHashSet::default();
        let mut named = FxHashSet::default();
        for (item, (id, change)) in changes.into_iter().enumerate() {
            if !named.insert(id.clone()) {
                let text =
                    format!("{id:?} is already in `{list}`; where the two entries differ, this one wins");
                self.warnings.push((vec![Field(list), Item(item), Field("id")], text));
            }
            if change == Change::Removed {
                // Removing an entry and then adding it is how a mod starts that entry afresh.
                named.remove(&id);
                self.removed.push((list, item, id));
                continue;
            }
            if change == Change::Added {
                self.added.push(id.clone());
            }
            if let Some(entry) = catalogue.find_mut(id.as_str())
                && seen.insert(id.clone())
            {
                check_ranges(source, &[Field(list), Item(item)], entry)?;
                let look = entry.look_mut();
                for name in look.pictures.iter_mut().chain([&mut look.ghost]) {
                    let warning = self.load_picture(name).map_err(|cause| error_at(item, "look", cause))?;
                    self.warnings
                        .extend(warning.map(|text| (vec![Field(list), Item(item), Field("look")], text)));
                }
                self.given.push((list, item, id));
            }
        }
        Ok(())
    }

    /// Reads the file that `name` stands for, if it is new, and puts its whole path in `name`. Returns a warning if
    /// a part of the picture is not used.
    fn load_picture(&mut self, name: &mut String) -> Result<Option<String>, String> {
        let is_loaded = |name: &str| self.pictures.iter().any(|picture| picture.name == name);
        let Some(folder) = self.folder.filter(|_| pictures::names_a_file(name) && !is_loaded(name)) else {
            return Ok(None);
        };
        let path = pictures::place(folder, name)?;
        let mut warning = None;
        if !is_loaded(&path.to_string_lossy()) {
            if self.pictures.len() == MAX_PICTURES {
                return Err(format!("mods may bring {MAX_PICTURES} pictures in all"));
            }
            (self.note)(&path);
            let picture = pictures::read(&path)
                .map_err(|cause| format!("cannot read the picture {name:?}: {cause}"))?;
            if picture.variants_in_file > MAX_VARIANTS {
                let count = picture.variants_in_file;
                warning = Some(format!(
                    "the picture {name:?} has {count} variants, and only the first {MAX_VARIANTS} are used"
                ));
            }
            self.pictures.push(Arc::new(picture));
        }
        *name = path.to_string_lossy().into_owned();
        Ok(warning)
    }

    /// Warns of each habitat in which nothing can grow, among those that the mod gives. `with_habitats` has
    /// the place in the mod's list of each extra that is given any.
    fn warn_of_barren_habitats(&mut self, rules: &Rules, with_habitats: &BTreeMap<Id, usize>) {
        let bare_floors = rules.bare_floors();
        for (id, item) in with_habitats {
            let Some(extra) = rules.extras.find(id.as_str()) else { continue };
            for (number, habitat) in extra.grows.iter().enumerate() {
                if let Some(cause) = rules.why_barren(habitat, &bare_floors) {
                    let path = vec![Field("extras"), Item(*item), Field("grows"), Item(number)];
                    self.warnings.push((path, format!("{id:?} can never grow in this habitat: {cause}")));
                }
            }
        }
    }

    /// The warnings as sentences that begin with the file and the line.
    fn located_warnings(&self, file: &Path) -> Vec<String> {
        let located = |(path, text): &(Vec<Key<'_>>, String)| {
            self.source.error_at(path, Message::new(text)).in_file(file).to_string()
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

    fn check_given<T: Definition>(
        &self,
        list: &str,
        catalogue: &Catalogue<T>,
        check: impl Fn(&T) -> Check,
    ) -> Result<()> {
        self.given.iter().filter(|given| given.0 == list).try_for_each(|(_, item, id)| {
            let checked = catalogue.find(id.as_str()).map_or(Ok(()), &check);
            checked.map_err(|(field, cause)| {
                self.source.error_at(&[Field(list), Item(*item), Field(field)], Message::new(cause))
            })
        })
    }

    /// Refuses a ruleset in which more than `max` layers have the flag `field`.
    fn check_count(
        &self,
        rules: &Rules,
        field: &'static str,
        max: usize,
        words: &str,
        has_flag: fn(&LayerKind) -> bool,
    ) -> Result<()> {
        let count = rules.layers.iter().filter(|layer| has_flag(layer)).count();
        self.check_given("layers", &rules.layers, |layer| {
            if count > max && has_flag(layer) {
                return Err((field, format!("at most {max} layers {words}")));
            }
            Ok(())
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
        Some(self.source.error_at(
            &[Field(list), Item(*item)],
            Message::new(format!("{id:?} cannot go while {user} names it")),
        ))
    }
}

impl Rules {
    /// A ruleset that this has failed on is left half changed.
    pub(super) fn apply_mod(&mut self, text: &str, path: &Path, note: &mut dyn FnMut(&Path)) -> Result<Mod> {
        let source = &Source::new(text, Syntax::Ron);
        let file: ModFile =
            source.parse("mod", FORMAT).map_err(|error| integer_errors::explain(text, error))?;
        let (folder, pictures) = (path.parent().filter(|_| file.format > 1), self.pictures.clone());
        let mut merge = Merge {
            source,
            folder,
            note,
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
        file.generator.unwrap_or_default().apply(&mut self.generator);
        check_ranges(source, &[Field("siege")], &self.siege)?;
        check_ranges(source, &[Field("efforts")], &self.efforts)?;
        check_ranges(source, &[Field("generator")], &self.generator)?;
        self.layers.sort_by_key(|layer| layer.depth);
        self.check_after(&merge)?;
        merge.warn_of_barren_habitats(self, &with_habitats);
        let warnings = merge.located_warnings(path);
        self.pictures = merge.pictures;
        let file_name = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Mod {
            path: path.to_owned(),
            name: file.name.unwrap_or_else(file_name),
            added: merge.added,
            with_habitats: with_habitats.into_keys().collect(),
            warnings,
        })
    }

    fn check_after(&self, merge: &Merge<'_>) -> Result<()> {
        if self.layers.find(SURFACE).is_none() {
            return Err(merge
                .source
                .error_at(&[Field("layers")], Message::new("the surface cannot be removed")));
        }
        merge.check_count(self, "floor", MAX_FLOORS, "can be floors", |layer| layer.floor)?;
        merge
            .check_count(self, "standard", MAX_STANDARD_LAYERS, "can be standard", |layer| layer.standard)?;
        merge.check_all("layers", &self.layers, |it| self.check_layer(it))?;
        merge.check_all("states", &self.states, |it| self.check_state(it))?;
        merge.check_all("terrains", &self.terrains, |it| self.check_terrain(it))?;
        merge.check_all("resources", &self.resources, |it| self.check_resource(it))?;
        merge.check_all("extras", &self.extras, |it| self.check_extra(it))?;
        merge.check_all("biomes", &self.biomes, |it| self.check_biome(it))?;
        // A thing that grew where something has been removed just grows there no more.
        merge.check_given("extras", &self.extras, |it| self.check_habitats(it))?;
        merge.check_given("biomes", &self.biomes, |it| self.check_biome_layers(it))?;
        self.check_siege().map_err(|(field, cause)| {
            let blamed = merge.blame_removal(&format!("the siege's `{field}`"), &cause);
            blamed.unwrap_or_else(|| {
                merge.source.error_at(&[Field("siege"), Field(field)], Message::new(cause))
            })
        })
    }
}
