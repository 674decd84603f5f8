//! A recipe, and its `.recipe.ron` file.

mod field_kinds;
mod parameter;
pub(super) mod pass_kinds;
mod ron_writer;
mod set_by_key;
mod settings;

use std::path::Path;

pub(crate) use field_kinds::Field;
pub(crate) use parameter::{IdKind, Parameter, ParameterContext, RecipeItem, Value};
pub(crate) use pass_kinds::Pass;
use serde::Deserialize;
pub(crate) use settings::Settings;

use crate::error::{Error, Message, Result};
use crate::id::Id;
use crate::rules::{Realm, Rules};
use crate::text::Key::{self, Field as Named, Item};
use crate::text::{self, Source, Syntax};

/// Format 2 only added to format 1: fields, passes, and parameters that have defaults.
const FORMAT: u32 = 2;
const MAX_PASSES: usize = 64;
const MAX_FIELDS: usize = 64;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../assets/recipes/", $name, ".recipe.ron"))),)*]
    };
}

/// By name. The first is the default.
const BUILT_IN: [(&str, &str); 7] =
    built_in!["caverns", "df_caverns", "tournament", "karst", "lost_kingdom", "volcanic", "great_halls"];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerRecipe {
    pub id: Id,
    /// Whether the map's own layer stays, and the passes do not run.
    #[serde(default)]
    pub kept: bool,
    #[serde(default = "usual_openness")]
    pub openness: f64,
    #[serde(default = "usual_water_cap")]
    pub water_cap: f64,
    pub passes: Vec<Pass>,
}

fn usual_openness() -> f64 {
    1.0
}

fn usual_water_cap() -> f64 {
    0.15
}

impl LayerRecipe {
    pub fn new(id: Id, passes: Vec<Pass>) -> Self {
        Self { id, kept: false, openness: usual_openness(), water_cap: usual_water_cap(), passes }
    }

    pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![
            Parameter {
                name: "openness",
                help: "What the recipe's openness is multiplied by on this layer",
                value: Value::Number(&mut self.openness, 0.25..=3.0),
            },
            Parameter {
                name: "water_cap",
                help: "The most of this layer's hollow that may be water",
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
    _format: Ignored,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Seeds that its author liked.
    #[serde(default)]
    pub pins: Vec<u64>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub fields: Vec<Field>,
    pub layers: Vec<LayerRecipe>,
}

/// A number that is required, but makes no difference once it has been read.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "u32")]
struct Ignored;

impl From<u32> for Ignored {
    fn from(_: u32) -> Self {
        Self
    }
}

/// The way to a fault, and its cause.
type Fault = (Vec<Key<'static>>, String);

fn check_each(
    parameters: Vec<Parameter<'_>>,
    context: ParameterContext<'_>,
    path: &[Key<'static>],
) -> Result<(), Fault> {
    parameters
        .iter()
        .try_for_each(|it| it.check(context).map_err(|cause| ([path, &[Named(it.name)]].concat(), cause)))
}

impl Recipe {
    pub const DEFAULT: &str = BUILT_IN[0].0;
    pub const EXTENSION: &str = ".recipe.ron";

    /// Each with its name. A mod may have removed something that one needs, so they are not checked.
    pub fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        BUILT_IN.into_iter().filter_map(|(name, text)| Some((name, Self::parse_unchecked(text).ok()?)))
    }

    /// A built-in recipe by its name, or else a file.
    pub fn load(name: &Path, rules: &Rules) -> Result<Self> {
        match BUILT_IN.iter().find(|(built_in, _)| name.as_os_str().eq_ignore_ascii_case(built_in)) {
            Some((_, text)) => Self::parse(text, rules),
            None if name.exists() => Self::parse(&text::read_short(name)?, rules),
            None => {
                let names = BUILT_IN.map(|(name, _)| name).join(", ");
                Err(Error::message(format!("there is no such file, and the built-in recipes are: {names}")))
            }
        }
        .map_err(|error| error.in_file(name))
    }

    pub fn parse_unchecked(text: &str) -> Result<Self> {
        Source::new(text, Syntax::Ron).parse("recipe", FORMAT)
    }

    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let recipe = Self::parse_unchecked(text)?;
        recipe
            .first_fault(rules)
            .map_err(|(path, cause)| Source::new(text, Syntax::Ron).error_at(&path, Message::new(cause)))?;
        Ok(recipe)
    }

    /// For a recipe that has no text to point into.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        self.first_fault(rules).map_err(|(path, cause)| {
            let place = match path[..] {
                [Named("layers"), Item(layer), Named("passes"), Item(pass), ..] => {
                    format!("{} on {}: ", self.layers[layer].passes[pass].kind(), self.layers[layer].id)
                }
                [Named("fields"), Item(field), ..] => format!("the field {:?}: ", self.fields[field].id()),
                _ => String::new(),
            };
            Error::message(place + &cause)
        })
    }

    pub fn layer(&self, id: &Id) -> Option<&LayerRecipe> {
        self.layers.iter().find(|layer| layer.id == *id)
    }

    pub fn field_ids(&self) -> Vec<Id> {
        self.fields.iter().map(|field| field.id().clone()).collect()
    }

    pub fn keeps(&self, layer: &Id) -> bool {
        self.layer(layer).is_some_and(|layer| layer.kept)
    }

    /// The same recipe, leaving as it finds them the layers that `is_kept` picks, and no others.
    pub fn keeping(mut self, is_kept: impl Fn(&Id) -> bool) -> Self {
        self.layers.iter_mut().for_each(|layer| layer.kept = is_kept(&layer.id));
        self
    }

    /// It gets a name of its own, and is built on the last field if it needs one.
    pub fn add_field(&mut self, mut field: Field) {
        let ids = self.field_ids();
        let name = Id::from_name(field.kind(), "field", |id| ids.contains(id));
        for parameter in field.parameters() {
            match parameter.value {
                Value::Name(id) => *id = name.clone(),
                Value::One(id, IdKind::Fields) => *id = ids.last().cloned().unwrap_or_default(),
                _ => {}
            }
        }
        self.fields.push(field);
    }

    /// Points all that read the field `old` to `new`.
    pub fn rename_field_references(&mut self, old: &Id, new: &Id) {
        let passes =
            self.layers.iter_mut().flat_map(|layer| &mut layer.passes).flat_map(RecipeItem::parameters);
        for parameter in passes.chain(self.fields.iter_mut().flat_map(RecipeItem::parameters)) {
            if let Value::One(id, IdKind::Fields) | Value::Optional(id, IdKind::Fields) = parameter.value
                && id == old
            {
                *id = new.clone();
            }
        }
    }

    /// A field that no other pass or field reads is rolled with it.
    pub fn roll_again(&mut self, layer: usize, pass: usize) {
        let readers = self.layers.iter().flat_map(|layer| &layer.passes).flat_map(RecipeItem::sources);
        let read: Vec<_> = readers.chain(self.fields.iter().flat_map(RecipeItem::sources)).collect();
        let pass = &mut self.layers[layer].passes[pass];
        let is_its_own =
            |id: &Id| pass.sources().contains(id) && read.iter().filter(|it| *it == id).count() == 1;
        self.fields.iter_mut().filter(|field| is_its_own(field.id())).for_each(RecipeItem::roll_again);
        pass.roll_again();
    }

    fn first_fault(&self, rules: &Rules) -> Result<(), Fault> {
        let (mut copy, fields) = (self.clone(), self.field_ids());
        let context = ParameterContext { rules, realm: Realm::Surface, fields: &fields, all_fields: &fields };
        check_each(copy.settings.parameters(), context, &[Named("settings")])?;
        if fields.len() > MAX_FIELDS {
            return Err((vec![Named("fields")], format!("a recipe has at most {MAX_FIELDS} fields")));
        }
        for (number, field) in copy.fields.iter_mut().enumerate() {
            let path = vec![Named("fields"), Item(number)];
            check_each(field.parameters(), ParameterContext { fields: &fields[..number], ..context }, &path)?;
            if fields[..number].contains(field.id()) {
                return Err((path, format!("the field {:?} is given twice", field.id())));
            }
            field_kinds::check_cost(&self.fields[..=number]).map_err(|cause| (path, cause))?;
        }
        for (number, layer) in copy.layers.iter_mut().enumerate() {
            let at = |rest: &[Key<'static>]| [&[Named("layers"), Item(number)], rest].concat();
            let kind = rules.layers.require("layer", layer.id.as_str());
            let context = ParameterContext {
                realm: kind.map_err(|cause| (at(&[Named("id")]), cause.to_string()))?.realm,
                ..context
            };
            if self.layers[..number].iter().any(|other| other.id == layer.id) {
                return Err((at(&[Named("id")]), format!("the layer {:?} is given twice", layer.id)));
            }
            if layer.passes.len() > MAX_PASSES {
                return Err((at(&[Named("passes")]), format!("a layer has at most {MAX_PASSES} passes")));
            }
            check_each(layer.parameters(), context, &at(&[]))?;
            for (item, pass) in layer.passes.iter_mut().enumerate() {
                let path = at(&[Named("passes"), Item(item)]);
                if !pass.suits(context.realm) {
                    let home = if pass.suits(Realm::Surface) { "the surface" } else { "underground layers" };
                    return Err((path, format!("{} is a pass for {home}", pass.kind())));
                }
                check_each(pass.parameters(), context, &path)?;
            }
        }
        Ok(())
    }
}
