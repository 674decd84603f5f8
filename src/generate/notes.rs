//! What a user is told about a generated world: the passes that placed nothing, and the extras of mods that grew
//! nowhere. A note is never an error, and the world is complete without what it names.

use std::cmp::Ordering;
use std::fmt;

use super::recipe::{Recipe, RecipeItem};
use crate::id::Id;

/// What a pass counts, in the singular and in the plural.
pub(super) type Things = [&'static str; 2];

/// The result of one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Placed,
    /// The recipe asks for nothing, by a setting, a density or a share of 0.
    NoneWanted,
    /// The pass was meant to place something, and could not.
    Nothing(Obstacle),
    /// The pass was meant to place a certain number of things. `obstacle` says why it placed another number.
    Counted {
        placed: usize,
        wanted: usize,
        obstacle: Option<Obstacle>,
    },
    /// A special pass tried for a number of things. That number is only an aim, so `obstacle` is reported only if
    /// nothing was placed.
    Tallied {
        placed: usize,
        wanted: usize,
        things: Things,
        obstacle: Obstacle,
    },
    /// The pass placed all its things, but left out a part of one.
    Incomplete(Obstacle),
}

impl Outcome {
    /// [`Outcome::Placed`] if `is_placed`, and otherwise a failure because of `obstacle`.
    pub fn placed_or(is_placed: bool, obstacle: Obstacle) -> Self {
        if is_placed { Self::Placed } else { Self::Nothing(obstacle) }
    }

    pub fn counted(placed: usize, wanted: usize, obstacle: Option<Obstacle>) -> Self {
        if wanted == 0 && placed == 0 {
            return Self::NoneWanted;
        }
        Self::Counted { placed, wanted, obstacle: obstacle.filter(|_| placed != wanted) }
    }

    /// Whether the pass placed nothing, for a reason that may be no more than a setting of 0 or a locked layer.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing(_) | Self::Tallied { placed: 0, .. })
    }

    /// Why the pass did not do all that it was meant to.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        match self {
            Self::Placed | Self::NoneWanted => None,
            Self::Nothing(obstacle) | Self::Incomplete(obstacle) => Some(obstacle),
            Self::Counted { obstacle, .. } => obstacle.as_ref(),
            Self::Tallied { placed, obstacle, .. } => Some(obstacle).filter(|_| *placed == 0),
        }
    }
}

