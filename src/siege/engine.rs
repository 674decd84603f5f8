//! The one engine that resolves the steps of a plan. It keeps a run's damage in a [`SiegeState`] and reports each event
//! to a sink.
//!
//! A roll is keyed on the run's dice, its [`RollKind`], and either a column and the shots that it has taken or an
//! unordered pair of columns. These keys never change, since stored plans are replayed with them.

use std::sync::Arc;

use super::actions;
use super::chance::{HitChance, Impact};
use super::event::{Event, EventKind, FallCause, Roll};
use super::keeper_change::KeeperChange;
use super::refusal::{MAX_BEATS, MissingRule, Refusal};
use super::siege_state::{Column, SiegeState};
use super::step::splashed_columns;
use super::verb::{ActionKind, StrikeKind};
use super::{MAX_SHOTS, Step};
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Object};
use crate::progress::Progress;
use crate::survey::{self, Spot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Rolls {
    /// Each roll is a hash of its key.
    #[default]
    Keyed,
    /// Every roll with a chance above 0 succeeds.
    Always,
    /// Every roll fails.
    Never,
}

impl Rolls {
    #[inline]
    pub(super) fn roll(self, key: Dice, chance: f64) -> Roll {
        match self {
            Self::Keyed => Roll { chance, value: Some(key.roll()), success: key.roll() < chance },
            Self::Always => Roll { chance, value: None, success: chance > 0.0 },
            Self::Never => Roll { chance, value: None, success: false },
        }
    }
}

/// What a roll is for. The rolls of timed plans, in `turns::choices`, have numbers from 16 up.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RollKind {
    Hit,
    Critical,
    Cascade,
}

impl RollKind {
    /// Gives the kind's number. The number is part of a roll's key, and so must never change.
    pub fn key(self) -> u64 {
        match self {
            Self::Hit => 1,
            Self::Critical => 2,
            Self::Cascade => 3,
        }
    }
}

/// Gives the dice from which all of a run's cascade rolls are keyed.
pub(super) fn cascade_dice(run: Dice) -> Dice {
    run.with(RollKind::Cascade.key())
}

/// Lists the chance of each hit in turn that it takes to bring a column down, if none is critical. The list ends in 0
/// if the column never falls.
pub(super) fn hit_chances(state: &mut SiegeState<'_>, at: Coord, impact: Impact) -> Vec<f64> {
    /// The number of hits is limited, since a mod can define a state that stays the same when it cracks.
    const MAX_HITS: usize = 8;
    let progress = &Progress::default();
    let mut engine = Engine {
        state,
        sink: drop,
        dice: Dice::new(0),
        rolls: Rolls::Never,
        progress,
        step_index: 0,
        beat: 0,
        splashes: 0,
    };
    let mut chances = Vec::new();
    for hit in 0..=MAX_HITS {
        let Some(terms) = engine.state.hit_chance(at) else { break };
        engine.worsen(at, terms.damage, FallCause::Hit);
        chances.push(if hit < MAX_HITS { terms.chance(impact) } else { 0.0 });
    }
    state.reset();
    chances
}

/// What becomes of the rest of a volley once its own column has no undermined floor.
#[derive(Clone, Copy, PartialEq, Eq)]
enum VolleyEnd {
    /// The volley goes on for as long as its splash can harm another column.
    WithItsSplash,
    WithItsColumn,
}

/// One shot, as it reaches one column.
#[derive(Clone, Copy)]
struct Shot {
    /// An index into the ruleset's weapons.
    weapon: usize,
    aimed_at: Coord,
    /// The number of shots that the column has taken before this one.
    earlier_shots: u64,
}

pub(super) struct Engine<'a, 'map, Sink> {
    pub state: &'a mut SiegeState<'map>,
    pub sink: Sink,
    pub dice: Dice,
    pub rolls: Rolls,
    pub progress: &'a Progress,
    pub step_index: usize,
    pub beat: usize,
    /// The number of times that splash has reached a column. Each time counts as one beat towards the limit on a run's
    /// length.
    pub splashes: usize,
}

impl<Sink: FnMut(Event)> Engine<'_, '_, Sink> {
    /// Says whether the run has been cancelled. Every long loop of the engine then ends early, and
    /// [`super::playing::play`] fails.
    fn is_cancelled(&self) -> bool {
        self.progress.check_cancelled().is_err()
    }

    fn is_too_long(&self) -> bool {
        self.beat + self.splashes > MAX_BEATS
    }

    fn report(&mut self, at: Coord, kind: EventKind) {
        (self.sink)(Event { step: self.step_index, beat: self.beat, at, kind, timing: None });
    }

    fn roll(&self, kind: RollKind, key: [u64; 2], chance: f64) -> Roll {
        self.rolls.roll(self.dice.with(kind.key()).with(key[0]).with(key[1]), chance)
    }

