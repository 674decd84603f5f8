//! The trait that every view implements, and what a view is given in each of the two phases of a frame.
//!
//! All views take their input before any is drawn, and the editor runs their requests in between. Every pane therefore
//! shows this frame's stroke and camera. It also means that the map may have been replaced between the two phases.

use std::any::TypeId;

use egui::{Rect, Ui};

use crate::editor::{Camera, EditorContext};
use crate::grid::{Coord, Grid, Hex};
use crate::solid::Model;
use crate::ui::render::{ArtCache, Canvas, CanvasInput, InputMode, Viewport};

/// Something that a pane can show. A view owns its state, reads the editor, and changes it only by sending requests.
pub(super) trait View {
    /// Names the view's main widget. egui's ids are made from the name, and a screen reader says that of a canvas.
    fn name(&self) -> &'static str;

    /// Fills the bar above the view. It comes just before [`View::take_input`].
    fn toolbar(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache);

    /// Adds the view's widgets within `rect`, and sends the requests that the user's input calls for.
    fn take_input(&mut self, ui: &mut Ui, editor: EditorContext<'_>, rect: Rect, input: &mut InputPhase);

    /// Paints the view within `rect`, once the requests of all views have run.
    fn draw(&mut self, ui: &Ui, editor: EditorContext<'_>, art: &mut ArtCache, rect: Rect, phase: &DrawPhase);

    /// Frees the textures that were made from the [`ArtCache`], which has been reset.
    fn forget_textures(&mut self) {}

    /// Tells the view that its pane no longer shows it. The pane keeps the view, and may show it again.
    fn hide(&mut self) {}
}

/// Stands for one implementation of [`View`], so that a pane can find its instance or make one.
#[derive(Clone, Copy)]
pub(super) struct ViewType {
    pub id: TypeId,
    pub create: fn() -> Box<dyn View>,
}

impl ViewType {
    pub fn of<V: View + Default + 'static>() -> Self {
        Self { id: TypeId::of::<V>(), create: || Box::new(V::default()) }
    }
}

/// A hex under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) struct HoveredHex {
    pub at: Coord,
    pub in_preview: bool,
}

/// What the views share while they take their input. Each may change it, and the result is sent to the editor once.
pub(super) struct InputPhase {
    pub mode: InputMode,
    pub grid: Grid,
    /// A copy of the tab's camera, which all views look through.
    pub camera: Camera,
    pub hover: Option<HoveredHex>,
    /// The hex at which the tool previews its effect.
    pub tool_hover: Option<Hex>,
}

impl InputPhase {
    /// Gives the viewport of a canvas that fills `rect`. With a model it is in 3D.
    pub fn viewport(&self, rect: Rect, model: Option<Model>) -> Viewport {
        Viewport::framed(rect, self.camera, self.grid, model)
    }

    /// Reads the input of a canvas, and lets it move the shared camera.
    pub fn interact(
        &mut self,
        ui: &Ui,
        canvas: &mut Canvas,
        name: &str,
        mut viewport: Viewport,
    ) -> CanvasInput {
        let input = canvas.interact(ui, name, &mut viewport, self.mode);
        self.camera = viewport.camera;
        input
    }
}

/// What the views share while they are drawn.
pub(super) struct DrawPhase {
    /// The grid that the views were laid out for. A view must not draw a map that has another.
    pub grid: Grid,
    pub camera: Camera,
    pub hover: Option<HoveredHex>,
    /// The hex whose column the inspector shows.
    pub inspected: Option<Coord>,
}

impl DrawPhase {
    /// Gives the viewport of a canvas that fills `rect`. With a model it is in 3D.
    pub fn viewport(&self, rect: Rect, model: Option<Model>) -> Viewport {
        Viewport::framed(rect, self.camera, self.grid, model)
    }
}
