//! The kinds of thing that a ruleset defines, each with the patch by which a mod changes it.
//!
//! The names of the fields are the keys of a mod file, and the names of the types that serde reads appear in its
//! error messages. `docs/mods.md` describes them for modders.

use serde::Deserialize;

use super::Effort;
use super::habitat::Habitat;
use super::look::Look;
use crate::colour::Colour;
use crate::id::Id;
use crate::value::Value;

/// Defines a struct, and beside it the patch that a mod writes: the same fields, each optional.
macro_rules! patchable {
    ($(#[$doc:meta])* $name:ident, $patch:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $name { $($(#[$field_doc])* pub $field: $kind,)* }

        #[derive(Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $patch { $(pub(super) $field: Option<$kind>,)* }

        impl $patch {
            pub(super) fn apply(self, target: &mut $name) {
                $(if let Some(value) = self.$field { target.$field = value; })*
            }
        }
    };
}

/// Defines an entry of a [`super::Catalogue`]: a patchable struct with the fields that all entries have.
macro_rules! definition {
    ($(#[$doc:meta])* $name:ident, $patch:ident { $($fields:tt)* }) => {
        patchable! { $(#[$doc])* $name, $patch {
            id: Id,
            name: String,
            description: String,
            symbol: String,
            look: Look,
            /// A patch sets this to take the entry out of the ruleset.
            remove: bool,
            $($fields)*
        } }

        impl Definition for $name {
            type Patch = $patch;

            fn entry(&self) -> Entry<'_> {
                let symbol = self.symbol.chars().next();
                Entry { id: &self.id, name: &self.name, description: &self.description, symbol, look: &self.look }
            }

            fn target(patch: &$patch) -> Id {
                patch.id.clone().unwrap_or_default()
            }

            fn is_removed(&self) -> bool {
                self.remove
            }

            fn look_mut(&mut self) -> &mut Look {
                &mut self.look
            }

            fn patch(&mut self, patch: $patch) {
                patch.apply(self);
                if self.name.is_empty() {
                    self.name = self.id.title();
                }
            }
        }
    };
}

/// The fields that every definition has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub description: &'a str,
    /// The character that stands for the entry in a map file, unless the file already has another.
    pub symbol: Option<char>,
    pub look: &'a Look,
}

pub(crate) trait Definition: Default {
    type Patch;

    fn entry(&self) -> Entry<'_>;
    fn target(patch: &Self::Patch) -> Id;
    fn patch(&mut self, patch: Self::Patch);
    fn is_removed(&self) -> bool;
    fn look_mut(&mut self) -> &mut Look;
}

/// The family of layers that a thing belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Realm {
    Ether,
    Surface,
    #[default]
    Underground,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Yields {
    pub food: i32,
    pub production: i32,
    pub trade: i32,
    pub gold: i32,
}

impl Yields {
    pub fn total(self) -> f64 {
        [self.food, self.production, self.trade, self.gold].into_iter().map(f64::from).sum()
    }
}

impl std::ops::AddAssign for Yields {
    fn add_assign(&mut self, other: Self) {
        self.food = self.food.saturating_add(other.food);
        self.production = self.production.saturating_add(other.production);
        self.trade = self.trade.saturating_add(other.trade);
        self.gold = self.gold.saturating_add(other.gold);
    }
}

definition! { LayerKind, LayerPatch {
    realm: Realm,
    /// How many metres below the surface the layer's top lies. Layers are stacked by this.
    depth: i32,
    /// Whether the layer is a floor. Only floors collapse.
    floor: bool,
    /// Whether a new map has the layer.
    standard: bool,
    /// What a hex holds where nothing was painted; underground, `terrain` is that of a hollow.
    state: Id,
    terrain: Id,
    /// The colour of the layer's cave floors. Its rock has `look.colour`.
    ground: Colour,
    /// What digging and building on it need: a tech, and a Mason Lodge of this level.
    tech: Id,
    lodge_level: u8,
    excavation: Effort,
} }

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum BuildingRule {
    #[default]
    No,
    /// One building, with this percentage of full HP.
    One(u8),
    Occupied,
    ExistingOnly,
}

definition! { State, StatePatch {
    hollow: bool,
    undermined: bool,
    /// What the state adds to a column's damage: 0 sound, 1 cracked, 2 collapsed.
    damage: u8,
    /// Whether a tech's `foundation` protects a hex in this state.
    developed: bool,
    cracks_to: Id,
    shores_to: Id,
    building: BuildingRule,
    /// The terrain that follows from the state, and is never stored.
    terrain: Id,
    /// The factor by which the state holds up the roof of a hollow floor.
    support: Option<f64>,
} }