/// Why a pass placed nothing. Each message continues the sentence "The pass placed nothing: ".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    // These obstacles concern several kinds of pass.
    #[error("every hex of the layer is locked or kept")]
    LayerFixed,
    #[error("the layer has no caves yet; put it after Caverns")]
    NoCaves,

    #[error("its `mask` selects no hex, or only hexes where a `weight` is 0")]
    MaskIsEmpty,
    #[error(
        "its `mask` selects no hex together with all of that hex's symmetric copies; a general pass can \
         set `symmetric: false`"
    )]
    MaskIsNotSymmetric,
    #[error("the map has no player {0:?} at this point")]
    UnknownOwner(Id),
    #[error("a stamp that was placed earlier is in the way")]
    StampInTheWay,

    // These obstacles concern the general passes.
    #[error("it names no stamp, object, label, region or paint to place")]
    NothingChosen,
    #[error("its `share` and its `weight` are too low for so few hexes")]
    ShareTooLow,
    #[error("hexes are locked or sealed, or have no partner under the symmetry")]
    HexesLocked,
    #[error("objects stand in the way")]
    HexesOccupied,
    #[error("a river or a lava tube is in the way, and must stay whole")]
    ChannelInTheWay,
    #[error("water may not touch lava or a dry biome")]
    WaterBesideLava,
    #[error("a lava tube must be at most two hexes wide")]
    TubeTooWide,
    #[error("a lava tube must be at least {min_length} hexes long")]
    TubeTooShort { min_length: u32 },
    #[error("what it paints does not belong on this layer, or on what its hexes hold")]
    InkMisplaced,
    #[error("its hexes have that paint already")]
    AlreadyPainted,
    #[error("its `from` is not given")]
    NoBeginning,
    #[error("its `{name}` selects no hex")]
    SetIsEmpty { name: &'static str },
    #[error("there is no route within its `mask` that it may paint")]
    NoWayForPath,
    #[error("the surface has no starts yet; put it after Starts")]
    NoStarts,
    #[error(
        "no room is wide enough for its stamp, clear of the edge, of locks, of rivers and lava, and of other stamps"
    )]
    StampDoesNotFit,
    #[error("it would overlap its own copy under the symmetry")]
    MeetsItsCopy,
    #[error("its `mask` has no room for more at its `spacing`")]
    TooClose,
    #[error("there is no ground that its objects can stand on; paint a `state` to dig for them")]
    NoGroundForObject,
    #[error("a city can stand only on the surface")]
    CityOffSurface,
    #[error("there is no layer below for a connection to lead to")]
    NoLayerBelow,
    #[error("only the pass Starts places starts")]
    StartsArePlacedByStarts,
    #[error("the owner of a building lacks the tech for its floor")]
    OwnerLacksTech,
    #[error("the symmetry makes {copies} copies of each one")]
    RoundedUpForSymmetry { copies: usize },
    #[error(
        "it gave up looking for room, or reached the limit of {max_places} placements or of the hexes that \
         they may cover"
    )]
    SearchTooLong { max_places: usize },
    #[error("its script changed nothing within its `mask`")]
    ScriptChangedNothing,

    // These obstacles concern the passes of the surface.
    #[error("the setting `land` leaves no hex of the free part of the map under water")]
    NoWater,
    #[error("there is no land")]
    NoLand,
    #[error("the setting `mountains` is too low for so little free land")]
    MountainsSettingTooLow,
    #[error(
        "its `share` is too small for this map, or the hexes at the poles are locked or have its terrain"
    )]
    PolesUnchanged,
    #[error("there is no sea for a river to run to; put it after Seas")]
    NoSea,
    #[error("its `density` is too low for so little land")]
    StreamDensityTooLow,
    #[error("no way downhill to the sea was {min_length} hexes long")]
    StreamsTooShort { min_length: usize },
    #[error(
        "no way of {min_length} hexes runs downhill to the sea within its `mask`, which must reach the coast"
    )]
    StreamsLeaveMask { min_length: usize },
    #[error("none of the hexes that it picked has a terrain with specials; raise its `share`")]
    NoTerrainWithSpecials,
    #[error("the ruleset allows a map at most {max} of {extra:?}")]
    ExtraLimitReached { extra: Id, max: usize },
    #[error("it found no free lowland on which a city could stand")]
    NoLandForVillages,
    #[error("it found no free lowland on which a city could stand, apart from other starts")]
    NoLandForStarts,
    #[error("its `mask` has too little free lowland, so the other players start outside it")]
    StartsOutsideMask,

    // These obstacles concern `Climate`.
    #[error("its `table` is empty")]
    ClimateTableEmpty,
    #[error("its `table` names only what the hexes have already, or dry biomes for wet chambers")]
    ClimateUnchanged,
    #[error("it covers only bare ground, and earlier passes have left none")]
    NoBareGround,
    #[error("biomes spread from chambers, and the layer has none with a bare floor")]
    NoChamberForBiomes,

    // These obstacles concern the passes that dig.
    #[error("its shapes do not fit into the untouched rock")]
    PatternDoesNotFit,
    #[error(
        "its `share` is too small, or earlier passes have dug all the hollow space that the layer may \
         have; put it before Caverns"
    )]
    NoHollowForPattern,
    #[error("earlier passes have dug all the hollow space that the layer may have, or left no rock to dig")]
    NoHollowForCaverns,
    #[error("the layer is meant to have fewer than {min_hollow} hollow hexes, too few for this pass")]
    TooSmallForPockets { min_hollow: usize },
    #[error("it found no rock thick enough to seal a pocket in")]
    RockTooThin,
    #[error("earlier passes have dug all the hollow space that the layer may have; put it before Caverns")]
    NoHollowForRuins,
    #[error(
        "no ruin of its `size` fits into the untouched rock and the hollow space that the layer may have"
    )]
    RuinDoesNotFit,
    #[error("no hollow space is left for it on the layer")]
    HollowUsedUp,

    // These obstacles concern rivers, lava tubes and straits.
    #[error("it found no free course of {min_length} hexes, clear of water, lava and other shapes")]
    NoFreeChannel { min_length: u32 },
    #[error("the layer's size and its `water_cap` leave no room for a course of {min_length} hexes")]
    NoWaterForChannel { min_length: u32 },
    #[error("the layer has too little hollow space for a course of {min_length} hexes")]
    NoHollowForChannel { min_length: u32 },
    #[error("the layer has fewer than two lakes of {min_size} hexes to join; put it after Lakes")]
    TooFewLakes { min_size: usize },
    #[error("no way between the lakes is free, or the layer's `water_cap` is used up")]
    NoPathBetweenLakes,

    // These obstacles concern the passes that follow water, fire and holds through the stack.
    #[error("the layer is meant to have fewer than {min_hollow} hollow hexes, too few for this pass")]
    TooSmallForChannels { min_hollow: usize },
    #[error("it found no column with free ground around it on every layer, clear of water")]
    NoRoomForThroat,
    #[error("it found no dry land for a stream, over free rock on the layer below; put it before Streams")]
    NoPlaceForDoline,
    #[error("the hexes under the water of the layer above are taken; put it before the passes that dig")]
    NoRoomForSpring,
    #[error("the layer below is kept, or no Watercourses pass has made a river on it")]
    NoRiverBelow,
    #[error("the layer above has no new hold: it is kept, or its Holds pass did not run")]
    NoHoldAbove,
    #[error("no land within a short walk of a start has free rock under it, apart from the other players")]
    NoRoomForHold,
    #[error("water, lava or locked hexes lie under the hold above")]
    NoRoomForHalls,

    // These obstacles concern lairs and names.
    #[error("the layer is too small, or no wall has rock behind it that is thick enough for a den")]
    NoRockForLair,
    #[error("its `beginnings` are empty")]
    NoSyllables,
    #[error("the layer has no range, water, hall or town that is large enough to name")]
    NothingToName,

    // These obstacles concern lakes and patches.
    #[error(
        "its hexes have that terrain already, would have cut off a part of the cave, or would exceed the \
         `water_cap`"
    )]
    AreasRejected,
    #[error("no {min_size} of its hexes lay together; raise its `share` or its `scale`")]
    AreasTooSmall { min_size: usize },
    #[error("it covers only open {terrain}, and earlier passes have left none; put it before Climate")]
    NoOpenGround { terrain: Id },
    #[error("it covers only the bare floor of chambers, outside dry biomes, and there is none")]
    NoFloorForPatches,
    #[error("the caves have fewer than {min_hollow} free hexes")]
    TooSmallForLakes { min_hollow: usize },
    #[error("no chamber has bare floor that it may flood: water may not touch lava or a dry biome")]
    NoFloorForLakes,
    #[error("the layer's `water_cap` is used up")]
    WaterCapReached,

    // These obstacles concern the other passes that furnish caves.
    #[error("the caves are too small to hold one landmark")]
    TooSmallForLandmark,
    #[error(
        "it found no bare floor {width} hexes across; lower its `radius`, or raise the `scale` of Caverns"
    )]
    NoFloorForLandmark { width: u32 },
    #[error("it would have cut off a part of the cave, or exceeded the `water_cap`")]
    LandmarkRejected,
    #[error("it found no bare floor three hexes across, away from water and lava")]
    NoFloorForChasm,
    #[error("it would have cut off a part of the cave")]
    ChasmRejected,
    #[error("the layer is too small for any of its tunnels to be blocked")]
    TooSmallForCollapses,
    #[error("it found no tunnel one hex wide")]
    NoNarrowTunnel,
    #[error("the tunnels that it picked have no way round; raise its `density` or the setting `passages`")]
    NoDetour,
    #[error("its list of `ores` is empty")]
    NoOres,
    #[error("it found no bare wall for a vein to start at")]
    NoWallForVein,
    #[error("no extra of the ruleset `grows` on this layer, in its biomes and on its terrains")]
    NoHabitat,
    #[error("the extras that could grow here found no hex to suit them; raise its `amount`")]
    NothingGrew,

    // These obstacles concern `Links`.
    #[error("there is no layer above")]
    NoLayerAbove,
    #[error("the layer above has no ground that can be walked to")]
    LayerAboveUnreachable,
    #[error("the layer has enough entrances already")]
    AlreadyLinked,
    #[error("no free hex lies under safe ground of the layer above")]
    NoPlaceForEntrance,
    #[error("no cave can be entered within its `mask`, so the entrances lie outside it")]
    EntrancesOutsideMask,
}

