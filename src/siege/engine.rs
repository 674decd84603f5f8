//! The one engine that plays a plan. It writes to the site and reports to a sink.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actions::Action;
use super::event::{Event, EventKind, FallCause, Roll};
use super::keeper_change::KeeperChange;
use super::siege_state::{Column, SiegeState};
use super::{MAX_SHOTS, Step, Verb};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map, Object, Paint, Plane};
use crate::progress::Progress;
use crate::survey;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Rolls {
    #[default]
    Keyed,
    /// Every roll with a chance above 0 succeeds.
    Always,
    Never,
}

/// What a roll is for. The numbers are part of its key, and so never change.
#[derive(Clone, Copy)]
enum RollKind {
    Hit = 1,
    Critical = 2,
    Cascade = 3,
}

/// Shots times hexes can pass any memory, so a run fires no more after this many moments of its timeline.
const MAX_BEATS: usize = 2_000_000;
const TOO_LONG: &str = "a run fires no more after 2,000,000 shots, waves and actions";
const NOT_UNDERMINED: &str = "no floor here is undermined";

/// What the keys of a run's cascade rolls start with.
pub(super) fn cascade_dice(run: Dice) -> Dice {
    run.with(RollKind::Cascade as u64)
}

/// Plays one run, whose `dice` are given. Once `progress` is cancelled it fails, with only some events reported.
pub(super) fn play(
    siege: &mut SiegeState<'_>,
    steps: &[Step],
    dice: Dice,
    rolls: Rolls,
    progress: &Progress,
    mut sink: impl FnMut(Event),
) -> Result<()> {
    siege.reset();
    let (start, techs) = (siege.map, siege.techs);
    if steps.iter().all(|step| step.verb.is_structural()) {
        let mut engine = Engine { siege, sink, dice, rolls, progress, step: 0, beat: 0 };
        for step in steps {
            engine.strike(step);
            progress.check_cancelled()?;
            engine.step += 1;
        }
        return Ok(());
    }
    // Work reads the whole map, so the events of each action are applied to a copy before the next.
    let (mut map, mut shots, mut beat): (Map, _, _) = (start.clone(), Default::default(), 0);
    for (number, step) in steps.iter().enumerate() {
        let mut act = |action: &mut dyn FnMut(&mut Collecting<'_, '_, '_>)| -> Result<()> {
            let (mut siege, mut events) = (SiegeState::new(&map, techs), Vec::new());
            siege.shots = std::mem::take(&mut shots);
            let collect: &mut dyn FnMut(Event) = &mut |event| events.push(event);
            let mut engine =
                Engine { siege: &mut siege, sink: collect, dice, rolls, progress, step: number, beat };
            action(&mut engine);
            beat = engine.beat;
            let repainted = repainted_columns(&mut siege, &events);
            shots = siege.shots;
            for event in events {
                progress.check_cancelled()?;
                event.apply(&mut map);
                sink(event);
            }
            let mut siege = SiegeState::new(&map, techs);
            for (at, before) in repainted {
                let after = siege.read(at);
                if let Some(change) = KeeperChange::between(&siege, &before, &after) {
                    sink(Event { step: number, beat, at, kind: EventKind::KeeperChanged(change.into()) });
                }
            }
            Ok(progress.check_cancelled()?)
        };
        if step.verb.is_structural() {
            act(&mut |engine| engine.strike(step))?;
            continue;
        }
        // A unit goes to the nearest hex of a region, and any other work is done at each.
        let hexes = step.hexes(start);
        for &at in &hexes[..hexes.len().min(if step.verb == Verb::March { 1 } else { usize::MAX })] {
            let mut doomed = None;
            act(&mut |engine| doomed = engine.work(step, at))?;
            if let Some((layer, at)) = doomed {
                act(&mut |engine| engine.attempt(at, |engine| engine.demolish(at, start.layer(layer).id())))?;
            }
        }
    }
    Ok(())
}

/// The columns in which `events` will paint a state or an owner, as they are beforehand.
fn repainted_columns(siege: &mut SiegeState<'_>, events: &[Event]) -> BTreeMap<Coord, Column> {
    let mut columns = BTreeMap::new();
    for event in events {
        if let EventKind::Painted { paint: Paint::Put(Plane::State | Plane::Owner, _), .. } = event.kind {
            columns.entry(event.at).or_insert_with(|| siege.read(event.at));
        }
    }
    columns
}

