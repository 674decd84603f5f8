//! The actions that are work, and not siegecraft. Each reads the map, and is done or refused with its rule.

use std::cell::Cell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::event::{CompletedAction, EventKind};
use super::travel::{self, MoveKind, Traveller};
use super::{Step, TechOverrides, Verb, supposed_techs};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Content, FULL_HP, HexKind, LayerIndex, Map, Object, Paint, Plane};
use crate::progress::Progress;
use crate::rules::{BuildingRule, Effort, Extra, SURFACE, UnitKind, Users};
use crate::survey::{self, Breach, Spot};

type Refusal = String;

const MAX_WORKERS_TRIED: usize = 64;

fn require(holds: bool, rule: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(rule.into()) }
}

/// How far from the hex its worker stands.
#[derive(Clone, Copy)]
enum Stands {
    On,
    Beside,
    OnOrBeside,
}

/// One action at one hex, and what came of it.
pub(super) struct Action<'a> {
    map: &'a Map,
    techs: &'a TechOverrides,
    step: &'a Step,
    progress: &'a Progress,
    layer: LayerIndex,
    at: Coord,
    /// How many of the units that could do it have been refused, and whether there is another.
    passed_over: usize,
    found_worker: Cell<bool>,
    pub events: Vec<(Coord, EventKind)>,
    /// A hex that is to be demolished next.
    pub demolishes: Option<Spot>,
}

impl<'a> Action<'a> {
    pub fn perform(
        map: &'a Map,
        techs: &'a TechOverrides,
        step: &'a Step,
        at: Coord,
        progress: &'a Progress,
    ) -> Result<Self, Refusal> {
        let layer =
            map.require_layer(&if step.layer.is_none() { SURFACE.into() } else { step.layer.clone() })?;
        let mut first_refusal = None;
        // Where the step names no unit, any that the rules allow will do.
        for passed_over in 0..MAX_WORKERS_TRIED {
            let (found_worker, events, demolishes) = Default::default();
            let mut work =
                Self { map, techs, step, progress, layer, at, passed_over, found_worker, events, demolishes };
            let Err(refusal) = work.act() else { return Ok(work) };
            first_refusal.get_or_insert(refusal);
            if !work.found_worker.get() {
                break;
            }
        }
        Err(first_refusal.unwrap_or_default())
    }

    fn act(&mut self) -> Result<(), Refusal> {
        match self.step.verb {
            Verb::Trap => self.trap(),
            Verb::Seal => self.seal(),
            Verb::Excavate => self.excavate(),
            Verb::Shore => self.shore(),
            Verb::Clear => self.clear(),
            Verb::Fill => self.fill(),
            Verb::Discover => self.discover(),
            Verb::Claim => self.claim(),
            Verb::Dig => self.dig(),
            Verb::DigDown => self.dig_down(),
            Verb::Drill => self.drill(),
            Verb::BuildShaft => self.build_shaft(),
            Verb::BuildBridge => self.build_bridge(),
            Verb::March => self.march(),
            Verb::Seize => self.shaft().and_then(|_| self.march()),
            Verb::CollapseShaft => self.collapse_shaft(),
            _ => Ok(()),
        }
    }