    /// Starts a new beat and calls `strike`. If the strike is refused, reports the refusal.
    pub fn attempt(&mut self, at: Coord, strike: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        if self.is_cancelled() {
            return;
        }
        self.beat += 1;
        if let Err(refusal) = strike(self) {
            self.report(at, EventKind::Refused { refusal });
        }
    }

    fn refuse(&mut self, at: Coord, refusal: Refusal) {
        self.attempt(at, |_| Err(refusal));
    }

    /// Performs an action at one hex. Gives the hex that is to be demolished next, if the action brings one down.
    pub fn act(&mut self, kind: ActionKind, step: &Step, at: Coord) -> Option<Spot> {
        self.beat += 1;
        match actions::perform(self.state.map, self.state.techs, kind, step, at, self.progress) {
            Ok(effects) => {
                for (at, event) in effects.events {
                    self.report(at, event);
                }
                effects.demolishes
            }
            Err(refusal) => {
                self.report(at, EventKind::Refused { refusal });
                None
            }
        }
    }

    pub fn strike(&mut self, kind: StrikeKind, step: &Step) {
        let hexes = step.hexes(self.state.map);
        match kind {
            StrikeKind::Fire => {
                self.attempt_each(&hexes, |engine, at| {
                    engine.fire(at, &step.weapon, step.shots, VolleyEnd::WithItsSplash)
                });
            }
            StrikeKind::FireUntilFallen => {
                self.attempt_each(&hexes, |engine, at| engine.fire_until_fallen(at, &step.weapon));
            }
            StrikeKind::Barrage => self.barrage(step, &hexes),
            StrikeKind::Collapse => self.attempt_each(&hexes, Self::collapse),
            StrikeKind::CaveIn => self.attempt_each(&hexes, Self::cave_in),
            StrikeKind::Demolish => self.attempt_each(&hexes, |engine, at| engine.demolish(at, &step.layer)),
        }
    }

    fn attempt_each(&mut self, hexes: &[Coord], strike: impl Fn(&mut Self, Coord) -> Result<(), Refusal>) {
        for &at in hexes {
            self.attempt(at, |engine| strike(engine, at));
        }
    }

    /// In each round, fires one shot at each column that still has an undermined floor.
    fn barrage(&mut self, step: &Step, area: &[Coord]) {
        let mut standing = area.to_vec();
        for round in 0..step.shots.max(1) {
            if self.is_cancelled() {
                return;
            }
            if round > 0 && self.is_too_long() {
                self.refuse(standing[0], Refusal::RunTooLong);
                return;
            }
            standing.retain(|&at| {
                let stands = self.state.hit_chance(at).is_some();
                if stands {
                    self.attempt(at, |engine| {
                        engine.fire(at, &step.weapon, step.shots.min(1), VolleyEnd::WithItsColumn)
                    });
                }
                stands
            });
            if standing.is_empty() {
                if round == 0
                    && let Some(&first) = area.first()
                {
                    self.refuse(first, Refusal::NotUndermined);
                }
                return;
            }
        }
    }

    pub fn collapse(&mut self, at: Coord) -> Result<(), Refusal> {
        if self.state.column(at).undermined.is_empty() {
            return Err(Refusal::NotUndermined);
        }
        self.bring_down(at, FallCause::Supposed);
        Ok(())
    }

    pub fn cave_in(&mut self, at: Coord) -> Result<(), Refusal> {
        let Some(terms) = self.state.hit_chance(at) else { return Err(Refusal::NotUndermined) };
        self.worsen(at, terms.damage, FallCause::CaveIn);
        Ok(())
    }

    /// Fires one shot. If its own column has nothing left to harm, the shot may still harm the columns that it
    /// splashes.
    pub fn fire_once(&mut self, at: Coord, weapon: &Id) -> Result<(), Refusal> {
        self.fire(at, weapon, 1, VolleyEnd::WithItsSplash)
    }

    fn fire_until_fallen(&mut self, at: Coord, weapon: &Id) -> Result<(), Refusal> {
        if let Some(terms) = self.state.hit_chance(at) {
            if terms.chance(Impact::PLAIN) == 0.0 {
                return Err(Refusal::Invulnerable);
            }
            if self.rolls == Rolls::Never {
                return Err(Refusal::RollsForcedToFail);
            }
        }
        self.fire(at, weapon, MAX_SHOTS, VolleyEnd::WithItsColumn)
    }

