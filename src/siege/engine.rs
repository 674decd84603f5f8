//! The one engine that plays a plan. It writes to the site's overlay and reports to a sink.

use std::sync::Arc;

use super::chance::Defences;
use super::event::{Cause, Event, Happening, Roll};
use super::site::{FloorSet, Site};
use super::{Plan, Step};
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Object};
use crate::survey;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rolls {
    #[default]
    Keyed,
    /// Every roll with a chance above 0 succeeds.
    Always,
    Never,
}

/// What a roll is for. The numbers are part of its key, and so never change.
#[derive(Clone, Copy)]
enum Purpose {
    Hit = 1,
    Critical = 2,
    Cascade = 3,
}

const NOT_UNDERMINED: &str = "no floor here is undermined";

/// A column as it was just before it fell.
struct Fallen {
    at: Coord,
    undermined: FloorSet,
    keeper: Defences,
}

pub(super) fn play(site: &mut Site<'_>, plan: &Plan, run: u64, rolls: Rolls, sink: impl FnMut(Event)) {
    site.reset();
    let map = site.map;
    let mut engine = Engine { site, sink, dice: Dice::new(plan.seed).with(run), rolls, step: 0, beat: 0 };
    for (number, step) in plan.steps.iter().enumerate() {
        engine.step = number;
        for at in step.target().hexes(map).unwrap_or_default() {
            engine.act(step, *at);
        }
    }
}

struct Engine<'a, 'map, Sink> {
    site: &'a mut Site<'map>,
    sink: Sink,
    dice: Dice,
    rolls: Rolls,
    step: usize,
    beat: usize,
}

impl<Sink: FnMut(Event)> Engine<'_, '_, Sink> {
    fn report(&mut self, at: Coord, happening: Happening) {
        (self.sink)(Event { step: self.step, beat: self.beat, at, happening });
    }

    fn roll(&self, purpose: Purpose, key: [u64; 2], chance: f64) -> Roll {
        let value = (self.rolls == Rolls::Keyed)
            .then(|| self.dice.with(purpose as u64).with(key[0]).with(key[1]).roll());
        Roll {
            chance,
            value,
            success: value.map_or(self.rolls == Rolls::Always && chance > 0.0, |value| value < chance),
        }
    }

    fn act(&mut self, step: &Step, at: Coord) {
        self.beat += 1;
        let done = match step {
            Step::Fire { weapon, shots, .. } => self.fire(at, weapon, *shots),
            Step::Collapse { .. } => self.damage(at).map(|_| self.bring_down(at, Cause::Supposed)),
            Step::CaveIn { .. } => self.damage(at).map(|damage| self.worsen(at, damage, Cause::CaveIn)),
            Step::Demolish { layer, .. } => self.demolish(at, layer),
        };
        if let Err(rule) = done {
            self.report(at, Happening::Refused { rule });
        }
    }

