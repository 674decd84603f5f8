//! What someone built. Straight lines and repeats are what tell it from a cave.

use std::collections::BTreeMap;

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Ruins;
use crate::grid::{Hex, Site};
use crate::map::Plane;
use crate::rules::BuildingRule;

const TRIES: usize = 30;

/// Where two overlap, the later one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Corridor,
    Room,
    Wall,
    Vault,
}

/// By offset from the middle.
#[derive(Default)]
struct FloorPlan(BTreeMap<(i32, i32), Part>);

impl FloorPlan {
    fn add(&mut self, part: Part, hexes: impl IntoIterator<Item = Hex>) {
        for hex in hexes {
            self.0.entry((hex.x, hex.y)).and_modify(|old| *old = part.max(*old)).or_insert(part);
        }
    }

    fn room(&mut self, centre: Hex, radius: u32, has_loot: bool) {
        self.add(Part::Room, centre.range(radius));
        self.add(Part::Vault, has_loot.then_some(centre));
    }

    /// A hall with spokes to outer rooms, and perhaps a walk between those.
    fn keep(size: i32, dice: Dice) -> Self {
        let (mut plan, step, turn) =
            (Self::default(), [1, 2, 2, 3][dice.below(4)], dice.named("turn").below(6));
        let hall = (size as u32 - 3).clamp(1, 3);
        plan.room(Hex::ZERO, hall, true);
        plan.add(Part::Wall, Hex::DIAGONAL_COORDS.into_iter().filter(|_| hall == 3));
        for spoke in (0..6).step_by(step) {
            let end = Hex::NEIGHBORS_COORDS[(spoke + turn) % 6] * size;
            plan.add(Part::Corridor, Hex::ZERO.line_to(end));
            plan.room(end, if size > 7 { 2 } else { 1 }, dice.with(spoke as u64).roll() < 0.5);
        }
        plan.add(
            Part::Corridor,
            Hex::ZERO.ring(size as u32).filter(|_| step < 3 && dice.named("walk").roll() < 0.5),
        );
        plan
    }

    /// An avenue with cells down both sides, and a hall at its head.
    fn avenue(size: i32, dice: Dice) -> Self {
        let (mut plan, turn) = (Self::default(), dice.named("turn").below(6));
        let way = |sixths: usize| Hex::NEIGHBORS_COORDS[(turn + sixths) % 6];
        plan.add(Part::Corridor, (way(3) * size).line_to(way(0) * size));
        plan.room(way(0) * size, 2, true);
        plan.add(Part::Wall, [1, 5].map(|side| way(0) * size + way(side)));
        for (along, side) in (-size..size - 4).step_by(4).flat_map(|along| [(along, 1), (along, 5)]) {
            let (door, cell) = (way(0) * along, way(0) * along + way(side) * 3);
            plan.add(Part::Corridor, door.line_to(cell));
            plan.room(cell, 1, dice.with(along as u64).with(side as u64).roll() < 0.35);
        }
        plan
    }

    /// A shrine inside a wall with gates, inside a walk.
    fn temple(size: i32, dice: Dice) -> Self {
        let (mut plan, radius) = (Self::default(), (size as u32 - 1).clamp(3, 5));
        let gates: Vec<_> = (0..6)
            .step_by(2 + dice.below(2))
            .map(|way| Hex::NEIGHBORS_COORDS[(way + dice.named("turn").below(6)) % 6])
            .collect();
        plan.add(Part::Corridor, Hex::ZERO.range(radius));
        plan.room(Hex::ZERO, radius - 2, true);
        plan.add(
            Part::Wall,
            Hex::ZERO
                .ring(radius - 1)
                .filter(|hex| gates.iter().all(|gate| *gate * (radius as i32 - 1) != *hex)),
        );
        gates.iter().for_each(|gate| plan.add(Part::Corridor, Hex::ZERO.line_to(*gate * (size + 1))));
        plan
    }

    /// Where it lies if its middle is at `centre`, unless it would meet something.
    fn sites(&self, context: &PassContext<'_>, centre: Site) -> Option<Vec<(Site, Part)>> {
        let suits = |site: &Site| {
            context.is_free_rock(*site)
                && !context.touches(*site, HexFlags::HOLLOW)
                && !context.draft.has(*site, HexFlags::FIRM)
        };
        let place = |((x, y), part): (&(i32, i32), &Part)| {
            Some((context.mesh.site(context.mesh.hex(centre) + Hex::new(*x, *y)).filter(suits)?, *part))
        };
        let sites: Vec<_> = self.0.iter().map(place).collect::<Option<_>>()?;
        let mut taken = rustc_hash::FxHashSet::default();
        sites
            .iter()
            .flat_map(|(site, _)| context.world.all_copies(*site))
            .all(|site| taken.insert(site))
            .then_some(sites)
    }
}

pub(super) fn ruins(context: &mut PassContext<'_>, pass: &Ruins) -> Outcome {
    let (wanted, picker) = (
        context.wanted_count(pass.density, 0.5),
        context.site_picker(&pass.field, |site| context.is_free_rock(site)),
    );
    let is_dressed = |state: &&crate::rules::State| {
        state.hollow && state.building == BuildingRule::One(crate::map::FULL_HP)
    };
    let paving = context
        .rules
        .states
        .iter()
        .find(is_dressed)
        .map_or(&context.rules.siege.dug_state, |state| &state.id);
    let (mut paving, mut made) = (Brush::new(Plane::State, paving), 0);
    let [mut rooms, mut walls] = [&pass.terrain, &pass.walls].map(|id| Brush::new(Plane::Terrain, id));
    for attempt in 0..TRIES * wanted {
        // Each ruin keeps its plan through its attempts, so that a large one is as likely as a small.
        let (dice, lot) = (
            context.dice.with(made as u64).with((attempt / TRIES) as u64),
            context.dice.named("lot").with(attempt as u64),
        );
        let Some(centre) = picker.pick(lot).filter(|_| made < wanted) else { break };
        let size = (pass.size as i32 - 1 + dice.named("size").below(3) as i32).max(4);
        let plan = [FloorPlan::keep, FloorPlan::keep, FloorPlan::avenue, FloorPlan::temple]
            [dice.named("plan").below(4)](size, dice);
        let Some(sites) = plan
            .sites(context, centre)
            .filter(|it| 2 * it.len() * context.world.copies <= context.remaining_hollow())
        else {
            continue;
        };
        for &(site, part) in &sites {
            context.put(site, &mut paving);
            match part {
                Part::Corridor => {}
                Part::Wall if !pass.walls.is_none() => context.put(site, &mut walls),
                _ => context.put(site, &mut rooms),
            }
            if let Some(loot) =
                pass.loot.get(dice.with(site as u64).below(pass.loot.len())).filter(|_| part == Part::Vault)
            {
                context.paint([site], Plane::Resource, loot);
            }
        }
        context.protect_walls(&Vec::from_iter(sites.into_iter().map(|(site, _)| site)));
        made += 1;
    }
    let outcome = context.outcome(if context.remaining_hollow() < context.draft.hollow_target / 8 {
        "earlier passes have used up the layer's hollow; put it before Caverns"
    } else {
        "no ruin of its `size` fits into the untouched rock and the layer's hollow"
    });
    context.reconnect_and_fit();
    outcome
}
