//! A recipe: the settings, the fields and each layer's passes, as a `.recipe.ron` file holds them.
//!
//! A `Recipe` value may be invalid, since the editor changes it freely and a mod can remove what it names. It is checked
//! against a ruleset whenever it is run. The names of passes, fields and parameters are stored in files and in maps.

mod checked_recipe;
mod field_graph;
pub(super) mod field_kinds;
mod finding;
mod format_5;
mod named_file_kind;
mod named_files;
mod new_map_grid;
mod parameter;
pub(super) mod pass_kinds;
pub(super) mod pass_needs;
mod reads;
mod ron_writer;
pub(super) mod schedule;
mod set_by_key;
mod settings;
mod validation;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use checked_recipe::CheckedRecipe;
pub(super) use field_graph::FieldGraph;
pub(crate) use field_kinds::Field;
pub(crate) use finding::FoundRecipe;
pub(crate) use named_file_kind::NamedFileKind;
pub(super) use named_files::ParsedFiles;
pub(crate) use parameter::{IdKind, Parameter, ParameterContext, RecipeItem, Value, check_formula};
pub(crate) use pass_kinds::Pass;
pub(crate) use reads::Reads;
use serde::Deserialize;
pub(crate) use settings::Settings;

use super::formula::FormulaText;
use crate::error::{Error, Result};
use crate::id::Id;
use crate::rules::{Mod, Rules};
use crate::text::{Source, Syntax};

/// The newest version of the file's format. Each version has only added to the one before. Format 2 brought noise fields
/// and more passes. Format 3 brought formulas, the other fields, masks, weights, the general passes, files and mods.
/// Format 4 brought the `properties` of `Place`, and the planes that mods add. Format 5 brought what `format_5` lists.
const FORMAT: u32 = 5;

/// A recipe that comes with Doline.
struct BuiltIn {
    name: &'static str,
    text: &'static str,
    /// The recipe that had this name in format 2. It stays for the seeds that users have noted, and for the commands that
    /// name its passes.
    classic_text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../assets/recipes/", $name, ".recipe.ron")),
            classic_text: include_str!(concat!("../../../assets/recipes/classic/", $name, ".recipe.ron")),
        },)*]
    };
}

/// The first is the default.
const BUILT_IN: [BuiltIn; 7] =
    built_in!["caverns", "df_caverns", "tournament", "karst", "lost_kingdom", "volcanic", "great_halls"];

/// Why a recipe's file cannot be written.
#[derive(Debug, thiserror::Error)]
enum RecipeFileError {
    #[error("a recipe's name must end in {}", Recipe::EXTENSION)]
    WrongExtension,
}

/// The part of a recipe that makes one layer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerRecipe {
    pub id: Id,
    /// Whether the map's own layer stays, and the passes do not run.
    #[serde(default)]
    pub kept: bool,
    #[serde(default = "default_openness")]
    pub openness: f64,
    #[serde(default = "default_water_cap")]
    pub water_cap: f64,
    pub passes: Vec<Pass>,
}

fn default_openness() -> f64 {
    1.0
}

fn default_water_cap() -> f64 {
    0.15
}

impl LayerRecipe {
    pub fn new(id: Id, passes: Vec<Pass>) -> Self {
        Self { id, kept: false, openness: default_openness(), water_cap: default_water_cap(), passes }
    }

    pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![
            Parameter {
                name: "openness",
                help: "The number that multiplies the recipe's `openness` on this layer",
                value: Value::Number(&mut self.openness, 0.25..=3.0),
            },
            Parameter {
                name: "water_cap",
                help: "The greatest share of this layer's cave area that may be water",
                value: Value::Number(&mut self.water_cap, 0.0..=0.8),
            },
        ]
    }

    /// The share of the layer that is to be hollow.
    pub fn hollow_share(&self, settings: &Settings) -> f64 {
        (self.openness * settings.openness).clamp(0.1, 0.85)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(rename = "format")]
    _format: FormatNumber,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// The seeds that the recipe's author liked.
    #[serde(default)]
    pub pins: Vec<u64>,
    /// The mods that the recipe needs. Their paths are full ones, and are relative only in the recipe's file.
    #[serde(default)]
    pub mods: Vec<PathBuf>,
    /// This and the next three are for a new map that is made for the recipe.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub layout: Option<String>,
    pub wrap: Option<String>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub fields: Vec<Field>,
    pub layers: Vec<LayerRecipe>,
    /// The text of scripts, stamps and pictures, by the names that the passes and fields give them.
    #[serde(default)]
    pub files: BTreeMap<String, Arc<str>>,
}

/// The file's `format`, which is required but is not kept, so that it never makes two recipes unequal.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "u32")]
struct FormatNumber;

impl From<u32> for FormatNumber {
    fn from(_: u32) -> Self {
        Self
    }
}

impl Recipe {
    pub const DEFAULT: &str = BUILT_IN[0].name;
    /// What stands before the name of a built-in recipe to name its classic edition.
    pub const CLASSIC_PREFIX: &str = "classic_";
    pub const EXTENSION: &str = ".recipe.ron";

