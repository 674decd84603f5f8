//! A siege plan, and its `.siege.ron` file.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::TechOverrides;
use crate::error::{Error, Result};
use crate::file::save_atomically;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::text::Key::{Field, Item};
use crate::text::{self, Source, Syntax, counted, ron_line};

const FORMAT: u32 = 1;
pub(crate) const MOST_SHOTS: u32 = 10_000;

/// Where a step acts: on one hex, or on each hex of a region in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Target {
    Hex(Coord),
    Region(Id),
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Target;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a hex, like (4, 7), or a region's id")
            }

            fn visit_str<E: de::Error>(self, id: &str) -> Result<Target, E> {
                Ok(Target::Region(Id::new(id)))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Target, A::Error> {
                Coord::deserialize(de::value::SeqAccessDeserializer::new(pair)).map(Target::Hex)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl Target {
    pub fn hexes<'a>(&'a self, map: &'a Map) -> Result<&'a [Coord], String> {
        match self {
            Self::Hex(at) => map.grid().check(*at).map(|_| std::slice::from_ref(at)),
            Self::Region(id) => {
                let region = map.about().regions.iter().find(|region| region.id == *id);
                region
                    .map(|region| region.hexes.as_slice())
                    .ok_or_else(|| format!("the map has no region {id:?}"))
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hex(at) => at.fmt(out),
            Self::Region(id) => id.fmt(out),
        }
    }
}

fn one() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    Fire {
        at: Target,
        weapon: Id,
        #[serde(default = "one")]
        shots: u32,
    },
    Collapse {
        at: Target,
    },
    CaveIn {
        at: Target,
    },
    Demolish {
        at: Target,
        layer: Id,
    },
}

impl Step {
    pub fn target(&self) -> &Target {
        let (Self::Fire { at, .. } | Self::Collapse { at } | Self::CaveIn { at } | Self::Demolish { at, .. }) =
            self;
        at
    }

    pub fn target_mut(&mut self) -> &mut Target {
        let (Self::Fire { at, .. } | Self::Collapse { at } | Self::CaveIn { at } | Self::Demolish { at, .. }) =
            self;
        at
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Fire { at, weapon, shots } => {
                format!("{} at {at}, {}", weapon.title(), counted(*shots as usize, "shot", "shots"))
            }
            Self::Collapse { at } => format!("Collapse {at}"),
            Self::CaveIn { at } => format!("Cave-in at {at}"),
            Self::Demolish { at, layer } => format!("Demolish {at} on {}", layer.title()),
        }
    }

    /// The field that does not fit `map`, and why.
    fn check(&self, map: &Map) -> Result<(), (&'static str, String)> {
        self.target().hexes(map).map_err(|cause| ("at", cause))?;
        match self {
            Self::Fire { shots, .. } if *shots > MOST_SHOTS => {
                Err(("shots", format!("a step fires at most {MOST_SHOTS} shots, not {shots}")))
            }
            Self::Fire { weapon, .. } => map
                .rules()
                .weapons
                .require("weapon", weapon.as_str())
                .map(drop)
                .map_err(|cause| ("weapon", cause)),
            Self::Demolish { layer, .. } => {
                map.require_layer(layer).map(drop).map_err(|cause| ("layer", cause))
            }
            Self::Collapse { .. } | Self::CaveIn { .. } => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub seed: u64,
    pub techs: TechOverrides,
    pub steps: Vec<Step>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { seed: 1, techs: TechOverrides::new(), steps: Vec::new() }
    }
}

impl Plan {
    /// Reads a plan's text, whichever map it names.
    pub fn parse(text: &str) -> Result<Self> {
        Source::new(text, Syntax::Ron).parse("plan", FORMAT).map(PlanRecord::into_plan)
    }

    /// Saves the plan with the way from its folder to `map`.
    pub fn save(&self, path: &Path, map: &Path) -> Result<()> {
        let folder = std::path::absolute(path).and_then(|path| path.parent().unwrap_or(&path).canonicalize());
        let way = folder.and_then(|folder| Ok(way_between(&folder, &map.canonicalize()?)));
        let way = way.map_err(|error| Error::io(path, "save", &error))?;
        let text = self.text(&way)?;
        save_atomically(path, |out| out.write_all(text.as_bytes()))
    }

    /// As its file holds it. `way` leads to its map.
    pub fn text(&self, way: &str) -> Result<String> {
        let mut text =
            format!("(\n    format: {FORMAT},\n    map: {},\n    seed: {},\n", ron_line(&way)?, self.seed);
        if !self.techs.is_empty() {
            text += &format!("    techs: {},\n", ron_line(&self.techs)?);
        }
        text += "    steps: [\n";
        for step in &self.steps {
            text += &format!("        {},\n", ron_line(step)?);
        }
        Ok(text + "    ],\n)\n")
    }
}

/// With forward slashes, which every system reads.
fn way_between(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared))
        .map(|part| part.as_os_str().to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

#[derive(Deserialize)]
#[serde(rename = "Plan", deny_unknown_fields)]
struct PlanRecord {
    #[serde(rename = "format")]
    _format: u32,
    map: String,
    seed: Option<u64>,
    #[serde(default)]
    techs: TechOverrides,
    #[serde(default)]
    steps: Vec<Step>,
}

impl PlanRecord {
    fn into_plan(self) -> Plan {
        Plan { seed: self.seed.unwrap_or(Plan::default().seed), techs: self.techs, steps: self.steps }
    }
}

/// A plan that has been read, but not yet held against its map.
pub(crate) struct PlanFile {
    pub map: PathBuf,
    path: PathBuf,
    text: String,
    plan: Plan,
}

impl PlanFile {
    pub const ENDING: &str = ".siege.ron";

    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read(path)?;
        let source = Source::new(&text, Syntax::Ron);
        let record: PlanRecord = source.parse("plan", FORMAT).map_err(|error| error.in_file(path))?;
        let map = path.with_file_name(record.map.replace('\\', "/"));
        if !map.is_file() {
            return Err(source
                .fault(&[Field("map")], format!("there is no map at {}", map.display()))
                .in_file(path));
        }
        let plan = record.into_plan();
        Ok(Self { map, path: path.to_owned(), text, plan })
    }

    /// The plan, if everything that it names exists on `map`.
    pub fn for_map(self, map: &Map) -> Result<Plan> {
        let fault =
            |path: &[_], cause| Source::new(&self.text, Syntax::Ron).fault(path, cause).in_file(&self.path);
        for (item, step) in self.plan.steps.iter().enumerate() {
            step.check(map)
                .map_err(|(field, cause)| fault(&[Field("steps"), Item(item), Field(field)], cause))?;
        }
        for (player, techs) in &self.plan.techs {
            let fault = |cause| fault(&[Field("techs"), Field(player.as_str())], cause);
            if !player.is_none() && map.player(player).is_none() {
                return Err(fault(format!("the map has no player {player:?}")));
            }
            techs
                .iter()
                .try_for_each(|tech| map.rules().techs.require("tech", tech.as_str()).map(drop))
                .map_err(fault)?;
        }
        Ok(self.plan)
    }
}