/// The chance of each hit in turn that brings a column down, if none is critical. It ends in 0 if none does.
pub(super) fn hit_chances(siege: &mut SiegeState<'_>, at: Coord) -> Vec<f64> {
    /// A mod can give a state that cracks to itself.
    const MAX_HITS: usize = 8;
    let progress = &Progress::default();
    let mut engine =
        Engine { siege, sink: drop, dice: Dice::new(0), rolls: Rolls::Never, progress, step: 0, beat: 0 };
    let next = |hit| {
        let terms = engine.siege.hit_chance(at)?;
        engine.worsen(at, terms.damage, FallCause::Hit);
        Some(if hit < MAX_HITS { terms.chance() } else { 0.0 })
    };
    let chances = (0..=MAX_HITS).map_while(next).collect();
    siege.reset();
    chances
}

type Collecting<'a, 'map, 'sink> = Engine<'a, 'map, &'sink mut dyn FnMut(Event)>;

struct Engine<'a, 'map, Sink> {
    siege: &'a mut SiegeState<'map>,
    sink: Sink,
    dice: Dice,
    rolls: Rolls,
    progress: &'a Progress,
    step: usize,
    beat: usize,
}

impl<Sink: FnMut(Event)> Engine<'_, '_, Sink> {
    /// Every long loop of the engine ends early on this, and [`play`] then fails.
    fn is_cancelled(&self) -> bool {
        self.progress.check_cancelled().is_err()
    }

    fn report(&mut self, at: Coord, kind: EventKind) {
        (self.sink)(Event { step: self.step, beat: self.beat, at, kind });
    }

    fn roll(&self, purpose: RollKind, key: [u64; 2], chance: f64) -> Roll {
        let value = (self.rolls == Rolls::Keyed)
            .then(|| self.dice.with(purpose as u64).with(key[0]).with(key[1]).roll());
        Roll {
            chance,
            value,
            success: value.map_or(self.rolls == Rolls::Always && chance > 0.0, |value| value < chance),
        }
    }

    fn attempt(&mut self, at: Coord, action: impl FnOnce(&mut Self) -> Result<(), &'static str>) {
        if self.is_cancelled() {
            return;
        }
        self.beat += 1;
        if let Err(rule) = action(self) {
            self.report(at, EventKind::Refused { rule: rule.into() });
        }
    }

    /// Gives the hex that the work brings down, if it does.
    fn work(&mut self, step: &Step, at: Coord) -> Option<survey::Spot> {
        self.beat += 1;
        let work = Action::perform(self.siege.map, self.siege.techs, step, at, self.progress);
        let work = work.map_err(|rule| self.report(at, EventKind::Refused { rule: rule.into() })).ok()?;
        work.events.into_iter().for_each(|(at, kind)| self.report(at, kind));
        work.demolishes
    }

    fn strike(&mut self, step: &Step) {
        let hexes = step.hexes(self.siege.map);
        if step.verb == Verb::Barrage {
            return self.barrage(step, &hexes);
        }
        for &at in hexes.iter() {
            self.attempt(at, |this| match step.verb {
                Verb::Fire => this.fire(at, &step.weapon, step.shots),
                Verb::FireUntilFallen => match this.siege.hit_chance(at) {
                    Some(terms) if terms.chance() == 0.0 => Err("no shot can harm this column"),
                    Some(_) if this.rolls == Rolls::Never => Err("no roll succeeds"),
                    _ => this.fire(at, &step.weapon, MAX_SHOTS),
                },
                Verb::Collapse => this.damage(at).map(|_| this.bring_down(at, FallCause::Supposed)),
                Verb::CaveIn => this.damage(at).map(|damage| this.worsen(at, damage, FallCause::CaveIn)),
                _ => this.demolish(at, &step.layer),
            });
        }
    }

