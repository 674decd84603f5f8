//! The faces of one hex: a top of six triangles, and a wall towards each neighbour that lies lower.
//!
//! Each corner is shared by three hexes. Where one of them differs from the other two, the corner moves a quarter of the
//! way to that one's centre, which straightens a zigzag into a line. A corner depends on nothing but its three hexes, so
//! all three find the same one, and the faces meet without a crack.

use hexx::Vec3;

use super::relief::{CRATER_DEPTH, Form, Relief, Site, VolcanoPart};
use crate::dice::Dice;
use crate::grid::{Hex, Point};

/// How far a corner that was not dressed may be moved at random, each way.
const ROUGHNESS: f32 = 0.14;
/// How far the top of a natural wall leans back from its foot.
const WALL_LEAN: f32 = 0.16;

/// A hex and its six neighbours, which come first, by direction.
pub(super) type Neighbourhood = [Site; 7];
pub(super) const CENTRE: usize = 6;

pub(super) fn neighbourhood(hex: Hex, mut site: impl FnMut(Hex) -> Site) -> Neighbourhood {
    std::array::from_fn(|index| site(Hex::NEIGHBORS_COORDS.get(index).map_or(hex, |step| hex + *step)))
}

/// The positions in a neighbourhood of the three hexes at a corner. Corner `n` is between the directions `n` and `n + 1`.
pub(super) fn hexes_at_corner(corner: usize) -> [usize; 3] {
    [CENTRE, corner, (corner + 1) % 6]
}

struct Corner {
    /// The corner on the ground.
    foot: Point,
    /// The corner on top of the rock.
    crest: Point,
    /// The height of the corner for a hex of each tier.
    heights: [f32; 4],
    bed: f32,
}

impl Corner {
    fn between(relief: &Relief<'_>, mut sites: [Site; 3]) -> Self {
        // Sums of floats depend on their order.
        sites.sort_unstable_by_key(|site| (site.hex.x, site.hex.y));
        let layout = relief.model.map.grid().layout();
        let centres = sites.map(|site| layout.centre(site.hex));
        let regular = (centres[0] + centres[1] + centres[2]) / 3.0;
        let key = sites.iter().fold(0_u64, |sum, site| sum.wrapping_add(Dice::new(site.at.key()).bits()));
        let chance = |part: u64| 2.0 * Dice::new(key).with(part).roll() as f32 - 1.0;
        let has = |form: Form| sites.iter().any(|site| site.form == form);

        let (mut foot, mut lean) = (regular, Point::ZERO);
        if has(Form::Absent) {
            foot = relief.model.block.onto_sides(regular, &centres);
        } else {
            let is_rough = !sites.iter().any(|site| site.is_dressed);
            let is_alone =
                |index: &usize| sites.iter().filter(|site| site.form == sites[*index].form).count() == 1;
            let mut alone = (0..3).filter(is_alone);
            let odd_one = alone.next().filter(|_| alone.next().is_none());
            if let Some(odd_one) = odd_one {
                let towards = centres[odd_one] - regular;
                foot += towards / 4.0;
                if is_rough && has(Form::Rock) {
                    lean = towards * if sites[odd_one].form == Form::Rock { WALL_LEAN } else { -WALL_LEAN };
                }
            }
            if is_rough && (odd_one.is_some() || sites.iter().any(|site| site.is_peak)) {
                foot += Point::new(chance(0), chance(1)) * ROUGHNESS;
            }
        }

        let mean = |wanted: &dyn Fn(&Site) -> bool, value: fn(&Site) -> f32| {
            let count = sites.iter().filter(|site| wanted(site)).count();
            let sum: f32 = sites.iter().filter(|site| wanted(site)).map(value).sum();
            if count == 0 { relief.level.bottom } else { sum / count as f32 }
        };
        let height_of = |form: Form| mean(&|site| site.form == form, |site| site.height);
        let mut ground = height_of(if has(Form::Liquid) { Form::Liquid } else { Form::Ground });
        let is_crater = |site: &Site| site.volcano == Some(VolcanoPart::Crater);
        if sites.iter().any(is_crater) && !has(Form::Liquid) {
            ground = mean(&is_crater, |site| site.height) + CRATER_DEPTH * (0.7 + 0.3 * chance(2));
        } else if sites.iter().any(|site| site.is_peak) {
            // In a mountain range, the corners of the hexes are lowered to form saddles and ravines.
            ground = relief.level.ground + (ground - relief.level.ground) * (0.82 + 0.13 * chance(2));
        }
        let bed = mean(&|site| site.form.tier() >= Form::Liquid.tier(), |site| site.bed);
        let heights = [relief.level.bottom, height_of(Form::Pit), ground, relief.level.top];
        Self { foot, crest: foot + lean, heights, bed }
    }

