//! The mazes of `Network` in the style `joints`. A long joint opens first, and shorter ones run off it and off one another,
//! each until it dies out or meets another.

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::generate::outlines::{Side, beside, hex_towards};
use crate::grid::{Hex, Mesh, Site};

/// The angle between the two sets of joints, in turns.
const CROSS_ANGLE: f64 = 0.22;
const MIN_LENGTH: usize = 3;

/// What the mazes of one pass have in common.
pub(super) struct JointSet {
    /// The direction of the long joints, in turns.
    pub angle: f64,
    pub radius: f64,
    pub spacing: u32,
}

impl JointSet {
    /// The sites of one maze around `origin`.
    pub fn maze(&self, mesh: &Mesh, origin: Site, dice: Dice) -> Vec<Site> {
        let centre = mesh.hex(origin);
        let radius = self.radius * (0.7 + 0.6 * dice.roll());
        let line = |from: Hex, angle: f64, length: f64| {
            from.line_to(hex_towards(mesh, from, angle, length)).map_while(|hex| mesh.site(hex))
        };
        let first: Vec<_> =
            line(hex_towards(mesh, centre, self.angle + 0.5, radius), self.angle, 2.0 * radius).collect();
        // Each hex from which a joint may run off, with whether its own joint crosses the long ones.
        let mut starts: Vec<_> = first.iter().map(|site| (*site, false)).collect();
        let mut sites = widened(mesh, &first, dice);
        let mut is_open: FxHashSet<_> = sites.iter().copied().collect();
        let mut junctions = FxHashSet::default();
        for number in 0..(1.3 * radius * radius) as u64 {
            let dice = dice.with(number);
            let Some(&(start, is_crossing)) = starts.get(dice.named("start").below(starts.len())) else {
                break;
            };
            if junctions.contains(&start)
                || f64::from(mesh.distance(origin, start)) > radius * (0.4 + 0.8 * dice.roll())
            {
                continue;
            }
            let turn = if is_crossing { 0.0 } else { CROSS_ANGLE } + 0.5 * dice.named("way").below(2) as f64;
            let angle = self.angle + turn + 0.07 * (dice.named("stray").roll() - 0.5);
            let length = 4.0 + radius * dice.named("length").roll() * dice.named("reach").roll();
            let mut joint: Vec<_> =
                line(mesh.hex(start), angle, length).skip_while(|site| is_open.contains(site)).collect();
            let touches = |site: &Site| mesh.around(*site).iter().any(|next| is_open.contains(next));
            let meeting = joint.iter().skip(1).position(touches).map(|position| position + 1);
            if let Some(meeting) = meeting {
                joint.truncate(meeting + usize::from(dice.named("meets").roll() < 0.6));
            }
            if joint.len() < MIN_LENGTH {
                continue;
            }
            junctions.extend(mesh.within(start, self.spacing - 1));
            starts.extend(joint[1..].iter().map(|site| (*site, !is_crossing)));
            let mut opened = if joint.len() > 5 { widened(mesh, &joint, dice) } else { joint.clone() };
            if dice.named("room").roll() < 0.22 {
                opened.extend(mesh.around(if meeting.is_some() { start } else { joint[joint.len() - 1] }));
            }
            is_open.extend(opened.iter().copied());
            sites.extend(opened);
        }
        sites
    }
}

/// A joint that is two hexes wide, except towards its ends.
fn widened(mesh: &Mesh, joint: &[Site], dice: Dice) -> Vec<Site> {
    let side = Side::random(dice.named("side"));
    let wide_part = joint.len() / 8..joint.len() * 5 / 6;
    joint.iter().copied().chain(wide_part.flat_map(|position| beside(mesh, joint, position, side))).collect()
}