    /// In each round, a shot at each column that still has something to lose.
    fn barrage(&mut self, step: &Step, area: &[Coord]) {
        let mut standing = area.to_vec();
        for round in 0..step.shots.max(1) {
            if self.is_cancelled() {
                return;
            }
            if round > 0 && self.beat > MAX_BEATS {
                return self.attempt(standing[0], |_| Err(TOO_LONG));
            }
            standing.retain(|at| {
                let stands = self.siege.hit_chance(*at).is_some();
                stands
                    .then(|| self.attempt(*at, |this| this.fire(*at, &step.weapon, step.shots.min(1))))
                    .is_some()
            });
            if standing.is_empty() {
                return area
                    .first()
                    .filter(|_| round == 0)
                    .into_iter()
                    .for_each(|at| self.attempt(*at, |_| Err(NOT_UNDERMINED)));
            }
        }
    }

    fn damage(&mut self, at: Coord) -> Result<u8, &'static str> {
        self.siege.hit_chance(at).map(|terms| terms.damage).ok_or(NOT_UNDERMINED)
    }

    fn fire(&mut self, at: Coord, weapon: &Id, shots: u32) -> Result<(), &'static str> {
        let weapons = &self.siege.map.rules().weapons;
        let weapon = weapons.position(weapon.as_str()).ok_or("the ruleset has no such weapon")?;
        let critical_chance = weapons[weapon].critical;
        let taken = self.siege.shots.entry(at).or_default();
        let earlier = std::mem::replace(taken, *taken + u64::from(shots));
        if shots == 0 {
            return Err("no shot is fired");
        }
        for taken in earlier..earlier + u64::from(shots) {
            let Some(terms) = self.siege.hit_chance(at) else {
                // Once the column has fallen, the rest of a volley is not worth a line each.
                return if taken == earlier { Err(NOT_UNDERMINED) } else { Ok(()) };
            };
            if self.beat > MAX_BEATS {
                return Err(TOO_LONG);
            }
            if self.is_cancelled() {
                break;
            }
            self.beat += usize::from(taken > earlier);
            let roll = self.roll(RollKind::Hit, [at.key(), taken], terms.chance());
            self.report(at, EventKind::Shot { weapon, number: taken + 1, terms, roll });
            if !roll.success {
                continue;
            }
            let critical = self.roll(RollKind::Critical, [at.key(), taken], critical_chance);
            if critical_chance > 0.0 {
                self.report(at, EventKind::Critical { roll: critical });
            }
            if critical.success {
                self.bring_down(at, FallCause::Critical)
            } else {
                self.worsen(at, terms.damage, FallCause::Hit)
            }
        }
        Ok(())
    }

    /// One step of damage: a crack, a partial collapse, or a full one.
    fn worsen(&mut self, at: Coord, damage: u8, cause: FallCause) {
        let hollow = self.siege.column(at).hollow;
        let first_to_go =
            if cause == FallCause::CaveIn { hollow.iter().next_back() } else { hollow.iter().next() };
        match (damage, first_to_go) {
            (0, _) => {
                self.report(at, EventKind::Crack);
                hollow.iter().for_each(|floor| self.crack(at, floor));
            }
            (1, Some(floor)) => {
                self.report(at, EventKind::PartialCollapse { layer: self.siege.floors[floor] });
                self.turn_to_rubble(at, floor);
            }
            _ => self.bring_down(at, cause),
        }
    }

    fn demolish(&mut self, at: Coord, layer: &Id) -> Result<(), &'static str> {
        let map = self.siege.map;
        let floor = self.siege.floors.iter().position(|floor| map.layer(*floor).id() == layer);
        let floor = floor.ok_or("only floors collapse")?;
        if !self.siege.column(at).hollow.has(floor) {
            return Err("only a hollow hex can be demolished");
        }
        self.report(at, EventKind::Demolition { layer: self.siege.floors[floor] });
        self.turn_to_rubble(at, floor);
        Ok(())
    }

    fn turn_to_rubble(&mut self, at: Coord, floor: usize) {
        let before = self.siege.column(at);
        self.destroy(at, floor, &self.siege.map.rules().siege.rubble_state);
        // In a mod whose rubble is not undermined, the column passes to the owner of a lower floor.
        let after = self.siege.column(at);
        if let Some(change) = KeeperChange::between(self.siege, &before, &after) {
            self.report(at, EventKind::KeeperChanged(change.into()));
        }
    }

    fn set_state(&mut self, at: Coord, floor: usize, state: &Id) {
        if let Some(state) = self.siege.map.rules().states.position(state.as_str()) {
            self.siege.set_state(at, floor, state);
            self.report(at, EventKind::FloorChanged { layer: self.siege.floors[floor], state });
        }
    }

    fn crack(&mut self, at: Coord, floor: usize) {
        if let Some(state) = self.siege.column(at).states[floor] {
            self.set_state(at, floor, &self.siege.map.rules().states[usize::from(state)].cracks_to);
        }
        let rules = &self.siege.map.rules().siege;
        self.harm_objects(at, floor, |class, hp| match class {
            Class::Building => hp.saturating_sub(rules.crack_building_damage).max(1),
            Class::Unit => hp.saturating_sub(rules.crack_unit_damage).max(1),
            _ => hp,
        });
    }

    fn destroy(&mut self, at: Coord, floor: usize, becomes: &Id) {
        self.set_state(at, floor, becomes);
        self.harm_objects(at, floor, |class, hp| match class {
            Class::Building | Class::Unit | Class::Connection => 0,
            _ => hp,
        });
    }

    /// Gives each surviving object with an end on `floor` the HP that `harm` says, where 0 is lost.
    fn harm_objects(&mut self, at: Coord, floor: usize, harm: impl Fn(Class, u8) -> u8) {
        let map = self.siege.map;
        for (place, object) in map.objects.at(at).iter().enumerate() {
            let before = self.siege.hit_points.get(&(at, place)).copied().unwrap_or(object.hp);
            let hp = harm(object.class, before);
            if hp < before && map.touches(object, self.siege.floors[floor]) {
                self.siege.hit_points.insert((at, place), hp);
                let object = if before == object.hp {
                    Arc::clone(object)
                } else {
                    Arc::new(Object { hp: before, ..Object::clone(object) })
                };
                self.report(
                    at,
                    if hp == 0 { EventKind::Lost { object } } else { EventKind::Hurt { object, hp } },
                );
            }
        }
    }

    /// A full collapse, and the cascade that follows, wave by wave.
    fn bring_down(&mut self, at: Coord, cause: FallCause) {
        let mut front = vec![self.fall(at, cause)];
        for wave in 1.. {
            let (beat, mut tested) = (self.beat, false);
            self.beat += 1;
            for (from, fallen) in std::mem::take(&mut front) {
                if self.is_cancelled() {
                    return;
                }
                for next in self.siege.map.grid().neighbours(from) {
                    let base = self.siege.map.rules().siege.cascade_chance;
                    let Some(terms) = fallen.pull_on(&self.siege.column(next), base) else { continue };
                    let roll = self.roll(
                        RollKind::Cascade,
                        [from.min(next).key(), from.max(next).key()],
                        terms.chance(),
                    );
                    tested = true;
                    self.report(next, EventKind::CascadeTest { from, wave, terms, roll });
                    if roll.success {
                        front.push(self.fall(next, FallCause::Cascade { from, wave }));
                    }
                }
            }
            if !tested {
                self.beat = beat;
            }
            if front.is_empty() {
                break;
            }
        }
    }

    /// Gives the column as it was just before.
    fn fall(&mut self, at: Coord, cause: FallCause) -> (Coord, Column) {
        let (column, old_breach) = (self.siege.column(at), self.breach(at));
        self.report(at, EventKind::Fall { cause });
        for floor in column.undermined.iter() {
            self.destroy(at, floor, &self.siege.map.rules().siege.void_state);
        }
        if let Some(breach) = self.breach(at).filter(|breach| Some(*breach) != old_breach) {
            self.report(at, EventKind::Breach(breach));
            for object in survey::standing_objects(self.siege.map, at) {
                self.report(at, EventKind::Sunk { object: Arc::clone(object) });
            }
        }
        (at, column)
    }

    fn breach(&mut self, at: Coord) -> Option<survey::Breach> {
        let void = Some(self.siege.column(at).void).filter(|void| !void.is_empty())?;
        survey::breach_of(self.siege.map, |layer| void.iter().any(|floor| self.siege.floors[floor] == layer))
    }
}
