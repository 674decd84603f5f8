//! A shot's flight and its impact. The shot lands when the moment's age is 0.

use super::dust;
use super::frame::{MotionFrame, Particle, ParticleKind, Position};
use super::moment::{Moment, arc, depth_of, ease_out, ramp};
use crate::dice::Dice;
use crate::grid::Point;

pub(super) const FLIGHT_SECONDS: f32 = 0.7;
/// A plan of steps has no guns on the map, so its shots come from this many hex radii away.
const RANGE: f32 = 13.0;
/// The top of a shot's arc is this many hex radii up.
const HEIGHT: f32 = 4.5;
const SPARKS: usize = 14;
/// Each spark of the trail is where the shot was this many seconds before the spark ahead of it.
const SPARK_SECONDS: f32 = 0.011;
const FLASH_SECONDS: f32 = 0.35;

/// Adds the shot and its trail. It comes from its `gun`, or else from about the same side as the others of its step.
pub(super) fn flight(frame: &mut MotionFrame, moment: Moment, step: usize, gun: Option<Point>) {
    // The assumed gun stands to the west or the south-west, where the arc is not seen end on.
    let bearing = 2.5 + 0.6 * Dice::new(step as u64).roll() as f32 + moment.random("bearing", -0.12, 0.12);
    let gun = moment.centre + gun.unwrap_or(Point::from_angle(bearing) * RANGE);
    for number in (0..=SPARKS).rev() {
        let launched = moment.after(number as f32 * SPARK_SECONDS - FLIGHT_SECONDS);
        let Some(progress) = launched.progress(FLIGHT_SECONDS) else { continue };
        let point = gun.lerp(moment.centre, progress);
        let position = Position { point, depth: depth_of(moment.surface), lift: HEIGHT * arc(progress) };
        let heat = 1.0 - number as f32 / (SPARKS + 1) as f32;
        let (kind, radius, opacity) = if number == 0 {
            (ParticleKind::Shot, 0.2, 1.0)
        } else {
            (ParticleKind::Flash, 0.12 + 0.26 * heat, 0.7 * heat)
        };
        let opacity = opacity * ramp(progress, 0.0, 0.2);
        frame.particles.push(Particle { kind, position, radius, opacity, angle: 0.0 });
    }
}

/// Adds the flash of an impact, and what it throws up. A direct hit has the `size` 1.
pub(super) fn impact(frame: &mut MotionFrame, moment: Moment, size: f32) {
    let depth = depth_of(moment.surface);
    if let Some(progress) = moment.progress(FLASH_SECONDS) {
        frame.particles.push(Particle {
            kind: ParticleKind::Flash,
            position: Position { point: moment.centre, depth, lift: 0.15 },
            radius: size * (0.7 + 1.3 * ease_out(progress)),
            opacity: (1.0 - progress).powi(2),
            angle: 0.0,
        });
    }
    dust::cloud(frame, moment, depth, (5.0 * size) as usize, 0.8 * size);
    dust::spray(frame, moment, depth, (8.0 * size) as usize, 1.8 * size);
}
