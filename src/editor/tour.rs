//! The tour. It only watches: each stop ends when the user has done what it says, in whatever way.

use super::Editor;
use super::document::Document;
use super::examples::Example;
use super::focus::{TabId, Workspace};
use super::tabs::tab::Tab;
use super::tools::toolbox::Toolbox;
use crate::grid::Coord;
use crate::map::Map;
use crate::siege::Plan;
use crate::survey::is_sunk;

/// The tutorial's regions.
const ROCK: &str = "clear_rock";
const CAVE: &str = "cave";
const TARGET: &str = "target";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TourStage {
    Descend,
    Carve,
    Besiege,
    Fire,
    Ask,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tour {
    tab: TabId,
    stop: TourStage,
}

fn region<'a>(map: &'a Map, id: &str) -> &'a [Coord] {
    map.metadata().regions.iter().find(|region| region.id == id).map_or(&[], |region| &region.hexes)
}

impl TourStage {
    pub const ALL: [Self; 6] = [Self::Descend, Self::Carve, Self::Besiege, Self::Fire, Self::Ask, Self::End];

    /// Its title, and what to do.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Descend => {
                ["Go below", "The hatching on this plain shows a cave beneath it. Choose L1, on the left."]
            }
            Self::Carve => {
                ["Carve a hall", "Drag from the edge of the cave across the blue rock. The two must touch."]
            }
            Self::Besiege => {
                ["Lay siege", "Open Siege, at the top. It plays on a copy, so your map is safe."]
            }
            Self::Fire => ["Fire", "Click the blue hex in the preview, on the right, and watch."],
            Self::Ask => {
                ["Ask why", "Click another fallen hex. The inspector traces its fall back to your shot."]
            }
            Self::End => [
                "That is Doline",
                "Paint on the left and the collapse follows. Try Pillar Engineering, or the Odds.",
            ],
        }
    }

    /// The hexes that it points at, on the map or in the preview.
    pub fn hexes(self, map: &Map, in_preview: bool) -> &[Coord] {
        match (self, in_preview) {
            (Self::Carve, false) => region(map, ROCK),
            (Self::Fire, true) => region(map, TARGET),
            _ => &[],
        }
    }

    fn is_done(self, tab: &Tab) -> bool {
        let (map, timeline) = (tab.document.map(), tab.siege.timeline());
        let is_target = |at| tab.document.plan().steps.iter().any(|step| step.hexes(map).contains(&at));
        match self {
            Self::Descend => tab.layer() != map.surface(),
            Self::Carve => {
                let mut carved = region(map, ROCK)
                    .iter()
                    .filter(|at| map.floors().any(|floor| map.hex(floor, **at).hollow));
                carved.any(|at| map.grid().neighbours(*at).any(|next| region(map, CAVE).contains(&next)))
            }
            Self::Besiege => tab.workspace == Workspace::Siege,
            Self::Fire => timeline.losses().fallen > 0 && !tab.siege.is_playing(),
            Self::Ask => tab.focus.is_some_and(|at| {
                timeline.map().grid().contains(at) && is_sunk(timeline.map(), at) && !is_target(at)
            }),
            Self::End => false,
        }
    }
}

impl Editor {
    /// An example has no file, so Save asks for a name.
    pub fn open_example(&mut self, example: Example, plan: Plan) {
        match example.map(&self.rules) {
            Ok(map) => self.add_tab(Document::new(map, plan)),
            Err(error) => return self.receive(Err(error)),
        }
        self.tab_mut().example = Some(example);
    }

    pub fn begin_tour(&mut self) {
        // The example's own dice, with which the first volley brings the roof down.
        let plan = Example::TUTORIAL.plans().first().map(|(_, plan)| plan.with_steps(Vec::new()));
        self.dialogs.clear();
        self.open_example(Example::TUTORIAL, Plan { description: String::new(), ..plan.unwrap_or_default() });
        self.tools = Toolbox::new(self.jobs.clone());
        self.tools.settings.radius = 1;
        self.tour = Some(Tour { tab: self.tab().id, stop: TourStage::Descend });
    }

    /// Where the tour stands, if it is on the map in front.
    pub fn tour(&self) -> Option<TourStage> {
        self.tour.filter(|tour| tour.tab == self.tab().id).map(|tour| tour.stop)
    }

    pub fn end_tour(&mut self) {
        self.tour = None;
    }

    /// Goes on, whether or not the stop is done.
    pub fn next_stop(&mut self) {
        self.tour = self
            .tour
            .and_then(|tour| Some(Tour { stop: *TourStage::ALL.get(tour.stop as usize + 1)?, ..tour }));
    }

    pub fn follow_tour(&mut self) {
        while self.tour().is_some_and(|stop| stop.is_done(self.tab())) {
            self.next_stop();
            if self.tour() == Some(TourStage::Fire) {
                let tab = self.tab_mut();
                let map = tab.document.map();
                tab.camera.aim_at(region(map, TARGET).iter().map(|at| map.grid().centre(*at)), 9.0);
            }
            self.jobs.wake()();
        }
    }
}
