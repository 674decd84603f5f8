//! The field `Faults`. The rock of a district has broken in two directions, which turn slowly over a large map.

use super::direction_at;
use crate::dice::Dice;
use crate::generate::recipe::field_kinds::Faults;
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{Mesh, Noise, SQRT_3, Site};

/// The distance over which the directions turn, in hexes.
const DISTRICT_SIZE: f64 = 220.0;
/// The angle from the main direction to the other, in turns.
const CROSS_ANGLE: f64 = 0.19;
const CROSS_SHARE: f64 = 0.35;
/// The length in hexes of each straight stretch of a fault. The fault bends a little between two stretches.
const SEGMENT_LENGTH: f64 = 4.0;
/// The most that a stretch strays from its fault's direction, in turns.
const MAX_BEND: f64 = 0.1;

pub(super) fn faults(world: &WorldContext<'_>, field: &Faults, dice: Dice) -> SiteValues {
    let mesh = &world.mesh;
    let area = mesh.sites().len();
    let count = (field.density * area as f64 / 1000.0 / world.copies as f64).ceil() as usize;
    let drift = Noise::fractal_perlin(mesh.grid, dice.named("drift"), DISTRICT_SIZE, 1);
    let mut values = vec![0.0; area];
    let mut ring = Vec::new();
    for number in 0..count {
        let own = dice.with(number as u64);
        let middle = own.named("middle").below(area);
        let point = mesh.grid.centre(mesh.coord(middle)) / SQRT_3;
        let crossing = if own.named("crosses").roll() < CROSS_SHARE { CROSS_ANGLE } else { 0.0 };
        let angle = dice.roll() + 0.3 * drift.at([point.x.into(), point.y.into()]) + crossing;
        let half_length = f64::from(field.length) * (0.2 + 0.6 * own.named("length").roll());
        for (half, angle) in [(0, angle), (1, angle + 0.5)] {
            let line = trace(mesh, middle, angle, half_length, own.with(half));
            ring.extend(line.into_iter().flat_map(|site| world.all_copies(site)));
        }
    }
    for distance in 0..=field.reach {
        let value = 1.0 - distance as f32 / (field.reach + 1) as f32;
        for site in std::mem::take(&mut ring) {
            if values[site] == 0.0 {
                values[site] = value;
                ring.extend(mesh.around(site));
            }
        }
    }
    values
}

/// An unbroken line from `start`, which keeps near `angle`.
fn trace(mesh: &Mesh, start: Site, angle: f64, length: f64, dice: Dice) -> Vec<Site> {
    let layout = mesh.grid.layout();
    let mut from = layout.centre(mesh.hex(start));
    let mut sites = Vec::new();
    for segment in 0..(length / SEGMENT_LENGTH).ceil() as u64 {
        let bend = MAX_BEND * 2.0 * (dice.with(segment).roll() - 0.5);
        let to = from + direction_at(angle + bend) * SEGMENT_LENGTH as f32 * SQRT_3;
        sites.extend(layout.hex_at(from).line_to(layout.hex_at(to)).filter_map(|hex| mesh.site(hex)));
        from = to;
    }
    sites
}