/// A worker's job on a terrain: it adds `gain`, or turns the terrain `into` another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Work {
    /// How long the job takes, or 0 if it is impossible.
    pub turns: u32,
    pub gain: Yields,
    pub into: Id,
    /// How many neighbours must already be land (or water, for a job that makes water).
    pub neighbours: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Special {
    pub resource: Id,
    /// The hex's yields with this special, in place of the terrain's own.
    pub yields: Yields,
}

definition! { Terrain, TerrainPatch {
    realm: Realm,
    yields: Yields,
    specials: Vec<Special>,
    move_cost: f64,
    /// Whether no unit can enter the terrain, unless the hex has the extra `crossed_by`.
    blocked: bool,
    crossed_by: Id,
    /// Percent added to a defender's strength.
    defence_bonus: u32,
    water: bool,
    /// Whether the terrain may lie in solid rock, as ore does.
    in_rock: bool,
    /// Percent of HP lost each turn without heat protection.
    heat: u32,
    loot: bool,
    no_cities: bool,
    /// The base chance that a siege hit here damages the floors below.
    hit_chance: f64,
    /// The factor by which the terrain holds up the roof of a hollow floor.
    support: Option<f64>,
    irrigation: Work,
    mining: Work,
    road: Work,
    transform: Work,
} }

impl Terrain {
    pub fn work(&self, job: Job) -> Option<&Work> {
        match job {
            Job::Irrigation => Some(&self.irrigation),
            Job::Mining => Some(&self.mining),
            Job::Road => Some(&self.road),
            Job::Other => None,
        }
    }

    /// Whether `extra` can be built on this terrain. A job that turns the terrain into another leaves no extra.
    pub fn can_take(&self, extra: &Extra) -> bool {
        self.water == extra.afloat
            && self.work(extra.job).is_none_or(|work| work.turns > 0 && work.into.is_none())
    }

    pub fn can_hold(&self, resource: &Resource) -> bool {
        resource.terrain == self.id || self.specials.iter().any(|special| special.resource == resource.id)
    }
}

definition! { Resource, ResourcePatch {
    /// Ore and loot make their hex this terrain. A surface special has none.
    terrain: Id,
    /// The hex's yields in place of its terrain's own, unless that terrain lists the resource among its specials.
    yields: Option<Yields>,
} }

/// Which of a terrain's jobs makes an extra, and so gives its gain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Job {
    #[default]
    Other,
    Irrigation,
    Mining,
    Road,
}

definition! { Extra, ExtraPatch {
    realm: Realm,
    job: Job,
    /// Turns to build, where that does not depend on the terrain.
    turns: u32,
    gain: Yields,
    /// Percent added to the hex's food, production and defence.
    food_bonus: i32,
    production_bonus: i32,
    defence_bonus: u32,
    /// The cost of moving along the extra. The terrain's own cost applies if it is less.
    move_cost: Option<f64>,
    /// The extra that this one builds on, and the one that it cannot share a hex with.
    needs: Id,
    excludes: Id,
    needs_water: bool,
    gives_water: bool,
    /// Whether the extra belongs on water, and not on land.
    afloat: bool,
    fills_ravine: bool,
    /// Whether every city's hex counts as having the extra.
    in_cities: bool,
    /// Whether the extra is a structure that sinks into a breach, where any other extra vanishes.
    stands: bool,
    /// Whether only the hex's owner sees the extra.
    secret: bool,
    /// Whether the hex's owner demolishes the hex when an enemy marches in.
    traps: bool,
    /// Whether the extra marks sealed rock, which cannot be dug.
    bars_digging: bool,
    /// The factor by which the extra holds up the roof of a hollow floor.
    support: Option<f64>,
    /// How many hexes of a map may have the extra.
    most: Option<u32>,
    /// Where the generator puts the extra.
    grows: Vec<Habitat>,
} }

definition! { Biome, BiomePatch {
    layers: Vec<Id>,
    /// Whether the biome is never generated on or beside water.
    dry: bool,
    /// The terrain that a lake has here, if not the usual one.
    lake: Id,
} }

/// Who may pass through a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Users {
    #[default]
    Discoverers,
    UndergroundMovement,
    Sappers,
    HeavyUnits,
    CityUnits,
}

definition! { ConnectionKind, ConnectionPatch {
    users: Users,
    single_use: bool,
} }

definition! { Tech, TechPatch {
    /// The number that divides the chance of a hit and of a cascade.
    shoring: Option<f64>,
    /// The number that multiplies the chance of a hit.
    dampening: Option<f64>,
    stops_cascade: bool,
    /// The highest base chance of a hit above the developed hexes of a player who has the tech.
    foundation: Option<f64>,
    seals: bool,
    opens_shafts: bool,
} }

impl Tech {
    /// Whether the tech changes a siege just by being known.
    pub fn is_passive(&self) -> bool {
        self.stops_cascade || self.shoring.or(self.dampening).or(self.foundation).is_some()
    }
}

