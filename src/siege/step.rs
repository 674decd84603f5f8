//! One step of a plan: a verb, a target, and the inputs that the verb takes.
//!
//! One struct serves for the steps of every verb. An input that the verb does not take is neither checked nor stored.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::plan_error::{FieldError, PlanError, check_field};
use super::verb::{StepInput, Verb};
use crate::grid::{Coord, Grid};
use crate::id::{Id, PlayerId};
use crate::map::{Class, MAX_BARRAGE_RADIUS, MAX_SHOTS, Map, Order, Target};
use crate::rules::Weapon;
use crate::text::counted;

/// Lists the other columns that a shot at `at` splashes, in reading order. The splash crosses a seam, but reaches no column
/// twice.
pub(super) fn splashed_columns(grid: Grid, at: Coord, weapon: &Weapon) -> Vec<Coord> {
    if weapon.splash.radius == 0 {
        return Vec::new();
    }
    let within_radius = grid.hex(at).range(weapon.splash.radius).filter_map(|hex| grid.coord(hex));
    let mut columns: Vec<_> = within_radius.filter(|other| *other != at).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub verb: Verb,
    pub at: Target,
    pub layer: Id,
    /// The unit or the player who acts, depending on the verb. `none` means that any unit in position may act.
    pub actor: Id,
    pub weapon: Id,
    pub shots: u32,
    pub radius: u32,
}

impl Step {
    pub fn new(verb: Verb, at: Target) -> Self {
        Self { verb, at, layer: Id::NONE, actor: Id::NONE, weapon: Id::NONE, shots: 1, radius: 0 }
    }

    /// Makes a step at one hex of one layer.
    pub fn on(verb: Verb, layer: &Id, at: Coord) -> Self {
        Self { layer: layer.clone(), ..Self::new(verb, Target::Hex(at)) }
    }

    /// Gives the step that does the same as an order, with no unit and no weapon. Gives `None` for an order that exists
    /// only in timed plans.
    pub fn of_order(order: &Order) -> Option<Self> {
        let on_column = |verb, at: &Target| Self::new(verb, at.clone());
        let on_hex = |verb, at: &Target, layer: &Id| Self { layer: layer.clone(), ..on_column(verb, at) };
        let by_player =
            |verb, at, layer, by: &PlayerId| Self { actor: by.to_id(), ..on_hex(verb, at, layer) };
        Some(match order {
            Order::Fire { at, shots } => Self { shots: *shots, ..on_column(Verb::Fire, at) },
            Order::FireUntilFallen { at } => on_column(Verb::FireUntilFallen, at),
            Order::Barrage { at, radius, shots } => Self {
                radius: MAX_BARRAGE_RADIUS.min(*radius),
                shots: *shots,
                ..on_column(Verb::Barrage, at)
            },
            Order::Collapse { at } => on_column(Verb::Collapse, at),
            Order::CaveIn { at } => on_column(Verb::CaveIn, at),
            Order::Fill { at } => on_column(Verb::Fill, at),
            Order::March { to, layer } => on_hex(Verb::March, to, layer),
            Order::Demolish { at, layer } => on_hex(Verb::Demolish, at, layer),
            Order::Trap { at, layer } => on_hex(Verb::Trap, at, layer),
            Order::Seal { at, layer } => on_hex(Verb::Seal, at, layer),
            Order::Shore { at, layer } => on_hex(Verb::Shore, at, layer),
            Order::Clear { at, layer } => on_hex(Verb::Clear, at, layer),
            Order::Discover { at, layer } => on_hex(Verb::Discover, at, layer),
            Order::Dig { at, layer } => on_hex(Verb::Dig, at, layer),
            Order::DigDown { at, layer } => on_hex(Verb::DigDown, at, layer),
            Order::Drill { at, layer } => on_hex(Verb::Drill, at, layer),
            Order::BuildShaft { at, layer } => on_hex(Verb::BuildShaft, at, layer),
            Order::BuildBridge { at, layer } => on_hex(Verb::BuildBridge, at, layer),
            Order::Seize { at, layer } => on_hex(Verb::Seize, at, layer),
            Order::Excavate { at, layer, by } => by_player(Verb::Excavate, at, layer, by),
            Order::Claim { at, layer, by } => by_player(Verb::Claim, at, layer, by),
            Order::CollapseShaft { at, layer, by } => by_player(Verb::CollapseShaft, at, layer, by),
            Order::Attack { .. }
            | Order::Hunt { .. }
            | Order::Guard
            | Order::Patrol { .. }
            | Order::Wait { .. }
            | Order::WaitUntil { .. }
            | Order::FromTurn { .. }
            | Order::Build { .. }
            | Order::Irrigate { .. }
            | Order::Mine { .. }
            | Order::Road { .. }
            | Order::Railroad { .. }
            | Order::Farmland { .. }
            | Order::Fortress { .. }
            | Order::Airbase { .. }
            | Order::Improve { .. }
            | Order::Transform { .. } => return None,
        })
    }

