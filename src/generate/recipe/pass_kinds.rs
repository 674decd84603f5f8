//! The kinds of pass, with their parameters. `generate/passes` has what they do.
//!
//! The name of a pass is stored in recipes and keys its dice, so it must never change. The defaults are part of the
//! recipe's format, and must not change either. The text in the table is what users read in the editor and the manual.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::parameter::{IdKind, Parameter, RecipeItem, Value, kinds, parameters};
use super::{NamedFileKind, Settings};
use crate::generate::formula::FormulaText;
use crate::id::Id;
use crate::rules::Realm;
use crate::script::ScriptValue;
use crate::value::Properties;

pub(super) const SIZES: RangeInclusive<f64> = 1.0..=4096.0;
const SHARES: RangeInclusive<f64> = 0.0..=1.0;
const DENSITIES: RangeInclusive<f64> = 0.0..=20.0;
const LENGTHS: RangeInclusive<u32> = Pass::MIN_CHANNEL_LENGTH..=200;
/// The default `terrain` of a `Patches` pass that is added to the surface. The default in the table is for caves.
const DEFAULT_SURFACE_PATCH: &str = "forest";
const BEGINNINGS: &str = "ald arn bal bran cal dol dun eld far gal grim hal hel ith kal kor lom mur mor nar orn ost \
    ral run sel sor tal thar tor ul ven vor wen yr zar";
const ENDINGS: &str =
    "a ach ad agh and ar ast ath dal dun eth en ia ik im ir is mar ok orn oth ira rim ul um une";

/// Defines [`Pass`], and gives each kind a `mask`, a `weight` and a `chance`. The pattern after `on` is the realms that the pass suits.
macro_rules! passes {
    ($($name:ident on $realm:pat, $description:literal { $($parameters:tt)* })*) => {
        kinds! { Pass, "Pass"; $($name, $description {
            $($parameters)*
            mask: FormulaText = FormulaText::EMPTY, Formula, "Where it may work; everywhere, if it is empty";
            weight: FormulaText = FormulaText::EMPTY, Formula, "Where it is likelier to work; never where this is 0 or less";
            chance: f64 = 1.0, Number(SHARES), "The share of seeds in which it runs";
        })* }

        impl Pass {
            pub fn suits(&self, realm: Realm) -> bool {
                use Realm::{Surface, Underground};
                match self { $(Self::$name(_) => matches!(realm, $realm),)* }
            }

            pub fn chance(&self) -> f64 {
                match self { $(Self::$name(pass) => pass.chance,)* }
            }

            pub fn has_mask_or_weight(&self) -> bool {
                match self { $(Self::$name(pass) => !pass.mask.is_empty() || !pass.weight.is_empty(),)* }
            }

            pub fn set_chance(&mut self, chance: f64) {
                match self { $(Self::$name(pass) => pass.chance = chance,)* }
            }
        }
    };
}

