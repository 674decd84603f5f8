//! The siege pane's copy of the map: the plan played on it, run again after every change.

use crate::editor::document::Document;
use crate::editor::jobs::{Job, JobStarter};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map};
use crate::siege::{EventKind, Plan, Step, StepInput, Target, Timeline, Verb};
use crate::survey::is_sunk;

/// Enough that 99 volleys in 100 bring a plain down. A volley ends when its column falls.
const FIRST_SHOTS: u32 = 20;

pub(crate) struct SiegePreview {
    /// What a click adds to the plan, but for its place.
    pub next: Step,
    /// Whether a click adds a step at all.
    pub aims: bool,
    timeline: Timeline,
    /// What the timeline, or the job that will replace it, was run from.
    source: (Map, Plan),
    job: Option<Job<Timeline>>,
    /// Whether the run of `source` was cancelled before it gave its timeline.
    was_suspended: bool,
    /// The step to play from, once it has been run.
    awaited_step: Option<usize>,
    playing: bool,
    /// Seconds since it came to its beat.
    age: f32,
}

impl SiegePreview {
    pub fn new(map: &Map) -> Self {
        let plan = Plan::default();
        let weapon = map.rules().weapons.first().map(|weapon| weapon.id.clone()).unwrap_or_default();
        Self {
            next: Step {
                weapon,
                shots: FIRST_SHOTS,
                radius: 1,
                ..Step::new(Verb::Fire, Target::Hex(Coord::default()))
            },
            aims: true,
            timeline: Timeline::empty(map),
            source: (map.clone(), plan),
            job: None,
            was_suspended: false,
            awaited_step: None,
            playing: false,
            age: f32::INFINITY,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Cancels a run that is under way. The next [`SiegePreview::follow`] starts it again.
    pub fn suspend(&mut self) {
        self.was_suspended |= self.job.take().is_some();
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    fn follows(&self, document: &Document) -> bool {
        let (map, plan) = &self.source;
        !self.was_suspended && plan == document.plan() && map.is_copy_of(document.shown())
    }

    /// Whether the timeline shows the document as it is now.
    pub fn is_current(&self, document: &Document) -> bool {
        self.job.is_none() && self.follows(document)
    }

    /// How far the present beat's animation has come, from 0 to 1.
    pub fn phase(&self) -> f32 {
        let eventful = |happening: &EventKind| !matches!(happening, EventKind::Shot { .. });
        let seconds =
            if self.timeline.current_events().iter().any(|it| eventful(&it.kind)) { 0.8 } else { 0.25 };
        (self.age / seconds).min(1.0)
    }

    /// Adds the next step at `at` to the plan, and plays it. A click on a ruin only asks why it fell, and one on a
    /// unit chooses who is to march.
    pub fn aim(&mut self, document: &mut Document, layer: &Id, at: Coord) {
        let (map, next) = (self.timeline.map(), &mut self.next);
        if !map.grid().contains(at)
            || next.verb.is_attack()
                && next.verb != Verb::Barrage
                && is_sunk(map, at)
                && !self.timeline.damage_at(at).is_empty()
        {
            return;
        }
        if next.verb.needs_actor() && next.verb.takes(StepInput::Unit) {
            let unit = map.objects.at(at).iter().find(|it| it.class == Class::Unit && it.layer == *layer);
            unit.iter().for_each(|unit| next.actor = unit.id.clone());
            if unit.is_some() || next.actor.is_none() {
                return;
            }
        }
        let step = Step { at: Target::Hex(at), layer: layer.clone(), ..next.clone() }.trimmed();
        self.play_from(document.plan().steps.len());
        document.edit_plan(&step.describe(), |plan| plan.steps.push(step));
    }

    pub fn play_from(&mut self, step: usize) {
        self.awaited_step = Some(step);
    }

    pub fn seek(&mut self, beat: usize) {
        self.playing = false;
        self.go_to(beat);
    }

    fn go_to(&mut self, beat: usize) {
        self.timeline.seek(beat);
        self.age = 0.0;
    }

    /// At the end, playing starts again.
    pub fn play_or_pause(&mut self) {
        self.playing = !self.playing;
        if self.playing {
            self.go_to(self.timeline.beat() % self.timeline.last_beat().max(1) + 1);
        }
    }

    pub fn follow(&mut self, document: &Document, jobs: &JobStarter<'_>) {
        self.collect();
        if self.job.is_none() && !self.follows(document) {
            self.run(document, jobs);
        }
        if self.is_current(document)
            && let Some(step) = self.awaited_step.take()
            && let Some(beat) =
                self.timeline.events().iter().find(|event| event.step >= step).map(|it| it.beat)
        {
            self.playing = true;
            self.go_to(beat);
        }
    }

    pub fn play_on(&mut self, seconds: f32) {
        self.age += seconds;
        if self.playing && self.phase() >= 1.0 {
            self.playing = self.timeline.beat() < self.timeline.last_beat();
            if self.playing {
                self.go_to(self.timeline.beat() + 1);
            }
        }
    }

    /// A preview that stood at the end stays at the end, so that an edit shows its whole effect.
    fn run(&mut self, document: &Document, jobs: &JobStarter<'_>) {
        // Other dice are another story, in which the same beat means nothing.
        let dice = |plan: &Plan| (plan.rolls, plan.seed, plan.run);
        let is_retold = dice(&self.source.1) != dice(document.plan());
        self.source = (document.shown().clone(), document.plan().clone());
        self.was_suspended = false;
        let (map, plan) = self.source.clone();
        let at_end =
            (is_retold || self.timeline.beat() == self.timeline.last_beat()) && self.awaited_step.is_none();
        let beat = if at_end { usize::MAX } else { self.timeline.beat() };
        self.job = Some(jobs.start(move |progress| Timeline::play_to(&map, &plan, beat, progress)));
    }

    fn collect(&mut self) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            self.timeline = result.unwrap_or_else(|_| Timeline::empty(&self.source.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::error::Result;
    use crate::grid::Grid;
    use crate::map::Object;
    use crate::rules::Rules;

    #[test]
    fn stopping_a_long_siege_ends_its_thread() {
        // Each march searches a million hexes, so the whole plan would take hours.
        let grid = Grid::new(1024, 1024, Default::default(), Default::default()).unwrap();
        let mut map = Map::new(grid, &Rules::built_in());
        let scout = Object::new(Class::Unit, "scout".into(), "surface".into(), Coord::default());
        map.objects.add(Object { id: "scout".into(), ..scout });
        let march = |side| Step {
            actor: "scout".into(),
            ..Step::on(Verb::March, &"surface".into(), Coord::new(side, side))
        };
        let steps = (0..50_000).flat_map(|_| [march(1023), march(0)]).collect();

        let mut editor = crate::editor::Editor::new(Rules::built_in(), None, Arc::new(|| ()));
        editor.new_map(grid);
        let document = &mut editor.tab_mut().document;
        document.apply("March", map.clone(), Plan::default().with_steps(steps));

        // The job's thread holds a copy of the registry’s `wake`, and so of `sender`, until it ends.
        let (sender, receiver) = std::sync::mpsc::channel();
        let jobs = crate::editor::Jobs::new(Arc::new(move || _ = sender.send(())));
        let mut preview = SiegePreview::new(&map);
        let (kind, tab) = (crate::editor::JobKind::Siege, crate::editor::TabId::default());
        preview.follow(document, &jobs.starter(kind));
        assert!(jobs.is_running(kind, tab));
        jobs.stop(kind, tab);
        drop(jobs);
        let mut messages =
            std::iter::repeat_with(|| receiver.recv_timeout(std::time::Duration::from_secs(300)));
        assert_eq!(messages.find_map(Result::err), Some(std::sync::mpsc::RecvTimeoutError::Disconnected));
    }
}