    fn damage(&mut self, at: Coord) -> Result<u8, &'static str> {
        self.site.hit_chance(at).map(|terms| terms.damage).ok_or(NOT_UNDERMINED)
    }

    fn fire(&mut self, at: Coord, weapon: &Id, shots: u32) -> Result<(), &'static str> {
        let weapons = &self.site.map.rules().weapons;
        let weapon = weapons.position(weapon.as_str()).ok_or("the ruleset has no such weapon")?;
        let critical_chance = weapons[weapon].critical;
        let earlier = self.site.column(at).shots;
        self.site.column_mut(at).shots += u64::from(shots);
        if shots == 0 {
            return Err("no shot is fired");
        }
        for taken in earlier..earlier + u64::from(shots) {
            let Some(terms) = self.site.hit_chance(at) else {
                // Once the column has fallen, the rest of a volley is not worth a line each.
                return if taken == earlier { Err(NOT_UNDERMINED) } else { Ok(()) };
            };
            self.beat += usize::from(taken > earlier);
            let roll = self.roll(Purpose::Hit, [at.key(), taken], terms.chance());
            self.report(at, Happening::Shot { weapon, number: taken + 1, terms, roll });
            if !roll.success {
                continue;
            }
            let critical = self.roll(Purpose::Critical, [at.key(), taken], critical_chance);
            if critical_chance > 0.0 {
                self.report(at, Happening::Critical { roll: critical });
            }
            if critical.success {
                self.bring_down(at, Cause::Critical)
            } else {
                self.worsen(at, terms.damage, Cause::Hit)
            }
        }
        Ok(())
    }

    /// One step of damage: a crack, a partial collapse, or a full one.
    fn worsen(&mut self, at: Coord, damage: u8, cause: Cause) {
        let hollow = self.site.floors_where(&self.site.column(at), |state| state.hollow);
        let first_to_go =
            if cause == Cause::CaveIn { hollow.iter().next_back() } else { hollow.iter().next() };
        match (damage, first_to_go) {
            (0, _) => {
                self.report(at, Happening::Crack);
                hollow.iter().for_each(|floor| self.crack(at, floor));
            }
            (1, Some(floor)) => {
                self.report(at, Happening::PartialCollapse { layer: self.site.floors[floor] });
                self.destroy(at, floor, &self.site.map.rules().siege.rubble_state);
            }
            _ => self.bring_down(at, cause),
        }
    }

    fn demolish(&mut self, at: Coord, layer: &Id) -> Result<(), &'static str> {
        let map = self.site.map;
        let floor = self.site.floors.iter().position(|floor| map.layers()[*floor].id() == layer);
        let floor = floor.ok_or("only floors collapse")?;
        self.site
            .state(&self.site.column(at), floor)
            .filter(|it| it.hollow)
            .ok_or("only a hollow hex can be demolished")?;
        self.report(at, Happening::Demolition { layer: self.site.floors[floor] });
        self.destroy(at, floor, &map.rules().siege.rubble_state);
        Ok(())
    }

    fn set_state(&mut self, at: Coord, floor: usize, state: &Id) {
        if let Some(state) = self.site.map.rules().states.position(state.as_str()) {
            self.site.column_mut(at).states[floor] = Some(state);
            self.report(at, Happening::FloorChanged { layer: self.site.floors[floor], state });
        }
    }

    fn crack(&mut self, at: Coord, floor: usize) {
        if let Some(state) = self.site.state(&self.site.column(at), floor) {
            self.set_state(at, floor, &state.cracks_to);
        }
        let rules = &self.site.map.rules().siege;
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
        let map = self.site.map;
        for (place, object) in map.objects.at(at).iter().enumerate() {
            let before = self.site.hit_points.get(&(at, place)).copied().unwrap_or(object.hp);
            let hp = harm(object.class, before);
            if hp < before && map.touches(object, self.site.floors[floor]) {
                self.site.hit_points.insert((at, place), hp);
                let object = if before == object.hp {
                    Arc::clone(object)
                } else {
                    Arc::new(Object { hp: before, ..Object::clone(object) })
                };
                self.report(
                    at,
                    if hp == 0 { Happening::Lost { object } } else { Happening::Hurt { object, hp } },
                );
            }
        }
    }

    /// A full collapse, and the cascade that follows, wave by wave.
    fn bring_down(&mut self, at: Coord, cause: Cause) {
        let mut front = vec![self.fall(at, cause)];
        for wave in 1.. {
            let (beat, mut tested) = (self.beat, false);
            self.beat += 1;
            for fallen in std::mem::take(&mut front) {
                for next in self.site.map.grid().neighbours(fallen.at) {
                    let Some(roll) = self.cascade_roll(&fallen, next) else { continue };
                    tested = true;
                    self.report(next, Happening::CascadeTest { from: fallen.at, wave, roll });
                    if roll.success {
                        front.push(self.fall(next, Cause::Cascade { from: fallen.at, wave }));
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

    /// `None` where the two are not structurally connected.
    fn cascade_roll(&mut self, fallen: &Fallen, next: Coord) -> Option<Roll> {
        let column = self.site.column(next);
        if self.site.floors_where(&column, |state| state.hollow).0 & fallen.undermined.0 == 0 {
            return None;
        }
        let keeper = self.site.keeper_defences(next, &column);
        let stopped = keeper.stops_cascade || fallen.keeper.stops_cascade;
        let chance = if stopped { 0.0 } else { self.site.map.rules().siege.cascade_chance / keeper.shoring };
        Some(self.roll(Purpose::Cascade, [fallen.at.min(next).key(), fallen.at.max(next).key()], chance))
    }

    fn fall(&mut self, at: Coord, cause: Cause) -> Fallen {
        let column = self.site.column(at);
        let undermined = self.site.floors_where(&column, |state| state.undermined);
        let keeper = self.site.keeper_defences(at, &column);
        let old_breach = self.breach(at);
        self.report(at, Happening::Fall { cause });
        for floor in undermined.iter() {
            self.destroy(at, floor, &self.site.map.rules().siege.void_state);
        }
        if let Some(breach) = self.breach(at).filter(|breach| Some(*breach) != old_breach) {
            self.report(at, Happening::Breach(breach));
        }
        Fallen { at, undermined, keeper }
    }

    fn breach(&self, at: Coord) -> Option<survey::Breach> {
        let site = &*self.site;
        let void = site.floors_where(&site.column(at), |state| state.id == site.map.rules().siege.void_state);
        survey::breach_of(site.map, |layer| void.iter().any(|floor| site.floors[floor] == layer))
    }
}
