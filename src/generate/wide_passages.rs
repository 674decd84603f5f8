//! Passages that are more than one hex wide, on a layer whose `Caverns` pass asks for them.

use super::layer_draft::HexFlags;
use super::outlines::LocalNoise;
use super::pass_context::PassContext;
use crate::grid::{Mesh, Site};

/// A passage of this length is a trunk, which is a hex wider than the others.
const TRUNK_LENGTH: usize = 14;

impl PassContext<'_> {
    /// Gives a passage a width that swells and pinches around the layer's usual one. Returns the hexes that it has dug.
    pub fn widen_passage(&mut self, passage: &[Site]) -> Vec<Site> {
        let swell = LocalNoise::new(self.mesh, self.dice.named("width"), 6.0);
        let usual_width = self.draft.passage_width + f64::from(passage.len() >= TRUNK_LENGTH);
        let side = self.dice.with(passage[0] as u64).below(6);
        let mut dig_brush = self.dig_brush();
        let mut dug = Vec::new();
        for &site in passage {
            let width = (usual_width + 2.2 * swell.at(site)).round().clamp(1.0, 5.0) as u32;
            for wall in cross_section(self.mesh, site, width, side) {
                let is_soft = self.is_free_rock(wall) && !self.draft.has(wall, HexFlags::FIRM);
                if is_soft && self.touches(wall, HexFlags::PASSABLE) {
                    self.put(wall, &mut dig_brush);
                    dug.push(wall);
                }
            }
        }
        dug
    }
}

/// The hexes around `site` that give a line through it this `width`, in whatever direction the line runs.
fn cross_section(mesh: &Mesh, site: Site, width: u32, side: usize) -> Vec<Site> {
    let mut sites: Vec<_> = mesh.within(site, (width - 1) / 2).collect();
    if width.is_multiple_of(2) {
        // Two neighbours that lie side by side add one hex to the width.
        let beside = |site: &Site| [side, (side + 1) % 6].map(|direction| mesh.around(*site)[direction]);
        sites.extend(sites.iter().flat_map(beside).collect::<Vec<_>>());
    }
    sites
}
