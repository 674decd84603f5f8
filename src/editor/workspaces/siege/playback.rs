//! Plays a run of a siege in time: forwards, backwards, at any speed, or one beat at a time.
//!
//! The timeline always stands at the beat that the time calls for. Beats overlap, so at no time is a wave of a cascade
//! at rest before the next. A step to a beat therefore shows that beat alone, and lets it settle.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::siege::{Motion, MotionFrame, Timeline};

/// The speeds that the commands go through. Any speed from the first to the last can be set.
pub(crate) const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const ALL_BEATS: RangeInclusive<usize> = 0..=usize::MAX;

/// A run with its times. Working them out reads every event, and so is for a job.
#[derive(Clone)]
pub(crate) struct TimedRun {
    pub timeline: Timeline,
    smooth: Arc<Motion>,
    stepped: Arc<Motion>,
}

impl TimedRun {
    pub fn of(timeline: Timeline) -> Self {
        Self { smooth: Motion::of(&timeline).into(), stepped: Motion::stepped(&timeline).into(), timeline }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Paused,
    Playing(Direction),
    /// The time runs until the one beat that is shown has come to rest.
    Settling,
}

pub(crate) struct Playback {
    run: TimedRun,
    /// Whether the user has turned the motion down.
    is_stepped: bool,
    /// The seconds since the start of the run. An `f32` would stand still at a low speed, late in a long run.
    time: f64,
    /// The beats whose motion shows. Earlier ones are at rest, and later ones do not start.
    shown: RangeInclusive<usize>,
    state: State,
    speed: f32,
}

impl Playback {
    pub fn new(run: TimedRun) -> Self {
        let beat = run.timeline.beat();
        let mut playback =
            Self { run, is_stepped: false, time: 0.0, shown: ALL_BEATS, state: State::Paused, speed: 1.0 };
        playback.rest_after(beat);
        playback
    }

    pub fn timeline(&self) -> &Timeline {
        &self.run.timeline
    }

    pub fn motion(&self) -> &Motion {
        if self.is_stepped { &self.run.stepped } else { &self.run.smooth }
    }

    pub fn is_stepped(&self) -> bool {
        self.is_stepped
    }

    pub fn frame(&self) -> MotionFrame {
        self.motion().frame_of(self.shown.clone(), self.time as f32)
    }

    /// Gives the time and the shown beats at which the full motion looks as this playback does.
    pub fn moment_in_full_motion(&self) -> (f32, RangeInclusive<usize>) {
        if !self.is_stepped {
            return (self.time as f32, self.shown.clone());
        }
        let beat = self.timeline().beat();
        (self.run.smooth.extent_of(beat).end, beat..=beat)
    }

    /// Gives the opacity of outlines and arrows. They give way to a collapse, unless the user has stepped to study it.
    pub fn marks_opacity(&self) -> f32 {
        if self.state == State::Settling {
            return 1.0;
        }
        1.0 - self.motion().upheaval(self.shown.clone(), self.time as f32)
    }

    /// Gives the time for the scrubber. A beat that is settling keeps it from passing the start of the next.
    pub fn position(&self) -> f32 {
        let last_shown = *self.shown.end();
        if last_shown < self.timeline().last_beat() {
            (self.time as f32).min(self.motion().span_of(last_shown).end.next_down())
        } else {
            self.time as f32
        }
    }

    /// Gives how far the present beat has come, from 0 to 1.
    pub fn phase(&self) -> f32 {
        let beat = self.timeline().beat();
        let span = self.motion().span_of(beat);
        if span.is_empty() || !self.shown.contains(&beat) {
            return 1.0;
        }
        ((self.time as f32 - span.start) / (span.end - span.start)).clamp(0.0, 1.0)
    }

    pub fn direction(&self) -> Option<Direction> {
        if let State::Playing(direction) = self.state { Some(direction) } else { None }
    }

    /// Whether the next frame will differ from this one.
    pub fn is_moving(&self) -> bool {
        self.state != State::Paused
    }

    pub fn is_at_start(&self) -> bool {
        self.time <= 0.0
    }

    pub fn is_at_end(&self) -> bool {
        self.timeline().beat() == self.timeline().last_beat() && self.time as f32 >= self.motion().duration()
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() {
            self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        }
    }

    pub fn next_lower_speed(&self) -> Option<f32> {
        SPEEDS.into_iter().rfind(|speed| *speed < self.speed)
    }

    pub fn next_higher_speed(&self) -> Option<f32> {
        SPEEDS.into_iter().find(|speed| *speed > self.speed)
    }

    /// Turns the motion down or up, and stays at the same beat.
    pub fn set_stepped(&mut self, is_stepped: bool) {
        if is_stepped != self.is_stepped {
            let direction = self.direction();
            self.is_stepped = is_stepped;
            self.rest_after(self.timeline().beat());
            if let Some(direction) = direction.filter(|_| !self.is_at_end()) {
                self.play(direction);
            }
        }
    }

