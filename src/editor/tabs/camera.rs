//! Which part of a map is in view.
//!
//! A *point* is a place on the map, in hex radii. A *position* is a place in a pane, in the window's units, measured from
//! the pane's centre. The camera's centre never leaves a map that does not wrap.
//!
//! In a 3D pane the camera looks from its angles, and points lie on the ground of the current layer.

use crate::exchange::picture::PictureView;
use crate::grid::{Grid, Point};
use crate::solid::{Angles, Model, Projection};

/// A hex's radius at 100%.
const NATURAL_RADIUS: f32 = 32.0;
const MAX_RADIUS: f32 = 80.0;
/// From below this pitch the ground is seen edge on, so a drag up or down raises the camera and does not move it along.
const MIN_PANNING_PITCH: f32 = 20.0;
/// The camera looks at a place that is at most this far above or below the current layer, in hex radii.
const MAX_RISE: f32 = 400.0;
const WHOLE_MAP: [Point; 2] = [Point::NEG_INFINITY, Point::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub centre: Point,
    /// A hex's radius in the window's units.
    pub radius: f32,
    pub angles: Angles,
    /// Whether the pane that the camera was last given is in 3D.
    is_3d: bool,
    /// In 3D, how far above the current layer's ground the camera looks.
    rise: f32,
    grid: Grid,
    /// The top left and bottom right corners of the map.
    bounds: [Point; 2],
    pane_size: Point,
    /// The corners of the part of the map that stays in view as the pane changes size. It is `None` once the user has
    /// moved the camera.
    fitted: Option<[Point; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            centre: Point::ZERO,
            radius: NATURAL_RADIUS,
            angles: Angles::default(),
            is_3d: false,
            rise: 0.0,
            bounds: [Point::ZERO, Point::ONE],
            pane_size: Point::ONE,
            fitted: Some(WHOLE_MAP),
        }
    }
}

impl Camera {
    /// Gives the camera the map's grid and the pane's size. The window calls this in every frame.
    pub fn frame(&mut self, grid: Grid, pane_size: Point) {
        self.is_3d = false;
        self.grid = grid;
        self.bounds = grid.bounds();
        self.pane_size = pane_size.max(Point::ONE);
        if let Some(part) = self.fitted {
            let [low, high] = part.map(|corner| corner.clamp(self.bounds[0], self.bounds[1]));
            self.centre = (low + high) / 2.0;
            self.radius = self.fitting_radius([low, high]);
        }
    }

    /// Does the same as [`Camera::frame`] for a pane that shows `model` in 3D.
    pub fn frame_model(&mut self, model: &Model, pane_size: Point) {
        self.frame(model.map.grid(), pane_size);
        self.is_3d = true;
        if let Some(part) = self.fitted {
            let (focus, span) = model.fitting_view(part, self.angles);
            self.centre = focus.truncate();
            self.rise = focus.z - model.ground(model.current);
            self.radius = (self.pane_size / span).min_element().min(MAX_RADIUS);
        }
    }

    pub fn projection(&self, model: &Model) -> Projection {
        Projection::new(self.centre.extend(model.ground(model.current) + self.rise), self.angles)
    }

    pub fn rise(&self) -> f32 {
        self.rise
    }

    /// Goes back to the angles and the [`Camera::rise`] that were stored.
    pub fn restore_3d(&mut self, angles: Angles, rise: f32) {
        self.angles = angles.clamped();
        self.rise = if rise.abs() <= MAX_RISE { rise } else { 0.0 };
    }

