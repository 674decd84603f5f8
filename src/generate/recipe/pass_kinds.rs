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
            mask: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes that this pass may change. If it is empty, the pass works everywhere";
            weight: FormulaText = FormulaText::EMPTY, Formula, "A formula whose high values make this pass more likely to work on a hex. The pass never works where the weight is 0 or less";
            chance: f64 = 1.0, Number(SHARES), "The share of seeds for which this pass runs. With 0.5, about half of all worlds get it";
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
                state: Id = Id::NONE, Optional(IdKind::States), "The state to paint, such as `raw_cavern` to dig a cave";
                terrain: Id = Id::NONE, Optional(IdKind::Terrains), "The terrain to paint";
                resource: Id = Id::NONE, Optional(IdKind::Resources), "The ore, loot or special resource to paint";
                biome: Id = Id::NONE, Optional(IdKind::Biomes), "The biome to paint";
                extras: Vec<Id> = Vec::new(), List(IdKind::Extras), "The extras to add, such as roads or plants";
                plane: Id = Id::NONE, Optional(IdKind::Planes), "A mod's plane to paint. With neither a `value` nor a `choice`, the pass erases that plane";
                value: FormulaText = FormulaText::EMPTY, Formula, "A formula for the number to paint on the mod's plane. The result is rounded, and kept within the plane's range";
                choice: Id = Id::NONE, Optional(IdKind::PlaneChoices), "The word to paint on the mod's plane, if that plane holds an enum";
                erase: Vec<Id> = Vec::new(), List(IdKind::Words(&["terrain", "resource", "biome", "extras", "owner"])), "What to clear from each hex before painting it";
                owner: Id = Id::NONE, Word, "Who owns what this pass makes: a player's id, `nearest` for the player with the nearest start, or `next` for the player after that one";
                region: Id = Id::NONE, Word, "An id for a new region, which gets the hexes that this pass covers";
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
            name: Id = Id::NONE, Word, "A name for this pass in lists and in `--set`. A named pass keeps its random numbers when other passes are added";
            $($parameters)*
            symmetric: bool = true, Flag, "Whether the recipe's symmetry copies this pass's work to each player's part of the map";
            late: bool = false, Flag, "Whether this pass waits until all layers are finished, so that it can read any of them";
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
    Seas on Surface, "Divides the surface into land, seas and lakes" {
        masses: u32 = 0, Whole(0..=12), "The number of continents. With 0, the noise alone shapes the land, which gives islands";
        scale: f64 = 24.0, Number(SIZES), "The size of bays and islands, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field to use as the height of the land, in place of this pass's own noise";
        coast: Id = Id::new("ocean"), One(IdKind::Terrains), "The terrain of the sea near land";
        deep: Id = Id::new("deep_ocean"), One(IdKind::Terrains), "The terrain of the open sea";
        inland: Id = Id::new("lake"), One(IdKind::Terrains), "The terrain of small bodies of water";
        even_shores: bool = false, Flag, "Whether land avoids the edge hexes that have no copy under the symmetry, so that every player gets the same shore";
    }
    Ranges on Surface, "Raises mountain ranges with foothills" {
        scale: f64 = 20.0, Number(SIZES), "The distance between ranges, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values become mountains, in place of this pass's own noise";
        peaks: Id = Id::new("mountains"), One(IdKind::Terrains), "The terrain of the highest ground";
        foothills: Id = Id::new("hills"), One(IdKind::Terrains), "The terrain around the peaks";
    }
    Poles on Surface, "Covers the far north and south with ice" {
        terrain: Id = Id::new("glacier"), One(IdKind::Terrains), "The terrain of the ice";
        share: f64 = 0.06, Number(SHARES), "The share of the map that the ice covers";
    }
    Craters on Surface, "Raises volcanoes. The Vents pass continues each one down through the layers below" {
        extra: Id = Id::new("volcanic_crater"), One(IdKind::Extras), "The extra that marks a crater";
        peaks: Id = Id::new("mountains"), One(IdKind::Terrains), "The terrain of a volcano's cone";
        foothills: Id = Id::new("hills"), One(IdKind::Terrains), "The terrain around the cone";
        density: f64 = 0.1, Number(DENSITIES), "The number of volcanoes per 1,000 hexes";
        radius: u32 = 3, Whole(0..=12), "The radius of a volcano, in hexes";
        over: Id = Id::new("magma_vent"), Optional(IdKind::Extras), "The extra that marks a vent on a lower layer that is kept as it is. Each such vent gets a crater above it";
    }
    Dolines on Surface, "Makes streams that sink into the ground, and springs where some of them come out again" {
        extra: Id = Id::new("doline"), One(IdKind::Extras), "The extra that marks where a stream sinks";
        stream: Id = Id::new("river"), One(IdKind::Extras), "The extra that draws the stream";
        density: f64 = 1.2, Number(DENSITIES), "The number of sinking streams per 1,000 hexes of land";
        length: u32 = 12, Whole(4..=60), "The greatest length of a stream, in hexes";
        resurgence: Id = Id::new("resurgence"), Optional(IdKind::Extras), "The extra that marks where the water comes out again";
        resurgences: f64 = 0.2, Number(SHARES), "The share of the streams that come out again";
        over: Id = Id::new("spring"), Optional(IdKind::Extras), "The extra that marks a spring on a lower layer that is kept as it is. A stream sinks above each such spring";
    }
    Vents on Underground, "Puts a vent under each volcano, in a pool of magma with lava tubes that run outwards" {
        fed_by: Vec<Id> = ["volcanic_crater", "magma_vent"].map(Id::new).into(), List(IdKind::Extras), "The extras that mark a crater or a vent on the layer above. This layer gets a vent under each";
        extra: Id = Id::new("magma_vent"), One(IdKind::Extras), "The extra that marks a vent on this layer";
        magma: Id = Id::new("magma"), One(IdKind::Terrains), "The terrain of the pool";
        pool: u32 = 5, Whole(1..=400), "The area of a pool, in hexes";
        terrain: Id = Id::new("lava_tube"), One(IdKind::Terrains), "The terrain of the lava tubes";
        tubes: u32 = 2, Whole(0..=8), "The average number of tubes that leave a pool";
        length: u32 = 20, Whole(LENGTHS), "The usual length of a tube, in hexes";
        braids: f64 = 0.4, Number(SHARES), "How often a tube splits and joins again";
        density: f64 = 0.1, Number(DENSITIES), "The number of vents per 1,000 hexes. It applies only if no other layer has a crater or a vent";
    }
    Watercourses on Underground, "Gathers the water from the layer above into rivers, which fall to the next layer or end in a lake" {
        fed_by: Vec<Id> = ["doline", "sump"].map(Id::new).into(), List(IdKind::Extras), "The extras that mark where water leaves the layer above. This layer gets a spring under each";
        outlet: Id = Id::new("resurgence"), Optional(IdKind::Extras), "The extra that marks where water rises to the layer above";
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "The terrain of the rivers";
        source: Id = Id::new("spring"), Optional(IdKind::Extras), "The extra that marks where water falls in from above";
        sink: Id = Id::new("sump"), Optional(IdKind::Extras), "The extra that marks where water falls to the layer below";
        lake: Id = Id::new("cave_lake"), One(IdKind::Terrains), "The terrain of the lake in which a river ends if it cannot go further down";
        lake_size: u32 = 40, Whole(4..=2000), "The area of a lake that one stream feeds, in hexes. More streams make a larger lake";
        length: u32 = 22, Whole(LENGTHS), "The usual length of a river, in hexes. It is also the distance from which a river gathers other springs";
        density: f64 = 0.4, Number(DENSITIES), "The least number of springs per 1,000 hexes. If too few streams come from above, springs are added under the rivers there";
        along: FormulaText = FormulaText::EMPTY, Formula, "A formula whose high values the rivers follow";
    }
    Galleries on Underground, "Digs dry passages above the rivers of the next layer down, as if the rivers once ran there" {
        share: f64 = 0.2, Number(SHARES), "The greatest share of the layer's cave area that the galleries take";
        strands: u32 = 1, Whole(1..=4), "The number of galleries above each river";
    }
    Holds on _, "Gives each player a city, with halls on every floor that has this pass. It runs only if the setting `holds` is on" {
        size: u32 = 70, Whole(7..=400), "The area of a hold on this layer, in hexes. No floor's halls are larger than the hold on the surface";
        buildings: Vec<Id> = Vec::new(), List(IdKind::Buildings), "The buildings in the hold's square and rooms. On the surface, the city gets only the first of them";
        garrison: Vec<Id> = Vec::new(), List(IdKind::Units), "The units that guard the hold on this layer";
        shaft: Id = Id::new("mine_shaft"), Optional(IdKind::Connections), "The kind of connection that leads down to this floor from the hold above";
    }
    RuinedTowns on Underground, "Builds towns near water, with streets, rooms, gates and a mine, and then lets them decay" {
        terrain: Id = Id::new("ancient_ruins"), One(IdKind::Terrains), "The terrain of the rooms";
        walls: Id = Id::new("ruined_wall"), Optional(IdKind::Terrains), "The terrain of pillars, gateposts and broken walls";
        loot: Vec<Id> = ["hoard", "relic", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "The kinds of loot that may lie in a town";
        density: f64 = 0.25, Number(DENSITIES), "The number of towns per 1,000 hexes";
        size: u32 = 120, Whole(20..=600), "The usual area of a town, in hexes";
        decay: f64 = 0.5, Number(SHARES), "How much of a town is flooded, overgrown or fallen in";
        flood: Id = Id::new("cave_lake"), Optional(IdKind::Terrains), "The terrain of a flooded room";
        overgrowth: Id = Id::new("mushroom_forest"), Optional(IdKind::Terrains), "The terrain of an overgrown room";
    }
    Ruins on Underground, "Builds ruined halls, rooms and corridors, with loot in them" {
        terrain: Id = Id::new("ancient_ruins"), One(IdKind::Terrains), "The terrain of the rooms";
        walls: Id = Id::new("ruined_wall"), Optional(IdKind::Terrains), "The terrain of inner walls and pillars";
        loot: Vec<Id> = ["hoard", "relic", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "The kinds of loot that may lie in a ruin";
        density: f64 = 0.3, Number(DENSITIES), "The number of ruins per 1,000 hexes";
        size: u32 = 6, Whole(4..=16), "The distance from the middle of a ruin to its rooms, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make a ruin more likely";
    }
    Rivers on Underground, "Makes underground rivers at random places, with no regard to the water of other layers" {
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "The terrain of the rivers";
        density: f64 = 0.4, Number(DENSITIES), "The number of rivers per 1,000 hexes";
        length: u32 = 28, Whole(LENGTHS), "The distance between the two ends of a river, in hexes";
        tributaries: u32 = 1, Whole(0..=8), "The greatest number of side streams that join one river";
        source: Id = Id::NONE, Optional(IdKind::Extras), "The extra that marks where a river begins";
        sink: Id = Id::NONE, Optional(IdKind::Extras), "The extra that marks where a river ends";
    }
    LavaTubes on Underground, "Makes long winding tunnels of lava that split and join again" {
        terrain: Id = Id::new("lava_tube"), One(IdKind::Terrains), "The terrain of the tubes";
        density: f64 = 0.4, Number(DENSITIES), "The number of tubes per 1,000 hexes";
        length: u32 = 24, Whole(LENGTHS), "The distance between the two ends of a tube, in hexes";
        braids: f64 = 0.5, Number(SHARES), "How often a tube splits and joins again";
    }
    Branchwork on Underground, "Digs passages that merge like the branches of a stream, with almost no loops" {
        share: f64 = 0.3, Number(SHARES), "The share of the layer's cave area that these passages take";
        scale: f64 = 30.0, Number(SIZES), "The distance between the outlets of two systems of passages, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make these passages more likely";
    }
    Network on Underground, "Digs mazes of straight passages that run in two directions, with many loops" {
        share: f64 = 0.3, Number(SHARES), "The share of the layer's cave area that the mazes take";
        size: u32 = 11, Whole(4..=60), "The radius of each maze, in hexes";
        spacing: u32 = 3, Whole(2..=10), "The least distance between parallel passages, in hexes";
        style: Id = Id::new("lattice"), One(IdKind::Words(&["lattice", "joints"])), "`lattice` is a regular grid. `joints` has passages of uneven length and width, with rooms where they meet";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make a maze more likely";
    }
    Anastomotic on Underground, "Digs braids: bundles of passages that part and meet again between two ends" {
        share: f64 = 0.3, Number(SHARES), "The share of the layer's cave area that the braids take";
        length: u32 = 34, Whole(LENGTHS), "The distance between the two ends of a braid, in hexes";
        strands: u32 = 3, Whole(2..=6), "The number of passages in a braid";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make a braid more likely";
    }
    Spongework on Underground, "Digs caves like a sponge, with many small holes and pillars" {
        share: f64 = 0.3, Number(SHARES), "The share of the layer's cave area that these caves take";
        scale: f64 = 20.0, Number(SIZES), "The size of each such cave, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values place these caves, in place of this pass's own noise";
    }
    Ramiform on Underground, "Digs rooms with side passages that fork outwards" {
        share: f64 = 0.3, Number(SHARES), "The share of the layer's cave area that these caves take";
        size: u32 = 10, Whole(4..=40), "How far the side passages reach, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make these caves more likely";
    }
    Caverns on Underground, "Digs chambers until the layer has its share of cave, and joins all caves with passages and bridges" {
        scale: f64 = 9.0, Number(SIZES), "The size of the chambers, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values become chambers, in place of this pass's own noise";
        roughness: f64 = 0.3, Number(SHARES), "How ragged the walls of the chambers are";
        warrens: f64 = 0.2, Number(SHARES), "How much of the chambers' area is dug as narrow crawlways around them instead";
        pillars: f64 = 0.3, Number(SHARES), "How thickly pillars of rock stand in the chambers";
        great_halls: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes where the chambers are few and very large";
        passage_width: f64 = 1.0, Number(1.0..=4.0), "The usual width of a passage, in hexes. Above 1, long passages are wider than short ones";
        trunks: f64 = 0.0, Number(0.0..=0.3), "The share of the layer's cave area that may go to extra passages across stretches of solid rock";
        along: FormulaText = FormulaText::EMPTY, Formula, "A formula whose high values the passages follow";
    }
    Climate on _, "Chooses terrains on the surface, or biomes underground, by heat and moisture" {
        scale: f64 = 18.0, Number(SIZES), "The size of the climate zones, in hexes";
        table: Vec<Vec<Id>> = Vec::new(), Table, "The terrains or biomes, in rows from cold to hot. Each row goes from dry to wet. Every entry gets an equal part";
        latitude: f64 = 1.0, Number(SHARES), "On the surface, how much colder the far north and south are than the middle";
        reach: u32 = 2, Whole(0..=200), "Underground, how many hexes a chamber's biome spreads along its passages";
    }
    Streams on Surface, "Makes rivers that run downhill to the sea" {
        extra: Id = Id::new("river"), One(IdKind::Extras), "The extra that draws the rivers";
        density: f64 = 3.0, Number(DENSITIES), "The number of rivers per 1,000 hexes";
    }
    Specials on Surface, "Scatters the special resources that each terrain can have, such as wheat on plains" {
        share: f64 = 0.035, Number(SHARES), "The share of hexes that get a special resource";
    }
    Villages on Surface, "Places villages on good land, well apart from each other" {
        extra: Id = Id::new("village"), One(IdKind::Extras), "The extra that marks a village";
        density: f64 = 2.0, Number(DENSITIES), "The number of villages per 1,000 hexes";
    }
    Starts on Surface, "Gives the players starts that are far apart, and have similar yields within reach" {}
    Lakes on Underground, "Fills parts of the chambers with water, oil or magma, and always leaves a way around" {
        terrain: Id = Id::new("cave_lake"), One(IdKind::Terrains), "The terrain of the lakes";
        share: f64 = 0.07, Number(SHARES), "The share of the layer's cave area that the lakes take";
        scale: f64 = 14.0, Number(SIZES), "The distance between lakes, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values become lakes, in place of this pass's own noise";
        shores: bool = false, Flag, "Whether the lakes keep away from the cave walls, so that each has a shore";
    }
    Straits on Underground, "Joins the layer's lakes with a web of rivers" {
        terrain: Id = Id::new("underground_river"), One(IdKind::Terrains), "The terrain of the rivers";
    }
    Landmarks on Underground, "Puts round features, such as towns or pits, in open chambers" {
        terrain: Id = Id::new("empty_town"), One(IdKind::Terrains), "The terrain of a landmark";
        radius: u32 = 2, Whole(0..=8), "The radius of a landmark, in hexes";
        ring: Id = Id::NONE, Optional(IdKind::Terrains), "The terrain that stands in a ring around each landmark, if any";
        density: f64 = 0.5, Number(DENSITIES), "The number of landmarks per 1,000 hexes";
    }
    Patches on _, "Covers open ground with patches of one terrain" {
        terrain: Id = Id::new("mushroom_forest"), One(IdKind::Terrains), "The terrain of the patches";
        scale: f64 = 5.0, Number(SIZES), "The size of a patch, in hexes";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values become patches, in place of this pass's own noise";
        share: f64 = 0.08, Number(SHARES), "The share of the open ground that the patches cover";
    }
    Chasms on Underground, "Cuts chasms across the chambers, and always leaves a way around" {
        terrain: Id = Id::new("chasm"), One(IdKind::Terrains), "The terrain of the chasms";
        density: f64 = 0.3, Number(DENSITIES), "The number of chasms per 1,000 hexes";
        length: u32 = 12, Whole(4..=200), "The usual length of a chasm, in hexes";
        along: FormulaText = FormulaText::EMPTY, Formula, "A formula whose ridges the chasms follow, such as a Faults field";
        over: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes that chasms may lie on. With `below.hollow`, they open onto the caves of the layer below";
    }
    Collapses on Underground, "Blocks narrow tunnels with rubble, but only where there is another way around" {
        density: f64 = 1.0, Number(DENSITIES), "The number of blocked tunnels per 1,000 hexes";
    }
    Pockets on Underground, "Seals small chambers in the rock, with no way in. It runs only if the setting `pockets` is above 0" {
        density: f64 = 1.0, Number(DENSITIES), "The number of pockets per 1,000 hexes";
        loot: Vec<Id> = Vec::new(), List(IdKind::Loot), "The kinds of loot that may lie in a pocket";
    }
    Lairs on Underground, "Digs dens with beasts and loot beside the caves. It runs only if the setting `lairs` is above 0" {
        units: Vec<Id> = vec![Id::new("cave_beast")], List(IdKind::Units), "The kinds of unit that may live in a lair";
        loot: Vec<Id> = ["hoard", "old_arms"].map(Id::new).into(), List(IdKind::Loot), "The kinds of loot that may lie in a lair";
        density: f64 = 0.4, Number(DENSITIES), "The number of lairs per 1,000 hexes";
    }
    Ore on Underground, "Makes veins of ore that start at a cave's wall and lead into the rock" {
        ores: Vec<Id> = vec![Id::new("iron_ore")], List(IdKind::Ores), "The ores to choose from. An ore that is listed twice is twice as likely";
        density: f64 = 2.0, Number(DENSITIES), "The number of veins per 1,000 hexes";
        length: u32 = 9, Whole(1..=200), "The usual length of a vein, in hexes";
        along: FormulaText = FormulaText::EMPTY, Formula, "A formula whose ridges the veins follow. With one, the veins of a district use the same position in `ores` on every layer";
        field: Id = Id::NONE, Optional(IdKind::Fields), "A field whose high values make a vein more likely";
    }
    Growth on Underground, "Scatters plants and stone formations, each in the habitats that the ruleset gives it" {
        amount: f64 = 1.0, Number(0.0..=4.0), "The number that multiplies the chance of every plant and formation";
    }
    Names on _, "Gives a label and a region to the main ranges, waters, halls, towns and lairs" {
        density: f64 = 0.8, Number(DENSITIES), "The number of names per 1,000 hexes. Holds, lairs and rivers that pass from layer to layer are named in addition";
        beginnings: String = BEGINNINGS.to_owned(), Text, "The syllables that can begin a name, with spaces between them";
        endings: String = ENDINGS.to_owned(), Text, "The syllables that can end a name, with spaces between them";
    }
    Links on Underground, "Makes entrances from the layer above, so that every cave can be reached" {
        kind: Id = Id::new("cavern_entrance"), One(IdKind::Connections), "The kind of connection that the entrances are";
        density: f64 = 1.2, Number(DENSITIES), "The number of entrances per 1,000 hexes";
    }
} painting {
    Paint, "Paints a terrain, an ore or any other value on the hexes of its mask" {
        share: f64 = 1.0, Number(SHARES), "The chance that each hex of the mask is painted. The weight multiplies this chance";
        through: Vec<Id> = Vec::new(), List(IdKind::Layers), "Other layers that this pass paints too";
        protects: bool = true, Flag, "Whether the passes that dig and fill caves must leave the painted ground as it is";
    }
    Path, "Paints paths from one set of hexes to another, or rays that lead outwards from a set" {
        from: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes where paths begin. Each separate part of this set gets its own path";
        to: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes where paths end. If it equals `from`, the paths join that set's parts. If it is empty, the pass paints rays";
        rays: u32 = 5, Whole(1..=24), "The number of rays that leave each part of `from`, if `to` is empty";
        length: u32 = 20, Whole(1..=1000), "The greatest length of a ray, in hexes";
        width: u32 = 1, Whole(1..=16), "The width of a path, in hexes";
        winding: f64 = 0.5, Number(SHARES), "How far the paths stray from a straight line";
        protects: bool = true, Flag, "Whether the passes that dig and fill caves must leave the painted ground as it is";
    }
    Place, "Places a given number of stamps, objects, labels, regions or spots of paint" {
        stamp: String = String::new(), File(NamedFileKind::Stamp), "The stamp to put at each place";
        unit: Id = Id::NONE, Optional(IdKind::Units), "The kind of unit to put at each place";
        building: Id = Id::NONE, Optional(IdKind::Buildings), "The kind of building to put at each place";
        connection: Id = Id::NONE, Optional(IdKind::Connections), "The kind of connection to put at each place. It leads to the layer below";
        city: bool = false, Flag, "Whether to found a city at each place";
        label: String = String::new(), Text, "The text of a label at each place, or the city's name. {n} stands for the place's number, and {player} for its owner";
        properties: Properties = Properties::new(), Properties, "Properties for the objects and the region that this pass makes. Objects in the stamp get those that are their fields";
        count: u32 = 1, Whole(0..=1000), "The number of places";
        density: f64 = 0.0, Number(0.0..=1000.0), "The number of places per 1,000 hexes of the mask. Above 0, it replaces `count`";
        per: Id = Id::new("map"), One(IdKind::Words(&["map", "player", "area"])), "Whether `count` is for the whole map, for each player, or for each separate part of the mask";
        nearest: FormulaText = FormulaText::EMPTY, Formula, "A formula for a set of hexes. The places are as near to that set as possible";
        farthest: FormulaText = FormulaText::EMPTY, Formula, "A formula for a set of hexes. The places are as far from that set as possible";
        highest: FormulaText = FormulaText::EMPTY, Formula, "A formula for a value. The places are where that value is highest";
        spacing: u32 = 1, Whole(1..=1000), "The least distance between two places, in hexes";
        turn: Id = Id::NONE, One(IdKind::Words(&["none", "random", "60", "120", "180", "240", "300"])), "The angle by which the stamp is turned, in degrees clockwise";
        joined: bool = true, Flag, "Whether a cave that this pass makes is joined to the other caves. Otherwise it stays sealed in the rock";
        radius: u32 = 0, Whole(0..=32), "How far the paint and the region reach from each place, in hexes";
    }
} other {
    Script, "Runs a script on the layer" {
        file: String = String::new(), File(NamedFileKind::Script), "The script: the path of a .lua file, or the name of a mod's script";
        values: BTreeMap<String, ScriptValue> = BTreeMap::new(), ScriptValues, "Values for the script, in place of the defaults that its header declares";
        reads: Vec<Id> = Vec::new(), List(IdKind::Layers), "Other layers that the script may read";
        fields: Vec<Id> = Vec::new(), List(IdKind::Fields), "The recipe's fields that the script may read";
        stamps: Vec<String> = Vec::new(), Files(NamedFileKind::Stamp), "The stamps that the script puts down, which are recorded with the recipe";
        through: Vec<Id> = Vec::new(), List(IdKind::Layers), "Other layers on which the script runs too";
    }
} }
