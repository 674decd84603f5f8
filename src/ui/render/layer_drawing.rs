//! Describes what a canvas is to draw: a layer of a map, with its overlay, its selection and what shows through it.

use std::sync::Arc;

use crate::art::{Scene, ShowThrough, ViewOptions};
use crate::colour::Colour;
use crate::editor::EditorContext;
use crate::grid::{Coord, HexSet, Symmetry, SymmetryArea};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Map};
use crate::survey::{
    Heatmap, LayerOverlay, NetworkNumbers, Overlay, OverlaySource, PlaneOverlay, PlaneScale, scale_colour,
};

/// The colour of the hexes that a symmetry gives no partner.
pub(in crate::ui) const UNPARTNERED: Colour = Colour([0x7a, 0x1c, 0x2c]);

/// All that decides a layer's pixels, but for the map and the selection, whose changes are followed by chunk.
#[derive(Clone)]
pub(in crate::ui) struct DrawingOptions {
    pub layer: LayerIndex,
    pub through: ShowThrough,
    pub even_light: bool,
    pub viewer: Option<PlayerId>,
    pub overlay: Option<Overlay>,
    /// The plane of a mod that is shown in place of an overlay.
    pub plane: Option<PlaneScale>,
    pub networks: Option<Arc<NetworkNumbers>>,
    /// A noise field to show in place of the map, by hex.
    pub field: Option<Arc<Vec<u8>>>,
    /// A heatmap takes the place of the overlay.
    pub heatmap: Option<Arc<Heatmap>>,
    pub symmetry: Symmetry,
    pub symmetry_area: SymmetryArea,
}

/// The large fields are compared by address, since this is done in every frame.
impl PartialEq for DrawingOptions {
    fn eq(&self, other: &Self) -> bool {
        fn address<T>(value: Option<&Arc<T>>) -> Option<*const T> {
            value.map(Arc::as_ptr)
        }
        let Self {
            layer,
            through,
            even_light,
            viewer,
            overlay,
            plane,
            networks,
            field,
            heatmap,
            symmetry,
            symmetry_area,
        } = self;
        *layer == other.layer
            && *through == other.through
            && *even_light == other.even_light
            && *viewer == other.viewer
            && *overlay == other.overlay
            && *plane == other.plane
            && address(networks.as_ref()) == address(other.networks.as_ref())
            && address(field.as_ref()) == address(other.field.as_ref())
            && address(heatmap.as_ref()) == address(other.heatmap.as_ref())
            && *symmetry == other.symmetry
            && *symmetry_area == other.symmetry_area
    }
}

pub(in crate::ui) struct LayerDrawing<'a> {
    pub map: &'a Map,
    pub options: DrawingOptions,
    pub selection: Option<&'a HexSet>,
    pub grid_lines: bool,
}

/// A [`LayerDrawing`] that owns what it shows, to be kept or sent to another thread.
#[derive(Clone)]
pub(super) struct OwnedLayerDrawing {
    pub map: Map,
    pub options: DrawingOptions,
    pub selection: HexSet,
}

impl OwnedLayerDrawing {
    pub fn of(drawing: &LayerDrawing<'_>) -> Self {
        let selection = drawing.selection.cloned().unwrap_or_else(|| HexSet::new(drawing.map.grid()));
        Self { map: drawing.map.clone(), options: drawing.options.clone(), selection }
    }

    pub fn drawing(&self) -> LayerDrawing<'_> {
        LayerDrawing {
            map: &self.map,
            options: self.options.clone(),
            selection: Some(&self.selection),
            grid_lines: false,
        }
    }
}

impl<'a> LayerDrawing<'a> {
    /// Describes a layer with nothing laid over it or showing through.
    pub fn bare(editor: EditorContext<'_>, map: &'a Map, layer: LayerIndex) -> Self {
        let viewer = editor.tab().viewer().cloned();
        let options = DrawingOptions {
            layer,
            through: ShowThrough::NONE,
            even_light: editor.preferences().even_light,
            viewer,
            overlay: None,
            plane: None,
            networks: None,
            field: None,
            heatmap: None,
            symmetry: Symmetry::Off,
            symmetry_area: editor.tab().symmetry_area(),
        };
        Self { map, options, selection: None, grid_lines: false }
    }

    /// Describes a layer with the overlay, the grid and the other layers that the user has switched on.
    pub fn with_view_settings(editor: EditorContext<'_>, map: &'a Map, layer: LayerIndex) -> Self {
        let tab = editor.tab();
        let preferences = editor.preferences();
        let mut drawing = Self::bare(editor, map, layer);
        let shows = |layer: LayerIndex| {
            map.get_layer(layer).is_some_and(|layer| !tab.view.hidden.contains(layer.id()))
        };
        drawing.options.through = ShowThrough {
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
        drawing.options.overlay = tab.view.overlay;
        drawing.options.plane = tab.shown_plane().map(|plane| PlaneScale::of(map, plane));
        drawing.options.networks = numbered.map(|(_, numbers)| Arc::clone(numbers));
        Self { grid_lines: preferences.grid, ..drawing }
    }

    /// Gives the colours and numbers of the heatmap, or else of the overlay.
    pub fn overlay_source(&self) -> Option<Box<dyn OverlaySource + Sync + '_>> {
        let DrawingOptions { layer, heatmap, networks, overlay, plane, .. } = &self.options;
        match (heatmap, plane) {
            (Some(heatmap), _) => Some(Box::new((heatmap.as_ref(), *layer))),
            (None, Some(scale)) => Some(Box::new(PlaneOverlay::new(self.map, *layer, scale.clone()))),
            (None, None) => {
                Some(Box::new(LayerOverlay::new((*overlay)?, self.map, *layer, networks.as_deref())))
            }
        }
    }

    /// Whether the viewer may be told about a hex.
    pub fn reveals(&self, at: Coord) -> bool {
        let Some(viewer) = &self.options.viewer else { return true };
        let covers_all_floors =
            self.options.overlay == Some(Overlay::HollowFloors) || self.options.heatmap.is_some();
        if covers_all_floors {
            self.map
                .floors()
                .all(|floor| !self.map.hex(floor, at).hollow || self.map.is_known_to(viewer, floor, at))
        } else {
            self.map.is_known_to(viewer, self.options.layer, at)
        }
    }

    /// Calls `use_scene` with the scene that `art` needs. The scene borrows from locals, so it cannot be returned.
    pub fn with_scene<T>(&self, use_scene: impl FnOnce(&Scene<'_>) -> T) -> T {
        let grid = self.map.grid();
        let overlay_source = self.overlay_source();
        let motions = self.options.symmetry.motions(self.options.symmetry_area);
        let wash = |at| match &self.options.field {
            Some(field) => field.get(grid.index(at)).map(|value| scale_colour(*value)),
            None if motions[1..].iter().any(|motion| motion.coord(grid, at).is_none()) => Some(UNPARTNERED),
            None => overlay_source.as_ref()?.colour(at).filter(|_| self.reveals(at)),
        };
        let mut scene = Scene::new(self.map, self.options.layer, self.options.through);
        scene.options = ViewOptions {
            viewer: self.options.viewer.as_ref(),
            wash: None,
            selection: self.selection.filter(|selection| !selection.is_empty()),
            even_light: self.options.even_light,
        };
        if overlay_source.is_some() || self.options.field.is_some() || motions.len() > 1 {
            scene.options.wash = Some(&wash);
        }
        use_scene(&scene)
    }
}
