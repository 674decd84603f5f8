//! The ruleset: every layer, terrain, tech and number of the game.
//!
//! A ruleset is built by applying mods in order, and the built-in rules are the first mod. Each mod is checked as it
//! is applied, so a loaded ruleset has a surface, has at most [`MAX_FLOORS`] floors, and has every number within its
//! range.

mod barren_habitats;
mod catalogue;
mod consistency_checks;
mod data_checks;
mod data_definitions;
mod definitions;
mod described;
mod effort;
mod entry_forms;
mod field_values;
mod habitat;
mod integer_errors;
mod look;
mod mod_drafts;
mod mod_editing;
#[cfg(test)]
mod mod_editing_tests;
mod mod_files;
mod mod_formats;
mod mod_loading;
mod mod_needs;
mod mod_order;
mod mod_text;
#[cfg(test)]
mod number_range_tests;
mod number_ranges;
mod paths;
mod picture_import;
mod pictures;
mod resolved;
mod roof_strength;
mod rule_lists;
mod settings;
#[cfg(test)]
mod tests;
mod timed_rules;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use catalogue::Catalogue;
pub(crate) use data_definitions::*;
pub(crate) use definitions::*;
pub(crate) use described::{Choice, Control, FormValue, KeyInfo};
pub(crate) use effort::Effort;
pub(crate) use entry_forms::FormRow;
pub(crate) use field_values::ValueError;
pub(crate) use habitat::{Habitat, Place};
pub(crate) use look::{Look, Opening, Shape};
pub(crate) use mod_drafts::{ModDraft, ModDrafts};
pub(crate) use mod_editing::{RuleChange, RuleEdit};
pub(crate) use mod_files::ModFile;
pub(crate) use mod_needs::{Need, Version};
pub(crate) use mod_text::ModText;
pub(crate) use paths::{full_mod_path, full_path, relative_path, resolve_mod_path, resolve_path};
pub(crate) use pictures::{BUILT_IN_ART, MAX_VARIANTS, ModPictures, PICTURE_SIDE, Svg};
pub(crate) use rule_lists::RuleList;
pub(crate) use settings::{MAX_SETTINGS, RuleNumber, RuleSettings, SettingError};
pub(crate) use timed_rules::{Commodity, Stock, TimedRules, VillageFind, VillageOutcome};

use crate::error::Result;
use crate::id::Id;
use crate::text::{Limit, pack};

/// The most layers that may be floors. A siege keeps each column's floors in an array of this size.
pub(crate) const MAX_FLOORS: usize = 8;

/// The id of the one layer that every map has.
pub(crate) const SURFACE: &str = "surface";

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// The kinds of layer, from the top down.
    pub layers: Catalogue<LayerKind>,
    pub states: Catalogue<State>,
    pub terrains: Catalogue<Terrain>,
    pub resources: Catalogue<Resource>,
    pub extras: Catalogue<Extra>,
    pub biomes: Catalogue<Biome>,
    pub connections: Catalogue<ConnectionKind>,
    pub techs: Catalogue<Tech>,
    pub weapons: Catalogue<Weapon>,
    pub units: Catalogue<UnitKind>,
    pub buildings: Catalogue<BuildingKind>,
    pub factions: Catalogue<Faction>,
    pub enums: Catalogue<Enum>,
    pub fields: Catalogue<Field>,
    /// The planes that mods add to those that every hex has.
    pub planes: Catalogue<PlaneDefinition>,
    pub siege: SiegeRules,
    pub efforts: Efforts,
    pub timed: TimedRules,
    pub generator: GeneratorRules,
    /// Whether any entry has a `support`. A siege looks for support only if so.
    pub has_support: bool,
    pub pictures: Arc<ModPictures>,
    /// The mods in the order that they were applied, without the built-in one.
    pub mods: Vec<Mod>,
    /// Whether a mod that the map names is missing or at fault. The defaults of the layers are then only guesses.
    pub lacks_mods: bool,
    /// The unsaved mods that were read in place of their files.
    pub drafts: ModDrafts,
    /// Whether `pictures` began as those of the ruleset before an edit.
    has_kept_pictures: bool,
    /// The ruleset that this one was made from by setting some of its numbers.
    before_settings: Option<Arc<Self>>,
    /// The numbers that were set in `before_settings` to make this ruleset.
    settings: RuleSettings,
}

