//! The game's entries in a ruleset, such as terrains and units, each with the patch by which a mod changes it.
//!
//! The names of the fields are the keys of a mod file, and the names of the types that serde reads appear in its
//! error messages. `docs/mods.md` describes them for modders, and their doc comments are the tooltips of the forms that
//! [`super::described`] makes of them.

use serde::Deserialize;

use super::Effort;
use super::described::{Choice, Control, Described, FormValue, choices, describe_record, ids, record};
use super::habitat::Habitat;
use super::look::Look;
use crate::colour::Colour;
use crate::id::Id;

/// Gives the value, or the type's default if there is none.
macro_rules! or_default {
    () => {
        Default::default()
    };
    ($value:literal) => {
        $value
    };
}

/// Defines a struct, and beside it the patch that a mod writes: the same fields, each optional. A field may give its
/// default after an equals sign.
macro_rules! patchable {
    ($(#[$doc:meta])* $name:ident, $patch:ident {
        $($(#[$($field_doc:tt)*])* $field:ident: $kind:ty $(= $default:literal)? $(=> $item:expr)?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name { $($(#[$($field_doc)*])* pub $field: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: or_default!($($default)?),)* }
            }
        }

        describe_record! { $name, true, { $($(#[$($field_doc)*])* $field: $kind $(=> $item)?,)* } }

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
            /// The word by which maps, plans and other entries name this one.
            id: Id,
            /// What the window calls it.
            name: String,
            /// What its tooltip says.
            description: String,
            /// The heading that the palette lists it under. Without one, it is listed with its kind.
            category: String,
            /// The character that stands for it in a map file, unless the file already has another.
            symbol: String,
            /// How it is drawn.
            look: Look,
            /// A patch sets this to take the entry out of the ruleset.
            remove: bool,
            $($fields)*
        } }

        impl Definition for $name {
            type Patch = $patch;

            fn entry(&self) -> Entry<'_> {
                let symbol = self.symbol.chars().next();
                Entry { id: &self.id, name: &self.name, description: &self.description, category: &self.category, symbol, look: &self.look }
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

pub(super) use {definition, or_default, patchable};

/// The fields that every definition has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub description: &'a str,
    pub category: &'a str,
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

choices! {
    /// The family of layers that a thing belongs to.
    Realm {
        /// The layers above the surface.
        Ether,
        /// Land and sea.
        Surface,
        /// The layers of rock and caves.
        #[default]
        Underground,
    }
}

record! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    Yields {
        /// Food in each turn.
        food: i32,
        /// Production in each turn.
        production: i32,
        /// Trade in each turn.
        trade: i32,
        /// Gold in each turn.
        gold: i32,
    }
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
    /// Whether the layer is above the surface, is the surface, or is below it.
    realm: Realm,
    /// How many metres below the surface the layer's top lies. Layers are stacked by this.
    depth: i32,
    /// Whether the layer is a floor. Only floors collapse.
    floor: bool,
    /// Whether a new map has the layer.
    standard: bool,
    /// The state of a hex on which nothing was painted.
    state: Id => ids(&["states"]),
    /// The terrain of a hex on which nothing was painted. Underground, it is that of a hollow.
    terrain: Id => ids(&["terrains"]),
    /// The colour of the layer's cave floors. Its rock has the colour of its look.
    ground: Colour,
    /// How high the layer's caves are, in hex radii.
    headroom: f32 = 1.5,
    /// How thick the rock above the layer's caves is, in hex radii.
    roof: f32 = 0.8,
    /// The tech that digging and building on the layer need.
    tech: Id => ids(&["techs"]),
    /// The level of Mason Lodge that digging on the layer needs.
    lodge_level: u8,
    /// What it takes to dig out one hex.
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

impl Described for BuildingRule {
    fn control() -> Control {
        Control::Choice(vec![
            Choice { name: "No", help: "Nothing can be built.", number: None },
            Choice { name: "One", help: "One building, with this percentage of full HP.", number: Some(100) },
            Choice { name: "Occupied", help: "The hex is in use, and has its building.", number: None },
            Choice {
                name: "ExistingOnly",
                help: "A building may stay, but none can be added.",
                number: None,
            },
        ])
    }

    fn form_value(&self) -> FormValue {
        match self {
            Self::No => FormValue::Variant("No", None),
            Self::One(percent) => FormValue::Variant("One", Some((*percent).into())),
            Self::Occupied => FormValue::Variant("Occupied", None),
            Self::ExistingOnly => FormValue::Variant("ExistingOnly", None),
        }
    }
}

definition! { State, StatePatch {
    /// Whether the hex is open, so that units can be in it.
    hollow: bool,
    /// Whether the hex weakens the column that it is in. A hollow always does.
    undermined: bool,
    /// What the state adds to a column's damage: 0 sound, 1 cracked, 2 collapsed.
    damage: u8,
    /// Whether a tech's `foundation` protects a hex in this state.
    developed: bool,
    /// The state that a hit leaves.
    cracks_to: Id => ids(&["states"]),
    /// The state that shoring leaves.
    shores_to: Id => ids(&["states"]),
    /// What may be built in the hex.
    building: BuildingRule,
    /// The terrain that follows from the state, and is never stored.
    terrain: Id => ids(&["terrains"]),
    /// The factor by which the state holds up the roof of a hollow floor.
    support: Option<f64>,
} }

record! {
    /// A worker's job on a terrain: it adds `gain`, or turns the terrain `into` another.
    #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    Work {
        /// How long the job takes, or 0 if it is impossible.
        turns: u32,
        /// What the finished job adds to the hex's yields.
        gain: Yields,
        /// The terrain that the job leaves, if it changes the terrain.
        into: Id => ids(&["terrains"]),
        /// How many neighbours must already be land (or water, for a job that makes water).
        neighbours: u8,
    }
}

record! {
    #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
    #[serde(deny_unknown_fields)]
    Special {
        /// The resource that the terrain can hold.
        resource: Id => ids(&["resources"]),
        /// The hex's yields with this special, in place of the terrain's own.
        yields: Yields,
    }
}

definition! { Terrain, TerrainPatch {
    /// The layers on which the terrain can be painted.
    realm: Realm,
    /// What a hex of the terrain gives.
    yields: Yields,
    /// The resources that the terrain can hold.
    specials: Vec<Special>,
    /// The moves that it takes to enter a hex.
    move_cost: f64,
    /// Whether no unit can enter the terrain, unless the hex has the extra `crossed_by`.
    blocked: bool,
    /// The extra, such as a bridge, by which units can enter the terrain although it is blocked.
    crossed_by: Id => ids(&["extras"]),
    /// Percent added to a defender's strength.
    defence_bonus: u32,
    /// Whether the terrain is water.
    water: bool,
    /// Whether the terrain may lie in solid rock, as ore does.
    in_rock: bool,
    /// Percent of HP lost each turn without heat protection.
    heat: u32,
    /// Whether the terrain holds loot.
    loot: bool,
    /// Whether no city may stand on the terrain.
    no_cities: bool,
    /// The base chance that a siege hit here damages the floors below.
    hit_chance: f64,
    /// The factor by which the terrain holds up the roof of a hollow floor.
    support: Option<f64>,
    /// What irrigating does here.
    irrigation: Work,
    /// What mining does here.
    mining: Work,
    /// What building a road does here.
    road: Work,
    /// What transforming does here.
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

    /// How high the ground lies above the sea, in hex radii. If the look does not say, it follows from the defence bonus.
    pub fn height(&self) -> f32 {
        // Hills have a bonus of 100, and mountains one of 200.
        let ruggedness = (self.defence_bonus as f32 / 100.0).min(2.0);
        self.look.height.unwrap_or(if self.water { -0.4 } else { 0.15 + 0.56 * ruggedness * ruggedness })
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
    terrain: Id => ids(&["terrains"]),
    /// The hex's yields in place of its terrain's own, unless that terrain lists the resource among its specials.
    yields: Option<Yields>,
    /// The gold that a unit gains by taking the resource, where it lies in a terrain with loot.
    loot: u32,
} }

choices! {
    /// Which of a terrain's jobs makes an extra, and so gives its gain.
    Job {
        /// The extra has turns and a gain of its own.
        #[default]
        Other,
        /// The terrain's irrigation makes the extra.
        Irrigation,
        /// The terrain's mining makes the extra.
        Mining,
        /// The terrain's road makes the extra.
        Road,
    }
}

definition! { Extra, ExtraPatch {
    /// The layers on which the extra can be painted.
    realm: Realm,
    /// Which of a terrain's jobs makes the extra.
    job: Job,
    /// Turns to build, where that does not depend on the terrain.
    turns: u32,
    /// What the extra adds to the hex's yields.
    gain: Yields,
    /// Percent added to the hex's food.
    food_bonus: i32,
    /// Percent added to the hex's production.
    production_bonus: i32,
    /// Percent added to a defender's strength.
    defence_bonus: u32,
    /// The cost of moving along the extra. The terrain's own cost applies if it is less.
    move_cost: Option<f64>,
    /// The extra that this one builds on.
    needs: Id => ids(&["extras"]),
    /// The extra that this one cannot share a hex with.
    excludes: Id => ids(&["extras"]),
    /// Whether the extra needs water on or beside its hex.
    needs_water: bool,
    /// Whether the extra counts as water for those that need it.
    gives_water: bool,
    /// Whether the extra belongs on water, and not on land.
    afloat: bool,
    /// Whether the extra fills the ravine of a breach.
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
    /// Whether the extra is a village, which a unit empties by entering it in a timed plan.
    village: bool,
    /// The tech that building the extra takes.
    tech: Id => ids(&["techs"]),
    /// The tech that building a road or a railroad across the extra takes.
    bridging_tech: Id => ids(&["techs"]),
    /// The kinds of unit that cannot build the extra, although they improve the surface.
    not_built_by: Vec<Id> => ids(&["units"]),
    /// The factor by which the extra holds up the roof of a hollow floor.
    support: Option<f64>,
    /// How many hexes of a map may have the extra.
    most: Option<u32>,
    /// Where the generator puts the extra.
    grows: Vec<Habitat>,
} }

definition! { Biome, BiomePatch {
    /// The layers on which the biome belongs.
    layers: Vec<Id> => ids(&["layers"]),
    /// Whether the biome is never generated on or beside water.
    dry: bool,
    /// The terrain that a lake has here, if not the usual one.
    lake: Id => ids(&["terrains"]),
} }

choices! {
    /// Who may pass through a connection.
    Users {
        /// Anyone who has discovered the connection.
        #[default]
        Discoverers,
        /// The units of a player who has a tech that opens shafts.
        UndergroundMovement,
        /// Units that sap.
        Sappers,
        /// Heavy units.
        HeavyUnits,
        /// The units of the city above.
        CityUnits,
    }
}

definition! { ConnectionKind, ConnectionPatch {
    /// Who may pass through the connection.
    users: Users,
    /// Whether the connection is gone after one use.
    single_use: bool,
} }

definition! { Tech, TechPatch {
    /// The number that divides the chance of a hit and of a cascade.
    shoring: Option<f64>,
    /// The number that multiplies the chance of a hit.
    dampening: Option<f64>,
    /// Whether no cascade enters or leaves the player's columns.
    stops_cascade: bool,
    /// The highest base chance of a hit above the developed hexes of a player who has the tech.
    foundation: Option<f64>,
    /// Whether the player can seal an empty hollow.
    seals: bool,
    /// Whether the player's units may use mine shafts.
    opens_shafts: bool,
} }

impl Tech {
    /// Whether the tech changes a siege just by being known.
    pub fn is_passive(&self) -> bool {
        self.stops_cascade || self.shoring.or(self.dampening).or(self.foundation).is_some()
    }
}

record! {
    /// How a shot spreads to the columns around its target. With a radius of 0 it does not.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    Splash {
        /// How many hexes away the shot still shakes columns, or 0 for no splash.
        radius: u32,
        /// Each of those columns rolls at this share of the chance that a direct shot at it would have.
        share: f64,
    }
}

definition! { Weapon, WeaponPatch {
    /// The chance that a hit brings the whole column down at once.
    critical: f64,
    /// The number that multiplies the chance of a hit.
    power: Option<f64>,
    /// How a shot spreads to the columns around its target.
    splash: Splash,
    /// How many hexes away a gun can fire in a timed plan.
    range: u32 = 2,
} }

choices! {
    Weight {
        /// A light unit can pass a filled ravine.
        Light,
        /// An ordinary unit.
        #[default]
        Medium,
        /// A heavy unit may use a drill's breach.
        Heavy,
    }
}

definition! { UnitKind, UnitPatch {
    /// The unit's moves in a turn. It counts as at least 1.
    moves: u32,
    /// Which ways the unit can take.
    weight: Weight,
    /// The most that the unit pays to enter a hex of the surface, if it travels light.
    max_surface_move_cost: Option<f64>,
    /// Whether heat does the unit no harm.
    heat_proof: bool,
    /// Whether the unit finds natural caves from the surface.
    discovers: bool,
    /// Whether the unit shores, clears, fills, and builds shafts and bridges.
    builds: bool,
    /// Whether the unit digs tunnels, and uses those of sappers.
    saps: bool,
    /// Whether the unit can drill a breach from the next hex.
    drills: bool,
    /// Whether the unit cancels an enemy's dig or drilling beside it.
    stops_digs: bool,
    /// The unit's strength when it attacks. With 0 it cannot attack.
    attack: u32 = 1,
    /// The unit's strength when it is attacked on open ground.
    defence: u32 = 1,
    /// The weapon that the unit fires. Without one, it fires the weapon that has the unit's own id, if there is any.
    weapon: Id => ids(&["weapons"]),
    /// Whether the unit irrigates, mines, and builds roads and other extras on the surface.
    improves: bool,
    /// Whether the unit transforms a terrain of the surface into another.
    transforms: bool,
    /// Whether the unit claims the hex that it stands on.
    claims: bool,
    /// The turns of work that the unit adds to a job in each turn on the surface.
    surface_work: u32 = 1,
} }

definition! { BuildingKind, BuildingPatch {
    /// The highest level that the building can have. It counts as at least 1.
    levels: u8,
    /// Whether the building's level says how deep its owner may dig.
    excavates: bool,
    /// Whether the building may stand on the surface away from a city.
    stands_alone: bool,
    /// Whether the building keeps hostile units off its hex.
    blocks: bool,
    /// Percent added to the strength of a defender on the building's hex.
    defence_bonus: u32,
    /// What it takes to put the building up in a timed plan.
    effort: Effort,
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

patchable! {
    /// The numbers and states of a siege that belong to no one thing.
    SiegeRules, SiegePatch {
        /// The factor on the chance of a hit for 1, 2, 3… undermined floors. The last serves for any more.
        hollow_factors: Vec<f64>,
        /// The chance that a fallen column brings down a connected neighbour.
        cascade_chance: f64,
        /// The percent of HP that a building loses when its floor cracks.
        crack_building_damage: u8,
        /// The percent of HP that a unit loses when its floor cracks.
        crack_unit_damage: u8,
        /// What entering a breached hex of the surface costs, for each void floor of the breach.
        breach_move_cost: f64,
        /// What entering a filled ravine costs.
        filled_ravine_move_cost: f64,
        /// How many times a unit can drill before it is spent.
        drill_uses: u32,
        /// The state of a hollow that was just dug.
        dug_state: Id => ids(&["states"]),
        /// The state of a destroyed floor.
        rubble_state: Id => ids(&["states"]),
        /// The state of a floor in a fallen column.
        void_state: Id => ids(&["states"]),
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
        /// Bringing down one hollow on purpose.
        demolish: Effort,
        /// Setting a trap.
        trap: Effort,
        /// Sealing an empty hollow.
        seal: Effort,
        /// Shoring a hollow.
        shore: Effort,
        /// Clearing rubble.
        clear: Effort,
        /// Filling a ravine.
        fill: Effort,
        /// Finding a natural cave from the surface.
        discover: Effort,
        /// Claiming one hex.
        claim: Effort,
        /// Digging a sapper's tunnel or connection.
        dig: Effort,
        /// Drilling a breach.
        drill: Effort,
        /// Building a mine shaft.
        shaft: Effort,
        /// Building a bridge.
        bridge: Effort,
    }
}
