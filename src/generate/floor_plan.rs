//! The floor plan of a town or a hold, grown in place by a grammar.
//!
//! ```text
//! town    = square, with two to four streets
//! street  = a straight run, with side streets and rooms along it, that ends in another street, a gate, a mine or a hall
//! room    = a door, and behind it a hexagon, a rhombus, a triangle or a long hall
//! ```
//!
//! Rock stays between any two parts, except where one leads into the other. A part that meets an obstacle stops short or
//! is left out, so the ground shapes the plan as much as the dice do.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dice::Dice;
use crate::grid::{Hex, Mesh, Site};

const MIN_STREET_LENGTH: usize = 3;
/// The share of a plan that its square and its streets take. Rooms take the rest.
const STREET_SHARE: f64 = 0.36;
/// A plan of this size may have a large square, avenues and great halls.
const LARGE_PLAN: usize = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PartKind {
    Square,
    Street,
    Room,
    Gate,
    Mine,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub kind: PartKind,
    /// The index of the part that leads into this one. The square is its own parent.
    pub parent: usize,
    /// The part's floor hexes, from its entrance onwards. The first hex of a room is its door.
    pub floor: Vec<Site>,
    /// A room's pillars, or a gate's posts.
    pub pillars: Vec<Site>,
}

impl Part {
    pub fn sites(&self) -> impl Iterator<Item = Site> + Clone {
        self.floor.iter().chain(&self.pillars).copied()
    }
}

/// The layout of a town or a hold: a square, with streets and rooms. Every part comes after its parent in the list, and
/// the square comes first.
#[derive(Clone, Debug)]
pub(super) struct FloorPlan {
    pub parts: Vec<Part>,
}

/// The requirements from which a floor plan is grown.
pub(super) struct PlanOutline {
    pub centre: Site,
    pub size: usize,
    /// The direction of the street that ends in the main gate.
    pub gate_direction: usize,
    pub has_mine: bool,
}

/// The place at which a street may leave a part.
struct Turning {
    parent: usize,
    from: Hex,
    direction: usize,
    is_main: bool,
}

struct Street {
    part: usize,
    line: Vec<Hex>,
    direction: usize,
    is_dead_end: bool,
}

struct Builder<'a> {
    mesh: &'a Mesh,
    can_build: &'a dyn Fn(Site) -> bool,
    size: usize,
    parts: Vec<Part>,
    /// For each hex that is taken, the index of the part that it belongs to.
    taken: FxHashMap<Site, usize>,
}

fn step(direction: usize) -> Hex {
    Hex::NEIGHBORS_COORDS[direction % 6]
}

