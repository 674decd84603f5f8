//! What the generator may not touch, and what the preview shows in place of the world.

use egui::{Align2, Painter, Stroke};

use crate::editor::{Generator, RecipePart, Tab};
use crate::generate::{RecipeItem, Scope};
use crate::grid::Coord;
use crate::id::Id;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// More would cost a frame more than they tell.
const MAX_OUTLINED: usize = 20_000;

fn outline(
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

pub(super) fn locks(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: &Id) {
    let regions = tab.document.map().metadata().regions.iter().filter(|region| Scope::is_lock(region));
    for region in regions.filter(|region| region.layer.is_none() || region.layer == *layer) {
        outline(
            painter,
            viewport,
            region.hexes.len(),
            region.hexes.iter().copied(),
            Stroke::new(1.5, ON_MAP.partial),
        );
    }
}

pub(super) fn show(painter: &Painter, generator: &Generator, viewport: &Viewport) {
    if let Some(within) = &generator.spec.scope.within {
        outline(painter, viewport, within.len(), within.iter(), Stroke::new(1.5, ON_MAP.held));
    }
    let recipe = &generator.spec.recipe;
    let caption = match generator.previewed_part() {
        Some(RecipePart::Pass(layer, pass)) => recipe.layer(layer).map(|it| {
            format!("{} on {}, alone", crate::text::spaced(it.passes[*pass].kind()), layer.title())
        }),
        Some(RecipePart::Field(field)) => {
            Some(format!("{}, alone: dark is low, and bright is high", recipe.fields[*field].id().title()))
        }
        _ if generator.spec.scope.within.is_some()
            && recipe.settings.symmetry() != crate::grid::Symmetry::Off =>
        {
            Some("A part is made without symmetry".into())
        }
        _ => None,
    };
    caption.into_iter().for_each(|text| {
        viewport.plate(painter, viewport.rect.left_top(), Align2::LEFT_TOP, text, ON_MAP.focus)
    });
}