/// What a note is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// A pass. `number` is its position among the passes of its layer, counted from 0.
    Pass { layer: Id, number: usize, kind: &'static str, name: Option<Id> },
    /// A setting, by its name.
    Setting(Id),
    /// The size of a layer's caves.
    Layer(Id),
    /// An extra to which a mod gave habitats.
    Growth(Id),
}

/// Something that the recipe or a mod asked for and that the world lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub topic: Topic,
    /// What happened, as the user reads it, such as "placed 2 of 6".
    pub result: String,
    /// The reason, as the user reads it.
    pub cause: String,
}

impl Note {
    /// The note for a pass's outcome, if the outcome needs one. `other_layer` is the layer that the pass worked on,
    /// unless that is the pass's own layer.
    pub(super) fn of_pass(topic: Topic, other_layer: Option<&Id>, outcome: &Outcome) -> Option<Self> {
        let cause = outcome.obstacle()?.to_string();
        let mut result = match outcome {
            Outcome::Counted { placed, wanted, .. } => format!("placed {placed} of {wanted}"),
            Outcome::Incomplete(_) => "left a part out".to_owned(),
            Outcome::Placed | Outcome::NoneWanted | Outcome::Nothing(_) | Outcome::Tallied { .. } => {
                "placed nothing".to_owned()
            }
        };
        if let Some(layer) = other_layer {
            result += &format!(" on {layer}");
        }
        Some(Self { topic, result, cause })
    }

