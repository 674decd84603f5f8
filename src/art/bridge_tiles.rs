//! Tiles for the bridges that carry roads and railroads over rivers.
//!
//! A bridge's picture shows it from above, running from left to right. Its tile is that picture bent along the road, with
//! its middle where the road meets the river. That place is one of a few stations, so a picture has under [`Span::KEYS`]
//! tiles.

use super::line_tiles::{Curve, Line, joined_edges};
use super::tile_geometry::{HexMask, Pixels, TILE_RADIUS, TILE_SIDE, pixel_points, sample};
use crate::grid::{Layout, Point};

/// A curve is measured at this many points.
const POINTS: usize = 33;
/// The points at which a bridge may have its middle, in the order of preference. A bridge at any of them stays in its hex.
const STATIONS: [usize; 7] = [16, 15, 17, 13, 19, 11, 21];

/// Where a bridge lies in its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    /// The directions of the two edges that the road joins, the lesser first.
    edges: (usize, usize),
    /// An index into [`STATIONS`].
    station: usize,
}

impl Span {
    pub const KEYS: usize = 6 * 6 * STATIONS.len();

    /// The span of a road with the links `road`, over a river with the links `river`.
    pub fn over(road: HexMask, river: HexMask, layout: Layout) -> Self {
        let water: Vec<_> =
            Curve::all(Line::Stream, river, layout).iter().flat_map(|curve| curve.points(POINTS)).collect();
        let mut best = (f32::MAX, Self { edges: (0, 3), station: 0 });
        for edges in ways_across(road) {
            let points = Curve::between(Line::Road, edges, layout).points(POINTS);
            let to_water =
                |point: usize| water.iter().map(|wet| wet.distance(points[point])).fold(f32::MAX, f32::min);
            for (station, &middle) in STATIONS.iter().enumerate() {
                // The best bridge has water under its middle, both its ends on land, and lies in the middle of its hex.
                let nearest_end = to_water(middle - 8).min(to_water(middle + 8));
                let cost = to_water(middle) - 0.5 * nearest_end + 0.4 * middle.abs_diff(POINTS / 2) as f32;
                if cost < best.0 {
                    best = (cost, Self { edges, station });
                }
            }
        }
        best.1
    }

    /// A number below [`Self::KEYS`] that no other span has.
    pub fn key(self) -> usize {
        (self.edges.0 * 6 + self.edges.1) * STATIONS.len() + self.station
    }

    /// Bends `picture` along the road.
    pub fn draw(self, picture: &Pixels, layout: Layout) -> Pixels {
        let points = Curve::between(Line::Road, self.edges, layout).points(POINTS);
        let mut lengths = vec![0.0];
        for leg in points.windows(2) {
            lengths.push(lengths[lengths.len() - 1] + leg[0].distance(leg[1]));
        }
        let middle = lengths[STATIONS[self.station]];
        let pixel = |point: Point| {
            let point = point * TILE_RADIUS;
            let mut nearest = (f32::MAX, Point::ZERO);
            for (leg, start) in points.windows(2).zip(&lengths) {
                let (heading, length) = (leg[1] - leg[0]).normalize_and_length();
                let along = (point - leg[0]).dot(heading).clamp(0.0, length);
                let distance = point.distance(leg[0] + heading * along);
                if distance < nearest.0 {
                    let across = distance.copysign(heading.perp_dot(point - leg[0]));
                    nearest = (distance, Point::new(start + along - middle, across));
                }
            }
            sample(picture, TILE_SIDE, nearest.1 / TILE_RADIUS).map(|channel| (channel + 0.5) as u8)
        };
        pixel_points().map(pixel).collect()
    }
}

/// The pairs of edges between which a bridge may lie. A road that ends on a river gets a bridge to the far bank, and one
/// with no links may cross in any direction.
fn ways_across(road: HexMask) -> Vec<(usize, usize)> {
    match road.directions().collect::<Vec<_>>()[..] {
        [] => vec![(0, 3), (1, 4), (2, 5)],
        [only] => vec![(only % 3, only % 3 + 3)],
        _ => joined_edges(road).into_iter().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::{Scene, ShowThrough, TileCache};
    use crate::grid::{Grid, Wrap};
    use crate::map::standard_layers::TOP;
    use crate::map::{Map, Paint, Plane};
    use crate::rules::Rules;

    #[test]
    fn only_a_hex_with_both_a_river_and_a_road_gets_a_bridge() {
        let tiles = |extras: &[&str]| {
            let mut map = Map::new(Grid::new(3, 3, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
            for extra in extras {
                map.paint(TOP, [(1, 0).into(), (1, 1).into()], &Paint::put(Plane::Extras, *extra));
            }
            let scene = Scene::new(&map, TOP, ShowThrough::NONE);
            scene.stack((1, 1).into(), &mut TileCache::new(&map)).tiles().count()
        };
        let bare = tiles(&[]);
        assert_eq!(
            [tiles(&["river"]), tiles(&["road"]), tiles(&["road", "railroad"])],
            [bare + 1, bare + 1, bare + 2]
        );
        assert_eq!([tiles(&["river", "road"]), tiles(&["river", "road", "railroad"])], [bare + 3, bare + 4]);
    }

    #[test]
    fn a_bridge_follows_its_road_and_has_its_middle_over_a_river_that_the_road_crosses() {
        let pairs = || (0..6).flat_map(|to| (0..to).map(move |from| (from, to)));
        let mask = |(from, to): (usize, usize)| HexMask(1 << from | 1 << to);
        for layout in [Layout::OddR, Layout::OddQ] {
            for (road, river) in pairs().flat_map(|road| pairs().map(move |river| (road, river))) {
                let is_between = |edge: usize| road.0 < edge && edge < road.1;
                if mask(road).0 & mask(river).0 != 0 || is_between(river.0) == is_between(river.1) {
                    continue;
                }
                let span = Span::over(mask(road), mask(river), layout);
                let middle = Curve::between(Line::Road, road, layout).points(POINTS)[STATIONS[span.station]];
                let water = Curve::between(Line::Stream, river, layout).points(POINTS);
                assert_eq!(span.edges, road);
                // A river is 18 pixels wide.
                assert!(water.iter().any(|wet| wet.distance(middle) < 9.0), "{road:?} over {river:?}");
            }
        }
    }

    #[test]
    fn a_lone_road_crosses_a_straight_river_and_does_not_lie_along_it() {
        for axis in 0..3 {
            assert_ne!(
                Span::over(HexMask::NONE, HexMask(0b1001 << axis), Layout::OddR).edges,
                (axis, axis + 3)
            );
        }
    }
}
