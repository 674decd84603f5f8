//! A recipe, and its `.recipe.ron` file.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::work::Work;
use super::{caverns, channels, deposits, links, surface};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::rules::{Realm, Rules};
use crate::text::Key::{self, Field, Item};
use crate::text::{self, Source, Syntax, ron_line};

const FORMAT: u32 = 1;

/// By name. The first is the default.
const BUILT_IN: [(&str, &str); 1] = [("caverns", include_str!("../../assets/recipes/caverns.recipe.ron"))];

/// One of the simple settings, as the window and the checks see it.
pub(crate) struct Slider {
    pub id: &'static str,
    pub help: &'static str,
    pub range: RangeInclusive<f64>,
    pub realm: Realm,
    pub value: fn(&mut Settings) -> &mut f64,
}

macro_rules! settings {
    ($($field:ident: $realm:ident, $default:literal in $range:expr, $help:literal;)*) => {
        /// The simple controls. Each scales the passes that it concerns.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Settings { $(pub $field: f64,)* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Settings {
            pub const SLIDERS: &[Slider] = &[$(
                Slider { id: stringify!($field), help: $help, range: $range, realm: Realm::$realm, value: |it| &mut it.$field },
            )*];
        }
    };
}

settings! {
    land: Surface, 0.62 in 0.1..=1.0, "The share of the surface that is dry";
    mountains: Surface, 0.3 in 0.0..=0.8, "The share of the land that is hills and mountains";
    openness: Underground, 0.3 in 0.15..=0.7, "The share of each floor that is hollow";
    passages: Underground, 0.5 in 0.0..=1.0, "How many ways join the chambers, beyond the one that each needs";
    water: Underground, 0.5 in 0.0..=1.0, "How many rivers run underground";
    lava: Underground, 0.5 in 0.0..=1.0, "How many lava tubes there are";
    ore: Underground, 0.5 in 0.0..=1.0, "How many veins of ore there are";
    stacking: Underground, 0.35 in 0.0..=1.0, "How much the chambers of one floor lie over those of the next";
    entrances: Underground, 0.5 in 0.0..=1.0, "How many ways lead down to each floor; there are always two";
}

/// A `scale` is the size of features in hexes, and a `density` the number in a thousand hexes when the
/// pass's slider is at its middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Pass {
    Seas {
        scale: f64,
        coast: Id,
        deep: Id,
        inland: Id,
    },
    Ranges {
        scale: f64,
        peaks: Id,
        foothills: Id,
    },
    /// Rows from cold to hot, each from dry to wet: terrains on the surface, biomes below.
    Climate {
        scale: f64,
        table: Vec<Vec<Id>>,
    },
    Streams {
        extra: Id,
        density: f64,
    },
    Specials {
        share: f64,
    },
    LavaTubes {
        terrain: Id,
        density: f64,
        length: u32,
    },
    Rivers {
        terrain: Id,
        density: f64,
        length: u32,
    },
    Caverns {
        scale: f64,
        roughness: f64,
    },
    Patches {
        terrain: Id,
        scale: f64,
        share: f64,
    },
    Ore {
        ores: Vec<Id>,
        density: f64,
        length: u32,
    },
    Links {
        kind: Id,
        density: f64,
    },
}