    /// The note for a layer whose caves were reshaped, and could not be brought back to the size that was asked for.
    pub(super) fn of_hollow_share(layer: &Id, hollow: f64, wanted: f64) -> Option<Self> {
        const TOLERANCE: f64 = 0.02;
        if (hollow - wanted).abs() <= TOLERANCE {
            return None;
        }
        let cause = if hollow > wanted {
            "the layer's passes have dug too much to make up for by shrinking the caves; dig less, or \
             raise its `openness`"
        } else {
            "the layer's passes have filled or kept too much rock to make up for by widening the caves; \
             keep less, or lower its `openness`"
        };
        Some(Self {
            topic: Topic::Layer(layer.clone()),
            result: format!("is {:.0}% hollow instead of {:.0}%", 100.0 * hollow, 100.0 * wanted),
            cause: cause.to_owned(),
        })
    }

    /// The notes for the settings that ask for holds or lairs, in a recipe that has no pass to make them.
    pub(super) fn of_idle_settings(recipe: &Recipe) -> Vec<Self> {
        let mut notes = Vec::new();
        let passes = recipe.layers.iter().flat_map(|layer| &layer.passes);
        let settings = &recipe.settings;
        for (name, kind, is_on) in
            [("holds", "Holds", settings.holds), ("lairs", "Lairs", settings.lairs > 0.0)]
        {
            if is_on && passes.clone().all(|pass| pass.kind() != kind) {
                let cause = format!("the recipe has no {kind} pass");
                notes.push(Self {
                    topic: Topic::Setting(Id::new(name)),
                    result: "did nothing".into(),
                    cause,
                });
            }
        }
        notes
    }

    /// Notes on passes come before the others, and notes with one topic are in the order of their text.
    fn sort_key(&self) -> (u8, &Id, usize, &str, &str, &str) {
        match &self.topic {
            Topic::Pass { layer, number, kind, .. } => (0, layer, *number, kind, &self.cause, &self.result),
            Topic::Layer(layer) => (1, layer, 0, "", &self.cause, &self.result),
            Topic::Setting(name) => (3, name, 0, "", &self.cause, &self.result),
            Topic::Growth(extra) => (2, extra, 0, "", &self.cause, &self.result),
        }
    }
}

impl Ord for Note {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Note {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The name of a pass in a note, such as `Place "vault" (pass 3 on L2)`. `number` counts from 0.
pub(super) fn pass_title(kind: &str, name: Option<&Id>, number: usize, layer: &Id) -> String {
    let name = name.map(|name| format!(" {name:?}")).unwrap_or_default();
    format!("{kind}{name} (pass {} on {layer})", number + 1)
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.topic {
            Topic::Pass { layer, number, kind, name } => {
                let title = pass_title(kind, name.as_ref(), *number, layer);
                write!(out, "{title} {}: {}", self.result, self.cause)
            }
            Topic::Layer(layer) => write!(out, "{layer} {}: {}", self.result, self.cause),
            Topic::Setting(name) => write!(out, "the setting `{name}` {}: {}", self.result, self.cause),
            Topic::Growth(extra) => write!(out, "{extra:?} {}: {}", self.result, self.cause),
        }
    }
}

/// How near an extra came to growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GrowthStage {
    /// A `Growth` pass ran on one of the extra's layers.
    OnLayer,
    /// The layer has one of the extra's biomes.
    InBiome,
    /// A free hex of that biome has the terrain that the extra stands on.
    OnGround,
    /// A free hex with that biome and terrain also has the surroundings that the extra needs.
    InPlace,
    Grown,
}

impl GrowthStage {
    /// The number of conditions that were met. A stage includes all stages of a lower rank.
    pub fn rank(self) -> u8 {
        match self {
            Self::OnLayer => 0,
            Self::InBiome => 1,
            Self::OnGround => 2,
            Self::InPlace => 3,
            Self::Grown => 4,
        }
    }

    /// Becomes `other` if that is a further stage.
    pub fn advance_to(&mut self, other: Self) {
        if other.rank() > self.rank() {
            *self = other;
        }
    }

    /// Why an extra that got no further than this stage did not grow.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::OnLayer => {
                Some("its layers have none of its `biomes`; a Climate pass before Growth must name one")
            }
            Self::InBiome => Some("where it may grow, no free hex has the terrain that it stands `on`"),
            Self::OnGround => Some("no hex of its ground meets its `place`, `near` and `away_from`"),
            Self::InPlace => {
                Some("its `chance` was too low, or extras before it took the hexes that suit it")
            }
            Self::Grown => None,
        }
    }
}