/// A mod that has been applied.
#[derive(Clone, Debug)]
pub(crate) struct Mod {
    /// The full path that the mod is known by. For the mod that a pack opens as, it is the pack's.
    pub path: PathBuf,
    /// The full path of the mod's text, which may lead into a pack.
    pub file: PathBuf,
    pub text: Arc<str>,
    pub name: String,
    pub version: Option<Version>,
    pub author: String,
    pub description: String,
    /// Whether the mod was asked for. Otherwise it is here only because another mod needs it.
    pub is_listed: bool,
    pub needs: Vec<Need>,
    pub recipes: Vec<ModFile>,
    pub stamps: Vec<ModFile>,
    pub scripts: Vec<ModFile>,
    /// Every file that the mod names: its pictures, recipes, stamps and scripts.
    pub named_files: BTreeSet<PathBuf>,
    /// The ids that the mod added to the ruleset.
    pub added: Vec<Id>,
    /// The extras whose habitats the mod gave.
    pub with_habitats: Vec<Id>,
    /// Warnings about what the mod holds that is allowed but has no effect, each with its file and line.
    pub warnings: Vec<String>,
}

impl Mod {
    pub const EXTENSION: &str = ".mod.ron";
    /// The limit on the `mods` of a plan or a recipe.
    pub const MAX_NAMED: Limit =
        Limit { lists: &["mods"], is_shared: false, max: 1000, holder: "a plan or a recipe", items: "mods" };

    /// Whether a map, a plan or a recipe may name `path` as a mod.
    pub fn has_name_of_one(path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        name.ends_with(Self::EXTENSION) || name.ends_with(pack::EXTENSION)
    }

    /// The mod's recipes, stamps and scripts.
    pub fn files(&self) -> impl Iterator<Item = &ModFile> {
        self.recipes.iter().chain(&self.stamps).chain(&self.scripts)
    }
}

impl Rules {
    /// The built-in rules, changed by each of `mods` in turn. The mods that one needs come before it.
    pub fn load(mods: &[PathBuf]) -> Result<Arc<Self>> {
        Self::load_noting_files(mods, &ModDrafts::default(), &mut |_| {})
    }

    /// Does the same as [`Rules::load`], with `drafts` in place of their files. It calls `on_read` with each file just
    /// before it is read. The editor can then watch a file even if it fails to load.
    pub fn load_noting_files(
        mods: &[PathBuf],
        drafts: &ModDrafts,
        on_read: &mut dyn FnMut(&Path),
    ) -> Result<Arc<Self>> {
        Self::load_onto(Self { drafts: drafts.clone(), ..Self::default() }, mods, on_read)
    }

    /// Loads other mods, with the same drafts as this ruleset.
    pub fn load_others(&self, mods: &[PathBuf]) -> Result<Arc<Self>> {
        Self::load_noting_files(mods, &self.drafts, &mut |_| {})
    }

    /// This ruleset with one more mod, which is compiled in and names no file. `path` is what it is called.
    pub fn with_mod_text(&self, text: &str, path: &Path) -> Result<Arc<Self>> {
        let mut rules = self.clone();
        let applied = rules.apply_mod(text, path, &mut |_| {}).map_err(|error| error.in_file(path))?;
        rules.mods.push(applied);
        Ok(Arc::new(rules))
    }