impl FloorPlan {
    /// Grows a floor plan outwards from its square. Returns `None` if there is no room for a square.
    pub fn grow(
        mesh: &Mesh,
        outline: &PlanOutline,
        dice: Dice,
        can_build: &dyn Fn(Site) -> bool,
    ) -> Option<Self> {
        let mut builder =
            Builder { mesh, can_build, size: outline.size, parts: Vec::new(), taken: FxHashMap::default() };
        let centre = mesh.hex(outline.centre);
        let square = builder.add_square(centre, dice.named("square"))?;
        let mut turnings = VecDeque::new();
        for turn in
            [&[0, 3][..], &[0, 2, 4], &[0, 3, 1], &[0, 2, 3, 5], &[0, 3, 4]][dice.named("streets").below(5)]
        {
            let direction = outline.gate_direction + turn;
            let edge = (0..)
                .map(|distance| centre + step(direction) * distance)
                .take_while(|hex| square.contains(hex));
            turnings.push_back(Turning {
                parent: 0,
                from: edge.last().unwrap_or(centre),
                direction,
                is_main: true,
            });
        }
        let streets = builder.add_streets(turnings, dice.named("street"));
        let mut wants_mine = outline.has_mine;
        for (number, street) in streets.iter().enumerate().filter(|(_, street)| street.is_dead_end) {
            let dice = dice.named("end").with(number as u64);
            if number > 0 && wants_mine && builder.add_mine(street, dice) {
                wants_mine = false;
            } else if number == 0 || dice.roll() < 0.2 {
                builder.add_gate(street);
            } else if builder.taken.len() < builder.size {
                builder.add_room(
                    street.part,
                    street.line[street.line.len() - 1],
                    street.direction,
                    true,
                    dice,
                );
            }
        }
        builder.add_rooms(&streets, dice.named("room"));
        Some(Self { parts: builder.parts }.without_stubs(mesh))
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> + Clone {
        self.parts.iter().flat_map(Part::sites)
    }

    /// The square and as many connected parts as make about `size` hexes, all of which `can_build` accepts.
    pub fn reduced(
        &self,
        mesh: &Mesh,
        size: usize,
        dice: Dice,
        can_build: impl Fn(Site) -> bool,
    ) -> Option<Self> {
        let mut parts = Vec::new();
        let mut total = 0;
        // Each entry is the index of a part in this plan, and the index of that part's parent in the reduced plan.
        let mut waiting = vec![(0, 0)];
        while let Some((position, parent)) = waiting.pop() {
            let part = &self.parts[position];
            if total >= size || !part.floor.iter().all(|site| can_build(*site)) {
                continue;
            }
            let mut children: Vec<_> =
                (1..self.parts.len()).filter(|child| self.parts[*child].parent == position).collect();
            children.sort_by_key(|child| {
                (self.parts[*child].kind != PartKind::Street, dice.with(*child as u64).bits())
            });
            waiting.extend(children.into_iter().map(|child| (child, parts.len())));
            total += part.floor.len();
            parts.push(Part { parent, ..part.clone() });
        }
        (!parts.is_empty()).then(|| Self { parts }.without_stubs(mesh))
    }

    /// The plan without the ends of streets that lead to nothing. A street may be left with no hexes.
    fn without_stubs(mut self, mesh: &Mesh) -> Self {
        let mut floor: FxHashSet<_> = self.parts.iter().flat_map(|part| part.floor.iter().copied()).collect();
        for street in self.parts.iter_mut().rev().filter(|part| part.kind == PartKind::Street) {
            let own: FxHashSet<_> = street.floor.iter().copied().collect();
            // The last hex of a stub has its neighbours all on one side, and all in its own street.
            let is_stub = |floor: &FxHashSet<Site>, site: Site| {
                let neighbours = mesh.ring(site, |next| floor.contains(&next));
                neighbours.arcs() == 1
                    && neighbours.count() <= 2
                    && mesh.around(site).iter().all(|next| own.contains(next) || !floor.contains(next))
            };
            while let Some(position) = street.floor.iter().rposition(|site| is_stub(&floor, *site)) {
                floor.remove(&street.floor.remove(position));
            }
        }
        self
    }
}

impl Builder<'_> {
    /// The site of a hex that may be built on, and that touches only the parts that `may_touch` accepts.
    fn free_site(&self, hex: Hex, may_touch: impl Fn(usize) -> bool) -> Option<Site> {
        let site =
            self.mesh.site(hex).filter(|site| (self.can_build)(*site) && !self.taken.contains_key(site))?;
        let mut neighbours = self.mesh.around(site).into_iter().filter_map(|next| self.taken.get(&next));
        neighbours.all(|part| may_touch(*part)).then_some(site)
    }

    fn add(&mut self, part: Part) -> usize {
        let position = self.parts.len();
        self.taken.extend(part.sites().map(|site| (site, position)));
        self.parts.push(part);
        position
    }

    fn add_square(&mut self, centre: Hex, dice: Dice) -> Option<Vec<Hex>> {
        let direction = dice.named("turn").below(6);
        let mut shapes = vec![Shape::Hexagon(1)];
        if self.size >= LARGE_PLAN {
            shapes.insert(
                0,
                [Shape::Hexagon(2), Shape::Rhombus(4, 4), Shape::Hall(2), Shape::Triangle(4)][dice.below(4)],
            );
        } else if dice.below(2) == 0 {
            shapes.insert(0, Shape::Rhombus(3, 3));
        }
        shapes.into_iter().find_map(|shape| {
            let mut hexes = shape.hexes(Hex::ZERO, [step(direction), step(direction + 1)]);
            let middle = hexes.iter().copied().sum::<Hex>() / hexes.len() as i32;
            for hex in &mut hexes {
                *hex += centre - middle;
            }
            hexes.sort_by_key(|hex| hex.unsigned_distance_to(centre));
            let floor = hexes.iter().map(|hex| self.free_site(*hex, |_| false)).collect::<Option<_>>()?;
            self.add(Part { kind: PartKind::Square, parent: 0, floor, pillars: Vec::new() });
            Some(hexes)
        })
    }

