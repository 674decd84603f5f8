//! A map as a solid body: the geometry of the 3D view, of its pictures and of glTF files. It needs no GPU.
//!
//! A place in space is a [`Vec3`] in hex radii, whose `x` and `y` are those of the flat map and whose `z` points up from
//! sea level. A [`Model`] says which part of a map is shown, and how far its layers are pulled apart. It is divided into
//! [`Patch`]es, each of which is built into a [`Mesh`] of triangles with the light already in their colours. The window's
//! shader and the [`rasteriser`] only project those triangles, and know nothing of terrains.

mod block;
mod coarse_mesh;
mod conduit;
mod detailed_mesh;
mod hex_shape;
mod materials;
mod mesh;
mod model;
mod motion_mesh;
mod patch;
mod picking;
mod projection;
mod props;
pub(crate) mod rasteriser;
mod relief;
#[cfg(test)]
mod tests;

pub(crate) use block::{Block, Side};
pub(crate) use hexx::Vec3;
pub(crate) use mesh::{Mesh, Pass, Vertex};
pub(crate) use model::{Cutaway, Model};
pub(crate) use motion_mesh::motion_mesh;
pub(crate) use patch::Patch;
pub(crate) use projection::{Angles, Projection};
pub(crate) use props::UPRIGHT_LIFT;

use crate::art::{Scene, TileCache};

/// Builds one patch of `model`. `scene` must be that of the patch's layer, and the mesh's tiles are slots of `tiles`.
pub(crate) fn build(model: &Model, patch: Patch, scene: &Scene<'_>, tiles: &mut TileCache) -> Mesh {
    if patch.level == 0 {
        detailed_mesh::build(model, patch, scene, tiles)
    } else {
        coarse_mesh::build(model, patch, scene)
    }
}