/// How a shot spreads to the columns around its target. With a radius of 0 it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Splash {
    pub radius: u32,
    /// Each of those columns rolls at this share of the chance that a direct shot at it would have.
    pub share: f64,
}

definition! { Weapon, WeaponPatch {
    critical: f64,
    /// The number that multiplies the chance of a hit.
    power: Option<f64>,
    splash: Splash,
} }

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Weight {
    /// A light unit can pass a filled ravine.
    Light,
    #[default]
    Medium,
    /// A heavy unit may use a drill's breach.
    Heavy,
}

definition! { UnitKind, UnitPatch {
    /// The unit's moves in a turn. It counts as at least 1.
    moves: u32,
    weight: Weight,
    /// The most that the unit pays to enter a hex of the surface, if it travels light.
    max_surface_move_cost: Option<f64>,
    heat_proof: bool,
    /// Whether the unit finds natural caves from the surface.
    discovers: bool,
    /// Whether the unit shores, clears, fills, and builds shafts and bridges.
    builds: bool,
    /// Whether the unit digs tunnels, and uses those of sappers.
    saps: bool,
    drills: bool,
    /// Whether the unit cancels an enemy's dig or drilling beside it.
    stops_digs: bool,
} }

definition! { BuildingKind, BuildingPatch {
    levels: u8,
    /// Whether the building's level says how deep its owner may dig.
    excavates: bool,
    /// Whether the building may stand on the surface away from a city.
    stands_alone: bool,
    /// Whether the building keeps hostile units off its hex.
    blocks: bool,
    /// The factor by which the building holds up the roof of a hollow floor.
    support: Option<f64>,
} }

impl BuildingKind {
    pub fn highest_level(&self) -> u8 {
        self.levels.max(1)
    }
}

definition! { Faction, FactionPatch {
    /// Whether the faction's cities reach down through the floors.
    delves: bool,
} }

definition! {
    /// A list of ids, from which a field or a plane takes its values.
    Enum, EnumPatch {
        values: Vec<Id>,
    }
}

/// What a field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum FieldKind {
    Integer,
    Float,
    #[default]
    Text,
    LongText,
    Boolean,
    #[serde(alias = "Color")]
    Colour,
    Enum,
    Hex,
    Path,
    Object,
    Region,
    Player,
}

definition! {
    /// A property that a mod declares. Its value is kept in `properties`, under the field's id.
    Field, FieldPatch {
        /// What has the field: words of `FIELD_HOLDERS`, and kinds of object.
        on: Vec<Id>,
        kind: FieldKind,
        min: Option<f64>,
        max: Option<f64>,
        /// The enum of a field whose kind is `Enum`.
        r#enum: Id,
        /// Whether the field holds a list of values of its kind.
        list: bool,
        /// The value of whatever has none of its own. It is never written into a map.
        default: Option<Value>,
        /// Whether it is a problem to have neither a value nor a default.
        required: bool,
    }
}

/// What a mod's plane holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum PlaneKind {
    #[default]
    Integer,
    Float,
    Enum,
}

definition! {
    /// A plane that a mod adds to every layer.
    PlaneDefinition, PlanePatch {
        kind: PlaneKind,
        min: Option<f64>,
        max: Option<f64>,
        /// The enum of a plane whose kind is `Enum`.
        r#enum: Id,
    }
}

patchable! {
    /// The numbers and states of a siege that belong to no one thing.
    SiegeRules, SiegePatch {
        /// The factor on the chance of a hit for 1, 2, 3… undermined floors. The last serves for any more.
        hollow_factors: Vec<f64>,
        cascade_chance: f64,
        crack_building_damage: u8,
        crack_unit_damage: u8,
        /// What entering a breached hex of the surface costs, for each void floor of the breach.
        breach_move_cost: f64,
        filled_ravine_move_cost: f64,
        /// How many times a unit can drill before it is spent.
        drill_uses: u32,
        /// The state of a hollow that was just dug, of a destroyed floor, and of a fallen one.
        dug_state: Id,
        rubble_state: Id,
        void_state: Id,
    }
}

patchable! {
    /// The numbers by which the generator reads the ruleset's terrains.
    GeneratorRules, GeneratorPatch {
        /// The least `defence_bonus` of a terrain that counts as hills. Each multiple of it is one level higher.
        hill_defence_bonus: u32,
    }
}

patchable! {
    /// The effort of each action of a siege. The effort of excavating is given by each layer.
    Efforts, EffortsPatch {
        demolish: Effort,
        trap: Effort,
        seal: Effort,
        shore: Effort,
        clear: Effort,
        fill: Effort,
        discover: Effort,
        claim: Effort,
        dig: Effort,
        drill: Effort,
        shaft: Effort,
        bridge: Effort,
    }
}
