//! The `Ruins` pass: halls, rooms and corridors that someone built, with loot in them.
//!
//! Straight lines and repeated rooms are what tell a ruin from a cave. A ruin is placed whole in untouched rock, or not
//! at all.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Ruins;
use crate::grid::{Hex, Site};
use crate::id::Id;
use crate::map::{FULL_HP, Plane};
use crate::rules::{BuildingRule, Rules};

const ATTEMPTS_PER_RUIN: usize = 30;

pub(super) fn ruins(context: &mut PassContext<'_>, pass: &Ruins) -> Outcome {
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING);
    let picker = context.site_picker(&pass.field, |site| context.is_free_rock(site));
    let mut paving = Brush::new(Plane::State, paved_state(context.rules));
    let mut rooms = Brush::new(Plane::Terrain, &pass.terrain);
    let mut walls = Brush::new(Plane::Terrain, &pass.walls);
    let mut made = 0;
    for attempt in 0..ATTEMPTS_PER_RUIN * wanted {
        let Some(centre) = picker.pick(context.dice.named("lot").with(attempt as u64)) else { break };
        // A ruin keeps its plan through its attempts, so that a large plan is as likely as a small one.
        let dice = context.dice.with(made as u64).with((attempt / ATTEMPTS_PER_RUIN) as u64);
        let Some(parts) = FloorPlan::random(pass.size, dice).placed_at(context, centre) else { continue };
        if 2 * parts.len() * context.world.copies > context.remaining_hollow() {
            continue;
        }
        for &(site, part) in &parts {
            context.put(site, &mut paving);
            match part {
                RuinPart::Corridor => {}
                RuinPart::Wall if !pass.walls.is_none() => context.put(site, &mut walls),
                RuinPart::Wall | RuinPart::Room | RuinPart::Vault => context.put(site, &mut rooms),
            }
            if part == RuinPart::Vault
                && let Some(loot) = pass.loot.get(dice.with(site as u64).below(pass.loot.len()))
            {
                context.paint(&[site], Plane::Resource, loot);
            }
        }
        let sites: Vec<_> = parts.into_iter().map(|(site, _)| site).collect();
        context.protect_walls(&sites);
        made += 1;
        if made == wanted {
            break;
        }
    }
    let has_hollow_left = context.remaining_hollow() >= context.draft.hollow_target / 8;
    let obstacle = if has_hollow_left {
        Obstacle::RuinDoesNotFit
    } else if made > 0 {
        Obstacle::HollowUsedUp
    } else {
        Obstacle::NoHollowForRuins
    };
    let outcome = context.tally([made, wanted], ["ruin", "ruins"], obstacle);
    context.reconnect_and_fit();
    outcome
}

