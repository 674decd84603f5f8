//! Which part of a map is in view.
//!
//! A *point* is a place on the map, in hex radii. A *position* is a place in a pane, in the window's units, measured from
//! the pane's centre. The camera's centre never leaves a map that does not wrap.

use crate::grid::{Grid, Point};

/// A hex's radius at 100%.
const NATURAL_RADIUS: f32 = 32.0;
const MAX_RADIUS: f32 = 80.0;
const WHOLE_MAP: [Point; 2] = [Point::NEG_INFINITY, Point::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub centre: Point,
    /// A hex's radius in the window's units.
    pub radius: f32,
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
            bounds: [Point::ZERO, Point::ONE],
            pane_size: Point::ONE,
            fitted: Some(WHOLE_MAP),
        }
    }
}

impl Camera {
    /// Gives the camera the map's grid and the pane's size. The window calls this in every frame.
    pub fn frame(&mut self, grid: Grid, pane_size: Point) {
        self.grid = grid;
        self.bounds = grid.bounds();
        self.pane_size = pane_size.max(Point::ONE);
        if let Some(part) = self.fitted {
            let [low, high] = part.map(|corner| corner.clamp(self.bounds[0], self.bounds[1]));
            self.centre = (low + high) / 2.0;
            self.radius = self.fitting_radius([low, high]);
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
        self.centre + position / self.radius
    }

    /// The position in the pane at which a point of the map is drawn.
    pub fn position(&self, point: Point) -> Point {
        (point - self.centre) * self.radius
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
        self.fitted = None;
    }

    /// The top left and bottom right corners of what is in view.
    pub fn corners(&self) -> [Point; 2] {
        [-0.5, 0.5].map(|side| self.point(self.pane_size * side))
    }

    pub fn pan(&mut self, drag: Point) {
        self.look_at(self.point(-drag));
    }

    /// Zooms by `factor`, and keeps the point that is at `position` there.
    pub fn zoom(&mut self, factor: f32, position: Point) {
        let anchor = self.point(position);
        let min_radius = (self.fitting_radius(self.bounds) / 2.0).min(2.0);
        self.radius = (self.radius * factor).clamp(min_radius, MAX_RADIUS);
        self.look_at(anchor - position / self.radius);
    }

    pub fn reset_zoom(&mut self) {
        self.zoom(NATURAL_RADIUS / self.radius, Point::ZERO);
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.radius / NATURAL_RADIUS
    }
}