    fn fire(&mut self, at: Coord, weapon: &Id, shots: u32, end: VolleyEnd) -> Result<(), Refusal> {
        let weapons = &self.state.map.rules().weapons;
        let weapon = weapons.position(weapon.as_str()).ok_or(MissingRule::Weapon)?;
        let shots_taken = self.state.shots_taken.entry(at).or_default();
        let first_shot = *shots_taken;
        *shots_taken += u64::from(shots);
        if shots == 0 {
            return Err(Refusal::NoShots);
        }
        let splashed = splashed_columns(self.state.map.grid(), at, &weapons[weapon]);
        for earlier_shots in first_shot..first_shot + u64::from(shots) {
            let terms = self.state.hit_chance(at);
            if terms.is_none() && (end == VolleyEnd::WithItsColumn || !self.is_any_undermined(&splashed)) {
                // Once nothing is left to harm, the volley ends. Only a volley that fired no shot at all is logged as
                // refused.
                return if earlier_shots == first_shot { Err(Refusal::NotUndermined) } else { Ok(()) };
            }
            if self.is_too_long() {
                return Err(Refusal::RunTooLong);
            }
            if self.is_cancelled() {
                break;
            }
            if earlier_shots > first_shot {
                self.beat += 1;
            }
            let beat = self.beat;
            if let Some(terms) = terms {
                self.roll_hit(at, Shot { weapon, aimed_at: at, earlier_shots }, terms);
            }
            self.splash(&splashed, weapon, at, beat);
        }
        Ok(())
    }

    fn is_any_undermined(&mut self, columns: &[Coord]) -> bool {
        columns.iter().any(|at| !self.state.column(*at).undermined.is_empty())
    }

    /// Rolls for a hit on each of the `splashed` columns in turn, each in the state that the earlier rolls have left.
    /// The shot began in `beat`.
    fn splash(&mut self, splashed: &[Coord], weapon: usize, aimed_at: Coord, mut beat: usize) {
        for &at in splashed {
            self.splashes += 1;
            let shots_taken = self.state.shots_taken.entry(at).or_default();
            let earlier_shots = *shots_taken;
            *shots_taken += 1;
            let Some(terms) = self.state.hit_chance(at) else { continue };
            // The waves of a cascade have their beats to themselves, so the rest of the splash takes a new one.
            if self.beat != beat {
                self.beat += 1;
                beat = self.beat;
            }
            self.roll_hit(at, Shot { weapon, aimed_at, earlier_shots }, terms);
        }
    }

    /// Rolls for a hit on one column and then for a critical, and plays all that follows from them.
    fn roll_hit(&mut self, at: Coord, Shot { weapon, aimed_at, earlier_shots }: Shot, terms: HitChance) {
        let kind = &self.state.map.rules().weapons[weapon];
        let key = [at.key(), earlier_shots];
        let roll = self.roll(RollKind::Hit, key, terms.chance(Impact::on(at, aimed_at, kind)));
        self.report(at, EventKind::Shot { weapon, aimed_at, number: earlier_shots + 1, terms, roll });
        if !roll.success {
            return;
        }
        let critical = self.roll(RollKind::Critical, key, kind.critical);
        if kind.critical > 0.0 {
            self.report(at, EventKind::Critical { roll: critical });
        }
        self.land_hit(at, terms, critical.success);
    }

    /// Plays all that follows from a hit on a column. `terms` are the terms of the chance that the hit had.
    pub fn land_hit(&mut self, at: Coord, terms: HitChance, is_critical: bool) {
        if is_critical {
            self.bring_down(at, FallCause::Critical);
        } else {
            self.worsen(at, terms.damage, FallCause::Hit);
        }
    }

    /// Takes a column from its `damage` to the next stage: a crack, a partial collapse, or a full collapse.
    fn worsen(&mut self, at: Coord, damage: u8, cause: FallCause) {
        let hollow = self.state.column(at).hollow;
        let first_to_collapse =
            if cause == FallCause::CaveIn { hollow.iter().next_back() } else { hollow.iter().next() };
        match (damage, first_to_collapse) {
            (0, _) => {
                self.report(at, EventKind::Crack);
                for floor in hollow.iter() {
                    self.crack(at, floor);
                }
            }
            (1, Some(floor)) => {
                self.report(at, EventKind::PartialCollapse { layer: self.state.floors[floor] });
                self.turn_to_rubble(at, floor);
            }
            _ => self.bring_down(at, cause),
        }
    }

    pub fn demolish(&mut self, at: Coord, layer: &Id) -> Result<(), Refusal> {
        let map = self.state.map;
        let Some(floor) = self.state.floors.iter().position(|floor| map.layer(*floor).id() == layer) else {
            return Err(Refusal::DemolishOffFloor);
        };
        if !self.state.column(at).hollow.contains(floor) {
            return Err(Refusal::DemolishNotHollow);
        }
        self.report(at, EventKind::Demolition { layer: self.state.floors[floor] });
        self.turn_to_rubble(at, floor);
        Ok(())
    }