/// Defines [`Pass`] from the passes that each make one kind of thing, and from the general ones. Every general pass
/// suits any layer and has a `name`, `symmetric` and `late`, and one that paints has a parameter for each plane.
macro_rules! all_passes {
    (
        special { $($special:tt)* }
        painting { $($painter:ident, $painter_description:literal { $($painter_parameters:tt)* })* }
        other { $($other:ident, $other_description:literal { $($other_parameters:tt)* })* }
    ) => {
        all_passes! { @general { $($special)* }
            $($painter, $painter_description {
                $($painter_parameters)*
                state: Id = Id::NONE, Optional(IdKind::States), "The state that it paints";
                terrain: Id = Id::NONE, Optional(IdKind::Terrains), "The terrain that it paints";
                resource: Id = Id::NONE, Optional(IdKind::Resources), "The ore, loot or special that it paints";
                biome: Id = Id::NONE, Optional(IdKind::Biomes), "The biome that it paints";
                extras: Vec<Id> = Vec::new(), List(IdKind::Extras), "The extras that it adds";
                plane: Id = Id::NONE, Optional(IdKind::Planes), "The plane of a mod that it paints. With no `value` or `choice`, it erases that plane";
                value: FormulaText = FormulaText::EMPTY, Formula, "The number that it paints on that plane, which is rounded and held to the plane's range";
                choice: Id = Id::NONE, Optional(IdKind::PlaneChoices), "The id of an enum that it paints on that plane";
                erase: Vec<Id> = Vec::new(), List(IdKind::Words(&["terrain", "resource", "biome", "extras", "owner"])), "The planes that it clears first";
                owner: Id = Id::NONE, Word, "A player's id, `nearest` for the player with the nearest start, or `next` for the player after that one";
                region: Id = Id::NONE, Word, "The id of a region to make of its hexes";
            })*
            $($other, $other_description { $($other_parameters)* })*
        }

        $(impl $painter {
            pub fn paints(&self) -> Paints<'_> {
                Paints {
                    state: &self.state,
                    terrain: &self.terrain,
                    resource: &self.resource,
                    biome: &self.biome,
                    extras: &self.extras,
                    plane: &self.plane,
                    value: &self.value,
                    choice: &self.choice,
                    erase: &self.erase,
                    owner: &self.owner,
                    region: &self.region,
                }
            }
        })*

        impl Pass {
            /// What the pass paints, if it is a general pass that does.
            pub fn paints(&self) -> Option<Paints<'_>> {
                $(if let Self::$painter(pass) = self { return Some(pass.paints()) })*
                None
            }
        }
    };
    (@general { $($special:tt)* } $($name:ident, $description:literal { $($parameters:tt)* })*) => {
        passes! { $($special)* $($name on _, $description {
            name: Id = Id::NONE, Word, "What lists and `--set` call it. It also keys its dice";
            $($parameters)*
            symmetric: bool = true, Flag, "Whether the recipe's symmetry copies what it does";
            late: bool = false, Flag, "Whether it waits until every layer is finished";
        })* }

        impl Pass {
            /// Whether the pass is one of those that do whatever their parameters say.
            pub fn is_general(&self) -> bool {
                matches!(self, $(Self::$name(_))|*)
            }

            /// The name that the recipe gives to the pass, if any.
            pub fn name(&self) -> Option<&Id> {
                $(if let Self::$name(pass) = self { return Some(&pass.name).filter(|name| !name.is_none()) })*
                None
            }

            pub fn is_symmetric(&self) -> bool {
                $(if let Self::$name(pass) = self { return pass.symmetric })*
                true
            }

            pub fn is_late(&self) -> bool {
                $(if let Self::$name(pass) = self { return pass.late })*
                false
            }
        }
    };
}

impl Script {
    /// The pass's values in the types that `script` declares, since `--set` can only guess a value's type from its text.
    pub fn typed_values(&self, script: &crate::script::Script) -> BTreeMap<String, ScriptValue> {
        let typed = |(name, value): (&String, &ScriptValue)| {
            let declared = script.declared(name).ok().filter(|declared| declared.accept(value).is_err());
            let parsed =
                declared.and_then(|declared| declared.parse(value.to_string().trim_matches('"')).ok());
            (name.clone(), parsed.unwrap_or_else(|| value.clone()))
        };
        self.values.iter().map(typed).collect()
    }
}

/// The parameters that all painting passes have.
#[derive(Clone, Copy)]
pub(crate) struct Paints<'a> {
    pub state: &'a Id,
    pub terrain: &'a Id,
    pub resource: &'a Id,
    pub biome: &'a Id,
    pub extras: &'a [Id],
    /// A plane that a mod adds, which gets either `value` or `choice`.
    pub plane: &'a Id,
    pub value: &'a FormulaText,
    pub choice: &'a Id,
    pub erase: &'a [Id],
    pub owner: &'a Id,
    pub region: &'a Id,
}

impl Pass {
    /// What the window calls the pass: its name, or else its kind.
    pub fn title(&self) -> String {
        self.name().map_or_else(|| crate::text::spaced(self.kind()), Id::title)
    }

    /// The other layers on which the pass runs as well.
    pub fn through(&self) -> &[Id] {
        if let Self::Paint(pass) = self {
            &pass.through
        } else if let Self::Script(pass) = self {
            &pass.through
        } else {
            &[]
        }
    }

    /// The least number of hexes in an underground river or a lava tube.
    pub const MIN_CHANNEL_LENGTH: u32 = 12;