    /// Puts a new run in place of the old, at the beat where its timeline stands. A playback that was under way, or
    /// paused within a beat, goes on from as far into that beat.
    pub fn replace(&mut self, run: TimedRun) {
        let beat = run.timeline.beat();
        let goes_on = beat < run.timeline.last_beat() && !self.is_at_end() && *self.shown.end() == usize::MAX;
        let into_beat = self.time - f64::from(self.motion().span_of(beat).start);
        self.run = run;
        if goes_on {
            self.go_to(f64::from(self.motion().span_of(beat).start) + into_beat);
        } else {
            self.rest_after(beat);
        }
    }

    /// Pauses at a time.
    pub fn scrub(&mut self, time: f32) {
        if !time.is_nan() {
            self.state = State::Paused;
            self.shown = ALL_BEATS;
            self.go_to(f64::from(time));
        }
    }

    /// Goes to a beat, and shows it happen.
    pub fn step_to(&mut self, beat: usize) {
        if beat == 0 || beat > self.timeline().last_beat() {
            self.rest_after(beat);
        } else {
            self.state = State::Settling;
            self.shown = beat..=beat;
            self.go_to(f64::from(self.motion().span_of(beat).start));
        }
    }

    /// Pauses at a beat, with nothing in motion.
    pub fn rest_after(&mut self, beat: usize) {
        if beat >= self.timeline().last_beat() {
            self.scrub(self.motion().duration());
        } else if beat == 0 {
            self.scrub(0.0);
        } else {
            self.state = State::Paused;
            self.shown = beat..=beat;
            self.go_to(f64::from(self.motion().extent_of(beat).end));
        }
    }

    /// Plays forwards from the first sign of a beat, with all earlier ones at rest.
    pub fn play_from(&mut self, beat: usize) {
        self.state = State::Playing(Direction::Forwards);
        self.shown = beat..=usize::MAX;
        self.go_to(f64::from(self.motion().extent_of(beat).start));
    }

    /// Pauses if it is playing in this direction, and otherwise plays. From where the direction ends, it starts over.
    pub fn play_or_pause(&mut self, direction: Direction) {
        if self.state != State::Playing(direction) {
            self.play(direction);
        } else if self.is_stepped {
            self.rest_after(self.timeline().beat());
        } else {
            self.state = State::Paused;
        }
    }

    fn play(&mut self, direction: Direction) {
        match direction {
            Direction::Forwards if self.is_at_end() => self.scrub(0.0),
            Direction::Forwards if *self.shown.end() < self.timeline().last_beat() => {
                self.play_from(self.shown.end() + 1);
            }
            Direction::Forwards => self.shown = *self.shown.start()..=usize::MAX,
            Direction::Backwards if self.is_at_start() => self.scrub(self.motion().duration()),
            Direction::Backwards => self.scrub(self.position()),
        }
        self.state = State::Playing(direction);
    }