    fn turn_to_rubble(&mut self, at: Coord, floor: usize) {
        let before = self.state.column(at);
        self.destroy(at, floor, &self.state.map.rules().siege.rubble_state);
        // In a mod whose rubble is not undermined, the column passes to the owner of a lower floor.
        let after = self.state.column(at);
        if let Some(change) = KeeperChange::between(self.state, &before, &after) {
            self.report(at, EventKind::KeeperChanged(change.into()));
        }
    }

    fn set_floor_state(&mut self, at: Coord, floor: usize, state: &Id) {
        if let Some(state) = self.state.map.rules().states.position(state.as_str()) {
            self.state.set_state(at, floor, state);
            self.report(at, EventKind::FloorChanged { layer: self.state.floors[floor], state });
        }
    }

    fn crack(&mut self, at: Coord, floor: usize) {
        let rules = self.state.map.rules();
        if let Some(state) = self.state.column(at).states[floor] {
            self.set_floor_state(at, floor, &rules.states[usize::from(state)].cracks_to);
        }
        self.harm_objects(at, floor, |class, hp| match class {
            Class::Building => hp.saturating_sub(rules.siege.crack_building_damage).max(1),
            Class::Unit => hp.saturating_sub(rules.siege.crack_unit_damage).max(1),
            Class::Connection
            | Class::Start
            | Class::City
            | Class::Label
            | Class::Intended
            | Class::Conflict => hp,
        });
    }

    fn destroy(&mut self, at: Coord, floor: usize, new_state: &Id) {
        self.set_floor_state(at, floor, new_state);
        self.harm_objects(at, floor, |class, hp| match class {
            Class::Building | Class::Unit | Class::Connection => 0,
            Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => hp,
        });
    }

    /// Gives each surviving object with an end on `floor` the HP that `hp_after` says. An object with 0 HP is lost.
    fn harm_objects(&mut self, at: Coord, floor: usize, hp_after: impl Fn(Class, u8) -> u8) {
        let map = self.state.map;
        for (index, object) in map.objects.at(at).iter().enumerate() {
            let hp_before = self.state.hit_points.get(&(at, index)).copied().unwrap_or(object.hp);
            let hp = hp_after(object.class, hp_before);
            if hp >= hp_before || !map.touches(object, self.state.floors[floor]) {
                continue;
            }
            self.state.hit_points.insert((at, index), hp);
            let object = if hp_before == object.hp {
                Arc::clone(object)
            } else {
                Arc::new(Object { hp: hp_before, ..Object::clone(object) })
            };
            let kind = if hp == 0 { EventKind::Lost { object } } else { EventKind::Hurt { object, hp } };
            self.report(at, kind);
        }
    }

    /// Plays a full collapse and the cascade that follows it, wave by wave.
    fn bring_down(&mut self, at: Coord, cause: FallCause) {
        let map = self.state.map;
        let base_chance = map.rules().siege.cascade_chance;
        let mut just_fallen = vec![(at, self.fall(at, cause))];
        let mut wave = 0;
        while !just_fallen.is_empty() {
            wave += 1;
            self.beat += 1;
            let mut has_tested = false;
            for (from, fallen) in std::mem::take(&mut just_fallen) {
                if self.is_cancelled() {
                    return;
                }
                for next in map.grid().neighbours(from) {
                    let Some(terms) = fallen.cascade_chance(&self.state.column(next), base_chance) else {
                        continue;
                    };
                    let pair = [from.min(next).key(), from.max(next).key()];
                    let roll = self.roll(RollKind::Cascade, pair, terms.chance());
                    has_tested = true;
                    self.report(next, EventKind::CascadeTest { from, wave, terms, roll });
                    if roll.success {
                        just_fallen.push((next, self.fall(next, FallCause::Cascade { from, wave })));
                    }
                }
            }
            // A wave that tests no column takes no beat.
            if !has_tested {
                self.beat -= 1;
            }
        }
    }

    /// Makes one column fall, and gives the column as it was just before.
    fn fall(&mut self, at: Coord, cause: FallCause) -> Column {
        let column = self.state.column(at);
        let old_breach = self.breach(at);
        self.report(at, EventKind::Fall { cause });
        for floor in column.undermined.iter() {
            self.destroy(at, floor, &self.state.map.rules().siege.void_state);
        }
        if let Some(breach) = self.breach(at).filter(|breach| Some(*breach) != old_breach) {
            self.report(at, EventKind::Breach(breach));
            for object in survey::standing_objects(self.state.map, at) {
                self.report(at, EventKind::Sunk { object: Arc::clone(object) });
            }
        }
        column
    }

    fn breach(&mut self, at: Coord) -> Option<survey::Breach> {
        let void = self.state.column(at).void;
        if void.is_empty() {
            return None;
        }
        survey::breach_of(self.state.map, |layer| void.iter().any(|floor| self.state.floors[floor] == layer))
    }
}