    /// One pass of each kind that suits `realm`, with the values that suit a new pass there. The defaults in the table
    /// cannot improve, since stored recipes rely on them.
    pub fn all_for(realm: Realm) -> Vec<Self> {
        let mut passes = Self::all();
        passes.retain(|pass| pass.suits(realm));
        for pass in &mut passes {
            if let Self::Patches(patches) = pass
                && realm == Realm::Surface
            {
                patches.terrain = Id::new(DEFAULT_SURFACE_PATCH);
            } else if let Self::Network(network) = pass {
                network.style = Id::new("joints");
            } else if let Self::Caverns(caverns) = pass {
                caverns.passage_width = 2.0;
            } else if let Self::Seas(seas) = pass {
                seas.even_shores = true;
            }
        }
        passes
    }

    /// Whether the pass has any work under `settings`. Holds and lairs come only on request.
    pub fn is_requested(&self, settings: &Settings) -> bool {
        let is_declined = matches!(self, Self::Holds(_)) && !settings.holds
            || matches!(self, Self::Lairs(_)) && settings.lairs == 0.0;
        !is_declined
    }
}

// The editor and the manual list the passes in this order, which is one that works in a recipe.
all_passes! { special {
    Seas on Surface, "Land, seas and lakes" {
        masses: u32 = 0, Whole(0..=12), "How many continents there are; 0 leaves it to the noise, and gives islands";
        scale: f64 = 24.0, Number(SIZES), "The size of bays and islands, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "The height, in place of its own noise";
        coast: Id = Id::new("ocean"), One(IdKind::Terrains), "The sea near land";
        deep: Id = Id::new("deep_ocean"), One(IdKind::Terrains), "The open sea";
        inland: Id = Id::new("lake"), One(IdKind::Terrains), "Small waters";
        even_shores: bool = false, Flag, "Whether land keeps away from the hexes that a symmetry leaves without a partner, so that every copy has the same shore";
    }
    Ranges on Surface, "Mountain ranges with foothills" {
        scale: f64 = 20.0, Number(SIZES), "How far apart ranges are, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "The relief, in place of its own noise";
        peaks: Id = Id::new("mountains"), One(IdKind::Terrains), "The highest ground";
        foothills: Id = Id::new("hills"), One(IdKind::Terrains), "The ground around it";
    }
    Poles on Surface, "Ice over the far north and south" {
        terrain: Id = Id::new("glacier"), One(IdKind::Terrains), "The ice";
        share: f64 = 0.06, Number(SHARES), "How much of the map it covers";
    }
    Craters on Surface, "Volcanoes, whose throats Vents takes down through the floors" {
        extra: Id = Id::new("volcanic_crater"), One(IdKind::Extras), "The crater";
        peaks: Id = Id::new("mountains"), One(IdKind::Terrains), "The cone";
        foothills: Id = Id::new("hills"), One(IdKind::Terrains), "The ground around it";
        density: f64 = 0.1, Number(DENSITIES), "How many in a thousand hexes";
        radius: u32 = 3, Whole(0..=12), "The size of a cone";
        over: Id = Id::new("magma_vent"), Optional(IdKind::Extras), "What marks a throat on a layer that stays. Each gets a crater";
    }
    Dolines on Surface, "Streams that sink into the ground, and springs at which their water comes out again" {
        extra: Id = Id::new("doline"), One(IdKind::Extras), "What marks where a stream sinks";
        stream: Id = Id::new("river"), One(IdKind::Extras), "The stream";
        density: f64 = 1.2, Number(DENSITIES), "How many in a thousand hexes of land";
        length: u32 = 12, Whole(4..=60), "How long a stream is, at most";
        resurgence: Id = Id::new("resurgence"), Optional(IdKind::Extras), "What marks where water comes out again";
        resurgences: f64 = 0.2, Number(SHARES), "The share of the streams that come out again";
        over: Id = Id::new("spring"), Optional(IdKind::Extras), "What marks a spring on a layer below that stays. Each gets a doline";
    }
    Vents on Underground, "The throats of volcanoes, each in a pool of magma with lava tubes that run away from it" {
        fed_by: Vec<Id> = ["volcanic_crater", "magma_vent"].map(Id::new).into(), List(IdKind::Extras), "What marks a throat on the layer above";
        extra: Id = Id::new("magma_vent"), One(IdKind::Extras), "What marks a throat on this layer";
        magma: Id = Id::new("magma"), One(IdKind::Terrains), "What fills the pool";
        pool: u32 = 5, Whole(1..=400), "The size of a pool, in hexes";
        terrain: Id = Id::new("lava_tube"), One(IdKind::Terrains), "What runs in the tubes";
        tubes: u32 = 2, Whole(0..=8), "How many tubes leave a pool, on average";
        length: u32 = 20, Whole(LENGTHS), "How far a tube reaches";
        braids: f64 = 0.4, Number(SHARES), "How often a tube splits";
        density: f64 = 0.1, Number(DENSITIES), "How many in a thousand hexes, if no other layer has any";
    }
    Watercourses on Underground, "Rivers that gather what falls from the layer above, and carry it down or to a sea" {
        fed_by: Vec<Id> = ["doline", "sump"].map(Id::new).into(), List(IdKind::Extras), "What marks where water leaves the layer above";
        outlet: Id = Id::new("resurgence"), Optional(IdKind::Extras), "What marks where water rises to the layer above";
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "What runs in them";
        source: Id = Id::new("spring"), Optional(IdKind::Extras), "What marks where water falls in";
        sink: Id = Id::new("sump"), Optional(IdKind::Extras), "What marks where water falls to the layer below";
        lake: Id = Id::new("cave_lake"), One(IdKind::Terrains), "What a river ends in if it cannot go down";
        lake_size: u32 = 40, Whole(4..=2000), "The size of such a lake, in hexes, if it has the water of one stream";
        length: u32 = 22, Whole(LENGTHS), "How far a river runs, and from how far it gathers others";
        density: f64 = 0.4, Number(DENSITIES), "The least number of springs in a thousand hexes. Those that are missing seep from the rivers above";
        along: FormulaText = FormulaText::EMPTY, Formula, "A value: rivers keep to where it is high";
    }
    Galleries on Underground, "Dry passages over the rivers of the layer below, which are their old courses" {
        share: f64 = 0.2, Number(SHARES), "How much of the layer's hollow they may take";
        strands: u32 = 1, Whole(1..=4), "How many old courses each river has";
    }
    Holds on _, "A city for each player, over halls on each floor that has this pass, when the setting asks for them" {
        size: u32 = 70, Whole(7..=400), "The size of a hold on this layer, in hexes. The surface's limits those of all floors";
        buildings: Vec<Id> = Vec::new(), List(IdKind::Buildings), "What stands in its square and its rooms. The city takes one";
        garrison: Vec<Id> = Vec::new(), List(IdKind::Units), "The units that guard it";
        shaft: Id = Id::new("mine_shaft"), Optional(IdKind::Connections), "The way down to this floor from the hold above";
    }
    RuinedTowns on Underground, "Streets, rooms, gates and a mine, near water, and since fallen in, flooded and overgrown" {
        terrain: Id = Id::new("ancient_ruins"), One(IdKind::Terrains), "Their rooms";
        walls: Id = Id::new("ruined_wall"), Optional(IdKind::Terrains), "Their pillars, gateposts and broken walls";
        loot: Vec<Id> = ["hoard", "relic", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "What lies in them";
        density: f64 = 0.25, Number(DENSITIES), "How many in a thousand hexes";
        size: u32 = 120, Whole(20..=600), "The size of a town, in hexes";
        decay: f64 = 0.5, Number(SHARES), "How much of a town has been lost";
        flood: Id = Id::new("cave_lake"), Optional(IdKind::Terrains), "What fills a flooded room";
        overgrowth: Id = Id::new("mushroom_forest"), Optional(IdKind::Terrains), "What fills an overgrown room";
    }
    Ruins on Underground, "Built halls, rooms and corridors, with loot" {
        terrain: Id = Id::new("ancient_ruins"), One(IdKind::Terrains), "Their rooms";
        walls: Id = Id::new("ruined_wall"), Optional(IdKind::Terrains), "Their inner walls and pillars";
        loot: Vec<Id> = ["hoard", "relic", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "What lies in them";
        density: f64 = 0.3, Number(DENSITIES), "How many in a thousand hexes";
        size: u32 = 6, Whole(4..=16), "How far their rooms lie from the middle";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Rivers on Underground, "Rivers from a spring to a sump" {
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "What runs in them";
        density: f64 = 0.4, Number(DENSITIES), "How many in a thousand hexes";
        length: u32 = 28, Whole(LENGTHS), "How far apart their ends are";
        tributaries: u32 = 1, Whole(0..=8), "How many each may have";
        source: Id = Id::NONE, Optional(IdKind::Extras), "What marks where each rises";
        sink: Id = Id::NONE, Optional(IdKind::Extras), "What marks where each ends";
    }
    LavaTubes on Underground, "Long winding conduits that split and join again" {
        terrain: Id = Id::new("lava_tube"), One(IdKind::Terrains), "What runs in them";
        density: f64 = 0.4, Number(DENSITIES), "How many in a thousand hexes";
        length: u32 = 24, Whole(LENGTHS), "How far apart their ends are";
        braids: f64 = 0.5, Number(SHARES), "How often they split";
    }
    Branchwork on Underground, "Passages that merge as streams do, with almost no loops" {
        share: f64 = 0.3, Number(SHARES), "How much of the layer's hollow they take";
        scale: f64 = 30.0, Number(SIZES), "How far apart their outlets are, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Network on Underground, "Straight fractures on two axes, with many loops" {
        share: f64 = 0.3, Number(SHARES), "How much of the layer's hollow they take";
        size: u32 = 11, Whole(4..=60), "The radius of each maze, in hexes";
        spacing: u32 = 3, Whole(2..=10), "How close fractures may lie";
        style: Id = Id::new("lattice"), One(IdKind::Words(&["lattice", "joints"])), "A ruled lattice, or joints of uneven length and width, with rooms where they meet";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Anastomotic on Underground, "Braids of passages between two ends" {
        share: f64 = 0.3, Number(SHARES), "How much of the layer's hollow they take";
        length: u32 = 34, Whole(LENGTHS), "How far apart their ends are";
        strands: u32 = 3, Whole(2..=6), "How many passages make a braid";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Spongework on Underground, "Pores and pillars" {
        share: f64 = 0.3, Number(SHARES), "How much of the layer's hollow they take";
        scale: f64 = 20.0, Number(SIZES), "The size of each sponge, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they lie, in place of its own noise";
    }
    Ramiform on Underground, "Rooms with forking offshoots" {
        share: f64 = 0.3, Number(SHARES), "How much of the layer's hollow they take";
        size: u32 = 10, Whole(4..=40), "How far the offshoots reach";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Caverns on Underground, "Chambers in the rest of the hollow, and the passages and bridges that join everything" {
        scale: f64 = 9.0, Number(SIZES), "The size of the chambers, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they lie, in place of its own noise";
        roughness: f64 = 0.3, Number(SHARES), "How ragged their walls are";
        warrens: f64 = 0.2, Number(SHARES), "How much of their room goes to crawlways around them";
        pillars: f64 = 0.3, Number(SHARES), "How thickly pillars stand in them";
        great_halls: FormulaText = FormulaText::EMPTY, Formula, "A set in which the chambers are few and vast";
        passage_width: f64 = 1.0, Number(1.0..=4.0), "The usual width of the passages, in hexes. Above 1, long ones are wider still";
        trunks: f64 = 0.0, Number(0.0..=0.3), "How much of the layer's hollow may go to further passages across barren rock";
        along: FormulaText = FormulaText::EMPTY, Formula, "A value: passages keep to where it is high";
    }
    Climate on _, "Terrains above ground and biomes below, by heat and moisture" {
        scale: f64 = 18.0, Number(SIZES), "The size of the zones, in hexes";
        table: Vec<Vec<Id>> = Vec::new(), Table, "Rows from cold to hot, each from dry to wet. Every entry gets an equal part";
        latitude: f64 = 1.0, Number(SHARES), "Above ground, how much colder the north and south are";
        reach: u32 = 2, Whole(0..=200), "Below ground, how far a chamber's biome spreads along its passages";
    }
    Streams on Surface, "Rivers that run downhill to the sea" {
        extra: Id = Id::new("river"), One(IdKind::Extras), "The river";
        density: f64 = 3.0, Number(DENSITIES), "How many in a thousand hexes";
    }
    Specials on Surface, "Each terrain's own specials" {
        share: f64 = 0.035, Number(SHARES), "The share of hexes that have one";
    }
    Villages on Surface, "Villages, well apart on good land" {
        extra: Id = Id::new("village"), One(IdKind::Extras), "The village";
        density: f64 = 2.0, Number(DENSITIES), "How many in a thousand hexes";
    }
    Starts on Surface, "Players, far apart and with like yields in reach" {}
    Lakes on Underground, "Water, oil or magma in the chambers, with a way round" {
        terrain: Id = Id::new("cave_lake"), One(IdKind::Terrains), "What fills them";
        share: f64 = 0.07, Number(SHARES), "How much of the hollow they take";
        scale: f64 = 14.0, Number(SIZES), "How far apart they are, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they lie, in place of its own noise";
        shores: bool = false, Flag, "Whether they keep away from the walls";
    }
    Straits on Underground, "A web of rivers between the lakes" {
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "What runs in them";
    }
    Landmarks on Underground, "Round places in the open, such as towns and pits" {
        terrain: Id = Id::new("empty_town"), One(IdKind::Terrains), "What they are";
        radius: u32 = 2, Whole(0..=8), "Their size";
        ring: Id = Id::NONE, Optional(IdKind::Terrains), "What stands in a ring around each";
        density: f64 = 0.5, Number(DENSITIES), "How many in a thousand hexes";
    }
    Patches on _, "Patches of one terrain" {
        terrain: Id = Id::new("mushroom_forest"), One(IdKind::Terrains), "What they are";
        scale: f64 = 5.0, Number(SIZES), "Their size, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they lie, in place of its own noise";
        share: f64 = 0.08, Number(SHARES), "How much of the open ground they take";
    }
    Chasms on Underground, "Rifts across the chambers, with a way round" {
        terrain: Id = Id::new("chasm"), One(IdKind::Terrains), "What they are";
        density: f64 = 0.3, Number(DENSITIES), "How many in a thousand hexes";
        length: u32 = 12, Whole(4..=200), "How long they are";
        along: FormulaText = FormulaText::EMPTY, Formula, "A value whose ridges they follow, such as that of faults";
        over: FormulaText = FormulaText::EMPTY, Formula, "A set that they keep to. With `below.hollow` they open onto the floor below";
    }
    Collapses on Underground, "Rubble in tunnels that there is a way round" {
        density: f64 = 1.0, Number(DENSITIES), "How many in a thousand hexes";
    }
    Pockets on Underground, "Sealed chambers, when the setting asks for them" {
        density: f64 = 1.0, Number(DENSITIES), "How many in a thousand hexes";
        loot: Vec<Id> = Vec::new(), List(IdKind::Loot), "What may lie in them";
    }
    Lairs on Underground, "Dens off the caves, with beasts and loot in them, when the setting asks for them" {
        units: Vec<Id> = vec![Id::new("cave_beast")], List(IdKind::Units), "What may live in them";
        loot: Vec<Id> = ["hoard", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "What may lie in them";
        density: f64 = 0.4, Number(DENSITIES), "How many in a thousand hexes";
    }
    Ore on Underground, "Veins that start at a wall and lead into the rock" {
        ores: Vec<Id> = vec![Id::new("iron_ore")], List(IdKind::Ores), "What they are; one named twice is twice as likely";
        density: f64 = 2.0, Number(DENSITIES), "How many in a thousand hexes";
        length: u32 = 9, Whole(1..=200), "How long they are";
        along: FormulaText = FormulaText::EMPTY, Formula, "A value whose ridges they follow. A district then has the same place in `ores` on every layer";
        field: Id = Id::NONE, Optional(IdKind::Fields), "Where they are likeliest";
    }
    Growth on Underground, "Plants and formations, each where the ruleset says that it grows" {
        amount: f64 = 1.0, Number(0.0..=4.0), "What their chances are multiplied by";
    }
    Names on _, "Labels and regions for the chief ranges, waters, halls, towns and lairs" {
        density: f64 = 0.8, Number(DENSITIES), "How many in a thousand hexes, besides those of holds, lairs and the rivers that pass from layer to layer";
        beginnings: String = BEGINNINGS.to_owned(), Text, "The first syllables of names, with spaces between them";
        endings: String = ENDINGS.to_owned(), Text, "The last syllables of names, with spaces between them";
    }
    Links on Underground, "Ways down from the layer above, to every cave" {
        kind: Id = Id::new("cavern_entrance"), One(IdKind::Connections), "What they are";
        density: f64 = 1.2, Number(DENSITIES), "How many in a thousand hexes";
    }
} painting {
    Paint, "Any planes, wherever its mask holds" {
        share: f64 = 1.0, Number(SHARES), "The chance of each hex, which the weight multiplies";
        through: Vec<Id> = Vec::new(), List(IdKind::Layers), "The other layers that it paints";
        protects: bool = true, Flag, "Whether the passes that dig and furnish caves leave its ground alone";
    }
    Path, "Paths from one set to another, or rays from a set" {
        from: FormulaText = FormulaText::EMPTY, Formula, "Where they begin: each separate part of this set has its own";
        to: FormulaText = FormulaText::EMPTY, Formula, "Where they end. The same as `from` joins its parts, and an empty one gives rays";
        rays: u32 = 5, Whole(1..=24), "How many rays leave each part";
        length: u32 = 20, Whole(1..=1000), "How long a ray is, at most";
        width: u32 = 1, Whole(1..=16), "Their width, in hexes";
        winding: f64 = 0.5, Number(SHARES), "How far they stray from straight";
        protects: bool = true, Flag, "Whether the passes that dig and furnish caves leave its ground alone";
    }
    Place, "Stamps, objects, labels, regions or spots of paint, by number" {
        stamp: String = String::new(), File(NamedFileKind::Stamp), "The stamp that it puts down";
        unit: Id = Id::NONE, Optional(IdKind::Units), "The unit that it puts down";
        building: Id = Id::NONE, Optional(IdKind::Buildings), "The building that it puts down";
        connection: Id = Id::NONE, Optional(IdKind::Connections), "The connection that it puts down, to the layer below";
        city: bool = false, Flag, "Whether it founds a city";
        label: String = String::new(), Text, "A label, or the city's name, in which {n} is its number and {player} its owner";
        properties: Properties = Properties::new(), Properties, "The properties of its own objects and region, and the values of fields for its stamp's objects too";
        count: u32 = 1, Whole(0..=1000), "How many it places";
        density: f64 = 0.0, Number(0.0..=1000.0), "How many in a thousand hexes of its mask, in place of the count";
        per: Id = Id::new("map"), One(IdKind::Words(&["map", "player", "area"])), "What the count is for: the map, each player, or each separate part of its mask";
        nearest: FormulaText = FormulaText::EMPTY, Formula, "A set that they lie as near to as they can";
        farthest: FormulaText = FormulaText::EMPTY, Formula, "A set that they lie as far from as they can";
        highest: FormulaText = FormulaText::EMPTY, Formula, "A value: they lie where it is highest";
        spacing: u32 = 1, Whole(1..=1000), "The least distance between two";
        turn: Id = Id::NONE, One(IdKind::Words(&["none", "random", "60", "120", "180", "240", "300"])), "How a stamp is turned, in degrees clockwise";
        joined: bool = true, Flag, "Whether a hollow that it makes is joined to the caves, and not sealed";
        radius: u32 = 0, Whole(0..=32), "How far its paint and its region reach from each place";
    }
} other {
    Script, "Whatever a script does" {
        file: String = String::new(), File(NamedFileKind::Script), "A .lua file, or the name of a mod's script";
        values: BTreeMap<String, ScriptValue> = BTreeMap::new(), ScriptValues, "The values that the script declares";
        reads: Vec<Id> = Vec::new(), List(IdKind::Layers), "The other layers that the script reads";
        fields: Vec<Id> = Vec::new(), List(IdKind::Fields), "The fields that the script reads";
        stamps: Vec<String> = Vec::new(), Files(NamedFileKind::Stamp), "The stamps that the script puts down";
        through: Vec<Id> = Vec::new(), List(IdKind::Layers), "The other layers on which it runs";
    }
} }
