//! The examples that the welcome screen offers. Their maps and plans are built into the program.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use crate::error::Result;
use crate::exchange::examples::{files, text};
use crate::exchange::picture::{Picture3d, PictureView, Poster, cut_through_targets};
use crate::file::parse_map;
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::{Rules, SURFACE};
use crate::siege::{Plan, PlanFile, Timeline};
use crate::solid::Cutaway;
use crate::text::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    pub name: &'static str,
    /// The id of the layer, in the example's own file, that the example's picture is peeled to.
    pub layer: &'static str,
    pub summary: &'static str,
}

pub(crate) const EXAMPLES: [Example; 7] = [
    Example { name: "Ironhold", layer: "surface", summary: "A fortress with one weak hall" },
    Example { name: "Karak Vorn", layer: "surface", summary: "Two armies, thirty turns" },
    Example { name: "Deepdelve", layer: "surface", summary: "One hall holds up a district" },
    Example { name: "Border Dispute", layer: "surface", summary: "Two realms over one cavern" },
    Example { name: "Four Crowns", layer: "surface", summary: "A fair map for four players" },
    Example { name: "Full Stack", layer: "l2", summary: "From the Ether to the Underworld" },
    Example::TUTORIAL,
];

impl Example {
    pub const TUTORIAL: Self =
        Self { name: "First Cave", layer: "surface", summary: "A small cave to learn on" };

    /// The text that the names of the example's files begin with.
    fn stem(self) -> String {
        self.name.to_lowercase().replace(' ', "-")
    }

    pub fn map(self, rules: &Arc<Rules>) -> Result<Map> {
        parse_map(text(format!("{}.map.ron", self.stem())), Syntax::Ron, rules)
    }

    /// Draws the example in 3D, as its first plan leaves it. If the picture has the surface, it is cut open there.
    pub fn picture(self, map: &Map, [width, height]: [u32; 2], progress: &Progress) -> Result<Pixmap> {
        /// At most this much of the map is shown from side to side, in hex radii.
        const MAX_SPAN: f32 = 40.0;
        let span = MAX_SPAN.min(map.grid().bounds()[1].x);
        let plan = self.plans().into_iter().next().map(|(_, plan)| plan).unwrap_or_default();
        let timeline = Timeline::play(map, &plan, progress)?;
        let line = cut_through_targets(map, &plan);
        let damaged = timeline.events().iter().find(|event| event.is_damage());
        let middle = damaged.map_or(map.grid().bounds()[1] / 2.0, |event| map.grid().centre(event.at));
        let has_surface = self.layer == SURFACE;
        let focus = if has_surface { middle.with_y(line[0].y).extend(-1.5) } else { middle.extend(0.0) };
        let options = Picture3d {
            cutaway: Cutaway { peels: true, gap: 2.5, ..Cutaway::default() },
            cut: has_surface.then(|| line.map(Into::into)),
            view: PictureView::Place {
                focus: focus.into(),
                span: [span, span * height as f32 / width as f32],
            },
            height: Some(height),
            ..Picture3d::default()
        };
        let poster = Poster {
            layers: vec![self.layer.into()],
            width: Some(width),
            in_3d: Some(Box::new(options)),
            ..Poster::default()
        };
        poster.draw_3d(timeline.map(), &plan, None, None, progress)
    }

    /// The example's plans, each with the name of its file. The example opens on the first.
    pub fn plans(self) -> Vec<(String, Plan)> {
        let mut names: Vec<_> = files().into_iter().filter_map(|(path, _)| path.to_str()).collect();
        names.retain(|name| name.starts_with(&self.stem()) && name.ends_with(PlanFile::EXTENSION));
        names.sort_by_key(|name| (name.len(), *name));
        names.into_iter().filter_map(|name| Some((name.into(), Plan::parse(text(name)).ok()?))).collect()
    }
}