    fn hex(&self) -> &'a HexKind {
        self.map.hex(self.layer, self.at)
    }

    fn content(&self) -> &'a Content {
        &self.hex().content
    }

    fn layer_name(&self, layer: LayerIndex) -> &'a str {
        &self.map.layer(layer).kind.name
    }

    fn done_at(&mut self, at: Coord, text: String, effort: Effort, route: Vec<Spot>) {
        self.events.push((at, EventKind::Done(Arc::new(CompletedAction { text, effort, route }))));
    }

    fn done(&mut self, text: String, effort: Effort) -> Result<(), Refusal> {
        self.done_at(self.at, text, effort, Vec::new());
        Ok(())
    }

    fn paint_at(&mut self, (layer, at): Spot, plane: Plane, id: &Id) {
        self.events.push((at, EventKind::Painted { layer, paint: Paint::Put(plane, id.clone()) }));
    }

    fn paint(&mut self, plane: Plane, id: &Id) {
        self.paint_at((self.layer, self.at), plane, id);
    }

    fn extra(&self, what: &str, test: fn(&Extra) -> bool) -> Result<&'a Id, Refusal> {
        let extra = self.map.rules().extras.iter().find(|extra| test(extra));
        extra.map(|extra| &extra.id).ok_or_else(|| format!("the ruleset has no {what}"))
    }

    fn owner(&self, rule: &str) -> Result<&'a PlayerId, Refusal> {
        Some(&self.map.hex(self.layer, self.at).owner)
            .filter(|owner| !owner.is_none())
            .ok_or_else(|| rule.into())
    }

    /// The unit that the step names or else any, if it has the `skill` and is in place on `layer`.
    fn worker_on(
        &self,
        layer: LayerIndex,
        skill: fn(&UnitKind) -> bool,
        stands: Stands,
    ) -> Result<&'a Arc<Object>, Refusal> {
        let (map, actor) = (self.map, &self.step.actor);
        let beside = map.grid().neighbours(self.at).filter(|_| !matches!(stands, Stands::On));
        let hexes = (!matches!(stands, Stands::Beside)).then_some(self.at).into_iter().chain(beside);
        let is_able = |unit: &&Arc<Object>| {
            unit.class == Class::Unit
                && map.touches(unit, layer)
                && (actor.is_none() || unit.id == *actor)
                && map.rules().units.find(unit.kind.as_str()).is_some_and(skill)
        };
        let worker = hexes.flat_map(|at| map.objects.at(at)).filter(is_able).nth(self.passed_over);
        worker.inspect(|_| self.found_worker.set(true)).ok_or_else(|| {
            let kinds: Vec<_> =
                map.rules().units.iter().filter(|kind| skill(kind)).map(|it| it.name.as_str()).collect();
            let place = ["on", "beside", "on or beside"][stands as usize];
            let named = if actor.is_none() { String::new() } else { format!(", and {actor} is not that") };
            format!(
                "it takes a unit {place} the hex on {}: {}{named}",
                self.layer_name(layer),
                kinds.join(" or ")
            )
        })
    }

    fn worker(&self, skill: fn(&UnitKind) -> bool, stands: Stands) -> Result<&'a Arc<Object>, Refusal> {
        self.worker_on(self.layer, skill, stands)
    }

    fn engineer(&self, stands: Stands) -> Result<&'a Arc<Object>, Refusal> {
        self.worker(|kind| kind.builds, stands)
    }

    fn name(&self, unit: &Object) -> String {
        unit.title(self.map.rules())
    }

    fn trap(&mut self) -> Result<(), Refusal> {
        let trap = self.extra("trap", |extra| extra.traps)?;
        require(
            self.hex().hollow && self.map.layer(self.layer).kind.floor,
            "a trap needs a hollow on a floor",
        )?;
        let owner = self.owner("a trap needs a hex that someone owns")?;
        require(!self.hex().has_extra(trap), "there is a trap here already")?;
        self.paint(Plane::Extras, trap);
        self.done(format!("A trap is set by {}", self.map.owner_title(owner)), self.map.rules().efforts.trap)
    }

    fn seal(&mut self) -> Result<(), Refusal> {
        let (map, seal) = (self.map, self.extra("seal", |extra| extra.bars_digging)?);
        require(self.hex().hollow, "only a hollow can be sealed")?;
        let owner = self.owner("only its owner can seal a hex, and this has none")?;
        let (known, mut techs) =
            (supposed_techs(map, self.techs, owner), map.rules().techs.iter().filter(|it| it.seals));
        if !techs.clone().any(|tech| known.contains(&tech.id)) {
            let tech = techs.next().map_or("a tech that the ruleset lacks", |tech| &tech.name);
            return Err(format!("sealing takes {tech}, which is unknown to {}", map.owner_title(owner)));
        }
        require(is_empty(map, (self.layer, self.at)), "only an empty hex can be sealed")?;
        require(!map.kind(map.layer(self.layer).blank()).hollow, "this layer has no rock to seal with")?;
        self.paint(Plane::State, &map.layer(self.layer).kind.state);
        self.paint(Plane::Extras, seal);
        self.done(
            format!("Sealed: {} is rock for good", self.layer_name(self.layer)),
            map.rules().efforts.seal,
        )
    }

    fn hollow_out(&mut self, spot: Spot) {
        self.paint_at(spot, Plane::State, &self.map.rules().siege.dug_state);
        self.paint_at(spot, Plane::Origin, &"excavated".into());
    }

    fn excavate(&mut self) -> Result<(), Refusal> {
        let (map, kind) = (self.map, &self.map.layer(self.layer).kind);
        require(kind.floor, "only floors can be excavated")?;
        travel::check_rock(map, (self.layer, self.at))?;
        let holder = &map.hex(map.surface(), self.at).owner;
        let actor = PlayerId::from(&self.step.actor);
        let digger = if actor.is_none() { holder } else { &actor };
        require(!holder.is_none() && holder == digger, "a player excavates only under land that they own")?;
        let title = map.owner_title(digger);
        if !kind.tech.is_none() && !supposed_techs(map, self.techs, digger).contains(&kind.tech) {
            return Err(format!(
                "excavating {} takes {}, which is unknown to {title}",
                kind.name,
                kind.tech.title()
            ));
        }
        let is_lodge =
            |it: &Object| map.rules().buildings.find(it.kind.as_str()).is_some_and(|kind| kind.excavates);
        let mut lodges = map
            .objects
            .iter()
            .filter(|it| it.class == Class::Building && it.owner == *digger && is_lodge(it));
        if kind.lodge_level > 0 && !lodges.any(|lodge| lodge.level >= kind.lodge_level) {
            return Err(format!(
                "excavating {} takes a Mason Lodge of level {}",
                kind.name, kind.lodge_level
            ));
        }
        let above = map.rules().floors().take_while(|floor| floor.id != kind.id).last();
        let is_hollow = |floor: &crate::rules::LayerKind| {
            map.layer_index(&floor.id).is_some_and(|it| map.hex(it, self.at).hollow)
        };
        require(above.is_none_or(is_hollow), "the floor above must be hollow")?;
        self.hollow_out((self.layer, self.at));
        self.paint(Plane::Owner, digger);
        self.done(format!("{} is excavated by {title}", kind.name), kind.excavation)
    }

    fn shore(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        let shored = self.hex().state.map(|state| &rules.states[state].shores_to).filter(|it| !it.is_none());
        let shored = shored.ok_or("only a raw or cracked hollow can be shored")?;
        let engineer = self.engineer(Stands::On)?;
        self.paint(Plane::State, shored);
        self.done(format!("{} shores it: {}", self.name(engineer), shored.title()), rules.efforts.shore)?;
        self.mend_buildings(shored);
        Ok(())
    }

    /// Gives the hex's buildings the HP that an unhurt one has in the `shored` state.
    fn mend_buildings(&mut self, shored: &Id) {
        let map = self.map;
        let full_hp = match map.rules().states.find(shored.as_str()).map(|state| state.building) {
            Some(BuildingRule::One(percent)) => percent.clamp(1, FULL_HP),
            _ => FULL_HP,
        };
        for building in map.objects.at(self.at) {
            if building.class == Class::Building && map.touches(building, self.layer) && building.hp < full_hp
            {
                let text = format!("{} is mended to {full_hp} HP", self.name(building));
                self.done_at(self.at, text, Effort::default(), Vec::new());
                self.replace(building, Object { hp: full_hp, ..Object::clone(building) });
            }
        }
    }

    fn replace(&mut self, old: &Arc<Object>, new: Object) -> Arc<Object> {
        let new = Arc::new(new);
        self.events.push((old.at, EventKind::Removed { object: Arc::clone(old) }));
        self.events.push((new.at, EventKind::Placed { object: Arc::clone(&new) }));
        new
    }

    fn clear(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        require(self.content()[Plane::State] == rules.siege.rubble_state, "only rubble can be cleared")?;
        let engineer = self.engineer(Stands::Beside)?;
        self.paint(Plane::State, &rules.siege.dug_state);
        self.done(format!("{} clears the rubble", self.name(engineer)), rules.efforts.clear)
    }

    fn fill(&mut self) -> Result<(), Refusal> {
        let fill = self.extra("fill", |extra| extra.fills_ravine)?;
        let breach = survey::breach(self.map, self.at).ok_or("there is no ravine here")?;
        require(breach == Breach::Ravine, "a sinkhole cannot be filled")?;
        require(!self.hex().water, "a ravine under water cannot be filled")?;
        require(!self.hex().has_extra(fill), "the ravine is filled already")?;
        // From the rim, or from the floor that it opens.
        let from_below =
            |rule| self.worker_on(self.layer.below(), |kind| kind.builds, Stands::Beside).or(Err(rule));
        let engineer = self.engineer(Stands::Beside).or_else(from_below)?;
        self.paint(Plane::Extras, fill);
        self.done(
            format!("{} fills the ravine: only light units pass", self.name(engineer)),
            self.map.rules().efforts.fill,
        )
    }

    fn discover(&mut self) -> Result<(), Refusal> {
        let (map, layer) = (self.map, self.layer);
        let is_natural =
            |at| map.hex(layer, at).hollow && map.hex(layer, at).content[Plane::Origin].is_none();
        require(is_natural(self.at), "there is no natural cave here")?;
        let scout = self.worker_on(map.surface(), |kind| kind.discovers, Stands::OnOrBeside)?;
        require(!scout.owner.is_none(), "a unit discovers for its player, and this has none")?;
        let mut network = FxHashSet::default();
        survey::flood(map.grid(), self.at, |at| is_natural(at) && network.insert(at));
        let mut network = Vec::from_iter(network);
        network.sort_unstable();
        let is_found =
            |at: &Coord| map.hex(layer, *at).content[Plane::Discovered].members().any(|it| scout.owner == it);
        require(!network.iter().all(is_found), "the cave has been discovered already")?;
        network.iter().for_each(|at| self.paint_at((layer, *at), Plane::Discovered, &scout.owner));
        let size = crate::text::counted(network.len(), "hex", "hexes");
        self.done(format!("{} discovers a cave of {size}", self.name(scout)), map.rules().efforts.discover)
    }

    fn claim(&mut self) -> Result<(), Refusal> {
        let (map, player) = (self.map, &PlayerId::from(&self.step.actor));
        require(!player.is_none(), "a claim needs a player")?;
        require(self.hex().hollow, "only a hollow can be claimed")?;
        require(self.content()[Plane::Owner].is_none(), "the hex has an owner already")?;
        require(
            map.is_known_to(player, self.layer, self.at),
            "a player claims only what they have discovered",
        )?;
        self.paint(Plane::Owner, player);
        self.done(format!("The hex is claimed by {}", map.owner_title(player)), map.rules().efforts.claim)
    }

    fn move_unit(&mut self, unit: &Arc<Object>, (layer, at): Spot) -> Arc<Object> {
        self.replace(unit, Object { at, layer: self.map.layer(layer).id().clone(), ..Object::clone(unit) })
    }

    fn dig(&mut self) -> Result<(), Refusal> {
        let spot = (self.layer, self.at);
        travel::check_rock(self.map, spot)?;
        let sapper = self.worker(|kind| kind.saps, Stands::Beside)?;
        travel::check_unopposed(self.map, &sapper.owner, spot)?;
        self.hollow_out(spot);
        self.move_unit(sapper, spot);
        self.done(
            format!("{} digs a tunnel, and stands in it", self.name(sapper)),
            self.map.rules().efforts.dig,
        )
    }

    /// Makes a connection down for `users`. Its lower end must be passable, or rock if the worker `digs`.
    fn connect(&mut self, worker: &Object, users: Users, digs: bool, effort: Effort) -> Result<(), Refusal> {
        let (map, below) = (self.map, (self.layer.below(), self.at));
        let kind = map.rules().connections.iter().find(|kind| kind.users == users);
        let kind = kind.ok_or("the ruleset has no such connection")?;
        require(map.has_layer(below.0), "there is no layer below")?;
        let is_in_rock = digs && map.hex(below.0, self.at).is_rock();
        for layer in [self.layer, below.0].into_iter().take(if is_in_rock { 1 } else { 2 }) {
            survey::connection_end_blockage(map, layer, self.at)
                .map_or(Ok(()), |it| Err(format!("both ends must be passable, but {it}")))?;
        }
        let layer = map.layer(self.layer).id();
        let is_twin =
            |it: &Arc<Object>| it.class == Class::Connection && it.kind == kind.id && it.layer == *layer;
        require(!map.objects.at(self.at).iter().any(is_twin), "there is one here already")?;
        if users != Users::UndergroundMovement {
            travel::check_unopposed(map, &worker.owner, (self.layer, self.at))?;
            travel::check_unopposed(map, &worker.owner, below)?;
        }
        if is_in_rock {
            travel::check_rock(map, below)?;
            self.hollow_out(below);
        }
        let object = Arc::new(Object::new(Class::Connection, kind.id.clone(), layer.clone(), self.at));
        self.events.push((self.at, EventKind::Placed { object }));
        self.done(
            format!("{} makes a {} down to {}", self.name(worker), kind.name, self.layer_name(below.0)),
            effort,
        )
    }

    fn dig_down(&mut self) -> Result<(), Refusal> {
        let sapper = self.worker(|kind| kind.saps, Stands::On)?;
        self.connect(sapper, Users::Sappers, true, self.map.rules().efforts.dig)
    }

    fn drill(&mut self) -> Result<(), Refusal> {
        let drill = self.worker(|kind| kind.drills, Stands::Beside)?;
        let drillings_left = travel::drillings_left(self.map, drill);
        if drillings_left == 0 {
            return Err(format!("{} is spent: it can march, but not drill", self.name(drill)));
        }
        self.connect(drill, Users::HeavyUnits, false, self.map.rules().efforts.drill)?;
        let mut used = Object::clone(drill);
        used.properties.insert(travel::TIMES_DRILLED.into(), (travel::times_drilled(drill) + 1).to_string());
        self.replace(drill, used);
        if drillings_left == 1 {
            self.done_at(drill.at, format!("{} is spent", self.name(drill)), Effort::default(), Vec::new());
        }
        Ok(())
    }

    fn builder(&self, stands: Stands) -> Result<&'a Arc<Object>, Refusal> {
        let engineer = self.engineer(stands)?;
        let ground = &self.map.hex(self.layer, engineer.at).owner;
        require(
            !ground.is_none() && *ground == engineer.owner,
            "a builder must stand on a hex that their player owns",
        )?;
        Ok(engineer)
    }

    fn build_shaft(&mut self) -> Result<(), Refusal> {
        self.connect(
            self.builder(Stands::On)?,
            Users::UndergroundMovement,
            false,
            self.map.rules().efforts.shaft,
        )
    }

    fn build_bridge(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        let bridge =
            self.hex().terrain.map(|terrain| &rules.terrains[terrain].crossed_by).filter(|it| !it.is_none());
        let bridge = bridge.ok_or("a bridge needs an underground river")?;
        require(!self.hex().has_extra(bridge), "there is a bridge here already")?;
        let engineer = self.builder(Stands::Beside)?;
        self.paint(Plane::Extras, bridge);
        self.done(format!("{} builds a bridge", self.name(engineer)), rules.efforts.bridge)
    }

    fn shaft(&self) -> Result<(), Refusal> {
        require(travel::has_shaft(self.map, (self.layer, self.at)), "no mine shaft leads down from this hex")
    }

    fn collapse_shaft(&mut self) -> Result<(), Refusal> {
        self.shaft()?;
        let holder = self.owner("only its holder can collapse a shaft, and nobody holds its upper hex")?;
        let title = self.map.owner_title(holder);
        require(
            self.step.actor.is_none() || self.step.actor == **holder,
            &format!("the shaft is held by {title}"),
        )?;
        let is_foot =
            |layer: &crate::map::Layer| layer.kind.floor && self.map.kind(layer.cell(self.at)).hollow;
        require(
            self.map.get_layer(self.layer.below()).is_some_and(is_foot),
            "its lower end is no hollow on a floor",
        )?;
        self.demolishes = Some((self.layer.below(), self.at));
        self.done(format!("The shaft is brought down by {title}"), Effort::default())
    }

    fn march(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        let hexes = if self.step.verb == Verb::March { self.step.hexes(map).to_vec() } else { vec![self.at] };
        let goals: Vec<_> = hexes.into_iter().map(|at| (self.layer, at)).collect();
        require(!self.step.actor.is_none(), "a march needs a unit")?;
        let unit = map
            .require_object(Class::Unit, &self.step.actor)
            .map_err(|_| format!("{} is not on the map", self.step.actor))?;
        let traveller = Traveller::of(map, self.techs, unit)?.within_a_run();
        let route = traveller.route(&goals, self.progress).map_err(|error| error.cause.to_string())?;
        let Some(mut route) = route else {
            return Err(traveller
                .why_not(&goals, self.progress)
                .unwrap_or_else(|error| error.cause.to_string()));
        };
        let halt = route.legs.iter().position(|leg| leg.heat >= u32::from(unit.hp) || leg.is_trapped);
        route.legs.truncate(halt.map_or(usize::MAX, |halt| halt + 1));
        let Some(end) = route.legs.last() else { return Ok(()) };
        let (at, spots) = (end.spot.1, route.legs.iter().map(|leg| leg.spot).collect());
        let text = format!("{} marches to {at} on {}", self.name(unit), self.layer_name(end.spot.0));
        self.done_at(at, text, Effort { turns: route.turns(), ..Effort::default() }, spots);
        let object = self.move_unit(unit, end.spot);
        for way in route.legs.iter().map(|leg| &leg.way) {
            if let MoveKind::Through(connection) = way
                && travel::connection_kind(map, connection).is_some_and(|kind| kind.single_use)
            {
                self.done_at(
                    connection.at,
                    format!("The {} closes behind it", self.name(connection)),
                    Effort::default(),
                    Vec::new(),
                );
                self.events.push((connection.at, EventKind::Removed { object: Arc::clone(connection) }));
            }
        }
        let holder = &map.hex(end.spot.0, at).owner;
        match u8::try_from(end.heat).ok().and_then(|heat| unit.hp.checked_sub(heat)).filter(|hp| *hp > 0) {
            None => {
                self.done_at(at, "The heat is too much for it".into(), Effort::default(), Vec::new());
                self.events.push((at, EventKind::Lost { object }));
                return Ok(());
            }
            Some(hp) => self.events.extend((hp < unit.hp).then_some((at, EventKind::Hurt { object, hp }))),
        }
        if end.is_trapped {
            self.done_at(
                at,
                format!("A trap is sprung by {}", map.owner_title(holder)),
                Effort::default(),
                Vec::new(),
            );
            self.demolishes = Some(end.spot);
        } else if travel::has_shaft(map, end.spot) && *holder != unit.owner && !unit.owner.is_none() {
            self.done_at(
                at,
                format!("The shaft is seized by {}", map.owner_title(&unit.owner)),
                Effort::default(),
                Vec::new(),
            );
            self.paint_at(end.spot, Plane::Owner, &unit.owner);
        }
        Ok(())
    }
}

/// Whether no unit, building or connection is on a hex, and no city's descent goes through it.
pub(super) fn is_empty(map: &Map, (layer, at): Spot) -> bool {
    let is_solid = |it: &Object| matches!(it.class, Class::Unit | Class::Building | Class::Connection);
    !map.objects.at(at).iter().any(|it| is_solid(it) && map.touches(it, layer))
        && !layer.above().is_some_and(|above| map.leads_down(above, at))
}