    /// Each built-in recipe with its name. They are not checked, since a mod may have removed something that one needs.
    pub fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        BUILT_IN
            .into_iter()
            .filter_map(|BuiltIn { name, text, .. }| Some((name, Self::parse_unchecked(text).ok()?)))
    }

    /// The name and the classic edition of this recipe, if it is a built-in one that has not been changed.
    pub fn classic_edition(&self) -> Option<(&'static str, Self)> {
        let is_this =
            |built_in: &BuiltIn| Self::parse_unchecked(built_in.text).is_ok_and(|recipe| recipe == *self);
        let built_in = BUILT_IN.into_iter().find(is_this)?;
        Some((built_in.name, Self::parse_unchecked(built_in.classic_text).ok()?))
    }

    /// Loads the recipe that [`FoundRecipe::find`] finds. `rules` should have the mods that it names.
    pub fn load(name: &Path, rules: &Arc<Rules>) -> Result<Self> {
        FoundRecipe::find(name, rules)?.load(rules)
    }

    pub fn parse_unchecked(text: &str) -> Result<Self> {
        Source::new(text, Syntax::Ron).with_limits(&[Mod::MAX_NAMED]).parse("recipe", FORMAT)
    }

    /// Parses and checks a recipe. An error has the position of its cause in `text`.
    pub fn parse(text: &str, rules: &Arc<Rules>) -> Result<Self> {
        Self::parse_in(text, None, rules)
    }

    /// The same as [`Recipe::parse`], for a recipe that may name files in `folder`.
    pub fn parse_in(text: &str, folder: Option<&Path>, rules: &Arc<Rules>) -> Result<Self> {
        let mut recipe = Self::parse_unchecked(text)?;
        if let Some(folder) = folder {
            recipe.read_files(folder)?;
        }
        validation::validate(&recipe, rules)
            .map_err(|error| Source::new(text, Syntax::Ron).error_at(&error.path, error.cause))?;
        Ok(recipe)
    }

    /// Checks a recipe that has no text. An error names the pass or the field that causes it.
    pub fn check(&self, rules: &Arc<Rules>) -> Result<()> {
        self.checked(rules).map(drop)
    }

    /// The same as [`Recipe::check`], and gives what the checks have worked out.
    pub(super) fn checked(&self, rules: &Arc<Rules>) -> Result<CheckedRecipe> {
        validation::validate(self, rules).map_err(|error| Error::new(error.with_named_place(self)))
    }

    pub fn layer(&self, id: &Id) -> Option<&LayerRecipe> {
        self.layers.iter().find(|layer| layer.id == *id)
    }

    /// The recipe for a layer, unless the layer is kept or the recipe does not have it.
    pub(super) fn generated_layer(&self, id: &Id) -> Option<&LayerRecipe> {
        self.layer(id).filter(|layer| !layer.kept)
    }

    pub fn field_ids(&self) -> Vec<Id> {
        self.fields.iter().map(|field| field.id().clone()).collect()
    }

    /// The ids that the general passes paint or put down, in the recipe's order. One may come several times.
    pub fn placed_ids(&self) -> Vec<&Id> {
        let mut ids = Vec::new();
        for pass in self.layers.iter().flat_map(|layer| &layer.passes) {
            if let Some(paints) = pass.paints() {
                ids.extend([paints.terrain, paints.resource, paints.biome].into_iter().chain(paints.extras));
            }
            if let Pass::Place(place) = pass {
                ids.extend([&place.unit, &place.building, &place.connection]);
            }
        }
        ids.retain(|id| !id.is_none());
        ids
    }

    pub fn keeps(&self, layer: &Id) -> bool {
        self.layer(layer).is_some_and(|layer| layer.kept)
    }

    /// The same recipe, in which exactly those layers are kept that `is_kept` accepts.
    pub fn keeping(mut self, is_kept: impl Fn(&Id) -> bool) -> Self {
        for layer in &mut self.layers {
            layer.kept = is_kept(&layer.id);
        }
        self
    }

    /// Adds a field under a new name. A field that is derived from others reads the last field that suits it.
    pub fn add_field(&mut self, mut field: Field) {
        let ids = self.field_ids();
        let name = Id::from_name(field.kind(), "field", |id| ids.contains(id));
        let last_noise = self.fields.iter().rfind(|field| field.is_noise_kind()).or(self.fields.last());
        for parameter in field.parameters() {
            if let Value::Name(id) = parameter.value {
                *id = name.clone();
            } else if let Value::One(id, IdKind::Fields) = parameter.value {
                *id = last_noise.map(Field::id).cloned().unwrap_or_default();
            } else if let Value::Formula(formula) = parameter.value
                && parameter.name == "of"
            {
                *formula = ids.last().map(FormulaText::of_field).unwrap_or_default();
            }
        }
        self.fields.push(field);
    }

    /// Makes every pass and field that reads the field `old` read `new` instead.
    pub fn rename_field_references(&mut self, old: &Id, new: &Id) {
        if old == new {
            return;
        }
        let old_ids: Vec<_> =
            self.field_ids().into_iter().filter(|id| id != new).chain([old.clone()]).collect();
        let passes =
            self.layers.iter_mut().flat_map(|layer| &mut layer.passes).flat_map(RecipeItem::parameters);
        for parameter in passes.chain(self.fields.iter_mut().flat_map(RecipeItem::parameters)) {
            let ids = if let Value::One(id, IdKind::Fields) | Value::Optional(id, IdKind::Fields) =
                parameter.value
            {
                std::slice::from_mut(id)
            } else if let Value::List(ids, IdKind::Fields) = parameter.value {
                ids
            } else {
                if let Value::Formula(formula) = parameter.value {
                    formula.rename_field(old, new, &old_ids);
                }
                continue;
            };
            for id in ids.iter_mut().filter(|id| *id == old) {
                *id = new.clone();
            }
        }
    }

    /// Gives a pass new dice, and also each field that only this pass reads.
    pub fn roll_again(&mut self, layer: usize, pass: usize) {
        let ids = self.field_ids();
        let read_by_passes =
            self.layers.iter().flat_map(|layer| &layer.passes).flat_map(|pass| pass.sources(&ids));
        let all_reads: Vec<_> =
            read_by_passes.chain(self.fields.iter().flat_map(|field| field.sources(&ids))).collect();
        let pass = &mut self.layers[layer].passes[pass];
        let sources = pass.sources(&ids);
        for field in &mut self.fields {
            let read_count = all_reads.iter().filter(|id| *id == field.id()).count();
            if sources.contains(field.id()) && read_count == 1 {
                field.roll_again();
            }
        }
        pass.roll_again();
    }
}