    /// Gives the actor of a step whose verb takes a player.
    pub(super) fn player(&self) -> PlayerId {
        PlayerId::from(&self.actor)
    }

    /// Copies the step without the inputs that its verb does not take.
    pub fn trimmed(&self) -> Self {
        let mut step = Self::new(self.verb, self.at.clone());
        for input in self.verb.inputs() {
            match input {
                StepInput::Layer => step.layer = self.layer.clone(),
                StepInput::Radius => step.radius = self.radius,
                StepInput::Weapon => step.weapon = self.weapon.clone(),
                StepInput::Shots => step.shots = self.shots,
                StepInput::Unit | StepInput::Player => step.actor = self.actor.clone(),
            }
        }
        step
    }

    /// Lists the hexes of the target, with a barrage's radius around them. A target that the map lacks has none.
    pub fn hexes<'a>(&'a self, map: &'a Map) -> Cow<'a, [Coord]> {
        let hexes = self.at.hexes(map).unwrap_or_default();
        if self.radius == 0 {
            return hexes.into();
        }
        // The area grows ring by ring, so that a large region costs its area and not its area times a disc.
        let grid = map.grid();
        let mut area: BTreeSet<_> = hexes.iter().copied().collect();
        let mut ring = hexes.to_vec();
        for _ in 0..self.radius {
            ring =
                ring.into_iter().flat_map(|at| grid.neighbours(at)).filter(|at| area.insert(*at)).collect();
        }
        area.into_iter().collect()
    }

    /// Lists the hexes that the step's shots reach with their splash. The list is empty unless its weapon has splash.
    pub fn splash_area(&self, map: &Map) -> Vec<Coord> {
        let mut step = self.trimmed();
        let radius = map.rules().weapons.find(step.weapon.as_str()).map_or(0, |weapon| weapon.splash.radius);
        if radius == 0 {
            return Vec::new();
        }
        step.radius += radius;
        step.hexes(map).into_owned()
    }

    pub fn describe(&self) -> String {
        let at = &self.at;
        let weapon = self.weapon.title();
        let actor = self.actor.title();
        let shots = counted(self.shots as usize, "shot", "shots");
        let layer = if self.layer.is_none() { String::new() } else { format!(" on {}", self.layer.title()) };
        let by = if self.actor.is_none() { String::new() } else { format!(", by {actor}") };
        let name = self.verb.name();
        match self.verb {
            Verb::Fire => format!("{weapon} at {at}, {shots}"),
            Verb::FireUntilFallen => format!("{weapon} at {at} until it falls"),
            Verb::Barrage if self.radius == 0 => format!("{weapon} barrage on {at}, {shots} each"),
            Verb::Barrage => format!("{weapon} barrage within {} of {at}, {shots} each", self.radius),
            Verb::March => format!("March {actor} to {at}{layer}"),
            Verb::Collapse
            | Verb::Demolish
            | Verb::Seal
            | Verb::Excavate
            | Verb::Shore
            | Verb::Clear
            | Verb::Discover
            | Verb::Claim => format!("{name} {at}{layer}{by}"),
            Verb::CaveIn
            | Verb::Trap
            | Verb::Fill
            | Verb::Dig
            | Verb::DigDown
            | Verb::Drill
            | Verb::BuildShaft
            | Verb::BuildBridge
            | Verb::Seize
            | Verb::CollapseShaft => format!("{name} at {at}{layer}{by}"),
        }
    }

    /// Finds the first field that does not fit `map`.
    pub fn check(&self, map: &Map) -> Result<(), FieldError> {
        check_field(self.verb.target_field(), self.at.hexes(map))?;
        for &input in self.verb.inputs() {
            check_field(input.field(), self.check_input(input, map))?;
        }
        Ok(())
    }

    fn check_input(&self, input: StepInput, map: &Map) -> Result<(), PlanError> {
        match input {
            StepInput::Layer => {
                map.require_layer(&self.layer)?;
            }
            StepInput::Radius if self.radius > MAX_BARRAGE_RADIUS => {
                return Err(PlanError::RadiusTooLarge { max: MAX_BARRAGE_RADIUS, value: self.radius });
            }
            StepInput::Weapon => {
                map.rules().weapons.require("weapon", self.weapon.as_str())?;
            }
            StepInput::Shots if self.shots > MAX_SHOTS => {
                return Err(PlanError::TooManyShots { max: MAX_SHOTS, value: self.shots });
            }
            StepInput::Unit if !self.actor.is_none() => {
                map.require_object(Class::Unit, &self.actor)?;
            }
            StepInput::Player if !self.actor.is_none() => {
                map.require_player(&self.player())?;
            }
            StepInput::Radius | StepInput::Shots | StepInput::Unit | StepInput::Player => {}
        }
        Ok(())
    }
}