    fn add_streets(&mut self, mut turnings: VecDeque<Turning>, dice: Dice) -> Vec<Street> {
        let mut streets = Vec::new();
        let mut number = 0;
        while let Some(turning) = turnings.pop_front()
            && (turning.is_main || (self.taken.len() as f64) < STREET_SHARE * self.size as f64)
        {
            number += 1;
            let dice = dice.with(number);
            let Some(street) = self.add_street(&turning, dice) else { continue };
            for (position, &from) in street.line.iter().enumerate().skip(3).step_by(2) {
                let dice = dice.with(position as u64);
                if dice.roll() < 0.7 {
                    let direction = street.direction + [1, 2, 4, 5][dice.named("turn").below(4)];
                    turnings.push_back(Turning { parent: street.part, from, direction, is_main: false });
                }
            }
            streets.push(street);
        }
        streets
    }

    fn add_street(&mut self, turning: &Turning, dice: Dice) -> Option<Street> {
        let longest = (self.size as f64).sqrt() as usize * 2 / 3;
        let length = MIN_STREET_LENGTH + longest / 4 + dice.named("length").below(longest * 3 / 4);
        let (mut line, mut floor) = (Vec::new(), Vec::new());
        let mut is_dead_end = true;
        for distance in 1..=length as i32 {
            let hex = turning.from + step(turning.direction) * distance;
            let apart = self.free_site(hex, |part| part == turning.parent && distance <= 2);
            let at_crossing = || self.free_site(hex, |part| self.parts[part].kind == PartKind::Street);
            let Some(site) = apart.or_else(at_crossing) else { break };
            line.push(hex);
            floor.push(site);
            if apart.is_none() {
                is_dead_end = false;
                break;
            }
        }
        if line.len() < MIN_STREET_LENGTH {
            return None;
        }
        if turning.is_main && self.size >= LARGE_PLAN && dice.named("avenue").roll() < 0.5 {
            let lane = line.iter().map(|hex| *hex + step(turning.direction + 2));
            floor.extend(lane.filter_map(|hex| self.free_site(hex, |part| part == turning.parent)));
        }
        let part =
            self.add(Part { kind: PartKind::Street, parent: turning.parent, floor, pillars: Vec::new() });
        Some(Street { part, line, direction: turning.direction, is_dead_end })
    }

    fn add_gate(&mut self, street: &Street) {
        let threshold = street.line[street.line.len() - 1] + step(street.direction);
        let free = |hex| self.free_site(hex, |part| part == street.part);
        let floor: Vec<_> =
            [threshold, threshold + step(street.direction)].into_iter().map_while(free).collect();
        if floor.len() == 2 {
            let pillars = [1, 5]
                .into_iter()
                .filter_map(|turn| free(threshold + step(street.direction + turn)))
                .collect();
            self.add(Part { kind: PartKind::Gate, parent: street.part, floor, pillars });
        }
    }

    /// Tries to add a mine to `street`. Returns whether there was room for one.
    fn add_mine(&mut self, street: &Street, dice: Dice) -> bool {
        let mut hex = street.line[street.line.len() - 1];
        let sway = [1, 5][dice.below(2)];
        let mut floor = Vec::new();
        for distance in 0..4 + dice.named("length").below(3) as u64 {
            hex += step(street.direction + sway * dice.with(distance).below(2));
            let Some(site) = self.free_site(hex, |part| part == street.part && distance == 0) else { break };
            floor.push(site);
        }
        let has_room = floor.len() >= MIN_STREET_LENGTH;
        if has_room {
            self.add(Part { kind: PartKind::Mine, parent: street.part, floor, pillars: Vec::new() });
        }
        has_room
    }

