//! Dust and debris. Each function adds the particles of something that happens when the moment's age is 0.

use super::frame::{MotionFrame, Particle, ParticleKind, Position};
use super::moment::{Moment, arc, ease_out, ramp};

/// No dust or debris lasts longer than this.
pub(super) const SETTLING_SECONDS: f32 = 1.1;

fn puff(position: Position, radius: f32, thickness: f32, progress: f32, piece: Moment) -> Particle {
    Particle {
        kind: ParticleKind::Dust,
        position,
        radius: radius * piece.random("size", 0.75, 1.2) * (0.4 + 0.6 * ease_out(progress)),
        opacity: thickness * ramp(progress, 0.0, 0.1) * (1.0 - progress).powf(1.4),
        angle: piece.random("angle", 0.0, 6.0) + piece.random("spin", -1.0, 1.0) * progress,
    }
}

fn stone(position: Position, progress: f32, piece: Moment) -> Particle {
    Particle {
        kind: ParticleKind::Debris,
        position,
        radius: piece.random("size", 0.07, 0.18) * (1.0 - 0.6 * ramp(progress, 0.7, 0.3)),
        opacity: ramp(progress, 0.0, 0.08) * (1.0 - ramp(progress, 0.8, 0.2)),
        angle: piece.random("angle", 0.0, 6.0) + piece.random("spin", -7.0, 7.0) * progress,
    }
}

/// Adds dust that rolls outwards over the ground. At `size` 1 it covers the hex and half of its neighbours.
pub(super) fn cloud(frame: &mut MotionFrame, moment: Moment, depth: f32, count: usize, size: f32) {
    for number in 0..count {
        let piece = moment.piece("cloud", number);
        let Some(progress) = piece.progress(SETTLING_SECONDS * piece.random("life", 0.75, 1.0)) else {
            continue;
        };
        let distance = size * (0.45 + piece.random("reach", 0.3, 0.9) * ease_out(progress));
        let point = moment.centre + moment.spoke(number, count) * distance;
        let position = Position { point, depth, lift: size * (0.1 + 0.45 * progress) };
        frame.particles.push(puff(position, 0.85 * size, 0.75, progress, piece));
    }
}

/// Adds dust that rises through a hole, from the depth `bottom` to above the depth `top`.
pub(super) fn plume(frame: &mut MotionFrame, moment: Moment, [top, bottom]: [f32; 2], count: usize) {
    for number in 0..count {
        let piece = moment.piece("plume", number);
        let Some(progress) = piece.progress(SETTLING_SECONDS * piece.random("life", 0.85, 1.0)) else {
            continue;
        };
        let share = (number + 1) as f32 / count as f32;
        let point = moment.centre + moment.spoke(number, count) * (0.2 + 0.4 * progress);
        let depth = bottom + (top - bottom) * share * ease_out(progress);
        let position = Position { point, depth, lift: share * progress };
        frame.particles.push(puff(position, 0.95, 0.7, progress, piece));
    }
}

/// Adds stones that are thrown up from the middle of the hex, and land up to `reach` radii away.
pub(super) fn spray(frame: &mut MotionFrame, moment: Moment, depth: f32, count: usize, reach: f32) {
    for number in 0..count {
        let piece = moment.piece("spray", number);
        let Some(progress) = piece.progress(piece.random("life", 0.45, 0.75)) else { continue };
        let distance = 0.15 + reach * piece.random("reach", 0.35, 1.0) * progress;
        let point = moment.centre + moment.spoke(number, count) * distance;
        let lift = reach * piece.random("height", 0.3, 0.75) * arc(progress);
        frame.particles.push(stone(Position { point, depth, lift }, progress, piece));
    }
}

/// Adds stones that fall from a cave's roof, one after another.
pub(super) fn rain(frame: &mut MotionFrame, moment: Moment, depth: f32, count: usize) {
    for number in 0..count {
        let piece = moment.piece("rain", number);
        let Some(progress) = piece.after(piece.random("delay", 0.0, 0.35)).progress(0.6) else { continue };
        let bounce = ramp(progress, 0.55, 0.45);
        let distance = piece.random("distance", 0.1, 0.75) + 0.35 * bounce;
        let point = moment.centre + moment.spoke(number, count) * distance;
        let lift = 1.3 * (1.0 - ramp(progress, 0.0, 0.55).powi(2)) + 0.15 * arc(bounce);
        frame.particles.push(stone(Position { point, depth, lift }, progress, piece));
    }
}

/// Adds stones that break from the rim of a new hole, and fall `drop` layers into it.
pub(super) fn crumbs(frame: &mut MotionFrame, moment: Moment, depth: f32, count: usize, drop: f32) {
    for number in 0..count {
        let piece = moment.piece("crumbs", number);
        let Some(progress) = piece.after(piece.random("delay", 0.0, 0.3)).progress(0.75) else { continue };
        let outwards = moment.spoke(number, count);
        let position = Position {
            point: moment.centre + outwards * (0.85 - piece.random("reach", 0.2, 0.6) * progress),
            depth: depth + drop * ramp(progress, 0.3, 0.7).powi(2),
            lift: piece.random("height", 0.15, 0.55) * arc(ramp(progress, 0.0, 0.55)),
        };
        frame.particles.push(stone(position, progress, piece));
    }
}
