//! What the lab's commands do.

use super::{Itinerary, Page, Patient};
use crate::editor::{DockTab, Editor, Workspace};
use crate::grid::Coord;
use crate::id::Id;
use crate::siege::{self, Expectation, Measure, Plan, Rolls};
use crate::text::counted;

impl Editor {
    /// The page of the lab that is in view, if one is.
    pub fn page(&self) -> Option<Page> {
        (self.tab().workspace == Workspace::Siege && self.dock() == Some(DockTab::Workspace))
            .then_some(self.tab().lab.page)
    }

    pub(in crate::editor) fn show_page(&mut self, page: Page) {
        self.enter(Workspace::Siege);
        self.show_dock(None);
        let lab = &mut self.tab_mut().lab;
        (lab.page, lab.marked) = (page, Vec::new());
    }

    /// Whether a click on the preview adds a step. Otherwise it asks why.
    pub fn is_aiming(&self) -> bool {
        self.tab().workspace == Workspace::Siege
            && self.tab().siege.aims
            && matches!(self.page(), None | Some(Page::Plan))
    }

    /// Outlines some hexes, and brings the first into view on `layer`.
    pub fn point_out(&mut self, layer: Option<usize>, hexes: Vec<Coord>) {
        if let Some(layer) = layer.filter(|layer| *layer < self.tab().document.map().layers().len()) {
            self.select_layer(layer);
        }
        let tab = self.tab_mut();
        hexes
            .first()
            .filter(|at| tab.document.map().grid().contains(**at))
            .into_iter()
            .for_each(|at| tab.reveal(*at));
        tab.lab.marked = hexes;
    }

    /// Plays one of the runs that the odds have counted.
    pub fn replay(&mut self, run: u64) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.document.amend_plan("Replay a run", |plan| (plan.run, plan.rolls) = (run, Rolls::Keyed));
        tab.siege.play_from(0);
    }

    pub(in crate::editor) fn keep_baseline(&mut self) {
        self.show_page(Page::Compare);
        let tab = self.tab_mut();
        tab.lab.baseline = Some((tab.document.map().clone(), tab.document.plan().clone()));
        self.tell("Kept as A. Change a tech, the plan or the map, and that is B");
    }

    pub(in crate::editor) fn advise_selection(&mut self) {
        self.show_page(Page::Risk);
        let tab = self.tab_mut();
        tab.lab.patient = Some(Patient::Columns(tab.document.selection().clone()));
    }

    pub fn take_advice(&mut self, measure: &Measure, owner: &Id) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.lab.marked.clear();
        match measure.taken(tab.document.map(), tab.document.plan(), owner) {
            Some((map, plan)) => tab.document.apply(&measure.describe(), map, plan),
            None => self.warn("That can no longer be done on the map"),
        }
    }

    /// `pins` take the place of the expectations that are `outdated`.
    fn pin(&mut self, name: &str, pins: Vec<Expectation>, outdated: impl Fn(&Expectation) -> bool) {
        let count = counted(pins.len(), "expectation", "expectations");
        self.tab_mut().document.edit_plan(name, |plan: &mut Plan| {
            plan.expect.retain(|old| !outdated(old) && !pins.contains(old));
            plan.expect.extend(pins);
        });
        self.show_page(Page::Tests);
        self.tell(format!("Pinned {count}. Save the plan, and `doline test` holds it to them"));
    }

    pub(in crate::editor) fn pin_result(&mut self) {
        use Expectation::*;
        let pins = siege::pin_result(self.tab().document.map(), self.tab().document.plan());
        let is_pinned_kind = |old: &Expectation| match old {
            State { .. }
            | Lives { .. }
            | Dies { .. }
            | UnitAt { .. }
            | Done { .. }
            | Refused { .. }
            | Lost { .. } => true,
            _ => *old == NoBreach { at: None },
        };
        self.pin("Pin the result", pins, is_pinned_kind);
    }

    pub(in crate::editor) fn pin_odds(&mut self) {
        let pins = self
            .tab()
            .lab
            .odds
            .current()
            .map(|contrast| siege::pin_odds(&contrast.after))
            .unwrap_or_default();
        self.pin("Pin the odds", pins, |old| matches!(old, Expectation::Mean { .. }));
    }

    /// Those at the end of the siege, if they are known.
    pub(in crate::editor) fn final_ways_in(&self) -> Option<&[siege::WayIn]> {
        let (tab, timeline) = (self.tab(), self.tab().siege.timeline());
        let key = (tab.lab.journey.clone(), tab.document.plan().techs.clone());
        match tab.lab.itineraries[1]
            .current(timeline.map(), &key)
            .filter(|_| timeline.beat() == timeline.last_beat())?
        {
            Itinerary::WaysIn(ways) => Some(ways),
            Itinerary::Reach(..) => None,
        }
    }

    pub(in crate::editor) fn pin_ways_in(&mut self) {
        use Expectation::{NoWayIn, WayIn};
        let journey = self.tab().lab.journey.clone();
        let pins = self.final_ways_in().unwrap_or_default().iter().map(|way| {
            let (city, attacker, by) = (journey.city.clone(), journey.attacker.clone(), way.vector);
            if way.route.is_some() { WayIn { city, attacker, by } } else { NoWayIn { city, attacker, by } }
        });
        self.pin("Pin the ways in", pins.collect(), |old| {
            matches!(old, WayIn { city, attacker, .. } | NoWayIn { city, attacker, .. } if (city, attacker) == (&journey.city, &journey.attacker))
        });
    }
}
