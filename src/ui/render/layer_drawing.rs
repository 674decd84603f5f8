//! What a pane draws.

use std::sync::Arc;

use crate::art::{Scene, ShowThrough, ViewOptions};
use crate::colour::Colour;
use crate::editor::Editor;
use crate::grid::{Coord, HexSet, Symmetry, SymmetryArea};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Map};
use crate::survey::{Heatmap, LayerOverlay, NetworkNumbers, Overlay, OverlaySource, scale_colour};

/// Hexes that a symmetry gives no partner.
pub(in crate::ui) const UNPARTNERED: Colour = Colour([0x7a, 0x1c, 0x2c]);

/// All that decides a layer's pixels, but for the map and the selection, whose changes are followed by chunk.
#[derive(Clone)]
pub(in crate::ui) struct Look {
    pub layer: LayerIndex,
    pub through: ShowThrough,
    pub viewer: Option<PlayerId>,
    pub overlay: Option<Overlay>,
    pub networks: Option<Arc<NetworkNumbers>>,
    /// A noise field to show in place of the map, by hex.
    pub field: Option<Arc<Vec<u8>>>,
    /// It takes the place of the overlay.
    pub heat: Option<Arc<Heatmap>>,
    pub symmetry: Symmetry,
    pub arena: SymmetryArea,
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (
                it.layer,
                it.through,
                it.viewer.clone(),
                it.overlay,
                it.networks.as_ref().map(Arc::as_ptr),
                it.field.as_ref().map(Arc::as_ptr),
                it.heat.as_ref().map(Arc::as_ptr),
                it.symmetry,
                it.arena,
            )
        };
        key(self) == key(other)
    }
}

pub(in crate::ui) struct LayerDrawing<'a> {
    pub map: &'a Map,
    pub look: Look,
    pub selection: Option<&'a HexSet>,
    pub grid_lines: bool,
}

/// A subject that owns what it shows, to be kept or sent to another thread.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub map: Map,
    pub look: Look,
    pub selection: HexSet,
}

impl Snapshot {
    pub fn of(drawing: &LayerDrawing<'_>) -> Self {
        let selection = drawing.selection.cloned().unwrap_or_else(|| HexSet::new(drawing.map.grid()));
        Self { map: drawing.map.clone(), look: drawing.look.clone(), selection }
    }

    pub fn drawing(&self) -> LayerDrawing<'_> {
        LayerDrawing {
            map: &self.map,
            look: self.look.clone(),
            selection: Some(&self.selection),
            grid_lines: false,
        }
    }
}

impl<'a> LayerDrawing<'a> {
    /// With nothing laid over it or showing through.
    pub fn bare(editor: &Editor, map: &'a Map, layer: LayerIndex) -> Self {
        let viewer = editor.tab().viewer().cloned();
        let look = Look {
            layer,
            through: ShowThrough::NONE,
            viewer,
            overlay: None,
            networks: None,
            field: None,
            heat: None,
            symmetry: Symmetry::Off,
            arena: editor.tab().arena(),
        };
        Self { map, look, selection: None, grid_lines: false }
    }

    /// As the user has set the view.
    pub fn with_view_settings(editor: &Editor, map: &'a Map, layer: LayerIndex) -> Self {
        let (tab, preferences, mut drawing) =
            (editor.tab(), editor.preferences(), Self::bare(editor, map, layer));
        let shows = |layer: LayerIndex| {
            map.get_layer(layer).is_some_and(|layer| !tab.view.hidden.contains(layer.id()))
        };
        drawing.look.through = ShowThrough {
            surface: preferences.shows_above && shows(map.surface()),
            above: preferences.shows_above && layer.above().is_some_and(shows),
            below: preferences.shows_below && shows(layer.below()),
        };
        let numbered = tab
            .paint
            .networks
            .value()
            .into_iter()
            .flat_map(|(_, layers)| layers)
            .find(|(other, _)| *other == layer);
        (drawing.look.overlay, drawing.look.networks) =
            (tab.view.overlay, numbered.map(|(_, numbers)| Arc::clone(numbers)));
        Self { grid_lines: preferences.grid, ..drawing }
    }

    pub fn readings(&self) -> Option<Box<dyn OverlaySource + Sync + '_>> {
        let Look { layer, heat, networks, overlay, .. } = &self.look;
        match heat {
            Some(heat) => Some(Box::new((heat.as_ref(), *layer))),
            None => Some(Box::new(LayerOverlay::new((*overlay)?, self.map, *layer, networks.as_deref()))),
        }
    }

    /// Whether the viewer may be told about a hex.
    pub fn reveals(&self, at: Coord) -> bool {
        let Some(viewer) = &self.look.viewer else { return true };
        match self.look.overlay {
            overlay if overlay == Some(Overlay::HollowFloors) || self.look.heat.is_some() => self
                .map
                .floors()
                .all(|it| !self.map.hex(it, at).hollow || self.map.is_known_to(viewer, it, at)),
            _ => self.map.is_known_to(viewer, self.look.layer, at),
        }
    }

    pub fn with_scene<T>(&self, look_at: impl FnOnce(&Scene<'_>) -> T) -> T {
        let (grid, readings) = (self.map.grid(), self.readings());
        let motions = self.look.symmetry.motions(self.look.arena);
        let wash = |at| match &self.look.field {
            Some(field) => field.get(grid.index(at)).map(|value| scale_colour(*value)),
            None if motions[1..].iter().any(|motion| motion.coord(grid, at).is_none()) => Some(UNPARTNERED),
            None => readings.as_ref()?.colour(at).filter(|_| self.reveals(at)),
        };
        let mut scene = Scene::new(self.map, self.look.layer, self.look.through);
        scene.options = ViewOptions {
            viewer: self.look.viewer.as_ref(),
            wash: None,
            selection: self.selection.filter(|it| !it.is_empty()),
        };
        if readings.is_some() || self.look.field.is_some() || motions.len() > 1 {
            scene.options.wash = Some(&wash);
        }
        look_at(&scene)
    }
}
