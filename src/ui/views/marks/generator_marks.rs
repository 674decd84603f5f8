//! Marks the parts of the map that the generator may or may not touch, and says when the preview shows less than
//! the world.

use egui::{Align2, Painter, Stroke};

use crate::editor::{Generator, RecipePart, Tab};
use crate::generate::Scope;
use crate::grid::{Coord, Symmetry};
use crate::id::Id;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// A set of more hexes than this gets no outline, which would slow the frame.
const MAX_OUTLINED: usize = 20_000;

fn outline_if_few(
    painter: &Painter,
    viewport: &Viewport,
    count: usize,
    hexes: impl Iterator<Item = Coord>,
    stroke: Stroke,
) {
    if count <= MAX_OUTLINED {
        viewport.outline(painter, hexes, stroke);
    }
}

pub(in crate::ui::views) fn locked_regions(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: &Id) {
    let regions = tab.document.map().metadata().regions.iter().filter(|region| Scope::is_lock(region));
    for region in regions.filter(|region| region.layer.is_none() || region.layer == *layer) {
        outline_if_few(
            painter,
            viewport,
            region.hexes.len(),
            region.hexes.iter().copied(),
            Stroke::new(1.5, ON_MAP.partial),
        );
    }
}

/// Outlines the part that is being generated, and names a pass or a field that is shown alone.
pub(in crate::ui::views) fn scope_and_caption(painter: &Painter, generator: &Generator, viewport: &Viewport) {
    if let Some(within) = &generator.spec.scope.within {
        outline_if_few(painter, viewport, within.len(), within.iter(), Stroke::new(1.5, ON_MAP.held));
    }
    let recipe = &generator.spec.recipe;
    let caption = match generator.previewed_part() {
        Some(RecipePart::Pass(layer, pass)) => recipe.layer(layer).map(|layer_recipe| {
            format!("Showing only {} on {}", layer_recipe.passes[*pass].title(), layer.title())
        }),
        Some(RecipePart::Field(field)) => Some(format!(
            "Showing only {}: dark is low, and bright is high",
            recipe.fields[*field].id().title()
        )),
        Some(RecipePart::Layer(_)) | None => {
            let drops_symmetry =
                generator.spec.scope.within.is_some() && recipe.settings.symmetry() != Symmetry::Off;
            drops_symmetry.then(|| "Symmetry is ignored when you generate only inside the selection".into())
        }
    };
    if let Some(text) = caption {
        viewport.plate(painter, viewport.rect.left_top(), Align2::LEFT_TOP, text, ON_MAP.focus);
    }
}
