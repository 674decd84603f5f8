//! What the lab's commands do.

use crate::editor::Editor;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::files::file_dialog_kind::file_name;
use crate::editor::focus::{DockTab, LabPage, Workspace};
use crate::editor::workspaces::siege::lab::RouteResult;
use crate::editor::workspaces::siege::result_pinning::Pinning;
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::LayerIndex;
use crate::siege::{self, Bounds, Countermeasure, Expectation, Plan, Rolls};
use crate::text::counted;

impl Editor {
    /// The page of the lab that is in view, if one is.
    pub fn page(&self) -> Option<LabPage> {
        (self.tab().workspace == Workspace::Siege && self.dock() == Some(DockTab::Workspace))
            .then_some(self.tab().lab.page)
    }

    pub fn show_page(&mut self, page: LabPage) {
        self.enter(Workspace::Siege);
        self.show_dock(None);
        let lab = &mut self.tab_mut().lab;
        (lab.page, lab.marked) = (page, Vec::new());
    }

    /// Whether a click on the preview adds a step. Otherwise it asks why.
    pub fn is_aiming(&self) -> bool {
        self.tab().workspace == Workspace::Siege
            && self.tab().siege.aims
            && matches!(self.page(), None | Some(LabPage::Plan))
    }

    /// Outlines some hexes, and brings the first into view on `layer`.
    pub fn point_out(&mut self, layer: Option<LayerIndex>, hexes: Vec<Coord>) {
        if let Some(layer) = layer.filter(|layer| self.tab().document.map().has_layer(*layer)) {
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

    /// In place of the map's own, as an undo step.
    pub fn take_plan(&mut self, plan: Plan, file: Option<SavedPlan>) {
        self.end_gesture();
        self.enter(Workspace::Siege);
        match self.tab().document.outdated_plan_file().map(|saved| file_name(&saved.path)) {
            Some(name) => self.warn(format!("Your changes to {name} were not saved; Undo brings them back")),
            None => self.tell(plan.description.clone()),
        }
        let tab = self.tab_mut();
        tab.document.open_plan(plan, file);
        tab.siege.play_from(0);
    }

    /// Plays one of the runs that the odds have counted.
    pub fn replay(&mut self, run: u64) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.document.amend_plan("Replay a run", |plan| (plan.run, plan.rolls) = (run, Rolls::Keyed));
        tab.siege.play_from(0);
    }

    pub fn take_advice(&mut self, measure: &Countermeasure, owner: &PlayerId) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.lab.marked.clear();
        match measure.applied_to(tab.document.map(), tab.document.plan(), owner) {
            Some((map, plan)) => {
                self.apply(&measure.describe(), map, plan);
            }
            None => self.warn("That can no longer be done on the map"),
        }
    }

    /// `pins` take the place of the expectations that are `outdated`: those of their kind that no longer hold.
    fn pin(&mut self, name: &str, pins: Vec<Expectation>, outdated: impl Fn(&Expectation) -> bool) {
        let (count, mut dropped) = (counted(pins.len(), "expectation", "expectations"), 0);
        self.tab_mut().document.edit_plan(name, |plan: &mut Plan| {
            dropped = plan.expect.extract_if(.., |old| outdated(old)).count();
            let new: Vec<_> = pins.into_iter().filter(|pin| !plan.expect.contains(pin)).collect();
            plan.expect.extend(new);
        });
        self.show_page(LabPage::Tests);
        let dropped =
            if dropped > 0 { format!(", in place of {dropped} that failed") } else { String::new() };
        self.tell(format!("Pinned {count}{dropped}. Save the plan, and “doline test” holds it to them"));
    }

    pub fn pin_result(&mut self) {
        self.end_gesture();
        let document = &self.tab().document;
        let pinning = Pinning::start(
            document.map(),
            document.plan(),
            &self.jobs.starter(crate::editor::JobKind::Lab).for_tab(self.tab().id),
        );
        self.tab_mut().lab.pinning = Some(pinning);
    }

    /// Writes the pins of a result into the plan, once their job has finished.
    pub fn finish_pinning(&mut self) {
        let tab = self.tab_mut();
        tab.lab.pinning.take_if(|pinning| pinning.job.is_stopped());
        let Some(result) = tab.lab.pinning.as_ref().and_then(|pinning| pinning.job.poll()) else { return };
        let is_current = tab.lab.pinning.take().is_some_and(|Pinning { source: (map, plan), .. }| {
            // Other expectations may have come or gone meanwhile, which changes nothing of the run.
            let now = tab.document.plan();
            map.is_copy_of(tab.document.map()) && Plan { expect: now.expect.clone(), ..plan } == *now
        });
        match result {
            Ok(pins) if is_current => self.pin("Pin the result", pins.new, |old| pins.outdated.contains(old)),
            Ok(_) => self.warn("Nothing was pinned, since the map or the plan changed meanwhile"),
            Err(error) => self.warn(format!("Nothing was pinned: {error}")),
        }
    }

    pub fn pin_odds(&mut self) {
        let Some(odds) = self.tab().lab.odds.current().map(|contrast| contrast.after.clone()) else { return };
        self.pin("Pin the odds", siege::pin_odds(&odds), |old| {
            matches!(old, Expectation::Mean { of, over, under } if !Bounds(*over, *under).hold(odds.histogram(*of).mean.mean()))
        });
    }

    /// Those at the end of the siege, if they are known.
    pub fn final_ways_in(&self) -> Option<&[siege::WayIn]> {
        let (tab, timeline) = (self.tab(), self.tab().siege.timeline());
        let key = (tab.lab.route_query.clone(), tab.document.plan().techs.clone());
        match tab.lab.routes[1]
            .current(timeline.map(), &key)
            .filter(|_| timeline.beat() == timeline.last_beat())?
        {
            RouteResult::WaysIn(ways) => Some(ways),
            RouteResult::Reach(..) => None,
        }
    }

    pub fn pin_ways_in(&mut self) {
        use Expectation::{NoWayIn, WayIn};
        let journey = self.tab().lab.route_query.clone();
        let pins = self.final_ways_in().unwrap_or_default().iter().map(|way| {
            let (city, attacker, by) = (journey.city.clone(), journey.attacker.clone(), way.vector);
            if way.route.is_some() { WayIn { city, attacker, by } } else { NoWayIn { city, attacker, by } }
        });
        let pins: Vec<_> = pins.collect();
        self.pin("Pin the ways in", pins.clone(), |old| {
            !pins.contains(old) && matches!(old, WayIn { city, attacker, .. } | NoWayIn { city, attacker, .. } if (city, attacker) == (&journey.city, &journey.attacker))
        });
    }
}