    /// Lines the streets with rooms, from the square outwards.
    fn add_rooms(&mut self, streets: &[Street], dice: Dice) {
        let mut doors = Vec::new();
        for street in streets {
            for (position, &from) in street.line.iter().enumerate() {
                for turn in [1, 2, 4, 5] {
                    let dice = dice.with(street.part as u64).with(position as u64).with(turn as u64);
                    doors.push((position + dice.below(6), street.part, from, street.direction + turn, dice));
                }
            }
        }
        doors.sort_by_key(|(rank, ..)| *rank);
        for (_, street, mut from, direction, dice) in doors {
            if self.taken.len() >= self.size {
                break;
            }
            // The door of a room on the far side of an avenue lies past its second lane.
            if self
                .mesh
                .site(from + step(direction))
                .is_some_and(|site| self.taken.get(&site) == Some(&street))
            {
                from += step(direction);
            }
            self.add_room(street, from, direction, false, dice);
        }
    }

    fn add_room(&mut self, street: usize, from: Hex, direction: usize, is_hall: bool, dice: Dice) {
        use Shape::{Hall, Hexagon, Rhombus, Triangle};
        let Some(door) = self.free_site(from + step(direction), |part| part == street) else { return };
        let halls = [Hexagon(2), Hall(3), Rhombus(4, 3), Triangle(4), Hall(4), Rhombus(5, 3)];
        let rooms =
            [Hexagon(1), Hall(1), Rhombus(3, 2), Triangle(3), Rhombus(2, 3), Rhombus(2, 2), Rhombus(3, 3)];
        let is_great = is_hall && self.size >= LARGE_PLAN;
        let shapes = [
            if is_great { halls[dice.below(halls.len())] } else { rooms[dice.below(rooms.len())] },
            rooms[dice.named("small").below(4)],
        ];
        let corner = from + step(direction) * 2;
        for (shape, turn) in shapes.into_iter().flat_map(|shape| [(shape, 1), (shape, 5)]) {
            let hexes = shape.hexes(corner, [step(direction), step(direction + turn)]);
            let Some(sites) =
                hexes.iter().map(|hex| self.free_site(*hex, |_| false)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let (mut floor, mut pillars) = (vec![door], Vec::new());
            for &site in &sites {
                let is_floor = |next: &Site| sites.contains(next) && !pillars.contains(next);
                if is_great && self.mesh.around(site).iter().all(is_floor) {
                    pillars.push(site);
                } else {
                    floor.push(site);
                }
            }
            self.add(Part { kind: PartKind::Room, parent: street, floor, pillars });
            return;
        }
    }
}

#[derive(Clone, Copy)]
enum Shape {
    /// A hexagon with this radius.
    Hexagon(i32),
    /// A rhombus with this length and width.
    Rhombus(i32, i32),
    /// A triangle with this side length.
    Triangle(i32),
    /// A hexagon of seven hexes, lengthened by this many hexes.
    Hall(i32),
}

impl Shape {
    /// The hexes of the shape, beginning with `corner`. `ahead` and `aside` are neighbouring directions.
    fn hexes(self, corner: Hex, [ahead, aside]: [Hex; 2]) -> Vec<Hex> {
        let holds = |hex: Hex, [along, across]: [i32; 2]| match self {
            Self::Hexagon(radius) => hex.distance_to(ahead * radius) <= radius,
            Self::Rhombus(length, width) => (0..length).contains(&along) && (0..width).contains(&across),
            Self::Triangle(side) => across >= 0 && along + across < side,
            Self::Hall(length) => (0..=length).any(|middle| hex.distance_to(ahead * (middle + 1)) <= 1),
        };
        let offsets = (0..8).flat_map(|along| [0, 1, -1, 2, -2, 3].map(|across| [along, across]));
        let hexes = offsets.map(|[along, across]| (ahead * along + aside * across, [along, across]));
        hexes.filter(|(hex, offset)| holds(*hex, *offset)).map(|(hex, _)| corner + hex).collect()
    }
}
