//! The siege pane's copy of the map: the plan played on it, run again after every change.

use super::document::Document;
use super::job::{Job, Wake};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::siege::{Happening, Plan, Rolls, Step, Target, Timeline, supposed_techs};

/// Enough that 99 volleys in 100 bring a plain down. A volley ends when its column falls.
const FIRST_SHOTS: u32 = 20;

/// What a click in the preview adds to the plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Action {
    #[default]
    Fire,
    Collapse,
    CaveIn,
    Demolish,
}

impl Action {
    pub const CHOICES: [(Self, &str); 4] = [
        (Self::Fire, "Fire"),
        (Self::Collapse, "Collapse"),
        (Self::CaveIn, "Cave-in"),
        (Self::Demolish, "Demolish"),
    ];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Fire => "Click the preview to fire at that column",
            Self::Collapse => "Click the preview to make a column fall, with no roll",
            Self::CaveIn => "Click the preview to damage a column from below",
            Self::Demolish => "Click the preview to turn one hollow hex to rubble",
        }
    }
}

pub(crate) struct SiegePreview {
    pub action: Action,
    pub weapon: Id,
    pub shots: u32,
    pub rolls: Rolls,
    timeline: Timeline,
    /// What the timeline, or the job that will replace it, was run from.
    source: (Map, Plan, Rolls),
    job: Option<Job<Timeline>>,
    /// The step to play from, once it has been run.
    awaited_step: Option<usize>,
    playing: bool,
    /// Seconds since it came to its beat.
    age: f32,
}

impl SiegePreview {
    pub(super) fn new(map: &Map) -> Self {
        let (plan, rolls) = Default::default();
        Self {
            action: Action::Fire,
            weapon: map.rules().weapons.first().map(|weapon| weapon.id.clone()).unwrap_or_default(),
            shots: FIRST_SHOTS,
            rolls,
            timeline: Timeline::new(map, &plan, rolls),
            source: (map.clone(), plan, rolls),
            job: None,
            awaited_step: None,
            playing: false,
            age: f32::INFINITY,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    fn follows(&self, document: &Document) -> bool {
        let (map, plan, rolls) = &self.source;
        *rolls == self.rolls && plan == document.plan() && map.is_copy_of(document.shown())
    }

    /// Whether the timeline shows the document as it is now.
    pub fn is_current(&self, document: &Document) -> bool {
        self.job.is_none() && self.follows(document)
    }

    /// How far the present beat's animation has come, from 0 to 1.
    pub fn phase(&self) -> f32 {
        let eventful = |happening: &Happening| !matches!(happening, Happening::Shot { .. });
        let seconds =
            if self.timeline.present().iter().any(|it| eventful(&it.happening)) { 0.8 } else { 0.25 };
        (self.age / seconds).min(1.0)
    }

    /// Adds the chosen action at `at` to the plan, and plays it.
    pub(super) fn aim(&mut self, document: &mut Document, layer: &Id, at: Coord) {
        let at = Target::Hex(at);
        let step = match self.action {
            Action::Fire => Step::Fire { at, weapon: self.weapon.clone(), shots: self.shots },
            Action::Collapse => Step::Collapse { at },
            Action::CaveIn => Step::CaveIn { at },
            Action::Demolish => Step::Demolish { at, layer: layer.clone() },
        };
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
    pub(super) fn play_or_pause(&mut self) {
        self.playing = !self.playing;
        if self.playing {
            self.go_to(self.timeline.beat() % self.timeline.last_beat().max(1) + 1);
        }
    }

    pub(super) fn follow(&mut self, document: &Document, wake: &Wake) {
        self.collect();
        if self.job.is_none() && !self.follows(document) {
            self.run(document, wake);
            self.collect();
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

    pub(super) fn play_on(&mut self, seconds: f32) {
        self.age += seconds;
        if self.playing && self.phase() >= 1.0 {
            self.playing = self.timeline.beat() < self.timeline.last_beat();
            if self.playing {
                self.go_to(self.timeline.beat() + 1);
            }
        }
    }

    /// A preview that stood at the end stays at the end, so that an edit shows its whole effect.
    fn run(&mut self, document: &Document, wake: &Wake) {
        self.source = (document.shown().clone(), document.plan().clone(), self.rolls);
        let (map, plan, rolls) = self.source.clone();
        let at_end = self.timeline.beat() == self.timeline.last_beat() && self.awaited_step.is_none();
        let beat = if at_end { usize::MAX } else { self.timeline.beat() };
        self.job = Some(Job::start(wake, move |_| {
            let mut timeline = Timeline::new(&map, &plan, rolls);
            timeline.seek(beat);
            Ok(timeline)
        }));
    }

    fn collect(&mut self) {
        if let Some(result) = self.job.as_ref().and_then(Job::finish) {
            self.job = None;
            self.timeline =
                result.unwrap_or_else(|_| Timeline::new(&self.source.0, &Plan::default(), self.rolls));
        }
    }
}

/// Gives `tech` to `players` for this siege, or takes it. The plan keeps only what differs from the map.
pub(crate) fn suppose_tech(document: &mut Document, players: &[Id], tech: &Id, known: bool) {
    let map = document.map().clone();
    document.edit_plan(&format!("Switch {}", tech.title()), |plan| {
        for player in players {
            let mut techs = supposed_techs(&map, &plan.techs, player).to_vec();
            techs.retain(|other| other != tech);
            techs.extend(known.then(|| tech.clone()));
            plan.techs.remove(player);
            let own = supposed_techs(&map, &plan.techs, player);
            if own.len() != techs.len() || !own.iter().all(|tech| techs.contains(tech)) {
                plan.techs.insert(player.clone(), techs);
            }
        }
    });
}
