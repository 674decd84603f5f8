//! Composites stacks of tiles without a GPU, for PNGs, thumbnails and the palette. All results are premultiplied RGBA.

use rayon::prelude::*;

use super::tile_cache::DrawnTile;
use super::tile_geometry::{BlendedPixel, sample};
use super::{DETAIL_FADE, MIP_LEVELS, Scene, Stack, TILE_RADIUS, TILE_SIDE, TileCache};
use crate::grid::{Coord, Hex, Layout, Point, SQRT_3};

/// The number of rows of pixels that are painted at a time. Only the stacks of their hexes are held in memory.
const BAND_HEIGHT: usize = 256;
/// A narrower picture is painted on one thread.
const MIN_PARALLEL_WIDTH: usize = 256;

/// The mip level of the tiles for a hex that is drawn `radius` pixels large.
fn level_for(radius: f32) -> usize {
    (((TILE_RADIUS / radius).log2() + 0.25).max(0.0) as usize).min(MIP_LEVELS - 1)
}

/// The colour at `offset` radii from the centre of a hex.
fn composite(stack: &Stack, tiles: &[DrawnTile], offset: Point, level: usize) -> BlendedPixel {
    let mut colour = [0.0; 4];
    let mut shading = None;
    for (below, (slot, mut tint)) in stack.tiles().enumerate() {
        if stack.is_shaded(below) {
            let [red, green, blue] = *shading.get_or_insert_with(|| stack.shading.at(offset));
            tint = [tint[0] * red, tint[1] * green, tint[2] * blue, 1.0];
        }
        let over = sample(&tiles[slot][level], TILE_SIDE >> level, offset);
        for channel in 0..4 {
            colour[channel] = over[channel] * tint[channel] + colour[channel] * (1.0 - over[3] / 255.0);
        }
    }
    colour
}

/// Paints the whole layer, scaled to fit and centred.
pub(crate) fn paint(scene: &Scene<'_>, cache: &mut TileCache, size: [usize; 2]) -> Vec<u8> {
    paint_part(scene, cache, scene.map.grid().bounds(), size)
}

/// Paints the rectangle of the layer that has these top left and bottom right corners, scaled to fit and centred.
pub(crate) fn paint_part(
    scene: &Scene<'_>,
    cache: &mut TileCache,
    [low, high]: [Point; 2],
    [width, height]: [usize; 2],
) -> Vec<u8> {
    let grid = scene.map.grid();
    let size = Point::new(width as f32, height as f32);
    let radius = (size / (high - low)).min_element();
    let corner = (low + high - size / radius) / 2.0;
    let pixel_size = 1.0 / radius;
    let level = level_for(radius);
    let point = |x: f32, y: f32| corner + Point::new(x, y) * pixel_size;
    let mut pixels = vec![[0_u8; 4]; width * height];
    for (band, rows) in pixels.chunks_mut((BAND_HEIGHT * width).max(1)).enumerate() {
        let top = (band * BAND_HEIGHT) as f32;
        let [first, last] = grid.block_over([point(0.0, top), point(size.x, top + BAND_HEIGHT as f32)]);
        let block = || {
            (first.row..=last.row)
                .flat_map(|row| (first.column..=last.column).map(move |column| Coord::new(column, row)))
        };
        let in_block = |at: Coord| {
            if at.grow_block([first, last]) != [first, last] {
                return usize::MAX;
            }
            ((at.row - first.row) * (last.column - first.column + 1) + at.column - first.column) as usize
        };
        let mut stacks = Vec::new();
        let mut flat_colours = Vec::new();
        if radius >= DETAIL_FADE[1] {
            stacks.extend(block().map(|at| scene.stack(at, cache)));
        } else if radius > 0.4 {
            // Each hex is sampled several times, so its colour is worth keeping.
            flat_colours.extend(block().map(|at| scene.far_colour(at)));
        }
        let tiles = if stacks.is_empty() { &[] } else { cache.draw_all() };
        let detailed = |x: f32, y: f32| {
            let point = point(x + 0.5, y + 0.5);
            let at = grid.coord_at(point)?;
            Some(
                composite(stacks.get(in_block(at))?, tiles, point - grid.centre(at), level)
                    .map(|channel| (channel + 0.5) as u8),
            )
        };
        // Tiles have smooth edges already, but flat hexes need four samples for each pixel.
        let flat = |x: f32, y: f32| {
            let mut sum = [2_u16; 4];
            for (right, down) in [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)] {
                let Some(at) = grid.coord_at(point(x + right, y + down)) else { continue };
                let [red, green, blue] =
                    flat_colours.get(in_block(at)).copied().unwrap_or_else(|| scene.far_colour(at)).0;
                for (sum, channel) in sum.iter_mut().zip([red, green, blue, 255]) {
                    *sum += u16::from(channel);
                }
            }
            sum.map(|channel| (channel / 4) as u8)
        };
        let paint_row = |(y, row): (usize, &mut [[u8; 4]])| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let (x, y) = (x as f32, top + y as f32);
                *pixel = if stacks.is_empty() { flat(x, y) } else { detailed(x, y).unwrap_or_default() };
            }
        };
        // A thumbnail is painted during a frame, and must not wait for threads that a job is using.
        if width < MIN_PARALLEL_WIDTH {
            for row in rows.chunks_mut(width).enumerate() {
                paint_row(row);
            }
        } else {
            rows.par_chunks_mut(width).enumerate().for_each(paint_row);
        }
    }
    pixels.into_flattened()
}

/// Paints one hex, which is made larger by `bleed` pixels on every side.
fn hexagon(
    stack: &Stack,
    tiles: &[DrawnTile],
    layout: Layout,
    [width, height]: [usize; 2],
    bleed: f32,
) -> Vec<u8> {
    let size = Point::new(width as f32, height as f32);
    let radius = size.max_element() / 2.0;
    let level = level_for(radius);
    let normals = Hex::NEIGHBORS_COORDS.map(|step| layout.centre(step) / SQRT_3);
    let pixel = |index: usize| {
        let offset = (Point::new((index % width) as f32, (index / width) as f32) + 0.5 - size / 2.0) / radius;
        let outwards = normals.iter().map(|normal| normal.dot(offset)).fold(0.0, f32::max);
        let cover = ((SQRT_3 / 2.0 - outwards) * radius + 0.5 + bleed).clamp(0.0, 1.0);
        if cover == 0.0 {
            return [0; 4];
        }
        composite(stack, tiles, offset, level).map(|channel| (channel * cover + 0.5) as u8)
    };
    (0..width * height).map(pixel).collect::<Vec<_>>().into_flattened()
}

/// Paints one hex alone in a square.
pub(crate) fn swatch(stack: &Stack, cache: &mut TileCache, side: usize) -> Vec<u8> {
    let layout = cache.layout;
    let tiles = if cache.has_drawn(stack) { cache.drawn_tiles() } else { cache.draw_all() };
    hexagon(stack, tiles, layout, [side; 2], 0.0)
}

/// Paints hexes for a tileset, each slightly too large so that it leaves no seam beside its neighbours.
pub(crate) fn seamless_tiles(stacks: &[&Stack], cache: &mut TileCache, size: [u32; 2]) -> Vec<Vec<u8>> {
    let layout = cache.layout;
    let tiles = cache.draw_all();
    stacks
        .par_iter()
        .map(|stack| hexagon(stack, tiles, layout, size.map(|side| side as usize), 0.8))
        .collect()
}