    /// Orbits the point in the middle of the pane. The angles are in degrees.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.angles = Angles { yaw: self.angles.yaw + yaw, pitch: self.angles.pitch + pitch }.clamped();
    }

    /// What an exported picture must show to look like the 3D view.
    pub fn picture_view(&self) -> PictureView {
        match self.fitted {
            Some(part) => {
                PictureView::Part(part.map(|corner| corner.clamp(self.bounds[0], self.bounds[1]).into()))
            }
            None => PictureView::Place {
                focus: self.centre.extend(self.rise).into(),
                span: (self.pane_size / self.radius).into(),
            },
        }
    }

    /// The step over the map that is seen as `step` in the pane, both in hex radii. From a low pitch it falls short.
    fn step_over_map(&self, step: Point) -> Point {
        if !self.is_3d {
            return step;
        }
        let foreshortening = self.angles.pitch.max(MIN_PANNING_PITCH).to_radians().sin();
        self.angles.right() * step.x + self.angles.towards_viewer() * step.y / foreshortening
    }

    /// How a step over the map is seen in the pane, in the window's units.
    pub fn step_in_pane(&self, step: Point) -> Point {
        if !self.is_3d {
            return step * self.radius;
        }
        Projection::new(Point::ZERO.extend(0.0), self.angles).project(step.extend(0.0)).truncate()
            * self.radius
    }

    /// How far below the pane's centre the camera's centre is drawn.
    fn drop(&self) -> Point {
        if self.is_3d {
            Point::Y * self.rise * self.angles.pitch.to_radians().cos() * self.radius
        } else {
            Point::ZERO
        }
    }

    fn fitting_radius(&self, [low, high]: [Point; 2]) -> f32 {
        (0.96 * self.pane_size / (high - low)).min_element().min(MAX_RADIUS)
    }

    /// Keeps the whole map in view until the user moves the camera.
    pub fn fit(&mut self) {
        self.fitted = Some(WHOLE_MAP);
    }

    /// The centre and a hex's radius, if the user has moved the camera.
    pub fn chosen_place(&self) -> Option<(Point, f32)> {
        self.fitted.is_none().then_some((self.centre, self.radius))
    }

    /// Goes back to a place that [`Camera::chosen_place`] gave.
    pub fn go_to_place(&mut self, centre: Point, radius: f32) {
        const MIN_RADIUS: f32 = 0.001;
        const MAX_DISTANCE: f32 = 1e6;
        if centre.abs().max_element() < MAX_DISTANCE && (MIN_RADIUS..=MAX_RADIUS).contains(&radius) {
            self.centre = centre;
            self.radius = radius;
            self.fitted = None;
        }
    }

    /// Keeps these points in view, with a `margin` in hex radii. With no points, nothing changes.
    pub fn fit_points(&mut self, points: impl Iterator<Item = Point>, margin: f32) {
        let parts = points.map(|point| [point - margin, point + margin]);
        self.fitted = parts.reduce(|[low, high], part| [low.min(part[0]), high.max(part[1])]).or(self.fitted);
    }

    /// The point of the map that is at a position in the pane.
    pub fn point(&self, position: Point) -> Point {
        self.centre + self.step_over_map((position - self.drop()) / self.radius)
    }

    /// The position in the pane at which a point of the map is drawn.
    pub fn position(&self, point: Point) -> Point {
        self.step_in_pane(point - self.centre) + self.drop()
    }

    /// Centres a point that is out of view, or near the edge of the pane.
    pub fn bring_into_view(&mut self, point: Point) {
        let point = self.grid.nearest_point(point, self.centre);
        if self.position(point).abs().cmpgt(self.pane_size * 0.45).any() {
            self.look_at(point);
        }
    }

    /// Centres a point that is in view, unless the camera fits the map by itself.
    pub fn centre_if_in_view(&mut self, point: Point) {
        let point = self.grid.nearest_point(point, self.centre);
        if self.fitted.is_none() && self.position(point).abs().cmplt(self.pane_size / 2.0).all() {
            self.look_at(point);
        }
    }

    /// Zooms in on a point, if hexes are too small to be told apart.
    pub fn zoom_in_on(&mut self, point: Point) {
        const READABLE_RADIUS: f32 = 9.0;
        if self.radius < READABLE_RADIUS {
            self.radius = 2.0 * READABLE_RADIUS;
            self.look_at(point);
        }
    }

    /// Centres a point. The centre stops at the map's edge, except along an axis on which the map wraps.
    pub fn look_at(&mut self, point: Point) {
        let wraps = self.grid.period().cmpgt(Point::ZERO);
        self.centre = Point::select(wraps, point, point.clamp(self.bounds[0], self.bounds[1]));
        self.rise = 0.0;
        self.fitted = None;
    }

    /// The top left and bottom right corners of what is in view.
    pub fn corners(&self) -> [Point; 2] {
        self.corners_in(self.pane_size)
    }

    /// The corners of the smallest rectangle of the map that holds all that a pane of `size` shows of the current layer.
    pub fn corners_in(&self, size: Point) -> [Point; 2] {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|side| self.point(size * Point::from(side)));
        [
            corners.into_iter().fold(Point::INFINITY, Point::min),
            corners.into_iter().fold(Point::NEG_INFINITY, Point::max),
        ]
    }

    /// Moves the picture by `drag`. In 3D, the camera rises or sinks for the part of that which moving along cannot give.
    pub fn pan(&mut self, drag: Point) {
        let Self { centre, rise, .. } = *self;
        let is_edge_on = self.is_3d && self.angles.pitch < MIN_PANNING_PITCH;
        let along = if is_edge_on { drag.with_y(0.0) } else { drag };
        self.look_at(centre - self.step_over_map(along / self.radius));
        let uprightness = self.angles.pitch.to_radians().cos();
        if self.is_3d && uprightness > 0.1 {
            let left_over = drag.y + self.step_in_pane(self.centre - centre).y;
            self.rise = (rise + left_over / (self.radius * uprightness)).clamp(-MAX_RISE, MAX_RISE);
        }
    }

    /// Zooms by `factor`, and keeps the point that is at `position` there.
    pub fn zoom(&mut self, factor: f32, position: Point) {
        let old_radius = self.radius;
        let min_radius = (self.fitting_radius(self.bounds) / 2.0).min(2.0).min(old_radius);
        self.radius = (self.radius * factor).clamp(min_radius, MAX_RADIUS);
        self.pan(position * (1.0 - self.radius / old_radius));
    }

    pub fn reset_zoom(&mut self) {
        self.zoom(NATURAL_RADIUS / self.radius, Point::ZERO);
        // A fitted 3D view looks at the middle of the stack, from where the current layer may now be out of view.
        self.rise = 0.0;
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.radius / NATURAL_RADIUS
    }
}
