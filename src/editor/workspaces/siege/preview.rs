//! The siege preview: the plan played on a copy of the map, and played again after every change to either.
//!
//! A job makes the timeline, and the old timeline stays in view meanwhile. At most one job runs, and it may finish
//! although it is stale, so that the preview keeps moving during a stroke.

use super::playback::{Playback, TimedRun};
use crate::editor::document::Document;
use crate::editor::jobs::{Job, JobStarter};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map};
use crate::siege::{Plan, Step, StepInput, Target, Timeline, Verb};
use crate::survey::is_sunk;

/// The shots in a new volley. With these, 99 volleys in 100 bring a plain down, and a volley ends when its column falls.
const DEFAULT_SHOTS: u32 = 20;

pub(crate) struct SiegePreview {
    /// The step that a click adds to the plan. The click gives it its hex and its layer.
    pub next: Step,
    /// Whether a click adds a step at all.
    pub aims: bool,
    pub playback: Playback,
    /// The map and the plan that the running job plays, or else those that the timeline was played from.
    source: (Map, Plan),
    job: Option<Job<TimedRun>>,
    /// Whether the run of `source` was cancelled before it gave its timeline.
    was_suspended: bool,
    /// The step to start the animation from, once the timeline is up to date.
    awaited_step: Option<usize>,
    /// The beat to pause after, once the timeline is up to date.
    awaited_beat: Option<usize>,
}