impl Pass {
    /// Part of its dice's key.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Seas { .. } => "Seas",
            Self::Ranges { .. } => "Ranges",
            Self::Climate { .. } => "Climate",
            Self::Streams { .. } => "Streams",
            Self::Specials { .. } => "Specials",
            Self::LavaTubes { .. } => "LavaTubes",
            Self::Rivers { .. } => "Rivers",
            Self::Caverns { .. } => "Caverns",
            Self::Patches { .. } => "Patches",
            Self::Ore { .. } => "Ore",
            Self::Links { .. } => "Links",
        }
    }

    pub(super) fn run(&self, work: &mut Work<'_>) {
        match self {
            Self::Seas { scale, coast, deep, inland } => surface::seas(work, *scale, [coast, deep, inland]),
            Self::Ranges { scale, peaks, foothills } => surface::ranges(work, *scale, peaks, foothills),
            Self::Climate { scale, table } => deposits::climate(work, *scale, table),
            Self::Streams { extra, density } => surface::streams(work, extra, *density),
            Self::Specials { share } => surface::specials(work, *share),
            Self::LavaTubes { terrain, density, length } => {
                channels::channels(work, terrain, work.count(*density, work.settings.lava), *length);
            }
            Self::Rivers { terrain, density, length } => {
                channels::channels(work, terrain, work.count(*density, work.settings.water), *length);
            }
            Self::Caverns { scale, roughness } => caverns::caverns(work, *scale, *roughness),
            Self::Patches { terrain, scale, share } => deposits::patches(work, terrain, *scale, *share),
            Self::Ore { ores, density, length } => deposits::ore(work, ores, *density, *length),
            Self::Links { kind, density } => links::links(work, kind, *density),
        }
    }

    fn check(&self, realm: Realm, rules: &Rules) -> Result<(), String> {
        let on = |wanted: Realm| match realm == wanted {
            true => Ok(()),
            false => Err(format!("{} is a pass for {wanted:?} layers", self.name())),
        };
        let scale = |scale: &f64| within("scale", *scale, &(1.0..=4096.0));
        let share = |name: &str, share: &f64| within(name, *share, &(0.0..=1.0));
        let density = |density: &f64| within("density", *density, &(0.0..=20.0));
        let length = |length: &u32, least: u32| within("length", (*length).into(), &(least.into()..=200.0));
        let terrain = |id: &Id| match rules.terrains.require("terrain", id.as_str())?.realm == realm {
            true => Ok(()),
            false => Err(format!("{id:?} is not a terrain of {realm:?} layers")),
        };
        let checks = match self {
            Self::Seas { scale: size, coast, deep, inland } => {
                vec![on(Realm::Surface), scale(size), terrain(coast), terrain(deep), terrain(inland)]
            }
            Self::Ranges { scale: size, peaks, foothills } => {
                vec![on(Realm::Surface), scale(size), terrain(peaks), terrain(foothills)]
            }
            Self::Climate { scale: size, table } => {
                let known = |id: &Id| match realm {
                    Realm::Underground => rules.biomes.require("biome", id.as_str()).map(drop),
                    _ => terrain(id),
                };
                table.iter().flatten().filter(|id| !id.is_none()).map(known).chain([scale(size)]).collect()
            }
            Self::Streams { extra, density: count } => {
                vec![
                    on(Realm::Surface),
                    rules.extras.require("extra", extra.as_str()).map(drop),
                    density(count),
                ]
            }
            Self::Specials { share: part } => vec![on(Realm::Surface), share("share", part)],
            Self::LavaTubes { terrain: id, density: count, length: hexes }
            | Self::Rivers { terrain: id, density: count, length: hexes } => {
                vec![on(Realm::Underground), terrain(id), density(count), length(hexes, channels::SHORTEST)]
            }
            Self::Caverns { scale: size, roughness } => {
                vec![on(Realm::Underground), scale(size), share("roughness", roughness)]
            }
            Self::Patches { terrain: id, scale: size, share: part } => {
                vec![terrain(id), scale(size), share("share", part)]
            }
            Self::Ore { ores, density: count, length: hexes } => {
                let ore = |id: &Id| match !rules.is_ore(rules.resources.require("ore", id.as_str())?) {
                    true => Err(format!("{id:?} is not an ore")),
                    false => Ok(()),
                };
                ores.iter()
                    .map(ore)
                    .chain([on(Realm::Underground), density(count), length(hexes, 1)])
                    .collect()
            }
            Self::Links { kind, density: count } => {
                vec![
                    on(Realm::Underground),
                    rules.connections.require("connection", kind.as_str()).map(drop),
                    density(count),
                ]
            }
        };
        checks.into_iter().collect()
    }
}

fn within(name: &str, value: f64, range: &RangeInclusive<f64>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerRecipe {
    pub id: Id,
    pub passes: Vec<Pass>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    format: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub settings: Settings,
    pub layers: Vec<LayerRecipe>,
}

impl Recipe {
    pub const DEFAULT: &str = BUILT_IN[0].0;

    /// A built-in recipe by its name, or else a file.
    pub fn load(name: &Path, rules: &Rules) -> Result<Self> {
        match BUILT_IN.iter().find(|(built_in, _)| name.as_os_str().eq_ignore_ascii_case(built_in)) {
            Some((_, text)) => Self::parse(text, rules),
            None if name.exists() => Self::parse(&text::read(name)?, rules),
            None => {
                let names = BUILT_IN.map(|(name, _)| name).join(", ");
                Err(Error::new(format!("there is no such file, and the built-in recipes are: {names}")))
            }
        }
        .map_err(|error| error.in_file(name))
    }

    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let source = Source::new(text, Syntax::Ron);
        let recipe: Self = source.parse("recipe", FORMAT)?;
        recipe.check(rules).map_err(|(path, cause)| source.fault(&path, cause))?;
        Ok(recipe)
    }

    /// The same recipe, leaving `layer` as it finds it.
    pub fn without(mut self, layer: &str) -> Self {
        self.layers.retain(|other| other.id != layer);
        self
    }

    /// The first fault, and the way to it.
    pub(super) fn check(&self, rules: &Rules) -> Result<(), (Vec<Key<'static>>, String)> {
        for slider in Settings::SLIDERS {
            within(slider.id, *(slider.value)(&mut self.settings.clone()), &slider.range)
                .map_err(|cause| (vec![Field("settings"), Field(slider.id)], cause))?;
        }
        for (number, layer) in self.layers.iter().enumerate() {
            let at_id = |cause| (vec![Field("layers"), Item(number), Field("id")], cause);
            let realm = rules.layers.require("layer", layer.id.as_str()).map_err(at_id)?.realm;
            if self.layers[..number].iter().any(|other| other.id == layer.id) {
                return Err(at_id(format!("the layer {:?} is given twice", layer.id)));
            }
            for (item, pass) in layer.passes.iter().enumerate() {
                pass.check(realm, rules).map_err(|cause| {
                    (vec![Field("layers"), Item(number), Field("passes"), Item(item)], cause)
                })?;
            }
        }
        Ok(())
    }

    /// On one line, as a map stores it.
    pub(super) fn text(&self) -> Result<String> {
        let (name, settings, layers) =
            (ron_line(&self.name)?, ron_line(&self.settings)?, ron_line(&self.layers)?);
        Ok(format!("(format: {FORMAT}, name: {name}, settings: {settings}, layers: {layers})"))
    }
}
