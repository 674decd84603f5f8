//! Draws layers of a map on the GPU, at a cost that depends on the size of the pane and not on that of the map.
//!
//! A caller describes a layer with a [`LayerDrawing`], places it with a [`Viewport`], and gives both to a
//! [`Canvas`]. From close by, the shader composites each hex's stack of tiles (`stack_texture`). From far away, it
//! reads one colour for each hex (`flat_colour_texture`). Uploads stop at a deadline and go on in the next frame,
//! so a frame never waits. The shader uses no storage buffers, so that it runs on OpenGL.
//!
//! A viewport that has a model is in 3D, and its canvas is drawn by `solid`.

mod art_cache;
mod canvas;
mod flat_colour_texture;
mod gpu_texture;
mod keyboard_input;
mod layer_drawing;
mod layer_key;
mod layer_renderer;
mod map_labels;
mod name_cache;
mod pointer_input;
mod shared_gpu_state;
mod solid;
mod stack_texture;
mod viewport;

pub(super) use art_cache::{ArtCache, upload_picture};
pub(super) use canvas::Canvas;
pub(super) use layer_drawing::LayerDrawing;
pub(super) use map_labels::legend;
pub(super) use pointer_input::{CanvasInput, InputMode};
pub(super) use shared_gpu_state::SharedGpuState;
pub(super) use viewport::{CORNER_CONTROLS, Viewport};
