//! The direction from which a model is seen. There is no perspective, so a hex has one size all over the picture.

use hexx::Vec3;
use serde::{Deserialize, Serialize};

use crate::grid::Point;

/// Where the viewer stands, in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Angles {
    /// At 0 the viewer is south of the map, and at 90 west of it.
    pub yaw: f32,
    /// The height above the horizon. At 90 the viewer looks straight down.
    pub pitch: f32,
}

impl Default for Angles {
    fn default() -> Self {
        Self::THREE_QUARTER
    }
}

impl Angles {
    pub const MIN_PITCH: f32 = 5.0;
    pub const MAX_PITCH: f32 = 90.0;
    pub const TOP: Self = Self { yaw: 0.0, pitch: Self::MAX_PITCH };
    pub const THREE_QUARTER: Self = Self { yaw: 340.0, pitch: 32.0 };
    pub const SIDE: Self = Self { yaw: 0.0, pitch: Self::MIN_PITCH };

    /// Brings both angles into their ranges. Angles that are not finite give the default.
    pub fn clamped(self) -> Self {
        if !(self.yaw + self.pitch).is_finite() {
            return Self::default();
        }
        Self { yaw: self.yaw.rem_euclid(360.0), pitch: self.pitch.clamp(Self::MIN_PITCH, Self::MAX_PITCH) }
    }

    /// The direction on the map that is to the right in the picture.
    pub fn right(self) -> Point {
        Point::from_angle(self.yaw.to_radians())
    }

    /// The direction on the map in which the viewer stands.
    pub fn towards_viewer(self) -> Point {
        self.right().perp()
    }
}

/// The axes of a picture in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    /// The place that is in the middle of the picture.
    pub focus: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// The axis that points out of the picture, at the viewer.
    pub out: Vec3,
}

impl Projection {
    pub fn new(focus: Vec3, angles: Angles) -> Self {
        let (sine, cosine) = angles.pitch.to_radians().sin_cos();
        let towards = angles.towards_viewer();
        Self {
            focus,
            right: angles.right().extend(0.0),
            down: (towards * sine).extend(-cosine),
            out: (towards * cosine).extend(sine),
        }
    }

    /// How far `place` is to the right of the picture's middle, below it, and in front of it, in hex radii.
    pub fn project(&self, place: Vec3) -> Vec3 {
        let offset = place - self.focus;
        Vec3::new(offset.dot(self.right), offset.dot(self.down), offset.dot(self.out))
    }

    /// The point of the map that is seen at `position` in the picture, on level ground of the given `height`.
    pub fn point_at(&self, position: Point, height: f32) -> Point {
        let on_ray = self.focus + self.right * position.x + self.down * position.y;
        (on_ray + self.out * ((height - on_ray.z) / self.out.z)).truncate()
    }

    /// The top left and bottom right corners, in the picture, of the box between `low` and `high`.
    pub fn box_in_picture(&self, [low, high]: [Vec3; 2]) -> [Point; 2] {
        let middle = self.project((low + high) / 2.0).truncate();
        let half = (high - low) / 2.0;
        let reach = Point::new(half.dot(self.right.abs()), half.dot(self.down.abs()));
        [middle - reach, middle + reach]
    }
}
