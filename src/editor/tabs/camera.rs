//! Which part of a map is in view. Positions in a pane are in the window's points, from the pane's centre.

use crate::grid::{Grid, Point};

/// A hex's radius at 100%.
const NATURAL_RADIUS: f32 = 32.0;
const MAX_RADIUS: f32 = 80.0;
const EVERYTHING: [Point; 2] = [Point::NEG_INFINITY, Point::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub centre: Point,
    /// A hex's radius in points.
    pub radius: f32,
    grid: Grid,
    bounds: [Point; 2],
    pane: Point,
    /// Until the user moves it, it keeps this much of the map in view as the pane changes size.
    fitted: Option<[Point; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        let (centre, bounds) = (Point::ZERO, [Point::ZERO, Point::ONE]);
        Self {
            grid: Grid::default(),
            centre,
            radius: NATURAL_RADIUS,
            bounds,
            pane: Point::ONE,
            fitted: Some(EVERYTHING),
        }
    }
}

impl Camera {
    /// Tells it what it looks at, and through how large a pane.
    pub fn frame(&mut self, grid: Grid, pane: Point) {
        (self.grid, self.bounds, self.pane) = (grid, grid.bounds(), pane.max(Point::ONE));
        if let Some(part) = self.fitted {
            let [low, high] = part.map(|corner| corner.clamp(self.bounds[0], self.bounds[1]));
            (self.centre, self.radius) = ((low + high) / 2.0, self.fitting_radius([low, high]));
        }
    }

    fn fitting_radius(&self, [low, high]: [Point; 2]) -> f32 {
        (0.96 * self.pane / (high - low)).min_element().min(MAX_RADIUS)
    }

    pub fn fit(&mut self) {
        self.fitted = Some(EVERYTHING);
    }

    /// The centre and a hex's radius, if the user has moved the camera.
    pub fn chosen_place(&self) -> Option<(Point, f32)> {
        self.fitted.is_none().then_some((self.centre, self.radius))
    }

    /// Goes back to a place that [`Camera::chosen_place`] gave.
    pub fn go_to_place(&mut self, centre: Point, radius: f32) {
        const SMALLEST_RADIUS: f32 = 0.001;
        const FARTHEST: f32 = 1e6;
        if centre.abs().max_element() < FARTHEST && (SMALLEST_RADIUS..=MAX_RADIUS).contains(&radius) {
            (self.centre, self.radius, self.fitted) = (centre, radius, None);
        }
    }

    /// Fits these points, with a margin of so many hex radii.
    pub fn aim_at(&mut self, points: impl Iterator<Item = Point>, margin: f32) {
        let parts = points.map(|point| [point - margin, point + margin]);
        self.fitted = parts.reduce(|[low, high], part| [low.min(part[0]), high.max(part[1])]).or(self.fitted);
    }

    pub fn point(&self, position: Point) -> Point {
        self.centre + position / self.radius
    }

    pub fn position(&self, point: Point) -> Point {
        (point - self.centre) * self.radius
    }

    pub fn bring_into_view(&mut self, point: Point) {
        let point = self.grid.nearest_point(point, self.centre);
        if self.position(point).abs().cmpgt(self.pane * 0.45).any() {
            self.look_at(point);
        }
    }

    /// Centres a point that is in view, unless the camera fits the map by itself.
    pub fn keep_near(&mut self, point: Point) {
        let point = self.grid.nearest_point(point, self.centre);
        if self.fitted.is_none() && self.position(point).abs().cmplt(self.pane / 2.0).all() {
            self.look_at(point);
        }
    }

    /// Zooms in on a point, if hexes are too small to be told apart.
    pub fn close_in_on(&mut self, point: Point) {
        const READABLE_RADIUS: f32 = 9.0;
        if self.radius < READABLE_RADIUS {
            self.radius = 2.0 * READABLE_RADIUS;
            self.look_at(point);
        }
    }

    /// The map can never be lost: some of it stays under the pane's centre. One that wraps goes on for ever.
    pub fn look_at(&mut self, point: Point) {
        let wraps = self.grid.period().cmpgt(Point::ZERO);
        (self.centre, self.fitted) =
            (Point::select(wraps, point, point.clamp(self.bounds[0], self.bounds[1])), None);
    }

    /// The top left and bottom right corners of what is in view.
    pub fn corners(&self) -> [Point; 2] {
        [-0.5, 0.5].map(|side| self.point(self.pane * side))
    }

    pub fn pan(&mut self, drag: Point) {
        self.look_at(self.point(-drag));
    }

    /// What is at `position` stays there.
    pub fn zoom(&mut self, factor: f32, position: Point) {
        let (anchor, smallest) = (self.point(position), (self.fitting_radius(self.bounds) / 2.0).min(2.0));
        self.radius = (self.radius * factor).clamp(smallest, MAX_RADIUS);
        self.look_at(anchor - position / self.radius);
    }

    pub fn reset_zoom(&mut self) {
        self.zoom(NATURAL_RADIUS / self.radius, Point::ZERO);
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.radius / NATURAL_RADIUS
    }
}
