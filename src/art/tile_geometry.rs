//! What every tile has in common: its size, its pixels, and the neighbours that shape it.

use crate::grid::Point;

/// The width and the height of a tile, in pixels.
pub(crate) const TILE_SIDE: usize = crate::rules::PICTURE_SIDE;
/// The hex's radius in a tile. The margin keeps filtering from reaching the next tile of an atlas.
pub(crate) const TILE_RADIUS: f32 = 60.0;
/// The pixels of a tile as premultiplied RGBA, row by row.
pub(super) type Pixels = Vec<[u8; 4]>;

/// A subset of a hex and its neighbours. Bits 0 to 5 are the neighbours by direction, and bit 6 is the hex itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct HexMask(pub u8);

impl HexMask {
    pub const CENTRE: usize = 6;
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x7f);

    pub fn of<T>(hexes: &[T; 7], test: impl Fn(&T) -> bool) -> Self {
        Self(hexes.iter().enumerate().fold(0, |bits, (index, hex)| bits | u8::from(test(hex)) << index))
    }

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// The directions of the neighbours that are in the mask.
    pub fn directions(self) -> impl Iterator<Item = usize> {
        (0..6).filter(move |direction| self.has(*direction))
    }
}

/// Where each pixel of a tile lies, in radii from the hex's centre.
pub(super) fn pixel_points() -> impl Iterator<Item = Point> {
    let along = |pixel: usize| (pixel as f32 + 0.5 - TILE_SIDE as f32 / 2.0) / TILE_RADIUS;
    (0..TILE_SIDE * TILE_SIDE)
        .map(move |index| Point::new(along(index % TILE_SIDE), along(index / TILE_SIDE)))
}

/// A premultiplied colour, whose channels are from 0 to 255.
pub(super) type BlendedPixel = [f32; 4];

/// The bilinear sample of a tile at `offset` radii from its centre.
#[inline]
pub(crate) fn sample(pixels: &Pixels, side: usize, offset: Point) -> BlendedPixel {
    let position = (offset * TILE_RADIUS / TILE_SIDE as f32 + 0.5) * side as f32 - 0.5;
    let position = position.clamp(Point::ZERO, Point::splat(side as f32 - 1.001));
    let (x, y) = (position.x as i32, position.y as i32);
    let fraction = position - Point::new(x as f32, y as f32);
    let corner = y as usize * side + x as usize;
    // The four pixels are read first, so that the channels can be mixed all at once.
    let [top_left, top_right] = [pixels[corner], pixels[corner + 1]];
    let [bottom_left, bottom_right] = [pixels[corner + side], pixels[corner + side + 1]];
    let mix = |from: f32, to: f32, fraction: f32| from + (to - from) * fraction;
    let mut colour = [0.0; 4];
    for (channel, value) in colour.iter_mut().enumerate() {
        let top = mix(top_left[channel].into(), top_right[channel].into(), fraction.x);
        let bottom = mix(bottom_left[channel].into(), bottom_right[channel].into(), fraction.x);
        *value = mix(top, bottom, fraction.y);
    }
    colour
}