    fn place(&self, form: Form) -> Vec3 {
        let point = if form == Form::Rock { self.crest } else { self.foot };
        point.extend(self.heights[usize::from(form.tier())])
    }
}

/// What a wall is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WallKind {
    /// The wall of a cave, or the side of a pit in it.
    Cave,
    /// The upper band of a broken or a cut face: rock, soil or water.
    UpperBand,
    Bedrock,
}

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub kind: WallKind,
    pub direction: usize,
    /// Seen from outside, these are the top left, the top right, the bottom right and the bottom left.
    pub corners: [Vec3; 4],
}

pub(super) struct HexShape {
    /// The middle of the top and its six corners. A hole has no top, and nor has rock that is hidden.
    pub top: Option<(Vec3, [Vec3; 6])>,
    pub walls: Vec<Wall>,
}

impl HexShape {
    pub fn of(relief: &Relief<'_>, sites: &Neighbourhood) -> Self {
        let here = sites[CENTRE];
        let is_hidden = |site: &Site| relief.model.hides_rock && site.form == Form::Rock;
        let mut shape = Self { top: None, walls: Vec::new() };
        if here.form.tier() == 0 || sites.iter().all(is_hidden) {
            return shape;
        }
        let corners: [Corner; 6] = std::array::from_fn(|corner| {
            Corner::between(relief, hexes_at_corner(corner).map(|index| sites[index]))
        });
        if !is_hidden(&here) {
            let centre = relief.model.map.grid().layout().centre(here.hex).extend(here.height);
            shape.top = Some((centre, corners.each_ref().map(|corner| corner.place(here.form))));
        }
        for (direction, next) in sites[..6].iter().enumerate() {
            let ends = [&corners[direction], &corners[(direction + 5) % 6]];
            let mut add = |kind, upper: [Vec3; 2], lower: [Vec3; 2]| {
                if upper[0].z > lower[0].z || upper[1].z > lower[1].z {
                    shape.walls.push(Wall {
                        kind,
                        direction,
                        corners: [upper[0], upper[1], lower[1], lower[0]],
                    });
                }
            };
            let top = ends.map(|end| end.place(here.form));
            let is_exposed = next.form.tier() == 0 || is_hidden(next);
            if is_exposed && !is_hidden(&here) {
                let bed = ends.map(|end| end.foot.extend(end.bed.min(end.place(here.form).z)));
                add(WallKind::UpperBand, top, bed);
                add(WallKind::Bedrock, bed, ends.map(|end| end.place(Form::Hole)));
            } else if !is_exposed && next.form.tier() < here.form.tier() {
                add(WallKind::Cave, top, ends.map(|end| end.place(next.form)));
            }
        }
        shape
    }

    /// Every triangle of `hex`, clockwise when it is seen from outside, with the hex that a click on it picks. A click
    /// on the wall of a cave picks the hex that the wall faces, since a narrow passage shows little else.
    pub fn triangles(&self, hex: Hex) -> Vec<([Vec3; 3], Hex)> {
        let mut triangles = Vec::new();
        if let Some((centre, corners)) = self.top {
            triangles
                .extend((0..6).map(|corner| ([centre, corners[corner], corners[(corner + 1) % 6]], hex)));
        }
        for &Wall { kind, direction, corners } in &self.walls {
            let meant = if kind == WallKind::Cave { hex + Hex::NEIGHBORS_COORDS[direction] } else { hex };
            triangles
                .extend([1, 2].map(|corner| ([corners[0], corners[corner], corners[corner + 1]], meant)));
        }
        triangles
    }
}