    /// Shows this run as far as `leader` shows another: at the same beat after a step, and otherwise at the same time.
    /// If this run is the longer, it gains on the leader towards the end, so that both end together.
    pub fn follow(&mut self, leader: &Self) {
        self.is_stepped = leader.is_stepped;
        let beat = leader.timeline().beat();
        if leader.is_at_end() {
            self.rest_after(usize::MAX);
        } else if leader.state == State::Settling && beat <= self.timeline().last_beat() {
            let into_beat = leader.time - f64::from(leader.motion().span_of(beat).start);
            self.step_to(beat);
            self.go_to(self.time + into_beat);
        } else if leader.shown == (beat..=beat) {
            self.rest_after(beat);
        } else {
            let excess = (self.motion().duration() - leader.motion().duration()).max(0.0);
            let progress = leader.position() / leader.motion().duration();
            self.scrub(leader.position() + excess * progress.powi(4));
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f32) {
        let played = f64::from(seconds * self.speed);
        match self.state {
            State::Paused => {}
            State::Playing(Direction::Forwards) => {
                self.go_to(self.time + played);
                if self.is_at_end() {
                    self.rest_after(usize::MAX);
                }
            }
            State::Playing(Direction::Backwards) => {
                self.go_to(self.time - played);
                if self.is_at_start() {
                    self.rest_after(0);
                }
            }
            State::Settling => {
                let beat = self.timeline().beat();
                self.go_to(self.time + played);
                if self.time as f32 >= self.motion().extent_of(beat).end {
                    self.rest_after(beat);
                }
            }
        }
    }

    fn go_to(&mut self, time: f64) {
        self.time = time.clamp(0.0, f64::from(self.motion().duration()));
        let beat = self.motion().beat_among(&self.shown, self.time as f32);
        self.run.timeline.seek(beat);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Coord, Grid};
    use crate::map::standard_layers::L1;
    use crate::map::{Map, Paint, Plane};
    use crate::rules::Rules;
    use crate::siege::{Plan, Rolls, Step, Target, Verb};

    /// A tunnel falls from one end, one column in each beat.
    fn tunnel(length: u32) -> TimedRun {
        let mut map = Map::new(Grid::default(), &Rules::built_in());
        map.paint(
            L1,
            (0..length).map(|column| Coord::new(column, 4)),
            &Paint::put(Plane::State, "raw_cavern"),
        );
        let steps = vec![Step::new(Verb::Collapse, Target::Hex(Coord::new(0, 4)))];
        TimedRun::of(Timeline::play_uncancelled(
            &map,
            &Plan { steps, rolls: Rolls::Always, ..Plan::default() },
        ))
    }

    /// Plays until nothing moves, and gives the seconds that it took.
    fn play_out(playback: &mut Playback) -> f32 {
        let mut seconds = 0.0;
        while playback.is_moving() {
            playback.advance(0.01);
            seconds += 0.01;
            assert!(seconds < 100.0);
        }
        seconds
    }

    fn columns_in_motion(playback: &Playback) -> Vec<u32> {
        playback.frame().slabs.iter().filter(|slab| slab.layer == L1).map(|slab| slab.at.column).collect()
    }

    #[test]
    fn a_run_plays_both_ways_at_the_speed_that_is_set_and_then_stops() {
        let mut playback = Playback::new(tunnel(5));
        let duration = playback.motion().duration();
        for (direction, speed, fallen) in [
            (Direction::Forwards, 1.0, 5),
            (Direction::Backwards, 4.0, 0),
            (Direction::Backwards, 0.5, 0),
            (Direction::Forwards, 2.0, 5),
        ] {
            playback.set_speed(speed);
            playback.play_or_pause(direction);
            assert!((play_out(&mut playback) - duration / speed).abs() < 0.02);
            assert_eq!((playback.timeline().losses().fallen, playback.frame().is_empty()), (fallen, true));
        }
        for (asked, speed) in [(0.0, 0.1), (f32::INFINITY, 16.0), (f32::NAN, 16.0)] {
            playback.set_speed(asked);
            assert_eq!(playback.speed(), speed);
        }
    }

    #[test]
    fn playing_either_way_and_scrubbing_come_to_the_same_frame() {
        let [mut forwards, mut backwards, mut scrubbed] =
            [5, 5, 5].map(|length| Playback::new(tunnel(length)));
        forwards.play_or_pause(Direction::Forwards);
        forwards.advance(1.0);
        forwards.play_or_pause(Direction::Forwards);
        forwards.advance(1.0);
        backwards.scrub(2.5);
        backwards.play_or_pause(Direction::Backwards);
        backwards.advance(1.5);
        scrubbed.scrub(1.0);
        assert_eq!(scrubbed.marks_opacity(), 0.0);
        assert!(columns_in_motion(&scrubbed).len() > 1 && !forwards.is_moving());
        for played in [forwards, backwards] {
            assert!(
                played.frame() == scrubbed.frame() && played.timeline().map() == scrubbed.timeline().map()
            );
        }
    }

    #[test]
    fn a_step_shows_its_beat_alone_and_playing_goes_on_with_the_next() {
        let mut playback = Playback::new(tunnel(5));
        playback.step_to(2);
        assert_eq!((columns_in_motion(&playback), playback.marks_opacity()), (vec![1], 1.0));
        play_out(&mut playback);
        assert_eq!((playback.timeline().beat(), playback.frame().is_empty()), (2, true));
        assert_eq!(playback.motion().beat_at(playback.position()), 2);

        playback.play_or_pause(Direction::Forwards);
        playback.advance(0.3);
        assert_eq!(columns_in_motion(&playback), [2]);
    }

    #[test]
    fn an_edit_keeps_a_pause_where_it_was_and_an_ended_run_at_its_end() {
        let mut playback = Playback::new(tunnel(5));
        playback.replace(tunnel(8));
        assert!(playback.is_at_end() && playback.timeline().beat() == 8);

        playback.scrub(1.0);
        let frame = playback.frame();
        let mut longer = tunnel(9);
        longer.timeline.seek(playback.timeline().beat());
        playback.replace(longer);
        assert!(playback.frame() == frame && !playback.is_moving());
    }

    #[test]
    fn with_the_motion_turned_down_every_beat_comes_in_turn_and_nothing_flies() {
        let mut playback = Playback::new(tunnel(3));
        playback.set_stepped(true);
        playback.play_or_pause(Direction::Forwards);
        let mut beats = Vec::new();
        while playback.is_moving() {
            playback.advance(0.1);
            assert!(playback.frame().is_empty());
            beats.push(playback.timeline().beat());
        }
        beats.dedup();
        assert_eq!(beats, [1, 2, 3]);
    }

    #[test]
    fn a_longer_run_starts_and_ends_with_the_one_that_it_follows() {
        let mut leader = Playback::new(tunnel(3));
        let mut follower = Playback::new(tunnel(9));
        leader.scrub(0.6);
        follower.follow(&leader);
        assert_eq!([&leader, &follower].map(columns_in_motion), [[0, 1], [0, 1]]);
        leader.step_to(2);
        follower.follow(&leader);
        assert_eq!(columns_in_motion(&follower), [1]);
        leader.scrub(leader.motion().duration() - 0.001);
        follower.follow(&leader);
        assert_eq!(follower.timeline().losses().fallen, 9);
    }
}
