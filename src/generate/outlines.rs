//! The shapes that several passes cut: blobs, the sides of a path, and paths along the ridges of a value.
//!
//! The time that each takes depends on its own size, and not on the map's.

use rustc_hash::FxHashSet;

use super::fields::direction_at;
use crate::dice::Dice;
use crate::grid::{CheapestFirst, Hex, Mesh, Noise, SQRT_3, Site};

/// Noise that is computed only for the sites that are asked about. Its values lie mostly within ±0.5.
pub(super) struct LocalNoise<'a> {
    mesh: &'a Mesh,
    noise: Noise,
}

impl<'a> LocalNoise<'a> {
    pub fn new(mesh: &'a Mesh, dice: Dice, scale: f64) -> Self {
        Self { mesh, noise: Noise::fractal_perlin(mesh.grid, dice, scale, 1) }
    }

    pub fn at(&self, site: Site) -> f64 {
        let point = self.mesh.grid.centre(self.mesh.coord(site)) / SQRT_3;
        self.noise.at([point.x.into(), point.y.into()])
    }
}

/// About `size` connected sites that `is_allowed` accepts, with lobes and with no small holes. `origin` comes first,
/// whether it is allowed or not.
pub(super) fn blob(
    mesh: &Mesh,
    origin: Site,
    size: usize,
    dice: Dice,
    is_allowed: impl Fn(Site) -> bool,
) -> Vec<Site> {
    let softness = LocalNoise::new(mesh, dice, (0.7 * (size as f64).sqrt()).max(2.5));
    let cost = |site| {
        let hardness = (0.55 + 1.4 * softness.at(site)).clamp(0.0, 1.5);
        if is_allowed(site) {
            2 + (30.0 * hardness * hardness) as u8 + dice.with(site as u64).below(3) as u8
        } else {
            0
        }
    };
    let mut sites: Vec<_> = CheapestFirst::new(mesh, origin, cost).map(|(site, _)| site).take(size).collect();
    let inside: FxHashSet<_> = sites.iter().copied().collect();
    let is_hole =
        |site: &Site| is_allowed(*site) && mesh.ring(*site, |next| inside.contains(&next)).count() >= 5;
    sites.extend(border(mesh, &sites).into_iter().filter(is_hole));
    sites
}

/// The sites beside `sites`, each once.
pub(super) fn border(mesh: &Mesh, sites: &[Site]) -> Vec<Site> {
    let mut seen: FxHashSet<_> = sites.iter().copied().collect();
    sites.iter().flat_map(|site| mesh.around(*site)).filter(|next| seen.insert(*next)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub fn random(dice: Dice) -> Self {
        if dice.below(2) == 0 { Self::Left } else { Self::Right }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// The neighbours of `path[index]` on one side of the path. Taken for every site of the path, these neighbours make an
/// unbroken lane beside it.
pub(super) fn beside(
    mesh: &Mesh,
    path: &[Site],
    index: usize,
    side: Side,
) -> impl Iterator<Item = Site> + use<> {
    let around = mesh.around(path[index]);
    let direction_to = |other: Option<&Site>| around.iter().position(|next| Some(next) == other);
    let back = direction_to(index.checked_sub(1).map(|previous| &path[previous]));
    let ahead = direction_to(path.get(index + 1));
    // A path goes straight on past its ends.
    let back = back.or(ahead.map(|ahead| ahead + 3)).unwrap_or(0) % 6;
    let ahead = ahead.unwrap_or(back + 3) % 6;
    let (first, last) = if side == Side::Left { (back, ahead) } else { (ahead, back) };
    (1..(last + 6 - first) % 6).map(move |step| around[(first + step) % 6])
}

/// The hex at a straight `distance` from another, at an angle in turns. It may lie off the map.
pub(super) fn hex_towards(mesh: &Mesh, from: Hex, angle: f64, distance: f64) -> Hex {
    let layout = mesh.grid.layout();
    layout.hex_at(layout.centre(from) + direction_at(angle) * distance as f32 * SQRT_3)
}

/// The angle of the shortest line from one site to another, in turns.
pub(super) fn angle_between(mesh: &Mesh, from: Site, to: Site) -> f64 {
    let offset = mesh.grid.layout().centre(nearest_hex(mesh, from, to) - mesh.hex(from));
    libm::atan2(offset.y.into(), offset.x.into()) / std::f64::consts::TAU
}

/// The hex of `site` that is nearest to `from`, which on a wrapping map may lie past a seam.
pub(super) fn nearest_hex(mesh: &Mesh, from: Site, site: Site) -> Hex {
    mesh.grid.nearest_copy(mesh.coord(from), mesh.coord(site))
}

/// The two halves of a line through `middle` that keeps to the highest `values`. Each begins with `middle`, and has at
/// most `length` more sites, all of which `is_allowed` accepts.
pub(super) fn along_ridge(
    mesh: &Mesh,
    values: &[f32],
    middle: Site,
    length: u32,
    dice: Dice,
    is_allowed: impl Fn(Site) -> bool,
) -> [Vec<Site>; 2] {
    /// After this many steps in one direction, a line prefers to turn off its ridge, so that it does not look drawn
    /// with a ruler.
    const MAX_STRAIGHT_STEPS: u32 = 2;
    let merit = |site: Site| values[site] * (1.0 + 0.5 * dice.with(site as u64).roll() as f32);
    let best_of = |merits: &mut dyn Iterator<Item = (f32, usize)>| {
        merits.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, direction)| direction)
    };
    let straight_on = |direction: usize| {
        std::iter::successors(Some(middle), move |site| Some(mesh.around(*site)[direction])).skip(1).take(3)
    };
    let merit_of_axis = |axis: usize| (straight_on(axis).chain(straight_on(axis + 3)).map(merit).sum(), axis);
    let axis = best_of(&mut (0..3).map(merit_of_axis)).unwrap_or(0);
    [axis, axis + 3].map(|heading| {
        let mut line = vec![middle];
        let mut direction = heading;
        let mut straight_count = 1;
        for _ in 0..length {
            let around = mesh.around(line[line.len() - 1]);
            // The line turns by one side of a hex at most, and never far from its heading, so it cannot meet itself.
            let turns = [heading + 5, heading, heading + 1].map(|next| next % 6).into_iter();
            let open = turns.filter(|next| {
                [0, 1, 5].contains(&((next + 6 - direction) % 6)) && is_allowed(around[*next])
            });
            let merit_of_turn = |next: usize| {
                let is_ruled = next == direction && straight_count >= MAX_STRAIGHT_STEPS;
                (merit(around[next]) * if is_ruled { 0.1 } else { 1.0 }, next)
            };
            let Some(next) = best_of(&mut open.map(merit_of_turn)) else { break };
            straight_count = if next == direction { straight_count + 1 } else { 1 };
            direction = next;
            line.push(around[next]);
        }
        line
    })
}

/// Whether the map goes on for `margin` hexes in every direction from a site.
pub(super) fn is_far_from_edge(mesh: &Mesh, site: Site, margin: i32) -> bool {
    Hex::NEIGHBORS_COORDS.iter().all(|step| mesh.site(mesh.hex(site) + *step * margin).is_some())
}