    /// Loads mods after a draft has changed. If it `keeps_pictures`, those that this ruleset has are not read again.
    fn load_again(&self, mods: &[PathBuf], drafts: ModDrafts, keeps_pictures: bool) -> Result<Arc<Self>> {
        let pictures = if keeps_pictures { Arc::clone(&self.pictures) } else { Arc::default() };
        Self::load_onto(
            Self { drafts, pictures, has_kept_pictures: keeps_pictures, ..Self::default() },
            mods,
            &mut |_| {},
        )
    }

    fn load_onto(mut rules: Self, mods: &[PathBuf], on_read: &mut dyn FnMut(&Path)) -> Result<Arc<Self>> {
        rules
            .apply_mod(include_str!("../../assets/default.mod.ron"), Path::new(""), on_read)
            .map_err(|error| error.in_file(Path::new("default.mod.ron")))?;
        for path in mods {
            rules.apply_listed_mod(path, on_read)?;
        }
        Ok(Arc::new(rules))
    }

    /// The mods that were asked for, without those that they need. Loading them gives this ruleset again.
    pub fn mod_paths(&self) -> Vec<PathBuf> {
        self.mods.iter().filter(|applied| applied.is_listed).map(|applied| applied.path.clone()).collect()
    }

    /// Every file that the ruleset was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for applied in &self.mods {
            files.push(applied.file.clone());
            files.extend(applied.files().map(|file| file.path.clone()));
        }
        files.extend(self.pictures.files().iter().cloned());
        files
    }

    pub fn mod_recipe(&self, name: &str) -> Option<&ModFile> {
        self.last_file_called(name, |applied| &applied.recipes)
    }

    pub fn mod_stamp(&self, name: &str) -> Option<&ModFile> {
        self.last_file_called(name, |applied| &applied.stamps)
    }

    pub fn mod_script(&self, name: &str) -> Option<&ModFile> {
        self.last_file_called(name, |applied| &applied.scripts)
    }

    /// The file called `name`, in any case, of the last mod that has one in its `list`.
    fn last_file_called(&self, name: &str, list: fn(&Mod) -> &Vec<ModFile>) -> Option<&ModFile> {
        let name = Id::new(name);
        self.mods.iter().rev().flat_map(list).find(|file| file.name == name)
    }

    pub fn floors(&self) -> impl Iterator<Item = &LayerKind> {
        self.layers.iter().filter(|layer| layer.floor)
    }

    /// The kinds of connection that a user can place. A city's descent is left out, because it follows from the city.
    pub fn placeable_connections(&self) -> impl Iterator<Item = &ConnectionKind> {
        self.connections.iter().filter(|kind| kind.users != Users::CityUnits)
    }

    /// The weapon that a kind of unit fires: the one that it names, or else the one that has its id.
    pub fn weapon_of(&self, kind: &UnitKind) -> Option<&Weapon> {
        self.weapons.find(if kind.weapon.is_none() { &kind.id } else { &kind.weapon }.as_str())
    }

    pub fn is_ore(&self, resource: &Resource) -> bool {
        self.terrains.find(resource.terrain.as_str()).is_some_and(|terrain| terrain.in_rock)
    }

    /// Warnings about what is allowed but unwise.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.runaway_warning());
        warnings.extend(self.mods.iter().flat_map(|applied| applied.warnings.iter().cloned()));
        warnings
    }

    /// The built-in rules with a field of every kind.
    #[cfg(test)]
    pub fn with_fields() -> Arc<Self> {
        const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/format-4-fields.mod.ron");
        static RULES: std::sync::LazyLock<Arc<Rules>> =
            std::sync::LazyLock::new(|| Rules::load(&[PATH.into()]).unwrap());
        Arc::clone(&RULES)
    }

    #[cfg(test)]
    pub fn built_in() -> Arc<Self> {
        static RULES: std::sync::LazyLock<Arc<Rules>> =
            std::sync::LazyLock::new(|| Rules::load(&[]).unwrap());
        Arc::clone(&RULES)
    }
}