/// The first hollow state that carries one building at full strength, or else the state of a raw cave.
pub(super) fn paved_state(rules: &Rules) -> &Id {
    let paved =
        rules.states.iter().find(|state| state.hollow && state.building == BuildingRule::One(FULL_HP));
    paved.map_or(&rules.siege.dug_state, |state| &state.id)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RuinPart {
    Corridor,
    Room,
    Wall,
    /// The middle of a room that holds loot.
    Vault,
}

impl RuinPart {
    /// Where two parts overlap, the one with the higher priority stays.
    fn priority(self) -> u8 {
        match self {
            Self::Corridor => 0,
            Self::Room => 1,
            Self::Wall => 2,
            Self::Vault => 3,
        }
    }
}

/// The parts of a ruin, by their axial offset from its middle.
#[derive(Default)]
struct FloorPlan(BTreeMap<(i32, i32), RuinPart>);

impl FloorPlan {
    /// Half of all plans are castles, a quarter avenues, and a quarter temples.
    fn random(usual_size: u32, dice: Dice) -> Self {
        let size = (usual_size as i32 - 1 + dice.named("size").below(3) as i32).max(4);
        match dice.named("plan").below(4) {
            0 | 1 => Self::castle(size, dice),
            2 => Self::avenue(size, dice),
            _ => Self::temple(size, dice),
        }
    }

    fn add(&mut self, part: RuinPart, hexes: impl IntoIterator<Item = Hex>) {
        for hex in hexes {
            let current = self.0.entry((hex.x, hex.y)).or_insert(part);
            if part.priority() > current.priority() {
                *current = part;
            }
        }
    }

    fn add_room(&mut self, centre: Hex, radius: u32, has_loot: bool) {
        self.add(RuinPart::Room, centre.range(radius));
        if has_loot {
            self.add(RuinPart::Vault, [centre]);
        }
    }

    /// A hall with spokes to outer rooms, and sometimes a corridor that joins those rooms.
    fn castle(size: i32, dice: Dice) -> Self {
        let sixths_between_spokes = [1, 2, 2, 3][dice.below(4)];
        let rotation = dice.named("turn").below(6);
        let hall_radius = (size as u32 - 3).clamp(1, 3);
        let mut plan = Self::default();
        plan.add_room(Hex::ZERO, hall_radius, true);
        if hall_radius == 3 {
            plan.add(RuinPart::Wall, Hex::DIAGONAL_COORDS);
        }
        for spoke in (0..6).step_by(sixths_between_spokes) {
            let end = Hex::NEIGHBORS_COORDS[(spoke + rotation) % 6] * size;
            plan.add(RuinPart::Corridor, Hex::ZERO.line_to(end));
            plan.add_room(end, if size > 7 { 2 } else { 1 }, dice.with(spoke as u64).roll() < 0.5);
        }
        if sixths_between_spokes < 3 && dice.named("walk").roll() < 0.5 {
            plan.add(RuinPart::Corridor, Hex::ZERO.ring(size as u32));
        }
        plan
    }

    /// A straight corridor with small rooms down both sides, and a hall at its head.
    fn avenue(size: i32, dice: Dice) -> Self {
        let rotation = dice.named("turn").below(6);
        let direction = |sixths: usize| Hex::NEIGHBORS_COORDS[(rotation + sixths) % 6];
        let head = direction(0) * size;
        let mut plan = Self::default();
        plan.add(RuinPart::Corridor, (direction(3) * size).line_to(head));
        plan.add_room(head, 2, true);
        plan.add(RuinPart::Wall, [1, 5].map(|side| head + direction(side)));
        for along in (-size..size - 4).step_by(4) {
            for side in [1, 5] {
                let door = direction(0) * along;
                let room = door + direction(side) * 3;
                plan.add(RuinPart::Corridor, door.line_to(room));
                plan.add_room(room, 1, dice.with(along as u64).with(side as u64).roll() < 0.35);
            }
        }
        plan
    }

    /// A shrine inside a wall with gates, with a corridor around the wall.
    fn temple(size: i32, dice: Dice) -> Self {
        let radius = (size as u32 - 1).clamp(3, 5);
        let rotation = dice.named("turn").below(6);
        let gate_directions: Vec<_> = (0..6)
            .step_by(2 + dice.below(2))
            .map(|sixths| Hex::NEIGHBORS_COORDS[(sixths + rotation) % 6])
            .collect();
        let is_gate =
            |hex: Hex| gate_directions.iter().any(|direction| *direction * (radius as i32 - 1) == hex);
        let mut plan = Self::default();
        plan.add(RuinPart::Corridor, Hex::ZERO.range(radius));
        plan.add_room(Hex::ZERO, radius - 2, true);
        plan.add(RuinPart::Wall, Hex::ZERO.ring(radius - 1).filter(|hex| !is_gate(*hex)));
        for &direction in &gate_directions {
            plan.add(RuinPart::Corridor, Hex::ZERO.line_to(direction * (size + 1)));
        }
        plan
    }

    /// The site of each part if the middle is at `centre`, unless the ruin would meet anything or one of its copies.
    fn placed_at(&self, context: &PassContext<'_>, centre: Site) -> Option<Vec<(Site, RuinPart)>> {
        let centre = context.mesh.hex(centre);
        let mut parts = Vec::new();
        for (&(x, y), &part) in &self.0 {
            let site = context.mesh.site(centre + Hex::new(x, y))?;
            if !context.is_free_rock(site)
                || context.touches(site, HexFlags::HOLLOW)
                || context.draft.has(site, HexFlags::FIRM)
            {
                return None;
            }
            parts.push((site, part));
        }
        let mut covered = FxHashSet::default();
        for copy in parts.iter().flat_map(|(site, _)| context.world.all_copies(*site)) {
            if !covered.insert(copy) {
                return None;
            }
        }
        Some(parts)
    }
}