impl SiegePreview {
    pub fn new(map: &Map) -> Self {
        let plan = Plan::default();
        let weapon = map.rules().weapons.first().map(|weapon| weapon.id.clone()).unwrap_or_default();
        Self {
            next: Step {
                weapon,
                shots: DEFAULT_SHOTS,
                radius: 1,
                ..Step::new(Verb::Fire, Target::Hex(Coord::default()))
            },
            aims: true,
            playback: Playback::new(TimedRun::of(Timeline::empty(map))),
            source: (map.clone(), plan),
            job: None,
            was_suspended: false,
            awaited_step: None,
            awaited_beat: None,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        self.playback.timeline()
    }

    /// Cancels a run that is under way. The next [`SiegePreview::refresh`] starts it again.
    pub fn suspend(&mut self) {
        if self.job.is_some() {
            self.job = None;
            self.was_suspended = true;
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playback.direction().is_some()
    }

    /// Whether the document as it is now has been played, or is being played.
    fn has_source(&self, document: &Document) -> bool {
        let (map, plan) = &self.source;
        !self.was_suspended && plan == document.plan() && map.is_copy_of(document.shown())
    }

    /// Whether the timeline shows the document as it is now.
    pub fn is_current(&self, document: &Document) -> bool {
        self.job.is_none() && self.has_source(document)
    }

    /// Adds the next step at `at` to the plan, and plays it. A click on a ruin only asks why it fell, and one on a
    /// unit chooses who is to march.
    pub fn aim(&mut self, document: &mut Document, layer: &Id, at: Coord) {
        let timeline = self.playback.timeline();
        let map = timeline.map();
        if !map.grid().contains(at) {
            return;
        }
        let next = &mut self.next;
        let attacks_one_hex = next.verb.is_attack() && next.verb != Verb::Barrage;
        if attacks_one_hex && is_sunk(map, at) && timeline.damage_at(at).next().is_some() {
            return;
        }
        if next.verb.needs_actor() && next.verb.takes(StepInput::Unit) {
            let objects = map.objects.at(at);
            if let Some(unit) =
                objects.iter().find(|object| object.class == Class::Unit && object.layer == *layer)
            {
                next.actor = unit.id.clone();
                return;
            }
            if next.actor.is_none() {
                return;
            }
        }
        let step = Step { at: Target::Hex(at), layer: layer.clone(), ..next.clone() }.trimmed();
        self.play_from(document.plan().steps.len());
        document.edit_plan(&step.describe(), |plan| plan.steps.push(step));
    }

    pub fn play_from(&mut self, step: usize) {
        self.awaited_step = Some(step);
        self.awaited_beat = None;
    }

    pub fn pause_after(&mut self, beat: usize) {
        self.awaited_beat = Some(beat);
        self.awaited_step = None;
    }

    /// Pauses after the awaited beat if the timeline is up to date, and says whether it has done so.
    pub fn reach_awaited_beat(&mut self, document: &Document) -> bool {
        let Some(beat) = self.awaited_beat.filter(|_| self.is_current(document)) else { return false };
        self.awaited_beat = None;
        self.playback.rest_after(beat);
        true
    }

    /// The beat that the preview shows of the document as it is now. There is none while its run has yet to be played.
    pub fn beat_in_view(&self, document: &Document) -> Option<usize> {
        self.is_current(document).then(|| self.timeline().beat())
    }

    /// Takes in a finished timeline, and plays the plan again if the document has changed.
    pub fn refresh(&mut self, document: &Document, jobs: &JobStarter<'_>) {
        self.take_finished_timeline();
        if self.job.is_none() && !self.has_source(document) {
            self.start_job(document, jobs);
        }
        if self.is_current(document)
            && let Some(step) = self.awaited_step.take()
            && let Some(beat) = self.timeline().first_beat_from_step(step)
        {
            self.playback.play_from(beat);
        }
    }

    /// Starts the job that plays the plan. A preview that stood at the end stays there, to show an edit's whole effect.
    fn start_job(&mut self, document: &Document, jobs: &JobStarter<'_>) {
        // Other dice give other events, among which the old beat means nothing.
        let has_other_dice = self.source.1.dice() != document.plan().dice();
        self.source = (document.shown().clone(), document.plan().clone());
        self.was_suspended = false;
        let (map, plan) = self.source.clone();
        let at_end = (has_other_dice || self.timeline().beat() == self.timeline().last_beat())
            && self.awaited_step.is_none();
        // Orders are given from the start, so a timed plan that stands there stays, and a new one begins there.
        let stays_at_start =
            plan.is_timed() && (self.timeline().beat() == 0 || self.timeline().turns().is_none());
        let beat = if let Some(beat) = self.awaited_beat {
            beat
        } else if stays_at_start {
            0
        } else if at_end {
            usize::MAX
        } else {
            self.timeline().beat()
        };
        self.job = Some(
            jobs.start(move |progress| Timeline::play_to(&map, &plan, beat, progress).map(TimedRun::of)),
        );
    }

    fn take_finished_timeline(&mut self) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            self.playback.replace(result.unwrap_or_else(|_| TimedRun::of(Timeline::empty(&self.source.0))));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::editor::tests::prelude::MAX_WAIT;
    use crate::editor::{Editor, JobKind, Jobs, TabId};
    use crate::error::Result;
    use crate::grid::{Grid, Layout, Wrap};
    use crate::map::Object;
    use crate::rules::Rules;

    #[test]
    fn stopping_a_long_siege_ends_its_thread() {
        // Each march searches a million hexes, so the whole plan would take hours.
        let grid = Grid::new(1024, 1024, Layout::default(), Wrap::default()).unwrap();
        let mut map = Map::new(grid, &Rules::built_in());
        let scout = Object::new(Class::Unit, "scout".into(), "surface".into(), Coord::default());
        map.objects.add(Object { id: "scout".into(), ..scout });
        let march = |side| Step {
            actor: "scout".into(),
            ..Step::on(Verb::March, &"surface".into(), Coord::new(side, side))
        };
        let steps = (0..50_000).flat_map(|_| [march(1023), march(0)]).collect();

        let mut editor = Editor::new(Rules::built_in(), None, Arc::new(|| ()));
        editor.new_map(grid);
        let document = &mut editor.tab_mut().document;
        document.apply("March", map.clone(), Plan::default().with_steps(steps));

        // The job's thread holds a copy of the registry’s `wake`, and so of `sender`, until it ends.
        let (sender, receiver) = std::sync::mpsc::channel();
        let jobs = Jobs::new(Arc::new(move || {
            let _ = sender.send(());
        }));
        let mut preview = SiegePreview::new(&map);
        let kind = JobKind::Siege;
        let tab = TabId::default();
        preview.refresh(document, &jobs.starter(kind));
        assert!(jobs.is_running(kind, tab));
        jobs.stop(kind, tab);
        drop(jobs);
        let mut messages = std::iter::repeat_with(|| receiver.recv_timeout(MAX_WAIT));
        assert_eq!(messages.find_map(Result::err), Some(std::sync::mpsc::RecvTimeoutError::Disconnected));
    }
}
