//! Passes that dress a layer and move no wall: climate, patches and ore.

use super::field::{Noise, field, share, take_highest};
use super::trail::{trail, winding_cost};
use super::work::Work;
use crate::id::Id;
use crate::map::Plane;

/// Heat and humidity are shared by all layers. Each row of the table gets an equal part of the bare hexes,
/// and each entry an equal part of its row.
pub(super) fn climate(work: &mut Work<'_>, scale: f64, table: &[Vec<Id>]) {
    let (grid, underground) = (work.grid, work.map.layers()[work.layer].is_underground());
    let [warmth, damp] = ["heat", "humidity"].map(|name| Noise::new(grid, work.world.named(name), scale, 3));
    let heat = field(grid, |at| {
        let latitude = (2.0 * (at.row as f32 + 0.5) / grid.height() as f32 - 1.0).abs();
        if underground { warmth.at(at) } else { 0.5 * warmth.at(at) - latitude }
    });
    let humidity = field(grid, |at| damp.at(at));
    let plane = if underground { Plane::Biome } else { Plane::Terrain };
    let mut bare = work.hexes_where(|_, hex| work.is_bare(hex));
    for (colder, row) in table.iter().enumerate().rev() {
        let count = bare.len() / (colder + 1);
        let mut belt = take_highest(&mut bare, &heat, grid, count);
        for (drier, id) in row.iter().enumerate().rev() {
            let count = belt.len() / (drier + 1);
            work.paint(take_highest(&mut belt, &humidity, grid, count), plane, id.clone());
        }
    }
}

pub(super) fn patches(work: &mut Work<'_>, terrain: &Id, scale: f64, part: f64) {
    let (grid, noise) = (work.grid, work.noise("patches", scale, 2));
    // Only in the open, so that a patch fills a chamber and not its passages.
    let roomy = |at| grid.neighbours(at).filter(|next| work.hex(*next).passable).count() >= 4;
    let mut bare = work.hexes_where(|at, hex| work.is_bare(hex) && roomy(at));
    let count = share(bare.len(), part);
    work.paint(
        take_highest(&mut bare, &field(grid, |at| noise.at(at)), grid, count),
        Plane::Terrain,
        terrain.clone(),
    );
}

/// Veins run through rock and bare floor alike, so that one seen in a cave can be followed into its wall.
pub(super) fn ore(work: &mut Work<'_>, ores: &[Id], density: f64, length: u32) {
    const TRIES: u64 = 6;
    let (grid, noise) = (work.grid, work.noise("bends", 4.0, 1));
    for number in 0..work.count(density, work.settings.ore) {
        let dice = work.dice.with(number as u64);
        let cost = |at| {
            let hex = work.hex(at);
            (work.is_bare(hex) || hex.terrain.is_none())
                .then(|| winding_cost(noise.at(at)) + if hex.hollow { 6 } else { 0 })
        };
        let span = length.div_ceil(2) + dice.named("length").below(length as usize) as u32;
        let vein =
            (0..TRIES).find_map(|attempt| trail(grid, work.ends(dice.with(attempt), span)?, span / 3, cost));
        if let (Some(vein), Some(ore)) = (vein, ores.get(dice.named("ore").below(ores.len()))) {
            work.paint(vein, Plane::Resource, ore.clone());
        }
    }
}
