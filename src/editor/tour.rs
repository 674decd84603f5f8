//! The stages of the tour. The tour only watches: a stage ends when the user has done what it says, in whatever way.

use super::tab_id::TabId;
use super::tabs::tab::Tab;
use super::workspaces::Workspace;
use crate::grid::Coord;
use crate::map::{Class, Map};
use crate::survey::is_sunk;

/// The ids of regions in the tutorial's map.
const ROCK: &str = "clear_rock";
const CAVE: &str = "cave";
const TARGET: &str = "target";
/// The number of units that the tutorial's map starts with.
const FIRST_UNITS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TourStage {
    Descend,
    Carve,
    Besiege,
    Fire,
    Ask,
    End,
    /// The second part, on objects, playing in turns and generating, begins here.
    PlaceUnit,
    PlayInTurns,
    GiveOrder,
    Watch,
    Generate,
    SecondEnd,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tour {
    pub tab: TabId,
    pub stage: TourStage,
}

impl Tour {
    /// The tour at its next stage, or `None` after the last.
    pub fn next(self) -> Option<Self> {
        Some(Self { stage: *TourStage::ALL.get(self.stage.index() + 1)?, ..self })
    }
}

fn region<'a>(map: &'a Map, id: &str) -> &'a [Coord] {
    map.metadata().regions.iter().find(|region| region.id == id).map_or(&[], |region| &region.hexes)
}

impl TourStage {
    /// The stages in the order that the user goes through them.
    pub const ALL: [Self; 12] = [
        Self::Descend,
        Self::Carve,
        Self::Besiege,
        Self::Fire,
        Self::Ask,
        Self::End,
        Self::PlaceUnit,
        Self::PlayInTurns,
        Self::GiveOrder,
        Self::Watch,
        Self::Generate,
        Self::SecondEnd,
    ];
    /// The number of stages in each of the tour's two parts.
    pub const IN_PART: usize = 6;

    /// The stage's place in [`TourStage::ALL`].
    pub fn index(self) -> usize {
        Self::ALL.iter().take_while(|stage| **stage != self).count()
    }

    /// The stage's title, and what the user is to do.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Descend => [
                "Go below",
                "The hatching on the plain marks a cave beneath it. Click L1 in the Layers panel, on the left.",
            ],
            Self::Carve => [
                "Carve a hall",
                "Drag from the edge of the cave across the blue hexes. Your new hall must touch the cave.",
            ],
            Self::Besiege => {
                ["Lay siege", "Click Siege, at the top. A siege plays on a copy, so your map is not changed."]
            }
            Self::Fire => [
                "Fire",
                "Click the blue hex in the preview, on the right, to fire at it. Then watch the cave collapse.",
            ],
            Self::Ask => [
                "Ask why",
                "Click another collapsed hex. The Inspector shows how your shot led to its collapse.",
            ],
            Self::End => [
                "That is Doline",
                "Paint on the left, and the preview shows the new collapse. Then try the Techs or Odds panel.",
            ],
            Self::PlaceUnit => [
                "Place a gun",
                "Click Paint, at the top. Choose Cannon in the palette, and click a hex of the surface.",
            ],
            Self::PlayInTurns => {
                ["Play in turns", "Click Siege again, and then Turns in the Plan panel, on the left."]
            }
            Self::GiveOrder => [
                "Give an order",
                "In the preview, click your cannon, and then click a hatched hex to make it the target.",
            ],
            Self::Watch => [
                "Watch",
                "Press Play, under the map. The chart shows the turns in which the cannon marches and fires.",
            ],
            Self::Generate => [
                "Generate",
                "Click Generate, at the top. Your map does not change until you click “Apply to map”.",
            ],
            Self::SecondEnd => [
                "Now it is yours",
                "Click the die for another world. For two armies at war, open Karak Vorn from the examples in the Help menu.",
            ],
        }
    }

    /// The hexes that the stage points out, on the map or in the preview.
    pub fn hexes(self, map: &Map, in_preview: bool) -> &[Coord] {
        match self {
            Self::Carve if !in_preview => region(map, ROCK),
            Self::Fire if in_preview => region(map, TARGET),
            Self::Descend
            | Self::Carve
            | Self::Besiege
            | Self::Fire
            | Self::Ask
            | Self::End
            | Self::PlaceUnit
            | Self::PlayInTurns
            | Self::GiveOrder
            | Self::Watch
            | Self::Generate
            | Self::SecondEnd => &[],
        }
    }

    pub fn is_done(self, tab: &Tab) -> bool {
        let map = tab.document.map();
        let timeline = tab.siege.timeline();
        match self {
            Self::Descend => tab.layer() != map.surface(),
            Self::Carve => {
                let is_carved = |at: Coord| map.floors().any(|floor| map.hex(floor, at).hollow);
                let touches_cave =
                    |at: Coord| map.grid().neighbours(at).any(|next| region(map, CAVE).contains(&next));
                region(map, ROCK).iter().any(|at| is_carved(*at) && touches_cave(*at))
            }
            Self::Besiege => tab.workspace == Workspace::Siege,
            Self::Fire => timeline.losses().fallen > 0 && !tab.siege.preview.is_playing(),
            Self::Ask => tab.focus.is_some_and(|at| {
                let is_target = tab.document.plan().steps.iter().any(|step| step.hexes(map).contains(&at));
                timeline.map().grid().contains(at) && is_sunk(timeline.map(), at) && !is_target
            }),
            Self::PlaceUnit => {
                map.objects.iter().filter(|object| object.class == Class::Unit).count() > FIRST_UNITS
            }
            Self::PlayInTurns => tab.document.plan().is_timed(),
            Self::GiveOrder => !tab.document.plan().orders.is_empty(),
            Self::Watch => {
                timeline.past_events().iter().any(|event| event.turn().is_some() && event.roll().is_some())
            }
            Self::Generate => tab.workspace == Workspace::Generate,
            Self::End | Self::SecondEnd => false,
        }
    }
}
